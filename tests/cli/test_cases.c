/* Every file in tests/cases, named and through a pipe. */
#include "support/shell.h"

/* Turns JSON lines into "HEALTH... SHAPE...". */
#define SUMMARY                                                                              \
    "> json; status=$?; { sed -E 's/.*\"health\":([^,}]*).*/\\1/; s/null/impossible/' json;" \
    "sed -E 's/.\"rows\":([0-9]+),\"cols\":([0-9]+).*/\\1x\\2/' json; } | xargs; exit $status"

TEST(each_case_holds) {
    FILE *table = fopen(SOURCE_DIR "/tests/cases/expected.tsv", "r");
    char line[512], expected[256];
    int cases = 0;
    assert_non_null(table);
    assert_non_null(fgets(line, sizeof line, table));
    for (; fgets(line, sizeof line, table); cases++) {
        char *field[6], *at = line;
        for (int i = 0; i < 6; i++) {
            field[i] = at;
            at += strcspn(at, "\t\n");
            *at++ = '\0';
        }
        const int status = *field[2] - '0';
        snprintf(expected, sizeof expected, "%s%s%s\n", field[3], *field[3] ? " " : "", field[4]);
        check_outcome(
            run("dungeon solve --json %s \"$SOURCE/tests/cases/%s\" " SUMMARY, field[1], field[0]),
            field[0], status, expected, field[5]);
        check_outcome(
            run("cat \"$SOURCE/tests/cases/%s\" | dungeon --json %s " SUMMARY, field[0], field[1]),
            field[0], status, expected, field[5]);
    }
    fclose(table);
    assert_true(cases > 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_case_holds),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
