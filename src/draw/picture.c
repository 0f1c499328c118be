/* Lays out a picture, and draws its heading, its map and its legend. */
#include "draw/map.h"
#include "draw/parts.h"

enum {
    MARGIN = 36,
    HEADING = 92,
    LEGEND = 76,
    CHART = 210,
    NARROWEST = 568,
    WIDEST = 888,
    TALLEST = 640,
    THINNEST = 48,
    LARGEST_CELL = 104, /* of the map */
    MOST_BINS = 444,
    MOST_POINTS = 2048
};

typedef struct picture {
    dg_canvas *canvas;
    const dg_solution *solution;
    dg_showing showing;
    dg_map map;
    dg_box box;    /* the map's */
    dg_point cell; /* a cell's size */
    bool numbered; /* it has room for its number, at this size: */
    double font_size;
} picture;

static void fit_map(picture *p) {
    const double rows = (double)(p->map.rows * p->map.bin_rows),
                 cols = (double)(p->map.cols * p->map.bin_cols);
    double side = DG_MIN(DG_MIN(WIDEST / cols, TALLEST / rows), LARGEST_CELL);
    side = side > 8 ? (int)side : side;
    const double font_size = DG_MIN(side * 0.34, side * 1.1 / DG_MAX(p->map.longest, 1));
    p->numbered = p->map.longest && font_size >= 8;
    p->font_size = font_size;
    p->cell = (dg_point){p->numbered ? side : DG_MAX(side, THINNEST / cols),
                         p->numbered ? side : DG_MAX(side, THINNEST / rows)};
    p->box = (dg_box){0, HEADING, (int)(p->cell.x * cols), (int)(p->cell.y * rows)};
    p->box.x = MARGIN + (int)(DG_MAX(NARROWEST - p->box.width, 0) / 2);
}

/* A place in a cell, from 0 to 1 across and down it. */
static dg_point in_cell(const picture *p, size_t row, size_t col, double x, double y) {
    return (dg_point){p->box.x + ((double)col + x) * p->cell.x,
                      p->box.y + ((double)row + y) * p->cell.y};
}

static void draw_numbers(const picture *p) {
    dg_canvas *canvas = p->canvas;
    for (size_t r = 1; r < p->map.rows; r++)
        canvas->fill(canvas, (dg_box){p->box.x, in_cell(p, r, 0, 0, 0).y - 1, p->box.width, 2},
                     DG_PAPER);
    for (size_t c = 1; c < p->map.cols; c++)
        canvas->fill(canvas, (dg_box){in_cell(p, 0, c, 0, 0).x - 1, p->box.y, 2, p->box.height},
                     DG_PAPER);
    for (size_t r = 0, i = 0; r < p->map.rows; r++)
        for (size_t c = 0; c < p->map.cols; c++, i++)
            if (p->map.shades[i] != DG_WALL_SHADE && p->map.values[i] != DUNGEON_INFINITE)
                canvas->text(canvas, in_cell(p, r, c, 0.5, 0.5),
                             (dg_style){p->font_size,
                                        p->map.shades[i] == DG_FADED_SHADE ? DG_MUTED : DG_INK,
                                        DG_CENTRED},
                             dg_value_words(p->map.values[i]).text);
}

/* Around numbers: a frame on each cell, and an arrowhead on the edge by which it is left. */
static void draw_framed_route(const picture *p) {
    const dg_walk *walk = &p->solution->walk;
    const double width = DG_MAX(p->cell.x / 20, 2), head = 0.075 * p->cell.x;
    for (const dungeon_stop *s = walk->stops; s < walk->stops + walk->count; s++) {
        const dg_point frame[] = {
            in_cell(p, s->row, s->col, 0, 0), in_cell(p, s->row, s->col, 1, 0),
            in_cell(p, s->row, s->col, 1, 1), in_cell(p, s->row, s->col, 0, 1),
            in_cell(p, s->row, s->col, 0, 0)};
        p->canvas->line(p->canvas, frame, DG_COUNT(frame), width, DG_INK);
    }
    for (size_t i = 0; i + 1 < walk->count; i++) {
        const double x = dg_move_after(walk, i)->right, y = dg_move_after(walk, i)->down;
        const dg_point at =
            in_cell(p, walk->stops[i].row, walk->stops[i].col, 0.5 + x / 2, 0.5 + y / 2);
        const dg_point arrow[] = {
            {at.x - head * (x * 0.4 + y * 0.8), at.y - head * (y * 0.4 + x * 0.8)},
            {at.x + head * x * 0.5, at.y + head * y * 0.5},
            {at.x - head * (x * 0.4 - y * 0.8), at.y - head * (y * 0.4 - x * 0.8)}};
        p->canvas->line(p->canvas, &at, 1, 3.4 * head, DG_INK);
        p->canvas->line(p->canvas, arrow, DG_COUNT(arrow), head * 0.45, DG_PAPER);
    }
}

static void draw_line_route(const picture *p) {
    const dg_walk *walk = &p->solution->walk;
    const size_t count = DG_MIN(walk->count, (size_t)MOST_POINTS);
    dg_point points[MOST_POINTS];
    for (size_t i = 0; i < count; i++) {
        const dungeon_stop *stop =
            &walk->stops[count > 1 ? (uint64_t)i * (walk->count - 1) / (count - 1) : 0];
        points[i] = in_cell(p, stop->row, stop->col, 0.5, 0.5);
    }
    p->canvas->line(p->canvas, points, count, 5.5, DG_PAPER);
    p->canvas->line(p->canvas, points, count, 2.5, DG_INK);
}

/* Beside a number each has its own corner. On a line, the tightest steps aside for the other two.
 */
static void draw_badges(const picture *p) {
    const dungeon_options *rules = &p->solution->problem.options;
    const dg_walk *walk = &p->solution->walk;
    const double radius = p->numbered ? DG_MAX(p->cell.x * 0.125, 4.5) : 10;
    const double near = p->numbered ? (1.2 * radius + 2) / p->cell.x : 0.5, far = 1 - near;
    const dg_point ends[] = {in_cell(p, rules->from_row, rules->from_col, near, near),
                             in_cell(p, rules->to_row, rules->to_col, far, far)};
    dg_draw_badge(p->canvas, ends[0], radius, 'S');
    dg_draw_badge(p->canvas, ends[1], radius, 'G');
    if (walk->tightest == DUNGEON_NOWHERE)
        return;
    dg_point at =
        in_cell(p, walk->stops[walk->tightest].row, walk->stops[walk->tightest].col, far, near);
    for (int i = 0; i < 2 && !p->numbered; i++)
        if ((at.x - ends[i].x) * (at.x - ends[i].x) + (at.y - ends[i].y) * (at.y - ends[i].y) <
            4 * radius * radius)
            at = (dg_point){ends[i].x + 1.5 * radius, ends[i].y - 1.5 * radius};
    dg_draw_badge(p->canvas, at, radius, '!');
}

/* Writes a legend's words at *at, and moves it past them. */
static void put_label(dg_canvas *canvas, dg_point *at, double indent, const char *words) {
    canvas->text(canvas, (dg_point){at->x + indent, at->y}, (dg_style){13, DG_MUTED}, words);
    at->x += indent + 7.6 * (double)strlen(words) + 10;
}

static void draw_scale(const picture *p, dg_point at) {
    enum { STEPS = 30, WIDTH = 150 };
    uint8_t shades[STEPS];
    const dg_map *map = &p->map;
    for (int i = 0; i < STEPS; i++)
        shades[i] = (uint8_t)dg_shade_of(
            map, (double)map->least + ((double)map->most - (double)map->least) * i / (STEPS - 1));
    const char *lowest = map->least < 0 ? "loss" : "gain";
    put_label(
        p->canvas, &at, 0,
        dg_words_of("%s %s", map->shows_needs ? "need" : lowest, dg_value_words(map->least).text)
            .text);
    p->canvas->shades(p->canvas, (dg_box){at.x, at.y - 7, WIDTH, 14}, shades, 1, STEPS);
    put_label(p->canvas, &at, WIDTH + 8,
              dg_words_of("%s%s", dg_value_words(map->most).text,
                          !map->shows_needs && map->least < 0 && map->most > 0 ? " gain" : "")
                  .text);
    if (dg_is_reduced(map))
        put_label(
            p->canvas, &at, 0,
            dg_words_of("(means of %zu \u00d7 %zu cells)", map->bin_rows, map->bin_cols).text);
}

static void draw_legend(const picture *p, double y) {
    dg_canvas *canvas = p->canvas;
    const char *const badges[] = {"start", "goal", dg_alert_name(&p->solution->walk)};
    dg_point at = {MARGIN, y + 26};
    draw_scale(p, (dg_point){MARGIN, y});
    for (size_t i = 0; i < DG_COUNT(badges) && badges[i]; i++) {
        dg_draw_badge(canvas, (dg_point){at.x + 8, at.y}, 8, "SG!"[i]);
        put_label(canvas, &at, 22, badges[i]);
    }
    if (p->solution->walk.count) {
        canvas->line(canvas, (dg_point[]){at, {at.x + 16, at.y}}, 2, 3, DG_INK);
        put_label(canvas, &at, 22, "route");
    }
    for (int shade = DG_WALL_SHADE; shade <= DG_FADED_SHADE; shade++) {
        if (!(shade == DG_WALL_SHADE ? p->map.has_wall : p->map.has_faded))
            continue;
        canvas->fill(canvas, (dg_box){at.x, at.y - 8, 16, 16}, dg_shade_colour(shade));
        put_label(canvas, &at, 22, shade == DG_WALL_SHADE ? "wall" : "cannot reach the goal");
    }
}

static dg_words subtitle(const dg_solution *solution, const char *name) {
    const dungeon_options *rules = &solution->problem.options;
    char safe[48] = "";
    if (name)
        dg_make_printable(dg_text_of(name), safe, sizeof safe);
    return dg_words_of("%s%s%zu \u00d7 %zu%s%s%s%s%s%s", safe, name ? " \u00b7 " : "",
                       solution->whole.rows, solution->whole.cols,
                       rules->floor == 1 ? "" : " \u00b7 floor ",
                       rules->floor == 1 ? "" : dg_value_words(rules->floor).text,
                       rules->cap == DUNGEON_INFINITE ? "" : " \u00b7 cap ",
                       rules->cap == DUNGEON_INFINITE ? "" : dg_value_words(rules->cap).text,
                       solution->walk.count - 2 < 20 ? " \u00b7 " : "",
                       solution->walk.count - 2 < 20 ? solution->walk.route.moves : "");
}

static dungeon_status draw(picture *p, const char *name) {
    dg_canvas *canvas = p->canvas;
    const dg_solution *solution = p->solution;
    const bool possible = solution->result.health != DUNGEON_INFINITE;
    const bool has_chart = possible && !p->showing.hides_answer;
    const dg_words title = dg_headline(solution, p->showing);
    fit_map(p);
    const double inner = DG_MAX(p->box.width, NARROWEST), below = p->box.y + p->box.height + LEGEND;
    const double width = inner + 2 * MARGIN, height = below + (has_chart  ? CHART + 20
                                                               : possible ? 8
                                                                          : 48);
    if (!canvas->begin(canvas, width, height, title.text))
        return DG_NO_MEMORY(solution->problem.error);
    canvas->fill(canvas, (dg_box){0, 0, width, height}, DG_PAPER);
    canvas->text(canvas, (dg_point){MARGIN, 34}, (dg_style){24, DG_INK, .bold = true}, title.text);
    canvas->text(canvas, (dg_point){MARGIN, 63}, (dg_style){14, DG_MUTED},
                 subtitle(solution, name).text);
    canvas->shades(canvas, p->box, p->map.shades, p->map.rows, p->map.cols);
    if (p->numbered)
        draw_numbers(p);
    if (solution->walk.count)
        p->numbered ? draw_framed_route(p) : draw_line_route(p);
    draw_badges(p);
    draw_legend(p, below - LEGEND + 28);
    if (has_chart)
        dg_draw_chart(canvas, (dg_box){MARGIN, below + 8, inner, CHART}, solution);
    if (possible)
        return DUNGEON_OK;
    dg_words why = dg_obstacle_words(&solution->problem, &solution->result);
    why.text[0] = (char)(why.text[0] - 'a' + 'A');
    canvas->text(canvas, (dg_point){MARGIN, below + 14}, (dg_style){15, DG_INK}, why.text);
    return DUNGEON_OK;
}

dungeon_status dg_draw_picture(const dg_solution *solution, dg_showing showing, const char *name,
                               dg_canvas *canvas) {
    const dg_solution shown = dg_as_shown(solution, showing);
    picture p = {canvas, &shown, showing};
    dungeon_status status = dg_make_map(&p.map, &shown, showing.needs, MOST_BINS, MOST_BINS);
    if (status == DUNGEON_OK)
        status = draw(&p, name);
    dg_free_map(&p.map);
    return status;
}
