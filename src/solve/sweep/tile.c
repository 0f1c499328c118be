/* Solves a tile strip by strip, each in the narrowest lanes that hold its slack.
 *
 * Narrow lanes hold slack less a base, chosen near the slack at hand. So they serve needs of any
 * size, as long as those along one strip lie within about 2^30 of each other. A strip that does
 * not fit, or overflows, is solved again in 64 bits. */
#include "solve/sweep/choice.h"
#include "solve/sweep/strip.h"

enum { LINE = DG_TILE_COLS + 2 * DG_LINE_MARGIN };

/* The slack along the top of the rows that are done. */
typedef struct line {
    int64_t wide[LINE];
    int32_t halves[2][LINE]; /* a strip reads one and writes the other, so it can be redone */
    int32_t *narrow;         /* the half that is current, or NULL if `wide` is */
    int64_t base;
    size_t cols;
    bool has_odd_cells; /* a strip could not narrow them as it loaded, perhaps for a NaN */
    dg_limits limits;   /* DG_PLAIN while no slack can be dead, as most floats hold no NaN */
} line;

static int64_t *widen(const dg_view *view, line *l) {
    if (l->narrow)
        view->kernel->widen_line(l->narrow, l->wide + DG_LINE_MARGIN, l->cols, l->base);
    l->narrow = NULL;
    return l->wide + DG_LINE_MARGIN;
}

static int64_t last_of(const line *l) {
    if (!l->narrow)
        return l->wide[DG_LINE_MARGIN + l->cols - 1];
    return l->narrow[l->cols - 1] < 0 ? DG_DEAD : l->narrow[l->cols - 1] + l->base;
}

static int64_t first_live(const int64_t *slack, size_t count) {
    for (size_t i = 0; slack && i < count; i++)
        if (slack[i] >= 0)
            return slack[i];
    return DG_DEAD;
}

static int64_t base_for(const dg_view *view, int64_t anchor) {
    return DG_MAX((anchor < 0 ? view->full : anchor) - DG_NARROW_FULL, 0);
}

static bool has_dead(const int64_t *slack, size_t count) {
    int64_t bits = 0;
    for (size_t i = 0; slack && i < count; i++)
        bits |= slack[i];
    return bits < 0;
}

/* At the edge of the view all is dead, but past the goal it is enough to be alive. */
static void start_line(const dg_view *view, const dg_tile *tile, line *l) {
    const dg_rect rect = tile->rect;
    l->narrow = NULL;
    l->has_odd_cells = false;
    l->cols = rect.cols;
    l->limits = view->is_plain_between_walls && !has_dead(tile->beside, rect.rows) &&
                        !has_dead(tile->below, rect.cols)
                    ? DG_PLAIN
                    : view->limits;
    if (tile->below) {
        memcpy(l->wide + DG_LINE_MARGIN, tile->below, rect.cols * sizeof *l->wide);
        return;
    }
    l->base = base_for(view, rect.col ? first_live(tile->beside, rect.rows) : view->full);
    l->narrow = memset(l->halves[0] + DG_LINE_MARGIN, 0xff, rect.cols * sizeof *l->narrow);
    if (!rect.col)
        l->narrow[0] = (int32_t)(view->full - l->base);
}

/* Tries to hold the line in 32 bits, around its first live slack or the first beside the strip. */
static bool narrow(const dg_view *view, line *l, const int64_t *beside, size_t rows) {
    if (l->narrow)
        return true;
    const int64_t *wide = l->wide + DG_LINE_MARGIN;
    const int64_t anchor = first_live(beside, rows);
    l->base = base_for(view, anchor < 0 ? first_live(wide, l->cols) : anchor);
    if (view->kernel->narrow_line(wide, l->halves[0] + DG_LINE_MARGIN, l->cols, l->base))
        l->narrow = l->halves[0] + DG_LINE_MARGIN;
    return l->narrow != NULL;
}

/* For a strip whose slack is in the order of its rows. */
static dg_strip_end solve_in_lanes(const dg_view *view, dg_strip strip) {
    _Alignas(64) int32_t lanes[DG_MAX_STRIP];
    int32_t *rows = strip.slack;
    EACH_LANE(strip.layout)
        lanes[lane] = rows[row];
    strip.slack = lanes;
    const dg_strip_end end = dg_solve_strip(view, &strip);
    EACH_LANE(strip.layout)
        rows[row] = lanes[lane];
    return end;
}

static dg_strip_end try_narrow(const dg_view *view, line *l, dg_strip strip, const int64_t *beside,
                               int64_t *far) {
    int32_t rows[DG_MAX_STRIP];
    memset(rows, 0xff, sizeof rows);
    if (!narrow(view, l, beside, strip.rect.rows) ||
        (beside && !view->kernel->narrow_line(beside, rows, strip.rect.rows, l->base)))
        return DG_STRIP_OVERFLOW;
    strip.slack = rows;
    strip.base = l->base;
    strip.below = l->narrow;
    strip.top = l->halves[l->narrow == l->halves[0] + DG_LINE_MARGIN] + DG_LINE_MARGIN;
    strip.full = DG_MIN(view->full - l->base, INT32_MAX); /* past that, a lane overflows first */
    const dg_strip_end end =
        strip.layout ? solve_in_lanes(view, strip) : dg_scan_strip(view, &strip);
    if (end != DG_STRIP_SOLVED)
        return end;
    l->narrow = strip.top;
    l->narrow[l->cols - 1] = rows[strip.rect.rows - 1]; /* which idle lanes would have changed */
    if (far)
        view->kernel->widen_line(rows, far, strip.rect.rows, l->base);
    return DG_STRIP_SOLVED;
}

/* Slack drifts away from the base as strips go by, so an old base gets a second try. So do cells
 * that staging may take. */
static dg_strip_end solve_narrow(const dg_view *view, line *l, dg_strip strip,
                                 const int64_t *beside, int64_t *far) {
    const bool base_is_old = l->narrow;
    strip.narrows_on_load =
        strip.layout && !dg_keeping_of(&strip.record) && view->is_long && !l->has_odd_cells;
    const dg_strip_end end = try_narrow(view, l, strip, beside, far);
    if (end != DG_STRIP_OVERFLOW || !(base_is_old || strip.narrows_on_load))
        return end;
    l->has_odd_cells = true;
    strip.narrows_on_load = false;
    widen(view, l);
    return try_narrow(view, l, strip, beside, far);
}

static bool solve_wide(const dg_view *view, line *l, const dg_strip *whole, const int64_t *beside,
                       int64_t *far) {
    const dg_lane_layout *layout =
        whole->layout && !dg_keeping_of(&whole->record) ? view->kernel->wide : NULL;
    const dg_rect rect = whole->rect;
    int64_t *wide = widen(view, l);
    l->limits = view->limits;
    if (!layout || rect.rows % dg_height_of(layout))
        return dg_solve_portably(view, rect, wide, beside, far, &whole->record);
    for (size_t r = 0, rows = dg_height_of(layout); r < rect.rows; r += rows) {
        _Alignas(64) int64_t lanes[DG_MAX_STRIP];
        EACH_LANE(layout)
            lanes[lane] = beside ? beside[r + row] : DG_DEAD;
        const dg_strip strip = {
            .layout = layout,
            .rect = {.row = rect.row + r, .col = rect.col, .rows = rows, .cols = rect.cols},
            .below = wide,
            .top = wide,
            .slack = lanes,
            .full = view->full,
            .limits = &l->limits,
            .rows_ahead = view->grid.rows - rect.row - r - rows};
        if (dg_solve_strip(view, &strip) != DG_STRIP_SOLVED)
            return false;
        EACH_LANE(layout)
            if (far)
                far[r + row] = lanes[lane];
    }
    return true;
}

bool dg_solve_tile(const dg_view *view, dg_tile *tile) {
    const dg_rect rect = tile->rect;
    line l;
    start_line(view, tile, &l);

    size_t patience = 0, wait = 0; /* each failure waits more strips to try narrow again */
    size_t r = 0;
    do {
        const dg_way way = dg_choose_way(view, tile, rect.rows - r);
        const int64_t *beside = tile->beside ? tile->beside + r : NULL;
        int64_t *far = tile->far ? tile->far + r : NULL;
        const size_t rows = way.rows;
        const size_t reach = rect.rows <= DG_MAX_STRIP ? view->grid.rows - rect.row : rect.rows;
        const dg_strip strip = {
            .layout = way.layout,
            .rect = {.row = rect.row + r, .col = rect.col, .rows = rows, .cols = rect.cols},
            .limits = &l.limits,
            .rows_ahead = reach - r - rows,
            .record = dg_cell_record_from(tile->record, r, 0)};
        const dg_strip_end end = wait || way.is_portable
                                     ? DG_STRIP_OVERFLOW
                                     : solve_narrow(view, &l, strip, beside, far);
        if (end == DG_STRIP_OVERFLOW) {
            patience = wait ? patience : 4 * patience + 1;
            wait = wait ? wait - 1 : patience - 1;
        }
        if (end == DG_STRIP_BAD_CELL ||
            (end == DG_STRIP_OVERFLOW && !solve_wide(view, &l, &strip, beside, far)))
            return false;
        r += rows;
    } while (r < rect.rows);
    if (tile->top)
        memcpy(tile->top, widen(view, &l), rect.cols * sizeof *tile->top);
    tile->corner = last_of(&l);
    return true;
}
