/* What an instruction set provides to the sweep. */
#pragma once

#include "solve/sweep/kernels/prefetch.h"
#include "solve/sweep/view.h"

enum {
    DG_MAX_STRIP = 32,
    DG_MAX_RECORDING_STRIP = 16, /* every narrow layout up to it can keep a record */
    DG_STAGE_COLS = 256,
    DG_TRACE_PITCH = DG_STAGE_COLS + 16,
    DG_TURNS_PITCH = DG_TILE_COLS + 2 * DG_MAX_STRIP
};

/* A run of steps of one strip. At step t, the strip's row q is on column t - q. */
typedef struct dg_strip_part {
    void *slack;         /* each row's latest, in the order of the layout's lanes; updated */
    const char *cells;   /* row 0's cell for the first step */
    ptrdiff_t skew;      /* bytes from a row's cell to the next row's cell of the same step */
    const void *below;   /* per step, the slack under row 0 */
    void *top;           /* per step, out: the slack of the last row */
    size_t first, count; /* the count is a whole number of the layout's blocks */
    size_t cols;         /* of the strip; ragged steps leave alone the rows that are outside it */
    int64_t full, wall;
    dg_prefetcher ahead; /* for four bytes per cell that is solved */
    /* For DG_READ_TRACED, out: per row, DG_TRACE_PITCH apart, the slack at each step. */
    int32_t *trace;
    /* For DG_READ_TURNS, out: per vector, DG_TURNS_PITCH apart, each step's turns in a byte. */
    uint8_t *turns;
    int32_t lead; /* dg_lead_of_beside */
} dg_strip_part;

/* False if a narrow lane overflowed. */
typedef bool dg_part_solver(const dg_strip_part *part);

/* The first four are the logarithm of a cell's size. Ragged steps read int32 cells. */
typedef enum dg_reading {
    DG_READ_8,
    DG_READ_16,
    DG_READ_32,
    /* In these three, any cell but a whole number within 31 bits counts as an overflow. */
    DG_READ_64,
    DG_READ_SINGLE,
    DG_READ_DOUBLE,
    DG_READ_RAGGED,
    DG_READ_TRACED, /* ragged, and keeps every slack */
    DG_READ_TURNS,  /* ragged, and keeps every turn */
    DG_READINGS
} dg_reading;

/* A strip of lanes * vectors rows. Lane j of vector k holds the row that is j * vectors + k from
 * the top. A reading without solvers is staged as int32. */
typedef struct dg_lane_layout {
    unsigned lanes, vectors;
    unsigned block; /* the bytes that it loads from a row at a time */
    bool wide;      /* 64-bit lanes */
    dg_part_solver
        *solvers[DG_READINGS][DG_LIMITS_COUNT][2]; /* the last: up, down through memory */
} dg_lane_layout;

static inline size_t dg_height_of(const dg_lane_layout *layout) {
    return (size_t)layout->lanes * layout->vectors;
}

/* Cells to copy as int32. The rectangle's cell r,c goes to out[(r * pitch
 * + c) * direction]. */
typedef struct dg_patch {
    dg_rect rect;
    size_t pitch;
    int32_t *out;
    dg_prefetcher ahead; /* for the other half of adjacent eight-byte cells */
} dg_patch;

typedef enum dg_staged { DG_HAS_BAD_CELL = 0, DG_MAY_HAVE_WALLS, DG_HAS_NO_WALLS } dg_staged;

/* Rows of staged cells, in narrow slack. Each array is read, and `top` is written, up to 7 items
 * past the last column. */
typedef struct dg_scan {
    const int32_t *cells; /* cell r,c is at cells[r * pitch + c * direction] */
    ptrdiff_t pitch;
    int direction;
    size_t rows, cols;
    const int32_t *below;
    int32_t *top;
    int32_t *beside; /* each row's; updated */
    int32_t full;
    int64_t wall;
    dg_limits limits;
    dg_cell_record record;
    int32_t lead;         /* dg_lead_of_beside */
    int64_t need_at_zero; /* for a slack of 0 */
} dg_scan;

/* Narrow slack, and where its needs go. */
typedef struct dg_slack_block {
    const int32_t *slack; /* cell r,c has slack[r * pitch + c] */
    size_t pitch, rows, cols;
    dg_needs needs;
    int64_t need_at_zero; /* for a slack of 0 */
    bool may_be_dead;
} dg_slack_block;

/* Whole groups of small int32 grids, with a lane for each grid. A row of fewer than four cells is
 * read as four. */
typedef struct dg_groups {
    const char *cells; /* the first grid's start; its goal is its last cell */
    ptrdiff_t grid_stride, row_stride;
    size_t rows, cols; /* the second is DG_STAGE_COLS at most */
    size_t count;      /* of groups */
    uintptr_t ahead;   /* from here on, as many bytes are prefetched as are read */
    int64_t *healths;  /* out; DG_OVERFLOWED where 32 bits were too few */
} dg_groups;

#define DG_OVERFLOWED INT64_MIN

typedef struct dg_kernel {
    const dg_lane_layout *narrow[5]; /* tallest first, up to a NULL */
    const dg_lane_layout *wide;      /* NULL if scalar rows are as fast */
    dg_staged (*stage)(const dg_view *view, const dg_patch *patch);
    /* Subtracts `base` from live slack; false if some does not fit in 31 bits. And the reverse. */
    bool (*narrow_line)(const int64_t *wide, int32_t *narrow, size_t count, int64_t base);
    void (*widen_line)(const int32_t *narrow, int64_t *wide, size_t count, int64_t base);
    void (*write_needs)(const dg_slack_block *block);
    bool (*scan)(
        const dg_scan *scan); /* false if a lane overflowed; NULL if it has no such solver */
    size_t group_lanes;       /* 0 if it has no such solver */
    bool (*solve_groups)(const dg_view *rules,
                         const dg_groups *groups); /* false if any overflowed */
} dg_kernel;

const dg_kernel *dg_kernel_for(dg_isa isa);
