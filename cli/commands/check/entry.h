/* One row of `dungeon check`, from finding a file to printing the verdict on its solution. */
#pragma once

#include "args/options.h"
#include "run/build_dir.h"

typedef struct settings {
    dg_limits limits;
    uint64_t seed;
    double timeout;
    bool as_program; /* a file reads its grids on stdin, in this form: */
    size_t form;
    bool all, is_alone; /* the second: there is one solution, so stderr may tell of it */
    trials own;         /* to try in place of the plan */
    name_list globs;
    const char *function; /* to check in place of the judge's, or NULL */
    enum { IN_FULL, AS_LINE, AS_JSON_ROW, AS_CSV_ROW } style;
    const char *temporary;     /* the user's folder for temporary files */
    char workspace[MOST_PATH]; /* ours in that, which is removed at the end */
} settings;

/* How surely a file is a student's solution, from the least to the most. */
typedef enum claim {
    UNMATCHED, /* --match left it out, so it was not read */
    BUILD_OUTPUT,
    PROJECT_FILE, /* such as a README, a licence or a test */
    DOCUMENT,     /* or anything else that is not code */
    OTHER_CODE,
    NOTE_WITH_CODE, /* this and those below have something to check */
    STUB,
    SHAPED, /* a function of a grid, under another name than the judge's */
    BROKEN, /* it has that name, but no definition was found */
    SOLUTION
} claim;

/* A file or a command. */
typedef struct entry {
    const char *name;     /* its path, or its first word */
    const char *student;  /* in a folder; or NULL */
    const char **command; /* or NULL */
    claim claim;
    const char *text;    /* as UTF-8 with plain line ends; NULL if it is no text */
    const char *trouble; /* why there is nothing to check, or NULL */
    name_list notes;
    const solution *solution; /* the first in the file, until add_file has chosen one */
    bool is_one_of_several;   /* of its file */
    size_t number;            /* its place in its list */
} entry;

typedef struct entries {
    entry *at;
    size_t count, capacity;
} entries;

/* ---- Finding them ---- */

/* Reads a file, and looks for the solutions in it. */
entry read_entry(const char *path, const settings *how);
void look_for_solutions(entry *file, const settings *how); /* in its text; or sets its trouble */

void add_entry(entries *list, entry e);
void add_file(entries *list, entry file, const settings *how); /* once or, with --all, more often */

/* Adds at least one for each student. Among several folders, a repository is one student's. */
void add_folder(entries *list, const char *path, bool is_one_of_several, const settings *how);

/* ---- Checking them ---- */

/* Checks it, prints the result, and returns the verdict. */
verdict check_entry(const entry *e, const settings *how, FILE *out);

/* The same for several, on all CPUs. It prints their results in order, and counts their verdicts.
 * False if it was interrupted, or after telling the user why not. */
bool check_entries(entries all, const settings *how, size_t counts[VERDICTS]);

#define CSV_HEADER "file,solution_line,verdict,grid,expected,got,cause,mistake,memory,notes,student"
