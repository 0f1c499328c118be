/* Just enough of a reading of source code to find the solutions in it, and to cut one out. Every
 * edit only blanks characters, so places and line numbers stay those of the user's file. */
#pragma once

#include "io/io.h"

typedef enum dialect { AS_C, AS_JAVA, AS_RUST, AS_GO, AS_JAVASCRIPT, AS_PYTHON } dialect;

/* ---- Words ---- */

/* A copy with its comments blanked, and a 0 for each string. */
char *strip_code(const char *text, dialect d);
void blank(char *text, size_t from, size_t to); /* but for its line ends */

/* A name or one other character; empty at the end. */
dg_text take_token(const char **at);
bool is_name(dg_text token);
size_t count_marks(dg_text text, const char *marks);
bool is_word(dg_text token, const char *words); /* one of these, in their case */

/* The first place in the code where these words follow one another; a last word of * takes any
 * name. Gives the last word, or empty text. */
dg_text find_words(const char *code, const char *words);

/* ---- Outline ---- */

/* A declaration or statement, at the top of a file or in a scope: a class, namespace, module or
 * impl. */
typedef struct item {
    enum { FUNCTION, SCOPE, OTHER, DIRECTIVE } kind;
    dg_text text, parameters, body; /* the last two are empty where there are none */
    dg_text keyword;                /* of a scope; or the first word */
    dg_text names[8];               /* that it declares, its own first */
    size_t name_count;
    bool adds_to_name;          /* an impl or a namespace, so that it has no rivals */
    struct item *parent, *next; /* `next` goes through all of them, in order */
} item;

typedef struct outline {
    char *code;
    item *first;
} outline;

/* Of Python it lists only the classes, and the functions that are not inside others. */
outline outline_code(const char *text, dialect d);

/* Whether two define the same thing, so that no compiler would take both. */
bool are_rivals(const item *a, const item *b, dialect d);

/* A copy of the text with only the function and what it uses. */
char *slice_out(const char *text, const outline *o, const item *function, dialect d);

/* ---- Functions ---- */

/* The order of a function's parameters, as a solution has it. NULL unless the item is a function
 * that takes one thing, or that and two sizes. */
const char *order_of(const item *f, dialect d);

bool is_stub(const item *f); /* it does nothing but return a constant, or fail */
bool looks_like_solution(const item *f, dialect d); /* it takes a grid, and returns a number */

/* ---- Solutions ---- */

typedef struct solution {
    const struct language *language;
    const char *text;   /* of its file, or of its block in a note, on the same lines */
    const char *name;   /* of its function; NULL for a program */
    const char *title;  /* with its class */
    const char *order;  /* of its parameters: g for the grid, r rows, c columns, s C's row sizes */
    size_t place, line; /* of that name; the line is 0 if no definition was found */
    int rank;           /* the judge would run the last of the highest */
    bool is_stub;
    struct solution *next;
} solution;

/* Which functions count as solutions. */
typedef struct sought {
    /* The last takes the functions of a grid that the one before it leaves out. */
    enum { BY_JUDGES_NAME, BY_GIVEN_NAME, BY_SHAPE, BY_NAME_OR_SHAPE, AS_HELPER } by;
    const char *name; /* the given one, with or without its class */
} sought;

/* Adds the text's solutions to the end of a list. */
void find_solutions(const char *text, const struct language *l, sought which, solution **list);

/* The same for each block of code in Markdown, but for stubs. */
void find_solutions_in_note(const char *text, sought which, solution **list);

/* The cells that Jupyter would run, as one text. NULL if it is no notebook. */
const char *code_of_notebook(const char *text);

/* The item that defines a solution, or NULL. */
const item *item_of(const outline *o, const solution *s);
