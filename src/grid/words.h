/* A level's rule of movement, its keys and its kinds, in words. */
#pragma once

#include "grid/moves.h"

/* How he may move, as in "right or down". */
dg_words dg_moving_words(const dg_level *level);

/* A sentence on the cells that he comes back to, after a space; or nothing if he cannot. */
dg_words dg_repeating_words(const dg_level *level);

/* The end of a sentence that begins "walls seal every way". */
dg_words dg_sealed_words(const dg_level *level);

/* For one of a kind's counts: "the red key", "3 red keys" or "3 keys named b". */
dg_words dg_keys_words(const dg_level *level, unsigned name, uint16_t count);

/* The name with this number, safe to print. Where there is none, it is the number, but 0 is no
 * name. */
dg_words dg_name_words(const char *const *names, unsigned name);
