/* A grid on a terminal. Every mark is a character, so that colour only repeats what is said. */
#pragma once

#include "draw/showing.h"

typedef struct dg_screen {
    const dungeon_solution *solution;
    const dg_terminal *terminal;
    dg_map map;
} dg_screen;

void dg_put_shaded(const dg_screen *s, int shade, bool bold, const char *text);

/* In the colour of its key, or else its shade. The map must have a bin for each cell. */
void dg_put_cell(const dg_screen *s, size_t i, const char *text);

/* After a comma, and on a new line if need be. *column starts at 0. */
void dg_put_entry_of_list(const dg_screen *s, const char *entry, size_t *column);

/* The sign for some moves: an arrow for one, a double one for there and back, else a crossing. */
const char *dg_arrow_for(const dg_screen *s, unsigned moves);

/* A thing's letter or a one-way cell's arrow, which is % if it allows several moves; or NULL. */
const char *dg_letter_for(const dg_screen *s, dungeon_kind kind);

/* What a view writes for each mark. It has no such mark where the sign is NULL. */
typedef struct dg_signs {
    const char *route, *jump, *one_way, *used_up, *ends, *wall, *faded;
} dg_signs;

/* A line that says what the signs on this map mean. */
void dg_put_signs(const dg_screen *s, const char *heading, dg_signs signs);

/* Each of these draws the grid and its legend if it fits, and otherwise nothing. They take a map
 * with a bin for each cell. */
bool dg_draw_symbols(const dg_screen *s);
bool dg_draw_numbers(const dg_screen *s);

void dg_draw_heat(const dg_screen *s);

static inline char dg_stage_name(size_t number) {
    return (char)(number < 10 ? '0' + number : 'a' + number - 10);
}
