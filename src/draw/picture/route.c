/* A route under the classic rule, and the badges on any route. */
#include "draw/picture/picture.h"

enum { MOST_POINTS = 2048, MOST_ENDS = 12 };

/* Around numbers: a frame on each cell, and an arrowhead on the edge by which it is left. */
static void draw_framed_route(const dg_picture *p) {
    const dungeon_solution *walk = p->solution;
    const double width = DG_MAX(p->cell.x / 20, 2), head = 0.075 * p->cell.x;
    for (const dungeon_stop *s = walk->stops; s < walk->stops + walk->stop_count; s++) {
        const dg_point frame[] = {
            dg_in_cell(p, s->row, s->col, 0, 0), dg_in_cell(p, s->row, s->col, 1, 0),
            dg_in_cell(p, s->row, s->col, 1, 1), dg_in_cell(p, s->row, s->col, 0, 1),
            dg_in_cell(p, s->row, s->col, 0, 0)};
        p->canvas->line(p->canvas, frame, DG_COUNT(frame), width, DG_INK);
    }
    for (size_t i = 0; i + 1 < walk->stop_count; i++) {
        const double x = dg_move_after(walk, i)->right, y = dg_move_after(walk, i)->down;
        const dg_point at =
            dg_in_cell(p, walk->stops[i].row, walk->stops[i].col, 0.5 + x / 2, 0.5 + y / 2);
        const dg_point arrow[] = {
            {at.x - head * (x * 0.4 + y * 0.8), at.y - head * (y * 0.4 + x * 0.8)},
            {at.x + head * x * 0.5, at.y + head * y * 0.5},
            {at.x - head * (x * 0.4 - y * 0.8), at.y - head * (y * 0.4 - x * 0.8)}};
        p->canvas->line(p->canvas, &at, 1, 3.4 * head, DG_INK);
        p->canvas->line(p->canvas, arrow, DG_COUNT(arrow), head * 0.45, DG_PAPER);
    }
}

static void draw_line_route(const dg_picture *p) {
    const dungeon_solution *walk = p->solution;
    const size_t count = DG_MIN(walk->stop_count, (size_t)MOST_POINTS);
    dg_point points[MOST_POINTS];
    for (size_t i = 0; i < count; i++) {
        const dungeon_stop *stop =
            &walk->stops[count > 1 ? (uint64_t)i * (walk->stop_count - 1) / (count - 1) : 0];
        points[i] = dg_in_cell(p, stop->row, stop->col, 0.5, 0.5);
    }
    p->canvas->line(p->canvas, points, count, 5.5, DG_PAPER);
    p->canvas->line(p->canvas, points, count, 2.5, DG_INK);
}

void dg_draw_route(const dg_picture *p) {
    p->labelled ? draw_framed_route(p) : draw_line_route(p);
}

static double badge_radius(const dg_picture *p) {
    if (p->labels_give_way)
        return DG_MAX(DG_MIN(p->cell.x * 0.17, 11), 7);
    return !p->labelled ? 10
                        : DG_MAX(p->cell.x * 0.125,
                                 dg_roams(p->solution->level) || p->has_symbols ? 6.5 : 4.5);
}

/* Beside a label each kind of badge has its own corner. Otherwise all are in the middle, on the
 * route. */
static dg_point badge_place(const dg_picture *p, size_t row, size_t col, bool right, bool low) {
    const double inset = (1.2 * badge_radius(p) + 2) / p->cell.x;
    const bool is_alert = right && !low;
    const double near = !p->labelled || (p->labels_give_way && !is_alert) ? 0.5
                        : inset < 0.3 || !p->has_symbols                  ? inset
                                                                          : 0;
    return dg_in_cell(p, row, col, right ? 1 - near : near, low ? 1 - near : near);
}

/* Of very many, it marks only the one that the route takes, and the first few if there is none. */
static void draw_ends(const dg_picture *p, dg_end kind) {
    const dg_level *level = p->solution->level;
    const size_t count = dg_end_count(level, kind);
    for (size_t i = 0;
         i < DG_MIN(count, (size_t)MOST_ENDS) && (count <= MOST_ENDS || !p->solution->stop_count);
         i++) {
        const dungeon_place end = dg_end_at(level, kind, i);
        dg_draw_badge(p->canvas, badge_place(p, end.row, end.col, kind, kind), badge_radius(p),
                      "SG"[kind]);
    }
    const dungeon_solution *walk = p->solution;
    if (count <= 1 || !walk->stop_count || (kind == DG_GOAL && !walk->has_arrived))
        return;
    const dungeon_stop *taken = &walk->stops[kind == DG_START ? 0 : walk->stop_count - 1];
    dg_draw_badge(p->canvas, badge_place(p, taken->row, taken->col, kind, kind), badge_radius(p),
                  "SG"[kind]);
}

/* A cell on which several stages end has their numbers side by side. */
static void draw_stage_badges(const dg_picture *p) {
    const dungeon_solution *walk = p->solution;
    const size_t count = dg_numbered_stages(walk);
    const double radius = DG_MIN(badge_radius(p), p->labelled ? 11 : 8);
    for (dg_stage stage = {0}; stage.number + 1 < count && dg_next_stage(walk, &stage);) {
        const dungeon_stop *end = &walk->stops[stage.last];
        dg_point at = badge_place(p, end->row, end->col, false, true);
        if (!p->labelled && dg_shows_things(p)) /* it would hide the icon */
            at = (dg_point){at.x - 1.5 * radius, at.y + 1.5 * radius};
        for (dg_stage other = {0}; dg_next_stage(walk, &other) && other.number < stage.number;)
            if (walk->stops[other.last].row == end->row && walk->stops[other.last].col == end->col)
                at.x += 2 * radius;
        dg_draw_stage_badge(p->canvas, at, radius, stage.number);
    }
}

/* On a slip of paper between the first two cells of each of the first few loops. */
static void draw_loop_counts(const dg_picture *p) {
    const dungeon_solution *walk = p->solution;
    size_t count = 0;
    for (dg_stage stage = {0}; walk->visits && count < MOST_ENDS && dg_next_stage(walk, &stage);) {
        if (!stage.loop)
            continue;
        const dungeon_stop *to = &walk->stops[stage.loop];
        const dg_point a = dg_in_cell(p, to[-1].row, to[-1].col, 0.5, 0.5),
                       b = dg_in_cell(p, to->row, to->col, 0.5, 0.5);
        const dg_point at = {(a.x + b.x) / 2,
                             (a.y + b.y) / 2 -
                                 (a.x != b.x || !p->labelled ? p->cell.y * 0.36 + 9 : 0)};
        const dg_words times =
            dg_words_of("\u00d7%llu", (unsigned long long)walk->visits[stage.loop].rounds);
        const double reach = 3.8 * (double)strlen(times.text) - 6;
        p->canvas->line(p->canvas, (dg_point[]){{at.x - reach, at.y}, {at.x + reach, at.y}}, 2, 14,
                        DG_PAPER);
        p->canvas->text(
            p->canvas, at,
            (dg_style){.size = 11, .colour = DG_INK, .anchor = DG_CENTRED, .bold = true},
            times.text);
        count++;
    }
}

/* On a line, the tightest steps aside for the start and the goal. */
void dg_draw_route_badges(const dg_picture *p) {
    const dungeon_solution *walk = p->solution;
    const double radius = badge_radius(p);
    draw_loop_counts(p);
    draw_stage_badges(p);
    draw_ends(p, DG_START);
    draw_ends(p, DG_GOAL);
    const dg_alert alert = dg_alert_of(walk, &p->map);
    if (!alert.name)
        return;
    dg_point at = badge_place(p, alert.place.row, alert.place.col, true, false);
    for (size_t i = 0; i < 2 && !p->labelled && walk->stop_count; i++) {
        const dungeon_stop *stop = &walk->stops[i * (walk->stop_count - 1)];
        const dg_point end = dg_in_cell(p, stop->row, stop->col, 0.5, 0.5);
        if ((at.x - end.x) * (at.x - end.x) + (at.y - end.y) * (at.y - end.y) < 4 * radius * radius)
            at = (dg_point){end.x + 1.5 * radius, end.y - 1.5 * radius};
    }
    dg_draw_badge(p->canvas, at, radius, '!');
}
