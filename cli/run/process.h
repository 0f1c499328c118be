/* Starts programs without a shell, feeds and drains them, and leaves none running. */
#pragma once

#include "run/os/os.h"

enum { MEMORY_LIMIT_MIB = 2048 };

/* The start of what a program printed, and as much of its end. */
typedef struct capture {
    char text[16384];
    size_t length;
} capture;

static inline dg_text captured(const capture *c) {
    return (dg_text){.at = c->text, .end = c->text + c->length};
}

typedef struct process {
    child *child; /* NULL if none is running */
    capture replied, logged, printed;
    ending ending; /* once it is stopped */
    double next_memory_check;
} process;

/* Returns why it could not start, or NULL. */
const char *start_process(process *p, const launch *plan);

typedef enum event { PROGRESSED, EXITED, TIMED_OUT, OUT_OF_MEMORY, INTERRUPTED } event;

/* Waits for something to happen, by the deadline, while writing what it can of *unsent. */
event tend_process(process *p, dg_text *unsent, double deadline);
void catch_up(process *p); /* on what it has logged and printed so far */

/* Kills it and all that it started. What it printed is kept. */
void stop_process(process *p);
