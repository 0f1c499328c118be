/* What differs between systems in the command's files, its terminal and its signals.
 * The build takes posix.c or windows.c. A call that fails sets errno. All text is UTF-8. */
#pragma once

#include <stdatomic.h>

#include "draw/draw.h"
#include "files/files.h"

enum { MOST_PATH = DG_MOST_PATH };

/* Comes first: catches signals, and makes the standard streams carry bytes as they are. From then
 * on stderr may be buffered. */
void set_up_system(void);

/* ---- Leaving nothing behind when a fault or a signal ends the command ---- */

/* With the status 2. Streams may be left unflushed. */
_Noreturn void exit_in_trouble(void);

/* What to say, before exiting with 2, if a mapped file can no longer be read. Windows lets no such
 * file shrink. */
extern const char *_Atomic lost_file_message;

/* Work that has more to clean up sets `defers_signals`. Ctrl-C and its kin then only make
 * `pending_signal` other than 0. That work polls it, and ends with die_if_signalled. */
extern atomic_bool defers_signals;
extern atomic_int pending_signal;
void die_if_signalled(void);

/* ---- The terminal ---- */

bool is_terminal(FILE *stream);

/* What the system knows of it, whatever the environment says. The width is 0 if it is not known. */
dg_terminal terminal_of(FILE *stream);

/* ---- A mapped file ---- */

bool read_at(FILE *file, void *bytes, size_t count, uint64_t offset); /* all of them */

/* Starts to fetch a part of a mapped file from the disk. */
void fetch_pages(const char *from, size_t count);

/* ---- Paths and folders ---- */

/* Absolute, without links, and with / between its parts. */
bool find_real_path(const char *path, char real[MOST_PATH]);

bool make_folder(const char *path);
bool make_unique_folder(char *pattern); /* which ends in XXXXXX */

bool move_folder(const char *from, const char *to); /* over one that is empty, or over none */
void remove_path(const char *path);                 /* a file, a link or an empty folder */

/* ---- The draft: a file that is gone if the command ends before it is put in its place ---- */

/* `pattern` ends in XXXXXX. It becomes the draft's path, and must last. */
FILE *open_draft(char *pattern, const char *target);
bool place_draft(FILE *draft, const char *path, const char *target); /* which closes it */
