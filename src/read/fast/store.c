/* Chooses between streaming regular rows and storing them, and does the storing. */
#include <stdlib.h>

#include "read/fast/chunk.h"

enum { MOST_COLS = 1 << 20 }; /* a wider row would make a chunk large */

void dg_pass_rows(dg_reader *reader, const dg_row_shape *shape, dg_text text, size_t rows) {
    dg_ledger *ledger = &reader->ledger;
    dg_account_for(reader, text);
    reader->open.rows += rows;
    /* Each row was a line, so a later note need not count them again. A copy's lines are not the
     * user's, and a few rows are not worth counting up to. */
    if (dg_length(text) >= reader->chunk_bytes / 128 && !shape->bracketed && !shape->skips_blanks &&
        !reader->original && text.end[-1] == '\n') {
        ledger->lines_before = dg_line_of(reader, text.at) - 1 + rows;
        ledger->counted = text.end;
    }
}

static size_t rows_left(const dg_reader *reader, const dg_row_shape *shape) {
    return (shape->rows ? shape->rows : DUNGEON_MAX_SIDE) - reader->open.rows;
}

/* The relay's context is the text that the form has yet to read. */
static dungeon_status store_chunk(dg_relay *relay, dg_chunk *chunk) {
    dg_reader *reader = relay->reader;
    dg_text *unread = relay->context;
    if (chunk->rows > rows_left(reader, relay->shape)) {
        DG_TRY(dg_begin_chunk(chunk, (dg_text){unread->at, chunk->end}));
        dg_parse_rows(reader, relay->shape, chunk, rows_left(reader, relay->shape));
    }
    if (chunk->rows) {
        dg_pass_rows(reader, relay->shape, (dg_text){unread->at, chunk->end}, chunk->rows);
        unread->at = chunk->end;
        reader->open.has_wall |= chunk->has_wall;
        reader->saw_watched |= chunk->saw_watched;
        DG_TRY(dg_spool_append(&reader->input->cells, chunk->cells,
                               chunk->rows * reader->open.cols * sizeof(int32_t), reader->error));
    }
    return chunk->rest.at < chunk->rest.end ? DUNGEON_BAD_INPUT : DUNGEON_OK;
}

static dungeon_status parse_chunk(const dg_relay *relay, dg_chunk *chunk) {
    dg_parse_rows(relay->reader, relay->shape, chunk, SIZE_MAX);
    return DUNGEON_OK;
}

/* Threads start only after a chunk's worth of regular rows, so an odd row wastes little of their
 * work. */
static dungeon_status store_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text) {
    dg_chunk *first = &reader->fast->chunk;
    dg_relay relay = {.reader = reader,
                      .shape = shape,
                      .parse = parse_chunk,
                      .take = store_chunk,
                      .context = text};
    const char *const start = text->at;
    if (dg_begin_chunk(first, dg_head_of(*text, reader->chunk_bytes + dg_longest_row(reader))) !=
        DUNGEON_OK)
        return DG_NO_MEMORY(reader->error);
    dg_parse_rows(reader, shape, first, rows_left(reader, shape));
    dungeon_status status = store_chunk(&relay, first);
    relay.text = *text;
    if ((status == DUNGEON_OK || status == DUNGEON_BAD_INPUT) && text->at < text->end &&
        (size_t)(text->at - start) >= reader->chunk_bytes)
        status = dg_run_relay(&relay);
    return status == DUNGEON_BAD_INPUT ? DUNGEON_OK : status;
}

static dungeon_status choose_mode(dg_reader *reader, const dg_row_shape *shape, dg_text text) {
    const bool may_stream = reader->sink && reader->sink->take_rows && !reader->legend.is_given &&
                            !reader->input->file.version && !reader->original &&
                            !dg_grids_read(reader);
    const dungeon_status status =
        may_stream ? dg_begin_stream(reader, shape, text) : DUNGEON_BAD_INPUT;
    if (status == DUNGEON_OK)
        reader->fast->mode = DG_STREAMING;
    else
        dg_end_stream(reader->fast);
    return status == DUNGEON_BAD_INPUT ? DUNGEON_OK : status;
}

dungeon_status dg_open_fast_path(dg_reader *reader) {
    if (!reader->fast)
        reader->fast = calloc(1, sizeof *reader->fast);
    return reader->fast ? DUNGEON_OK : DG_NO_MEMORY(reader->error);
}

dungeon_status dg_take_regular_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text) {
    if (!dg_has_fast_path(reader) || !reader->open.rows || reader->open.in_row ||
        reader->open.cols > MOST_COLS || text->at == text->end)
        return DUNGEON_OK;
    DG_TRY(dg_open_fast_path(reader));
    /* Streaming begins at the text's end, and is lost work if the first grid proves small. */
    const size_t done = (size_t)(text->at - reader->text.at), trial = reader->chunk_bytes / 64;
    if (reader->fast->mode == DG_UNDECIDED && done < trial) {
        dg_text head = dg_head_of(*text, trial - done + dg_longest_row(reader));
        DG_TRY(store_rows(reader, shape, &head));
        text->at = head.at;
        if ((size_t)(text->at - reader->text.at) < trial || text->at == text->end)
            return DUNGEON_OK;
    }
    if (reader->fast->mode == DG_UNDECIDED)
        DG_TRY(choose_mode(reader, shape, *text));
    if (!dg_is_streaming(reader))
        return store_rows(reader, shape, text);
    return dg_pass_streamed_rows(reader, shape, text) ? DUNGEON_OK : DUNGEON_BAD_INPUT;
}

bool dg_is_streaming(const dg_reader *reader) {
    return reader->fast && reader->fast->mode == DG_STREAMING;
}

void dg_rewind_fast_path(dg_reader *reader) {
    if (dg_is_streaming(reader))
        dg_end_stream(reader->fast);
}

void dg_free_fast_path(dg_reader *reader) {
    if (!reader->fast)
        return;
    dg_end_stream(reader->fast);
    dg_free_chunk(&reader->fast->chunk);
    free(reader->fast);
}
