/* No margin, spacing, line ending or wrapping changes a level. */
#include "support/reading.h"
#include "support/unit.h"

#define LEGEND "M=-8 !=5 k=key D=door \u2665=3 \U0001f409=-20"

enum { MOST_ROWS = 6, MOST_COLS = 8, ROUNDS = 400 };

static const struct symbol {
    const char *text;
    int64_t value;
} symbols[] = {{.text = "S"},
               {.text = "G"},
               {.text = "."},
               {.text = "k"},
               {.text = "D"},
               {.text = "#", .value = DUNGEON_WALL},
               {.text = "M", .value = -8},
               {.text = "!", .value = 5},
               {.text = "\u2665", .value = 3},
               {.text = "\U0001f409", .value = -20},
               {.text = " "}};

enum { START, GOAL, SPACE = DG_COUNT(symbols) - 1 };

typedef struct level {
    size_t rows, cols;
    int cells[MOST_ROWS][MOST_COLS];
} level;

/* Its first row is full, and no other is blank, or its spaces could be layout. */
static level make_level(uint64_t *seed) {
    level l = {.rows = (size_t)dg_random_in(seed, 2, MOST_ROWS),
               .cols = (size_t)dg_random_in(seed, 2, MOST_COLS)};
    for (size_t row = 0; row < l.rows; row++) {
        const size_t filled = dg_random(seed) % l.cols;
        for (size_t col = 0; col < l.cols; col++)
            l.cells[row][col] = (int)dg_random_in(seed, GOAL + 1, SPACE - (!row || col == filled));
    }
    l.cells[0][dg_random(seed) % l.cols] = START;
    l.cells[l.rows - 1][dg_random(seed) % l.cols] = GOAL;
    return l;
}

typedef struct wrapping {
    const char *head, *before_row, *after_row, *tail; /* a \n in the head stands for any line end */
    const char *quote;                                /* NULL, or around each cell */
} wrapping;

static const wrapping wrappings[] = {
    {.head = ""},
    {.head = "\n\n", .tail = "\n  \n"},
    {.head = "\xef\xbb\xbf"},
    {.head = "The lower vault of the keep, as of last week\n\n"},
    {.head = "Try this:\n```text\n", .tail = "```\nThanks!\n"},
    {.head = "dungeon level 1\n# a comment\nmap\n"},
    {.head = "def keep():\n    return \"\"\"\n", .tail = "    \"\"\"\n"},
    {.head = "const level = `\n", .tail = "`;\n"},
    {.head = "auto level = R\"(\n", .tail = ")\";\n"},
    {.head = "level = <<~EOS\n", .tail = "EOS\n"},
    {.head = "", .before_row = "> "},
    {.head = "/*\n", .before_row = " * ", .tail = " */\nint main(void);\n"},
    {.head = "{\"name\": \"keep\", \"rows\": [\n",
     .before_row = "  \"",
     .after_row = "\",",
     .tail = "]}"},
    {.head = "const char *level =\n", .before_row = "    \"", .after_row = "\\n\"", .tail = ";\n"},
    {.head = "", .before_row = "rows.add(\"", .after_row = "\");"},
    {.head = "level = [\n", .before_row = "    [", .after_row = "],", .tail = "]\n", .quote = "'"}};

#define PICK(seed, ...) \
    ((const char *[]){__VA_ARGS__})[dg_random(seed) % DG_COUNT(((const char *[]){__VA_ARGS__}))]

static void put_lines(dg_sentences *out, const char *text, const char *line_end) {
    for (; text && *text; text++)
        *text == '\n' ? dg_append(out, "%s", line_end) : dg_append(out, "%c", *text);
}

static dg_sentences write_level(const level *l, const wrapping *w, bool trims, uint64_t *seed) {
    const char *quote = w->quote ? w->quote : "";
    const char *margin = PICK(seed, "", " ", "    ", "\t", "\u00a0\u00a0");
    const char *between = w->quote ? ", " : PICK(seed, "", "", " ", ",", ", ", ";", "\t");
    const char *line_end = PICK(seed, "\n", "\r\n", "\r", "\r\r\n");
    dg_sentences out = {""};
    put_lines(&out, w->head, line_end);
    for (size_t row = 0; row < l->rows; row++) {
        size_t cols = l->cols;
        const bool is_trimmed = trims && !w->quote && dg_random(seed) % 2;
        while (is_trimmed && l->cells[row][cols - 1] == SPACE)
            cols--;
        dg_append(&out, "%s%s", w->before_row ? w->before_row : "", margin);
        for (size_t col = 0; col < cols; col++)
            dg_append(&out, "%s%s%s%s", col ? between : "", quote, symbols[l->cells[row][col]].text,
                      quote);
        dg_append(&out, "%s%s%s", PICK(seed, "", "", " ", "   "), w->after_row ? w->after_row : "",
                  line_end);
    }
    put_lines(&out, w->tail, line_end);
    return out;
}

static bool is_level(const dungeon_input *input, const level *l) {
    dungeon_options options = dungeon_defaults();
    dungeon_movement m = dungeon_movement_defaults();
    const dungeon_grid *grid = dungeon_input_level(input, 0, &options, &m);
    int64_t values[MOST_ROWS * MOST_COLS];
    if (dungeon_input_count(input) != 1 || grid->rows != l->rows || grid->cols != l->cols ||
        m.start_count != 1 || m.goal_count != 1 || dungeon_cells(grid, NULL, values, NULL))
        return false;
    for (size_t i = 0; i < l->rows * l->cols; i++) {
        const struct symbol *s = &symbols[l->cells[i / l->cols][i % l->cols]];
        if (values[i] != s->value ||
            m.kinds[m.kind_of[i]].symbol != dg_peek_char(dg_text_of(s->text)))
            return false;
    }
    return l->cells[m.starts->row][m.starts->col] == START &&
           l->cells[m.goals->row][m.goals->col] == GOAL;
}

TEST(a_level_is_the_same_however_it_is_laid_out) {
    uint64_t seed = 1;
    int wrong = 0;
    dungeon_read_options options = dungeon_read_defaults();
    options.legend = LEGEND;
    for (size_t i = 0; i < ROUNDS * DG_COUNT(wrappings) && wrong < 10; i++) {
        const level l = make_level(&seed);
        const bool trims = dg_random(&seed) % 2; /* which may leave a short line to be refused */
        const dg_sentences text =
            write_level(&l, &wrappings[i % DG_COUNT(wrappings)], trims, &seed);
        dungeon_input *input;
        dungeon_error error = {0};
        dungeon_read(text.text, strlen(text.text), &options, &input, &error);
        if (input ? !is_level(input, &l) : !trims || !strstr(error.message, "the gap reaches")) {
            char shown[2 * sizeof text.text];
            dg_make_printable(dg_text_of(text.text), shown, sizeof shown);
            print_error("not %zux%zu: %s\n%s\n", l.rows, l.cols, shown, error.message);
            wrong++;
        }
        dungeon_input_free(input);
    }
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_is_the_same_however_it_is_laid_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
