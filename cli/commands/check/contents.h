/* From files and folders to the solutions in them. */
#pragma once

#include "commands/check/entry.h"

typedef enum role {
    SUBMISSION,
    COMPANION, /* a note, a report or a header: it is a submission only if no code goes with it */
    BUILD_OUTPUT
} role;

/* What one file holds. */
typedef struct contents {
    const char *path;
    role role;
    const char *text;    /* as UTF-8 with plain line ends; NULL if it is no text */
    const char *trouble; /* why there is nothing to check, or NULL */
    name_list notes;
    solution *solutions;
    bool is_guess; /* they were found by their shape, not by their names */
} contents;

bool has_ending(const char *path, const char *endings);

/* Sets the role, and the text or the trouble. */
contents read_contents(const char *path);

/* Sets the solutions or the trouble, for a text. */
void look_for_solutions(contents *file, const settings *how);

/* Each adds at least one entry for a submission. */
void add_file(entries *list, const contents *file, const settings *how);
void add_folder(entries *list, const char *path, const settings *how);
