/* Judges the code around a literal, which is never run. What is known to change the grid is
 * refused, and a call that is not known gets a note. These look at characters, and never far, since
 * any language may come. */
#pragma once

#include "read/reader.h"

enum { DG_MAX_NESTING = 64 }; /* of brackets */

typedef enum dg_effect {
    DG_UNKNOWN_EFFECT,
    DG_CONSTRUCTS, /* a collection of its arguments, as listOf does */
    DG_CASTS,      /* one value */
    DG_KEEPS,      /* gives the same cells back */
    DG_USES_UP,    /* solves, tests or prints it */
    DG_REARRANGES,
    DG_TAKES_COLUMNS
} dg_effect;

/* Names are matched whole, in either case, with or without their module, object or types. */
dg_effect dg_effect_of(dg_text name);

static inline bool dg_is_constructor(dg_text name) {
    return dg_effect_of(name) == DG_CONSTRUCTS;
}

/* `value` is a grid, or brackets around one, from the opening bracket to just after its match.
 * Judges the function that they belong to, and any operator, index or method beside them. Clears
 * *is_passed_on unless that function is known to give the grid back. */
dungeon_status dg_check_code_around(dg_reader *reader, dg_text value, bool *is_passed_on);

void dg_note_call(dg_reader *reader, dg_text name);

/* The name that the value is given, as in `name = np.array(value)`; or empty text. */
dg_text dg_assigned_name(const dg_reader *reader, const char *value);

/* The same for a level's name, which may also be a key, as in `"cave": value`. */
dg_text dg_name_of(const dg_reader *reader, const char *value);

/* Fails if the statement that begins at `place` changes the variable of this name. */
dungeon_status dg_check_statement(const dg_reader *reader, const char *place, dg_text name);

/* Fails if the open grid is smaller than its declaration, as in int g[3][3] = {{1}}. C would fill
 * the rest with zeros. */
dungeon_status dg_check_declared_size(const dg_reader *reader, const char *value);

/* These take a later word that mentions the grid's variable. The first tells whether it is a
 * function's own parameter of that name. The second gives a note if the code there may change the
 * grid, and then returns true. `call` is the round bracket around the word, or NULL. */
bool dg_is_parameter(const dg_reader *reader, dg_text word);
bool dg_note_change(dg_reader *reader, dg_text word, dg_text name, const char *call);
