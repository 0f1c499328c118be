/* Wrong solutions that go from the start to the goal. */
#include "check/mistakes/mistakes.h"

static bool prefers_left(way left, way above, int64_t cell, int rule) {
    if (rule != LOWEST_BEFORE_CELL) {
        left = extend(left, cell);
        above = extend(above, cell);
    }
    const int64_t by_lowest = left.lowest - above.lowest, by_sum = left.sum - above.sum;
    const int64_t first = rule < SUM_THEN_LOWEST ? by_lowest : by_sum;
    if (first)
        return first > 0;
    return rule == LOWEST_THEN_LEFT || rule == SUM_THEN_LEFT ||
           (rule != LOWEST_THEN_ABOVE && rule != SUM_THEN_ABOVE && by_lowest + by_sum > 0);
}

static bool beats(way a, way b) {
    return a.lowest > b.lowest && a.sum > b.sum;
}

/* The way that is kept at the goal. Counts the cells at which neither way in beats the other. */
static way pass_forwards(const trial *t, int rule, size_t *contests) {
    way kept[DG_MOST_LIMIT_SIDE], here = {0};
    memset(kept, 0, t->cols * sizeof *kept);
    *contests = 0;
    for (size_t r = 0; r < t->rows; r++) {
        for (size_t c = 0; c < t->cols; c++) {
            const bool left = c && (!r || prefers_left(here, kept[c], cell_at(t, r, c), rule));
            *contests += r && c && !beats(here, kept[c]) && !beats(kept[c], here);
            here = kept[c] = extend(left ? here : kept[c], cell_at(t, r, c));
        }
    }
    return here;
}

int64_t answer_forwards(const trial *t, int rule) {
    const way w = pass_forwards(t, rule, &(size_t){0});
    return 1 - (rule == TOTAL_ONLY ? DG_MIN(w.sum, 0) : w.lowest);
}

bool has_one_best_way(const trial *t) {
    size_t contests;
    pass_forwards(t, LOWEST_THEN_SUM, &contests);
    return !contests;
}

int64_t walk_greedily(const trial *t, int right_on_tie, char *route) {
    way w = extend((way){0}, cell_at(t, 0, 0));
    for (size_t r = 0, c = 0; r + 1 < t->rows || c + 1 < t->cols; w = extend(w, cell_at(t, r, c))) {
        const bool goes_right =
            r + 1 == t->rows ||
            (c + 1 < t->cols && cell_at(t, r, c + 1) + right_on_tie > cell_at(t, r + 1, c));
        if (route)
            route[r + c] = goes_right ? 'R' : 'D';
        goes_right ? c++ : r++;
    }
    return 1 - w.lowest;
}

int64_t answer_greedily(const trial *t, int right_on_tie) {
    return walk_greedily(t, right_on_tie, NULL);
}

// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as a route is long
static bool leads_to_price(const trial *t, size_t r, size_t c, way w, int64_t price, char *route) {
    if (r == t->rows || c == t->cols)
        return false;
    w = extend(w, cell_at(t, r, c));
    if (1 - w.lowest > price || (r + 1 == t->rows && c + 1 == t->cols))
        return 1 - w.lowest == price;
    const bool goes_down = leads_to_price(t, r + 1, c, w, price, route);
    if (!goes_down && !leads_to_price(t, r, c + 1, w, price, route))
        return false;
    if (route)
        route[r + c] = goes_down ? 'D' : 'R';
    return true;
}

bool find_route(const trial *t, int64_t price, char *route) {
    return leads_to_price(t, 0, 0, (way){0}, price, route);
}
