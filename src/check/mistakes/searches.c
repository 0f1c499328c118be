/* Wrong solutions that search. Each enters a cell only once, although a later way into it may be
 * the better one. */
#include "check/mistakes/mistakes.h"

/* The bits of a variant. Dijkstra's algorithm takes the cheapest way next, and its first three say
 * how it breaks a tie, as a tuple in a heap would. A search IN_TURN takes the newest, or the
 * oldest. */
enum { POORER_FIRST = 1, PLACE_BEFORE_SUM = 2, LATER_PLACE_FIRST = 4, ONLY_IF_CHEAPER = 8 };
enum { IN_TURN = 2 * BACKWARDS, OLDEST_FIRST = 64, DOWN_FIRST = 128, DEATH_MARKS_TOO = 256 };

/* A way into a cell that waits to be taken. Its price is 1 - way.lowest. */
typedef struct arrival {
    size_t place, turn;
    way way;
} arrival;

typedef struct visit {
    int64_t price; /* of the latest way in, or 0 */
    bool is_done;
} visit;

/* Sets *next to the cell below or to the right, or for a backward search above or to the left. */
static bool step(const trial *t, size_t place, bool is_across, bool is_back, size_t *next) {
    const size_t stride = is_across ? 1 : t->cols;
    const size_t along = is_across ? place % t->cols : place / t->cols;
    *next = is_back ? place - stride : place + stride;
    return is_back ? along > 0 : along + 1 < (is_across ? t->cols : t->rows);
}

static bool comes_first(arrival a, arrival b, int variant) {
    if (variant & IN_TURN)
        return (a.turn < b.turn) == !!(variant & OLDEST_FIRST);
    if (a.way.lowest != b.way.lowest)
        return a.way.lowest > b.way.lowest;
    if (a.place != b.place && ((variant & PLACE_BEFORE_SUM) || a.way.sum == b.way.sum))
        return (a.place > b.place) == !!(variant & LATER_PLACE_FIRST);
    return variant & POORER_FIRST ? a.way.sum < b.way.sum : a.way.sum > b.way.sum;
}

static arrival take_first(arrival *waiting, size_t *count, int variant) {
    size_t best = 0;
    for (size_t i = 1; i < *count; i++)
        best = comes_first(waiting[i], waiting[best], variant) ? i : best;
    const arrival first = waiting[best];
    waiting[best] = waiting[--*count];
    return first;
}

/* Backwards, a way's price is the need at its cell, and a gain before it lowers that. */
static way go_on(way w, int64_t cell, bool is_back) {
    return is_back ? (way){.lowest = DG_MIN(w.lowest + cell, 0)} : extend(w, cell);
}

/* The price of the first way to reach the far end alive, or NEVER. */
static int64_t search(const trial *t, int64_t health, int variant) {
    const bool is_back = variant & BACKWARDS;
    const size_t last = cells_in(t) - 1, from = is_back ? last : 0;
    DG_FREED arrival *waiting = dg_allocate_zeroed(2 * cells_in(t) + 1, sizeof *waiting);
    DG_FREED visit *visits = dg_allocate_zeroed(cells_in(t), sizeof *visits);
    size_t count = 0, turns = 0, next;
    if (waiting && visits)
        waiting[count++] =
            (arrival){.place = from, .way = go_on((way){0}, t->cells[from], is_back)};
    while (count) {
        const arrival at = take_first(waiting, &count, variant);
        const bool is_alive = health + at.way.lowest > 0,
                   goes_on = is_alive && !visits[at.place].is_done;
        visits[at.place].is_done |= is_alive || (variant & DEATH_MARKS_TOO);
        if (goes_on && at.place == last - from)
            return 1 - at.way.lowest;
        for (int i = 0; goes_on && i < 2; i++) {
            if (!step(t, at.place, i != !!(variant & DOWN_FIRST), is_back, &next))
                continue;
            const way w = go_on(at.way, t->cells[next], is_back);
            if (!(variant & ONLY_IF_CHEAPER) || !visits[next].price ||
                1 - w.lowest < visits[next].price)
                waiting[count++] = (arrival){.place = next, .turn = ++turns, .way = w};
            visits[next].price = 1 - w.lowest;
        }
    }
    return NEVER;
}

int64_t answer_by_dijkstra(const trial *t, int variant) {
    return search(t, NEVER, variant);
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

static bool survives_with_marks(const trial *t, int64_t health, int variant) {
    return search(t, health, IN_TURN + variant * OLDEST_FIRST) != NEVER;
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
