/* What a legend leaves unsaid. */
#pragma once

#include "read/reader.h"

enum { DG_LISTED_UNKNOWNS = 24 };

/* The first few tiles without a meaning or, for a drawing, indexes of symbols. It starts zeroed. */
typedef struct dg_unknowns {
    int64_t cells[DG_LISTED_UNKNOWNS];
    uint64_t times[DG_LISTED_UNKNOWNS];
    size_t count;
    bool has_more;
    const char *place; /* of the first, or NULL */
} dg_unknowns;

void dg_count_unknown(dg_unknowns *unknowns, int64_t cell, const char *place);

/* The message holds a legend to fill in. */
dungeon_status dg_refuse_unknowns(const dg_reader *reader, const dg_unknowns *unknowns);

/* A note for a door or a lock whose name no key has, which may be mistyped. */
void dg_note_missing_keys(dg_reader *reader);
