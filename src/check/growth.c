/* Measures how a solution's time and memory grow. Where that is noisy, nothing is claimed. */
#include <math.h>

#include "check/trial.h"

/* The best of three runs, or 0 if the next best is far from it. */
static double steady_seconds(checker *c, size_t side) {
    trial runs[] = {losses_grid(c, side, side), losses_grid(c, side, side),
                    losses_grid(c, side, side)};
    if (c->subject->run(c->subject, runs, DG_COUNT(runs), false) < DG_COUNT(runs))
        return 0;
    const double x = runs[0].seconds, y = runs[1].seconds, z = runs[2].seconds;
    const double best = fmin(fmin(x, y), z), next = fmax(fmin(x, y), fmin(fmax(x, y), z));
    return next < 1.25 * best ? best : 0;
}

/* Each size has four times the cells of the last, and both steps must tell the same story. A power
 * well below 1 only shows a fixed cost. */
static void measure_time(checker *c) {
    const double small = steady_seconds(c, 32), middling = steady_seconds(c, 64),
                 large = steady_seconds(c, 128);
    if (small == 0 || middling == 0 || large == 0)
        return;
    const double first = log2(middling / small) / 2, second = log2(large / middling) / 2;
    if (fabs(first - second) < 0.25 && first + second > 1.6)
        c->finding->time_exponent = round((first + second) * 5) / 10;
}

/* A table takes 2 bytes a cell or more, or has a fixed size fit for the largest grid. Even a row of
 * Python's integers, kept twice, takes under 150 bytes a column. */
static void measure_memory(checker *c) {
    const int64_t small = 40, large = 120;
    trial runs[] = {losses_grid(c, (size_t)small, (size_t)small),
                    losses_grid(c, (size_t)large, (size_t)large)};
    runs[0].weighs = runs[1].weighs = true;
    if (c->subject->run(c->subject, runs, 2, false) < 2 || runs[1].bytes <= 0)
        return;
    if (runs[1].bytes - runs[0].bytes >= 2 * (large * large - small * small) ||
        runs[1].bytes >= 4 * 200 * 200)
        c->finding->memory = "table";
    else if (runs[1].bytes <= 150 * large)
        c->finding->memory = runs[1].changed_grid ? "in_place" : "row";
}

void measure_growth(checker *c) {
    if (c->subject->grids_per_start || c->limits.least_side > 32 || c->limits.most_side < 128)
        return;
    measure_time(c);
    measure_memory(c);
}

/* How many times as long it takes for two more rows and columns, once it takes long enough to time.
 * 1 if it is still quick at `most_side`, and 0 if it could not be timed. */
static double growth_by_two_sides(checker *c, size_t most_side, bool constant) {
    double seconds[3] = {0};
    for (size_t side = DG_MAX(c->limits.least_side, 6); side <= most_side; side++) {
        trial t = constant ? constant_grid(c, side, side, -1) : losses_grid(c, side, side);
        trial runs[] = {t, t};
        if (c->subject->run(c->subject, runs, 1, false) == 0 ||
            c->subject->run(c->subject, runs + 1, 1, false) == 0)
            return 0;
        seconds[side % 3] = DG_MIN(runs[0].seconds, runs[1].seconds);
        if (seconds[side % 3] > DG_MIN(0.06, c->subject->timeout / 8))
            return seconds[(side + 1) % 3] > 0 ? seconds[side % 3] / seconds[(side + 1) % 3] : 0;
    }
    return 1;
}

/* The routes across a square grow about 14.5 times for two more rows and columns. */
static bool grows_like_routes(double growth) {
    return growth > 10 && growth < 21;
}

bool blame_copies(checker *c) {
    if (cells_in(&c->finding->shown) <= 1000 || !c->subject->copies_grid)
        return false;
    DIAGNOSE(c->finding, "grid_copied",
             "It passes a whole grid by value in a recursion, so each call copies that. "
             "Take it by reference, as in vector<vector<int>>& grid.");
    return true;
}

static void explain_by_size(checker *c, const trial *slow) {
    finding *f = c->finding;
    const size_t side = DG_MIN(DG_MIN(slow->rows, slow->cols), 25);
    const double varied = growth_by_two_sides(c, side, false);
    const double constant = varied > 4 ? growth_by_two_sides(c, side, true) : 0;
    if (grows_like_routes(varied) && grows_like_routes(constant)) {
        DIAGNOSE(f, "every_route",
                 "Its time grows as the number of routes does, whatever the cells, so it tries "
                 "every route. Remember each cell's need, and one step per cell is enough.");
    } else if (constant == 1) {
        DIAGNOSE(f, "health_in_state",
                 "It is quick on so large a grid when every cell is -1, so its work grows with "
                 "the different sums along the routes. Look for a health or a sum in a memo's "
                 "key, or in a loop; one need per cell is enough.");
    } else {
        DIAGNOSE(f, NULL,
                 "It was quick enough on smaller grids. One step per cell is all that this takes.");
    }
}

/* It was quick on other grids that are as large. */
static void explain_by_values(checker *c, const trial *slow) {
    const dungeon_grid grid = dungeon_grid_of(slow->cells, DUNGEON_INT32, slow->rows, slow->cols);
    int64_t *needs = take_memory(c, cells_in(slow) * sizeof *needs);
    dungeon_table(&grid, NULL, needs, NULL);
    const int64_t middle = needs[slow->rows / 2 * slow->cols + slow->cols / 2];
    size_t alike = 0;
    for (size_t i = 0; i < cells_in(slow); i++)
        alike += needs[i] == middle;
    if (4 * alike < cells_in(slow)) {
        DIAGNOSE(c->finding, NULL,
                 "It is quick on other grids of this size, so its time depends on the "
                 "values of the cells.");
        return;
    }
    DIAGNOSE(c->finding, "memo_mark",
             "It is quick on other grids of this size. In this one, %zu of the %zu cells need "
             "%lld. Look for a memo whose mark for \"not known yet\" is also a value that it "
             "stores: such cells are worked out again and again.",
             alike, cells_in(slow), (long long)middle);
}

void explain_slowness(checker *c, const trial *list, size_t slow) {
    const trial *t = &list[slow];
    bool passed_as_large = false;
    for (size_t i = 0; i < slow; i++)
        passed_as_large |= list[i].rows >= t->rows && list[i].cols >= t->cols;
    if (blame_copies(c))
        return;
    if (cells_in(t) <= 36)
        DIAGNOSE(
            c->finding, NULL,
            "On so small a grid, that is likely an endless loop, or a loop over every health.");
    else if (passed_as_large)
        explain_by_values(c, t);
    else
        explain_by_size(c, t);
}
