/* Keeps a fixed distance ahead of the share of the work that is done. */
#include "io/io.h"
#include "solve/solve.h"

enum {
    LEAD = 256 << 20,  /* above a row of tiles of any grid that is not very wide */
    SMALLEST = 8 << 20 /* a smaller file is fetched fast enough on demand */
};

void plan_readahead(readahead_state *ahead, dg_text span, bool backwards) {
    *ahead = (readahead_state){.backwards = backwards};
    if (span.at && dg_length(span) >= SMALLEST)
        ahead->span = span;
}

void plan_sweep_readahead(readahead_state *ahead, dg_text mapping, const dungeon_grid *grid,
                          const dungeon_options *options) {
    ahead->span = (dg_text){NULL, NULL};
    if (dg_length(mapping) < SMALLEST)
        return;
    const dg_forecast forecast = dg_forecast_for(grid, options);
    const dungeon_grid *window = &forecast.pass;
    if (!window->cells)
        return;
    const char *start = window->cells,
               *goal = dg_address(window, window->rows - 1, window->cols - 1);
    const dg_text span = {DG_MIN(start, goal), DG_MAX(start, goal)};
    const bool inside = (uintptr_t)start - (uintptr_t)mapping.at < dg_length(mapping);
    const bool dense = (uint64_t)window->rows * window->cols * dungeon_type_size(window->type) >=
                       dg_length(span) / 2;
    plan_readahead(ahead, inside && dense ? span : (dg_text){NULL, NULL}, goal > start);
}

void read_ahead(readahead_state *ahead, double done) {
    const size_t size = dg_length(ahead->span), reached = (size_t)(done * (double)size);
    if (!size)
        return;
    if (done < ahead->done - 0.5) /* a new pass */
        ahead->asked = 0;
    ahead->done = done;
    for (ahead->asked = DG_MAX(ahead->asked, reached);
         ahead->asked < DG_MIN(reached + LEAD, size);) {
        const size_t length = DG_MIN((size_t)SMALLEST, size - ahead->asked);
        const char *from = ahead->backwards ? ahead->span.end - ahead->asked - length
                                            : ahead->span.at + ahead->asked;
        ahead->asked += length;
        fetch_pages(from, length);
    }
}
