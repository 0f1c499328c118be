/* A route that may cross and retrace itself. A *run* is a straight part of one stage. Where the
 * route passes only once, a run goes through the middle of its cells. Otherwise it keeps to the
 * right, like traffic, in the innermost lane that is free. Each stage has its own colour.
 *
 * It is laid out on the map's bins, and a run for which no lane is left is not drawn. So the size
 * of the drawing is bounded by the map's, however long the route. */
#include <math.h>
#include <stdlib.h>

#include "draw/picture/picture.h"

enum { MOST_POINTS = 512, ARROW_GAP = 60, LANES = 3, DIRECTIONS = 8 };

/* The way out of a bin in one direction. */
typedef struct road {
    uint8_t passes; /* up to 2 */
    uint8_t taken;  /* a bit for each lane */
} road;

typedef struct run {
    size_t first, last; /* stops */
    const dg_move *move;
    bool jumps; /* its last move sends him elsewhere */
    dg_point from, to, heading;
    double offset; /* to the right of the middle */
} run;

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

static dungeon_place place_at(const pen *p, size_t stop) {
    return dg_place_of_stop(&p->picture->solution->stops[stop]);
}

static dg_point middle_of(const pen *p, dungeon_place at) {
    const dg_map *map = &p->picture->map;
    return dg_in_cell(p->picture, at.row - at.row % map->bin_rows, at.col - at.col % map->bin_cols,
                      0.5 * (double)map->bin_cols, 0.5 * (double)map->bin_rows);
}

/* The part of the move after a stop that leaves its bin, or NULL if it stays inside. */
static const dg_move *move_after(const pen *p, size_t stop) {
    const dg_map *map = &p->picture->map;
    const dungeon_solution *walk = p->picture->solution;
    const dg_move *move = dg_move_to(&walk->stops[stop + 1]);
    const dungeon_place from = place_at(p, stop), to = dg_cell_entered(walk, stop + 1);
    const int down = from.row / map->bin_rows != to.row / map->bin_rows ? move->down : 0,
              right = from.col / map->bin_cols != to.col / map->bin_cols ? move->right : 0;
    return down || right ? dg_move_by(down, right) : NULL;
}

static road *road_from(const pen *p, dungeon_place at, unsigned direction) {
    return &p->roads[dg_bin_of(&p->picture->map, at.row, at.col) * DIRECTIONS + direction];
}

static void count_passes(const pen *p) {
    const dungeon_solution *walk = p->picture->solution;
    for (size_t i = 0; i + 1 < walk->stop_count; i++) {
        const dg_move *move = move_after(p, i);
        if (!move)
            continue;
        const unsigned direction = (unsigned)(move - dg_moves);
        road *there = road_from(p, place_at(p, i), direction),
             *back = road_from(p, dg_cell_entered(walk, i + 1), dg_opposite(direction));
        there->passes = back->passes = (uint8_t)DG_MIN(there->passes + 1, 2);
    }
}

/* Labels that do not give way leave only the edges of their cells. A diagonal keeps close to the
 * corners that it goes through, or it would seem to cross other cells. */
static double offset_of(const pen *p, const run *r, unsigned lane, bool is_shared) {
    static const double around_labels[LANES] = {0.38, 0.28, 0.18};
    const double gap = p->width + 2;
    if (p->picture->labelled && !p->picture->labels_give_way && !(r->move->down && r->move->right))
        return p->side * around_labels[lane];
    return is_shared && p->side > gap ? DG_MIN(gap * (lane + 0.5), p->side * 0.45) : 0;
}

/* False if every lane of every road on it is taken. */
static bool take_lane(const pen *p, run *r) {
    const unsigned direction = (unsigned)(r->move - dg_moves), all = (1U << LANES) - 1;
    unsigned on_any = 0, on_all = all;
    bool is_shared = false;
    for (size_t i = r->first; i < r->last; i++) {
        if (!move_after(p, i))
            continue;
        const road *way = road_from(p, place_at(p, i), direction);
        on_any |= way->taken;
        on_all &= way->taken;
        is_shared |= way->passes > 1;
    }
    if (on_all == all)
        return false;
    const unsigned lane = (unsigned)__builtin_ctz(~(on_any == all ? on_all : on_any));
    for (size_t i = r->first; i < r->last; i++)
        if (move_after(p, i))
            road_from(p, place_at(p, i), direction)->taken |= (uint8_t)(1U << lane);
    r->offset = offset_of(p, r, lane, is_shared);
    return true;
}

/* Goes on from the last run to the next, if there is one before the stop `end`. A jump ends a run,
 * which may then have no move. */
static bool next_run(const pen *p, size_t end, run *r) {
    const dungeon_solution *walk = p->picture->solution;
    *r = (run){.first = r->last, .last = r->last};
    while (r->last < end && !r->jumps) {
        const dg_move *move = move_after(p, r->last);
        if (move && r->move && move != r->move)
            break;
        r->move = move ? move : r->move;
        r->jumps = dg_jumps_to(walk, ++r->last);
    }
    if (r->move) {
        const double length = hypot(r->move->right, r->move->down);
        r->from = middle_of(p, place_at(p, r->first));
        r->to = middle_of(p, dg_cell_entered(walk, r->last));
        r->heading = (dg_point){r->move->right / length, r->move->down / length};
    }
    return r->last > r->first;
}

/* Along one piece of the line, each near the edge between two cells. */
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

static void add_point(pen *p, dg_point at) {
    if (p->count == MOST_POINTS) {
        flush(p);
        p->points[p->count++] = p->points[MOST_POINTS - 1];
    }
    p->points[p->count++] = at;
}

/* In place of the last point, which ends the run before: where the two lanes meet. */
static void add_corner(pen *p, const run *in, const run *out) {
    const double alike = in->heading.x * out->heading.x + in->heading.y * out->heading.y,
                 sine_squared = 1 - alike * alike;
    if (alike < -0.5) {
        add_point(p, moved(out->from, right_of(out->heading), out->offset));
        return;
    }
    const dg_point beside =
        moved(in->to, right_of(in->heading), (in->offset - alike * out->offset) / sine_squared);
    p->points[p->count - 1] =
        moved(beside, right_of(out->heading), (out->offset - alike * in->offset) / sine_squared);
}

static void draw_stretch(pen *p, size_t first, size_t last, uint32_t colour) {
    p->travelled = ARROW_GAP;
    p->colour = colour;
    for (run r = {.last = first}, before = r; next_run(p, last, &r); before = r) {
        const bool is_drawn = r.move && take_lane(p, &r);
        if (is_drawn && p->count)
            add_corner(p, &before, &r);
        else if (is_drawn)
            add_point(p, moved(r.from, right_of(r.heading), r.offset));
        if (is_drawn)
            add_point(p, moved(r.to, right_of(r.heading), r.offset));
        if (!is_drawn || r.jumps)
            flush(p);
    }
    flush(p);
}

/* A stage that is picked out goes last, over a faint drawing of the whole. */
static void draw_stages(pen *p) {
    const dungeon_solution *walk = p->picture->solution;
    const dg_map *map = &p->picture->map;
    const size_t picked = p->picture->stage;
    dg_stage stage = {0};
    while (!picked && map->stages && dg_next_stage(walk, &stage))
        draw_stretch(p, stage.first - 1, stage.last, dg_stage_colour(stage.number));
    /* All of it, or what is left after a death. */
    draw_stretch(p, stage.last, walk->stop_count - 1,
                 picked        ? DG_FAINT
                 : map->stages ? DG_MUTED
                               : DG_INK);
    stage = dg_stage_numbered(walk, picked);
    for (size_t i = 0; stage.number && i < map->rows * map->cols * DIRECTIONS; i++)
        p->roads[i].taken = 0;
    if (stage.number)
        draw_stretch(p, stage.first - 1, stage.last, dg_stage_colour(picked));
}

dungeon_status dg_draw_lanes(const dg_picture *picture) {
    const double side = picture->cell.x * (double)picture->map.bin_cols;
    pen p = {.picture = picture,
             .roads = calloc(picture->map.rows * picture->map.cols, DIRECTIONS * sizeof *p.roads),
             .width = DG_MAX(DG_MIN(side / 12, 4), 2),
             .side = side};
    if (!p.roads)
        return DG_NO_MEMORY(picture->solution->level->error);
    count_passes(&p);
    draw_stages(&p);
    free(p.roads);
    return DUNGEON_OK;
}
