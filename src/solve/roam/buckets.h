/* A priority queue for keys that never go below the last one taken: a radix heap with 64 buckets
 * for each six-bit digit. An entry lies under the highest digit in which its key differs from that
 * last one. Equal keys come out in the order in which they went in, which keeps routes short. */
#pragma once

#include <stdlib.h>

#include "base/error.h"

typedef struct dg_entry {
    uint64_t key;
    uint32_t item, next; /* entry 0 is never used, so a `next` of 0 ends a list */
} dg_entry;

enum { DG_DIGIT_BITS = 6, DG_DIGITS = 11 };

/* It starts zeroed. Free `entries` afterwards. */
typedef struct dg_buckets {
    dg_entry *entries;
    uint32_t used, room, spare; /* `spare` heads the list of entries that were taken */
    bool is_out_of_memory;      /* and so an entry was dropped */
    uint64_t last;
    uint64_t filled[DG_DIGITS]; /* a bit for each bucket */
    struct {
        uint32_t head, tail;
    } lists[DG_DIGITS][64];
} dg_buckets;

/* Empties it, so that keys can begin again at 0. */
static inline void dg_clear_buckets(dg_buckets *b) {
    b->used = b->spare = 0;
    b->last = 0;
    memset(b->filled, 0, sizeof b->filled);
}

static inline void dg_file_entry(dg_buckets *b, uint32_t index) {
    const uint64_t key = b->entries[index].key;
    const unsigned digit = (unsigned)(63 - __builtin_clzll((key ^ b->last) | 1)) / DG_DIGIT_BITS,
                   bucket = key >> digit * DG_DIGIT_BITS & 63;
    const bool is_filled = b->filled[digit] >> bucket & 1;
    *(is_filled ? &b->entries[b->lists[digit][bucket].tail].next : &b->lists[digit][bucket].head) =
        index;
    b->lists[digit][bucket].tail = index;
    b->entries[index].next = 0;
    b->filled[digit] |= 1ULL << bucket;
}

static inline bool dg_grow_buckets(dg_buckets *b) {
    const uint32_t room = DG_MAX(2 * b->room, 256);
    dg_entry *entries = room > b->room ? dg_reallocate(b->entries, room, sizeof *entries) : NULL;
    if (entries) {
        b->entries = entries;
        b->room = room;
    }
    b->is_out_of_memory |= !entries;
    return entries;
}

static inline void dg_put_entry(dg_buckets *b, uint64_t key, uint32_t item) {
    uint32_t index = b->spare;
    if (!b->entries || (!index && b->used + 1 == b->room))
        if (!dg_grow_buckets(b))
            return;
    if (index)
        b->spare = b->entries[index].next;
    else
        index = ++b->used;
    b->entries[index].key = key;
    b->entries[index].item = item;
    dg_file_entry(b, index);
}

/* Spreads the lowest bucket of the lowest digit above the first over the digits below it. */
static inline bool dg_split_bucket(dg_buckets *b) {
    unsigned digit = 1;
    while (digit < DG_DIGITS && !b->filled[digit])
        digit++;
    if (digit == DG_DIGITS)
        return false;
    const unsigned bucket = (unsigned)__builtin_ctzll(b->filled[digit]),
                   shift = digit * DG_DIGIT_BITS;
    uint32_t index = b->lists[digit][bucket].head;
    b->filled[digit] &= b->filled[digit] - 1;
    b->last = b->entries[index].key >> shift << shift;
    for (uint32_t next; index; index = next) {
        next = b->entries[index].next;
        dg_file_entry(b, index);
    }
    return true;
}

/* False if it is empty. */
static inline bool dg_take_entry(dg_buckets *b, dg_entry *taken) {
    if (!b->entries)
        return false;
    while (!b->filled[0])
        if (!dg_split_bucket(b))
            return false;
    const unsigned bucket = (unsigned)__builtin_ctzll(b->filled[0]);
    const uint32_t index = b->lists[0][bucket].head;
    *taken = b->entries[index];
    b->lists[0][bucket].head = taken->next;
    b->filled[0] ^= (uint64_t)!taken->next << bucket;
    b->entries[index].next = b->spare;
    b->spare = index;
    return true;
}
