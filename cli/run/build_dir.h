/* A temporary directory in which a copy of the user's code is fitted with a harness and built. */
#pragma once

#include "run/code/code.h"
#include "run/subject.h"

typedef struct build_dir {
    subject *subject;
    const solution *solution;
    const char *tool;
    const char *directory;
    outline outline;      /* of the part of the code that is being tried; a language may edit it */
    const item *function; /* the solution's, in the outline; or NULL */
    int rescue;           /* 0, or which of the language's last resorts to try */
} build_dir;

/* Builds the solution in a new directory, and sets up the subject or gives up on it. */
void build_solution(subject *s, const solution *code, const char *directory);

/* ---- For the languages ---- */

typedef struct language {
    const char *name, *endings;
    dialect dialect;
    const char *signs;   /* runs of words that no language before it has, with | between */
    const char *tools;   /* any one of these will do */
    const char *package; /* Debian's, that has one */
    const char *harness; /* its files in cli/run/harness, which are written before it is built */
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

/* These give up if they fail, and nothing is compiled or run after that. The second is for the
 * user's code, whose lines must have kept their numbers. */
void write_file(build_dir *dir, const char *name, const char *text);
void write_copy(build_dir *dir, const char *name, const char *text);

/* Runs a compiler in the directory. What it printed is then the subject's log. */
bool compile(build_dir *dir, const char *const *words);
void run_with(build_dir *dir, const char *const *words);

bool has(const build_dir *dir, const char *words);
void rename_main(build_dir *dir, const char *words);

/* The scopes around an item, with `joint` between them. */
const char *scopes_of(const item *it, const char *joint);

/* Where the user's file is, for what it includes or imports from beside it. */
const char *home(const build_dir *dir);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
