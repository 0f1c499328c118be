/* The rules of pruning. Each either shows that a state cannot lead to a goal, or that any plan
 * through it can be rearranged into one that the probe does try, with at least as much health at
 * every moment. All rely on this: a way that was once open stays open, since no door may spend the
 * key of a lock (grid/contents.c).
 *
 * A rule that needs a way back asks the flood whether he *can return* from a target: whether free
 * edges, which cost nothing and go both ways, join it to where he stands. So a ledge or a hazard
 * suspends the rule only for what lies beyond it. */
#include "solve/roam/search/pruning.h"

enum { KEPT_PER_NODE = 32, MOST_NODES_TO_COMPARE = 1 << 16 };

/* The conditions of all the rules, as far as they depend on the level.
 *
 * The first rule is in dg_child_of: he forgets his place among the nodes from which he can return,
 * since he walks among them for nothing. */
dungeon_status dg_begin_pruning(dg_prober *p) {
    const dg_graph *graph = &p->search->graph;
    const bool has_springs = graph->has_springs, has_hazards = graph->has_hazards;
    p->is_capped = has_springs ? p->flood->cap != DG_ENDLESS
                               : p->trial.health + graph->potions > p->flood->cap;
    const bool conditions[DG_PRUNING_RULES] = {
        [DG_FORGET_PLACE] = true,
        [DG_TAKE_FREE_POTIONS] = !p->is_capped,
        [DG_TAKE_FREE_KEYS] = true,
        [DG_PAY_ONLY_TO_PASS] = !has_springs,
        [DG_STAY_BEHIND_MONSTER] =
            graph->is_all_free && !p->is_capped && !(graph->level->kinds.flags & DG_PUZZLE),
        [DG_BOUND_BY_GAINS] = !has_springs,
        [DG_BOUND_BY_TOUR] = !has_springs,
        [DG_BOUND_BY_CUTS] = p->search->cuts.first != NULL,
        [DG_BOUND_BY_RELAXATION] = p->is_capped,
        /* Without hazards, the other rules leave too little for it to be worth its time. */
        [DG_DROP_DOMINATED] = !has_springs && has_hazards &&
                              (graph->potions || graph->has_monsters) &&
                              graph->count <= MOST_NODES_TO_COMPARE,
        [DG_KEEP_BEST_CHILD] = has_springs};
    for (unsigned rule = 0; rule < DG_PRUNING_RULES; rule++)
        p->holds[rule] = conditions[rule] && !(graph->level->work.rules_off >> rule & 1);
    p->holds[DG_STAY_BEHIND_MONSTER] &= p->holds[DG_FORGET_PLACE];
    if (!p->holds[DG_DROP_DOMINATED])
        return DUNGEON_OK;
    return DG_NEW(p->expanded, graph->count * KEPT_PER_NODE, graph->level->error);
}

/* ---- Targets that are best taken at once ---- */

/* He takes any potion, key or required cell from which he can return, unless it is a door or a loss
 * too. He comes back by the same way, so all else that he could do he still can, with no less.
 *
 * For a potion that holds only without a cap, under which it may be worth more later. */
bool dg_is_free_gain(const dg_prober *p, uint32_t target) {
    const dg_node *node = &p->nodes[target];
    return p->flood->labels[target].can_return && node->value >= 0 &&
           !(node->kind->flags & DUNGEON_DOOR) &&
           p->holds[node->value ? DG_TAKE_FREE_POTIONS : DG_TAKE_FREE_KEYS];
}

/* ---- Monsters and doors that can wait ---- */

/* A monster or a door that gives him nothing. */
static bool is_obstacle(const dg_node *node) {
    return node->is_once && (node->value < 0 || node->kind->flags & DUNGEON_DOOR) &&
           node->value <= 0 && !dg_is_wanted(node);
}

/* He pays a monster, or opens a door, only to get past it. So his next target must be one that it
 * has made reachable, or cheaper to reach. If it is not, he could go straight to that target, and
 * pay when he first has to pass. He would have no less health and no fewer keys at any moment.
 *
 * That holds without springs, which could make up for a monster that is paid early. It needs no way
 * back, except under a cap: see may_make_room. */
static bool pays_only_to_pass(const dg_prober *p, uint32_t target) {
    return p->holds[DG_PAY_ONLY_TO_PASS] && is_obstacle(&p->nodes[target]) &&
           (!p->is_capped || p->flood->labels[target].can_return);
}

/* Under a cap, paying early is better in one case: it makes room for a potion that would otherwise
 * overflow. He can put that off until just before the potion, but only as long as he can return to
 * the monster. So a target stays if it is a potion that would have overflowed before the monster,
 * or if he cannot return from it. And while there is such a target, every monster stays too, since
 * it may take several to make room. */
static bool may_make_room(const dg_prober *p, uint32_t target, int64_t health) {
    return !p->flood->labels[target].can_return || health + p->nodes[target].value > p->flood->cap;
}

void dg_drop_needless_targets(const dg_prober *p, const dg_position *at) {
    dg_flood *flood = p->flood;
    bool keeps_monsters = false;
    uint32_t kept = 0;
    if (!at->state.commitment)
        return;
    for (uint32_t i = 0; p->is_capped && i < flood->target_count; i++)
        keeps_monsters |= may_make_room(p, flood->targets[i], at->state.health);
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        if (dg_is_in_last_pass(flood, target) || (keeps_monsters && p->nodes[target].value < 0) ||
            (p->is_capped && may_make_room(p, target, at->state.health + flood->credit)))
            flood->targets[kept++] = target;
    }
    flood->target_count = kept;
}

/* He then stays behind that monster until his health is higher than it was before it. Until then he
 * is no richer. So whatever he could do elsewhere meanwhile, he could do before the monster if it
 * gains, and otherwise afterwards.
 *
 * That holds if all edges are free, without a cap, and without keys or required cells, for which a
 * loss elsewhere may be needed in between. */
static void stay_behind_monster(const dg_states *states, const dg_position *at, dg_state *child) {
    uint32_t since = child->commitment ? child->commitment : at->state.commitment;
    while (since && child->health > dg_state_at(states, since)->health)
        since = dg_state_at(states, since)->commitment;
    child->commitment = since;
    for (size_t i = 0; since && i < DG_COUNT(child->key); i++)
        child->key[i] += dg_random(&(uint64_t){dg_state_at(states, since)->key[i]});
}

void dg_commit(const dg_prober *p, const dg_position *at, dg_state *child) {
    if (at->index && pays_only_to_pass(p, child->node))
        child->commitment = at->index;
    if (p->holds[DG_STAY_BEHIND_MONSTER])
        stay_behind_monster(&p->search->states, at, child);
    else if (child->commitment)
        dg_add_bits(child->key, child->node, true);
}

/* ---- Bounds. None needs a way back. ---- */

/* From the last used node that he leaves, he walks to a goal through unused ones. And without
 * springs he must pay for a tour of the required cells, which takes at least a step for each. */
int64_t dg_need_ahead(const dg_prober *p, const dg_position *at, uint32_t index) {
    const dg_node *node = &p->nodes[index];
    const int64_t to_goal = DG_MIN(at->frame->need, node->need);
    const size_t left = p->flood->inventory.required_left;
    if (!left || !p->holds[DG_BOUND_BY_TOUR])
        return to_goal;
    const int64_t steps = (int64_t)(left - 1) * p->search->graph.step,
                  tour = dg_cost_of_tour(&p->search->tour, index);
    return DG_MAX(to_goal, p->flood->floor + DG_MAX(steps, tour));
}

/* All the potions that are left would not make up what he needs. That holds without springs. */
static bool lacks_gains(const dg_prober *p, const dg_position *at, const dg_state *child,
                        int64_t need) {
    const int64_t left = at->frame->potions_left - DG_MAX(dg_once_value(&p->nodes[child->node]), 0);
    return p->holds[DG_BOUND_BY_GAINS] &&
           !dg_survives(p->flood, p->flood->floor + child->health + left - need);
}

/* He cannot get past the threshold of the cuts, as every route must; cuts.h has the conditions. The
 * most that he could have there is arrival - loss + most_gain + paid. The last term is the part of
 * this node's loss that most_gain has already taken off, as the price of some cuts. */
static bool cannot_pay_cuts(const dg_prober *p, uint32_t node, int64_t arrival, int64_t need) {
    const dg_cuts *cuts = &p->search->cuts;
    return p->holds[DG_BOUND_BY_CUTS] && need > cuts->threshold &&
           !dg_survives(p->flood, arrival - dg_loss_of(&p->nodes[node]) + cuts->most_gain +
                                      dg_price_paid_by(cuts, node));
}

bool dg_is_hopeless(const dg_prober *p, const dg_position *at, const dg_state *child,
                    int64_t arrival, int64_t need) {
    return p->nodes[child->node].need == DUNGEON_INFINITE || lacks_gains(p, at, child, need) ||
           cannot_pay_cuts(p, child->node, arrival, need);
}

/* Even a relaxed flood misses every goal, or some required cell. That always holds, as no knight
 * does better. It is of use under a cap that is too low for one monster or one stretch, which would
 * otherwise be found out only after every order of all that comes before. */
bool dg_is_start_hopeless(const dg_prober *p, uint32_t start) {
    dg_flood *flood = p->flood;
    bool has_goal = false, lacks_required = false;
    if (!p->holds[DG_BOUND_BY_RELAXATION])
        return false;
    flood->is_relaxed = true;
    dg_flood_from(flood, start, p->nodes[start].value > 0 ? flood->cap : p->trial.health);
    flood->is_relaxed = false;
    for (uint32_t i = 0; i < flood->graph->count; i++) {
        const bool is_required = p->nodes[i].kind->flags & DUNGEON_REQUIRED && !p->nodes[i].is_wide;
        has_goal |= p->nodes[i].is_goal && dg_is_reached(flood, i);
        lacks_required |= is_required && !dg_is_reached(flood, i);
    }
    return !has_goal || lacks_required;
}

/* ---- Dominance. It needs no way back either. ---- */

/* A state dominates another on the same node if its lead in health covers the potions that only it
 * has used, and the monsters that only the other has paid. They must have used the same keys, doors
 * and required cells. It can then copy whatever the other does, and is never poorer.
 *
 * Under a cap, a lead cannot be kept for later, and so counts for nothing. The rule holds without
 * springs, on which a lead would be lost too. */
static bool dominates(const dg_prober *p, uint32_t earlier, const dg_position *at) {
    const dg_states *states = &p->search->states;
    const int64_t lead = dg_state_at(states, earlier)->health - at->state.health;
    int64_t spare = p->is_capped ? DG_MIN(lead, 0) : lead, unpaid = at->frame->monsters_paid;
    uint32_t shared = 0;
    for (uint32_t i = earlier; i && spare >= 0; i = dg_state_at(states, i)->parent) {
        const uint32_t used = dg_state_at(states, i)->node;
        const int64_t value = dg_once_value(&p->nodes[used]);
        const bool is_puzzle = p->nodes[used].kind->flags & DG_FIRST_ENTRY;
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

/* A state with a commitment is not free to copy another, and so is not compared. */
bool dg_is_dominated(dg_prober *p, const dg_position *at) {
    if (at->state.parent && dg_state_at(&p->search->states, at->state.parent)->has_best_child)
        return true;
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

/* If he can pay a monster and get back to where he was, as healthy as before, that child dominates
 * its parent: it has one monster less in its way. So the parent's other children need no look. That
 * always holds, but it takes springs to happen. */
void dg_note_best_child(const dg_prober *p, const dg_position *at) {
    const dg_node *node = &p->nodes[at->state.node];
    if (!p->holds[DG_KEEP_BEST_CHILD] || !at->state.parent || !is_obstacle(node) ||
        node->kind->flags & DUNGEON_DOOR)
        return;
    dg_state *parent = dg_state_at(&p->search->states, at->state.parent);
    parent->has_best_child = dg_is_reached(p->flood, parent->node) &&
                             p->flood->labels[parent->node].health >= parent->health;
}
