/* The discs that both the map and the chart mark a cell with. */
#include "draw/picture/picture.h"

static void draw_disc(dg_canvas *canvas, dg_point at, double radius, uint32_t colour,
                      const char *text) {
    const uint32_t contrast = colour == DG_ALERT ? DG_INK : DG_PAPER;
    canvas->line(canvas, &at, 1, 2 * radius + 3, contrast);
    canvas->line(canvas, &at, 1, 2 * radius, colour);
    canvas->text(canvas, at,
                 (dg_style){.size = (text[1] ? 1.05 : 1.25) * radius,
                            .colour = contrast,
                            .anchor = DG_CENTRED,
                            .bold = true},
                 text);
}

void dg_draw_badge(dg_canvas *canvas, dg_point at, double radius, char letter) {
    draw_disc(canvas, at, radius, letter == '!' ? DG_ALERT : DG_INK, (char[]){letter, 0});
}

/* All are dark, to stand out on any shade. The numbers say what the colours say. */
uint32_t dg_stage_colour(size_t number) {
    static const uint32_t colours[] = {0x7b2f9e, 0x0b7a48, 0xa85400, 0x1d4fb0};
    return colours[(number - 1) % DG_COUNT(colours)];
}

void dg_draw_stage_badge(dg_canvas *canvas, dg_point at, double radius, size_t number) {
    draw_disc(canvas, at, radius, dg_stage_colour(number), dg_words_of("%zu", number).text);
}
