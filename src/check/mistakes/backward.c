/* Wrong solutions that fill a table from the goal backwards. */
#include "check/mistakes/mistakes.h"

static int64_t cell_with_slip(const trial *t, size_t r, size_t c, int slip) {
    const bool is_goal = r + 1 == t->rows && c + 1 == t->cols;
    const int64_t cell = cell_at(t, r, c);
    if ((slip == FIRST_SKIPPED && !r && !c) || (slip == LAST_SKIPPED && is_goal))
        return 0;
    if (slip == FROM_THE_START)
        return cell_at(t, t->rows - 1 - r, t->cols - 1 - c);
    if (slip == CELL_ADDED || (slip == GOAL_AS_LOSS && is_goal && cell > 0))
        return -cell;
    return slip == GAINS_IGNORED ? DG_MIN(cell, 0) : cell;
}

/* Off the grid the need is the largest int. Taking a loss from that wraps round to a negative
 * number, which the floor makes 1. */
static bool overflows(const trial *t, size_t r, size_t c, int slip) {
    const int edges = (r + 1 == t->rows) + (c + 1 == t->cols);
    return cell_at(t, r, c) < 0 &&
           ((slip == EDGES_OVERFLOW && edges == 1) || (slip == GOAL_OVERFLOWS_TOO && edges));
}

int64_t answer_backwards(const trial *t, int slip) {
    static const int64_t borders[BORDER_VARIANTS] = {0,    1,     999,   1000,  1001,  2000,
                                                     9999, 10000, 32767, 65535, 99999, 100000};
    const int64_t never = slip == WORSE_WAY ? -NEVER : NEVER;
    const int64_t outside = slip >= SMALL_BORDER ? borders[slip - SMALL_BORDER] : never;
    const int64_t alive = slip == ZERO_ALLOWED || slip == ZERO_UNTIL_END ? 0 : 1;
    const int64_t floor = slip == NO_FLOOR ? -NEVER : alive - (slip == FLOOR_OF_ZERO);
    int64_t need[DG_MOST_LIMIT_SIDE], right = outside;
    for (size_t c = 0; c < t->cols; c++)
        need[c] = slip == ONE_BELOW ? 1 : outside;
    for (size_t r = t->rows; r-- > 0;) {
        right = slip == ONE_AT_THE_RIGHT ? 1 : outside;
        for (size_t c = t->cols; c-- > 0;) {
            const bool is_goal = r + 1 == t->rows && c + 1 == t->cols;
            const int64_t cell = cell_with_slip(t, r, c, slip);
            right = slip == WORSE_WAY ? DG_MAX(right, need[c]) : DG_MIN(right, need[c]);
            right = is_goal ? alive : right;
            right = slip == WORST_CELL_ONLY ? DG_MAX(right, 1 - cell) : right - cell;
            right = overflows(t, r, c, slip) ? 1 : right;
            right = need[c] = is_goal && slip == GOAL_UNFLOORED ? right : DG_MAX(right, floor);
        }
    }
    return slip == ZERO_UNTIL_END ? DG_MAX(right, 1) : right + (slip == ONE_TOO_MANY);
}

/* The usual ways to fill a table, when all of its rows are the one array `need`. A variant is one
 * of these, and BY_COLUMNS if the inner loop goes up a column. */
enum { PADDED_TWICE, PADDED_ONCE, LAST_COLUMN_FIRST, LAST_ROW_FIRST, BY_COLUMNS };

static void fill_last_row(const trial *t, int64_t *need) {
    for (size_t c = t->cols - 1; c-- > 0;)
        need[c] = DG_MAX(need[c + 1] - cell_at(t, t->rows - 1, c), 1);
}

int64_t answer_in_shared_rows(const trial *t, int variant) {
    const int edges = variant % BY_COLUMNS;
    const size_t last = t->cols - 1, filled = edges >= LAST_COLUMN_FIRST;
    const size_t rows = t->rows - filled, cols = t->cols - filled;
    int64_t need[DG_MOST_LIMIT_SIDE + 1] = {0};
    for (size_t c = 0; c < last; c++)
        need[c] = NEVER;
    need[last] = filled ? DG_MAX(1 - cell_at(t, t->rows - 1, last), 1) : 1;
    need[last + 1] = edges == PADDED_TWICE ? 1 : NEVER;
    if (edges == LAST_ROW_FIRST)
        fill_last_row(t, need);
    for (size_t r = rows; filled && r-- > 0;)
        need[last] = DG_MAX(need[last] - cell_at(t, r, last), 1);
    if (edges == LAST_COLUMN_FIRST)
        fill_last_row(t, need);
    for (size_t i = rows * cols; i-- > 0;) {
        const size_t r = variant < BY_COLUMNS ? i / cols : i % rows;
        const size_t c = variant < BY_COLUMNS ? i % cols : i / rows;
        need[c] = DG_MAX(DG_MIN(need[c], need[c + 1]) - cell_at(t, r, c), 1);
    }
    return need[0];
}
