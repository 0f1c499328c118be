/* dungeon explain */
#include "explain/explain.h"
#include "commands/job.h"

enum { MOST_STEPS = 10000000 };

int run_explain(const arguments *parsed) {
    if (given(parsed, "health") && !given(parsed, "walk"))
        die("--health goes with --walk, as in --walk RRDD --health 7");
    if (given(parsed, "walk") && given(parsed, "method"))
        die("--walk follows one route, so it takes no --method");
    const size_t lesson = get_choice(parsed, "method", DG_USUAL_LESSON);
    const size_t steps = (size_t)get_integer(parsed, "steps", 2, MOST_STEPS, 0);
    job *j = open_one_level(parsed);
    require_result(j,
                   dg_solve_to_explain(&j->level.grid, &j->level.options, 0, &j->best, &j->error));
    if (!given(parsed, "walk")) {
        require(j, dg_explain(j->best, lesson, steps, given(parsed, "json"), stdout));
        return exit_for_solution(j->best);
    }
    follow_walk(j, 0);
    (given(parsed, "json") ? dg_compare_in_json : dg_compare_in_words)(j->best, j->walk, stdout);
    return exit_for(j->walk->death == DUNGEON_NOWHERE);
}
