/* The lines under a map that say what its colours and marks mean, and why a level fails. */
#include "draw/picture/picture.h"

enum { LINE = 26, SIGN = 22, SCALE_STEPS = 30, SCALE_WIDTH = 150, MOST_SYMBOLS = 16 };

#define LETTER_WIDTH 7.6

typedef struct flow {
    const dg_picture *picture;
    dg_canvas *canvas; /* NULL while it measures */
    dg_box box;
    dg_point at;
} flow;

static void end_line(flow *f) {
    if (f->at.x > f->box.x)
        f->at = (dg_point){f->box.x, f->at.y + LINE};
}

/* Writes words after a gap for a sign, on the next line if need be. If the sign is to be drawn, it
 * returns true and sets *sign to the middle of its first 16 pixels. */
static bool put_item(flow *f, double gap, const char *words, dg_point *sign) {
    const double width = gap + LETTER_WIDTH * (double)strlen(words);
    if (f->at.x + width > f->box.x + f->box.width)
        end_line(f);
    if (f->canvas)
        dg_write(f->canvas, (dg_point){f->at.x + gap, f->at.y}, 13, gap > 0 ? DG_IS_MUTED : 0,
                 words);
    *sign = (dg_point){f->at.x + 8, f->at.y};
    f->at.x += width + 10;
    return f->canvas;
}

static void put_swatch(flow *f, uint32_t colour, const char *words) {
    dg_point at;
    if (put_item(f, SIGN, words, &at))
        f->canvas->fill(f->canvas, (dg_box){at.x - 8, at.y - 8, 16, 16}, colour);
}

static void put_badge(flow *f, char letter, const char *words) {
    dg_point at;
    if (put_item(f, SIGN, words, &at))
        dg_draw_badge(f->canvas, at, 8, letter);
}

static void put_scale(flow *f) {
    uint8_t shades[SCALE_STEPS];
    const dg_map *map = &f->picture->map;
    const char *lowest = map->showing.needs ? "need"
                         : map->least < 0   ? "loss"
                                            : "gain",
               *highest = !map->showing.needs && map->least < 0 && map->most > 0 ? " gain" : "";
    dg_point at;
    for (int i = 0; i < SCALE_STEPS; i++)
        shades[i] = dg_shade_on_scale(map, i, SCALE_STEPS);
    put_item(f, 0.1, dg_words_of("%s %s", lowest, dg_value_words(map->least).text).text, &at);
    if (put_item(f, SCALE_WIDTH + 8,
                 dg_words_of("%s%s", dg_value_words(map->most).text, highest).text, &at))
        f->canvas->shades(f->canvas, (dg_box){at.x - 8, at.y - 7, SCALE_WIDTH, 14}, shades, 1,
                          SCALE_STEPS);
    if (dg_is_reduced(map))
        put_item(f, 0.1,
                 dg_words_of("(means of %zu \u00d7 %zu cells)", map->bin_rows, map->bin_cols).text,
                 &at);
}

/* A thing is drawn by its icon, and not by its symbol. */
static void put_symbols(flow *f) {
    const dg_level *level = f->picture->map.level;
    dg_symbol_list list = {0};
    dg_words entry;
    dg_point at;
    for (size_t count = 0; count <= MOST_SYMBOLS && dg_next_symbol_meaning(level, &list, &entry);)
        if (!(dg_kind_of(level, list.cell).flags & DG_THINGS))
            put_item(f, 0, count++ < MOST_SYMBOLS ? entry.text : "...", &at);
}

static void put_things(flow *f) {
    const dg_level *level = f->picture->map.level;
    dg_point at;
    for (uint32_t left = level->kinds.flags; left & DG_THINGS;) {
        const dg_thing thing = dg_first_thing(level, (dungeon_kind){.flags = left});
        if (put_item(f, SIGN, thing.noun, &at))
            dg_draw_icon(f->canvas, at, 16, thing.flag, DG_MUTED);
        left &= ~thing.flag;
    }
    if (level->kinds.flags & DG_ONE_WAY && put_item(f, SIGN, "one way", &at))
        dg_draw_icon(f->canvas, at, 16, DG_ONE_WAY, DG_MUTED);
}

static void put_marks(flow *f) {
    const dg_picture *p = f->picture;
    const dungeon_solution *walk = &p->map.walk;
    dg_point at;
    put_badge(f, 'S', "start");
    if (dg_end_count(walk->level, DG_GOAL))
        put_badge(f, 'G', "goal");
    if (p->map.alert)
        put_badge(f, '!', p->map.alert);
    if (walk->stop_count && put_item(f, SIGN, "route", &at))
        f->canvas->line(f->canvas, (dg_point[]){{at.x - 8, at.y}, {at.x + 8, at.y}}, 2, 3, DG_INK);
    if (p->map.has_wall)
        put_swatch(f, dg_shade_colour(DG_WALL_SHADE), "wall");
    if (p->map.has_faded)
        put_swatch(f, dg_shade_colour(DG_FADED_SHADE), p->map.faded);
    if (p->map.stages && put_item(f, SIGN, "end of a stage", &at))
        dg_draw_stage_badge(f->canvas, at, 8, 1);
    if (dg_crosses_out(p) && p->map.has_used && put_item(f, SIGN, "used up", &at)) {
        f->canvas->fill(f->canvas, (dg_box){at.x - 8, at.y - 8, 16, 16},
                        dg_shade_colour(DG_ZERO_SHADE + 6));
        dg_cross_out(f->canvas, at, 7);
    }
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
