/* Plan first, then prove. The planner lowers the upper bound, and the proof moves both. They take
 * turns with ever more work, and the proof has a short first turn, which settles most levels.
 *
 * The bounds are kept in the solution: `at_least` comes from the proof, and `at_most` from a plan.
 * Until the end, its least cap is only the least that is known to be enough. */
#include "solve/roam/roam.h"
#include "solve/roam/search/pruning.h"

enum { FIRST_PROBE_WORK = 256 * DG_STATE_WORK, FIRST_TURN_WORK = 1 << 22 };
enum { TIDYING_WORK = 1 << 17, TIDYING_ROUNDS = 6, THRESHOLDS = 16 };

#define PLENTY (INT64_MAX / 8) /* of health */

typedef struct bounds {
    dungeon_solution *solution;
    dg_search *search;
    dg_plan unwalked; /* the proof's best plan, until its route is wanted */
    dg_spool way;     /* the waypoints of the best plan that has been walked */

    bool is_brief;       /* once the verdict is known, little more work is done */
    uint64_t work_limit; /* for all */
    uint64_t probe_work; /* for the next probe */
    int64_t enough_without_cap;
    unsigned thresholds_tried;
    uint64_t work_on_cuts;
} bounds;

/* Whether the least health is not yet proved, nor that no health is enough. */
static bool is_open(const dungeon_solution *s) {
    return s->at_least < s->at_most && s->at_least <= s->level->rules.cap;
}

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

/* The count of work at which a task must stop, if it may take `work` more. */
static uint64_t limit_for(bounds *b, uint64_t work) {
    const uint64_t done = b->search->flood.work;
    if (b->is_brief && has_verdict(b->solution))
        b->work_limit = DG_MIN(b->work_limit, done + dg_work_of(DG_BRIEF_EFFORT));
    return DG_MIN(done + work, b->work_limit);
}

/* ---- Upper bounds ---- */

/* Has the solution consider a plan's route on the cells of the search `on`. The planner's plans are
 * guesses, and may have none. The proof's must have one, and the planner then goes on from it. */
static dungeon_status walk(bounds *b, dg_search *on, const dg_plan *plan, bool is_from_proof) {
    DG_OWNED(dg_free_trail) dg_trail trail = {0};
    DG_TRY(dg_make_trail(&trail, &on->cells, plan, &on->flood.work));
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

static dungeon_status walk_unwalked(bounds *b) {
    if (b->unwalked.steps.used)
        DG_TRY(walk(b, b->search, &b->unwalked, true));
    dg_spool_cut(&b->unwalked.steps, 0);
    return DUNGEON_OK;
}

/* Lowers the upper bounds by the search's last plan. Without springs he only loses between two
 * targets, so the plan's healths tell all that its route would. That spares most plans a route,
 * which may be far longer than the level.
 *
 * The first loop turns each arrival into the loss on the way there. The second turns it back, for
 * the least starting health that the plan can do with. */
static dungeon_status keep_found_plan(bounds *b) {
    dungeon_solution *s = b->solution;
    const dg_rules *rules = &s->level->rules;
    dg_plan found = b->search->plan;
    if (b->search->graph.has_springs)
        return walk(b, b->search, &found, true);
    dg_plan_step *steps = DG_ITEMS(found.steps, dg_plan_step);
    const size_t count = DG_ITEM_COUNT(found.steps, dg_plan_step);
    const bool is_first = !knows_way(s);
    dg_tally tally = {0};
    int64_t fall = 0; /* the furthest from a peak */
    for (int64_t health = steps->arrival, i = 0; i < (int64_t)count; i++) {
        const int64_t loss = health - steps[i].arrival;
        health = DG_MIN(steps[i].arrival + steps[i].value, found.cap);
        steps[i].arrival = loss;
        tally = dg_add_to_tally(tally, DG_MIN(steps[i].value, 0) - loss, rules);
        fall = DG_MAX(fall, tally.peak - tally.sum);
        tally = dg_add_to_tally(tally, DG_MAX(steps[i].value, 0), rules);
    }
    const int64_t need = rules->floor - tally.lowest;
    const bool is_best = need < s->at_most && !tally.dead;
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

static dungeon_status run_planner(bounds *b, dg_commission commission) {
    dg_plan *plan = &b->search->plan;
    commission.cells = &b->search->cells;
    DG_TRY(walk_unwalked(b));
    DG_TRY(dg_run_planner(&commission, &b->way, plan, &b->search->flood.work));
    return plan->steps.used ? walk(b, b->search, plan, false) : DUNGEON_OK;
}

/* It aims first at the verdict, and then at the least health. */
static dungeon_status plan_for_health(bounds *b, unsigned round, uint64_t work) {
    const dungeon_solution *s = b->solution;
    const uint64_t limit = limit_for(b, work), done = b->search->flood.work;
    const int64_t asked = health_in_question(s->level);
    return run_planner(
        b, (dg_commission){.round = round,
                           .health = has_verdict(s) ? s->level->rules.cap : asked,
                           .enough = has_verdict(s) || !b->is_brief ? s->at_least : asked,
                           .most_work = limit - DG_MIN(done, limit)});
}

/* The proof takes all that is free, in any order. This shortens its route, for the same health.
 * Where only his steps cost health, a route that is proved the best is the shortest already. */
static dungeon_status tidy(bounds *b) {
    DG_TRY(walk_unwalked(b));
    if (b->search->graph.step && !b->search->graph.has_values && !is_open(b->solution))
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

/* ---- The proof: a binary search, in which a probe may give up ---- */

/* The healths, or the caps, among which the least that gets through lies. */
typedef struct range {
    int64_t *least;        /* all below it fail */
    const int64_t *enough; /* it gets through */
    int64_t end;           /* the first that is not asked about */
    bool is_of_caps;       /* he then starts at the cap */
    int64_t cap;           /* otherwise */
    /* Probes from the first of these to the second gave up. */
    int64_t stuck_low, stuck_high;
    bool looks_below;
} range;

static int64_t end_of(const range *r) {
    return DG_MIN(*r->enough, r->end);
}

/* Probes near the answer are the costly ones, and one that gives up does not tell on which side it
 * lies. So the gaps above and below those are halved in turn. */
static int64_t next_try(range *r) {
    const int64_t least = *r->least, end = end_of(r);
    const bool is_stuck =
                   r->stuck_low <= r->stuck_high && r->stuck_high >= least && r->stuck_low < end,
               above = is_stuck && r->stuck_high + 1 < end,
               below = is_stuck && least < r->stuck_low;
    if (above && !(below && r->looks_below))
        return end - 1 - (end - 2 - r->stuck_high) / 2;
    if (below)
        return least + (r->stuck_low - 1 - least) / 2;
    r->stuck_low = DUNGEON_INFINITE;
    r->stuck_high = INT64_MIN;
    return least + (end - least) / 2;
}

/* Finds cuts for one threshold, and keeps them if they bound his gain more tightly. */
static dungeon_status try_threshold(bounds *b, int64_t threshold) {
    dg_search *search = b->search;
    const uint64_t before = search->flood.work, limit = limit_for(b, b->work_limit / 4);
    DG_OWNED(dg_free_cuts) dg_cuts found = {0};
    DG_TRY(dg_find_cuts(&found, &search->flood, threshold, limit));
    b->work_on_cuts += search->flood.work - before;
    if (search->flood.work >= limit)
        b->thresholds_tried = THRESHOLDS; /* the graph is too large for them */
    else if (!search->cuts.first || found.most_gain < search->cuts.most_gain)
        DG_SWAP(search->cuts, found);
    return DUNGEON_OK;
}

/* The thresholds divide the start's need evenly. They get about a fifth of the work, so a level
 * that is easy without cuts hardly pays for them. */
static dungeon_status improve_cuts(bounds *b) {
    static const uint8_t order[THRESHOLDS] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    const dg_flood *flood = &b->search->flood;
    const dg_graph *graph = flood->graph;
    if (graph->has_hazards || graph->has_springs || graph->has_wide_things || !graph->potions ||
        graph->nodes->need == DUNGEON_INFINITE ||
        graph->level->work.rules_off >> DG_BOUND_BY_CUTS & 1)
        return DUNGEON_OK;
    const int64_t span = graph->nodes->need - flood->floor, parts = DG_MIN(span, THRESHOLDS);
    const uint64_t likely_work = (uint64_t)graph->out.first[graph->count] * DG_STATE_WORK;
    while (b->thresholds_tried < THRESHOLDS &&
           b->work_on_cuts + likely_work <= FIRST_PROBE_WORK + flood->work / 5) {
        const int64_t part = order[b->thresholds_tried++];
        if (part < parts)
            DG_TRY(
                try_threshold(b, flood->floor + span / parts * part + span % parts * part / parts));
    }
    return DUNGEON_OK;
}

static dungeon_status try_one(bounds *b, range *r, int64_t tried, uint64_t work_limit) {
    const dg_trial trial = {tried, r->is_of_caps ? tried : r->cap, work_limit};
    DG_TRY(dg_probe(b->search, trial));
    if (b->search->outcome == DG_FOUND)
        return keep_found_plan(b);
    if (b->search->outcome == DG_REFUTED) {
        *r->least = tried + DG_MIN(b->search->flood.shortfall, end_of(r) - tried);
    } else {
        r->stuck_low = DG_MIN(r->stuck_low, tried);
        r->stuck_high = DG_MAX(r->stuck_high, tried);
        r->looks_below = !r->looks_below;
    }
    return DUNGEON_OK;
}

static bool may_go_on(bounds *b, const range *r, uint64_t limit) {
    return *r->least < end_of(r) && b->search->flood.work < DG_MIN(limit, limit_for(b, limit));
}

/* Each probe that gives up earns the next one half as much work again. */
static dungeon_status bisect(bounds *b, range *r, uint64_t limit) {
    r->stuck_low = DUNGEON_INFINITE;
    while (may_go_on(b, r, limit)) {
        DG_TRY(improve_cuts(b));
        DG_TRY(try_one(b, r, next_try(r), DG_MIN(limit_for(b, b->probe_work), limit)));
        if (b->search->outcome == DG_GAVE_UP && b->probe_work < limit)
            b->probe_work += b->probe_work / 2;
    }
    return DUNGEON_OK;
}

/* Without gains, more health changes nothing but how far he gets. The best-first order then makes
 * one probe an A* search: its first plan is the best, or nearly, and its scores bound the answer.
 */
static dungeon_status descend(bounds *b, range *r, uint64_t limit) {
    while (*r->least < end_of(r)) {
        const int64_t tried = end_of(r) - 1;
        DG_TRY(try_one(b, r, tried, DG_MIN(limit, limit_for(b, limit))));
        if (b->search->outcome != DG_REFUTED && b->search->best_score < tried - *r->least)
            *r->least = DG_MIN(tried - b->search->best_score, end_of(r));
        if (b->search->outcome != DG_FOUND)
            break;
    }
    return DUNGEON_OK;
}

/* Probes until the bounds meet, or it has done so much work. */
static dungeon_status narrow_health(bounds *b, uint64_t work) {
    dungeon_solution *s = b->solution;
    const dg_graph *graph = &b->search->graph;
    const int64_t cap = s->level->rules.cap, *question = s->level->work.health_in_question;
    const uint64_t limit = limit_for(b, work);
    range r = {&s->at_least, &s->at_most, .end = DG_MIN(cap, DG_ENDLESS) + 1, .cap = cap};
    if (!graph->has_springs && !graph->potions)
        return descend(b, &r, limit);
    /* The shortfall of the lowest probe is what the bounds say of the start. */
    if (s->at_least == s->level->rules.floor)
        DG_TRY(try_one(b, &r, s->at_least, limit_for(b, FIRST_PROBE_WORK)));
    if (question && s->at_least <= *question && *question < end_of(&r))
        DG_TRY(try_one(b, &r, *question, limit_for(b, work / 2)));
    /* No cap makes a level easier, and without one far fewer orders need trying. So the answer
     * without it is a cheap lower bound, and often the answer. */
    range uncapped = {&s->at_least, &b->enough_without_cap, r.end, .cap = DUNGEON_INFINITE};
    if (cap != DUNGEON_INFINITE && !graph->has_springs)
        DG_TRY(bisect(b, &uncapped, limit / 2 + b->search->flood.work / 2));
    return bisect(b, &r, limit);
}

/* ---- The turns ---- */

/* A way that finishes, health aside, for the planner to begin with. Both graphs of cells number
 * their nodes alike. */
static dungeon_status solve_puzzle(bounds *b) {
    DG_OWNED(dg_close_search) dg_search puzzle = {0};
    DG_TRY(dg_open_search(&puzzle, b->search->level, DG_HEALTH_ASIDE));
    DG_TRY(dg_probe_puzzle(&puzzle, NULL, b->work_limit + FIRST_PROBE_WORK));
    b->search->outcome = puzzle.outcome;
    return puzzle.outcome == DG_FOUND ? walk(b, &puzzle, &puzzle.plan, true) : DUNGEON_OK;
}

/* Looks for any way through, with plenty of health. If there is none, the lower bound becomes
 * infinite. */
static dungeon_status find_first_way(bounds *b) {
    const dg_trial trial = {PLENTY, DUNGEON_INFINITE, b->search->flood.work + FIRST_PROBE_WORK};
    DG_TRY(dg_probe(b->search, trial));
    if (b->search->outcome == DG_FOUND)
        return keep_found_plan(b);
    if (b->search->outcome == DG_GAVE_UP) {
        DG_TRY(plan_for_health(b, 0, 0));
        DG_TRY(knows_way(b->solution) ? DUNGEON_OK : solve_puzzle(b));
    }
    if (b->search->outcome == DG_REFUTED)
        b->solution->at_least = DUNGEON_INFINITE;
    return DUNGEON_OK;
}

/* The planner gets the larger share for as long as it closes the gap well. It begins with that
 * share where the required cells allow too many orders for a proof. */
static dungeon_status take_turns(bounds *b) {
    dungeon_solution *s = b->solution;
    const dg_graph *graph = &b->search->graph;
    bool plans_well = graph->required > (graph->potions || graph->has_springs ? 4 : 32);
    uint64_t work = FIRST_TURN_WORK;
    for (unsigned round = 0; is_open(s); round++, work *= 2) {
        DG_TRY(narrow_health(b, plans_well ? work / 8 : work));
        if (!round && is_open(s))
            DG_TRY(consider_classic_route(s));
        if (!is_open(s) || (round && b->search->flood.work >= limit_for(b, 1)))
            break;
        const int64_t earlier = s->at_most;
        DG_TRY(plan_for_health(b, round, plans_well ? work : work / 8));
        plans_well =
            earlier == DUNGEON_INFINITE || earlier - s->at_most > (s->at_most - s->at_least) / 8;
    }
    return DUNGEON_OK;
}

/* *least_cap_left becomes the least cap that is not ruled out. */
static dungeon_status search(bounds *b, unsigned flags, int64_t *least_cap_left) {
    dungeon_solution *s = b->solution;
    s->at_least = s->level->rules.floor;
    DG_TRY(dg_make_tour(&b->search->tour, &b->search->flood));
    DG_TRY(find_first_way(b));
    if (!knows_way(s))
        return DUNGEON_OK;
    DG_TRY(take_turns(b));
    const bool is_impossible = s->at_least > s->level->rules.cap,
               wants_route =
                   flags & DUNGEON_WITH_ROUTE || (is_open(s) && !(flags & DG_VERDICT_FIRST));
    if (dg_wants_least_cap(flags, is_impossible)) {
        /* A cap that is no higher than the level's takes at least as much health. */
        range caps = {least_cap_left, &s->least_cap, .end = DUNGEON_INFINITE, .is_of_caps = true};
        *least_cap_left = s->at_least;
        DG_TRY(bisect(b, &caps, limit_for(b, b->work_limit)));
    }
    return wants_route && s->at_most != DUNGEON_INFINITE ? tidy(b) : DUNGEON_OK;
}

dungeon_status dg_search_level(dungeon_solution *s, dg_search *on, unsigned flags, bool *has_way) {
    const dg_level *level = s->level;
    const bool has_limit = dg_needs_search(&on->cells);
    bounds b = {.solution = s,
                .search = on,
                .is_brief = has_limit && flags & DG_VERDICT_FIRST && !level->work.effort,
                .work_limit = dg_work_of(has_limit ? dg_effort_of(level) : UINT64_MAX),
                .probe_work = FIRST_PROBE_WORK,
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
    dg_spool_free(&b.unwalked.steps);
    dg_spool_free(&b.way);
    return status;
}
