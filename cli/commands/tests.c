/* dungeon tests: the `data` folder of a Kattis problem package. */
#include <errno.h>
#include <inttypes.h>

#include "args/options.h"
#include "check/check.h"

static const char *const groups[] = {"sample", "secret"};

static bool cannot(const char *what, const char *path) {
    remark(path, "cannot %s: %s", what, strerror(errno));
    return false;
}

static bool is_free(const char *path) {
    DG_OWNED(dg_free_paths) dg_spool held = {0};
    if (!dg_list_folder(path, &held) && errno != ENOENT)
        return cannot("use it", path);
    if (held.used)
        remark(path, "this already holds files; remove it, or name another folder");
    return !held.used;
}

static bool write_test(const char *stem, const trial *cases, size_t count, size_t form) {
    for (int answers = 0; answers < 2; answers++) {
        const char *path = phrase("%s.%s", stem, answers ? "ans" : "in");
        FILE *file = fopen(path, "wb");
        if (file && !answers)
            dg_print_input(file, cases, count, form);
        for (size_t i = 0; file && answers && i < count; i++)
            fprintf(file, "%" PRId64 "\n", cases[i].expected);
        const bool failed = !file || ferror(file);
        if ((file && fclose(file)) || failed)
            return cannot("write", path);
    }
    return !pending_signal;
}

/* Where a file holds several cases, each secret one comes before and after small ones, so that
 * state which is not reset shows. */
static bool write_set(const char *folder, trials set, size_t form) {
    for (size_t i = 0; i < set.count; i++) {
        const trial cases[] = {set.at[0], set.at[i], set.at[DG_SAMPLES + i % 16]};
        const bool is_secret = i >= DG_SAMPLES, several = is_secret && dg_grids_per_input(form) > 1;
        const char *stem = phrase("%s/%s/%02zu-%zux%zu", folder, groups[is_secret], i + 1,
                                  set.at[i].rows, set.at[i].cols);
        if (!write_test(stem, cases + !several, several ? DG_COUNT(cases) : 1, form))
            return false;
    }
    return true;
}

/* The tests are written in a hidden folder, and moved into place once they are whole. */
static bool write_folder(const char *folder, trials set, size_t form) {
    char *hidden = phrase("%s/.dungeon-XXXXXX", folder);
    for (const char *end = hidden; (end = strpbrk(end + 1, dg_path_separators));)
        make_folder(phrase("%.*s", (int)(end - hidden), hidden));
    if (!make_unique_folder(hidden))
        return cannot("write in it", folder);
    bool ok = true;
    for (size_t i = 0; ok && i < DG_COUNT(groups); i++) {
        const char *group = phrase("%s/%s", hidden, groups[i]);
        ok = is_free(phrase("%s/%s", folder, groups[i])) &&
             (make_folder(group) || cannot("make the folder", group));
    }
    ok = ok && write_set(hidden, set, form);
    for (size_t i = 0; ok && i < DG_COUNT(groups); i++)
        ok = move_folder(phrase("%s/%s", hidden, groups[i]), phrase("%s/%s", folder, groups[i])) ||
             cannot("write in it", folder);
    remove_tree(hidden);
    return ok;
}

int run_tests(const arguments *parsed) {
    dg_limits limits;
    dungeon_error error;
    DG_OWNED(dg_free_finding) finding f = {0};
    if (!parsed->operand || !*parsed->operand)
        die("tests needs a folder, as in `dungeon tests data`");
    const int64_t seed = get_integer(parsed, "seed", INT64_MIN, INT64_MAX, 1);
    const size_t form = get_choice(parsed, "input", DG_JSON_INPUT);
    if (dg_parse_limits(given(parsed, "limits"), &limits, &error) != DUNGEON_OK)
        die_of(NULL, &error);
    if (dg_make_test_set(&limits, (uint64_t)seed, &f) != DUNGEON_OK)
        die("out of memory");
    defers_signals = true;
    const bool ok = write_folder(parsed->operand, f.history, form);
    if (ok)
        remark(parsed->operand, "wrote %d tests in sample and %zu in secret, as %s", DG_SAMPLES,
               f.history.count - DG_SAMPLES, dg_input_form_name(form));
    die_if_signalled();
    return ok ? EXIT_ANSWERED : EXIT_TROUBLE;
}
