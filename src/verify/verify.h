/* The front of verify/: whether a player can beat each level in some files, as the rows of a
 * report. docs/reference.md says what each field means. */
#pragma once

#include "files/files.h"

/* From the best to the worst. */
typedef enum dg_beatability {
    DG_BEATABLE,
    DG_NOT_PROVED,
    DG_UNBEATABLE,
    DG_UNREADABLE
} dg_beatability;

/* A number that does not apply, or is not proved, is DUNGEON_INFINITE. Any string may be NULL. */
typedef struct dg_report_row {
    char *file, *name;
    size_t grid; /* from 1; 0 if the file could not be read */
    size_t line; /* or 0 */
    dg_beatability verdict;
    int64_t health, at_least, at_most, margin, least_cap;
    const char *reason;
    char *message; /* a sentence on why it fails */
    char *notes;   /* a line each */
    dungeon_choice has_soft_lock;
    char *soft_lock_route;
    dungeon_place soft_lock_start;
    bool has_several_starts;
    dungeon_place *unreachable;
    size_t unreachable_count;
} dg_report_row;

/* One thing to verify: the first of these that is set. */
typedef struct dg_target {
    const char *path;           /* of a file or a folder */
    const dungeon_input *input; /* with `index`: a level that has been read already */
    size_t index;
    dg_text text; /* or stdin, if this is not set either */
} dg_target;

/* The caller sets the first part, and leaves the rest zeroed. dg_free_report must follow. */
typedef struct dg_report {
    const dg_settings *settings;
    dg_listing listing;         /* for its globs; it then counts the hidden files */
    const char *const *legends; /* paths of files that are no levels */
    size_t legend_count;
    dg_opening opening;
    size_t chosen_grid; /* of each file, from 1; or 0 for all */
    /* A soft lock then counts as unbeatable does, and one that is not ruled out as not proved. */
    bool is_strict;
    unsigned threads;
    dg_listener listener;

    dg_spool rows; /* of dg_report_row */
    dg_beatability worst;
} dg_report;

/* What cannot be read or solved gets a row too. So this fails only for want of memory, or if the
 * listener cancels. */
dungeon_status dg_verify(dg_report *report, const dg_target *targets, size_t count);
void dg_free_report(dg_report *report);

/* ---- A row as named values, for JSON, CSV and Python ---- */

typedef struct dg_field {
    const char *name;
    enum { DG_NULL, DG_NUMBER, DG_TRUTH, DG_STRING, DG_LINES, DG_PLACE, DG_PLACES } type;
    int64_t number; /* or how many places there are */
    const char *string;
    const dungeon_place *places;
} dg_field;

enum { DG_ROW_FIELDS = 17 };

void dg_list_fields(const dg_report_row *row, dg_field fields[DG_ROW_FIELDS]);
