/* Prim's method for the tree, and subgradient steps for the tolls. */
#include "solve/roam/search/tour.h"

enum {
    MOST_CITIES = 256,
    MOST_DISTANCES = 1 << 20,
    MOST_ROUNDS = 200,
    SCALE = 64 /* of all distances and tolls, so that tolls can move by less than 1 */
};

#define FAR (1LL << 44) /* a longer distance, or none, counts as this */

typedef struct dg_city {
    uint32_t node;
    int64_t toll;
    int64_t edges;    /* that touch it in the tree */
    int64_t distance; /* to the tree so far, */
    uint32_t link;    /* at this city */
} city;

/* Fills a column with each node's distance to that city. The last column is for the goals. */
static dungeon_status measure(dg_tour *tour, const dg_graph *graph, uint32_t column) {
    const size_t width = tour->count + 1;
    dg_begin_run(graph->nearest);
    for (uint32_t i = 0; i < graph->count; i++) {
        tour->distances[i * width + column] = FAR;
        if (column < tour->count ? i == tour->cities[column].node : graph->nodes[i].is_goal)
            dg_offer_node(graph->nearest, i, 0, DG_NO_NODE);
    }
    for (dg_entry at; dg_take_nearest(graph->nearest, &at) && at.key < FAR / SCALE;) {
        const uint64_t entering =
            at.key - (uint64_t)(int64_t)dg_repeating_value(&graph->nodes[at.item]);
        tour->distances[at.item * width + column] = (int64_t)at.key * SCALE;
        DG_EACH_EDGE(e, graph->in, at.item)
            dg_offer_node(graph->nearest, e->to, entering + e->cost, at.item);
    }
    return dg_end_run(graph->nearest, graph->level->error);
}

static int64_t distance(const dg_tour *tour, uint32_t node, uint32_t column) {
    return tour->distances[(size_t)node * (tour->count + 1) + column];
}

/* Adds to the tree the cheapest edge from `node` to a city or, for DG_NO_NODE, from a city to a
 * goal. It returns that edge's cost. */
static int64_t add_end(dg_tour *tour, uint32_t node) {
    int64_t least = INT64_MAX;
    city *best = tour->cities;
    for (uint32_t i = 0; i < tour->left_count; i++) {
        city *c = &tour->cities[tour->left[i]];
        const int64_t cost = c->toll + (node == DG_NO_NODE ? distance(tour, c->node, tour->count)
                                                           : distance(tour, node, tour->left[i]));
        best = cost < least ? c : best;
        least = DG_MIN(least, cost);
    }
    best->edges++;
    return least;
}

/* The cheapest tree and edge out, less twice the tolls. The cities before `joined` are in it. */
static int64_t span(dg_tour *tour) {
    uint32_t *left = tour->left;
    int64_t cost = 0;
    for (uint32_t i = 0; i < tour->left_count; i++) {
        city *c = &tour->cities[left[i]];
        c->edges = 0;
        c->distance = INT64_MAX;
        cost -= 2 * c->toll;
    }
    for (uint32_t joined = 1; joined < tour->left_count; joined++) {
        const uint32_t last = left[joined - 1];
        const int64_t *row = tour->between + (size_t)last * tour->count;
        int64_t least = INT64_MAX;
        uint32_t best = joined;
        for (uint32_t i = joined; i < tour->left_count; i++) {
            city *c = &tour->cities[left[i]];
            const int64_t edge = row[left[i]] + c->toll + tour->cities[last].toll;
            c->link = edge < c->distance ? last : c->link;
            c->distance = DG_MIN(c->distance, edge);
            best = c->distance < least ? i : best;
            least = DG_MIN(least, c->distance);
        }
        const uint32_t added = left[best];
        left[best] = left[joined];
        left[joined] = added;
        tour->cities[added].edges++;
        tour->cities[tour->cities[added].link].edges++;
        cost += least;
    }
    return cost + add_end(tour, DG_NO_NODE);
}

void dg_bound_tour(dg_tour *tour, dg_flood *flood) {
    tour->left_count = 0;
    for (uint32_t i = 0; i < tour->count; i++)
        if (!dg_is_used(flood, tour->cities[i].node))
            tour->left[tour->left_count++] = i;
    tour->bound = tour->left_count ? span(tour) : 0;
    flood->work += (uint64_t)tour->left_count * (tour->left_count + 8) / 4;
}

/* Tunes the tolls for a way from the first start. Each round moves them by a step, which shrinks
 * from the length of a mean edge to nothing. */
static void find_tolls(dg_tour *tour, dg_flood *flood) {
    const int64_t rounds = DG_MIN(8 * tour->count, (uint32_t)MOST_ROUNDS);
    int64_t first_step = 0;
    for (int64_t to_go = rounds; to_go > 0; to_go--) {
        dg_bound_tour(tour, flood);
        add_end(tour, 0);
        first_step = to_go == rounds ? tour->bound / tour->count : first_step;
        const int64_t step = first_step * to_go / rounds * to_go / rounds;
        for (city *c = tour->cities; c < tour->cities + tour->count; c++)
            c->toll = DG_MIN(DG_MAX(c->toll + step * (c->edges - 2), -FAR), FAR);
    }
}

/* The way to a goal through the furthest city is a bound too, and the higher one counts. */
int64_t dg_cost_of_tour(const dg_tour *tour, uint32_t node) {
    int64_t edge_in = 2 * FAR, furthest = 0;
    for (uint32_t i = 0; i < tour->left_count; i++) {
        const city *c = &tour->cities[tour->left[i]];
        const int64_t there = distance(tour, node, tour->left[i]);
        edge_in = DG_MIN(edge_in, there + c->toll);
        furthest = DG_MAX(furthest, there + distance(tour, c->node, tour->count));
    }
    return tour->left_count ? (DG_MAX(tour->bound + edge_in, furthest) + SCALE - 1) / SCALE : 0;
}

dungeon_status dg_make_tour(dg_tour *tour, dg_flood *flood) {
    const dg_graph *graph = flood->graph;
    if (!graph->required || !graph->has_hazards || graph->has_springs)
        return DUNGEON_OK;
    const size_t fitting = DG_MAX(MOST_DISTANCES / graph->count, 1),
                 most = DG_MIN(DG_MIN(fitting, (size_t)MOST_CITIES), graph->required);
    DG_TRY(DG_NEW(tour->cities, most, graph->level->error));
    DG_TRY(DG_NEW(tour->left, most, graph->level->error));
    DG_TRY(DG_NEW(tour->between, most * most, graph->level->error));
    DG_TRY(DG_NEW(tour->distances, graph->count * (most + 1), graph->level->error));
    uint64_t seen = 0;
    for (uint32_t i = 0; i < graph->count; i++) /* evenly spread among the required cells */
        if (graph->nodes[i].kind->flags & DUNGEON_REQUIRED && !graph->nodes[i].is_wide &&
            ++seen * most / graph->required > tour->count)
            tour->cities[tour->count++].node = i;
    for (uint32_t column = 0; column <= tour->count; column++)
        DG_TRY(measure(tour, graph, column));
    flood->work += (uint64_t)tour->count * graph->in.first[graph->count];
    for (uint32_t i = 0; i < tour->count; i++)
        for (uint32_t j = 0; j < tour->count; j++)
            tour->between[i * tour->count + j] = DG_MIN(distance(tour, tour->cities[i].node, j),
                                                        distance(tour, tour->cities[j].node, i));
    find_tolls(tour, flood);
    return DUNGEON_OK;
}

void dg_free_tour(dg_tour *tour) {
    free(tour->cities);
    free(tour->left);
    free(tour->between);
    free(tour->distances);
}
