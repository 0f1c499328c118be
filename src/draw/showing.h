/* What a drawing tells, whatever it is drawn on. */
#pragma once

#include "draw/map.h"

/* The solution with the route that is to be drawn. It borrows from both arguments. */
dungeon_solution dg_as_shown(const dungeon_solution *solution, dg_showing showing);
dg_words dg_headline(const dungeon_solution *solution, dg_showing showing);

/* Where he dies on the shown route and by how much, or that he is stuck after it; or nothing. */
dg_sentences dg_failure_words(const dungeon_solution *solution, dg_showing showing,
                              const dg_map *map);

/* ---- Things: the cells that have an icon ---- */

typedef struct dg_thing {
    uint32_t flag;
    const char *name;
    const char *letter; /* where a cell has no symbol */
} dg_thing;

enum { DG_THINGS = 6 };

extern const dg_thing dg_things[DG_THINGS]; /* the most telling first */

/* NULL if it is none of them. */
static inline const dg_thing *dg_first_thing(uint32_t flags) {
    for (const dg_thing *thing = dg_things; thing < dg_things + DG_THINGS; thing++)
        if (flags & thing->flag)
            return thing;
    return NULL;
}

/* For one flag of a kind. Things of one name, which may be empty, have one colour. */
uint32_t dg_thing_colour(const dg_level *level, dungeon_kind kind, uint32_t flag);
dg_words dg_thing_name(const dg_level *level, dungeon_kind kind, uint32_t flag);

/* What a cell does, as in "-6:key-red". It is empty for a wall and for plain ground. */
dg_words dg_meaning_words(const dg_level *level, size_t cell);

enum { DG_MOST_LISTED = 64 };

/* It starts zeroed. */
typedef struct dg_symbol_list {
    size_t cell, count;
    uint32_t listed[DG_MOST_LISTED];
} dg_symbol_list;

/* The next symbol of a drawn map that does something, with its meaning, as in "M -8". */
bool dg_next_symbol_meaning(const dg_level *level, dg_symbol_list *list, dg_words *entry);
