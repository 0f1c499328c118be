/* An upper bound on what the knight can still gain, for a graph where nothing repeats. It is Wong's
 * dual ascent for prize-collecting Steiner trees, with the potions as prizes.
 *
 * A *moat* is a ring of losses around a potion. Its width is the cost of the cheapest way in, up to
 * the potion's value: he either pays it or goes without. Each moat lowers the *reduced costs* of
 * the losses that it is made of, and later moats are made of what is left, so no loss counts twice.
 * So he gains at most the sum of the potions, less the widths that he has still to cross.
 *
 * Riches that lie beyond a hard stretch would make that bound useless. So it covers only the nodes
 * whose need on leaving is above a *threshold*. Every route ends below it, and so must cross one
 * more moat, which lies around all the other nodes. The bound holds for any threshold; bounds.c
 * tries several. */
#pragma once

#include "solve/roam/graph/graph.h"

/* A monster's part in a moat. Once he has used it, no more than `left` of that moat remains. */
typedef struct dg_crossing {
    int64_t left;
    int64_t earlier_width;
    uint32_t moat;
    uint32_t next; /* the monster's next crossing plus 1, or 0 */
} dg_crossing;

/* Zeroed, it bounds nothing. */
typedef struct dg_moats {
    int64_t threshold;
    int64_t most_gain;  /* the potions left, less the widths left. It may be negative */
    dg_spool widths;    /* of int64_t: what remains of each moat */
    dg_spool crossings; /* of dg_crossing */
    uint32_t *first;    /* each node's first crossing plus 1, or 0 */
} dg_moats;

/* Work is added to *work. If that reaches `work_limit`, the moats bound nothing. dg_free_moats must
 * follow. */
dungeon_status dg_grow_moats(dg_moats *moats, const dg_graph *graph, int64_t threshold,
                             uint64_t *work, uint64_t work_limit, const dg_level *level);
void dg_free_moats(dg_moats *moats);

/* How much of all moats he would cross by using a node. */
static inline int64_t dg_width_crossed_by(const dg_moats *moats, uint32_t node) {
    int64_t crossed = 0;
    for (uint32_t next = moats->first[node]; next;) {
        const dg_crossing *crossing = &DG_ITEMS(moats->crossings, dg_crossing)[next - 1];
        crossed += DG_MAX(DG_ITEMS(moats->widths, int64_t)[crossing->moat] - crossing->left, 0);
        next = crossing->next;
    }
    return crossed;
}

/* Counts a node as used, or takes back the last one that was. */
void dg_cross_moats(dg_moats *moats, const dg_graph *graph, uint32_t node, bool takes_back);
