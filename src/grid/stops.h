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

    /* If it keeps them, the stops so far. Only their places and cells are set. */
    bool keeps_stops;
    dungeon_stop *stops;
    dg_visit *visits;
    size_t count, room;
    dg_spool used;        /* of dungeon_place: the cells that he has used up */
    dg_tally tally;       /* of the whole walk */
    dg_tally round;       /* of the round of a loop that he is in */
    int64_t deepest_fall; /* from a peak of the tally */
    dg_visit next;        /* the next stop's */
    uint64_t unfolded;    /* moves in long loops whose rounds cannot be left out */
    int64_t skipped_gain; /* of all rounds that were */
} dg_walker;

/* dg_close_walker must follow. It frees the text, stops and visits, unless they were made NULL. */
dungeon_status dg_open_walker(dg_walker *walker, const dg_level *level, const char *moves,
                              bool keeps_stops);
void dg_close_walker(dg_walker *walker);

/* Forgets the last walk, and goes as far as the rules allow. */
dungeon_status dg_find_stops(dg_walker *walker, dungeon_place start);
