/* A drawn map in its own symbols. Each has a column beside it for what the route does there. Where
 * that does not fit, arrows take the place of the ground. A large map is cut to the route. */
#include "draw/terminal/view.h"

enum {
    ROW_NUMBER = 4,
    COLUMN_NUMBERS = 5
}; /* a row number's width, and how often columns get one */

typedef struct span {
    size_t first, count;
} span;

/* Emoji, and the scripts of East Asia. */
static bool is_wide(uint32_t c) {
    return (c >= 0x2e80 && c < 0xd7a4) || (c >= 0xff01 && c <= 0xff60) || c >= 0x1f300 ||
           c == 0x2b1b || c == 0x2b1c || c == 0x2b50;
}

/* Widens what the route spans to `room`, within a side. Its count is 0 if the route does not fit.
 */
static span widen(span route, size_t side, size_t room) {
    if (side <= room)
        return (span){.count = side};
    if (route.count > room)
        return (span){0};
    const size_t margin = (room - route.count) / 2;
    return (span){.first = DG_MIN(route.first - DG_MIN(route.first, margin), side - room),
                  .count = room};
}

static void find_route(const dg_screen *s, span *rows, span *cols) {
    size_t top = SIZE_MAX, left = SIZE_MAX, bottom = 0, right = 0;
    const unsigned wanted =
        s->solution->stop_count ? DG_ON_ROUTE : DG_AT_START | DG_AT_GOAL | DG_TIGHTEST;
    for (size_t i = 0; i < s->map.rows * s->map.cols; i++) {
        if (!(s->marks[i].flags & wanted))
            continue;
        top = DG_MIN(top, i / s->map.cols);
        bottom = i / s->map.cols;
        left = DG_MIN(left, i % s->map.cols);
        right = DG_MAX(right, i % s->map.cols);
    }
    *rows = (span){.first = top, .count = bottom - top + 1};
    *cols = (span){.first = left, .count = right - left + 1};
}

static bool is_plain(const dg_screen *s, size_t i) {
    return dg_is_one_of(dg_kind_of(s->solution->level, i).symbol, ". ");
}

static dg_words mark_of(const dg_screen *s, size_t i) {
    const dg_bin_marks m = s->marks[i];
    if (m.flags & DG_TIGHTEST || m.stage)
        return dg_words_of("%c", m.stage ? m.stage : '!');
    if (m.flags & DG_USED_UP && !is_plain(s, i))
        return dg_words_of("*");
    if (m.flags & DG_AT_GOAL)
        return dg_words_of("%s", dg_kind_of(s->solution->level, i).symbol == 'G' ? " " : "G");
    if (m.flags & DG_AT_START && dg_kind_of(s->solution->level, i).symbol != 'S' &&
        (!m.exits || s->map.values[i] || is_plain(s, i)))
        return dg_words_of("S");
    return dg_words_of("%s", s->map.shades[i] == DG_FADED_SHADE ? "-" : dg_arrow_for(s, m.exits));
}

static void put_cell(const dg_screen *s, size_t row, size_t col, size_t width, int64_t ground) {
    const size_t i = row * s->map.cols + col;
    const dg_words symbol = dg_symbol_at(s->solution->level, row, col), mark = mark_of(s, i);
    const bool on_route = s->marks[i].flags & DG_ON_ROUTE,
               is_wall = s->map.values[i] == DUNGEON_WALL;
    const bool is_ground = !s->map.values[i] || s->map.values[i] == ground;
    const bool is_thing = dg_kind_of(s->solution->level, i).flags & DG_PUZZLE;
    const dg_words wide =
        dg_words_of("%s%s%s", symbol.text,
                    width == 3 && !is_wide(dg_kind_of(s->solution->level, i).symbol) ? " " : "",
                    is_wall && !s->marks[i].flags ? " " : mark.text);
    const bool shows_mark =
        on_route && !is_thing && *mark.text != ' ' && (is_ground || *mark.text != '*');
    dg_put_cell(s, i, width > 1 ? wide.text : shows_mark ? mark.text : symbol.text);
}

static void put_legend(const dg_screen *s, size_t width, span rows, span cols) {
    FILE *out = s->terminal->out;
    dg_symbol_list list = {0};
    size_t column = 0;
    fputc('\n', out);
    for (dg_words entry; dg_next_symbol_meaning(s->solution->level, &list, &entry);)
        dg_put_entry_of_list(s, entry.text, &column);
    if (column)
        fputc('\n', out);
    if (s->solution->stop_count)
        fprintf(out, "%s a symbol:  %s the way on%s%s%s\n", width > 1 ? "right of" : "in place of",
                dg_arrow_for(s, 1),
                s->solution->visits ? dg_words_of("  %s both  + several", dg_arrow_for(s, 5)).text
                                    : "",
                s->has_used && width > 1 ? "  * used up" : "", dg_alert_legend(s).text);
    if (s->map.has_faded && width > 1)
        fprintf(out, "right of a symbol:  - %s%s\n", dg_faded_words(&s->map),
                s->solution->stop_count ? "" : dg_alert_legend(s).text);
    if (rows.count < s->map.rows || cols.count < s->map.cols)
        fprintf(out, "this is the part around the route; the map is %zux%zu\n", s->map.rows,
                s->map.cols);
}

bool dg_draw_symbols(const dg_screen *s) {
    FILE *out = s->terminal->out;
    const dungeon_solution *walk = s->solution;
    size_t width = 2;
    for (size_t i = 0; i < s->map.rows * s->map.cols; i++) {
        if (dg_kind_of(s->solution->level, i).symbol >= 0x80 && !s->terminal->unicode)
            return false;
        width = is_wide(dg_kind_of(s->solution->level, i).symbol) ? 3 : width;
    }
    span rows, route, cols;
    find_route(s, &rows, &route);
    rows = widen(rows, s->map.rows,
                 DG_MAX(DG_MIN(rows.count + 10, (size_t)DG_MOST_ROWS),
                        s->map.rows > DG_MOST_ROWS ? 0 : s->map.rows));
    cols = widen(route, s->map.cols, (s->terminal->width - ROW_NUMBER) / width);
    if (!cols.count && width == 2)
        cols = widen(route, s->map.cols, (s->terminal->width - ROW_NUMBER) / (width = 1));
    if (!rows.count || !cols.count)
        return false;
    int used = 0;
    for (size_t c = dg_ceil_div(cols.first, COLUMN_NUMBERS) * COLUMN_NUMBERS;
         c + (width < 2 && c > 9) < cols.first + cols.count; c += COLUMN_NUMBERS)
        used += fprintf(out, "%*s%zu",
                        DG_MAX(ROW_NUMBER + (int)((c - cols.first) * width) - used, 1), "", c);
    const int64_t ground = walk->visits ? dg_ground_of(walk) : 0;
    for (size_t r = rows.first; r < rows.first + rows.count; r++) {
        fprintf(out, "\n%3zu ", r);
        for (size_t c = cols.first; c < cols.first + cols.count; c++)
            put_cell(s, r, c, width, ground);
    }
    fputc('\n', out);
    put_legend(s, width, rows, cols);
    return true;
}
