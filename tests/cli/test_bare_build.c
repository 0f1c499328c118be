/* The command as it is built without libpng, FreeType and zlib. */
#include "support/shell.h"

#define BARE "\"$BUILD\"/tests/bare/dungeon"

TEST(it_says_what_it_lacks_and_how_to_get_it) {
    EXPECT(BARE " --version | tail -n +2 | cut -d, -f1", 0,
           "built without PNG pictures\nbuilt without gzip input\n", "");
    EXPECT(BARE " show '[[1]]' -o a.png; echo $?; ls -A", 0, "2\n",
           "built without PNG|.svg|libpng-dev|Homebrew");
    EXPECT("echo -4 | gzip | " BARE, 2, "", "stdin: cannot unpack|built without gzip|zlib1g-dev");
}

TEST(the_rest_works) {
    EXPECT("echo -4 | " BARE " && " BARE " show '[[1]]' -o a.svg && tail -n 1 a.svg", 0,
           "5\n</svg>\n", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_says_what_it_lacks_and_how_to_get_it),
        cmocka_unit_test(the_rest_works),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
