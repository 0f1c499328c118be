/* Strongly connected components, by Tarjan's method without recursion. */
#include "solve/roam/graph/graph.h"

typedef struct visit {
    uint32_t height; /* at which it was put on the stack, from 1; 0 before that */
    uint32_t lowest; /* the least height that it is known to lead to; UINT32_MAX once it is named */
    uint32_t parent, next_edge;
} visit;

static void name_from(const dg_graph *graph, uint32_t root, visit *visits, uint32_t *stack,
                      uint32_t *names) {
    uint32_t height = 0;
    for (uint32_t at = root, parent = DG_NO_NODE; at != DG_NO_NODE;) {
        visit *v = &visits[at];
        if (!v->height) {
            stack[height++] = at;
            *v = (visit){height, height, .parent = parent, .next_edge = graph->out.first[at]};
        }
        const uint32_t end = graph->out.first[at + 1];
        for (; v->next_edge < end && visits[graph->out.list[v->next_edge].to].height;
             v->next_edge++)
            v->lowest = DG_MIN(v->lowest, visits[graph->out.list[v->next_edge].to].lowest);
        if (v->next_edge < end) {
            parent = at;
            at = graph->out.list[v->next_edge].to;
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
    visit *visits = calloc((size_t)graph->count + 1, sizeof *visits);
    uint32_t *stack = dg_allocate((size_t)graph->count + 1, sizeof *stack);
    const bool has_room = visits && stack;
    for (uint32_t i = 0; has_room && i < graph->count; i++) {
        names[i] = i;
        if (!test(&graph->nodes[i]))
            visits[i] = (visit){.height = 1, .lowest = UINT32_MAX};
    }
    for (uint32_t i = 0; has_room && i < graph->count; i++)
        if (!visits[i].height)
            name_from(graph, i, visits, stack, names);
    free(visits);
    free(stack);
    return has_room ? DUNGEON_OK : DG_NO_MEMORY(graph->level->error);
}
