/* A hash table and a binary heap over one array of states. */
#include "solve/roam/search/states.h"

#include <stdlib.h>

typedef struct heap_entry {
    int64_t score;
    uint32_t state;
} heap_entry;

static bool goes_first(heap_entry a, heap_entry b) {
    return a.score != b.score ? a.score > b.score : a.state > b.state;
}

/* The slot that holds this key, or the empty one where it belongs. */
static uint32_t *slot_for(const dg_states *states, const uint64_t key[2]) {
    for (size_t i = (size_t)key[0];; i++) {
        uint32_t *slot = &states->table[i & (states->table_size - 1)];
        if (!*slot || !memcmp(dg_state_at(states, *slot)->key, key, 2 * sizeof *key))
            return slot;
    }
}

static dungeon_status grow_table(dg_states *states, dungeon_error *error) {
    free(states->table);
    states->table_size = DG_MAX(2 * states->table_size, 256);
    DG_TRY(DG_NEW(states->table, states->table_size, error));
    for (uint32_t i = 1; i <= DG_ITEM_COUNT(states->all, dg_state); i++)
        *slot_for(states, dg_state_at(states, i)->key) = i;
    return DUNGEON_OK;
}

dungeon_status dg_offer_state(dg_states *states, const dg_state *state, int64_t score,
                              uint32_t *index, dungeon_error *error) {
    *index = 0;
    const heap_entry added = {.score = score,
                              .state = (uint32_t)DG_ITEM_COUNT(states->all, dg_state) + 1};
    if (added.state > states->table_size / 2)
        DG_TRY(grow_table(states, error));
    uint32_t *slot = slot_for(states, state->key);
    if (*slot && dg_state_at(states, *slot)->health >= state->health)
        return DUNGEON_OK;
    if (*slot)
        dg_state_at(states, *slot)->is_done = true;
    DG_TRY(dg_spool_append(&states->all, state, sizeof *state, error));
    *index = *slot = added.state;
    size_t i = DG_ITEM_COUNT(states->waiting, heap_entry);
    DG_TRY(dg_spool_append(&states->waiting, &added, sizeof added, error));
    heap_entry *heap = DG_ITEMS(states->waiting, heap_entry);
    for (; i && goes_first(added, heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = added;
    return DUNGEON_OK;
}

uint32_t dg_take_state(dg_states *states, int64_t *score) {
    if (!states->waiting.used)
        return 0;
    heap_entry *heap = DG_ITEMS(states->waiting, heap_entry);
    const size_t count = DG_ITEM_COUNT(states->waiting, heap_entry) - 1;
    const heap_entry first = heap[0], last = heap[count];
    size_t i = 0;
    for (size_t child; (child = 2 * i + 1) < count; i = child) {
        child += child + 1 < count && goes_first(heap[child + 1], heap[child]);
        if (!goes_first(heap[child], last))
            break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    dg_spool_cut(&states->waiting, count * sizeof *heap);
    *score = first.score;
    return first.state;
}

void dg_free_states(dg_states *states) {
    dg_spool_free(&states->all);
    dg_spool_free(&states->waiting);
    free(states->table);
    *states = (dg_states){0};
}
