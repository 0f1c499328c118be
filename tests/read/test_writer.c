/* A level that is written as a level file reads back as the same level. */
#include "grid/level.h"
#include "read/read.h"
#include "support/unit.h"

typedef struct posed {
    dungeon_input *input;
    dg_problem problem;
    dg_level level;
} posed;

static bool pose(posed *p, const char *text, const dg_settings *settings) {
    const dungeon_read_options options = dg_reading_of(settings);
    p->problem.options = dungeon_defaults();
    return dungeon_read(text, strlen(text), &options, &p->input, NULL) == DUNGEON_OK &&
           dg_pose(&p->problem, settings, p->input, 0, NULL) == DUNGEON_OK &&
           dg_make_level(&p->level, &p->problem.grid, &p->problem.options, NULL) == DUNGEON_OK;
}

static bool is_end(const dg_level *level, dg_end end, dungeon_place place) {
    for (size_t i = 0; i < dg_end_count(level, end); i++)
        if (dg_is_same_place(dg_end_at(level, end, i), place))
            return true;
    return false;
}

static void expect_same_cell(const dg_level *a, const dg_level *b, size_t cell) {
    const dungeon_place at = dg_cell_place(a, cell);
    const dungeon_kind x = dg_kind_of(a, cell), y = dg_kind_of(b, cell);
    assert_int_equal(dg_cell(dg_cells_of(&a->grid), at.row, at.col),
                     dg_cell(dg_cells_of(&b->grid), at.row, at.col));
    assert_int_equal(is_end(a, DG_START, at), is_end(b, DG_START, at));
    assert_int_equal(is_end(a, DG_GOAL, at), is_end(b, DG_GOAL, at));
    assert_int_equal(x.flags, y.flags);
    assert_int_equal(x.enter << 4 | x.leave, y.enter << 4 | y.leave);
    assert_int_equal(dg_key_count(x.key_count), dg_key_count(y.key_count));
    assert_int_equal(dg_key_count(x.door_count), dg_key_count(y.door_count));
    if (x.flags & DUNGEON_KEY)
        assert_string_equal(a->kinds.key_names[x.key], b->kinds.key_names[y.key]);
    if (x.flags & DUNGEON_DOOR)
        assert_string_equal(a->kinds.key_names[x.door], b->kinds.key_names[y.door]);
    for (size_t other = 0; x.flags & DUNGEON_WIDE && other < cell; other++)
        assert_int_equal(a->kinds.of_cell[other] == a->kinds.of_cell[cell],
                         b->kinds.of_cell[other] == b->kinds.of_cell[cell]);
}

/* Returns the level file, for the caller to free. */
static char *write_and_compare(const posed *first) {
    dg_printout text;
    posed second = {0};
    assert_int_equal(dg_write_level(&first->problem, dg_open_printout(&text), NULL), DUNGEON_OK);
    assert_true(dg_close_printout(&text));
    if (!pose(&second, text.text, &(dg_settings){0}) || dungeon_input_count(second.input) != 1)
        fail_msg("this does not read back:\n%s", text.text);
    const dg_level *a = &first->level, *b = &second.level;
    assert_int_equal(a->grid.rows, b->grid.rows);
    assert_int_equal(a->grid.cols, b->grid.cols);
    assert_true(a->rules.floor == b->rules.floor && a->rules.cap == b->rules.cap &&
                a->rules.directions == b->rules.directions && a->rules.step == b->rules.step &&
                a->rules.repeat == b->rules.repeat && a->work.effort == b->work.effort);
    assert_int_equal(first->problem.health, second.problem.health);
    assert_int_equal(first->problem.is_map, second.problem.is_map);
    for (size_t cell = 0; cell < a->grid.rows * a->grid.cols; cell++)
        expect_same_cell(a, b, cell);
    dungeon_input_free(second.input);
    return text.text;
}

static void expect_file(const char *text, const char *expected) {
    posed first = {0};
    assert_true(pose(&first, text, &(dg_settings){0}));
    char *written = write_and_compare(&first);
    assert_string_equal(written, expected);
    free(written);
    dungeon_input_free(first.input);
}

TEST(numbers_are_written_after_scaling) {
    expect_file("dungeon level 1\nscale 10\ncap 9\nto -1,0\nmap\n0.5 X\n-1 2\n",
                "dungeon level 2\ncap 9\nto 1,0\nmap\n[[5,X],\n [-10,20]]\n");
}

TEST(a_map_keeps_its_symbols_and_its_name) {
    static const char file[] = "dungeon level 2\nname Cave #2\ndirections 8\nhealth 5\nto none\n"
                               "legend \U0001f409=-3:required\nlegend #=wall\nlegend @=start\n"
                               "format map\nmap\n\U0001f409#@\n";
    expect_file(file, file);
}

TEST(nothing_repeats_where_there_is_no_value) {
    posed p = {0};
    dg_printout text;
    assert_true(pose(&p, "dungeon level 2\nlegend a=0:again\nmap\nSaG\n", &(dg_settings){0}));
    assert_int_equal(dg_write_level(&p.problem, dg_open_printout(&text), NULL), DUNGEON_OK);
    assert_true(dg_close_printout(&text));
    assert_contains(text.text, "legend a=0\n");
    free(text.text);
    dungeon_input_free(p.input);
}

TEST(random_levels_read_back) {
    static const char *const meanings[] = {"0",
                                           "wall",
                                           "-3",
                                           "7:again",
                                           "key",
                                           "-1:key-red*2",
                                           "door:wide",
                                           "door-red*3:wide",
                                           "lock-boots",
                                           "required",
                                           "enter-DR:leave-U",
                                           "start",
                                           "goal",
                                           "2:start:goal",
                                           "start:wide:5"};
    static const char *const rules[][2] = {
        {"directions", "8"}, {"from", "0,0"},      {"to", "-1,-1"}, {"cap", "20"},
        {"floor", "0"},      {"step", "2"},        {"health", "9"}, {"repeat", "all"},
        {"effort", "77"},    {"from", "0,-1 -1,0"}};
    static const uint32_t symbols[] = {'#', 'X', 'S', 'G', '.', ' ', '-',   '=',     '"', '\'',
                                       '[', ']', '0', '1', '5', '/', '*',   '>',     '<', ',',
                                       '|', '`', '~', 'M', 'A', 'P', 0x301, 0x1f1e6, 0xe9};
    size_t compared = 0;
    for (uint64_t round = 0, seed = 1; round < 3000; round++) {
        dg_settings settings = {0};
        dg_sentences legend = {""}, tiles = {""};
        const int64_t count = dg_random_in(&seed, 1, 9), cols = dg_random_in(&seed, 1, 5);
        for (int i = 0; i < count; i++)
            dg_append(&legend, "%d=%s ", 10 + i, meanings[dg_random(&seed) % DG_COUNT(meanings)]);
        for (int64_t i = cols * dg_random_in(&seed, 1, 5); i-- > 0;)
            dg_append(&tiles, "%d%s", (int)dg_random_in(&seed, 10, 9 + count),
                      i % cols ? "," : "\n");
        dg_set(&settings, dg_text_of("legend"), dg_text_of(legend.text), NULL);
        for (size_t i = 0; i < DG_COUNT(rules); i++)
            if (dg_random(&seed) % 4 == 0)
                dg_set(&settings, dg_text_of(rules[i][0]), dg_text_of(rules[i][1]), NULL);
        posed first = {0};
        if (pose(&first, tiles.text, &settings)) {
            for (size_t i = 0; round % 4 && i < first.problem.movement.kind_count; i++)
                ((dungeon_kind *)first.problem.movement.kinds)[i].symbol =
                    symbols[dg_random(&seed) % DG_COUNT(symbols)];
            free(write_and_compare(&first));
            compared++;
        }
        dungeon_input_free(first.input);
        dg_free_settings(&settings);
    }
    assert_true(compared > 1500);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_are_written_after_scaling),
                                       cmocka_unit_test(a_map_keeps_its_symbols_and_its_name),
                                       cmocka_unit_test(nothing_repeats_where_there_is_no_value),
                                       cmocka_unit_test(random_levels_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
