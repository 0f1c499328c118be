/* The plain search: every place, for every set of used cells, move by move through dg_try_move. It
 * handles every mix of rules, and the solver is tested against it. */
#pragma once

#include "grid/solution.h"

/* It stands for no cap, so no level may cost that much to cross. */
enum { PLAIN_MOST_HEALTH = 1500 };

/* At most 64 of the level's cells may be used up. */
bool plainly_gets_through(const dg_level *level, int64_t health, int64_t cap);

/* With health set aside: whether he can finish, and whether he can also come to a state from which
 * he cannot. */
typedef struct plain_puzzle {
    bool can_finish, has_soft_lock;
} plain_puzzle;

/* It marks each cell that he can reach. */
plain_puzzle plainly_solve_puzzle(const dg_level *level, bool *reached);

/* Whether he can finish after some moves, health aside. If not, it marks what he can still reach.
 */
bool plainly_finishes_after(const dg_level *level, dungeon_place start, const char *moves,
                            bool *reached);
