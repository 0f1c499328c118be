/* The checker behind its callback, with solutions whose costs are made up, so that no clock
 * decides. */
#include <math.h>

#include "check/check.h"
#include "support/unit.h"

typedef struct fake {
    dg_subject base;
    dg_limits limits;
    double (*cost)(const trial *t); /* in seconds */
    int64_t most_answer;
    trials sought; /* it clears the rows of each that it is given */
    bool rows_seen[201], cols_seen[201];
    uint64_t fingerprint; /* of the shapes and the answers, in their order */
} fake;

static size_t run_fake(dg_subject *base, trial *list, size_t count, bool past_wrong) {
    fake *s = (fake *)base;
    for (trial *t = list; t < list + count; t++) {
        assert_true(dg_is_within(&s->limits, t));
        s->fingerprint = (s->fingerprint * 31 + t->rows) * 31 + (uint64_t)t->expected;
        s->rows_seen[DG_MIN(t->rows, 200)] = s->cols_seen[DG_MIN(t->cols, 200)] = true;
        for (trial *u = s->sought.at; u && u < s->sought.at + s->sought.count; u++)
            if (u->rows == t->rows && u->cols == t->cols &&
                !memcmp(u->cells, t->cells, cells_in(t) * sizeof *t->cells))
                u->rows = 0;
        judge_reply(
            t,
            dg_text_of(dg_words_of("%lld", (long long)DG_MIN(t->expected, s->most_answer)).text));
        t->seconds = s->cost(t);
        t->verdict = t->seconds > 5 ? SLOW : t->verdict;
        if (t->verdict > (past_wrong ? WRONG : PASSED))
            return (size_t)(t - list);
    }
    return count;
}

static finding check(fake *s, const char *limits, double (*cost)(const trial *t),
                     int64_t most_answer) {
    finding f;
    *s = (fake){.base = {.run = run_fake, .timeout = 5}, .cost = cost, .most_answer = most_answer};
    assert_int_equal(dg_parse_limits(limits, &s->limits, NULL), DUNGEON_OK);
    assert_int_equal(dg_check(&s->base, &s->limits, 1, &f), DUNGEON_OK);
    dg_free_finding(&f);
    return f;
}

static double per_cell(const trial *t) {
    return 1e-7 * (double)cells_in(t);
}

static double per_cell_and_row(const trial *t) {
    return per_cell(t) * (double)t->rows;
}

static double per_cell_squared(const trial *t) {
    return 1e-8 * (double)cells_in(t) * (double)cells_in(t);
}

static double erratic(const trial *t) {
    return per_cell(t) * (t->rows == 64 ? 3 : 1);
}

static double per_route(const trial *t) {
    const double rows = (double)t->rows, cols = (double)t->cols;
    return 1e-8 * exp(lgamma(rows + cols + 1) - lgamma(rows + 1) - lgamma(cols + 1));
}

static double per_sum(const trial *t) {
    return memcmp(t->cells, t->cells + 1, (cells_in(t) - 1) * sizeof *t->cells) != 0 ? per_route(t)
                                                                                     : per_cell(t);
}

TEST(no_grid_leaves_the_limits_even_while_shrinking) {
    static const char *const limits[] = {"amr11a",
                                         "sides=1",
                                         "sides=2..3,cells=-9..9,zero-ends",
                                         "sides=30..40,cells=-5",
                                         "sides=1..20,cells=3..9",
                                         "sides=1..9,cells=-2147483647..2147483647",
                                         "sides=4..12,cells=-9..-1,zero-ends"};
    fake s;
    for (size_t i = 0; i < DG_COUNT(limits); i++) {
        assert_int_equal(check(&s, limits[i], per_cell, INT64_MAX).shown.verdict, PASSED);
        assert_int_equal(check(&s, limits[i], per_cell, 4).shown.verdict,
                         s.limits.least_cell < 0 ? WRONG : PASSED);
        finding set;
        assert_int_equal(dg_make_test_set(&s.limits, i, &set), DUNGEON_OK);
        assert_in_range(set.history.count, 30, DG_MOST_TESTS);
        for (size_t k = 0; k < set.history.count; k++)
            assert_true(dg_is_within(&s.limits, &set.history.at[k]));
        dg_free_finding(&set);
    }
}

TEST(every_side_is_tried) {
    fake s;
    check(&s, NULL, per_cell, INT64_MAX);
    for (size_t side = 1; side <= 200; side++)
        assert_true(s.rows_seen[side] && s.cols_seen[side]);
}

/* A draw among a call's arguments may come in another order with another compiler. A change of the
 * plan changes this number. */
TEST(a_seed_gives_the_same_grids_with_every_compiler) {
    fake s;
    check(&s, NULL, per_cell, INT64_MAX);
    assert_int_equal(s.fingerprint % 1000000007, 882915216);
}

TEST(every_test_of_a_judge_is_tried) {
    static const char *const limits[] = {"leetcode", "amr11a", "sides=2..9,cells=-5..5"};
    for (size_t i = 0; i < 2 * DG_COUNT(limits); i++) {
        fake s = {.base = {.run = run_fake, .timeout = 5, .grids_per_start = i % 2},
                  .cost = per_cell,
                  .most_answer = INT64_MAX};
        finding set, f;
        assert_int_equal(dg_parse_limits(limits[i / 2], &s.limits, NULL), DUNGEON_OK);
        assert_int_equal(dg_make_test_set(&s.limits, i, &set), DUNGEON_OK);
        s.sought = set.history;
        assert_int_equal(dg_check(&s.base, &s.limits, i, &f), DUNGEON_OK);
        assert_in_range(s.sought.count, 30, DG_MOST_TESTS);
        for (size_t k = 0; k < s.sought.count; k++)
            assert_int_equal(s.sought.at[k].rows, 0);
        dg_free_finding(&set);
        dg_free_finding(&f);
    }
}

TEST(growth_is_told_only_where_it_is_steady) {
    fake s;
    assert_float_equal(check(&s, NULL, per_cell, INT64_MAX).time_exponent, 1, 0.01);
    assert_float_equal(check(&s, NULL, per_cell_and_row, INT64_MAX).time_exponent, 1.5, 0.01);
    assert_float_equal(check(&s, NULL, erratic, INT64_MAX).time_exponent, 0, 0.01);
}

TEST(only_a_search_of_every_route_is_called_that) {
    fake s;
    assert_string_equal(check(&s, NULL, per_route, INT64_MAX).mistake, "every_route");
    assert_string_equal(check(&s, NULL, per_sum, INT64_MAX).mistake, "health_in_state");
    const finding f = check(&s, NULL, per_cell_squared, INT64_MAX);
    assert_int_equal(f.shown.verdict, SLOW);
    assert_null(f.mistake);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_grid_leaves_the_limits_even_while_shrinking),
        cmocka_unit_test(every_side_is_tried),
        cmocka_unit_test(a_seed_gives_the_same_grids_with_every_compiler),
        cmocka_unit_test(every_test_of_a_judge_is_tried),
        cmocka_unit_test(growth_is_told_only_where_it_is_steady),
        cmocka_unit_test(only_a_search_of_every_route_is_called_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
