/* Anneals a tour: tries small changes to the order of its stops, and keeps each unless it costs
 * more than a threshold, which falls to 0. The random numbers are seeded by the round alone. */
#include "solve/roam/plan/planner.h"

#include "base/random.h"

enum { CHANGE_WORK = 16, WAYPOINT_WORK = 3, DEATH_WEIGHT = 3 };

/* How a tour goes. He is given the health that he lacks whenever he would die. */
typedef struct rehearsal {
    bool arrives;
    int64_t lack;       /* if he starts on the floor */
    int64_t fatal_lack; /* if he starts with the health that was asked for */
    int64_t moves;
    size_t fatal_leg; /* one on which he then lacks some */
} rehearsal;

typedef struct annealer {
    dg_planner p;
    uint64_t seed;
    dg_spool first_tour;
    /* The tour, one that is being tried, and the best so far. Each has room for `room` legs. */
    uint32_t *tour, *tried, *best;
    size_t count, best_count, room;
    int64_t *weights; /* of the tour's legs before each */
    rehearsal now, of_best;
    int64_t most_gain; /* of one cell */
} annealer;

static size_t pick(annealer *a, size_t count) {
    return (size_t)dg_random_in(&a->seed, 0, (int64_t)count - 1);
}

static void change_health(const dg_flood *flood, int64_t change, int64_t *health, int64_t *lack) {
    const int64_t changed = DG_MIN(*health + change, flood->cap);
    *health = DG_MAX(changed, flood->floor);
    *lack += *health - changed;
}

/* Plays a tour through. Unless `plan` is NULL, it adds the targets that he enters to that. */
static rehearsal rehearse(annealer *a, const uint32_t *tour, size_t count, int64_t health,
                          dg_plan *plan) {
    dg_planner *p = &a->p;
    dg_flood *flood = &p->flood;
    rehearsal r = {0};
    int64_t poorest = flood->floor;
    bool is_refused = false;
    for (size_t i = 0, fatal_legs = 0; i < count && !is_refused; i++) {
        const dg_leg *leg = dg_leg_at(p, tour[i]);
        const int64_t earlier_lack = r.fatal_lack;
        for (uint32_t k = leg->first; k < leg->end && !is_refused; k++) {
            const dg_waypoint at = DG_ITEMS(p->waypoints, dg_waypoint)[k];
            r.moves += at.moves;
            is_refused = !r.arrives && !dg_has_keys_for(flood, at.node);
            if (r.arrives || is_refused)
                continue;
            const int32_t value = dg_value_now(flood, at.node);
            change_health(flood, -flood->graph->step * at.moves, &poorest, &r.lack);
            change_health(flood, -flood->graph->step * at.moves, &health, &r.fatal_lack);
            if (plan && p->status == DUNGEON_OK && (!at.moves || dg_is_target(flood, at.node)))
                p->status = dg_spool_append(&plan->steps, &(dg_plan_step){health, at.node, value},
                                            sizeof(dg_plan_step), flood->graph->level->error);
            change_health(flood, p->sites[at.node].fills ? flood->cap : value, &poorest, &r.lack);
            change_health(flood, p->sites[at.node].fills ? flood->cap : value, &health,
                          &r.fatal_lack);
            r.arrives = dg_ends_walk(flood, at.node);
            dg_use_up(p, at.node);
        }
        if (r.fatal_lack > earlier_lack && !pick(a, ++fatal_legs))
            r.fatal_leg = i;
        flood->work += WAYPOINT_WORK * (leg->end - leg->first);
    }
    dg_put_all_back(p);
    return r;
}

/* The cost is a double so that it cannot overflow. It is exact unless the cells are enormous. */
static double cost_of(const annealer *a, rehearsal r) {
    const int64_t lack = a->p.asked.wants_few_moves ? 0 : r.lack;
    return (double)r.moves +
           DG_HEALTH_WEIGHT * ((double)lack + DEATH_WEIGHT * (double)r.fatal_lack);
}

static bool is_better(const annealer *a, rehearsal one, rehearsal other) {
    if (!one.arrives || !other.arrives)
        return one.arrives;
    if (one.fatal_lack != other.fatal_lack)
        return one.fatal_lack < other.fatal_lack;
    const bool counts_lack = !a->p.asked.wants_few_moves && one.lack != other.lack;
    return counts_lack ? one.lack < other.lack : one.moves < other.moves;
}

static const dg_leg *leg_of_tour(const annealer *a, size_t position) {
    return dg_leg_at(&a->p, a->tour[position]);
}

/* Makes the tried tour the present one. */
static void adopt(annealer *a, size_t count, rehearsal r) {
    DG_SWAP(a->tour, a->tried);
    a->count = count;
    a->now = r;
    for (size_t i = 0; i < count; i++) {
        a->weights[i + 1] = a->weights[i] + leg_of_tour(a, i)->weight;
        a->p.sites[leg_of_tour(a, i)->to].position = (uint32_t)i;
    }
    a->weights[count + 1] = a->weights[count];
    a->p.flood.work += count;
    if (!is_better(a, r, a->of_best))
        return;
    memcpy(a->best, a->tour, count * sizeof *a->tour);
    a->best_count = count;
    a->of_best = r;
}

/* ---- Changes. Each puts the tour together anew from pieces of it. ---- */

/* The stops at some positions of the tour. One position past its end stands for a new stop. */
typedef struct piece {
    size_t first, end;
    bool is_reversed;
} piece;

typedef struct change {
    piece pieces[4]; /* the first begins with the start. Any other may be empty */
} change;

/* Finds the legs that join the pieces. False if they would add more than this weight, which spares
 * most changes a rehearsal. */
static bool join(annealer *a, const change *c, int64_t allowance, uint32_t joints[4]) {
    uint32_t from = leg_of_tour(a, c->pieces->end - 1)->to;
    allowance += a->weights[a->count] - a->weights[1];
    for (const piece *s = c->pieces; s < c->pieces + 4; s++)
        allowance -= s->first < s->end ? a->weights[s->end] - a->weights[s->first + 1] : 0;
    for (size_t i = 1; i < 4; i++) {
        const piece s = c->pieces[i];
        if (s.first >= s.end)
            continue;
        const uint32_t to = leg_of_tour(a, s.is_reversed ? s.end - 1 : s.first)->to;
        if ((joints[i] = dg_find_leg(&a->p, from, to, allowance)) == DG_NO_LEG)
            return false;
        allowance -= dg_leg_at(&a->p, joints[i])->weight;
        from = leg_of_tour(a, s.is_reversed ? s.first : s.end - 1)->to;
    }
    return true;
}

/* Adopts a change unless it raises the cost by more than the threshold. Its legs may weigh more
 * than that, by up to what the largest gain is worth, since they may fetch a gain. */
static void try_change(annealer *a, const change *c, int64_t threshold) {
    uint32_t joints[4] = {a->tour[0]};
    size_t count = 0;
    if (!join(a, c, threshold + dg_random_in(&a->seed, 0, DG_HEALTH_WEIGHT * a->most_gain), joints))
        return;
    for (size_t i = 0; i < 4; i++) {
        const piece s = c->pieces[i];
        for (size_t k = 0; s.first + k < s.end; k++) {
            uint32_t leg = k ? a->tour[s.first + k] : joints[i];
            if (k && s.is_reversed) {
                const dg_leg back = *leg_of_tour(a, s.end - k);
                leg =
                    dg_find_leg(&a->p, back.to, leg_of_tour(a, s.end - k - 1)->to, 2 * back.weight);
            }
            if (leg == DG_NO_LEG)
                return;
            a->tried[count++] = leg;
        }
    }
    a->p.flood.work += count / 4;
    if (count == a->count && !memcmp(a->tried, a->tour, count * sizeof *a->tour))
        return;
    const rehearsal r = rehearse(a, a->tried, count, a->p.asked.health, NULL);
    if (r.arrives && cost_of(a, r) <= cost_of(a, a->now) + (double)threshold)
        adopt(a, count, r);
}

static bool is_optional(const annealer *a, size_t position) {
    return !(a->p.asked.cells->nodes[leg_of_tour(a, position)->to].kind->flags & DUNGEON_REQUIRED);
}

/* The end of a stretch of up to three stops that the tour might do without. It may be empty. */
static size_t end_of_optional_stops(annealer *a, size_t first) {
    size_t end = first;
    for (const size_t most = first + pick(a, 4);
         end < DG_MIN(most, a->count) && is_optional(a, end);)
        end++;
    return end;
}

/* Takes a stretch that begins or ends with the stop at `there`, and puts it before the position
 * `gap`, with that stop first or last. */
static change move_stretch(annealer *a, size_t there, size_t gap, bool comes_first) {
    const size_t count = a->count, more = pick(a, 4) ? pick(a, 3) : pick(a, 30),
                 least = there >= gap ? gap : 1, most = there >= gap ? count : gap;
    const piece moved = pick(a, 2)
                            ? (piece){there, DG_MIN(there + more + 1, most), !comes_first}
                            : (piece){there - DG_MIN(more, there - least), there + 1, comes_first};
    if (there >= gap)
        return (change){{{0, gap}, moved, {gap, moved.first}, {moved.end, count}}};
    return (change){{{0, moved.first}, {moved.end, gap}, moved, {gap, count}}};
}

/* While he dies, half of all changes are shortly before a place where he does. */
static size_t choose_position(annealer *a) {
    const size_t back = pick(a, 24);
    const bool seeks_death = a->now.fatal_lack && pick(a, 2) && back <= a->now.fatal_leg;
    return seeks_death ? a->now.fatal_leg - back : pick(a, a->count);
}

/* One change in eight drops some stops, or only takes another leg between two. The others put a
 * stop next to one that is near it: they add it, move a stretch, or turn round all between the two.
 */
static change choose_change(annealer *a) {
    const size_t count = a->count, here = choose_position(a), kind = pick(a, 8),
                 goes_after = !here || pick(a, 2), gap = here + goes_after;
    const piece head = {0, gap}, tail = {end_of_optional_stops(a, gap), count};
    const uint32_t rank = (uint32_t)pick(a, pick(a, 8) ? 6 : 16),
                   leg = dg_near_leg(&a->p, leg_of_tour(a, here)->to, rank);
    if (!kind || leg == DG_NO_LEG)
        return (change){{head, tail}};
    const uint32_t stop = dg_leg_at(&a->p, leg)->to;
    const size_t there = a->p.sites[stop].position;
    const bool is_in_tour = there && there < count && leg_of_tour(a, there)->to == stop;
    if (!is_in_tour || (kind % 2 && a->p.sites[stop].fills)) {
        a->tour[count] = leg;
        return (change){{head, {count, count + (count + 1 < a->room)}, tail}};
    }
    if (kind > 3)
        return move_stretch(a, there, gap, goes_after);
    const size_t first = DG_MIN(here, there) + goes_after, end = DG_MAX(here, there) + goes_after;
    return (change){{{0, first}, {first, end, true}, {end, count}}};
}

/* A short tour has few orders, and gets less work. The threshold begins at a fifth of a mean leg.
 */
static dungeon_status anneal(annealer *a) {
    dg_planner *p = &a->p;
    const uint64_t begun = p->flood.work, size = DG_MIN(a->count, 1 << 16),
                   span = DG_MIN(p->asked.most_work,
                                 (p->asked.wants_few_moves ? 32 : 256) * size * size * size);
    const double heat = (double)a->weights[a->count] / (double)a->count / 5;
    for (uint64_t tries = 1; p->flood.work - begun < span && p->status == DUNGEON_OK; tries++) {
        const double done = (double)(p->flood.work - begun) / (double)span;
        if (!a->of_best.fatal_lack && a->of_best.lack <= p->asked.enough - p->flood.floor)
            break;
        if (tries % 4096 == 0)
            DG_TRY(dg_report_progress(p->asked.cells->level, done));
        const change c = choose_change(a);
        try_change(a, &c, dg_random_in(&a->seed, 0, (int64_t)(2 * heat * (1 - done))));
        p->flood.work += CHANGE_WORK;
    }
    return p->status;
}

/* Tries to leave out each stop of the best tour, alone and with the next one or two. */
static void drop_needless_stops(annealer *a) {
    const uint64_t limit = a->p.flood.work + 64 * a->p.asked.most_work;
    memcpy(a->tried, a->best, a->best_count * sizeof *a->best);
    adopt(a, a->best_count, a->of_best);
    for (size_t first = a->count; first-- > 1 && a->p.flood.work < limit;)
        for (size_t end = first; end < DG_MIN(first + 3, a->count) && is_optional(a, end); end++)
            try_change(a, &(change){{{0, first}, {end + 1, a->count}}}, 0);
}

/* ---- The beginning and the end ---- */

/* Whether he can fill up on a node: it is a spring, and stepping off it and back gains health and
 * takes no key. */
static bool is_filling(const dg_graph *cells, uint32_t index) {
    const int64_t gain = dg_repeating_value(&cells->nodes[index]) - cells->step;
    DG_EACH_EDGE(e, cells->out, index) {
        const dg_node *beside = &cells->nodes[e->to];
        if (gain <= 0 || beside->is_once || beside->is_goal || beside->kind->flags & DG_GATES)
            continue;
        DG_EACH_EDGE(back, cells->out, e->to)
            if (back->to == index && gain + beside->value > cells->step)
                return true;
    }
    return false;
}

/* Makes a way the first tour. */
static dungeon_status begin_with(annealer *a, const dg_spool *way, rehearsal *r) {
    DG_TRY(dg_cut_into_legs(&a->p, way, &a->first_tour));
    *r = rehearse(a, DG_ITEMS(a->first_tour, uint32_t), DG_ITEM_COUNT(a->first_tour, uint32_t),
                  a->p.asked.health, NULL);
    return DUNGEON_OK;
}

/* Replaces the way by that of a player with this appetite, if his is better. */
static dungeon_status try_nearest_first(annealer *a, dg_appetite appetite, dg_spool *way) {
    DG_OWNED(dg_spool_free) dg_spool other = {0};
    rehearsal r;
    DG_TRY(dg_take_nearest_first(&a->p, appetite, way->used, &other));
    DG_TRY(begin_with(a, &other, &r));
    if (is_better(a, r, a->now))
        DG_SWAP(*way, other);
    return begin_with(a, way, &a->now);
}

/* Turns the best tour into the plan and the way. If no health survives that tour under the cap, the
 * plan ignores the cap, since it still shows a way through. */
static dungeon_status keep_best(annealer *a, dg_spool *way, dg_plan *plan) {
    dg_planner *p = &a->p;
    const int64_t health = DG_MIN(p->flood.floor + a->of_best.lack, p->flood.cap);
    if (rehearse(a, a->best, a->best_count, health, plan).fatal_lack) {
        dg_spool_cut(&plan->steps, 0);
        p->flood.cap = DG_ENDLESS;
        rehearse(a, a->best, a->best_count, DG_ENDLESS / 2, plan);
    }
    plan->cap = p->flood.cap;
    dg_spool_cut(way, 0);
    for (size_t i = 0; i < a->best_count; i++) {
        const dg_leg *leg = dg_leg_at(p, a->best[i]);
        DG_TRY(dg_spool_append(way, DG_ITEMS(p->waypoints, dg_waypoint) + leg->first,
                               (leg->end - leg->first) * sizeof(dg_waypoint),
                               p->asked.cells->level->error));
    }
    return p->status;
}

static dungeon_status plan_tour(annealer *a, dg_spool *way, dg_plan *plan) {
    const dg_graph *cells = a->p.asked.cells;
    for (uint32_t i = 0; i < cells->count; i++) {
        a->p.sites[i].fills = cells->nodes[i].value > 0 && is_filling(cells, i);
        a->most_gain = DG_MAX(a->most_gain, cells->nodes[i].value);
        a->room += cells->nodes[i].value > 0 || dg_is_wanted(&cells->nodes[i]);
    }
    dg_spool_cut(&plan->steps, 0);
    DG_TRY(begin_with(a, way, &a->now));
    const dg_appetite last = cells->potions ? DG_ALL_POTIONS : DG_NO_POTIONS;
    const bool tries_nearest = !a->p.asked.round && (cells->required || !a->now.arrives);
    for (dg_appetite appetite = DG_NO_POTIONS; tries_nearest && appetite <= last; appetite++)
        DG_TRY(try_nearest_first(a, appetite, way));
    if (!a->now.arrives)
        return DUNGEON_OK;
    const size_t count = DG_ITEM_COUNT(a->first_tour, uint32_t);
    a->room += 2 * count + 2;
    DG_FREED uint32_t *tours = NULL;
    DG_FREED int64_t *weights = NULL;
    DG_TRY(DG_NEW(tours, 3 * a->room, cells->level->error));
    DG_TRY(DG_NEW(weights, a->room + 1, cells->level->error));
    a->tour = tours;
    a->tried = tours + a->room;
    a->best = tours + 2 * a->room;
    a->weights = weights;
    memcpy(a->tried, a->first_tour.buffer, a->first_tour.used);
    adopt(a, count, a->now);
    DG_TRY(anneal(a));
    if (a->p.asked.wants_few_moves)
        drop_needless_stops(a);
    return keep_best(a, way, plan);
}

static void close_annealer(annealer *a) {
    dg_close_flood(&a->p.flood);
    dg_spool_free(&a->p.legs);
    dg_spool_free(&a->p.waypoints);
    dg_spool_free(&a->first_tour);
    free(a->p.used);
    free(a->p.sites);
}

dungeon_status dg_run_planner(const dg_commission *commission, dg_spool *way, dg_plan *plan,
                              uint64_t *work) {
    const dg_graph *cells = commission->cells;
    DG_OWNED(close_annealer) annealer a = {.p = {.asked = *commission}, .seed = commission->round};
    DG_TRY(DG_NEW(a.p.used, cells->count, cells->level->error));
    DG_TRY(DG_NEW(a.p.sites, cells->count, cells->level->error));
    DG_TRY(dg_open_flood(&a.p.flood, cells, cells->level->rules.cap));
    a.p.asked.health = DG_MIN(commission->health, a.p.flood.cap);
    const dungeon_status status = plan_tour(&a, way, plan);
    *work += a.p.flood.work;
    return status;
}
