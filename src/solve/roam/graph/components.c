/* Strongly connected components, by Tarjan's method without recursion. */
#include "solve/roam/graph/graph.h"

typedef struct visit {
    uint32_t height; /* at which it was put on the stack, from 1; 0 before that */
    uint32_t lowest; /* the least height that it is known to lead to; UINT32_MAX once it is named */
    uint32_t parent;
    const dg_edge *next_edge;
} visit;

static void name_from(const dg_graph *graph, uint32_t root, visit *visits, uint32_t *stack,
                      uint32_t *names) {
    uint32_t height = 0;
    for (uint32_t at = root, parent = DG_NO_NODE; at != DG_NO_NODE;) {
        visit *v = &visits[at];
        if (!v->height) {
            stack[height++] = at;
            *v = (visit){height, height, .parent = parent,
                         .next_edge = graph->out.list + graph->out.first[at]};
        }
        const dg_edge *end = graph->out.list + graph->out.first[at + 1], *edge = v->next_edge;
        uint32_t lowest = v->lowest;
        for (; edge < end && visits[edge->to].height; edge++)
            lowest = DG_MIN(lowest, visits[edge->to].lowest);
        v->lowest = lowest;
        v->next_edge = edge;
        if (edge < end) {
            parent = at;
            at = edge->to;
            continue;
        }
        for (const bool is_root = v->lowest == v->height; is_root && height >= v->height;) {
            names[stack[--height]] = at;
            visits[stack[height]].lowest = UINT32_MAX;
        }
        at = v->parent;
    }
}

dungeon_status dg_find_components(const dg_graph *graph, dg_node_test *test, uint32_t *names) {
    DG_FREED visit *visits = NULL;
    DG_FREED uint32_t *stack = NULL;
    DG_TRY(DG_NEW(visits, graph->count, graph->level->error));
    DG_TRY(DG_NEW(stack, graph->count, graph->level->error));
    for (uint32_t i = 0; i < graph->count; i++) {
        names[i] = i;
        if (!test(&graph->nodes[i]))
            visits[i] = (visit){.height = 1, .lowest = UINT32_MAX};
    }
    for (uint32_t i = 0; i < graph->count; i++)
        if (!visits[i].height)
            name_from(graph, i, visits, stack, names);
    return DUNGEON_OK;
}
