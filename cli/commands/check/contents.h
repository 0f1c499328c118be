/* From files and folders to the solutions in them. */
#pragma once

#include "commands/check/entry.h"

/* How surely a file is a student's solution, from the least to the most. */
typedef enum claim {
    BUILD_OUTPUT,
    PROJECT_FILE, /* such as a README, a licence or a test */
    DOCUMENT,     /* or anything else that is not code */
    OTHER_CODE,
    NOTE_WITH_CODE, /* this and those below have something to check */
    STUB,
    SHAPED, /* a function of a grid, under another name than the judge's */
    BROKEN, /* it has that name, but no definition was found */
    SOLUTION
} claim;

/* What one file holds. */
typedef struct contents {
    const char *path;
    const char *student; /* or NULL */
    claim claim;
    bool is_unmatched;   /* --match left it out, so it was not read */
    const char *text;    /* as UTF-8 with plain line ends; NULL if it is no text */
    const char *trouble; /* why there is nothing to check, or NULL */
    name_list notes;
    solution *solutions;
} contents;

bool has_ending(const char *path, const char *endings);

/* Reads a file, and looks for the solutions in it. */
contents read_contents(const char *path, const settings *how);

/* Sets the solutions or the trouble, for a text. */
void look_for_solutions(contents *file, const settings *how);

void add_entry(entries *list, entry e);

/* Adds at least one entry. */
void add_file(entries *list, const contents *file, const settings *how);

/* Adds at least one for each student. Among several folders, a repository is one student's. */
void add_folder(entries *list, const char *path, bool is_one_of_several, const settings *how);
