/* Names and reasons. */
#include "show/words.h"

#include <inttypes.h>
#include <stdio.h>

const char *dg_obstacle_name(dungeon_obstacle obstacle) {
    static const char *const names[] = {"none", "start_is_wall", "goal_is_wall", "sealed",
                                        "cap_too_low"};
    return names[obstacle];
}

dg_words dg_obstacle_words(const dg_problem *problem, dungeon_obstacle obstacle,
                           int64_t least_cap) {
    const dungeon_options *rules = &problem->options;
    dg_words words;
    if (obstacle == DUNGEON_START_IS_WALL)
        snprintf(words.text, sizeof words.text, "the start, %zu,%zu, is a wall", rules->from_row,
                 rules->from_col);
    else if (obstacle == DUNGEON_GOAL_IS_WALL)
        snprintf(words.text, sizeof words.text, "the goal, %zu,%zu, is a wall", rules->to_row,
                 rules->to_col);
    else if (obstacle == DUNGEON_CAP_TOO_LOW)
        snprintf(words.text, sizeof words.text,
                 "the cap of %" PRId64 " is too low; the least cap that would do is %" PRId64,
                 rules->cap, least_cap);
    else
        snprintf(words.text, sizeof words.text, "walls seal every way from the start to the goal");
    return words;
}
