/* dungeon explain */
#include "explain/explain.h"
#include "commands/job.h"

enum {
    ALL_STEPS = 64,
    SOME_STEPS = 20,
    SOME_STAGES = 30,
    SOME_JSON_STEPS = 1000,
    MOST_STEPS = 10000000
};

static int explain_walk(job *j, const dg_solution *solution) {
    dg_walk walk;
    const bool is_walked = get_walk(j, &solution->problem, &walk);
    if (is_walked)
        (j->parsed->values[OPT_JSON] ? dg_compare_in_json : dg_compare_in_words)(solution, &walk,
                                                                                 stdout);
    const int exit_status = is_walked ? exit_for(walk.death == DUNGEON_NOWHERE) : EXIT_TROUBLE;
    dg_free_walk(&walk);
    return exit_status;
}

static int explain_method(job *j, const dg_solution *solution, size_t lesson) {
    const bool json = j->parsed->values[OPT_JSON];

    int64_t limit = json ? DG_TABLE_CELLS : ALL_STEPS;
    if (dg_count_steps(solution, lesson) > (double)limit)
        limit = json ? SOME_JSON_STEPS : SOME_STEPS;
    if (!get_integer(j->parsed, OPT_STEPS, 2, MOST_STEPS, &limit))
        return EXIT_TROUBLE;
    const dungeon_status status = dg_explain(solution, lesson, (size_t)limit, json, stdout);
    return succeeded(j, status) ? exit_for(!solution->result.obstacle) : EXIT_TROUBLE;
}

static int explain_stages(job *j, const dg_solution *solution) {
    const bool json = j->parsed->values[OPT_JSON];
    int64_t limit = json ? SOME_JSON_STEPS : SOME_STAGES;
    if (!get_integer(j->parsed, OPT_STEPS, 2, MOST_STEPS, &limit))
        return EXIT_TROUBLE;
    dg_explain_stages(solution, (size_t)limit, json, stdout);
    return exit_for_result(&solution->result);
}

static int explain_grid(job *j) {
    const char *const *given = j->parsed->values;
    size_t lesson = 0;
    int exit_status = EXIT_TROUBLE;
    dg_solution solution = {0};
    const bool roams = j->movement.directions != 2;
    if (!roams) /* the sweep's route follows the smaller need, as the words say */
        j->options.method = DUNGEON_SWEEP;
    if (given[OPT_HEALTH] && !given[OPT_WALK])
        complain("--health goes with --walk, as in --walk RRDD --health 7");
    else if (given[OPT_WALK] && given[OPT_LESSON])
        complain("--walk follows one route, so it takes no --method");
    else if (given[OPT_LESSON] && !succeeded(j, dg_check_for_lessons(&j->movement, &j->error)))
        return EXIT_TROUBLE;
    else if (get_choice(j->parsed, OPT_LESSON, &lesson) && solve_one_grid(j, &solution))
        exit_status = given[OPT_WALK] ? explain_walk(j, &solution)
                      : roams         ? explain_stages(j, &solution)
                                      : explain_method(j, &solution, lesson);
    dg_free_walk(&solution.walk);
    return exit_status;
}

int run_explain(const arguments *parsed) {
    return run_job(parsed, explain_grid);
}
