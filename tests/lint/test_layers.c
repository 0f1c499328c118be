/* The check of the layout rejects each way of breaking it. */
#include "support/shell.h"

static void expect_fault(const char *change, const char *fault) {
    const outcome *o = run("rm -rf *; for d in src cli python web; do cp -R \"$SOURCE/$d\" .; "
                           "done; %s; \"$SOURCE/scripts/layers\" .",
                           change);
    assert_contains(o->out, fault);
    assert_int_equal(o->status, *fault != '\0');
}

TEST(a_face_that_reaches_inside_is_rejected) {
    expect_fault(":", "");
    expect_fault("echo '#include \"read/reader.h\"' >> cli/main.c",
                 "read/reader.h is not a front header");
    expect_fault("echo '#include <grid/cells.h>' >> web/bridge.c",
                 "grid/cells.h is not a front header");
    expect_fault("echo '#include \"solve/method.h\"' >> src/draw/draw.h", "not a front header");
    expect_fault("echo 'int dg_sweep();' >> python/core/grid.c", "dg_sweep is in no front header");
}

TEST(imports_point_one_way_and_folders_stay_small) {
    expect_fault("echo '#include \"solve/solve.h\"' >> src/grid/walk.c",
                 "grid may not include solve");
    expect_fault("echo '#include \"read/read.h\"' >> src/draw/svg.c", "draw may not include read");
    expect_fault("for i in $(seq 10); do : > src/grid/$i.c; done", "more than ten");
}

TEST(only_the_os_files_know_the_system) {
    expect_fault("echo '#ifdef _WIN32' >> cli/main.c", "a system is tested for outside os/");
    expect_fault("echo '#include <sys/mman.h>' >> src/base/spool.c", "it belongs in os/");
    expect_fault("echo '#include \"base/os/windows.h\"' >> cli/main.c", "it belongs in os/");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_face_that_reaches_inside_is_rejected),
        cmocka_unit_test(imports_point_one_way_and_folders_stay_small),
        cmocka_unit_test(only_the_os_files_know_the_system),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
