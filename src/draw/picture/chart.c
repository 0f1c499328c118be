/* The chart of health along the route. Point 0 is the starting health, and point i the health
 * after the route's i-th cell. */
#include "draw/picture/picture.h"

enum { BUCKETS = 600, MOST_LABELS = 26, LINE = 0x2f7ab9 };

typedef struct chart {
    dg_canvas *canvas;
    const dungeon_solution *walk;
    dg_box plot;
    int64_t low, high;
} chart;

static int64_t health_at(const chart *c, size_t i) {
    return i ? c->walk->stops[i - 1].health : c->walk->start_health;
}

static double height_of(const chart *c, int64_t health) {
    return c->plot.y +
           c->plot.height * (1 - (double)(health - c->low) / (double)DG_MAX(c->high - c->low, 1));
}

static dg_point point_at(const chart *c, size_t i) {
    return (dg_point){c->plot.x + 16 +
                          (c->plot.width - 32) * (double)i / (double)c->walk->stop_count,
                      height_of(c, health_at(c, i))};
}

static void draw_level(const chart *c, int64_t health, const char *name) {
    const double y = height_of(c, health);
    c->canvas->fill(c->canvas, (dg_box){c->plot.x, y - 0.5, c->plot.width, 1},
                    *name ? DG_MUTED : DG_FAINT);
    dg_write(c->canvas, (dg_point){c->plot.x - 8, y}, 12, DG_FROM_END | DG_IS_MUTED,
             dg_words_of("%s%s", name, dg_value_words(health).text).text);
}

/* Of each stretch of a long route, the lowest and highest points, so that no dip is smoothed away.
 */
static void draw_curve(const chart *c) {
    const size_t count = c->walk->stop_count + 1, stride = dg_ceil_div(count, BUCKETS);
    dg_point points[2 * BUCKETS];
    size_t used = 0;
    for (size_t first = 0; first < count; first += stride) {
        size_t low = first, high = first;
        for (size_t i = first; i < DG_MIN(first + stride, count); i++) {
            low = health_at(c, i) < health_at(c, low) ? i : low;
            high = health_at(c, i) > health_at(c, high) ? i : high;
        }
        points[used++] = point_at(c, DG_MIN(low, high));
        if (low != high)
            points[used++] = point_at(c, DG_MAX(low, high));
    }
    c->canvas->line(c->canvas, points, used, 2.5, LINE);
}

/* Writes each health above its point, or under it where the curve dips and there is room. */
static void draw_labels(const chart *c) {
    for (size_t i = 0; i <= c->walk->stop_count; i++) {
        const dg_point at = point_at(c, i);
        const bool dips =
            i && i < c->walk->stop_count && 2 * at.y > point_at(c, i - 1).y + point_at(c, i + 1).y;
        const bool under = dips && at.y + 24 < c->plot.y + c->plot.height;
        c->canvas->line(c->canvas, &at, 1, 7, LINE);
        const double above = i && i - 1 == c->walk->tightest ? 19 : 14;
        dg_write(c->canvas, (dg_point){at.x, under ? at.y + 14 : at.y - above}, 12, DG_CENTRED,
                 dg_value_words(health_at(c, i)).text);
    }
}

static void shade_stage(const chart *c, size_t number) {
    const dg_stage stage = dg_stage_numbered(c->walk, number);
    const double left = point_at(c, stage.first).x, right = point_at(c, stage.last + 1).x;
    c->canvas->fill(c->canvas, (dg_box){left, c->plot.y, right - left, c->plot.height}, DG_FAINT);
}

void dg_draw_health(const dg_picture *p, dg_box box) {
    dg_canvas *canvas = p->canvas;
    const dg_rules *rules = &p->map.level->rules;
    dungeon_solution lived = p->map.walk;
    const bool dies = lived.death != DUNGEON_NOWHERE;
    lived.stop_count = dg_stops_reached(&lived);
    const dungeon_solution *walk = &lived;
    chart c = {.canvas = canvas, .walk = walk, .low = rules->floor, .high = rules->floor};
    for (size_t i = 0; i <= walk->stop_count; i++) {
        c.low = DG_MIN(c.low, health_at(&c, i));
        c.high = DG_MAX(c.high, health_at(&c, i));
    }
    const double digits = (double)strlen(dg_value_words(c.high).text);
    const double indent = 8 + 7.7 * DG_MAX(digits + 4 * (c.high == rules->cap),
                                           5 + (double)strlen(dg_value_words(c.low).text));
    c.plot = (dg_box){box.x + indent, box.y + 48, box.width - indent, box.height - 80};
    dg_write(canvas, (dg_point){box.x, box.y + 10}, 15, DG_BOLD, "Health along the route");
    if (p->stage)
        shade_stage(&c, p->stage);
    draw_level(&c, rules->floor, "floor ");
    if (c.high > rules->floor)
        draw_level(&c, c.high, c.high == rules->cap ? "cap " : "");
    draw_curve(&c);
    if (walk->stop_count < MOST_LABELS &&
        (double)walk->stop_count * (7.7 * digits + 4) < c.plot.width)
        draw_labels(&c);
    for (dg_stage each = {0}; each.number + 1 < p->map.stages && dg_next_stage(walk, &each);)
        dg_draw_badge(canvas, point_at(&c, each.last + 1), 7, dg_stage_colour(each.number),
                      dg_words_of("%zu", each.number).text);
    if (walk->tightest != DUNGEON_NOWHERE)
        dg_draw_badge(canvas, point_at(&c, walk->tightest + 1), 8, DG_ALERT, "!");
    const double y = c.plot.y + c.plot.height + 22;
    const uint64_t moves = walk->stops[walk->stop_count - 1].move_count;
    dg_write(canvas, (dg_point){c.plot.x, y}, 12, DG_IS_MUTED, "start");
    const char *fate = dies ? "death" : walk->has_arrived ? "goal" : "alive";
    dg_write(canvas, (dg_point){c.plot.x + c.plot.width, y}, 12, DG_FROM_END | DG_IS_MUTED,
             dg_words_of("%s, after %s", fate, dg_count_words(moves, "move").text).text);
}
