/* The parts that a picture is put together from. */
#pragma once

#include "draw/map.h"

typedef struct dg_picture {
    dg_canvas *canvas;
    dg_map map;
    dg_box box;    /* the map's */
    dg_point cell; /* a cell's size */
    bool labelled; /* a cell has room for its number or its symbol, in `font_size` */
    double font_size;
    bool has_symbols;  /* rather than numbers */
    bool frames_route; /* rather than draw it as a line */
    /* Cells are large enough for their labels to move to the corners, and leave the middle to the
     * route. */
    bool labels_give_way;
    bool is_board;  /* as in dg_draw_board, so the face writes the labels */
    size_t stage;   /* as in dg_board */
    bool is_midway; /* what the walk has taken or opened is gone */
} dg_picture;

/* A place in a cell, from 0 to 1 across and down it. */
static inline dg_point dg_in_cell(const dg_picture *p, size_t row, size_t col, double x, double y) {
    return (dg_point){p->box.x + ((double)col + x) * p->cell.x,
                      p->box.y + ((double)row + y) * p->cell.y};
}

/* The `how` of dg_write is a dg_anchor, with any of these added. */
enum { DG_BOLD = 4, DG_IS_MUTED = 8 };

/* Text in the colour of ink, or muted. */
static inline void dg_write(dg_canvas *canvas, dg_point at, double size, unsigned how,
                            const char *text) {
    const uint32_t colour = how & DG_IS_MUTED ? DG_MUTED : DG_INK;
    canvas->text(canvas, at, (dg_style){size, colour, how % DG_BOLD, how & DG_BOLD}, text);
}

/* A disc with a letter or a number on it: for the start, the goal, the alert or a stage. */
void dg_draw_badge(dg_canvas *canvas, dg_point at, double radius, uint32_t colour,
                   const char *text);
uint32_t dg_stage_colour(size_t number);

void dg_draw_frames(const dg_picture *p);
dungeon_status dg_draw_lanes(const dg_picture *p);
void dg_draw_route_badges(const dg_picture *p);

static inline bool dg_shows_things(const dg_picture *p) {
    return !dg_is_reduced(&p->map) && p->cell.x >= 4;
}

/* Where the route goes through the middle of a cell, it is plain that he has used it. */
static inline bool dg_crosses_out(const dg_picture *p) {
    return dg_shows_things(p) && !p->labels_give_way;
}

void dg_draw_under_route(const dg_picture *p);
void dg_draw_labels(const dg_picture *p); /* and icons; on a board, only those */

/* For one of DG_THINGS, or DG_ONE_WAY. */
void dg_draw_icon(dg_canvas *canvas, dg_point at, double size, uint32_t flag, uint32_t colour);
void dg_cross_out(dg_canvas *canvas, dg_point at, double reach);

void dg_draw_health(const dg_picture *p, dg_box box);

/* The legend and then a paragraph, from the box's corner and within its width. It returns the
 * height that they take. With a NULL canvas it only measures. */
double dg_draw_legend(const dg_picture *p, const char *paragraph, dg_box box, dg_canvas *canvas);
