/* dungeon show */
#include <stdlib.h>

#include "commands/job.h"

enum { AS_SVG, AS_PNG, AS_TEXT };

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static dg_terminal describe_terminal(FILE *out) {
    const char *locale = setting("LC_ALL") ? setting("LC_ALL") : setting("LC_CTYPE");
    locale = locale ? locale : setting("LANG");
    const bool is_dumb = setting("TERM") && !strcmp(setting("TERM"), "dumb");
    const terminal_traits traits = traits_of(out);
    long width = setting("COLUMNS") ? strtol(setting("COLUMNS"), NULL, 10) : 0;
    if (width <= 0)
        width = traits.width ? (long)traits.width : 80;
    return (dg_terminal){out, .width = (size_t)DG_MAX(width, 20),
                         .colour = traits.has_colour && !setting("NO_COLOR") && !is_dumb,
                         .unicode = traits.has_unicode ||
                                    (locale && dg_contains_any(dg_text_of(locale), "utf-8 utf8"))};
}

static dungeon_status draw(const job *j, const dg_solution *solution, dg_showing showing,
                           size_t form, FILE *out) {
    const char *name = j->parsed->values[OPT_TITLE];
    if (!name && j->source.name == j->parsed->operand)
        name = file_name_of(j->source.name);
    if (form == AS_TEXT) {
        const dg_terminal terminal = describe_terminal(out);
        return dg_draw_on_terminal(solution, showing, &terminal);
    }
    return (form == AS_SVG ? dg_write_svg : write_png)(solution, showing, name, out);
}

static bool agree(const char *const *given) {
    if (given[OPT_HEALTH] && !given[OPT_WALK])
        return complain("--health goes with --walk, as in --walk RRDD --health 7");
    if (given[OPT_NO_ANSWER] && given[OPT_NEEDS])
        return complain("--needs would give away what --no-answer hides");
    return true;
}

static int show_grid(job *j) {
    const char *const *given = j->parsed->values;
    size_t form = AS_TEXT;
    int exit_status = EXIT_TROUBLE;
    dg_solution solution = {0};
    dg_walk walk = {0};
    const dg_showing showing = {.needs = given[OPT_NEEDS],
                                .hides_answer = given[OPT_NO_ANSWER],
                                .walk = given[OPT_WALK] ? &walk : NULL};
    output out;
    if (agree(given) && choose_ending(given[OPT_OUTPUT], ".svg .png .txt", &form) &&
        solve_one_grid(j, &solution) && (!showing.walk || get_walk(j, &solution.problem, &walk)) &&
        open_output(&out, given[OPT_OUTPUT])) {
        const dungeon_status status = draw(j, &solution, showing, form, out.file);
        const int verdict = showing.walk ? exit_for(walk.death == DUNGEON_NOWHERE)
                                         : exit_for_result(&solution.result);
        if (close_output(&out, succeeded(j, status) && source_is_whole(&j->source)))
            exit_status = showing.hides_answer ? EXIT_ANSWERED : verdict;
    }
    if ((exit_status == EXIT_NEGATIVE || exit_status == EXIT_UNPROVED) && !showing.walk)
        report_obstacle(j, j->first_grid, &solution.problem, &solution.result);
    dg_free_walk(&walk);
    dg_free_walk(&solution.walk);
    return exit_status;
}

int run_show(const arguments *parsed) {
    return run_job(parsed, show_grid);
}
