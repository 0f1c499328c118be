/* The operations of vector.h on any CPU. */
#pragma once

/* Shuffles each group of four lanes alike. The lanes of `b` are counted from LANES on. */
#define IN_FOURS(a, b, w, x, y, z) __builtin_shufflevector(a, b, w, x, y, z)
#define REVERSED(v) __builtin_shufflevector(v, v, 3, 2, 1, 0)
/* The first lane of `first`, and then all but the last of `v`. */
#define AFTER_ONE(first, v) __builtin_shufflevector(first, v, 0, 4, 5, 6)
/* Orders the lanes as long_cells does, so that IN_FOURS can widen them into two vectors. */
#define IN_PAIRS(v) (v)

/* Lane j of words[i] becomes the i-th 32 bits at cells + j * stride. */
DG_INLINE void ints_load_columns(const char *cells, ptrdiff_t stride, ints words[4]) {
    ints rows[4];
    for (int j = 0; j < 4; j++)
        memcpy(&rows[j], cells + j * stride, sizeof rows[j]);
    const ints even_low = IN_FOURS(rows[0], rows[2], 0, 4, 1, 5);
    const ints even_high = IN_FOURS(rows[0], rows[2], 2, 6, 3, 7);
    const ints odd_low = IN_FOURS(rows[1], rows[3], 0, 4, 1, 5);
    const ints odd_high = IN_FOURS(rows[1], rows[3], 2, 6, 3, 7);
    words[0] = IN_FOURS(even_low, odd_low, 0, 4, 1, 5);
    words[1] = IN_FOURS(even_low, odd_low, 2, 6, 3, 7);
    words[2] = IN_FOURS(even_high, odd_high, 0, 4, 1, 5);
    words[3] = IN_FOURS(even_high, odd_high, 2, 6, 3, 7);
}

/* Each lane takes the next one's value, and the last takes *last. */
DG_INLINE ints ints_shift(ints v, const int32_t *last) {
    return IN_FOURS(v, (ints){0} + *last, 1, 2, 3, 4);
}

DG_INLINE ints if_negative(ints test, ints then, ints otherwise) {
    return (then & test >> 31) | (otherwise & ~(test >> 31));
}

DG_INLINE bool any_set(ints v) {
    return v[0] | v[1] | v[2] | v[3];
}

DG_INLINE int32_t load_one(const char *in, size_t size) {
    uint16_t half;
    int32_t word;
    if (size == 1)
        return (unsigned char)*in;
    memcpy(size == 2 ? (void *)&half : &word, in, size);
    return size == 2 ? half : word;
}

/* Cells of 1, 2 or 4 bytes, without their sign. No byte between them is read. */
DG_INLINE ints load_apart(const char *in, ptrdiff_t stride, size_t size) {
    return (ints){load_one(in, size), load_one(in + stride, size), load_one(in + 2 * stride, size),
                  load_one(in + 3 * stride, size)};
}

DG_INLINE ints load_adjacent(const char *in, size_t size) {
    uint8_t __attribute__((vector_size(4))) bytes;
    uint16_t __attribute__((vector_size(8))) halves;
    ints whole;
    memcpy(size == 1 ? (void *)&bytes : size == 2 ? (void *)&halves : &whole, in, 4 * size);
    return size == 1   ? __builtin_convertvector(bytes, ints)
           : size == 2 ? __builtin_convertvector(halves, ints)
                       : whole;
}

/* One half of long_cells. */
DG_INLINE doubles load_pairs_apart(const char *in, ptrdiff_t stride) {
    uint64_t first, second;
    memcpy(&first, in, 8);
    memcpy(&second, in + stride, 8);
    return (doubles)(long_bits){first, second};
}

DG_INLINE long_cells load_long_adjacent(const char *in) {
    long_cells cells;
    memcpy(&cells, in, sizeof cells);
    return cells;
}

/* From int32 or float32 to float64. */
DG_INLINE long_cells widen(ints cells, bool are_singles) {
    const singles real = (singles)cells;
    return are_singles ? (long_cells){.a = {real[0], real[1]}, .b = {real[2], real[3]}}
                       : (long_cells){.a = {cells[0], cells[1]}, .b = {cells[2], cells[3]}};
}

/* Without `volatile`, gcc 12 drops both conversions. */
DG_INLINE doubles round_to_singles(doubles v) {
    const volatile float first = (float)v[0], second = (float)v[1];
    return (doubles){first, second};
}
