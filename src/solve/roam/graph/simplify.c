/* Makes a graph smaller without changing its answer. Nodes keep their numbers, and those that are
 * no longer wanted lose the edges that led to them. */
#include "solve/roam/graph/graph.h"

/* Edges to look at while turning hazards into edges: in all, and for each unit of effort. */
enum { MOST_WORK = 1 << 25, WORK_PER_EFFORT = 256 };

static bool is_an_end(const dg_node *node) {
    return node->is_start || node->is_goal;
}

static bool is_dead_end(const dg_node *node) {
    return node->end_edge - node->first_edge == 1 && node->value <= 0 && !is_an_end(node) &&
           !dg_is_wanted(node);
}

/* Removes the edge that leads to a dead end, and so on up its corridor. */
static void cut_dead_end(dg_graph *graph, uint32_t index) {
    while (is_dead_end(&graph->nodes[index])) {
        const uint32_t dead = index;
        index = graph->edges[--graph->nodes[dead].end_edge].to;
        dg_node *before = &graph->nodes[index];
        uint32_t edge = before->first_edge;
        while (graph->edges[edge].to != dead)
            edge++;
        graph->edges[edge] = graph->edges[--before->end_edge];
    }
}

typedef struct joiner {
    const dg_graph *graph;
    dg_buckets queue;
    uint32_t *seen; /* the last node that was searched from and met this one, plus 1 */
    dg_spool edges;
    uint64_t work, most_work;
    bool gave_up;
} joiner;

static bool is_between(const dg_node *node) {
    return !node->is_once && !is_an_end(node) && !(node->kind.flags & DUNGEON_LOCK);
}

/* Dijkstra's method from one node, through hazards and empty regions. Every edge so far costs one
 * step, so the first way to a node is its best. */
static dungeon_status join(joiner *j, uint32_t from, dungeon_error *error) {
    const dg_graph *graph = j->graph;
    dg_clear_buckets(&j->queue);
    dg_put_entry(&j->queue, 0, from);
    j->seen[from] = from + 1;
    for (dg_entry at; dg_take_entry(&j->queue, &at);) {
        const dg_node *node = &graph->nodes[at.item];
        j->work += dg_visit_work(graph) / 4 + node->end_edge - node->first_edge;
        for (uint32_t e = node->first_edge; e < node->end_edge; e++) {
            const uint64_t cost = at.key + graph->edges[e].cost;
            const dg_edge edge = {.to = graph->edges[e].to, .cost = (uint32_t)cost};
            const dg_node *next = &graph->nodes[edge.to];
            if (j->seen[edge.to] == from + 1)
                continue;
            j->seen[edge.to] = from + 1;
            j->gave_up |= cost > UINT32_MAX;
            if (is_between(next))
                dg_put_entry(&j->queue, cost + (uint64_t) - (int64_t)next->value, edge.to);
            else
                DG_TRY(dg_spool_append(&j->edges, &edge, sizeof edge, error));
        }
    }
    return j->queue.is_out_of_memory ? DG_NO_MEMORY(error) : DUNGEON_OK;
}

/* The graph stays as it is if this would take long, or would make more edges than it saves. */
static dungeon_status join_all(joiner *j, dg_graph *graph, uint32_t *ends, dungeon_error *error) {
    for (uint32_t i = 0; i < graph->count; i++) {
        if (!is_between(&graph->nodes[i]))
            DG_TRY(join(j, i, error));
        ends[i] = (uint32_t)DG_ITEM_COUNT(j->edges, dg_edge);
        if (j->gave_up || j->work > j->most_work || ends[i] > graph->edge_count)
            return DUNGEON_OK;
    }
    for (uint32_t i = 0; i < graph->count; i++) {
        graph->nodes[i].first_edge = i ? ends[i - 1] : 0;
        graph->nodes[i].end_edge = ends[i];
    }
    free(graph->edges);
    graph->edges = DG_ITEMS(j->edges, dg_edge);
    graph->edge_count = ends[graph->count - 1];
    j->edges = (dg_spool){0};
    return DUNGEON_OK;
}

dungeon_status dg_simplify_graph(dg_graph *graph, const dg_level *level) {
    for (uint32_t i = 0; i < graph->count; i++)
        cut_dead_end(graph, i);
    DG_TRY(dg_weigh_subtrees(graph, level->error));
    if (!graph->census.hazards)
        return DUNGEON_OK;
    joiner j = {.graph = graph,
                .most_work =
                    DG_MIN(dg_effort_of(level), MOST_WORK / WORK_PER_EFFORT) * WORK_PER_EFFORT,
                .seen = calloc(graph->count, sizeof *j.seen)};
    uint32_t *ends = dg_allocate(graph->count, sizeof *ends);
    const dungeon_status status =
        j.seen && ends ? join_all(&j, graph, ends, level->error) : DG_NO_MEMORY(level->error);
    free(ends);
    free(j.seen);
    free(j.queue.entries);
    dg_spool_free(&j.edges);
    return status;
}
