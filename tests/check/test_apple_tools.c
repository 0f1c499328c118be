/* The checker with the compilers of a Mac, which scripts and prints imitate. */
#include "support/shell.h"

TEST(a_javac_without_a_jdk_is_not_blamed_on_the_solution) {
    EXPECT("mkdir stub; printf '#!/bin/sh\\necho Unable to locate a Java Runtime. >&2; exit 1' > "
           "stub/javac; chmod +x stub/javac; echo 'int calculateMinimumHP(int[][] d) { return 1; "
           "}' > a.java; PATH=\"$PWD/stub:$PATH\" dungeon check a.java",
           2, "", "takes a JDK");
}

TEST(an_exception_is_headlined_as_libcxx_words_it) {
    static const char *const wordings[] = {"with", "due to"};
    for (size_t i = 0; i < DG_COUNT(wordings); i++)
        assert_contains(run("printf %%s 'int calculateMinimumHP(int **d, int m, int *n) { "
                            "fputs(\"libc++abi: terminating %s uncaught exception of type "
                            "std::out_of_range: vector\\n\", stderr); abort(); }' > a.c; dungeon "
                            "check --grid '[[0]]' a.c | head -n 1",
                            wordings[i])
                            ->out,
                        "[[0]]: std::out_of_range: vector");
}

TEST(a_program_builds_without_gccs_header_of_everything) {
    if (!has_program("c++"))
        return;
    assert_int_equal(run("mkdir bare; cat > bare/c++ <<END; chmod +x bare/c++\n"
                         "#!/bin/sh\n"
                         "[ ! -e edited.cpp ] || { sed s,bits/stdc,bits/gone, edited.cpp > e; "
                         "mv e edited.cpp; }\n"
                         "exec $(command -v c++) \"\\$@\"\n"
                         "END\n"
                         "echo 'enum { ONE = 1 };' > mine.h; cat > p.cpp <<END\n"
                         "#include <bits/stdc++.h>\n"
                         "#include \"mine.h\"\n"
                         "int main() { std::cout << std::valarray<int>(ONE, 1).sum(); }\n"
                         "END\n")
                         ->status,
                     0);
    EXPECT("PATH=\"$PWD/bare:$PATH\" dungeon check --input judge --grid '[[0]]' p.cpp | head -n 1",
           0, "passed on [[0]]: got 1, expected 1\n", "");
}

TEST(what_python_3_9_lacks_is_no_crash) {
    if (!has_program("python3"))
        return;
    EXPECT("printf 'sys.hexversion = 0x030906f0\\ndef calculateMinimumHP(d):\\n  del "
           "itertools.pairwise\\n  return itertools.pairwise(d)' > old.py; dungeon check old.py",
           2, "", "pairwise, which takes Python 3.10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_javac_without_a_jdk_is_not_blamed_on_the_solution),
        cmocka_unit_test(an_exception_is_headlined_as_libcxx_words_it),
        cmocka_unit_test(a_program_builds_without_gccs_header_of_everything),
        cmocka_unit_test(what_python_3_9_lacks_is_no_crash),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
