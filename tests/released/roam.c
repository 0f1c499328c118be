/* A program written against commit bc1a5c7, after the upgrade step for dungeon_roam. It uses every
 * field that a movement had, and prints every field that a solution had. */
#include <dungeon.h>
#include <inttypes.h>
#include <stdio.h>

static int64_t or_minus_one(int64_t health) {
    return health == DUNGEON_INFINITE ? -1 : health;
}

static void roam(const char *title, const dungeon_grid *grid, const dungeon_options *options,
                 const dungeon_movement *movement) {
    dungeon_solution *found;
    dungeon_error error = {0};
    const dungeon_movement usual = dungeon_movement_defaults();
    dungeon_options moving = options ? *options : dungeon_defaults();
    moving.movement = movement ? movement : &usual;
    const dungeon_status status =
        dungeon_solve(grid, &moving, DUNGEON_WITH_ROUTE | DUNGEON_WITH_REASON, &found, &error);
    printf("%s: status %d", title, status);
    if (!found) {
        printf(", %s", *error.message ? "a message" : "no message");
    } else if (status == DUNGEON_NOT_PROVED) { /* a later search may find other bounds */
        printf(", %s", found->at_least < found->at_most ? "bounds" : "no bounds");
    } else {
        printf(", %" PRId64 "..%" PRId64, or_minus_one(found->at_least),
               or_minus_one(found->at_most));
        printf(", obstacle %d, least cap %" PRId64, found->obstacle,
               or_minus_one(found->least_cap));
        if (found->moves)
            printf(", %s from %zu,%zu to %zu,%zu", found->moves, found->start.row, found->start.col,
                   found->goal.row, found->goal.col);
    }
    puts("");
    dungeon_solution_free(found);
}

static void try_repeats(void) {
    static const int8_t cells[3][3] = {{0, -2, 9}, {-1, 99, 99}, {-9, 0, 0}};
    static const unsigned char again[3][3] = {{0, 1, 0}};
    dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT8, 3, 3);
    dungeon_movement movement = dungeon_movement_defaults();
    grid.flags = DUNGEON_HAS_WALL;
    grid.wall = 99;
    roam("no movement", &grid, NULL, NULL);
    roam("the default movement", &grid, NULL, &movement);
    movement.again = again[0];
    roam("one cell repeats", &grid, NULL, &movement);
    movement.again = NULL;
    movement.repeat = DUNGEON_REPEAT_LOSSES;
    roam("losses repeat", &grid, NULL, &movement);
    movement.repeat = DUNGEON_REPEAT_ALL;
    roam("all repeat", &grid, NULL, &movement);
    movement.directions = 6;
    roam("six directions", &grid, NULL, &movement);
}

static void try_ends(void) {
    static const int32_t cells[2][3] = {{-1, -5, -3}, {-9, -2, 0}};
    static const dungeon_place starts[] = {{0, 1}, {0, 0}};
    static const dungeon_place goals[] = {{DUNGEON_LAST, 0}, {1, DUNGEON_LAST}};
    const dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT32, 2, 3);
    dungeon_options options = dungeon_defaults();
    dungeon_movement movement = dungeon_movement_defaults();
    options.from_col = 2;
    options.to_col = 0;
    options.floor = 0;
    roam("the ends in the options", &grid, &options, &movement);
    movement.starts = starts;
    movement.start_count = 2;
    roam("two starts", &grid, &options, &movement);
    movement.goals = goals;
    movement.goal_count = 2;
    movement.directions = 8;
    roam("two goals, and diagonals", &grid, &options, &movement);
    options.cap = 2;
    roam("a low cap", &grid, &options, &movement);
}

static void try_little_effort(void) {
    int32_t cells[30 * 30];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) {
        seed = seed * 48271 % 2147483647;
        cells[i] = (int32_t)(seed % 39) - 30;
    }
    const dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT32, 30, 30);
    dungeon_movement movement = dungeon_movement_defaults();
    movement.effort = 1;
    roam("little effort", &grid, NULL, &movement);
}

int main(void) {
    try_repeats();
    try_ends();
    try_little_effort();
    return 0;
}
