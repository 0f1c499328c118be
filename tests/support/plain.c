/* Raises the most health of each state, until none rises. */
#include "support/plain.h"

#include <stdlib.h>

enum { SLOTS = 1 << 21, MOST_ONCE = 64 };

typedef struct state {
    uint64_t used; /* a bit for each of the search's `once` */
    dungeon_place at;
    int64_t health;
    uint32_t round; /* of searching that filled this slot */
    bool is_queued, is_live;
} state;

typedef struct search {
    dg_level level;
    bool counts_health;
    dg_knight knight;
    uint64_t used; /* by the knight */
    dungeon_place once[MOST_ONCE];
    size_t once_count;
    dg_spool queue; /* of pointers to states; all that ever were in it */
    size_t head;
    bool has_arrived;
    bool *reached; /* NULL, or for each cell */
} search;

static state slots[SLOTS];
static uint32_t round_now;

static void open_search(search *s, const dg_level *level, bool counts_health) {
    *s = (search){.level = *level, .counts_health = counts_health};
    round_now++;
    if (dg_open_knight(&s->knight, level) != DUNGEON_OK)
        abort();
}

static void close_search(search *s) {
    dg_close_knight(&s->knight);
    dg_spool_free(&s->queue);
}

static uint64_t bit_of(search *s, dungeon_place place) {
    size_t i = 0;
    place =
        dg_cell_place(&s->level, dg_thing_of(&s->knight.links, dg_cell_index(&s->level, place)));
    while (i < s->once_count && !dg_is_same_place(s->once[i], place))
        i++;
    if (i == MOST_ONCE)
        abort();
    s->once[i] = place;
    s->once_count = DG_MAX(s->once_count, i + 1);
    return 1ULL << i;
}

static state *slot_for(uint64_t used, dungeon_place at) {
    uint64_t hash = used * 0x9e3779b97f4a7c15U + at.row * 4099 + at.col;
    for (size_t i = dg_random(&hash), tries = 0; tries < SLOTS / 64; i++, tries++) {
        state *slot = &slots[i % SLOTS];
        if (slot->round != round_now)
            *slot = (state){.used = used, .at = at, .health = INT64_MIN, .round = round_now};
        if (slot->used == used && dg_is_same_place(slot->at, at))
            return slot;
    }
    abort();
}

static void put_knight_in(search *s, const state *to) {
    for (uint64_t other = s->used ^ to->used; other; other &= other - 1) {
        const int i = __builtin_ctzll(other);
        if (s->used >> i & 1)
            dg_restore_cell(&s->level, &s->knight, s->once[i]);
        else
            dg_take_step(&s->level, &s->knight, &(dg_step){.to = s->once[i], .uses_up = true});
    }
    s->used = to->used;
    s->knight.at = to->at;
    s->knight.health = to->health;
    s->knight.has_arrived = false;
}

/* The state that a step of the knight's leads to; NULL if there is none, or the walk ends. */
static state *offer(search *s, dg_step step) {
    if (step.refusal || (s->counts_health && step.health < s->level.rules.floor))
        return NULL;
    if (s->reached)
        s->reached[dg_cell_index(&s->level, step.to)] = true;
    s->has_arrived |= step.arrives;
    if (step.arrives)
        return NULL;
    const bool matters = s->counts_health || dg_kind_at(&s->level, step.to).flags & DG_FIRST_ENTRY;
    state *to = slot_for(s->used | (step.uses_up && matters ? bit_of(s, step.to) : 0), step.to);
    const int64_t health = s->counts_health ? step.health : 0;
    if (health > to->health && !to->is_queued) {
        to->is_queued = true;
        if (dg_spool_append(&s->queue, &to, sizeof(state *), NULL) != DUNGEON_OK)
            abort();
    }
    to->health = DG_MAX(to->health, health);
    return to;
}

static void run(search *s, bool stops_at_goal) {
    while (s->head < DG_ITEM_COUNT(s->queue, state *) && !(stops_at_goal && s->has_arrived)) {
        state *from = DG_ITEMS(s->queue, state *)[s->head++];
        from->is_queued = false;
        put_knight_in(s, from);
        for (const dg_move *move = dg_moves; move->name; move++)
            offer(s, dg_try_move(&s->level, &s->knight, move));
    }
}

bool plainly_gets_through(const dg_level *level, int64_t health, int64_t cap) {
    search s;
    open_search(&s, level, true);
    s.level.rules.cap = DG_MIN(cap, PLAIN_MOST_HEALTH);
    s.knight.health = DG_MIN(health, s.level.rules.cap);
    for (size_t i = 0; health >= level->rules.floor && i < dg_end_count(level, DG_START); i++)
        offer(&s, dg_try_start(&s.level, &s.knight, dg_end_at(level, DG_START, i)));
    run(&s, true);
    close_search(&s);
    return s.has_arrived;
}

/* Whether some state that was reached leads to no goal. */
static bool has_dead_state(search *s) {
    state **states = DG_ITEMS(s->queue, state *);
    const size_t count = DG_ITEM_COUNT(s->queue, state *);
    size_t live = 0;
    for (size_t earlier = SIZE_MAX; live != earlier;) {
        earlier = live;
        for (size_t i = count; i-- > 0;) {
            if (states[i]->is_live)
                continue;
            put_knight_in(s, states[i]);
            s->has_arrived = false;
            for (const dg_move *move = dg_moves; move->name; move++) {
                const state *to = offer(s, dg_try_move(&s->level, &s->knight, move));
                states[i]->is_live |= to ? to->is_live : s->has_arrived;
            }
            live += states[i]->is_live;
        }
    }
    return live < count;
}

plain_puzzle plainly_solve_puzzle(const dg_level *level, bool *reached) {
    search s;
    open_search(&s, level, false);
    s.reached = reached;
    for (size_t i = 0; i < dg_end_count(level, DG_START); i++)
        offer(&s, dg_try_start(level, &s.knight, dg_end_at(level, DG_START, i)));
    run(&s, false);
    plain_puzzle found = {.can_finish = s.has_arrived};
    found.has_soft_lock = found.can_finish && has_dead_state(&s);
    close_search(&s);
    return found;
}

bool plainly_finishes_after(const dg_level *level, dungeon_place start, const char *moves,
                            bool *reached) {
    search s;
    open_search(&s, level, false);
    state *at = offer(&s, dg_try_start(level, &s.knight, start));
    while (at && *moves) {
        const dg_move *diagonal = dg_take_diagonal(&moves);
        put_knight_in(&s, at);
        at = offer(&s, dg_try_move(level, &s.knight, diagonal ? diagonal : dg_take_move(&moves)));
    }
    if (!at) /* the moves are no route, or finish the level */
        abort();
    const state last = *at;
    round_now++;
    dg_spool_cut(&s.queue, 0);
    put_knight_in(&s, &last);
    s.reached = reached;
    offer(&s, (dg_step){.to = last.at});
    run(&s, true);
    close_search(&s);
    return s.has_arrived;
}
