/* Memory, threads and lanes: what is used, and what happens when it cannot be had. The linker
 * sends the library's allocations and thread starts through the wrappers here. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/sweep.h"
#include "support/samples.h"
#include "support/unit.h"

static atomic_long allocations, failing = -1, bytes_asked, threads_started, threads_allowed = 99;

static bool may_allocate(size_t bytes) {
    bytes_asked += (long)bytes;
    return allocations++ != failing;
}

#define WRAP(result, name, parameters) \
    result __real_##name parameters;   \
    result __wrap_##name parameters;   \
    result __wrap_##name parameters

WRAP(void *, malloc, (size_t size)) {
    return may_allocate(size) ? __real_malloc(size) : NULL;
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    return may_allocate(count * size) ? __real_calloc(count, size) : NULL;
}

WRAP(void *, realloc, (void *old, size_t size)) {
    return may_allocate(size) ? __real_realloc(old, size) : NULL;
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *how, void *(*run)(void *), void *argument)) {
    return threads_started++ < threads_allowed ? __real_pthread_create(thread, how, run, argument)
                                               : EAGAIN;
}

static sample square(size_t side, int64_t most, int wall_percent) {
    uint64_t seed = side;
    return make_sample((recipe){side, side, DUNGEON_INT32, -1000, most, wall_percent}, &seed);
}

TEST(a_small_grid_touches_neither_the_heap_nor_a_thread) {
    sample s = square(256, 300, 0);
    int64_t health;
    s.options.threads = 8;
    allocations = threads_started = 0;
    assert_int_equal(dungeon_health(&s.grid, &s.options, &health, NULL), DUNGEON_OK);
    assert_int_equal(allocations + threads_started, 0);
    free_sample(&s);
}

TEST(the_health_takes_memory_for_the_sides_and_a_route_little_more) {
    sample s = square(2100, 300, 0);
    static char moves[4200];
    int64_t health;
    s.options.method = DUNGEON_SWEEP;
    bytes_asked = 0;
    assert_int_equal(dungeon_health(&s.grid, &s.options, &health, NULL), DUNGEON_OK);
    assert_in_range(bytes_asked, 1, 8 * 4200 + 100);
    assert_int_equal(dungeon_route(&s.grid, &s.options, &health, moves, sizeof moves, NULL),
                     DUNGEON_OK);
    assert_in_range(bytes_asked, 1, 2100 * 2100 / 2);
    free_sample(&s);
}

TEST(threads_that_cannot_start_are_done_without) { /* and none is started past the CPUs */
    sample s = square(2100, 300, 0);
    int64_t expected, health;
    dungeon_health(&s.grid, &s.options, &expected, NULL);
    s.options.threads = 4;
    for (threads_allowed = 0; threads_allowed <= 3; threads_allowed++) {
        threads_started = 0;
        assert_int_equal(dungeon_health(&s.grid, &s.options, &health, NULL), DUNGEON_OK);
        assert_int_equal(health, expected);
        assert_int_equal(threads_started,
                         DG_MIN(threads_allowed + 1, (long)DG_MIN(dg_usable_cpus(), 4) - 1));
    }
    free_sample(&s);
}

static dungeon_status drop_row(void *context, size_t row, const int64_t *needs) {
    (void)context, (void)row, (void)needs;
    return DUNGEON_OK;
}

/* Fails each allocation of `call` in turn. Every run must end as out of memory, or be right. */
#define UNDER_EVERY_FAILURE(call, is_right)                                            \
    for (long nth = 0, made = 1; nth < made; nth++) {                                  \
        allocations = 0;                                                               \
        failing = nth;                                                                 \
        const dungeon_status status = (call);                                          \
        made = allocations, failing = -1;                                              \
        assert_true(status == DUNGEON_NO_MEMORY ? nth < made                           \
                                                : status == DUNGEON_OK && (is_right)); \
    }

TEST(solving_survives_any_failed_allocation) {
    sample s = square(9, 1000, 0);
    int64_t expected, needs[81];
    char moves[18];
    dungeon_health(&s.grid, NULL, &expected, NULL);
    for (s.options.method = DUNGEON_AUTO; s.options.method <= DUNGEON_BISECT; s.options.method++) {
        dg_level level;
        dg_make_level(&level, &s.grid, &s.options, NULL);
        const dg_tuning tuning = small_tuning(4);
        level.tuning = &tuning;
        const dg_answer blanks[] = {{0}, {.moves = moves}, {.needs = {needs, 9, 1}}};
        dg_answer answer;
        for (size_t i = 0; i < DG_COUNT(blanks); i++)
            UNDER_EVERY_FAILURE((answer = blanks[i], dg_run_method(&level, &answer)),
                                answer.health == expected)
        UNDER_EVERY_FAILURE(dg_classic_solver.stream_table(&level, drop_row, NULL, needs),
                            needs[0] == expected)
    }
    free_sample(&s);
}

static dungeon_status read_and_solve(const char *bytes, size_t size, int64_t *health) {
    dungeon_input *input;
    dungeon_status status = dungeon_read(bytes, size, NULL, &input, NULL);
    if (status == DUNGEON_OK)
        status = dungeon_health(dungeon_input_grid(input, 0), NULL, health, NULL);
    dungeon_input_free(input);
    return status;
}

TEST(reading_survives_any_failed_allocation) {
    static const char *const texts[] = {"[[-4,1],[0,0]] [[1]]", "a,b\n-4,1\n0,0\n", "1 3\n-4 0 0\n",
                                        "ncols 1 nrows 2\n-4 0"};
    static char large[200000];
    int64_t health;
    for (size_t i = 0; i < DG_COUNT(texts); i++)
        UNDER_EVERY_FAILURE(read_and_solve(texts[i], strlen(texts[i]), &health), health == 5)
    UNDER_EVERY_FAILURE(read_and_solve("\xff\xfe-\0"
                                       "4\0",
                                       6, &health),
                        health == 5)
    for (size_t i = 0; i < sizeof large; i += 2)
        large[i] = '0', large[i + 1] = i % 20 == 18 ? '\n' : ',';
    UNDER_EVERY_FAILURE(read_and_solve(large, sizeof large, &health), health == 1)
    for (size_t i = 0; i < sizeof large; i++)
        large[i] = "[[-4,10]]\n"[i % 10];
    UNDER_EVERY_FAILURE(read_and_solve(large, sizeof large, &health), health == 5)
}

static dungeon_status read_and_roam(const char *text, const char *legend, int64_t *health) {
    dungeon_read_options reading = dungeon_read_defaults();
    dungeon_options options = dungeon_defaults();
    dungeon_movement movement = dungeon_movement_defaults();
    dungeon_input *input;
    reading.legend = legend;
    dungeon_status status = dungeon_read(text, strlen(text), &reading, &input, NULL);
    if (status == DUNGEON_OK)
        status = dungeon_health(dungeon_input_level(input, 0, &options, &movement), &options,
                                health, NULL);
    dungeon_input_free(input);
    return status;
}

TEST(reading_a_map_survives_any_failed_allocation) {
    static const char *const maps[][2] = {
        {"S~M\n##G\n\nS.G", "M=-3 ~=-1:again"},
        {"rows = ['S~M', '##G']", "M=-3 ~=-1:again"},
        {"1,2,3\n0,0,4", "0=wall 1=start 2=-1:again 3=-3 4=goal"},
        {"```\n> S~M\n> ##G\n```", "M=-3 ~=-1:again"},
        {"[[1,2,M],[0,0,4]]", "0=wall 1=start 2=-1 M=-3 4=goal"},
        {"dungeon level 1\ndirections 4\nlegend k=-4:key-red D=door-red\nmap\nkSDG", NULL},
        {"type octile\nheight 1\nwidth 2\nmap\n.W", "W=-4"},
        {"dungeon level 1\nlegend M=-4\nfrom 0,0\nto 0,2\nmap\n.M.", NULL}};
    int64_t health;
    for (size_t i = 0; i < DG_COUNT(maps); i++)
        UNDER_EVERY_FAILURE(read_and_roam(maps[i][0], maps[i][1], &health), health == 5)
}

static atomic_long wide_strips;

WRAP(bool, dg_solve_portably, (dg_strip * strip, int64_t *line, int64_t *beside)) {
    wide_strips += strip->view->kernel->scan != NULL; /* the scalar kernel has no other way */
    return __real_dg_solve_portably(strip, line, beside);
}

TEST(sealed_regions_and_slowly_growing_needs_stay_in_narrow_lanes) {
    uint64_t seed = 1;
    const recipe recipes[] = {{320, 500, DUNGEON_INT32, -1000, 1000, 45},
                              {9600, 500, DUNGEON_INT32, -1000000, -900000}};
    wide_strips = 0;
    for (size_t i = 0; i < DG_COUNT(recipes); i++) {
        sample s = make_sample(recipes[i], &seed);
        dg_level level;
        dg_answer answer = {0};
        dg_make_level(&level, &s.grid, NULL, NULL);
        assert_int_equal(dg_sweep(&level, &answer), DUNGEON_OK);
        assert_true(answer.health > UINT32_MAX);
        assert_int_equal(wide_strips, 0);
        free_sample(&s);
    }
}

static void put(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

TEST(a_containers_quota_is_rounded_up) {
    char path[DG_MOST_PATH], room[DG_MOST_PATH];
    snprintf(path, sizeof path, "%.999s/dungeon-XXXXXX", dg_temporary_directory(room));
    assert_int_equal(close(mkstemp(path)), 0);
    put(path, "250000 100000\n");
    assert_int_equal(dg_cpu_quota(path), 3);
    put(path, "max 100000\n");
    assert_int_equal(dg_cpu_quota(path), 0);
    assert_int_equal(remove(path), 0);
    assert_int_equal(dg_cpu_quota(path), 0);
}

TEST(free_movement_survives_any_failed_allocation) {
    const int32_t cells[] = {0, -2, 9, -1, DG_INT32_WALL, -30, -9, 0, 0};
    const dungeon_grid grid = dg_int32_grid(cells, 3, 3, true);
    const int64_t healths[] = {4, 6, 3};
    dungeon_movement movement = dungeon_movement_defaults();
    dungeon_solution *solution = NULL;
    for (; movement.repeat <= DUNGEON_REPEAT_ALL; movement.repeat++)
        UNDER_EVERY_FAILURE((dungeon_solution_free(solution),
                             solve_moving(&grid, NULL, &movement, &solution, NULL)),
                            solution->at_most == healths[movement.repeat] && solution->moves)
    dungeon_solution_free(solution);
}

static const char busy_level[] = "dungeon level 2\nstep 1\ncap 40\n"
                                 "legend k=key D=door:wide M=-4 !=9 $=required O=portal v=leave-D\n"
                                 "map\nS.k.M!#!\n$O#DD###\nD#v..M$O\n!#.$.!.G\n";

TEST(a_search_survives_any_failed_allocation_and_a_verdict_outlasts_it) {
    const unsigned all = DUNGEON_WITH_ROUTE | DUNGEON_WITH_LEAST_CAP | DUNGEON_WITH_SOFT_LOCK |
                         DUNGEON_WITH_UNREACHABLE;
    dungeon_input *input;
    dungeon_options options = dungeon_defaults();
    dungeon_movement movement = dungeon_movement_defaults();
    dungeon_solution *whole, *s = NULL;
    assert_int_equal(dungeon_read(busy_level, strlen(busy_level), NULL, &input, NULL), DUNGEON_OK);
    const dungeon_grid *grid = dungeon_input_level(input, 0, &options, &movement);
    assert_int_equal(dungeon_solve(grid, &options, all, &whole, NULL), DUNGEON_OK);
    UNDER_EVERY_FAILURE((dungeon_solution_free(s), dungeon_solve(grid, &options, all, &s, NULL)),
                        !strcmp(s->moves, whole->moves) && s->least_cap == whole->least_cap &&
                            s->has_soft_lock == DUNGEON_YES && s->unreachable_count == 1)
    long verdicts = 0, failures = 0;
    for (long tried = 0; !tried || allocations >= tried; tried++) {
        dungeon_solution_free(s);
        allocations = 0;
        failing = tried;
        dungeon_solve(grid, &options, (all ^ DUNGEON_WITH_ROUTE) | DG_VERDICT_FIRST, &s, NULL);
        failing = -1;
        assert_true(s ? s->at_least <= whole->at_most && whole->at_most <= s->at_most : !verdicts);
        *(s ? &verdicts : &failures) += 1;
    }
    assert_true(verdicts > failures && failures > 0);
    dungeon_solution_free(s);
    dungeon_solution_free(whole);
    dungeon_input_free(input);
}

TEST(shortest_paths_take_a_few_bytes_a_cell) {
    sample s = square(700, -1, 0);
    dungeon_solution *solution;
    bytes_asked = 0;
    assert_int_equal(solve_moving(&s.grid, NULL, NULL, &solution, NULL), DUNGEON_OK);
    assert_in_range(bytes_asked, 1, 7 * 700 * 700);
    dungeon_solution_free(solution);
    free_sample(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_grid_touches_neither_the_heap_nor_a_thread),
        cmocka_unit_test(the_health_takes_memory_for_the_sides_and_a_route_little_more),
        cmocka_unit_test(threads_that_cannot_start_are_done_without),
        cmocka_unit_test(solving_survives_any_failed_allocation),
        cmocka_unit_test(reading_survives_any_failed_allocation),
        cmocka_unit_test(reading_a_map_survives_any_failed_allocation),
        cmocka_unit_test(sealed_regions_and_slowly_growing_needs_stay_in_narrow_lanes),
        cmocka_unit_test(a_containers_quota_is_rounded_up),
        cmocka_unit_test(free_movement_survives_any_failed_allocation),
        cmocka_unit_test(a_search_survives_any_failed_allocation_and_a_verdict_outlasts_it),
        cmocka_unit_test(shortest_paths_take_a_few_bytes_a_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
