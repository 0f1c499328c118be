/* Words that every face uses for the same things. */
#ifndef DG_WORDS_H
#define DG_WORDS_H

#include "solve/problem.h"

typedef struct dg_words {
    char text[160];
} dg_words;

/* The obstacle's name in JSON. */
const char *dg_obstacle_name(dungeon_obstacle obstacle);

/* Why a problem is impossible, as the rest of a sentence. */
dg_words dg_obstacle_words(const dg_problem *problem, dungeon_obstacle obstacle, int64_t least_cap);

#endif
