/* Looks for a way to spend keys after which the level cannot be finished.
 *
 * Only doors are a choice: he loses nothing by taking every key that he can reach. So a state is a
 * start and a set of open doors. It is *live* if he can finish from it, and otherwise *dead*. The
 * live states are visited breadth first, so the first dead one beside them has the fewest doors. */
#include "solve/roam/puzzle/puzzle.h"
#include "solve/roam/search/states.h"

typedef enum fate { UNSEEN, EXPANDED, LIVE, DEAD } fate;

/* What more there is to each of the finder's states, whose `node` is a start or a door. */
typedef struct findings {
    fate fate;
    bool is_queued;
    size_t first_child, end_child;
    size_t next_child; /* all before it are dead */
} findings;

typedef struct finder {
    dg_search *search;
    dg_flood *flood;
    dg_states states;
    dg_spool findings;
    dg_spool children, queue, stack; /* of states */
    size_t doors[DUNGEON_MAX_KEY_NAMES], shut_doors[DUNGEON_MAX_KEY_NAMES];
    bool is_won; /* he can finish, and has no more choice to make */
    dungeon_error *error;
} finder;

static findings *findings_of(const finder *f, uint32_t state) {
    return DG_ITEMS(f->findings, findings) + state - 1;
}

static dungeon_status append(finder *f, dg_spool *list, uint32_t item) {
    return dg_spool_append(list, &item, sizeof item, f->error);
}

static bool is_out_of_effort(const finder *f) {
    return f->flood->work >= f->search->most_work || dg_are_states_full(&f->states);
}

/* ---- Putting him in a state. The search's plan lists the nodes that he has used. ---- */

static void undo_all(finder *f) {
    dg_reset_flood(f->flood);
    dg_spool_cut(&f->search->plan.nodes, 0);
    memcpy(f->shut_doors, f->doors, sizeof f->doors);
    f->is_won = false;
}

static dungeon_status use(finder *f, uint32_t node) {
    const dungeon_kind kind = f->flood->graph->nodes[node].kind;
    dg_set_used(f->flood, node, true);
    f->shut_doors[kind.door] -= (kind.flags & DUNGEON_DOOR) != 0;
    return append(f, &f->search->plan.nodes, node);
}

/* A door is no choice once he holds a key for every door of its name. While he is being put in a
 * state, he may owe keys. */
static bool is_a_choice(const finder *f, uint32_t node, bool opens_spare_doors) {
    const dungeon_kind kind = f->flood->graph->nodes[node].kind;
    const ptrdiff_t keys = (ptrdiff_t)f->flood->inventory.keys[kind.door];
    return kind.flags & DUNGEON_DOOR && !dg_is_used(f->flood, node) &&
           !(opens_spare_doors && keys >= (ptrdiff_t)f->shut_doors[kind.door]);
}

/* Takes all that is no choice. The flood's targets are then the gates that he has come to. */
static dungeon_status take_all(finder *f, uint32_t start, bool opens_spare_doors) {
    dg_flood *flood = f->flood;
    for (bool has_taken = true; has_taken && !f->is_won;) {
        has_taken = false;
        dg_flood_from(flood, start, flood->floor);
        f->is_won = dg_ends_walk(flood, start);
        for (uint32_t i = 0; i < flood->target_count && !f->is_won; i++) {
            const uint32_t target = flood->targets[i];
            if (!dg_has_keys_for(flood, target) || is_a_choice(f, target, opens_spare_doors))
                continue;
            f->is_won = dg_ends_walk(flood, target);
            has_taken = true;
            DG_TRY(f->is_won || dg_is_used(flood, target) ? DUNGEON_OK : use(f, target));
        }
    }
    return DUNGEON_OK;
}

/* Its doors are opened at once, as the order changes nothing. */
static dungeon_status enter(finder *f, uint32_t state) {
    uint32_t start = 0;
    undo_all(f);
    for (; state; state = dg_state_at(&f->states, state)->parent) {
        start = dg_state_at(&f->states, state)->node;
        DG_TRY(use(f, start));
    }
    return take_all(f, start, true);
}

/* ---- The search ---- */

static dungeon_status find_or_add(finder *f, uint32_t parent, uint32_t node, uint32_t *found) {
    dg_state state = {.parent = parent, .node = node};
    if (parent)
        memcpy(state.key, dg_state_at(&f->states, parent)->key, sizeof state.key);
    dg_add_bits(state.key, node, !parent);
    f->flood->work += DG_STATE_WORK;
    *found = dg_find_state(&f->states, state.key);
    if (*found)
        return DUNGEON_OK;
    *found = (uint32_t)DG_ITEM_COUNT(f->findings, findings) + 1;
    DG_TRY(dg_offer_state(&f->states, &state, 0, f->error));
    return dg_spool_append(&f->findings, &(findings){0}, sizeof(findings), f->error);
}

static dungeon_status expand(finder *f, uint32_t state) {
    const dg_flood *flood = f->flood;
    const uint64_t earlier_work = flood->work;
    findings found = {.fate = EXPANDED, .first_child = DG_ITEM_COUNT(f->children, uint32_t)};
    DG_TRY(enter(f, state));
    for (uint32_t i = 0, child; !f->is_won && i < flood->target_count; i++) {
        if (!dg_has_keys_for(flood, flood->targets[i]))
            continue;
        if (dg_ends_walk(flood, flood->targets[i])) {
            found.fate = LIVE;
            continue;
        }
        DG_TRY(find_or_add(f, state, flood->targets[i], &child));
        DG_TRY(append(f, &f->children, child));
    }
    found.fate = f->is_won ? LIVE : found.fate;
    found.next_child = found.first_child;
    found.end_child = DG_ITEM_COUNT(f->children, uint32_t);
    *findings_of(f, state) = found;
    if (earlier_work >> 20 == flood->work >> 20)
        return DUNGEON_OK;
    return dg_report_progress(f->search->level, (double)flood->work / (double)f->search->most_work);
}

/* Finds out whether a state is live, depth first, unless the effort runs out. */
static dungeon_status settle(finder *f, uint32_t first) {
    DG_TRY(append(f, &f->stack, first));
    while (f->stack.used && !is_out_of_effort(f)) {
        const uint32_t state = DG_ITEMS(f->stack, uint32_t)[DG_ITEM_COUNT(f->stack, uint32_t) - 1];
        findings *at = findings_of(f, state);
        if (at->fate == UNSEEN) {
            DG_TRY(expand(f, state));
        } else if (at->fate != EXPANDED) {
            dg_spool_cut(&f->stack, f->stack.used - sizeof state);
        } else if (at->next_child == at->end_child) {
            at->fate = DEAD;
        } else {
            const uint32_t child = DG_ITEMS(f->children, uint32_t)[at->next_child];
            const fate known = findings_of(f, child)->fate;
            at->fate = known == LIVE ? LIVE : at->fate;
            at->next_child += known == DEAD;
            DG_TRY(known == UNSEEN ? append(f, &f->stack, child) : DUNGEON_OK);
        }
    }
    return DUNGEON_OK;
}

static dungeon_status settle_and_queue(finder *f, uint32_t state) {
    DG_TRY(settle(f, state));
    findings *at = findings_of(f, state);
    if (at->fate != LIVE || at->is_queued)
        return DUNGEON_OK;
    at->is_queued = true;
    return append(f, &f->queue, state);
}

/* *dead stays 0 if there is none, or the effort runs out. */
static dungeon_status find_dead_state(finder *f, uint32_t *dead) {
    const dg_graph *graph = &f->search->graph;
    for (uint32_t start = 0, root; start < graph->count && graph->nodes[start].is_start; start++) {
        undo_all(f);
        if (!dg_has_keys_for(f->flood, start) || dg_ends_walk(f->flood, start))
            continue;
        DG_TRY(find_or_add(f, 0, start, &root));
        DG_TRY(settle_and_queue(f, root));
    }
    for (size_t head = 0; head < DG_ITEM_COUNT(f->queue, uint32_t) && !is_out_of_effort(f);
         head++) {
        const findings live = *findings_of(f, DG_ITEMS(f->queue, uint32_t)[head]);
        for (size_t i = live.first_child; i < live.end_child; i++) {
            const uint32_t child = DG_ITEMS(f->children, uint32_t)[i];
            DG_TRY(settle_and_queue(f, child));
            if (findings_of(f, child)->fate == DEAD) {
                *dead = child;
                return DUNGEON_OK;
            }
        }
    }
    return DUNGEON_OK;
}

/* ---- The route ---- */

/* Opens the state's doors in their order, and a spare door only if he cannot do without. */
static dungeon_status make_plan(finder *f, uint32_t state) {
    dg_spool_cut(&f->stack, 0);
    for (; state; state = dg_state_at(&f->states, state)->parent)
        DG_TRY(append(f, &f->stack, dg_state_at(&f->states, state)->node));
    const uint32_t *nodes = DG_ITEMS(f->stack, uint32_t);
    const size_t last = DG_ITEM_COUNT(f->stack, uint32_t) - 1;
    undo_all(f);
    DG_TRY(use(f, nodes[last]));
    for (size_t i = last; i-- > 0;) {
        DG_TRY(take_all(f, nodes[last], false));
        if (!dg_is_reached(f->flood, nodes[i]) || !dg_has_keys_for(f->flood, nodes[i]))
            DG_TRY(take_all(f, nodes[last], true));
        DG_TRY(use(f, nodes[i]));
    }
    return DUNGEON_OK;
}

static dungeon_status keep_route(dungeon_solution *solution, dg_puzzle *puzzle) {
    dg_spool moves = {0};
    puzzle->search.plan.health = puzzle->paths.floor;
    puzzle->search.plan.cap = DUNGEON_INFINITE;
    dungeon_status status =
        dg_plan_to_route(&puzzle->search, &puzzle->paths, true, &solution->soft_lock_start, &moves);
    if (status == DUNGEON_OK)
        status = dg_spool_append(&moves, "", 1, solution->level->error);
    solution->soft_lock_moves = moves.buffer;
    return status;
}

static dungeon_status search_puzzle(finder *f, dg_puzzle *puzzle, dungeon_solution *solution) {
    const dg_graph *graph = &f->search->graph;
    uint32_t dead = 0;
    for (const dg_node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        f->doors[node->kind.door] += (node->kind.flags & DUNGEON_DOOR) != 0;
    dg_set_flood_cap(f->flood, DUNGEON_INFINITE);
    DG_TRY(find_dead_state(f, &dead));
    solution->has_soft_lock = dead ? DUNGEON_YES : is_out_of_effort(f) ? DUNGEON_GUESS : DUNGEON_NO;
    if (!dead)
        return DUNGEON_OK;
    DG_TRY(make_plan(f, dead));
    return keep_route(solution, puzzle);
}

dungeon_status dg_find_soft_lock(dungeon_solution *solution) {
    dg_puzzle puzzle;
    dungeon_status status = dg_open_puzzle(&puzzle, solution->level, true);
    finder f = {
        .search = &puzzle.search, .flood = &puzzle.search.flood, .error = solution->level->error};
    if (status == DUNGEON_OK)
        status = search_puzzle(&f, &puzzle, solution);
    dg_free_states(&f.states);
    dg_spool_free(&f.findings);
    dg_spool_free(&f.children);
    dg_spool_free(&f.queue);
    dg_spool_free(&f.stack);
    dg_close_puzzle(&puzzle);
    return status;
}
