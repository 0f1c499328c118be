/* The part of cmocka that the library's tests use, since Debian has none for MinGW. The first
 * failure ends the program. After a skip the other tests run, and the exit status is 77, which
 * ctest reports as a skip. */
#pragma once

#include <math.h>
#include <setjmp.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

#define cmocka_unit_test(test) \
    { #test, test }

#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define fail_msg(...)                                                                         \
    (print_error("%s:%d: ", __FILE__, __LINE__), print_error(__VA_ARGS__), print_error("\n"), \
     exit(1))

#define assert_true(claim) ((claim) ? (void)0 : fail_msg("not so: %s", #claim))
#define assert_false(claim) assert_true(!(claim))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_in_range(value, least, most) \
    assert_true((uintmax_t)(value) - (uintmax_t)(least) <= (uintmax_t)(most) - (uintmax_t)(least))
#define assert_float_equal(a, b, margin) assert_true(fabs((a) - (b)) <= (margin))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define skip() longjmp(on_skip, 1)

static jmp_buf on_skip;

static inline bool runs_to_its_end(const struct CMUnitTest *test) {
    if (setjmp(on_skip))
        return false;
    test->run(NULL);
    return true;
}

static inline int run_each(const struct CMUnitTest *tests, size_t count) {
    int status = 0;
    for (size_t i = 0; i < count; i++) {
        print_error("%s\n", tests[i].name);
        if (!runs_to_its_end(&tests[i])) {
            print_error("[  SKIPPED ] %s\n", tests[i].name);
            status = 77;
        }
    }
    return status;
}

#define cmocka_run_group_tests(tests, set_up, tear_down) run_each(tests, DG_COUNT(tests))
