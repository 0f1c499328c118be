/* Hands a grid to the sink as it is parsed, holding only a chunk for each thread.
 *
 * A grid is solved from its end, but a form reads from the start. So the text is first parsed
 * backwards, with a guess at what each odd line holds. The form then reads on, passing over the
 * regular rows, and the rows count only if it reads the odd ones exactly as they were guessed.
 */
#include <stdlib.h>

#include "read/fast/chunk.h"

enum { MOST_ODD_BYTES = 4 << 20 }; /* so that their cells stay on the heap */

/* A run of regular rows, or an odd line, which was guessed to be one row or none. */
typedef struct piece {
    dg_text text;
    size_t rows;
    bool is_odd;
} piece;

typedef struct dg_stream {
    dg_spool pieces, guesses; /* two stacks, with the text's first on top: those with rows; the odd
                                 ones' cells */
    size_t odd_bytes;
    size_t head_rows;    /* that the form had read before */
    size_t matched_rows; /* of those that it has stored: the head's, and those that were guessed */
    bool has_wall, is_spoilt;
    size_t rows; /* that were handed over */
} dg_stream;

/* The words that could be cells, if they are as many as a row has. */
static bool guess_row(const dg_reader *reader, const dg_row_shape *shape, dg_text text,
                      dg_chunk *chunk) {
    const char stops[] = {'"', '\'', '*', '[', ']', shape->separator, '\0'};
    const size_t cols = reader->open.cols;
    int32_t *cells = chunk->cells + chunk->rows * cols, cell;
    size_t count = 0;
    if (dg_length(text) < 2 * cols)
        return false;
    for (const char *at = text.at; shape->bracketed && at < text.end; at++)
        text.at = *at == '[' ? at : text.at;
    if (shape->has_index)
        dg_take_word(&text, stops);
    for (dg_text word; count <= cols && dg_length(word = dg_take_word(&text, stops));)
        if (dg_parse_cell(&reader->syntax, word, &cell) == DG_CELL)
            cells[count++] = cell;
    for (size_t c = 0; count == cols && c < cols; c++)
        chunk->has_wall |= cells[c] == DG_INT32_WALL;
    return count == cols;
}

static dungeon_status parse_and_guess(const dg_relay *relay, dg_chunk *chunk) {
    dg_spool_cut(&chunk->pieces, 0);
    while (chunk->rest.at < chunk->rest.end) {
        piece run = {.text = chunk->rest, .rows = chunk->rows};
        dg_parse_rows(relay->reader, relay->shape, chunk, SIZE_MAX);
        run = (piece){.text = {run.text.at, chunk->end}, .rows = chunk->rows - run.rows};
        if (run.rows)
            DG_TRY(dg_spool_append(&chunk->pieces, &run, sizeof run, NULL));
        const char *end = memchr(chunk->rest.at, dg_row_end(relay->shape), dg_length(chunk->rest));
        piece odd = {.text = {chunk->rest.at, end ? end + 1 : chunk->rest.end}, .is_odd = true};
        odd.rows = guess_row(relay->reader, relay->shape, odd.text, chunk);
        chunk->rows += odd.rows;
        chunk->rest.at = odd.text.end;
        if (dg_length(odd.text))
            DG_TRY(dg_spool_append(&chunk->pieces, &odd, sizeof odd, NULL));
        if (dg_spool_size(&chunk->pieces) > MOST_ODD_BYTES)
            return DUNGEON_BAD_INPUT;
    }
    return DUNGEON_OK;
}

/* Once a block has a wall, so says every later one's flag. */
static dungeon_status hand_over_rows(dg_reader *reader, const int32_t *cells, size_t rows,
                                     size_t cols) {
    dg_stream *s = reader->fast->stream;
    const dungeon_grid block = dg_int32_grid(cells, rows, cols, s->has_wall);
    s->rows += rows;
    return reader->sink->take_rows(reader->sink->context, &block);
}

static dungeon_status hand_over_chunk(dg_relay *relay, dg_chunk *chunk) {
    dg_reader *reader = relay->reader;
    dg_stream *s = relay->context;
    const size_t cols = reader->open.cols;
    const piece *pieces = (const piece *)(void *)chunk->pieces.buffer;
    for (size_t i = dg_spool_size(&chunk->pieces) / sizeof *pieces, row = chunk->rows; i-- > 0;) {
        row -= pieces[i].rows;
        s->odd_bytes += pieces[i].is_odd ? dg_length(pieces[i].text) + sizeof *pieces : 0;
        if (pieces[i].rows)
            DG_TRY(dg_spool_append(&s->pieces, &pieces[i], sizeof *pieces, NULL));
        if (pieces[i].rows && pieces[i].is_odd)
            DG_TRY(dg_spool_append(&s->guesses, chunk->cells + row * cols, cols * sizeof(int32_t),
                                   NULL));
    }
    if (s->odd_bytes > MOST_ODD_BYTES || s->rows + chunk->rows > DUNGEON_MAX_SIDE / 2)
        return DUNGEON_BAD_INPUT;
    s->has_wall |= chunk->has_wall;
    reader->saw_watched |= chunk->saw_watched;
    return chunk->rows ? hand_over_rows(reader, chunk->cells, chunk->rows, cols) : DUNGEON_OK;
}

dungeon_status dg_begin_stream(dg_reader *reader, const dg_row_shape *shape, dg_text text) {
    dg_stream *s = reader->fast->stream = calloc(1, sizeof *s);
    if (!s)
        return DG_NO_MEMORY(reader->error);
    s->head_rows = s->matched_rows = reader->open.rows;
    return dg_run_relay(&(dg_relay){.reader = reader,
                                    .shape = shape,
                                    .text = text,
                                    .backwards = true,
                                    .parse = parse_and_guess,
                                    .take = hand_over_chunk,
                                    .context = s});
}

static const piece *next_piece(const dg_stream *s) {
    return s->pieces.used ? (const piece *)(void *)(s->pieces.buffer + s->pieces.used) - 1 : NULL;
}

/* Compares the rows that the form has read since with the guesses. */
static bool guesses_hold(const dg_reader *reader, dg_stream *s, size_t cols) {
    const dg_spool *stored = &reader->input->cells;
    const size_t bytes = cols * sizeof(int32_t);
    s->is_spoilt |= stored->written > 0;
    for (; !s->is_spoilt && s->matched_rows * bytes < stored->used; s->matched_rows++) {
        s->is_spoilt = !next_piece(s) || !next_piece(s)->is_odd ||
                       memcmp(stored->buffer + s->matched_rows * bytes,
                              s->guesses.buffer + s->guesses.used - bytes, bytes) != 0;
        if (s->is_spoilt)
            break;
        dg_spool_cut(&s->pieces, s->pieces.used - sizeof(piece));
        dg_spool_cut(&s->guesses, s->guesses.used - bytes);
    }
    return !s->is_spoilt;
}

bool dg_pass_streamed_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text) {
    dg_stream *s = reader->fast->stream;
    s->is_spoilt |= dg_grids_read(reader) > 0;
    while (guesses_hold(reader, s, reader->open.cols) && next_piece(s)) {
        const piece run = *next_piece(s);
        const bool is_here = shape->skips_blanks
                                 ? dg_skip_space(run.text).at == dg_skip_space(*text).at
                                 : run.text.at == text->at;
        if (run.is_odd || !is_here || (shape->rows && run.rows > shape->rows - reader->open.rows))
            break;
        dg_pass_rows(reader, shape, (dg_text){text->at, run.text.end}, run.rows);
        text->at = run.text.end;
        dg_spool_cut(&s->pieces, s->pieces.used - sizeof run);
    }
    return !s->is_spoilt;
}

dungeon_status dg_finish_stream(dg_reader *reader, bool *is_whole) {
    dg_stream *s = reader->fast->stream;
    const dungeon_grid *grid = dg_grids(reader->input);
    *is_whole = false;
    if (dg_grids_read(reader) != 1 || !guesses_hold(reader, s, grid->cols) || next_piece(s))
        return DUNGEON_OK;
    s->has_wall |= (grid->flags & DUNGEON_HAS_WALL) != 0;
    DG_TRY(hand_over_rows(reader, (const int32_t *)(void *)reader->input->cells.buffer,
                          s->head_rows, grid->cols));
    *is_whole = true;
    dg_spool_cut(&reader->input->grids, 0);
    return DUNGEON_OK;
}

void dg_end_stream(dg_fast *fast) {
    dg_stream *s = fast->stream;
    fast->mode = DG_STORING;
    fast->stream = NULL;
    if (!s)
        return;
    dg_spool_free(&s->pieces);
    dg_spool_free(&s->guesses);
    free(s);
}
