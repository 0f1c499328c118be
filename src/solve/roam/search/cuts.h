/* An upper bound on what the knight can still gain. It is Wong's dual ascent for prize-collecting
 * Steiner trees, with the potions as prizes. It holds if nothing repeats and no thing is wide.
 *
 * A *cut* is a ring of monsters around a potion. Its *price* is the cost of the cheapest way in, up
 * to the potion's value: he either pays that or goes without. Each cut lowers the *reduced costs*
 * of its monsters, and later cuts are made of what is left, so no loss counts twice. So he gains at
 * most the sum of the potions, less the prices that he has still to pay.
 *
 * Riches that lie beyond a hard stretch would make that bound useless. So it covers only the nodes
 * whose need is above a *threshold*. Every route ends below that, and so must cross one more cut,
 * which lies around all the other nodes. The bound holds for any threshold. */
#pragma once

#include "solve/roam/graph/flood.h"

/* A monster's part in a cut. Once he has paid it, no more than `left` of that cut's price remains.
 */
typedef struct dg_crossing {
    int64_t left;
    int64_t earlier_price;
    uint32_t cut;
    uint32_t next; /* the monster's next crossing plus 1, or 0 */
} dg_crossing;

/* Zeroed, they bound nothing. */
typedef struct dg_cuts {
    int64_t threshold;
    int64_t most_gain;  /* the potions left, less the prices left. It may be negative */
    dg_spool prices;    /* of int64_t: what remains of each */
    dg_spool crossings; /* of dg_crossing */
    uint32_t *first;    /* each node's first crossing plus 1, or 0 */
} dg_cuts;

/* The flood counts the work. If that reaches the limit, they are of no use. dg_free_cuts must
 * follow. */
dungeon_status dg_find_cuts(dg_cuts *cuts, dg_flood *flood, int64_t threshold, uint64_t work_limit);
void dg_free_cuts(dg_cuts *cuts);

/* How much of all prices he would pay by using a node. */
static inline int64_t dg_price_paid_by(const dg_cuts *cuts, uint32_t node) {
    int64_t paid = 0;
    for (uint32_t next = cuts->first[node]; next;) {
        const dg_crossing *crossing = &DG_ITEMS(cuts->crossings, dg_crossing)[next - 1];
        paid += DG_MAX(DG_ITEMS(cuts->prices, int64_t)[crossing->cut] - crossing->left, 0);
        next = crossing->next;
    }
    return paid;
}

/* Counts a node as used, or takes back the last one that was. */
void dg_cross_cuts(dg_cuts *cuts, const dg_graph *graph, uint32_t node, bool takes_back);
