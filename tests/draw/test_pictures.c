/* Maps, and the pictures that are made of them. */
#include <png.h>

#include "draw/map.h"
#include "draw/picture/picture.h"
#include "support/samples.h"
#include "support/shell.h"

#define CLASSIC "'[[-2,-3,3],[-5,-10,1],[10,30,-5]]'"

static void assert_bin_is_mean(const dg_map *map, const dungeon_grid *grid, size_t i) {
    const size_t top = i / map->cols * map->bin_rows, left = i % map->cols * map->bin_cols;
    int64_t sum = 0, open = 0, walls = 0;
    for (size_t r = top; r < DG_MIN(top + map->bin_rows, grid->rows); r++) {
        for (size_t c = left; c < DG_MIN(left + map->bin_cols, grid->cols); c++) {
            const int64_t cell = dg_decode(grid, r, c);
            cell == DUNGEON_WALL ? walls++ : (open++, sum += cell);
        }
    }
    assert_true(walls > open ? map->values[i] == DUNGEON_WALL
                             : 2 * llabs(map->values[i] * open - sum) <= open);
}

TEST(each_bin_is_the_mean_of_its_cells_in_any_layout) {
    uint64_t seed = 1;
    FILE *nowhere = fopen("/dev/null", "w");
    for (int i = 0; i < 300; i++) {
        const recipe r = {1 + dg_random(&seed) % 50,
                          1 + dg_random(&seed) % (i % 2 ? 600 : 9),
                          (dungeon_type)dg_random_in(&seed, 1, DUNGEON_FLOAT64),
                          -90,
                          60,
                          i % 3 * 15,
                          true,
                          true};
        sample s = make_sample(r, &seed);
        dg_solution solution;
        dg_map map;
        dungeon_movement movement = dungeon_movement_defaults();
        movement.directions = (size_t)2 << dg_random(&seed) % 3;
        movement.repeat = i % 4 && i % 5 ? DUNGEON_REPEAT_NONE : DUNGEON_REPEAT_ALL; /* for needs */
        movement.effort = 500;
        assert_int_equal(dg_find_solution(&solution, &s.grid, &s.options, &movement, NULL),
                         DUNGEON_OK);
        assert_int_equal(dg_make_map(&map, &solution, false, 20, 30), DUNGEON_OK);
        assert_true(map.rows <= 20 && map.cols <= 30);
        for (size_t k = 0; k < map.rows * map.cols; k++)
            assert_bin_is_mean(&map, &solution.whole, k);
        assert_int_equal(
            dg_write_svg(&solution, (dg_showing){.needs = i % 4 == 0}, "name", nowhere),
            DUNGEON_OK);
        assert_int_equal(
            dg_draw_on_terminal(&solution,
                                (dg_showing){.needs = i % 5 == 0, .hides_answer = i % 7 == 1},
                                &(dg_terminal){nowhere, 20 + (size_t)i, i % 2, i % 3}),
            DUNGEON_OK);
        dg_free_map(&map);
        dg_free_walk(&solution.walk);
        free_sample(&s);
    }
    fclose(nowhere);
}

TEST(the_terminal_gets_ascii_unless_it_can_take_more) {
    EXPECT("LC_ALL=C dungeon show '[[-2,X],[3,-4]]'", 0,
           "      0      1\n 0 S[-2]     X  \n      v\n 1  [ 3] >G[-4]!\n\n[ ] route  S start  G "
           "goal  ! tightest  X wall\nleast starting health 4\n",
           "");
    EXPECT("export TERM=xterm; for plain in '' 1; do NO_COLOR=$plain script -qec \"dungeon "
           "show " CLASSIC "\" /dev/null | grep -c '48;5'; done",
           1, "3\n0\n", "");
    EXPECT("dungeon gen 500x500 | LC_ALL=C COLUMNS=70 dungeon show > heat && awk 'length > 70 || "
           "/[^ -~]/ || NR > 50' heat && grep -c '^S.*@@\\|GG$\\|^least starting health' heat",
           0, "3\n", "");
    EXPECT("dungeon show '[[0,X],[X,0]]' | grep -c 'S(0)'", 0, "1\n", "seal");
}

TEST(names_stay_text_in_svg) {
    EXPECT("echo 1 > '<b>&\"x.csv'; dungeon show '<b>&\"x.csv' -o a.svg; grep -c "
           "'>&#60;b&#62;&#38;&#34;x.csv' a.svg",
           0, "1\n", "");
    EXPECT("dungeon show '[[1]]' --title \"$(printf '\\001\\377')\" -o a.svg; grep -cF "
           "'\\x01\xc3\xbf' a.svg",
           0, "1\n", "");
}

TEST(files_are_bounded_and_an_impossible_grid_gets_one) {
    EXPECT("dungeon gen 2000x2000 -o g.npy && dungeon show g.npy -o g.svg && dungeon show g.npy "
           "--needs -o g.png && find g.svg g.png -size +20k -size -2500k && tail -n 1 g.svg && "
           "grep -c \"health: $(dungeon g.npy)<\" g.svg",
           0, "g.svg\ng.png\n</svg>\n2\n", "");
    EXPECT(
        "dungeon show '[[0,X],[X,0]]' -o no.svg; echo $?; grep -c 'cannot reach the goal' no.svg",
        0, "1\n1\n", "seal");
    EXPECT("DUNGEON_FONT=/nowhere dungeon show '[[1]]' -o f.png || ls f.png", 2, "",
           "needs a font");
}

static uint32_t colour_at(const png_image *image, const uint8_t *pixels, double x, double y) {
    const uint8_t *at = pixels + 3 * ((size_t)(1.5 * y) * image->width + (size_t)(1.5 * x));
    return (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]);
}

/* The map's cells are 104 wide from 216,92, and a PNG has one and a half pixels for each of those.
 */
TEST(a_png_has_the_shades_the_route_and_the_lettering) {
    EXPECT("dungeon show '[[-9,X],[0,9]]' -o small.png", 0, "", "");
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "work/small.png"));
    image.format = PNG_FORMAT_RGB;
    uint8_t *pixels = malloc(PNG_IMAGE_SIZE(image));
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_int_equal(image.width, 960);
    const int shades[] = {0, DG_WALL_SHADE, DG_ZERO_SHADE, 2 * DG_ZERO_SHADE};
    for (int row = 0; row < 2; row++)
        for (int col = 0; col < 2; col++)
            assert_int_equal(colour_at(&image, pixels, 216 + 104 * col + 20, 92 + 104 * row + 80),
                             dg_shade_colour(shades[2 * row + col]));
    assert_int_equal(colour_at(&image, pixels, 216, 250), DG_INK);     /* the frame of cell 1,0 */
    assert_int_not_equal(colour_at(&image, pixels, 424, 120), DG_INK); /* the wall has none */
    int inked = 0;
    for (int x = 36; x < 400; x++)
        inked += colour_at(&image, pixels, x, 34) == DG_INK;
    assert_in_range(inked, 40, 250); /* across the title */
    free(pixels);
}

TEST(a_handout_gives_nothing_away) {
    EXPECT("dungeon show '[[-2,X],[X,-4]]' --no-answer | tr -s ' \\n' ' '", 0,
           " 0 1 0 S -2 X 1 X G -4 S start G goal X wall What is the least starting health? ", "");
    EXPECT("dungeon show '[[-2,X],[X,-4]]' --no-answer -o bare.svg", 0, "", "");
    EXPECT("dungeon show " CLASSIC
           " --no-answer -o bare.svg; grep -c 'polyline\\|RRDD\\|>7<\\|: 7\\|!' bare.svg",
           1, "0\n", "");
    EXPECT("dungeon show " CLASSIC " --no-answer --walk DDRR | tail -n 2", 0,
           "[ ] route  S start  G goal\nWhat does this route need?\n", "");
    EXPECT("dungeon show " CLASSIC " --no-answer --needs", 2, "", "give away");
}

TEST(a_students_route_is_drawn_with_its_death) {
    EXPECT("dungeon show " CLASSIC
           " --walk ddrr -o walk.svg; grep -c 'DDRR\\|route needs 8' walk.svg",
           0, "3\n", "");
    EXPECT("dungeon show " CLASSIC " --walk DDRR --health 7 -o walk.txt", 1, "", "");
    EXPECT("grep -o '. -5.!\\|! he dies here' walk.txt", 0, "[ -5]!\n! he dies here\n", "");
    EXPECT("dungeon show " CLASSIC " --walk RRR", 2, "", "move 3 (R) leaves the grid");
    EXPECT("dungeon show " CLASSIC " --health 3", 2, "", "--walk");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_bin_is_the_mean_of_its_cells_in_any_layout),
        cmocka_unit_test(the_terminal_gets_ascii_unless_it_can_take_more),
        cmocka_unit_test(names_stay_text_in_svg),
        cmocka_unit_test(a_png_has_the_shades_the_route_and_the_lettering),
        cmocka_unit_test(files_are_bounded_and_an_impossible_grid_gets_one),
        cmocka_unit_test(a_handout_gives_nothing_away),
        cmocka_unit_test(a_students_route_is_drawn_with_its_death),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
