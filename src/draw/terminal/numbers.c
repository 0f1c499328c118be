/* A small grid, as its numbers with arrows between them. */
#include "draw/terminal/view.h"

enum { CELL_EXTRA = 5 };
/* Bits of a bin's exits. */
enum { RIGHT = 1, DOWN = 2, LEFT = 4, UP = 8 };
enum { DOWN_RIGHT = 16, DOWN_LEFT = 32, UP_LEFT = 64, UP_RIGHT = 128 };

static void put_cell(const dg_screen *s, size_t i) {
    const int flags = s->map.marks[i].flags, shade = s->map.shades[i];
    const char *edges = shade == DG_FADED_SHADE && !s->map.shows_needs ? "()" : "  ";
    edges = flags & DG_USED_UP ? "{}" : flags & DG_ON_ROUTE ? "[]" : edges;
    const char *letter = dg_letter_for(s, dg_kind_of(s->solution->level, i));
    const bool is_bare = letter && !s->map.values[i];
    /* An arrow has one column, but several bytes. */
    const dg_words value =
        is_bare ? dg_words_of("%*s%s", s->map.longest - 1, "", letter)
                : dg_words_of("%*s", s->map.longest, dg_value_words(s->map.values[i]).text);
    dg_words before = {" "};
    if (flags & (DG_AT_START | DG_AT_GOAL))
        before = dg_words_of(flags & DG_AT_START ? "S" : "G");
    else if (letter && !is_bare)
        before = dg_words_of("%s", letter);
    else if (s->map.marks[i].stage)
        before = dg_words_of("%c", dg_stage_name(s->map.marks[i].stage));
    const char *after = flags & DG_ALERTED ? "!" : flags & DG_JUMPED_FROM ? "~" : " ";
    dg_put_cell(s, i,
                dg_words_of("%s%c%s%c%s", before.text, edges[0], value.text, edges[1], after).text);
    if ((i + 1) % s->map.cols)
        fputs(dg_arrow_for(s, (s->map.marks[i].exits & RIGHT) | (s->map.marks[i + 1].exits & LEFT)),
              s->terminal->out);
}

/* The line under a row, with the moves between it and the next. */
static void put_gap(const dg_screen *s, size_t row, int width) {
    const dg_bin_marks *above = s->map.marks + row * s->map.cols, *below = above + s->map.cols;
    int used = 0;
    fputc('\n', s->terminal->out);
    for (size_t k = 0; k + 1 < 2 * s->map.cols; k++) {
        const size_t c = k / 2;
        const unsigned moves =
            k % 2 ? (above[c].exits & DOWN_RIGHT) | (above[c + 1].exits & DOWN_LEFT) |
                        (below[c].exits & UP_RIGHT) | (below[c + 1].exits & UP_LEFT)
                  : (above[c].exits & DOWN) | (below[c].exits & UP);
        const int column = (int)(c + 1) * width + (k % 2 ? 2 : -1);
        if (!moves)
            continue;
        fprintf(s->terminal->out, "%*s%s", column - used, "", dg_arrow_for(s, moves));
        used = column + 1;
    }
}

bool dg_draw_numbers(const dg_screen *s) {
    FILE *out = s->terminal->out;
    const size_t rows = s->map.rows, cols = s->map.cols;
    const int width = s->map.longest + CELL_EXTRA;
    if (2 + cols * (size_t)width > s->terminal->width)
        return false;
    fputs("   ", out);
    for (size_t c = 0; c < cols; c++)
        fprintf(out, "%*zu", width - (c ? 0 : 3), c);
    for (size_t r = 0; r < rows; r++) {
        fprintf(out, "\n%2zu ", r);
        for (size_t c = 0; c < cols; c++)
            put_cell(s, r * cols + c);
        if (r + 1 < rows)
            put_gap(s, r, width);
    }
    fputs("\n\n", out);
    dg_put_signs(s, "",
                 (dg_signs){.route = "[ ]",
                            .jump = "~",
                            .used_up = "{ }",
                            .ends = "S start  G goal",
                            .wall = "X",
                            .faded = s->map.shows_needs ? "." : "( )"});
    return true;
}
