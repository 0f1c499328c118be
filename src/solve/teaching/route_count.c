/* Counts the routes across a grid of any size. */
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

double dg_count_routes(size_t rows, size_t cols) {
    return orders(rows - 1, cols - 1).digits;
}

dg_words dg_routes_words(const dg_level *level) {
    const size_t a = level->window.rows - 1, b = level->window.cols - 1;
    const bool may_be_cut =
        level->window.flags & DUNGEON_HAS_WALL || level->rules.cap != DUNGEON_INFINITE;
    const char *bound = may_be_cut ? "up to " : "";
    magnitude count = orders(a, b);
    if (count.digits < 1.8e19) {
        __uint128_t exact = 1;
        for (size_t i = 1; i <= DG_MIN(a, b); i++)
            exact = exact * (DG_MAX(a, b) + i) / i;
        return dg_words_of("%s%" PRIu64 " route%s", bound, (uint64_t)exact, exact > 1 ? "s" : "");
    }
    for (; count.digits >= 9.995; count.exponent++)
        count.digits /= 10;
    return dg_words_of("%sabout %.2fe%" PRIu64 " routes", bound, count.digits, count.exponent);
}
