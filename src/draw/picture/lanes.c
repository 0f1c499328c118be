/* A route that may cross and retrace itself. Like traffic it keeps to the right, so the way there
 * and the way back lie side by side. Each stage has its own colour, and passes over the earlier
 * ones. */
#include <math.h>

#include "draw/picture/picture.h"

enum { MOST_POINTS = 512, ARROW_GAP = 46 };

typedef struct pen {
    const dg_picture *picture;
    uint32_t colour;
    double width, offset; /* of the line, and from the middle of its cells */
    dg_point points[MOST_POINTS];
    size_t count;
} pen;

static dg_point moved(dg_point from, dg_point by, double times) {
    return (dg_point){from.x + by.x * times, from.y + by.y * times};
}

static dg_point heading_after(const dungeon_solution *walk, size_t i) {
    const dg_move *move = dg_move_after(walk, i);
    const double length = move->down && move->right ? sqrt(2) : 1;
    return (dg_point){move->right / length, move->down / length};
}

static dg_point right_of(dg_point heading) {
    return (dg_point){-heading.y, heading.x};
}

/* A diagonal keeps close to the corners that it goes through, or it would seem to cross other
 * cells. */
static double offset_of(const pen *p, dg_point heading) {
    return heading.x != 0 && heading.y != 0 ? DG_MAX(p->offset / 3, 2) : p->offset;
}

static dg_point middle_of(const dg_picture *p, size_t i) {
    const dungeon_stop *stop = &p->solution->stops[i];
    return dg_in_cell(p, stop->row, stop->col, 0.5, 0.5);
}

/* Draws the points so far, and goes on from the last. */
static void flush(pen *p) {
    dg_canvas *canvas = p->picture->canvas;
    canvas->line(canvas, p->points, p->count, p->width + 2.5, DG_PAPER);
    canvas->line(canvas, p->points, p->count, p->width, p->colour);
    p->points[0] = p->points[p->count - 1];
    p->count = 1;
}

static void add_point(pen *p, dg_point at) {
    if (p->count == MOST_POINTS)
        flush(p);
    p->points[p->count++] = at;
}

/* Where the route turns back, the lane goes round the cell's middle. */
static void add_corner(pen *p, size_t i) {
    const dungeon_solution *walk = p->picture->solution;
    const dg_point in = heading_after(walk, i ? i - 1 : 0),
                   out = i + 1 < walk->stop_count ? heading_after(walk, i) : in;
    const dg_point at = middle_of(p->picture, i);
    const double alike = in.x * out.x + in.y * out.y, before = offset_of(p, in),
                 after = offset_of(p, out);
    if (alike > 0.9) {
        add_point(p, moved(at, right_of(in), before));
    } else if (alike > -0.5) { /* where the two lanes meet */
        const double sine_squared = 1 - alike * alike;
        add_point(p, moved(moved(at, right_of(in), (before - alike * after) / sine_squared),
                           right_of(out), (after - alike * before) / sine_squared));
    } else {
        add_point(p, moved(moved(at, in, before), right_of(in), before));
        add_point(p, moved(moved(at, out, -after), right_of(out), after));
    }
}

static void draw_arrowhead(const pen *p, size_t i) {
    const dg_point heading = heading_after(p->picture->solution, i), right = right_of(heading);
    const dg_point from = middle_of(p->picture, i), to = middle_of(p->picture, i + 1);
    const dg_point at =
        moved((dg_point){(from.x + to.x) / 2, (from.y + to.y) / 2}, right, offset_of(p, heading));
    const double size = 1.5 + p->width;
    const dg_point back = moved(at, heading, -size / 2);
    const dg_point head[] = {moved(back, right, size), moved(at, heading, size / 2),
                             moved(back, right, -size)};
    p->picture->canvas->line(p->picture->canvas, head, DG_COUNT(head), p->width * 0.9, p->colour);
}

/* Where cells are smaller than a pixel, only one in every few is a corner. */
static void draw_stretch(pen *p, size_t first, size_t last) {
    const dungeon_solution *walk = p->picture->solution;
    const double side = DG_MIN(p->picture->cell.x, p->picture->cell.y);
    const size_t stride = (size_t)(2 / side) + 1, gap = (size_t)(ARROW_GAP / side) + 1;
    const size_t earlier = p->count;
    add_corner(p, first);
    if (p->count == earlier + 2) /* the stage before has drawn the turn */
        p->points[earlier] = p->points[--p->count];
    for (size_t i = first + 1; i <= last; i++) {

        if (stride > 1 && (i % stride == 0 || i == last))
            add_point(p, middle_of(p->picture, i));
        else if (stride == 1 && (i == last || dg_move_after(walk, i - 1) != dg_move_after(walk, i)))
            add_corner(p, i);
    }
    flush(p);
    for (size_t i = first + DG_MIN(gap, last - first) / 2; stride == 1 && i < last; i += gap)
        draw_arrowhead(p, i);
}

void dg_cross_out(dg_canvas *canvas, dg_point at, double reach) {
    const dg_point stroke[] = {{at.x - reach, at.y + reach}, {at.x + reach, at.y - reach}};
    canvas->line(canvas, stroke, 2, reach > 8 ? 1.6 : 1.2, DG_MUTED);
}

void dg_draw_lanes(const dg_picture *picture) {
    static const double lanes[] = {0.27, 0.36,
                                   0.18}; /* so that stages which go one way are all seen */
    const dungeon_solution *walk = picture->solution;
    const double side = picture->cell.x;
    const int64_t ground = dg_ground_of(walk);
    const bool is_numbered = dg_numbered_stages(walk);
    pen p = {picture, DG_INK, DG_MAX(DG_MIN(side / 14, 4), 2), DG_MAX(side * lanes[0], 2)};
    for (size_t i = 0; i < walk->stop_count && side >= 4; i++)
        if (dg_is_crossed_out(walk, i, ground))
            dg_cross_out(picture->canvas, middle_of(picture, i), DG_MAX(side * 0.42, 4));
    dg_stage stage = {0};
    while (is_numbered && dg_next_stage(walk, &stage)) {
        p.colour = dg_stage_colour(stage.number);
        p.offset = DG_MAX(side, 7) * lanes[(stage.number - 1) % DG_COUNT(lanes)];
        draw_stretch(&p, stage.first - 1, stage.last);
    }
    p.colour = is_numbered ? DG_MUTED : DG_INK; /* what is left after a death */
    if (stage.last + 1 < walk->stop_count)
        draw_stretch(&p, stage.last, walk->stop_count - 1);
}
