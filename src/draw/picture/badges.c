/* The discs that mark the ends, the stages and the tightest cell, and the counts on loops. */
#include "draw/picture/picture.h"

enum { MOST_ENDS = 12 };

/* These colours are dark, to stand out on any shade. No stage is told by colour alone. */
uint32_t dg_stage_colour(size_t number) {
    static const uint32_t colours[] = {0x7b2f9e, 0x0b7a48, 0xa85400, 0x1d4fb0};
    return colours[(number - 1) % DG_COUNT(colours)];
}

void dg_draw_badge(dg_canvas *canvas, dg_point at, double radius, uint32_t colour,
                   const char *text) {
    const dg_style style = {.size = (text[1] ? 1.05 : 1.25) * radius,
                            .colour = colour == DG_ALERT ? DG_INK : DG_PAPER,
                            .anchor = DG_CENTRED,
                            .bold = true};
    canvas->line(canvas, &at, 1, 2 * radius + 3, style.colour);
    canvas->line(canvas, &at, 1, 2 * radius, colour);
    canvas->text(canvas, at, style, text);
}

static double badge_radius(const dg_picture *p) {
    if (p->labels_give_way)
        return DG_MAX(DG_MIN(p->cell.x * 0.17, 11), 7);
    return p->labelled ? DG_MAX(p->cell.x * 0.125, 6.5) : 10;
}

/* Beside a label each kind of badge has its own corner: the start top left, the alert top right, a
 * stage bottom left and the goal bottom right. Otherwise all are in the middle, on the route. */
static dg_point badge_place(const dg_picture *p, size_t row, size_t col, bool right, bool low) {
    const double inset = (1.2 * badge_radius(p) + 2) / p->cell.x;
    const bool is_alert = right && !low;
    const bool is_in_middle = !p->labelled || (p->labels_give_way && !is_alert);
    const double near = is_in_middle ? 0.5 : inset < 0.25 ? inset : 0.05;
    return dg_in_cell(p, row, col, right ? 1 - near : near, low ? 1 - near : near);
}

/* Marks the starts, or the goals. Of very many, it marks the first few and the route's own. */
static void draw_ends(const dg_picture *p, dg_end end) {
    const dungeon_solution *walk = &p->map.walk;
    const dungeon_place own = end == DG_START ? walk->start : walk->goal;
    for (size_t i = 0; i < dg_end_count(walk->level, end); i++) {
        const dungeon_place at = dg_end_at(walk->level, end, i);
        if (i < MOST_ENDS || dg_is_same_place(at, own))
            dg_draw_badge(p->canvas, badge_place(p, at.row, at.col, end, end), badge_radius(p),
                          DG_INK, end == DG_START ? "S" : "G");
    }
}

/* A cell on which several stages end has their numbers side by side. */
static void draw_stage_badges(const dg_picture *p) {
    const dungeon_solution *walk = &p->map.walk;
    const double radius = DG_MIN(badge_radius(p), p->labelled ? 11 : 8);
    for (dg_stage stage = {0}; stage.number + 1 < p->map.stages && dg_next_stage(walk, &stage);) {
        const dungeon_stop *end = &walk->stops[stage.last];
        dg_point at = badge_place(p, end->row, end->col, false, true);
        if (!p->labelled && dg_shows_things(p)) /* it would hide the icon */
            at = (dg_point){at.x - 1.5 * radius, at.y + 1.5 * radius};
        for (dg_stage other = {0}; dg_next_stage(walk, &other) && other.number < stage.number;)
            if (walk->stops[other.last].row == end->row && walk->stops[other.last].col == end->col)
                at.x += 2 * radius;
        dg_draw_badge(p->canvas, at, radius, dg_stage_colour(stage.number),
                      dg_words_of("%zu", stage.number).text);
    }
}

/* Writes the rounds of each of the first few loops, between its first two cells. */
static void draw_loop_counts(const dg_picture *p) {
    const dungeon_solution *walk = &p->map.walk;
    size_t count = 0;
    for (dg_stage stage = {0}; count < MOST_ENDS && dg_next_stage(walk, &stage);) {
        if (!stage.loop)
            continue;
        const dungeon_stop *first = &walk->stops[stage.loop];
        const dg_move *move = dg_move_to(first);
        dg_point at = dg_in_cell(p, first[-1].row, first[-1].col, (1 + move->right) / 2.0,
                                 (1 + move->down) / 2.0);
        at.y -= move->right || !p->labelled ? p->cell.y * 0.36 + 9 : 0;
        const dg_words times = dg_words_of("\u00d7%" PRIu64, first->rounds);
        const double reach = 3.8 * (double)strlen(times.text) - 6;
        p->canvas->line(p->canvas, (dg_point[]){{at.x - reach, at.y}, {at.x + reach, at.y}}, 2, 14,
                        DG_PAPER);
        dg_write(p->canvas, at, 11, DG_CENTRED | DG_BOLD, times.text);
        count++;
    }
}

/* Where cells are small, the alert moves aside from a start or a goal. */
void dg_draw_route_badges(const dg_picture *p) {
    const size_t alerted = dg_bin_of(&p->map, p->map.alerted.row, p->map.alerted.col);
    const bool is_on_an_end = p->map.bins[alerted].flags & (DG_AT_START | DG_AT_GOAL);
    const double radius = badge_radius(p), aside = !p->labelled && is_on_an_end ? 1.5 * radius : 0;
    const dg_point at = badge_place(p, p->map.alerted.row, p->map.alerted.col, true, false);
    draw_loop_counts(p);
    draw_stage_badges(p);
    draw_ends(p, DG_START);
    draw_ends(p, DG_GOAL);
    if (p->map.alert)
        dg_draw_badge(p->canvas, (dg_point){at.x + aside, at.y - aside}, radius, DG_ALERT, "!");
}
