/* Reading takes linear work. The readers are built into this test with a call at each branch. */
#include "support/reading.h"
#include "support/unit.h"

static uint64_t steps;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the toolchain's names */
void __sanitizer_cov_trace_pc(void);
void *__real_memchr(const void *bytes, int byte, size_t count);
void *__wrap_memchr(const void *bytes, int byte, size_t count);

void __sanitizer_cov_trace_pc(void) {
    steps++;
}

void *__wrap_memchr(const void *bytes, int byte, size_t count) {
    char *found = __real_memchr(bytes, byte, count);
    steps += found ? (size_t)(found - (const char *)bytes) : count;
    return found;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Copies one field of a line of repeats.txt, and returns the next. */
static const char *unescape(const char *field, char *out) {
    for (; *field != '\t' && *field != '\n'; field++) {
        const bool is_escaped = *field == '\\' || *field == '%';
        field += is_escaped;
        *out++ = (char)(is_escaped && *field == 'n'   ? '\n'
                        : is_escaped && *field == 'r' ? '\r'
                                                      : *field);
    }
    *out = '\0';
    return field + 1;
}

static uint64_t count_steps(const char *line, size_t size) {
    char start[64], piece[64], end[64], *const text = malloc(size + 192);
    unescape(unescape(unescape(line, start), piece), end);
    char *at = stpcpy(text, start);
    while (at < text + size)
        at = stpcpy(at, piece);
    at = stpcpy(at, end);
    steps = 0;
    free(read_as_text(text, (size_t)(at - text), NULL, 4096, DG_SCALAR).grids);
    free(text);
    return steps;
}

TEST(ten_times_the_text_takes_about_ten_times_the_work) {
    FILE *file = fopen(SOURCE_DIR "/tests/fuzz/repeats.txt", "r");
    int too_slow = 0;
    for (char line[128]; fgets(line, sizeof line, file);) {
        if (!strchr(line, '\t'))
            continue;
        const uint64_t small = count_steps(line, 6000), large = count_steps(line, 60000);
        assert_true(small > 1000);
        if (large > 15 * small) {
            print_error("%llu steps, then %llu: %s", (unsigned long long)small,
                        (unsigned long long)large, line);
            too_slow++;
        }
    }
    fclose(file);
    assert_int_equal(too_slow, 0);
}

TEST(a_grid_within_an_object_takes_about_the_work_of_a_bare_one) {
    const uint64_t bare = count_steps("[[1,2,3]\t,[4,5,6]\t]\n", 100000);
    assert_true(count_steps("{\"dungeon\": [[1,2,3]\t,[4,5,6]\t]}\n", 100000) < 3 * bare / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_times_the_text_takes_about_ten_times_the_work),
        cmocka_unit_test(a_grid_within_an_object_takes_about_the_work_of_a_bare_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
