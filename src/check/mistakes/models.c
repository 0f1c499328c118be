/* The table of the mistakes that have a model. */
#include "check/mistakes/mistakes.h"

#define MODEL(its_name, its_words, ...) \
    { .name = (its_name), .words = (its_words), __VA_ARGS__ }
#define SUBTLE(name, words, function, first, last)               \
    MODEL(name, words, .answer = (function), .variant = (first), \
          .other_variants = (last) - (first), .is_subtle = true)
#define SLIP(name, words, slip) MODEL(name, words, .answer = answer_backwards, .variant = (slip))
#define ADVISED(name, words, slip, its_advice) \
    MODEL(name, words, .advice = (its_advice), .answer = answer_backwards, .variant = (slip))
#define MEMO(name, words, its_advice, key)                                                         \
    MODEL(name, words, .advice = (its_advice), .answer = answer_with_memo, .shows_in = has_a_memo, \
          .variant = MEMO_VARIANTS * (key), .other_variants = MEMO_VARIANTS - 1)
#define JOINED(how, pair, key)                          \
    MEMO("memo_key_collision", "a memo whose key " how, \
         "Then " pair " share a key. Use the pair itself, or row * columns + column.", key)
#define UNSHARE "[[x] * n] * m and fill(row) repeat one row. Make a new one for each."

/* Of two that fit, the first is named. */
const model all_models[] = {
    SUBTLE("forward_pass", "a forward pass with one state per cell", answer_forwards,
           LOWEST_THEN_SUM, LOWEST_BEFORE_CELL),
    MODEL("forward_dijkstra", "Dijkstra's algorithm run forwards",
          .advice = "It keeps the cheapest way into a cell, but a dearer one may have more health "
                    "left. Work from the goal backwards.",
          .answer = answer_by_dijkstra, .other_variants = DIJKSTRA_VARIANTS - 1),
    MODEL("backward_dijkstra", "Dijkstra's algorithm run backwards",
          .advice = "It settles a cell too soon: a gain can make a dearer way the cheaper one "
                    "later. Fill in the cells row by row instead.",
          .answer = answer_by_dijkstra, .variant = BACKWARDS,
          .other_variants = DIJKSTRA_VARIANTS - 1),
    SUBTLE("best_total", "the route with the best total", answer_forwards, SUM_THEN_LOWEST,
           SUM_THEN_ABOVE),
    MODEL("best_total", "a solution that looks at the best total, and not at the dips on the way,",
          .answer = answer_forwards, .variant = TOTAL_ONLY),
    SUBTLE("greedy_step", "a greedy walk to the better next cell", answer_greedily, 0, 1),
    SLIP("zero_allowed", "a solution that lets health fall to 0", ZERO_ALLOWED),
    SLIP("zero_allowed", "a solution that lets health fall to 0", ZERO_UNTIL_END),
    SLIP("zero_allowed", "a table whose needs are kept at 0 or more, rather than 1,",
         FLOOR_OF_ZERO),
    SLIP("no_floor", "a table with no floor, where a later gain pays for an earlier loss,",
         NO_FLOOR),
    SLIP("no_floor", "a table with no floor at the goal's cell", GOAL_UNFLOORED),
    SLIP("first_cell_skipped", "a solution that leaves out the first cell", FIRST_SKIPPED),
    SLIP("last_cell_skipped", "a solution that leaves out the last cell", LAST_SKIPPED),
    SLIP("worse_way", "a table that takes the larger of the two next needs", WORSE_WAY),
    ADVISED("one_too_many", "a solution that adds 1 to the right answer", ONE_TOO_MANY,
            "A need that is kept at 1 or more holds that 1 already."),
    ADVISED("cell_added", "a table that adds the cell to the next need", CELL_ADDED,
            "A loss raises the need, so subtract the cell."),
    ADVISED("gains_ignored", "a solution that counts only the losses", GAINS_IGNORED,
            "A gain pays for the losses that come after it."),
    ADVISED("goal_as_loss", "a table that takes the goal's absolute value", GOAL_AS_LOSS,
            "A gain there costs nothing: its need is max(1, 1 - cell)."),
    ADVISED("filled_forwards", "the right formula, filled in from the start,", FROM_THE_START,
            "That walks the route the wrong way round. Begin at the goal, and return the start's "
            "need."),
    ADVISED("worst_cell_only", "a solution that looks only at a route's worst cell",
            WORST_CELL_ONLY, "Losses add up along the route."),
    MODEL("dead_walks_on", "a test of one health in which a dead knight walks on",
          .advice = "A later gain revives him. Once health is 0 or less, that way must end.",
          .answer = answer_when_dead, .other_variants = 1),
    MODEL("cells_marked", "a search that enters each cell only once",
          .advice = "A later way into a cell may bring more health. Keep the most for each cell, "
                    "rather than a mark.",
          .answer = answer_with_marks, .other_variants = MARK_VARIANTS - 1),
    MODEL("wrong_border", "a table with too small a need off the grid",
          .advice = "That must be larger than any real need, as 1000000000 is.",
          .answer = answer_backwards, .variant = SMALL_BORDER,
          .other_variants = BORDER_VARIANTS - 1),
    MODEL("overflow", "code that adds a loss to the largest int",
          .advice = "That overflows. Choose between the two ways first, or take a smaller number "
                    "such as 1000000000 for the need off the grid.",
          .answer = answer_backwards, .variant = EDGES_OVERFLOW, .other_variants = 1),
    MODEL("shared_rows", "a table whose rows are all one list", .advice = UNSHARE,
          .shows_in = repeats_a_row, .answer = answer_in_shared_rows,
          .other_variants = SHARED_ROW_VARIANTS - 1),
    MODEL("shared_rows", "a memo whose rows are all one list", .advice = UNSHARE,
          .shows_in = repeats_a_row, .answer = answer_with_memo,
          .variant = MEMO_VARIANTS * BY_COLUMN, .other_variants = MEMO_VARIANTS - 1),
    ADVISED("wrong_border", "a table with 1 for the need right of every row", ONE_AT_THE_RIGHT,
            "Only the goal may have 1 beyond it; elsewhere that border is endless."),
    ADVISED("wrong_border", "a table with 1 for the need below every column", ONE_BELOW,
            "Only the goal may have 1 beyond it; elsewhere that border is endless."),
    MEMO("memo_by_value", "a memo keyed by a cell's value",
         "Equal cells have different needs. Key it by the row and the column.", BY_VALUE),
    JOINED("joins the row and the column with nothing between", "1,11 and 11,1", BY_DIGITS),
    JOINED("is row * 10 + column", "0,10 and 1,0", BY_TENS),
    JOINED("is row * 100 + column", "0,100 and 1,0", BY_HUNDREDS),
    JOINED("is row * rows + column", "cells of a wide grid", BY_ROW_COUNT),
    JOINED("is row + column", "0,1 and 1,0", BY_SUM),
    JOINED("is row * column", "1,2 and 2,1", BY_PRODUCT),
    {0},
};
