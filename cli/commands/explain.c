/* dungeon explain */
#include "explain/explain.h"
#include "commands/job.h"

enum { MOST_STEPS = 10000000 };

static int explain_walk(job *j, const dungeon_solution *solution) {
    dungeon_solution *walk = NULL;
    if (!get_walk(j, 0, &walk))
        return EXIT_TROUBLE;
    (j->parsed->values[OPT_JSON] ? dg_compare_in_json : dg_compare_in_words)(solution, walk,
                                                                             stdout);
    const int exit_status = exit_for(walk->death == DUNGEON_NOWHERE);
    dungeon_solution_free(walk);
    return exit_status;
}

static int explain_answer(job *j, const dungeon_solution *solution, size_t lesson, size_t steps) {
    const bool as_json = j->parsed->values[OPT_JSON];
    return succeeded(j, dg_explain(solution, lesson, steps, as_json, stdout))
               ? exit_for_solution(solution)
               : EXIT_TROUBLE;
}

static bool agree(const char *const *given) {
    if (given[OPT_SETTING(DG_SET_HEALTH)] && !given[OPT_WALK])
        return complain("--health goes with --walk, as in --walk RRDD --health 7");
    if (given[OPT_WALK] && given[OPT_LESSON])
        return complain("--walk follows one route, so it takes no --method");
    return true;
}

static int explain_grid(job *j) {
    size_t lesson = DG_USUAL_LESSON;
    int64_t steps = 0;
    int exit_status = EXIT_TROUBLE;
    dungeon_solution *solution = NULL;
    if (agree(j->parsed->values) && get_choice(j->parsed, OPT_LESSON, &lesson) &&
        get_integer(j->parsed, OPT_STEPS, 2, MOST_STEPS, &steps) && read_one_level(j) &&
        is_solved(j,
                  dg_solve_to_explain(&j->level.grid, &j->level.options, 0, &solution, &j->error)))
        exit_status = j->parsed->values[OPT_WALK]
                          ? explain_walk(j, solution)
                          : explain_answer(j, solution, lesson, (size_t)steps);
    dungeon_solution_free(solution);
    return exit_status;
}

int run_explain(const arguments *parsed) {
    return run_job(parsed, explain_grid);
}
