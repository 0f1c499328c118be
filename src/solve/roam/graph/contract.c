/* Makes the contracted graph. Where steps are free, each *region* becomes one node: a set of empty
 * cells that all lead to each other. Hazards, and empty cells where steps cost, become part of the
 * edges between the other nodes, unless that would make more edges than it saves. */
#include "solve/roam/graph/graph.h"

enum { MOST_EXTRA_VISITS = 1 << 22 }; /* to turn hazards into edges */

typedef struct contractor {
    dg_graph *graph;
    const dg_graph *cells;
    uint32_t *regions;     /* for each node of cells: the name of its region, or its own */
    uint32_t *next_member; /* and the next one of that region, or DG_NO_NODE */
    uint32_t *marks;       /* room for a number for each node */
    dg_spool edges;
    bool has_given_up;
} contractor;

static bool only_changes_health(const dg_node *node) {
    return !node->is_once && !node->is_goal && !(node->kind->flags & DUNGEON_LOCK);
}

static bool is_empty(const dg_node *node) {
    return only_changes_health(node) && !node->value;
}

static void add_nodes(contractor *c, bool joins_hazards) {
    dg_graph *graph = c->graph;
    memset(c->marks, 0, c->cells->count * sizeof *c->marks);
    graph->count = 0;
    for (uint32_t i = 0; i < c->cells->count; i++) {
        const dg_node *cell = &c->cells->nodes[i];
        const bool only_costs = only_changes_health(cell) && !cell->is_start &&
                                (cell->value < 0 || (!cell->value && graph->step));
        uint32_t *group = &c->marks[graph->step ? i : c->regions[i]]; /* plus 1 */
        const bool is_new = !*group && !(joins_hazards && only_costs);
        *group = is_new ? ++graph->count : *group;
        graph->group_of[i] = *group - 1;
        c->next_member[i] = DG_NO_NODE;
        if (!*group)
            continue;
        dg_node *node = &graph->nodes[*group - 1];
        if (is_new) {
            *node = *cell;
            node->source = i;
            node->thing = graph->group_of[cell->thing];
        } else {
            c->next_member[i] = c->next_member[node->source];
            c->next_member[node->source] = i;
        }
    }
}

/* Unless `from` has an edge to that node already. Only a spring gets one to itself. */
static dungeon_status add_edge(contractor *c, uint32_t from, uint32_t to, uint64_t cost) {
    if (c->marks[to] == from + 1 || (to == from && dg_repeating_value(&c->graph->nodes[to]) <= 0))
        return DUNGEON_OK;
    c->marks[to] = from + 1;
    c->has_given_up |= cost > UINT32_MAX;
    const dg_edge edge = {.to = to, .cost = (uint32_t)cost};
    DG_TRY(dg_spool_append(&c->edges, &edge, sizeof edge, c->cells->level->error));
    c->graph->out.list = DG_ITEMS(c->edges, dg_edge);
    return DUNGEON_OK;
}

/* The cheapest way from a node to each other one that has no third in between. A spring also gets
 * the cheapest way back to itself. No way is cheaper than a single move. */
static dungeon_status add_edges(contractor *c, uint32_t from) {
    const dg_graph *cells = c->cells;
    const uint32_t *group_of = c->graph->group_of;
    dg_begin_run(cells->nearest);
    for (uint32_t at = c->graph->nodes[from].source; at != DG_NO_NODE; at = c->next_member[at]) {
        DG_EACH_EDGE(e, cells->out, at) {
            if (group_of[e->to] == DG_NO_NODE)
                dg_offer_node(cells->nearest, e->to, e->cost, at);
            else if (group_of[e->to] != from)
                DG_TRY(add_edge(c, from, group_of[e->to], e->cost));
        }
    }
    for (dg_entry at; dg_take_nearest(cells->nearest, &at);) {
        const uint64_t leaving = at.key + (uint64_t)dg_loss_of(&cells->nodes[at.item]);
        if (group_of[at.item] != DG_NO_NODE)
            DG_TRY(add_edge(c, from, group_of[at.item], at.key));
        else
            DG_EACH_EDGE(e, cells->out, at.item)
                dg_offer_node(cells->nearest, e->to, leaving + e->cost, at.item);
    }
    c->graph->out.first[from + 1] = (uint32_t)DG_ITEM_COUNT(c->edges, dg_edge);
    return dg_end_run(cells->nearest, cells->level->error);
}

static dungeon_status try_to_contract(contractor *c, bool joins_hazards) {
    const dg_graph *cells = c->cells;
    const uint32_t most_edges = cells->out.first[cells->count];
    const uint64_t most_taken = cells->nearest->taken + most_edges + MOST_EXTRA_VISITS;
    add_nodes(c, joins_hazards);
    memset(c->marks, 0, cells->count * sizeof *c->marks);
    dg_spool_cut(&c->edges, 0);
    c->has_given_up = false;
    for (uint32_t i = 0; i < c->graph->count && !c->has_given_up; i++) {
        DG_TRY(add_edges(c, i));
        c->has_given_up |=
            c->graph->out.first[i + 1] > most_edges || cells->nearest->taken > most_taken;
        c->has_given_up &= joins_hazards;
    }
    return DUNGEON_OK;
}

/* An edge to a final goal counts as free, since he never wants to come back from there. */
static void mark_free_edges(dg_graph *graph, uint32_t *marks) {
    memset(marks, 0, graph->count * sizeof *marks);
    graph->is_all_free = !graph->has_hazards && !graph->has_springs;
    for (uint32_t i = 0; i < graph->count; i++) {
        DG_EACH_EDGE(e, graph->in, i)
            if (!e->cost && !graph->nodes[e->to].value_repeats && !graph->nodes[i].value_repeats)
                marks[e->to] = i + 1;
        DG_EACH_EDGE(e, graph->out, i) {
            e->is_free =
                !e->cost && (marks[e->to] == i + 1 || dg_is_final(graph, &graph->nodes[e->to]));
            graph->is_all_free &= e->is_free;
        }
    }
}

/* A wide monster counts as 0, since a way may cross many of its cells and pay only once. */
static dungeon_status find_needs(dg_graph *graph) {
    dg_nearest *nearest = graph->nearest;
    dg_begin_run(nearest);
    for (uint32_t i = 0; i < graph->count; i++) {
        graph->nodes[i].need = DUNGEON_INFINITE;
        if (graph->nodes[i].is_goal)
            dg_offer_node(nearest, i, 0, DG_NO_NODE);
    }
    for (dg_entry at; dg_take_nearest(nearest, &at);) {
        dg_node *node = &graph->nodes[at.item];
        const int64_t loss = node->is_wide && !node->value_repeats ? 0 : dg_loss_of(node);
        node->need = graph->level->rules.floor + (int64_t)at.key;
        node->next = nearest->marks[at.item].from;
        DG_EACH_EDGE(e, graph->in, at.item)
            dg_offer_node(nearest, e->to, at.key + (uint64_t)loss + e->cost, at.item);
    }
    return dg_end_run(nearest, graph->level->error);
}

dungeon_status dg_contract_graph(dg_graph *graph, const dg_graph *cells) {
    dungeon_error *error = cells->level->error;
    const size_t count = cells->count;
    DG_FREED uint32_t *room = NULL;
    *graph = *cells;
    graph->out = (dg_edges){0};
    graph->nodes = dg_allocate(count, sizeof *graph->nodes);
    if (!graph->nodes)
        return DG_NO_MEMORY(error);
    DG_TRY(DG_NEW(graph->group_of, count, error));
    DG_TRY(DG_NEW(graph->out.first, count + 1, error));
    DG_TRY(DG_NEW(room, 3 * count, error));
    contractor c = {graph, cells, room, .next_member = room + count, .marks = room + 2 * count};
    DG_TRY(dg_spool_append(&c.edges, &(dg_edge){0}, sizeof(dg_edge), error));
    graph->out.list = DG_ITEMS(c.edges, dg_edge); /* so that it is never NULL */
    if (!graph->step)
        DG_TRY(dg_find_components(cells, is_empty, c.regions));
    DG_TRY(try_to_contract(&c, true));
    if (c.has_given_up)
        DG_TRY(try_to_contract(&c, false));
    DG_TRY(dg_add_edges_in(graph));
    mark_free_edges(graph, c.marks);
    /* If all edges are free, the search extends what he has reached only when he uses a node. So
     * there it must also use a lock, or a goal that he passes through. */
    for (dg_node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        node->is_once |= graph->is_all_free && !is_empty(node) && !dg_is_final(graph, node);
    return find_needs(graph);
}
