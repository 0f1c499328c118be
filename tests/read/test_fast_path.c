/* The fast path for regular text against the tolerant readers, and both against what was written.
 */
#include "read/fast/chunk.h"
#include "solve/solve.h"
#include "support/reading.h"
#include "support/unit.h"

typedef struct style {
    const char *head, *row_start, *comma, *row_end, *between, *tail;
    bool index, is_regular;
} style;

/* The head is a format for the rows and the columns. */
static const style styles[] = {
    {.head = "",
     .row_start = "",
     .comma = ",",
     .row_end = "\n",
     .between = "",
     .tail = "",
     .is_regular = true},
    {.head = "A title\r\n",
     .row_start = "",
     .comma = ", ",
     .row_end = ",\r\n",
     .between = "",
     .tail = "\r\n",
     .is_regular = true},
    {.head = "",
     .row_start = "",
     .comma = ";",
     .row_end = "",
     .between = "\n",
     .tail = "",
     .is_regular = true},
    {.head = "# a comment\n",
     .row_start = "",
     .comma = "\t",
     .row_end = "\n",
     .between = "\n",
     .tail = "",
     .is_regular = true},
    {.head = "",
     .row_start = "  ",
     .comma = "   ",
     .row_end = " \n",
     .between = "",
     .tail = "",
     .is_regular = true},
    {.head = "[",
     .row_start = "[",
     .comma = ",",
     .row_end = "]",
     .between = ",",
     .tail = "]",
     .is_regular = true},
    {.head = "[\n",
     .row_start = "  [",
     .comma = ", ",
     .row_end = "]",
     .between = ",\n",
     .tail = "\n]\n",
     .is_regular = true},
    {.head = "%zu %zu\n",
     .row_start = "",
     .comma = " ",
     .row_end = "\n",
     .between = "",
     .tail = "",
     .is_regular = true},
    {.head = "nrows %zu\nncols %zu\nNODATA_value 0.5\n",
     .row_start = " ",
     .comma = " ",
     .row_end = "\n",
     .between = "",
     .tail = "",
     .is_regular = true},
    {.head = "",
     .row_start = "",
     .comma = ",",
     .row_end = "\n",
     .between = "",
     .tail = "",
     .index = true,
     .is_regular = true},
    {.head = "Damage (m)\n",
     .row_start = "",
     .comma = ",",
     .row_end = "\n",
     .between = "",
     .tail = "Source: [3]\n",
     .is_regular = true},
    {.head = "{\"dungeon\": [",
     .row_start = "[",
     .comma = ",",
     .row_end = "]",
     .between = ",",
     .tail = "], \"seed\": 7}",
     .is_regular = true},
    {.head = "",
     .row_start = "",
     .comma = ",",
     .row_end = "\n",
     .between = "# a remark\n",
     .tail = "",
     .is_regular = true},
    {.head = "[",
     .row_start = "[",
     .comma = ",",
     .row_end = "]",
     .between = ", // next\n",
     .tail = "]",
     .is_regular = true},
    {.head = "int g[%zu][%zu] = {",
     .row_start = "{",
     .comma = ", ",
     .row_end = "}",
     .between = ", // next\n",
     .tail = "};"},
    {.head = "",
     .row_start = "| ",
     .comma = " | ",
     .row_end = " |\r",
     .between = "+---+\r",
     .tail = ""},
};

static const char odd_bytes[] = "0-,; \t\n\r[].+eXx#\"/:\x80";

typedef struct written {
    char *text, *cells;
    size_t size;
} written;

static written write_grid(const style *s, uint64_t *seed) {
    const size_t rows = (size_t)dg_random_in(seed, 3, 20),
                 cols = (size_t)dg_random_in(seed, 3, dg_random(seed) % 4 ? 40 : 600);
    const int64_t most = (INT64_C(1) << dg_random_in(seed, 2, dg_random(seed) % 4 ? 23 : 31)) - 1;
    const bool walls = dg_random(seed) % 4 == 0;
    dg_printout printouts[2];
    FILE *text = dg_open_printout(&printouts[0]), *cells = dg_open_printout(&printouts[1]);
    fprintf(text, s->head, rows, cols);
    for (size_t c = 0; s->index && c < cols; c++)
        fprintf(text, ",%zu%s", c, c + 1 < cols ? "" : "\n");
    for (size_t i = 0; i < rows * cols; i++) {
        char cell[16] = "X";
        if (!walls || i < cols || dg_random(seed) % 50)
            snprintf(cell, sizeof cell, "%d", (int)dg_random_in(seed, -most, most));
        if (i % cols == 0)
            fprintf(text, "%s%s", i ? s->between : "", s->row_start);
        if (i % cols == 0 && s->index)
            fprintf(text, "%zu,", i / cols);
        fprintf(text, "%s%s", cell, (i + 1) % cols ? s->comma : s->row_end);
        fprintf(cells, "%s%s", !i ? "" : i % cols ? " " : "/", cell);
    }
    fputs(s->tail, text);
    assert_true(dg_close_printout(&printouts[0]) && dg_close_printout(&printouts[1]));
    return (written){
        .text = printouts[0].text, .size = printouts[0].size, .cells = printouts[1].text};
}

static void assert_paths_agree(const written *w, const dungeon_read_options *options,
                               uint64_t *seed, const char *expected) {
    reading slow = read_as_text(w->text, w->size, options, 0, DG_SCALAR);
    if (expected)
        assert_string_equal(slow.grids, expected);
    for (int isa = 0; isa < DG_ISA_COUNT; isa++) {
        if (!dg_cpu_has((dg_isa)isa))
            continue;
        reading fast = read_as_text(w->text, w->size, options, (size_t)dg_random_in(seed, 16, 3000),
                                    (dg_isa)isa);
        if (!same_reading(&slow, &fast))
            fail_msg("%s differs on:\n%.*s\nslow: %s%s\nfast: %s%s", dg_isa_name((dg_isa)isa),
                     (int)w->size, w->text, slow.notes, slow.grids, fast.notes, fast.grids);
        free(fast.grids);
    }
    free(slow.grids);
}

TEST(what_is_written_is_read_back_by_both_paths) {
    uint64_t seed = 1;
    for (size_t i = 0; i < 30 * DG_COUNT(styles); i++) {
        written w = write_grid(&styles[i % DG_COUNT(styles)], &seed);
        dungeon_read_options options = dungeon_read_defaults();
        options.threads = 1 + dg_random(&seed) % 3;
        assert_paths_agree(&w, &options, &seed, w.cells);
        options.wall = "-3";
        options.scale = dg_random(&seed) % 2 ? "-700" : "0.3";
        assert_paths_agree(&w, &options, &seed, NULL);
        free(w.text);
        free(w.cells);
    }
}

TEST(one_changed_byte_means_the_same_to_both_paths) {
    uint64_t seed = 2;
    for (size_t i = 0; i < 80 * DG_COUNT(styles); i++) {
        written w = write_grid(&styles[i % DG_COUNT(styles)], &seed);
        w.text[dg_random(&seed) % w.size] = odd_bytes[dg_random(&seed) % sizeof odd_bytes];
        assert_paths_agree(&w, NULL, &seed, NULL);
        free(w.text);
        free(w.cells);
    }
}

typedef struct list_style {
    const char *start, *head, *comma, *between_rows, *tail, *between, *end;
    bool
        is_sized; /* the head is a format for the rows and columns, and not for the grid's number */
} list_style;

#define TABLES(title, mark, line_end, gap)                                                \
    {                                                                                     \
        .head = (title), .comma = (mark), .between_rows = (line_end), .tail = (line_end), \
        .between = (gap)                                                                  \
    }

static const list_style list_styles[] = {
    TABLES("# grid %zu\n", ",", "\n", "\n"),
    TABLES("# grid %zu\r\n", " ", "\r\n", "\r\n"),
    TABLES("# map no. %zu\n", ";", "\n", ""),
    TABLES("Level %zu\n", ",", "\n", "\n"),
    TABLES("%% part %zu of 12\n", ",", "\n", "\n"),
    TABLES("Next one:\n", "\t", "\n", "\n\n"),
    {.head = "%zu %zu\n",
     .is_sized = true,
     .comma = " ",
     .between_rows = "\n",
     .tail = "\n",
     .between = ""},
    {.start = "[",
     .head = "[[",
     .comma = ",",
     .between_rows = "],\n [",
     .tail = "]]\n",
     .between = ",",
     .end = "]"},
    {.head = "[ [", .comma = ", ", .between_rows = "], [", .tail = "] ]", .between = "\n"}};

static written write_list(const list_style *s, uint64_t *seed) {
    const int64_t most = dg_random(seed) % 2 ? 2 : 999;
    dg_printout printouts[2];
    FILE *text = dg_open_printout(&printouts[0]), *cells = dg_open_printout(&printouts[1]);
    fputs(s->start ? s->start : "", text);
    for (size_t grid = 1; grid <= 12; grid++) {
        const size_t rows = (size_t)dg_random_in(seed, 2, 4),
                     cols = (size_t)dg_random_in(seed, 3, 4);
        fputs(grid > 1 ? s->between : "", text);
        fputs(grid > 1 ? " | " : "", cells);
        fprintf(text, s->head, s->is_sized ? rows : grid, cols);
        for (size_t i = 0; i < rows * cols; i++) {
            const int value = (int)dg_random_in(seed, -most, most);
            const dg_words cell = dg_words_of(i && dg_random(seed) % 20 == 0 ? "X" : "%d", value);
            fprintf(text, "%s%s", !i ? "" : i % cols ? s->comma : s->between_rows, cell.text);
            fprintf(cells, "%s%s", !i ? "" : i % cols ? " " : "/", cell.text);
        }
        fputs(s->tail, text);
    }
    fputs(s->end ? s->end : "", text);
    assert_true(dg_close_printout(&printouts[0]) && dg_close_printout(&printouts[1]));
    return (written){
        .text = printouts[0].text, .size = printouts[0].size, .cells = printouts[1].text};
}

TEST(many_small_grids_mean_the_same_to_both_paths) {
    uint64_t seed = 4;
    for (size_t i = 0; i < 600 * DG_COUNT(list_styles); i++) {
        written w = write_list(&list_styles[i % DG_COUNT(list_styles)], &seed);
        assert_paths_agree(&w, NULL, &seed, w.cells);
        w.text[dg_random(&seed) % w.size] = odd_bytes[dg_random(&seed) % sizeof odd_bytes];
        assert_paths_agree(&w, NULL, &seed, NULL);
        free(w.text);
        free(w.cells);
    }
}

typedef struct streaming {
    dg_lower_rows lower;
    const dungeon_options *rules;
} streaming;

static dungeon_status take_rows(void *context, const dungeon_grid *block) {
    streaming *s = context;
    return dg_add_rows_above(&s->lower, block, s->rules, NULL);
}

TEST(solving_while_parsing_gives_the_same_health) {
    uint64_t seed = 3;
    for (size_t i = 0; i < 80 * DG_COUNT(styles); i++) {
        const style *s = &styles[i % DG_COUNT(styles)];
        written w = write_grid(s, &seed);
        dungeon_read_options threaded = dungeon_read_defaults();
        dungeon_options rules = dungeon_defaults();
        threaded.threads = 3;
        rules.cap =
            dg_random(&seed) % 2 ? DUNGEON_INFINITE : INT64_C(1) << dg_random_in(&seed, 4, 34);
        dg_reader reader;
        streaming stream = {.rules = &rules};
        const dg_sink sink = {.context = &stream, .take_rows = take_rows};
        dungeon_input *stored;
        int64_t health;
        const bool is_changed = i >= 20 * DG_COUNT(styles);
        for (int changes = 0; is_changed && changes < 2; changes++)
            w.text[dg_random(&seed) % w.size] = odd_bytes[dg_random(&seed) % sizeof odd_bytes];
        const dg_text text = {w.text, w.text + w.size};
        dungeon_status status = dg_open_reader(&reader, text, &threaded, dg_forms, NULL);
        reader.chunk_bytes = 100;
        reader.sink = &sink;
        status = status ? status : dg_read_all(&reader);
        assert_int_equal(status, dungeon_read(w.text, w.size, NULL, &stored, NULL));
        if (stored) {
            dungeon_health(dungeon_input_grid(stored, 0), &rules, &health, NULL);
            const size_t held = dungeon_input_count(reader.input);
            assert_true(!held || is_changed || !s->is_regular);
            if (held) {
                assert_int_equal(held, dungeon_input_count(stored));
            } else {
                assert_int_equal(stream.lower.health, health);
                assert_int_equal(stream.lower.rows, dungeon_input_grid(stored, 0)->rows);
            }
            assert_int_equal(reader.input->note_count, stored->note_count);
            for (size_t n = 0; n < stored->note_count; n++)
                assert_string_equal(reader.input->notes[n], stored->notes[n]);
        }
        free(stream.lower.line);
        dungeon_input_free(stored);
        dg_close_reader(&reader);
        free(w.text);
        free(w.cells);
    }
}

static int cancel_at_half(double done, void *context) {
    double *latest = context;
    assert_true(*latest < 0.5 && done <= 1);
    *latest = done;
    return done >= 0.5;
}

TEST(the_progress_callback_can_cancel_among_regular_rows) {
    char text[8 * 1000 + 1], *end = text;
    while (end < text + sizeof text - 1)
        end += sprintf(end, "12,-3,4\n");
    for (int is_streamed = 0; is_streamed < 2; is_streamed++) {
        double latest = 0;
        const dungeon_options rules = dungeon_defaults();
        dungeon_read_options options = dungeon_read_defaults();
        options.threads = 1; /* only the caller's thread reports, so it must get the chunks */
        options.progress = cancel_at_half;
        options.context = &latest;
        streaming stream = {.rules = &rules};
        const dg_sink sink = {.context = &stream, .take_rows = is_streamed ? take_rows : NULL};
        dg_reader reader;
        dungeon_error error = {0};
        assert_int_equal(dg_open_reader(&reader, (dg_text){text, end}, &options, dg_forms, &error),
                         DUNGEON_OK);
        reader.chunk_bytes = 100;
        reader.sink = &sink;
        assert_int_equal(dg_read_all(&reader), DUNGEON_CANCELLED);
        assert_string_equal(error.message, "cancelled");
        assert_true(latest < 0.6);
        free(stream.lower.line);
        dg_close_reader(&reader);
    }
}

TEST(the_vector_routines_take_the_rows_that_they_are_for) {
#if defined(__x86_64__)
    char text[3 * DG_ROW_MARGIN] = {0}, *row = text + DG_ROW_MARGIN;
    const dg_text cells = {row, row + sprintf(row, "-9999999, 0,  42,0000007")};
    const int32_t expected[] = {-9999999, 0, 42, 7};
    for (int isa = DG_AVX2; isa <= DG_AVX512 && dg_cpu_has((dg_isa)isa); isa++) {
        int32_t out[4 + DG_ROW_MARGIN];
        assert_true((isa == DG_AVX2 ? dg_rows_avx2 : dg_rows_avx512).parse_row(cells, ',', out, 4));
        assert_memory_equal(out, expected, sizeof expected);
    }
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back_by_both_paths),
        cmocka_unit_test(one_changed_byte_means_the_same_to_both_paths),
        cmocka_unit_test(many_small_grids_mean_the_same_to_both_paths),
        cmocka_unit_test(solving_while_parsing_gives_the_same_health),
        cmocka_unit_test(the_progress_callback_can_cancel_among_regular_rows),
        cmocka_unit_test(the_vector_routines_take_the_rows_that_they_are_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
