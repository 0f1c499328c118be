/* Finds the cheapest ways to the required cells, and the bridges between them. */
#include "solve/roam/graph/tour.h"

#include "base/random.h"

enum { MOST_DISTANCES = 1 << 22 };

static int64_t repeating_loss(const dg_node *node) {
    return node->value_repeats ? -(int64_t)node->value : 0;
}

/* Dijkstra's method backwards from one of the cells. Each edge has one that leads back, at one
 * cost. */
static dungeon_status find_distances(dg_tour *tour, const dg_graph *graph, unsigned index,
                                     dg_buckets *queue, dungeon_error *error) {
    const int64_t own_loss = repeating_loss(&graph->nodes[tour->cells[index]]);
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
        if (node->is_goal && tour->to_goal[index] < 0) /* that way, he does not enter the cell */
            tour->to_goal[index] = DG_MAX((int64_t)at.key - own_loss, 0);
        const uint64_t entering = at.key + (uint64_t)repeating_loss(node);
        for (uint32_t e = node->first_edge; e < node->end_edge; e++)
            dg_put_entry(queue, entering + graph->edges[e].cost, graph->edges[e].to);
    }
    return queue->is_out_of_memory ? DG_NO_MEMORY(error) : DUNGEON_OK;
}

/* A node with all that hangs from it, in a tree that spans the graph. */
typedef struct branch {
    uint64_t cells; /* of the tour */
    /* Each edge outside the tree adds random bits at one end and takes them away at the other. So
     * this is 0 if none leaves the branch, and otherwise only with a chance of 2^-64. */
    uint64_t loops;
} branch;

/* The nodes are in the order of a breadth-first search, so all but the starts have an earlier
 * neighbour. */
static const dg_edge *edge_to_parent(const dg_graph *graph, uint32_t index) {
    const dg_node *node = &graph->nodes[index];
    for (uint32_t e = node->first_edge; e < node->end_edge && !node->is_start; e++)
        if (graph->edges[e].to < index)
            return &graph->edges[e];
    return NULL;
}

static void add_bridge(dg_tour *tour, uint64_t behind, int64_t round_trip) {
    unsigned i = 0;
    while (i < tour->bridge_count && tour->bridges[i].behind != behind)
        i++;
    tour->bridge_count += i == tour->bridge_count;
    tour->bridges[i].behind = behind;
    tour->bridges[i].round_trip += round_trip;
}

static void find_bridges(dg_tour *tour, const dg_graph *graph, branch *branches) {
    for (uint32_t i = graph->count; i-- > 0;) {
        const dg_node *node = &graph->nodes[i];
        const dg_edge *up = edge_to_parent(graph, i);
        branch *own = &branches[i];
        own->cells |= dg_tour_bit(tour, i);
        for (const dg_edge *e = graph->edges + node->first_edge; e < graph->edges + node->end_edge;
             e++) {
            if (e == up || e->to > i)
                continue;
            const uint64_t bits = dg_random(&(uint64_t){(uint64_t)i << 32 | e->to});
            own->loops += bits;
            branches[e->to].loops -= bits;
        }
        if (!up)
            continue;
        if (own->cells && !own->loops)
            add_bridge(tour, own->cells,
                       2 * (int64_t)up->cost + repeating_loss(node) +
                           repeating_loss(&graph->nodes[up->to]));
        branches[up->to].cells |= own->cells;
        branches[up->to].loops += own->loops;
    }
}

dungeon_status dg_plan_tour(dg_tour *tour, const dg_graph *graph, dungeon_error *error) {
    if (!graph->required || !graph->census.hazards || graph->census.springs)
        return DUNGEON_OK;
    const size_t most = DG_MIN(MOST_DISTANCES / graph->count, (size_t)DG_MOST_TOURED);
    tour->index_of = calloc(graph->count, 1);
    tour->distances = dg_allocate(graph->count, DG_MIN(most, graph->required) * sizeof(int64_t));
    branch *branches = calloc(graph->count, sizeof *branches);
    const bool has_room = tour->index_of && tour->distances && branches;
    for (uint32_t i = graph->count;
         has_room && i-- > 0 && tour->count < most;) { /* the furthest first */
        if (!(graph->nodes[i].kind.flags & DUNGEON_REQUIRED))
            continue;
        tour->cells[tour->count++] = i;
        tour->index_of[i] = (uint8_t)tour->count;
    }
    if (has_room)
        find_bridges(tour, graph, branches);
    free(branches);
    return has_room ? DUNGEON_OK : DG_NO_MEMORY(error);
}

dungeon_status dg_measure_tour(dg_tour *tour, const dg_graph *graph, dungeon_error *error) {
    dg_buckets queue = {0};
    dungeon_status status = DUNGEON_OK;
    for (unsigned i = 0; status == DUNGEON_OK && i < tour->count; i++)
        status = find_distances(tour, graph, i, &queue, error);
    free(queue.entries);
    return status;
}

void dg_free_tour(dg_tour *tour) {
    free(tour->index_of);
    free(tour->distances);
}

int64_t dg_cost_of_tour(const dg_tour *tour, const dg_graph *graph, uint64_t entered,
                        uint32_t node) {
    const int64_t *distances = tour->distances + (size_t)node * tour->count;
    const uint64_t all = tour->count < 64 ? (1ULL << tour->count) - 1 : UINT64_MAX,
                   here = dg_tour_bit(tour, node), ahead = all & ~(entered | here);
    int64_t furthest = 0, round_trips = 0, most_saved = INT64_MIN;
    if (!ahead)
        return 0;
    for (uint64_t left = ahead; left; left &= left - 1) {
        const int last = __builtin_ctzll(left);
        furthest = DG_MAX(furthest, distances[last] + tour->to_goal[last]);
        most_saved = DG_MAX(most_saved, distances[last] - tour->to_goal[last]);
    }
    for (const dg_bridges *b = tour->bridges; b < tour->bridges + tour->bridge_count; b++)
        round_trips +=
            (ahead | here) & b->behind && (ahead | here) & ~b->behind ? b->round_trip : 0;
    /* What he saves is the way back, which ends by entering this node. */
    return DG_MAX(furthest, round_trips - most_saved - repeating_loss(&graph->nodes[node]));
}
