/* The vector routine for a regular row. Include it once per instruction set, after defining:
 *
 *     PARSER    the name of the dg_row_parser to define
 *     bytes     a vector of signed bytes, and `words`, of as many bits in uint64_t
 *     classify  which of 64 bytes are digits, minus signs, separators and spaces
 *     combine   two vectors of digits and their signs into one of cells
 *
 * The first stage checks the grammar on those bit masks, and copies out the eight bytes that end
 * each number. The second turns many such words into cells at once. */

enum { WORDS = sizeof(words) / sizeof(uint64_t), BATCH = 256 };

/* Keeps only the last run of digits in each word, as values, and the minus just before it. */
DG_INLINE words isolate(words text, words *minus, words *short_enough) {
    const bytes values = (bytes)text ^ '0';
    words others = (words)(values > 9);
    others |= others >> 8; /* and everything before one */
    others |= others >> 16;
    others |= others >> 32;
    *minus = (words)((bytes)text == '-') & ~(others >> 8);
    *short_enough &= others;
    return (words)values & ~others;
}

DG_INLINE void convert(const uint64_t *texts, size_t count, int32_t *cells, words *short_enough) {
    for (size_t i = 0; i < count; i += 2 * (size_t)WORDS) {
        words a, b, minus_a, minus_b;
        memcpy(&a, texts + i, sizeof a);
        memcpy(&b, texts + i + WORDS, sizeof b);
        a = isolate(a, &minus_a, short_enough);
        b = isolate(b, &minus_b, short_enough);
        const words values = combine(a, b, minus_a, minus_b);
        memcpy(cells + i, &values, sizeof values);
    }
}

/* Copies in rounds, past the last number if need be, since a branch per number would be
 * mispredicted. */
DG_INLINE size_t copy_numbers(const char *at, uint64_t ends, uint64_t *texts) {
    const size_t count = (size_t)__builtin_popcountll(ends);
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++, ends = _blsr_u64(ends)) {
        uint64_t text;
        memcpy(&text, at + _tzcnt_u64(ends) - 8, 8);
        __asm__("" : "+r"(text)); /* or the compiler builds vectors of these, which is slower */
        texts[i] = text;
    }
    for (size_t done = 16; done < count; done += 4)
        for (size_t i = 0; i < 4; i++, ends = _blsr_u64(ends))
            memcpy(texts + done + i, at + _tzcnt_u64(ends) - 8, 8);
    return count;
}

/* After a digit comes a digit or the separator; after a minus, a digit; else no separator. */
DG_INLINE uint64_t misplaced(uint64_t digit, uint64_t mark, uint64_t space, uint64_t after_digit,
                             uint64_t after_minus) {
    return (after_digit & ~(digit | mark)) | (after_minus & ~digit) |
           (mark & ~space & ~after_digit);
}

bool PARSER(dg_text row, char separator, int32_t *cells, size_t cols) {
    _Alignas(64) uint64_t texts[BATCH + 64];
    words short_enough = ~(words){0};
    uint64_t wrong = 0, last_digit = 0, last_minus = 0;
    size_t waiting = 0;
    if (row.at == row.end || !dg_is_digit((uint32_t)row.end[-1]))
        return false;
    for (const char *at = row.at; at <= row.end; at += 64) {
        uint64_t digit, minus, mark, space;
        __builtin_prefetch((const char *)((uintptr_t)at + 2048));
        classify(at, separator, &digit, &minus, &mark, &space);
        const uint64_t inside = _bzhi_u64(~0ULL, (unsigned)DG_MIN(row.end - at, 64));
        digit &= inside;
        const uint64_t after_digit = digit << 1 | last_digit, after_minus = minus << 1 | last_minus;
        wrong |= inside & (~(digit | minus | mark | space) |
                           misplaced(digit, mark, space, after_digit, after_minus));
        last_digit = digit >> 63;
        last_minus = minus >> 63;
        waiting += copy_numbers(at, after_digit & ~digit, texts + waiting);
        if (waiting >= BATCH) {
            if (wrong || cols < BATCH)
                return false;
            convert(texts, BATCH, cells, &short_enough);
            memcpy(texts, texts + BATCH, 32 * sizeof *texts);
            waiting -= BATCH;
            cols -= BATCH;
            cells += BATCH;
        }
    }
    if (wrong || waiting != cols)
        return false;
    memset(texts + waiting, ' ', 2 * sizeof(words));
    convert(texts, waiting, cells, &short_enough);
    for (int i = 0; i < WORDS; i++)
        if (!(short_enough[i] & 1))
            return false;
    return true;
}
