/* Free movement and maps, through the command. */
#include "support/shell.h"

TEST(the_worked_examples_hold) {
    EXPECT("all() { dungeon \"$@\"; for r in none losses all; do dungeon \"$@\" --directions 4 "
           "--repeat $r; done; }; { all '[[0,-2,9],[-1,X,X],[-9,0,0]]'; all '[[0,1,X],[0,-20,0]]'; "
           "all '[[0,9,0,9],[-8,X,X,X],[0,-8,0,0]]' --cap 10; all '[[0,X,0],[0,0,0]]' --to 0,2; } "
           "2>/dev/null | cut -c1-3 | xargs",
           0, "11 4 6 3 20 20 20 1 imp 1 imp imp imp 1 1 1\n", "");
}

TEST(a_spring_gives_a_short_route_that_can_be_walked) {
    EXPECT("dungeon '[[0,1,X],[0,-2000000000,0]]' --directions 4 --repeat all --route", 0,
           "1\nR(LR)*1999999999DR\n", "");
    EXPECT(
        "dungeon explain '[[0,1,X],[0,-2000000000,0]]' --directions 4 --repeat all --walk "
        "'R(LR)*1999999999DR' --health 1 | grep -c '3999999990 more moves\\|no route needs less'",
        0, "2\n", "");
    EXPECT("dungeon explain '[[0,1,X],[0,-2000000000,0]]' --directions 4 --repeat all --walk "
           "'R(LR)*1999999998DR' --health 1 >told; echo $?; grep -c 'dies at cell 1,1' told",
           0, "1\n1\n", "");
    EXPECT("dungeon explain '[[0,1,X],[0,-2000000000,0]]' --directions 4 --repeat all --cap 100 "
           "--walk 'R(LR)*1000DR' | grep -c 'No health within'",
           0, "1\n", "");
    EXPECT("dungeon explain '[[0,5,X],[0,-9,0]]' --directions 4 --repeat all --cap 10 --walk "
           "'(RL)*1000RDR' --health 1 | grep -c 'down  *1,1  *-9  *1$'",
           0, "1\n", "");
    EXPECT("dungeon explain '[[0,1,X],[0,-2000000000,0]]' --directions 4 --repeat all | grep -c "
           "'endless health'",
           0, "1\n", "");
}

TEST(an_unproved_number_is_never_the_answer) {
    EXPECT("dungeon gen 40x40 --min -30 --max 8 -o hard.csv; dungeon hard.csv --directions 4 "
           "--effort 9 --route >out; echo $?; grep -c '^[0-9]*\\.\\.[0-9][0-9]*$\\|^[RDLU]*$' out",
           0, "3\n2\n", "not proved|--effort above 9");
    EXPECT("dungeon hard.csv --directions 4 --effort 9 --json | grep -c "
           "'\"health\":null,\"route\":\"[RDLU]*\",.*\"reason\":\"not_proved\",\"at_least\":[0-9]*,"
           "\"at_most\":[0-9]*}'",
           0, "1\n", "not proved");
    EXPECT("test $(dungeon hard.csv --directions 4 --effort 1 2>/dev/null | cut -d. -f3) -le "
           "$(dungeon hard.csv)",
           0, "", "");
    EXPECT("dungeon '[[0,9,0,9],[-8,X,X,X],[0,-8,0,0]]' --cap 10 --directions 4 --effort 1", 3,
           "1..\n", "no route was found");
    EXPECT("for c in show explain; do dungeon $c hard.csv --directions 4 --effort 9 >out 2>&1; "
           "echo $?; grep -ci 'not proved: [0-9]* to\\|health is not proved' out; done",
           0, "3\n1\n3\n1\n", "");
    EXPECT("echo '[[0,9,0,9],[-8,X,X,X],[0,-8,0,0]] [[0,X,0]] [[0]]' | dungeon --cap 10 "
           "--directions 4 --effort 1",
           3, "1..\nimpossible\n1\n", "grid 1 is not proved|grid 2 is impossible");
}

TEST(several_ends_all_count_only_under_free_movement) {
    EXPECT("dungeon '[[-1,-5,-3],[-9,-2,0]]' --from 0,0 --from 0,1 --to 1,1", 0, "8\n",
           "note: of 2 starts only the last, 0,1");
    EXPECT("dungeon '[[-1,-5,-3],[-9,-2,0]]' --from 0,0 --from 0,1 --to 1,1 -q", 0, "8\n", "");
    EXPECT("dungeon '[[-1,-5,-3],[-9,-2,0]]' --from 0,1 --from 0,0 --to 1,1 --to 1,2 --directions "
           "8 --route --json",
           0,
           "{\"rows\":2,\"cols\":3,\"health\":4,\"route\":\"dr\",\"start\":[0,0],\"goal\":[1,1]}\n",
           "");
    EXPECT("dungeon '[[-1,-5,-3]]' --from 0,0 --from 0,2 --to 0,1 --directions 4 --route", 0,
           "7\nR\n", "begins at 0,0");
    EXPECT("dungeon explain '[[-1,-5,-3]]' --from 0,0 --from 0,2 --to 0,1 --directions 4 --walk L "
           "| grep -c 'needs 9'",
           0, "1\n", "");
    EXPECT("dungeon '[[0,0]]' --from 0,0 --from 3,3 --from 0,0 --directions 4", 2, "",
           "the start, 3,3, is off the grid");
}

TEST(no_way_names_the_rule_in_the_way) {
    EXPECT("dungeon '[[0,X,0],[0,0,0]]' --to 0,2", 1, "impossible\n",
           "moves only right; --directions 4");
    EXPECT("dungeon '[[0,X],[X,0]]' --directions 8", 1, "impossible\n", "in any direction");
    EXPECT("dungeon '[[X,0,X]]' --from 0,0 --from 0,2 --directions 4", 1, "impossible\n",
           "every start is a wall");
    EXPECT("dungeon '[[0,9,0,9],[-8,X,X,X],[0,-8,0,0]]' --cap 9 --directions 4", 0, "1\n", "");
    EXPECT("dungeon '[[0,9,0,9],[-8,X,X,X],[0,-8,0,0]]' --cap 8 --directions 4", 1, "impossible\n",
           "would do is 9");
}

TEST(what_has_no_meaning_is_refused) {
    EXPECT("dungeon table '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 4 --repeat all", 0,
           "3,3,1\n4,nan,nan\n10,1,1\n", "");
    EXPECT("dungeon table '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 4 -o t.csv || ls t.csv", 2,
           "", "used up|--repeat all");
    EXPECT("dungeon show '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 4 --needs", 2, "", "used up");
    EXPECT("dungeon '[[0,-2,9],[-1,X,X],[-9,0,0]]' --repeat all", 2, "",
           "--repeat has no meaning|--directions 4");
    EXPECT("dungeon '[[0,-2,9],[-1,X,X],[-9,0,0]]' --repeat all --directions 2", 0, "11\n", "");
    EXPECT("dungeon '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 4 --method row", 2, "",
           "only with 2 directions");
    EXPECT("dungeon explain '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 4 --method forward", 2, "",
           "--directions 2");
    EXPECT("dungeon '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 6", 2, "", "2 4 8");
}

#define WALK(directions) \
    "dungeon explain '[[0,0,0],[0,0,0],[0,0,0]]' --directions " #directions " --walk "
#define AS_READ " | sed -n 's/^Your route, \\(.*\\), starting.*/\\1/p'"

TEST(a_walk_may_have_gaps_between_its_moves) {
    EXPECT(WALK(2) "' R, R,\r\n\td\u00a0D\n'" AS_READ, 0, "RRDD\n", "");
    EXPECT(WALK(4) "'R d r D'" AS_READ, 0, "RDRD\n", "");
    EXPECT(WALK(8) "'(R, L) * 12, dr dr'" AS_READ, 0, "(RL)*12drdr\n", "");
    EXPECT(WALK(8) "'dr, d r'", 2, "", "move 2 is `d`");
    EXPECT(WALK(4) "'dr, dr'", 2, "", "move 1 (dr) is a diagonal");
    EXPECT(WALK(4) "'R (RL)*1 2 RDD'", 2, "", "`(RL)*1 2RDD` has a gap");
    EXPECT(WALK(4) "'(RL)*1,000'", 2, "", "a comma in its count");
    EXPECT(WALK(4) "'( , )*99'", 2, "", "does not begin with a loop");
    EXPECT(WALK(4) "'R,  R,  R'", 2, "", "move 3 (R) leaves the grid from cell 0,2");
    EXPECT(WALK(2) "'R, R; D'", 2, "", "move 3 is `;`");
    EXPECT(WALK(2) "' , '", 2, "", "stops short after move 0");
}

TEST(small_letters_that_could_be_diagonals_get_a_note) {
    EXPECT(WALK(4) "drdr" AS_READ, 0, "DRDR\n", "with --directions 8, a pair such as dr");
    EXPECT(WALK(2) "drDR" AS_READ, 0, "DRDR\n", "read as a straight move");
    EXPECT(WALK(2) "drdr -q" AS_READ, 0, "DRDR\n", "");
    EXPECT(WALK(2) "ddrr" AS_READ, 0, "DDRR\n", "");
    EXPECT(WALK(8) "drdr" AS_READ, 0, "drdr\n", "");
}

TEST(a_fault_in_a_walk_is_quoted_as_it_was_typed) {
    EXPECT(WALK(2) "'R\u2192R'", 2, "", "move 2 is `\u2192`");
    EXPECT(WALK(2) "Rx", 2, "", "move 2 is `x`");
    EXPECT(WALK(4) "'(RL)*0'", 2, "", "a count of 0");
    EXPECT(WALK(4) "'(RL)*99999999999999999999'", 2, "", "too many digits");
    EXPECT(WALK(4) "'(R(RL)*2L)*2'", 2, "", "a loop within a loop");
}

TEST(a_walk_obeys_the_moves) {
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 8 --walk 'Rdr'", 2, "",
           "move 2 (dr) from cell 0,1 squeezes past");
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 4 --walk 'Rdr'", 2, "",
           "takes --directions 8");
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 8 --walk 'rrdd'", 2, "",
           "move 1 is `r`");
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 4 --walk 'RRDDL'", 2, "",
           "comes after the goal");
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 4 --walk 'RL'", 2, "",
           "stops short after move 2");
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 4 --walk '(RL)'", 2, "",
           "written like (RL)*20");
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 4 --walk '(RL)*0'", 2, "",
           "written like");
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 4 --walk '((RL)*2)*2'", 2, "",
           "written like");
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 4 --walk '(R)*99'", 2, "",
           "move 3 (R) leaves the grid");
    EXPECT("dungeon explain '[[0,0,0],[0,X,0],[0,0,0]]' --directions 4 --walk "
           "'(RL)*999999999999999999(RL)*999999999999999999(RL)*999999999999999999(RL)*"
           "999999999999999999(RL)*999999999999999999'",
           2, "", "too long");
    EXPECT("dungeon explain '[[-1,0,0]]' --directions 4 --repeat all --walk '(RL)*99999999RR'", 2,
           "", "too long");
    EXPECT("dungeon explain '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 4 --walk rrllddrr | grep "
           "-c 'used up earlier\\|needs 4, and no route'",
           0, "2\n", "");
}

TEST(explain_tells_the_stages_and_the_tightest_point) {
    EXPECT(
        "dungeon explain '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 4 | tr '\\n' ' ' | grep -c "
        "'1\\. Walk RR\\. Pay 2 for the loss at 0,1\\. Fetch 9 from the gain at 0,2\\. Health goes "
        "from 4 to 11\\..*2\\. Walk LLDDRR.*tightest point is cell 2,0, at move 6, in stage 2'",
        0, "1\n", "");
    EXPECT("dungeon explain '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 4 --json | grep -o "
           "'\"stage\":[0-9]\\|\"uses_up\":true' | xargs",
           0, "uses_up:true uses_up:true uses_up:true uses_up:true stage:1 stage:2\n", "");
    EXPECT("dungeon explain '[[0,1,1,1,1,1,1,1,-9]]' --directions 4 --steps 2 | grep -o "
           "'^[0-9]\\.\\|[0-9] more' | xargs",
           0, "1. 6 more 8.\n", "");
}

TEST(show_marks_the_way_back_and_what_is_used_up) {
    EXPECT(
        "LC_ALL=C dungeon show '[[0,-2,9],[-1,X,X],[-9,0,0]]' --directions 4 | sed -n '2p;9,11p'",
        0, " 0 S[ 0] = {-2} =1{ 9} \n1  to 0,2: RR\n   to 2,2: LLDDRR\nhealth ,.###*___ 1 to 11\n",
        "");
    EXPECT("printf '#####\\n#S.!#\\n#M###\\n#G###\\n' >m.txt; LC_ALL=C dungeon show m.txt -q "
           "--legend 'M=-8 !=5' --directions 4 | sed -n 3,7p",
           0, "  1 # S+.=!1# \n  2 # M!# # # \n  3 # G # # # \n\n! +5,  M -8\n", "");
    EXPECT("dungeon show m.txt -q --legend 'M=-8 !=5' --directions 4 -o m.svg; grep -c "
           "'>M<\\|>used up<\\|>end of a stage<\\|after 6 moves' m.svg",
           0, "4\n", "");
    EXPECT("dungeon show m.txt -q --legend 'M=-8 !=5' --directions 4 --no-answer | grep -c 'health "
           "[_1]\\|to 1,3\\|used'",
           1, "0\n", "");
    EXPECT("dungeon show 'S<&G' -q --legend '<=-1 &=-2' -o e.svg 2>/dev/null || printf 'S<&G' | "
           "dungeon show -q --legend '<=-1 &=-2' -o e.svg; grep -c '>&#60;<\\|>&#38;<' e.svg",
           0, "2\n", "");
}

TEST(a_legend_is_inline_or_a_file) {
    EXPECT("printf '# monsters\\r\\nM=-8\\r\\n#=wall\\r\\n' >key.txt; dungeon 'S.M.G' --legend "
           "key.txt",
           0, "9\n", "by default: .=0 S=start G=goal");
    EXPECT("dungeon 'S.M.G' --legend key.txt --legend M=-2", 0, "3\n", "`M=-2` overrules");
    EXPECT("dungeon m.txt --legend nowhere.txt", 2, "", "nowhere.txt: cannot open");
    EXPECT("dungeon nowhere.txt --legend M=-8", 2, "", "nowhere.txt: cannot open");
    EXPECT("dungeon gen 2x2 -o b.npy; dungeon m.txt --legend b.npy", 2, "", "no legend");
    EXPECT("printf '12\\n30\\n' | dungeon --legend '0..1=0 2=-2 3=-7'", 0, "3\n",
           "marks no start|marks no goal");
    EXPECT("dungeon b.npy --legend other=-2 -q", 0, "7\n", "");
}

TEST(a_route_makes_no_needless_trips) {
    EXPECT(
        "dungeon '[[5,0,5,0,5,X],[X,X,0,X,X,X],[0,0,-7,0,0,0]]' --from 0,2 --directions 4 --route",
        0, "1\nRRLLDDRRR\n", "");
    EXPECT("printf '#########\\n#S..M..MG\\n#.#######\\n#.M..!.~#\\n' | dungeon -q --legend 'M=-3 "
           "!=5 ~=-2:again' --directions 4 --cap 7 --route",
           0, "5\nDDRRRRLLLLUURRRRRRR\n", "");
}

TEST(the_loop_that_is_pointed_out_is_the_one_that_is_taken) {
    EXPECT("dungeon explain '[[0,X,X],[3,1,X],[-40,0,0]]' --directions 4 --repeat all --cap 50 | "
           "grep -c 'cells 1,0 and 1,1 gains 4'",
           0, "1\n", "");
    EXPECT("dungeon show '[[0,X,X],[3,1,X],[-40,0,0]]' --directions 4 --repeat all -o l.svg; grep "
           "-c '×10<' l.svg",
           0, "1\n", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_examples_hold),
        cmocka_unit_test(a_spring_gives_a_short_route_that_can_be_walked),
        cmocka_unit_test(an_unproved_number_is_never_the_answer),
        cmocka_unit_test(several_ends_all_count_only_under_free_movement),
        cmocka_unit_test(no_way_names_the_rule_in_the_way),
        cmocka_unit_test(what_has_no_meaning_is_refused),
        cmocka_unit_test(a_walk_may_have_gaps_between_its_moves),
        cmocka_unit_test(small_letters_that_could_be_diagonals_get_a_note),
        cmocka_unit_test(a_fault_in_a_walk_is_quoted_as_it_was_typed),
        cmocka_unit_test(a_walk_obeys_the_moves),
        cmocka_unit_test(explain_tells_the_stages_and_the_tightest_point),
        cmocka_unit_test(show_marks_the_way_back_and_what_is_used_up),
        cmocka_unit_test(a_legend_is_inline_or_a_file),
        cmocka_unit_test(a_route_makes_no_needless_trips),
        cmocka_unit_test(the_loop_that_is_pointed_out_is_the_one_that_is_taken),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
