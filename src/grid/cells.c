/* Reads one cell of any type, byte order and scale. */
#include "grid/cells.h"

#include <math.h>
#include <stdio.h>

/* A cell as stored. `real` is always set; `whole` is exact for the integer types. */
typedef struct stored {
    __int128_t whole;
    double real;
} stored;

void dg_transpose(dungeon_grid *grid) {
    const dungeon_grid old = *grid;
    grid->rows = old.cols;
    grid->cols = old.rows;
    grid->row_stride = old.col_stride;
    grid->col_stride = old.row_stride;
    grid->mask_row_stride = old.mask_col_stride;
    grid->mask_col_stride = old.mask_row_stride;
}

static double from_half(uint16_t bits) {
    unsigned exponent = (bits >> 10) & 31U;
    unsigned fraction = bits & 1023U;
    if (exponent == 31)
        return NAN;
    uint64_t units = exponent ? (uint64_t)(1024 + fraction) << (exponent - 1) : fraction;
    return (double)units * (bits >> 15 ? -0x1p-24 : 0x1p-24);
}

static stored whole(int64_t value) {
    return (stored){.whole = value, .real = (double)value};
}

static stored load(const dungeon_grid *grid, size_t row, size_t col) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
    } raw;
    const char *at = dg_address(grid, row, col);
    bool swap = grid->flags & DUNGEON_SWAPPED;
    size_t size = dungeon_type_size(grid->type);
    if (size == 1) {
        memcpy(&raw.u8, at, 1);
        return whole(grid->type == DUNGEON_INT8 ? (int8_t)raw.u8 : raw.u8);
    }
    if (size == 2) {
        memcpy(&raw.u16, at, 2);
        raw.u16 = swap ? __builtin_bswap16(raw.u16) : raw.u16;
        if (grid->type == DUNGEON_FLOAT16)
            return (stored){.real = from_half(raw.u16)};
        return whole(grid->type == DUNGEON_INT16 ? (int16_t)raw.u16 : raw.u16);
    }
    if (size == 4) {
        memcpy(&raw.u32, at, 4);
        raw.u32 = swap ? __builtin_bswap32(raw.u32) : raw.u32;
        if (grid->type == DUNGEON_FLOAT32)
            return (stored){.real = raw.f32};
        return whole(grid->type == DUNGEON_INT32 ? (int32_t)raw.u32 : (int64_t)raw.u32);
    }
    memcpy(&raw.u64, at, 8);
    raw.u64 = swap ? __builtin_bswap64(raw.u64) : raw.u64;
    if (grid->type == DUNGEON_FLOAT64)
        return (stored){.real = raw.f64};
    return grid->type == DUNGEON_INT64 ? whole((int64_t)raw.u64)
                                       : (stored){.whole = raw.u64, .real = (double)raw.u64};
}

dg_decimals dg_decimals_of(const dungeon_grid *grid) {
    dg_decimals d = {.per_unit = 1, .below = grid->type == DUNGEON_FLOAT16 ? 0x1p11 : 0x1p24};
    int64_t rest = grid->scale;
    for (; rest && (rest % 2 == 0 || rest % 5 == 0); d.per_unit *= 10)
        rest /= rest % 10 == 0 ? 10 : rest % 2 == 0 ? 2 : 5;
    for (int64_t divisor = grid->divisor; divisor % 10 == 0 && d.per_unit > 1; divisor /= 10)
        d.per_unit /= 10;
    const double span = d.below;
    while (d.below * d.per_unit > span)
        d.below /= 2;
    d.is_each_step = rest == 1 || rest == -1;
    return d;
}

/* Whether a float stands for the number that scales to `whole`. */
static bool stands_for(const dungeon_grid *grid, double value, double whole) {
    const double scale = (double)grid->scale, divisor = (double)grid->divisor;
    const double number = whole * divisor / scale;
    if (grid->type == DUNGEON_FLOAT64)
        return number == value;
    const dg_decimals decimals = dg_decimals_of(grid);
    const double units = whole * divisor * decimals.per_unit / scale;
    if (value <= -decimals.below || value >= decimals.below || units + 0x1.8p52 - 0x1.8p52 != units)
        return false;
    if (grid->type == DUNGEON_FLOAT32)
        return (float)number == value;
    double step = 0x1p-24;
    while (step * 2048 <= (value < 0 ? -value : value))
        step *= 2;
    return number - value < step / 2 && value - number < step / 2;
}

/* A float stands for the decimal that was stored in it. So 0.7f, which is a little less than 0.7,
 * is 70 at a scale of 100. But -1667 is not -5000 / 3, even as a float16. convert.h has the same
 * rule. */
static int64_t decode_real(const dungeon_grid *grid, double stored_value) {
    const double scale = (double)grid->scale, divisor = (double)grid->divisor;
    const double value = grid->scale ? stored_value * scale / divisor : stored_value;
    if (!(value >= -DUNGEON_MAX_CELL && value < DUNGEON_MAX_CELL + 1.0))
        return DG_BAD_CELL;
    int64_t cut = (int64_t)value;
    if (!grid->scale)
        return value == (double)cut ? cut : DG_BAD_CELL;
    cut -= value < (double)cut;
    const double above = (double)cut + 1;
    return cut +
           (above - value < 0.5 && cut < DUNGEON_MAX_CELL && stands_for(grid, stored_value, above));
}

static int64_t decode_whole(const dungeon_grid *grid, __int128_t value) {
    if (grid->scale) {
        value *= grid->scale;
        if (grid->divisor != 1)
            value = value / grid->divisor - (value % grid->divisor < 0);
    }
    bool fits = value >= -DUNGEON_MAX_CELL && value <= DUNGEON_MAX_CELL;
    return fits || dg_is_native(grid) ? (int64_t)value : DG_BAD_CELL;
}

int64_t dg_decode(const dungeon_grid *grid, size_t row, size_t col) {
    if (grid->mask && *dg_mask_address(grid, row, col))
        return DUNGEON_WALL;
    stored cell = load(grid, row, col);
    if (!__builtin_isfinite(cell.real) ||
        ((grid->flags & DUNGEON_HAS_WALL) && cell.real == grid->wall))
        return DUNGEON_WALL;
    return grid->type >= DUNGEON_FLOAT16 ? decode_real(grid, cell.real)
                                         : decode_whole(grid, cell.whole);
}

dg_words dg_why_bad(const dungeon_grid *grid, dungeon_place place, dungeon_speller *spell) {
    stored cell = load(grid, place.row, place.col);
    char value[40];
    if (grid->type >= DUNGEON_FLOAT16)
        snprintf(value, sizeof value, "%.*g", grid->type == DUNGEON_FLOAT64 ? 16 : 8, cell.real);
    else
        snprintf(value, sizeof value, "%s%llu", cell.whole < 0 ? "-" : "",
                 (unsigned long long)(cell.whole < 0 ? -cell.whole : cell.whole));
    if (!grid->scale && cell.real > -DUNGEON_MAX_CELL && cell.real < DUNGEON_MAX_CELL)
        return dg_words_of("is %s, not a whole number; %s would count in hundredths", value,
                           dg_remedy(spell, "scale", "100").text);
    return dg_words_of("is %s, %soutside the range of a cell, -%d to %d", value,
                       grid->scale ? "which scales to a value " : "", DUNGEON_MAX_CELL,
                       DUNGEON_MAX_CELL);
}

dg_words dg_value_words(int64_t value) {
    if (value == DUNGEON_WALL || value == DG_BAD_CELL)
        return dg_words_of(value == DUNGEON_WALL ? "X" : "?");
    return dg_words_of(value == DUNGEON_INFINITE ? "." : "%lld", (long long)value);
}
