/* One solution to check, from finding it in a file to printing its verdict. */
#pragma once

#include "args/options.h"
#include "run/build_dir.h"

typedef struct entry {
    const char *name;     /* of the file, or of the command */
    const char *student;  /* in a folder; or NULL */
    const char **command; /* or NULL */
    const solution *solution;
    const char *trouble; /* if the file has none */
    name_list notes;
    bool is_one_of_several;
} entry;

typedef struct entries {
    entry *at;
    size_t count, capacity;
} entries;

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
} settings;

/* Checks it, prints the result, and returns the verdict. */
verdict check_entry(const entry *e, const settings *how, FILE *out);

/* The same for several, on all CPUs. It prints their results in order, and counts their verdicts.
 * False if it was interrupted, or after telling the user why not. */
bool check_entries(entries all, const settings *how, size_t counts[VERDICTS]);

/* The first line of CSV; and a result, in the style that the settings name. */
void print_csv_header(FILE *out);
void print_entry(const entry *e, const subject *s, const finding *f, const settings *how,
                 FILE *out);
