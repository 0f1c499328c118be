/* The fast path for *regular* rows, which hold only plain numbers and their separators. A form
 * reads a grid's first row itself, and then offers the rest. This checks every byte, and stops at
 * the first *odd* row, which is any other. So only the forms report errors, and an odd row slows
 * down no other. */
#pragma once

#include "read/reader.h"

enum { DG_CHUNK_BYTES = 1 << 19 };

/* What regular rows look like. They are as wide as the open grid. */
typedef struct dg_row_shape {
    bool bracketed;    /* each is [...], perhaps after a comma; otherwise each is a line */
    char separator;    /* of cells; a space stands for any run of spaces */
    bool has_index;    /* each begins with a number to skip */
    bool skips_blanks; /* blank lines may stand between them */
    size_t rows;       /* of the whole grid; 0 if the input does not say */
} dg_row_shape;

/* Adds to the open grid the regular rows that the text begins with, if any, and takes them off.
 * While streaming, it may fail with DUNGEON_BAD_INPUT and no error: the input must be read again.
 */
dungeon_status dg_take_regular_rows(dg_reader *reader, const dg_row_shape *shape, dg_text *text);

typedef struct dg_small_grid {
    dg_text text;
    size_t rows, cols;
} dg_small_grid;

/* These are for many small grids, where a form would spend most of its time on each one's first
 * row. Between two grids, the first parses the regular rows that the text begins with, if any,
 * and keeps their cells aside. If the form sees that those are a whole grid, the second adds it. */
dg_small_grid dg_parse_small_grid(dg_reader *reader, const dg_row_shape *shape, dg_text text,
                                  size_t likely_cols);
dungeon_status dg_add_small_grid(dg_reader *reader);

/* Hands over the first rows. Unless *is_whole, the input must be read again, and will be stored. */
dungeon_status dg_finish_stream(dg_reader *reader, bool *is_whole);

void dg_free_fast_path(dg_reader *reader);
