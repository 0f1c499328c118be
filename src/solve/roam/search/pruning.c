/* The rules of pruning. Each either shows that a state cannot reach a goal, or that any plan
 * through it can be rearranged into one that the probe does try, with at least as much health at
 * every moment.
 *
 * *Potions* and *monsters* are gains and losses that are used up. *Springs* and *hazards* repeat.
 * A way that was once open stays open, since no door may spend the key of a lock (grid/contents.c).
 */
#include "solve/roam/search/pruning.h"

enum { KEPT_PER_NODE = 32, MOST_NODES_TO_COMPARE = 1 << 16 };

static bool holds(const dg_prober *p, dg_pruning_rule rule, unsigned unless) {
    return !(p->traits & unless) && !(p->rules_off >> rule & 1);
}

/* A cap that he cannot reach, even with every potion, counts as none. */
static unsigned traits_of(const dg_graph *graph, int64_t health, int64_t cap) {
    const bool is_capped =
        graph->census.springs ? cap != DUNGEON_INFINITE : health + graph->potions > cap;
    return (is_capped ? DG_CAP : 0) | (graph->census.hazards ? DG_HAZARDS : 0) |
           (graph->census.springs ? DG_SPRINGS : 0) | (graph->is_puzzle ? DG_KEYS : 0);
}

/* ---- States that are the same ---- */

/* Valid if nothing repeats. The used nodes are connected, and he walks among them for free. So
 * states with the same used nodes differ only in their health. */
bool dg_forgets_place(const dg_prober *p) {
    return holds(p, DG_FORGET_PLACE, DG_HAZARDS | DG_SPRINGS);
}

/* ---- Targets that are best taken at once ---- */

/* Whether he can enter a target and come back, with nothing lost. A start may cost something to
 * come back to, and a door costs a key. */
static bool costs_nothing(const dg_prober *p, const dg_position *at, uint32_t target) {
    const dg_node *node = &p->nodes[target];
    return node->value >= 0 && !(node->kind.flags & DUNGEON_DOOR) &&
           !p->nodes[at->state.node].value_repeats &&
           dg_health_on_arriving(p, at, target) == at->state.health;
}

/* He drinks any potion that he can fetch for nothing.
 *
 * Valid without a cap, under which a potion may be worth more later, and without springs, with
 * which the way back may cost what the way there gained. He comes back by the same way, so all else
 * that he could do he still can, with more health. */
static bool is_free_potion(const dg_prober *p, const dg_position *at, uint32_t target) {
    return holds(p, DG_TAKE_FREE_POTIONS, DG_CAP | DG_SPRINGS) && p->nodes[target].value > 0 &&
           costs_nothing(p, at, target);
}

/* He takes any key that he can fetch for nothing, and likewise a required cell or a lock.
 *
 * Valid without springs, for the same reason, and under a cap too, as his health stays the same.
 * One more key shuts no way. If it is the last required cell, a goal on his way ends the walk
 * early, which does no harm. */
static bool is_free_key(const dg_prober *p, const dg_position *at, uint32_t target) {
    return holds(p, DG_TAKE_FREE_KEYS, DG_SPRINGS) && !p->nodes[target].value &&
           costs_nothing(p, at, target);
}

/* He enters a subtree as soon as he can afford its need, and not before.
 *
 * Valid without a cap, if nothing repeats. A subtree leads nowhere, so he enters it only to gain.
 * If he can afford its need, he comes out no worse off, and nothing is lost by going now. If he
 * cannot, all that he could do in it leaves him poorer, and can wait. */
static bool is_taken_whole(const dg_prober *p, uint32_t target) {
    return holds(p, DG_TAKE_SUBTREES_WHOLE, DG_CAP | DG_HAZARDS | DG_SPRINGS) &&
           p->nodes[target].subtree_need != DG_NO_SUBTREE;
}

static bool is_sure_gain(dg_prober *p, const dg_position *at, uint32_t target) {
    const int64_t need = p->nodes[target].subtree_need;
    if (!is_taken_whole(p, target))
        return is_free_potion(p, at, target) || is_free_key(p, at, target);
    return need != DUNGEON_INFINITE &&
           dg_survives(p->flood, dg_health_on_arriving(p, at, target) - need);
}

static uint32_t manhattan_distance(const dg_prober *p, uint32_t a, uint32_t b) {
    const int64_t width = (int64_t)p->search->level->grid.cols + 2, from = p->nodes[a].cell,
                  to = p->nodes[b].cell;
    return (uint32_t)(llabs(from / width - to / width) + llabs(from % width - to % width));
}

/* Any would do. The nearest keeps the route short. */
uint32_t dg_find_sure_gain(dg_prober *p, const dg_position *at) {
    const dg_flood *flood = p->flood;
    uint32_t found = DG_NO_NODE, nearest = UINT32_MAX;
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        if (!dg_is_in_last_pass(flood, target) || !is_sure_gain(p, at, target))
            continue;
        const uint32_t distance = manhattan_distance(p, at->state.node, target);
        if (distance < nearest) {
            nearest = distance;
            found = target;
        }
    }
    return found;
}

/* ---- Monsters and doors that can wait ---- */

/* A monster or a door that gives him nothing. */
static bool is_obstacle(const dg_node *node) {
    return node->is_once && (node->value < 0 || node->kind.flags & DUNGEON_DOOR) &&
           node->value <= 0 && !dg_is_wanted(node);
}

/* He pays a monster, or opens a door, only to get past it. So his next target must be one that it
 * has made reachable, or cheaper to reach.
 *
 * If it is not, he could take that target first and the obstacle afterwards, and have no less
 * health and no fewer keys at any moment. That is valid without springs, which could make up for a
 * monster that is paid early. Under a cap it takes the exception in makes_room, which is valid only
 * without hazards. */
static bool pays_only_to_pass(const dg_prober *p) {
    return holds(p, DG_PAY_ONLY_TO_PASS, DG_SPRINGS | (p->traits & DG_CAP ? DG_HAZARDS : 0));
}

/* Under a cap, that exchange loses health in one case: a potion overflows, where it would not have
 * after the monster. So a potion stays a target if it would have overflowed before the monster.
 * And while any potion still would, every monster stays one, since it may take several to make
 * room. With hazards, what overflows depends on the way that he walks, which neither test sees. */
static bool makes_room(const dg_prober *p, uint32_t target, bool has_overflow) {
    const int64_t value = p->nodes[target].value;
    return value < 0 ? has_overflow : p->flood->labels[target].health + value > p->flood->cap;
}

static bool would_any_potion_overflow(const dg_prober *p, const dg_position *at) {
    const dg_flood *flood = p->flood;
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const dg_node *node = &p->nodes[flood->targets[i]];
        if (node->value > 0 &&
            dg_health_on_arriving(p, at, flood->targets[i]) + node->value > flood->cap)
            return true;
    }
    return false;
}

void dg_drop_needless_targets(dg_prober *p, const dg_position *at) {
    dg_flood *flood = p->flood;
    const bool is_capped = p->traits & DG_CAP,
               has_overflow = is_capped && at->state.commitment && would_any_potion_overflow(p, at);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        if (!is_taken_whole(p, target) && (dg_is_in_last_pass(flood, target) ||
                                           (is_capped && makes_room(p, target, has_overflow))))
            flood->targets[kept++] = target;
    }
    flood->target_count = kept;
}

/* He then stays behind that monster until his health is higher than it was.
 *
 * Valid without a cap or keys, if nothing repeats. Until then he is no richer than before the
 * monster. So whatever he could do elsewhere meanwhile, he could do before it if it gains, and
 * otherwise afterwards. With keys, a loss elsewhere may be needed in between. */
static bool stays_behind_monster(const dg_prober *p) {
    return holds(p, DG_STAY_BEHIND_MONSTER, DG_CAP | DG_KEYS) && dg_forgets_place(p);
}

void dg_commit(const dg_prober *p, const dg_position *from, dg_state *state) {
    if (pays_only_to_pass(p) && from->index && is_obstacle(&p->nodes[state->node]) &&
        !is_taken_whole(p, state->node))
        state->commitment = from->index;
    if (!stays_behind_monster(p)) {
        if (state->commitment || !dg_forgets_place(p))
            dg_add_bits(state->key, state->node, true);
        return;
    }
    uint32_t since = state->commitment ? state->commitment : from->state.commitment;
    while (since && state->health > dg_state_at(&p->states, since)->health)
        since = dg_state_at(&p->states, since)->commitment;
    state->commitment = since;
    for (size_t i = 0; since && i < DG_COUNT(state->key); i++)
        state->key[i] += dg_random(&(uint64_t){dg_state_at(&p->states, since)->key[i]});
}

/* ---- Bounds ---- */

/* From the last node that he leaves, he walks to a goal through nodes that are unused. And he must
 * make a tour of the required cells. The first is always valid, and the second without springs;
 * tour.h says why. */
int64_t dg_need_ahead(const dg_prober *p, const dg_position *from, uint32_t node) {
    const int64_t to_goal = DG_MIN(from->frame->need, dg_need_after(&p->nodes[node]));
    if (!p->search->tour.count || !holds(p, DG_BOUND_BY_TOUR, DG_SPRINGS))
        return to_goal;
    return DG_MAX(to_goal, p->flood->floor + dg_cost_of_tour(&p->search->tour, &p->search->graph,
                                                             from->frame->toured, node));
}

/* Even all that is left to gain would not pay for the cheapest way to a goal. Valid without
 * springs, which have no end. */
static bool is_beyond_all_gains(dg_prober *p, const dg_position *from, const dg_state *state,
                                int64_t need) {
    const int64_t gain_left = from->frame->gain_left - p->nodes[state->node].gain;
    return holds(p, DG_BOUND_BY_GAINS, DG_SPRINGS) &&
           !dg_affords(p->flood, state->health + gain_left, need);
}

/* He cannot get past the moats' threshold, as every route must. Valid if nothing repeats; moats.h
 * says why. The sum is the most health that he could have there: what he arrives with, less this
 * node's loss, plus most_gain. That has the width of every moat taken off it, so the part that this
 * loss pays is given back. */
static bool is_beyond_the_moats(dg_prober *p, uint32_t node, int64_t arrival, int64_t need) {
    const dg_moats *moats = &p->search->moats;
    return holds(p, DG_BOUND_BY_MOATS, DG_HAZARDS | DG_SPRINGS) && moats->first &&
           need > moats->threshold &&
           !dg_survives(p->flood, arrival + DG_MIN(p->nodes[node].value, 0) + moats->most_gain +
                                      dg_width_crossed_by(moats, node));
}

bool dg_is_hopeless(dg_prober *p, const dg_position *from, const dg_state *state, int64_t arrival,
                    int64_t need) {
    return is_beyond_all_gains(p, from, state, need) ||
           is_beyond_the_moats(p, state->node, arrival, need);
}

/* He reaches no goal even if every potion fills him up, again and again, and a monster that he
 * survives costs nothing.
 *
 * Always valid, as no knight does better than that. It is of use under a cap: one that is too low
 * for one stretch would otherwise be found out only after every order of the potions before it. */
bool dg_is_start_hopeless(dg_prober *p, uint32_t start, int64_t health) {
    dg_flood *flood = p->flood;
    const int64_t after = health + p->nodes[start].value;
    if (!holds(p, DG_BOUND_BY_RELAXATION, 0) || !(p->traits & DG_CAP) || p->nodes[start].is_goal ||
        !dg_survives(flood, after))
        return false;
    flood->is_relaxed = true;
    dg_flood_from(flood, start, DG_MIN(after, flood->cap));
    flood->is_relaxed = false;
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t goal = flood->targets[i];
        if (dg_affords(flood, flood->labels[goal].health, p->nodes[goal].need))
            return false;
    }
    return true;
}

/* ---- Dominance ---- */

/* A state dominates another on the same node if its lead in health covers the potions that only it
 * has used, and the monsters that only the other has paid. They must have used the same keys, gates
 * and required cells.
 *
 * It can then copy whatever the other does, and is never poorer. Under a cap, a lead cannot be kept
 * for later, and so counts for nothing. Valid without springs, on which a lead would be lost too.
 */
static bool dominates(const dg_prober *p, uint32_t earlier, const dg_position *at) {
    const int64_t lead = dg_state_at(&p->states, earlier)->health - at->state.health;
    int64_t spare = p->traits & DG_CAP ? DG_MIN(lead, 0) : lead, unpaid = at->frame->paid;
    uint32_t shared = 0;
    for (uint32_t i = earlier; i && spare >= 0; i = dg_state_at(&p->states, i)->parent) {
        const uint32_t used = dg_state_at(&p->states, i)->node;
        const int64_t value = dg_once_value(&p->nodes[used]);
        const bool is_puzzle = p->nodes[used].kind.flags & DG_PUZZLE;
        if (is_puzzle && !dg_is_used(p->flood, used))
            return false;
        shared += is_puzzle;
        if (dg_is_used(p->flood, used))
            unpaid += DG_MIN(value, 0);
        else
            spare -= DG_MAX(value, 0);
        p->flood->work++;
    }
    return spare >= unpaid && shared == at->frame->puzzle_count;
}

/* Without hazards the other rules leave too little for it to be worth its time. */
static bool drops_dominated(const dg_prober *p) {
    const dg_census *census = &p->search->graph.census;
    return holds(p, DG_DROP_DOMINATED, DG_SPRINGS) && p->traits & DG_HAZARDS &&
           (census->potions || census->monsters) && p->search->graph.count <= MOST_NODES_TO_COMPARE;
}

/* A state with a commitment is not free to copy another. */
bool dg_is_dominated(dg_prober *p, const dg_position *at) {
    if (!p->expanded || at->state.commitment)
        return false;
    uint32_t *earlier = p->expanded + (size_t)at->state.node * KEPT_PER_NODE;
    const uint32_t *end = earlier + KEPT_PER_NODE;
    for (; earlier < end && *earlier; earlier++)
        if (dominates(p, *earlier, at))
            return true;
    if (earlier < end)
        *earlier = at->index;
    return false;
}

/* If he can pay a monster and come back as healthy as before, that child dominates its parent: it
 * has one monster less in its way. So the parent's other children need no look. Always valid, but
 * it takes springs to happen. */
void dg_note_best_child(dg_prober *p, const dg_position *at) {
    const dg_node *node = &p->nodes[at->state.node];
    if (!holds(p, DG_KEEP_BEST_CHILD, 0) || !(p->traits & DG_SPRINGS) || !at->state.parent ||
        !is_obstacle(node) || node->kind.flags & DUNGEON_DOOR)
        return;
    dg_state *parent = dg_state_at(&p->states, at->state.parent);
    parent->has_best_child = dg_is_reached(p->flood, parent->node) &&
                             p->flood->labels[parent->node].health >= parent->health;
}

bool dg_has_better_sibling(const dg_prober *p, const dg_state *state) {
    return state->parent && dg_state_at(&p->states, state->parent)->has_best_child;
}

dungeon_status dg_begin_pruning(dg_prober *p, int64_t health, int64_t cap) {
    const dg_search *search = p->search;
    p->traits = traits_of(&search->graph, health, cap);
    p->rules_off = search->level->work.rules_off;
    if (!drops_dominated(p))
        return DUNGEON_OK;
    p->expanded = calloc(search->graph.count, KEPT_PER_NODE * sizeof *p->expanded);
    return p->expanded ? DUNGEON_OK : DG_NO_MEMORY(search->level->error);
}
