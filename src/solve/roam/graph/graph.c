/* Builds the graph of cells, breadth first from the starts. */
#include "solve/roam/graph/graph.h"

enum { MOST_CELLS = 1 << 28 }; /* so that 32 bits count the edges */

/* What the builder knows of a cell. */
typedef struct record {
    uint32_t node;          /* plus 1, or 0 */
    uint32_t node_of_thing; /* likewise, if it is the first cell of a wide thing */
    bool is_goal;
} record;

typedef struct builder {
    dg_graph *graph;
    bool counts_health;
    dg_cells cells;
    const dg_links *links;
    record *records;
    uint32_t starts; /* how many of the first nodes are starts */
} builder;

/* Fills in a node of which only the cell is known. */
static void describe_node(builder *b, uint32_t index, dungeon_place place) {
    static const dungeon_kind plain;
    dg_graph *graph = b->graph;
    const dg_level *level = graph->level;
    const dg_kinds *kinds = &level->kinds;
    const size_t cell = graph->nodes[index].source;
    const dungeon_kind *kind = kinds->of_cell ? &kinds->table[kinds->of_cell[cell]] : &plain;
    const int32_t value = b->counts_health ? (int32_t)dg_cell(b->cells, place.row, place.col) : 0;
    const bool acts_once = value && dg_acts_once(&level->rules, value, dg_kind_of(level, cell));
    dg_node *node = &graph->nodes[index];
    *node = (dg_node){.kind = kind,
                      .value = value,
                      .source = (uint32_t)cell,
                      .thing = index,
                      .is_start = index < b->starts,
                      .is_goal = dg_end_count(level, DG_GOAL) ? b->records[cell].is_goal
                                                              : kind->flags & DUNGEON_REQUIRED,
                      .is_once = acts_once || kind->flags & DG_FIRST_ENTRY,
                      .value_repeats = value && !acts_once};
    if (node->is_once && kind->flags & DUNGEON_WIDE) {
        uint32_t *first = &b->records[dg_thing_of(b->links, cell)].node_of_thing;
        if (*first)
            graph->has_wide_things = graph->nodes[*first - 1].is_wide = node->is_wide = true;
        *first = *first ? *first : index + 1;
        node->thing = *first - 1;
    }
    if (!value || dg_is_final(graph, node))
        return;
    graph->has_values = true;
    graph->potions += DG_MAX(dg_once_value(node), 0);
    graph->has_monsters |= dg_once_value(node) < 0;
    graph->has_springs |= dg_repeating_value(node) > 0;
    graph->has_hazards |= dg_repeating_value(node) < 0;
}

/* The node of a cell. If it has none and is open, it gets the next one. No CPU could predict a
 * branch on that, so the next node's cell is written in either case; add_edges does likewise. */
static uint32_t node_of(builder *b, dungeon_place place, bool is_open) {
    dg_graph *graph = b->graph;
    const size_t cell = dg_cell_index(graph->level, place);
    const uint32_t known = b->records[cell].node, is_new = is_open & !known;
    graph->nodes[graph->count].source = (uint32_t)cell;
    graph->count += is_new;
    return (b->records[cell].node = known + is_new * graph->count) - 1;
}

static void add_root(builder *b, dungeon_place place) {
    node_of(b, place, !dg_is_wall(b->cells, place));
}

static void add_edges(builder *b, uint32_t index, dungeon_place at) {
    dg_graph *graph = b->graph;
    const dg_level *level = graph->level;
    const unsigned moves = dg_is_final(graph, &graph->nodes[index]) ? 0 : level->rules.directions;
    const dg_cells cells = b->cells;
    dg_edge *edge = graph->out.list + graph->out.first[index];
    for (unsigned move = 0; move < moves; move++) {
        const dg_destination way = dg_find_destination(level, b->links, cells, at, &dg_moves[move]);
        if (way.refusal == DG_OFF_THE_GRID)
            continue;
        *edge = (dg_edge){.to = node_of(b, way.to, !way.refusal),
                          .cost = (uint32_t)graph->step,
                          .move = (uint8_t)move};
        edge += !way.refusal;
    }
    graph->out.first[index + 1] = (uint32_t)(edge - graph->out.list);
}

dungeon_status dg_make_graph(dg_graph *cells, const dg_level *level, dg_graph_use use) {
    const size_t size = level->grid.rows * level->grid.cols;
    const int64_t step = use == DG_HEALTH_ASIDE ? 0 : level->rules.step;
    *cells = (dg_graph){.level = level, .step = step, .has_hazards = step};
    if ((uint64_t)level->grid.rows * level->grid.cols > MOST_CELLS)
        return DG_FAIL(level->error, DUNGEON_TOO_LARGE,
                       "the grid is %zux%zu, but a search takes at most %d cells", level->grid.rows,
                       level->grid.cols, MOST_CELLS);
    DG_TRY(dg_check_cells(level));
    DG_OWNED(dg_free_links) dg_links links = {0};
    DG_FREED record *records = NULL;
    DG_TRY(dg_find_links(&links, level));
    DG_TRY(DG_NEW(records, size, level->error));
    DG_TRY(DG_NEW(cells->out.first, size + 1, level->error));
    cells->required = links.required;
    cells->nodes = dg_allocate(size + 1, sizeof *cells->nodes);
    cells->out.list = dg_allocate(size, level->rules.directions * sizeof(dg_edge));
    if (!cells->nodes || !cells->out.list)
        return DG_NO_MEMORY(level->error);
    builder b = {cells, use != DG_HEALTH_ASIDE, dg_cells_of(&level->grid), &links, records};
    for (size_t i = 0; i < dg_end_count(level, DG_GOAL); i++)
        records[dg_cell_index(level, dg_end_at(level, DG_GOAL, i))].is_goal = true;
    for (size_t i = 0; i < dg_end_count(level, DG_START); i++)
        add_root(&b, dg_end_at(level, DG_START, i));
    b.starts = cells->count;
    for (size_t cell = 0; use == DG_FROM_EVERY_CELL && cell < size; cell++)
        add_root(&b, dg_cell_place(level, cell));
    for (uint32_t i = 0; i < cells->count; i++) {
        const dungeon_place place = dg_cell_place(level, cells->nodes[i].source);
        describe_node(&b, i, place);
        add_edges(&b, i, place);
        if (i % (1 << 16) == 0)
            DG_TRY(dg_report_progress(level, 0));
    }
    return DUNGEON_OK;
}

/* A counting sort by the node that each edge leads to. */
dungeon_status dg_add_edges_in(dg_graph *graph) {
    const uint32_t count = graph->out.first[graph->count];
    DG_TRY(DG_NEW(graph->in.first, graph->count + 1, graph->level->error));
    DG_TRY(DG_NEW(graph->in.list, count, graph->level->error));
    uint32_t *first = graph->in.first;
    for (uint32_t i = 0; i < count; i++)
        first[graph->out.list[i].to]++;
    for (uint32_t i = 0; i < graph->count; i++)
        first[i + 1] += first[i];
    for (uint32_t i = graph->count; i-- > 0;)
        DG_EACH_EDGE(e, graph->out, i)
            graph->in.list[--first[e->to]] = (dg_edge){.to = i, .cost = e->cost};
    return DUNGEON_OK;
}

void dg_free_graph(dg_graph *graph) {
    free(graph->nodes);
    free(graph->out.first);
    free(graph->out.list);
    free(graph->in.first);
    free(graph->in.list);
    free(graph->group_of);
}
