/* The front of draw/: a solution on a terminal, or on a canvas. SVG is the canvas here, and PNG the
 * command's. Lengths are in CSS pixels. */
#pragma once

#include "explain/explain.h"

/* Zeroed, it is the cells with the best route and the answer. */
typedef struct dg_showing {
    bool needs;                      /* in place of the cells' values */
    bool hides_answer;               /* and all that hints at it, for a handout */
    const dungeon_solution *walk;    /* NULL, or a route to draw in place of the best */
    const dungeon_solution *attempt; /* NULL, or what dg_find_attempt gave */
} dg_showing;

typedef struct dg_terminal {
    FILE *out;
    size_t width; /* 20 or more */
    bool colour, unicode;
} dg_terminal;

dungeon_status dg_draw_on_terminal(const dungeon_solution *solution, dg_showing showing,
                                   const dg_terminal *terminal);

/* Losses are red and gains blue, which people with any common colour blindness tell apart. */
enum {
    DG_ZERO_SHADE = 20, /* 0 is the worst loss, and twice this the best gain */
    DG_WALL_SHADE = 2 * DG_ZERO_SHADE + 1,
    DG_FADED_SHADE, /* he cannot reach it, or it has no need */
    DG_SHADES
};

/* A canvas with a theme of its own can put its colours in place of these. */
enum {
    DG_INK = 0x16181c,
    DG_MUTED = 0x5b616b,
    DG_FAINT = 0xd4d7dc,
    DG_PAPER = 0xffffff,
    DG_ALERT = 0xffd23f
};

uint32_t dg_shade_colour(int shade); /* as 0xRRGGBB */

typedef struct dg_point {
    double x, y;
} dg_point;

typedef struct dg_box {
    double x, y, width, height;
} dg_box;

typedef enum dg_anchor { DG_FROM_START, DG_CENTRED, DG_FROM_END } dg_anchor;

typedef struct dg_style {
    double size;
    uint32_t colour;
    dg_anchor anchor;
    bool bold;
} dg_style;

typedef struct dg_canvas dg_canvas;

struct dg_canvas {
    /* False if there is no room. `title` is for those who cannot see the picture. */
    bool (*begin)(dg_canvas *canvas, double width, double height, const char *title);
    void (*fill)(dg_canvas *canvas, dg_box box, uint32_t colour);
    /* With round ends and joints, so a line of one point is a disc. */
    void (*line)(dg_canvas *canvas, const dg_point *points, size_t count, double width,
                 uint32_t colour);
    /* Printable UTF-8, centred on `at` from top to bottom. */
    void (*text)(dg_canvas *canvas, dg_point at, dg_style style, const char *text);
    /* Rows of shades, stretched over the box. */
    void (*shades)(dg_canvas *canvas, dg_box box, const uint8_t *shades, size_t rows, size_t cols);
    FILE *out; /* for a canvas that writes each shape as it comes */
};

/* The map with its route and a legend, and below it the health along the way. `name` may be NULL.
 */
dungeon_status dg_draw_picture(const dungeon_solution *solution, dg_showing showing,
                               const char *name, dg_canvas *canvas);

dungeon_status dg_write_svg(const dungeon_solution *solution, dg_showing showing, const char *name,
                            FILE *out);

/* ---- Parts of that picture, for a face that writes the cells' labels itself ---- */

/* Its cell 0,0 begins at the point 0,0. */
typedef struct dg_board {
    double side;                /* of a cell */
    bool labelled, has_symbols; /* each cell shows its number; or its symbol */
    size_t stage;               /* 0, or the number of one that stands out from the rest */
    double width;               /* of the legend and the chart */
} dg_board;

/* It begins the canvas four times, with no size: for what goes under the labels, for what goes
 * over them, for the legend, and for the chart of health. */
dungeon_status dg_draw_board(const dungeon_solution *solution, dg_showing showing, dg_board board,
                             dg_canvas *canvas);
