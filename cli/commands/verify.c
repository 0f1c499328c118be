/* dungeon verify. It takes the files in batches: threads read a batch, and then verify its levels.
 */
#include <stdlib.h>

#include "commands/job.h"
#include "commands/report.h"

enum { BATCH = 256 };

typedef struct level_file {
    source source;
    dungeon_error error; /* why there is no input */
    dungeon_input *input;
} level_file;

typedef struct verifying {
    job job; /* for its rules and reading options */
    int64_t health, chosen_grid;
    dg_listing listing;
    struct {
        dg_listed *at;
        size_t count;
    } listed;
    size_t files_done;
    level_file files[BATCH];
    size_t file_count;
    dg_spool rows;  /* of dg_report_row */
    dg_spool tasks; /* of size_t: for each row of the batch, its file */
} verifying;

static bool is_named_legend(const dg_listed *file) {
    return has_been_read(dg_identify(file->path, true));
}

static bool list_operands(const arguments *parsed, verifying *v) {
    name_list globs = {0};
    if (!get_globs(parsed, &globs))
        return false;
    v->listing = (dg_listing){.globs = globs.at, .glob_count = globs.count};
    for (size_t i = 0; i < DG_MAX(parsed->operand_count, 1); i++)
        if (dg_list_path(&v->listing, parsed->operand ? parsed->operands[i] : "-") != DUNGEON_OK)
            return complain("out of memory");
    const size_t count = DG_ITEM_COUNT(v->listing.files, dg_listed);
    v->listed.at = keep_memory(count * sizeof *v->listed.at);
    for (size_t i = 0; i < count; i++)
        if (!is_named_legend(DG_ITEMS(v->listing.files, dg_listed) + i))
            v->listed.at[v->listed.count++] = DG_ITEMS(v->listing.files, dg_listed)[i];
    return v->listed.count || complain("there is no level to verify: %s",
                                       globs.count ? "no file fits --match" : "no file was found");
}

static dungeon_status read_file(void *shared, size_t index, dg_listener listener) {
    verifying *v = shared;
    level_file *file = &v->files[index];
    source *s = &file->source;
    dungeon_read_options options = v->job.reading;
    (void)listener;
    options.threads = 1;
    const dg_listed *listed = &v->listed.at[v->files_done + index];
    const dg_opening how = {.spool_limit = v->job.spool_limit};
    *file = (level_file){.source.name = listed->path};
    if (listed->trouble)
        dg_set_error(&file->error, "%s", listed->trouble);
    else if (!dg_open_file(s, strcmp(listed->path, "-") ? listed->path : NULL, how, &file->error))
        dg_read_part(s, 0, NULL, &options, &file->input, &file->error);
    const size_t count = dungeon_input_count(file->input);
    if (count && (size_t)v->chosen_grid > count) {
        dg_set_error(&file->error, "there is no grid %zu, as it has %zu", (size_t)v->chosen_grid,
                     count);
        dungeon_input_free(file->input);
        file->input = NULL;
    }
    return DUNGEON_OK;
}

static selection levels_of(const verifying *v, const level_file *file) {
    const size_t chosen = (size_t)v->chosen_grid;
    return (selection){.input = file->input,
                       .first = chosen ? chosen - 1 : 0,
                       .end = chosen ? chosen : dungeon_input_count(file->input)};
}

static dungeon_status add_rows(verifying *v, size_t index) {
    const level_file *file = &v->files[index];
    const selection levels = levels_of(v, file);
    dg_report_row row = {.file = phrase("%s", shown(file->source.name).text)};
    v->job.source.name = file->source.name;
    if (file->input)
        print_notes(&v->job, &levels);
    for (size_t i = levels.first; i < (file->input ? levels.end : levels.first + 1); i++) {
        row.grid = file->input ? i + 1 : 0;
        DG_TRY(dg_spool_append(&v->rows, &row, sizeof row, NULL));
        DG_TRY(dg_spool_append(&v->tasks, &index, sizeof index, NULL));
    }
    return DUNGEON_OK;
}

static dungeon_status fill_row(void *shared, size_t index, dg_listener listener) {
    const verifying *v = shared;
    const size_t count = DG_ITEM_COUNT(v->tasks, size_t);
    const level_file *file = &v->files[DG_ITEMS(v->tasks, size_t)[index]];
    dg_report_row *row =
        DG_ITEMS(v->rows, dg_report_row) + DG_ITEM_COUNT(v->rows, dg_report_row) - count + index;
    dungeon_error error;
    level l;
    if (!file->input)
        return dg_reject(&file->error, row);
    get_level(v->job.parsed, &v->job.flags, file->input, row->grid - 1, &l);
    l.options.threads = count > 1 ? 1 : l.options.threads;
    if (check_flags(v->job.parsed, &l, &error) != DUNGEON_OK)
        return dg_reject(&error, row);
    return dg_verify(l.grid, &l.options, v->health, listener, row);
}

static int on_progress(double done, void *context) {
    const verifying *v = context;
    show_progress(((double)v->files_done + done * (double)v->file_count) / (double)v->listed.count);
    return 0;
}

static dungeon_status verify_batch(verifying *v) {
    dg_tasks tasks = {.run = read_file,
                      .shared = v,
                      .count = v->file_count,
                      .threads = v->job.flags.options.threads};
    dungeon_status status = dg_run_tasks(&tasks);
    dg_spool_cut(&v->tasks, 0);
    for (size_t i = 0; status == DUNGEON_OK && i < v->file_count; i++)
        status = add_rows(v, i);
    tasks.run = fill_row;
    tasks.count = DG_ITEM_COUNT(v->tasks, size_t);
    tasks.listener = (dg_listener){.progress = on_progress, .context = v};
    if (status == DUNGEON_OK)
        status = dg_run_tasks(&tasks);
    for (size_t i = 0; i < v->file_count; i++) {
        dungeon_input_free(v->files[i].input);
        close_source(&v->files[i].source);
    }
    return status;
}

static bool has_rule_flags(const arguments *parsed) {
    for (size_t i = 0; i < parsed->given_count; i++)
        if (all_options[parsed->given[i].id].groups & (FOR_RULES | FOR_READING) &&
            parsed->given[i].id != OPT_QUIET)
            return true;
    return false;
}

static int print_report(const verifying *v) {
    static const int exit_statuses[] = {[DG_BEATABLE] = EXIT_ANSWERED,
                                        [DG_NOT_PROVED] = EXIT_UNPROVED,
                                        [DG_UNBEATABLE] = EXIT_NEGATIVE,
                                        [DG_UNREADABLE] = EXIT_TROUBLE};
    const char *const *given = v->job.parsed->values;
    const report r = {.rows = DG_ITEMS(v->rows, dg_report_row),
                      .count = DG_ITEM_COUNT(v->rows, dg_report_row),
                      .is_strict = given[OPT_STRICT],
                      .has_rule_flags = has_rule_flags(v->job.parsed)};
    dg_beatability worst = DG_BEATABLE;
    for (size_t i = 0; i < r.count; i++)
        worst = DG_MAX(worst, dg_counts_as(&r.rows[i], r.is_strict));
    if (given[OPT_JSON])
        print_report_as_json(&r);
    else if (given[OPT_CSV])
        print_report_as_csv(&r);
    else
        print_report_as_table(&r);
    return flush_stdout() ? exit_statuses[worst] : EXIT_TROUBLE;
}

static bool get_settings(const arguments *parsed, verifying *v) {
    v->health = DUNGEON_INFINITE;
    if (parsed->values[OPT_JSON] && parsed->values[OPT_CSV])
        return complain("--json and --csv contradict each other");
    return begin_job(parsed, &v->job) &&
           get_integer(parsed, OPT_PLAYER_HEALTH, -DUNGEON_MAX_CELL, INT64_MAX / 2, &v->health) &&
           get_integer(parsed, OPT_GRID, 1, INT64_MAX, &v->chosen_grid) && list_operands(parsed, v);
}

int run_verify(const arguments *parsed) {
    verifying *v = keep_memory(sizeof *v);
    dungeon_status status = DUNGEON_OK;
    if (!get_settings(parsed, v))
        return EXIT_TROUBLE;
    for (; status == DUNGEON_OK && v->files_done < v->listed.count;
         v->files_done += v->file_count) {
        v->file_count = DG_MIN(v->listed.count - v->files_done, (size_t)BATCH);
        status = verify_batch(v);
    }
    erase_progress();
    const int exit_status =
        status == DUNGEON_OK || complain("out of memory") ? print_report(v) : EXIT_TROUBLE;
    for (size_t i = 0; i < DG_ITEM_COUNT(v->rows, dg_report_row); i++)
        dg_clear_row(DG_ITEMS(v->rows, dg_report_row) + i);
    dg_spool_free(&v->rows);
    dg_spool_free(&v->tasks);
    return exit_status;
}
