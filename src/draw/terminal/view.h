/* A grid on a terminal. Every mark is a character, so that colour only repeats what is said. */
#pragma once

#include "draw/map.h"
#include "draw/showing.h"

enum { DG_MOST_ROWS = 100 }; /* that are printed cell by cell */
enum { DG_ON_ROUTE = 1, DG_AT_START = 2, DG_AT_GOAL = 4, DG_TIGHTEST = 8, DG_USED_UP = 16 };

/* What the route does in a bin. */
typedef struct dg_bin_marks {
    uint8_t flags;
    uint8_t exits; /* a bit for each of dg_moves that it leaves by */
    char stage;    /* 0, or the name of the first stage that ends here */
} dg_bin_marks;

typedef struct dg_screen {
    const dungeon_solution *solution;
    const dg_terminal *terminal;
    dg_map map;
    dg_bin_marks *marks;
    bool has_used; /* cells */
    bool shows_health;
} dg_screen;

void dg_put_shaded(const dg_screen *s, int shade, bool bold, const char *text);

/* In the colour of its key, or else its shade. The map must have a bin for each cell. */
void dg_put_cell(const dg_screen *s, size_t i, const char *text);

/* After a comma, and on a new line if need be. *column starts at 0. */
void dg_put_entry_of_list(const dg_screen *s, const char *entry, size_t *column);

/* The sign for some moves: an arrow for one, a double one for there and back, else a crossing. */
const char *dg_arrow_for(const dg_screen *s, unsigned moves);

/* The part of a legend that says what ! is, if any cell has it. */
dg_words dg_alert_legend(const dg_screen *s);

/* Each of these draws the grid and its legend if it fits, and otherwise nothing. They take a map
 * with a bin for each cell. */
bool dg_draw_symbols(const dg_screen *s);
bool dg_draw_numbers(const dg_screen *s);

void dg_draw_heat(const dg_screen *s);

/* Under free movement: where each stage leads, and a chart of the health in one line. */
void dg_draw_itinerary(const dg_screen *s);

static inline char dg_stage_name(size_t number) {
    return (char)(number < 10 ? '0' + number : 'a' + number - 10);
}
