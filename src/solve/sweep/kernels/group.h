/* The kernel for many small grids: each has a lane, and all go cell by cell from the goal. */
#pragma once

#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/kernels/vector.h"

typedef struct group {
    ints beside, full, wall, has_wall;
    ints overflow; /* in the sign bits */
} group;

/* The recurrence of view.h. A sign bit from a live lane is an overflow, or a narrow cap at work. */
DG_INLINE void group_step(group *g, ints *below, ints cell, bool ruled) {
    const ints best = ints_max(g->beside, *below);
    ints limit = g->full;
    if (ruled) {
        limit |= ((cell == g->wall) & g->has_wall) | (best & INT32_MIN);
        cell = ints_min(cell, g->full);
    }
    const ints sum = wrapping_add(best, cell);
    g->overflow |= ruled ? sum & ~limit : sum;
    *below = g->beside = ints_min(sum, limit);
}

/* `odd` is the number of columns that are left when the others are taken in fours. */
DG_INLINE size_t solve_groups_with(const dg_view *view, const dg_groups *groups, bool ruled,
                                   int odd) {
    typedef int64_t group_needs __attribute__((vector_size(8 * LANES)));
    const dg_groups own = *groups; /* which no store can alias */
    const int32_t full = (int32_t)DG_MIN(view->full, DG_NARROW_FULL);
    const bool can_overflow = view->limits != DG_CAPPED;
    const int64_t need_at_zero = full + view->floor;
    const ints zero = {0}, dead = zero + DG_DEAD;
    group g = {.full = zero + full,
               .wall = zero + (int32_t)DG_MAX(view->wall, INT32_MIN),
               .has_wall = zero - (view->wall != DUNGEON_WALL)};
    ints line[DG_STAGE_COLS], words[4];
    uintptr_t ahead = own.ahead;
    for (size_t i = 0; i < own.count; i++) {
        const char *const first = own.cells + (ptrdiff_t)(i * LANES) * own.grid_stride;
        for (size_t c = 0; c + 1 < own.cols; c++) {
            line[c] = dead;
            __asm__("" ::: "memory"); /* or it becomes a call to memset */
        }
        line[own.cols - 1] = g.full;
        g.overflow = zero;
        for (size_t r = own.rows; r-- > 0;) {
            const char *const row = first + (ptrdiff_t)r * own.row_stride;
            g.beside = dead;
            for (ptrdiff_t c = (ptrdiff_t)own.cols - 4; c >= 0;
                 c -= 4, ahead += (uintptr_t)16 * LANES) {
                for (uintptr_t offset = 0; offset < (uintptr_t)16 * LANES; offset += 64)
                    __builtin_prefetch((const char *)(ahead + offset));
                ints_load_columns(row + 4 * c, own.grid_stride, words);
#pragma GCC unroll 4
                for (int k = 3; k >= 0; k--)
                    group_step(&g, &line[c + k], words[k], ruled);
            }
            if (odd) {
                __builtin_prefetch((const char *)ahead);
                __builtin_prefetch((const char *)(ahead + 64));
                ahead += (uintptr_t)4 * LANES * (uintptr_t)odd;
                ints_load_columns(row, own.grid_stride, words);
            }
#pragma GCC unroll 4
            for (int k = odd - 1; k >= 0; k--)
                group_step(&g, &line[k], words[k], ruled);
        }
        int64_t *const healths = own.healths + i * LANES;
        const group_needs slack = __builtin_convertvector(g.beside, group_needs);
        const group_needs needs = need_at_zero - slack;
        memcpy(healths, &needs, sizeof needs);
        if (DG_UNLIKELY(can_overflow && ints_signs(g.overflow)))
            return i;
        for (unsigned is_dead = ints_signs(g.beside); ruled && is_dead; is_dead &= is_dead - 1)
            healths[__builtin_ctz(is_dead)] = DUNGEON_INFINITE;
    }
    return own.count;
}

DG_INLINE size_t solve_groups_by_width(const dg_view *view, const dg_groups *groups, bool ruled) {
    switch (groups->cols % 4) {
    case 0:
        return solve_groups_with(view, groups, ruled, 0);
    case 1:
        return solve_groups_with(view, groups, ruled, 1);
    case 2:
        return solve_groups_with(view, groups, ruled, 2);
    default:
        return solve_groups_with(view, groups, ruled, 3);
    }
}

static size_t solve_groups(const dg_view *view, const dg_groups *groups) {
    return view->limits == DG_PLAIN ? solve_groups_by_width(view, groups, false)
                                    : solve_groups_by_width(view, groups, true);
}
