/* Chooses the probes that narrow the bounds: a binary search, in which a probe may give up. */
#include "solve/roam/search/branch.h"

enum { FIRST_WORK = 256 * DG_STATE_WORK, THRESHOLDS = 16 };

typedef struct narrowing {
    dg_search search;
    unsigned thresholds_tried;
    uint64_t moat_work; /* that they took */
} narrowing;

/* The least of some healths, or caps, that gets through. */
typedef struct range {
    int64_t least;   /* all below it fail */
    int64_t enough;  /* it gets through, or it is the first past those that are asked about */
    bool is_of_caps; /* he then starts at the cap */
    int64_t cap;     /* otherwise */
    bool has_plan;
    /* Probes from the first of these to the second gave up. */
    int64_t stuck_low, stuck_high;
    bool looks_above;
} range;

static void forget_stuck_probes(range *r) {
    r->stuck_low = DUNGEON_INFINITE;
    r->stuck_high = INT64_MIN;
}

/* Probes near the answer are the costly ones, and one that gives up does not tell on which side it
 * lies. So the gaps above and below those are halved in turn. */
static int64_t next_try(range *r) {
    bool above = r->stuck_high + 1 < r->enough, below = r->least < r->stuck_low;
    if (r->stuck_low > r->stuck_high || r->stuck_high < r->least || r->stuck_low >= r->enough ||
        !(above || below)) {
        forget_stuck_probes(r);
        return r->least + (r->enough - r->least) / 2;
    }
    if (above && (r->looks_above || !below))
        return r->enough - 1 - (r->enough - 2 - r->stuck_high) / 2;
    return r->least + (r->stuck_low - 1 - r->least) / 2;
}

/* Grows moats for one threshold, and keeps them if they bound his gain more tightly. */
static dungeon_status try_threshold(narrowing *n, int64_t threshold) {
    dg_search *search = &n->search;
    uint64_t *work = &search->flood.work;
    const uint64_t before = *work;
    dg_moats grown;
    const dungeon_status status =
        dg_grow_moats(&grown, &search->graph, threshold, work,
                      DG_MIN(before + search->most_work / 4, search->most_work), search->level);
    n->moat_work += *work - before;
    if (!grown.first)
        n->thresholds_tried = THRESHOLDS; /* the graph is too large for them */
    if (status == DUNGEON_OK && grown.first &&
        (!search->moats.first || grown.most_gain < search->moats.most_gain)) {
        const dg_moats worse = search->moats;
        search->moats = grown;
        grown = worse;
    }
    dg_free_moats(&grown);
    DG_TRY(status);
    return dg_report_progress(search->level, (double)*work / (double)search->most_work);
}

/* The thresholds divide the start's need evenly. They get about a third of the work, so a level
 * that is easy without moats hardly pays for them. */
static dungeon_status improve_moats(narrowing *n) {
    static const uint8_t order[THRESHOLDS] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    const dg_search *search = &n->search;
    const dg_graph *graph = &search->graph;
    const int64_t floor = search->flood.floor, span = dg_need_after(&graph->nodes[0]) - floor,
                  parts = DG_MIN(span, THRESHOLDS);
    const uint64_t head_start = DG_MIN(FIRST_WORK, search->most_work / 4);
    while (!dg_repeats(graph) && n->thresholds_tried < THRESHOLDS &&
           n->moat_work + (uint64_t)graph->edge_count * DG_STATE_WORK <=
               head_start + search->flood.work / 3) {
        const int64_t part = order[n->thresholds_tried++];
        if (part < parts)
            DG_TRY(try_threshold(n, floor + span / parts * part + span % parts * part / parts));
    }
    return DUNGEON_OK;
}

static dungeon_status try_one(dg_search *search, range *r, int64_t tried, uint64_t work_limit,
                              dg_outcome *outcome) {
    int64_t spare = 0;
    DG_TRY(dg_probe(search, tried, r->is_of_caps ? tried : r->cap, work_limit, outcome));
    if (*outcome == DG_GAVE_UP) {
        r->stuck_low = DG_MIN(r->stuck_low, tried);
        r->stuck_high = DG_MAX(r->stuck_high, tried);
        r->looks_above = !r->looks_above;
    } else if (*outcome == DG_REFUTED) {
        r->least = tried + DG_MIN(search->flood.shortfall, r->enough - tried);
    } else {
        if (!r->is_of_caps && !search->graph.census.springs)
            DG_TRY(dg_spare_health(search, &spare));
        r->enough = tried - spare;
        r->has_plan = true;
    }
    return DUNGEON_OK;
}

/* Each probe that gives up earns the next one half as much work again. */
static dungeon_status narrow(narrowing *n, range *r, uint64_t most_work) {
    const uint64_t *done = &n->search.flood.work;
    forget_stuck_probes(r);
    r->looks_above = true;
    for (uint64_t work = FIRST_WORK; r->least < r->enough && *done < most_work;) {
        dg_outcome outcome;
        DG_TRY(improve_moats(n));
        if (*done >= most_work)
            break;
        DG_TRY(
            try_one(&n->search, r, next_try(r), *done + DG_MIN(work, most_work - *done), &outcome));
        work += outcome == DG_GAVE_UP && work < most_work ? work / 2 : 0;
    }
    return DUNGEON_OK;
}

/* No cap makes a level easier, and without one far fewer orders need trying. So the answer without
 * it is a cheap lower bound, and often the answer. */
static dungeon_status start_without_cap(narrowing *n, range *r) {
    dg_search *search = &n->search;
    range uncapped = {.least = r->least, .enough = r->enough, .cap = DUNGEON_INFINITE};
    int64_t spare = -1;
    const dg_plan capped = search->plan;
    search->plan = (dg_plan){0};
    dungeon_status status = narrow(n, &uncapped, search->most_work / 2 + search->flood.work / 2);
    r->least = uncapped.least;
    search->plan.health = uncapped.enough;
    search->plan.cap = r->cap;
    if (status == DUNGEON_OK && uncapped.has_plan)
        status = dg_spare_health(search, &spare);
    dg_plan worse = spare >= 0 ? capped : search->plan;
    search->plan = spare >= 0 ? search->plan : capped;
    dg_spool_free(&worse.nodes);
    if (spare >= 0) {
        r->enough = uncapped.enough;
        r->has_plan = true;
    }
    return status;
}

static dungeon_status find_least_cap(narrowing *n, dungeon_solution *solution, int64_t least) {
    range caps = {.least = least, .enough = solution->least_cap, .is_of_caps = true};
    DG_TRY(narrow(n, &caps, n->search.most_work));
    solution->least_cap = caps.least >= caps.enough ? caps.enough : DUNGEON_INFINITE;
    return DUNGEON_OK;
}

/* Without gains, more health changes nothing but how far he gets. The best-first order then makes
 * one probe an A* search: its first plan is the best, or nearly, and its scores bound the answer.
 */
static dungeon_status descend(narrowing *n, range *r) {
    dg_search *search = &n->search;
    dg_outcome outcome = DG_FOUND;
    while (outcome == DG_FOUND && r->least < r->enough) {
        const int64_t tried = r->enough - 1;
        DG_TRY(try_one(search, r, tried, search->most_work, &outcome));
        if (outcome != DG_REFUTED && search->best_score < tried - r->least)
            r->least = DG_MIN(tried - search->best_score, r->enough);
    }
    return DUNGEON_OK;
}

static dungeon_status settle_question(narrowing *n, range *r) {
    const int64_t *health = n->search.level->work.health_in_question;
    dg_outcome outcome = DG_GAVE_UP;
    for (uint64_t work = FIRST_WORK; health && r->least <= *health && *health < r->enough &&
                                     n->search.flood.work < n->search.most_work / 2;
         work *= 4) {
        DG_TRY(improve_moats(n));
        DG_TRY(try_one(&n->search, r, *health,
                       DG_MIN(n->search.flood.work + work, n->search.most_work / 2), &outcome));
    }
    return DUNGEON_OK;
}

static dungeon_status find_health(narrowing *n, range *r, int64_t need_without_gains) {
    const dg_graph *graph = &n->search.graph;
    if (!graph->census.springs)
        r->least = DG_MIN(DG_MAX(r->least, need_without_gains - graph->gain), r->enough);
    if (!graph->census.springs && !graph->census.potions && graph->is_puzzle)
        return descend(n, r);
    DG_TRY(settle_question(n, r));
    if (r->cap != DUNGEON_INFINITE && !graph->census.springs)
        DG_TRY(start_without_cap(n, r));
    return narrow(n, r, n->search.most_work);
}

/* The route of a plan may be far longer than the level, so it is made only if it is wanted. */
static dungeon_status keep_plan(dg_search *search, const range *r, dungeon_solution *solution,
                                dg_paths *paths, unsigned flags) {
    if (!r->has_plan)
        return DUNGEON_OK;
    search->plan.health = r->enough;
    search->plan.cap = r->cap;
    if (flags & DUNGEON_WITH_ROUTE || r->least < r->enough)
        return dg_consider_plan(solution, search, paths);
    free((void *)solution->moves);
    solution->moves = NULL;
    solution->at_most = r->enough;
    return DUNGEON_OK;
}

/* For a puzzle of which no route is known. One probe with health to spare mostly finds a plan,
 * whose need is then enough wherever the cap is out of reach. Otherwise it is solved with health
 * set aside. */
static dungeon_status find_first_plan(dg_search *search, dungeon_solution *solution, range *r) {
    const int64_t plenty = INT64_MAX / 8;
    dg_outcome outcome;
    int64_t spare = -1;
    DG_TRY(dg_probe(search, plenty, DUNGEON_INFINITE,
                    DG_MIN((uint64_t)FIRST_WORK, search->most_work / 4), &outcome));
    if (outcome == DG_FOUND)
        DG_TRY(dg_spare_health(search, &spare));
    const int64_t need = plenty - spare, peak = need + search->graph.potions;
    r->has_plan = spare >= 0 && peak <= r->cap;
    if (!r->has_plan)
        return dg_solve_puzzle(solution, 0);
    r->enough = need;
    solution->least_cap = peak;
    return DUNGEON_OK;
}

static dungeon_status search_graph(narrowing *n, dungeon_solution *solution, dg_paths *paths,
                                   unsigned flags) {
    const dg_census *census = &n->search.graph.census;
    const int64_t cap = paths->cap;
    range r = {.least = paths->floor, .cap = cap};
    if (solution->least_cap == DUNGEON_INFINITE)
        DG_TRY(find_first_plan(&n->search, solution, &r));
    if (solution->least_cap == DUNGEON_INFINITE)
        return DUNGEON_OK;
    if (!r.has_plan)
        r.enough = solution->at_most == DUNGEON_INFINITE ? cap + 1 : solution->at_most;
    DG_TRY(find_health(n, &r, paths->need));
    const bool is_impossible = r.least > cap;
    solution->at_least = is_impossible ? DUNGEON_INFINITE : r.least;
    solution->obstacle = is_impossible ? DUNGEON_CAP_TOO_LOW : DUNGEON_NO_OBSTACLE;
    DG_TRY(keep_plan(&n->search, &r, solution, paths, flags));
    if (!dg_wants_least_cap(solution, flags))
        return DUNGEON_OK;
    if (r.least == r.enough && !is_impossible)
        solution->least_cap =
            DG_MIN(solution->least_cap, census->potions || census->springs ? cap : r.enough);
    /* A cap that is no higher than this one takes at least as much health. */
    return find_least_cap(n, solution, r.least);
}

dungeon_status dg_open_search(dg_search *search, const dg_paths *paths, uint64_t effort) {
    const dg_level *level = paths->board->level;
    *search = (dg_search){.level = level,
                          .branch = calloc(1, sizeof *search->branch),
                          .most_work = DG_MIN(effort, INT64_MAX / DG_STATE_WORK) * DG_STATE_WORK};
    if (!search->branch)
        return DG_NO_MEMORY(level->error);
    DG_TRY(dg_make_graph(&search->graph, paths));
    DG_TRY(dg_plan_tour(&search->tour, &search->graph, level->error));
    if (!search->graph.census.springs && !paths->board->keeps_dead_ends)
        DG_TRY(dg_simplify_graph(&search->graph, level));
    DG_TRY(dg_measure_tour(&search->tour, &search->graph, level->error));
    DG_TRY(dg_open_flood(&search->flood, &search->graph, level));
    return dg_open_branch(search->branch, search);
}

void dg_close_search(dg_search *search) {
    if (search->branch)
        dg_close_branch(search->branch);
    free(search->branch);
    dg_free_moats(&search->moats);
    dg_free_tour(&search->tour);
    dg_close_flood(&search->flood);
    dg_free_graph(&search->graph);
    dg_spool_free(&search->plan.nodes);
}

dungeon_status dg_narrow_bounds(dungeon_solution *solution, dg_paths *paths, uint64_t effort,
                                unsigned flags) {
    narrowing n = {0};
    dungeon_status status = dg_open_search(&n.search, paths, effort);
    if (status == DUNGEON_OK)
        status = search_graph(&n, solution, paths, flags);
    dg_close_search(&n.search);
    return status;
}
