/* Splits a table's line into fields, and says what each one looks like. */
#pragma once

#include "read/number.h"

typedef struct dg_splitter {
    dg_text rest;
    char separator; /* ',', ';', '\t', '|' for any vertical bar, or ' ' for runs of spaces */
    bool done;
    dg_text whole; /* the latest field, as it was written */
} dg_splitter;

dg_splitter dg_split(dg_text line, char separator);

/* Gives the next field, without its quotes, emphasis, label and surrounding space. */
bool dg_next_field(dg_splitter *splitter, dg_text *field);

/* Whether a line holds nothing but space and separators, a box's border or a code fence. */
bool dg_is_filler(dg_text line);

/* Whether a line is like `| -- | -- |`, which is walls unless it is a ruling. */
bool dg_is_row_of_dashes(dg_text line);

/* Which of a table's rows of dashes are no walls. */
typedef struct dg_rulings {
    const char *under_header; /* NULL, or the one that Markdown has there */
    bool are_all;             /* the table begins with one that is drawn as a border: |--|--| */
} dg_rulings;

static inline bool dg_is_ruling(dg_rulings rulings, dg_text line) {
    return line.at == rulings.under_header || (rulings.are_all && dg_is_row_of_dashes(line));
}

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

/* Whether words begin at this field, which the splitter has just given, and no cell follows them.
 */
bool dg_begins_remark(dg_splitter splitter, dg_text field);

/* A line, summed up without any remark on its right. */
typedef struct dg_survey {
    dg_text line;
    size_t count[DG_LOOKS];
    size_t remark_fields;
    size_t lead;   /* empty fields before the first that is not */
    size_t width;  /* fields up to the last that is not empty */
    dg_text first; /* that is not empty */
    dg_look first_look, second_look;
    bool counts_up;      /* from that field on, they are 0, 1, 2... or 1, 2, 3... */
    bool rest_counts_up; /* from the one after it on */
} dg_survey;

dg_survey dg_survey_line(dg_text line, char separator);

static inline size_t dg_filled(const dg_survey *line) {
    size_t fields = 0;
    for (int look = DG_LOOKS_NUMBER; look < DG_LOOKS; look++)
        fields += line->count[look];
    return fields;
}

static inline size_t dg_numeric(const dg_survey *line) {
    return line->count[DG_LOOKS_NUMBER] + line->count[DG_LOOKS_MISTYPED];
}

/* Whether a line is a remark, and no row with slips in it, in a table `width` fields wide. */
bool dg_is_prose(const dg_survey *line, size_t width);
bool dg_is_comment(const dg_survey *line, size_t width);

/* Sets *value if the field is a whole number. */
bool dg_field_integer(dg_text field, int32_t *value);
