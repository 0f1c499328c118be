/* The canvas that paints pixels, with FreeType for letters and libpng for the file. */
#include "io/io.h"

#include <ft2build.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include FT_FREETYPE_H

#define SCALE 1.5 /* pixels per CSS pixel, so that it stays sharp on a slide */

const bool has_png = true;

typedef struct painter {
    dg_canvas canvas;
    FT_Face fonts[2]; /* plain and bold */
    long width, height;
    uint8_t *pixels; /* red, green, blue */
} painter;

static void blend(const painter *p, long x, long y, uint32_t colour, unsigned cover) {
    if (x < 0 || y < 0 || x >= p->width || y >= p->height)
        return;
    uint8_t *at = p->pixels + 3 * (y * p->width + x);
    for (int bits = 16; bits >= 0; bits -= 8, at++)
        *at = (uint8_t)((*at * (255 - cover) + (colour >> bits & 255) * cover) / 255);
}

static bool begin(dg_canvas *canvas, double width, double height, const char *title) {
    painter *p = (painter *)canvas;
    (void)title;
    p->width = lround(width * SCALE);
    p->height = lround(height * SCALE);
    p->pixels = calloc((size_t)(p->width * p->height), 3);
    return p->pixels;
}

static long pixel(double place, long limit) {
    const long rounded = lround(place * SCALE);
    return DG_MAX(DG_MIN(rounded, limit), 0);
}

static void fill(dg_canvas *canvas, dg_box box, uint32_t colour) {
    const painter *p = (painter *)canvas;
    const long left = pixel(box.x, p->width), right = pixel(box.x + box.width, p->width);
    const long top = pixel(box.y, p->height), bottom = pixel(box.y + box.height, p->height);
    for (long y = top; y < bottom; y++)
        for (long x = left; x < right; x++)
            blend(p, x, y, colour, 255);
}

/* A pixel is covered by as much as it lies within `radius` of the segment. */
static void stroke(const painter *p, dg_point a, dg_point b, double radius, uint32_t colour) {
    const double dx = b.x - a.x, dy = b.y - a.y, length = DG_MAX(dx * dx + dy * dy, 1e-9),
                 reach = radius + 1;
    const long left = pixel(DG_MIN(a.x, b.x) - reach, p->width),
               right = pixel(DG_MAX(a.x, b.x) + reach, p->width);
    const long top = pixel(DG_MIN(a.y, b.y) - reach, p->height),
               bottom = pixel(DG_MAX(a.y, b.y) + reach, p->height);
    for (long y = top; y < bottom; y++) {
        for (long x = left; x < right; x++) {
            const double px = ((double)x + 0.5) / SCALE - a.x, py = ((double)y + 0.5) / SCALE - a.y;
            const double along = DG_MAX(DG_MIN((px * dx + py * dy) / length, 1), 0),
                         ox = px - along * dx, oy = py - along * dy;
            const double cover = (radius - sqrt(ox * ox + oy * oy)) * SCALE + 0.5;
            if (cover > 0)
                blend(p, x, y, colour, (unsigned)(DG_MIN(cover, 1) * 255));
        }
    }
}

static void line(dg_canvas *canvas, const dg_point *points, size_t count, double width,
                 uint32_t colour) {
    for (size_t i = count > 1; i < count; i++)
        stroke((painter *)canvas, points[i - (count > 1)], points[i], width / 2, colour);
}

/* Returns the width, and paints only if `colour` is not NULL. */
static double set_letters(const painter *p, FT_Face font, dg_text words, dg_point at,
                          const uint32_t *colour) {
    const double start = at.x;
    while (words.at < words.end) {
        FT_Vector within = {(FT_Pos)((at.x - floor(at.x)) * 64), 0};
        FT_Set_Transform(font, NULL, &within);
        if (FT_Load_Char(font, dg_take_char(&words),
                         FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | (colour ? FT_LOAD_RENDER : 0)))
            continue;
        const FT_Bitmap *bitmap = &font->glyph->bitmap;
        for (long y = 0; colour && y < (long)bitmap->rows; y++)
            for (long x = 0; x < (long)bitmap->width; x++)
                blend(p, (long)floor(at.x) + font->glyph->bitmap_left + x,
                      lround(at.y) - font->glyph->bitmap_top + y, *colour,
                      bitmap->buffer[y * bitmap->pitch + x]);
        at.x += (double)font->glyph->advance.x / 64;
    }
    return at.x - start;
}

static void text(dg_canvas *canvas, dg_point at, dg_style style, const char *words) {
    const painter *p = (painter *)canvas;
    FT_Face font = p->fonts[style.bold];
    FT_Set_Char_Size(font, 0, lround(style.size * SCALE * 64), 72, 72);
    const double width = set_letters(p, font, dg_text_of(words), at, NULL);
    at = (dg_point){at.x * SCALE - width * (int)style.anchor / 2,
                    (at.y + 0.36 * style.size) * SCALE};
    set_letters(p, font, dg_text_of(words), at, &style.colour);
}

static void paint_shades(dg_canvas *canvas, dg_box box, const uint8_t *shades, size_t rows,
                         size_t cols) {
    const double width = box.width / (double)cols, height = box.height / (double)rows;
    uint32_t palette[DG_SHADES];
    for (int shade = 0; shade < DG_SHADES; shade++)
        palette[shade] = dg_shade_colour(shade);
    for (size_t r = 0; r < rows; r++) /* each a little too large, so that rounding leaves no gap */
        for (size_t c = 0; c < cols; c++)
            fill(canvas,
                 (dg_box){box.x + (double)c * width, box.y + (double)r * height, width + 0.01,
                          height + 0.01},
                 palette[shades[r * cols + c]]);
}

static FT_Face open_font(FT_Library library, bool is_bold) {
    static const struct {
        const char *stem, *bold; /* the second follows the stem in the bold font's name */
    } fonts[] = {{"/usr/share/fonts/truetype/dejavu/DejaVuSans", "-Bold"},
                 {"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans", "-Bold"},
                 {"/usr/share/fonts/dejavu/DejaVuSans", "-Bold"},
                 {"/usr/share/fonts/TTF/DejaVuSans", "-Bold"},
                 {"/usr/local/share/fonts/dejavu/DejaVuSans", "-Bold"},
                 {"/Library/Fonts/DejaVuSans", "-Bold"},
                 {"/System/Library/Fonts/Supplemental/Arial", " Bold"},
                 {"C:/Windows/Fonts/arial", "bd"}};
    const char *chosen = getenv("DUNGEON_FONT");
    FT_Face font;
    for (size_t i = 0; i < DG_COUNT(fonts); i++) {
        const char *usual = phrase("%s%s.ttf", fonts[i].stem, is_bold ? fonts[i].bold : "");
        if (!FT_New_Face(library, chosen ? chosen : usual, 0, &font))
            return font;
    }
    die("a PNG needs a font: install DejaVu Sans (Debian: fonts-dejavu-core), name a font file in "
        "DUNGEON_FONT, or write an .svg");
}

dungeon_status write_png(const dungeon_solution *solution, dg_showing showing, const char *name,
                         FILE *out) {
    FT_Library library;
    if (FT_Init_FreeType(&library))
        die("out of memory");
    painter p = {.canvas = {.begin = begin,
                            .fill = fill,
                            .line = line,
                            .text = text,
                            .shades = paint_shades},
                 .fonts = {open_font(library, false), open_font(library, true)}};
    const dungeon_status status = dg_draw_picture(solution, showing, name, &p.canvas);
    FT_Done_FreeType(library);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)p.width,
                       .height = (png_uint_32)p.height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    if (status == DUNGEON_OK && !png_image_write_to_stdio(&image, out, 0, p.pixels, 0, NULL) &&
        !ferror(out))
        die("cannot make the PNG: %s", image.message);
    free(p.pixels);
    return status;
}
