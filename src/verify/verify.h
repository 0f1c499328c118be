/* The front of verify/: whether a player can beat a level, as one row of a report. docs/levels.md
 * says what each field means. */
#pragma once

#include "base/base.h"

/* From the best to the worst. */
typedef enum dg_beatability {
    DG_BEATABLE,
    DG_NOT_PROVED,
    DG_UNBEATABLE,
    DG_UNREADABLE
} dg_beatability;

dg_names dg_beatability_name;

/* A number that does not apply, or is not proved, is DUNGEON_INFINITE. */
typedef struct dg_report_row {
    const char *file; /* borrowed; NULL if the level came from none */
    size_t grid;      /* from 1; 0 if the file could not be read */
    dg_beatability verdict;
    int64_t health, at_least, at_most, margin, least_cap;
    const char *reason;
    dungeon_choice has_soft_lock;
    char *soft_lock_route;
    char *message; /* NULL, or a sentence on why it fails */
} dg_report_row;

/* Fills in a row, but for its file and grid. `health` is the player's, or DUNGEON_INFINITE for the
 * cap. A level that cannot be solved gets a row too, so this fails only for want of memory, or if
 * the listener cancels. dg_clear_row must follow. */
dungeon_status dg_verify(const dungeon_grid *grid, const dungeon_options *options, int64_t health,
                         dg_listener listener, dg_report_row *row);

/* Likewise, for input that was refused. */
dungeon_status dg_reject(const dungeon_error *error, dg_report_row *row);

void dg_clear_row(dg_report_row *row);

/* With `is_strict`, a soft lock counts as unbeatable does, and one that is not ruled out as not
 * proved does. */
dg_beatability dg_counts_as(const dg_report_row *row, bool is_strict);

/* ---- A row as named values, for JSON, CSV and Python ---- */

typedef struct dg_field {
    const char *name;
    enum { DG_NULL, DG_NUMBER, DG_TRUTH, DG_STRING } type;
    int64_t number;
    const char *string;
} dg_field;

enum { DG_ROW_FIELDS = 12 };

void dg_list_fields(const dg_report_row *row, dg_field fields[DG_ROW_FIELDS]);
