/* What is drawn on single cells: labels, icons, and the marks for what he can reach or has used. */
#include "draw/picture/picture.h"

enum { LEAST_ICON = 11 };

/* Its points run from -1 to 1 across the icon. */
typedef struct icon_pen {
    dg_canvas *canvas;
    dg_point at;
    double radius;
    uint32_t colour;
} icon_pen;

static void stroke(const icon_pen *pen, const dg_point *shape, size_t count, double width) {
    dg_point points[8];
    for (size_t i = 0; i < count; i++)
        points[i] =
            (dg_point){pen->at.x + pen->radius * shape[i].x, pen->at.y + pen->radius * shape[i].y};
    pen->canvas->line(pen->canvas, points, count, pen->radius * width, pen->colour);
}

#define STROKE(pen, width, ...)                                                                  \
    stroke(pen, (dg_point[]){__VA_ARGS__}, sizeof((dg_point[]){__VA_ARGS__}) / sizeof(dg_point), \
           width)

void dg_draw_icon(dg_canvas *canvas, dg_point at, double size, uint32_t flag, uint32_t colour) {
    const icon_pen pen = {.canvas = canvas, .at = at, .radius = size / 2, .colour = colour};
    icon_pen hole = pen;
    hole.colour = DG_PAPER;
    if (flag == DUNGEON_KEY) {
        STROKE(&pen, 1.05, {-0.48, 0});
        STROKE(&pen, 0.3, {-0.3, 0}, {0.85, 0}, {0.85, 0.42});
        STROKE(&pen, 0.26, {0.42, 0}, {0.42, 0.38});
        STROKE(&hole, 0.4, {-0.52, 0});
    } else if (flag == DUNGEON_DOOR) {
        STROKE(&pen, 1.3, {0, -0.35}, {0, 0.3});
        canvas->fill(canvas, (dg_box){at.x - 0.325 * size, at.y, 0.65 * size, size / 2}, colour);
        STROKE(&hole, 0.3, {0.3, 0.2});
    } else if (flag == DUNGEON_LOCK) {
        STROKE(&pen, 0.24, {-0.45, 0}, {-0.45, -0.55}, {-0.2, -0.85}, {0.2, -0.85}, {0.45, -0.55},
               {0.45, 0});
        canvas->fill(canvas,
                     (dg_box){at.x - 0.4 * size, at.y - 0.08 * size, 0.8 * size, 0.55 * size},
                     colour);
        STROKE(&hole, 0.26, {0, 0.25}, {0, 0.55});
    } else {
        STROKE(&pen, 0.26, {0, -0.8}, {0.7, 0}, {0, 0.8}, {-0.7, 0}, {0, -0.8});
    }
}

void dg_cross_out(dg_canvas *canvas, dg_point at, double reach) {
    const dg_point ends[] = {{at.x - reach, at.y + reach}, {at.x + reach, at.y - reach}};
    canvas->line(canvas, ends, 2, reach > 8 ? 1.4 : 1.2, DG_MUTED);
}

static dungeon_place place_of(const dg_picture *p, size_t i) {
    return (dungeon_place){i / p->map.cols, i % p->map.cols};
}

static dg_point point_in(const dg_picture *p, size_t i, double x, double y) {
    return dg_in_cell(p, place_of(p, i).row, place_of(p, i).col, x, y);
}

static bool is_reached_ground(const dg_map *map, size_t i) {
    return map->shades[i] == DG_ZERO_SHADE;
}

static void tint_reach(const dg_picture *p) {
    const dg_map *map = &p->map;
    const dg_point bin = {p->cell.x * (double)map->bin_cols, p->cell.y * (double)map->bin_rows};
    for (size_t row = 0; row < map->rows; row++) {
        for (size_t col = 0, run; col < map->cols; col += run + !run) {
            const size_t first = row * map->cols + col;
            for (run = 0; col + run < map->cols && is_reached_ground(map, first + run);)
                run++;
            const dg_box box = {.x = p->box.x + (double)col * bin.x,
                                .y = p->box.y + (double)row * bin.y,
                                .width = (double)run * bin.x,
                                .height = bin.y};
            if (run)
                p->canvas->fill(p->canvas, box, DG_REACHED);
        }
    }
}

void dg_frame_cell(const dg_picture *p, dungeon_place at, double inset, double width,
                   uint32_t colour) {
    const dg_point a = dg_in_cell(p, at.row, at.col, inset, inset),
                   b = dg_in_cell(p, at.row, at.col, 1 - inset, 1 - inset);
    const dg_point frame[] = {a, {b.x, a.y}, b, {a.x, b.y}, a};
    p->canvas->line(p->canvas, frame, DG_COUNT(frame), width, colour);
}

/* The kind of a cell, without what he has taken or opened if the picture is to show that. */
static dungeon_kind shown_kind(const dg_picture *p, size_t i) {
    dungeon_kind kind = dg_kind_of(p->solution->level, i);
    if (p->is_midway && p->map.marks[i].flags & DG_SPENT)
        kind.flags &= ~(uint32_t)DG_FIRST_ENTRY;
    return kind;
}

void dg_draw_under_route(const dg_picture *p) {
    const double width = DG_MAX(p->cell.x / 16, 1.5);
    const unsigned crossed = DG_USED_UP | (p->is_midway ? DG_SPENT : 0);
    if (p->map.shows_reach)
        tint_reach(p);
    for (size_t i = 0; !dg_is_reduced(&p->map) && i < p->map.rows * p->map.cols; i++) {
        const dungeon_kind kind = shown_kind(p, i);
        if (kind.flags & DG_GATES && dg_shows_things(p))
            dg_frame_cell(
                p, place_of(p, i), width / 2 / p->cell.x, width,
                dg_thing_colour(p->solution->level, kind, dg_first_thing(kind.flags)->flag));
        if (p->map.marks[i].flags & crossed && dg_crosses_out(p))
            dg_cross_out(p->canvas, point_in(p, i, 0.5, 0.5), DG_MAX(p->cell.x * 0.42, 4));
    }
}

/* A second thing on one cell is drawn small. */
static void draw_icons(const dg_picture *p, size_t i, bool is_in_corner) {
    const dg_level *level = p->solution->level;
    const dungeon_kind kind = shown_kind(p, i);
    const dg_thing *first = dg_first_thing(kind.flags);
    if (!first)
        return;
    const dg_thing *second = dg_first_thing(kind.flags & ~first->flag);
    const double middle = is_in_corner ? 0.25 : 0.5,
                 size = p->cell.x * (is_in_corner ? 0.36 : 0.56);
    const dg_point at = point_in(p, i, middle, middle);
    if (p->map.values[i]) /* its shade may be the icon's colour */
        p->canvas->line(p->canvas, &at, 1, DG_MAX(size, LEAST_ICON) * 1.2, DG_PAPER);
    dg_draw_icon(p->canvas, at, DG_MAX(size, LEAST_ICON), first->flag,
                 dg_thing_colour(level, kind, first->flag));
    if (second && p->labels_give_way)
        dg_draw_icon(p->canvas, point_in(p, i, 0.8, 0.2), p->cell.x * 0.26, second->flag,
                     dg_thing_colour(level, kind, second->flag));
}

static void put_text(const dg_picture *p, dg_point at, double size, bool is_bold,
                     const char *text) {
    p->canvas->text(
        p->canvas, at,
        (dg_style){.size = size, .colour = DG_INK, .anchor = DG_CENTRED, .bold = is_bold}, text);
}

/* So that a key and its doors are not told by their colour alone. */
static void draw_key_name(const dg_picture *p, size_t i) {
    const dg_level *level = p->solution->level;
    const dungeon_kind kind = dg_kind_of(level, i);
    const dg_words name =
        dg_quoted(dg_text_of(dg_key_name_of(level, kind, dg_first_thing(kind.flags)->flag)));
    dg_text rest = dg_text_of(name.text);
    for (int letters = 0; letters < (p->labels_give_way ? 4 : 1) && rest.at < rest.end; letters++)
        dg_take_char(&rest);
    if (*name.text)
        put_text(p, p->labels_give_way ? point_in(p, i, 0.28, 0.82) : point_in(p, i, 0.85, 0.85),
                 DG_MAX(p->cell.x * 0.19, 9), true,
                 dg_words_of("%.*s", (int)(rest.at - name.text), name.text).text);
}

/* The symbol and the value. On the route they move to opposite corners. */
static void draw_wide_label(const dg_picture *p, size_t i, bool is_on_route) {
    const dungeon_place at = place_of(p, i);
    const dg_words symbol = dg_symbol_at(p->solution->level, at.row, at.col);
    const bool is_ground = dg_is_ground(p->solution->level, at.row, at.col);
    const int64_t value = is_ground ? 0 : p->map.values[i];
    const dg_words number = dg_words_of("%+lld", (long long)value);
    const bool is_thing = dg_kind_of(p->solution->level, i).flags & DG_PUZZLE,
               has_symbol = *symbol.text && !is_ground;
    const double side = p->cell.x, digits = (double)strlen(number.text);
    if (has_symbol && !is_thing)
        put_text(p,
                 is_on_route ? point_in(p, i, 0.22, 0.22) : point_in(p, i, 0.5, value ? 0.33 : 0.5),
                 side * (is_on_route ? 0.3 : 0.38), true, symbol.text);
    const bool is_in_corner = is_on_route || is_thing;
    const double size = DG_MIN(DG_MAX(side * (is_in_corner ? 0.23 : 0.28), 9), side * 1.4 / digits);
    if (value && is_in_corner)
        p->canvas->text(p->canvas, point_in(p, i, 0.97, 0.82),
                        (dg_style){.size = size, .colour = DG_INK, .anchor = DG_FROM_END},
                        number.text);
    else if (value)
        put_text(p, point_in(p, i, 0.5, has_symbol ? 0.73 : 0.5), size, false, number.text);
}

/* A drawn map's dots would only be clutter. */
static void draw_plain_label(const dg_picture *p, size_t i) {
    const dungeon_place at = place_of(p, i);
    const dg_words label = p->has_symbols ? dg_symbol_at(p->solution->level, at.row, at.col)
                                          : dg_value_words(p->map.values[i]);
    const dg_style style = {.size = p->font_size,
                            .colour = p->map.shades[i] == DG_FADED_SHADE ? DG_MUTED : DG_INK,
                            .anchor = DG_CENTRED,
                            .bold = p->has_symbols};
    if (p->map.values[i] != DUNGEON_INFINITE && !dg_is_one_of((uint32_t)*label.text, ". "))
        p->canvas->text(p->canvas, point_in(p, i, 0.5, 0.5), style, label.text);
}

void dg_draw_labels(const dg_picture *p) {
    for (size_t i = 0; i < p->map.rows * p->map.cols; i++) {
        const bool is_thing =
            dg_shows_things(p) && dg_kind_of(p->solution->level, i).flags & DG_PUZZLE;
        const bool gives_way =
            p->labels_give_way && p->map.marks[i].flags & (DG_ON_ROUTE | DG_AT_START | DG_AT_GOAL);
        if (p->map.shades[i] == DG_WALL_SHADE)
            continue;
        if (p->labels_give_way)
            draw_wide_label(p, i, gives_way);
        else if (p->labelled && !is_thing)
            draw_plain_label(p, i);
        if (is_thing) {
            draw_icons(p, i, gives_way);
            draw_key_name(p, i);
        }
    }
}

void dg_draw_icons_beside_labels(const dg_picture *p) {
    for (size_t i = 0; dg_shows_things(p) && i < p->map.rows * p->map.cols; i++)
        draw_icons(p, i, p->labelled);
}
