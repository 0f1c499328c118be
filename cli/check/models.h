/* Models of the classic wrong solutions. */
#ifndef CHECK_MODELS_H
#define CHECK_MODELS_H

#include "check/trial.h"

typedef struct model {
    const char *name;  /* in JSON; variants of one mistake share it */
    const char *words; /* the rest of "It answers as ... would." */
    int64_t (*answer)(const trial *t, int variant);
    int variant;
    bool is_subtle; /* right on most small grids */
} model;

extern const model all_models[]; /* up to one without words */

typedef struct mistake {
    const char *name; /* NULL if no model fits */
    char sentence[200];
} mistake;

/* Judges by probes that the solution has been put to. A model must match every one, and so be
 * wrong in the same way on several. */
mistake name_mistake(const trial *probes, size_t count);

#endif
