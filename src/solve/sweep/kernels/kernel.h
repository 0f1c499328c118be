/* What an instruction set provides to the sweep. A kernel's slack is *narrow*: it has 32 bits. */
#pragma once

#include "solve/sweep/kernels/prefetch.h"
#include "solve/sweep/view.h"

enum {
    DG_MAX_STRIP = 32,
    DG_MAX_RECORDING_STRIP = 16, /* every layout up to it can keep a record */
    DG_PORTABLE_ROWS = 4,        /* that dg_solve_portably takes at once */
    DG_STAGE_COLS = 256,
    DG_TRACE_PITCH = DG_STAGE_COLS + 16,
    DG_TURNS_PITCH = DG_TILE_COLS + 2 * DG_MAX_STRIP,
    DG_LINE_MARGIN = 2 * DG_MAX_STRIP /* how far past its ends `below` is read and `top` written */
};

/* Up to DG_MAX_STRIP rows of a tile, with the slack along their borders. */
typedef struct dg_strip {
    const dg_view *view;
    const struct dg_lane_layout *layout; /* NULL if the rows are scanned */
    dg_rect rect; /* if it has fewer rows than the layout, idle lanes above them spoil `top` */
    const int32_t *below;
    int32_t *top;
    int32_t *beside; /* for each row of the layout; it moves along until it is the far border */
    int32_t full;
    int64_t need_at_zero;  /* for a slack of 0 */
    dg_limits limits;      /* they become the view's own once a wall is staged */
    bool in_place;         /* as the view's, until a cell has been too odd for that */
    size_t rows_ahead;     /* above it, that will be solved next */
    dg_cell_record record; /* from its own first cell */
} dg_strip;

/* A run of steps of one strip. At step t, the strip's row q is on column t - q. */
typedef struct dg_strip_part {
    const dg_strip *strip;
    const char *cells; /* row 0's cell for the first step */
    ptrdiff_t skew;    /* bytes from a row's cell to the next row's cell of the same step */
    bool runs_up;      /* through memory, along a row; staged cells never do */
    ptrdiff_t first;
    size_t count;        /* a whole number of the layout's blocks */
    dg_prefetcher ahead; /* for four bytes per cell that is solved */
    /* Out, for needs: a *trace*, which has each row's slack at each step, with the rows
     * DG_TRACE_PITCH apart. For turns: a byte for each vector's turns at each step, with the
     * vectors DG_TURNS_PITCH apart. */
    void *record;
} dg_strip_part;

/* False if a lane overflowed, or a cell did not fit one. */
typedef bool dg_part_solver(const dg_strip_part *part);

/* What one of a layout's loops is compiled for. */
typedef struct dg_strip_form {
    dungeon_type type;
    bool is_ragged, runs_up;
    dg_keeping keeping;
    dg_limits limits;
} dg_strip_form;

/* How a strip lies in vectors. Lane j of vector k holds the row that is j * vectors + k from the
 * top. */
typedef struct dg_lane_layout {
    unsigned rows, vectors;
    unsigned block; /* the bytes that it loads from a row at a time */
    /* By dg_keeping, for int32 cells. These leave alone the rows that are outside the strip. */
    dg_part_solver *ragged[DG_KEEPS_TURNS + 1];
    /* By the type of the cells, for steps at which all rows are inside. NULL if it must be staged.
     */
    dg_part_solver *middle[DUNGEON_FLOAT64 + 1];
} dg_lane_layout;

/* Cells to copy as int32. The rectangle's cell r,c goes to out[-(r * pitch + c)]. */
typedef struct dg_patch {
    dg_rect rect;
    size_t pitch;
    int32_t *out;
    dg_prefetcher ahead; /* for the other half of adjacent eight-byte cells */
} dg_patch;

typedef enum dg_staged { DG_HAS_BAD_CELL = 0, DG_MAY_HAVE_WALLS, DG_HAS_NO_WALLS } dg_staged;

/* Some columns of a strip as int32, in place or in `room`. Cell r,c is at cells + r * row_stride -
 * 4 * c, and each row can be read on to the next multiple of 8 columns. */
typedef struct dg_block {
    size_t first, cols;
    const char *cells;
    ptrdiff_t row_stride;
    _Alignas(64) int32_t room[DG_MAX_STRIP * (DG_STAGE_COLS + 16) + 8];
} dg_block;

/* Whole groups of small int32 grids, with a lane for each grid. A row of fewer than four cells is
 * read as four. */
typedef struct dg_groups {
    const char *cells; /* the first grid's start; its goal is its last cell */
    ptrdiff_t grid_stride, row_stride;
    size_t rows, cols; /* the second is DG_STAGE_COLS at most */
    size_t count;      /* of groups */
    uintptr_t ahead;   /* from here on, as many bytes are prefetched as are read */
    int64_t *healths;  /* out */
} dg_groups;

typedef struct dg_kernel {
    dg_staged (*stage)(const dg_view *view, const dg_patch *patch);
    /* Subtracts `base` from live slack; false if some does not fit in 31 bits. And the reverse. */
    bool (*narrow_line)(const int64_t *wide, int32_t *narrow, size_t count, int64_t base);
    void (*widen_line)(const int32_t *narrow, int64_t *wide, size_t count, int64_t base);

    /* The scalar kernel has none of the rest. */
    const dg_lane_layout *layouts[5]; /* tallest first, up to a NULL */
    /* Records so many columns from `first` on. `slack` is the first one's row 0, in a trace. */
    void (*write_needs)(const dg_strip *strip, const int32_t *slack, size_t first, size_t cols);
    bool (*scan)(const dg_strip *strip, const dg_block *block); /* false if a lane overflowed */
    size_t group_lanes;
    /* Stops at a group in which a lane overflows. Returns how many came before that. */
    size_t (*solve_groups)(const dg_view *view, const dg_groups *groups);
} dg_kernel;

const dg_kernel *dg_kernel_for(dg_isa isa);
