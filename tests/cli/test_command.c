/* solve, table and gen, as a user meets them. */
#include "support/shell.h"

#define CLASSIC "'[[-2,-3,3],[-5,-10,1],[10,30,-5]]'"

TEST(solve_prints_what_the_contract_says) {
    EXPECT("dungeon " CLASSIC, 0, "7\n", "");
    EXPECT("dungeon --route solve " CLASSIC " --method=queue", 0, "7\nRRDD\n", "");
    EXPECT("echo " CLASSIC " | dungeon - --json --route", 0,
           "{\"rows\":3,\"cols\":3,\"health\":7,\"route\":\"RRDD\"}\n", "");
    EXPECT("dungeon " CLASSIC " --from 2,2 --to 0,0 --floor -1 --route", 0, "4\nLLUU\n", "");
    EXPECT("dungeon -3,1,-5", 0, "8\n", "");
    EXPECT("dungeon '[[1]]' --json --stats", 0,
           "{\"rows\":1,\"cols\":1,\"health\":1,\"cells_read\":1}\n", "");
    EXPECT("dungeon '[[-1]] [[-2]]' --grid 2", 0, "3\n", "");
}

TEST(an_impossible_grid_says_why) {
    EXPECT("dungeon '[[X,0]] [[0]]' --route", 1, "impossible\n1\n\n",
           "grid 1|the start, 0,0, is a wall");
    EXPECT("dungeon '[[0,7]]' --wall 7 --json --route", 1,
           "{\"rows\":1,\"cols\":2,\"health\":null,\"route\":null,\"reason\":\"goal_is_wall\"}\n",
           "the goal");
    EXPECT("dungeon '[[0,50,-40]]' --cap 9 --json", 1,
           "{\"rows\":1,\"cols\":3,\"health\":null,\"reason\":\"cap_too_low\",\"least_cap\":41}\n",
           "41");
}

TEST(mistakes_in_usage_get_advice) {
    EXPECT("dungeon --rout " CLASSIC, 2, "", "did you mean --route?");
    EXPECT("dungeon tabel " CLASSIC, 2, "", "did you mean `table`?");
    EXPECT("dungeon --method swep " CLASSIC, 2, "", "did you mean sweep?");
    EXPECT("dungeon --min 3 " CLASSIC, 2, "", "belongs to `dungeon gen`");
    EXPECT("dungeon " CLASSIC " --cap", 2, "", "needs a value");
    EXPECT("dungeon " CLASSIC " --cap 1e3", 2, "", "whole number");
    EXPECT("dungeon " CLASSIC " --cap 0", 2, "", "1 or more");
    EXPECT("dungeon " CLASSIC " --from -1,0", 2, "", "ROW,COL");
    EXPECT("dungeon " CLASSIC " --scale 0", 2, "", "other than 0");
    EXPECT("dungeon '[[1,2]] [[1]]' --to 0,1", 2, "", "columns 0 to 0");
    EXPECT("dungeon 'level[1].csv'", 2, "", "level[1].csv: cannot open: No such file");
    EXPECT("dungeon \"$(printf 'a\\033b')\"", 2, "", "a\\x1bb");
    EXPECT("dungeon .", 2, "", "Is a directory");
    EXPECT("dungeon gen 0x3", 2, "", "ROWSxCOLS");
    EXPECT("dungeon gen 2x2 --min 5 --max 4", 2, "", "above");
    EXPECT("dungeon gen 2x2 -o grid.xls", 2, "", ".csv .npy .json");
    EXPECT("dungeon table '[[1]] [[2]]'", 2, "", "--grid N");
}

TEST(help_and_version) {
    EXPECT("for c in '' solve table show explain gen check tests; do dungeon $c --help; done | "
           "grep -c "
           "'^examples:'",
           0, "8\n", "");
    EXPECT("DUNGEON_ISA=scalar dungeon --version", 0,
           "dungeon " DUNGEON_VERSION " (kernel: scalar)\n", "");
    EXPECT("DUNGEON_ISA=mmx dungeon " CLASSIC, 2, "", "DUNGEON_ISA|scalar");
    EXPECT("DUNGEON_ISA=neon dungeon " CLASSIC " && DUNGEON_ISA=avx2 dungeon " CLASSIC, 2, NULL,
           "lacks");
    EXPECT("script -qec dungeon /dev/null | grep -c '^Try:'", 0, "1\n", "");
}

TEST(tables_mark_what_is_unreachable_and_read_back) {
    EXPECT("dungeon table " CLASSIC, 0, "7,5,2\n6,11,5\n1,1,6\n", "");
    EXPECT("dungeon table " CLASSIC " --cap 10 --method row", 0, "7,5,2\n6,nan,5\n1,1,6\n", "");
    EXPECT("dungeon table " CLASSIC " --from 1,1 --to 0,0", 0, "3,6,nan\n8,16,nan\nnan,nan,nan\n",
           "");
    EXPECT("dungeon table '[[0,X],[X,0]]'", 1, "nan,nan\nnan,1\n", "seal");
    EXPECT("for f in t.csv t.npy; do dungeon table " CLASSIC
           " --cap 10 -o $f; dungeon table $f --scale -1; done",
           0, "22,19,14\n15,nan,12\n9,8,7\n22,19,14\n15,nan,12\n9,8,7\n", "");
}

TEST(gen_gives_the_same_grid_in_every_form) {
    EXPECT("dungeon gen 2x3 --min -9 --max 9 --seed 7", 0, "-2,-9,8\n2,-1,-5\n", "");
    EXPECT("for f in g.json g.csv g.npy; do dungeon gen 300x400 --max 300 -o $f; gzip -f -k $f; "
           "dungeon $f; dungeon $f.gz;"
           "cat $f | dungeon --route | head -n 1; done | uniq -c | awk '{print $1}'",
           0, "9\n", "");
}

TEST(the_shortcut_reads_a_file_as_it_reads_memory) {
    EXPECT("dungeon gen 2600x2600 --min -9 --max 9 -o even.npy; for rules in '' '--from 0,2599 "
           "--to 2599,0'; do "
           "dungeon even.npy $rules --json --route --stats > a; cat even.npy | dungeon $rules "
           "--json --route --stats | cmp - a &&"
           "sed 's/.*://; s/}//' a | awk '{ print $1 < 100000 }'; done",
           0, "1\n1\n", "");
}

TEST(a_failed_write_leaves_nothing_behind) {
    EXPECT("dungeon " CLASSIC " > /dev/full", 2, "", "stdout: cannot write: No space left");
    EXPECT("dungeon gen 300x300 -o /dev/full", 2, "", "No space left");
    EXPECT("dungeon gen 3x3 -o nowhere/g.csv", 2, "", "No such file");
    EXPECT("mkdir d; echo old > d/g.csv; (ulimit -f 8; dungeon gen 300x300 -o d/g.csv); echo $?; "
           "ls -A d; cat d/g.csv",
           0, "2\ng.csv\nold\n", "too large");
    EXPECT("mkdir e; dungeon gen 99999x99999 -o e/g.csv & until [ -n \"$(ls -A e)\" ]; do sleep "
           "0.01; done; kill $!; wait; ls -A e",
           0, "", "");
}

TEST(bad_streams_are_refused) {
    EXPECT("dungeon gen 99x99 | gzip | head -c 999 | dungeon", 2, "", "cut short");
    EXPECT("yes 1,2 | dungeon --spool-limit 5", 2, "", "limit of 5 MiB");
    EXPECT("dungeon /dev/zero", 2, "", "neither text nor .npy");
    EXPECT("dungeon gen 1200x1200 | TMPDIR=/nowhere dungeon", 2, "", "temporary file");
}

/* The table's first row blocks on the pipe until the file has been cut. */
TEST(a_file_that_shrinks_is_an_error) {
    EXPECT("dungeon gen 600x600 -o s.npy; { dungeon table s.npy; echo $? > status; } | { head -c 1 "
           "> /dev/null; : > s.npy; cat > /dev/null; }; cat status",
           0, "2\n", "the file shrank");
}

TEST(large_input_fits_in_little_heap) {
#ifdef SANITIZED /* a sanitizer's own memory is past any limit */
    skip();
#endif
    EXPECT("dungeon gen 4200x4200 --min -9 --max 3 -o big.csv; dungeon gen 4200x4200 --min -9 "
           "--max 3 -o big.npy; ulimit -d 65536;"
           "{ dungeon big.csv; cat big.csv | dungeon; dungeon big.csv --route | head -n 1; dungeon "
           "big.npy --route | head -n 1;"
           "dungeon table big.npy | cut -d, -f1 | sed -n 1p; } | uniq -c | awk '{print $1}'",
           0, "5\n", "");
}

TEST(the_examples_work) {
    EXPECT("\"$BUILD\"/examples/levels 5 > level; h=$(dungeon level --cap 100) && [ $h -ge 40 ] && "
           "[ $h -le 50 ] && grep -c \"needs $h health\" level",
           0, "1\n", "skipped as a comment");
    EXPECT("\"$BUILD\"/examples/rover | awk 'NR > 1 { if (NR == 2 || $4 < low) low = $4; n[$6]++ } "
           "END { print low, n[\"drive\"], n[\"wait\"] }'",
           0, "0 9 5\n", "");
    EXPECT("b=$(\"$BUILD\"/examples/rover 100 | tr -cd 0-9); \"$BUILD\"/examples/rover $b > "
           "/dev/null && ! \"$BUILD\"/examples/rover $((b - 1))",
           0, NULL, "");
}

TEST(many_grids_are_answered_as_they_come) {
    EXPECT("seq 9000 | sed 's/.*/[[-&]]/' > many.json; dungeon many.json | awk '$1 != NR + 1 { "
           "exit 1 } END { print NR }'",
           0, "9000\n", "");

    EXPECT("dungeon many.json --grid 4097", 0, "4098\n", "what follows grid 8192 was not read");

    EXPECT("dungeon table many.json --grid 9000", 0, "9001\n", "");

    EXPECT("dungeon table many.json", 2, "", "there are 9000 grids");

    EXPECT("dungeon many.json --grid 9001", 2, "", "9000");

    EXPECT("{ cat many.json; echo '[[X]]'; } | dungeon | tail -n 1", 0, "impossible\n",
           "grid 9001 is impossible");

    EXPECT("{ cat many.json; echo '[[oops,1]]'; } | dungeon > out; echo $?", 0, "2\n", ":9001:3:");
}

TEST(odd_operands_links_and_walls) {
    EXPECT("dungeon 5; dungeon -5", 0, "1\n6\n", "");

    EXPECT("mkdir real; ln -s real/g.csv link.csv; dungeon gen 1x1 --min 3 --max 3 -o link.csv; "
           "test -L link.csv && cat real/g.csv",
           0, "3\n", "");

    EXPECT("dungeon table '[[-1,0],[-3,0]]' -o w.npy; dungeon w.npy --wall 1 --wall 4 --to 0,1; "
           "dungeon w.npy --wall 7 --wall 4 --to 1,0",
           1, "impossible\nimpossible\n", "is a wall");

    EXPECT("{ echo 1,-2 | gzip; echo -3,4 | gzip; printf '\\0\\0'; } | dungeon", 0, "2\n", "");

    EXPECT("for s in USR1 ALRM XCPU; do dungeon gen 90000x9000 -o cut.csv & until ls .dungeon-* > "
           "/dev/null 2>&1; do sleep 0.01; done; kill -$s $!; wait; done 2> /dev/null; ls -A | "
           "grep -c 'dungeon-\\|cut'",
           1, "0\n", "");
}

TEST(many_grids_from_gen_are_read_back_without_a_note) {
    /* Among so many, some have a first row or column that counts 0, 1, 2. */
    EXPECT("for s in 1x1 1x3 3x1 2x2 3x3; do dungeon gen $s --count 5000 --min 0 --max 2 --walls "
           "0.1 -o x.csv; dungeon x.csv 2>&1 | wc -l; done | uniq",
           0, "5000\n", "");
    EXPECT("printf '# grid 1\\n-1,2\\n\\n# grid 3\\n-4,5\\n' | dungeon", 0, "2\n5\n",
           "line 4 was skipped as a comment: # grid 3");
    EXPECT("printf '# grid 1\\n# a trap\\n-1,2\\n' | dungeon", 0, "2\n", "line 2 was skipped");
}

TEST(gen_makes_levels_of_a_chosen_difficulty) {
    EXPECT("for f in l.csv l.json l.npy; do dungeon gen 5x6 --count 5000 --need 30..40 --walls 15% "
           "--min -20 --max 10 --cap 45 --from 4,0 --to 0,5 -o $f; dungeon -q $f --cap 45 --from "
           "4,0 --to 0,5 > $f.txt; done; cmp l.csv.txt l.json.txt && cmp l.csv.txt l.npy.txt && "
           "sort -n l.npy.txt | sed -n '1p;$p;$=' && grep -q nan l.csv",
           0, "30\n40\n5000\n", "");

    EXPECT("for s in 1x1 1x5 5x1 2x2; do dungeon gen $s --count 60 --max 2 --min -1 --walls 0.2 | "
           "dungeon -q | wc -l; done",
           0, "60\n60\n60\n60\n", "");

    EXPECT("dungeon gen 3x3 --need 9000..9999 -o no.csv || ls no.csv", 2, "",
           "out of reach|lower --min");

    EXPECT("dungeon gen 3x3 --walls 2", 2, "", "a share below 1");

    EXPECT("dungeon gen 2x2 --count 9 -o s.npy; dungeon -q s.npy --scale 1e9", 2, "",
           "in grid 1, cell");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solve_prints_what_the_contract_says),
        cmocka_unit_test(an_impossible_grid_says_why),
        cmocka_unit_test(mistakes_in_usage_get_advice),
        cmocka_unit_test(help_and_version),
        cmocka_unit_test(tables_mark_what_is_unreachable_and_read_back),
        cmocka_unit_test(gen_gives_the_same_grid_in_every_form),
        cmocka_unit_test(the_shortcut_reads_a_file_as_it_reads_memory),
        cmocka_unit_test(a_failed_write_leaves_nothing_behind),
        cmocka_unit_test(bad_streams_are_refused),
        cmocka_unit_test(a_file_that_shrinks_is_an_error),
        cmocka_unit_test(large_input_fits_in_little_heap),
        cmocka_unit_test(the_examples_work),
        cmocka_unit_test(many_grids_are_answered_as_they_come),
        cmocka_unit_test(odd_operands_links_and_walls),
        cmocka_unit_test(many_grids_from_gen_are_read_back_without_a_note),
        cmocka_unit_test(gen_makes_levels_of_a_chosen_difficulty),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
