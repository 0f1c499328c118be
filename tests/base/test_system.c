/* What each file in src/base/os/ must do alike. */
#include <errno.h>

#include "base/os/isa.h"
#include "support/unit.h"

enum { TEAM = 4, STEPS = 20000 };

typedef struct meeting {
    int arrived, callers, steps;
} meeting;

/* Nobody goes on until all are there, so it ends only if they run side by side. */
static void meet(void *shared, dg_team *team, bool is_caller) {
    meeting *m = shared;
    dg_lock(team);
    m->arrived++;
    m->callers += is_caller;
    dg_wake_all(team);
    while (m->arrived < TEAM)
        dg_wait(team);
    dg_unlock(team);
    for (int i = 0; i < STEPS; i++) {
        dg_lock(team);
        m->steps++;
        dg_unlock(team);
    }
}

TEST(a_team_runs_side_by_side_and_takes_turns_at_a_lock) {
    meeting m = {0};
    const double began = dg_seconds();
    dg_run_team(TEAM, meet, &m);
    assert_int_equal(m.callers, 1);
    assert_int_equal(m.steps, TEAM * STEPS);
    assert_true(dg_seconds() > began);
}

TEST(a_nameless_file_keeps_every_byte_also_past_4_gib) {
    static const char bytes[] = "a\r\n\x1a\n\0z";
    const size_t far = ((size_t)1 << 32) + 5;
    FILE *file = dg_open_nameless(".");
    assert_int_equal(fwrite(bytes, 1, sizeof bytes, file), sizeof bytes);
    assert_int_equal(fseeko(file, (off_t)far, SEEK_SET), 0);
    assert_int_equal(fwrite(bytes, 1, sizeof bytes, file), sizeof bytes);
    assert_int_equal(fflush(file), 0);
    const char *mapping = dg_map_file(file, far + sizeof bytes);
    assert_non_null(mapping);
    assert_memory_equal(mapping, bytes, sizeof bytes);
    assert_memory_equal(mapping + far, bytes, sizeof bytes);
    dg_unmap_file(mapping, far + sizeof bytes);
    fclose(file);
    assert_null(dg_open_nameless("no such folder"));
    assert_int_equal(errno, ENOENT);
}

TEST(a_printout_is_as_it_was_printed) {
    dg_printout printout;
    fprintf(dg_open_printout(&printout), "%zu\n%lld\x1a%g", SIZE_MAX, -1LL, 1e20);
    assert_true(dg_close_printout(&printout));
    assert_string_equal(printout.text, "18446744073709551615\n-1\x1a"
                                       "1e+20");
    assert_int_equal(printout.size, 29);
    free(printout.text);
}

TEST(the_cpus_features_are_those_that_the_compiler_finds) {
    assert_true(dg_cpu_has(DG_SCALAR));
#if defined(__x86_64__)
    assert_int_equal(dg_cpu_has(DG_AVX2), !!__builtin_cpu_supports("avx2"));
    assert_int_equal(dg_cpu_has(DG_AVX512), !!__builtin_cpu_supports("avx512vl"));
    assert_int_equal(dg_most_streams(), __builtin_cpu_is("intel") ? 16 : 32);
    assert_false(dg_cpu_has(DG_NEON));
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_team_runs_side_by_side_and_takes_turns_at_a_lock),
        cmocka_unit_test(a_nameless_file_keeps_every_byte_also_past_4_gib),
        cmocka_unit_test(a_printout_is_as_it_was_printed),
        cmocka_unit_test(the_cpus_features_are_those_that_the_compiler_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
