/* What differs between systems in starting, feeding and stopping programs.
 * The build takes posix.c or windows.c. */
#pragma once

#include "base/base.h"

/* Comes before any child or worker is started. */
void prepare_for_children(void);

/* The first of some programs that is on the PATH, as a word for start_child; or NULL. There are
 * spaces between the names. */
const char *find_program(const char *names);

/* Makes a C compiler give its program the 8 MiB of stack that it would have on a judge. */
extern const char judges_stack_flag[];

/* ---- A program, with all that it starts ---- */

/* A harness opens the pipes that the variables DUNGEON_GRIDS and DUNGEON_REPLIES name, so that the
 * code in it can print, and read, what it likes; its stdout is dropped unless it is watched. A
 * command has grids and replies on stdin and stdout. A compiler only logs. */
typedef enum wiring { AS_HARNESS, AS_WATCHED_HARNESS, AS_COMMAND, AS_COMPILER } wiring;

typedef enum stream { GRIDS, REPLIES, LOG, PRINTS, STREAMS } stream;

/* Where stdout goes. STREAMS stands for nowhere. */
static inline stream stdout_for(wiring how) {
    return (stream[]){[AS_HARNESS] = STREAMS,
                      [AS_WATCHED_HARNESS] = PRINTS,
                      [AS_COMMAND] = REPLIES,
                      [AS_COMPILER] = LOG}[how];
}

typedef struct launch {
    const char *const *words; /* up to a NULL. No shell sees them */
    wiring how;
    const char *directory;        /* or NULL */
    const char *const *variables; /* each NAME=VALUE, up to a NULL; they are added to ours */
} launch;

typedef struct ending {
    int status;     /* 0 only if it exited with that */
    dg_words fault; /* such as "signal 11 (Segmentation fault)"; empty if it exited */
} ending;

typedef struct child child;

/* NULL after setting *why_not. */
child *start_child(const launch *plan, const char **why_not);

/* Waits a moment, or until it has printed or, if `is_sending`, can take more. */
void await_child(child *c, bool is_sending);

/* Neither waits. Each returns how many bytes it moved. */
size_t send_to_child(child *c, dg_text grids);
size_t take_from_child(child *c, stream from, char *bytes, size_t most);

void end_childs_input(child *c); /* after what has been sent */
bool child_has_exited(child *c);
uint64_t childs_memory(const child *c); /* in bytes, with its descendants'; 0 if it is not known */

/* Kills it and its descendants, waits for them, and frees it. */
ending stop_child(child *c);

/* ---- A function that runs beside this one: in a process of its own, or on Windows a thread ----
 */

typedef struct worker {
    int (*run)(struct worker *self); /* gives a result from 0 to 99, or -1 */
    intptr_t id;
} worker;

bool start_worker(worker *w); /* or sets errno */

/* Says so once. The result is negative if the worker died. */
bool worker_has_ended(worker *w, int *result);

/* Makes pending_signal true in the worker too. */
void pass_signal_to(const worker *w);

void rest_a_moment(void);
