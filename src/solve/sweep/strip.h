/* Drives a kernel across some rows: one of its layouts across a strip, or its scan. */
#pragma once

#include "solve/sweep/kernels/kernel.h"

/* Ragged steps read and write this many entries past each end of `below` and `top`. */
enum { DG_LINE_MARGIN = 2 * DG_MAX_STRIP };

/* The slack here is in the layout's lanes: int32 less a base, or int64. */
typedef struct dg_strip {
    const dg_lane_layout *layout; /* NULL for the scan, whose slack is in the order of the rows */
    dg_rect rect; /* if it has fewer rows than the layout, idle lanes above them spoil `top` */
    const void *below;
    void *top;
    void *slack; /* beside the strip, then far; in the order of the lanes, aligned as a vector */
    int64_t full, base;
    dg_limits *limits;     /* the tile's so far; updated */
    bool narrows_on_load;  /* if the layout can; only for a view that is long */
    size_t rows_ahead;     /* above it, that will be solved next */
    dg_cell_record record; /* from its own first cell */
} dg_strip;

/* Gives each `lane` with the `row` that it holds; see dg_lane_layout. */
#define EACH_LANE(layout)                                                       \
    for (size_t k_ = 0, lane = 0; k_ < (layout)->vectors; k_++)                 \
        for (size_t j_ = 0, row = (layout)->lanes * (layout)->vectors - 1 - k_; \
             j_ < (layout)->lanes; j_++, lane++, row -= (layout)->vectors)

typedef enum dg_strip_end { DG_STRIP_SOLVED, DG_STRIP_OVERFLOW, DG_STRIP_BAD_CELL } dg_strip_end;

/* False for a bad cell. From the first wall on, the view's own limits hold. */
static inline bool dg_stage_for(const dg_view *view, const dg_strip *strip, const dg_patch *patch) {
    const dg_staged staged = view->kernel->stage(view, patch);
    if (staged != DG_HAS_NO_WALLS)
        *strip->limits = view->limits;
    return staged != DG_HAS_BAD_CELL;
}

dg_strip_end dg_solve_strip(const dg_view *view, const dg_strip *strip);
dg_strip_end dg_scan_strip(const dg_view *view, const dg_strip *strip);
