/* Turns a vector of stored cells into int32, by the rules of dg_decode. A cell that is bad, or only
 * too unusual to settle here, is marked as a doubt. */
#pragma once

#include <float.h>
#include <stdlib.h>

#include "solve/sweep/kernels/vector.h"

/* The first or the second 32 bits of each of long_cells. */
#define HALVES(v, i) \
    IN_FOURS((singles)(v).a, (singles)(v).b, i, 2 + (i), LANES + (i), LANES + 2 + (i))

DG_INLINE ints low_halves(long_cells cells) {
    return (ints)HALVES(cells, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

DG_INLINE ints high_halves(long_cells cells) {
    return (ints)HALVES(cells, __BYTE_ORDER__ != __ORDER_BIG_ENDIAN__);
}

/* Turns round the bytes of each cell of 2, 4 or 8 bytes. */
DG_INLINE ints swap_bytes(ints cells, size_t size) {
    int_bits v = (int_bits)cells;
    v = (v >> 8 & 0x00ff00ff) | (v & 0x00ff00ff) << 8;
    if (size >= 4)
        v = v >> 16 | v << 16;
    if (size == 8)
        v = (int_bits)((long_bits)v >> 32 | (long_bits)v << 32);
    return (ints)v;
}

typedef struct converted {
    ints value;
    ints is_wall;  /* all ones or 0; then the other two mean nothing */
    ints in_doubt; /* if any bit is set */
} converted;

/* Which arithmetic a grid's scale takes. */
typedef enum scaling {
    UNSCALED,
    MULTIPLIED, /* by a whole number */
    DIVIDED     /* and multiplied */
} scaling;

/* How a grid stores its cells, in every lane. */
typedef struct encoding {
    ints sign; /* of a signed cell of one or two bytes, its bit; of larger cells, -1 if signed */
    bool has_wall;
    ints wall, high_wall; /* the second, for the upper half of an integer of eight bytes */
    doubles real_wall;
    ints factor; /* a whole scale */
    ints most;   /* the largest cell that it can take; of floats, the bits */
    doubles scale, divisor;
    doubles per_unit, below; /* of float32, as in dg_decimals */
    singles single_scale;    /* its magnitude */
    ints scale_sign;         /* as a float's bit */
} encoding;

/* Added to a double, it leaves the nearest whole number in the low 32 bits. If that number fits in
 * them, the high ones are MAGIC_HIGH, less 1 if it is negative. */
#define MAGIC 0x1.8p52
enum { MAGIC_HIGH = 0x43380000 };

/* A 32-bit integer times such a scale is exact in a double, and so is the quotient's floor. */
static inline bool scales_exactly(const dungeon_grid *grid) {
    const int64_t exact = 1 << 21;
    return grid->scale >= -exact && grid->scale <= exact && grid->divisor <= exact << 30;
}

DG_INLINE void encode_whole_wall(encoding *e, double wall, size_t size, bool is_signed) {
    const double span = size == 8 ? 0x1p64 : 0x1p32, least = is_signed ? -span / 2 : 0;
    if (size == 8 && wall == least + span) { /* which is what the largest cell rounds to */
        e->wall -= 1;
        e->high_wall += is_signed ? INT32_MAX : -1;
        return;
    }
    e->has_wall = wall >= least && wall < least + span;
    if (!e->has_wall)
        return;
    const uint64_t bits = wall < 0 ? (uint64_t)(int64_t)wall : (uint64_t)wall;
    e->has_wall = wall == (wall < 0 ? (double)(int64_t)bits : (double)bits);
    e->wall += (int32_t)bits;
    e->high_wall += (int32_t)(bits >> 32);
}

DG_INLINE encoding encoding_of(const dungeon_grid *grid, size_t size, bool is_real,
                               scaling scaled) {
    const bool is_signed = grid->type <= DUNGEON_INT64;
    const double wall = grid->wall;
    encoding e = {.has_wall = grid->flags & DUNGEON_HAS_WALL};
    const int32_t sign = size == 1 ? 0x80 : size == 2 ? 0x8000 : -1;
    if (is_signed)
        e.sign += sign;
    if (e.has_wall && !is_real) {
        encode_whole_wall(&e, wall, size, is_signed);
    } else if (e.has_wall && size < 8) {
        e.has_wall = wall >= -FLT_MAX && wall <= FLT_MAX && (float)wall == wall;
        e.wall = (ints)((singles){0} + (e.has_wall ? (float)wall : 0));
    }
    e.real_wall += wall;
    if (scaled == MULTIPLIED && !is_real) {
        e.factor += (int32_t)grid->scale;
        e.most += DUNGEON_MAX_CELL / abs((int32_t)grid->scale);
    }
    const dg_decimals decimals =
        scaled && is_real && size == 4 ? dg_decimals_of(grid) : (dg_decimals){0};
    e.per_unit += decimals.per_unit;
    e.below += decimals.below;
    if (scaled == MULTIPLIED && is_real) {
        e.single_scale += grid->scale < 0 ? -(float)grid->scale : (float)grid->scale;
        e.scale_sign += grid->scale < 0 ? INT32_MIN : 0;
        const float most = DG_MIN(0x1p21F / e.single_scale[0], (float)decimals.below);
        if (scales_exactly(grid) && decimals.is_each_step)
            e.most = (ints)((singles){0} + most) - 1;
    }
    e.scale += (double)grid->scale;
    e.divisor += (double)grid->divisor;
    return e;
}

/* The whole numbers in doubles to which MAGIC was added. */
DG_INLINE converted unshift(long_cells shifted) {
    const ints value = low_halves(shifted);
    return (converted){.value = value,
                       .in_doubt = high_halves(shifted) ^ (MAGIC_HIGH + (value >> 31))};
}

/* The floor of the scaled cells, plus MAGIC. A float of `size` bytes is rounded up instead if it
 * stands for that whole number. Integers have a size of 0. */
DG_INLINE doubles scale_half(const encoding *e, doubles cells, scaling scaled, size_t size) {
    const doubles value = scaled == DIVIDED ? cells * e->scale / e->divisor : cells * e->scale;
    const doubles shifted = value + MAGIC, nearest = shifted - MAGIC;
    __auto_type is_too_high = nearest > value;
    const doubles product = scaled == DIVIDED ? nearest * e->divisor : nearest;
    if (size == 8)
        is_too_high &= product / e->scale != cells;
    if (size == 4) {
        const doubles units = product * e->per_unit / e->scale;
        is_too_high &= (round_to_singles(product / e->scale) != cells) | (nearest - value >= 0.5) |
                       (cells <= -e->below) | (cells >= e->below) |
                       (units + MAGIC - MAGIC != units);
    }
    return (doubles)((long_bits)shifted + (long_bits)is_too_high);
}

DG_INLINE converted scale_doubles(const encoding *e, long_cells cells, scaling scaled,
                                  size_t size) {
    converted c = unshift((long_cells){.a = scale_half(e, cells.a, scaled, size),
                                       .b = scale_half(e, cells.b, scaled, size)});
    c.in_doubt |= c.value <= -DUNGEON_MAX_CELL; /* as it may have been rounded up to that */
    return c;
}

DG_INLINE converted scale_integers(const encoding *e, converted c, scaling scaled) {
    if (scaled == UNSCALED) {
        c.in_doubt |= c.value == DG_INT32_WALL;
    } else if (scaled == MULTIPLIED) {
        c.in_doubt |= (c.value > e->most) | (c.value < -e->most);
        c.value = (ints)((int_bits)c.value * (int_bits)e->factor);
    } else {
        const converted quotient = scale_doubles(e, widen(c.value, false), scaled, 0);
        c.value = quotient.value;
        c.in_doubt |= quotient.in_doubt;
    }
    return c;
}

/* Cells of one or two bytes are loaded without their sign. */
DG_INLINE ints extend_sign(const encoding *e, ints cells, size_t size) {
    return size < 4 ? (cells ^ e->sign) - e->sign : cells;
}

DG_INLINE converted convert_integers(const encoding *e, ints cells, size_t size, scaling scaled) {
    converted c = {.value = extend_sign(e, cells, size)};
    if (size == 4)
        c.in_doubt = (cells >> 31) & ~e->sign;
    if (e->has_wall)
        c.is_wall = c.value == e->wall;
    return scale_integers(e, c, scaled);
}

DG_INLINE converted convert_long_integers(const encoding *e, long_cells cells, scaling scaled) {
    const ints low = low_halves(cells), high = high_halves(cells), is_negative = low >> 31;
    converted c = {.value = low, .in_doubt = (high ^ is_negative) | (is_negative & ~e->sign)};
    if (e->has_wall)
        c.is_wall = (low == e->wall) & (high == e->high_wall);
    return scale_integers(e, c, scaled);
}

DG_INLINE ints singles_of_halves(ints cells) {
    const ints magnitude = (cells & 0x7fff) << 13, is_finite = magnitude < 0x7c00 << 13;
    return (ints)((singles)magnitude * 0x1p112F) | (ints)((int_bits)cells >> 15 << 31) | ~is_finite;
}

/* For products within 2^21, which floats hold to an eighth. The nearest whole number is too high
 * just if it would have been stored as a higher float. */
DG_INLINE ints scale_small_singles(const encoding *e, ints bits) {
    const singles magic = (singles){0} + 0x1.8p23F, cells = (singles)(bits ^ e->scale_sign);
    const singles shifted = cells * e->single_scale + magic;
    const ints is_too_high = (shifted - magic) / e->single_scale > cells;
    return (ints)((int_bits)shifted - (int_bits)magic + (int_bits)is_too_high);
}

DG_INLINE converted convert_singles(const encoding *e, ints bits, scaling scaled) {
    enum { TWO_TO_THE_31 = 0x4f000000, MOST_FINITE = 0x7f7fffff };
    const ints magnitude = bits & INT32_MAX;
    const singles cells = (singles)bits;
    ints is_wall = magnitude > MOST_FINITE;
    if (e->has_wall)
        is_wall |= cells == (singles)e->wall;
    converted c = {0};
    if (scaled == UNSCALED) {
        c.value = __builtin_convertvector((singles)(bits & (magnitude < TWO_TO_THE_31)), ints);
        c.in_doubt = __builtin_convertvector(c.value, singles) != cells;
    } else if (scaled == MULTIPLIED && !any_set((magnitude > e->most) & ~is_wall)) {
        c.value = scale_small_singles(e, bits);
    } else {
        c = scale_doubles(e, widen(bits, true), scaled, 4);
    }
    c.is_wall = is_wall;
    return c;
}

/* The cells plus MAGIC, or all ones for a fraction. */
DG_INLINE doubles shift_whole(doubles cells) {
    const doubles shifted = cells + MAGIC;
    return (doubles)((ints)shifted | (ints)(shifted - MAGIC != cells));
}

DG_INLINE converted convert_doubles(const encoding *e, long_cells cells, scaling scaled) {
    enum { EXPONENT = 0x7ff00000 };
    converted c;
    if (scaled) {
        c = scale_doubles(e, cells, scaled, 8);
    } else {
        c = unshift((long_cells){.a = shift_whole(cells.a), .b = shift_whole(cells.b)});
        c.in_doubt |= c.value == DG_INT32_WALL;
    }
    c.is_wall = (high_halves(cells) & EXPONENT) == EXPONENT;
    if (e->has_wall)
        c.is_wall |= low_halves((long_cells){.a = (doubles)(cells.a == e->real_wall),
                                             .b = (doubles)(cells.b == e->real_wall)});
    return c;
}
