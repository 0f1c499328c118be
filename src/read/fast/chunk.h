/* Within fast/: pieces of text, and the threads that parse them. */
#pragma once

#include "read/fast/fast.h"

enum { DG_ROW_MARGIN = 128, DG_MOST_SHORT_COLS = 16 };

/* The vector routines of one instruction set. They may read DG_ROW_MARGIN bytes on each side of
 * their text, and write as many cells past the last. */
typedef struct dg_row_kernel {
    /* False unless the row is `cols` integers of up to seven digits, with a minus at most. */
    bool (*parse_row)(dg_text row, char separator, int32_t *cells, size_t cols);
    /* Takes such rows off the text while they are short, with their brackets or line ends. Returns
     * how many it took. */
    size_t (*parse_short_rows)(dg_text *text, const dg_row_shape *shape, size_t cols,
                               size_t most_rows, int32_t *cells);
} dg_row_kernel;

extern const dg_row_kernel dg_rows_avx2, dg_rows_avx512;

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
    /* `parse` is called side by side, and `take` one at a time and in order, from any thread. The
     * relay ends with DUNGEON_BAD_INPUT, and no error, if `parse` is false or `take` says so. */
    bool (*parse)(dg_chunk *chunk);
    dungeon_status (*take)(dg_reader *reader, const dg_chunk *chunk);
    size_t chunks, claimed, turn; /* these and the status start at zero, and a lock guards them */
    dungeon_status status;
} dg_relay;

dungeon_status dg_run_relay(dg_relay relay);

typedef struct dg_fast {
    dg_chunk chunk; /* for the rows that are parsed without threads; all else is for a stream */
    /* Two stacks, with the text's first on top: the runs of regular rows, and the guessed rows. */
    dg_spool runs, guesses;
    size_t head_rows; /* that the form had read before the stream began */
    size_t rows;      /* after those */
    size_t odd_bytes;
    bool has_wall;
} dg_fast;

/* Adds rows, whose cells the caller has dealt with, to the open grid and the ledger. */
void dg_pass_rows(dg_reader *reader, const dg_row_shape *shape, dg_text text, size_t rows);

/* The first hands over all the rows in the text, or returns DUNGEON_BAD_INPUT if too many are odd.
 * The second then stands in for parsing the regular ones, and is false once a guess proves wrong.
 */
dungeon_status dg_begin_stream(dg_reader *reader, const dg_row_shape *shape, dg_text text);
bool dg_pass_streamed_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text);
