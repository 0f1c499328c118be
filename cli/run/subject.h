/* The solution under test: a harness that takes many grids, or a program that takes one input. */
#pragma once

#include "check/check.h"
#include "io/io.h"
#include "run/process.h"

enum { MOST_VARIABLES = 8 };

typedef struct subject {
    dg_subject base;       /* whose callbacks are the next two functions */
    const char **words;    /* of its command, up to a NULL */
    size_t form;           /* in which a program takes its grids */
    const char *name;      /* of the user's file or command */
    const char *copy_name; /* what messages call that file, or NULL */
    process process;
    const char *trouble;    /* why it could not be checked, or NULL */
    const char *saved_grid; /* the file that holds the grid on which it failed, or NULL */
    name_list notes;
    const char *variables[MOST_VARIABLES + 1]; /* for its compilers, and for itself */
} subject;

size_t run_trials(dg_subject *base, trial *list, size_t count, bool past_wrong);
void reset_subject(dg_subject *base);

/* Keeps the first reason. Returns false. */
bool give_up_because(subject *s, const char *reason);
#define give_up(s, ...) give_up_because(s, phrase(__VA_ARGS__))

void add_note(subject *s, const char *note);
void set_variable(subject *s, const char *name, const char *value);

/* Starts a program as the subject's process, or gives up. `directory` may be NULL. */
bool start_for(subject *s, const char *const *words, wiring how, const char *directory);

/* Prints a program's messages safely, with the user's file in place of its copy. */
void print_log(FILE *out, dg_text rest, const subject *s, size_t most_lines);

/* If the log of a crash names an exception or a fault, makes that the trial's cause, with its line.
 */
void find_cause(trial *t, const subject *s);

/* The first error in what a compiler or a harness logged, with its line; or nothing. */
dg_words first_error(const subject *s);
