/* The canvas that writes SVG. */
#include "draw/draw.h"

/* To a tenth of a pixel, with a point whatever the locale. */
static dg_words px(double length) {
    const long tenths = (long)((length < 0 ? -length : length) * 10 + 0.5);
    return dg_words_of(tenths % 10 ? "%s%ld.%ld" : "%s%ld", length < 0 ? "-" : "", tenths / 10,
                       tenths % 10);
}

static void put_escaped(FILE *out, const char *text) {
    for (; *text; text++)
        if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
}

static dg_words box_attributes(dg_box box) {
    return dg_words_of("x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"", px(box.x).text,
                       px(box.y).text, px(box.width).text, px(box.height).text);
}

static bool begin(dg_canvas *canvas, double width, double height, const char *title) {
    fprintf(canvas->out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\" role=\"img\" font-family=\"DejaVu Sans, Verdana, sans-serif\">\n<title>",
            (int)width, (int)height, (int)width, (int)height);
    put_escaped(canvas->out, title);
    fputs("</title>\n", canvas->out);
    return true;
}

static void fill(dg_canvas *canvas, dg_box box, uint32_t colour) {
    fprintf(canvas->out, "<rect %s fill=\"#%06x\"/>\n", box_attributes(box).text, colour);
}

static void line(dg_canvas *canvas, const dg_point *points, size_t count, double width,
                 uint32_t colour) {
    if (count == 1) {
        fprintf(canvas->out, "<circle cx=\"%s\" cy=\"%s\" r=\"%s\" fill=\"#%06x\"/>\n",
                px(points->x).text, px(points->y).text, px(width / 2).text, colour);
        return;
    }
    for (size_t i = 0; i < count; i++)
        fprintf(canvas->out, "%s%s,%s", i ? " " : "<polyline points=\"", px(points[i].x).text,
                px(points[i].y).text);
    fprintf(canvas->out, "\" stroke-width=\"%s\" stroke=\"#%06x\"", px(width).text, colour);
    fputs(" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"/>\n", canvas->out);
}

static void text(dg_canvas *canvas, dg_point at, dg_style style, const char *words) {
    static const char *const anchors[] = {"start", "middle", "end"};
    fprintf(canvas->out,
            "<text x=\"%s\" y=\"%s\" font-size=\"%s\" fill=\"#%06x\" text-anchor=\"%s\"%s>",
            px(at.x).text, px(at.y + 0.36 * style.size).text, px(style.size).text, style.colour,
            anchors[style.anchor], style.bold ? " font-weight=\"bold\"" : "");
    put_escaped(canvas->out, words);
    fputs("</text>\n", canvas->out);
}

/* One path for each shade, of the runs of bins that have it. */
static void paint_shades(dg_canvas *canvas, dg_box box, const uint8_t *shades, size_t rows,
                         size_t cols) {
    fprintf(canvas->out,
            "<svg %s viewBox=\"0 -.5 %zu %zu\" preserveAspectRatio=\"none\" "
            "shape-rendering=\"crispEdges\">\n",
            box_attributes(box).text, cols, rows);
    for (int shade = 0; shade < DG_SHADES; shade++) {
        if (!memchr(shades, shade, rows * cols))
            continue;
        fprintf(canvas->out, "<path stroke=\"#%06x\" d=\"", dg_shade_colour(shade));
        for (size_t r = 0; r < rows; r++) {
            const uint8_t *row = shades + r * cols;
            for (size_t c = 0, pen = 0, run; c < cols; c += run + !run) {
                for (run = 0; c + run < cols && row[c + run] == shade;)
                    run++;
                if (run)
                    fprintf(canvas->out, "%c%zu %zuh%zu", pen ? 'm' : 'M', c - pen, pen ? 0 : r,
                            run);
                pen = run ? c + run : pen;
            }
        }
        fputs("\"/>\n", canvas->out);
    }
    fputs("</svg>\n", canvas->out);
}

dungeon_status dg_write_svg(const dungeon_solution *solution, dg_showing showing, const char *name,
                            FILE *out) {
    dg_canvas canvas = {.begin = begin,
                        .fill = fill,
                        .line = line,
                        .text = text,
                        .shades = paint_shades,
                        .out = out};
    DG_TRY(dg_draw_picture(solution, showing, name, &canvas));
    fputs("</svg>\n", out);
    return DUNGEON_OK;
}
