/* The level file, and the parts of a legend's meanings. */
#include "support/reading.h"
#include "support/unit.h"

#define HEAD "dungeon level 1\n"

typedef struct level {
    dungeon_input *input;
    const dungeon_grid *grid;
    dungeon_options options;
    dungeon_movement movement;
} level;

static void open_level(level *l, const char *text, const dungeon_read_options *how) {
    dungeon_error error;
    if (dungeon_read(text, strlen(text), how, &l->input, &error) != DUNGEON_OK)
        fail_msg("%s", error.message);
    l->options = dungeon_defaults();
    l->movement = dungeon_movement_defaults();
    l->grid = dungeon_input_level(l->input, 0, &l->options, &l->movement);
}

static void expect_cells(const char *text, const dungeon_read_options *how, const char *cells) {
    reading r = read_as_text(text, strlen(text), how, 0, DG_SCALAR);
    assert_string_equal(r.grids, cells);
    free(r.grids);
}

static void expect_error(const char *text, const char *words) {
    reading r = read_as_text(text, strlen(text), NULL, 0, DG_SCALAR);
    assert_contains(r.grids, words);
    assert_int_equal(r.status, DUNGEON_BAD_INPUT);
    free(r.grids);
}

TEST(every_rule_reaches_the_level) {
    level l;
    open_level(&l,
               HEAD "\n# rules\ndirections 8\n  floor -3 # low\ncap 40\nrepeat losses\nstep 2\n"
                    "effort 500\nfrom 0,1\nfrom 1, 0\nto 1,1\nmap\n1,2\n3,4\n",
               NULL);
    assert_int_equal(l.options.floor, -3);
    assert_int_equal(l.options.cap, 40);
    assert_int_equal(l.movement.directions, 8);
    assert_int_equal(l.movement.repeat, DUNGEON_REPEAT_LOSSES);
    assert_int_equal(l.movement.step, 2);
    assert_int_equal(l.movement.effort, 500);
    assert_int_equal(l.movement.start_count, 2);
    assert_int_equal(l.movement.goal_count, 1);
    assert_true(dg_is_same_place(l.movement.starts[1], (dungeon_place){.row = 1, .col = 0}));
    assert_true(dg_is_same_place(l.movement.goals[0], (dungeon_place){.row = 1, .col = 1}));
    dungeon_input_free(l.input);
}

TEST(any_text_may_follow_the_line_map) {
    expect_cells(HEAD "map\n[[1,2]] [[3]]", NULL, "1 2 | 3");
    expect_cells(HEAD "legend M=-8\nmap\nSM\n\nMG\n", NULL, "0 -8 | -8 0");
    expect_cells(HEAD "legend M=-8\nmap\nrows = ['SM', '#G']", NULL, "0 -8/X 0");
    expect_cells(HEAD "legend 10=wall other=-1\nmap\n10,2\n3,4", NULL, "X -1/-1 -1");
    expect_cells(HEAD "map\ntype octile\nheight 1\nwidth 2\nmap\n.T", NULL, "0 X");
    expect_cells("\xef\xbb\xbf"
                 "Dungeon Level 1\r\nLegend M=-8\r\nMap \r\nSM\r\n",
                 NULL, "0 -8");
}

TEST(its_reading_options_apply_in_any_order) {
    expect_cells(HEAD "legend M=-0.8\nscale 10\nmap\nSM", NULL, "0 -8");
    expect_cells(HEAD "wall 7\nwall 8 9\nmap\n7,8,9,1", NULL, "X X X 1");
    expect_cells(HEAD "header\nindex\nmap\n9,8,7\n5,1,2", NULL, "1 2");
    expect_cells(HEAD "decimal comma\nmap\n1.000;2,000", NULL, "1000 2");
    expect_cells(HEAD "format judge\nmap\n2 2\n0 -6\n-2 0", NULL, "0 -6/-2 0");
}

TEST(the_caller_overrules_the_file_and_adds_to_its_legend) {
    dungeon_read_options how = dungeon_read_defaults();
    how.legend = "M=-6 B=2";
    expect_cells(HEAD "legend M=-8 !=5\nmap\nM!B", &how, "-6 5 2");
    how = dungeon_read_defaults();
    how.scale = "2";
    how.wall = "3";
    how.header = DUNGEON_NO;
    expect_cells(HEAD "scale 10\nwall 1\nheader\nmap\n1,3", &how, "2 X");
}

TEST(a_fault_is_reported_at_its_line) {
    expect_error(HEAD "capp 20\nmap\n1", "2:1: `capp` is no setting");
    expect_error(HEAD "cap\nmap\n1", "2:1: cap takes a value");
    expect_error(HEAD "header 3\nmap\n1", "2:1: header is `3`, but must be yes or no");
    expect_error(HEAD "cap 4\ncap 5\nmap\n1", "3:1: cap is given twice");
    expect_error(HEAD "index\nno-index\nmap\n1", "3:1: index is given twice");
    expect_error(HEAD "cap 1.5\nmap\n1", "2:1: cap is `1.5`, but must be a whole number");
    expect_error(HEAD "step -1\nmap\n1", "2:1: step is `-1`, but must be a whole number from 0");
    expect_error(HEAD "effort 0\nmap\n1", "from 1 to");
    expect_error(HEAD "directions 3\nmap\n1", "one of: 2, 4, 8");
    expect_error(HEAD "from 1\nmap\n1", "2:1: from is `1`, but must be ROW,COL");
    expect_error(HEAD "scale 0\nmap\n1", "2:1: scale is `0`");
    expect_error(HEAD "format npy\nmap\n1", "must name a form of text");
    expect_error(HEAD "legend keep.legend\nmap\n1", "2:8: in the legend, `keep.legend` is not");
    expect_error(HEAD "map S.G\n", "2:5: `map` stands alone");
    expect_error(HEAD "directions 4\n", "ends without the line `map`");
    expect_error(HEAD "cap 40\n1 2\n3 4\n", "3:1: `1` is no setting");
    expect_error(HEAD "map\n", "there is no grid");
    expect_error(HEAD "# one\nmap\n1,2\n3,4O\n", "5:3: `4O` is not a number");
    expect_error(HEAD "legend M=1\nmap\nSM\nQG\n", "5:1: no meaning is given for `Q`");
    expect_error("dungeon level 3\nmap\n1", "version 3, which needs a later release");
    expect_error("dungeon level 3\nlayers 3\nmap\n", "needs a later release");
    expect_error("dungeon level one\nmap\n1", "begins with the line `dungeon level 2`");
    expect_error("# my keep\n" HEAD "cap 5\nmap\n1 2\n3 4\n", "2:1: this line must be the first");
}

TEST(a_title_of_the_same_words_is_no_level_file) {
    expect_cells("Dungeon level 3\n1,2\n3,4\n", NULL, "1 2/3 4");
}

TEST(a_meaning_has_parts_in_any_order) {
    level l;
    open_level(&l,
               HEAD "legend a=-6:key b=key-red:3 A=door B=door-red:required\n"
                    "legend G=lock-boots:goal:-1 ~=again:-2:lock-boots S=4:start\nmap\nSabAB~G",
               NULL);
    const uint32_t flags[] = {0,
                              DUNGEON_KEY,
                              DUNGEON_KEY,
                              DUNGEON_DOOR,
                              DUNGEON_DOOR | DUNGEON_REQUIRED,
                              DUNGEON_AGAIN | DUNGEON_LOCK,
                              DUNGEON_LOCK};
    const dungeon_movement *m = &l.movement;
    for (size_t i = 0; i < DG_COUNT(flags); i++)
        assert_int_equal(m->kinds[m->kind_of[i]].flags, flags[i]);
    assert_memory_equal(l.grid->cells, ((int32_t[]){4, -6, 3, 0, 0, -2, -1}), 7 * sizeof(int32_t));
    assert_string_equal(m->key_names[m->kinds[m->kind_of[1]].key], "");
    assert_string_equal(m->key_names[m->kinds[m->kind_of[2]].key], "red");
    assert_string_equal(m->key_names[m->kinds[m->kind_of[4]].door], "red");
    assert_string_equal(m->key_names[m->kinds[m->kind_of[6]].lock], "boots");
    assert_int_equal(m->starts->col, 0);
    assert_int_equal(m->goals->col, 6);
    dungeon_input_free(l.input);
}

static void expect_bad_legend(const char *legend, const char *words) {
    dg_sentences text = {HEAD};
    dg_append(&text, "legend %s\nmap\nS.G", legend);
    expect_error(text.text, words);
}

TEST(a_bad_part_names_its_entry) {
    expect_bad_legend("k=key:key-red", "`k=key:key-red` has key twice");
    expect_bad_legend("M=1:2", "has two values");
    expect_bad_legend("D=wall:door", "is a wall, and so can be nothing else");
    expect_bad_legend("k=key:again", "cannot repeat");
    expect_bad_legend("k=kee", "needs a meaning");
    expect_bad_legend("k=key:", "needs a meaning");
    expect_bad_legend("k=key-", "no name after its dash");
    expect_bad_legend("k=required-red", "needs a meaning");
    expect_bad_legend("k=key-red,D=door-red", "Spaces go between entries");
    expect_bad_legend("k=key-abcdefghijklmnopqrstuvwxyzabcdef", "not one short word");
}

TEST(there_may_be_64_names) {
    dg_sentences legend = {""};
    for (int i = 0; i < DUNGEON_MAX_KEY_NAMES; i++)
        dg_append(&legend, "%d=key-%d ", i, i);
    dg_sentences text = {HEAD};
    dg_append(&text, "legend %s\nmap\n0,63", legend.text);
    expect_cells(text.text, NULL, "0 0");
    dg_append(&legend, "64=door-64");
    expect_bad_legend(legend.text, "`64=door-64` is one name too many");
}

TEST(one_name_cannot_serve_doors_and_locks) {
    level l;
    dungeon_error error;
    int64_t health;
    open_level(&l, HEAD "directions 4\nlegend k=key-red D=door-red L=lock-red\nmap\nSkDLG", NULL);
    assert_int_equal(dungeon_health(l.grid, &l.options, &health, &error), DUNGEON_BAD_ARGUMENT);
    assert_contains(error.message, "red");
    dungeon_input_free(l.input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_reaches_the_level),
        cmocka_unit_test(any_text_may_follow_the_line_map),
        cmocka_unit_test(its_reading_options_apply_in_any_order),
        cmocka_unit_test(the_caller_overrules_the_file_and_adds_to_its_legend),
        cmocka_unit_test(a_fault_is_reported_at_its_line),
        cmocka_unit_test(a_title_of_the_same_words_is_no_level_file),
        cmocka_unit_test(a_meaning_has_parts_in_any_order),
        cmocka_unit_test(a_bad_part_names_its_entry),
        cmocka_unit_test(there_may_be_64_names),
        cmocka_unit_test(one_name_cannot_serve_doors_and_locks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
