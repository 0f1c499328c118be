/* Free movement: shortest paths on large grids, and the search on mazes. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

enum { SIDE = 4000, TENFOLD_SIDE = 12649, MAZES = 200 };

static int64_t run_roam(const entry *e) {
    dungeon_journey *journey;
    if (dungeon_roam(&e->grid, NULL, &e->movement, &journey, NULL) != DUNGEON_OK)
        abort();
    const int64_t health = journey->at_most;
    dungeon_journey_free(journey);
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

static void bench_paths(size_t directions) {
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
    print_row(c, ours, (rivals){{peer}, limit}, "8× the peer");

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
    const entry *ours = enter_roam(c, large, 4, "gains, ten times the cells", 0);
    entry *limit = enter_roam(c, small, 4, "ten of 4000 × 4000", 1);
    limit->run = run_ten_times;
    hold_contest(c);
    print_row(c, ours, (rivals){.limit = limit}, "near 1× the limit");
    free_grid(small);
    free_grid(large);
}

/* A level counts if it is proved, or proved impossible, within a second. */
static void bench_mazes(const char *name, maze_recipe recipe, int64_t cap, const char *target) {
    int32_t *cells = calloc(recipe.side * recipe.side, sizeof *cells);
    const dungeon_grid grid = dg_int32_grid(cells, recipe.side, recipe.side, true);
    dungeon_options options = dungeon_defaults();
    dungeon_movement movement = dungeon_movement_defaults();
    int proved = 0;
    double slowest = 0;
    options.from_row = options.from_col = 1;
    options.to_row = options.to_col = recipe.side - 2;
    options.cap = cap;
    movement.repeat = recipe.ground ? DUNGEON_REPEAT_LOSSES : DUNGEON_REPEAT_NONE;
    movement.effort = 2000000; /* about a second's worth */
    for (uint64_t seed = 0; cells && seed < MAZES; seed++) {
        dungeon_journey *journey;
        make_maze(cells, &recipe, seed);
        const double start = dg_seconds();
        const dungeon_status status = dungeon_roam(&grid, &options, &movement, &journey, NULL);
        const double seconds = dg_seconds() - start;
        dungeon_journey_free(journey);
        if (!dg_failed(status) && seconds <= 1)
            proved++, slowest = DG_MAX(slowest, seconds);
    }
    printf("| %s | %d of %d proved, the slowest in %.0f ms | | | %s |\n", name, proved, MAZES,
           slowest * 1000, target);
    fflush(stdout);
    free(cells);
}

void bench_levels(void) {
    const maze_recipe maze = {101, 10, 0, {400, -20, -1}, {160, 1, 20}};
    maze_recipe few_loops = maze;
    few_loops.loop_percent = 2;

    puts("| **Free movement, 4000 × 4000** | | | | |");
    print_memory(4);
    print_memory(8);
    run_process(&(entry){.command = "./dungeon gen 4000x4000 --max -1 -o losses.npy"});
    bench_paths(4);
    bench_paths(8);
    remove("losses.npy");
    bench_growth();
    puts("| **Free movement, seeded mazes** | | | | |");
    bench_mazes("101 × 101, monsters and potions", maze, DUNGEON_INFINITE, "99%");
    bench_mazes("with a cap of 50", maze, 50, "99%");
    bench_mazes("with 2% of the walls out, not 10%", few_loops, DUNGEON_INFINITE, "");
    bench_mazes("41 × 41, hunger and rations", (maze_recipe){41, 10, -1, .potions = {20, 5, 15}},
                DUNGEON_INFINITE, "90%");
}
