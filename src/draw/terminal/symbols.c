/* A drawn map in its own symbols. Each has a column beside it for what the route does there. Where
 * that does not fit, arrows take the place of the ground. */
#include "draw/terminal/view.h"

enum { ROW_NUMBER_WIDTH = 4, COLUMNS_PER_NUMBER = 5 };

/* Whether a character takes two columns, as emoji and the scripts of East Asia do. */
static bool is_wide(uint32_t c) {
    return (c >= 0x2e80 && c < 0xd7a4) || (c >= 0xff01 && c <= 0xff60) || c >= 0x1f300 ||
           c == 0x2b1b || c == 0x2b1c || c == 0x2b50;
}

static dg_words mark_of(const dg_screen *s, size_t i, bool is_ground) {
    const dg_bin_marks m = s->map.marks[i];
    const dungeon_kind kind = dg_kind_of(s->solution->level, i);
    if (m.flags & DG_ALERTED || m.stage)
        return dg_words_of("%c", m.stage ? dg_stage_name(m.stage) : '!');
    if (m.flags & (DG_USED_UP | DG_JUMPED_FROM))
        return dg_words_of(m.flags & DG_USED_UP ? "*" : "~");
    if (m.flags & DG_AT_GOAL)
        return dg_words_of("%s", kind.symbol == 'G' ? " " : "G");
    if (m.flags & DG_AT_START && kind.symbol != 'S' && (!m.exits || s->map.values[i] || is_ground))
        return dg_words_of("S");
    if (s->map.shades[i] == DG_FADED_SHADE && !m.exits)
        return dg_words_of("-");
    const dungeon_kind ways = {.enter = kind.enter, .leave = kind.leave};
    const char *one_way = m.exits ? NULL : dg_letter_for(s, ways);
    return dg_words_of("%s", one_way ? one_way : dg_arrow_for(s, m.exits));
}

static void put_cell(const dg_screen *s, size_t row, size_t col, size_t width) {
    const dg_level *level = s->solution->level;
    const size_t i = row * s->map.cols + col;
    const dungeon_kind kind = dg_kind_of(level, i);
    const dg_words symbol = dg_symbol_at(level, row, col), mark = mark_of(s, i, dg_is_ground(kind));
    const char *padding = width == 3 && !is_wide(kind.symbol) ? " " : "";
    const bool gives_way = s->map.marks[i].flags & DG_ON_ROUTE && !dg_first_thing(kind.flags) &&
                           !dg_is_one_of((uint32_t)*mark.text, " *");
    if (width > 1)
        dg_put_cell(s, i, dg_words_of("%s%s%s", symbol.text, padding, mark.text).text);
    else
        dg_put_cell(s, i, gives_way ? mark.text : symbol.text);
}

static void put_legend(const dg_screen *s, bool has_room) {
    dg_symbol_list list = {0};
    size_t column = 0;
    for (dg_words entry; dg_next_symbol_meaning(s->solution->level, &list, &entry);)
        dg_put_entry_of_list(s, entry.text, &column);
    if (column)
        fputc('\n', s->terminal->out);
    const dg_words arrows = dg_words_of("%s %s +", dg_arrow_for(s, 1), dg_arrow_for(s, 5));
    if (has_room)
        dg_put_signs(s, "right of a symbol:  ",
                     (dg_signs){.route = arrows.text,
                                .jump = "~",
                                .one_way = s->terminal->unicode ? "\u21d2" : "r d l u",
                                .used_up = "*",
                                .faded = "-"});
    else if (s->solution->stop_count)
        dg_put_signs(s, "in place of a symbol:  ", (dg_signs){.route = arrows.text});
}

bool dg_draw_symbols(const dg_screen *s) {
    FILE *out = s->terminal->out;
    const size_t rows = s->map.rows, cols = s->map.cols,
                 room = s->terminal->width - ROW_NUMBER_WIDTH;
    size_t width = 2;
    for (size_t i = 0; i < rows * cols; i++) {
        if (dg_kind_of(s->solution->level, i).symbol >= 0x80 && !s->terminal->unicode)
            return false;
        width = is_wide(dg_kind_of(s->solution->level, i).symbol) ? 3 : width;
    }
    width = width == 2 && 2 * cols > room ? 1 : width;
    if (width * cols > room)
        return false;
    int used = 0;
    for (size_t c = 0; c + (width < 2 && c > 9) < cols; c += COLUMNS_PER_NUMBER)
        used +=
            fprintf(out, "%*s%zu", DG_MAX(ROW_NUMBER_WIDTH + (int)(c * width) - used, 1), "", c);
    for (size_t r = 0; r < rows; r++) {
        fprintf(out, "\n%3zu ", r);
        for (size_t c = 0; c < cols; c++)
            put_cell(s, r, c, width);
    }
    fputs("\n\n", out);
    put_legend(s, width > 1);
    return true;
}
