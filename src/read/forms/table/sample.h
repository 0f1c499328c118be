/* A table's first lines, from which every guess about it is made. */
#pragma once

#include "read/forms/table/fields.h"
#include "read/reader.h"

enum { DG_SAMPLE_LINES = 48 };

typedef struct dg_sample {
    dg_survey lines[DG_SAMPLE_LINES];
    size_t count;
    dg_rulings rulings;
    size_t first_row; /* of cells; what comes before is a title or a header */
} dg_sample;

/* Takes a spreadsheet's "sep=;" line, if there is one, and returns its separator; else 0. */
char dg_take_separator_hint(dg_text *text);

/* Surveys the first lines that are not filler. Returns the separator, which it chooses for 0. */
char dg_take_sample(dg_sample *s, dg_text text, char separator);

/* Sets the decimal mark from a number that shows it, or from the kind of table, or leaves it open.
 */
void dg_find_decimal_mark(dg_reader *reader, const dg_sample *s, char separator);

/* Lets (4) be -4 if the rows have such cells, and no minus. */
void dg_find_accounting(dg_reader *reader, const dg_sample *s, char separator);

/* Fails, or notes, if one column of numbers could be a map with a digit for each cell. */
dungeon_status dg_check_for_digit_map(dg_reader *reader, const dg_sample *s);
