/* dungeon verify */
#include "commands/job.h"
#include "commands/report.h"

static int on_progress(double done, void *context) {
    (void)context;
    show_progress(done);
    return 0;
}

int run_verify(const arguments *parsed) {
    static const int exit_statuses[] = {[DG_BEATABLE] = EXIT_ANSWERED,
                                        [DG_NOT_PROVED] = EXIT_UNPROVED,
                                        [DG_UNBEATABLE] = EXIT_NEGATIVE,
                                        [DG_UNREADABLE] = EXIT_TROUBLE};
    const name_list globs = get_globs(parsed);
    const name_list legends = parsed->all_values[OPT_SETTING(DG_SET_LEGEND)];
    DG_OWNED(dg_free_report)
    dg_report report = {.settings = get_settings(parsed),
                        .listing = {.globs = globs.at, .glob_count = globs.count},
                        .legends = legends.at,
                        .legend_count = legends.count,
                        .opening = {.spool_limit = get_spool_limit(parsed)},
                        .chosen_grid = (size_t)get_integer(parsed, OPT_GRID, 1, INT64_MAX, 0),
                        .is_strict = parsed->values[OPT_STRICT],
                        .threads = get_work(parsed).threads,
                        .listener = {.progress = on_progress}};
    const size_t count = DG_MAX(parsed->operand_count, 1);
    dg_target *targets = keep_memory(count * sizeof *targets);
    for (size_t i = 0; i < parsed->operand_count; i++)
        targets[i].path = strcmp(parsed->operands[i], "-") ? parsed->operands[i] : NULL;
    if (dg_verify(&report, targets, count) != DUNGEON_OK)
        die("out of memory");
    if (!report.rows.used)
        die("there is no level to verify");
    erase_progress();
    if (!parsed->values[OPT_QUIET])
        print_report_notes(&report);
    if (parsed->values[OPT_JSON])
        print_report_as_json(&report);
    else if (parsed->values[OPT_CSV])
        print_report_as_csv(&report);
    else
        print_report_as_table(&report);
    return exit_statuses[report.worst];
}
