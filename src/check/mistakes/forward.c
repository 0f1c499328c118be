/* Wrong solutions that go from the start to the goal. */
#include <stdlib.h>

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

int64_t answer_greedily(const trial *t, int right_on_tie) {
    way w = extend((way){0}, cell_at(t, 0, 0));
    for (size_t r = 0, c = 0; r + 1 < t->rows || c + 1 < t->cols; w = extend(w, cell_at(t, r, c)))
        r + 1 == t->rows ||
                (c + 1 < t->cols && cell_at(t, r, c + 1) + right_on_tie > cell_at(t, r + 1, c))
            ? c++
            : r++;
    return 1 - w.lowest;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as a route is long
static bool leads_to_price(const trial *t, size_t r, size_t c, way w, int64_t price) {
    if (r == t->rows || c == t->cols)
        return false;
    w = extend(w, cell_at(t, r, c));
    if (1 - w.lowest > price || (r + 1 == t->rows && c + 1 == t->cols))
        return 1 - w.lowest == price;
    return leads_to_price(t, r + 1, c, w, price) || leads_to_price(t, r, c + 1, w, price);
}

bool is_price_of_a_route(const trial *t, int64_t price) {
    return leads_to_price(t, 0, 0, (way){0}, price);
}

/* Dijkstra's algorithm takes the cheapest way next. The bits of a variant say how it breaks a tie,
 * as a tuple in a heap would, and whether a cell takes a second way of the same price. */
enum { POORER_FIRST = 1, PLACE_BEFORE_SUM = 2, LATER_PLACE_FIRST = 4, ONLY_IF_CHEAPER = 8 };

typedef struct visit {
    way way;
    bool is_done;
} visit;

static bool comes_first(way a, size_t a_place, way b, size_t b_place, int variant) {
    if (a.lowest != b.lowest)
        return a.lowest > b.lowest;
    if (a_place != b_place && ((variant & PLACE_BEFORE_SUM) || a.sum == b.sum))
        return (a_place > b_place) == !!(variant & LATER_PLACE_FIRST);
    return variant & POORER_FIRST ? a.sum < b.sum : a.sum > b.sum;
}

typedef struct search {
    visit *visits; /* a cell's is zero until it is reached */
    size_t *open, open_count;
    int variant;
} search;

static void offer(search *s, size_t place, way w) {
    visit *v = &s->visits[place];
    size_t i = 0;
    while (i < s->open_count && s->open[i] != place)
        i++;
    if (v->is_done)
        return;
    if (i == s->open_count ||
        (s->variant & ONLY_IF_CHEAPER ? w.lowest > v->way.lowest
                                      : comes_first(w, place, v->way, place, s->variant)))
        v->way = w;
    if (i == s->open_count)
        s->open[s->open_count++] = place;
}

static size_t take_next(search *s) {
    size_t best = 0;
    for (size_t i = 1; i < s->open_count; i++)
        if (comes_first(s->visits[s->open[i]].way, s->open[i], s->visits[s->open[best]].way,
                        s->open[best], s->variant))
            best = i;
    const size_t place = s->open[best];
    s->open[best] = s->open[--s->open_count];
    s->visits[place].is_done = true;
    return place;
}

int64_t answer_by_dijkstra(const trial *t, int variant) {
    const size_t cells = cells_in(t);
    search s = {.visits = calloc(cells, sizeof *s.visits),
                .open = calloc(cells, sizeof *s.open),
                .variant = variant};
    int64_t answer = NEVER;
    if (s.visits && s.open) {
        offer(&s, 0, extend((way){0}, t->cells[0]));
        for (size_t at; (at = take_next(&s)) + 1 < cells;) {
            if (at + t->cols < cells)
                offer(&s, at + t->cols, extend(s.visits[at].way, t->cells[at + t->cols]));
            if ((at + 1) % t->cols)
                offer(&s, at + 1, extend(s.visits[at].way, t->cells[at + 1]));
        }
        answer = 1 - s.visits[cells - 1].way.lowest;
    }
    free(s.visits);
    free(s.open);
    return answer;
}
