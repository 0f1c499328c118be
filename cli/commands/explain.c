/* dungeon explain */
#include "explain/explain.h"
#include "commands/job.h"

enum { MOST_STEPS = 10000000 };

int run_explain(const arguments *parsed) {
    const char *const *given = parsed->values;
    if (given[OPT_SETTING(DG_SET_HEALTH)] && !given[OPT_WALK])
        die("--health goes with --walk, as in --walk RRDD --health 7");
    if (given[OPT_WALK] && given[OPT_LESSON])
        die("--walk follows one route, so it takes no --method");
    const size_t lesson = get_choice(parsed, OPT_LESSON, DG_USUAL_LESSON);
    const size_t steps = (size_t)get_integer(parsed, OPT_STEPS, 2, MOST_STEPS, 0);
    job *j = open_one_level(parsed);
    require_result(j,
                   dg_solve_to_explain(&j->level.grid, &j->level.options, 0, &j->best, &j->error));
    if (!given[OPT_WALK]) {
        require(j, dg_explain(j->best, lesson, steps, given[OPT_JSON], stdout));
        return exit_for_solution(j->best);
    }
    follow_walk(j, 0);
    (given[OPT_JSON] ? dg_compare_in_json : dg_compare_in_words)(j->best, j->walk, stdout);
    return exit_for(j->walk->death == DUNGEON_NOWHERE);
}
