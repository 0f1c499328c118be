/* Maps, and the pictures that are made of them. */
#include "draw/map.h"
#include "support/samples.h"
#include "support/unit.h"

static void assert_bin_is_mean(const dg_map *map, const dungeon_grid *grid, size_t i) {
    const size_t top = i / map->cols * map->bin_rows, left = i % map->cols * map->bin_cols;
    int64_t sum = 0, open = 0, walls = 0;
    for (size_t r = top; r < DG_MIN(top + map->bin_rows, grid->rows); r++) {
        for (size_t c = left; c < DG_MIN(left + map->bin_cols, grid->cols); c++) {
            const int64_t cell = dg_decode(grid, r, c);
            cell == DUNGEON_WALL ? walls++ : (open++, sum += cell);
        }
    }
    assert_true(walls > open ? map->bins[i].value == DUNGEON_WALL
                             : 2 * llabs(map->bins[i].value * open - sum) <= open);
}

TEST(each_bin_is_the_mean_of_its_cells_in_any_layout) {
    uint64_t seed = 1;
    FILE *nowhere = fopen("/dev/null", "w");
    for (int i = 0; i < 300; i++) {
        const recipe r = {1 + dg_random(&seed) % 50,
                          1 + dg_random(&seed) % (i % 2 ? 600 : 9),
                          (dungeon_type)dg_random_in(&seed, 1, DUNGEON_FLOAT64),
                          -90,
                          60,
                          i % 3 * 15,
                          true,
                          true};
        sample s = make_sample(r, &seed);
        dg_map map;
        dungeon_movement movement = dungeon_movement_defaults();
        movement.directions = (size_t)2 << dg_random(&seed) % 3;
        movement.repeat = i % 4 && i % 5 ? DUNGEON_REPEAT_NONE : DUNGEON_REPEAT_ALL; /* for needs */
        movement.effort = 500;
        s.options.movement = &movement;
        dungeon_solution *solution = solve_whole(&s.grid, &s.options);
        assert_int_equal(dg_make_map(&map, solution, (dg_showing){0}, 20, 30), DUNGEON_OK);
        assert_true(map.rows <= 20 && map.cols <= 30);
        for (size_t k = 0; k < map.rows * map.cols; k++)
            assert_bin_is_mean(&map, &solution->level->grid, k);
        assert_int_equal(dg_write_svg(solution, (dg_showing){.needs = i % 4 == 0}, "name", nowhere),
                         DUNGEON_OK);
        assert_int_equal(
            dg_draw_on_terminal(solution,
                                (dg_showing){.needs = i % 5 == 0, .hides_answer = i % 7 == 1},
                                &(dg_terminal){nowhere, 20 + (size_t)i, i % 2, i % 3}),
            DUNGEON_OK);
        dg_free_map(&map);
        dungeon_solution_free(solution);
        free_sample(&s);
    }
    fclose(nowhere);
}

TEST(the_lowest_int32_is_a_loss_and_a_bad_cell_outside_the_ends_is_no_wall) {
    const int32_t lowest[] = {0, INT32_MIN};
    const double fraction[] = {0, -1, 0.5};
    const dungeon_grid grids[] = {dungeon_grid_of(lowest, DUNGEON_INT32, 1, 2),
                                  dungeon_grid_of(fraction, DUNGEON_FLOAT64, 1, 3)};
    dungeon_options options = dungeon_defaults();
    options.to_col = 1;
    for (size_t i = 0; i < 2; i++) {
        dg_map map;
        dungeon_solution *solution = solve_whole(&grids[i], &options);
        assert_int_equal(dg_make_map(&map, solution, (dg_showing){0}, 1, 3), DUNGEON_OK);
        assert_int_equal(map.bins[map.cols - 1].value, i ? DG_BAD_CELL : INT32_MIN);
        assert_false(map.has_wall);
        dg_free_map(&map);
        dungeon_solution_free(solution);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_bin_is_the_mean_of_its_cells_in_any_layout),
        cmocka_unit_test(the_lowest_int32_is_a_loss_and_a_bad_cell_outside_the_ends_is_no_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
