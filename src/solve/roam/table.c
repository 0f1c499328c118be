/* The table of needs under free movement. */
#include "solve/roam/roam.h"

static dungeon_status stream_needs(dg_paths *paths, int64_t *row_of_needs, dg_row_taker *take,
                                   void *context) {
    const dg_board *board = paths->board;
    const dg_level *level = board->level;
    if (dg_is_puzzle(level))
        return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                       "there is no table of needs with keys, doors, locks or required cells, "
                       "since a cell's need then depends on the way there");
    if (dg_takes_search(board))
        return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                       "there is no table of needs when cells are used up, since a cell's need "
                       "then depends on the way there; with %s there is one",
                       dg_remedy(level->spell, "repeat", "all").text);
    DG_TRY(dg_has_gains(board) ? dg_find_paths_with_gains(paths, INT64_MIN)
                               : dg_find_paths_by_losses(paths, true));
    for (size_t row = 0; row < level->grid.rows; row++) {
        for (size_t col = 0; col < level->grid.cols; col++) {
            const uint32_t cell = dg_index_of(board, (dungeon_place){row, col});
            const bool has_way = (board->marks[cell] & DG_WAY) && paths->needs[cell] <= paths->cap;
            row_of_needs[col] = has_way ? paths->needs[cell] : DUNGEON_INFINITE;
        }
        DG_TRY(take(context, row, row_of_needs));
    }
    return DUNGEON_OK;
}

dungeon_status dg_stream_roaming_table(const dg_level *level, dg_row_taker *take, void *context,
                                       int64_t *health) {
    dg_board board;
    dg_paths paths;
    dungeon_status status = dg_make_board(&board, level);
    int64_t *needs = dg_allocate(level->grid.cols, sizeof *needs);
    dg_open_paths(&paths, &board);
    if (status == DUNGEON_OK)
        status = needs ? stream_needs(&paths, needs, take, context) : DG_NO_MEMORY(level->error);
    *health = paths.need <= paths.cap ? paths.need : DUNGEON_INFINITE;
    dg_close_paths(&paths);
    dg_free_board(&board);
    free(needs);
    return status;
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
