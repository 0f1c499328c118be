/* Works out, from the start of a table, what separates its cells and what surrounds them. */
#pragma once

#include "read/forms/table/fields.h"
#include "read/reader.h"

typedef struct dg_layout {
    char separator;
    dg_text body;       /* from the first row of cells on */
    size_t margin;      /* empty columns on the left */
    bool has_index;     /* a column of names after those */
    size_t width;       /* fields in a row, all told */
    bool takes_remarks; /* there are enough rows to tell words on the right from a slip */
    bool may_be_header; /* the first row is mostly words, so say how to skip it if it is refused */
    dg_text title;      /* the first line above the rows; empty if there is none */
    bool is_from_gen;   /* all that stands above the rows is the title that `dungeon gen` writes */
    dg_text name;       /* the title without its marks, unless that is the header */
    bool is_map;        /* of tiles: then no title is needed to begin another */
    dg_rulings rulings;
} dg_layout;

/* For the table that the text begins with. `separator` is 0 if it is not known. It also sets the
 * reader's syntax, and skips what stands above the rows. */
dungeon_status dg_find_layout(dg_reader *reader, dg_text text, char separator, dg_layout *layout);

/* Skips lines that hold no row, up to the next one or the end. `is_inside` if rows follow them. */
dungeon_status dg_skip_lines(dg_reader *reader, const dg_layout *layout, dg_text lines,
                             dg_reason words_as, bool is_inside);

/* The lines between two rows, or after the last. */
typedef struct dg_interval {
    dg_text lines;
    dg_text footer;    /* the first that is words, but no comment */
    const char *title; /* NULL, or the line at which another table begins */
} dg_interval;

/* Takes such lines, up to the next row or the end. */
dg_interval dg_take_interval(const dg_layout *layout, dg_text *text);

/* Whether the text is the title that `gen` gives to the grid of this number. */
bool dg_is_title_from_gen(dg_text text, size_t number);

/* Takes small tables of regular rows under such titles off the text, but never the last. */
dungeon_status dg_take_tables_from_gen(dg_reader *reader, char separator, dg_text *text);

/* Reads one table, or several that have a title each. */
dungeon_status dg_read_tables(dg_reader *reader, dg_text text, char separator);

/* Fails if a name says that its row or column sums up the others. */
dungeon_status dg_refuse_totals(const dg_reader *reader, dg_text name, const char *what);
