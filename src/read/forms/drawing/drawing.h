/* Maps with a symbol for each cell. Their *rows* are found first: lines, or strings in code. Then
 * the rows are cut into maps, and what is only layout is told from what is cells. */
#pragma once

#include "read/reader.h"

typedef enum dg_spelling {
    DG_AS_DRAWN,
    DG_WITH_ESCAPES, /* as within a string */
    DG_AS_STRINGS    /* a string for each cell */
} dg_spelling;

typedef struct dg_drawn_row {
    dg_text text;
    dg_spelling spelling;
    bool begins_map;   /* as the first of a fence or a list does */
    bool is_quoted;    /* it is a whole string, and so a row even if it is blank */
    bool is_outdented; /* it follows a docstring's quotes, and so lacks the others' margin */
} dg_drawn_row;

/* One symbol of a row, and the text that spells it. */
typedef struct dg_glyph {
    int64_t symbol;
    dg_text token;
} dg_glyph;

/* Takes one off a row, or is false at its end. */
bool dg_take_any_glyph(dg_drawn_row *row, dg_glyph *glyph);

/* The same, and quick for an ASCII character that nothing joins onto. */
static inline bool dg_take_glyph(dg_drawn_row *row, dg_glyph *glyph) {
    const char *const at = row->text.at;
    if (row->spelling != DG_AS_DRAWN || dg_length(row->text) < 2 || (at[0] | at[1]) & 0x80)
        return dg_take_any_glyph(row, glyph);
    *glyph = (dg_glyph){.symbol = *at, .token = {at, at + 1}};
    row->text.at++;
    return true;
}

/* Whether a symbol has an entry in the legend, or a default. */
bool dg_is_known_symbol(const dg_legend *legend, int64_t symbol);

/* Whether it has no meaning at all, not even as `other`, and so may be punctuation. */
bool dg_is_unnamed(const dg_legend *legend, uint32_t mark);

/* Like dg_take_line. But some programs on Windows end one with two carriage returns and a line
 * feed. */
dg_text dg_take_drawn_line(dg_text *text);

/* Each of these adds dg_drawn_row to a spool. The first takes the lines within fences, or else all.
 */
dungeon_status dg_find_lines(const dg_reader *reader, dg_text text, dg_spool *rows);

/* How well some strings in code would do as a map. */
typedef enum dg_fitness {
    DG_UNFIT,
    DG_OF_ONE_LENGTH, /* but with symbols that are mostly unknown */
    DG_ONE_KNOWN_ROW,
    DG_KNOWN_ROWS
} dg_fitness;

/* Takes the strings that fit best, if they fit at least so well. *passed is NULL, or the place of
 * some others that might be a map too. */
dungeon_status dg_find_strings(const dg_reader *reader, dg_text text, dg_fitness least,
                               dg_spool *rows, const char **passed);

/* For the strings of one map. Fails or notes as for the code around a grid in brackets. */
dungeon_status dg_check_code_around_strings(dg_reader *reader, dg_text strings);

/* Whether text without a legend may be code that holds a map. */
bool dg_may_hold_strings(dg_text text);

/* Whether two rows of numbers in brackets follow one another. */
bool dg_has_list_of_rows(dg_text text);

/* Whether the map is numbers with separators between them, which another form must read. The rows
 * are what would be drawn otherwise. */
bool dg_holds_tiles(const dg_reader *reader, const dg_drawn_row *rows, size_t count);

/* How the cells of one map stand in its rows. */
typedef struct dg_drawing {
    dg_drawn_row *rows;
    size_t row_count, cols;
    bool keeps_spaces;  /* the legend names them, so every character is a cell */
    uint32_t separator; /* 0, or a comma or its like between the cells */
    size_t gap;         /* otherwise, the spaces between each two */
    bool has_margin;    /* which was taken off the rows */
    bool is_ragged;
} dg_drawing;

/* For all rows of an input. */
uint32_t dg_find_separator(const dg_legend *legend, const dg_drawn_row *rows, size_t count);

bool dg_is_blank_row(const dg_drawing *drawing, const dg_drawn_row *row);

/* How many symbols a row has between its margins. */
size_t dg_width_of(dg_drawn_row row);

/* Takes the margin off, and sets the gap, the columns and whether it is ragged. */
void dg_lay_out(dg_drawing *drawing);

/* Takes a row's next cell. At its end that is a space with an empty token, and this is false. */
bool dg_take_drawn_cell(const dg_drawing *drawing, dg_drawn_row *row, dg_glyph *cell);

/* Whether a row is a title, a comment or a contest's size line, which stands between maps. */
bool dg_is_caption(const dg_legend *legend, const dg_drawn_row *rows, size_t count, size_t index);

bool dg_is_benchmark_map(dg_text text);
