/* Plan first, then prove. The planner lowers the upper bound, and the proof moves both. They take
 * turns with ever more work, and the proof has a short first turn, which settles most levels. */
#include "solve/roam/search/bounds.h"

enum { FIRST_TURN_WORK = 1 << 22, TIDYING_WORK = 1 << 17, TIDYING_ROUNDS = 6 };

#define PLENTY (INT64_MAX / 8) /* of health */

static int64_t health_in_question(const dg_level *level) {
    return level->work.health_in_question ? *level->work.health_in_question : level->rules.cap;
}

static bool has_verdict(const dungeon_solution *s) {
    const int64_t health = health_in_question(s->level);
    return s->at_least > health || (s->at_most <= health && s->at_most != DUNGEON_INFINITE);
}

static bool knows_way(const dungeon_solution *s) {
    return s->least_cap != DUNGEON_INFINITE;
}

uint64_t dg_limit_for(dg_bounds *b, uint64_t work) {
    const uint64_t done = b->search->flood.work;
    if (b->is_brief && has_verdict(b->solution))
        b->work_limit = DG_MIN(b->work_limit, done + dg_work_of(DG_BRIEF_EFFORT));
    return DG_MIN(done + work, b->work_limit);
}

/* ---- Upper bounds ---- */

/* Has the solution consider a plan's route. The planner's plans are guesses, and may have none.
 * The proof's must have one, and the planner then goes on from it. */
static dungeon_status walk(dg_bounds *b, const dg_plan *plan, bool is_from_proof) {
    DG_OWNED(dg_free_trail) dg_trail trail = {0};
    DG_TRY(dg_make_trail(&trail, &b->search->cells, plan, &b->search->flood.work));
    if (trail.moves.used)
        DG_TRY(dg_consider_route(b->solution, trail.start, trail.moves.buffer));
    else if (is_from_proof)
        return DG_FAIL(b->search->level->error, DUNGEON_BAD_ARGUMENT,
                       "a fault in dungeon: the search found a plan that no route follows");
    if (is_from_proof)
        DG_SWAP(b->way, trail.waypoints);
    b->enough_without_cap = DG_MIN(b->enough_without_cap, b->solution->at_most);
    return DUNGEON_OK;
}

static dungeon_status walk_unwalked(dg_bounds *b) {
    if (b->unwalked.steps.used)
        DG_TRY(walk(b, &b->unwalked, true));
    dg_spool_cut(&b->unwalked.steps, 0);
    return DUNGEON_OK;
}

/* Without springs he only loses between two targets, so the plan's healths tell all that its route
 * would. That spares most plans a route, which may be far longer than the level.
 *
 * The first loop turns each arrival into the loss on the way there. The second turns it back, for
 * the least starting health that the plan can do with. */
dungeon_status dg_keep_found_plan(dg_bounds *b) {
    dungeon_solution *s = b->solution;
    const dg_rules *rules = &s->level->rules;
    dg_plan found = b->search->plan;
    if (b->search->graph.has_springs)
        return walk(b, &found, true);
    dg_plan_step *steps = DG_ITEMS(found.steps, dg_plan_step);
    const size_t count = DG_ITEM_COUNT(found.steps, dg_plan_step);
    const bool is_first = !knows_way(s);
    int64_t sum = 0, lowest = 0, peak = 0, fall = 0;
    for (int64_t health = steps->arrival, i = 0; i < (int64_t)count; i++) {
        const int64_t loss = health - steps[i].arrival,
                      low = sum - loss + DG_MIN(steps[i].value, 0);
        health = DG_MIN(steps[i].arrival + steps[i].value, found.cap);
        steps[i].arrival = loss;
        lowest = DG_MIN(lowest, low);
        fall = DG_MAX(fall, peak - low);
        sum += steps[i].value - loss;
        peak = DG_MAX(peak, sum);
    }
    const int64_t need = rules->floor - lowest;
    const bool is_best = need < s->at_most && rules->floor + fall <= rules->cap;
    s->least_cap = DG_MIN(s->least_cap, rules->floor + fall);
    b->enough_without_cap = DG_MIN(b->enough_without_cap, need);
    if (!is_best && !is_first)
        return DUNGEON_OK;
    found.cap = is_best ? rules->cap : DUNGEON_INFINITE;
    for (int64_t health = need, i = 0; i < (int64_t)count; i++) {
        steps[i].arrival = health - steps[i].arrival;
        health = DG_MIN(steps[i].arrival + steps[i].value, found.cap);
    }
    b->search->plan = b->unwalked;
    b->unwalked = found;
    free((void *)s->moves);
    s->moves = NULL;
    s->at_most = is_best ? need : DUNGEON_INFINITE;
    return DUNGEON_OK;
}

static dungeon_status run_planner(dg_bounds *b, dg_commission commission) {
    DG_OWNED(dg_free_plan) dg_plan plan = {0};
    commission.cells = &b->search->cells;
    commission.nearest = &b->search->nearest;
    DG_TRY(walk_unwalked(b));
    DG_TRY(dg_run_planner(&commission, &b->way, &plan, &b->search->flood.work));
    return plan.steps.used ? walk(b, &plan, false) : DUNGEON_OK;
}

/* It aims first at the verdict, and then at the least health. */
static dungeon_status plan_for_health(dg_bounds *b, unsigned round, uint64_t work) {
    const dungeon_solution *s = b->solution;
    const uint64_t limit = dg_limit_for(b, work), done = b->search->flood.work;
    const int64_t asked = health_in_question(s->level);
    return run_planner(
        b, (dg_commission){.round = round,
                           .health = has_verdict(s) ? s->level->rules.cap : asked,
                           .enough = has_verdict(s) || !b->is_brief ? s->at_least : asked,
                           .most_work = limit - DG_MIN(done, limit)});
}

/* The proof takes all that is free, in any order. This shortens its route, for the same health.
 * Where only his steps cost health, a route that is proved the best is the shortest already. */
static dungeon_status tidy(dg_bounds *b) {
    DG_TRY(walk_unwalked(b));
    if (b->search->graph.step && !b->search->graph.has_values && !dg_is_open(b->solution))
        return DUNGEON_OK;
    const uint64_t limit = b->search->flood.work + 2ULL * TIDYING_WORK;
    size_t earlier = SIZE_MAX;
    for (unsigned round = 0; round < TIDYING_ROUNDS && b->solution->moves; round++) {
        if (b->search->flood.work > limit || (round > 1 && strlen(b->solution->moves) >= earlier))
            break;
        earlier = strlen(b->solution->moves);
        DG_TRY(
            run_planner(b, (dg_commission){.round = round,
                                           .health = b->solution->at_most,
                                           .enough = INT64_MIN / 2,
                                           .wants_few_moves = true,
                                           .most_work = DG_MIN(TIDYING_WORK, b->work_limit / 64)}));
    }
    return DUNGEON_OK;
}

/* Offers the route of the classic rule, so that a search which runs out never does worse than that.
 */
static dungeon_status consider_classic_route(dungeon_solution *best) {
    if (dg_end_count(best->level, DG_GOAL) > 1 ||
        best->level->kinds.flags & (DG_PUZZLE | DG_PASSAGES))
        return DUNGEON_OK;
    dg_level level = dg_classic_level(best->level);
    level.rules.step = 0;
    level.work.threads = 1;
    level.work.cells_read = NULL;
    DG_OWNED(dg_clear_solution) dungeon_solution classic = dg_blank_solution(&level);
    DG_TRY(dg_classic_solver.solve(&classic, DUNGEON_WITH_ROUTE));
    return classic.moves ? dg_consider_route(best, classic.start, classic.moves) : DUNGEON_OK;
}

/* ---- The turns ---- */

/* A way that finishes, health aside, for the planner to begin with. Both graphs of cells number
 * their nodes alike. */
static dungeon_status solve_puzzle(dg_bounds *b, dg_outcome *outcome) {
    DG_OWNED(dg_close_search) dg_search puzzle = {0};
    DG_TRY(dg_open_search(&puzzle, b->search->level, DG_HEALTH_ASIDE));
    DG_TRY(dg_probe_puzzle(&puzzle, NULL, b->work_limit + DG_FIRST_PROBE_WORK, outcome));
    if (*outcome != DG_FOUND)
        return DUNGEON_OK;
    DG_OWNED(dg_free_trail) dg_trail trail = {0};
    DG_TRY(dg_make_trail(&trail, &puzzle.cells, &puzzle.plan, &puzzle.flood.work));
    DG_SWAP(b->way, trail.waypoints);
    return trail.moves.used ? dg_consider_route(b->solution, trail.start, trail.moves.buffer)
                            : DUNGEON_OK;
}

/* Looks for any way through, with plenty of health. If there is none, the lower bound becomes
 * infinite. */
static dungeon_status find_first_way(dg_bounds *b) {
    const dg_trial trial = {PLENTY, DUNGEON_INFINITE, b->search->flood.work + DG_FIRST_PROBE_WORK};
    dg_outcome outcome;
    DG_TRY(dg_probe(b->search, trial, &outcome));
    DG_TRY(outcome == DG_FOUND ? dg_keep_found_plan(b) : DUNGEON_OK);
    DG_TRY(outcome == DG_GAVE_UP ? plan_for_health(b, 0, 0) : DUNGEON_OK);
    if (outcome == DG_GAVE_UP && !knows_way(b->solution))
        DG_TRY(solve_puzzle(b, &outcome));
    if (outcome == DG_REFUTED)
        b->solution->at_least = DUNGEON_INFINITE;
    return DUNGEON_OK;
}

/* The planner gets the larger share for as long as it closes the gap well. It begins with that
 * share where the required cells allow too many orders for a proof. */
static dungeon_status take_turns(dg_bounds *b) {
    dungeon_solution *s = b->solution;
    const dg_graph *graph = &b->search->graph;
    bool plans_well = graph->required > (graph->potions || graph->has_springs ? 4 : 32);
    uint64_t work = FIRST_TURN_WORK;
    for (unsigned round = 0; dg_is_open(s); round++, work *= 2) {
        DG_TRY(dg_narrow_health(b, plans_well ? work / 8 : work));
        if (!round && dg_is_open(s))
            DG_TRY(consider_classic_route(s));
        if (!dg_is_open(s) || (round && b->search->flood.work >= dg_limit_for(b, 1)))
            break;
        const int64_t earlier = s->at_most;
        DG_TRY(plan_for_health(b, round, plans_well ? work : work / 8));
        plans_well =
            earlier == DUNGEON_INFINITE || earlier - s->at_most > (s->at_most - s->at_least) / 8;
    }
    return DUNGEON_OK;
}

/* *least_cap_left becomes the least cap that is not ruled out. */
static dungeon_status search(dg_bounds *b, unsigned flags, int64_t *least_cap_left) {
    dungeon_solution *s = b->solution;
    s->at_least = s->level->rules.floor;
    DG_TRY(dg_make_tour(&b->search->tour, &b->search->flood, &b->search->nearest));
    DG_TRY(find_first_way(b));
    if (!knows_way(s))
        return DUNGEON_OK;
    DG_TRY(take_turns(b));
    const bool is_impossible = s->at_least > s->level->rules.cap,
               wants_route =
                   flags & DUNGEON_WITH_ROUTE || (dg_is_open(s) && !(flags & DG_VERDICT_FIRST));
    if (dg_wants_least_cap(flags, is_impossible))
        DG_TRY(dg_narrow_cap(b, b->work_limit, least_cap_left));
    return wants_route && s->at_most != DUNGEON_INFINITE ? tidy(b) : DUNGEON_OK;
}

dungeon_status dg_search_level(dungeon_solution *s, dg_search *on, unsigned flags, bool *has_way) {
    const dg_level *level = s->level;
    const bool has_limit = dg_needs_search(&on->cells);
    dg_bounds b = {.solution = s,
                   .search = on,
                   .is_brief = has_limit && flags & DG_VERDICT_FIRST && !level->work.effort,
                   .work_limit = dg_work_of(has_limit ? dg_effort_of(level) : UINT64_MAX),
                   .probe_work = DG_FIRST_PROBE_WORK,
                   .enough_without_cap = DUNGEON_INFINITE};
    int64_t least_cap_left = INT64_MIN;
    dungeon_status status = search(&b, flags, &least_cap_left);
    if (status == DUNGEON_NO_MEMORY && flags & DG_VERDICT_FIRST && has_verdict(s))
        status = DUNGEON_OK;
    *has_way = knows_way(s);
    if (s->at_least > level->rules.cap || s->at_least == DUNGEON_INFINITE) {
        s->at_least = DUNGEON_INFINITE;
        s->obstacle = *has_way ? DUNGEON_CAP_TOO_LOW : DUNGEON_LOCKED;
    }
    s->least_cap = least_cap_left >= s->least_cap ? s->least_cap : DUNGEON_INFINITE;
    dg_free_plan(&b.unwalked);
    dg_spool_free(&b.way);
    return status;
}
