/* Free movement: shortest paths on large grids. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

enum { SIDE = 4000, TENFOLD_SIDE = 12649 };

static int64_t run_roam(const entry *e) {
    dungeon_options options = dungeon_defaults();
    dungeon_solution *solution;
    options.movement = &e->movement;
    if (dungeon_solve(&e->grid, &options, DUNGEON_WITH_ROUTE, &solution, NULL) != DUNGEON_OK)
        abort();
    const int64_t health = solution->at_most;
    dungeon_solution_free(solution);
    return health;
}

static entry *enter_roam(contest *c, dungeon_grid grid, size_t directions, const char *name,
                         int answer_group) {
    entry *e = enter(c, grid, "%s, %zu directions", name, directions);
    e->run = run_roam;
    e->answer_group = answer_group;
    e->movement = dungeon_movement_defaults();
    e->movement.directions = directions;
    e->movement.repeat = DUNGEON_REPEAT_ALL;
    return e;
}

static long peak_kilobytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/* In a child, whose peak starts afresh. It must come before any large level is solved, or memory
 * that was freed would be used again unseen. */
static void print_memory(size_t directions) {
    fflush(stdout);
    if (fork()) {
        wait(NULL);
        return;
    }
    const entry *e = enter_roam(begin_contest(0, "%s", ""), make_grid(SIDE, SIDE, -1000, -1),
                                directions, "memory for losses", 0);
    const long before = peak_kilobytes();
    e->run(e);
    printf("| %s | %.1f bytes a cell | | | 12 bytes |\n", e->name,
           (double)(peak_kilobytes() - before) * 1024 / SIDE / SIDE);
    fflush(stdout);
    _exit(0);
}

/* One cell in a hundred becomes a gain, but none near the start, so that the answer is not 1. */
static dungeon_grid make_grid_with_gains(size_t side) {
    const dungeon_grid grid = make_grid(side, side, -1000, -1);
    int32_t *cells = (int32_t *)grid.cells;
    uint64_t seed = 2;
    for (size_t i = 0; i < side * side; i++)
        if (dg_random(&seed) % 100 == 0 && i / side + i % side > 20)
            cells[i] = -cells[i];
    return grid;
}

static void bench_directions(size_t directions) {
    const dungeon_grid losses = make_grid(SIDE, SIDE, -1000, -1),
                       gains = make_grid_with_gains(SIDE);
    contest *c = begin_contest((double)SIDE * SIDE, "%s", "");
    const entry *ours = enter_roam(c, losses, directions, "losses", 0),
                *gaining = enter_roam(c, gains, directions, "1% gains that repeat", 1);
    entry *limit = enter(c, losses, "a plain read"),
          *peer = have_peers() ? enter(c, losses, "scikit-image") : NULL;
    limit->run = run_plain_read;
    if (peer) {
        peer->run = run_peer;
        snprintf(peer->command, sizeof peer->command, "losses.npy %zu", directions);
    }
    hold_contest(c);
    print_row(c, ours, (rivals){.peers = {peer}, .limit = limit}, "8× the peer");

    print_row(c, gaining, (rivals){.limit = ours}, "0.33× the limit");

    free_grid(losses);
    free_grid(gains);
}

static int64_t run_ten_times(const entry *e) {
    for (int i = 0; i < 9; i++)
        run_roam(e);
    return run_roam(e);
}

static void bench_growth(void) {
    if (!has_memory(40.0 * TENFOLD_SIDE * TENFOLD_SIDE))
        return;
    const dungeon_grid small = make_grid_with_gains(SIDE),
                       large = make_grid_with_gains(TENFOLD_SIDE);
    contest *c = begin_contest((double)TENFOLD_SIDE * TENFOLD_SIDE, "%s", "");
    const entry *ours = enter_roam(c, large, 4, "1% gains, on ten times the cells", 0);
    entry *limit = enter_roam(c, small, 4, "ten grids of 4000 × 4000", 1);
    limit->run = run_ten_times;
    hold_contest(c);
    print_row(c, ours, (rivals){.limit = limit}, "near 1× the limit");
    free_grid(small);
    free_grid(large);
}

void bench_paths(void) {
    puts("| **Free movement, 4000 × 4000** | | | | |");
    print_memory(4);
    print_memory(8);
    run_process(&(entry){.command = "./dungeon gen 4000x4000 --max -1 -o losses.npy"});
    bench_directions(4);
    bench_directions(8);
    remove("losses.npy");
    bench_growth();
}
