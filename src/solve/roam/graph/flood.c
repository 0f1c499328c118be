/* Bellman and Ford's method, with a short cut for loops that gain. */
#include "solve/roam/graph/flood.h"

dungeon_status dg_open_flood(dg_flood *flood, const dg_graph *graph, int64_t cap) {
    *flood = (dg_flood){.graph = graph,
                        .floor = graph->level->rules.floor,
                        .cap = DG_MIN(cap, DG_ENDLESS),
                        .inventory = {.required_left = graph->required},
                        .keeps_footprints = graph->has_springs};
    DG_TRY(DG_NEW(flood->labels, graph->count, graph->level->error));
    return DG_NEW(flood->targets, graph->count + 1, graph->level->error);
}

void dg_close_flood(dg_flood *flood) {
    free(flood->labels);
    free(flood->queue.entries);
    free(flood->targets);
    dg_spool_free(&flood->footprints);
}

/* Nodes are taken in the order in which they come, which finds the ways of fewest moves first. But
 * on rough ground that improves each node again and again. Once that shows, the healthiest goes
 * first, as in Dijkstra's method. */
static void enqueue(dg_flood *f, uint32_t node) {
    dg_label *label = &f->labels[node];
    const bool is_rough = f->visits > 2 * f->reached_count;
    if (is_rough || !label->is_queued)
        dg_put_entry(&f->queue,
                     DG_MAX(is_rough ? (uint64_t)(DG_ENDLESS - label->health) : 0, f->queue.last),
                     node);
    label->is_queued = true;
}

/* Without springs no way comes to a node twice, so one footprint for each node will do. */
static void leave_footprint(dg_flood *f, dg_footprint print) {
    dg_label *label = &f->labels[print.node];
    if (label->print && !f->graph->has_springs)
        *dg_footprint_at(f, label->print) = print;
    else if (dg_spool_append(&f->footprints, &print, sizeof print, NULL) == DUNGEON_OK)
        label->print = (uint32_t)DG_ITEM_COUNT(f->footprints, dg_footprint);
    else
        f->queue.is_out_of_memory = true;
}

/* He has just come to a spring with more health than before. If his way there passed the same
 * spring, it holds a loop that gains. He can go round until the loop's highest point meets the cap.
 * This finds every such loop, whether or not its moves can be undone. */
static void go_round_if_gaining(dg_flood *f, uint32_t spring) {
    dg_label *label = &f->labels[spring];
    int64_t highest = label->health;
    for (uint32_t at = dg_footprint_at(f, label->print)->before; at; f->work++) {
        const dg_footprint *print = dg_footprint_at(f, at);
        highest = DG_MAX(highest, print->health);
        if (highest == f->cap)
            return;
        if (print->node == spring) {
            label->health += f->cap - highest;
            leave_footprint(f, (dg_footprint){label->health, spring, label->print, .loop = at});
            return;
        }
        at = print->loop ? 0 : print->before;
    }
}

static int64_t health_after(const dg_flood *f, const dg_node *node, int64_t arrival) {
    if (!f->is_relaxed || node->value_repeats)
        return DG_MIN(arrival + dg_repeating_value(node), f->cap);
    if (node->value > 0)
        return f->cap;
    /* He may have paid a wide monster at another of its cells. */
    return arrival + node->value < f->floor && !node->is_wide ? arrival + node->value : arrival;
}

/* Labels the node that an edge leads to, if that improves on its label. */
static void follow_edge(dg_flood *f, const dg_label *from, const dg_edge *edge) {
    const dg_node *node = &f->graph->nodes[edge->to];
    dg_label *label = &f->labels[edge->to];
    const bool is_new = !dg_is_reached(f, edge->to),
               is_target = !f->is_relaxed && dg_is_target(f, edge->to),
               can_return = from->can_return && edge->is_free;
    const int64_t arrival = from->health - edge->cost,
                  health = is_target ? arrival : health_after(f, node, arrival);
    const bool is_healthier = is_new || health > label->health;
    if ((!is_healthier && can_return <= label->can_return) || !dg_survives(f, health - f->credit))
        return;
    if (is_new)
        *label = (dg_label){.is_used = label->is_used};
    f->reached_count += is_new;
    label->can_return |= can_return;
    label->health = is_healthier ? health : label->health;
    label->pass = f->pass;
    if (is_healthier && f->keeps_footprints)
        leave_footprint(f, (dg_footprint){health, edge->to, from->print, .move = edge->move});
    if (is_healthier && !is_new && health > arrival && f->graph->has_springs &&
        !f->queue.is_out_of_memory)
        go_round_if_gaining(f, edge->to);
    if (!is_target)
        enqueue(f, edge->to);
    else if (is_new)
        f->targets[f->target_count++] = edge->to;
}

bool dg_spread_flood(dg_flood *flood) {
    dg_entry next;
    if (flood->queue.is_out_of_memory || !dg_take_entry(&flood->queue, &next))
        return false;
    const uint32_t node = next.item;
    const dg_label from = flood->labels[node];
    if (!from.is_queued)
        return true;
    flood->labels[node].is_queued = false;
    flood->visits++;
    /* In a large graph a visit waits for memory, and so counts for more. */
    flood->work += 1 + DG_MIN(flood->graph->count >> 14, 23);
    DG_EACH_EDGE(e, flood->graph->out, node) {
        if (!dg_survives(flood, from.health - e->cost - flood->credit))
            break;
        follow_edge(flood, &from, e);
        flood->work++;
    }
    return true;
}

void dg_begin_flood(dg_flood *flood) {
    dg_clear_buckets(&flood->queue);
    flood->visits = flood->reached_count = 0;
    flood->first_pass = ++flood->pass;
    flood->target_count = 0;
    flood->credit = 0;
    dg_spool_cut(&flood->footprints, 0);
}

void dg_add_origin(dg_flood *flood, uint32_t node, int64_t health) {
    dg_label *label = &flood->labels[node];
    *label = (dg_label){health, flood->pass, .is_used = label->is_used, .can_return = true};
    if (flood->keeps_footprints)
        leave_footprint(flood, (dg_footprint){.health = health, .node = node});
    enqueue(flood, node);
}

void dg_flood_from(dg_flood *flood, uint32_t node, int64_t health) {
    dg_begin_flood(flood);
    dg_add_origin(flood, node, health);
    while (dg_spread_flood(flood))
        continue;
}

void dg_flood_through(dg_flood *flood, uint32_t obstacle) {
    dg_keep_targets(flood, dg_is_target);
    dg_clear_buckets(&flood->queue);
    flood->pass++;
    enqueue(flood, obstacle);
    flood->credit = dg_loss_of(&flood->graph->nodes[obstacle]);
    while (dg_spread_flood(flood))
        continue;
}
