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
    dg_point from, to, heading;
    double offset; /* to the right of the middle */
} run;

typedef struct pen {
    const dg_picture *picture;
    road *roads;
    uint32_t colour;
    double width, side; /* of the line, and of a bin */
    dg_point points[MOST_POINTS];
    size_t count;
} pen;

static dg_point moved(dg_point from, dg_point by, double times) {
    return (dg_point){from.x + by.x * times, from.y + by.y * times};
}

static dg_point right_of(dg_point heading) {
    return (dg_point){-heading.y, heading.x};
}

static size_t bin_at(const pen *p, size_t stop) {
    const dungeon_stop *at = &p->picture->solution->stops[stop];
    return dg_bin_of(&p->picture->map, at->row, at->col);
}

static dg_point middle_of(const pen *p, size_t stop) {
    const dg_map *map = &p->picture->map;
    const size_t bin = bin_at(p, stop);
    return dg_in_cell(p->picture, bin / map->cols * map->bin_rows, bin % map->cols * map->bin_cols,
                      0.5 * (double)map->bin_cols, 0.5 * (double)map->bin_rows);
}

/* NULL if the next stop is in the same bin. */
static const dg_move *move_after(const pen *p, size_t stop) {
    const size_t cols = p->picture->map.cols, from = bin_at(p, stop), to = bin_at(p, stop + 1);
    return from == to ? NULL
                      : dg_move_by((int)(to / cols - from / cols), (int)(to % cols - from % cols));
}

static road *road_from(const pen *p, size_t stop, unsigned direction) {
    return &p->roads[bin_at(p, stop) * DIRECTIONS + direction];
}

static void count_passes(const pen *p) {
    for (size_t i = 0; i + 1 < p->picture->solution->stop_count; i++) {
        const dg_move *move = move_after(p, i);
        if (!move)
            continue;
        const unsigned direction = (unsigned)(move - dg_moves);
        road *there = road_from(p, i, direction),
             *back = road_from(p, i + 1, dg_opposite(direction));
        there->passes = back->passes = (uint8_t)DG_MIN(there->passes + 1, 2);
    }
}

/* Labels that do not give way leave only the edges of their cells. A diagonal keeps close to the
 * corners that it goes through, or it would seem to cross other cells. */
static double offset_of(const pen *p, const run *r, unsigned lane, bool is_shared) {
    static const double around_labels[LANES] = {0.28, 0.38, 0.18};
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
        const road *way = road_from(p, i, direction);
        on_any |= way->taken;
        on_all &= way->taken;
        is_shared |= way->passes > 1;
    }
    if (on_all == all)
        return false;
    const unsigned lane = (unsigned)__builtin_ctz(~(on_any == all ? on_all : on_any));
    for (size_t i = r->first; i < r->last; i++)
        if (move_after(p, i))
            road_from(p, i, direction)->taken |= (uint8_t)(1U << lane);
    r->offset = offset_of(p, r, lane, is_shared);
    return true;
}

/* Goes on from the last run to the next, if there is one before the stop `end`. */
static bool next_run(const pen *p, size_t end, run *r) {
    *r = (run){.first = r->last, .last = r->last};
    for (; r->last < end; r->last++) {
        const dg_move *move = move_after(p, r->last);
        if (move && r->move && move != r->move)
            break;
        r->move = move ? move : r->move;
    }
    if (!r->move)
        return false;
    const double length = r->move->down && r->move->right ? sqrt(2) : 1;
    r->from = middle_of(p, r->first);
    r->to = middle_of(p, r->last);
    r->heading = (dg_point){r->move->right / length, r->move->down / length};
    return true;
}

static void flush(pen *p) {
    dg_canvas *canvas = p->picture->canvas;
    if (p->count > 1) {
        canvas->line(canvas, p->points, p->count, p->width + 2.5, DG_PAPER);
        canvas->line(canvas, p->points, p->count, p->width, p->colour);
    }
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

static void draw_arrowhead(const pen *p, dg_point at, dg_point heading) {
    const double size = 1.5 + p->width;
    const dg_point back = moved(at, heading, -size / 2), right = right_of(heading);
    const dg_point head[] = {moved(back, right, size), moved(at, heading, size / 2),
                             moved(back, right, -size)};
    p->picture->canvas->line(p->picture->canvas, head, DG_COUNT(head), p->width * 0.8, p->colour);
}

/* Each lies on the edge between two cells. *travelled is the way since the last one. */
static void draw_arrowheads(const pen *p, const run *r, double *travelled) {
    const dg_point way = {r->to.x - r->from.x, r->to.y - r->from.y};
    const size_t count = r->last - r->first;
    for (size_t i = 0; !dg_is_reduced(&p->picture->map) && i < count; i++) {
        *travelled += p->side;
        if (*travelled < ARROW_GAP)
            continue;
        const dg_point edge = moved(r->from, way, ((double)i + 0.5) / (double)count);
        draw_arrowhead(p, moved(edge, right_of(r->heading), r->offset), r->heading);
        *travelled = 0;
    }
}

/* The arrowheads go over the line, so its runs are kept until that is drawn. */
static dungeon_status draw_stretch(pen *p, size_t first, size_t last, uint32_t colour) {
    dg_spool drawn = {0};
    dungeon_status status = DUNGEON_OK;
    double travelled = ARROW_GAP;
    p->colour = colour;
    for (run r = {.last = first}, before = r; status == DUNGEON_OK && next_run(p, last, &r);
         before = r) {
        if (!take_lane(p, &r)) {
            flush(p);
            continue;
        }
        if (p->count)
            add_corner(p, &before, &r);
        else
            add_point(p, moved(r.from, right_of(r.heading), r.offset));
        add_point(p, moved(r.to, right_of(r.heading), r.offset));
        status = dg_spool_append(&drawn, &r, sizeof r, p->picture->solution->level->error);
    }
    flush(p);
    for (size_t i = 0; i < DG_ITEM_COUNT(drawn, run); i++)
        draw_arrowheads(p, DG_ITEMS(drawn, run) + i, &travelled);
    dg_spool_free(&drawn);
    return status;
}

static dungeon_status draw_stages(pen *p) {
    const dungeon_solution *walk = p->picture->solution;
    const size_t chosen = p->picture->stage, numbered = dg_numbered_stages(walk);
    dg_stage stage = {0};
    while (numbered && dg_next_stage(walk, &stage))
        DG_TRY(draw_stretch(p, stage.first - 1, stage.last,
                            chosen ? DG_FAINT : dg_stage_colour(stage.number)));
    /* All of it, or what is left after a death. */
    DG_TRY(draw_stretch(p, stage.last, walk->stop_count - 1,
                        chosen     ? DG_FAINT
                        : numbered ? DG_MUTED
                                   : DG_INK));
    for (stage = (dg_stage){0}; stage.number < chosen && dg_next_stage(walk, &stage);)
        continue;
    if (!chosen || stage.number != chosen)
        return DUNGEON_OK;
    for (size_t i = 0; i < p->picture->map.rows * p->picture->map.cols * DIRECTIONS; i++)
        p->roads[i].taken = 0;
    return draw_stretch(p, stage.first - 1, stage.last, dg_stage_colour(chosen));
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
    const dungeon_status status = draw_stages(&p);
    free(p.roads);
    return status;
}
