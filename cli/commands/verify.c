/* dungeon verify */
#include "commands/job.h"
#include "commands/report.h"

static int on_progress(double done, void *context) {
    (void)context;
    show_progress(done);
    return 0;
}

static bool has_settings(const job *j) {
    return j->settings.given & ~(1U << DG_SET_HEALTH);
}

/* A legend that lies among the levels is not one of them. */
static void list_legends(const arguments *parsed, dg_report *report) {
    name_list legends = {0};
    for (size_t i = 0; i < parsed->given_count; i++)
        if (parsed->given[i].id == OPT_SETTING(DG_SET_LEGEND))
            append_name(&legends, parsed->given[i].value);
    report->legends = legends.at;
    report->legend_count = legends.count;
}

static bool plan_report(job *j, dg_report *report) {
    const arguments *parsed = j->parsed;
    name_list globs = {0};
    int64_t chosen_grid = 0;
    if (parsed->values[OPT_JSON] && parsed->values[OPT_CSV])
        return complain("--json and --csv contradict each other");
    if (!get_integer(parsed, OPT_GRID, 1, INT64_MAX, &chosen_grid) || !get_globs(parsed, &globs))
        return false;
    *report = (dg_report){.settings = &j->settings,
                          .listing = {.globs = globs.at, .glob_count = globs.count},
                          .opening = {.spool_limit = j->spool_limit},
                          .chosen_grid = (size_t)chosen_grid,
                          .is_strict = parsed->values[OPT_STRICT],
                          .threads = j->work.threads,
                          .listener = {.progress = on_progress}};
    list_legends(parsed, report);
    return true;
}

static int verify_operands(job *j, dg_report *report) {
    static const int exit_statuses[] = {[DG_BEATABLE] = EXIT_ANSWERED,
                                        [DG_NOT_PROVED] = EXIT_UNPROVED,
                                        [DG_UNBEATABLE] = EXIT_NEGATIVE,
                                        [DG_UNREADABLE] = EXIT_TROUBLE};
    const arguments *parsed = j->parsed;
    const size_t count = DG_MAX(parsed->operand_count, 1);
    dg_target *targets = keep_memory(count * sizeof *targets);
    for (size_t i = 0; i < parsed->operand_count; i++)
        targets[i].path = strcmp(parsed->operands[i], "-") ? parsed->operands[i] : NULL;
    const dungeon_status status = dg_verify(report, targets, count);
    erase_progress();
    if (status != DUNGEON_OK || !report->rows.used) {
        complain(status != DUNGEON_OK ? "out of memory" : "there is no level to verify");
        return EXIT_TROUBLE;
    }
    if (!parsed->values[OPT_QUIET])
        print_report_notes(report);
    if (parsed->values[OPT_JSON])
        print_report_as_json(report);
    else if (parsed->values[OPT_CSV])
        print_report_as_csv(report);
    else
        print_report_as_table(report, has_settings(j));
    return flush_stdout() ? exit_statuses[report->worst] : EXIT_TROUBLE;
}

int run_verify(const arguments *parsed) {
    dg_report report = {0};
    job j;
    const int exit_status = begin_job(parsed, &j) && plan_report(&j, &report)
                                ? verify_operands(&j, &report)
                                : EXIT_TROUBLE;
    dg_free_report(&report);
    dg_free_settings(&j.settings);
    return exit_status;
}
