/* What the command reads and writes. A fault in its usage, its input or its output ends it on the
 * spot, through `die`. So most functions of the command cannot fail, and it frees little. */
#pragma once

#include "io/os/os.h"

enum { EXIT_ANSWERED = 0, EXIT_NEGATIVE = 1, EXIT_TROUBLE = 2, EXIT_UNPROVED = 3 };

static inline int exit_for(bool answered) {
    return answered ? EXIT_ANSWERED : EXIT_NEGATIVE;
}

static inline int exit_for_solution(const dungeon_solution *solution) {
    return dg_is_unproved(solution) ? EXIT_UNPROVED : exit_for(!solution->obstacle);
}

/* ---- Everything that goes to stderr ---- */

/* A file's name or another word of the user's, safe to print. */
dg_sentences shown(const char *word);
const char *quoted(const char *word); /* only its start */

/* Whether it has only ASCII letters, digits and these marks, which a shell takes as they are. */
bool is_made_of(const char *word, const char *marks);

/* For %.*s. */
#define TEXT(text) (int)dg_length(text), (text).at

/* Prints "NAME: " and the message. The name is a file's, or else "dungeon". */
void remark(const char *name, const char *format, ...) DG_PRINTF(2, 3);

/* The same, and then they exit with EXIT_TROUBLE. An unfinished output file is removed. */
#define die_at(name, ...) (remark(name, __VA_ARGS__), exit_in_trouble())
#define die(...) die_at("dungeon", __VA_ARGS__)

/* The same for a library's error, with its place in the input `name`, which may be NULL. */
_Noreturn void die_of(const char *name, const dungeon_error *error);

/* Draws a bar once work has gone on for half a second, if stderr is a terminal. Each thread has
 * its own. */
void show_progress(double done);
void erase_progress(void);
void silence_progress(void);

/* ---- Paths and folders. These tell the user nothing, and set errno. ---- */

const char *temporary_directory(void);
void remove_tree(const char *path); /* it follows no link */

/* ---- The GRID operand, or a legend: a file, or the operand itself ---- */

typedef dg_file source;

/* An operand that names no file stands for itself if it looks like a grid, or if `may_be_text` is
 * set. It stays open to the end. */
source *open_source(const char *operand, uint64_t spool_limit, bool may_be_text);

/* Dies unless a mapped file still holds all that was read from it. Call it before giving a result.
 */
void check_source(const source *s);

/* Whether open_source has read this file, under any name. */
bool has_been_read(dg_identity file);

/* ---- The one output. A file is written beside its place and then renamed, so that it appears
 * whole or not at all. ---- */

/* The index of the one among `endings`, such as ".csv .npy", that `path` has. It is `otherwise` for
 * stdout, and for a pipe or device with none of them. */
size_t choose_ending(const char *path, const char *endings, size_t otherwise);

FILE *open_output(const char *path); /* NULL and - stand for stdout */
void check_output(FILE *out);        /* dies if a write has failed */
void close_output(FILE *out);

/* A user's text as one field of a CSV file. NULL is an empty one. */
void put_csv_text(const char *text, FILE *out);

/* ---- A grid of numbers, row by row, as CSV, .npy or JSON ---- */

/* In the order of GRID_ENDINGS. */
typedef enum grid_form { AS_CSV, AS_NPY, AS_JSON } grid_form;
#define GRID_ENDINGS ".csv .npy .json"

typedef struct grid_writer {
    FILE *out;
    grid_form form;
    dungeon_type type; /* of a .npy file: int32, int64 or float64 */
    size_t rows, cols;
    size_t count; /* of grids, if it is a stack; else 0 */
    bool has_begun;
    size_t grid, row, col; /* of the next number in a text */
} grid_writer;

/* Writes the next numbers, in any portions. DUNGEON_INFINITE becomes nan or null. */
void write_numbers(grid_writer *writer, const int64_t *numbers, size_t count);

/* ---- What needs a library that may be missing. Without it, the call names the remedy. ---- */

extern const bool has_png;

dungeon_status write_png(const dungeon_solution *solution, dg_showing showing, const char *name,
                         FILE *out);

/* ---- Memory that lasts to the end, for small needs. A lack of it is fatal. ---- */

void *keep_memory(size_t size); /* zeroed */

/* An array that holds these `count` items and has room for another. */
void *keep_room(void *items, size_t count, size_t *capacity, size_t item_size);

typedef struct name_list {
    const char **at;
    size_t count, capacity;
} name_list;

void append_name(name_list *list, const char *name); /* which it does not copy */

char *phrase(const char *format, ...) DG_PRINTF(1, 2);
