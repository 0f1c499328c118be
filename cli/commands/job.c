/* From the operand to grids, and from each grid to its problem. */
#include "commands/job.h"

#include <stdlib.h>

static int on_progress(double done, void *context) {
    job *j = context;
    read_ahead(&j->ahead, done);
    done < 1 ? show_progress(done) : erase_progress();
    return 0;
}

static bool looks_like_path(const char *word) {
    const char *dot = strrchr(word, '.');
    const size_t ending = dot ? strspn(dot + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    return strpbrk(word, "/\\") || (ending > 1 && !dot[1 + ending]) || !strpbrk(word, ".#@ ");
}

int run_job(const arguments *parsed, int (*work)(job *j)) {
    job j = {.parsed = parsed, .options = dungeon_defaults(), .reading = dungeon_read_defaults()};
    int64_t spool_limit = 8192;
    if (!get_rules(parsed, &j.options, &j.movement) || !get_reading(parsed, &j.reading) ||
        !get_integer(parsed, OPT_SPOOL_LIMIT, 1, 1LL << 40, &spool_limit))
        return EXIT_TROUBLE;
    if (parsed->values[OPT_QUIET])
        silence_progress();
    j.options.progress = j.reading.progress = on_progress;
    j.options.context = j.reading.context = &j;
    j.reading.threads = j.options.threads;

    /* A map of one line, such as S.M.G, has none of the marks of a grid, but neither of a path. */
    const bool may_be_drawn = (j.reading.legend || j.reading.format == DUNGEON_FORMAT_MAP) &&
                              parsed->operand && !looks_like_path(parsed->operand);
    const bool opened =
        open_source(&j.source, parsed->operand, (uint64_t)spool_limit << 20, may_be_drawn);
    const int exit_status = opened ? work(&j) : EXIT_TROUBLE;
    dungeon_input_free((dungeon_input *)j.input);
    close_source(&j.source);
    return exit_status;
}

bool succeeded(const job *j, dungeon_status status) {
    if (dg_failed(status) && source_is_whole(&j->source))
        report_error(status == DUNGEON_BAD_ARGUMENT ? NULL : j->source.name, &j->error);
    return !dg_failed(status);
}

static void print_notes(const job *j) {
    const char *note;
    if (j->parsed->values[OPT_QUIET])
        return;
    for (size_t i = 0; (note = dungeon_input_note(j->input, i)); i++)
        remark(j->source.name, "note: %s", note);
    if (dg_is_map(j->input) && !j->movement.start_count)
        remark(j->source.name, "note: the map marks no start, so it is 0,0; --from names another");
    if (dg_is_map(j->input) && !j->movement.goal_count)
        remark(j->source.name,
               "note: the map marks no goal, so it is the last cell; --to names another");
    if (j->movement.directions == 2)
        note_several_ends(j->parsed, &j->movement);
}

/* The ends that a map marks count unless the user gave others. */
static void take_marks(job *j) {
    const dungeon_movement *marked = dungeon_input_movement(j->input);
    dungeon_movement *movement = &j->movement;
    if (!j->parsed->values[OPT_FROM])
        movement->starts = marked->starts, movement->start_count = marked->start_count;
    if (!j->parsed->values[OPT_TO])
        movement->goals = marked->goals, movement->goal_count = marked->goal_count;
    movement->again = marked->again;
    j->options = dg_with_last_ends(j->options, movement);
}

/* Rules that do not fit a later grid of a batch are refused before any of its answers is printed.
 */
static bool choose_grids(job *j, size_t first, size_t end) {
    take_marks(j);
    j->first_grid = first, j->end_grid = end;
    for (size_t i = first; i < end; i++)
        if (!succeeded(j, dg_problem_init_moving(&(dg_problem){0}, dungeon_input_grid(j->input, i),
                                                 &j->options, &j->movement, &j->error)))
            return false;
    return true;
}

int answer_grids(job *j) {
    for (size_t i = j->first_grid; i < j->end_grid && j->worst != EXIT_TROUBLE; i++) {
        const int status = j->answer(j, i);
        j->worst = status == EXIT_TROUBLE ? status : DG_MAX(j->worst, status);
    }
    return j->worst;
}

static bool take_batch(void *context, const dungeon_input *batch) {
    job *j = context;
    const char *chosen = j->parsed->values[OPT_GRID];
    if (chosen)
        return strtoull(chosen, NULL, 10) > dg_earlier_grids(batch) + dg_grid_count(batch);
    j->input = batch;
    if (j->answer)
        j->worst = choose_grids(j, 0, dg_grid_count(batch)) ? answer_grids(j) : EXIT_TROUBLE;
    j->input = NULL;
    return j->worst != EXIT_TROUBLE && !ferror(stdout);
}

bool read_grids(job *j) {
    const dg_intake intake = {j->streamed ? &j->options : NULL, j->streamed, take_batch, j};
    dungeon_input *input;
    plan_readahead(&j->ahead, j->source.mapping, j->streamed);
    if (!succeeded(j, dg_read_into(&intake, j->source.bytes, &j->reading, &input, &j->error)))
        return false;
    j->input = input;
    const size_t earlier = dg_earlier_grids(input), count = dg_grid_count(input);
    int64_t chosen = 0;
    if (j->worst == EXIT_TROUBLE || ferror(stdout) ||
        !get_integer(j->parsed, OPT_GRID, 1, (int64_t)(earlier + count), &chosen) ||
        !choose_grids(j, chosen ? (size_t)chosen - 1 - earlier : 0,
                      chosen ? (size_t)chosen - earlier : count))
        return false;
    print_notes(j);
    return true;
}

const dungeon_grid *begin_grid(job *j, size_t index, dg_problem *problem) {
    const dungeon_grid *grid = dungeon_input_grid(j->input, index);
    /* This cannot fail, as read_grids has tried it. */
    dg_problem_init_moving(problem, grid, &j->options, &j->movement, &j->error);
    if (!dg_roams(problem))
        plan_sweep_readahead(&j->ahead, j->source.mapping, &problem->grid);
    return grid;
}

const dungeon_grid *read_one_grid(job *j, dg_problem *problem) {
    if (!read_grids(j))
        return NULL;
    const size_t count = dg_earlier_grids(j->input) + dg_grid_count(j->input);
    if (count == 1 || j->parsed->values[OPT_GRID])
        return begin_grid(j, j->first_grid, problem);
    remark(j->source.name, "there are %zu grids, but %s takes one; choose it with --grid N", count,
           j->parsed->command->name);
    return NULL;
}

bool solve_one_grid(job *j, dg_solution *solution) {
    const dungeon_grid *grid = read_one_grid(j, &solution->problem);
    if (!grid ||
        !succeeded(j, dg_find_solution(solution, grid, &j->options, &j->movement, &j->error)))
        return false;
    erase_progress();
    solution->symbols = dg_input_symbols(j->input);
    return source_is_whole(&j->source);
}

bool get_walk(job *j, const dg_problem *problem, dg_walk *walk) {
    const char *moves = j->parsed->values[OPT_WALK];
    const dungeon_options *rules = &problem->options;
    int64_t health = DUNGEON_INFINITE;
    *walk = (dg_walk){0};
    if (!get_integer(j->parsed, OPT_HEALTH, rules->floor, DG_MIN(rules->cap, INT64_MAX / 2),
                     &health) ||
        !succeeded(j, dg_walk_route(problem, moves, health, walk)))
        return false;
    if (j->movement.directions != 8 && dg_may_be_diagonal(moves) && !j->parsed->values[OPT_QUIET])
        remark(j->source.name, "note: each small letter of --walk was read as a straight move; "
                               "with --directions 8, a pair such as dr is a diagonal");
    return true;
}

void report_obstacle(const job *j, size_t index, const dg_problem *problem,
                     const dg_result *result) {
    const size_t earlier = dg_earlier_grids(j->input);
    const dg_words which = earlier + dg_grid_count(j->input) > 1
                               ? dg_words_of("grid %zu is ", earlier + index + 1)
                               : (dg_words){""};
    if (result->is_unproved)
        remark(j->source.name, "%snot proved: %s", which.text,
               dg_bounds_words(problem, result).text);
    else
        remark(j->source.name, "%simpossible: %s", which.text,
               dg_obstacle_words(problem, result).text);
}

bool diagnose(job *j, size_t index, const dg_problem *problem, dg_result *result) {
    const dungeon_status status =
        dg_roams(problem) ? dg_roam(problem, false, result)
                          : dungeon_diagnose(dungeon_input_grid(j->input, index), &j->options,
                                             &result->obstacle, &result->least_cap, &j->error);
    if (!succeeded(j, status))
        return false;
    report_obstacle(j, index, problem, result);
    return true;
}
