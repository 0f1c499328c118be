/* Within fast/: pieces of text, and the threads that parse them. */
#pragma once

#include "read/fast/fast.h"

/* A vector routine for a row of exactly `cols` integers of up to seven digits, with a minus at
 * most. False for any other row. It may read DG_ROW_MARGIN bytes on each side of the row, and
 * write as many cells past the last. */
enum { DG_ROW_MARGIN = 128 };
typedef bool dg_row_parser(dg_text row, char separator, int32_t *cells, size_t cols);
dg_row_parser dg_parse_row_avx2, dg_parse_row_avx512;

/* Likewise for as many such rows as it will, if each is short. It takes them off the text with
 * their brackets or line ends, and returns their number. It may read as far on each side of the
 * text. */
enum { DG_MOST_SHORT_COLS = 16 };
typedef size_t dg_short_parser(dg_text *text, const dg_row_shape *shape, size_t cols,
                               size_t most_rows, int32_t *cells);
dg_short_parser dg_parse_short_rows_avx2, dg_parse_short_rows_avx512;

/* A piece of text that holds whole rows, and the cells that were read from it. */
typedef struct dg_chunk {
    dg_text rest;    /* what is not parsed yet */
    const char *end; /* of the last regular row, or NULL */
    int32_t *cells;  /* grown as needed, and reused */
    size_t capacity, rows;
    bool has_wall, saw_watched;
    dg_spool pieces; /* for stream.c */
} dg_chunk;

static inline char dg_row_end(const dg_row_shape *shape) {
    return shape->bracketed ? ']' : '\n';
}

/* No regular row is longer. */
static inline size_t dg_longest_row(const dg_reader *reader) {
    return 32 * reader->open.cols + 64;
}

/* None of these sets an error. The second stops at an odd row, or once the chunk has `most_rows`.
 */
dungeon_status dg_begin_chunk(dg_chunk *chunk, dg_text text);
void dg_parse_rows(const dg_reader *reader, const dg_row_shape *shape, dg_chunk *chunk,
                   size_t most_rows);
void dg_free_chunk(dg_chunk *chunk);

typedef struct dg_relay {
    dg_reader *reader;
    const dg_row_shape *shape;
    dg_text text;
    bool backwards;
    /* The first is called side by side; the second one at a time and in order, from any thread.
     * Either ends the relay by returning DUNGEON_BAD_INPUT, which sets no error. */
    dungeon_status (*parse)(const struct dg_relay *relay, dg_chunk *chunk);
    dungeon_status (*take)(struct dg_relay *relay, dg_chunk *chunk);
    void *context;
} dg_relay;

dungeon_status dg_run_relay(dg_relay *relay);

typedef struct dg_fast {
    dg_chunk chunk; /* for the rows that are parsed without threads */
    enum { DG_UNDECIDED, DG_STREAMING, DG_STORING } mode;
    struct dg_stream *stream;
    size_t small_grids; /* that were added whole */
} dg_fast;

static inline bool dg_has_fast_path(const dg_reader *reader) {
    return reader->chunk_bytes && dg_length(reader->text) >= reader->chunk_bytes / 8;
}

/* Makes reader->fast, unless it is there. */
dungeon_status dg_open_fast_path(dg_reader *reader);

/* Adds rows, whose cells the caller has dealt with, to the open grid and the ledger. */
void dg_pass_rows(dg_reader *reader, const dg_row_shape *shape, dg_text text, size_t rows);

/* The first hands over all the rows in the text, or returns DUNGEON_BAD_INPUT if too many are odd.
 * The second then stands in for parsing the regular ones, and is false once a guess proves wrong.
 */
dungeon_status dg_begin_stream(dg_reader *reader, const dg_row_shape *shape, dg_text text);
bool dg_pass_streamed_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text);
void dg_end_stream(dg_fast *fast);
