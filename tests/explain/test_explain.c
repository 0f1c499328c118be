/* Explanations: what they say, and that it is true under any rules. */
#include <stdlib.h>

#include "explain/trace.h"
#include "support/samples.h"
#include "support/unit.h"

static char text[1 << 17];

static FILE *open_text(void) {
    return fmemopen(text, sizeof text, "w");
}

/* The number after the next such key, where null is an infinite need. It moves *at there. */
static int64_t next_number(const char **at, const char *key) {
    const dg_words quoted = dg_words_of("\"%s\":", key);
    *at = strstr(*at, quoted.text);
    assert_non_null(*at);
    *at += strlen(quoted.text);
    return **at == 'n' ? DUNGEON_INFINITE : strtoll(*at, NULL, 10);
}

static size_t lesson_named(const char *name) {
    size_t lesson = 0;
    while (strcmp(dg_lesson_name(lesson), name) != 0)
        lesson++;
    return lesson;
}

/* The steps that the JSON tells are the first and the last, and their needs are the table's. */
static void assert_steps(const sample *s, size_t most, bool has_needs) {
    int64_t needs[6 * 11];
    const char *at = text;
    const int64_t count = next_number(&at, "step_count"), told = DG_MIN(count, (int64_t)most);
    dungeon_table(&s->grid, &s->options, needs, NULL);
    for (int64_t i = 0; i < told; i++) {
        assert_int_equal(next_number(&at, "step"), i < (int64_t)most / 2 ? i : count - told + i);
        if (!has_needs)
            continue;
        const int64_t row = next_number(&at, "row"), col = next_number(&at, "col");
        assert_int_equal(next_number(&at, "need"), needs[row * (int64_t)s->grid.cols + col]);
    }
    assert_null(strstr(at, "\"step\":"));
}

TEST(the_steps_are_the_table_and_the_tightest_cell_is_fatal) {
    static const char *const names[] = {"recurrence", "table", "queue", "row",
                                        "memo",       "brute", "bisect"};
    uint64_t seed = 1;
    int drops = 0;
    for (size_t i = 0; i < 6000; i++) {
        sample s = make_sample((recipe){1 + dg_random(&seed) % 6, 1 + dg_random(&seed) % 11,
                                        DUNGEON_INT32, -9, 7, (int)(i % 2 * 10), true, true},
                               &seed);
        const size_t lesson = lesson_named(i % 3 ? "forward" : names[i / 6 % 7]);
        const size_t most = 2 + dg_random(&seed) % 40;
        dungeon_solution *solution = solve_whole(&s.grid, &s.options);
        FILE *out = open_text();
        assert_int_equal(dg_explain(solution, lesson, most, true, out), DUNGEON_OK);
        fclose(out);
        assert_steps(&s, most, i % 3 == 0 && i / 6 % 7 < 5);
        const char *at = text;
        if (i % 3 && next_number(&at, "forward_health") != solution->at_most) {
            assert_non_null(at = strstr(at, "\"dropped\":"));
            assert_null(strstr(at, "\"from_side\":null")); /* so it had a choice there */
            assert_null(strstr(at, "\"from_above\":null"));
            drops++;
        }
        if (solution->tightest != DUNGEON_NOWHERE) {
            dungeon_solution weaker = dg_blank_solution(solution->level);
            dg_follow_from(&weaker, solution->start, solution->moves, solution->at_most - 1);
            assert_int_equal(weaker.death, solution->tightest);
            assert_int_equal(solution->stops[weaker.death].health, s.options.floor);
            dg_clear_solution(&weaker);
        }
        out = open_text();
        assert_int_equal(dg_explain(solution, lesson, most, false, out), DUNGEON_OK);
        assert_int_equal(dg_lesson_scene(solution, lesson, dg_random(&seed) % 30, out), DUNGEON_OK);
        fclose(out);
        dungeon_solution_free(solution);
        free_sample(&s);
    }
    assert_true(drops > 20);
}

/* Whether going forwards ends on another health than the true one, which it sets. */
static bool fools_forward(const dungeon_grid *grid, const dungeon_options *options,
                          int64_t *health) {
    dg_answer offer = {0};
    dungeon_solution *solution = solve_whole(grid, options);
    assert_int_equal(dg_forward(solution->level, &offer), DUNGEON_OK);
    *health = solution->at_most;
    dungeon_solution_free(solution);
    return offer.health != *health;
}

static void write_forward_conclusion(const dungeon_grid *grid, const dungeon_options *options) {
    dungeon_solution *solution = solve_whole(grid, options);
    FILE *out = open_text();
    assert_int_equal(dg_lesson_scene(solution, lesson_named("forward"), 9999, out), DUNGEON_OK);
    fclose(out);
    dungeon_solution_free(solution);
}

TEST(the_stock_example_fools_going_forwards_under_any_floor_and_cap) {
    const dungeon_grid one_cell = dg_int32_grid(&(int32_t){0}, 1, 1, false);
    dungeon_options options = dungeon_defaults();
    int64_t health;
    for (options.floor = -3; options.floor < 4; options.floor++) {
        for (int64_t room = 1; room <= 20; room++) {
            dungeon_input *input;
            options.cap = room < 20 ? options.floor + room : DUNGEON_INFINITE;
            write_forward_conclusion(&one_cell, &options);
            const char *example = strstr(text, "\"example\":") + strlen("\"example\":\"");
            assert_int_equal(dungeon_read(example, strcspn(example, "\""), NULL, &input, NULL),
                             DUNGEON_OK);
            assert_true(fools_forward(dungeon_input_grid(input, 0), &options, &health));
            dungeon_input_free(input);
        }
    }
}

TEST(going_forwards_is_never_wrong_where_it_is_said_to_be_always_right) {
    uint64_t seed = 4;
    int said = 0;
    for (int i = 0; i < 20000; i++) {
        sample s = make_sample((recipe){1 + dg_random(&seed) % 4, 1 + dg_random(&seed) % 4,
                                        DUNGEON_INT32, -9, 7, i % 2 * 10, true, true},
                               &seed);
        const bool is_fooled = fools_forward(&s.grid, &s.options, &(int64_t){0});
        dungeon_solution *solution = solve_whole(&s.grid, &s.options);
        const dungeon_grid *window = &solution->level->window;
        if (DG_MIN(window->rows, window->cols) == 1 || window->rows + window->cols <= 5) {
            assert_false(is_fooled);
            if (said++ < 200) {
                write_forward_conclusion(&s.grid, &s.options);
                assert_contains(text, "as it always is");
            }
        }
        dungeon_solution_free(solution);
        free_sample(&s);
    }
    assert_true(said > 5000);
}

TEST(every_open_grid_from_3_by_3_gets_a_change_that_fools_going_forwards) {
    enum { MOST = 24 };
    static const int64_t ranges[][2] = {{-9, 7}, {-1000, 1000}, {-30, -1}, {0, 9}, {0, 0}};
    uint64_t seed = 2;
    size_t found[4] = {0};
    for (size_t i = 0; i < 1500; i++) {
        const size_t rows = 3 + dg_random(&seed) % (MOST - 2), cols = 3 + dg_random(&seed) % 9;
        int32_t cells[MOST * MOST];
        int64_t health;
        dg_forward_trap trap;
        for (size_t k = 0; k < rows * cols; k++)
            cells[k] = (int32_t)dg_random_in(&seed, ranges[i % 5][0], ranges[i % 5][1]);
        const dungeon_grid grid = dg_int32_grid(cells, rows, cols, false);
        const dungeon_options options = dungeon_defaults();
        if (fools_forward(&grid, &options, &health))
            continue;
        dungeon_solution *solution = solve_whole(&grid, &options);
        assert_int_equal(dg_build_forward_trap(solution->level, &trap), DUNGEON_OK);
        dungeon_solution_free(solution);
        found[trap.count]++;
        for (size_t k = 0; k < trap.count; k++)
            cells[trap.places[k].row * cols + trap.places[k].col] = (int32_t)trap.cells[k];
        assert_true(fools_forward(&grid, &options, &health));
        assert_int_equal(health, trap.health);
    }
    assert_true(found[1] > 50 && found[2] > 50 && found[3] > 50);
}

static const int32_t hard[] = {0, -12, 3, -4, 9, -2, -20, -3, -5};

/* Asserts that a scene of `hard`, under a cap of 20, holds some words. Its needs are
 *     5 13  5
 *     5  1  8
 *     .  9  6 */
static void assert_scene(const char *moves, size_t answered, int64_t number, const char *words,
                         bool holds) {
    const dungeon_grid grid = dg_int32_grid(hard, 3, 3, false);
    dungeon_options rules = dungeon_defaults();
    FILE *out = open_text();
    rules.cap = 20;
    dungeon_solution *solution = solve_whole(&grid, &rules);
    assert_int_equal(moves ? dg_walk_scene(solution, 0, moves, number, false, out)
                           : dg_quiz_scene(solution, answered, &number, out),
                     DUNGEON_OK);
    fclose(out);
    dungeon_solution_free(solution);
    if (!strstr(text, words) == holds)
        fail_msg("%s: %s", words, text);
}

TEST(the_quiz_recognises_each_mistake) {
    static const struct {
        size_t answered;
        int64_t guess;
        const char *hint;
    } tries[] = {{0, -4, "this cell is a loss"},
                 {0, 5, "both before this cell and after it"},
                 {1, 6, "Its own value has still to be counted"},
                 {1, 4, "too little for the cells ahead"},
                 {1, 77, "What must he bring, and does the cap allow that?"},
                 {2, 29, "Your sum is right"},
                 {2, 20, "If even the cap is too little"},
                 {4, -1, "no need is below the floor"},
                 {4, 17, "this cell is a gain"},
                 {5, DUNGEON_INFINITE, "There is a way from here"},
                 {7, 17, "the other way's need is smaller"}};
    for (size_t i = 0; i < DG_COUNT(tries); i++)
        assert_scene(NULL, tries[i].answered, tries[i].guess, tries[i].hint, true);
    assert_scene(NULL, 2, DUNGEON_INFINITE, "\"is_wrong\":false", true);
}

TEST(a_walk_shows_its_arithmetic_and_keeps_the_answer_until_a_win) {
    assert_scene("R", 0, 10, "dies at cell 0,1: 10 - 12 = -2, which is below the floor of 1", true);
    assert_scene("R", 0, 10, "best", false);
    assert_scene("DR", 0, 19, "15 + 9 = 24, but the cap is 20, so 4 of the gain is lost", true);
    assert_scene("DRR", 0, 19, "\"ways\":[\"D\"]", true);
    assert_scene("DRRD", 0, 19, "Least starting health: 5", true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_steps_are_the_table_and_the_tightest_cell_is_fatal),
        cmocka_unit_test(the_stock_example_fools_going_forwards_under_any_floor_and_cap),
        cmocka_unit_test(going_forwards_is_never_wrong_where_it_is_said_to_be_always_right),
        cmocka_unit_test(every_open_grid_from_3_by_3_gets_a_change_that_fools_going_forwards),
        cmocka_unit_test(the_quiz_recognises_each_mistake),
        cmocka_unit_test(a_walk_shows_its_arithmetic_and_keeps_the_answer_until_a_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
