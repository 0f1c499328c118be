/* Just enough of a reading of source code to find the solutions in it, and to cut one out. Every
 * edit only blanks characters, so places and line numbers stay those of the user's file. */
#pragma once

#include "io/io.h"

typedef enum dialect { AS_C, AS_JAVA, AS_RUST, AS_GO, AS_JAVASCRIPT, AS_PYTHON } dialect;

/* ---- Words ---- */

/* A copy with its comments blanked. A string is blanked too, but for a 0 where it begins. */
char *strip_code(const char *text, dialect d);
void blank(char *text, size_t from, size_t to); /* but for its line ends */

/* A name or one other character; empty at the end. */
dg_text take_token(const char **at);
bool is_name(dg_text token);
size_t count_marks(dg_text text, const char *marks);
bool is_word(dg_text token, const char *words); /* one of these, in their case */

bool mentions(dg_text code, const char *words); /* any of these, as a whole word */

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
    bool adds_to_name;          /* an impl or a namespace, of which several may have one name */
    struct item *parent, *next; /* `next` goes through all of them, in order */
    enum item_state { UNUSED, WANTED, KEPT, BARRED, INNER } state; /* for slice_out alone */
} item;

typedef struct outline {
    char *text; /* a copy, which may be edited */
    char *code; /* that, stripped. The items point into it */
    dialect dialect;
    item *first, *last;
} outline;

/* Of Python it lists only the classes, and the functions that are not inside others. */
outline outline_code(const char *text, dialect d);

/* Blanks the part of the text that lies where this part of the code does. */
void blank_out(const outline *o, dg_text in_code);

/* Whether the function, or a scope around it, is defined twice, which no compiler would take. */
bool has_rival(const outline *o, const item *function);

/* Blanks all of the text but the function and what it uses. */
void slice_out(const outline *o, const item *function);

/* ---- Functions ---- */

/* The order of a function's parameters, as a solution has it. NULL unless the item is a function
 * that takes one thing, or that and two sizes. */
const char *order_of(const item *f, dialect d);

bool is_stub(const item *f); /* it does nothing but return a constant, or fail */
bool looks_like_solution(const item *f, dialect d); /* it takes a grid, and returns a number */

/* ---- Solutions ---- */

/* Why a function may be a solution. One that has the shape takes a grid and returns a number. */
typedef enum role {
    NO_ROLE,
    IS_HELPER = 1, /* it has the shape, but another such function calls it */
    HAS_SHAPE = 2,
    HAS_NAME = 4 /* the judge's, or the one that the user gave */
} role;

typedef struct solution {
    const struct language *language;
    const char *text;   /* of its file, or of its block in a note, on the same lines */
    const char *name;   /* of its function; NULL for a program */
    const char *title;  /* with its class */
    const char *order;  /* of its parameters: g for the grid, r rows, c columns, s C's row sizes */
    size_t place, line; /* of that name; the line is 0 if no definition was found */
    int rank;           /* of several, the last that has the highest is checked */
    bool is_stub;
    struct solution *next;
} solution;

/* The first function in a text that has one of these roles, or NULL. `name` is the user's, with or
 * without its class, or NULL. Without a language the text is Markdown, whose stubs do not count. */
solution *find_solutions(const char *text, const struct language *l, const char *name,
                         unsigned roles);

/* Takes the next block of code off Markdown, and gives it on the same lines, with its language; or
 * NULL if there is none. `text` is the whole note. */
const char *take_block(const char *text, dg_text *rest, const struct language **l);

/* The cells that Jupyter would run, as one text. NULL if it is no notebook. */
const char *code_of_notebook(const char *text);

/* The item that defines a solution, or NULL. */
const item *item_of(const outline *o, const solution *s);
