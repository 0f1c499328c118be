/* What differs between systems in starting, feeding and stopping programs.
 * The build takes posix.c or windows.c. */
#pragma once

#include "io/io.h"

/* Comes before any child or worker is started. */
void prepare_for_children(void);

/* For every child from now on, which may include those of other workers. */
void set_variable(const char *name, const char *value);

/* The first of some programs that is on the PATH, as a word for start_child; or NULL. There are
 * spaces between the names. */
const char *find_program(const char *names);

/* Makes a C compiler give its program the 8 MiB of stack that it would have on a judge. */
extern const char judges_stack_flag[];

/* ---- The child: a program, with all that it starts. Each worker has one at a time. ---- */

/* The child's pipes. It writes to the first three, and reads GRIDS. LOG is its stderr. A harness
 * opens GRIDS and REPLIES by the names in the variables DUNGEON_GRIDS and DUNGEON_REPLIES, so that
 * the code in it can print, and read, what it likes. */
typedef enum stream { REPLIES, LOG, PRINTS, GRIDS, STREAMS, NOWHERE = STREAMS } stream;

/* The start of what came through a pipe, and as much of its end. */
enum { MOST_PIECE = 4096 };
typedef struct capture {
    char text[4 * MOST_PIECE];
    size_t length;
} capture;

void capture_piece(capture *into, const char *piece, size_t size); /* in process.c */

/* `words` end with a NULL, and no shell sees them. `out` is where its stdout goes. If that is
 * REPLIES, its stdin is GRIDS, which is closed once nothing is left to send. It works in
 * `directory`, and keeps its temporary files in `scratch`; either may be NULL. Returns why it could
 * not start, or NULL. */
const char *start_child(const char *const *words, stream out, const char *directory,
                        const char *scratch);

/* Sends what it can of *unsent, and takes up to a piece from each of the other pipes. It waits up
 * to so long for any of that to be possible. Returns whether anything came. */
bool exchange_with_child(dg_text *unsent, capture heard[GRIDS], int milliseconds);

bool child_has_exited(void);
uint64_t childs_memory(void); /* in bytes, with its descendants'; 0 if it is not known */

typedef struct ending {
    int status;     /* 0 only if it exited with that */
    dg_words fault; /* such as "signal 11 (Segmentation fault)"; empty if it exited */
} ending;

/* Kills it and its descendants, and waits for them. */
ending stop_child(void);

/* ---- A function that runs beside this one: in a process of its own, or on Windows a thread ----
 */

typedef struct worker {
    int (*run)(struct worker *self);
    int result; /* of that, from 0 to 99; negative if it failed or was killed */
    intptr_t id;
} worker;

bool start_worker(worker *w); /* or sets errno */

/* Waits a few milliseconds for it, and passes a pending signal on to it. Once this has returned
 * true, the result is set, and it must not be called again. */
bool worker_has_ended(worker *w);
