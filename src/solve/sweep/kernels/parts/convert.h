/* Turns adjacent cells of any type into checked int32, in plain loops that the compiler vectorises.
 */
#pragma once

#include <stdlib.h>

#include "solve/sweep/kernels/kernel.h"

/* A converter takes `count` adjacent cells. False means that they need dg_decode's closer look. */
typedef bool converter(const dungeon_grid *grid, const char *restrict in, int32_t *restrict out,
                       size_t count);

#define EACH_CELL(type, ...)                              \
    for (size_t i = 0; i < count; i++) {                  \
        type cell;                                        \
        memcpy(&cell, in + i * sizeof cell, sizeof cell); \
        __VA_ARGS__;                                      \
    }

#define NATIVE(name, type)                                                     \
    static inline bool name(const dungeon_grid *grid, const char *restrict in, \
                            int32_t *restrict out, size_t count) {             \
        (void)grid;                                                            \
        EACH_CELL(type, out[i] = (int32_t)cell)                                \
        return true;                                                           \
    }

/* Unscaled cells are compared in their own type, which for floats keeps the lanes narrow. */
#define WHOLE(name, type, wide, least, past)                                                   \
    static bool name(const dungeon_grid *grid, const char *restrict in, int32_t *restrict out, \
                     size_t count) {                                                           \
        const double value = grid->wall;                                                       \
        const bool has_wall = (grid->flags & DUNGEON_HAS_WALL) && value >= (least) &&          \
                              value < (past) && (double)(type)value == value;                  \
        const type wall = has_wall ? (type)value : 0;                                          \
        const wide walls = -(wide)has_wall;                                                    \
        const wide offset = (least) < 0 ? DUNGEON_MAX_CELL : 0;                                \
        wide bad = 0;                                                                          \
        EACH_CELL(type, wide is_wall = -(wide)(cell == wall) & walls;                          \
                  bad |= -(wide)((wide)cell + offset > offset + DUNGEON_MAX_CELL) & ~is_wall;  \
                  out[i] = (int32_t)(((wide)cell & ~is_wall) | (is_wall & 0x80000000U)))       \
        return !bad;                                                                           \
    }

/* Cells that go through floating point: floats, and small integers with a scale. The product of
 * such an integer and the scale is exact in a double, and then so is the quotient's floor. */
#define REAL(name, type, real, scaled)                                                            \
    static bool name(const dungeon_grid *grid, const char *restrict in, int32_t *restrict out,    \
                     size_t count) {                                                              \
        const bool has_wall = (grid->flags & DUNGEON_HAS_WALL) &&                                 \
                              (sizeof(real) == 8 ||                                               \
                               (grid->wall >= -0x1.fffffep127 && grid->wall <= 0x1.fffffep127));  \
        const real wall = has_wall ? (real)grid->wall : __builtin_nanf("");                       \
        const real scale = (real)grid->scale, divisor = (real)grid->divisor;                      \
        int32_t bad = 0;                                                                          \
        EACH_CELL(type, real stored = (real)cell;                                                 \
                  int32_t is_wall = -((stored == wall) | (stored - stored != 0));                 \
                  real value = (scaled) ? stored * scale : stored;                                \
                  value = (scaled) == 2 ? value / divisor : value;                                \
                  int32_t fits =                                                                  \
                      -((value > (real)-DUNGEON_MAX_CELL) & (value < (real)DUNGEON_MAX_CELL));    \
                  int32_t cut = (int32_t)(fits ? value : 0);                                      \
                  bad |= (~fits | ((scaled) ? 0 : -((real)cut != value))) & ~is_wall;             \
                  cut -= ((scaled) != 0) & (value < (real)cut); real above = (real)cut + 1;       \
                  if ((scaled) && (type)0.5 != 0) cut +=                                          \
                  fits & (above - value < (real)0.5) & ((type)(above * divisor / scale) == cell); \
                  out[i] = (cut & ~is_wall) | (is_wall & INT32_MIN))                              \
        return !bad;                                                                              \
    }

/* A division is slow enough to be left out where the divisor is 1. */
#define SCALED(name, type)                                                                      \
    REAL(multiplied_##name, type, double, 1)                                                    \
    REAL(divided_##name, type, double, 2)                                                       \
    static bool scaled_##name(const dungeon_grid *grid, const char *restrict in,                \
                              int32_t *restrict out, size_t count) {                            \
        return (grid->divisor == 1 ? multiplied_##name : divided_##name)(grid, in, out, count); \
    }

NATIVE(native_i8, int8_t)
NATIVE(native_i16, int16_t)
NATIVE(native_i32, int32_t)
NATIVE(plain_u8, uint8_t)
NATIVE(plain_u16, uint16_t)
WHOLE(whole_i8, int8_t, uint32_t, -0x1p7, 0x1p7)
WHOLE(whole_i16, int16_t, uint32_t, -0x1p15, 0x1p15)
WHOLE(whole_i32, int32_t, uint32_t, -0x1p31, 0x1p31)
WHOLE(whole_i64, int64_t, uint64_t, -0x1p63, 0x1p63)
WHOLE(whole_u8, uint8_t, uint32_t, 0, 0x1p8)
WHOLE(whole_u16, uint16_t, uint32_t, 0, 0x1p16)
WHOLE(whole_u32, uint32_t, uint32_t, 0, 0x1p32)
WHOLE(whole_u64, uint64_t, uint64_t, 0, 0x1p64)
REAL(whole_f32, float, float, 0)
REAL(whole_f64, double, double, 0)
REAL(scaled_i8, int8_t, double, 2)
REAL(scaled_i16, int16_t, double, 2)
REAL(scaled_i32, int32_t, double, 2)
REAL(scaled_u8, uint8_t, double, 2)
REAL(scaled_u16, uint16_t, double, 2)
SCALED(f32, float)
SCALED(f64, double)

/* Larger integers nearly always fit in 32 bits before they are scaled too. */
static bool scaled_large(const dungeon_grid *grid, const char *restrict in, int32_t *restrict out,
                         size_t count) {
    int32_t narrow[DG_STAGE_COLS];
    dungeon_grid narrowed = *grid;
    narrowed.flags = DUNGEON_HAS_WALL;
    narrowed.wall = DG_INT32_WALL;
    converter *const whole = grid->type == DUNGEON_INT64    ? whole_i64
                             : grid->type == DUNGEON_UINT64 ? whole_u64
                                                            : whole_u32;
    return whole(grid, in, narrow, count) &&
           scaled_i32(&narrowed, (const char *)narrow, out, count);
}

enum { UNSCALED_CELLS, SCALED_CELLS, NATIVE_CELLS };

static converter *const converters[DUNGEON_FLOAT64 + 1][3] = {
    [DUNGEON_INT8] = {whole_i8, scaled_i8, native_i8},
    [DUNGEON_INT16] = {whole_i16, scaled_i16, native_i16},
    [DUNGEON_INT32] = {whole_i32, scaled_i32, native_i32},
    [DUNGEON_INT64] = {whole_i64, scaled_large},
    [DUNGEON_UINT8] = {whole_u8, scaled_u8},
    [DUNGEON_UINT16] = {whole_u16, scaled_u16},
    [DUNGEON_UINT32] = {whole_u32, scaled_large},
    [DUNGEON_UINT64] = {whole_u64, scaled_large},
    [DUNGEON_FLOAT32] = {whole_f32, scaled_f32},
    [DUNGEON_FLOAT64] = {whole_f64, scaled_f64},
};

/* Integers times a whole scale need no floating point. */
static bool multiplied(const dungeon_grid *grid, const char *restrict in, int32_t *restrict out,
                       size_t count) {
    const uint32_t scale = (uint32_t)grid->scale,
                   most = DUNGEON_MAX_CELL / (uint32_t)llabs(grid->scale);
    uint32_t bad = !converters[grid->type][UNSCALED_CELLS](grid, in, out, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t cell = (uint32_t)out[i], is_wall = -(uint32_t)(out[i] == DG_INT32_WALL);
        bad |= -(uint32_t)(cell + most > 2 * most) & ~is_wall;
        out[i] = (int32_t)((cell * scale & ~is_wall) | (cell & is_wall));
    }
    return !bad;
}

/* NULL if the grid has none. */
static converter *converter_for(const dungeon_grid *grid) {
    const int64_t exact = 1 << 21;
    if (!grid->scale && !(grid->flags & DUNGEON_HAS_WALL) &&
        (grid->type == DUNGEON_UINT8 || grid->type == DUNGEON_UINT16))
        return grid->type == DUNGEON_UINT8 ? plain_u8 : plain_u16;
    if (grid->scale && grid->type < DUNGEON_FLOAT16 &&
        (grid->scale < -exact || grid->scale > exact || grid->divisor > exact << 30))
        return NULL;
    if (grid->scale && grid->type < DUNGEON_FLOAT16 && grid->divisor == 1)
        return multiplied;
    return converters[grid->type][dg_is_native(grid) ? NATIVE_CELLS
                                  : grid->scale      ? SCALED_CELLS
                                                     : UNSCALED_CELLS];
}
