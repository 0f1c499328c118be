/* The bounds of a level while it is searched. They are kept in its solution: `at_least` comes from
 * the proof, and `at_most` from a plan. Its least cap is only the least that is known to be enough.
 */
#pragma once

#include "solve/roam/roam.h"

enum { DG_FIRST_PROBE_WORK = 256 * DG_STATE_WORK };

typedef struct dg_bounds {
    dungeon_solution *solution;
    dg_search *search;
    dg_plan unwalked; /* the proof's best plan, until its route is wanted */
    dg_spool way;     /* the waypoints of the best plan that has been walked */

    bool is_brief;       /* once the verdict is known, little more work is done */
    uint64_t work_limit; /* for all */
    uint64_t probe_work; /* for the next probe */
    int64_t enough_without_cap;
    unsigned thresholds_tried;
    uint64_t work_on_cuts;
} dg_bounds;

/* Whether the least health is not yet proved, nor that no health is enough. */
static inline bool dg_is_open(const dungeon_solution *s) {
    return s->at_least < s->at_most && s->at_least <= s->level->rules.cap;
}

/* The count of work at which a task must stop, if it may take `work` more. */
uint64_t dg_limit_for(dg_bounds *b, uint64_t work);

/* Lowers the upper bounds by the search's last plan. */
dungeon_status dg_keep_found_plan(dg_bounds *b);

/* These probe until the bounds meet, or they have done so much work. The second sets *least to the
 * least cap that is not ruled out. */
dungeon_status dg_narrow_health(dg_bounds *b, uint64_t work);
dungeon_status dg_narrow_cap(dg_bounds *b, uint64_t work, int64_t *least);
