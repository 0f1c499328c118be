/* The planner guesses. A *stop* is a node worth going to: a key, a required cell, a gain or a goal.
 * A *leg* is a cheap way from one stop to another, and a *tour* is a list of legs. The planner
 * makes a first tour by taking the nearest stop again and again, and then anneals the order of the
 * stops.
 *
 * A leg is chosen without regard to when he walks it. Only rehearsing a whole tour shows what he
 * then meets on it, and whether he has the keys. */
#pragma once

#include "solve/roam/plan/plan.h"

/* When ways are compared, a point of health counts as this many moves. */
enum { DG_HEALTH_WEIGHT = 8 };

typedef struct dg_leg {
    int64_t weight;
    uint32_t to;
    uint32_t first, end; /* among the planner's waypoints, which leave out plain cells */
} dg_leg;

/* What the planner knows of a node. */
typedef struct dg_site {
    /* Its legs to the nearest stops, nearest first. No other stop is within `radius`. */
    uint32_t first_leg, leg_count;
    int64_t radius;
    int64_t weight;    /* of a move that enters it */
    uint32_t position; /* in the tour, if it is there */
    bool is_on_way;    /* that the planner began with */
    bool is_shut;      /* to new legs */
    bool fills;        /* he can step off it and back until his health is full */
} dg_site;

typedef struct dg_planner {
    dg_commission asked;
    dg_flood flood; /* for his keys and used nodes, and to count the work */
    uint32_t *used, used_count;
    dg_site *sites;
    dg_spool legs, waypoints;
    dungeon_status status; /* of finding legs. After a failure no more are found */
} dg_planner;

#define DG_NO_LEG UINT32_MAX

static inline const dg_leg *dg_leg_at(const dg_planner *p, uint32_t leg) {
    return DG_ITEMS(p->legs, dg_leg) + leg;
}

/* The leg between two nodes, or DG_NO_LEG if there is none of at most this weight. */
uint32_t dg_find_leg(dg_planner *p, uint32_t from, uint32_t to, int64_t most_weight);

/* The leg to the stop that is nearest to a node but for `rank` others, or DG_NO_LEG. */
uint32_t dg_near_leg(dg_planner *p, uint32_t from, uint32_t rank);

/* Makes this the way that the planner begins with, and makes a tour of its legs. The first leg only
 * enters the start. */
dungeon_status dg_cut_into_legs(dg_planner *p, const dg_spool *way, dg_spool *tour);

/* Which gains the first tour goes out of its way for. */
typedef enum dg_appetite { DG_NO_POTIONS, DG_POTIONS_THAT_FIT, DG_ALL_POTIONS } dg_appetite;

/* Appends the way of a player who takes the nearest thing that he wants, until he has finished or
 * is stuck. With `follows_doors`, he opens only those of the way that the planner began with. */
dungeon_status dg_take_nearest_first(dg_planner *p, dg_appetite appetite, bool follows_doors,
                                     dg_spool *way);

static inline void dg_use_up(dg_planner *p, uint32_t node) {
    if (!dg_is_unused(&p->flood, node))
        return;
    dg_set_used(&p->flood, node, true);
    p->used[p->used_count++] = node;
}

static inline void dg_put_all_back(dg_planner *p) {
    while (p->used_count)
        dg_set_used(&p->flood, p->used[--p->used_count], false);
}
