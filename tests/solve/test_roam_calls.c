/* Free movement on larger grids, at its limits, and with bad arguments. */
#include "solve/solver.h"
#include "support/samples.h"
#include "support/unit.h"

static dungeon_solution roam(const dungeon_grid *grid, const dungeon_options *options,
                             const dungeon_movement *movement) {
    dungeon_solution *solution;
    solve_moving(grid, options, movement, &solution, NULL);
    assert_non_null(solution);
    dungeon_solution copy = *solution;
    copy.moves = NULL;
    dungeon_solution_free(solution);
    return copy;
}

/* The recurrence, over and over until nothing changes. */
static int64_t relax(const int32_t *cells, size_t side, int64_t cap) {
    int64_t *needs = malloc(side * side * sizeof *needs);
    for (size_t i = 0; i < side * side; i++)
        needs[i] = DUNGEON_INFINITE;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = side * side; i-- > 0;) {
            const size_t beside[] = {i % side ? i - 1 : i - side * side,
                                     (i + 1) % side ? i + 1 : SIZE_MAX, i - side, i + side};
            int64_t next = i + 1 == side * side ? 1 : DUNGEON_INFINITE;
            for (size_t k = 0; k < 4; k++)
                next = beside[k] < side * side ? DG_MIN(next, needs[beside[k]]) : next;
            const int64_t need = dg_need(cells[i], next, next, 1, cap);
            changed |= need < needs[i];
            needs[i] = need;
        }
    }
    const int64_t health = needs[0];
    free(needs);
    return health;
}

static int cancel_at_half(double done, void *context) {
    ++*(int *)context;
    return done >= 0.5;
}

TEST(repeating_gains_agree_with_plain_relaxation_and_their_routes_survive) {
    enum { SIDE = 40 };
    static int32_t cells[SIDE * SIDE];
    const dungeon_grid grid = dg_int32_grid(cells, SIDE, SIDE, false);
    dungeon_movement movement = dungeon_movement_defaults();
    dungeon_options options = dungeon_defaults();
    size_t with_loops = 0;
    movement.repeat = DUNGEON_REPEAT_ALL;
    for (uint64_t round = 0, seed = 1; round < 200; round++) {
        for (size_t i = 0; i < DG_COUNT(cells); i++)
            cells[i] = (int32_t)(dg_random(&seed) % 100 < round % 9 ? dg_random_in(&seed, 1, 9)
                                                                    : dg_random_in(&seed, -9, -1));
        options.cap = round % 2 ? dg_random_in(&seed, 15, 70) : DUNGEON_INFINITE;
        options.movement = &movement;
        dungeon_solution *s = solve_whole(&grid, &options);
        assert_int_equal(s->at_most, relax(cells, SIDE, options.cap));
        if (s->obstacle) {
            assert_true(relax(cells, SIDE, s->least_cap) != DUNGEON_INFINITE);
            assert_true(relax(cells, SIDE, s->least_cap - 1) == DUNGEON_INFINITE);
        } else {
            assert_true(s->has_arrived && s->death == DUNGEON_NOWHERE);
            with_loops += strchr(s->moves, '(') != strrchr(s->moves, '(');
        }
        dungeon_solution_free(s);
    }
    assert_true(with_loops > 20);
}

TEST(every_type_and_layout_gives_what_its_values_give) {
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        const recipe r = {1 + dg_random(&seed) % 6,
                          1 + dg_random(&seed) % 6,
                          (dungeon_type)dg_random_in(&seed, 1, DUNGEON_FLOAT64),
                          -90,
                          30,
                          i % 3 * 10,
                          true,
                          true};
        sample s = make_sample(r, &seed);
        int32_t cells[36];
        int64_t classic;
        for (size_t k = 0; k < r.rows * r.cols; k++) {
            const int64_t cell = dg_decode(&s.grid, k / r.cols, k % r.cols);
            cells[k] = cell == DUNGEON_WALL ? DG_INT32_WALL : (int32_t)cell;
        }
        const dungeon_grid plain = dg_int32_grid(cells, r.rows, r.cols, true);
        dungeon_movement movement = dungeon_movement_defaults();
        movement.effort = 2000;
        s.options.method = DUNGEON_AUTO;
        dungeon_health(&s.grid, &s.options, &classic, NULL);
        assert_int_equal(roam(&s.grid, &s.options, &movement).at_most,
                         roam(&plain, &s.options, &movement).at_most);
        assert_true(roam(&plain, &s.options, &movement).at_most <= classic);
        free_sample(&s);
    }
}

TEST(the_widest_cells_are_exact) {
    const int32_t cells[] = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MIN, -INT32_MAX,
                             INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN};
    const dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT32, 1, DG_COUNT(cells));
    dungeon_movement movement = dungeon_movement_defaults();
    dungeon_options options = dungeon_defaults();
    for (; movement.repeat <= DUNGEON_REPEAT_ALL; movement.repeat++) {
        options.cap = INT64_MAX - movement.repeat;
        assert_int_equal(roam(&grid, &options, &movement).at_least, 7 * (1LL << 31) + 1);
    }
}

TEST(a_search_reports_progress_and_can_be_cancelled) {
    uint64_t seed = 1;
    sample s = make_sample((recipe){50, 50, DUNGEON_INT32, -30, 8}, &seed);
    dungeon_movement movement = dungeon_movement_defaults();
    dungeon_solution *solution;
    int calls = 0;
    movement.effort = 200000;
    s.options.progress = cancel_at_half, s.options.context = &calls;
    assert_int_equal(solve_moving(&s.grid, &s.options, &movement, &solution, NULL),
                     DUNGEON_CANCELLED);
    assert_null(solution);
    assert_true(calls > 50);
    free_sample(&s);
}

/* The rules that spare the search its work change no answer, so only this would miss them. */
TEST(dense_levels_are_proved_with_little_effort) {
    int proved = 0;
    for (uint64_t level = 0; level < 100; level++) {
        uint64_t seed = level;
        sample s = make_sample((recipe){14, 14, DUNGEON_INT32, -30, 8}, &seed);
        dungeon_movement movement = dungeon_movement_defaults();
        movement.effort = 20000;
        const dungeon_solution solution = roam(&s.grid, &s.options, &movement);
        proved += solution.at_least == solution.at_most;
        free_sample(&s);
    }
    assert_in_range(proved, 95, 100);
}

TEST(bad_arguments_are_named) {
    const double cells[] = {0, 0.5};
    dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_FLOAT64, 1, 2);
    const dungeon_movement usual = dungeon_movement_defaults();
    dungeon_movement bad[] = {usual, usual, usual, usual, usual};
    const char *const words[] = {"the step is -1", "4 or 8", "not a dungeon_repeat",
                                 "array is NULL", "dungeon_movement_defaults"};
    dungeon_solution *solution;
    dungeon_error error;
    bad[0].step = -1, bad[1].directions = 5, bad[2].repeat = 3, bad[3].goal_count = 1,
    bad[4].size = 8;
    for (size_t i = 0; i < DG_COUNT(bad); i++) {
        assert_int_equal(solve_moving(&grid, NULL, &bad[i], &solution, &error),
                         DUNGEON_BAD_ARGUMENT);
        assert_contains(error.message, words[i]);
    }
    assert_int_equal(solve_moving(&grid, NULL, NULL, NULL, &error), DUNGEON_BAD_ARGUMENT);
    assert_int_equal(solve_moving(&grid, NULL, NULL, &solution, &error), DUNGEON_BAD_CELL);
    assert_contains(error.message, "cell 0,1");
    grid.rows = grid.cols = 40000, grid.row_stride = grid.col_stride = 0;
    assert_int_equal(solve_moving(&grid, NULL, NULL, &solution, &error), DUNGEON_TOO_LARGE);
}

TEST(a_box_around_the_starts_gives_what_the_whole_level_gives) {
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        enum { SIDE = 48 };
        static int32_t cells[SIDE * SIDE];
        for (size_t k = 0; k < DG_COUNT(cells); k++) {
            const int64_t kind = dg_random_in(&seed, 0, 99);
            cells[k] = kind < i % 5 * 10
                           ? DG_INT32_WALL
                           : (int32_t)(kind > 98 - i % 7 ? dg_random_in(&seed, 0, 6)
                                                         : dg_random_in(&seed, -9, -1));
        }
        const dungeon_grid grid = dg_int32_grid(cells, SIDE, SIDE, true);
        const size_t row = dg_random(&seed) % (SIDE - 3), col = dg_random(&seed) % (SIDE - 3);
        const dungeon_place starts[] = {{row, col}, {row + 2, col + 1}},
                            goals[] = {{dg_random(&seed) % SIDE, dg_random(&seed) % SIDE},
                                       {row + 3, col + 3}};
        dungeon_movement movement = dungeon_movement_defaults();
        dungeon_options capped = dungeon_defaults(); /* so high that it only rules out the box */
        capped.cap = 1 << 30;
        movement.repeat = DUNGEON_REPEAT_ALL;
        movement.directions = i % 2 ? 4 : 8;
        movement.starts = starts, movement.start_count = 1 + (i % 3 == 0);
        movement.goals = goals, movement.goal_count = 1 + (i % 11 == 0);
        const dungeon_solution boxed = roam(&grid, NULL, &movement),
                               whole = roam(&grid, &capped, &movement);
        assert_int_equal(boxed.at_least, whole.at_least);
        assert_int_equal(boxed.at_most, whole.at_most);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeating_gains_agree_with_plain_relaxation_and_their_routes_survive),
        cmocka_unit_test(every_type_and_layout_gives_what_its_values_give),
        cmocka_unit_test(the_widest_cells_are_exact),
        cmocka_unit_test(a_search_reports_progress_and_can_be_cancelled),
        cmocka_unit_test(dense_levels_are_proved_with_little_effort),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(a_box_around_the_starts_gives_what_the_whole_level_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
