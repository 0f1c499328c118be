/* Finds the cuts one by one, each by Dijkstra's method backwards over the reduced costs. */
#include "solve/roam/search/cuts.h"

/* A potion gets a cut in each round, for a part of its value, so that none takes all the losses. */
enum { ROUNDS = 4, EDGE_WORK = 4, CROSSING_WORK = 64 };

typedef struct ascent {
    dg_cuts *cuts;
    const dg_graph *graph;
    uint32_t *reduced_costs; /* for each edge in: what is left of the loss that it leads to */
    uint32_t *inside;        /* the nodes within the latest cut */
    uint64_t *work;
} ascent;

static bool is_beyond(const ascent *a, uint32_t node) {
    return a->graph->nodes[node].need <= a->cuts->threshold;
}

/* Charges the cut to the edges that lead into one of its nodes. An edge from distance d to the
 * node's distance e loses min(d, price) - e of its reduced cost. */
static dungeon_status reduce_costs(ascent *a, uint32_t node, uint64_t price) {
    dg_cuts *cuts = a->cuts;
    const dg_distance_mark *marks = a->graph->nearest->marks;
    const dg_crossing crossing = {.left = (int64_t)marks[node].distance,
                                  .cut = (uint32_t)DG_ITEM_COUNT(cuts->prices, int64_t),
                                  .next = cuts->first[node]};
    bool is_in_cut = false;
    DG_EACH_EDGE(e, a->graph->in, node) {
        const uint64_t before = DG_MIN(marks[e->to].distance, price);
        if (!is_beyond(a, e->to) && before > marks[node].distance) {
            a->reduced_costs[e - a->graph->in.list] -= (uint32_t)(before - marks[node].distance);
            is_in_cut = true;
        }
    }
    if (!is_in_cut)
        return DUNGEON_OK;
    *a->work += CROSSING_WORK;
    cuts->first[node] = (uint32_t)DG_ITEM_COUNT(cuts->crossings, dg_crossing) + 1;
    return dg_spool_append(&cuts->crossings, &crossing, sizeof crossing, a->graph->level->error);
}

/* Grows a cut backwards from the nodes that have been offered, up to a distance of `price`. If it
 * meets a start sooner, that distance is its price. */
static dungeon_status add_cut(ascent *a, uint64_t price) {
    uint32_t count = 0;
    for (dg_entry at; dg_take_nearest(a->graph->nearest, &at) && at.key < price;) {
        if (a->graph->nodes[at.item].is_start) {
            price = at.key;
            break;
        }
        a->inside[count++] = at.item;
        DG_EACH_EDGE(e, a->graph->in, at.item) {
            if (!is_beyond(a, e->to))
                dg_offer_node(a->graph->nearest, e->to,
                              at.key + a->reduced_costs[e - a->graph->in.list], at.item);
            *a->work += EDGE_WORK;
        }
    }
    DG_TRY(dg_end_run(a->graph->nearest, a->graph->level->error));
    for (uint32_t i = 0; i < count; i++)
        DG_TRY(reduce_costs(a, a->inside[i], price));
    a->cuts->most_gain -= (int64_t)price;
    *a->work += CROSSING_WORK;
    return dg_spool_append(&a->cuts->prices, &price, sizeof price, a->graph->level->error);
}

dungeon_status dg_find_cuts(dg_cuts *cuts, dg_flood *flood, int64_t threshold,
                            uint64_t work_limit) {
    const dg_graph *graph = flood->graph;
    const size_t edges = graph->in.first[graph->count];
    DG_FREED uint32_t *room = NULL;
    *cuts = (dg_cuts){.threshold = threshold};
    DG_TRY(DG_NEW(cuts->first, graph->count, graph->level->error));
    DG_TRY(DG_NEW(room, edges + graph->count, graph->level->error));
    ascent a = {cuts, graph, .reduced_costs = room, .inside = room + edges, .work = &flood->work};
    flood->work += edges * EDGE_WORK;
    for (uint32_t i = 0; i < graph->count; i++)
        DG_EACH_EDGE(e, graph->in, i)
            a.reduced_costs[e - graph->in.list] = (uint32_t)dg_loss_of(&graph->nodes[i]);
    for (int64_t round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < graph->count && flood->work < work_limit; i++) {
            const int64_t part = (graph->nodes[i].value + round) / ROUNDS;
            if (part <= 0 || is_beyond(&a, i))
                continue;
            cuts->most_gain += part;
            dg_begin_run(graph->nearest);
            dg_offer_node(graph->nearest, i, 0, DG_NO_NODE);
            DG_TRY(add_cut(&a, (uint64_t)part));
        }
    }
    dg_begin_run(graph->nearest);
    for (uint32_t i = 0; i < graph->count; i++)
        DG_EACH_EDGE(e, graph->out, i)
            if (!is_beyond(&a, i) && is_beyond(&a, e->to))
                dg_offer_node(graph->nearest, i, (uint64_t)dg_loss_of(&graph->nodes[e->to]), e->to);
    return add_cut(&a, INT64_MAX / 4);
}

void dg_free_cuts(dg_cuts *cuts) {
    dg_spool_free(&cuts->prices);
    dg_spool_free(&cuts->crossings);
    free(cuts->first);
}

void dg_cross_cuts(dg_cuts *cuts, const dg_graph *graph, uint32_t node, bool takes_back) {
    if (!cuts->first)
        return;
    const int64_t potion = DG_MAX(graph->nodes[node].value, 0);
    cuts->most_gain += takes_back ? potion : -potion;
    for (uint32_t next = cuts->first[node]; next;) {
        dg_crossing *crossing = &DG_ITEMS(cuts->crossings, dg_crossing)[next - 1];
        int64_t *price = &DG_ITEMS(cuts->prices, int64_t)[crossing->cut];
        const int64_t new_price =
            takes_back ? crossing->earlier_price : DG_MIN(*price, crossing->left);
        cuts->most_gain += *price - new_price;
        crossing->earlier_price = *price;
        *price = new_price;
        next = crossing->next;
    }
}
