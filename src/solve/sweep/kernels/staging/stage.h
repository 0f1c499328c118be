/* Copies patches of any type and layout as int32, in one pass that also scales, checks and masks.
 * Each kernel's file includes it, so that it is compiled for that instruction set. */
#pragma once

#include "solve/sweep/kernels/staging/loops.h"

/* Takes `s` with a loop over the rows as its outer one. The inner loop is made the one that stays
 * closer in memory, unless that is very short. Cells past a row's last whole vector are taken with
 * some of those before. */
static bool stage_rows(staging *s, size_t cols) {
    stager *const convert = stager_for(s->grid, s->stride);
    const staging_loop rows = s->outer, vectors = {.count = cols / LANES,
                                                   .in = s->stride * LANES,
                                                   .mask = s->mask_stride * LANES,
                                                   .out = LANES};
    const bool goes_down = (vectors.count <= 4 && rows.count > vectors.count) ||
                           (rows.count > 1 && llabs(rows.in) < llabs(s->stride));
    s->outer = goes_down ? vectors : rows;
    s->inner = goes_down ? rows : vectors;
    if (!convert || !convert(s))
        return false;
    if (cols % LANES == 0)
        return true;
    const ptrdiff_t last = (ptrdiff_t)cols - LANES;
    s->in += last * s->stride;
    s->mask = s->mask ? s->mask + last * s->mask_stride : NULL;
    s->out += last;
    s->outer.count = 1;
    s->fetcher.at = 0;
    s->inner = rows;
    return convert(s);
}

/* Rows too short for a vector are packed into one long row first, and parted again afterwards. */
static bool stage_short_rows(const staging *s, size_t cols) {
    enum { ROWS = 32, ROOM = ROWS * LANES };
    const size_t size = dungeon_type_size(s->grid->type);
    for (size_t done = 0; done < s->outer.count; done += ROWS) {
        char cells[ROOM * 8], mask[ROOM];
        int32_t out[ROOM];
        const size_t rows = DG_MIN(s->outer.count - done, (size_t)ROWS);
        size_t count = 0;
        memset(cells, 0, (size_t)LANES * 8);
        memset(mask, 0, LANES);
        for (ptrdiff_t r = (ptrdiff_t)done; r < (ptrdiff_t)(done + rows); r++) {
            for (ptrdiff_t c = 0; c < (ptrdiff_t)cols; c++, count++) {
                dg_copy_cell(cells + count * size, s->in + r * s->outer.in + c * s->stride, size);
                if (s->mask)
                    mask[count] = s->mask[r * s->outer.mask + c * s->mask_stride];
            }
        }
        staging packed = {.grid = s->grid,
                          .in = cells,
                          .mask = s->mask ? mask : NULL,
                          .out = out,
                          .stride = (ptrdiff_t)size,
                          .mask_stride = 1,
                          .outer.count = 1,
                          .has_walls = s->has_walls};
        if (!stage_rows(&packed, DG_MAX(count, (size_t)LANES)))
            return false;
        for (size_t r = 0; r < rows; r++)
            for (size_t c = 0; c < LANES - 1 && c < cols; c++)
                s->out[(ptrdiff_t)(done + r) * s->outer.out + (ptrdiff_t)c] = out[r * cols + c];
    }
    return true;
}

static bool decode_patch(const dg_view *view, const dg_patch *patch) {
    for (size_t r = 0; r < patch->rect.rows; r++) {
        for (size_t c = 0; c < patch->rect.cols; c++) {
            const int64_t cell = dg_decode(&view->grid, patch->rect.row + r, patch->rect.col + c);
            if (cell == DG_BAD_CELL)
                return false;
            *(patch->out - r * patch->pitch - c) =
                (int32_t)(cell == DUNGEON_WALL ? view->wall : cell);
        }
    }
    return true;
}

/* Whether the patch's rows follow one another, in the cells, in any mask and in the copy. */
static bool is_one_run(const dungeon_grid *grid, const dg_patch *patch) {
    const ptrdiff_t cols = (ptrdiff_t)patch->rect.cols;
    return patch->pitch == patch->rect.cols && grid->row_stride == cols * grid->col_stride &&
           (!grid->mask || grid->mask_row_stride == cols * grid->mask_col_stride);
}

/* A patch that is read along its rows fetches the next. One that is read across them has a stream
 * for each column, and can only stay a few ahead. */
static ptrdiff_t columns_ahead(const dungeon_grid *grid, size_t rows, size_t cols) {
    if (cols < 128)
        return 0;
    if (rows > 1 && llabs(grid->row_stride) < llabs(grid->col_stride))
        return grid->col_stride < 0 ? -32 : 32;
    return (ptrdiff_t)cols;
}

static void reverse(int32_t *restrict first, int32_t *restrict last, size_t pairs) {
    for (size_t i = 0; i < pairs; i++) {
        const int32_t cell = first[i];
        first[i] = *(last - i);
        *(last - i) = cell;
    }
}

/* Each row is read up through memory. The rows of most views run down, as those of the copy do. If
 * the view's run up, the copy's are reversed afterwards. */
static dg_staged stage(const dg_view *view, const dg_patch *patch) {
    const dungeon_grid *grid = &view->grid;
    const dg_rect rect = patch->rect;
    const bool is_run = is_one_run(grid, patch);
    const size_t rows = is_run ? 1 : rect.rows, cols = is_run ? rect.rows * rect.cols : rect.cols;
    const ptrdiff_t way = grid->col_stride < 0 ? -1 : 1;
    const size_t lowest = rect.col + (way < 0 ? cols - 1 : 0); /* the column, in memory */
    const ptrdiff_t ahead = columns_ahead(grid, rect.rows, cols);
    const bool takes_fetcher =
        patch->ahead.at && dungeon_type_size(grid->type) == 8 && llabs(grid->col_stride) == 8;
    bool has_walls = dg_is_native(grid) && grid->flags; /* which are copied unseen */
    staging s = {.grid = grid,
                 .in = dg_address(grid, rect.row, lowest),
                 .mask = grid->mask ? (const char *)dg_mask_address(grid, rect.row, lowest) : NULL,
                 .out = patch->out - (cols - 1),
                 .stride = grid->col_stride * way,
                 .mask_stride = grid->mask_col_stride * way,
                 .outer = {.count = rows,
                           .in = grid->row_stride,
                           .mask = grid->mask_row_stride,
                           .out = -(ptrdiff_t)patch->pitch},
                 .ahead = takes_fetcher ? 0 : ahead * grid->col_stride,
                 .mask_ahead = ahead * grid->mask_col_stride,
                 .fetcher = patch->ahead,
                 .has_walls = &has_walls};
    if (!(cols < LANES ? stage_short_rows(&s, cols) : stage_rows(&s, cols)))
        return decode_patch(view, patch) ? DG_MAY_HAVE_WALLS : DG_HAS_BAD_CELL;
    for (size_t r = 0; way > 0 && r < rows; r++) {
        int32_t *const last = patch->out - r * patch->pitch;
        reverse(last - (cols - 1), last, cols / 2);
    }
    return has_walls ? DG_MAY_HAVE_WALLS : DG_HAS_NO_WALLS;
}
