/* Maps and their legends: each gives its cells, or an error with the words that follow "!". */
#include "support/reading.h"
#include "support/unit.h"

/* After a ~ come words that the notes must hold. */
static void expect(const char *text, const char *legend, const char *expected) {
    dungeon_read_options options = dungeon_read_defaults();
    options.legend = legend;
    reading r = read_as_text(text, strlen(text), &options, 0, DG_SCALAR);
    const size_t length = strcspn(expected, "~");
    if (*expected == '!') {
        assert_int_not_equal(r.status, DUNGEON_OK);
        assert_contains(r.grids, expected + 1);
    } else {
        assert_string_equal(r.grids, dg_words_of("%.*s", (int)length, expected).text);
        assert_contains(r.notes, expected + length + (expected[length] == '~'));
    }
    free(r.grids);
}

TEST(drawn_maps) {
    expect("\n#S.\r\nX G\r\n\r\n", NULL, "X 0 0/X 0 0~a space is floor too");
    expect("S.M\n#\nG", "M=-8 space=wall", "0 0 -8/X X X/0 X X~padded");
    expect("S.\n\n.G", "space=0", "0 0/0 0/0 0~an empty line was read as a row");
    expect("#=:,\n-S'G", "#=1 ==2 :=3 ,=4 -=5 U+0027=6 S=7", "1 2 3 4/5 7 6 0");
    expect("é❤️🐉\n...", "é=1 ❤️=2 🐉=-3", "1 2 -3/0 0 0");
    expect("S,.,#\nM,.,G", "M=-1", "0 0 X/-1 0 0~between the cells");
    expect("S . #\n# . G", NULL, "0 0 X/X 0 0~spacing");
    expect("ab#\n.cd", "other=-1 c=2", "-1 -1 X/0 2 -1");
    expect("012\n390", "0=0 1..3=-1 2=5 9=wall", "0 -1 5/-1 X 0");
    expect("Mab", "M=1 other=5 # the first\nM=2 #=3 other=6 # a=7", "2 6 6~`M=2` overrules");
    expect("\U0001f9df\u200d\u2642\ufe0f\U0001f9df\U0001f1eb\U0001f1f7e\u0301",
           "\U0001f9df\u200d\u2642=1 \U0001f9df=2 other=3", "1 2 3 3");
    expect("\U0001f9df\u200d\u2640", "\U0001f9df\u200d\u2642=1", "!'\U0001f9df\u200d\u2640=?'");
    expect("S.1\n.#.\n.2G\n", NULL,
           "!is not a number; if this is a drawn map, give legend or format=map");
    expect("X X\nX X", NULL, "X X/X X");
}

#define KEEP "0 0 0/X X -8/0 0 0"

TEST(white_space_is_layout_unless_the_legend_names_it) {
    expect("  S..\n  ##M\n  G..\n", "M=-8", KEEP "~the margin");
    expect("S . .\n# # M\nG . .", "M=-8", KEEP "~the spacing");
    expect(" S.\n #G", "space=0", "0 0 0/0 X 0");
    expect("S. \n#G", "space=-1", "0 0 -1/X 0 -1~padded");
    expect("S M\n \nM G", "M=-8", "0 -8 | -8 0");
    expect("S.M\n \nM.G", "M=-8 space=1", "0 0 -8/1 1 1/-8 0 0");
    expect("S,M\n,,G", "M=-8 ,=1", "0 1 -8/1 1 0");
    expect("# S.\n# .G", "M=-8", "X 0 0 0/X 0 0 0~if it marks a comment");
    expect("####\n#abcdefg#\n####", "other=1",
           "X X X X 0 0 0 0 0/X 1 1 1 1 1 1 1 X/X X X X 0 0 0 0 0");
}

TEST(a_blank_line_ends_a_map_where_spaces_are_walls) {
    expect("S M\n\nM G", "M=-8 space=wall", "0 X -8 | -8 X 0");
}

TEST(a_row_that_code_repeats_is_refused) {
    expect("B = ['#' * 3,\n 'S#G',\n '#' * 3]", "M=-8", "!1:7: code repeats this string");
    expect("B = ['S#G', '...', 3 * '#']", "M=-8", "!code repeats this string");
    expect("let b = ['#'.repeat(3), 'S#G', '...'];", "M=-8", "!code repeats this string");
    expect("B = ['S' + '.' * 2, '##M', 'G..']", "M=-8", "!code repeats this string");
    expect("print('=' * 9)\nB = ['S..', '##M', 'G..']", "M=-8", KEEP);
    expect("B = ['*.S', 'G.*']", "*=1", "1 0 0/0 0 1");
}

TEST(maps_among_other_text) {
    expect("sep=;\nS;.;.\n#;#;M\nG;.;.\n", "M=-8", KEEP);
    expect("| S | . | . |\n|---|---|---|\n| # | # | M |\n| G | . | . |", "M=-8", KEEP);
    expect("|S|\n|G|", "|=wall", "X 0 X/X 0 X");
    expect("// S..\n// ##M\n// G..", "M=-8", KEEP);
    expect("> S\n> G", ">=1 space=2", "1 2 0/1 2 0");
    expect("~~~\nS..\n##M\nG..\n~~~", "M=-8", KEEP);
    expect("~~~\nS.G\n~~~", "~=1", "1 1 1/0 0 0/1 1 1");
    expect("NAME: keep\nMAP\nS..\n##M\nG..\nENDMAP\nLIGHT: none", "M=-8", KEEP);
    expect("3 3\nS..\n##M\nG..\n1 2\nSG\n0 0\n", "M=-8", KEEP " | 0 0");
    expect("; 0\nS..\n##M\nG..\n; 1\nSG\n", "M=-8", KEEP " | 0 0~line 5 was skipped");
}

TEST(maps_in_source_code) {
    expect("[\"S..\", \"##.\"]", NULL, "0 0 0/X X 0");
    expect("['abc', 'd']", "other=1", "1 1 1/1 0 0");
    expect("['001', '000']", "1=wall other=2", "2 2 X/2 2 2");
    expect("[['a', 'b']]", "other=1", "1 1");
    expect("[a,b]", "other=1", "1 1 1 1 1~brackets and commas were read as cells");
    expect("let m = r#\"\nS..\n##M\nG..\n\"#;", "M=-8", KEEP);
    expect("local m = [[\nS..\n##M\nG..\n]]", "M=-8", KEEP);
    expect("m = [list('S..'), list('##M'), list('G..')]", "M=-8", KEEP);
    expect("m[0] = \"S..\";\nm[1] = \"##M\";\nm[2] = \"G..\";", "M=-8", KEEP);
    expect("rows:\n  - \"S..\"\n  - \"##M\"\n  - \"G..\"\n", "M=-8", KEEP);
    expect("a = 'S.G'\nb = 'SMG'", "M=-8", "0 0 0 | 0 -8 0");
    expect("char m[] = \"1111\"\\\n \"1  2\"\\\n \"1 11\";", "1=wall 2=5",
           "X X X X/X 0 0 5/X 0 X X");
    expect("rows:\n  - S..\n  - \"##M\"\n", "M=-8", "X X -8~all else was skipped");
    expect("m = ['S..', '##M'][::-1]", "M=-8", "!never run");
    expect("m = ['S..', '##M']\nm.reverse()", "M=-8", "!2:1: `m.reverse`");
    expect("m = mirror(['S..', '##M', 'G..'])", "M=-8", KEEP "~`mirror` was not run");
}

TEST(tiles_stand_in_every_form_of_numbers) {
    static const char *const texts[] = {
        "sep=;\n1;1;1\n2;2;3\n1;1;1\n",
        "a,b,c\n1,1,1\n2,2,3\n1,1,1\n",
        "See S.G:\n```csv\n1,1,1\n2,2,3\n1,1,1\n```\n",
        "1.0 1.0 1.0\nnan wall 3e0\n1 1 1",
        "3 3\n1 1 1\n2 2 3\n1 1 1\n",
        "| 1 | 1 | 1 |\n| 2 | 2 | 3 |\n| 1 | 1 | 1 |",
        "<tr><td>1<td>1<td>1<tr><td>2<td>2<td>3<tr><td>1<td>1<td>1",
        "ncols 3\nnrows 3\nNODATA_value -9\n1 1 1\n-9 2 3\n1 1 1",
        "/*\n###\n#.#\n*/\nint m[3][3] = {{1,1,1},{2,2,3},{1,1,1}};\nputs(\"...\"); puts(\"###\");",
        "m = [[1,1,1],[2,2,3],[1,1,1]]\nnames = ['S..', '..G']",
        "_ = 1\nm = [[_,_,1],[2,2,3],[_,_,_]]"};
    for (size_t i = 0; i < DG_COUNT(texts); i++)
        expect(texts[i], "1=0 2=wall 3=-8 _=0", KEEP);
    expect("1 1 1\n2 2\n1 1 1", "other=0", "!row 2 has 2 cells");
    expect("1,1\n2,3O", "other=0", "!2:3: `3O` is not a number");
    expect("[[1,W],[1,1]]", "1=0", "!1:5: `W` is not a number; if it names a tile");
}

TEST(only_a_default_that_may_not_be_meant_gets_a_note) {
    dungeon_read_options options = dungeon_read_defaults();
    options.legend = "M=-8 # ======\n#-----\n# = = =";
    reading plain = read_as_text("S.M\n##G", 7, &options, 0, DG_SCALAR);
    assert_string_equal(plain.grids, "0 0 -8/X X 0");
    assert_string_equal(plain.notes, "");
    free(plain.grids);
    expect("@G>", "@=start >=goal",
           "0 0 0~G is a goal too, by default; an entry such as legend='G=0'");
    expect("@S>", "@=start >=goal", "0 0 0~S is a start too");
    expect("#X.", "M=1", "X X 0~X is a wall too");
    expect("SD", "D=door-red", "0 0~no key for `D=door-red`");
    expect("type hex\nheight 1\nwidth 1\nmap\n.", NULL, "0~the map's type is `hex`");
}

TEST(benchmark_maps) {
    expect("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n", NULL, "0 0 0 X/X X X 0");
    expect("type octile\r\nheight 1\r\nwidth 2\r\nmap\r\n.W\r\n", ".=-1 W=-5", "-1 -5");
    expect("type octile\nheight 2\nwidth 2\nmap\n..\n", NULL,
           "!promises 2 rows of 2 cells, but 1 rows");
    expect("type octile\nheight 2\nwidth 2\nmap\n..\n.\n", NULL, "!of up to 2");
    expect("type octile \nheight 1 \nwidth 2\nmap \n\t.T \n", NULL, "0 X");
    expect("type octile\nheight x\n", NULL, "!2:8: height is `x`");
    expect("type octile\nheight 1\nwidth 1\n.\n", NULL, "!the word map");
}

TEST(tables_of_tiles) {
    expect("-1,12,3\n40,-1,12\n", "-1=0 12=wall 3=-5 40=start", "0 X -5/0 0 X");
    expect("1,0,2,\n1,1,0\n", "0=0 1=wall 2=4 #=wall", "X 0 4/X X 0");
    expect("0,1,2\n1,5,5\n2,5,5\n", "0..9=-1", "-1 -1 -1/-1 -1 -1/-1 -1 -1");
    expect("Level one\n12.0,3\n3,-1\n", "12=1 3=2 -1=3", "1 2/2 3~skipped");
    expect("5,-2147483643,1073741829\n-2147483648,-1,-536870907\n",
           "5=wall 0=7 -536870907=2 other=0", "X X X/7 0 2~flipped");
    expect("12,2147483660,3221225484,\n2147483648,3758096389,4026531845\n",
           "12=wall 0=7 5=1 3758096389=2", "X X X/7 2 1~flipped");
    expect("[[2147483660,1]]", "12=3 1=4", "3 4~flipped");
    expect("1,2147483660\n", NULL, "!outside the range");
    expect("1,4294967295\n", "-1=0 other=1", "!outside the range");
    expect("1,4294967308\n", "other=1", "!outside the range");
    expect("1,2\n", "other=2147483660", "!outside the range");
    expect("10 2\n2 10\n", "10=1 2=-1", "1 -1/-1 1");
    expect("[[1,2],[2,1]]", "1=3 2=wall", "3 X/X 3");
    expect("1,7\n7,-1", "1=0", "!`7` (2), `-1` (1); put");
    expect("[[1]] [[2]]", "1=0 2=-3", "0 | -3");
    expect("<map tiledversion=\"1\">\n1,2\n", "1=0", "!a Tiled map");
}

TEST(unknown_symbols_come_with_a_legend_to_fill_in) {
    expect("#####\n#S'M#\n#M\t.#\n", NULL,
           "!2:3: no meaning is given for `'` (1), `M` (2), `tab` (1); put a number, wall, start, "
           "goal, key, door, lock or required for each ? in legend='U+0027=? M=? tab=?'");
    expect("a\033", "a=1", "!legend='U+001B=?', and add that to the legend");
    expect("\x8f\u0301'\u0301", "a=1", "!'U+008F=? \u0301=? U+0027=?'");
    expect("abcdefghijklmnopqrstuvwxyz", "A=1", "!x=? other=?'");
}

TEST(a_bad_legend_names_its_entry) {
    expect("S.G", "M", "!`M` is not SYMBOL=MEANING");
    expect("S.G", "M=?", "!needs a meaning");
    expect("S.G", "M=-1,N=2", "!Spaces go between");
    expect("S.G", "MM=1", "!one character");
    expect("S.G", "12=1", "!names tile numbers");
    expect("S.G", "M=1\nN = 2",
           "!in line 2 of the legend, `N` is not SYMBOL=MEANING, with no space");
    expect("S.G", "M=wall:again", "!cannot repeat");
    expect("S.G", "M=0.5", "!scale=10");
    expect("S.G", "M=9999999999", "!outside the range");
}

TEST(a_map_marks_its_ends_and_what_repeats) {
    dungeon_read_options options = dungeon_read_defaults();
    dungeon_input *input;
    options.legend = "~=-0.2:again M=-0.8";
    options.scale = "10";
    assert_int_equal(dungeon_read("S~G\nGMS", 7, &options, &input, NULL), DUNGEON_OK);
    dungeon_options rules = dungeon_defaults();
    dungeon_movement movement = dungeon_movement_defaults();
    dungeon_input_level(input, 0, &rules, &movement);
    const dungeon_movement *marked = rules.movement;
    assert_int_equal(marked->start_count, 2);
    assert_int_equal(marked->goal_count, 2);
    assert_memory_equal(marked->starts, ((dungeon_place[]){{0, 0}, {1, 2}}),
                        2 * sizeof(dungeon_place));
    assert_memory_equal(marked->goals, ((dungeon_place[]){{0, 2}, {1, 0}}),
                        2 * sizeof(dungeon_place));
    for (size_t i = 0; i < 6; i++)
        assert_int_equal(marked->kinds[marked->kind_of[i]].flags, i == 1 ? DUNGEON_AGAIN : 0);
    assert_memory_equal(dungeon_input_grid(input, 0)->cells, ((int32_t[]){0, -2, 0, 0, -8, 0}), 24);
    dungeon_input_free(input);
}

TEST(padding_cannot_blow_up) {
    enum { SIDE = 5000 };
    static char text[3 * SIDE + 1];
    memset(text, '.', sizeof text - 1);
    for (size_t i = 0; i < SIDE; i++)
        text[SIDE + 2 * i] = '\n';
    expect(text, NULL, "!differ too much in length");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawn_maps),
        cmocka_unit_test(white_space_is_layout_unless_the_legend_names_it),
        cmocka_unit_test(maps_among_other_text),
        cmocka_unit_test(a_blank_line_ends_a_map_where_spaces_are_walls),
        cmocka_unit_test(a_row_that_code_repeats_is_refused),
        cmocka_unit_test(maps_in_source_code),
        cmocka_unit_test(tiles_stand_in_every_form_of_numbers),
        cmocka_unit_test(only_a_default_that_may_not_be_meant_gets_a_note),
        cmocka_unit_test(benchmark_maps),
        cmocka_unit_test(tables_of_tiles),
        cmocka_unit_test(unknown_symbols_come_with_a_legend_to_fill_in),
        cmocka_unit_test(a_bad_legend_names_its_entry),
        cmocka_unit_test(a_map_marks_its_ends_and_what_repeats),
        cmocka_unit_test(padding_cannot_blow_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
