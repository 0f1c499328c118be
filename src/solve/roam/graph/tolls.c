/* Sets the tolls one by one, each by Dijkstra's method backwards over the unclaimed losses. */
#include "solve/roam/graph/tolls.h"

/* Potions claim in rounds, a part of their value in each, so that none takes all from the others.
 */
enum { ROUNDS = 4, EDGE_WORK = 4, PAYMENT_WORK = 64 };

typedef struct assessor {
    dg_tolls *tolls;
    const dg_graph *graph;
    const dg_level *level;
    uint32_t *unclaimed; /* for a node's edge: of the node's loss, on entering it by that edge */
    int64_t *distances;  /* from a settled node to what the toll is for, plus 1; 0 for the others */
    uint32_t *settled, settled_count;
    dg_buckets queue;
    uint64_t work;
} assessor;

static bool is_beyond(const assessor *a, uint32_t node) {
    return dg_need_after(&a->graph->nodes[node]) <= a->tolls->line;
}

static uint32_t loss_of(const dg_node *node) {
    return (uint32_t)(-(int64_t)DG_MIN(node->value, 0));
}

/* Settles all that is nearer than `most`, and than any start. Returns the less of those two. */
static int64_t settle(assessor *a, int64_t most) {
    a->settled_count = 0;
    for (dg_entry at; dg_take_entry(&a->queue, &at) && (int64_t)at.key < most;) {
        const dg_node *node = &a->graph->nodes[at.item];
        if (node->is_start)
            return (int64_t)at.key;
        if (a->distances[at.item])
            continue;
        a->distances[a->settled[a->settled_count++] = at.item] = (int64_t)at.key + 1;
        for (uint32_t e = node->first_edge; e < node->end_edge; e++, a->work += EDGE_WORK) {
            const uint32_t from = a->graph->edges[e].to;
            if (!a->distances[from] && !is_beyond(a, from))
                dg_put_entry(&a->queue, at.key + a->unclaimed[e], from);
        }
    }
    return most;
}

/* Each way into a node claims by how much it brings him nearer. */
static dungeon_status claim(assessor *a, uint32_t index, int64_t due) {
    dg_tolls *tolls = a->tolls;
    const dg_node *node = &a->graph->nodes[index];
    const dg_payment payment = {.left = a->distances[index] - 1,
                                .toll = (uint32_t)DG_ITEM_COUNT(tolls->dues, int64_t),
                                .next = tolls->first[index]};
    bool pays = false;
    for (uint32_t e = node->first_edge; e < node->end_edge; e++) {
        const uint32_t from = a->graph->edges[e].to;
        const int64_t share = (a->distances[from] ? a->distances[from] - 1 : due) - payment.left;
        if (share > 0 && !is_beyond(a, from))
            a->unclaimed[e] -= (uint32_t)share, pays = true;
    }
    if (!pays)
        return DUNGEON_OK;
    a->work += PAYMENT_WORK;
    tolls->first[index] = (uint32_t)DG_ITEM_COUNT(tolls->payments, dg_payment) + 1;
    return dg_spool_append(&tolls->payments, &payment, sizeof payment, a->level->error);
}

/* For what is in the queue. */
static dungeon_status add_toll(assessor *a, int64_t most) {
    const int64_t due = settle(a, most);
    dg_clear_buckets(&a->queue);
    if (a->queue.is_out_of_memory)
        return DG_NO_MEMORY(a->level->error);
    for (uint32_t i = 0; i < a->settled_count; i++)
        DG_TRY(claim(a, a->settled[i], due));
    for (uint32_t i = 0; i < a->settled_count; i++)
        a->distances[a->settled[i]] = 0;
    a->tolls->hope -= due;
    a->work += PAYMENT_WORK;
    return dg_spool_append(&a->tolls->dues, &due, sizeof due, a->level->error);
}

static dungeon_status add_toll_for_line(assessor *a) {
    const dg_graph *graph = a->graph;
    for (uint32_t i = 0; i < graph->count; i++)
        for (uint32_t e = graph->nodes[i].first_edge; e < graph->nodes[i].end_edge; e++)
            if (!is_beyond(a, i) && is_beyond(a, graph->edges[e].to))
                dg_put_entry(&a->queue, loss_of(&graph->nodes[graph->edges[e].to]), i);
    return add_toll(a, INT64_MAX / 4);
}

static dungeon_status assess(assessor *a, uint64_t most_work) {
    const dg_graph *graph = a->graph;
    for (uint32_t i = 0; i < graph->count; i++)
        for (uint32_t e = graph->nodes[i].first_edge; e < graph->nodes[i].end_edge; e++)
            a->unclaimed[e] = loss_of(&graph->nodes[i]);
    for (int64_t round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < graph->count && a->work < most_work; i++) {
            const int64_t part = (graph->nodes[i].value + round) / ROUNDS;
            if (part <= 0 || is_beyond(a, i))
                continue;
            a->tolls->hope += part;
            dg_put_entry(&a->queue, 0, i);
            DG_TRY(add_toll(a, part));
        }
    }
    return a->work < most_work ? add_toll_for_line(a) : DUNGEON_OK;
}

dungeon_status dg_set_tolls(dg_tolls *tolls, const dg_graph *graph, int64_t line, uint64_t *work,
                            uint64_t work_limit, const dg_level *level) {
    const uint64_t first_work = *work + (uint64_t)graph->edge_count * EDGE_WORK;
    *tolls = (dg_tolls){0};
    if (first_work >= work_limit)
        return DUNGEON_OK;
    *tolls = (dg_tolls){line, .first = calloc(graph->count, sizeof *tolls->first)};
    assessor a = {tolls,
                  graph,
                  level,
                  .unclaimed = dg_allocate(graph->edge_count, sizeof *a.unclaimed),
                  .distances = calloc(graph->count, sizeof *a.distances),
                  .settled = dg_allocate(graph->count, sizeof *a.settled),
                  .work = first_work};
    const dungeon_status status = tolls->first && a.unclaimed && a.distances && a.settled
                                      ? assess(&a, work_limit)
                                      : DG_NO_MEMORY(level->error);
    if (a.work >= work_limit)
        dg_free_tolls(tolls);
    *work = a.work;
    free(a.unclaimed);
    free(a.distances);
    free(a.settled);
    free(a.queue.entries);
    return status;
}

void dg_free_tolls(dg_tolls *tolls) {
    dg_spool_free(&tolls->dues);
    dg_spool_free(&tolls->payments);
    free(tolls->first);
    *tolls = (dg_tolls){0};
}

void dg_pay_tolls(dg_tolls *tolls, const dg_graph *graph, uint32_t node, bool takes_back) {
    if (!tolls->first)
        return;
    const int64_t potion = DG_MAX(graph->nodes[node].value, 0);
    tolls->hope += takes_back ? potion : -potion;
    for (uint32_t next = tolls->first[node]; next;) {
        dg_payment *payment = &DG_ITEMS(tolls->payments, dg_payment)[next - 1];
        int64_t *due = &DG_ITEMS(tolls->dues, int64_t)[payment->toll];
        const int64_t new_due = takes_back ? payment->was_due : DG_MIN(*due, payment->left);
        tolls->hope += *due - new_due;
        payment->was_due = *due;
        *due = new_due;
        next = payment->next;
    }
}
