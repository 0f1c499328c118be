/* Marks the route, and picks the most detailed view that fits. */
#include <stdlib.h>

#include "draw/terminal/view.h"

enum { HEAT_ROWS = 40, MOST_SYMBOLS = 1 << 20, MOST_THINGS = 24 };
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
        dg_put_shaded(s, s->map.shades[i], s->marks[i].flags & DG_ON_ROUTE, text);
}

void dg_put_entry_of_list(const dg_screen *s, const char *entry, size_t *column) {
    const bool wraps = *column && *column + 3 + strlen(entry) > s->terminal->width;
    fprintf(s->terminal->out, "%s%s", wraps ? ",\n" : *column ? ",  " : "", entry);
    *column = strlen(entry) + (wraps || !*column ? 0 : *column + 3);
}

/* Where they have no symbols. */
static void list_things(const dg_screen *s) {
    const dg_level *level = s->solution->level;
    const size_t cols = level->grid.cols;
    size_t column = 0;
    for (size_t i = 0, count = 0;
         level->kinds.flags & DG_PUZZLE && i < level->grid.rows * cols && count <= MOST_THINGS;
         i++) {
        const dungeon_place at = {i / cols, i % cols};
        const dg_thing *thing = dg_first_thing(dg_kind_of(level, i).flags);
        if (thing)
            dg_put_entry_of_list(s,
                                 count++ == MOST_THINGS
                                     ? "..."
                                     : dg_words_of("%c at %zu,%zu: %.100s", thing->letter, at.row,
                                                   at.col, dg_meaning_words(level, at).text)
                                           .text,
                                 &column);
    }
    if (column)
        fputc('\n', s->terminal->out);
}

dg_words dg_alert_legend(const dg_screen *s) {
    const char *name = dg_alert_of(s->solution, &s->map).name;
    return dg_words_of("%s%s", name ? "  ! " : "", name ? name : "");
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

static dg_bin_marks *marks_at(const dg_screen *s, size_t row, size_t col) {
    return &s->marks[dg_bin_of(&s->map, row, col)];
}

static void mark_route(dg_screen *s) {
    const dungeon_solution *walk = s->solution;
    const int64_t ground = walk->visits ? dg_ground_of(walk) : 0;
    for (size_t i = 0; i < walk->stop_count; i++) {
        dg_bin_marks *m = marks_at(s, walk->stops[i].row, walk->stops[i].col);
        const bool is_used = dg_is_crossed_out(walk, i, ground);
        m->flags |= DG_ON_ROUTE | (is_used ? DG_USED_UP : 0);
        if (i + 1 < walk->stop_count)
            m->exits |= (uint8_t)(1U << (dg_move_after(walk, i) - dg_moves));
        s->has_used |= is_used;
    }
    const dg_alert alert = dg_alert_of(walk, &s->map);
    if (alert.name)
        marks_at(s, alert.place.row, alert.place.col)->flags |= DG_TIGHTEST;
    const size_t stages = dg_numbered_stages(walk);
    for (dg_stage stage = {0}; stage.number + 1 < stages && dg_next_stage(walk, &stage);) {
        dg_bin_marks *m = marks_at(s, walk->stops[stage.last].row, walk->stops[stage.last].col);
        if (!m->stage)
            m->stage = dg_stage_name(stage.number);
    }
    for (dg_end kind = DG_START; kind <= DG_GOAL; kind++) {
        for (size_t i = 0; i < dg_end_count(s->solution->level, kind); i++) {
            const dungeon_place end = dg_end_at(s->solution->level, kind, i);
            marks_at(s, end.row, end.col)->flags |= kind == DG_START ? DG_AT_START : DG_AT_GOAL;
        }
    }
}

static dungeon_status prepare(dg_screen *s, bool needs, size_t most_rows, size_t most_cols) {
    free(s->marks);
    s->marks = NULL;
    dg_free_map(&s->map);
    DG_TRY(dg_make_map(&s->map, s->solution, needs, most_rows, most_cols));
    s->marks = calloc(s->map.rows * s->map.cols, sizeof *s->marks);
    if (!s->marks)
        return DG_NO_MEMORY(s->solution->level->error);
    mark_route(s);
    return DUNGEON_OK;
}

static dungeon_status draw_grid(dg_screen *s, bool needs) {
    const size_t rows = s->solution->level->grid.rows, cols = s->solution->level->grid.cols;
    const bool has_symbols =
        dg_is_drawn(s->solution->level) && !needs && rows * cols <= MOST_SYMBOLS;
    bool is_drawn = false;
    if (has_symbols || (rows <= DG_MOST_ROWS && cols <= DG_MIN(s->terminal->width / 3, 99))) {
        DG_TRY(prepare(s, needs, rows, cols));
        if (has_symbols && dg_draw_symbols(s))
            return DUNGEON_OK;
        is_drawn = dg_draw_numbers(s);
    }
    if (!is_drawn) {
        DG_TRY(prepare(s, needs, HEAT_ROWS, DG_MIN(s->terminal->width / 2, 200)));
        dg_draw_heat(s);
    }
    list_things(s);
    return DUNGEON_OK;
}

dungeon_status dg_draw_on_terminal(const dungeon_solution *solution, dg_showing showing,
                                   const dg_terminal *terminal) {
    const dungeon_solution shown = dg_as_shown(solution, showing);
    dg_screen s = {.solution = &shown, .terminal = terminal, .shows_health = !showing.hides_answer};
    const dungeon_status status = draw_grid(&s, showing.needs);
    if (status == DUNGEON_OK && shown.visits)
        dg_draw_itinerary(&s);
    const dg_sentences failure = dg_failure_words(&shown, showing, &s.map);
    free(s.marks);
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
