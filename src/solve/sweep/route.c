/* A route in little memory. The sweep keeps the slack on the borders of its tiles. Then only the
 * tiles that the route crosses are solved again, each from the cell where the route enters it, in
 * smaller tiles, until one is small enough for a table. */
#include <stdlib.h>

#include "solve/sweep/choice.h"
#include "solve/sweep/sweep.h"
#include "solve/sweep/tiles/wavefront.h"

enum { THIN = 32 };

typedef struct walker {
    const dg_level *level;
    const dg_view *view;
    size_t row, col; /* where the knight is, in the view */
    dg_route *route;
    size_t table_cells;
    int64_t *table;   /* room for that much slack, and a line of it before */
    int64_t at_start; /* the start's slack, once it is known */
} walker;

static void note_slack(walker *w, int64_t slack) {
    if (w->row + 1 == w->view->grid.rows && w->col + 1 == w->view->grid.cols)
        w->at_start = slack;
}

/* Whether the knight is in a rectangle that he entered at its far corner, with moves to make. */
static bool is_walking(const walker *w, dg_rect rect) {
    return w->at_start >= 0 && w->row >= rect.row && w->col >= rect.col && (w->row || w->col);
}

static int64_t border_at(const int64_t *border, size_t i) {
    return border ? border[i] : DG_DEAD;
}

static dungeon_status walk_table(walker *w, const dg_tile *tile) {
    const dg_rect rect = tile->rect;
    const bool transposed = w->view->transposed;
    const dg_move *right = dg_right(w->level), *down = dg_down(w->level);
    int64_t *line = w->table, *table = w->table + rect.cols;
    dg_start_line(w->view, rect, tile->below, line);
    if (!dg_find_slack(w->view, rect, line, tile->beside, NULL,
                       (dg_needs){.at = table, .row_step = (ptrdiff_t)rect.cols, .col_step = 1}))
        return dg_blame_cell(w->level);
    dg_count_read(w->level, rect.rows * rect.cols);
    note_slack(w, line[rect.cols - 1]);
    while (is_walking(w, rect)) {
        const size_t r = w->row - rect.row, c = w->col - rect.col;
        const int64_t *here = table + r * rect.cols + c;
        const int64_t beside = c ? here[-1] : border_at(tile->beside, r);
        const int64_t below = r ? *(here - rect.cols) : border_at(tile->below, c);
        /* The window's right wins a tie, whichever way the view lies. */
        bool sideways = !w->row || (w->col && (transposed ? beside > below : beside >= below));
        dg_add_move(w->route, sideways != transposed ? right : down);
        sideways ? w->col-- : w->row--;
    }
    return DUNGEON_OK;
}

/* Tiles within a tile: a strip tall, and first a few tables wide, since a strip's ends are slow. */
static dg_tiling subdivide(const walker *w, const dg_tile *tile) {
    dg_tiling tiling = {.whole = *tile, .tile_rows = 32, .threads = 1};
    tiling.tile_cols =
        w->table_cells / DG_MIN(tile->rect.rows, 32) * (tile->rect.rows > 32 ? 4 : 1);
    return tiling;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes four levels deep
static dungeon_status walk_tiles(walker *w, dg_tiling tiling) {
    const dg_rect rect = tiling.whole.rect;
    if ((uint64_t)rect.rows * rect.cols <= w->table_cells)
        return walk_table(w, &tiling.whole);
    tiling.keep_tops = tiling.keep_fars = true;
    dungeon_status status = dg_sweep_tiles(w->level, w->view, &tiling);
    note_slack(w, tiling.whole.corner);
    while (status == DUNGEON_OK && is_walking(w, rect)) {
        dg_tile tile = dg_tile_at(&tiling, (w->row - rect.row) / tiling.tile_rows,
                                  (w->col - rect.col) / tiling.tile_cols);
        tile.rect.rows = w->row - tile.rect.row + 1;
        tile.rect.cols = w->col - tile.rect.col + 1;
        status = walk_tiles(w, subdivide(w, &tile));
        if (status == DUNGEON_OK && tiling.reports)
            status = dg_report_progress(w->level, 1);
    }
    dg_free_tiling(&tiling);
    return status;
}

/* Small tiles leave less to solve again, but have more borders: keep those near 16 MB. */
static dg_tiling first_tiling(const dg_level *level, const dg_view *view) {
    dg_tiling tiling = dg_choose_tiling(level, view);
    const uint64_t least = (uint64_t)view->grid.rows * view->grid.cols / (2 << 20);
    tiling.tile_rows =
        (size_t)DG_MIN(DG_MAX(least / 32 * 32, dg_tuning_of(level)->route_tile_rows), 4096);
    tiling.tile_cols = DG_MIN(tiling.tile_cols, 8 * tiling.tile_rows);
    /* Of a thin grid he crosses every tile, so each is made small enough for a table. */
    if (view->grid.rows <= THIN)
        tiling.tile_cols = DG_MAX(dg_tuning_of(level)->route_table_cells / view->grid.rows, 1);
    return tiling;
}

dungeon_status dg_sweep_route(const dg_level *level, dg_answer *answer) {
    dg_view view;
    dg_view_init(&view, level, dg_is_better_transposed(&level->window, false));
    const dg_tuning *tuning = dg_tuning_of(level);
    walker w = {.level = level,
                .view = &view,
                .row = view.grid.rows - 1,
                .col = view.grid.cols - 1,
                .route = &answer->route,
                .table_cells = tuning->route_table_cells,
                .table = dg_allocate((size_t)DG_MIN((uint64_t)view.grid.rows * view.grid.cols,
                                                    tuning->route_table_cells),
                                     2 * sizeof(int64_t)),
                .at_start = DG_DEAD};
    if (!w.table)
        return DG_NO_MEMORY(level->error);
    const dg_tile whole = {.rect = {.rows = view.grid.rows, .cols = view.grid.cols}};
    const dungeon_status status = (uint64_t)view.grid.rows * view.grid.cols <= w.table_cells
                                      ? walk_table(&w, &whole)
                                      : walk_tiles(&w, first_tiling(level, &view));
    free(w.table);
    answer->health = dg_need_of(&view, w.at_start);
    return status;
}
