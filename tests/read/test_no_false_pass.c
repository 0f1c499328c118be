/* A level whose start is walled off from its goal never passes `verify`: however it is saved, alone
 * or among good ones, whole or damaged. */
#include "support/unit.h"
#include "verify/verify.h"

enum { MOST_SIDE = 9, MOST_LEVELS = 4, ROUNDS = 60 };
enum { FLOOR, WALL, START, GOAL, MONSTER, STRAY };

static const struct palette {
    const char *legend; /* or NULL */
    const char *symbols[STRAY + 1];
    bool is_tiles;
    bool pads_with_floor; /* by request, so that a cut does open the walls */
} palettes[] = {
    {.symbols = {".", "#", "S", "G", ".", "g"}},
    {.legend = "M=-3", .symbols = {".", "#", "S", "G", "M", "g"}},
    {.legend = "other=0", .symbols = {".", "#", "S", "G", "m", "?"}},
    {.legend = "@=start E=goal other=0", .symbols = {".", "#", "@", "E", "G", "S"}},
    {.legend = "space=0 @=start E=goal M=-1",
     .symbols = {" ", "#", "@", "E", "M", "G"},
     .pads_with_floor = true},
    {.legend = "other=wall", .symbols = {".", "~", "S", "G", ".", "%"}},
    {.legend = "w=wall A=start g=goal other=0", .symbols = {".", "w", "A", "g", "1", "+"}},
    {.legend = "0=0 1=wall 2=start 3=goal 14=-2",
     .symbols = {"0", "1", "2", "3", "14", "9"},
     .is_tiles = true}};

/* In `open`, a ? stands for the level's number. */
typedef struct way {
    const char *head, *open, *close, *between, *tail;
    const char *before_row, *after_row, *quote, *comma;
    bool takes_tiles;
} way;

#define LIST .before_row = "  \"", .after_row = "\",\n"

static const way ways[] = {
    {.between = "\n"},
    {.between = " \n\n"},
    {.between = "-----\n"},
    {.between = "==\n"},
    {.open = "Level ?\n"},
    {.open = "Stage ?\n", .between = "\n"},
    {.open = "; ?\n\n", .between = "\n"},
    {.open = "# Grand cave ?\n"},
    {.close = "Title: Grotto\n", .between = "\n"},
    {.head = "dungeon level 2\nmap\n", .between = "\n"},
    {.head = "dungeon level 1\ndirections 4\nmap\n", .between = "\n"},
    {.open = "## Room ?\n\n```\n", .close = "```\n"},
    {.open = "NAME: vault_?\nMAP\n", .close = "ENDMAP\n"},
    {.open = "LEVEL_? = [\n", .close = "]\n", LIST, .tail = "print('Game over', 'Start again')\n"},
    {.head = "var all = [\n", .open = "[\n", .close = "],\n", .tail = "];\n", LIST},
    {.head = "[", .open = "[\n", .close = "]", .between = ",", .tail = "]", LIST},
    {.head = "[",
     .open = "{\"name\": \"Gate ?\", \"rows\": [\n",
     .close = "]},",
     .tail = "]",
     LIST},
    {.open = "local l? = {\n", .close = "}\n-- old = {\"S.\", \".G\"}\n", LIST},
    {.open = "l? = \"\"\"\n", .close = "\"\"\"\n"},
    {.head = "all = [", .open = "`\n", .close = "`,", .tail = "]"},
    {.head = "all = [\n", .open = "\"", .after_row = "\\n", .close = "\",\n", .tail = "]"},
    {.head = "char *all[] = {\n",
     .before_row = "  \"",
     .after_row = "\\n\"\n",
     .close = ",\n",
     .tail = "};"},
    {.open = "l? = [[\n", .close = "]]\n"},
    {.open = "cat <<END\n", .close = "END\n"},
    {.open = "rows = new List();\n", .before_row = "rows.add(\"", .after_row = "\");\n"},
    {.head = "[",
     .open = "[",
     .close = "]",
     .between = ",",
     .tail = "]",
     .before_row = "[",
     .after_row = "],",
     .quote = "\"",
     .comma = ","},
    {.open = "let l? = vec![\n",
     .close = "];\n",
     .before_row = "vec![",
     .after_row = "],\n",
     .quote = "'",
     .comma = ", "},
    {.between = "\n", .comma = ",", .takes_tiles = true},
    {.open = "Level ?\n", .comma = ";", .takes_tiles = true},
    {.between = "---\n", .comma = "\t", .takes_tiles = true},
    {.open = "l? = [\n",
     .close = "]\n",
     .tail = "steps = [[0,1],[1,0]]\n",
     .before_row = "[",
     .after_row = "],\n",
     .comma = ", ",
     .takes_tiles = true}};

typedef enum damage { GOOD, SEALED, CUT, NO_START, NO_GOAL, MISTYPED, DAMAGES } damage;

typedef struct level {
    size_t rows, widths[MOST_SIDE];
    int cells[MOST_SIDE][MOST_SIDE];
} level;

static size_t pick(uint64_t *seed, size_t least, size_t most) {
    return (size_t)dg_random_in(seed, (int64_t)least, (int64_t)most);
}

/* Walls go all round it. Any but a good one has another from top to bottom, between its ends. */
static level make_level(uint64_t *seed, damage d) {
    level l = {.rows = pick(seed, 4, MOST_SIDE)};
    const size_t cols = pick(seed, 5, MOST_SIDE), seal = pick(seed, 2, cols - 3);
    for (size_t row = 0; row < l.rows; row++) {
        l.widths[row] = cols;
        for (size_t col = 0; col < cols; col++) {
            const bool is_edge = !row || !col || row == l.rows - 1 || col == cols - 1;
            l.cells[row][col] = is_edge || (d != GOOD && col == seal) ? WALL
                                : dg_random(seed) % 4                 ? FLOOR
                                                                      : MONSTER;
        }
    }
    l.cells[1][1] = d == NO_START ? FLOOR : START;
    l.cells[l.rows - 2][cols - 2] = d == NO_GOAL ? FLOOR : d == MISTYPED ? STRAY : GOAL;
    if (d == CUT)
        l.widths[pick(seed, 0, l.rows - 1)] = pick(seed, 0, cols - 1);
    return l;
}

static void put(dg_spool *out, const char *text, size_t number, const char *line_end) {
    for (; text && *text; text++) {
        const char digit = (char)('1' + number);
        const char *bytes = *text == '\n' ? line_end : *text == '?' && number < 9 ? &digit : text;
        dg_spool_append(out, bytes, *text == '\n' ? strlen(line_end) : 1, NULL);
    }
}

static void write_level(dg_spool *out, const level *l, const way *w, const struct palette *p,
                        const char *line_end) {
    for (size_t row = 0; row < l->rows; row++) {
        put(out, w->before_row, 9, line_end);
        for (size_t col = 0; col < l->widths[row]; col++) {
            const char *quote = w->quote ? w->quote : "";
            put(out,
                dg_words_of("%s%s%s%s", col && w->comma ? w->comma : "", quote,
                            p->symbols[l->cells[row][col]], quote)
                    .text,
                9, line_end);
        }
        put(out, w->after_row ? w->after_row : "\n", 9, line_end);
    }
}

/* Whether the damaged level failed, and each good one passed in a row of its own. A cut may part a
 * level in two, which then has two rows. */
static bool is_judged_rightly(const way *w, const struct palette *p, damage d, uint64_t *seed) {
    const size_t count = pick(seed, 1, MOST_LEVELS), damaged = pick(seed, 0, count - 1);
    const char *line_end = dg_random(seed) % 2 ? "\n" : "\r\n";
    dg_spool text = {0};
    put(&text, w->head, 0, line_end);
    for (size_t i = 0; i < count; i++) {
        const level l = make_level(seed, i == damaged ? d : GOOD);
        put(&text, i ? w->between : NULL, i, line_end);
        put(&text, w->open, i, line_end);
        write_level(&text, &l, w, p, line_end);
        put(&text, w->close, i, line_end);
    }
    put(&text, w->tail, 0, line_end);
    dg_settings settings = {0};
    if (p->legend)
        assert_int_equal(dg_set(&settings, dg_text_of("legend"), dg_text_of(p->legend), NULL), 0);
    dg_report report = {.settings = &settings, .threads = 1};
    assert_int_equal(
        dg_verify(&report, &(dg_target){.text = {text.buffer, text.buffer + text.used}}, 1), 0);
    const dg_report_row *rows = DG_ITEMS(report.rows, dg_report_row);
    const size_t row_count = DG_ITEM_COUNT(report.rows, dg_report_row);
    bool is_right =
        (report.worst == DG_BEATABLE) == (d == GOOD) && (d == CUT || row_count == count);
    for (size_t i = 0; is_right && d != CUT && i < count; i++)
        is_right = rows[i].verdict == (i != damaged || d == GOOD ? DG_BEATABLE
                                       : d == SEALED             ? DG_UNBEATABLE
                                                                 : DG_UNREADABLE);
    if (!is_right)
        print_error("damage %d to level %zu of %zu, %zu rows, legend %s: %s\n%.*s\n", d,
                    damaged + 1, count, row_count, p->legend, rows->message, (int)text.used,
                    text.buffer);
    dg_free_report(&report);
    dg_free_settings(&settings);
    dg_spool_free(&text);
    return is_right;
}

TEST(a_sealed_level_fails_and_spoils_no_other) {
    uint64_t seed = 1;
    int wrong = 0;
    for (const way *w = ways; w < ways + DG_COUNT(ways); w++) {
        for (const struct palette *p = palettes; p < palettes + DG_COUNT(palettes); p++) {
            bool is_right = true;
            for (int i = 0; i < ROUNDS && is_right && w->takes_tiles == p->is_tiles; i++)
                is_right = (i % DAMAGES == CUT && p->pads_with_floor) ||
                           is_judged_rightly(w, p, (damage)(i % DAMAGES), &seed);
            wrong += !is_right;
        }
    }
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sealed_level_fails_and_spoils_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
