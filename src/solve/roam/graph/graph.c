/* Builds the graph of a level, breadth first from its starts. */
#include "solve/roam/graph/graph.h"

typedef struct builder {
    const dg_paths *paths;
    dg_spool nodes, edges;
    uint32_t *node_of; /* each cell's node plus 1, or 0 */
    uint32_t *members; /* the cells of all nodes, in the nodes' order */
    uint32_t member_count;
    uint32_t *joined; /* for each node: the last node that got an edge to it, plus 1 */
} builder;

static bool is_thing(const dg_board *board, uint32_t cell) {
    return board->things && board->things[cell];
}

static dungeon_kind kind_of(const dg_board *board, uint32_t cell) {
    return is_thing(board, cell) ? dg_kind_at(board->level, dg_place_of(board, cell))
                                 : (dungeon_kind){0};
}

static bool is_empty(const dg_board *board, uint32_t cell) {
    return !board->cells[cell] && !(board->marks[cell] & DG_IS_GOAL) && !board->step &&
           !is_thing(board, cell);
}

/* Gives a cell a node, unless it has one. */
static dungeon_status add_node(builder *b, uint32_t cell) {
    const dg_board *board = b->paths->board;
    if (b->node_of[cell])
        return DUNGEON_OK;
    const uint32_t name = (uint32_t)DG_ITEM_COUNT(b->nodes, dg_node) + 1;
    const unsigned marks = board->marks[cell];
    const dungeon_kind kind = kind_of(board, cell);
    const dg_node node = {.need = b->paths->needs[cell],
                          .subtree_need = DG_NO_SUBTREE,
                          .value = board->cells[cell],
                          .cell = cell,
                          .is_start = marks & DG_IS_START,
                          .is_goal = marks & DG_IS_GOAL,
                          .kind = kind,
                          .is_once = marks & DG_IS_ONCE || kind.flags & DG_FIRST_ENTRY,
                          .value_repeats = board->cells[cell] && !(marks & DG_IS_ONCE)};
    uint32_t next = b->member_count;
    b->node_of[b->members[b->member_count++] = cell] = name;
    for (const bool is_region = is_empty(board, cell); is_region && next < b->member_count;
         next++) {
        for (unsigned moves = dg_open_moves(board, b->members[next], 0); moves;) {
            const uint32_t beside = dg_neighbour(board, b->members[next], dg_next_move(&moves));
            if (!b->node_of[beside] && is_empty(board, beside))
                b->node_of[b->members[b->member_count++] = beside] = name;
        }
    }
    return dg_spool_append(&b->nodes, &node, sizeof node, board->level->error);
}

static dungeon_status add_edges(builder *b, uint32_t cell) {
    const dg_board *board = b->paths->board;
    const uint32_t name = b->node_of[cell];
    b->joined[name - 1] = name;
    const bool is_last = board->marks[cell] & DG_IS_GOAL && !board->required.used;
    for (unsigned moves = is_last ? 0 : dg_open_moves(board, cell, 0); moves;) {
        const uint32_t beside = dg_neighbour(board, cell, dg_next_move(&moves));
        DG_TRY(add_node(b, beside));
        const dg_edge edge = {.to = b->node_of[beside] - 1, .cost = (uint32_t)board->step};
        if (b->joined[edge.to] != name)
            DG_TRY(dg_spool_append(&b->edges, &edge, sizeof edge, board->level->error));
        b->joined[edge.to] = name;
    }
    if (DG_ITEM_COUNT(b->edges, dg_edge) > INT32_MAX)
        return DG_FAIL(
            board->level->error, DUNGEON_TOO_LARGE,
            "the grid has too many cells for a search, which it takes when cells are used up");
    DG_ITEMS(b->nodes, dg_node)[name - 1].end_edge = (uint32_t)DG_ITEM_COUNT(b->edges, dg_edge);
    return DUNGEON_OK;
}

static dungeon_status build(builder *b) {
    const dg_board *board = b->paths->board;
    for (size_t i = 0; i < dg_end_count(board->level, DG_START); i++)
        if (board->marks[dg_end_cell(board, DG_START, i)] & DG_WAY)
            DG_TRY(add_node(b, dg_end_cell(board, DG_START, i)));
    for (uint32_t i = 0; i < b->member_count; i++) {
        DG_TRY(add_edges(b, b->members[i]));
        if (i % (1 << 16) == 0)
            DG_TRY(dg_report_progress(board->level, (double)i / board->size));
    }
    return DUNGEON_OK;
}

/* Where nothing repeats, the search grows the reached nodes one used node at a time. So there he
 * also uses a lock, or a goal that he passes through, though that changes nothing. */
static void take_census(dg_graph *graph, const dg_board *board) {
    graph->required = DG_ITEM_COUNT(board->required, uint32_t);
    graph->is_puzzle = dg_is_puzzle(board->level);
    graph->census.hazards = board->step > 0;
    for (uint32_t i = 0; i < graph->count; i++) {
        dg_node *node = &graph->nodes[i];
        node->first_edge = i ? node[-1].end_edge : 0;
        if (node->is_goal && !graph->required)
            continue;
        dg_count_cell(&graph->census, node->value, !node->value_repeats);
        graph->potions += DG_MAX(dg_once_value(node), 0);
    }
    for (dg_node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        node->is_bare_lock = !dg_repeats(graph) && node->kind.flags & DUNGEON_LOCK &&
                             !node->is_once && !node->is_goal;
        if (!dg_repeats(graph))
            node->is_once |= node->kind.flags & DUNGEON_LOCK || (node->is_goal && graph->required);
        graph->once_count += node->is_once;
    }
}

dungeon_status dg_make_graph(dg_graph *graph, const dg_paths *paths) {
    const dg_board *board = paths->board;
    builder b = {.paths = paths,
                 .node_of = calloc(board->size, sizeof *b.node_of),
                 .members = dg_allocate(board->size, sizeof *b.members),
                 .joined = calloc(board->size, sizeof *b.joined)};
    const dungeon_status status =
        b.node_of && b.members && b.joined ? build(&b) : DG_NO_MEMORY(board->level->error);
    free(b.node_of);
    free(b.members);
    free(b.joined);
    *graph = (dg_graph){.nodes = DG_ITEMS(b.nodes, dg_node),
                        .edges = DG_ITEMS(b.edges, dg_edge),
                        .count = (uint32_t)DG_ITEM_COUNT(b.nodes, dg_node),
                        .edge_count = (uint32_t)DG_ITEM_COUNT(b.edges, dg_edge)};
    DG_TRY(status);
    take_census(graph, board);
    return DUNGEON_OK;
}

void dg_free_graph(dg_graph *graph) {
    free(graph->nodes);
    free(graph->edges);
}
