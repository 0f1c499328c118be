/* A grid on a terminal, in the most detailed of three views that fits. Every mark is a character,
 * so that colour only repeats what is said. */
#include "draw/map.h"

enum { MOST_ROWS = 100, HEAT_ROWS = 40, MOST_THINGS = 24 };
enum { BLACK = 16, WHITE = 231, DARK_GREY = 236, GREY = 248 };
/* Bits of a bin's exits. */
enum { RIGHT = 1, DOWN = 2, LEFT = 4, UP = 8 };
enum { DOWN_RIGHT = 16, DOWN_LEFT = 32, UP_LEFT = 64, UP_RIGHT = 128 };

typedef struct screen {
    FILE *out;
    const dg_terminal *terminal;
    const dg_level *level;
    const dg_map *map;
} screen;

/* The nearest of the 216 colours that nearly every terminal has. */
static unsigned code_of(uint32_t colour) {
    unsigned code = 0;
    for (int bits = 16; bits >= 0; bits -= 8)
        code = 6 * code + (DG_MAX(colour >> bits & 255, 55) - 35) / 40;
    return 16 + code;
}

static void put_coloured(const screen *s, unsigned ink, unsigned paper, bool bold,
                         const char *text) {
    if (s->terminal->colour)
        fprintf(s->out, "\033[%s38;5;%u;48;5;%um%s\033[0m", bold ? "1;" : "", ink, paper, text);
    else
        fputs(text, s->out);
}

static void put_shaded(const screen *s, int shade, bool bold, const char *text) {
    if (shade == DG_WALL_SHADE)
        put_coloured(s, WHITE, DARK_GREY, bold, text);
    else
        put_coloured(s, BLACK, shade == DG_FADED_SHADE ? GREY : code_of(dg_shade_colour(shade)),
                     bold, text);
}

/* In the colour of its thing, or else its shade. The map must have a bin for each cell. */
static void put_cell(const screen *s, size_t i, const char *text) {
    const dg_thing thing = dg_first_thing(s->level, dg_kind_of(s->level, i));
    if (thing.flag && thing.flag != DUNGEON_REQUIRED)
        put_coloured(s, WHITE, code_of(thing.colour), true, text);
    else
        put_shaded(s, s->map->shades[i], s->map->bins[i].flags & DG_ON_ROUTE, text);
}

/* After a comma, and on a new line if need be. *column starts at 0. */
static void put_entry_of_list(const screen *s, const char *entry, size_t *column) {
    const bool wraps = *column && *column + 3 + strlen(entry) > s->terminal->width;
    fprintf(s->out, "%s%s", wraps ? ",\n" : *column ? ",  " : "", entry);
    *column = strlen(entry) + (wraps || !*column ? 0 : *column + 3);
}

/* A thing's letter or a one-way cell's arrow, which is % if it allows several moves; or NULL. */
static const char *letter_for(const screen *s, dungeon_kind kind) {
    static const char *const arrows[][2] = {
        {"r", "\u21d2"}, {"d", "\u21d3"}, {"l", "\u21d0"}, {"u", "\u21d1"}, {"%", "%"}};
    const unsigned moves = kind.leave ? kind.leave : kind.enter;
    if (kind.flags & DG_THINGS)
        return dg_first_thing(s->level, kind).letter;
    return moves ? arrows[moves & (moves - 1) ? 4 : __builtin_ctz(moves)][s->terminal->unicode]
                 : NULL;
}

/* What a view writes for each mark. It has no such mark where the sign is NULL. */
typedef struct view_signs {
    const char *route, *jump, *one_way, *used_up, *ends, *wall, *faded;
} view_signs;

/* A line that says what the signs on this map mean. */
static void put_signs(const screen *s, const char *heading, view_signs signs) {
    const dg_map *map = s->map;
    dg_sentences line = {""};
    if (map->walk.stop_count)
        dg_append(&line, "  %s route", signs.route);
    if (signs.jump && map->has_jump)
        dg_append(&line, "  %s he jumps from it", signs.jump);
    if (signs.one_way && s->level->kinds.flags & DG_ONE_WAY)
        dg_append(&line, "  %s one way", signs.one_way);
    if (signs.used_up && map->has_used)
        dg_append(&line, "  %s used up", signs.used_up);
    if (signs.ends)
        dg_append(&line, "  %s", signs.ends);
    if (map->stages)
        dg_append(&line, "  1 end of a stage");
    if (map->alert)
        dg_append(&line, "  ! %s", map->alert);
    if (signs.wall && map->has_wall)
        dg_append(&line, "  %s wall", signs.wall);
    if (signs.faded && map->has_faded)
        dg_append(&line, "  %s %s", signs.faded, map->faded);
    if (*line.text)
        fprintf(s->out, "%s%s\n", heading, line.text + 2);
}

/* The sign for some moves: an arrow for one, a double one for there and back, else a crossing. */
static const char *arrow_for(const screen *s, unsigned moves) {
    static const char *const both_ways[][2] = {
        {"=", "\u2194"}, {"|", "\u2195"}, {"\\", "\u2921"}, {"/", "\u2922"}};
    if (!moves)
        return " ";
    const unsigned first = (unsigned)__builtin_ctz(moves);
    if (moves == 1U << first)
        return dg_moves[first].arrows[s->terminal->unicode];
    if (moves == (1U << first | 1U << dg_opposite(first)))
        return both_ways[first % 2 + first / 4 * 2][s->terminal->unicode];
    return "+";
}

static char stage_name(size_t number) {
    return (char)(number < 10 ? '0' + number : 'a' + number - 10);
}

/* ---- A drawn map in its own symbols. Each has a column beside it for what the route does there.
 * Where that does not fit, arrows take the place of the ground. ---- */

enum { ROW_NUMBER_WIDTH = 4, COLUMNS_PER_NUMBER = 5 };

/* Whether a character takes two columns, as emoji and the scripts of East Asia do. */
static bool is_wide(uint32_t c) {
    return (c >= 0x2e80 && c < 0xd7a4) || (c >= 0xff01 && c <= 0xff60) || c >= 0x1f300 ||
           c == 0x2b1b || c == 0x2b1c || c == 0x2b50;
}

static dg_words mark_of(const screen *s, size_t i) {
    const dg_bin m = s->map->bins[i];
    const dungeon_kind kind = dg_kind_of(s->level, i);
    if (m.flags & DG_ALERTED || m.stage)
        return dg_words_of("%c", m.stage ? stage_name(m.stage) : '!');
    if (m.flags & (DG_USED_UP | DG_JUMPED_FROM))
        return dg_words_of(m.flags & DG_USED_UP ? "*" : "~");
    if (m.flags & DG_AT_GOAL)
        return dg_words_of("%s", kind.symbol == 'G' ? " " : "G");
    if (m.flags & DG_AT_START && kind.symbol != 'S' && (!m.exits || m.value || dg_is_ground(kind)))
        return dg_words_of("S");
    if (s->map->shades[i] == DG_FADED_SHADE && !m.exits)
        return dg_words_of("-");
    const dungeon_kind ways = {.enter = kind.enter, .leave = kind.leave};
    const char *one_way = m.exits ? NULL : letter_for(s, ways);
    return dg_words_of("%s", one_way ? one_way : arrow_for(s, m.exits));
}

static void put_symbol(const screen *s, size_t row, size_t col, size_t width) {
    const size_t i = row * s->map->cols + col;
    const dungeon_kind kind = dg_kind_of(s->level, i);
    const dg_words symbol = dg_symbol_at(s->level, row, col), mark = mark_of(s, i);
    const char *padding = width == 3 && !is_wide(kind.symbol) ? " " : "";
    const bool gives_way = s->map->bins[i].flags & DG_ON_ROUTE && !(kind.flags & DG_THINGS) &&
                           !dg_is_one_of((uint32_t)*mark.text, " *");
    if (width > 1)
        put_cell(s, i, dg_words_of("%s%s%s", symbol.text, padding, mark.text).text);
    else
        put_cell(s, i, gives_way ? mark.text : symbol.text);
}

static void explain_symbols(const screen *s, bool has_room) {
    dg_symbol_list list = {0};
    size_t column = 0;
    for (dg_words entry; dg_next_symbol_meaning(s->level, &list, &entry);)
        put_entry_of_list(s, entry.text, &column);
    if (column)
        fputc('\n', s->out);
    const dg_words arrows = dg_words_of("%s %s +", arrow_for(s, RIGHT), arrow_for(s, RIGHT | LEFT));
    if (has_room)
        put_signs(s, "right of a symbol:  ",
                  (view_signs){.route = arrows.text,
                               .jump = "~",
                               .one_way = s->terminal->unicode ? "\u21d2" : "r d l u",
                               .used_up = "*",
                               .faded = "-"});
    else if (s->map->walk.stop_count)
        put_signs(s, "in place of a symbol:  ", (view_signs){.route = arrows.text});
}

/* Draws nothing unless it fits. */
static bool draw_symbols(const screen *s) {
    const size_t rows = s->map->rows, cols = s->map->cols,
                 room = s->terminal->width - ROW_NUMBER_WIDTH;
    size_t width = 2;
    for (size_t i = 0; i < rows * cols; i++) {
        if (dg_kind_of(s->level, i).symbol >= 0x80 && !s->terminal->unicode)
            return false;
        width = is_wide(dg_kind_of(s->level, i).symbol) ? 3 : width;
    }
    width = width == 2 && 2 * cols > room ? 1 : width;
    if (width * cols > room)
        return false;
    int used = 0;
    for (size_t c = 0; c + (width < 2 && c > 9) < cols; c += COLUMNS_PER_NUMBER)
        used +=
            fprintf(s->out, "%*s%zu", DG_MAX(ROW_NUMBER_WIDTH + (int)(c * width) - used, 1), "", c);
    for (size_t r = 0; r < rows; r++) {
        fprintf(s->out, "\n%3zu ", r);
        for (size_t c = 0; c < cols; c++)
            put_symbol(s, r, c, width);
    }
    fputs("\n\n", s->out);
    explain_symbols(s, width > 1);
    return true;
}

/* ---- A small grid, as its numbers with arrows between them ---- */

enum { CELL_EXTRA = 5 }; /* columns beside a number: two marks, two brackets and an arrow */

static void put_number(const screen *s, size_t i) {
    const int flags = s->map->bins[i].flags, shade = s->map->shades[i];
    const char *edges = shade == DG_FADED_SHADE && !s->map->showing.needs ? "()" : "  ";
    edges = flags & DG_USED_UP ? "{}" : flags & DG_ON_ROUTE ? "[]" : edges;
    const char *letter = letter_for(s, dg_kind_of(s->level, i));
    const bool is_bare = letter && !s->map->bins[i].value;
    /* An arrow has one column, but several bytes. */
    const dg_words value =
        is_bare ? dg_words_of("%*s%s", s->map->longest - 1, "", letter)
                : dg_words_of("%*s", s->map->longest, dg_value_words(s->map->bins[i].value).text);
    dg_words before = {" "};
    if (flags & (DG_AT_START | DG_AT_GOAL))
        before = dg_words_of(flags & DG_AT_START ? "S" : "G");
    else if (letter && !is_bare)
        before = dg_words_of("%s", letter);
    else if (s->map->bins[i].stage)
        before = dg_words_of("%c", stage_name(s->map->bins[i].stage));
    const char *after = flags & DG_ALERTED ? "!" : flags & DG_JUMPED_FROM ? "~" : " ";
    put_cell(s, i,
             dg_words_of("%s%c%s%c%s", before.text, edges[0], value.text, edges[1], after).text);
    if ((i + 1) % s->map->cols)
        fputs(arrow_for(s, (s->map->bins[i].exits & RIGHT) | (s->map->bins[i + 1].exits & LEFT)),
              s->out);
}

/* The line under a row, with the moves between it and the next. */
static void put_gap(const screen *s, size_t row, int width) {
    const dg_bin *above = s->map->bins + row * s->map->cols, *below = above + s->map->cols;
    int used = 0;
    fputc('\n', s->out);
    for (size_t k = 0; k + 1 < 2 * s->map->cols; k++) {
        const size_t c = k / 2;
        const unsigned moves =
            k % 2 ? (above[c].exits & DOWN_RIGHT) | (above[c + 1].exits & DOWN_LEFT) |
                        (below[c].exits & UP_RIGHT) | (below[c + 1].exits & UP_LEFT)
                  : (above[c].exits & DOWN) | (below[c].exits & UP);
        const int column = (int)(c + 1) * width + (k % 2 ? 2 : -1);
        if (!moves)
            continue;
        fprintf(s->out, "%*s%s", column - used, "", arrow_for(s, moves));
        used = column + 1;
    }
}

/* Draws nothing unless it fits. */
static bool draw_numbers(const screen *s) {
    const size_t rows = s->map->rows, cols = s->map->cols;
    const int width = s->map->longest + CELL_EXTRA;
    if (2 + cols * (size_t)width > s->terminal->width)
        return false;
    fputs("   ", s->out);
    for (size_t c = 0; c < cols; c++)
        fprintf(s->out, "%*zu", width - (c ? 0 : 3), c);
    for (size_t r = 0; r < rows; r++) {
        fprintf(s->out, "\n%2zu ", r);
        for (size_t c = 0; c < cols; c++)
            put_number(s, r * cols + c);
        if (r + 1 < rows)
            put_gap(s, r, width);
    }
    fputs("\n\n", s->out);
    put_signs(s, "",
              (view_signs){.route = "[ ]",
                           .jump = "~",
                           .used_up = "{ }",
                           .ends = "S start  G goal",
                           .wall = "X",
                           .faded = s->map->showing.needs ? "." : "( )"});
    return true;
}

/* ---- A grid of any size, as a heat map ---- */

static const char *heat_glyph(const screen *s, int shade) {
    static const char *const levels[] = {"==", "--", "- ", ". ", "+ ", "++", "##"};
    if (shade >= DG_WALL_SHADE)
        return shade == DG_WALL_SHADE ? "XX" : "  ";
    return s->terminal->colour ? "  " : levels[shade * 7 / DG_WALL_SHADE];
}

static void draw_heat(const screen *s) {
    const dg_map *map = s->map;
    const char *route = s->terminal->unicode ? "\u2588\u2588" : "@@";
    for (size_t i = 0; i < map->rows * map->cols; i++) {
        const int marks = map->bins[i].flags;
        /* By three bits of its flags: DG_AT_START, DG_AT_GOAL and DG_ALERTED. */
        static const char *const badges[] = {NULL, "SS", "GG", "SS", "!!", "S!", "G!", "S!"};
        const char *badge = badges[marks % DG_USED_UP / DG_AT_START],
                   *glyph = marks & DG_ON_ROUTE ? route : heat_glyph(s, map->shades[i]);
        const char stage[] = {stage_name(map->bins[i].stage), ' ', 0};
        badge = !badge && map->bins[i].stage ? stage : badge;
        put_shaded(s, badge ? DG_WALL_SHADE : map->shades[i], badge, badge ? badge : glyph);
        if ((i + 1) % map->cols == 0)
            fputc('\n', s->out);
    }
    fprintf(s->out, "\n%s %s ", map->showing.needs ? "needs" : "cells",
            dg_value_words(map->least).text);
    for (int i = 0; i < 7; i++) {
        const int shade = dg_shade_on_scale(map, i, 7);
        put_shaded(s, shade, false, heat_glyph(s, shade));
    }
    fprintf(s->out, " %s", dg_value_words(map->most).text);
    if (dg_is_reduced(map))
        fprintf(s->out, ", as means of %zux%zu", map->bin_rows, map->bin_cols);
    fputc('\n', s->out);
    put_signs(s, "",
              (view_signs){.route = route,
                           .ends = "S start  G goal",
                           .wall = "X",
                           .faded = s->terminal->colour ? "grey:" : "blank:"});
}

/* Lists the things and the one-way cells by place, for a view that has no symbols. */
static void list_things(const screen *s) {
    const size_t cols = s->level->grid.cols,
                 cells = s->level->kinds.flags ? s->level->grid.rows * cols : 0;
    size_t column = 0;
    for (size_t i = 0, count = 0; i < cells && count <= MOST_THINGS; i++) {
        const char *letter = letter_for(s, dg_kind_of(s->level, i));
        if (!letter)
            continue;
        const dg_words entry = dg_words_of("%s at %zu,%zu: %.100s", letter, i / cols, i % cols,
                                           dg_meaning_words(s->level, i).text);
        put_entry_of_list(s, count++ == MOST_THINGS ? "..." : entry.text, &column);
    }
    if (column)
        fputc('\n', s->out);
}

dungeon_status dg_draw_on_terminal(const dungeon_solution *solution, dg_showing showing,
                                   const dg_terminal *terminal) {
    const size_t rows = solution->level->grid.rows, cols = solution->level->grid.cols;
    DG_OWNED(dg_free_map) dg_map map = {0};
    const screen s = {
        .out = terminal->out, .terminal = terminal, .level = solution->level, .map = &map};
    const bool may_fit = rows <= MOST_ROWS && cols <= terminal->width;
    if (may_fit)
        DG_TRY(dg_make_map(&map, solution, showing, rows, cols));
    const bool has_symbols = may_fit && dg_is_drawn(s.level) && !showing.needs && draw_symbols(&s);
    if (!has_symbols && !(may_fit && draw_numbers(&s))) {
        dg_free_map(&map);
        DG_TRY(dg_make_map(&map, solution, showing, HEAT_ROWS, DG_MIN(terminal->width / 2, 200)));
        draw_heat(&s);
    }
    if (!has_symbols)
        list_things(&s);
    if (*map.failure.text)
        fprintf(s.out, "%s\n", map.failure.text);
    if (showing.walk || showing.hides_answer || dg_is_unproved(solution))
        fprintf(s.out, "%s\n", map.headline.text);
    else
        fprintf(s.out, "%s%s\n", solution->obstacle ? "" : "least starting health ",
                dg_bounds_text(solution->at_least, solution->at_most).text);
    return DUNGEON_OK;
}
