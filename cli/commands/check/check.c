/* dungeon check */
#include <errno.h>
#include <stdlib.h>

#include "commands/check/entry.h"

static double get_timeout(const char *text) {
    char *end;
    const double seconds = strtod(text, &end);
    if (*end || !(seconds >= 0.01 && seconds <= 86400))
        die("--timeout is `%s`, but must be from 0.01 to 86400 seconds", quoted(text));
    return seconds;
}

static trial as_trial(const dungeon_grid *grid, const char *name, const dg_limits *limits) {
    trial t = {.rows = grid->rows, .cols = grid->cols};
    dungeon_error error;
    t.cells = keep_memory(cells_in(&t) * sizeof *t.cells);
    for (size_t i = 0; i < cells_in(&t); i++) {
        int64_t cell;
        if (dungeon_cell(grid, i / t.cols, i % t.cols, &cell, &error) != DUNGEON_OK)
            die_of(name, &error);
        if (cell == DUNGEON_WALL)
            die("cell %zu,%zu of --grid is a wall, but a solution takes only numbers", i / t.cols,
                i % t.cols);
        t.cells[i] = (int32_t)cell;
    }
    settle_trial(&t);
    if (!dg_is_within(limits, &t))
        remark(name, "note: this %zux%zu grid is outside the limits, so a judge would not ask it",
               t.rows, t.cols);
    return t;
}

static trials get_own_grids(const char *operand, const dg_limits *limits) {
    const source *from = open_source(operand, 1 << 30, false);
    dungeon_input *input;
    dungeon_error error;
    if (dungeon_read(from->bytes.at, dg_length(from->bytes), NULL, &input, &error) != DUNGEON_OK)
        die_of(from->name, &error);
    for (size_t i = 0; dungeon_input_note(input, i); i++)
        remark(from->name, "note: %s", dungeon_input_note(input, i));
    const size_t count = dungeon_input_count(input);
    trial *grids = keep_memory(count * sizeof *grids);
    for (size_t i = 0; i < count; i++)
        grids[i] = as_trial(dungeon_input_grid(input, i), from->name, limits);
    dungeon_input_free(input);
    return (trials){.at = grids, .count = count};
}

static settings get_settings(const arguments *parsed, bool has_command) {
    settings how = {.seed = (uint64_t)get_integer(parsed, "seed", INT64_MIN, INT64_MAX, 1),
                    .timeout = given(parsed, "timeout") ? get_timeout(given(parsed, "timeout")) : 5,
                    .as_program = given(parsed, "input"),
                    .form = get_choice(parsed, "input", DG_JSON_INPUT),
                    .all = given(parsed, "all"),
                    .globs = get_globs(parsed),
                    .function = given(parsed, "function"),
                    .temporary = temporary_directory()};
    dungeon_error error;
    if (dg_parse_limits(given(parsed, "limits"), &how.limits, &error) != DUNGEON_OK)
        die_of(NULL, &error);
    if (how.function && (how.as_program || has_command))
        die("--function names a function to call, so it does not go with a program that reads "
            "stdin");
    if (how.function && !is_name(dg_text_of(how.function)))
        die("--function is `%s`, but must be a name such as solve or Solution.solve",
            quoted(how.function));
    if (given(parsed, "grid"))
        how.own = get_own_grids(given(parsed, "grid"), &how.limits);
    return how;
}

/* Sets how->is_alone. */
static entries gather(const arguments *parsed, const char **words, settings *how) {
    entries list = {0};
    bool has_folder = false;
    if (!words == !parsed->operand)
        die("check takes either a FILE with a solution, or -- and a COMMAND");
    if (words)
        add_entry(&list, (entry){.name = *words, .command = words});
    for (size_t i = 0; i < parsed->operands.count; i++) {
        const char *path = parsed->operands.at[i];
        if (dg_identify(path, true).kind == DG_FOLDER) {
            has_folder = true;
            add_folder(&list, path, parsed->operands.count > 1, how);
        } else {
            add_file(&list, read_entry(path, how), how);
        }
    }
    if (!list.count)
        die("there is no file to check in %s", shown(parsed->operand).text);
    how->is_alone = list.count == 1 && !has_folder;
    return list;
}

/* Each solution gets a folder in it, so that a check which is killed leaves nothing either. Returns
 * why it could not be made, or NULL. */
static const char *make_workspace(settings *how) {
    char *pattern = phrase("%s/dungeon-check-XXXXXX", how->temporary);
    if (!make_unique_folder(pattern) || !find_real_path(pattern, how->workspace))
        return phrase("cannot make a directory in %s: %s; TMPDIR names another place",
                      shown(how->temporary).text, strerror(errno));
    return NULL;
}

static void print_summary(size_t all, const size_t counts[VERDICTS], FILE *out) {
    fprintf(out, "%zu solution%s: %zu passed", all, dg_plural(all), counts[PASSED]);
    for (size_t i = WRONG; i < VERDICTS; i++)
        if (counts[i])
            fprintf(out, ", %zu %s", counts[i], dg_verdict_name(i));
    fputc('\n', out);
}

int run_check(const arguments *parsed) {
    const char **words = (const char **)parsed->after_dashes;
    words = words && *words ? words : NULL;
    settings how = get_settings(parsed, words);
    const entries list = gather(parsed, words, &how);
    size_t counts[VERDICTS] = {0};
    how.style = how.is_alone ? IN_FULL : AS_LINE;
    if (given(parsed, "json") || given(parsed, "csv"))
        how.style = given(parsed, "json") ? AS_JSON_ROW : AS_CSV_ROW;
    if (how.style == AS_CSV_ROW)
        puts(CSV_HEADER);
    defers_signals = true;
    prepare_for_children();
    const char *trouble = words ? NULL : make_workspace(&how);
    if (trouble && !how.is_alone)
        die("%s", trouble);
    if (!list.at->trouble)
        list.at->trouble = trouble;
    bool complete = true;
    if (how.is_alone)
        counts[check_entry(list.at, &how, stdout)]++;
    else if ((complete = check_entries(list, &how, counts)))
        print_summary(list.count, counts, how.style == AS_LINE ? stdout : stderr);
    if (!words && !trouble)
        remove_tree(how.workspace);
    die_if_signalled();
    return complete && !counts[UNCHECKED] ? exit_for(counts[PASSED] == list.count) : EXIT_TROUBLE;
}
