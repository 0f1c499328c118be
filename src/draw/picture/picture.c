/* Lays out a picture, and draws its heading and its map. */
#include "draw/picture/picture.h"

enum {
    MARGIN = 36,
    HEADING = 92,
    CHART = 210,
    NARROWEST = 568, /* the legend */
    WIDEST = 888,    /* the map */
    TALLEST = 720,
    THINNEST = 48,
    MOST_BINS = 444,
    LARGEST_CELL = 104,     /* the side of a cell with a number */
    LARGEST_SYMBOL = 56,    /* and of one with a symbol */
    ROOMY_CELL = 34,        /* in which labels can give way */
    LAST_SURE_CHAR = 0x26ff /* that a font is likely to have */
};

static bool can_draw_symbols(const dg_picture *p) {
    const dg_level *level = p->map.level;
    bool can = dg_is_drawn(level) && !p->map.showing.needs && !dg_is_reduced(&p->map);
    for (size_t i = 0; can && i < p->map.rows * p->map.cols; i++)
        can = dg_kind_of(level, i).symbol <= LAST_SURE_CHAR;
    return can;
}

/* Frames leave the numbers as they are, but show no order. So they suit only a route in one stage
 * that goes straight for its end, over plain numbers. */
static bool can_frame_route(const dg_picture *p) {
    const dungeon_solution *walk = &p->map.walk;
    uint8_t moves = 0;
    for (size_t i = 1; i < walk->stop_count; i++)
        moves |= (uint8_t)(1U << walk->stops[i].direction);
    const bool turns_back = moves & moves >> 2, has_diagonal = moves >> 4;
    return p->labelled && !walk->level->kinds.of_cell && !p->map.stages && !turns_back &&
           !has_diagonal;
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
    p->frames_route = can_frame_route(p);
    p->labels_give_way = p->labelled && side >= ROOMY_CELL && !p->frames_route &&
                         !p->map.showing.needs && (p->has_symbols || p->map.longest <= 3);
    p->cell = (dg_point){p->labelled ? side : DG_MAX(side, THINNEST / cols),
                         p->labelled ? side : DG_MAX(side, THINNEST / rows)};
    p->box =
        (dg_box){.y = HEADING, .width = (int)(p->cell.x * cols), .height = (int)(p->cell.y * rows)};
    p->box.x = MARGIN + (int)(DG_MAX(NARROWEST - p->box.width, 0) / 2);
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

/* Explanations name cells by row and column, which are hard to count on a level. */
static void draw_rulers(const dg_picture *p) {
    static const size_t steps[] = {1, 2, 5, 10, 20, 50, 100, 200};
    const size_t *step = steps;
    while (step + 1 < steps + DG_COUNT(steps) && (double)*step * DG_MIN(p->cell.x, p->cell.y) < 26)
        step++;
    for (size_t c = 0; c < p->map.cols; c += *step)
        dg_write(p->canvas, (dg_point){dg_in_cell(p, 0, c, 0.5, 0).x, p->box.y - 8}, 10,
                 DG_CENTRED | DG_IS_MUTED, dg_words_of("%zu", c).text);
    for (size_t r = 0; r < p->map.rows; r += *step)
        dg_write(p->canvas, (dg_point){p->box.x - 5, dg_in_cell(p, r, 0, 0, 0.5).y}, 10,
                 DG_FROM_END | DG_IS_MUTED, dg_words_of("%zu", r).text);
}

static dungeon_status draw_map(const dg_picture *p) {
    p->canvas->shades(p->canvas, p->box, p->map.shades, p->map.rows, p->map.cols);
    if (p->labelled && !p->has_symbols)
        draw_grid_lines(p);
    dg_draw_under_route(p);
    if (p->map.walk.stop_count && !p->frames_route)
        DG_TRY(dg_draw_lanes(p));
    if (p->is_board)
        p->canvas->begin(p->canvas, 0, 0, "");
    dg_draw_labels(p);
    if (p->frames_route)
        dg_draw_frames(p);
    dg_draw_route_badges(p);
    return DUNGEON_OK;
}

static dg_sentences subtitle(const dg_picture *p, const char *name) {
    const dg_level *level = p->map.level;
    const char *moves = p->map.showing.attempt ? NULL : p->map.walk.moves;
    const dg_rules *rules = &level->rules;
    dg_sentences told = {""};
    char safe[48] = "";
    if (name) {
        dg_make_printable(dg_text_of(name), safe, sizeof safe);
        dg_append(&told, "%s \u00b7 ", safe);
    }
    dg_append(&told, "%zu \u00d7 %zu", level->grid.rows, level->grid.cols);
    if (dg_roams(level))
        dg_append(&told, " \u00b7 directions %u", rules->directions);
    if (rules->repeat)
        dg_append(&told, " \u00b7 repeat %s",
                  rules->repeat == DUNGEON_REPEAT_ALL ? "all" : "losses");
    if (rules->step)
        dg_append(&told, " \u00b7 step %" PRId64, rules->step);
    if (rules->floor != 1)
        dg_append(&told, " \u00b7 floor %" PRId64, rules->floor);
    if (rules->cap != DUNGEON_INFINITE)
        dg_append(&told, " \u00b7 cap %" PRId64, rules->cap);
    if (moves && *moves && strlen(moves) <= (strlen(told.text) > 40 ? 12U : 20U))
        dg_append(&told, " \u00b7 %s", moves);
    return told;
}

static dg_sentences why_it_fails(const dg_map *map, const dungeon_solution *solution) {
    dg_sentences why = {""};
    if (map->walk.obstacle) {
        dg_append(&why, "%s. ", dg_reason_words(solution).text);
        why.text[0] = (char)(why.text[0] - 'a' + 'A');
    }
    dg_append(&why, "%s", map->failure.text);
    return why;
}

static bool is_worth_a_chart(const dungeon_solution *walk) {
    for (size_t i = 0; i < walk->stop_count; i++)
        if (walk->stops[i].health != walk->start_health)
            return true;
    return false;
}

static void close_picture(dg_picture *p) {
    dg_free_map(&p->map);
}

dungeon_status dg_draw_picture(const dungeon_solution *solution, dg_showing showing,
                               const char *name, dg_canvas *canvas) {
    DG_OWNED(close_picture) dg_picture p = {.canvas = canvas};
    DG_TRY(dg_make_map(&p.map, solution, showing, MOST_BINS, MOST_BINS));
    const bool has_chart = is_worth_a_chart(&p.map.walk) && !showing.hides_answer;
    const dg_sentences why = why_it_fails(&p.map, solution);
    fit_map(&p);
    const dg_box legend = {
        .x = MARGIN, .y = p.box.y + p.box.height + 28, .width = DG_MAX(p.box.width, NARROWEST)};
    const double below = legend.y - 4 + dg_draw_legend(&p, why.text, legend, NULL);
    const dg_box whole = {.width = legend.width + 2 * MARGIN,
                          .height = below + (has_chart ? CHART + 20 : 8)};
    if (!canvas->begin(canvas, whole.width, whole.height, p.map.headline.text))
        return DG_NO_MEMORY(solution->level->error);
    canvas->fill(canvas, whole, DG_PAPER);
    dg_write(canvas, (dg_point){MARGIN, 34}, 24, DG_BOLD, p.map.headline.text);
    dg_write(canvas, (dg_point){MARGIN, 63}, 14, DG_IS_MUTED, subtitle(&p, name).text);
    if (!dg_is_reduced(&p.map))
        draw_rulers(&p);
    DG_TRY(draw_map(&p));
    dg_draw_legend(&p, why.text, legend, canvas);
    if (has_chart)
        dg_draw_health(
            &p, (dg_box){.x = MARGIN, .y = below + 8, .width = legend.width, .height = CHART});
    return DUNGEON_OK;
}

dungeon_status dg_draw_board(const dungeon_solution *solution, dg_showing showing, dg_board board,
                             dg_canvas *canvas) {
    const size_t rows = solution->level->grid.rows, cols = solution->level->grid.cols;
    DG_OWNED(close_picture)
    dg_picture p = {
        .canvas = canvas,
        .box = {.width = board.side * (double)cols, .height = board.side * (double)rows},
        .cell = {board.side, board.side},
        .labelled = board.labelled,
        .has_symbols = board.has_symbols,
        .is_board = true,
        .stage = board.stage,
        .is_midway = showing.walk};
    DG_TRY(dg_make_map(&p.map, solution, showing, rows, cols));
    p.frames_route = can_frame_route(&p);
    canvas->begin(canvas, 0, 0, "");
    DG_TRY(draw_map(&p));
    canvas->begin(canvas, 0, 0, "");
    dg_draw_legend(&p, "", (dg_box){.x = 2, .y = 12, .width = board.width}, canvas);
    canvas->begin(canvas, 0, 0, "");
    if (is_worth_a_chart(&p.map.walk))
        dg_draw_health(&p, (dg_box){.width = board.width, .height = CHART});
    return DUNGEON_OK;
}
