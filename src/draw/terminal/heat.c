/* A grid of any size, as a heat map. */
#include "draw/terminal/view.h"

static const char *heat_glyph(const dg_screen *s, int shade) {
    static const char *const levels[] = {"==", "--", "- ", ". ", "+ ", "++", "##"};
    if (shade >= DG_WALL_SHADE)
        return shade == DG_WALL_SHADE ? "XX" : "  ";
    return s->terminal->colour ? "  " : levels[shade * 7 / DG_WALL_SHADE];
}

void dg_draw_heat(const dg_screen *s) {
    FILE *out = s->terminal->out;
    const dg_map *map = &s->map;
    const char *route = s->terminal->unicode ? "\u2588\u2588" : "@@";
    for (size_t i = 0; i < map->rows * map->cols; i++) {
        const int marks = s->map.marks[i].flags;
        static const char *const badges[] = {NULL, "SS", "GG", "SS", "!!", "S!", "G!", "S!"};
        const char *badge = badges[marks % DG_USED_UP / DG_AT_START],
                   *glyph = marks & DG_ON_ROUTE ? route : heat_glyph(s, map->shades[i]);
        const char stage[] = {dg_stage_name(map->marks[i].stage), ' ', 0};
        badge = !badge && map->marks[i].stage ? stage : badge;
        dg_put_shaded(s, badge ? DG_WALL_SHADE : map->shades[i], badge, badge ? badge : glyph);
        if ((i + 1) % map->cols == 0)
            fputc('\n', out);
    }
    fprintf(out, "\n%s %s ", map->shows_needs ? "needs" : "cells", dg_value_words(map->least).text);
    for (int i = 0; i < 7; i++) {
        const int shade =
            dg_shade_of(map, (double)map->least + ((double)map->most - (double)map->least) * i / 6);
        dg_put_shaded(s, shade, false, heat_glyph(s, shade));
    }
    fprintf(out, " %s", dg_value_words(map->most).text);
    if (dg_is_reduced(map))
        fprintf(out, ", as means of %zux%zu", map->bin_rows, map->bin_cols);
    fputc('\n', out);
    dg_put_signs(s, "",
                 (dg_signs){.route = route,
                            .ends = "S start  G goal",
                            .wall = "X",
                            .faded = s->terminal->colour ? "grey:" : "blank:"});
}
