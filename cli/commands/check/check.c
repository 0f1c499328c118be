/* dungeon check */
#include <stdlib.h>

#include "commands/check/contents.h"
#include "read/read.h"

static bool get_timeout(const arguments *parsed, double *seconds) {
    const char *text = parsed->values[OPT_TIMEOUT];
    char *end = NULL;
    *seconds = text ? strtod(text, &end) : 5;
    if (text && (*end || !(*seconds >= 0.01 && *seconds <= 86400)))
        return complain("--timeout is `%s`, but must be from 0.01 to 86400 seconds",
                        dg_quoted(dg_text_of(text)).text);
    return true;
}

static bool copy_own_grid(const dungeon_grid *grid, const char *name, const settings *how,
                          trial *t) {
    dungeon_error error;
    *t = (trial){.rows = grid->rows,
                 .cols = grid->cols,
                 .cells = keep_memory(grid->rows * grid->cols * sizeof *t->cells)};
    for (size_t i = 0; i < cells_in(t); i++) {
        int64_t cell;
        if (dungeon_cell(grid, i / t->cols, i % t->cols, &cell, &error) != DUNGEON_OK)
            die_of(name, &error);
        if (cell == DUNGEON_WALL)
            return complain("cell %zu,%zu of --grid is a wall, but a solution takes only numbers",
                            i / t->cols, i % t->cols);
        t->cells[i] = (int32_t)cell;
    }
    settle_trial(t);
    if (!dg_is_within(&how->limits, t))
        remark(name, "note: this %zux%zu grid is outside the limits, so a judge would not ask it",
               t->rows, t->cols);
    return true;
}

static bool get_own_grids(const char *operand, settings *how) {
    const source *from = open_source(operand, 1 << 30, false);
    dungeon_input *input;
    dungeon_error error;
    bool ok = true;
    if (dungeon_read(from->bytes.at, dg_length(from->bytes), NULL, &input, &error) != DUNGEON_OK)
        die_of(from->name, &error);
    for (size_t i = 0; dungeon_input_note(input, i); i++)
        remark(from->name, "note: %s", dungeon_input_note(input, i));
    how->own.at = keep_memory(dungeon_input_count(input) * sizeof(trial));
    for (const dungeon_grid *grid; ok && (grid = dungeon_input_grid(input, how->own.count));)
        ok = copy_own_grid(grid, from->name, how, &how->own.at[how->own.count++]);
    dungeon_input_free(input);
    return ok;
}

static bool get_settings(const arguments *parsed, settings *how) {
    const char *const *given = parsed->values;
    dungeon_error error;
    how->seed = (uint64_t)get_integer(parsed, OPT_SEED, INT64_MIN, INT64_MAX, 1);
    how->form = get_choice(parsed, OPT_INPUT, DG_JSON_INPUT);
    how->globs = get_globs(parsed);
    if (!get_timeout(parsed, &how->timeout))
        return false;
    if (dg_parse_limits(given[OPT_LIMITS], &how->limits, &error) != DUNGEON_OK)
        die_of(NULL, &error);
    how->as_program = given[OPT_INPUT];
    how->all = given[OPT_ALL];
    how->function = given[OPT_FUNCTION];
    if (how->function && (how->as_program || (parsed->after_dashes && *parsed->after_dashes)))
        return complain("--function names a function to call, so it does not go with a program "
                        "that reads stdin");
    if (how->function && !is_name(dg_text_of(how->function)))
        return complain("--function is `%s`, but must be a name such as solve or Solution.solve",
                        dg_quoted(dg_text_of(how->function)).text);
    return !given[OPT_OWN_GRID] || get_own_grids(given[OPT_OWN_GRID], how);
}

static void print_summary(size_t all, const size_t counts[VERDICTS], FILE *out) {
    fprintf(out, "%zu solution%s: %zu passed", all, dg_plural(all), counts[PASSED]);
    for (size_t i = WRONG; i < VERDICTS; i++)
        if (counts[i])
            fprintf(out, ", %zu %s", counts[i], dg_verdict_name(i));
    fputc('\n', out);
}

static bool gather(const arguments *parsed, settings *how, entries *list) {
    const char **words = (const char **)parsed->after_dashes;
    const bool has_command = words && *words;
    bool has_folder = false;
    if (has_command == (parsed->operand != NULL))
        return complain("check takes either a FILE with a solution, or -- and a COMMAND");
    if (has_command)
        add_entry(list, (entry){.name = *words, .command = words});
    for (size_t i = 0; i < parsed->operand_count; i++) {
        const char *path = parsed->operands[i];
        if (dg_identify(path, true).kind == DG_FOLDER) {
            has_folder = true;
            add_folder(list, path, parsed->operand_count > 1, how);
        } else {
            const contents file = read_contents(path, how);
            add_file(list, &file, how);
        }
    }
    how->is_alone = list->count == 1 && !has_folder;
    return list->count || complain("there is no file to check in %s", shown(parsed->operand).text);
}

int run_check(const arguments *parsed) {
    settings how = {0};
    entries list = {0};
    size_t counts[VERDICTS] = {0};
    if (!get_settings(parsed, &how) || !gather(parsed, &how, &list))
        return EXIT_TROUBLE;
    how.style = how.is_alone ? IN_FULL : AS_LINE;
    if (parsed->values[OPT_JSON] || parsed->values[OPT_CSV])
        how.style = parsed->values[OPT_JSON] ? AS_JSON_ROW : AS_CSV_ROW;
    if (how.style == AS_CSV_ROW)
        print_csv_header(stdout);
    defer_signals();
    prepare_for_children();
    bool complete = true;
    if (how.is_alone)
        counts[check_entry(list.at, &how, stdout)]++;
    else if ((complete = check_entries(list, &how, counts)))
        print_summary(list.count, counts, how.style == AS_LINE ? stdout : stderr);
    die_if_signalled();
    return complete && !counts[UNCHECKED] ? exit_for(counts[PASSED] == list.count) : EXIT_TROUBLE;
}
