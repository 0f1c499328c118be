/* The parts that a picture is put together from. */
#pragma once

#include "draw/map.h"
#include "draw/showing.h"

enum { DG_INK = 0x16181c, DG_MUTED = 0x5b616b, DG_PAPER = 0xffffff, DG_ALERT = 0xffd23f };
enum { DG_MARGIN = 36, DG_LEGEND_LINE = 26 };

typedef struct dg_picture {
    dg_canvas *canvas;
    const dungeon_solution *solution;
    dg_showing showing;
    dg_map map;
    dg_box box;    /* the map's */
    dg_point cell; /* a cell's size */
    bool labelled; /* it has room for its number or its symbol, at this size: */
    double font_size;
    bool has_symbols; /* rather than numbers */
} dg_picture;

/* A place in a cell, from 0 to 1 across and down it. */
static inline dg_point dg_in_cell(const dg_picture *p, size_t row, size_t col, double x, double y) {
    return (dg_point){p->box.x + ((double)col + x) * p->cell.x,
                      p->box.y + ((double)row + y) * p->cell.y};
}

/* A lettered disc, for the start, the goal and the tightest cell; and one with a stage's number. */
void dg_draw_badge(dg_canvas *canvas, dg_point at, double radius, char letter);
void dg_draw_stage_badge(dg_canvas *canvas, dg_point at, double radius, size_t number);
uint32_t dg_stage_colour(size_t number);

/* A route under the classic rule goes over the labels, and one under free movement under them. */
void dg_draw_route(const dg_picture *p);
void dg_draw_lanes(const dg_picture *p);
void dg_draw_route_badges(const dg_picture *p);
void dg_cross_out(dg_canvas *canvas, dg_point at, double reach);

int dg_legend_lines(const dg_picture *p);
void dg_draw_legend(const dg_picture *p, double y);
void dg_draw_chart(dg_canvas *canvas, dg_box box, const dungeon_solution *solution);
