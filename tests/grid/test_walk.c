/* Reading one cell, and walking a route. */
#include "support/samples.h"
#include "support/unit.h"

static const int32_t classic[3][3] = {{-2, -3, 3}, {-5, -10, 1}, {10, 30, -5}};

TEST(a_cell_is_scaled_or_a_wall_or_named_as_bad) {
    const double cells[] = {-1.25, 7, 1e300, __builtin_nan("")};
    dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_FLOAT64, 2, 2);
    dungeon_error error;
    int64_t value;
    assert_int_equal(dungeon_cell(&grid, 0, 0, &value, &error), DUNGEON_BAD_CELL);
    assert_contains(error.message, "cell 0,0 is -1.25");
    grid.scale = 10;
    assert_int_equal(dungeon_cell(&grid, 0, 0, &value, NULL), DUNGEON_OK);
    assert_int_equal(value, -13);
    assert_int_equal(dungeon_cell(&grid, DUNGEON_LAST, 1, &value, NULL), DUNGEON_OK);
    assert_int_equal(value, DUNGEON_WALL);
    assert_int_equal(dungeon_cell(&grid, 0, 2, &value, &error), DUNGEON_BAD_ARGUMENT);
    assert_contains(error.message, "0,2, is off the grid");
    assert_int_equal(
        dungeon_walk(&grid, NULL, "DR", 99, (dungeon_stop[3]){0}, &(size_t){3}, NULL, &error),
        DUNGEON_BAD_CELL);
    assert_contains(error.message, "cell 1,0");
}

TEST(a_walk_gives_the_health_after_each_cell) {
    const dungeon_grid grid = dungeon_grid_of(classic, DUNGEON_INT32, 3, 3);
    const dungeon_stop expected[] = {{0, 0, -2, 7, 5, ""},
                                     {0, 1, -3, 5, 2, "R"},
                                     {0, 2, 3, 2, 5, "R"},
                                     {1, 2, 1, 5, 6, "D"},
                                     {2, 2, -5, 6, 1, "D"}};
    dungeon_stop stops[9];
    size_t count = 9, tightest;
    assert_int_equal(
        dungeon_walk(&grid, NULL, "rrDD", DUNGEON_INFINITE, stops, &count, &tightest, NULL),
        DUNGEON_OK);
    assert_int_equal(count, 5);
    assert_int_equal(tightest, 4);
    for (size_t i = 0; i < count; i++) {
        assert_memory_equal(&stops[i], &expected[i], offsetof(dungeon_stop, move));
        assert_string_equal(stops[i].move, expected[i].move);
    }
    assert_int_equal(dungeon_walk(&grid, NULL, "DDRR", 7, stops, &count, &tightest, NULL),
                     DUNGEON_IMPOSSIBLE);
    assert_int_equal(tightest, 1);
    assert_int_equal(
        dungeon_walk(&grid, NULL, "DDRR", INT64_MAX - 1, stops, &count, &tightest, NULL),
        DUNGEON_OK);
    assert_int_equal(tightest, DUNGEON_NOWHERE);
    assert_int_equal(dungeon_walk(&grid, NULL, "DDRR", 0, stops, &count, NULL, NULL),
                     DUNGEON_BAD_ARGUMENT);
    count = 4;
    assert_int_equal(dungeon_walk(&grid, NULL, "DDRR", 8, stops, &count, NULL, NULL),
                     DUNGEON_BAD_ARGUMENT);
}

TEST(a_walk_survives_just_when_the_plain_simulation_does) {
    uint64_t seed = 1;
    int walked = 0;
    for (int i = 0; i < 2000; i++) {
        sample s = make_sample((recipe){1 + dg_random(&seed) % 7, 1 + dg_random(&seed) % 7,
                                        (dungeon_type)dg_random_in(&seed, 1, DUNGEON_FLOAT64), -9,
                                        7, i % 2 * 10, true, true},
                               &seed);
        char moves[14];
        dungeon_stop stops[14];
        int64_t health;
        if (dungeon_route(&s.grid, &s.options, &health, moves, sizeof moves, NULL) == DUNGEON_OK) {
            health = DG_MAX(health - i / 2 % 2, s.options.floor);
            assert_int_equal(
                dungeon_walk(&s.grid, &s.options, moves, health, stops, &(size_t){14}, NULL, NULL),
                route_survives(&s, moves, health) ? DUNGEON_OK : DUNGEON_IMPOSSIBLE);
            walked++;
        }
        free_sample(&s);
    }
    assert_true(walked > 1000);
}

/* A loop, and the same moves written out, so that no round is left out. */
TEST(a_loop_ends_as_its_rounds_do_with_any_health_up_to_the_largest) {
    uint64_t seed = 3;
    const int64_t tops[] = {40, 4000, INT64_MAX / 2, INT64_MAX - 1};
    char written_out[2 * 60 + 3] = "";
    for (size_t i = 0; i < 60; i++)
        memcpy(written_out + 2 * i, "RLRR", 5);
    for (int i = 0; i < 4000; i++) {
        const int64_t size = i % 3 ? 9 : DUNGEON_MAX_CELL;
        const int64_t cells[] = {dg_random_in(&seed, -size, size), dg_random_in(&seed, -size, size),
                                 -5};
        const dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT64, 1, 3);
        dungeon_movement movement = dungeon_movement_defaults();
        dungeon_options options = dungeon_defaults();
        movement.repeat = (dungeon_repeat)(i / 4 % 3);
        movement.step = dg_random_in(&seed, 0, 1);
        options.movement = &movement;
        options.floor = dg_random_in(&seed, -3, 3);
        options.cap = dg_random(&seed) % 2 ? tops[i % 4] : DUNGEON_INFINITE;
        const int64_t health = tops[i % 4] - dg_random_in(&seed, 0, 30);
        dungeon_solution *loop, *plain;
        assert_int_equal(dungeon_follow(&grid, &options, "(RL)*60RR", health, 0, &loop, NULL),
                         dungeon_follow(&grid, &options, written_out, health, 0, &plain, NULL));
        assert_int_equal(loop->at_most, plain->at_most);
        if (plain->death == DUNGEON_NOWHERE)
            assert_int_equal(loop->stops[loop->stop_count - 1].health, plain->stops[122].health);
        dungeon_solution_free(loop);
        dungeon_solution_free(plain);
    }
}

TEST(the_longest_loops_do_not_overflow_the_health) {
    const int32_t cells[] = {0, DUNGEON_MAX_CELL, -7};
    const dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT32, 1, 3);
    dungeon_movement movement = dungeon_movement_defaults();
    dungeon_options options = dungeon_defaults();
    dungeon_solution *walk;
    movement.repeat = DUNGEON_REPEAT_ALL;
    options.movement = &movement;
    assert_int_equal(dungeon_follow(&grid, &options, "(RL)*500000000(RL)*500000000RR",
                                    INT64_MAX - (1LL << 40), 0, &walk, NULL),
                     DUNGEON_OK);
    assert_int_equal(walk->stops[walk->stop_count - 1].health, INT64_MAX - 7);
    dungeon_solution_free(walk);
    assert_int_equal(dungeon_follow(&grid, &options, "(RL)*9000000000RR", 1, 0, &walk, NULL),
                     DUNGEON_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_is_scaled_or_a_wall_or_named_as_bad),
        cmocka_unit_test(a_walk_gives_the_health_after_each_cell),
        cmocka_unit_test(a_walk_survives_just_when_the_plain_simulation_does),
        cmocka_unit_test(a_loop_ends_as_its_rounds_do_with_any_health_up_to_the_largest),
        cmocka_unit_test(the_longest_loops_do_not_overflow_the_health),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
