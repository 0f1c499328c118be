/* The lines under a map that say what its colours and marks mean, and why a level fails. */
#include "draw/picture/picture.h"

enum { LINE = 26, SIGN = 22, SCALE_STEPS = 30, SCALE_WIDTH = 150, MOST_SYMBOLS = 16 };

#define LETTER_WIDTH 7.6

typedef struct flow {
    const dg_picture *picture;
    dg_canvas *canvas; /* NULL while it measures */
    dg_box box;
    dg_point at;
    dg_point sign; /* the middle of the first 16 pixels of the last item */
} flow;

static void end_line(flow *f) {
    if (f->at.x > f->box.x)
        f->at = (dg_point){f->box.x, f->at.y + LINE};
}

/* Writes words after a gap for a sign, on the next line if need be. It returns whether the sign is
 * to be drawn. */
static bool put_item(flow *f, double gap, const char *words) {
    const double width = gap + LETTER_WIDTH * (double)strlen(words);
    if (f->at.x + width > f->box.x + f->box.width)
        end_line(f);
    if (f->canvas)
        dg_write(f->canvas, (dg_point){f->at.x + gap, f->at.y}, 13, gap > 0 ? DG_IS_MUTED : 0,
                 words);
    f->sign = (dg_point){f->at.x + 8, f->at.y};
    f->at.x += width + 10;
    return f->canvas;
}

static bool put_swatch(flow *f, int shade, const char *words) {
    if (put_item(f, SIGN, words))
        f->canvas->fill(f->canvas, (dg_box){f->sign.x - 8, f->sign.y - 8, 16, 16},
                        dg_shade_colour(shade));
    return f->canvas;
}

static void put_badge(flow *f, uint32_t colour, const char *text, const char *words) {
    if (put_item(f, SIGN, words))
        dg_draw_badge(f->canvas, f->sign, 8, colour, text);
}

static void put_scale(flow *f) {
    uint8_t shades[SCALE_STEPS];
    const dg_map *map = &f->picture->map;
    const char *lowest = map->showing.needs ? "need"
                         : map->least < 0   ? "loss"
                                            : "gain",
               *highest = !map->showing.needs && map->least < 0 && map->most > 0 ? " gain" : "";
    for (int i = 0; i < SCALE_STEPS; i++)
        shades[i] = dg_shade_on_scale(map, i, SCALE_STEPS);
    put_item(f, 0.1, dg_words_of("%s %s", lowest, dg_value_words(map->least).text).text);
    if (put_item(f, SCALE_WIDTH + 8,
                 dg_words_of("%s%s", dg_value_words(map->most).text, highest).text))
        f->canvas->shades(f->canvas, (dg_box){f->sign.x - 8, f->sign.y - 7, SCALE_WIDTH, 14},
                          shades, 1, SCALE_STEPS);
    if (dg_is_reduced(map))
        put_item(f, 0.1,
                 dg_words_of("(means of %zu \u00d7 %zu cells)", map->bin_rows, map->bin_cols).text);
}

/* A thing is drawn by its icon, and not by its symbol. */
static void put_symbols(flow *f) {
    const dg_level *level = f->picture->map.level;
    dg_symbol_list list = {0};
    dg_words entry;
    for (size_t count = 0; count <= MOST_SYMBOLS && dg_next_symbol_meaning(level, &list, &entry);)
        if (!(dg_kind_of(level, list.cell).flags & DG_THINGS))
            put_item(f, 0, count++ < MOST_SYMBOLS ? entry.text : "...");
}

static void put_things(flow *f) {
    const dg_level *level = f->picture->map.level;
    for (uint32_t left = level->kinds.flags; left & DG_THINGS;) {
        const dg_thing thing = dg_first_thing(level, (dungeon_kind){.flags = left});
        if (put_item(f, SIGN, thing.noun))
            dg_draw_icon(f->canvas, f->sign, 16, thing.flag, DG_MUTED);
        left &= ~thing.flag;
    }
    if (level->kinds.flags & DG_ONE_WAY && put_item(f, SIGN, "one way"))
        dg_draw_icon(f->canvas, f->sign, 16, DG_ONE_WAY, DG_MUTED);
}

static void put_marks(flow *f) {
    const dg_picture *p = f->picture;
    const dungeon_solution *walk = &p->map.walk;
    put_badge(f, DG_INK, "S", "start");
    if (dg_end_count(walk->level, DG_GOAL))
        put_badge(f, DG_INK, "G", "goal");
    if (p->map.alert)
        put_badge(f, DG_ALERT, "!", p->map.alert);
    if (walk->stop_count && put_item(f, SIGN, "route"))
        f->canvas->line(f->canvas,
                        (dg_point[]){{f->sign.x - 8, f->sign.y}, {f->sign.x + 8, f->sign.y}}, 2, 3,
                        DG_INK);
    if (p->map.has_wall)
        put_swatch(f, DG_WALL_SHADE, "wall");
    if (p->map.has_faded)
        put_swatch(f, DG_FADED_SHADE, p->map.faded);
    if (p->map.stages)
        put_badge(f, dg_stage_colour(1), "1", "end of a stage");
    if (dg_crosses_out(p) && p->map.has_used && put_swatch(f, DG_ZERO_SHADE + 6, "used up"))
        dg_cross_out(f->canvas, f->sign, 7);
}

static void put_paragraph(flow *f, dg_text rest) {
    const size_t room = (size_t)(f->box.width / 8.2);
    f->at.y += dg_length(rest) ? 8 : 0;
    for (dg_text line; dg_length(line = dg_take_wrapped_line(&rest, room));) {
        if (f->canvas)
            dg_write(f->canvas, f->at, 15, DG_FROM_START,
                     dg_words_of("%.*s", (int)dg_length(line), line.at).text);
        f->at.y += 22;
    }
}

double dg_draw_legend(const dg_picture *p, const char *paragraph, dg_box box, dg_canvas *canvas) {
    flow f = {.picture = p, .canvas = canvas, .box = box, .at = {box.x, box.y}};
    if (p->has_symbols && p->labelled && !p->is_board)
        put_symbols(&f);
    else if (p->map.least || p->map.most)
        put_scale(&f);
    if (dg_shows_things(p))
        put_things(&f);
    end_line(&f);
    put_marks(&f);
    end_line(&f);
    put_paragraph(&f, dg_text_of(paragraph));
    return f.at.y - box.y;
}
