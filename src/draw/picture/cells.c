/* What is drawn on single cells: labels, icons, outlines, arrows, and the mark for what he has
 * used. */
#include "draw/picture/picture.h"

enum { LEAST_ICON = 11 };

/* Draws shapes whose points run from -1 to 1, as so many radii from `at`. */
typedef struct icon_pen {
    dg_canvas *canvas;
    dg_point at;
    double radius;
    const dg_move *heading; /* of its x axis */
} icon_pen;

static void stroke(const icon_pen *pen, uint32_t colour, double width, const dg_point *shape,
                   size_t count) {
    dg_point points[8];
    const double x = pen->radius * pen->heading->right, y = pen->radius * pen->heading->down;
    for (size_t i = 0; i < count; i++)
        points[i] = (dg_point){pen->at.x + x * shape[i].x - y * shape[i].y,
                               pen->at.y + y * shape[i].x + x * shape[i].y};
    pen->canvas->line(pen->canvas, points, count, pen->radius * width, colour);
}

#define STROKE(pen, colour, width, ...) \
    stroke(pen, colour, width, (dg_point[]){__VA_ARGS__}, DG_COUNT(((dg_point[]){__VA_ARGS__})))

static void draw_arrow(const icon_pen *pen, uint32_t colour) {
    STROKE(pen, colour, 0.3, {-0.7, 0}, {0.6, 0});
    STROKE(pen, colour, 0.3, {0.05, -0.65}, {0.7, 0}, {0.05, 0.65});
}

void dg_draw_icon(dg_canvas *canvas, dg_point at, double size, uint32_t flag, uint32_t colour) {
    const icon_pen pen = {.canvas = canvas, .at = at, .radius = size / 2, .heading = dg_moves};
    if (flag == DUNGEON_KEY) {
        STROKE(&pen, colour, 1.05, {-0.48, 0});
        STROKE(&pen, colour, 0.3, {-0.3, 0}, {0.85, 0}, {0.85, 0.42});
        STROKE(&pen, colour, 0.26, {0.42, 0}, {0.42, 0.38});
        STROKE(&pen, DG_PAPER, 0.4, {-0.52, 0});
    } else if (flag == DUNGEON_DOOR) {
        STROKE(&pen, colour, 1.3, {0, -0.35}, {0, 0.3});
        canvas->fill(canvas, (dg_box){at.x - 0.325 * size, at.y, 0.65 * size, size / 2}, colour);
        STROKE(&pen, DG_PAPER, 0.3, {0.3, 0.2});
    } else if (flag == DUNGEON_LOCK) {
        STROKE(&pen, colour, 0.24, {-0.45, 0}, {-0.45, -0.55}, {-0.2, -0.85}, {0.2, -0.85},
               {0.45, -0.55}, {0.45, 0});
        canvas->fill(canvas,
                     (dg_box){at.x - 0.4 * size, at.y - 0.08 * size, 0.8 * size, 0.55 * size},
                     colour);
        STROKE(&pen, DG_PAPER, 0.26, {0, 0.25}, {0, 0.55});
    } else if (flag & (DUNGEON_PORTAL | DUNGEON_LANDING)) {
        STROKE(&pen, colour, 1.9, {0, 0});
        STROKE(&pen, DG_PAPER, flag == DUNGEON_PORTAL ? 1.25 : 1.55, {0, 0});
        STROKE(&pen, colour, flag == DUNGEON_PORTAL ? 0.8 : 0.25, {0, 0});
    } else if (flag == DG_ONE_WAY) {
        draw_arrow(&pen, colour);
    } else {
        STROKE(&pen, colour, 0.26, {0, -0.8}, {0.7, 0}, {0, 0.8}, {-0.7, 0}, {0, -0.8});
    }
}

void dg_cross_out(dg_canvas *canvas, dg_point at, double reach) {
    const dg_point ends[] = {{at.x - reach, at.y + reach}, {at.x + reach, at.y - reach}};
    canvas->line(canvas, ends, 2, reach > 8 ? 1.4 : 1.2, DG_MUTED);
}

static dg_point point_in(const dg_picture *p, size_t i, double x, double y) {
    return dg_in_cell(p, i / p->map.cols, i % p->map.cols, x, y);
}

/* A wide thing gets one outline, so a side that it shares with the rest of itself is left out. */
static void outline(const dg_picture *p, size_t i, uint32_t colour) {
    const dg_level *level = p->map.level;
    const double width = DG_MAX(p->cell.x / 16, 1.5), radius = (p->cell.x - width) / 2;
    for (const dg_move *side = dg_moves; side < dg_moves + 4; side++) {
        const dungeon_place next = dg_beside(dg_cell_place(level, i), side);
        const icon_pen pen = {p->canvas, point_in(p, i, 0.5, 0.5), radius, side};
        const bool is_shared =
            dg_kind_of(level, i).flags & DUNGEON_WIDE &&
            dg_is_in_window(level, next.row, next.col) &&
            level->kinds.of_cell[dg_cell_index(level, next)] == level->kinds.of_cell[i];
        if (!is_shared)
            STROKE(&pen, colour, width / radius, {1, -1}, {1, 1});
    }
}

/* A frame on each cell, and an arrowhead on the side by which it is entered. */
void dg_draw_frames(const dg_picture *p) {
    const dungeon_solution *walk = &p->map.walk;
    for (size_t i = 0; i < walk->stop_count; i++) {
        const dungeon_stop *stop = &walk->stops[i];
        const icon_pen pen = {p->canvas, dg_in_cell(p, stop->row, stop->col, 0.5, 0.5),
                              p->cell.x / 2, dg_move_to(stop)};
        STROKE(&pen, DG_INK, DG_MAX(0.1, 4 / p->cell.x), {-1, -1}, {1, -1}, {1, 1}, {-1, 1},
               {-1, -1});
        if (!i)
            continue;
        STROKE(&pen, DG_INK, 0.5, {-1, 0});
        STROKE(&pen, DG_PAPER, 0.07, {-1.06, -0.12}, {-0.93, 0}, {-1.06, 0.12});
    }
}

/* An arrow lies at the side by which he may leave, or enter. It is beside the middle of that side,
 * to keep clear of a route. */
static void draw_one_way(const dg_picture *p, size_t i, dungeon_kind kind) {
    for (unsigned way = 0; way < 8; way++) {
        const dg_move *move = &dg_moves[way % 4];
        const double along = way < 4 ? 0.28 : -0.28, aside = p->labelled ? 0.3 : 0;
        const dg_point at = point_in(p, i, 0.5 + along * move->right + aside * move->down,
                                     0.5 + along * move->down - aside * move->right);
        if ((way < 4 ? kind.leave : kind.enter) >> way % 4 & 1)
            draw_arrow(&(icon_pen){p->canvas, at, DG_MAX(p->cell.x * 0.17, 4), move}, DG_MUTED);
    }
}

/* The kind of a cell, without what he has taken or opened if the picture is to show that. */
static dungeon_kind shown_kind(const dg_picture *p, size_t i) {
    dungeon_kind kind = dg_kind_of(p->map.level, i);
    if (p->is_midway && p->map.bins[i].flags & DG_SPENT)
        kind.flags &= ~(uint32_t)DG_FIRST_ENTRY;
    return kind;
}

void dg_draw_under_route(const dg_picture *p) {
    const unsigned crossed = DG_USED_UP | (p->is_midway ? DG_SPENT : 0);
    for (size_t i = 0; dg_shows_things(p) && i < p->map.rows * p->map.cols; i++) {
        const dungeon_kind kind = shown_kind(p, i);
        const bool is_gone = p->is_midway && p->map.bins[i].flags & crossed;
        if (kind.flags & DG_GATES)
            outline(p, i, dg_first_thing(p->map.level, kind).colour);
        else if (kind.flags & DUNGEON_WIDE && !is_gone)
            outline(p, i, DG_MUTED);
        draw_one_way(p, i, kind);
        if (p->map.bins[i].flags & crossed && dg_crosses_out(p))
            dg_cross_out(p->canvas, point_in(p, i, 0.5, 0.5), DG_MAX(p->cell.x * 0.42, 4));
    }
}

/* The start of its name, so that what belongs together is not told by colour alone; and how many
 * keys it gives or takes. */
static void draw_tag(const dg_picture *p, size_t i, const dg_thing *thing) {
    const char *name = thing->name.text;
    dg_text rest = dg_text_of(name);
    for (int letters = p->labels_give_way ? 4 : 1; letters && rest.at < rest.end; letters--)
        dg_take_char(&rest);
    const dg_words tag =
        dg_words_of("%.*s%s", (int)(rest.at - name), name,
                    thing->keys > 1 ? dg_words_of("\u00d7%u", thing->keys).text : "");
    if (*tag.text)
        dg_write(p->canvas, point_in(p, i, p->labels_give_way ? 0.08 : 0.92, 0.8),
                 DG_MAX(p->cell.x * 0.19, 9),
                 DG_BOLD | (p->labels_give_way ? DG_FROM_START : DG_FROM_END), tag.text);
}

/* A second thing on one cell is drawn small. A wide one has its icon on its first cell. */
static void draw_icons(const dg_picture *p, size_t i, bool is_in_corner) {
    dungeon_kind kind = shown_kind(p, i);
    const dg_thing first = dg_first_thing(p->map.level, kind);
    if (!first.flag || p->map.bins[i].flags & DG_REST_OF_THING)
        return;
    kind.flags &= ~first.flag;
    const dg_thing second = dg_first_thing(p->map.level, kind);
    const double middle = is_in_corner ? 0.25 : 0.5,
                 size = DG_MAX(p->cell.x * (is_in_corner ? 0.36 : 0.56), LEAST_ICON);
    const dg_point at = point_in(p, i, middle, middle);
    if (p->map.bins[i].value) /* its shade may be the icon's colour */
        p->canvas->line(p->canvas, &at, 1, size * 1.2, DG_PAPER);
    dg_draw_icon(p->canvas, at, size, first.flag, first.colour);
    if (second.flag && p->labels_give_way)
        dg_draw_icon(p->canvas, point_in(p, i, 0.8, 0.2), p->cell.x * 0.26, second.flag,
                     second.colour);
    draw_tag(p, i, &first);
}

/* The symbol and the value. On the route they move to opposite corners. */
static void draw_wide_label(const dg_picture *p, size_t i, const char *symbol, bool is_on_route) {
    const dungeon_kind kind = dg_kind_of(p->map.level, i);
    const dg_bin *bin = &p->map.bins[i];
    const int64_t value = dg_is_ground(kind) || bin->flags & DG_REST_OF_THING ? 0 : bin->value;
    const dg_words number = dg_words_of("%+" PRId64, value);
    const bool is_thing = kind.flags & DG_THINGS, has_symbol = *symbol && !dg_is_ground(kind);
    const double side = p->cell.x, digits = (double)strlen(number.text);
    if (has_symbol && !is_thing)
        dg_write(p->canvas,
                 is_on_route ? point_in(p, i, 0.22, 0.22) : point_in(p, i, 0.5, value ? 0.33 : 0.5),
                 side * (is_on_route ? 0.3 : 0.38), DG_CENTRED | DG_BOLD, symbol);
    const bool is_in_corner = is_on_route || is_thing;
    const double size = DG_MIN(DG_MAX(side * (is_in_corner ? 0.23 : 0.28), 9), side * 1.4 / digits);
    /* The bottom right corner is taken if the route leaves through it. */
    const bool is_left = !is_thing && bin->exits >> (dg_move_by(1, 1) - dg_moves) & 1;
    if (value && is_in_corner)
        dg_write(p->canvas, point_in(p, i, is_left ? 0.03 : 0.97, 0.82), size,
                 is_left ? DG_FROM_START : DG_FROM_END, number.text);
    else if (value)
        dg_write(p->canvas, point_in(p, i, 0.5, has_symbol ? 0.73 : 0.5), size, DG_CENTRED,
                 number.text);
}

/* A drawn map's dots would only be clutter. */
static void draw_plain_label(const dg_picture *p, size_t i, dg_words symbol) {
    const dg_words label = p->has_symbols ? symbol : dg_value_words(p->map.bins[i].value);
    const unsigned how =
        (p->has_symbols ? DG_BOLD : 0) | (p->map.shades[i] == DG_FADED_SHADE ? DG_IS_MUTED : 0);
    if (p->map.bins[i].value != DUNGEON_INFINITE && !dg_is_one_of((uint32_t)*label.text, ". "))
        dg_write(p->canvas, point_in(p, i, 0.5, 0.5), p->font_size, DG_CENTRED | how, label.text);
}

void dg_draw_labels(const dg_picture *p) {
    for (size_t i = 0; i < p->map.rows * p->map.cols; i++) {
        const dg_words symbol = dg_symbol_at(p->map.level, i / p->map.cols, i % p->map.cols);
        const bool is_thing = dg_shows_things(p) && dg_kind_of(p->map.level, i).flags & DG_THINGS;
        const bool gives_way =
            p->labels_give_way && p->map.bins[i].flags & (DG_ON_ROUTE | DG_AT_START | DG_AT_GOAL);
        if (p->map.shades[i] == DG_WALL_SHADE)
            continue;
        if (p->labels_give_way)
            draw_wide_label(p, i, symbol.text, gives_way);
        else if (p->labelled && !is_thing && !p->is_board)
            draw_plain_label(p, i, symbol);
        if (is_thing)
            draw_icons(p, i, gives_way || (p->is_board && p->labelled));
    }
}
