/* Lays out a picture, and draws its heading and its map. */
#include "draw/picture/picture.h"

enum {

    HEADING = 92,

    CHART = 210,
    NARROWEST = 568,
    WIDEST = 888,
    TALLEST = 640,
    THINNEST = 48,
    LARGEST_CELL = 104, /* of the map */
    MOST_BINS = 444,
    LARGEST_SYMBOL = 48,    /* a cell with one */
    LAST_SURE_CHAR = 0x26ff /* that a font is likely to have */
};

static bool can_draw_symbols(const dg_picture *p) {
    const dg_level *level = p->solution->level;
    bool can = dg_is_drawn(level) && !p->showing.needs && !dg_is_reduced(&p->map);
    for (size_t i = 0; can && i < p->map.rows * p->map.cols; i++)
        can = dg_kind_of(level, i).symbol <= LAST_SURE_CHAR;
    return can;
}

static void fit_map(dg_picture *p) {
    const double rows = (double)(p->map.rows * p->map.bin_rows),
                 cols = (double)(p->map.cols * p->map.bin_cols);
    p->has_symbols = can_draw_symbols(p);
    double side = DG_MIN(DG_MIN(WIDEST / cols, TALLEST / rows),
                         p->has_symbols ? LARGEST_SYMBOL : LARGEST_CELL);
    side = side > 8 ? (int)side : side;
    p->font_size = p->has_symbols ? DG_MAX(side * 0.45, DG_MIN(side * 0.8, 11))
                                  : DG_MIN(side * 0.34, side * 1.1 / DG_MAX(p->map.longest, 1));
    p->labelled = (p->map.longest || p->has_symbols) && p->font_size >= 8;
    p->cell = (dg_point){p->labelled ? side : DG_MAX(side, THINNEST / cols),
                         p->labelled ? side : DG_MAX(side, THINNEST / rows)};
    p->box = (dg_box){0, HEADING, (int)(p->cell.x * cols), (int)(p->cell.y * rows)};
    p->box.x = DG_MARGIN + (int)(DG_MAX(NARROWEST - p->box.width, 0) / 2);
}

static void draw_grid_lines(const dg_picture *p) {
    dg_canvas *canvas = p->canvas;
    for (size_t r = 1; r < p->map.rows; r++)
        canvas->fill(canvas, (dg_box){p->box.x, dg_in_cell(p, r, 0, 0, 0).y - 1, p->box.width, 2},
                     DG_PAPER);
    for (size_t c = 1; c < p->map.cols; c++)
        canvas->fill(canvas, (dg_box){dg_in_cell(p, 0, c, 0, 0).x - 1, p->box.y, 2, p->box.height},
                     DG_PAPER);
}

/* A drawn map's dots would only be clutter. */
static void draw_labels(const dg_picture *p) {
    for (size_t i = 0; i < p->map.rows * p->map.cols; i++) {
        const size_t row = i / p->map.cols, col = i % p->map.cols;
        const dg_words label = p->has_symbols ? dg_symbol_at(p->solution->level, row, col)
                                              : dg_value_words(p->map.values[i]);
        const uint32_t colour = p->map.shades[i] == DG_FADED_SHADE ? DG_MUTED : DG_INK;
        if (p->map.shades[i] != DG_WALL_SHADE && p->map.values[i] != DUNGEON_INFINITE &&
            !dg_is_one_of((uint32_t)*label.text, ". "))
            p->canvas->text(p->canvas, dg_in_cell(p, row, col, 0.5, 0.5),
                            (dg_style){p->font_size, colour, DG_CENTRED, p->has_symbols},
                            label.text);
    }
}

/* Explanations name cells by row and column, which are hard to count on a level. */
static void draw_rulers(const dg_picture *p) {
    static const size_t steps[] = {1, 2, 5, 10, 20, 50, 100, 200};
    const size_t *step = steps;
    while (step + 1 < steps + DG_COUNT(steps) && (double)*step * DG_MIN(p->cell.x, p->cell.y) < 26)
        step++;
    for (size_t c = 0; c < p->map.cols; c += *step)
        p->canvas->text(p->canvas, (dg_point){dg_in_cell(p, 0, c, 0.5, 0).x, p->box.y - 8},
                        (dg_style){10, DG_MUTED, DG_CENTRED}, dg_words_of("%zu", c).text);
    for (size_t r = 0; r < p->map.rows; r += *step)
        p->canvas->text(p->canvas, (dg_point){p->box.x - 5, dg_in_cell(p, r, 0, 0, 0.5).y},
                        (dg_style){10, DG_MUTED, DG_FROM_END}, dg_words_of("%zu", r).text);
}

static void draw_map(const dg_picture *p) {
    const dungeon_solution *walk = p->solution;
    p->canvas->shades(p->canvas, p->box, p->map.shades, p->map.rows, p->map.cols);
    if (p->labelled && !p->has_symbols)
        draw_grid_lines(p);
    if ((dg_is_drawn(p->solution->level) || dg_roams(p->solution->level)) &&
        !dg_is_reduced(&p->map))
        draw_rulers(p);
    if (walk->visits)
        dg_draw_lanes(p);
    if (p->labelled)
        draw_labels(p);
    if (walk->stop_count && !walk->visits)
        dg_draw_route(p);
    dg_draw_route_badges(p);
}

static dg_words subtitle(const dungeon_solution *solution, const char *name) {
    const dg_rules *rules = &solution->level->rules;
    char safe[48] = "";
    if (name)
        dg_make_printable(dg_text_of(name), safe, sizeof safe);
    const dg_words moving = dg_roams(solution->level)
                                ? dg_words_of(" \u00b7 %u directions \u00b7 repeat %s",
                                              rules->directions, dg_repeat_name(rules->repeat))
                                : (dg_words){""};
    const bool has_moves =
        solution->moves && strlen(solution->moves) - 1 < (*moving.text ? 12U : 20U);
    return dg_words_of("%s%s%zu \u00d7 %zu%s%s%s%s%s%s%s", safe, name ? " \u00b7 " : "",
                       solution->level->grid.rows, solution->level->grid.cols, moving.text,
                       rules->floor == 1 ? "" : " \u00b7 floor ",
                       rules->floor == 1 ? "" : dg_value_words(rules->floor).text,
                       rules->cap == DUNGEON_INFINITE ? "" : " \u00b7 cap ",
                       rules->cap == DUNGEON_INFINITE ? "" : dg_value_words(rules->cap).text,
                       has_moves ? " \u00b7 " : "", has_moves ? solution->moves : "");
}

static dungeon_status draw(dg_picture *p, const char *name) {
    dg_canvas *canvas = p->canvas;
    const dungeon_solution *solution = p->solution;
    const bool possible = !solution->obstacle;
    const bool has_chart = solution->stop_count && !p->showing.hides_answer;
    const dg_words title = dg_headline(solution, p->showing);
    fit_map(p);
    const double inner = DG_MAX(p->box.width, NARROWEST), legend = p->box.y + p->box.height + 28,
                 below = legend - 4 + DG_LEGEND_LINE * dg_legend_lines(p);
    const double width = inner + 2 * DG_MARGIN, height = below + (has_chart  ? CHART + 20
                                                                  : possible ? 8
                                                                             : 48);
    if (!canvas->begin(canvas, width, height, title.text))
        return DG_NO_MEMORY(solution->level->error);
    canvas->fill(canvas, (dg_box){0, 0, width, height}, DG_PAPER);
    canvas->text(canvas, (dg_point){DG_MARGIN, 34}, (dg_style){24, DG_INK, .bold = true},
                 title.text);
    canvas->text(canvas, (dg_point){DG_MARGIN, 63}, (dg_style){14, DG_MUTED},
                 subtitle(solution, name).text);
    draw_map(p);
    dg_draw_legend(p, legend);
    if (has_chart)
        dg_draw_chart(canvas, (dg_box){DG_MARGIN, below + 8, inner, CHART}, solution);
    if (possible)
        return DUNGEON_OK;
    dg_words why = dg_reason_words(solution);
    why.text[0] = (char)(why.text[0] - 'a' + 'A');
    canvas->text(canvas, (dg_point){DG_MARGIN, below + 14}, (dg_style){15, DG_INK}, why.text);
    return DUNGEON_OK;
}

dungeon_status dg_draw_picture(const dungeon_solution *solution, dg_showing showing,
                               const char *name, dg_canvas *canvas) {
    const dungeon_solution shown = dg_as_shown(solution, showing);
    dg_picture p = {canvas, &shown, showing};
    dungeon_status status = dg_make_map(&p.map, &shown, showing.needs, MOST_BINS, MOST_BINS);
    if (status == DUNGEON_OK)
        status = draw(&p, name);
    dg_free_map(&p.map);
    return status;
}
