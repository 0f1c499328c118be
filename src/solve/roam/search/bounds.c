/* Chooses the probes that narrow the bounds. */
#include "solve/roam/findings.h"
#include "solve/roam/search/trail.h"

enum { FIRST_WORK = 256 * DG_STATE_WORK, LINES = 16 };

/* The least of some healths, or caps, that gets through. */
typedef struct range {
    int64_t least;  /* all below it fail */
    int64_t enough; /* it gets through, or it is the first past those that are asked about */
    int64_t cap;    /* or DUNGEON_WALL if a cap is sought: he then starts at the cap */
    bool has_plan;
    /* Probes from the first of these to the second gave up. */
    int64_t stuck_low, stuck_high;
    bool looks_above;
} range;

/* Probes near the answer are the costly ones, and one that gives up does not tell on which side it
 * lies. So the gaps above and below those are halved in turn. */
static int64_t next_try(range *r) {
    bool above = r->stuck_high + 1 < r->enough, below = r->least < r->stuck_low;
    if (r->stuck_low > r->stuck_high || r->stuck_high < r->least || r->stuck_low >= r->enough ||
        !(above || below)) {
        r->stuck_low = DUNGEON_INFINITE, r->stuck_high = INT64_MIN;
        return r->least + (r->enough - r->least) / 2;
    }
    if (above && (r->looks_above || !below))
        return r->enough - 1 - (r->enough - 2 - r->stuck_high) / 2;
    return r->least + (r->stuck_low - 1 - r->least) / 2;
}

/* Tries more lines for the tolls, and keeps the one that leaves the least hope. They get about a
 * third of the work, so a level that is easy without them hardly pays for them. */
static dungeon_status improve_tolls(dg_search *search) {
    static const uint8_t order[LINES] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    const dg_graph *graph = &search->graph;
    const int64_t floor = search->flood.floor, span = dg_need_after(&graph->nodes[0]) - floor;
    uint64_t *work = &search->flood.work;
    const uint64_t head_start = DG_MIN(FIRST_WORK, search->most_work / 4);
    dg_tolls *best = &search->trail->tolls, other;
    while (span && !dg_repeats(graph) && search->lines_tried < LINES &&
           search->toll_work + (uint64_t)graph->edge_count * DG_STATE_WORK <=
               head_start + *work / 3) {
        const uint64_t before = *work;
        const unsigned part = order[search->lines_tried++];
        const int64_t line = floor + span / LINES * part + span % LINES * part / LINES;
        const dungeon_status status = dg_set_tolls(
            &other, graph, line, work, DG_MIN(before + search->most_work / 4, search->most_work),
            search->level);
        search->toll_work += *work - before;
        if (!other.first)
            search->lines_tried = LINES; /* the graph is too large for them */
        if (status == DUNGEON_OK && other.first && (!best->first || other.hope < best->hope)) {
            const dg_tolls worse = *best;
            *best = other, other = worse;
        }
        dg_free_tolls(&other);
        DG_TRY(status);
        DG_TRY(dg_report_progress(search->level, (double)*work / (double)search->most_work));
    }
    return DUNGEON_OK;
}

static dungeon_status try_one(dg_search *search, range *r, int64_t tried, uint64_t work_limit,
                              dg_outcome *outcome) {
    const bool seeks_cap = r->cap == DUNGEON_WALL;
    int64_t spare = 0;
    DG_TRY(dg_probe(search, tried, seeks_cap ? tried : r->cap, work_limit, outcome));
    if (*outcome == DG_GAVE_UP) {
        r->stuck_low = DG_MIN(r->stuck_low, tried);
        r->stuck_high = DG_MAX(r->stuck_high, tried);
        r->looks_above = !r->looks_above;
    } else if (*outcome == DG_REFUTED) {
        r->least = tried + DG_MIN(search->flood.shortfall, r->enough - tried);
    } else {
        if (!seeks_cap && !search->graph.census.springs)
            DG_TRY(dg_spare_health(search, &spare));
        r->enough = tried - spare;
        r->has_plan = true;
    }
    return DUNGEON_OK;
}

/* Each probe that gives up earns the next one half as much work again. */
static dungeon_status narrow(dg_search *search, range *r, uint64_t most_work) {
    r->stuck_low = DUNGEON_INFINITE, r->stuck_high = INT64_MIN;
    r->looks_above = true;
    for (uint64_t work = FIRST_WORK; r->least < r->enough && search->flood.work < most_work;) {
        dg_outcome outcome;
        DG_TRY(improve_tolls(search));
        if (search->flood.work >= most_work)
            break;
        DG_TRY(try_one(search, r, next_try(r),
                       search->flood.work + DG_MIN(work, most_work - search->flood.work),
                       &outcome));
        work += outcome == DG_GAVE_UP && work < most_work ? work / 2 : 0;
    }
    return DUNGEON_OK;
}

/* No cap makes a level easier, and without one far fewer orders need trying. So the answer without
 * it is a cheap lower bound, and often the answer. */
static dungeon_status start_without_cap(dg_search *search, range *r) {
    range uncapped = {r->least, r->enough, DUNGEON_INFINITE};
    int64_t spare = -1;
    DG_TRY(narrow(search, &uncapped, search->most_work / 2));
    r->least = uncapped.least;
    search->plan_health = uncapped.enough, search->plan_cap = r->cap;
    if (uncapped.has_plan)
        DG_TRY(dg_spare_health(search, &spare));
    if (spare >= 0)
        r->enough = uncapped.enough, r->has_plan = true;
    return DUNGEON_OK;
}

static dungeon_status search_graph(dg_search *search, dg_findings *found, dg_paths *paths) {
    const int64_t cap = paths->cap, plain_need = paths->need;
    range r = {paths->floor, found->at_most == DUNGEON_INFINITE ? cap + 1 : found->at_most, cap};
    if (!search->graph.census.springs)
        r.least = DG_MIN(DG_MAX(r.least, plain_need - search->graph.worth), r.enough);
    if (cap != DUNGEON_INFINITE && !search->graph.census.springs)
        DG_TRY(start_without_cap(search, &r));
    DG_TRY(narrow(search, &r, search->most_work));
    found->at_least = r.least > cap ? DUNGEON_INFINITE : r.least;
    if (r.least > cap) {
        range caps = {cap + 1, plain_need, DUNGEON_WALL};
        DG_TRY(narrow(search, &caps, search->most_work));
        found->least_cap = caps.least == caps.enough ? caps.least : DUNGEON_INFINITE;
    }
    if (!r.has_plan)
        return DUNGEON_OK;
    dg_spool route = {0};
    uint32_t start;
    search->plan_health = r.enough;
    dungeon_status status = dg_plan_to_route(search, paths, &start, &route);
    if (status == DUNGEON_OK)
        status = dg_consider_route(found, paths->board, start, &route);
    dg_spool_free(&route);
    return status;
}

dungeon_status dg_narrow_bounds(dg_findings *found, dg_paths *paths, uint64_t effort) {
    const dg_level *level = paths->board->level;
    dg_trail trail = {0};
    dg_search search = {level, .trail = &trail,
                        .most_work = DG_MIN(effort, INT64_MAX / DG_STATE_WORK) * DG_STATE_WORK};
    dungeon_status status = dg_make_graph(&search.graph, paths);
    if (status == DUNGEON_OK)
        status = dg_open_flood(&search.flood, &search.graph, level);
    if (status == DUNGEON_OK)
        status = dg_open_trail(&trail, &search.flood, level->error);
    if (status == DUNGEON_OK)
        status = search_graph(&search, found, paths);
    dg_close_trail(&trail);
    dg_close_flood(&search.flood);
    dg_free_graph(&search.graph);
    dg_spool_free(&search.plan);
    return status;
}
