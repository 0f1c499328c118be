/* Binomial coefficients of any size. */
#include "solve/teaching/teaching.h"

#include <inttypes.h>

typedef struct magnitude {
    double digits; /* times 10 to the exponent, which stays 0 while the count is below 1e30 */
    uint64_t exponent;
} magnitude;

/* C(a + b, a), the ways to order a moves of one kind and b of the other. */
static magnitude orders(size_t a, size_t b) {
    magnitude count = {1, 0};
    for (size_t i = 1; i <= DG_MIN(a, b); i++) {
        count.digits *= ((double)DG_MAX(a, b) + (double)i) / (double)i;
        for (; count.digits >= 1e30; count.exponent++)
            count.digits /= 10;
    }
    return count;
}

double dg_count_routes_roughly(const dg_level *level) {
    return orders(level->window.rows - 1, level->window.cols - 1).digits;
}

dg_words dg_count_routes(const dg_level *level) {
    size_t a = level->window.rows - 1, b = level->window.cols - 1;
    magnitude count = orders(a, b);
    if (count.digits < 1.8e19) {
        __uint128_t exact = 1;
        for (size_t i = 1; i <= DG_MIN(a, b); i++)
            exact = exact * (DG_MAX(a, b) + i) / i;
        return dg_words_of("%" PRIu64, (uint64_t)exact);
    }
    for (; count.digits >= 9.995; count.exponent++)
        count.digits /= 10;
    return dg_words_of("about %.2fe%" PRIu64, count.digits, count.exponent);
}

double dg_brute_steps(const dg_level *level, bool every_start) {
    /* Summing C(r + c, r) over a rectangle gives the next coefficient along the diagonal. */
    return orders(level->window.rows + every_start, level->window.cols + every_start).digits;
}

dungeon_status dg_refuse_long_search(const dg_level *level, bool every_start) {
    if (dg_brute_steps(level, every_start) <= DG_MOST_STEPS)
        return DUNGEON_OK;
    const dg_words routes = dg_count_routes(level);
    return DG_FAIL(level->error, DUNGEON_TOO_LARGE,
                   "a %zux%zu grid has %s route%s of %zu moves, too much for brute force to walk%s "
                   "in seconds; any other method can solve it",
                   level->window.rows, level->window.cols, routes.text,
                   strcmp(routes.text, "1") ? "s" : "", dg_distance(level),
                   every_start ? " from every cell" : "");
}
