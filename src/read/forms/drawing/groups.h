/* Maps in source code: lists of strings, lists of lists of characters, and strings of several
 * lines. strings.c puts the strings into *groups*, each of which would be one map. levels.c tells
 * which of those are levels. */
#pragma once

#include "read/forms/drawing/drawing.h"

typedef struct dg_group {
    size_t first_row, row_count;
    dg_text key;      /* its variable or key, which the other maps of its list share; or empty */
    bool is_argument; /* it stands in round brackets, after `in`, or before a method */
    bool in_comment;
} dg_group;

typedef struct dg_groups {
    dg_spool list; /* of dg_group; none if the text is not code */
    dg_spool rows; /* of dg_drawn_row */
    bool are_bare; /* the text is lists of strings and nothing else, as a stack in JSON is */
} dg_groups;

dungeon_status dg_find_groups(const dg_reader *reader, dg_text text, dg_groups *groups);
