/* The library on int32 grids in memory: one large grid, and many small ones. */
#include "bench.h"

static entry *enter_other(contest *c, dungeon_grid grid, const char *name,
                          int64_t (*run)(const entry *)) {
    entry *e = enter(c, grid, "%s", name);
    e->run = run;
    return e;
}

static dungeon_grid make_walled_grid(size_t side) {
    dungeon_grid grid = make_grid(side, side, -1000, 300);
    uint64_t seed = 2;
    grid.flags = DUNGEON_HAS_WALL;
    grid.wall = -9999;
    for (size_t i = 2 * side; i < side * (side - 2); i++)
        if (dg_random(&seed) % 20 == 0)
            ((int32_t *)grid.cells)[i] = -9999;
    return grid;
}

void bench_large(void) {
    const size_t side = large_side();
    const dungeon_grid grid = make_grid(side, side, -1000, 300), walled = make_walled_grid(side),
                       even = make_grid(side, side, -1000, 1000);
    contest *c = begin_contest((double)side * (double)side, "From C: int32, %zu × %zu", side, side);
    const entry *read = enter_other(c, grid, "a plain read", run_plain_read);
    const entry *loop = enter_other(c, grid, "a plain C loop", run_plain_loop),
                *four = enter_other(c, grid, "a four-row C loop", run_four_rows);
    entry *one = enter(c, grid, "the health"), *one_route = enter(c, grid, "with a route");
    entry *read_all = enter_other(c, grid, "a plain read on all", run_plain_read);
    entry *all = enter(c, grid, "the health on all CPUs"),
          *all_route = enter(c, grid, "with a route, on all CPUs");
    entry *ruled = enter(c, walled, "5%% walls and a cap"),
          *proved = enter(c, even, "cells of −1000…1000, by the shortcut");
    read_all->options.threads = all->options.threads = all_route->options.threads =
        dg_usable_cpus();
    one_route->route = all_route->route = true;
    ruled->options.cap = 100000000, ruled->answer_group = 1;
    proved->options.method = DUNGEON_AUTO, proved->answer_group = 2;
    hold_contest(c);
    print_row(c, one, (rivals){.peers = {loop, four}, .limit = read}, "0.85× the limit");
    print_row(c, all, (rivals){.peers = {loop, four}, .limit = read_all}, "0.85× the limit");
    print_row(c, one_route, (rivals){.peers = {loop, four}, .limit = one}, "0.87× the limit");
    print_row(c, all_route, (rivals){.peers = {loop, four}, .limit = all}, "0.87× the limit");
    print_row(c, ruled, (rivals){.peers = {loop, four}, .limit = read}, "");
    print_row(c, proved, (rivals){.peers = {loop, four}, .limit = read}, "");
    free_grid(grid);
    free_grid(walled);
    free_grid(even);
}

static void compare_small(size_t side, bool is_first, const char *target_alone) {
    const size_t count = large_side() * large_side() / 3 / (side * side);
    const dungeon_grid all = make_grid(side * count, side, -1000, 300);
    const dungeon_grid grid = dungeon_grid_of(all.cells, all.type, side, side);
    contest *c = begin_contest((double)(count * side * side), "%s",
                               is_first ? "From C: small int32 grids" : "");
    entry *stack = enter(c, grid, "a stack of %zu × %zu", side, side),
          *each = enter(c, grid, "a call for each %zu × %zu", side, side);
    const entry *loop = enter_other(c, grid, "a plain C loop", run_plain_loop),
                *read = enter_other(c, grid, "a plain read", run_plain_read);
    stack->run = run_stack, each->run = run_each_grid;
    for (size_t i = 0; i < c->count; i++)
        c->entries[i].batch = count;
    hold_contest(c);
    print_row(c, stack, (rivals){.peers = {loop}, .limit = read}, "4× the peer, 0.6× the limit");
    print_row(c, each, (rivals){.peers = {loop}, .limit = read}, target_alone);
    free_grid(all);
}

void bench_small(void) {
    compare_small(3, true, "0.5× the peer");
    compare_small(8, false, "1× the peer");
    compare_small(30, false, "2× the peer");
}
