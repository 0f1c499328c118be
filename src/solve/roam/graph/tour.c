/* Finds the cheapest ways to the required cells. */
#include "solve/roam/graph/tour.h"

enum { MOST_DISTANCES = 1 << 22 };

/* Dijkstra's method backwards from one of the cells. Each edge has one that leads back, at one
 * cost. */
static dungeon_status find_distances(dg_tour *tour, const dg_graph *graph, unsigned index,
                                     dg_buckets *queue, dungeon_error *error) {
    int64_t *distances = tour->distances + index;
    for (size_t i = 0; i < graph->count; i++)
        distances[i * tour->count] = -1;
    tour->to_goal[index] = -1;
    dg_clear_buckets(queue);
    dg_put_entry(queue, 0, tour->cells[index]);
    for (dg_entry at; dg_take_entry(queue, &at);) {
        const dg_node *node = &graph->nodes[at.item];
        if (distances[(size_t)at.item * tour->count] >= 0)
            continue;
        distances[(size_t)at.item * tour->count] = (int64_t)at.key;
        if (node->is_goal && tour->to_goal[index] < 0)
            tour->to_goal[index] = (int64_t)at.key;
        const uint64_t entering =
            at.key + (uint64_t)(node->value_repeats ? -(int64_t)node->value : 0);
        for (uint32_t e = node->first_edge; e < node->end_edge; e++)
            dg_put_entry(queue, entering + graph->edges[e].cost, graph->edges[e].to);
    }
    return queue->is_out_of_memory ? DG_NO_MEMORY(error) : DUNGEON_OK;
}

dungeon_status dg_plan_tour(dg_tour *tour, const dg_graph *graph, dungeon_error *error) {
    dg_buckets queue = {0};
    dungeon_status status = DUNGEON_OK;
    unsigned count = 0;
    *tour = (dg_tour){0};
    if (!graph->required || !graph->census.hazards || graph->census.springs)
        return DUNGEON_OK;
    const size_t most = DG_MIN(MOST_DISTANCES / graph->count, (size_t)DG_MOST_TOURED);
    tour->index_of = calloc(graph->count, 1);
    tour->distances = dg_allocate(graph->count, DG_MIN(most, graph->required) * sizeof(int64_t));
    if (!tour->index_of || !tour->distances)
        return DG_NO_MEMORY(error);
    for (uint32_t i = graph->count; i-- > 0 && count < most;) { /* the furthest first */
        if (!(graph->nodes[i].kind.flags & DUNGEON_REQUIRED))
            continue;
        tour->cells[count++] = i;
        tour->index_of[i] = (uint8_t)count;
    }
    tour->count = count;
    for (unsigned i = 0; status == DUNGEON_OK && i < count; i++)
        status = find_distances(tour, graph, i, &queue, error);
    free(queue.entries);
    return status;
}

void dg_free_tour(dg_tour *tour) {
    free(tour->index_of);
    free(tour->distances);
}

int64_t dg_cost_of_tour(const dg_tour *tour, uint64_t entered, uint32_t node) {
    const int64_t *distances = tour->distances + (size_t)node * tour->count;
    int64_t cost = 0;
    for (uint64_t left = ~entered & (~0ULL >> (64 - tour->count)); left; left &= left - 1)
        cost =
            DG_MAX(cost, distances[__builtin_ctzll(left)] + tour->to_goal[__builtin_ctzll(left)]);
    return cost;
}
