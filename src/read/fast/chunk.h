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
    const dg_reader *reader;
    dg_row_shape shape;
    size_t cols, rows;
    dg_text parsed; /* up to the end of the last regular row */
    dg_text rest;
    bool has_wall, saw_watched;
    int32_t *cells; /* grown as needed, and reused */
    size_t capacity;
    dg_spool runs; /* for stream.c */
} dg_chunk;

static inline char dg_row_end(const dg_row_shape *shape) {
    return shape->bracketed ? ']' : '\n';
}

/* No regular row is longer. */
static inline size_t dg_longest_row(size_t cols) {
    return 32 * cols + 64;
}

/* Empties the chunk for new text, whose rows are as wide as the open grid. False without memory. */
bool dg_begin_chunk(dg_chunk *chunk, const dg_reader *reader, const dg_row_shape *shape,
                    dg_text text);

/* Stops at an odd row, or once the chunk has `most_rows`. */
void dg_parse_rows(dg_chunk *chunk, size_t most_rows);
void dg_free_chunk(dg_chunk *chunk);

/* A large text that threads parse in chunks. */
typedef struct dg_relay {
    dg_reader *reader;
    const dg_row_shape *shape;
    dg_text text;
    bool backwards;
    /* The first is called side by side; the second one at a time and in order, from any thread.
     * Either ends the relay by returning DUNGEON_BAD_INPUT, which sets no error. */
    dungeon_status (*parse)(dg_chunk *chunk);
    dungeon_status (*take)(dg_reader *reader, const dg_chunk *chunk);
} dg_relay;

dungeon_status dg_run_relay(dg_relay relay);

typedef struct dg_stream {
    /* Two stacks, with the text's first on top: the runs of regular rows, and the guessed rows. */
    dg_spool runs, guesses;
    size_t head_rows; /* that the form had read before the stream began */
    size_t rows;      /* after those */
    size_t odd_bytes;
    bool has_wall;
} dg_stream;

typedef struct dg_fast {
    dg_chunk chunk;         /* for the rows that are parsed without threads */
    const char *stored_end; /* of the latest row that was stored */
    dg_stream stream;
} dg_fast;

/* Adds rows, whose cells the caller has dealt with, to the open grid and the ledger. */
void dg_pass_rows(dg_reader *reader, const dg_row_shape *shape, dg_text text, size_t rows);

/* The first hands over all the rows in the text, or returns DUNGEON_BAD_INPUT if too many are odd.
 * The second then stands in for parsing the regular ones, and is false once a guess proves wrong.
 */
dungeon_status dg_begin_stream(dg_reader *reader, const dg_row_shape *shape, dg_text text);
bool dg_pass_streamed_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text);
