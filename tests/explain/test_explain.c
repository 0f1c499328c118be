/* Explanations: what they say, and that it is true under any rules. */
#include "explain/trace.h"
#include "support/samples.h"
#include "support/unit.h"

extern const dg_lesson dg_forward_lesson, dg_brute_lesson, dg_table_lesson, dg_queue_lesson,
    dg_row_lesson, dg_memo_lesson, dg_bisect_lesson;

TEST(the_traced_steps_are_the_table_and_the_tightest_cell_is_fatal) {
    uint64_t seed = 1;
    const dg_lesson *const lessons[] = {&dg_forward_lesson, &dg_brute_lesson, &dg_table_lesson,
                                        &dg_queue_lesson,   &dg_row_lesson,   &dg_memo_lesson,
                                        &dg_bisect_lesson};
    int drops = 0;
    FILE *nowhere = fopen("/dev/null", "w");
    for (int i = 0; i < 9000; i++) {
        sample s = make_sample((recipe){1 + dg_random(&seed) % 6, 1 + dg_random(&seed) % 11,
                                        DUNGEON_INT32, -9, 7, i % 2 * 10, true, true},
                               &seed);
        const dg_lesson *lesson = lessons[i % 3 ? 0 : 1 + i / 3 / 2 % 6];
        dg_trace trace;
        dungeon_solution *solution = solve_whole(&s.grid, &s.options);
        assert_int_equal(dg_run_trace(&trace, solution, lesson, 2 + dg_random(&seed) % 40),
                         DUNGEON_OK);
        const dg_level *level = solution->level;
        const bool has_needs =
            lesson->finds_needs || lesson == &dg_queue_lesson || lesson == &dg_row_lesson;
        if (trace.own.stop_count) /* the method's own route needs just what the method answers */
            assert_int_equal(trace.own.stops[0].need, trace.best);
        for (size_t k = 0; k < trace.kept && has_needs; k++) {
            const dg_traced *t = dg_traced_at(&trace, k);
            if (lesson != &dg_memo_lesson)
                assert_int_equal(t->number, trace.total - 1 -
                                                (t->step.row * level->window.cols + t->step.col));
            assert_int_equal(t->step.need,
                             trace.table[dg_whole_row(level, t->step.row) * s.grid.cols +
                                         dg_whole_col(level, t->step.col)]);
        }
        if (lesson == &dg_forward_lesson && trace.best != solution->at_most) {
            const dg_tally lost = trace.drop.kept_left ? trace.drop.above : trace.drop.left;
            assert_true(trace.dropped && trace.best > solution->at_most && !lost.dead);
            assert_true(lost.lowest <= dg_kept(&trace.drop).lowest);
            drops++;
        }
        if (solution->tightest != DUNGEON_NOWHERE) {
            dungeon_solution weaker = dg_blank_solution(level);
            dg_follow(&weaker, solution->moves, solution->at_most - 1, 0);
            assert_int_equal(weaker.death, solution->tightest);
            assert_int_equal(solution->stops[weaker.death].health, s.options.floor);
            dg_clear_solution(&weaker);
        }
        dg_explain_in_words(&trace, nowhere);
        dg_explain_in_json(&trace, nowhere);
        dg_free_trace(&trace);
        assert_int_equal(dg_run_trace_to(&trace, solution, lesson, dg_random(&seed) % 30),
                         DUNGEON_OK);
        dg_put_lesson_scene(&trace, nowhere);
        dg_free_trace(&trace);
        dungeon_solution_free(solution);
        free_sample(&s);
    }
    fclose(nowhere);
    assert_true(drops > 20);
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
    char text[8192] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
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
        const char *mistake;
    } tries[] = {{0, -4, "sign"},    {0, 5, "floor"},
                 {1, 6, "own_cell"}, {1, 4, "ahead"},
                 {1, 77, "other"},   {2, 29, "cap"},
                 {2, 20, "cap"},     {4, -1, "floor"},
                 {4, 17, "sign"},    {5, DUNGEON_INFINITE, "way"},
                 {7, 17, "larger"}};
    for (size_t i = 0; i < DG_COUNT(tries); i++)
        assert_scene(NULL, tries[i].answered, tries[i].guess,
                     dg_words_of("\"mistake\":\"%s\"", tries[i].mistake).text, true);
    assert_scene(NULL, 2, DUNGEON_INFINITE, "mistake", false);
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
        cmocka_unit_test(the_traced_steps_are_the_table_and_the_tightest_cell_is_fatal),
        cmocka_unit_test(the_quiz_recognises_each_mistake),
        cmocka_unit_test(a_walk_shows_its_arithmetic_and_keeps_the_answer_until_a_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
