/* Whether one starting health gets through: a best-first search over the sets of used nodes.
 *
 * Most orders of stops need no trying, since any plan can be rearranged into one that follows these
 * rules, and that has at least as much health at every moment:
 *
 * - Without a cap, he drinks at once any potion that he can fetch for nothing.
 * - Without a cap or hazards, he enters a pocket as soon as he can afford its dip, and not before.
 * - Without a cap, he pays a monster only to get past it. So his next stop must be one that the
 *   monster's cell has opened, or made cheaper to reach.
 * - If nothing repeats either, he stays behind that monster until his health is higher than it was.
 *   Whatever he could do elsewhere meanwhile, he could do before it, or afterwards.
 * - With a cap but no hazards he also pays a monster only to get past it, or else to make room
 *   for a potion that would overflow.
 * - With hazards, a state is dropped for a rival on the same node whose lead in health covers the
 *   potions that only the rival has used, and the monsters that it has still to pay.
 * - With springs, a monster after which he can come back as healthy as before is as good as gone.
 *
 * A cap that he cannot reach, even with every potion, counts as none. */
#include "solve/roam/search/trail.h"

enum { PROGRESS_WORK = 1 << 20, RIVALS = 32, MOST_RIVALLED = 1 << 16 };

typedef struct prober {
    dg_search *search;
    dg_flood *flood;
    const dg_node *nodes;
    dg_states states;
    uint32_t *rivals; /* NULL, or for each node the first few states on it that were expanded */
    bool has_springs, is_capped;
    bool roams_freely;    /* nothing repeats, so where he stands among the used nodes is all one */
    bool passes_monsters; /* he pays a monster only to get past it, or to make room */
} prober;

/* A state that is being expanded. */
typedef struct position {
    uint32_t index;
    dg_state state;
    const dg_footstep *sums;
    int64_t credit; /* by which the flood's healths are too high */
} position;

static bool is_pocket(const prober *p, uint32_t node) {
    return !p->is_capped && p->nodes[node].dip >= 0;
}

/* Sets a new state's gate, and adds to its key what limits his next stops. */
static void set_gate(const prober *p, const position *from, dg_state *state) {
    if (p->passes_monsters && from->index && dg_is_monster(&p->nodes[state->node]) &&
        !is_pocket(p, state->node))
        state->gate = from->index;
    if (!p->roams_freely || p->is_capped) {
        if (!p->roams_freely || state->gate)
            dg_add_bits(state->key, state->node, true);
        return;
    }
    state->gate = state->gate ? state->gate : from->state.gate;
    while (state->gate && state->health > dg_state_at(&p->states, state->gate)->health)
        state->gate = dg_state_at(&p->states, state->gate)->gate;
    for (size_t i = 0; state->gate && i < DG_COUNT(state->key); i++)
        state->key[i] += dg_random(&(uint64_t){dg_state_at(&p->states, state->gate)->key[i]});
}

/* Whether he may get as far as the tolls' line, on arriving at a node with some health. */
static bool has_hope(const prober *p, uint32_t node, int64_t health, int64_t need) {
    const dg_tolls *tolls = &p->search->trail->tolls;
    return !tolls->first || need <= tolls->line ||
           dg_survives(p->flood, health + DG_MIN(p->nodes[node].value, 0) + tolls->hope +
                                     dg_tolls_paid_by(tolls, node));
}

/* Offers the state in which he has entered a node, on arriving at it with some health. */
static dungeon_status offer(prober *p, const position *from, uint32_t index, int64_t arrival) {
    const dg_node *node = &p->nodes[index];
    dg_state state = {{from->sums->used_key[0], from->sums->used_key[1]},
                      DG_MIN(arrival + node->value, p->flood->cap),
                      from->index,
                      index};
    const int64_t need = DG_MIN(from->sums->need, dg_need_after(node)),
                  worth_left = from->sums->worth_left - node->worth;
    const int64_t score = state.health - need;
    if (!dg_survives(p->flood, state.health) ||
        (!p->has_springs && !dg_survives(p->flood, p->flood->floor + score + worth_left)) ||
        !has_hope(p, index, arrival, need))
        return DUNGEON_OK;
    dg_add_bits(state.key, index, false);
    set_gate(p, from, &state);
    p->flood->work += DG_STATE_WORK;
    return dg_offer_state(&p->states, &state, score, p->search->level->error);
}

/* Under a cap, health that he has now cannot make up for anything later. */
static bool is_as_good(const prober *p, uint32_t rival, const position *at) {
    const int64_t lead = dg_state_at(&p->states, rival)->health - at->state.health;
    int64_t spare = p->is_capped ? DG_MIN(lead, 0) : lead, unpaid = at->sums->paid;
    for (uint32_t i = rival; i && spare >= 0;
         i = dg_state_at(&p->states, i)->parent, p->flood->work++) {
        const uint32_t used = dg_state_at(&p->states, i)->node;
        const int64_t value = p->nodes[used].is_once ? p->nodes[used].value : 0;
        if (dg_is_used(p->flood, used))
            unpaid += DG_MIN(value, 0);
        else
            spare -= DG_MAX(value, 0);
    }
    return spare >= unpaid;
}

static bool has_better_rival(const prober *p, const position *at) {
    if (!p->rivals || at->state.gate)
        return false;
    uint32_t *rival = p->rivals + (size_t)at->state.node * RIVALS, *end = rival + RIVALS;
    for (; rival < end && *rival; rival++)
        if (is_as_good(p, *rival, at))
            return true;
    if (rival < end)
        *rival = at->index;
    return false;
}

static void flood_position(const prober *p, position *at) {
    dg_flood *flood = p->flood;
    if (p->roams_freely) {
        at->credit = dg_flood_along_trail(p->search->trail, p->is_capped);
        return;
    }
    if (!at->state.gate) {
        dg_flood_from(flood, at->state.node, at->state.health);
        return;
    }
    const dg_state *parent = dg_state_at(&p->states, at->state.parent);
    flood->spots[at->state.node].used = 0;
    dg_flood_from(flood, parent->node, parent->health);
    flood->spots[at->state.node].used = flood->using;
    dg_flood_through(flood, at->state.node);
    at->credit = -(int64_t)p->nodes[at->state.node].value;
}

static dungeon_status keep_plan(prober *p, const position *at, uint32_t exit) {
    dg_spool *plan = &p->search->plan;
    dungeon_error *error = p->search->level->error;
    dg_spool_cut(plan, 0);
    DG_TRY(dg_spool_append(plan, &exit, sizeof exit, error));
    for (uint32_t i = at->index; i; i = dg_state_at(&p->states, i)->parent)
        DG_TRY(dg_spool_append(plan, &dg_state_at(&p->states, i)->node, sizeof exit, error));
    uint32_t *stops = DG_ITEMS(*plan, uint32_t);
    for (size_t i = 0, k = DG_ITEM_COUNT(*plan, uint32_t) - 1; i < k; i++, k--)
        exit = stops[i], stops[i] = stops[k], stops[k] = exit;
    return DUNGEON_OK;
}

/* What the stops that the flood reached allow. */
typedef struct survey {
    uint32_t exit, sure_gain; /* the nearest stop to take at once. UINT32_MAX stands for none */
    bool needs_room;          /* some potion would overflow */
} survey;

/* Whether the flood's last pass reached a stop. Only then is its health sure to be exact. */
static bool is_opened(const prober *p, uint32_t stop) {
    return p->flood->spots[stop].pass == p->flood->pass;
}

static uint32_t blocks_between(const prober *p, uint32_t a, uint32_t b) {
    const int64_t width = (int64_t)p->search->level->whole.cols + 2, from = p->nodes[a].cell,
                  to = p->nodes[b].cell;
    return (uint32_t)(llabs(from / width - to / width) + llabs(from % width - to % width));
}

static survey survey_stops(prober *p, const position *at) {
    dg_flood *flood = p->flood;
    survey found = {UINT32_MAX, UINT32_MAX};
    uint32_t nearest = UINT32_MAX;
    const dg_node *here =
        &p->nodes[at->state.node]; /* a start may cost something to come back to */
    const bool drinks_at_once = !p->is_capped && !p->has_springs && (here->is_once || !here->value);
    for (const uint32_t *stop = flood->stops; stop < flood->stops + flood->stop_count; stop++) {
        const dg_node *node = &p->nodes[*stop];
        const int64_t arrival = flood->spots[*stop].health - at->credit;
        if (dg_is_used(flood, *stop))
            continue;
        const bool is_potion = node->value > 0 && !node->is_goal;
        found.needs_room |= is_potion && arrival + node->value > flood->cap;
        if (!is_opened(p, *stop))
            continue;
        if (arrival >= node->need)
            return (survey){*stop};
        if (node->is_goal)
            dg_survives(flood, flood->floor + arrival - node->need);
        const bool is_sure =
            is_pocket(p, *stop)
                ? node->dip != DUNGEON_INFINITE && dg_survives(flood, arrival - node->dip)
                : is_potion && drinks_at_once && arrival == at->state.health;
        if (is_sure && blocks_between(p, at->state.node, *stop) < nearest)
            nearest = blocks_between(p, at->state.node, *stop), found.sure_gain = *stop;
    }
    return found;
}

static dungeon_status expand(prober *p, uint32_t index, dg_outcome *outcome) {
    dg_flood *flood = p->flood;
    position at = {index, *dg_state_at(&p->states, index), dg_move_trail(p->search->trail, index)};
    if (has_better_rival(p, &at))
        return DUNGEON_OK;
    flood_position(p, &at);
    const survey found = survey_stops(p, &at);
    if (found.exit != UINT32_MAX) {
        *outcome = DG_FOUND;
        return keep_plan(p, &at, found.exit);
    }
    if (found.sure_gain != UINT32_MAX)
        return offer(p, &at, found.sure_gain, at.state.health);
    if (p->has_springs && at.state.parent && dg_is_monster(&p->nodes[at.state.node])) {
        dg_state *parent = dg_state_at(&p->states, at.state.parent);
        parent->has_heir = dg_is_reached(flood, parent->node) &&
                           flood->spots[parent->node].health >= parent->health;
    }
    for (const uint32_t *stop = flood->stops; stop < flood->stops + flood->stop_count; stop++) {
        const dg_node *node = &p->nodes[*stop];
        const int64_t before = flood->spots[*stop].health;
        const bool makes_room =
            p->is_capped &&
            (node->value < 0 ? found.needs_room : before + node->value > flood->cap);
        if (!node->is_goal && !dg_is_used(flood, *stop) && !is_pocket(p, *stop) &&
            (is_opened(p, *stop) || makes_room))
            DG_TRY(offer(p, &at, *stop, before - at.credit));
    }
    return DUNGEON_OK;
}

/* Whether a start is worth a search. A cap that is too low for one stretch would otherwise be found
 * out only after every order of the potions before that stretch. */
static bool has_a_chance(prober *p, uint32_t start, int64_t health) {
    dg_flood *flood = p->flood;
    const dg_node *node = &p->nodes[start];
    bool reaches_goal = false;
    if (!p->is_capped || !dg_survives(flood, health + node->value))
        return true;
    flood->is_lenient = true;
    dg_flood_from(flood, start, DG_MIN(health + node->value, flood->cap));
    flood->is_lenient = false;
    for (const uint32_t *goal = flood->stops; goal < flood->stops + flood->stop_count; goal++)
        reaches_goal |=
            dg_survives(flood, flood->floor + flood->spots[*goal].health - p->nodes[*goal].need);
    return reaches_goal;
}

static dungeon_status run(prober *p, int64_t health, uint64_t work_limit, dg_outcome *outcome) {
    const dg_search *search = p->search;
    const position outside = {.sums = dg_move_trail(search->trail, 0)};
    for (uint32_t i = 0; i < search->graph.count && p->nodes[i].is_start; i++)
        if (has_a_chance(p, i, health))
            DG_TRY(offer(p, &outside, i, health));
    for (uint32_t index; (index = dg_take_state(&p->states));) {
        const dg_state *state = dg_state_at(&p->states, index);
        const uint64_t work = p->flood->work;
        if (state->is_beaten || (state->parent && dg_state_at(&p->states, state->parent)->has_heir))
            continue;
        if (work >= work_limit || dg_are_states_full(&p->states))
            return DUNGEON_OK;
        DG_TRY(expand(p, index, outcome));
        if (*outcome == DG_FOUND)
            return DUNGEON_OK;
        if (work / PROGRESS_WORK != p->flood->work / PROGRESS_WORK)
            DG_TRY(dg_report_progress(search->level, (double)work / (double)search->most_work));
    }
    *outcome = DG_REFUTED;
    return DUNGEON_OK;
}

dungeon_status dg_probe(dg_search *search, int64_t health, int64_t cap, uint64_t work_limit,
                        dg_outcome *outcome) {
    const dg_graph *graph = &search->graph;
    prober p = {search, &search->flood, graph->nodes, .has_springs = graph->census.springs,
                .is_capped = graph->census.springs ? cap != DUNGEON_INFINITE
                                                   : health + graph->potions > cap};
    p.roams_freely = !dg_repeats(graph);
    p.passes_monsters = p.roams_freely || (!p.has_springs && !p.is_capped);
    dg_set_flood_cap(p.flood, cap);
    p.flood->shortfall = DUNGEON_INFINITE;
    p.flood->work += DG_STATE_WORK;
    *outcome = DG_GAVE_UP;
    if (graph->census.hazards && !p.has_springs && graph->count <= MOST_RIVALLED) {
        p.rivals = calloc(graph->count, RIVALS * sizeof *p.rivals);
        if (!p.rivals)
            return DG_NO_MEMORY(search->level->error);
    }
    dg_begin_trail(search->trail, &p.states);
    const dungeon_status status = run(&p, health, work_limit, outcome);
    dg_move_trail(search->trail, 0);
    if (*outcome == DG_FOUND)
        search->plan_health = health, search->plan_cap = cap;
    dg_free_states(&p.states);
    free(p.rivals);
    return status;
}
