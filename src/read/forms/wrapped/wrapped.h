/* Tables that stand within other text: a comment, HTML or LaTeX. Each of these forms blanks its
 * markup in a copy of the text, and leaves the rest to the reader of tables. */
#pragma once

#include "read/forms/table/table.h"

enum { DG_WRAPPED_HEAD_BYTES = 1 << 18 }; /* within which such a table must begin */

/* Reads a grid in brackets if the text has one, since that is what a program would use. Otherwise
 * it calls `read_tables` on a copy of the text. `what` is like "the HTML table". */
dungeon_status dg_read_wrapped(dg_reader *reader, const char *what, const char *place,
                               dungeon_status (*read_tables)(dg_reader *reader));

/* Reads a table whose markup has become tabs and line ends, unless it has no digit. */
dungeon_status dg_read_blanked_table(dg_reader *reader, dg_text table);
