/* From a route's text to its stops. */
#pragma once

#include "grid/solution.h"

/* Follows one route, perhaps from several starts in turn. */
typedef struct dg_walker {
    const dg_level *level;
    dg_knight knight;
    char *text;            /* the route without white space, and its straight moves in capitals */
    bool has_diagonals;    /* small letters that pair up are read as diagonals */
    bool passed_diagonals; /* they all pair up, but were read as straight moves */

    bool keeps_stops;
    dg_spool stops;         /* of dungeon_stop, with all but their needs */
    dungeon_stop next;      /* what is already known of the next one */
    size_t count;           /* of stops so far, kept or not */
    size_t death, lowest;   /* the stops at which he dies, and at which the running sum is lowest */
    dg_spool used;          /* of dungeon_place: the cells that he has used up */
    dg_tally tally;         /* of the whole walk */
    dg_tally round;         /* of the round of a loop that he is in */
    int64_t deepest_fall;   /* from a peak of the tally */
    uint64_t looping_moves; /* in long loops whose rounds cannot be left out */
    int64_t skipped_gain;   /* of all rounds that were left out */
} dg_walker;

/* dg_close_walker must follow. It frees the text and the stops, unless they were taken. */
dungeon_status dg_open_walker(dg_walker *walker, const dg_level *level, const char *moves);
void dg_close_walker(dg_walker *walker);

/* Forgets the last walk, and goes as far as the rules allow, dead or alive. */
dungeon_status dg_find_stops(dg_walker *walker, dungeon_place start, int64_t health);
