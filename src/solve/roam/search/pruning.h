/* What a probe may leave untried. pruning.c says of each rule when it holds, and why. */
#pragma once

#include "solve/roam/search/search.h"

/* Tests switch each off in turn, through the level's work.rules_off. */
typedef enum dg_pruning_rule {
    DG_FORGET_PLACE,
    DG_TAKE_FREE_POTIONS,
    DG_TAKE_FREE_KEYS,
    DG_PAY_ONLY_TO_PASS,
    DG_STAY_BEHIND_MONSTER,
    DG_BOUND_BY_GAINS,
    DG_BOUND_BY_TOUR,
    DG_BOUND_BY_CUTS,
    DG_BOUND_BY_RELAXATION,
    DG_DROP_DOMINATED,
    DG_KEEP_BEST_CHILD,
    DG_PRUNING_RULES
} dg_pruning_rule;

/* One probe. */
typedef struct dg_prober {
    dg_search *search;
    dg_flood *flood;
    const dg_node *nodes;
    dg_trial trial;
    bool is_capped; /* a cap that he cannot reach, even with every potion, counts as none */
    bool holds[DG_PRUNING_RULES];
    uint32_t *expanded; /* NULL, or for each node the first few states on it that were expanded */
} dg_prober;

/* Finds which rules hold, and makes room for what they remember. Free `expanded` afterwards. */
dungeon_status dg_begin_pruning(dg_prober *p);

/* Before the flood: whether a start, or a state that has waited, can be skipped. */
bool dg_is_start_hopeless(const dg_prober *p, uint32_t start);
bool dg_is_dominated(dg_prober *p, const dg_position *at);

/* After the flood: whether entering a target now is as good as any other choice. */
bool dg_is_free_gain(const dg_prober *p, uint32_t target);

/* If this state is as good as its parent, marks the parent so that its other children are skipped.
 */
void dg_note_best_child(const dg_prober *p, const dg_position *at);

/* Leaves among the flood's targets only those that are worth entering next. */
void dg_drop_needless_targets(const dg_prober *p, const dg_position *at);

/* What he needs after entering a node at the least, if he gains nothing more. */
int64_t dg_need_ahead(const dg_prober *p, const dg_position *at, uint32_t index);

/* For a child, which he enters with `arrival` and after which he needs `need`: whether it cannot
 * lead to a goal. */
bool dg_is_hopeless(const dg_prober *p, const dg_position *at, const dg_state *child,
                    int64_t arrival, int64_t need);

/* Sets a child's commitment, and adds that to its key. */
void dg_commit(const dg_prober *p, const dg_position *at, dg_state *child);
