/* Finds the pockets of a graph, from their far ends inwards, and what each can give. */
#include "solve/roam/graph/graph.h"

enum { MOST_LOOKS = 256 }; /* for one dip. A pocket that takes more is left to the search */

typedef struct pocket {
    int64_t behind;   /* the most that the pockets behind it give */
    uint32_t ways_on; /* its edges, but for those to pockets behind it */
    uint32_t parent;  /* the node that it lies behind, plus 1; 0 if it is no pocket */
} pocket;

/* Pays the monster, then keeps taking the pocket with the least dip until he has made up for it. */
static int64_t dip_of(const dg_graph *graph, const pocket *pockets, uint32_t monster) {
    uint32_t open[MOST_LOOKS] = {monster};
    size_t count = 1, looks = 0;
    for (int64_t sum = 0, dip = -(int64_t)graph->nodes[monster].value; count;) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = graph->nodes[open[i]].dip < graph->nodes[open[best]].dip ? i : best;
        const uint32_t index = open[best];
        const dg_node *node = &graph->nodes[index];
        open[best] = open[--count];
        if (index != monster && (node->dip < 0 || node->dip == DUNGEON_INFINITE))
            return node->dip;
        dip = DG_MAX(dip, node->dip - sum);
        sum += node->value;
        if (sum >= 0)
            return dip;
        for (uint32_t e = node->first_edge; e < node->end_edge; e++) {
            if (++looks == MOST_LOOKS)
                return -1;
            if (pockets[graph->edges[e].to].parent == index + 1)
                open[count++] = graph->edges[e].to;
        }
    }
    return DUNGEON_INFINITE;
}

/* Closes the pocket that a node begins, if it has one way on, then likewise the node before it. */
static void close_pockets(dg_graph *graph, pocket *pockets, uint32_t index) {
    while (pockets[index].ways_on == 1 && !graph->nodes[index].is_start) {
        dg_node *node = &graph->nodes[index];
        pocket *p = &pockets[index];
        const dg_edge *edge = &graph->edges[node->first_edge];
        while (pockets[edge->to].parent == index + 1)
            edge++;
        const int64_t best = DG_MAX((node->is_once ? node->value : 0) + p->behind, 0);
        p->ways_on = 0;
        p->parent = edge->to + 1;
        node->worth = best - p->behind;
        if (!graph->census.hazards)
            node->dip = node->value < 0 ? dip_of(graph, pockets, index) : 0;
        index = edge->to;
        pockets[index].behind += best;
        pockets[index].ways_on--;
    }
}

dungeon_status dg_weigh_pockets(dg_graph *graph, dungeon_error *error) {
    pocket *pockets = calloc(graph->count, sizeof *pockets);
    if (!pockets)
        return DG_NO_MEMORY(error);
    for (uint32_t i = 0; i < graph->count; i++) {
        dg_node *node = &graph->nodes[i];
        pockets[i].ways_on = node->end_edge - node->first_edge;
        node->worth = node->is_goal ? 0 : DG_MAX(node->value, 0);
    }
    for (uint32_t i = 0; i < graph->count; i++)
        close_pockets(graph, pockets, i);
    for (uint32_t i = 0; i < graph->count; i++)
        graph->worth += graph->nodes[i].worth;
    free(pockets);
    return DUNGEON_OK;
}
