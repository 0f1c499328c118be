/* Chooses the probes that narrow the bounds: a binary search, in which a probe may give up. */
#include "solve/roam/search/probe/branch.h"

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
    DG_TRY(narrow(n, &uncapped, search->most_work / 2));
    r->least = uncapped.least;
    search->plan.health = uncapped.enough;
    search->plan.cap = r->cap;
    if (uncapped.has_plan)
        DG_TRY(dg_spare_health(search, &spare));
    if (spare >= 0) {
        r->enough = uncapped.enough;
        r->has_plan = true;
    }
    return DUNGEON_OK;
}

/* A cap that pays for every loss on a path is enough. */
static dungeon_status find_least_cap(narrowing *n, dungeon_solution *solution,
                                     const dg_paths *paths) {
    range caps = {.least = paths->cap + 1, .enough = paths->need, .is_of_caps = true};
    DG_TRY(narrow(n, &caps, n->search.most_work));
    solution->obstacle = DUNGEON_CAP_TOO_LOW;
    solution->least_cap = caps.least == caps.enough ? caps.least : DUNGEON_INFINITE;
    return DUNGEON_OK;
}

static dungeon_status search_graph(narrowing *n, dungeon_solution *solution, dg_paths *paths,
                                   unsigned flags) {
    dg_search *search = &n->search;
    const int64_t cap = paths->cap;
    range r = {.least = paths->floor,
               .enough = solution->at_most == DUNGEON_INFINITE ? cap + 1 : solution->at_most,
               .cap = cap};
    if (!search->graph.census.springs)
        r.least = DG_MIN(DG_MAX(r.least, paths->need - search->graph.gain), r.enough);
    if (cap != DUNGEON_INFINITE && !search->graph.census.springs)
        DG_TRY(start_without_cap(n, &r));
    DG_TRY(narrow(n, &r, search->most_work));
    solution->at_least = r.least > cap ? DUNGEON_INFINITE : r.least;
    if (r.least > cap && flags & DUNGEON_WITH_REASON)
        return find_least_cap(n, solution, paths);
    search->plan.health = r.enough;
    return r.has_plan ? dg_consider_plan(solution, search, paths) : DUNGEON_OK;
}

dungeon_status dg_narrow_bounds(dungeon_solution *solution, dg_paths *paths, uint64_t effort,
                                unsigned flags) {
    const dg_level *level = solution->level;
    dg_branch branch = {0};
    narrowing n = {
        .search = {.level = level,
                   .branch = &branch,
                   .most_work = DG_MIN(effort, INT64_MAX / DG_STATE_WORK) * DG_STATE_WORK}};
    dg_search *search = &n.search;
    dungeon_status status = dg_make_graph(&search->graph, paths);
    if (status == DUNGEON_OK)
        status = dg_open_flood(&search->flood, &search->graph, level);
    if (status == DUNGEON_OK)
        status = dg_open_branch(&branch, search);
    if (status == DUNGEON_OK)
        status = search_graph(&n, solution, paths, flags);
    dg_close_branch(&branch);
    dg_free_moats(&search->moats);
    dg_close_flood(&search->flood);
    dg_free_graph(&search->graph);
    dg_spool_free(&search->plan.nodes);
    return status;
}
