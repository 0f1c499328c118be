/* Copies patches of any type and layout as int32. They are plain loops: each kernel's file includes
 * them, so that the compiler vectorises them for that instruction set. */
#pragma once

#include <stdlib.h>

#include "solve/sweep/kernels/parts/convert.h"

#define GATHER(type, swap)                                      \
    for (size_t i = 0; i < count; i++) {                        \
        type cell;                                              \
        memcpy(&cell, in + (ptrdiff_t)i * stride, sizeof cell); \
        cell = swapped ? swap(cell) : cell;                     \
        memcpy(out + i * sizeof cell, &cell, sizeof cell);      \
    }

DG_INLINE void gather_with(const char *restrict in, ptrdiff_t stride, size_t size, bool swapped,
                           char *restrict out, size_t count) {
    if (size == 1)
        GATHER(uint8_t, (uint8_t))
    else if (size == 2)
        GATHER(uint16_t, __builtin_bswap16)
    else if (size == 4)
        GATHER(uint32_t, __builtin_bswap32)
    else
        GATHER(uint64_t, __builtin_bswap64)
}

/* A stride that is known beforehand can be vectorised. These are those of an image's channels. */
DG_INLINE void gather_sized(const char *in, ptrdiff_t stride, size_t size, bool swapped, char *out,
                            size_t count) {
    const ptrdiff_t cell = (ptrdiff_t)size;
    if (swapped && stride == cell)
        gather_with(in, cell, size, true, out, count);
    else if (swapped)
        gather_with(in, stride, size, true, out, count);
    else if (stride == 2 * cell)
        gather_with(in, 2 * cell, size, false, out, count);
    else if (stride == 3 * cell)
        gather_with(in, 3 * cell, size, false, out, count);
    else if (stride == 4 * cell)
        gather_with(in, 4 * cell, size, false, out, count);
    else
        gather_with(in, stride, size, false, out, count);
}

/* Makes strided or byte-swapped cells adjacent and native. */
static void gather(const char *in, ptrdiff_t stride, size_t size, bool swapped, char *out,
                   size_t count) {
    if (size == 1)
        gather_sized(in, stride, 1, false, out, count);
    else if (size == 2)
        gather_sized(in, stride, 2, swapped, out, count);
    else if (size == 4)
        gather_sized(in, stride, 4, swapped, out, count);
    else
        gather_sized(in, stride, 8, swapped, out, count);
}

/* Decodes one row's cells the slow way, from column `col` on in the given direction. */
static bool decode_row(const dg_view *view, size_t row, size_t col, int32_t *out, size_t count) {
    for (size_t i = 0; i < count; i++, col += (size_t)view->direction) {
        int64_t cell = dg_decode(&view->grid, row, col);
        if (cell == DG_BAD_CELL)
            return false;
        out[i] = (int32_t)(cell == DUNGEON_WALL ? view->wall : cell);
    }
    return true;
}

/* Cells that the kernels read in place are staged only for a strip's ragged ends: many short rows,
 * for which a call per row would cost more than the copying. The width is 16 or more. */
DG_INLINE void stage_in_place(const dg_view *view, const dg_patch *patch, converter *convert,
                              size_t size) {
    const ptrdiff_t way = view->direction, stride = view->grid.row_stride;
    const ptrdiff_t pitch = (ptrdiff_t)patch->pitch * way;
    const size_t rows = patch->rect.rows, cols = patch->rect.cols, lowest = way < 0 ? cols - 1 : 0;
    const char *first = dg_address(&view->grid, patch->rect.row, patch->rect.col + lowest);
    int32_t *const out = patch->out - lowest;
    for (size_t done = 0, c; c = DG_MIN(done, cols - 16), done < cols; done += 16)
        for (ptrdiff_t q = 0; q < (ptrdiff_t)rows; q++)
            convert(NULL, first + q * stride + c * size, out + q * pitch + c, 16);
}

/* The strips fetch adjacent cells ahead by themselves. Others, and a mask, are asked for here, a
 * patch before their turn. */
DG_INLINE void fetch_next_patch(const void *first, ptrdiff_t stride, size_t count, ptrdiff_t way) {
    const ptrdiff_t bytes = stride * (ptrdiff_t)count;
    if (count < DG_STAGE_COLS / 2 || stride > 64)
        return;
    for (ptrdiff_t offset = 0; offset < bytes; offset += 64)
        __builtin_prefetch((const char *)((uintptr_t)first + (uintptr_t)(way * bytes + offset)), 0,
                           2);
}

static bool stage_rows(const dg_view *view, const dg_patch *patch) {
    const dungeon_grid *grid = &view->grid;
    const size_t count = patch->rect.cols, size = dungeon_type_size(grid->type);
    const ptrdiff_t way = view->direction, stride = grid->col_stride * way;
    const bool swapped = grid->flags & DUNGEON_SWAPPED, adjacent = stride == (ptrdiff_t)size;
    converter *const convert = converter_for(grid);
    for (size_t q = 0; q < patch->rect.rows; q++) {
        const size_t lowest = way < 0 ? count - 1 : 0; /* in memory */
        const size_t row = patch->rect.row + q, col = patch->rect.col + lowest;
        const char *in = dg_address(grid, row, col);
        int32_t *out = patch->out + (ptrdiff_t)(q * patch->pitch + lowest) * way;
        char gathered[DG_STAGE_COLS * 8];
        if (!adjacent || size == 8)
            fetch_next_patch(in, stride, count, way);
        if (swapped || !adjacent) {
            gather(in, stride, size, swapped, gathered, count);
            in = gathered;
        }
#ifdef DG_NARROW_QUICKLY
        const dg_plain_rows plain = {.cells = in, .out = out, .rows = 1, .cols = count};
        if (in == gathered && DG_NARROW_QUICKLY(grid, &plain))
            continue;
#endif
        if (!(convert && convert(grid, in, out, count)) && !decode_row(view, row, col, out, count))
            return false;
    }
    return true;
}

static void apply_mask(const dg_view *view, const dg_patch *patch) {
    const ptrdiff_t way = view->direction, step = way * view->grid.mask_col_stride;
    const size_t count = patch->rect.cols, lowest = way < 0 ? count - 1 : 0;
    for (size_t q = 0; q < patch->rect.rows; q++) {
        const unsigned char *mask =
            dg_mask_address(&view->grid, patch->rect.row + q, patch->rect.col + lowest);
        int32_t *restrict out = patch->out + (ptrdiff_t)(q * patch->pitch + lowest) * way;
        fetch_next_patch(mask, step, count, way);
        unsigned char gathered[DG_STAGE_COLS];
        if (step != 1)
            gather((const char *)mask, step, 1, false, (char *)gathered, count);
        const unsigned char *restrict is_masked = step == 1 ? mask : gathered;
        for (size_t i = 0; i < count; i++)
            out[i] = is_masked[i] ? INT32_MIN : out[i];
    }
}

static bool convert_patch(const dg_view *view, const dg_patch *patch) {
#ifdef DG_NARROW_QUICKLY
    const dungeon_grid *grid = &view->grid;
    const ptrdiff_t way = view->direction;
    const size_t lowest = way < 0 ? patch->rect.cols - 1 : 0;
    const dg_plain_rows plain = {.cells =
                                     dg_address(grid, patch->rect.row, patch->rect.col + lowest),
                                 .stride = grid->row_stride,
                                 .out = patch->out - lowest,
                                 .pitch = (ptrdiff_t)patch->pitch * way,
                                 .rows = patch->rect.rows,
                                 .cols = patch->rect.cols,
                                 .ahead = patch->ahead};
    if (!(grid->flags & DUNGEON_SWAPPED) &&
        grid->col_stride * way == (ptrdiff_t)dungeon_type_size(grid->type) &&
        DG_NARROW_QUICKLY(grid, &plain))
        return true;
#endif
    return stage_rows(view, patch);
}

static bool stage_along_rows(const dg_view *view, const dg_patch *patch) {
    if (!view->in_place || patch->rect.cols < 16 || patch->rect.cols > 64) {
        const bool is_good = convert_patch(view, patch);
        if (is_good && view->grid.mask)
            apply_mask(view, patch);
        return is_good;
    }
    if (view->grid.type == DUNGEON_INT32)
        stage_in_place(view, patch, native_i32, 4);
    else if (view->grid.type == DUNGEON_INT16)
        stage_in_place(view, patch, native_i16, 2);
    else
        stage_in_place(view, patch, native_i8, 1);
    return true;
}

/* Whether the patch's rows follow one another, in the cells, in any mask and in the copy. */
static bool is_one_run(const dungeon_grid *grid, const dg_patch *patch) {
    const ptrdiff_t cols = (ptrdiff_t)patch->rect.cols;
    return patch->pitch == patch->rect.cols && grid->row_stride == cols * grid->col_stride &&
           (!grid->mask || grid->mask_row_stride == cols * grid->mask_col_stride);
}

/* Short rows are copied as long ones where they can be. */
static bool stage_runs(const dg_view *view, const dg_patch *patch) {
    if (!is_one_run(&view->grid, patch))
        return stage_along_rows(view, patch);
    const size_t count = patch->rect.rows * patch->rect.cols;
    for (size_t done = 0; done < count; done += DG_STAGE_COLS) {
        const dg_patch run = {.rect = {.row = patch->rect.row,
                                       .col = patch->rect.col + done,
                                       .rows = 1,
                                       .cols = DG_MIN(count - done, (size_t)DG_STAGE_COLS)},
                              .out = patch->out + (ptrdiff_t)done * view->direction};
        if (!stage_along_rows(view, &run))
            return false;
    }
    return true;
}

/* Sets out[r * pitch + c] to in[c * in_pitch + r]. Both sides are 4 or more. */
static void transpose(const int32_t *in, ptrdiff_t in_pitch, int32_t *out, ptrdiff_t pitch,
                      ptrdiff_t rows, ptrdiff_t cols) {
    typedef int32_t quad __attribute__((vector_size(16)));
    for (ptrdiff_t rows_done = 0; rows_done < rows; rows_done += 4) {
        for (ptrdiff_t done = 0; done < cols; done += 4) {
            const ptrdiff_t r = DG_MIN(rows_done, rows - 4), c = DG_MIN(done, cols - 4);
            quad v[4];
            for (int j = 0; j < 4; j++)
                memcpy(&v[j], in + (c + j) * in_pitch + r, sizeof v[j]);
            for (int round = 0; round < 2; round++) {
                const quad a = v[0], b = v[1];
                v[0] = __builtin_shufflevector(a, v[2], 0, 4, 1, 5);
                v[1] = __builtin_shufflevector(a, v[2], 2, 6, 3, 7);
                v[2] = __builtin_shufflevector(b, v[3], 0, 4, 1, 5);
                v[3] = __builtin_shufflevector(b, v[3], 2, 6, 3, 7);
            }
            for (int j = 0; j < 4; j++)
                memcpy(out + (r + j) * pitch + c, &v[j], sizeof v[j]);
        }
    }
}

/* For a patch whose columns run along memory: it is copied that way, and then turned. */
static bool stage_across_rows(const dg_view *view, const dg_patch *patch) {
    enum { COLS = 64 };
    int32_t turned[COLS * DG_MAX_STRIP];
    dg_view across = *view;
    dg_transpose(&across.grid);
    across.direction = across.grid.col_stride < 0 ? -1 : 1;
    across.in_place = dg_is_native(&across.grid) &&
                      (size_t)llabs(across.grid.col_stride) == dungeon_type_size(across.grid.type);
    const dg_rect rect = patch->rect;
    const ptrdiff_t rows = (ptrdiff_t)rect.rows, way = view->direction, side = across.direction;
    const size_t most = DG_COUNT(turned) / rect.rows / 4 * 4;
    for (size_t done = 0; done < rect.cols; done += most) {
        const size_t col = DG_MIN(done, rect.cols - 4), count = DG_MIN(rect.cols - col, most);
        const dg_patch part = {
            .rect = {.row = rect.col + col, .col = rect.row, .rows = count, .cols = rect.rows},
            .pitch = rect.rows,
            .out = side > 0 ? turned : turned + DG_COUNT(turned) - 1};
        if (!stage_runs(&across, &part))
            return false;
        /* Both copies are taken from their lowest addresses. */
        const ptrdiff_t first_row = side > 0 ? 0 : rows - 1,
                        first_col = way > 0 ? 0 : (ptrdiff_t)count - 1;
        const ptrdiff_t in_pitch = rows * side * way, pitch = (ptrdiff_t)patch->pitch * way * side;
        const int32_t *in = part.out + (first_col * rows + first_row) * side;
        int32_t *out =
            patch->out + (first_row * (ptrdiff_t)patch->pitch + (ptrdiff_t)col + first_col) * way;
        if (rows >= 4)
            transpose(in, in_pitch, out, pitch, rows, (ptrdiff_t)count);
        for (ptrdiff_t r = 0; rows < 4 && r < rows; r++)
            gather((const char *)(in + r), 4 * in_pitch, 4, false, (char *)(out + r * pitch),
                   count);
    }
    return true;
}

static bool stage(const dg_view *view, const dg_patch *patch) {
    const dungeon_grid *grid = &view->grid;
    const dg_rect rect = patch->rect;
    const bool is_thick = rect.rows >= 8 || rect.rows == grid->rows;
    if (llabs(grid->row_stride) < llabs(grid->col_stride) && is_thick && rect.rows > 1 &&
        rect.rows <= DG_MAX_STRIP && rect.cols >= 4)
        return stage_across_rows(view, patch);
    return stage_runs(view, patch);
}
