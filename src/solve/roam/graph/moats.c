/* Grows the moats one by one, each by Dijkstra's method backwards over the reduced costs. */
#include "solve/roam/graph/moats.h"

/* A potion gets a moat in each round, for a part of its value, so that none takes all the losses.
 */
enum { ROUNDS = 4, EDGE_WORK = 4, CROSSING_WORK = DG_STATE_WORK };

typedef struct ascent {
    dg_moats *moats;
    const dg_graph *graph;
    const dg_level *level;
    uint32_t
        *reduced_costs; /* for a node's edge: of the node's loss, on entering it by that edge */
    int64_t
        *distances; /* from a settled node to what the moat is around, plus 1; 0 for the others */
    uint32_t *settled, settled_count;
    dg_buckets queue;
    uint64_t work;
} ascent;

static bool is_beyond(const ascent *a, uint32_t node) {
    return dg_need_after(&a->graph->nodes[node]) <= a->moats->threshold;
}

static uint32_t loss_of(const dg_node *node) {
    return (uint32_t)(-(int64_t)DG_MIN(node->value, 0));
}

/* Settles all that is nearer than `most`, and than any start. Returns the less of those two. */
static int64_t settle(ascent *a, int64_t most) {
    a->settled_count = 0;
    for (dg_entry at; dg_take_entry(&a->queue, &at) && (int64_t)at.key < most;) {
        const dg_node *node = &a->graph->nodes[at.item];
        if (node->is_start)
            return (int64_t)at.key;
        if (a->distances[at.item])
            continue;
        a->settled[a->settled_count++] = at.item;
        a->distances[at.item] = (int64_t)at.key + 1;
        for (uint32_t e = node->first_edge; e < node->end_edge; e++, a->work += EDGE_WORK) {
            const uint32_t from = a->graph->edges[e].to;
            if (!a->distances[from] && !is_beyond(a, from))
                dg_put_entry(&a->queue, at.key + a->reduced_costs[e], from);
        }
    }
    return most;
}

/* Each way into a node gives the moat as much of its cost as it brings him nearer. */
static dungeon_status reduce_costs(ascent *a, uint32_t index, int64_t width) {
    dg_moats *moats = a->moats;
    const dg_node *node = &a->graph->nodes[index];
    const dg_crossing crossing = {.left = a->distances[index] - 1,
                                  .moat = (uint32_t)DG_ITEM_COUNT(moats->widths, int64_t),
                                  .next = moats->first[index]};
    bool is_in_moat = false;
    for (uint32_t e = node->first_edge; e < node->end_edge; e++) {
        const uint32_t from = a->graph->edges[e].to;
        const int64_t share = (a->distances[from] ? a->distances[from] - 1 : width) - crossing.left;
        if (share > 0 && !is_beyond(a, from)) {
            a->reduced_costs[e] -= (uint32_t)share;
            is_in_moat = true;
        }
    }
    if (!is_in_moat)
        return DUNGEON_OK;
    a->work += CROSSING_WORK;
    moats->first[index] = (uint32_t)DG_ITEM_COUNT(moats->crossings, dg_crossing) + 1;
    return dg_spool_append(&moats->crossings, &crossing, sizeof crossing, a->level->error);
}

/* Around what is in the queue. */
static dungeon_status add_moat(ascent *a, int64_t most) {
    const int64_t width = settle(a, most);
    dg_clear_buckets(&a->queue);
    if (a->queue.is_out_of_memory)
        return DG_NO_MEMORY(a->level->error);
    for (uint32_t i = 0; i < a->settled_count; i++)
        DG_TRY(reduce_costs(a, a->settled[i], width));
    for (uint32_t i = 0; i < a->settled_count; i++)
        a->distances[a->settled[i]] = 0;
    a->moats->most_gain -= width;
    a->work += CROSSING_WORK;
    return dg_spool_append(&a->moats->widths, &width, sizeof width, a->level->error);
}

static dungeon_status add_moat_at_threshold(ascent *a) {
    const dg_graph *graph = a->graph;
    for (uint32_t i = 0; i < graph->count; i++)
        for (uint32_t e = graph->nodes[i].first_edge; e < graph->nodes[i].end_edge; e++)
            if (!is_beyond(a, i) && is_beyond(a, graph->edges[e].to))
                dg_put_entry(&a->queue, loss_of(&graph->nodes[graph->edges[e].to]), i);
    return add_moat(a, INT64_MAX / 4);
}

static dungeon_status ascend(ascent *a, uint64_t most_work) {
    const dg_graph *graph = a->graph;
    for (uint32_t i = 0; i < graph->count; i++)
        for (uint32_t e = graph->nodes[i].first_edge; e < graph->nodes[i].end_edge; e++)
            a->reduced_costs[e] = loss_of(&graph->nodes[i]);
    for (int64_t round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < graph->count && a->work < most_work; i++) {
            const int64_t part = (graph->nodes[i].value + round) / ROUNDS;
            if (part <= 0 || is_beyond(a, i))
                continue;
            a->moats->most_gain += part;
            dg_put_entry(&a->queue, 0, i);
            DG_TRY(add_moat(a, part));
        }
    }
    return a->work < most_work ? add_moat_at_threshold(a) : DUNGEON_OK;
}

dungeon_status dg_grow_moats(dg_moats *moats, const dg_graph *graph, int64_t threshold,
                             uint64_t *work, uint64_t work_limit, const dg_level *level) {
    const uint64_t first_work = *work + (uint64_t)graph->edge_count * EDGE_WORK;
    *moats = (dg_moats){0};
    if (first_work >= work_limit)
        return DUNGEON_OK;
    *moats =
        (dg_moats){.threshold = threshold, .first = calloc(graph->count, sizeof *moats->first)};
    ascent a = {.moats = moats,
                .graph = graph,
                .level = level,
                .reduced_costs = dg_allocate(graph->edge_count, sizeof *a.reduced_costs),
                .distances = calloc(graph->count, sizeof *a.distances),
                .settled = dg_allocate(graph->count, sizeof *a.settled),
                .work = first_work};
    const dungeon_status status = moats->first && a.reduced_costs && a.distances && a.settled
                                      ? ascend(&a, work_limit)
                                      : DG_NO_MEMORY(level->error);
    if (a.work >= work_limit)
        dg_free_moats(moats);
    *work = a.work;
    free(a.reduced_costs);
    free(a.distances);
    free(a.settled);
    free(a.queue.entries);
    return status;
}

void dg_free_moats(dg_moats *moats) {
    dg_spool_free(&moats->widths);
    dg_spool_free(&moats->crossings);
    free(moats->first);
    *moats = (dg_moats){0};
}

void dg_cross_moats(dg_moats *moats, const dg_graph *graph, uint32_t node, bool takes_back) {
    if (!moats->first)
        return;
    const int64_t potion = DG_MAX(graph->nodes[node].value, 0);
    moats->most_gain += takes_back ? potion : -potion;
    for (uint32_t next = moats->first[node]; next;) {
        dg_crossing *crossing = &DG_ITEMS(moats->crossings, dg_crossing)[next - 1];
        int64_t *width = &DG_ITEMS(moats->widths, int64_t)[crossing->moat];
        const int64_t new_width =
            takes_back ? crossing->earlier_width : DG_MIN(*width, crossing->left);
        moats->most_gain += *width - new_width;
        crossing->earlier_width = *width;
        *width = new_width;
        next = crossing->next;
    }
}
