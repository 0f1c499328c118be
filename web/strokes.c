/* A canvas that lists what is drawn on it, for the page to paint. */
#include "bridge.h"

static dg_json *const json = &web_reply;

static void put_length(const char *key, double length) {
    fprintf(dg_json_value(json, key), "%.1f", length);
}

/* The colours that the page's theme has go by their names there. */
static void begin_stroke(uint32_t colour) {
    const struct {
        uint32_t colour;
        const char *name;
    } themed[] = {{DG_INK, "ink"},
                  {DG_MUTED, "muted"},
                  {DG_FAINT, "rule"},
                  {DG_PAPER, "paper"},
                  {DG_ALERT, "alert"},
                  {dg_shade_colour(DG_WALL_SHADE), "wall"},
                  {dg_shade_colour(DG_FADED_SHADE), "faded"}};
    const char *name = NULL;
    for (size_t i = 0; i < DG_COUNT(themed); i++)
        name = themed[i].colour == colour ? themed[i].name : name;
    dg_json_open(json, NULL, '{');
    dg_json_string(json, "colour", name ? name : dg_words_of("#%06x", colour).text);
}

static void end_stroke(const dg_point *points, size_t count) {
    dg_json_open(json, "points", '[');
    for (size_t i = 0; i < count; i++)
        fprintf(dg_json_value(json, NULL), "[%.1f,%.1f]", points[i].x, points[i].y);
    dg_json_close(json, ']');
    dg_json_close(json, '}');
}

static void fill(dg_canvas *canvas, dg_box box, uint32_t colour) {
    const dg_point corners[] = {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
    (void)canvas;
    begin_stroke(colour);
    end_stroke(corners, DG_COUNT(corners));
}

static void line(dg_canvas *canvas, const dg_point *points, size_t count, double width,
                 uint32_t colour) {
    (void)canvas;
    begin_stroke(colour);
    put_length("width", width);
    end_stroke(points, count);
}

static void text(dg_canvas *canvas, dg_point at, dg_style style, const char *words) {
    static const char *const anchors[] = {"left", "center", "right"};
    (void)canvas;
    begin_stroke(style.colour);
    dg_json_string(json, "text", words);
    put_length("size", style.size);
    dg_json_bool(json, "bold", style.bold);
    dg_json_string(json, "align", anchors[style.anchor]);
    end_stroke(&at, 1);
}

/* A character for each shade, from 0 on. */
static void shades(dg_canvas *canvas, dg_box box, const uint8_t *list, size_t rows, size_t cols) {
    const dg_point corners[] = {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
    (void)canvas;
    begin_stroke(DG_PAPER);
    dg_json_count(json, "cols", cols);
    fputc('"', dg_json_value(json, "shades"));
    for (size_t i = 0; i < rows * cols; i++)
        fputc('0' + list[i], json->out);
    fputc('"', json->out);
    end_stroke(corners, DG_COUNT(corners));
}

/* Each layer is an array of its own, within the one that is open. */
static bool begin_layer(dg_canvas *canvas, double width, double height, const char *title) {
    (void)canvas, (void)width, (void)height, (void)title;
    if (json->depth > 1)
        dg_json_close(json, ']');
    dg_json_open(json, NULL, '[');
    return true;
}

dg_canvas web_canvas = {begin_layer, fill, line, text, shades};
