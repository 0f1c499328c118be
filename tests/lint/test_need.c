/* What scripts/need says on a system whose PATH has only the programs of the test's choosing. */
#include "support/shell.h"

/* A Mac that has these programs, each of which succeeds. */
#define ON_MAC(programs, jobs)                                                               \
    "rm -rf bin; mkdir bin; for p in " programs "; do echo '#!/bin/sh' > bin/$p; done; "     \
    "printf '#!/bin/sh\\necho Darwin' > bin/uname; chmod +x bin/*; unset CC; PATH=$PWD/bin " \
    "\"$SOURCE/scripts/need\" " jobs

TEST(a_mac_is_told_what_to_brew) {
    EXPECT(ON_MAC("cc", "build"), 1, "", "brew install cmake pkgconf libpng freetype\n");
    EXPECT(ON_MAC("cmake pkg-config", "build"), 1, "", "xcode-select --install");
    EXPECT(ON_MAC("cc cmake pkg-config", "build"), 0, "", "");
}

TEST(only_the_tests_insist_on_the_optional_libraries) {
    EXPECT(ON_MAC("cc cmake", "build"), 0, "", "brew install pkgconf libpng freetype\n");
    EXPECT(ON_MAC("cc cmake", "build test"), 1, "", "freetype cmocka\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mac_is_told_what_to_brew),
        cmocka_unit_test(only_the_tests_insist_on_the_optional_libraries),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
