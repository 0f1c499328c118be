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
    expect("\n#S.\r\nX G\r\n\r\n", NULL, "X 0 0/X 0 0");
    expect("S.M\n#\nG", "M=-8 space=wall", "0 0 -8/X X X/0 X X");
    expect("S.\n\n.G", "space=0", "0 0/0 0/0 0");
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
    expect("S.1\n.#.\n.2G\n", NULL, "!1:3: no meaning is given for `1` (1), `2` (1)");
    expect("Sa1\nb#c\nd2G\n", NULL, "!if this is a drawn map, give legend or format=map");
    expect("X X\nX X", NULL, "X X/X X");
}

#define KEEP "0 0 0/X X -8/0 0 0"

TEST(white_space_is_layout_unless_the_legend_names_it) {
    expect("  S..\n  ##M\n  G..\n", "M=-8", KEEP "~the margin");
    expect("S . .\n# # M\nG . .", "M=-8", KEEP "~the spacing");
    expect(" S.\n #G", "space=0", "0 0 0/0 X 0");
    expect("S. \n#G", "space=-1", "0 0 -1/X 0 -1");
    expect("S M\n \nM G", "M=-8", "0 -8 | -8 0");
    expect("S.M\n \nM.G", "M=-8 space=1", "0 0 -8/1 1 1/-8 0 0");
    expect("S,M\n,,G", "M=-8 ,=1", "0 1 -8/1 1 0");
    expect("# S.\n# .G", "M=-8", "!1:1: each line begins with `# `");
    expect("# S.\n# .G", "space=0", "X 0 0 0/X 0 0 0");
    expect("####\n#abcdefg#\n####", "other=1 space=2",
           "X X X X 2 2 2 2 2/X 1 1 1 1 1 1 1 X/X X X X 2 2 2 2 2");
    expect("S\t.G", "other=0", "!1:2: no meaning is given for `tab`");
}

TEST(a_blank_line_ends_a_map_unless_it_is_floor_within_the_only_one) {
    expect("S M\n\nM G", "M=-8 space=wall", "0 X -8 | -8 X 0");
    expect("S G\n\nS#G", "space=1", "0 1 0 | 0 X 0");
    expect("S G\n   \nS#G", "space=1", "0 1 0/1 1 1/0 X 0");
}

TEST(the_padding_of_a_short_line_touches_only_walls) {
    expect("####\n#SG###\n######", NULL, "X X X X 0 0/X 0 0 X X X/X X X X X X");
    expect("S#G\n.\n###", NULL, "!2:2: this line has 1 of the map's 3 columns");
    expect("###\n### #\n#S  G\n#####", NULL, "!1:4: this line has 3");
    expect("S,#,G\n.,.\n", "M=1", "!2:4: this line has 2");
    expect("S,#,G\n.,.,\n", "M=1", "0 X 0/0 0 0");
    expect("S#G\n.", "space=wall", "0 X 0/0 X X");
    expect("S#G\n.", "space=0", "0 X 0/0 0 0");
}

TEST(a_ruled_line_or_a_title_parts_two_maps) {
    expect("S.G\n---\nS#G\n= =\nSG", "other=1", "0 0 0 | 0 X 0 | 0 0");
    expect("S.G\n---\nS#G", "-=2", "0 0 0/2 2 2/0 X 0");
    expect("SG\n##\n**\n##\nSG", "other=1", "0 0/X X | X X/0 0");
    expect("SG\n##\nL10\n##\nSG", "other=1", "0 0/X X | X X/0 0");
    expect("Caves\nS...G", NULL, "0 0 0 0 0~skipped as a title");
    expect("Caves\nS...G\n.....", "other=1", "!1:1: this line may be a title or a row");
    expect("2,0\n0,3\n\n2,1\n1,3", "1=wall other=0", "0 0/0 0 | 0 X/X 0");
    expect("2,0\r\r\n0,3\r\r\n", "other=0", "0 0/0 0");
}

TEST(a_line_that_looks_like_a_map_is_never_skipped) {
    expect("S#G", NULL, "0 X 0");
    expect("1,3\nS#G", NULL, "0 X 0~line 1 was skipped");
    expect("7 7 7\n###\n#.#", NULL, "X X X/X 0 X");
    expect("3,5\n#####\n#@#E#\n#####", NULL, "!3:2: no meaning is given for `@`");
    expect("1,2,3\n4,5,6\n\n#S#G#", NULL, "!4:1: `#S#G#` looks like a row of a map");
    expect("[[1,2],[3,4]]\n#S#G#", NULL, "!2:1: `#S#G#` looks like a row of a map");
    expect("a = ['S.', '.G']\n#S#G#", "M=1", "!2:1: `#S#G#` looks like a row of a map");
    expect("/*\n#S#G#\n*/\n# S to G\n[[1,2],[3,4]]", NULL, "1 2/3 4");
}

TEST(in_code_a_level_is_what_holds_an_end) {
    expect("a = ['#.', '.#']\nb = ['~S', 'G~']", "other=1", "1 0/0 1~line 1 were skipped");
    expect("a = ['#.', '.#']\nopen('log')", "M=1", "X 0/0 X");
    expect("a = ['#.', '.#']\nb = ['..', '.#']", "M=1", "!2:7: 2 lists or strings could be");
    expect("[['#.', '.#'], ['S.', '.G']]", "M=1", "X 0/0 X | 0 0/0 0");
    expect("m = ['S.G']\nif c in ('#', 'G'): say('Game over', 'Go')", "other=1", "0 0 0");
    expect("m = ['S.G']\nstop = c in b'G#'\nplay(order=['S', 'm'])", "other=1", "0 0 0");
    expect("[['S', '||'], ['.', 'G']]", "M=1", "!1:9: this cell has several characters");
    expect("m = [['S', 1], [0, 'E']]", "S=start E=goal 1=wall 0=2", "0 X/2 0");
    expect("all = [['#.', '.#'], ['S.', '.G']]", "M=1", "X 0/0 X | 0 0/0 0");
    expect("a = ['#$', '.#']\nb = ['S.', '.$']", "$=required", "X 0/0 X | 0 0/0 0");
    expect("all = [[[0,1],[1,0]], [[2,1],[0,3]]]", "1=wall 0=0 2=start 3=goal",
           "0 X/X 0 | 0 X/0 0");
    expect("level1 = 'S.G'\nlevel2 = 'S#G'", NULL, "0 0 0 | 0 X 0");
    expect("#define CAVE \"S#G\"", NULL, "0 X 0");
    expect("a = [[0,1],[1,0]]\nb = [[2,1],[0,3]]", "1=wall 0=0 2=start 3=goal",
           "0 X/0 0~`a` on line 1 was skipped");
}

TEST(a_map_in_a_comment_counts_only_if_none_stands_outside) {
    static const char *const marks[] = {"--", "%", "#", "//"};
    for (size_t i = 0; i < DG_COUNT(marks); i++) {
        const dg_words comment = dg_words_of("%s old = {'S#',\n%s '#G'}", marks[i], marks[i]);
        expect(comment.text, "M=1", "0 X/X 0");
        expect(dg_words_of("a = {'S.G'}\n%s", comment.text).text, "M=1", "0 0 0~comment on line 2");
    }
}

TEST(stored_maps_are_read_as_they_were) {
#define STORED "dungeon level 1\nmap\n"
    expect(STORED "@G>", "@=start >=goal", "0 0 0");
    expect(STORED "S#G\n.", NULL, "0 X 0/0 0 0");
    expect(STORED "SG\n--\nSG", "other=1", "0 0/1 1/0 0");
    expect(STORED "SG\n\nSG", "space=1", "0 0/1 1/0 0");
    expect(STORED "a = ['#.', '.#']\nb = ['~S~', '~G~']", "other=1", "X 0/0 X");
    expect(STORED "a = ['S#G']\nb = ['~#', '.~']", "other=1", "0 X 0~others look more like a map");
    expect(STORED "l0 = ['S#']\nl1 = ['..', '#G']", "M=1", "0 X/0 0/X 0");
    expect(STORED "m = ['S.\\n..', '#.\\n#G']", "M=1", "0 0/0 0/X 0/X 0");
    expect(STORED "all = [['ab', 'cd'], ['S.', '.G']]", "other=1", "0 0/0 0");
    expect(STORED "m='Sab'", "other=1", "1 1 1 0 1 1 1");
    expect(STORED "S.G\n\ncap 2", "M=1", "0 0 0");
    expect(STORED "2,0\n\n0,3", "other=0", "0 0/0 0");
    expect("dungeon level 2\nmap\nS.G\n\ncap 2", "M=1", "!5:1: this setting stands after");
    expect("dungeon level 2\nmap\n1,2\nfloor 0", NULL, "!4:1: this setting stands after");
}

TEST(a_row_that_code_repeats_is_refused) {
    expect("B = ['#' * 3,\n 'S#G',\n '#' * 3]", "M=-8", "!1:7: code repeats this string");
    expect("B = ['S#G', '...', 3 * '#']", "M=-8", "!code repeats this string");
    expect("let b = ['#'.repeat(3), 'S#G', '...'];", "M=-8", "!code repeats this string");
    expect("B = ['#' + 'S.G' + '#']", "M=-8", "!code repeats this string or adds to it");
    expect("B = ['##',\n'S.'\n'.G',\n'##']", "M=-8", "!2:5: a comma is missing");
    expect("B = ['###'\n'S.G',\n'###']", "M=-8", "!1:11: a comma is missing");
    expect("B = [['S' '.', '#'], ['#', 'G', '#']]", "M=-8", "!1:10: a comma is missing");
    expect("B = ['S' + '.' * 2, '##M', 'G..']", "M=-8", "!code repeats this string");
    expect("print('=' * 9)\nB = ['S..', '##M', 'G..']", "M=-8", KEEP);
    expect("B = ['*.S', 'G.*']", "*=1", "1 0 0/0 0 1");
}

TEST(maps_among_other_text) {
    expect("sep=;\nS;.;.\n#;#;M\nG;.;.\n", "M=-8", KEEP);
    expect("| S | . | . |\n|---|---|---|\n| # | # | M |\n| G | . | . |", "M=-8", KEEP);
    expect("\"Keep\"\n\"S\",\".\"\n\"#\",\"G\"", "M=-8", "0 0/X 0");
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
    expect("['abc', 'd']", "other=1 space=0", "1 1 1/1 0 0");
    expect("['001', '000']", "1=wall other=2", "2 2 X/2 2 2");
    expect("[['a', 'b']]", "other=1", "1 1");
    expect("[a,b]", "other=1", "!1:1: this line looks like code");
    expect("let m = r#\"\nS..\n##M\nG..\n\"#;", "M=-8", KEEP);
    expect("local m = [[\nS..\n##M\nG..\n]]", "M=-8", KEEP);
    expect("m = [list('S..'), list('##M'), list('G..')]", "M=-8", KEEP);
    expect("m[0] = \"S..\";\nm[1] = \"##M\";\nm[2] = \"G..\";", "M=-8", KEEP);
    expect("rows:\n  - \"S..\"\n  - \"##M\"\n  - \"G..\"\n", "M=-8", KEEP);
    expect("add('S.');\nadd('#');\nadd('.G');", "space=0", "0 0/X 0/0 0");
    expect("a = 'S.G'\nb = 'SMG'", "M=-8", "0 0 0 | 0 -8 0");
    expect("char m[] = \"1111\"\\\n \"1  2\"\\\n \"1 11\";", "1=wall 2=5",
           "X X X X/X 0 0 5/X 0 X X");
    expect("rows:\n  - S..\n  - \"##M\"\n", "M=-8", "!2:3: no meaning is given for `-`");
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

TEST(a_default_holds_until_the_legend_replaces_it) {
    dungeon_read_options options = dungeon_read_defaults();
    options.legend = "M=-8 # ======\n#-----\n# = = =";
    reading plain = read_as_text("S.M\n##G", 7, &options, 0, DG_SCALAR);
    assert_string_equal(plain.grids, "0 0 -8/X X 0");
    assert_string_equal(plain.notes, "");
    free(plain.grids);
    expect("@G>", "@=start >=goal", "!1:2: no meaning is given for `G` (1); once the legend");
    expect("@SG", "@=start other=4", "0 4 0");
    expect("SD", "D=door-red", "0 0~no key for `D=door-red`");
    expect("type hex\nheight 1\nwidth 1\nmap\n.", NULL, "!1:6: the map's type is `hex`");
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
        cmocka_unit_test(a_blank_line_ends_a_map_unless_it_is_floor_within_the_only_one),
        cmocka_unit_test(the_padding_of_a_short_line_touches_only_walls),
        cmocka_unit_test(a_ruled_line_or_a_title_parts_two_maps),
        cmocka_unit_test(a_line_that_looks_like_a_map_is_never_skipped),
        cmocka_unit_test(in_code_a_level_is_what_holds_an_end),
        cmocka_unit_test(a_map_in_a_comment_counts_only_if_none_stands_outside),
        cmocka_unit_test(stored_maps_are_read_as_they_were),
        cmocka_unit_test(a_row_that_code_repeats_is_refused),
        cmocka_unit_test(maps_in_source_code),
        cmocka_unit_test(tiles_stand_in_every_form_of_numbers),
        cmocka_unit_test(a_default_holds_until_the_legend_replaces_it),
        cmocka_unit_test(benchmark_maps),
        cmocka_unit_test(tables_of_tiles),
        cmocka_unit_test(unknown_symbols_come_with_a_legend_to_fill_in),
        cmocka_unit_test(a_bad_legend_names_its_entry),
        cmocka_unit_test(a_map_marks_its_ends_and_what_repeats),
        cmocka_unit_test(padding_cannot_blow_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
