/* Hands a grid to the sink as it is parsed, holding only a chunk for each thread.
 *
 * A grid is solved from its end, but a form reads from the start. So the text is first parsed
 * backwards, with a guess at what each odd line holds. The form then reads on, passing over the
 * regular rows, and the rows count only if it reads the odd ones exactly as they were guessed.
 */
#include "read/fast/chunk.h"

enum { MOST_ODD_BYTES = 4 << 20 }; /* so that their cells stay on the heap */

/* Regular rows that follow one another, if any, and then an odd line. */
typedef struct run {
    dg_text text; /* of the regular rows */
    size_t rows;
    size_t odd_bytes;
    bool has_guess;    /* the odd line seems to be a row too */
    size_t rows_below; /* the regular ones, as far as the end of the grid */
} run;

/* Adds the words that could be cells as a row, if they are as many as a row has. */
static bool guess_row(dg_chunk *chunk, dg_text text) {
    const char stops[] = {'"', '\'', '*', '[', ']', chunk->shape.separator, '\0'};
    int32_t *const cells = chunk->cells + chunk->rows * chunk->cols;
    size_t count = 0;
    if (dg_length(text) < 2 * chunk->cols)
        return false;
    for (const char *at = text.at; chunk->shape.bracketed && at < text.end; at++)
        text.at = *at == '[' ? at : text.at;
    if (chunk->shape.has_index)
        dg_take_word(&text, stops);
    for (dg_text word; count <= chunk->cols && dg_length(word = dg_take_word(&text, stops));)
        count += dg_parse_cell(&chunk->reader->syntax, word, &cells[count]) == DG_CELL;
    if (count != chunk->cols)
        return false;
    for (size_t c = 0; c < count; c++)
        chunk->has_wall |= cells[c] == DG_INT32_WALL;
    chunk->rows++;
    return true;
}

/* False if too many lines are odd, or if memory runs out. */
static bool parse_and_guess(dg_chunk *chunk) {
    dg_text *const rest = &chunk->rest;
    dg_spool_cut(&chunk->runs, 0);
    while (rest->at < rest->end && chunk->runs.used <= MOST_ODD_BYTES) {
        const size_t rows_above = chunk->rows;
        dg_parse_rows(chunk, SIZE_MAX);
        const char *end = memchr(rest->at, dg_row_end(&chunk->shape), dg_length(*rest));
        const dg_text odd = {rest->at, end ? end + 1 : rest->end};
        run found = {chunk->parsed, .rows = chunk->rows - rows_above, .odd_bytes = dg_length(odd)};
        found.has_guess = guess_row(chunk, odd);
        rest->at = odd.end;
        if (dg_spool_append(&chunk->runs, &found, sizeof found, NULL) != DUNGEON_OK)
            return false;
    }
    return rest->at == rest->end;
}

/* Once a block has a wall, every later one is flagged as having walls too. */
static dungeon_status hand_over(const dg_reader *reader, const int32_t *cells, size_t rows,
                                size_t cols) {
    const dungeon_grid block = dg_int32_grid(cells, rows, cols, reader->fast->has_wall);
    return rows ? reader->sink->take_rows(reader->sink->context, &block) : DUNGEON_OK;
}

static dungeon_status hand_over_chunk(dg_reader *reader, const dg_chunk *chunk) {
    dg_fast *s = reader->fast;
    const int32_t *cells = chunk->cells + chunk->rows * chunk->cols;
    for (size_t i = DG_ITEM_COUNT(chunk->runs, run); i-- > 0;) {
        run r = DG_ITEMS(chunk->runs, run)[i];
        if (r.has_guess)
            DG_TRY(dg_spool_append(&s->guesses, cells - chunk->cols, chunk->cols * sizeof *cells,
                                   reader->error));
        r.rows_below = s->rows + r.has_guess;
        if (r.rows)
            DG_TRY(dg_spool_append(&s->runs, &r, sizeof r, reader->error));
        cells -= (r.rows + r.has_guess) * chunk->cols;
        s->rows += r.rows + r.has_guess;
        s->odd_bytes += r.odd_bytes ? r.odd_bytes + sizeof r : 0;
    }
    if (s->odd_bytes > MOST_ODD_BYTES || s->rows > DUNGEON_MAX_SIDE / 2)
        return DUNGEON_BAD_INPUT;
    s->has_wall |= chunk->has_wall;
    reader->saw_watched |= chunk->saw_watched;
    return hand_over(reader, cells, chunk->rows, chunk->cols);
}

dungeon_status dg_begin_stream(dg_reader *reader, const dg_row_shape *shape, dg_text text) {
    reader->fast->head_rows = reader->open.rows;
    return dg_run_relay((dg_relay){reader, shape, text, .backwards = true, .parse = parse_and_guess,
                                   .take = hand_over_chunk});
}

bool dg_pass_streamed_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text) {
    dg_fast *s = reader->fast;
    while (s->runs.used && !dg_grids_read(reader)) {
        const run r = DG_ITEMS(s->runs, run)[DG_ITEM_COUNT(s->runs, run) - 1];
        const size_t rows_above = s->head_rows + s->rows - r.rows_below - r.rows;
        const bool is_here = shape->skips_blanks
                                 ? dg_skip_space(r.text).at == dg_skip_space(*text).at
                                 : r.text.at == text->at;
        if (!is_here)
            return reader->open.rows <= rows_above;
        if (reader->open.rows != rows_above || (shape->rows && rows_above + r.rows > shape->rows))
            return false;
        dg_pass_rows(reader, shape, (dg_text){text->at, r.text.end}, r.rows);
        text->at = r.text.end;
        dg_spool_cut(&s->runs, s->runs.used - sizeof r);
    }
    return !dg_grids_read(reader) && reader->open.rows <= s->head_rows + s->rows;
}

dungeon_status dg_finish_stream(dg_reader *reader, bool *is_whole) {
    dg_fast *s = reader->fast;
    const dungeon_grid *grid = dg_grids(reader->input);
    const dg_spool *stored = &reader->input->cells; /* the head's rows, and then the odd ones */
    *is_whole = dg_grids_read(reader) == 1 && grid->rows == s->head_rows + s->rows &&
                !s->runs.used && !stored->written;
    for (size_t at = 0; *is_whole && at < s->guesses.used; at += grid->cols * sizeof(int32_t)) {
        const size_t bytes = grid->cols * sizeof(int32_t);
        *is_whole =
            !memcmp(s->guesses.buffer + at, stored->buffer + stored->used - at - bytes, bytes);
    }
    if (!*is_whole)
        return DUNGEON_OK;
    s->has_wall |= (grid->flags & DUNGEON_HAS_WALL) != 0;
    dg_spool_cut(&reader->input->grids, 0);
    return hand_over(reader, DG_ITEMS(*stored, int32_t), s->head_rows, grid->cols);
}
