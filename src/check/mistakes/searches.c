/* Wrong solutions that search. Each enters a cell only once, although a later way into it may be
 * the better one. */
#include <stdlib.h>

#include "check/mistakes/mistakes.h"

/* A way into a cell that waits for its turn. Its `lowest` is minus its price. */
typedef struct arrival {
    size_t place;
    way way;
} arrival;

typedef struct search {
    const trial *grid;
    arrival *waiting;
    size_t first, count; /* of those */
    bool *is_done;
} search;

static bool begin_search(search *s, const trial *t, arrival first) {
    *s = (search){.grid = t,
                  .waiting = calloc(2 * cells_in(t) + 1, sizeof *s->waiting),
                  .is_done = calloc(cells_in(t), sizeof *s->is_done)};
    if (s->waiting && s->is_done)
        s->waiting[s->count++] = first;
    return s->count;
}

static void end_search(search *s) {
    free(s->waiting);
    free(s->is_done);
}

/* Sets *next to the cell below or to the right, or for a backward search above or to the left. */
static bool step(const trial *t, size_t place, bool is_across, bool is_back, size_t *next) {
    const size_t stride = is_across ? 1 : t->cols;
    const size_t along = is_across ? place % t->cols : place / t->cols;
    *next = is_back ? place - stride : place + stride;
    return is_back ? along > 0 : along + 1 < (is_across ? t->cols : t->rows);
}

/* ---- Dijkstra's algorithm takes the cheapest way next ---- */

/* The bits of a variant say how it breaks a tie, as a tuple in a heap would, and whether a cell
 * takes a second way of the same price. */
enum { POORER_FIRST = 1, PLACE_BEFORE_SUM = 2, LATER_PLACE_FIRST = 4, ONLY_IF_CHEAPER = 8 };

static bool comes_first(arrival a, arrival b, int variant) {
    if (a.way.lowest != b.way.lowest)
        return a.way.lowest > b.way.lowest;
    if (a.place != b.place && ((variant & PLACE_BEFORE_SUM) || a.way.sum == b.way.sum))
        return (a.place > b.place) == !!(variant & LATER_PLACE_FIRST);
    return variant & POORER_FIRST ? a.way.sum < b.way.sum : a.way.sum > b.way.sum;
}

static void offer(search *s, arrival a, int variant) {
    size_t i = 0;
    while (i < s->count && s->waiting[i].place != a.place)
        i++;
    if (s->is_done[a.place])
        return;
    if (i == s->count || (variant & ONLY_IF_CHEAPER ? a.way.lowest > s->waiting[i].way.lowest
                                                    : comes_first(a, s->waiting[i], variant)))
        s->waiting[i] = a;
    s->count += i == s->count;
}

/* Backwards, a way's price is the need at its cell, and a gain before it lowers that. */
static way go_on(way w, int64_t cell, bool is_back) {
    return is_back ? (way){.lowest = DG_MIN(w.lowest + cell, 0)} : extend(w, cell);
}

int64_t answer_by_dijkstra(const trial *t, int variant) {
    const bool is_back = variant >= DIJKSTRA_VARIANTS;
    const size_t last = cells_in(t) - 1, from = is_back ? last : 0;
    arrival at = {.place = from, .way = go_on((way){0}, t->cells[from], is_back)};
    search s;
    for (bool goes_on = begin_search(&s, t, at); goes_on; goes_on = at.place != last - from) {
        size_t best = 0, next;
        for (size_t i = 1; i < s.count; i++)
            best = comes_first(s.waiting[i], s.waiting[best], variant) ? i : best;
        at = s.waiting[best];
        s.waiting[best] = s.waiting[--s.count];
        s.is_done[at.place] = true;
        for (int is_across = 0; is_across < 2; is_across++)
            if (step(t, at.place, is_across, is_back, &next))
                offer(&s, (arrival){next, go_on(at.way, t->cells[next], is_back)}, variant);
    }
    end_search(&s);
    return 1 - at.way.lowest;
}

/* ---- Bisection asks whether one health is enough ---- */

/* A wrong test may say yes for one health and no for a higher one, and then the bounds decide
 * where the bisection ends. So a model takes any answer at which its test turns from no to yes. */
static int64_t bisect(const trial *t, bool (*survives)(const trial *t, int64_t health, int variant),
                      int variant) {
    const int64_t answer = t->has_number ? t->got : t->expected;
    const bool is_turn = answer > 0 && answer < NEVER && survives(t, answer, variant) &&
                         (answer == 1 || !survives(t, answer - 1, variant));
    return is_turn ? answer : NEVER;
}

enum { DOWN_FIRST = 1, DEATH_MARKS_TOO = 2, BREADTH_FIRST = 4 };

static bool survives_with_marks(const trial *t, int64_t health, int variant) {
    bool has_arrived = false;
    search s;
    for (begin_search(&s, t, (arrival){.way.sum = health}); s.first < s.count && !has_arrived;) {
        arrival at = s.waiting[variant & BREADTH_FIRST ? s.first++ : --s.count];
        const bool is_alive = (at.way.sum += t->cells[at.place]) > 0, is_new = !s.is_done[at.place];
        s.is_done[at.place] |= is_alive || (variant & DEATH_MARKS_TOO);
        has_arrived = is_alive && is_new && at.place + 1 == cells_in(t);
        for (size_t i = 0, next; is_alive && is_new && i < 2; i++)
            if (step(t, at.place, (i == 1) != !!(variant & DOWN_FIRST), false, &next))
                s.waiting[s.count++] = (arrival){.place = next, .way = at.way};
    }
    end_search(&s);
    return has_arrived;
}

int64_t answer_with_marks(const trial *t, int variant) {
    return bisect(t, survives_with_marks, variant);
}

/* A dead knight's health is kept as 0 or, in variant 1, as -1, and a gain then revives him. */
static bool survives_when_dead(const trial *t, int64_t health, int variant) {
    int64_t best[DG_MOST_LIMIT_SIDE], here = 0;
    for (size_t r = 0; r < t->rows; r++) {
        for (size_t c = 0; c < t->cols; c++) {
            here = r && c ? DG_MAX(here, best[c]) : r ? best[c] : c ? here : health;
            here += cell_at(t, r, c);
            here = best[c] = here > 0 ? here : -variant;
        }
    }
    return here > 0;
}

int64_t answer_when_dead(const trial *t, int variant) {
    return bisect(t, survives_when_dead, variant);
}
