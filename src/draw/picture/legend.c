/* The lines under a map that say what its colours and marks mean. */
#include "draw/picture/picture.h"

/* Writes a legend's words at *at, and moves it past them. */
static void put_label(dg_canvas *canvas, dg_point *at, double indent, const char *words) {
    canvas->text(canvas, (dg_point){at->x + indent, at->y}, (dg_style){13, DG_MUTED}, words);
    at->x += indent + 7.6 * (double)strlen(words) + 10;
}

static void draw_scale(const dg_picture *p, dg_point at) {
    enum { STEPS = 30, WIDTH = 150 };
    uint8_t shades[STEPS];
    const dg_map *map = &p->map;
    for (int i = 0; i < STEPS; i++)
        shades[i] = (uint8_t)dg_shade_of(
            map, (double)map->least + ((double)map->most - (double)map->least) * i / (STEPS - 1));
    const char *lowest = map->least < 0 ? "loss" : "gain";
    put_label(
        p->canvas, &at, 0,
        dg_words_of("%s %s", map->shows_needs ? "need" : lowest, dg_value_words(map->least).text)
            .text);
    p->canvas->shades(p->canvas, (dg_box){at.x, at.y - 7, WIDTH, 14}, shades, 1, STEPS);
    put_label(p->canvas, &at, WIDTH + 8,
              dg_words_of("%s%s", dg_value_words(map->most).text,
                          !map->shows_needs && map->least < 0 && map->most > 0 ? " gain" : "")
                  .text);
    if (dg_is_reduced(map))
        put_label(
            p->canvas, &at, 0,
            dg_words_of("(means of %zu \u00d7 %zu cells)", map->bin_rows, map->bin_cols).text);
}

static bool has_used_cells(const dungeon_solution *walk) {
    const int64_t ground = walk->visits ? dg_ground_of(walk) : 0;
    for (size_t i = 0; i < walk->stop_count; i++)
        if (dg_is_crossed_out(walk, i, ground))
            return true;
    return false;
}

static bool has_marks_line(const dg_picture *p) {
    return dg_numbered_stages(p->solution) || has_used_cells(p->solution);
}

static void draw_marks_line(const dg_picture *p, dg_point at) {
    if (dg_numbered_stages(p->solution)) {
        dg_draw_stage_badge(p->canvas, (dg_point){at.x + 8, at.y}, 8, 1);
        put_label(p->canvas, &at, 22, "end of a stage");
    }
    if (has_used_cells(p->solution)) {
        p->canvas->fill(p->canvas, (dg_box){at.x, at.y - 8, 16, 16},
                        dg_shade_colour(DG_ZERO_SHADE + 6));
        dg_cross_out(p->canvas, (dg_point){at.x + 8, at.y}, 7);
        put_label(p->canvas, &at, 22, "used up");
    }
}

int dg_legend_lines(const dg_picture *p) {
    return 2 + has_marks_line(p);
}

void dg_draw_legend(const dg_picture *p, double y) {
    dg_canvas *canvas = p->canvas;
    const char *const badges[] = {"start", "goal", dg_alert_name(p->solution)};
    dg_point at = {DG_MARGIN, y + DG_LEGEND_LINE};
    if (p->has_symbols && p->labelled)
        canvas->text(canvas, (dg_point){DG_MARGIN, y}, (dg_style){13, DG_INK},
                     dg_symbol_key(p->solution).text);
    else
        draw_scale(p, (dg_point){DG_MARGIN, y});
    if (has_marks_line(p))
        draw_marks_line(p, (dg_point){DG_MARGIN, y + 2 * DG_LEGEND_LINE});
    for (size_t i = 0; i < DG_COUNT(badges) && badges[i]; i++) {
        dg_draw_badge(canvas, (dg_point){at.x + 8, at.y}, 8, "SG!"[i]);
        put_label(canvas, &at, 22, badges[i]);
    }
    if (p->solution->stop_count) {
        canvas->line(canvas, (dg_point[]){at, {at.x + 16, at.y}}, 2, 3, DG_INK);
        put_label(canvas, &at, 22, "route");
    }
    for (int shade = DG_WALL_SHADE; shade <= DG_FADED_SHADE; shade++) {
        if (!(shade == DG_WALL_SHADE ? p->map.has_wall : p->map.has_faded))
            continue;
        canvas->fill(canvas, (dg_box){at.x, at.y - 8, 16, 16}, dg_shade_colour(shade));
        put_label(canvas, &at, 22, shade == DG_WALL_SHADE ? "wall" : "cannot reach the goal");
    }
}
