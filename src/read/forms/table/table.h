/* Tables: text with a row on each line. fields.c judges one line. From a sample of the first lines,
 * sample.c guesses how the table is punctuated, and layout.c where its cells are. table.c then
 * reads the rows, and between.c the lines that are none. */
#pragma once

#include "read/reader.h"

/* Goes through the fields of a line. */
typedef struct dg_fields {
    dg_text rest;
    char separator; /* ',', ';', '\t', '|' for any vertical bar, or ' ' for runs of spaces */
    bool is_last;
    size_t count;  /* of the fields so far, the latest included */
    dg_text whole; /* the latest field, as it was written */
    dg_text bare;  /* the same without its quotes, emphasis, label and surrounding space */
} dg_fields;

dg_fields dg_split(dg_text line, char separator);
bool dg_next_field(dg_fields *fields);

/* Whether words begin at the latest field, and no cell follows them. */
bool dg_begins_remark(dg_fields fields);

typedef enum dg_look {
    DG_LOOKS_EMPTY,
    DG_LOOKS_NUMBER,
    DG_LOOKS_WALL,
    DG_LOOKS_MISTYPED, /* like 2O or l5 */
    DG_LOOKS_UNCLEAR,  /* like O or -, which could be a name or a slip */
    DG_LOOKS_WORD,
    DG_LOOKS
} dg_look;

dg_look dg_look_of(dg_text field);

/* Tells whether fields count 0, 1, 2... or 1, 2, 3... Start *next at 0, and give each field in
 * turn. It is then positive if they do. */
void dg_follow_count(int64_t *next, dg_text field);

/* A line, summed up without any remark on its right. */
typedef struct dg_survey {
    dg_text line;
    size_t numbers, walls, words, empties;
    size_t numeric; /* numbers, mistyped or not */
    size_t filled;  /* fields that are not empty */
    size_t remark_fields;
    size_t lead;   /* empty fields before the first that is not */
    size_t width;  /* fields up to the last that is not empty */
    dg_text first; /* that is not empty */
    dg_look first_look, second_look;
    bool counts_up;      /* from that field on, they are 0, 1, 2... or 1, 2, 3... */
    bool rest_counts_up; /* from the one after it on */
} dg_survey;

dg_survey dg_survey_line(dg_text line, char separator);

/* Whether a line is a remark, and no row with slips in it, in a table `width` fields wide. */
bool dg_is_prose(const dg_survey *line, size_t width);
bool dg_is_comment(const dg_survey *line, size_t width);

/* Whether a line holds nothing but space and separators, a box's border or a code fence. */
bool dg_is_filler(dg_text line);

/* Whether a line is like `| -- | -- |`, which is either walls or a ruled line. */
bool dg_is_row_of_dashes(dg_text line);

typedef struct dg_table {
    dg_reader *reader;
    char separator;          /* 0 while it is not known */
    dg_survey sample[48];    /* its first lines, but for borders */
    dg_survey *end;          /* of the sample */
    dg_survey *header, *row; /* in the sample: NULL or the header; and the first row of cells */
    const char *header_rule; /* NULL, or the row of dashes that Markdown has under a header */
    bool is_ruled;           /* it begins with |--|--|, so no row of dashes is walls */
    dg_text title;           /* the first line above the rows; empty if there is none */
    bool is_from_gen;   /* all that stands above the rows is the title that `dungeon gen` writes */
    size_t margin;      /* empty columns on the left */
    bool has_index;     /* a column of names after those */
    size_t width;       /* fields in a row, all told */
    bool takes_remarks; /* there are enough rows to tell words on the right from a slip */
} dg_table;

static inline bool dg_is_border(const dg_table *t, dg_text line) {
    return line.at == t->header_rule || (t->is_ruled && dg_is_row_of_dashes(line)) ||
           dg_is_filler(line);
}

/* A table of tiles needs no title to tell it from the one above. */
static inline bool dg_is_of_tiles(const dg_table *t) {
    return t->reader->legend.is_given && !dg_is_stored(t->reader);
}

/* Takes a spreadsheet's "sep=;" line, if there is one, and returns its separator; else 0. */
char dg_take_separator_hint(dg_text *text);

/* Fills the sample, and chooses the separator unless it is given. */
void dg_take_sample(dg_table *t, dg_text text, char separator);

/* Sets the reader's syntax: the decimal mark, and whether (4) is -4. Fails if the numbers of one
 * column could be a map with a digit for each cell. */
dungeon_status dg_find_notation(const dg_table *t);

/* Fills in all of the table that the text begins with, and skips what stands above its rows. */
dungeon_status dg_find_layout(dg_table *t, dg_text text);

/* Skips the titles and the header, from `start` up to the first row. */
dungeon_status dg_skip_preamble(const dg_table *t, const char *start);

/* Skips what follows a row: up to the next row, or else, setting *is_over, up to the next table's
 * title or the end. */
dungeon_status dg_skip_after_row(const dg_table *t, dg_text *text, bool *is_over);

/* Whether the text is the title that `gen` gives to the grid of this number. */
bool dg_is_title_from_gen(dg_text text, size_t number);

/* Fails if a name says that its row or column sums up the others. */
dungeon_status dg_refuse_totals(const dg_reader *reader, dg_text name, const char *what);

/* Reads one table, or several that have a title each. `separator` is 0 if it is not known. */
dungeon_status dg_read_tables(dg_reader *reader, dg_text text, char separator);
