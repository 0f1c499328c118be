/* Writes each stroke as JSON. */
#include "strokes.h"

static void put_length(dg_json *json, const char *key, double length) {
    fprintf(dg_json_value(json, key), "%.1f", length);
}

/* The colours that the page's theme has go by their names there. */
static dg_json *begin_stroke(dg_canvas *canvas, uint32_t colour) {
    dg_json *json = ((web_strokes *)canvas)->json;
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
    return json;
}

static void end_stroke(dg_json *json, const dg_point *points, size_t count) {
    dg_json_open(json, "points", '[');
    for (size_t i = 0; i < count; i++)
        fprintf(dg_json_value(json, NULL), "[%.1f,%.1f]", points[i].x, points[i].y);
    dg_json_close(json, ']');
    dg_json_close(json, '}');
}

static void fill(dg_canvas *canvas, dg_box box, uint32_t colour) {
    const dg_point corners[] = {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
    end_stroke(begin_stroke(canvas, colour), corners, DG_COUNT(corners));
}

static void line(dg_canvas *canvas, const dg_point *points, size_t count, double width,
                 uint32_t colour) {
    dg_json *json = begin_stroke(canvas, colour);
    put_length(json, "width", width);
    end_stroke(json, points, count);
}

static void text(dg_canvas *canvas, dg_point at, dg_style style, const char *words) {
    static const char *const anchors[] = {"left", "center", "right"};
    dg_json *json = begin_stroke(canvas, style.colour);
    dg_json_string(json, "text", words);
    put_length(json, "size", style.size);
    dg_json_bool(json, "bold", style.bold);
    dg_json_string(json, "align", anchors[style.anchor]);
    end_stroke(json, &at, 1);
}

/* A character for each shade, from 0 on. */
static void shades(dg_canvas *canvas, dg_box box, const uint8_t *list, size_t rows, size_t cols) {
    const dg_point corners[] = {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
    dg_json *json = begin_stroke(canvas, DG_PAPER);
    dg_json_count(json, "cols", cols);
    fputc('"', dg_json_value(json, "shades"));
    for (size_t i = 0; i < rows * cols; i++)
        fputc('0' + list[i], json->out);
    fputc('"', json->out);
    end_stroke(json, corners, DG_COUNT(corners));
}

/* Each layer is an array of its own, within the one that is open. */
static bool begin_layer(dg_canvas *canvas, double width, double height, const char *title) {
    dg_json *json = ((web_strokes *)canvas)->json;
    (void)width, (void)height, (void)title;
    if (json->depth > 1)
        dg_json_close(json, ']');
    dg_json_open(json, NULL, '[');
    return true;
}

web_strokes web_strokes_into(dg_json *json) {
    return (web_strokes){.canvas = {begin_layer, fill, line, text, shades}, .json = json};
}
