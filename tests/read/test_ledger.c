/* Every digit of an accepted input is a cell's, or was skipped for a reason. */
#include "support/reading.h"
#include "support/unit.h"

#include <dirent.h>

enum { LONGEST = 4096 };

typedef struct skips {
    bool at[LONGEST];
} skips;

static void mark(void *context, size_t from, size_t to, dg_reason reason) {
    assert_in_range(reason, 0, DG_REASONS - 1);
    memset(((skips *)context)->at + from, true, to - from);
}

static bool find_skips(const char *text, size_t size, skips *found) {
    dg_reader reader;
    dungeon_status status =
        dg_open_reader(&reader, (dg_text){text, text + size}, NULL, dg_forms, NULL);
    const bool is_as_written = reader.text.at == text && !dg_is_binary_form(&reader);
    *found = (skips){0};
    reader.chunk_bytes = 0;
    reader.ledger.on_skip = mark;
    reader.ledger.context = found;
    status = status || !is_as_written ? DUNGEON_BAD_INPUT : dg_read_all(&reader);
    dg_close_reader(&reader);
    return status == DUNGEON_OK;
}

/* Returns how many digits were cells'. The 0 of 0e5 can become anything but 0e7. */
static size_t change_each_digit(char *text, size_t size, uint64_t *seed) {
    skips skipped;
    size_t changed = 0;
    if (!find_skips(text, size, &skipped))
        return 0;
    reading before = read_as_text(text, size, NULL, 0, DG_SCALAR);
    for (size_t i = 0; i < size; i++) {
        const char digit = text[i];
        const bool is_exponent = i > 3 && memchr(text + i - 3, 'e', 3),
                   is_suffix = i > 2 && memchr(text + i - 2, 'i', 2);
        if (!dg_is_digit((uint32_t)digit) || skipped.at[i] || is_exponent || is_suffix)
            continue;
        text[i] = (char)('0' + (digit - '0' + dg_random_in(seed, 1, 9)) % 10);
        reading after = read_as_text(text, size, NULL, 0, DG_SCALAR);
        if (!strcmp(before.grids, after.grids))
            fail_msg("the digit at %zu is neither read nor skipped in:\n%.*s", i, (int)size, text);
        free(after.grids);
        text[i] = digit;
        changed++;
    }
    free(before.grids);
    return changed;
}

static dungeon_status read_first_word(dg_reader *reader) {
    dg_text text = reader->text;
    DG_TRY(dg_add_cell(reader, dg_take_word(&text, "")));
    DG_TRY(dg_end_row(reader, text.at));
    return dg_end_grid(reader);
}

TEST(each_digit_of_each_case_and_of_its_variants_counts) {
    static const char *const insertions[] = {"\n",    "7",   " 7 ",         "\n7\n", "\n# 7\n",
                                             "(7)",   " x7", "\nrow 7\n",   ",",     "\"",
                                             "/*7*/", "[7]", "\n\nB 7 b\n", "|"};
    DIR *cases = opendir(SOURCE_DIR "/tests/cases");
    size_t changed = 0;
    assert_non_null(cases);
    for (const struct dirent *entry; (entry = readdir(cases));) {
        static char path[LONGEST], text[LONGEST], variant[LONGEST];
        if (!strchr(entry->d_name, '-'))
            continue;
        snprintf(path, sizeof path, SOURCE_DIR "/tests/cases/%s", entry->d_name);
        FILE *file = fopen(path, "rb");
        const size_t size = fread(text, 1, LONGEST - 32, file);
        uint64_t seed = size; /* whatever the order of the files */
        fclose(file);
        changed += change_each_digit(text, size, &seed);
        for (int round = 0; round < 60 && size; round++) {
            const size_t at = dg_random(&seed) % size;
            memcpy(variant, text, at);
            char *end = variant + at;
            end += sprintf(end, "%s", insertions[dg_random(&seed) % DG_COUNT(insertions)]);
            memcpy(end, text + at, size - at);
            changed += change_each_digit(variant, (size_t)(end - variant) + size - at, &seed);
        }
    }
    closedir(cases);
    assert_true(changed > 5000);
}

TEST(a_form_cannot_pass_over_anything) {
    const dg_form careless = {.read = read_first_word};
    dg_reader reader;
    dungeon_error error;
    dg_open_reader(&reader, dg_text_of("1 ;\n 23"), NULL, (const dg_form *const[]){&careless, NULL},
                   &error);
    assert_int_equal(dg_read_all(&reader), DUNGEON_BAD_INPUT);
    assert_contains(error.message, "`23` is neither");
    assert_int_equal(error.line, 2);
    dg_close_reader(&reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_digit_of_each_case_and_of_its_variants_counts),
        cmocka_unit_test(a_form_cannot_pass_over_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
