/* Looks for a soft lock: a state that he can reach, and from which he cannot finish.
 *
 * From such a state, any play ends with him *stuck*: there is no target left that he can get to and
 * enter. So it is enough to look for a state in which he is stuck, and states with few keys go
 * first. The way there is then cut down to what it takes to spoil the level. */
#include "solve/roam/puzzle/puzzle.h"

typedef struct finder {
    dg_puzzle *puzzle;
    uint64_t work_limit;
    const dungeon_kind *alike;          /* NULL, or a door like all those that he chooses among */
    uint32_t *order, *rank, *zone_keys; /* for those: see may_run_out_of_keys */
    bool *is_passed_over;
    uint32_t *way, length; /* the nodes that he enters to get stuck */
} finder;

/* A node that he can get to, and from which he can get to no target; or DG_NO_NODE. */
static uint32_t find_trap(dg_search *search) {
    const dg_flood *flood = &search->flood;
    dg_begin_run(&search->nearest);
    for (uint32_t i = 0; i < flood->target_count; i++)
        dg_offer_node(&search->nearest, flood->targets[i], 0, DG_NO_NODE);
    for (dg_entry at; dg_take_nearest(&search->nearest, &at); search->flood.work += 4)
        DG_EACH_EDGE(e, search->graph.in, at.item)
            if (dg_is_reached(flood, e->to) && !dg_is_target(flood, e->to))
                dg_offer_node(&search->nearest, e->to, 0, at.item);
    for (uint32_t i = 0; i < search->graph.count; i++)
        if (dg_is_reached(flood, i) && !dg_is_target(flood, i) &&
            !dg_was_offered(&search->nearest, i))
            return i;
    return DG_NO_NODE;
}

/* ---- Doors that are alike ----
 *
 * Suppose that all edges are free, and that the only doors that share a name have one price and are
 * no locks. If some set of them leaves him stuck, he may open that set in the order in which he
 * comes to its doors: should his keys run out on the way, he is stuck all the sooner. So each set
 * is tried in that order only, and a door that he has *passed over* stays shut. */

static bool is_alike(const finder *f, uint32_t node) {
    const dungeon_kind *kind = f->puzzle->search.graph.nodes[node].kind;
    return f->alike && kind->flags & DUNGEON_DOOR && kind->door == f->alike->door;
}

static const dungeon_kind *find_alike_doors(const dg_graph *graph) {
    const dungeon_kind *first[DUNGEON_MAX_KEY_NAMES] = {0}, *alike = NULL;
    for (uint32_t i = 0; i < graph->count; i++) {
        const dungeon_kind *kind = graph->nodes[i].kind;
        if (!(kind->flags & DUNGEON_DOOR) || graph->nodes[i].thing != i)
            continue;
        const dungeon_kind *other = first[kind->door];
        first[kind->door] = other ? other : kind;
        if (other && ((alike && alike != other) || (kind->flags | other->flags) & DUNGEON_LOCK ||
                      dg_key_count(kind->door_count) != dg_key_count(other->door_count)))
            return NULL;
        alike = other ? other : alike;
    }
    return graph->is_all_free ? alike : NULL;
}

/* Marks the shut doors that he came to before one that he has opened. False if there are none. */
static bool mark_doors_passed_over(finder *f, const dg_position *at) {
    const dg_search *search = &f->puzzle->search;
    uint32_t last_opened = 0;
    bool has_any = false;
    memset(f->rank, 0, search->graph.count * sizeof *f->rank);
    for (uint32_t i = 0; i < at->frame->reached_count; i++) {
        const uint32_t thing = search->graph.nodes[search->reached[i]].thing;
        f->rank[thing] = f->rank[thing] ? f->rank[thing] : i + 1;
        if (is_alike(f, thing) && dg_is_used(&search->flood, thing))
            last_opened = DG_MAX(last_opened, f->rank[thing]);
    }
    for (uint32_t i = 0; i < search->graph.count; i++) {
        const uint32_t rank = f->rank[search->graph.nodes[i].thing];
        f->is_passed_over[i] =
            is_alike(f, i) && !dg_is_used(&search->flood, i) && rank && rank < last_opened;
        has_any |= f->is_passed_over[i];
    }
    return has_any;
}

/* Lists what he could still come to, breadth first, and counts the keys left in each zone. */
static uint32_t survey(finder *f, uint32_t from) {
    const dg_graph *graph = &f->puzzle->search.graph;
    uint32_t count = 0;
    memset(f->rank, 0, graph->count * sizeof *f->rank);
    memset(f->zone_keys, 0, graph->count * sizeof *f->zone_keys);
    f->order[count++] = from;
    f->rank[from] = count;
    for (uint32_t i = 0; i < count; i++) {
        const dg_node *node = &graph->nodes[f->order[i]];
        if ((node->kind->flags & (DUNGEON_KEY | DG_GATES)) == DUNGEON_KEY &&
            node->kind->key == f->alike->door && node->thing == f->order[i] &&
            !dg_is_used(&f->puzzle->search.flood, node->thing))
            f->zone_keys[f->puzzle->zone_of[node->thing]] +=
                (uint32_t)dg_key_count(node->kind->key_count);
        DG_EACH_EDGE(e, graph->out, f->order[i]) {
            if (!f->rank[e->to] && !f->is_passed_over[e->to]) {
                f->order[count++] = e->to;
                f->rank[e->to] = count;
            }
        }
    }
    f->puzzle->search.flood.work += graph->out.first[graph->count];
    return count;
}

/* To be stuck beside a door that he passed over, he must get rid of his keys. But opening a door
 * gives him the keys in the zones on both its sides. So each door is matched with such keys, the
 * furthest first, and only a door that finds none can cost him one that he holds. */
static bool may_run_out_of_keys(finder *f, uint32_t from) {
    const dg_flood *flood = &f->puzzle->search.flood;
    const uint32_t price = (uint32_t)dg_key_count(f->alike->door_count);
    size_t unmatched = 0;
    for (uint32_t i = survey(f, from); i-- > 0;) {
        const uint32_t door = f->order[i];
        uint32_t owed = is_alike(f, door) && !dg_is_used(flood, door) ? price : 0;
        for (unsigned side = 0; owed && side < 2; side++) {
            DG_EACH_EDGE(e, flood->graph->out, door) {
                uint32_t *keys = &f->zone_keys[f->puzzle->zone_of[e->to]];
                const uint32_t paid = side || f->rank[e->to] > i ? DG_MIN(*keys, owed) : 0;
                *keys -= paid;
                owed -= paid;
            }
        }
        unmatched += owed;
    }
    return flood->inventory.keys[f->alike->door] < unmatched + price;
}

/* ---- The search ---- */

static int64_t score_of(const dg_flood *flood) {
    int64_t keys = 0;
    for (size_t name = 0; name < DUNGEON_MAX_KEY_NAMES; name++)
        keys += (int64_t)flood->inventory.keys[name];
    return -2 * keys;
}

/* Where no drop lies ahead he can always come back, so he may as well take all that is harmless.
 * Before a drop, leaving a thing behind is a way to get stuck. He is then never worse off for an
 * idle cell that he has taken, so he takes one only when nothing else is left. */
static dungeon_status offer_choices(finder *f, dg_position *at) {
    const dg_flood *flood = &f->puzzle->search.flood;
    const uint32_t index = at->index;
    const bool can_come_back = index && !f->puzzle->leads_to_drop[at->state.node];
    const int64_t score = score_of(flood);
    bool has_only_idle = index;
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        if (can_come_back && dg_ends_walk(flood, target) &&
            !(flood->graph->nodes[target].kind->flags & DUNGEON_DOOR))
            return DUNGEON_OK;
        has_only_idle &= flood->labels[target].can_return && dg_is_idle(flood, target);
    }
    const size_t required = flood->inventory.required_left;
    for (uint32_t i = 0; (can_come_back || has_only_idle) && at->index && i < flood->target_count;
         i++)
        if (dg_is_harmless(f->puzzle, flood->targets[i]) && !is_alike(f, flood->targets[i]) &&
            !required == !flood->inventory.required_left)
            DG_TRY(dg_offer_choice(f->puzzle, at, flood->targets[i], score, true));
    if (at->index != index || (index && f->alike && mark_doors_passed_over(f, at) &&
                               !may_run_out_of_keys(f, at->state.node)))
        return DUNGEON_OK;
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        const bool can_return = index && flood->labels[target].can_return;
        if (!dg_ends_walk(flood, target) && !f->is_passed_over[target] &&
            !(can_return && dg_is_idle(flood, target)))
            DG_TRY(dg_offer_choice(f->puzzle, at, target, score + !can_return, false));
    }
    return DUNGEON_OK;
}

static dungeon_status expand(void *context, dg_position *at) {
    finder *f = context;
    dg_search *search = &f->puzzle->search;
    dg_find_choices(f->puzzle, at);
    dg_keep_targets(&search->flood, dg_has_keys_for);
    const bool may_be_stuck =
        at->index && (!search->graph.is_all_free || !search->flood.target_count);
    const uint32_t trap = may_be_stuck ? find_trap(search) : DG_NO_NODE;
    DG_TRY(dg_end_run(&search->nearest, search->level->error));
    if (trap == DG_NO_NODE)
        return offer_choices(f, at);
    search->outcome = DG_FOUND;
    for (f->length = 0; f->length < search->depth; f->length++)
        f->way[f->length] = dg_state_at(&search->states, search->frames[f->length + 1].state)->node;
    f->way[f->length] = trap;
    f->length += trap != f->way[f->length - 1];
    return DUNGEON_OK;
}

/* ---- The route ---- */

/* Whether the way still spoils the level without its node at this index. The nodes before that must
 * be marked as used. Leaving a key or a required cell where it is never helps him. */
static dungeon_status can_do_without(finder *f, uint32_t index, bool *can) {
    dg_search *search = &f->puzzle->search;
    dg_flood *flood = &search->flood;
    const bool is_last = index + 1 == f->length;
    uint32_t at = f->way[index - 1], next = index + 1;
    for (*can = true; *can && next < f->length; next++) {
        dg_set_used(flood, at, true);
        dg_flood_from(flood, at, flood->floor);
        at = f->way[next];
        *can = dg_is_reached(flood, at) && dg_has_keys_for(flood, at) && !dg_ends_walk(flood, at);
    }
    if (*can && (is_last || search->graph.nodes[f->way[index]].kind->flags & DUNGEON_DOOR)) {
        DG_TRY(
            dg_probe_puzzle(search, &at, DG_MIN(flood->work + f->work_limit / 16, f->work_limit)));
        *can = search->outcome == DG_REFUTED;
    }
    for (uint32_t i = index + 1; i + 1 < next; i++)
        dg_set_used(flood, f->way[i], false);
    return DUNGEON_OK;
}

static dungeon_status keep_route(finder *f, dungeon_solution *solution) {
    dg_search *search = &f->puzzle->search;
    dg_flood *flood = &search->flood;
    f->work_limit = flood->work + dg_work_of(DG_BRIEF_EFFORT);
    for (uint32_t i = 0; i + 1 < f->length; i++)
        dg_set_used(flood, f->way[i], true);
    for (uint32_t i = f->length; i-- > 1 && flood->work < f->work_limit;) {
        bool can;
        dg_set_used(flood, f->way[i], i + 1 == f->length && dg_is_used(flood, f->way[i]));
        DG_TRY(can_do_without(f, i, &can));
        if (can)
            memmove(f->way + i, f->way + i + 1, (--f->length - i) * sizeof *f->way);
        if (i == f->length)
            dg_set_used(flood, f->way[i - 1], false);
    }
    dg_spool_cut(&search->plan.steps, 0);
    search->plan.cap = DUNGEON_INFINITE;
    for (uint32_t i = 0; i < f->length; i++)
        DG_TRY(dg_add_to_plan(search, f->way[i], flood->floor, 0, i + 1 == f->length));
    DG_OWNED(dg_free_trail) dg_trail trail = {0};
    DG_TRY(dg_make_trail(&trail, &search->cells, &search->plan, &flood->work));
    solution->has_soft_lock = DUNGEON_YES;
    solution->soft_lock_start = trail.start;
    solution->soft_lock_moves = trail.moves.buffer;
    trail.moves.buffer = NULL;
    return DUNGEON_OK;
}

dungeon_status dg_find_soft_lock(dungeon_solution *solution, dg_puzzle *puzzle, uint64_t effort) {
    DG_TRY(dg_open_puzzle(puzzle, solution->level));
    const size_t room = (size_t)puzzle->search.graph.count + 2;
    DG_FREED uint32_t *lists = NULL;
    DG_FREED bool *is_passed_over = NULL;
    DG_TRY(DG_NEW(lists, 4 * room, solution->level->error));
    DG_TRY(DG_NEW(is_passed_over, room, solution->level->error));
    finder f = {.puzzle = puzzle,
                .work_limit = puzzle->search.flood.work + dg_work_of(effort),
                .alike = find_alike_doors(&puzzle->search.graph),
                .order = lists,
                .rank = lists + room,
                .zone_keys = lists + 2 * room,
                .way = lists + 3 * room,
                .is_passed_over = is_passed_over};
    DG_TRY(dg_run_search(&puzzle->search, expand, &f, f.work_limit));
    solution->has_soft_lock = puzzle->search.outcome == DG_REFUTED ? DUNGEON_NO : DUNGEON_GUESS;
    return puzzle->search.outcome == DG_FOUND ? keep_route(&f, solution) : DUNGEON_OK;
}
