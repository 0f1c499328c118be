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
    expect("S.M\n#\n\nG", "M=-8 space=wall", "0 0 -8/X X X/X X X/0 X X~padded");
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
    expect("S.1\n.#.\n.2G\n", NULL, "!is not a number; if this is a drawn map, give legend or format=map");
    expect("X X\nX X", NULL, "X X/X X");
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
           "!2:3: no meaning is given for `'` (1), `M` (2), `tab` (1); put a number, wall, start "
           "or goal for each ? in legend='U+0027=? M=? tab=?'");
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
    const dungeon_movement *marked = dungeon_input_movement(input);
    assert_int_equal(marked->start_count, 2);
    assert_int_equal(marked->goal_count, 2);
    assert_memory_equal(marked->starts, ((dungeon_place[]){{0, 0}, {1, 2}}),
                        2 * sizeof(dungeon_place));
    assert_memory_equal(marked->goals, ((dungeon_place[]){{0, 2}, {1, 0}}),
                        2 * sizeof(dungeon_place));
    assert_memory_equal(marked->again, "\0\1\0\0\0", 6);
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
        cmocka_unit_test(benchmark_maps),
        cmocka_unit_test(tables_of_tiles),
        cmocka_unit_test(unknown_symbols_come_with_a_legend_to_fill_in),
        cmocka_unit_test(a_bad_legend_names_its_entry),
        cmocka_unit_test(a_map_marks_its_ends_and_what_repeats),
        cmocka_unit_test(padding_cannot_blow_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
