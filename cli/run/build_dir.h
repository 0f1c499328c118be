/* A temporary directory in which a copy of the user's code is fitted with a harness and built. */
#pragma once

#include "run/code/code.h"
#include "run/subject.h"

typedef struct build_dir {
    subject *subject;
    const solution *solution;
    const char *tool;
    char directory[MOST_PATH]; /* empty until it is made */
    char *source;         /* the part of the code that is being tried; a language may edit it */
    outline outline;      /* of that */
    const item *function; /* the solution's, in the outline; or NULL */
    int rescue;           /* 0, or which of the language's last resorts to try */
} build_dir;

/* Builds the solution, and sets up the subject or gives up on it. close_build_dir must follow. */
void open_build_dir(build_dir *dir, subject *s, const solution *code);
void close_build_dir(build_dir *dir);

/* ---- For the languages ---- */

typedef struct language {
    const char *name, *endings;
    dialect dialect;
    const char *signs;   /* runs of words that no language before it has, with | between */
    const char *tools;   /* any one of these will do */
    const char *package; /* Debian's, that has one */
    bool (*build)(build_dir *dir); /* false if it does not compile, or after give_up */
    int rescues;
} language;

extern const language *const all_languages[]; /* up to a NULL */
dg_names language_name;

/* Each gives NULL if there is none. */
const language *language_of_file(const char *path);
const language *guess_language(const char *text);

/* A file of cli/run/harness, which the build embeds. */
const char *harness_file(const char *name);

/* What a compiler is to call the program. Only Windows minds the ending. */
#define PROGRAM "program.exe"

char *path_in(const build_dir *dir, const char *name);
bool write_file(build_dir *dir, const char *name, const char *text);
bool write_harness(build_dir *dir, const char *name);

/* The user's code, as a file of this name. Its lines must have kept their numbers. */
bool write_copy(build_dir *dir, const char *name, const char *text);

/* Runs a compiler in the directory. What it printed is then the subject's log. */
bool compile(build_dir *dir, const char *const *words);
void run_with(build_dir *dir, const char *const *words);

bool has(const build_dir *dir, const char *words);
void blank_out(build_dir *dir, dg_text in_code);
void rename_main(build_dir *dir, const char *words);

/* The scopes around an item, with `joint` between them. */
const char *scopes_of(const item *it, const char *joint);

/* Where the user's file is, for what it includes or imports from beside it. */
const char *home(const build_dir *dir);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
