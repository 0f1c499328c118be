/* A bound on what the knight can still gain, for a graph where nothing repeats.
 *
 * A *line* is a need. He crosses it on using a node whose need on leaving is no higher, and every
 * route does so. The bound holds until then, so it can show that he fails at a hard stretch even
 * though riches lie beyond.
 *
 * His *hope* is the sum of the potions before the line, less the *tolls* that are still due. The
 * line has a toll, and each potion has a few. A toll is the cost of the cheapest way there, up to
 * the potion's value: he either pays it or goes without. Each toll claims the losses that it
 * counts, and later ones count only what is unclaimed, so no loss counts twice. This is Wong's dual
 * ascent for Steiner trees. */
#pragma once

#include "solve/roam/graph/graph.h"

/* Once he has used a monster, no more than `left` of a toll is due. */
typedef struct dg_payment {
    int64_t left;
    int64_t was_due; /* before that */
    uint32_t toll;
    uint32_t next; /* the monster's next payment plus 1, or 0 */
} dg_payment;

/* Zeroed, it bounds nothing. */
typedef struct dg_tolls {
    int64_t line, hope;
    dg_spool dues;     /* of int64_t */
    dg_spool payments; /* of dg_payment */
    uint32_t *first;   /* each node's first payment plus 1, or 0 */
} dg_tolls;

/* Work is added to *work. If that reaches `work_limit`, the tolls bound nothing. dg_free_tolls must
 * follow. */
dungeon_status dg_set_tolls(dg_tolls *tolls, const dg_graph *graph, int64_t line, uint64_t *work,
                            uint64_t work_limit, const dg_level *level);
void dg_free_tolls(dg_tolls *tolls);

/* What using a node would add to the hope, apart from the potion that it takes away. */
static inline int64_t dg_tolls_paid_by(const dg_tolls *tolls, uint32_t node) {
    int64_t paid = 0;
    for (uint32_t next = tolls->first[node]; next;) {
        const dg_payment *payment = &DG_ITEMS(tolls->payments, dg_payment)[next - 1];
        paid += DG_MAX(DG_ITEMS(tolls->dues, int64_t)[payment->toll] - payment->left, 0);
        next = payment->next;
    }
    return paid;
}

/* Counts a node as used, or takes back the last one that was. */
void dg_pay_tolls(dg_tolls *tolls, const dg_graph *graph, uint32_t node, bool takes_back);
