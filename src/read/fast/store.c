/* Chooses between streaming regular rows and storing them, and stores them, also as small grids. */
#include <stdlib.h>

#include "read/fast/chunk.h"

enum { MOST_COLS = 1 << 20 }; /* a wider row would make a chunk large */
enum { SMALL_GRID_BYTES = 1 << 16, GRIDS_PER_REPORT = 256 };

void dg_pass_rows(dg_reader *reader, const dg_row_shape *shape, dg_text text, size_t rows) {
    dg_ledger *ledger = &reader->ledger;
    dg_account_for(reader, text);
    reader->open.rows += rows;
    /* Each row was a line, so dg_line_of need not count them again. That does not hold in a copy
     * without markup, and does not pay for a few rows. */
    if (dg_length(text) >= reader->chunk_bytes / 128 && !shape->bracketed && !shape->skips_blanks &&
        !reader->original && text.end[-1] == '\n') {
        ledger->lines_before = dg_line_of(reader, text.at) - 1 + rows;
        ledger->counted = text.end;
    }
}

static size_t rows_left(const dg_reader *reader, const dg_row_shape *shape) {
    return (shape->rows ? shape->rows : DUNGEON_MAX_SIDE) - reader->open.rows;
}

static dungeon_status store(dg_reader *reader, const dg_chunk *chunk) {
    if (!chunk->rows)
        return DUNGEON_OK;
    dg_pass_rows(reader, &chunk->shape, chunk->parsed, chunk->rows);
    reader->open.has_wall |= chunk->has_wall;
    reader->saw_watched |= chunk->saw_watched;
    return dg_spool_append(&reader->input->cells, chunk->cells,
                           chunk->rows * chunk->cols * sizeof(int32_t), reader->error);
}

static bool parse_chunk(dg_chunk *chunk) {
    dg_parse_rows(chunk, SIZE_MAX);
    return true;
}

/* A chunk that goes past the grid's end is left whole, for the form to offer again. */
static dungeon_status store_chunk(dg_reader *reader, const dg_chunk *chunk) {
    if (chunk->rows > rows_left(reader, &chunk->shape))
        return DUNGEON_BAD_INPUT;
    DG_TRY(store(reader, chunk));
    return dg_length(chunk->rest) ? DUNGEON_BAD_INPUT : DUNGEON_OK;
}

/* Takes the regular rows that end within about `bytes`, without threads. */
static dungeon_status store_first_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text,
                                       size_t bytes) {
    dg_chunk *chunk = &reader->fast->chunk;
    if (!dg_begin_chunk(chunk, reader, shape,
                        dg_head_of(*text, bytes + dg_longest_row(reader->open.cols))))
        return DG_NO_MEMORY(reader->error);
    dg_parse_rows(chunk, rows_left(reader, shape));
    text->at = chunk->parsed.end;
    return store(reader, chunk);
}

/* Threads start only after a chunk's worth of regular rows, so an odd row wastes little of their
 * work. */
static dungeon_status store_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text) {
    DG_TRY(store_first_rows(reader, shape, text, reader->chunk_bytes));
    if (dg_length(reader->fast->chunk.parsed) < reader->chunk_bytes)
        return DUNGEON_OK;
    const dungeon_status status =
        dg_run_relay((dg_relay){reader, shape, *text, .parse = parse_chunk, .take = store_chunk});
    text->at = reader->ledger.accounted; /* the end of the last row that was stored */
    return status == DUNGEON_BAD_INPUT ? DUNGEON_OK : status;
}

/* Sets it up at the first call. Without the memory for that, the forms read every row. */
static bool has_fast_path(dg_reader *reader) {
    if (!reader->fast && reader->chunk_bytes && dg_length(reader->text) >= reader->chunk_bytes / 8)
        reader->fast = dg_allocate_zeroed(1, sizeof *reader->fast);
    return reader->fast;
}

static bool may_stream(const dg_reader *reader) {
    return reader->streaming == DG_NOT_YET && reader->sink && reader->sink->take_rows &&
           !reader->legend.is_given && !reader->input->file.version && !reader->original &&
           !dg_grids_read(reader);
}

dungeon_status dg_take_regular_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text) {
    if (!has_fast_path(reader) || !reader->open.rows || reader->open.in_row ||
        reader->open.cols > MOST_COLS || text->at == text->end)
        return DUNGEON_OK;
    /* Streaming begins at the text's end, and is lost work if the first grid proves small. */
    const char *const trial_end = reader->text.at + reader->chunk_bytes / 64;
    if (may_stream(reader) && text->at < trial_end) {
        DG_TRY(store_first_rows(reader, shape, text, (size_t)(trial_end - text->at)));
        if (text->at < trial_end || text->at == text->end)
            return DUNGEON_OK;
    }
    if (may_stream(reader)) {
        const dungeon_status status = dg_begin_stream(reader, shape, *text);
        reader->streaming = status == DUNGEON_OK ? DG_NOW : DG_NEVER;
        DG_TRY(status == DUNGEON_BAD_INPUT ? DUNGEON_OK : status);
    }
    if (!dg_is_streaming(reader))
        return store_rows(reader, shape, text);
    return dg_pass_streamed_rows(reader, shape, text) ? DUNGEON_OK : DUNGEON_BAD_INPUT;
}

static size_t count_first_cells(const dg_row_shape *shape, dg_text text) {
    const char *end = memchr(text.at, dg_row_end(shape), dg_length(text));
    const char stops[] = {'[', shape->separator, '\0'};
    size_t count = 0;
    for (text.end = end ? end : text.at; dg_length(dg_take_word(&text, stops));)
        count++;
    return count;
}

static bool parse_rows_of_width(dg_chunk *chunk, size_t cols) {
    chunk->cols = cols;
    if (cols)
        dg_parse_rows(chunk, rows_left(chunk->reader, &chunk->shape));
    return chunk->rows;
}

dg_small_grid dg_parse_small_grid(dg_reader *reader, const dg_row_shape *shape, dg_text text,
                                  size_t likely_cols) {
    if (!has_fast_path(reader) || !dg_grids_read(reader) || dg_is_streaming(reader))
        return (dg_small_grid){0};
    dg_chunk *chunk = &reader->fast->chunk;
    text = dg_head_of(text, SMALL_GRID_BYTES);
    if (!dg_begin_chunk(chunk, reader, shape, text) ||
        (!parse_rows_of_width(chunk, likely_cols) &&
         !parse_rows_of_width(chunk, count_first_cells(shape, text))))
        return (dg_small_grid){0};
    return (dg_small_grid){chunk->parsed, chunk->rows, chunk->cols};
}

dungeon_status dg_add_small_grid(dg_reader *reader) {
    const dg_chunk *chunk = &reader->fast->chunk;
    reader->open.cols = chunk->cols;
    DG_TRY(store(reader, chunk));
    if (dg_grids_read(reader) % GRIDS_PER_REPORT == 0)
        DG_TRY(dg_report_reading(reader, chunk->parsed.end));
    return dg_end_grid(reader);
}

void dg_free_fast_path(dg_reader *reader) {
    if (!reader->fast)
        return;
    dg_spool_free(&reader->fast->runs);
    dg_spool_free(&reader->fast->guesses);
    dg_free_chunk(&reader->fast->chunk);
    free(reader->fast);
}
