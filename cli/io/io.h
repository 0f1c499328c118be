/* What the command reads and writes. Each function that returns false has told the user why. */
#pragma once

#include "draw/draw.h"
#include "io/os/os.h"

enum { EXIT_ANSWERED = 0, EXIT_NEGATIVE = 1, EXIT_TROUBLE = 2, EXIT_UNPROVED = 3 };

static inline int exit_for(bool answered) {
    return answered ? EXIT_ANSWERED : EXIT_NEGATIVE;
}

static inline int exit_for_solution(const dungeon_solution *solution) {
    return dg_is_unproved(solution) ? EXIT_UNPROVED : exit_for(!solution->obstacle);
}

/* For several levels. */
static inline int worse_exit(int a, int b) {
    return a == EXIT_TROUBLE || b == EXIT_TROUBLE ? EXIT_TROUBLE : DG_MAX(a, b);
}

/* ---- Everything that goes to stderr ---- */

/* A file's name or another word of the user's, safe to print. */
typedef struct printable {
    char text[1024];
} printable;

printable shown(const char *word);

/* For %.*s. */
#define TEXT(text) (int)dg_length(text), (text).at

/* Prints "dungeon: " and the message. Returns false. */
bool complain(const char *format, ...) DG_PRINTF(1, 2);

/* Prints "NAME: " and the message. */
void remark(const char *name, const char *format, ...) DG_PRINTF(2, 3);

/* Prints a library error, with its place in the input `name`, which may be NULL. */
bool report_error(const char *name, const dungeon_error *error);

/* Draws a bar once work has gone on for half a second, if stderr is a terminal. Each thread has
 * its own. */
void show_progress(double done);
void erase_progress(void);
void silence_progress(void);

/* ---- Paths and folders. These tell the user nothing, and set errno. ---- */

const char *temporary_directory(void);
void name_draft(draft *d); /* sets a pattern for a hidden file beside its target */

typedef struct name_list {
    const char **at;
    size_t count, capacity;
} name_list;

void append_name(name_list *list, const char *name); /* which it does not copy */

void remove_tree(const char *path); /* it follows no link */

/* ---- The GRID operand, or a legend: a file, or the operand itself ---- */

typedef dg_file source;

/* An operand that names no file stands for itself if it looks like a grid, or if `may_be_text` is
 * set. close_source must follow. */
bool open_source(source *s, const char *operand, uint64_t spool_limit, bool may_be_text);

/* Whether a mapped file still holds all that was read from it. Ask before giving a result. */
bool source_is_whole(const source *s);

void close_source(source *s);

/* Whether open_source has read this file, under any name. */
bool has_been_read(dg_identity file);

/* ---- Output that appears whole or not at all: it is written beside its place, then renamed ----
 */

typedef struct output {
    FILE *file;
    const char *name;
    draft draft; /* empty for stdout, a pipe or a device */
    int failure; /* the errno of the first write that failed */
} output;

/* Sets *index to the one among `endings`, such as ".csv .npy", that `path` has. It stays as it is
 * for NULL, -, and a pipe or device with none of them. */
bool choose_ending(const char *path, const char *endings, size_t *index);

/* NULL and - stand for stdout. */
bool open_output(output *out, const char *path);
bool write_output(output *out, const void *bytes, size_t count); /* close_output tells a failure */

/* Puts the file in place if `complete` and every write worked; otherwise removes it. */
bool close_output(output *out, bool complete);

bool flush_stdout(void);

/* A user's text as one field of a CSV file. NULL is an empty one. */
void put_csv_text(const char *text, FILE *out);

/* ---- A grid of numbers, row by row, as CSV, .npy or JSON ---- */

/* In the order of GRID_ENDINGS. */
typedef enum grid_form { AS_CSV, AS_NPY, AS_JSON } grid_form;
#define GRID_ENDINGS ".csv .npy .json"

typedef struct grid_writer {
    output *out;
    grid_form form;
    dungeon_type type; /* of a .npy file: int32, int64 or float64 */
    size_t rows, cols;
    size_t count;          /* of grids, if it is a stack; else 0 */
    size_t grid, row, col; /* of the next number */
    size_t used;
    char buffer[1 << 16];
} grid_writer;

/* Writes the next numbers, in any portions. DUNGEON_INFINITE becomes nan or null. False if a write
 * failed.
 */
bool write_numbers(grid_writer *writer, const int64_t *numbers, size_t count);

/* ---- What needs a library that may be missing. Without it, the call names the remedy. ---- */

extern const bool has_png;

dungeon_status write_png(const dungeon_solution *solution, dg_showing showing, const char *name,
                         FILE *out, dungeon_error *error);

/* ---- Memory that lasts to the end, for small needs. A lack of it is fatal. ---- */

void *keep_memory(size_t size); /* zeroed */

/* An array that holds these `count` items and has room for another. */
void *keep_room(void *items, size_t count, size_t *capacity, size_t item_size);

char *phrase(const char *format, ...) DG_PRINTF(1, 2);
