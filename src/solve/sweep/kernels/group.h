/* The kernel for many small grids: each has a lane, and all go cell by cell from the goal.
 * Include it after defining GROUP_VECTOR, a type of int32 lanes whose load takes four words. */
#include "solve/sweep/kernels/kernel.h"

#define GROUP_JOIN_(a, b) a##_##b
#define GROUP_JOIN(a, b) GROUP_JOIN_(a, b)
#define LANEWISE(name) GROUP_JOIN(GROUP_VECTOR, name)

typedef GROUP_VECTOR group_lanes;
typedef uint32_t group_bits __attribute__((vector_size(sizeof(group_lanes))));
typedef int64_t group_needs __attribute__((vector_size(2 * sizeof(group_lanes))));
enum { GROUP_LANES = sizeof(group_lanes) / sizeof(int32_t) };

typedef struct group {
    group_lanes beside, full, wall, has_wall;
    group_lanes overflow; /* in the sign bits */
} group;

/* The recurrence of view.h. A sign bit from a live lane is an overflow, or a narrow cap at work. */
DG_INLINE void group_step(group *g, group_lanes *below, group_lanes cell, bool ruled) {
    const group_lanes best = LANEWISE(max)(g->beside, *below);
    group_lanes limit = g->full;
    if (ruled) {
        limit |= ((cell == g->wall) & g->has_wall) | (best & INT32_MIN);
        cell = LANEWISE(min)(cell, g->full);
    }
    const group_lanes sum = (group_lanes)((group_bits)best + (group_bits)cell);
    g->overflow |= ruled ? sum & ~limit : sum;
    *below = g->beside = LANEWISE(min)(sum, limit);
}

/* `odd` is the number of columns before the whole fours. */
DG_INLINE bool solve_groups_with(const dg_view *view, const dg_groups *groups, bool ruled,
                                 int odd) {
    const dg_groups own = *groups; /* which no store can alias */
    const int32_t full = (int32_t)DG_MIN(view->full, DG_NARROW_FULL);
    const int32_t counts_overflow = view->limits == DG_CAPPED ? 0 : -1;
    const int64_t need_at_zero = full + view->floor;
    const group_lanes zero = {0}, dead = zero + DG_DEAD;
    group g = {.full = zero + full,
               .wall = zero + (int32_t)DG_MAX(view->wall, INT32_MIN),
               .has_wall = zero - (view->wall != DUNGEON_WALL)};
    group_lanes line[DG_STAGE_COLS], words[4];
    uintptr_t ahead = own.ahead;
    bool all_fit = true;
    for (size_t i = 0; i < own.count; i++) {
        const char *const first = own.cells + (ptrdiff_t)(i * GROUP_LANES) * own.grid_stride;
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
                 c -= 4, ahead += (uintptr_t)16 * GROUP_LANES) {
                for (uintptr_t offset = 0; offset < (uintptr_t)16 * GROUP_LANES; offset += 64)
                    __builtin_prefetch((const char *)(ahead + offset));
                LANEWISE(load)(row + 4 * c, own.grid_stride, words);
#pragma GCC unroll 4
                for (int k = 3; k >= 0; k--)
                    group_step(&g, &line[c + k], words[k], ruled);
            }
            if (odd) {
                __builtin_prefetch((const char *)ahead);
                __builtin_prefetch((const char *)(ahead + 64));
                ahead += (uintptr_t)4 * GROUP_LANES * (uintptr_t)odd;
                LANEWISE(load)(row, own.grid_stride, words);
            }
#pragma GCC unroll 4
            for (int k = odd - 1; k >= 0; k--)
                group_step(&g, &line[k], words[k], ruled);
        }
        int64_t *const healths = own.healths + i * GROUP_LANES;
        const group_needs slack = __builtin_convertvector(g.beside, group_needs);
        const group_needs needs = need_at_zero - slack;
        memcpy(healths, &needs, sizeof needs);
        const group_lanes overflow = g.overflow & counts_overflow;
        if (DG_UNLIKELY(LANEWISE(any_negative)(overflow | g.beside))) {
            for (int j = 0; j < GROUP_LANES; j++) {
                healths[j] = overflow[j] < 0   ? DG_OVERFLOWED
                             : g.beside[j] < 0 ? DUNGEON_INFINITE
                                               : healths[j];
                all_fit &= overflow[j] >= 0;
            }
        }
    }
    return all_fit;
}

DG_INLINE bool solve_groups_by_width(const dg_view *view, const dg_groups *groups, bool ruled) {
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

static bool solve_groups(const dg_view *view, const dg_groups *groups) {
    return view->limits == DG_PLAIN ? solve_groups_by_width(view, groups, false)
                                    : solve_groups_by_width(view, groups, true);
}
