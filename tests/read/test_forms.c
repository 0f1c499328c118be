/* Inputs as people have them: each gives its cells, or an error with the words that follow "!". */
#include "support/reading.h"
#include "support/unit.h"

#define G "1 -2 3/-4 5 6"

typedef struct example {
    const char *text, *expected;
} example;

static int mismatches(const example *examples, size_t count, const dungeon_read_options *options) {
    int found = 0;
    for (const example *e = examples; e < examples + count; e++) {
        reading r = read_as_text(e->text, strlen(e->text), options, 0, DG_SCALAR);
        if (*e->expected == '!' ? r.status != DUNGEON_BAD_INPUT || !strstr(r.grids, e->expected + 1)
                                : strcmp(r.grids, e->expected) != 0) {
            print_error("input:    %s\nexpected: %s\ngot:      %s\n\n", e->text, e->expected,
                        r.grids);
            found++;
        }
        free(r.grids);
    }
    return found;
}

#define CHECK(options, ...)                                                     \
    do {                                                                        \
        const example examples[] = {__VA_ARGS__};                               \
        assert_int_equal(mismatches(examples, DG_COUNT(examples), options), 0); \
    } while (0)

TEST(literals_of_many_languages) {
    CHECK(
        NULL, {"vector<vector<int>> d{{1,-2,3},{-4,5,6}};", G},
        {"std::array<std::array<int, 3>, 2> d = {{{1,-2,3},{-4,5,6}}};", G},
        {"static const long g[2][3] = { /* top */ {1L, -2L, 3LL,}, {-4, 0x5, +6}, };", G},
        {"int[,] d = new int[2,3] { {1,-2,3}, {-4,5,6} };", G},
        {"var d = new[] { new[] {1,-2,3}, new int[3] {-4,5,6} };", G},
        {"List.of(List.of(1,-2,3), List.of(-4,5,6))", G},
        {"Arrays.asList(new ArrayList<>(Arrays.asList(1,-2,3)), new "
         "ArrayList<>(Arrays.asList(-4,5,6)));",
         G},
        {"val d = Array(Array(1,-2,3), Array(-4,5,6))", G},
        {"let d: [[i32; 3]; 2] = [[1i32,-2,3_i32],[-4,5,6]];", G},
        {"vec![[1,-2,3].to_vec(), [-4,5,6].to_vec()]", G},
        {"d := [2][3]int{[3]int{1,-2,3}, {-4,5,6}}", G},
        {"const d: number[][] = [[1,-2,3],[-4,5,6]]; // it's 2x3", G},
        {"$d = array(array(1,-2,3), array(-4,5,6));", G}, {"rbind(c(1,-2,3), c(-4,5,6))", G},
        {"(def d [[1 -2 3] [-4 5 6]])", G}, {"A = [1, -2, 3\n     -4, 5, 6]", G},
        {"A = [1 -2 3;\n -4 5 6;\n]", G}, {"A = [1 -2 3 % top\n -4 5 6]", G},
        {"A = [1 -2 3; ...\n -4 5 6]", G},
        {"tensor([[ 1., -2.,  3.],\n [-4.,  5.,  6.]], device='cuda:0')", G},
        {"np.array([np.array([1,-2,3], dtype=int), np.array([-4,5,6])])", G},
        {"[[np.int64(1), np.int64(-2), 3], [-4, 5, 6]]", G}, {"[[ 1 -2\n   3]\n [-4  5\n   6]]", G},
        {">>> d = [\n...   [1,-2,3],\n...   [-4,5,6],\n... ]", G},
        {"assertEquals(7, new Solution().calculateMinimumHP(new int[][]{{1,-2,3},{-4,5,6}}));", G},
        {"int main() { int g[2][3] = {{1,-2,3},{-4,5,6}}; printf(\"%d\", f(g, 2, 3)); return "
         "g[0][1]; }",
         G},
        {"# old = [[9,9]]\nd = [[1,-2,3],[-4,5,6]]\nprint(max(1, d[0][1]))", G},
        {"parse(\"[[1,-2,3],[-4,5,6]]\")", G},
        {"{\"start\": [0, 0], \"size\": [2, 3], \"grid\": [[\"1\",\"-2\",\"3\"],[-4,5,6]]}", G},
        {"grid:\n  - [1,-2,3]\n  - [-4,5,6]\n", G}, {"(1, -2, 3)\n(-4, 5, 6)\n", G},
        {"[1, -2, 3]", "1 -2 3"}, {"np.array([1, -2, 3])", "1 -2 3"}, {"((1, 2),)", "1 2"},
        {"arrayOf(intArrayOf(0))", "0"}, {"[[1_000, 1e3, 2.0]]", "1000 1000 2"},
        {"[[1, None, float('nan')], [np.nan, #, 'X']]", "1 X X/X X X"});
}

TEST(problem_pages_and_several_grids) {
    CHECK(NULL,
          {"The knight's at (0, 0).\nInput: dungeon = [[1,-2,3],[-4,5,6]]\nOutput: 7\nPath: (0,0) "
           "-> (0,1)\n"
           "Input: dungeon = [[0]]\nConstraints: n == dungeon[i].length, -1000 <= dungeon[i][j] <= "
           "1000",
           G " | 0"},
          {"示例 1：\n输入：dungeon = [[1，-2，3]，[-4，5，6]]\n输出：7", G},
          {"**Input:** `dungeon = \\[\\[1,-2,3\\],\\[-4,5,6\\]\\]`", G},
          {"Example #1: [[1]]\nExample #2: [[2]]", "1 | 2"}, {"[[[1,2]],[[3],[4]]]", "1 2 | 3/4"},
          {"cases = [([[1,2]], 1), ([[3],[4]], 1)]", "1 2 | 3/4"},
          {"[{\"in\": [[1,2]], \"out\": 1}, {\"in\": [[3]], \"out\": 1}]", "1 2 | 3"});
}

TEST(slips_in_literals_are_never_skipped) {
    CHECK(NULL, {"[[1,2],[3,4O]]", "!1:11: `4O` is not"}, {"[[l,2],[3,4]]", "!`l` is not"},
          {"[[a,b],[3,4]]", "!`a` is not"}, {"[[1,2,[3,4]]", "!1:"},
          {"[[1,2],3,4]]", "!where a row"}, {"[1,2],[3,4]]", "!matches a bracket"},
          {"[[1,2]],[3,4]", "!outside the brackets"}, {"[1,2],[[3,4]]", "!outside the brackets"},
          {"[[1,2],[3,4]", "!ends inside a grid"}, {"[[1,2],[3,4}}", "!does not match"},
          {"[[1,2],[3,4]]]", "!closes nothing"}, {"[[5 % 2,\n1]]", "!`%`"}, {"[[1,,2]]", "!empty"},
          {"[[1, 2 -3]]", "!comma"}, {"[[1 - 2]]", "!`-` is not"}, {"[[1+2]]", "!`1+2` is not"},
          {"[[1,2],[]]", "!0 cells"}, {"[]", "!no cells"}, {"[[1]]\n[[]]\n", "!no cells"},
          {"[[1]]\n[[2]", "!ends inside"}, {"[[[1]],[[2]]", "!is closed"}, {"[[0]*3]*2", "!"},
          {"[[1,2]] * 2", "!never run"}, {"vec![vec![0; 4]; 3]", "!repeat"},
          {"np.array([1,2,3,4]).reshape(2,2)", "!shape is unclear"},
          {"int g[2][2] = {1,2,3,4};", "!shape is unclear"},
          {"matrix(c(1,2,3,4), nrow=2)", "!shape is unclear"},
          {"[1,2,\n3,4]", "!one row or several"}, {"{{010,1}}", "!octal"}, {"[[pow(2,3),1]]", "!"},
          {"[[1,2],\n ...,\n [3,4]]", "!left out"}, {"[[true,1]]", "!`true`"},
          {"[[0xL]]", "!`0xL` is not"}, {"[[1,2] # [3,4]]", "!ends inside"},
          {"-np.array([[1,2],[3,4]])", "!never run"});
}

TEST(tables_of_many_makers) {
    CHECK(NULL, {"1\t-2\t3\r-4\t5\t6\r", G}, {"1, -2, 3,\n\n-4, 5, 6,\n", G},
          {"1;-2;3;;\n;;;;\n-4;5;6;;", G}, {",,,\n,1,-2,3\n,-4,5,6\n", G},
          {"1 –2 3\n−4\u00a05 6.0\n", G}, {"'1','-2','3'\n'-4','5','6'", G},
          {"┌───┬────┬───┐\n│ 1 │ -2 │ 3 │\n├───┼────┼───┤\n│-4 │  5 │ 6 │\n└───┴────┴───┘", G},
          {"|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 | **1** | -2 | 3 |\n|  1 | -4 "
           "| 5 | 6 |",
           G},
          {"   0  1  2\n0  1 -2  3\n1 -4  5  6\n\n[2 rows x 3 columns]\n", G},
          {"     [,1] [,2] [,3]\n[1,]    1   -2    3\n[2,]   -4    5    6\n", G},
          {"\"V1\" \"V2\" \"V3\"\n\"1\" 1 -2 3\n\"2\" -4 5 6\n", G},
          {"Level 2 damage map\nA B C\n1 -2 3\n-4 5 6\n", G},
          {"Level 2 [draft],,\nx,y,z\n1,-2,3\n-4,5,6\n", G},
          {"Exported 2024-01-05 10:00\n\n1;-2;3\n-4;5;6\nEnd of report\n", G},
          {"id,a,b,c\n1,1,-2,3\n2,-4,5,6\n", G}, {"north,1,-2,3\nsouth,-4,5,6\n", G},
          {"1 (K)\t-2\t3\n-4\t5\t6 (P)\n", G}, {"1 (K) -2 3\n-4 5 6(P)\n", G},
          {"# made by hand\n1 -2 3\n# halfway\n-4 5 6\n", G}, {"```\n1 -2 3\n-4 5 6\n```\n", G},
          {"# 1 2\n3 # 4\n", "X 1 2/3 X 4"}, {"X,X\n1,NA\n", "X X/1 X"},
          {"damage\n5\n-6\n", "5/-6"}, {"7", "7"}, {"d =\n\n  1 -2  3\n -4  5  6\nOutput: 4\n", G},
          {"1,0\n# one\n# two\n# three\n", "1 0"}, {"－１２,３", "-12 3"},
          {"\"1,234,567\",\"1,000\"\n", "1234567 1000"}, {"1.000,00;2.000\n", "1000 2000"},
          {"1'000;2\n", "1000 2"}, {"1.000 2.000\n3.000 -4.000\n5.000 6.000", "1 2/3 -4/5 6"});
}

TEST(slips_in_tables_are_never_skipped) {
    CHECK(NULL, {"l,2,3\n4,5,6\n", "!1:1: `l` is not"}, {"a,2,3\n4,5,6\n", "!1:1: `a` is not"},
          {"O,O\n4,5\n", "!`O` is not"}, {"1O\n5\n", "!`1O` is not"},
          {"1 2O 3\n4 5 6\n", "!`2O` is not"}, {",1,2\n4,5,6\n7,8,9\n", "!1:1: the cell is empty"},
          {"1,2,3\n4,5,\n", "!2:5: the cell is empty"}, {"1,2,3\n4,5\n", "!row 2 has 2 cells"},
          {"1\t2\t3\n4\t\t6\n", "!empty"}, {"#DIV/0!,2\n3,4\n", "!`#DIV/0!`"},
          {"1,2\n#oops,4\n", "!`#oops`"}, {"1\n#REF!\n2\n", "!`#REF!`"},
          {"about 5\n6\n", "!header=yes"}, {"1,2,3\nfoo,8\n", "!`foo`"},
          {"   a  b\n5  1  2\n9  3  4\n", "!index=yes or index=no"}, {"1,2,3\n4;5;6\n", "!2:1"},
          {"1,2\nsecond grid\n3,4\n", "!more rows follow"}, {"1,2\nfoo,bar\n", "!`foo`"},
          {"a,b,c\n", "!no grid"}, {"a,b,c\n1,2\n3,4\n", "!the header names 3"},
          {"-1,(2)\n", "!`(2)`"}, {"1,2-\n", "!`2-`"},
          {"\"1,000\",2\n", "!decimal=point or decimal=comma"},
          {"1.000;2\n", "!decimal=point or decimal=comma"}, {"1,2147483648\n", "!range"},
          {"1,-2147483648\n", "!range"}, {"1,1e999999999999\n", "!range"},
          {"row,a,b\nr1,1,2\nTotal,1,2\n", "!sum up"}, {"a,b,Total\n1,2,3\n", "!sum up"},
          {"id,a\n7,1\n3,2\n", "!index=yes or index=no"}, {"1,2\n3,\x1b[2J\n", "!\\x1b[2J"},
          {"1 2 ... 8\n3 4 ... 9\n", "!left out"});
}

TEST(contest_input_and_esri_grids) {
    CHECK(NULL, {"2 3\n1 -2 3\n-4 5 6\n1 1\n0\n0 0\n", G " | 0"}, {"2 3\n1 -2 3 -4 5 6\n", G},
          {"1\n\n2 3\n1 -2 3\n-4 5 6", G}, {"3\n1 2 3\n4 5 6\n7 8 9\n", "1 2 3/4 5 6/7 8 9"},
          {"2\n1 2\n3 4\n", "1 2/3 4"}, {"5 2\n1 2\n3 4\n", "5 2/1 2/3 4"},
          {"2 3\n1 2 3\n4 5\n", "!3:1: row 2 has 2"}, {"1 3\n1 2 3\n4 5 6\n", "!not a size line"},
          {"2\n1 3\n1 2 3\n", "!2 cases promised, but 1"},
          {"2000000000 2000000000\n1\n", "!promised"},
          {"ncols 3\nnrows 2\nxllcorner 0\ncellsize 1\n.1E+01\n\n-2\n3\n-4 5\n6\n", G},
          {"NROWS 1\r\nNCOLS 2\r\nNODATA_value -3.4028235e+38\r\n-3.4028235E38 1\r\n", "X 1"},
          {"ncols 2\nnrows 2\n1 2 3\n", "!4 cells (2x2), but 3"},
          {"ncols 1\nnrows 1\n1 2\n", "!more follow"}, {"ncols 2\n1 2\n", "!without nrows"},
          {"ncols 99999999999\nnrows 1\n", "!must be 1 to"});
}

TEST(options_settle_what_is_unclear) {
    dungeon_read_options o = dungeon_read_defaults();
    o.scale = "100";
    CHECK(&o, {"0.29,-0.29,0.295,-0.295,1e-30,-1e-30", "29 -29 29 -30 0 -1"},
          {"0,5;1,25", "50 125"}, {"21474837,0", "!once scaled"});
    o.scale = "-0.1";
    o.wall = "-9999.0";
    CHECK(&o, {"[[30, 31, -31, -9999]]", "-3 -4 3 X"});
    o = dungeon_read_defaults();
    o.header = o.index = DUNGEON_YES;
    CHECK(&o, {"9,8,7,6\n5,1,-2,3\n4,-4,5,6\n", G}, {"A title\n9,8,7,6\n5,1,-2,3\n4,-4,5,6\n", G},
          {"n,a,b,c\n5,1,-2,3\n4,-4,5,6\n", G});
    o.header = o.index = DUNGEON_NO;
    CHECK(&o, {"a,b\n1,2\n", "!`a` is not"}, {",0,1\n0,1,2\n1,3,4\n", "!empty"});
    o = dungeon_read_defaults();
    o.decimal_comma = DUNGEON_YES;
    CHECK(&o, {"1.000;2,000\n", "1000 2"});
    o = dungeon_read_defaults();
    o.format = DUNGEON_FORMAT_TABLE;
    CHECK(&o, {"2 2\n0 -6\n-2 0\n", "2 2/0 -6/-2 0"});
}

TEST(limits_are_stated) {
    static char deep[100001], digits[1001];
    memset(deep, '[', sizeof deep - 1);
    memset(digits, '1', sizeof digits - 1);
    CHECK(NULL, {deep, "!limit of 64"}, {digits, "!limit of 400"});
}

static void check_npy(const char *dictionary, const char *cells, size_t size,
                      const char *expected) {
    char file[256] = "\x93NUMPY\3";
    const size_t length = strlen(dictionary);
    file[8] = (char)length;
    memcpy(file + 12 + sprintf(file + 12, "%s", dictionary), cells, size);
    reading r = read_as_text(file, 12 + length + size, NULL, 0, DG_SCALAR);
    assert_contains(r.grids, expected);
    free(r.grids);
}

TEST(npy_headers) {
    check_npy("{'shape': (2L, 1L), \"descr\": '>u2', 'fortran_order': True}", "\1\0\0\2", 4,
              "256/2");
    check_npy("{'descr': '<f2', 'fortran_order': False, 'shape': (2,), }", "\0\xc0\0\x7e", 4,
              "-2 X");
    check_npy("{'descr': '|O', 'fortran_order': False, 'shape': (1, 1), }", "", 0, "type is `|O`");
    check_npy("{'descr': '|i1', 'fortran_order': False, 'shape': (0, 3), }", "", 0, "no cells");
    check_npy("{'descr': '|i1', 'fortran_order': False, 'shape': (1, 1), }", "ab", 2,
              "has 2 bytes");
    check_npy("{'descr': '<i8', 'fortran_order': False, 'shape': (2147483647, 2147483647), }", "",
              0, "cut short");
    check_npy("{'descr': '<i8'}", "", 0, "damaged");
}

static bool claims_bytes(const dg_reader *reader) {
    return dg_starts_with(reader->text, "\x7f");
}

/* After the mark, a row of int8. */
static dungeon_status read_bytes(dg_reader *reader) {
    const dungeon_grid grid =
        dungeon_grid_of(reader->text.at + 1, DUNGEON_INT8, 1, dg_length(reader->text) - 1);
    dg_account_for(reader, reader->text);
    return dg_add_grid(reader, &grid);
}

TEST(any_form_may_be_binary_and_hold_tiles) {
    const dg_form form = {.is_binary = true, .claims = claims_bytes, .read = read_bytes};
    const dg_form *const forms[] = {dg_forms[0], &form, NULL};
    const char bytes[] = {0x7f, 0, 3, 7, 3};
    dungeon_read_options options = dungeon_read_defaults();
    options.legend = "0=0 3=-4 7=goal";
    dg_reader reader;
    int64_t health;
    assert_int_equal(
        dg_open_reader(&reader, (dg_text){bytes, bytes + sizeof bytes}, &options, forms, NULL),
        DUNGEON_OK);
    assert_int_equal(dg_read_all(&reader), DUNGEON_OK);
    dungeon_options rules = dungeon_defaults();
    dungeon_movement movement = dungeon_movement_defaults();
    dungeon_health(dungeon_input_level(reader.input, 0, &rules, &movement), &rules, &health, NULL);
    assert_int_equal(health, 5);
    dg_close_reader(&reader);
}

TEST(code_around_a_literal_must_leave_it_alone) {
    CHECK(NULL, {"10 * np.array([[1,-2,3],[-4,5,6]])", "!never run"},
          {"2*[[1,-2,3],[-4,5,6]]", "!never run"},
          {"np.array([[1,-2,3],[-4,5,6]], dtype=int)[::-1]", "!never run"},
          {"np.flip([[1,-2,3],[-4,5,6]])", "!never run"},
          {"np.array([[1,-2,3],[-4,5,6]]).T", "!never run"},
          {"np.array([[1,-2,3],[-4,5,6]])\n  .transpose()", "!never run"},
          {"base + np.array([[1,-2,3],[-4,5,6]])", "!never run"},
          {"x = 1 - np.array([[1,-2,3],[-4,5,6]])", "!never run"},
          {"np.array([[1,-2,3],[-4,5,6]]) - 1", "!never run"},
          {"np.array([[1,-2,3],[-4,5,6]]) > 0", "!never run"},
          {"list(zip(*[[1,-2,3],[-4,5,6]]))", "!never run"},
          {"sorted([[1,-2,3],[-4,5,6]])", "!never run"},
          {"solve([[1,-2,3],[-4,5,6]][1:])", "!never run"},
          {"[r[::-1] for r in [[1,-2,3],[-4,5,6]]]", "!never run"},
          {"[[1,-2,3],[-4,5,6]].toReversed()", "!never run"},
          {"[np.flip([1,-2,3]), np.flip([-4,5,6])]", "!shape is unclear"},
          {"g = [[1,-2,3],[-4,5,6]]\ng[0][0] = 9\n", "!never run"},
          {"g = np.array([[1,-2,3],[-4,5,6]]); g *= 2", "!never run"},
          {"g = [[1,-2,3],[-4,5,6]]\ng = g[::-1]", "!never run"},
          {"g = [[1,-2,3],[-4,5,6]]\ng.reverse()", "!never run"},
          {"int g[2][3] = {{1,2,3},{4,5,6}}; g[1][1] = 0;", "!never run"},
          {"np.array([[1,-2,3],[-4,5,6]]) @ m", "!never run"},
          {"np.array(np.flip([[1,-2,3],[-4,5,6]]))", "!never run"},
          {"A = [1 2; 3 4]'", "!never run"}, {"[1 2; 3 4] .* 10", "!never run"},
          {"[1 2 3]'", "!never run"}, {"np.flip([1,2,3])", "!never run"},
          {"cbind(c(1,2), c(3,4))", "!as columns"});
    CHECK(NULL, {"print(Solution().calculateMinimumHP([[1,-2,3],[-4,5,6]]) + 1)", G},
          {"np.array([[1,-2,3],[-4,5,6]]).tolist()", G}, {"**Input:** [[1,-2,3],[-4,5,6]]", G},
          {"**[[1,-2,3],[-4,5,6]]** is the grid", G}, {"- [[1,-2,3],[-4,5,6]]", G},
          {"Example 1 - [[1,-2,3],[-4,5,6]] -> 7", G}, {"* [[1,-2,3],[-4,5,6]]", G},
          {"[[1,-2,3],[-4,5,6]] // 2 rows", G}, {"'[[1,-2,3],[-4,5,6]]'", G},
          {"grid = '[[1,-2,3],[-4,5,6]]' # it's here", G}, {"| [[1,-2,3],[-4,5,6]] | 7 |", G},
          {"It is [[1,-2,3],[-4,5,6]]. Then we go on.", G}, {"solve(&[[1,-2,3],[-4,5,6]])", G},
          {"g = [[1,-2,3],[-4,5,6]]\ng = np.array(g)\nprint(g[0][0])", G},
          {"g = [[1,-2,3],[-4,5,6]]\ndef f(g):\n    g[0][0] = 1\n", G},
          {"pd.DataFrame([[1,-2,3],[-4,5,6]])", G}, {"json.loads(\"[[1,-2,3],[-4,5,6]]\")", G},
          {"(see [[1,-2,3],[-4,5,6]])", G},
          {"[[1,-2,3],[-4,5,6]].iter().map(|r| r.to_vec()).collect()", G},
          {"[[1,-2,3],[-4,5,6]] => 7", G}, {"f([[1,-2,3],[-4,5,6]]) == 7", G},
          {"/* [[1,-2,3],[-4,5,6]] */", G}, {"'[[1,-2,3],\\n [-4,5,6]]'", G},
          {"[[1, pd.NA]]", "1 X"});
}

/* The grid is read as it is written, with exactly these notes. */
static void expect_notes(const char *text, const char *notes) {
    reading r = read_as_text(text, strlen(text), NULL, 0, DG_SCALAR);
    assert_string_equal(r.grids, G);
    assert_string_equal(r.notes, notes);
    free(r.grids);
}

#define L "[[1,-2,3],[-4,5,6]]"
#define NOT_RUN(name) "`" name "` was not run; the grid was read as it is written\n"

TEST(a_call_that_is_not_known_by_its_whole_name_gets_a_note) {
    expect_notes("np.add(" L ", 5)", NOT_RUN("np.add"));
    expect_notes("print(minHP(" L ") + 1)", NOT_RUN("minHP"));
    expect_notes("protagonist_health(" L ")", NOT_RUN("protagonist_health"));
    expect_notes("np.array_split(" L ", 2)", NOT_RUN("np.array_split"));
    expect_notes("np.log(" L ")", NOT_RUN("np.log"));
    expect_notes("Array.from(" L ", turn)", NOT_RUN("Array.from"));
    expect_notes("[[1,abs(-2),3],[-4,5,abs(6)]]", NOT_RUN("abs"));
    expect_notes("new_grid(np.array(" L "))", NOT_RUN("new_grid"));
    expect_notes("np.array(" L ").clip(0)", NOT_RUN(".clip"));
    expect_notes("np.array(" L ").astype(bool)", NOT_RUN(".astype"));
    expect_notes("np.array(" L ").astype(np.uint32)", NOT_RUN(".astype"));
    expect_notes(L ".map(r => r.reverse())", NOT_RUN(".map"));
    expect_notes("g = " L "\nprint(np.add(g, 5))", NOT_RUN("np.add"));
    expect_notes("[make_row(1,-2,3), make_row(-4,5,6)]", NOT_RUN("make_row"));
    expect_notes("[negated_list([1,-2,3]), negated_list([-4,5,6])]", NOT_RUN("negated_list"));
}

TEST(a_call_that_is_known_to_keep_the_grid_gets_none) {
    expect_notes("print(Solution().calculateMinimumHP(" L "))", "");
    expect_notes("protagonist_health = " L "\nprint(len(protagonist_health))", "");
    expect_notes("np.array(" L ").astype(np.int64).tolist()", "");
    expect_notes("g = " L "\nconsole.log(Math.max(1, g[0][0]))", "");
    expect_notes("g = " L "\nWe cross g. Then m == g.length", "");
    expect_notes("std::vector<std::vector<int>>(" L ")", "");
}

TEST(julia_joins_columns_with_two_semicolons) {
    CHECK(NULL, {"[-1; -2;; -3; -4]", "!1:8: in Julia"}, {"[1;; 2;; 3]", "!Julia"},
          {"[1 2;;\n 3 4]", "!Julia"}, {"[1 2;;; 3 4]", "!Julia"}, {"[1; 2;;]", "1/2"},
          {"[1 -2 3;; -4 5 6]", G});
}

TEST(dashes_between_bars_are_walls_unless_they_rule_the_table) {
    CHECK(NULL, {"|1|2|\n|3|4|\n|--|--|\n|5|6|\n", "1 2/3 4/X X/5 6"},
          {"1|2\n3|4\n--|--\n", "1 2/3 4/X X"}, {"| 1| 2|\n| 3| 4|\n|--| --|\n", "1 2/3 4/X X"},
          {"|a|b|\n|--|--|\n|1|2|\n|--|--|\n|3|4|\n", "1 2/X X/3 4"},
          {"|--|--|\n|10|20|\n|--|--|\n|30|40|\n|--|--|\n", "10 20/30 40"},
          {"|1|2|\n|3|4|\n|---|---|\n|5|6|\n", "1 2/3 4/5 6"});
}

TEST(grids_in_comments_html_and_latex) {
    CHECK(NULL,
          {"# Given:\n#\n# 1 (K)\t-2\t3\n# -4\t5\t6 (P)\n#\n# find it\ndef f(d):\n    dp = [[0] * "
           "3 for _ in d]\n    return 1\n",
           G},
          {"// +---+----+---+\n// | 1 | -2 | 3 |\n// +---+----+---+\n// |-4 |  5 | 6 |\nint x = 1;",
           G},
          {"> 1 -2 3\n> -4 5 6\n", G}, {"/*\n1 -2 3\n-4 5 6\n*/\nclass A {}", G},
          {"\"\"\"\n1,-2,3\n-4,5,6\n\"\"\"\n", G}, {"# [[1,-2,3],\n#  [-4,5,6]]\n", G},
          {"/**\n * [\n *  [1,-2,3],\n *  [-4,5,6]\n * ]\n */", G},
          {"> [[1,-2,3],\n> [-4,5,6]]", G}, {"# 9 9\n# 9 9\nd = [[1,-2,3],[-4,5,6]]", G},
          {"# 1 2\n# 3 4\n5 6 7\n", "X 1 2/X 3 4/5 6 7"}, {"# 1 2 3\n# 4 5O 6\n", "!2:5: `5O`"},
          {"<p>Level 2</p><TABLE>\n<tr><th>a</th><th>b</th><th>c</th></tr>\n<tr>\n <td><b>1</b> "
           "(K)</td>\n <td>&minus;2</td>\n <td>3</td></tr><!-- <tr><td>9 "
           "--><tr><td>-4<td>5<td>6</TABLE><p>7</p>",
           G},
          {"<table><tr><td>menu</td></tr></table><table><tr><td>1</td></tr></"
           "table><table><tr><td>2</td></tr></table>",
           "1 | 2"},
          {"<table><tr><td>1</td><td>2</td></tr>\n<tr><td>3</td><td>4O</td></tr></table>",
           "!2:19: `4O`"},
          {"<tr><td colspan=\"2\">1</td></tr>", "!spans"},
          {"<tr><td>1</td><td>2<sup>3</sup></td></tr>", "!is not a number"},
          {"\\begin{tabular}{|c|c|c|}\\hline\n\\textbf{1} & $-$2 & 3 \\\\[2pt] \\hline % "
           "9\n\\cellcolor{red!20} -4 & 5 & 6 \\\\ \\hline\n\\end{tabular}",
           G},
          {"2\\begin{pmatrix}1&2\\end{pmatrix}", "!changes the matrix"},
          {"\\begin{pmatrix}1&2\\end{pmatrix}^T", "!changes the matrix"},
          {"\\begin{matrix}1&\\frac12\\end{matrix}", "!`\\frac`"},
          {"\\begin{matrix}1&2", "!\\end"});
}

TEST(what_stands_around_and_between_rows) {
    CHECK(
        NULL, {"1 -2 3 top row\n-4 5 6 bottom row\n", G}, {"1 -2 3 # row 1\n-4 5 6 // row 2\n", G},
        {"a,b,c,note\n1,-2,3,\n-4,5,6,odd\n", G}, {",a,b,c,note\n0,1,-2,3,fine\n1,-4,5,6,odd\n", G},
        {"1,2,foo\n4,5,6\n", "!`foo`"}, {"1,2,3\n4,5,foo\n", "!`foo`"}, {"1,2,foo\n", "!`foo`"},
        {"1,2,a,3\n4,5,b,6\n", "!`a`"}, {"1,2,top\n4,5,Total\n", "!sum up"},
        {"1,(2),3\n(4),5,6\n", G}, {"(4) (5)\n(6) (7)\n", "-4 -5/-6 -7"},
        {"5 (3) 7 (2)\n1 (1) 2 (2)\n", "!`(3)`"},
        {"A =\n\n 1 2\n 3 4\n\nB =\n\n 5 6 7\n", "1 2/3 4 | 5 6 7"},
        {"# map A\n1 2\n# map B\n3 4\n", "1 2 | 3 4"},
        {"# name: A\n# type: matrix\n 1 2\n\n\n# name: B\n# type: matrix\n 3 4 5\n", "1 2 | 3 4 5"},
        {"Columns 1 through 2\n\n1 2\n\nColumns 3 through 4\n\n3 4\n", "!blocks of columns"},
        {"   a  b  \\\n0  1  2\n\n   c\n0  3\n", "!blocks of columns"},
        {"1 2 3\n4 5 6\n# with 8 more rows\n", "!left out"},
        {"| 1 | -2 | 3 |\n| -- | -- | -- |\n| -4 | 5 | 6 |\n", G},
        {"| 1 | 2 |\n|---|---|\n| -- | -- |\n", "1 2/X X"},
        {"|--|--|\n|10|20|\n|--|--|\n", "10 20"}, {"012\n300\n", "!format=table"},
        {"101\n205\n", "101/205"}, {"2\n3\n1 -2 3\n-4 5 6\n", G}, {"1\n2\n3\n1 -2 3 -4 5 6\n", G},
        {"ncols 2\nnrows 1\n2,000 -3.000\n", "2 -3"});
}

TEST(known_formats_are_refused_by_name) {
    CHECK(NULL, {"<map tilewidth=\"8\"><data>\n1,2,\n3,4\n</data></map>", "!Tiled"},
          {"{\"layers\":[{\"data\":[1,2]}],\"tiledversion\":\"1\"}", "!Tiled"},
          {"{\"url\":\"https://ldtk.io\",\"a\":[[1,2]]}", "!LDtk"},
          {"  (0, 1)\t5\n  (2, 0)\t-3\n", "!sparse"},
          {"# name: S\n# type: sparse matrix\n# nnz: 2\n1 1 5\n2 2 6\n", "!sparse"},
          {"%%MatrixMarket matrix array integer general\n2 1\n1\n2\n", "!by columns"},
          {"P2\n2 2\n9\n1 2\n3 4\n", "!Netpbm"}, {"P1 P2 P3\n1 -2 3\n-4 5 6\n", G});
}

TEST(a_skip_that_could_matter_has_a_note) {
    static const example examples[] = {
        {",,\n1,2,3\n", "line 1 is a row of empty cells"},
        {"1,2\n\n3,4\n", "line 2 is blank"},
        {"| 1 | 2 |\n| -- | -- |\n| 3 | 4 |", "Markdown's line"},
        {"g = [[1,2]]\nprint(solve(-g))", "line 2 may change `g`"},
        {"g = [[1,2]]\nh = g * 2", "may change"},
        {"g = [[1,2]]\nshuffle(g)", "`shuffle` was not run"},
        {"g = [[1,2]]\nprint(x * g)", "may change"},
        {"|--|--|\n|1|2|\n|--|--|\n|3|4|", "line 1 and those like it were skipped as borders"},
        {"g = [[1,2]]\nfor row in g:\n row[0] = 1", "may change"},
        {"[1,2]\n\n[3,4]", "line 2 is blank"},
        {"1 -2\n---\n3 4", "line 2 was skipped"},
        {"<tr><th>1<th>2<tr><td>3<td>4", "may be labels"},
        {"101\n205\n", "if each digit is a cell"},
        {"ncols 1\nnrows 1\n-9999\n", "no NODATA"},
        {"1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 [[1,2]]", "the other 17 were skipped"},
        {"// 1 2\n// 3 4\n[[5]]", "since there is a grid in brackets"}};
    for (const example *e = examples; e < examples + DG_COUNT(examples); e++) {
        reading r = read_as_text(e->text, strlen(e->text), NULL, 0, DG_SCALAR);
        assert_contains(r.notes, e->expected);
        free(r.grids);
    }
    reading slip = read_as_text("1,2O,3\n4,5,6\n", 13, NULL, 0, DG_SCALAR);
    assert_null(strstr(slip.grids, "header"));
    free(slip.grids);
}

TEST(a_float_is_scaled_as_the_decimal_that_was_stored) {
    enum { COUNT = 4001 };
    static float singles[COUNT];
    static double doubles[COUNT];
    static int32_t whole[COUNT];
    for (int i = 0; i < COUNT; i++) {
        whole[i] = i - COUNT / 2;
        doubles[i] = whole[i] / 100.0;
        singles[i] = (float)doubles[i];
    }
    dungeon_grid grids[] = {dungeon_grid_of(whole, DUNGEON_INT32, 1, COUNT),
                            dungeon_grid_of(singles, DUNGEON_FLOAT32, 1, COUNT),
                            dungeon_grid_of(doubles, DUNGEON_FLOAT64, 1, COUNT)};
    int64_t healths[3];
    for (size_t g = 0; g < 3; g++) {
        grids[g].scale = g ? 100 : 0;
        grids[g].divisor = 1;
        for (size_t i = 0; i < COUNT; i++)
            assert_int_equal(dg_decode(&grids[g], 0, i), whole[i]);
        assert_int_equal(dungeon_health(&grids[g], NULL, &healths[g], NULL), DUNGEON_OK);
        assert_int_equal(healths[g], healths[0]);
    }
    const uint16_t tenth = 0x2e66; /* 0.09998 */
    dungeon_grid half = dungeon_grid_of(&tenth, DUNGEON_FLOAT16, 1, 1);
    half.scale = 100;
    half.divisor = 1;
    assert_int_equal(dg_decode(&half, 0, 0), 10);
    singles[0] = 0.6999F;
    assert_int_equal(dg_decode(&grids[1], 0, 0), 69);
}

TEST(files_with_more_than_a_grid) {
    CHECK(NULL, {"g = [[1,-2,3],[-4,5,6]]\nif hard:\n    g[0][0] = -50", "!never run"},
          {"int g[2][2]={{1,2},{3,4}};\nfor(int i=0;i<2;i++) g[i][0]-=5;", "!never run"},
          {"int main() { int g[2][3] = {{1,-2,3},{-4,5,6}}; }\nint f(int g[2][3]) { g[0][0] = 1; }",
           G},
          {"int g[3][3] = {{1,2,3},{4,5,6}};", "!the size is `[3][3]`"},
          {"int g[N+1][4] = {{1,2,3},{4,5,6}};", "!the size is `[N+1][4]`"},
          {"int g[N+1][3] = {{1,-2,3},{-4,5,6}};", G},
          {"# Input: [[1,-2,3],[-4,5,6]]\ndirs = [(0,1),(1,0)]\n", G},
          {"1. 1 -2 3\n2. -4 5 6\n", G}, {"0: 1 -2 3\n1: -4 5 6\n", G},
          {"1. 2.\n2. 3.\n", "1 2/2 3"}, {"a,b,Row total\n1,2,3\n", "!sum up"},
          {"Sample Input\n2 3\n1 -2 3\n-4 5 6\nSample Output\n2\n", G},
          {"Input:\n1 -2 3\n-4 5 6\nOutput: 2\n", G}, {"| 1 | \\-2 | 3 |\n| -4 | 5 | 6 |", G},
          {"| a | b |\n|---|---|\n| 1 | 2 |\n| ~~5~~ 4 | 3 |\n", "!4:3:"},
          {"1,-\n2,3\n", "!write 0"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_form_may_be_binary_and_hold_tiles),
        cmocka_unit_test(literals_of_many_languages),
        cmocka_unit_test(problem_pages_and_several_grids),
        cmocka_unit_test(slips_in_literals_are_never_skipped),
        cmocka_unit_test(tables_of_many_makers),
        cmocka_unit_test(slips_in_tables_are_never_skipped),
        cmocka_unit_test(contest_input_and_esri_grids),
        cmocka_unit_test(options_settle_what_is_unclear),
        cmocka_unit_test(limits_are_stated),
        cmocka_unit_test(npy_headers),
        cmocka_unit_test(code_around_a_literal_must_leave_it_alone),
        cmocka_unit_test(a_call_that_is_not_known_by_its_whole_name_gets_a_note),
        cmocka_unit_test(a_call_that_is_known_to_keep_the_grid_gets_none),
        cmocka_unit_test(julia_joins_columns_with_two_semicolons),
        cmocka_unit_test(dashes_between_bars_are_walls_unless_they_rule_the_table),
        cmocka_unit_test(grids_in_comments_html_and_latex),
        cmocka_unit_test(what_stands_around_and_between_rows),
        cmocka_unit_test(known_formats_are_refused_by_name),
        cmocka_unit_test(a_skip_that_could_matter_has_a_note),
        cmocka_unit_test(a_float_is_scaled_as_the_decimal_that_was_stored),
        cmocka_unit_test(files_with_more_than_a_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
