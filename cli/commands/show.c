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

static dungeon_status write_form(job *j, size_t form, FILE *out) {
    const dg_showing showing = {.needs = given(j->parsed, "needs"),
                                .hides_answer = given(j->parsed, "no-answer"),
                                .walk = j->walk,
                                .attempt = j->attempt};
    if (given(j->parsed, "title"))
        j->level.name = phrase("%s", shown(given(j->parsed, "title")).text);
    if (form == AS_LEVEL)
        return dg_write_level(&j->level, out, &j->error);
    if (form == AS_TEXT) {
        const dg_terminal terminal = describe_terminal(out);
        return dg_draw_on_terminal(j->best, showing, &terminal);
    }
    const char *name =
        j->level.name || !j->source->path ? j->level.name : dg_file_name(j->source->path);
    return (form == AS_SVG ? dg_write_svg : write_png)(j->best, showing, name, out);
}

/* Says on stderr what went wrong on the route that is shown, and returns the exit status. */
static int judge(const job *j) {
    const dungeon_solution *walk = j->walk;
    if (walk && !walk->has_arrived)
        remark(j->source->name, "the route stops short, at %zu,%zu", walk->goal.row,
               walk->goal.col);
    if (walk)
        return exit_for(walk->death == DUNGEON_NOWHERE && walk->has_arrived);
    report_reason(j);
    return j->attempt && !dg_is_unproved(j->best) ? EXIT_NEGATIVE : exit_for_solution(j->best);
}

int run_show(const arguments *parsed) {
    if (given(parsed, "no-answer") && given(parsed, "needs"))
        die("--needs would give away what --no-answer hides");
    const size_t form = choose_ending(given(parsed, "output"), ".svg .png .txt .level", AS_TEXT);
    job *j = open_one_level(parsed);
    if (form != AS_LEVEL) {
        solve_level(j, DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS);
        if (given(parsed, "walk"))
            follow_walk(j, DUNGEON_UNFINISHED);
        else
            require(j, dg_find_attempt(j->best, j->level.health, &j->attempt));
    }
    FILE *out = open_output(given(parsed, "output"));
    require_result(j, write_form(j, form, out));
    close_output(out);
    return form == AS_LEVEL || given(parsed, "no-answer") ? EXIT_ANSWERED : judge(j);
}
