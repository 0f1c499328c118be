/* A route as a line, which may cross and retrace itself. Where it passes only once, it goes through
 * the middle of the cells. Otherwise it keeps to the right, like traffic, and each pass takes the
 * next lane outwards. Each stage has its own colour.
 *
 * It is laid out on the map's bins, and a move for which no lane is left is not drawn. So the size
 * of the drawing is bounded by the map's, however long the route. */
#include <math.h>

#include "draw/picture/picture.h"

enum { MOST_POINTS = 512, ARROW_GAP = 60, LANES = 3, DIRECTIONS = 8 };

/* The way out of a bin in one direction. */
typedef struct road {
    uint8_t passes; /* either way, up to 2 */
    uint8_t lanes_taken;
} road;

/* A move from one bin to the next. */
typedef struct leg {
    road *there, *back; /* NULL if the move stays in its bin */
    dg_point from, to, heading;
    double offset; /* to the right of the middle */
} leg;

typedef struct pen {
    const dg_picture *picture;
    road *roads;
    uint32_t colour;
    double width, side; /* of the line, and of a bin */
    double travelled;   /* since the last arrowhead */
    dg_point points[MOST_POINTS];
    size_t count;
} pen;

static dg_point moved(dg_point from, dg_point by, double times) {
    return (dg_point){from.x + by.x * times, from.y + by.y * times};
}

static dg_point right_of(dg_point heading) {
    return (dg_point){-heading.y, heading.x};
}

/* The move to a stop. A jump is drawn only as far as the portal. */
static leg leg_to(const pen *p, size_t stop) {
    const dg_map *map = &p->picture->map;
    const dungeon_solution *walk = &p->picture->map.walk;
    const dungeon_place a = dg_place_of_stop(&walk->stops[stop - 1]),
                        b = dg_cell_entered(walk, stop);
    const int down = (int)(b.row / map->bin_rows - a.row / map->bin_rows),
              right = (int)(b.col / map->bin_cols - a.col / map->bin_cols);
    if (!down && !right)
        return (leg){0};
    const unsigned direction = (unsigned)(dg_move_by(down, right) - dg_moves);
    const double rows = (double)map->bin_rows, cols = (double)map->bin_cols;
    const size_t top = a.row - a.row % map->bin_rows, left = a.col - a.col % map->bin_cols;
    return (leg){.there = &p->roads[dg_bin_of(map, a.row, a.col) * DIRECTIONS + direction],
                 .back =
                     &p->roads[dg_bin_of(map, b.row, b.col) * DIRECTIONS + dg_opposite(direction)],
                 .from = dg_in_cell(p->picture, top, left, 0.5 * cols, 0.5 * rows),
                 .to = dg_in_cell(p->picture, top, left, (0.5 + right) * cols, (0.5 + down) * rows),
                 .heading = {right / hypot(right, down), down / hypot(right, down)}};
}

/* Gives how far right of the middle a leg runs. If labels stay in the middle of their cells, it
 * runs near the edge. A diagonal never does, or it would seem to cross other cells. */
static double take_lane(const pen *p, const leg *l) {
    static const double around_numbers[LANES] = {0.38, 0.28, 0.18},
                        around_symbols[LANES] = {0.28, 0.38, 0.18};
    const unsigned lane = l->there->lanes_taken++;
    const double gap = p->width + 2;
    if (p->picture->labelled && !p->picture->labels_give_way && l->heading.x * l->heading.y == 0)
        return p->side * (p->picture->has_symbols ? around_symbols : around_numbers)[lane];
    return l->there->passes > 1 && p->side > gap ? DG_MIN(gap * (lane + 0.5), p->side * 0.45) : 0;
}

/* Puts arrowheads on a straight piece of the line, each near the edge between two cells. */
static void draw_arrowheads(pen *p, dg_point from, dg_point to) {
    const double length = hypot(to.x - from.x, to.y - from.y), size = 1.5 + p->width;
    const int cells = (int)(DG_MAX(fabs(to.x - from.x), fabs(to.y - from.y)) / p->side + 0.4);
    for (int i = 0; i < cells; i++) {
        if ((p->travelled += p->side) < ARROW_GAP)
            continue;
        const dg_point heading = {(to.x - from.x) / length, (to.y - from.y) / length};
        const dg_point back = moved(from, heading, length * (i + 0.5) / cells - size / 2);
        const dg_point head[] = {moved(back, right_of(heading), size), moved(back, heading, size),
                                 moved(back, right_of(heading), -size)};
        p->picture->canvas->line(p->picture->canvas, head, DG_COUNT(head), p->width * 0.8,
                                 p->colour);
        p->travelled = 0;
    }
}

static void flush(pen *p) {
    dg_canvas *canvas = p->picture->canvas;
    if (p->count > 1) {
        canvas->line(canvas, p->points, p->count, p->width + 2.5, DG_PAPER);
        canvas->line(canvas, p->points, p->count, p->width, p->colour);
    }
    for (size_t i = 1; i < p->count && !dg_is_reduced(&p->picture->map); i++)
        draw_arrowheads(p, p->points[i - 1], p->points[i]);
    p->count = 0;
}

/* The line's last point, if it has any, is the end of the leg before. */
static void add_leg(pen *p, const leg *in, const leg *out) {
    const double cosine = in->heading.x * out->heading.x + in->heading.y * out->heading.y,
                 sine_squared = 1 - cosine * cosine;
    if (p->count && sine_squared > 0.1 && cosine > -0.5) { /* to where the two lanes meet */
        const dg_point beside = moved(in->to, right_of(in->heading),
                                      (in->offset - cosine * out->offset) / sine_squared);
        p->points[p->count - 1] = moved(beside, right_of(out->heading),
                                        (out->offset - cosine * in->offset) / sine_squared);
    } else if (p->count && cosine > 0 && in->offset == out->offset) { /* straight on */
        p->count--;
    } else { /* a beginning, a turn back, or a change of lane */
        const dg_point ahead =
            moved(out->from, out->heading, p->count && cosine > 0 ? p->side / 5 : 0);
        p->points[p->count++] = moved(ahead, right_of(out->heading), out->offset);
    }
    p->points[p->count++] = moved(out->to, right_of(out->heading), out->offset);
}

static void draw_stretch(pen *p, size_t first, size_t last, uint32_t colour) {
    leg before = {0};
    p->travelled = ARROW_GAP;
    p->colour = colour;
    for (size_t i = first; i <= last; i++) {
        leg next = leg_to(p, i);
        const int lanes =
            p->picture->map.walk.stops[i].rounds ? 1 : LANES; /* a loop is drawn once */
        const bool is_full = next.there && next.there->lanes_taken >= lanes;
        if (next.there && !is_full) {
            next.offset = take_lane(p, &next);
            add_leg(p, &before, &next);
            before = next;
        }
        if (is_full || dg_jumps_to(&p->picture->map.walk, i) || p->count + 2 > MOST_POINTS)
            flush(p);
    }
    flush(p);
}

/* A stage that is picked out goes last, over a faint drawing of the whole. */
static void draw_stages(pen *p) {
    const dungeon_solution *walk = &p->picture->map.walk;
    const dg_map *map = &p->picture->map;
    const size_t picked = p->picture->stage;
    const uint32_t rest = map->stages ? DG_MUTED : DG_INK;
    dg_stage stage = {0};
    while (!picked && map->stages && dg_next_stage(walk, &stage))
        draw_stretch(p, stage.first, stage.last, dg_stage_colour(stage.number));
    /* All of it, or what is left after a death. */
    draw_stretch(p, stage.last + 1, walk->stop_count - 1, picked ? DG_FAINT : rest);
    stage = dg_stage_numbered(walk, picked);
    for (size_t i = 0; stage.number && i < map->rows * map->cols * DIRECTIONS; i++)
        p->roads[i].lanes_taken = 0;
    if (stage.number)
        draw_stretch(p, stage.first, stage.last, dg_stage_colour(picked));
}

dungeon_status dg_draw_lanes(const dg_picture *picture) {
    const double side = picture->cell.x * (double)picture->map.bin_cols;
    DG_FREED road *roads = NULL;
    DG_TRY(DG_NEW(roads, picture->map.rows * picture->map.cols * DIRECTIONS,
                  picture->map.level->error));
    pen p = {
        .picture = picture, .roads = roads, .width = DG_MAX(DG_MIN(side / 12, 4), 2), .side = side};
    for (size_t i = 1; i < picture->map.walk.stop_count; i++) {
        const leg l = leg_to(&p, i);
        if (l.there)
            l.there->passes = l.back->passes = (uint8_t)DG_MIN(l.there->passes + 1, 2);
    }
    draw_stages(&p);
    return DUNGEON_OK;
}
