/* Solves a tile strip by strip, each in 32 bits if they hold its slack.
 *
 * Those narrow lanes hold slack less a base, chosen near the slack at hand. So they serve needs of
 * any size, as long as those along one strip lie within about 2^30 of each other. A strip that does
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
    l->cols = rect.cols;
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

static dg_strip_end try_narrow(line *l, dg_strip *strip, const int64_t *beside, int64_t *far) {
    const dg_view *view = strip->view;
    const size_t rows = strip->rect.rows;
    memset(strip->beside, 0xff, DG_MAX_STRIP * sizeof *strip->beside);
    if (!narrow(view, l, beside, rows) ||
        (beside && !view->kernel->narrow_line(beside, strip->beside, rows, l->base)))
        return DG_STRIP_OVERFLOW;
    strip->below = l->narrow;
    strip->top = l->halves[l->narrow == l->halves[0] + DG_LINE_MARGIN] + DG_LINE_MARGIN;
    /* Past INT32_MAX, a lane overflows before it is full. */
    strip->full = (int32_t)DG_MIN(view->full - l->base, INT32_MAX);
    strip->need_at_zero = view->full - l->base + view->floor;
    const dg_strip_end end = dg_solve_strip(strip);
    if (end != DG_STRIP_SOLVED)
        return end;
    l->narrow = strip->top;
    l->narrow[l->cols - 1] = strip->beside[rows - 1]; /* which idle lanes would have changed */
    if (far)
        view->kernel->widen_line(strip->beside, far, rows, l->base);
    return DG_STRIP_SOLVED;
}

/* Slack drifts away from the base as strips go by, so an old base gets a second try. So do long
 * cells that were read in place, since staging can also take a NaN. */
static dg_strip_end solve_narrow(line *l, dg_strip *strip, const int64_t *beside, int64_t *far) {
    const bool may_do_better = l->narrow || (strip->in_place && strip->view->is_long);
    const dg_strip_end end = try_narrow(l, strip, beside, far);
    if (end != DG_STRIP_OVERFLOW || !may_do_better)
        return end;
    strip->in_place &= !strip->view->is_long;
    widen(strip->view, l);
    return try_narrow(l, strip, beside, far);
}

static bool solve_wide(line *l, dg_strip *strip, const int64_t *beside, int64_t *far) {
    int64_t slack[DG_MAX_STRIP];
    for (size_t q = 0; q < strip->rect.rows; q++)
        slack[q] = beside ? beside[q] : DG_DEAD;
    if (!dg_solve_portably(strip, widen(strip->view, l), slack))
        return false;
    if (far)
        memcpy(far, slack, strip->rect.rows * sizeof *far);
    return true;
}

bool dg_solve_tile(const dg_view *view, dg_tile *tile) {
    const dg_rect rect = tile->rect;
    line l;
    start_line(view, tile, &l);
    const bool begins_plain = view->is_plain_between_walls && !has_dead(tile->beside, rect.rows) &&
                              !has_dead(tile->below, rect.cols);
    int32_t narrow_beside[DG_MAX_STRIP];
    dg_strip strip = {.view = view,
                      .rect = rect,
                      .beside = narrow_beside,
                      .limits = begins_plain ? DG_PLAIN : view->limits,
                      .in_place = view->in_place};
    /* A low tile also fetches the one above it. */
    const size_t fetched_rows = rect.rows <= DG_MAX_STRIP ? view->grid.rows - rect.row : rect.rows;
    /* After each overflow, more strips are solved in 64 bits before 32 are tried again. */
    size_t wide_strips = view->kernel->scan ? 0 : SIZE_MAX, after_next_overflow = 0;
    for (size_t r = 0; r < rect.rows; r += strip.rect.rows) {
        const int64_t *beside = tile->beside ? tile->beside + r : NULL;
        int64_t *far = tile->far ? tile->far + r : NULL;
        dg_choose_strip(&strip, tile, rect.rows - r);
        strip.rect.row = rect.row + r;
        strip.rows_ahead = fetched_rows - r - strip.rect.rows;
        strip.record = dg_cell_record_from(tile->record, r, 0);
        const dg_strip_end end =
            wide_strips ? DG_STRIP_OVERFLOW : solve_narrow(&l, &strip, beside, far);
        if (end == DG_STRIP_SOLVED)
            continue;
        if (end == DG_STRIP_BAD_CELL || !solve_wide(&l, &strip, beside, far))
            return false;
        if (wide_strips) {
            wide_strips--;
        } else {
            wide_strips = after_next_overflow;
            after_next_overflow = 4 * after_next_overflow + 4;
        }
    }
    if (tile->top)
        memcpy(tile->top, widen(view, &l), rect.cols * sizeof *tile->top);
    tile->corner = last_of(&l);
    return true;
}
