/* The table of needs under free movement. */
#include "solve/roam/raster/paths.h"
#include "solve/roam/roam.h"

static dungeon_status refuse(const dg_level *level) {
    if (level->kinds.flags & DG_PUZZLE)
        return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                       "there is no table of needs with keys, doors, locks or required cells, "
                       "since a cell's need then depends on the way there");
    return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                   "there is no table of needs when cells are used up, since a cell's need "
                   "then depends on the way there; with %s there is one",
                   dg_remedy(level->spell, "repeat", "all").text);
}

static dungeon_status stream_from_board(const dg_level *level, dg_row_taker *take, void *context,
                                        int64_t *health) {
    DG_OWNED(dg_close_paths) dg_paths paths = {0};
    DG_FREED int64_t *row_of_needs = NULL;
    dg_board *board = &paths.board;
    DG_TRY(dg_make_board(board, level));
    if (dg_outgrows_board(board))
        return refuse(level);
    DG_TRY(dg_keep_needs(&paths));
    DG_TRY(board->gains ? dg_find_paths_with_gains(&paths, INT64_MIN)
                        : dg_find_paths_by_losses(&paths, true));
    DG_TRY(DG_NEW(row_of_needs, level->grid.cols, level->error));
    *health = paths.need <= board->cap ? paths.need : DUNGEON_INFINITE;
    for (size_t row = 0; row < level->grid.rows; row++) {
        for (size_t col = 0; col < level->grid.cols; col++) {
            const uint32_t cell = dg_index_of(board, (dungeon_place){row, col});
            const bool has_way = (board->marks[cell] & DG_WAY) && paths.needs[cell] <= board->cap;
            row_of_needs[col] = has_way ? paths.needs[cell] : DUNGEON_INFINITE;
        }
        DG_TRY(take(context, row, row_of_needs));
    }
    return DUNGEON_OK;
}

/* Needs obey the same rule backwards as health does forwards, if they are measured down from the
 * cap. So this floods from the goals along the edges in. With no gains, no way meets a monster
 * twice, so those may as well repeat. */
static dungeon_status find_needs(dg_graph *cells, int64_t *needs, int64_t *health) {
    const dg_level *level = cells->level;
    DG_TRY(dg_add_edges_in(cells));
    dg_graph backwards = *cells;
    backwards.out = cells->in;
    DG_OWNED(dg_close_flood) dg_flood flood = {0};
    DG_TRY(dg_open_flood(&flood, &backwards, level->rules.cap));
    dg_begin_flood(&flood);
    for (uint32_t i = 0; i < cells->count; i++) {
        dg_node *node = &cells->nodes[i];
        node->is_once = false;
        node->value_repeats = true;
        if (node->is_goal && flood.cap - dg_loss_of(node) >= flood.floor)
            dg_add_origin(&flood, i, flood.cap - dg_loss_of(node));
    }
    for (uint64_t visits = 1; dg_spread_flood(&flood); visits++)
        DG_TRY(visits % (1 << 16) ? DUNGEON_OK : dg_report_progress(level, 0));
    for (size_t cell = 0; cell < level->grid.rows * level->grid.cols; cell++)
        needs[cell] = DUNGEON_INFINITE;
    for (uint32_t i = 0; i < cells->count; i++) {
        int64_t *need = &needs[cells->nodes[i].source];
        *need =
            dg_is_reached(&flood, i) ? flood.floor + (flood.cap - flood.labels[i].health) : *need;
        *health = cells->nodes[i].is_start ? DG_MIN(*health, *need) : *health;
    }
    return flood.queue.is_out_of_memory ? DG_NO_MEMORY(level->error) : DUNGEON_OK;
}

dungeon_status dg_stream_roaming_table(const dg_level *level, dg_row_taker *take, void *context,
                                       int64_t *health) {
    *health = DUNGEON_INFINITE;
    dg_count_read(level, (uint64_t)level->grid.rows * level->grid.cols);
    if (dg_is_raster(level))
        return stream_from_board(level, take, context, health);
    DG_OWNED(dg_free_graph) dg_graph cells = {0};
    DG_FREED int64_t *needs = NULL;
    DG_TRY(dg_make_graph(&cells, level, DG_FROM_EVERY_CELL));
    if (dg_needs_search(&cells))
        return refuse(level);
    DG_TRY(DG_NEW(needs, level->grid.rows * level->grid.cols, level->error));
    DG_TRY(find_needs(&cells, needs, health));
    for (size_t row = 0; row < level->grid.rows; row++)
        DG_TRY(take(context, row, needs + row * level->grid.cols));
    return DUNGEON_OK;
}

typedef struct table {
    int64_t *needs;
    size_t cols;
} table;

static dungeon_status copy_row(void *context, size_t row, const int64_t *needs) {
    const table *t = context;
    memcpy(t->needs + row * t->cols, needs, t->cols * sizeof *needs);
    return DUNGEON_OK;
}

dungeon_status dg_fill_roaming_table(const dg_level *level, int64_t *needs, int64_t *health) {
    table t = {.cols = level->grid.cols};
    t.needs = needs;
    return dg_stream_roaming_table(level, copy_row, &t, health);
}
