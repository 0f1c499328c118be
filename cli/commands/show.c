/* dungeon show */
#include <stdlib.h>

#include "commands/job.h"

enum { AS_SVG, AS_PNG, AS_TEXT, AS_LEVEL };

/* A variable of the environment, unless it is empty or not set. */
static const char *variable(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static dg_terminal describe_terminal(FILE *out) {
    const char *locale = variable("LC_ALL", variable("LC_CTYPE", variable("LANG", "")));
    const long columns = strtol(variable("COLUMNS", "0"), NULL, 10);
    dg_terminal terminal = terminal_of(out);
    const size_t width = columns > 0 ? (size_t)columns : terminal.width;
    terminal.width = width ? DG_MAX(width, 20) : 80;
    terminal.colour &= !variable("NO_COLOR", NULL) && strcmp(variable("TERM", ""), "dumb") != 0;
    terminal.unicode |= dg_contains_any(dg_text_of(locale), "utf-8 utf8");
    return terminal;
}

static dungeon_status draw(job *j, const dungeon_solution *solution, dg_showing showing,
                           size_t form, FILE *out) {
    const char *name = j->parsed->values[OPT_TITLE];
    if (!name)
        name = j->level.name;
    if (!name && j->source->name == j->parsed->operand)
        name = dg_file_name(j->source->name);
    if (form == AS_TEXT) {
        const dg_terminal terminal = describe_terminal(out);
        return dg_draw_on_terminal(solution, showing, &terminal);
    }
    return form == AS_SVG ? dg_write_svg(solution, showing, name, out)
                          : write_png(solution, showing, name, out);
}

/* Says on stderr what went wrong on the route that is shown, and returns the exit status. */
static int judge(const job *j, const dungeon_solution *solution, dg_showing showing) {
    const dungeon_solution *walk = showing.walk;
    if (showing.hides_answer)
        return EXIT_ANSWERED;
    if (walk && !walk->has_arrived)
        remark(j->source->name, "the route stops short, at %zu,%zu", walk->goal.row,
               walk->goal.col);
    if (walk)
        return exit_for(walk->death == DUNGEON_NOWHERE && walk->has_arrived);
    report_reason(j, solution);
    return showing.attempt && !dg_is_unproved(solution) ? EXIT_NEGATIVE
                                                        : exit_for_solution(solution);
}

static void save_level(job *j) {
    FILE *out = open_output(j->parsed->values[OPT_OUTPUT]);
    if (j->parsed->values[OPT_TITLE])
        j->level.name = phrase("%s", shown(j->parsed->values[OPT_TITLE]).text);
    require_result(j, dg_write_level(&j->level, out, &j->error));
    close_output(out);
}

int run_show(const arguments *parsed) {
    const char *const *given = parsed->values;
    if (given[OPT_NO_ANSWER] && given[OPT_NEEDS])
        die("--needs would give away what --no-answer hides");
    const size_t form = choose_ending(given[OPT_OUTPUT], ".svg .png .txt .level", AS_TEXT);
    job *j = open_one_level(parsed);
    if (form == AS_LEVEL) {
        save_level(j);
        return EXIT_ANSWERED;
    }
    dungeon_solution *solution = solve_level(j, DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS);
    dungeon_solution *walk = given[OPT_WALK] ? follow_walk(j, DUNGEON_UNFINISHED) : NULL;
    dungeon_solution *attempt = NULL;
    if (!walk)
        require(j, dg_find_attempt(solution, j->level.health, &attempt));
    const dg_showing showing = {.needs = given[OPT_NEEDS],
                                .hides_answer = given[OPT_NO_ANSWER],
                                .walk = walk,
                                .attempt = attempt};
    FILE *out = open_output(given[OPT_OUTPUT]);
    require_result(j, draw(j, solution, showing, form, out));
    close_output(out);
    const int exit_status = judge(j, solution, showing);
    dungeon_solution_free(attempt);
    dungeon_solution_free(walk);
    dungeon_solution_free(solution);
    return exit_status;
}
