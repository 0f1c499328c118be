/* Finds the subtrees of a graph, from their far ends inwards, and what each can give. */
#include "solve/roam/graph/graph.h"

enum { MOST_LOOKS = 256 }; /* for one need. A subtree that takes more is left to the search */

typedef struct subtree {
    int64_t behind;   /* the most that the subtrees behind it give */
    uint32_t ways_on; /* its edges, but for those to subtrees behind it */
    uint32_t parent;  /* the node that it lies behind, plus 1; 0 if it is no subtree */
    bool has_puzzle;  /* it holds a key, a gate or a required cell */
} subtree;

/* Pays the monster, then keeps taking the subtree with the least need until he has made up for it.
 */
static int64_t need_of(const dg_graph *graph, const subtree *subtrees, uint32_t monster) {
    uint32_t open[MOST_LOOKS] = {monster};
    size_t count = 1, looks = 0;
    for (int64_t sum = 0, need = -(int64_t)graph->nodes[monster].value; count;) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = graph->nodes[open[i]].subtree_need < graph->nodes[open[best]].subtree_need
                       ? i
                       : best;
        const uint32_t index = open[best];
        const dg_node *node = &graph->nodes[index];
        open[best] = open[--count];
        if (index != monster &&
            (node->subtree_need == DG_NO_SUBTREE || node->subtree_need == DUNGEON_INFINITE))
            return node->subtree_need;
        need = DG_MAX(need, node->subtree_need - sum);
        sum += node->value;
        if (sum >= 0)
            return need;
        for (uint32_t e = node->first_edge; e < node->end_edge; e++) {
            if (++looks == MOST_LOOKS)
                return DG_NO_SUBTREE;
            if (subtrees[graph->edges[e].to].parent == index + 1)
                open[count++] = graph->edges[e].to;
        }
    }
    return DUNGEON_INFINITE;
}

/* Closes the subtree whose root is a node, if it has one way on, then likewise the node before it.
 */
static void close_subtrees(dg_graph *graph, subtree *subtrees, uint32_t index) {
    while (subtrees[index].ways_on == 1 && !graph->nodes[index].is_start &&
           !graph->nodes[index].is_goal) {
        dg_node *node = &graph->nodes[index];
        subtree *p = &subtrees[index];
        const dg_edge *edge = &graph->edges[node->first_edge];
        while (subtrees[edge->to].parent == index + 1)
            edge++;
        const int64_t best = DG_MAX(dg_once_value(node) + p->behind, 0);
        p->ways_on = 0;
        p->parent = edge->to + 1;
        node->gain = best - p->behind;
        p->has_puzzle |= (node->kind.flags & DG_PUZZLE) != 0;
        if (!graph->census.hazards && !p->has_puzzle)
            node->subtree_need = node->value < 0 ? need_of(graph, subtrees, index) : 0;
        index = edge->to;
        subtrees[index].has_puzzle |= p->has_puzzle;
        subtrees[index].behind += best;
        subtrees[index].ways_on--;
    }
}

dungeon_status dg_weigh_subtrees(dg_graph *graph, dungeon_error *error) {
    subtree *subtrees = calloc(graph->count, sizeof *subtrees);
    if (!subtrees)
        return DG_NO_MEMORY(error);
    for (uint32_t i = 0; i < graph->count; i++) {
        dg_node *node = &graph->nodes[i];
        subtrees[i].ways_on = node->end_edge - node->first_edge;
        node->gain = node->is_goal && !graph->required ? 0 : DG_MAX(node->value, 0);
    }
    for (uint32_t i = 0; i < graph->count; i++)
        close_subtrees(graph, subtrees, i);
    for (uint32_t i = 0; i < graph->count; i++)
        graph->gain += graph->nodes[i].gain;
    free(subtrees);
    return DUNGEON_OK;
}
