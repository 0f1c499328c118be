/* The planner's ways on the graph of cells. A stop gets legs only to its nearest stops, and more as
 * they are asked for, so that there is no table of all pairs. */
#include "solve/roam/plan/planner.h"

enum { MORE_LEGS = 6, VISIT_WORK = 8, GATE_WEIGHT = 8 };

static bool is_stop(const dg_node *node) {
    return dg_is_wanted(node) || node->value > 0 || node->is_goal;
}

static int64_t weight_of_move(const dg_planner *p) {
    return 1 + DG_HEALTH_WEIGHT * p->asked.cells->step;
}

/* Even rounds keep to the gates of the way that the planner begins with, and count its monsters as
 * paid. Odd rounds look for other ways through. */
static void weigh_sites(dg_planner *p, const dg_spool *way) {
    const dg_graph *cells = p->asked.cells;
    const bool keeps_to_way = p->asked.round % 2 == 0;
    const int64_t move = weight_of_move(p);
    for (uint32_t i = 0; i < cells->count; i++) {
        const int64_t loss = dg_loss_of(&cells->nodes[i]);
        const bool is_gate = cells->nodes[i].kind->flags & DG_GATES;
        p->sites[i].is_on_way = false;
        p->sites[i].weight = move +
                             (p->asked.wants_few_moves ? loss / 4 : DG_HEALTH_WEIGHT * loss) +
                             (is_gate ? GATE_WEIGHT * move : 0);
        p->sites[i].is_shut = is_gate && keeps_to_way;
    }
    for (size_t i = 0; i < DG_ITEM_COUNT(*way, dg_waypoint); i++) {
        const uint32_t node = DG_ITEMS(*way, dg_waypoint)[i].node;
        p->sites[node].is_on_way = true;
        p->sites[node].is_shut = false;
        if (keeps_to_way && !cells->nodes[node].value_repeats)
            p->sites[node].weight = move;
    }
}

/* Whether a leg must list a node that it passes. */
static bool is_waypoint(const dg_node *node) {
    return node->value || node->kind->flags & DG_PUZZLE || node->is_goal;
}

/* Appends the way to a node that the latest run of Dijkstra's method found, without its origin. */
static dungeon_status add_way_to(dg_planner *p, uint32_t to, dg_spool *way) {
    const dg_distance_mark *marks = p->asked.cells->nearest->marks;
    const size_t first = DG_ITEM_COUNT(*way, dg_waypoint);
    for (uint32_t at = to; marks[at].from != DG_NO_NODE; at = marks[at].from, p->flood.work += 2) {
        if (at == to || is_waypoint(&p->asked.cells->nodes[at]))
            DG_TRY(dg_add_waypoint(way, at, 0, p->asked.cells->level->error));
        DG_ITEMS(*way, dg_waypoint)[DG_ITEM_COUNT(*way, dg_waypoint) - 1].moves++;
    }
    dg_reverse_items(way, first, sizeof(dg_waypoint));
    return DUNGEON_OK;
}

/* Makes a leg of the waypoints that were added since the last leg. */
static dungeon_status add_leg(dg_planner *p, uint32_t to, int64_t weight) {
    const size_t count = DG_ITEM_COUNT(p->legs, dg_leg);
    const dg_leg leg = {.weight = weight,
                        .to = to,
                        .first = count ? dg_leg_at(p, (uint32_t)count - 1)->end : 0,
                        .end = (uint32_t)DG_ITEM_COUNT(p->waypoints, dg_waypoint)};
    return dg_spool_append(&p->legs, &leg, sizeof leg, p->asked.cells->level->error);
}

/* Finds a node's legs anew, nearest first, and more than it had. It goes on at least until it has
 * the leg to `to`, or all legs of up to `most_weight`. */
static dungeon_status add_near_legs(dg_planner *p, uint32_t from, uint32_t to,
                                    int64_t most_weight) {
    const dg_graph *cells = p->asked.cells;
    dg_nearest *nearest = p->asked.cells->nearest;
    dg_site *site = &p->sites[from];
    const uint32_t wanted = site->leg_count + site->leg_count / 4 + MORE_LEGS;
    site->first_leg = (uint32_t)DG_ITEM_COUNT(p->legs, dg_leg);
    site->leg_count = 0;
    dg_begin_run(nearest);
    dg_offer_node(nearest, from, 0, DG_NO_NODE);
    site->radius = INT64_MAX;
    for (dg_entry at; dg_take_nearest(nearest, &at);) {
        if (site->leg_count >= wanted && (int64_t)at.key > most_weight) {
            site->radius = (int64_t)at.key;
            break;
        }
        most_weight = at.item == to ? 0 : most_weight;
        if (at.item != from && is_stop(&cells->nodes[at.item])) {
            DG_TRY(add_way_to(p, at.item, &p->waypoints));
            DG_TRY(add_leg(p, at.item, (int64_t)at.key));
            site->leg_count++;
        }
        DG_EACH_EDGE(e, cells->out, at.item)
            if (!p->sites[e->to].is_shut)
                dg_offer_node(nearest, e->to, at.key + (uint64_t)p->sites[e->to].weight, at.item);
        p->flood.work += VISIT_WORK;
    }
    return dg_end_run(nearest, cells->level->error);
}

uint32_t dg_find_leg(dg_planner *p, uint32_t from, uint32_t to, int64_t most_weight) {
    const dg_site *site = &p->sites[from];
    for (uint32_t rank = 0; from != to && p->status == DUNGEON_OK;) {
        for (; rank < site->leg_count; rank++, p->flood.work++) {
            const dg_leg *leg = dg_leg_at(p, site->first_leg + rank);
            if (leg->weight > most_weight || leg->to == to)
                return leg->weight > most_weight ? DG_NO_LEG : site->first_leg + rank;
        }
        if (site->radius > most_weight)
            break;
        p->status = add_near_legs(p, from, to, most_weight);
    }
    return DG_NO_LEG;
}

uint32_t dg_near_leg(dg_planner *p, uint32_t from, uint32_t rank) {
    const dg_site *site = &p->sites[from];
    while (p->status == DUNGEON_OK && rank >= site->leg_count && site->radius != INT64_MAX)
        p->status = add_near_legs(p, from, from, 0);
    return p->status == DUNGEON_OK && rank < site->leg_count ? site->first_leg + rank : DG_NO_LEG;
}

/* A leg ends at each spring, and at each other stop when he first enters it. */
dungeon_status dg_cut_into_legs(dg_planner *p, const dg_spool *way, dg_spool *tour) {
    dungeon_error *error = p->asked.cells->level->error;
    const size_t count = DG_ITEM_COUNT(*way, dg_waypoint);
    int64_t weight = 0;
    uint32_t moves = 0;
    dg_spool_cut(tour, 0);
    weigh_sites(p, way);
    for (size_t i = 0; i < count; i++) {
        const dg_waypoint at = DG_ITEMS(*way, dg_waypoint)[i];
        const dg_node *node = &p->asked.cells->nodes[at.node];
        const bool ends_leg = !i || i + 1 == count || dg_repeating_value(node) > 0 ||
                              (is_stop(node) && dg_is_unused(&p->flood, at.node));
        weight += ((int64_t)at.moves - 1) * weight_of_move(p) + p->sites[at.node].weight;
        moves += at.moves;
        dg_use_up(p, at.node);
        if (!ends_leg && !is_waypoint(node))
            continue;
        DG_TRY(dg_add_waypoint(&p->waypoints, at.node, moves, error));
        moves = 0;
        if (!ends_leg)
            continue;
        const uint32_t leg = (uint32_t)DG_ITEM_COUNT(p->legs, dg_leg);
        DG_TRY(add_leg(p, at.node, weight));
        DG_TRY(dg_spool_append(tour, &leg, sizeof leg, error));
        weight = 0;
    }
    dg_put_all_back(p);
    return DUNGEON_OK;
}

/* ---- Nearest first. This knows what he has used, and which keys he holds. ---- */

typedef struct player {
    dg_appetite appetite;
    bool follows_doors;
    int64_t missing; /* of full health */
} player;

static bool wants(const dg_planner *p, const player *he, uint32_t index) {
    const dg_node *node = &p->asked.cells->nodes[index];
    const bool is_hungry = he->appetite == DG_ALL_POTIONS ||
                           (he->appetite == DG_POTIONS_THAT_FIT && node->value <= he->missing);
    return dg_ends_walk(&p->flood, index) ||
           (dg_is_unused(&p->flood, index) &&
            (node->kind->flags & DG_FIRST_ENTRY || (dg_once_value(node) > 0 && is_hungry)));
}

static bool may_enter(const dg_planner *p, const player *he, uint32_t node) {
    return dg_has_keys_for(&p->flood, node) &&
           (!he->follows_doors || p->sites[node].is_on_way ||
            !(p->asked.cells->nodes[node].kind->flags & DUNGEON_DOOR));
}

/* The nearest node that he wants, from those that have been offered; or DG_NO_NODE. */
static uint32_t find_nearest(dg_planner *p, const player *he) {
    for (dg_entry at; dg_take_nearest(p->asked.cells->nearest, &at); p->flood.work += VISIT_WORK) {
        if (wants(p, he, at.item))
            return at.item;
        DG_EACH_EDGE(e, p->asked.cells->out, at.item) {
            const int64_t loss = -(int64_t)DG_MIN(dg_value_now(&p->flood, e->to), 0);
            if (may_enter(p, he, e->to))
                dg_offer_node(p->asked.cells->nearest, e->to,
                              at.key + (uint64_t)(weight_of_move(p) + DG_HEALTH_WEIGHT * loss),
                              at.item);
        }
    }
    return DG_NO_NODE;
}

dungeon_status dg_take_nearest_first(dg_planner *p, dg_appetite appetite, bool follows_doors,
                                     dg_spool *way) {
    const dg_graph *cells = p->asked.cells;
    dg_nearest *nearest = p->asked.cells->nearest;
    player he = {.appetite = appetite, .follows_doors = follows_doors};
    const uint64_t limit = p->flood.work + 64ULL * VISIT_WORK * cells->count;
    bool has_arrived = false;
    dg_begin_run(nearest);
    for (uint32_t i = 0; i < cells->count && cells->nodes[i].is_start; i++)
        if (may_enter(p, &he, i))
            dg_offer_node(nearest, i, 0, DG_NO_NODE);
    for (uint32_t to;
         !has_arrived && p->flood.work < limit && (to = find_nearest(p, &he)) != DG_NO_NODE;) {
        size_t next = DG_ITEM_COUNT(*way, dg_waypoint);
        uint32_t start = to;
        while (!next && nearest->marks[start].from != DG_NO_NODE)
            start = nearest->marks[start].from;
        DG_TRY(next ? DUNGEON_OK : dg_add_waypoint(way, start, 0, cells->level->error));
        DG_TRY(add_way_to(p, to, way));
        has_arrived = dg_ends_walk(&p->flood, to);
        for (; next < DG_ITEM_COUNT(*way, dg_waypoint); next++) {
            const dg_waypoint at = DG_ITEMS(*way, dg_waypoint)[next];
            he.missing += at.moves * cells->step - dg_value_now(&p->flood, at.node);
            he.missing = p->sites[at.node].fills ? 0 : DG_MAX(he.missing, 0);
            dg_use_up(p, at.node);
        }
        dg_begin_run(nearest);
        dg_offer_node(nearest, to, 0, DG_NO_NODE);
    }
    dg_put_all_back(p);
    return dg_end_run(nearest, cells->level->error);
}
