/* A level's keys and kinds, in words. */
#pragma once

#include "grid/moves.h"

/* For one of a kind's counts: "the red key", "3 red keys" or "3 keys named b". */
dg_words dg_keys_words(const dg_level *level, unsigned name, uint16_t count);

/* The name with this number, safe to print. Where there is none, it is the number, but 0 is no
 * name. */
dg_words dg_name_words(const char *const *names, unsigned name);
