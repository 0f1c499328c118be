/* The solution under test: a harness that takes many grids, or a program that takes one input. */
#pragma once

#include "check/check.h"
#include "run/os/os.h"

typedef struct subject {
    dg_subject base;       /* whose callbacks are run_trials and stop_process */
    const char **words;    /* of its command, up to a NULL */
    size_t form;           /* in which a program takes its grids */
    const char *name;      /* of the user's file or command */
    const char *copy_name; /* what messages call that file, or NULL */
    const char *scratch;   /* a folder of its own for temporary files, or NULL */
    const char *trouble;   /* why it could not be checked, or NULL */
    name_list notes;

    /* Its latest process, which may be a compiler. */
    bool is_running;
    double next_memory_check;
    capture heard[GRIDS];
    ending ending; /* once it is stopped */
} subject;

size_t run_trials(dg_subject *base, trial *list, size_t count, bool past_wrong);
void add_note(subject *s, const char *note);

/* Keeps the first reason. Returns false. */
bool give_up_because(subject *s, const char *reason);
#define give_up(s, ...) give_up_because(s, phrase(__VA_ARGS__))

/* ---- Its process ---- */

enum { MEMORY_LIMIT_MIB = 2048 };
typedef enum event { PROGRESSED, EXITED, TIMED_OUT, OUT_OF_MEMORY } event;

/* As start_child, but it gives up if that fails. */
bool start_process(subject *s, const char *const *words, stream out, const char *directory);

/* Waits for something to happen, by the deadline, while sending what it can of *unsent. */
event tend_process(subject *s, dg_text *unsent, double deadline);

/* Sends all the input, waits for the end, and stops it. */
event finish_process(subject *s, dg_text input, double seconds);

void catch_up(subject *s);           /* on what it has logged and printed so far */
void stop_process(dg_subject *base); /* with all that it started. What it printed is kept */

static inline dg_text captured(const subject *s, stream from) {
    return (dg_text){.at = s->heard[from].text, .end = s->heard[from].text + s->heard[from].length};
}

/* ---- Its log ---- */

/* Prints a program's messages safely, with the user's file in place of its copy. */
void print_log(FILE *out, dg_text rest, const subject *s, size_t most_lines);

/* If the log of a crash names an exception or a fault, makes that the trial's cause, with its line.
 */
void find_cause(trial *t, const subject *s);

/* The first error in what a compiler or a harness logged, with its line; or nothing. */
dg_words first_error(const subject *s);
