/* Chooses the probes that narrow the bounds: a binary search, in which a probe may give up. */
#include "solve/roam/search/bounds.h"
#include "solve/roam/search/pruning.h"

enum { THRESHOLDS = 16 };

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
static dungeon_status try_threshold(dg_bounds *b, int64_t threshold) {
    dg_search *search = b->search;
    const uint64_t before = search->flood.work;
    DG_OWNED(dg_free_cuts) dg_cuts found = {0};
    DG_TRY(dg_find_cuts(&found, &search->graph, &search->nearest, threshold, &search->flood.work,
                        dg_limit_for(b, b->work_limit / 4)));
    b->work_on_cuts += search->flood.work - before;
    if (!found.first)
        b->thresholds_tried = THRESHOLDS; /* the graph is too large for them */
    else if (!search->cuts.first || found.most_gain < search->cuts.most_gain)
        DG_SWAP(search->cuts, found);
    return DUNGEON_OK;
}

/* The thresholds divide the start's need evenly. They get about a fifth of the work, so a level
 * that is easy without cuts hardly pays for them. */
static dungeon_status improve_cuts(dg_bounds *b) {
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
           b->work_on_cuts + likely_work <= DG_FIRST_PROBE_WORK + flood->work / 5) {
        const int64_t part = order[b->thresholds_tried++];
        if (part < parts)
            DG_TRY(
                try_threshold(b, flood->floor + span / parts * part + span % parts * part / parts));
    }
    return DUNGEON_OK;
}

static dungeon_status try_one(dg_bounds *b, range *r, int64_t tried, uint64_t work_limit,
                              dg_outcome *outcome) {
    const dg_trial trial = {tried, r->is_of_caps ? tried : r->cap, work_limit};
    DG_TRY(dg_probe(b->search, trial, outcome));
    if (*outcome == DG_FOUND)
        return dg_keep_found_plan(b);
    if (*outcome == DG_REFUTED) {
        *r->least = tried + DG_MIN(b->search->flood.shortfall, end_of(r) - tried);
    } else {
        r->stuck_low = DG_MIN(r->stuck_low, tried);
        r->stuck_high = DG_MAX(r->stuck_high, tried);
        r->looks_below = !r->looks_below;
    }
    return DUNGEON_OK;
}

static bool may_go_on(dg_bounds *b, const range *r, uint64_t limit) {
    return *r->least < end_of(r) && b->search->flood.work < DG_MIN(limit, dg_limit_for(b, limit));
}

/* Each probe that gives up earns the next one half as much work again. */
static dungeon_status bisect(dg_bounds *b, range *r, uint64_t limit) {
    r->stuck_low = DUNGEON_INFINITE;
    for (dg_outcome outcome; may_go_on(b, r, limit);) {
        DG_TRY(improve_cuts(b));
        DG_TRY(try_one(b, r, next_try(r), DG_MIN(dg_limit_for(b, b->probe_work), limit), &outcome));
        b->probe_work += outcome == DG_GAVE_UP && b->probe_work < limit ? b->probe_work / 2 : 0;
    }
    return DUNGEON_OK;
}

/* Without gains, more health changes nothing but how far he gets. The best-first order then makes
 * one probe an A* search: its first plan is the best, or nearly, and its scores bound the answer.
 */
static dungeon_status descend(dg_bounds *b, range *r, uint64_t limit) {
    for (dg_outcome outcome = DG_FOUND; outcome == DG_FOUND && *r->least < end_of(r);) {
        const int64_t tried = end_of(r) - 1;
        DG_TRY(try_one(b, r, tried, DG_MIN(limit, dg_limit_for(b, limit)), &outcome));
        if (outcome != DG_REFUTED && b->search->best_score < tried - *r->least)
            *r->least = DG_MIN(tried - b->search->best_score, end_of(r));
    }
    return DUNGEON_OK;
}

dungeon_status dg_narrow_health(dg_bounds *b, uint64_t work) {
    dungeon_solution *s = b->solution;
    const dg_graph *graph = &b->search->graph;
    const int64_t cap = s->level->rules.cap, *question = s->level->work.health_in_question;
    const uint64_t limit = dg_limit_for(b, work);
    range r = {&s->at_least, &s->at_most, .end = DG_MIN(cap, DG_ENDLESS) + 1, .cap = cap};
    dg_outcome outcome;
    if (!graph->has_springs && !graph->potions)
        return descend(b, &r, limit);
    /* The shortfall of the lowest probe is what the bounds say of the start. */
    if (s->at_least == s->level->rules.floor)
        DG_TRY(try_one(b, &r, s->at_least, dg_limit_for(b, DG_FIRST_PROBE_WORK), &outcome));
    if (question && s->at_least <= *question && *question < end_of(&r))
        DG_TRY(try_one(b, &r, *question, dg_limit_for(b, work / 2), &outcome));
    /* No cap makes a level easier, and without one far fewer orders need trying. So the answer
     * without it is a cheap lower bound, and often the answer. */
    range uncapped = {&s->at_least, &b->enough_without_cap, r.end, .cap = DUNGEON_INFINITE};
    if (cap != DUNGEON_INFINITE && !graph->has_springs)
        DG_TRY(bisect(b, &uncapped, limit / 2 + b->search->flood.work / 2));
    return bisect(b, &r, limit);
}

/* A cap that is no higher than the level's takes at least as much health. */
dungeon_status dg_narrow_cap(dg_bounds *b, uint64_t work, int64_t *least) {
    range r = {least, &b->solution->least_cap, .end = DUNGEON_INFINITE, .is_of_caps = true};
    *least = b->solution->at_least;
    return bisect(b, &r, dg_limit_for(b, work));
}
