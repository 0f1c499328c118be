/* The vector routine for rows of fewer than 64 bytes. Include it after row.h, with SHORT_PARSER as
 * the name of the dg_short_parser to define. One look finds such a row's end and checks it, and the
 * numbers of many rows are converted together. */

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

size_t SHORT_PARSER(dg_text *text, const dg_row_shape *shape, size_t cols, size_t most_rows,
                    int32_t *cells) {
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
