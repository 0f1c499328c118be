/* Looks for a way to spend keys after which the level cannot be finished.
 *
 * Only doors are a choice: he loses nothing by taking every key that he can reach. So a state is a
 * set of open doors. It is *live* if he can finish from it. A depth-first search settles that for
 * every state, and ends at the first dead one whose parent is live. */
#include "solve/roam/puzzle/puzzle.h"
#include "solve/roam/search/probe/states.h"

typedef struct frame {
    uint64_t key[2];
    size_t plan_length;           /* before the door, or the start, that led here */
    size_t first_door, next_door; /* in the stack of doors that he could open */
    uint32_t dead_door;           /* DG_NO_NODE, or one of those that leads to a dead state */
    bool is_live;
} frame;

typedef struct finder {
    dg_search *search;
    dg_flood *flood;
    dg_spool *plan;
    dg_spool frames, doors;
    dg_states known; /* each with a health of 1 if it is live, and otherwise 0 */
    dungeon_error *error;
} finder;

static frame *top(const finder *f) {
    return DG_ITEMS(f->frames, frame) + DG_ITEM_COUNT(f->frames, frame) - 1;
}

static dungeon_status use(finder *f, uint32_t node) {
    dg_set_used(f->flood, node, true);
    return dg_spool_append(f->plan, &node, sizeof node, f->error);
}

static bool is_shut_door(const dg_flood *flood, uint32_t node) {
    return flood->graph->nodes[node].kind.flags & DUNGEON_DOOR && !dg_is_used(flood, node);
}

/* Takes all that is free. *is_won is set if he can finish with no more keys, as he then always can.
 */
static dungeon_status take_all(finder *f, bool *is_won) {
    dg_flood *flood = f->flood;
    for (bool has_taken = true; has_taken;) {
        has_taken = false;
        dg_flood_from(flood, DG_ITEMS(*f->plan, uint32_t)[0], flood->floor);
        for (uint32_t i = 0; i < flood->target_count; i++) {
            const uint32_t target = flood->targets[i];
            if (!dg_has_keys_for(flood, target) || is_shut_door(flood, target))
                continue;
            *is_won = dg_ends_walk(flood, target);
            if (*is_won)
                return DUNGEON_OK;
            DG_TRY(use(f, target));
            has_taken = true;
        }
    }
    /* A goal that he has passed through is reached, but is no target of this flood if he began on
     * it. */
    for (size_t i = 0; i < DG_ITEM_COUNT(*f->plan, uint32_t) && !*is_won; i++)
        *is_won = dg_ends_walk(flood, DG_ITEMS(*f->plan, uint32_t)[i]);
    return DUNGEON_OK;
}

/* Enters a start or opens a door, and lists the doors that he could open next. */
static dungeon_status push(finder *f, uint32_t node, const uint64_t key[2]) {
    dg_flood *flood = f->flood;
    const size_t door_count = DG_ITEM_COUNT(f->doors, uint32_t);
    frame next = {.key = {key[0], key[1]},
                  .plan_length = DG_ITEM_COUNT(*f->plan, uint32_t),
                  .first_door = door_count,
                  .next_door = door_count,
                  .dead_door = DG_NO_NODE};
    bool is_won = false;
    DG_TRY(use(f, node));
    DG_TRY(take_all(f, &is_won));
    next.is_live = is_won;
    flood->work += DG_STATE_WORK;
    for (uint32_t i = 0; !is_won && i < flood->target_count; i++) {
        const uint32_t door = flood->targets[i];
        if (!dg_has_keys_for(flood, door))
            continue;
        if (dg_ends_walk(flood, door))
            next.is_live = true;
        else
            DG_TRY(dg_spool_append(&f->doors, &door, sizeof door, f->error));
    }
    return dg_spool_append(&f->frames, &next, sizeof next, f->error);
}

static dungeon_status pop(finder *f) {
    const frame done = *top(f);
    for (size_t i = DG_ITEM_COUNT(*f->plan, uint32_t); i-- > done.plan_length;)
        dg_set_used(f->flood, DG_ITEMS(*f->plan, uint32_t)[i], false);
    dg_spool_cut(f->plan, done.plan_length * sizeof(uint32_t));
    dg_spool_cut(&f->doors, done.first_door * sizeof(uint32_t));
    dg_spool_cut(&f->frames, f->frames.used - sizeof done);
    const dg_state state = {.key = {done.key[0], done.key[1]}, .health = done.is_live};
    return dg_offer_state(&f->known, &state, 0, f->error);
}

/* Goes one step on: into the next door of the last state, past it if its state is known, or back.
 */
static dungeon_status advance(finder *f) {
    frame *at = top(f);
    if (at->next_door == DG_ITEM_COUNT(f->doors, uint32_t))
        return pop(f);
    const uint32_t door = DG_ITEMS(f->doors, uint32_t)[at->next_door];
    uint64_t key[2] = {at->key[0], at->key[1]};
    dg_add_bits(key, door, false);
    const uint32_t known = dg_find_state(&f->known, key);
    if (!known)
        return push(f, door, key);
    if (dg_state_at(&f->known, known)->health)
        at->is_live = true;
    else
        at->dead_door = door;
    at->next_door++;
    f->flood->work++;
    return DUNGEON_OK;
}

/* On DUNGEON_YES, the plan leads to the soft lock. */
static dungeon_status search_from(finder *f, uint32_t start, dungeon_choice *found) {
    uint64_t key[2] = {0, 0};
    dg_add_bits(key, start, true);
    DG_TRY(push(f, start, key));
    while (f->frames.used) {
        const frame *at = top(f);
        const uint64_t work = f->flood->work;
        if (at->is_live && at->dead_door != DG_NO_NODE) {
            *found = DUNGEON_YES;
            return dg_spool_append(f->plan, &at->dead_door, sizeof at->dead_door, f->error);
        }
        if (work >= f->search->most_work) {
            *found = DUNGEON_GUESS;
            break;
        }
        DG_TRY(advance(f));
        if (work >> 20 != f->flood->work >> 20)
            DG_TRY(
                dg_report_progress(f->search->level, (double)work / (double)f->search->most_work));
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

static dungeon_status search_all(finder *f, dungeon_choice *found) {
    const dg_graph *graph = &f->search->graph;
    dg_reset_flood(f->flood);
    dg_set_flood_cap(f->flood, DUNGEON_INFINITE);
    *found = DUNGEON_NO;
    for (uint32_t i = 0; *found == DUNGEON_NO && i < graph->count && graph->nodes[i].is_start; i++)
        if (dg_has_keys_for(f->flood, i) && !dg_ends_walk(f->flood, i))
            DG_TRY(search_from(f, i, found));
    return DUNGEON_OK;
}

dungeon_status dg_find_soft_lock(dungeon_solution *solution) {
    dg_puzzle puzzle;
    dungeon_status status = dg_open_puzzle(&puzzle, solution->level, true);
    finder f = {.search = &puzzle.search,
                .flood = &puzzle.search.flood,
                .plan = &puzzle.search.plan.nodes,
                .error = solution->level->error};
    if (status == DUNGEON_OK)
        status = search_all(&f, &solution->has_soft_lock);
    if (status == DUNGEON_OK && solution->has_soft_lock == DUNGEON_YES)
        status = keep_route(solution, &puzzle);
    dg_spool_free(&f.frames);
    dg_spool_free(&f.doors);
    dg_free_states(&f.known);
    dg_close_puzzle(&puzzle);
    return status;
}
