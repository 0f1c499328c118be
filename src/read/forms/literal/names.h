/* The functions and methods whose effect on a grid is known. Names are matched whole, in either
 * case, with or without their module, object or type arguments. */
#pragma once

#include "base/text.h"

typedef enum dg_effect {
    DG_UNKNOWN_EFFECT,
    DG_CONSTRUCTS, /* a collection of its arguments, as listOf does */
    DG_CASTS,      /* one value */
    DG_KEEPS,      /* gives the same cells back */
    DG_USES_UP,    /* solves, tests or prints it */
    DG_REARRANGES,
    DG_TAKES_COLUMNS
} dg_effect;

dg_effect dg_effect_of(dg_text name);

static inline bool dg_is_constructor(dg_text name) {
    return dg_effect_of(name) == DG_CONSTRUCTS;
}
