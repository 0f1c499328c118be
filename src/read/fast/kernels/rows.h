/* The vector routines for regular rows. Include it once per instruction set, after defining:
 *
 *     KERNEL        the name of the dg_row_kernel to define
 *     INTRINSIC     an intrinsic's full name at this vector width
 *     bytes         a vector of signed bytes, and `words`, of as many bits in uint64_t
 *     classify      which of 64 bytes are digits, minus signs, separators and spaces
 *     deinterleave  puts a vector's even words before its odd ones
 *
 * The first stage checks the grammar on those bit masks, and copies out the eight bytes that end
 * each number. The second turns many such words into cells at once. */

typedef long long vector __attribute__((vector_size(sizeof(words)))); /* as intrinsics take it */
typedef int32_t ints __attribute__((vector_size(sizeof(words))));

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

DG_INLINE vector four_digits(words digits) {
    const vector pairs =
        INTRINSIC(maddubs_epi16)((vector)digits, INTRINSIC(set1_epi16)(10 | 1 << 8));
    return INTRINSIC(madd_epi16)(pairs, INTRINSIC(set1_epi32)(100 | 1 << 16));
}

/* Turns two vectors of digits and their signs into one of cells. Packing interleaves the two. */
DG_INLINE words combine(words a, words b, words minus_a, words minus_b) {
    const vector fours = INTRINSIC(packs_epi32)(four_digits(a), four_digits(b));
    const ints values = (ints)INTRINSIC(madd_epi16)(fours, INTRINSIC(set1_epi32)(10000 | 1 << 16));
    const ints positive = (ints)INTRINSIC(packs_epi32)((vector)minus_a, (vector)minus_b) == 0;
    return deinterleave((words)(positive - (values ^ positive)));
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

static bool parse_row(dg_text row, char separator, int32_t *cells, size_t cols) {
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

/* Takes the cells of the row at `at`, and returns their end; or NULL if they are not regular. */
DG_INLINE const char *take_short_row(const char *at, char separator, size_t cols, uint64_t *texts) {
    uint64_t digit, minus, mark, space;
    classify(at, separator, &digit, &minus, &mark, &space);
    const uint64_t others = ~(digit | minus | mark | space), inside = _blsmsk_u64(others) >> 1;
    digit &= inside;
    const uint64_t after_digit = digit << 1, pairs = digit & after_digit,
                   fours = pairs & pairs << 2;
    const uint64_t wrong = misplaced(digit, mark, space, after_digit, minus << 1) & inside;
    uint64_t ends = after_digit & ~digit;
    if (wrong || fours & fours << 4 || !(_blsi_u64(others) & ends) ||
        (size_t)__builtin_popcountll(ends) != cols)
        return NULL;
    for (; ends; ends = _blsr_u64(ends))
        memcpy(texts++, at + _tzcnt_u64(ends) - 8, 8);
    return at + _tzcnt_u64(others);
}

DG_INLINE const char *take_bracketed(const char *at, size_t cols, uint64_t *texts) {
    at += *at == ',';
    for (int blanks = 0; *at != '['; at++, blanks++)
        if (blanks == 48 || (*at != ' ' && *at != '\n' && *at != '\r' && *at != '\t'))
            return NULL;
    at = take_short_row(at + 1, ',', cols, texts);
    return at && *at == ']' && (at[1] == ',' || at[1] == ']' || at[1] == '\n') ? at + 1 : NULL;
}

DG_INLINE const char *take_line(const char *at, char separator, size_t cols, uint64_t *texts) {
    at = take_short_row(at, separator, cols, texts);
    if (!at)
        return NULL;
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

/* For rows of fewer than 64 bytes. One look finds such a row's end and checks it, and the numbers
 * of many rows are converted together. */
static size_t parse_short_rows(dg_text *text, const dg_row_shape *shape, size_t cols,
                               size_t most_rows, int32_t *cells) {
    _Alignas(64) uint64_t texts[BATCH + 64];
    words short_enough = ~(words){0};
    const char *at = text->at;
    size_t rows = 0, count = 0;
    for (; rows < most_rows && count < BATCH; rows++, count += cols) {
        const char *end = shape->bracketed ? take_bracketed(at, cols, texts + count)
                                           : take_line(at, shape->separator, cols, texts + count);
        if (!end || end > text->end)
            break;
        at = end;
    }
    text->at = at;
    memset(texts + count, ' ', 2 * sizeof(words));
    convert(texts, count, cells, &short_enough);
    return rows;
}

const dg_row_kernel KERNEL = {parse_row, parse_short_rows};
