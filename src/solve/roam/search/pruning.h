/* What a probe may leave untried. pruning.c says of each rule when it is valid, and why. */
#pragma once

#include "solve/roam/search/branch.h"

/* Tests switch each off in turn, through the level's work.rules_off. */
typedef enum dg_pruning_rule {
    DG_FORGET_PLACE,
    DG_TAKE_FREE_POTIONS,
    DG_TAKE_FREE_KEYS,
    DG_TAKE_SUBTREES_WHOLE,
    DG_PAY_ONLY_TO_PASS,
    DG_STAY_BEHIND_MONSTER,
    DG_BOUND_BY_GAINS,
    DG_BOUND_BY_TOUR,
    DG_BOUND_BY_MOATS,
    DG_BOUND_BY_RELAXATION,
    DG_DROP_DOMINATED,
    DG_KEEP_BEST_CHILD,
    DG_PRUNING_RULES
} dg_pruning_rule;

/* What a level has that may make a rule invalid. */
enum { DG_CAP = 1, DG_HAZARDS = 2, DG_SPRINGS = 4, DG_KEYS = 8 /* or required cells */ };

/* One probe. */
typedef struct dg_prober {
    dg_search *search;
    dg_flood *flood;
    const dg_node *nodes;
    dg_states states;
    unsigned traits, rules_off;
    uint32_t *expanded; /* NULL, or for each node the first few states on it that were expanded */
} dg_prober;

/* A state that is being expanded. */
typedef struct dg_position {
    uint32_t index;
    dg_state state;
    const dg_frame *frame;
    int64_t credit; /* by which the flood's healths are too high */
} dg_position;

static inline int64_t dg_health_on_arriving(const dg_prober *p, const dg_position *at,
                                            uint32_t target) {
    return p->flood->labels[target].health - at->credit;
}

/* Sets the traits, and makes room for what the rules remember. Free `expanded` afterwards. */
dungeon_status dg_begin_pruning(dg_prober *p, int64_t health, int64_t cap);

/* Before the flood: whether a start, or a state that has waited, needs no look. */
bool dg_is_start_hopeless(dg_prober *p, uint32_t start, int64_t health);
bool dg_has_better_sibling(const dg_prober *p, const dg_state *state);
bool dg_is_dominated(dg_prober *p, const dg_position *at);

/* Whether it is all one where he stands among the used nodes. */
bool dg_forgets_place(const dg_prober *p);

/* After the flood: the one target that is as good as any other, or DG_NO_NODE. */
uint32_t dg_find_sure_gain(dg_prober *p, const dg_position *at);

/* Tells its parent if this state is as good as that. */
void dg_note_best_child(dg_prober *p, const dg_position *at);

/* Leaves among the flood's targets only those that are worth entering next. */
void dg_drop_needless_targets(dg_prober *p, const dg_position *at);

/* What he needs after a new state at the least, if he gains nothing more. */
int64_t dg_need_ahead(const dg_prober *p, const dg_position *from, uint32_t node);

/* For a new state, which he enters with `arrival` and after which he needs `need`: whether it
 * cannot reach a goal. */
bool dg_is_hopeless(dg_prober *p, const dg_position *from, const dg_state *state, int64_t arrival,
                    int64_t need);

/* Sets a new state's commitment, and adds to its key all that limits what he does next. */
void dg_commit(const dg_prober *p, const dg_position *from, dg_state *state);
