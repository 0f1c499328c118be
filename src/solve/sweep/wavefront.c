/* A tile is ready once the tiles below it and beside it are done. Threads take ready tiles from one
 * stack, and sleep when it is empty. Which thread solves a tile never changes its slack. */
#include "solve/sweep/wavefront.h"

#include <stdlib.h>

#include "base/os/os.h"

typedef struct wavefront {
    const dg_level *level;
    const dg_view *view;
    dg_tiling *tiling;
    /* The team's lock guards all that follows. */
    size_t *height;       /* per band of columns, how many of its tiles are done */
    size_t *ready, depth; /* the bands whose next tile is ready */
    uint64_t done;
    dungeon_status status;
} wavefront;

dg_tiling dg_choose_tiling(const dg_level *level, const dg_tile *whole) {
    const size_t rows = whole->rect.rows, cols = whole->rect.cols;
    dg_tiling tiling = {.whole = *whole,
                        .threads = dg_choose_threads(level, (uint64_t)rows * cols)};
    const dg_tuning *tuning = dg_tuning_of(level);

    /* Each thread needs a band to itself, and many rows of tiles, as it idles at the first and
     * last. */
    size_t bands = DG_MAX(dg_ceil_div(cols, tuning->most_tile_cols),
                          DG_MIN(tiling.threads, cols / tuning->band_cols));
    tiling.tile_cols = DG_MIN((dg_ceil_div(cols, bands) + 15) / 16 * 16, tuning->most_tile_cols);
    tiling.tile_cols = (tiling.tile_cols + 7) / 8 * 8; /* as a record of turns wants */
    const size_t share = tiling.threads == 1 ? SIZE_MAX : rows / tiling.threads / 16 / 32 * 32;
    tiling.tile_rows = DG_MAX(DG_MIN(share, tuning->most_tile_rows), tuning->least_tile_rows);
    return tiling;
}

dg_tile dg_tile_at(const dg_tiling *tiling, size_t i, size_t j) {
    const dg_tile *whole = &tiling->whole;
    const size_t r = i * tiling->tile_rows, c = j * tiling->tile_cols;
    const size_t top_pitch = tiling->keep_tops ? whole->rect.cols : 0;
    const size_t far_pitch = tiling->keep_fars ? whole->rect.rows : 0;
    dg_tile tile = {.rect = {.row = whole->rect.row + r,
                             .col = whole->rect.col + c,
                             .rows = DG_MIN(tiling->tile_rows, whole->rect.rows - r),
                             .cols = DG_MIN(tiling->tile_cols, whole->rect.cols - c)},
                    .record = dg_cell_record_from(whole->record, r, c)};
    if (i > 0 || whole->below)
        tile.below = (i > 0 ? tiling->tops + (i - 1) * top_pitch : whole->below) + c;
    if (j > 0 || whole->beside)
        tile.beside = (j > 0 ? tiling->fars + (j - 1) * far_pitch : whole->beside) + r;
    if (i + 1 < tiling->down || whole->top)
        tile.top = (i + 1 < tiling->down ? tiling->tops + i * top_pitch : whole->top) + c;
    if (j + 1 < tiling->across)
        tile.far = tiling->fars + j * far_pitch + r;
    return tile;
}

/* The tile beside goes on last, so a lone thread reads a file from one end to the other. */
static void finish_tile(wavefront *w, size_t j) {
    const size_t height = ++w->height[j];
    if (height < w->tiling->down && (j == 0 || w->height[j - 1] > height))
        w->ready[w->depth++] = j;
    if (j + 1 < w->tiling->across && w->height[j + 1] == height - 1)
        w->ready[w->depth++] = j + 1;
    w->done++;
}

static void work(void *shared, dg_team *team, bool is_caller) {
    wavefront *w = shared;
    dg_tiling *tiling = w->tiling;
    const uint64_t total = (uint64_t)tiling->down * tiling->across;
    const bool reports = is_caller && tiling->whole.rect.rows == w->view->grid.rows &&
                         tiling->whole.rect.cols == w->view->grid.cols;
    dg_lock(team);
    while (w->status == DUNGEON_OK && w->done < total) {
        if (!w->depth) {
            dg_wait(team);
            continue;
        }
        const size_t j = w->ready[--w->depth];
        const double done = (double)w->done / (double)total;
        dg_tile tile = dg_tile_at(tiling, w->height[j], j);
        if (w->depth)
            dg_wake_one(team);
        dg_unlock(team);

        dungeon_status status = reports ? dg_report_progress(w->level, done) : DUNGEON_OK;
        if (status == DUNGEON_OK && !dg_solve_tile(w->view, &tile))
            status = DUNGEON_BAD_CELL;

        dg_lock(team);
        finish_tile(w, j);
        tiling->whole.corner = tile.corner;
        if (status != DUNGEON_OK && w->status != DUNGEON_CANCELLED)
            w->status = status;
    }
    dg_wake_all(team);
    dg_unlock(team);
}

/* The error for a sweep that met a bad cell: the first one, whichever was met. */
static dungeon_status blame_cell(const dg_level *level) {
    DG_TRY(dg_check_cells(level));
    return DG_FAIL(level->error, DUNGEON_BAD_CELL, "the cells changed while they were read");
}

static int64_t *allocate_borders(size_t tiles, bool keep, size_t length) {
    return dg_allocate(keep ? tiles - 1 : tiles > 1, length * sizeof(int64_t));
}

dungeon_status dg_sweep_tiles(const dg_level *level, const dg_view *view, dg_tiling *tiling) {
    const dg_rect rect = tiling->whole.rect;
    tiling->down = dg_ceil_div(rect.rows, tiling->tile_rows);
    tiling->across = dg_ceil_div(rect.cols, tiling->tile_cols);
    tiling->tops = allocate_borders(tiling->down, tiling->keep_tops, rect.cols);
    tiling->fars = allocate_borders(tiling->across, tiling->keep_fars, rect.rows);
    if (!tiling->tops || !tiling->fars)
        return DG_NO_MEMORY(level->error);
    DG_FREED size_t *counts = NULL;
    DG_TRY(DG_NEW(counts, 2 * tiling->across, level->error));
    wavefront w = {.level = level,
                   .view = view,
                   .tiling = tiling,
                   .height = counts,
                   .ready = counts + tiling->across,
                   .depth = 1};
    size_t widest = DG_MIN(tiling->down, tiling->across);
    dg_run_team((unsigned)DG_MIN(tiling->threads, widest), work, &w);
    dg_count_read(level, (uint64_t)rect.rows * rect.cols);
    return w.status == DUNGEON_BAD_CELL ? blame_cell(level) : w.status;
}

void dg_free_tiling(dg_tiling *tiling) {
    free(tiling->tops);
    free(tiling->fars);
}

dungeon_status dg_sweep_rect(const dg_level *level, const dg_view *view, dg_tile *whole) {
    const dg_tuning *tuning = dg_tuning_of(level);
    const dg_rect rect = whole->rect;
    if (rect.rows <= tuning->lone_tile_rows && rect.cols <= tuning->most_tile_cols) {
        dg_count_read(level, rect.rows * rect.cols);
        return dg_solve_tile(view, whole) ? DUNGEON_OK : blame_cell(level);
    }
    DG_OWNED(dg_free_tiling) dg_tiling tiling = dg_choose_tiling(level, whole);
    DG_TRY(dg_sweep_tiles(level, view, &tiling));
    whole->corner = tiling.whole.corner;
    return DUNGEON_OK;
}
