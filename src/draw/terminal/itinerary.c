/* Under free movement a map alone cannot say in which order its cells are visited. */
#include <inttypes.h>

#include "draw/terminal/view.h"
#include "explain/prose.h"

enum { MOST_BARS = 48 };

/* A bar for the lowest health in each stretch, so that no dip is smoothed away. */
static void draw_health(const dg_screen *s, size_t count) {
    static const char *const bars[2][8] = {
        {"_", ".", ",", "-", "=", "+", "*", "#"},
        {"\u2581", "\u2582", "\u2583", "\u2584", "\u2585", "\u2586", "\u2587", "\u2588"}};
    const dungeon_solution *walk = s->solution;
    const size_t stride = dg_ceil_div(count, DG_MIN((size_t)MOST_BARS, s->terminal->width / 2));
    int64_t low = INT64_MAX, high = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        low = DG_MIN(low, walk->stops[i].health);
        high = DG_MAX(high, walk->stops[i].health);
    }
    fputs("health ", s->terminal->out);
    for (size_t first = 0; first < count; first += stride) {
        int64_t health = INT64_MAX;
        for (size_t i = first; i < DG_MIN(first + stride, count); i++)
            health = DG_MIN(health, walk->stops[i].health);
        fputs(bars[s->terminal->unicode]
                  [(int)(7 * (double)(health - low) / (double)DG_MAX(high - low, 1) + 0.5)],
              s->terminal->out);
    }
    fprintf(s->terminal->out, " %" PRId64 " to %" PRId64 "\n", low, high);
}

void dg_draw_itinerary(const dg_screen *s) {
    const dungeon_solution *walk = s->solution;
    const size_t count = dg_numbered_stages(walk);
    for (dg_stage stage = {0}; count && dg_next_stage(walk, &stage);) {
        const dungeon_stop *end = &walk->stops[stage.last];
        const dg_words deed = dg_deed_words(walk, stage.last);
        fprintf(s->terminal->out, "%c  to %zu,%zu: %s%s%s\n",
                stage.number < count ? dg_stage_name(stage.number) : ' ', end->row, end->col,
                dg_moves_between(walk, stage.first - 1, stage.last).text,
                *deed.text ? ", and " : "", deed.text);
    }
    if (!count && walk->stop_count > 1)
        fprintf(s->terminal->out, "moves %s\n",
                dg_moves_between(walk, 0, walk->stop_count - 1).text);
    if (s->shows_health)
        draw_health(s, walk->death == DUNGEON_NOWHERE ? walk->stop_count : walk->death + 1);
}
