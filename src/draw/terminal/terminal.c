/* Picks the most detailed view that fits, and writes what goes under it. */
#include "draw/terminal/view.h"

enum { MOST_ROWS = 100, HEAT_ROWS = 40, MOST_THINGS = 24 };
enum { BLACK = 16, WHITE = 231, DARK_GREY = 236, GREY = 248 };

/* The nearest of the 216 colours that nearly every terminal has. */
static unsigned code_of(uint32_t colour) {
    unsigned code = 0;
    for (int bits = 16; bits >= 0; bits -= 8)
        code = 6 * code + (DG_MAX(colour >> bits & 255, 55) - 35) / 40;
    return 16 + code;
}

static void put_coloured(const dg_screen *s, unsigned ink, unsigned paper, bool bold,
                         const char *text) {
    if (s->terminal->colour)
        fprintf(s->terminal->out, "\033[%s38;5;%u;48;5;%um%s\033[0m", bold ? "1;" : "", ink, paper,
                text);
    else
        fputs(text, s->terminal->out);
}

void dg_put_shaded(const dg_screen *s, int shade, bool bold, const char *text) {
    if (shade == DG_WALL_SHADE)
        put_coloured(s, WHITE, DARK_GREY, bold, text);
    else
        put_coloured(s, BLACK, shade == DG_FADED_SHADE ? GREY : code_of(dg_shade_colour(shade)),
                     bold, text);
}

void dg_put_cell(const dg_screen *s, size_t i, const char *text) {
    const dg_level *level = s->solution->level;
    const dungeon_kind kind = dg_kind_of(level, i);
    const dg_thing *thing = dg_first_thing(kind.flags);
    if (thing && thing->flag != DUNGEON_REQUIRED)
        put_coloured(s, WHITE, code_of(dg_thing_colour(level, kind, thing->flag)), true, text);
    else
        dg_put_shaded(s, s->map.shades[i], s->map.marks[i].flags & DG_ON_ROUTE, text);
}

void dg_put_entry_of_list(const dg_screen *s, const char *entry, size_t *column) {
    const bool wraps = *column && *column + 3 + strlen(entry) > s->terminal->width;
    fprintf(s->terminal->out, "%s%s", wraps ? ",\n" : *column ? ",  " : "", entry);
    *column = strlen(entry) + (wraps || !*column ? 0 : *column + 3);
}

const char *dg_letter_for(const dg_screen *s, dungeon_kind kind) {
    static const char *const arrows[][2] = {
        {"r", "\u21d2"}, {"d", "\u21d3"}, {"l", "\u21d0"}, {"u", "\u21d1"}, {"%", "%"}};
    const unsigned moves = kind.leave ? kind.leave : kind.enter;
    if (dg_first_thing(kind.flags))
        return dg_first_thing(kind.flags)->letter;
    return moves ? arrows[moves & (moves - 1) ? 4 : __builtin_ctz(moves)][s->terminal->unicode]
                 : NULL;
}

/* Lists the things and the one-way cells by place, for a view that has no symbols. */
static void list_things(const dg_screen *s) {
    const dg_level *level = s->solution->level;
    const size_t cols = level->grid.cols, cells = level->kinds.flags ? level->grid.rows * cols : 0;
    size_t column = 0;
    for (size_t i = 0, count = 0; i < cells && count <= MOST_THINGS; i++) {
        const char *letter = dg_letter_for(s, dg_kind_of(level, i));
        if (!letter)
            continue;
        const dg_words entry = dg_words_of("%s at %zu,%zu: %.100s", letter, i / cols, i % cols,
                                           dg_meaning_words(level, i).text);
        dg_put_entry_of_list(s, count++ == MOST_THINGS ? "..." : entry.text, &column);
    }
    if (column)
        fputc('\n', s->terminal->out);
}

void dg_put_signs(const dg_screen *s, const char *heading, dg_signs signs) {
    const dg_map *map = &s->map;
    dg_sentences line = {""};
    if (s->solution->stop_count)
        dg_append(&line, "  %s route", signs.route);
    if (signs.jump && map->has_jump)
        dg_append(&line, "  %s he jumps from it", signs.jump);
    if (signs.one_way && s->solution->level->kinds.flags & DG_ONE_WAY)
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
        fprintf(s->terminal->out, "%s%s\n", heading, line.text + 2);
}

const char *dg_arrow_for(const dg_screen *s, unsigned moves) {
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

static dungeon_status draw_grid(dg_screen *s, dg_showing showing) {
    const dg_level *level = s->solution->level;
    const size_t rows = level->grid.rows, cols = level->grid.cols, width = s->terminal->width;
    bool is_drawn = false;
    if (rows <= MOST_ROWS && cols <= width) {
        DG_TRY(dg_make_map(&s->map, s->solution, showing, rows, cols));
        if (dg_is_drawn(level) && !showing.needs && dg_draw_symbols(s))
            return DUNGEON_OK;
        is_drawn = dg_draw_numbers(s);
    }
    if (!is_drawn) {
        dg_free_map(&s->map);
        DG_TRY(dg_make_map(&s->map, s->solution, showing, HEAT_ROWS, DG_MIN(width / 2, 200)));
        dg_draw_heat(s);
    }
    list_things(s);
    return DUNGEON_OK;
}

dungeon_status dg_draw_on_terminal(const dungeon_solution *solution, dg_showing showing,
                                   const dg_terminal *terminal) {
    const dungeon_solution shown = dg_as_shown(solution, showing);
    dg_screen s = {.solution = &shown, .terminal = terminal};
    const dungeon_status status = draw_grid(&s, showing);
    const dg_sentences failure = dg_failure_words(solution, showing, &s.map);
    dg_free_map(&s.map);
    DG_TRY(status);
    if (*failure.text)
        fprintf(terminal->out, "%s\n", failure.text);
    if (showing.walk || showing.hides_answer || dg_is_unproved(solution))
        fprintf(terminal->out, "%s\n", dg_headline(solution, showing).text);
    else
        fprintf(terminal->out, "%s%s\n", solution->obstacle ? "" : "least starting health ",
                dg_bounds_text(solution->at_least, solution->at_most).text);
    return DUNGEON_OK;
}
