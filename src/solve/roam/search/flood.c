/* The most health with which each node can be reached without entering a target. */
#include "solve/roam/search/flood.h"

/* More than any route can cost, and so as good as endless. */
#define ENDLESS (INT64_MAX / 2)

dungeon_status dg_open_flood(dg_flood *flood, const dg_graph *graph, const dg_level *level) {
    *flood = (dg_flood){.graph = graph,
                        .floor = level->rules.floor,
                        .epoch = 1,
                        .labels = calloc(graph->count, sizeof *flood->labels),
                        .queue = dg_allocate(graph->count + 1, sizeof *flood->queue),
                        .targets = dg_allocate(graph->count, sizeof *flood->targets)};
    return flood->labels && flood->queue && flood->targets ? DUNGEON_OK
                                                           : DG_NO_MEMORY(level->error);
}

void dg_close_flood(dg_flood *flood) {
    free(flood->labels);
    free(flood->queue);
    free(flood->targets);
}

void dg_set_flood_cap(dg_flood *flood, int64_t cap) {
    flood->cap = DG_MIN(cap, ENDLESS);
}

void dg_reset_flood(dg_flood *flood) {
    flood->epoch++;
    flood->inventory = (dg_inventory){.required_left = flood->graph->required};
}

static bool is_target(const dg_flood *f, uint32_t index) {
    const dg_node *node = &f->graph->nodes[index];
    if (f->is_relaxed)
        return node->is_goal;
    return (node->is_once && !dg_is_used(f, index)) || dg_ends_walk(f, index) ||
           !dg_passes_lock(&f->inventory, node->kind);
}

static int32_t repeating_value(const dg_flood *f, uint32_t index) {
    return f->graph->nodes[index].value_repeats ? f->graph->nodes[index].value : 0;
}

/* On a spring that gives more than a step costs he fills up to the cap, if stepping to and fro
 * gains. He survives the first such round, unless he is full already. */
static void charge(dg_flood *f, uint32_t spring) {
    const dg_node *node = &f->graph->nodes[spring];
    for (uint32_t e = node->first_edge; e < node->end_edge; e++) {
        const dg_edge edge = f->graph->edges[e];
        const int64_t step = edge.cost;
        if (!is_target(f, edge.to) && node->value > step &&
            (int64_t)node->value + repeating_value(f, edge.to) > 2 * step)
            f->labels[spring].health = f->cap;
    }
}

static int64_t health_on_entering(const dg_flood *f, uint32_t index, int64_t arrival) {
    const dg_node *node = &f->graph->nodes[index];
    if (node->value_repeats)
        return DG_MIN(arrival + node->value, f->cap);
    if (f->is_relaxed && node->value > 0)
        return f->cap;
    return f->is_relaxed && arrival + node->value < f->floor ? arrival + node->value : arrival;
}

/* Bellman and Ford's method, with a queue. Healths are too high by `credit`. */
static void spread(dg_flood *f, uint32_t from, int64_t credit) {
    const dg_node *nodes = f->graph->nodes;
    const dg_edge *edges = f->graph->edges;
    const uint32_t wrap = f->graph->count, visit_work = dg_visit_work(f->graph);
    f->queue[0] = from;
    for (uint32_t head = 0, tail = 1; head != tail; head = head == wrap ? 0 : head + 1) {
        const uint32_t at = f->queue[head];
        f->labels[at].is_queued = false;
        if (repeating_value(f, at) > 0)
            charge(f, at);
        const int64_t here = f->labels[at].health;
        uint32_t e = nodes[at].first_edge;
        for (; e < nodes[at].end_edge && dg_survives(f, here - edges[e].cost - credit); e++) {
            const uint32_t to = edges[e].to;
            dg_label *label = &f->labels[to];
            const bool ends_here = is_target(f, to), is_new = !dg_is_reached(f, to);
            const int64_t health =
                ends_here ? here - edges[e].cost : health_on_entering(f, to, here - edges[e].cost);
            if ((!is_new && health <= label->health) || !dg_survives(f, health - credit))
                continue;
            label->health = health;
            label->pass = f->pass;
            if (ends_here && is_new)
                f->targets[f->target_count++] = to;
            if (ends_here || label->is_queued)
                continue;
            label->is_queued = true;
            f->queue[tail] = to;
            tail = tail == wrap ? 0 : tail + 1;
        }
        f->work += visit_work + e - nodes[at].first_edge;
    }
}

void dg_flood_from(dg_flood *flood, uint32_t node, int64_t health) {
    flood->first_pass = ++flood->pass;
    flood->target_count = 0;
    flood->labels[node].health = health;
    flood->labels[node].pass = flood->pass;
    spread(flood, node, 0);
}

void dg_flood_through(dg_flood *flood, uint32_t obstacle) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flood->target_count; i++)
        if (flood->targets[i] != obstacle)
            flood->targets[kept++] = flood->targets[i];
    flood->target_count = kept;
    flood->pass++;
    spread(flood, obstacle, -(int64_t)flood->graph->nodes[obstacle].value);
}
