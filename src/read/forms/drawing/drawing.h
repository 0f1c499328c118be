/* Maps with a symbol for each cell. Their *rows* are found first: lines, or strings in code. Then
 * the rows are cut into maps, and what is only layout is told from what is cells. */
#pragma once

#include "read/reader.h"

typedef enum dg_spelling {
    DG_AS_DRAWN,
    DG_WITH_ESCAPES, /* as within a string */
    DG_AS_STRINGS    /* a string for each cell */
} dg_spelling;

/* Why some strings cannot be read as the map that they seem to be. */
typedef struct dg_flaw {
    const char *place; /* or NULL */
    const char *why;
} dg_flaw;

/* What a group of strings in code could be. Of all groups, those with the highest rank are read. */
typedef enum dg_rank {
    DG_NO_MAP,
    DG_ONE_ROW,
    DG_LEVEL_IN_COMMENT,
    DG_SEVERAL_ROWS,
    DG_STORED_ROW, /* one row, in a level file of version 1 */
    DG_LEVEL
} dg_rank;

typedef struct dg_drawn_row {
    dg_text text;
    dg_spelling spelling;
    bool begins_map;         /* as the first of a fence or a list does */
    bool is_quoted;          /* it is a whole string, and so a row even if it is blank */
    bool is_outdented;       /* it follows a docstring's quotes, and so lacks the others' margin */
    bool is_caption;         /* a title, a comment, a size or a ruled line, between two maps */
    bool is_after_separator; /* while its cells are being taken */
    /* The rest are only for the first row of a group of strings. */
    dg_rank rank;
    dg_text key;  /* its variable or key, which the other maps of its list share; or empty */
    dg_text name; /* the same, unless its record has a title */
    dg_flaw flaw;
} dg_drawn_row;

/* One symbol of a row, and the text that spells it. */
typedef struct dg_glyph {
    int64_t symbol;
    dg_text token;
} dg_glyph;

/* Takes one off a row, or is false at its end. */
bool dg_take_glyph(dg_drawn_row *row, dg_glyph *glyph);

/* ---- What a text is made of ---- */

/* A symbol is *named* if the legend has an entry for it, or it has a default. */
typedef struct dg_census {
    size_t marks;      /* all symbols but spaces and separators */
    size_t separators; /* , and ; unless they are named */
    size_t named;
    size_t walls;
    size_t scenery;   /* named, and neither a letter nor a digit, as # and . are */
    size_t strangers; /* letters and digits that are not named */
    uint32_t letters; /* a bit for each letter of the alphabet that is among the strangers */
    bool has_end[2];  /* by dg_end */
    bool has_required;
} dg_census;

dg_census dg_census_of(const dg_reader *reader, const dg_drawn_row *rows, size_t count);

static inline dg_census dg_census_of_text(const dg_reader *reader, dg_text text) {
    return dg_census_of(reader, &(dg_drawn_row){.text = text}, 1);
}

static inline bool dg_has_an_end(dg_census c) {
    return c.has_end[DG_START] || c.has_end[DG_GOAL];
}

/* Whether its strangers are three different letters or more, as words have. */
static inline bool dg_has_words(dg_census c) {
    return __builtin_popcount(c.letters) >= 3;
}

/* Whether a mark has no meaning at all, not even as `other`, and so may be punctuation. */
bool dg_is_unnamed(const dg_reader *reader, uint32_t mark);

/* A quick test that every drawing passes, and most grids of numbers fail. */
bool dg_may_be_drawing(const dg_reader *reader);

/* For a text that passed that test. It goes by the text's start, and the rows found there. */
bool dg_is_drawing(const dg_reader *reader, const dg_drawn_row *rows, size_t count);

/* ---- Finding the rows. The spool is of dg_drawn_row. ---- */

/* Takes the lines within fences, or else all. */
dungeon_status dg_find_lines(const dg_reader *reader, dg_text text, dg_spool *rows);

/* Takes and ranks each *group* of strings that would be one map, if the text is code. */
dungeon_status dg_find_strings(const dg_reader *reader, dg_text text, dg_spool *rows);

/* `is_argument` says that the group stands in round brackets, after `in`, or before a method. */
dg_rank dg_rank_of(const dg_reader *reader, const dg_drawn_row *rows, size_t count,
                   bool is_argument);

/* Drops the rows of all groups but those that are levels. */
dungeon_status dg_keep_levels(dg_reader *reader, dg_spool *spool);

/* Like dg_take_line, but CR CR LF, which some programs on Windows write, is one line end. */
dg_text dg_take_drawn_line(dg_text *text);

/* For the strings of one map. Fails or notes as for the code around a grid in brackets. */
dungeon_status dg_check_code_around_strings(dg_reader *reader, dg_text strings);

/* ---- Cutting them into maps ---- */

bool dg_is_caption(const dg_reader *reader, const dg_drawn_row *rows, size_t count, size_t index);

/* For the rows of one map: doubts those that may be a title, a comment or code. */
void dg_doubt_rows(dg_reader *reader, const dg_drawn_row *rows, size_t count);

/* ---- Their cells ---- */

/* The map that is being read, and how its cells stand in its rows. */
typedef struct dg_drawing {
    dg_reader *reader;
    dg_drawn_row *rows;
    size_t row_count, cols;
    bool keeps_spaces;  /* the legend names them, so every character is a cell */
    uint32_t separator; /* 0, or a comma or its like between the cells */
    size_t gap;         /* otherwise, the spaces between each two */
    bool is_ragged;
    uint64_t all_cells; /* of this map and those before it */
} dg_drawing;

/* For all rows of an input. */
uint32_t dg_find_separator(const dg_reader *reader, const dg_drawn_row *rows, size_t count);

bool dg_is_blank_row(const dg_drawing *drawing, const dg_drawn_row *row);

/* How many symbols a row has between its margins. */
size_t dg_width_of(dg_drawn_row row);

/* Takes the margin off, and sets `gap`, `cols` and `is_ragged`. It notes what it drops. */
void dg_lay_out(dg_drawing *drawing);

/* Takes a row's next cell. At its end that is a space with an empty token, and this is false. */
bool dg_take_drawn_cell(const dg_drawing *drawing, dg_drawn_row *row, dg_glyph *cell);

/* Fails if the spaces that pad a short line, or those joined to them, touch anything but walls. */
dungeon_status dg_check_padding(const dg_drawing *drawing);
