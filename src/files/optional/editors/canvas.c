/* Paints things onto the cells of a level: first the walls, then the small things, and last the
 * wide ones, which must know what lies under them. */
#include <math.h>
#include <stdlib.h>

#include "files/optional/editors/import.h"

enum { MOST_CELLS = 1 << 22, SHADES = 64, FIRST_WIDE_ID = 1 << 16 };

/* A centre that lies on a thing's left or top edge is inside it, and on its other edges it is not.
 */
#define NUDGE 1e-6

typedef struct dg_painted {
    const char *wide_label, *label; /* of the first wide thing on it, and of the last other one */
    uint32_t wide;                  /* 0, or which thing the first of those is */
    uint16_t meaning;
    uint16_t shade; /* as in dg_combine: wide things that touch have different ones */
    bool is_in_room, has_tile;
    bool is_unreached; /* by the flood in is_in_one_piece */
    bool only_costs;   /* its wide thing does */
} cell;

static size_t stride_of(const dg_importer *im) {
    return (size_t)(im->bounds.right - im->bounds.left) + 2;
}

static cell *cell_at(const dg_importer *im, double x, double y) {
    return im->cells + (size_t)(y - im->bounds.top + 1) * stride_of(im) +
           (size_t)(x - im->bounds.left + 1);
}

/* The sides count clockwise from the right. */
static cell *neighbour(const dg_importer *im, cell *c, size_t side) {
    const size_t step = side % 2 ? stride_of(im) : 1;
    return side % 4 < 2 ? c + step : c - step;
}

static dungeon_place place_of(const dg_importer *im, const cell *c) {
    const size_t index = (size_t)(c - im->cells);
    return (dungeon_place){index / stride_of(im) - 1, index % stride_of(im) - 1};
}

static dg_words words_for(const dg_importer *im, const cell *c) {
    return dg_words_of("%zu,%zu", place_of(im, c).row, place_of(im, c).col);
}

/* ---- The cells that a shape covers ---- */

dg_box dg_around(dg_box a, dg_box b) {
    a = a.left == a.right ? b : a;
    return (dg_box){fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right),
                    fmax(a.bottom, b.bottom)};
}

/* Those whose centres lie in the box. Across a box too thin to hold any, that of its own centre. */
dg_box dg_cells_in(const dg_importer *im, dg_box pixels) {
    const double width = im->cell_width, height = im->cell_height;
    dg_box cells = {
        ceil(pixels.left / width - 0.5 - NUDGE), ceil(pixels.top / height - 0.5 - NUDGE),
        ceil(pixels.right / width - 0.5 - NUDGE), ceil(pixels.bottom / height - 0.5 - NUDGE)};
    if (cells.left >= cells.right)
        cells.right = 1 + (cells.left = floor((pixels.left + pixels.right) / 2 / width + NUDGE));
    if (cells.top >= cells.bottom)
        cells.bottom = 1 + (cells.top = floor((pixels.top + pixels.bottom) / 2 / height + NUDGE));
    return cells;
}

/* Makes the shape's x,y its centre, in the level's pixels. Returns the cells around it. */
static dg_box centre_shape(const dg_importer *im, const dg_layer *layer, dg_shape *s) {
    const double cosine = cos(s->degrees * M_PI / 180), sine = sin(s->degrees * M_PI / 180);
    const double along = (0.5 - s->pivot_x) * s->width, down = (0.5 - s->pivot_y) * s->height;
    const double reach_x = (fabs(s->width * cosine) + fabs(s->height * sine)) / 2,
                 reach_y = (fabs(s->width * sine) + fabs(s->height * cosine)) / 2;
    s->x = layer->x + s->x + along * cosine - down * sine;
    s->y = layer->y + s->y + along * sine + down * cosine;
    return dg_cells_in(im,
                       (dg_box){s->x - reach_x, s->y - reach_y, s->x + reach_x, s->y + reach_y});
}

/* Whether a centred shape holds the centre of one of the cells around it. */
static bool holds_centre(const dg_importer *im, const dg_shape *s, double col, double row) {
    if (!s->is_ellipse && fmod(s->degrees, 90) == 0)
        return true;
    const double cosine = cos(s->degrees * M_PI / 180), sine = sin(s->degrees * M_PI / 180);
    const double x = (col + 0.5) * im->cell_width - s->x, y = (row + 0.5) * im->cell_height - s->y;
    const double along = 2 * fabs(x * cosine + y * sine), down = 2 * fabs(y * cosine - x * sine);
    if (along > fabs(s->width) || down > fabs(s->height))
        return false;
    return !s->is_ellipse || hypot(along / s->width, down / s->height) <= 1;
}

/* Lists the cells of the room that lie in the box, and in the shape too unless that is NULL.
 * Returns how many it looked at. */
static size_t cover(dg_importer *im, dg_box box, const dg_shape *shape) {
    const double left = fmax(box.left, im->room.left), top = fmax(box.top, im->room.top);
    const size_t cols = (size_t)fmax(fmin(box.right, im->room.right) - left, 0),
                 rows = (size_t)fmax(fmin(box.bottom, im->room.bottom) - top, 0);
    im->covered_count = 0;
    for (size_t down = 0; down < rows && !im->status; down++) {
        for (size_t across = 0; across < cols; across++) {
            const double col = left + (double)across, row = top + (double)down;
            if (!shape || holds_centre(im, shape, col, row))
                im->covered[im->covered_count++] = cell_at(im, col, row);
        }
    }
    return rows * cols;
}

/* ---- Painting ---- */

static bool is_used_up(const dg_meaning *m) {
    return m->kind.flags & DG_FIRST_ENTRY || (m->value && !(m->kind.flags & DUNGEON_AGAIN));
}

static bool only_costs(const dg_meaning *m) {
    return m->value <= 0 && !(m->kind.flags & (DUNGEON_KEY | DUNGEON_REQUIRED));
}

/* Such tiles, like water, are often painted on under the walls. */
static bool is_ground(const dg_meaning *m) {
    return only_costs(m) && !m->is_end[DG_START] && !m->is_end[DG_GOAL] &&
           !(m->kind.flags & (DUNGEON_DOOR | DUNGEON_PORTAL | DUNGEON_LANDING));
}

/* Floods the covered cells from the first. Their own list serves as the queue. */
static bool is_in_one_piece(dg_importer *im) {
    size_t reached = 1;
    for (size_t i = 1; i < im->covered_count; i++)
        im->covered[i]->is_unreached = true;
    for (size_t i = 0; i < 4 * reached; i++) {
        cell *next = neighbour(im, im->covered[i / 4], i % 4);
        if (next->is_unreached)
            im->covered[reached++] = next;
        next->is_unreached = false;
    }
    return reached == im->covered_count;
}

/* The lowest above 0 that no cell beside the covered ones has. */
static uint16_t choose_shade(const dg_importer *im) {
    uint64_t taken = 1;
    for (size_t i = 0; i < 4 * im->covered_count; i++) {
        const cell *c = neighbour(im, im->covered[i / 4], i % 4);
        taken |= c->shade < SHADES - 1 ? 1ULL << c->shade : 0;
    }
    return (uint16_t)__builtin_ctzll(~taken);
}

static void refuse_overlap(dg_importer *im, const char *one, const char *other, const cell *c) {
    dg_refuse(im,
              "%s and %s overlap only in part, at %s, so they cannot each be used up whole; "
              "move one, or give them the same cells",
              one, other, words_for(im, c).text);
}

/* Adds a thing's meaning to a cell. `wide` and `shade` are 0 for a small thing. */
static void paint(dg_importer *im, cell *c, dg_sense sense, uint32_t wide, uint16_t shade) {
    const char *under = c->label ? c->label : c->wide_label ? c->wide_label : "`0`";
    const bool has_used_up_thing = is_used_up(dg_meaning_at(im, c->meaning));
    dungeon_error why;
    if (c->meaning == sense.meaning && !wide && !has_used_up_thing)
        return;
    if (wide && !c->wide) {
        /* What is used up by itself needs a shade that no neighbour has, as on a chessboard. */
        const size_t square = (place_of(im, c).row + place_of(im, c).col) % 2;
        c->shade = has_used_up_thing ? (uint16_t)(SHADES + square) : shade;
        c->wide = wide;
        c->wide_label = sense.label;
        c->only_costs = only_costs(dg_meaning_at(im, sense.meaning));
    } else {
        c->label = sense.label;
    }
    const int both = dg_combine(im, c->meaning, sense.meaning, wide, c->shade, &why);
    if (both == DG_NO_MEANING)
        dg_refuse(im, "%s and %s share the cell %s, which then %s", under, sense.label,
                  words_for(im, c).text, why.message);
    else
        c->meaning = (uint16_t)both;
}

/* Paints the covered cells that are no walls, if this is the thing's pass. */
static void paint_thing(dg_importer *im, dg_sense sense, bool is_tile) {
    const dg_meaning m = *dg_meaning_at(im, sense.meaning);
    const cell *corner = *im->covered;
    size_t open = 0;
    for (size_t i = 0; i < im->covered_count; i++)
        if (im->covered[i]->meaning != DG_MEANS_WALL)
            im->covered[open++] = im->covered[i];
    im->covered_count = open;
    if (!open && !(is_tile && is_ground(&m)))
        dg_refuse(im, "%s lies wholly in walls, at %s", sense.label, words_for(im, corner).text);
    const bool joins_its_like = m.kind.flags & DUNGEON_WIDE; /* by the legend */
    const bool is_wide = joins_its_like || (open > 1 && is_used_up(&m));
    if (!open || is_wide != (im->pass == DG_WIDE_THINGS))
        return;
    uint32_t wide = 0;
    uint16_t shade = 0;
    if (joins_its_like) {
        wide = shade = (uint16_t)(SHADES + sense.meaning);
    } else if (is_wide) {
        wide = FIRST_WIDE_ID + im->wide_count++;
        shade = choose_shade(im);
        if (!is_in_one_piece(im))
            dg_refuse(im, "%s, at %s, covers cells that do not touch, so it cannot be one thing",
                      sense.label, words_for(im, corner).text);
    }
    const cell first = **im->covered;
    for (size_t i = 0; i < open && !im->status; i++) {
        cell *c = im->covered[i];
        if (c->wide != first.wide || (c->wide && c->meaning != first.meaning))
            refuse_overlap(im, sense.label, c->wide ? c->wide_label : first.wide_label, c);
        paint(im, c, sense, wide, shade);
        if (m.kind.flags & (DG_GATES | DUNGEON_REQUIRED) && !im->status)
            im->status = dg_label_cell(&im->reader, place_of(im, c), sense.label);
    }
}

static void survey(dg_importer *im, dg_sense sense, const dg_shape *shape, dg_box cells) {
    im->extent = dg_around(im->extent, cells);
    if (sense.meaning == DG_NO_MEANING)
        dg_put(im, im->unknowns, sense.entry,
               json_real(dg_number(im, im->unknowns, sense.entry, 0) + 1));
    for (int64_t size = (int64_t)shape->width;
         shape->is_tile && sense.meaning > DG_MEANS_0 && size;) {
        const int64_t rest = im->finest_grid % size; /* Euclid's greatest common divisor */
        im->finest_grid = size;
        size = rest;
    }
}

void dg_place(dg_importer *im, const dg_layer *layer, dg_sense sense, dg_shape shape) {
    const bool is_thing = sense.meaning > DG_MEANS_WALL;
    if (im->status || (im->pass > DG_WALLS && !is_thing))
        return;
    const dg_box cells = centre_shape(im, layer, &shape);
    if (im->pass == DG_SURVEY) {
        survey(im, sense, &shape, cells);
        return;
    }
    if (sense.meaning != DG_MEANS_0 && (shape.unsupported || layer->has_parallax))
        dg_refuse(im, "%s %s, so it can mean only 0", sense.label,
                  shape.unsupported ? shape.unsupported : "moves by parallax");
    const dungeon_kind kind = dg_meaning_at(im, DG_MAX(sense.meaning, DG_MEANS_0))->kind;
    if (shape.is_flipped && (kind.enter || kind.leave))
        dg_refuse(im, "%s is flipped or rotated, so its way is unclear; use a tile for each way",
                  sense.label);
    if (!shape.is_tile && sense.meaning == DG_MEANS_0)
        return;
    dg_spend(im, (double)cover(im, cells, &shape));
    if (!im->covered_count)
        cover(im, dg_cells_in(im, (dg_box){shape.x, shape.y, shape.x, shape.y}), NULL);
    if (is_thing && !im->covered_count)
        dg_refuse(im, "%s lies outside the map", sense.label);
    if (im->pass > DG_WALLS && !im->status)
        paint_thing(im, sense, shape.is_tile);
    for (size_t i = 0; im->pass == DG_WALLS && i < im->covered_count; i++) {
        im->covered[i]->has_tile |= shape.is_tile;
        if (sense.meaning == DG_MEANS_WALL)
            im->covered[i]->meaning = DG_MEANS_WALL;
    }
}

void dg_place_tile(dg_importer *im, const dg_layer *layer, int64_t tile, bool is_flipped, double x,
                   double y) {
    struct dg_recalled *r = &im->recalled[(uint64_t)tile % DG_RECALLED_TILES];
    if (r->layer != layer->json || r->tile != tile)
        *r = (struct dg_recalled){layer->json, tile, layer->sense_of_tile(im, layer, tile)};
    dg_place(im, layer, r->sense,
             (dg_shape){.x = x,
                        .y = y,
                        .width = layer->tile_width,
                        .height = layer->tile_height,
                        .is_tile = true,
                        .is_flipped = is_flipped});
}

/* ---- Levels ---- */

void dg_enter_room(dg_importer *im, dg_box cells, const char *name) {
    im->room = cells;
    if (im->pass != DG_WALLS)
        return;
    cover(im, cells, NULL);
    for (size_t i = 0; i < im->covered_count; i++) {
        if (im->covered[i]->is_in_room)
            dg_refuse(im, "`%s` overlaps another level, so they cannot be joined", name);
        *im->covered[i] = (cell){.is_in_room = true};
    }
}

/* The entry for the tile 0 covers the cells that have no tile in any layer. */
static void fill_empty_cells(dg_importer *im, size_t count) {
    const int meaning = dg_meaning_of_number(im, 0);
    for (cell *c = im->cells; meaning != DG_NO_MEANING && c < im->cells + count; c++)
        if (!c->has_tile && c->meaning == DG_MEANS_0)
            c->meaning = (uint16_t)meaning;
}

/* A thing on part of a wide one cuts that into pieces. That is allowed only where he need never
 * enter two of them: if it only costs him, and both sides of the cut are open ground. */
static void check_cut(dg_importer *im, cell *a, size_t side) {
    cell *b = neighbour(im, a, side);
    if (a->wide != b->wide || a->meaning == b->meaning)
        return;
    const bool is_first = a->label && a->label != b->label;
    const char *other = is_first ? a->label : b->label ? b->label : "`0`";
    bool is_harmless = a->only_costs;
    for (size_t i = 0; i < 4; i++) {
        const cell *beside = neighbour(im, i < 2 ? a : b, side + 1 + i % 2 * 2);
        is_harmless &= beside->meaning != DG_MEANS_WALL && beside->wide != a->wide;
    }
    if (is_harmless)
        dg_note(&im->reader, "%s covers a part of %s, and he pays for each part that he enters",
                dg_quoted(dg_text_of(other)).text, dg_quoted(dg_text_of(a->wide_label)).text);
    else
        refuse_overlap(im, other, a->wide_label, is_first ? a : b);
}

static void add_cells(dg_importer *im, size_t rows, size_t cols) {
    dg_reader *reader = &im->reader;
    reader->open.rows = rows;
    reader->open.cols = cols;
    for (size_t i = 0; i < rows * cols && !im->status; i++) {
        cell *c = im->cells + (i / cols + 1) * stride_of(im) + i % cols + 1;
        const int32_t tile = DG_FIRST_NAMED_TILE + c->meaning;
        im->status = dg_spool_append(&reader->input->cells, &tile, sizeof tile, reader->error);
        for (size_t side = 0; c->wide && side < 2; side++)
            check_cut(im, c, side);
    }
}

void dg_add_level(dg_importer *im, const char *name, dg_box cells,
                  void (*walk)(dg_importer *im, json_t *json), json_t *json) {
    const double rows = cells.bottom - cells.top, cols = cells.right - cells.left;
    if (rows * cols > MOST_CELLS)
        dg_refuse(im, "the level has %.0fx%.0f cells, and the limit is %d in all", rows, cols,
                  MOST_CELLS);
    const size_t count =
        dg_spend(im, im->status ? 0 : rows * cols) ? (size_t)((rows + 2) * (cols + 2)) : 0;
    im->bounds = cells;
    im->cells = dg_allocate(count, sizeof(cell));
    im->covered = dg_allocate(count, sizeof(cell *));
    dg_need_memory(im, im->cells && im->covered);
    for (size_t i = 0; i < count && !im->status; i++)
        im->cells[i] = (cell){.meaning = DG_MEANS_WALL};
    memset(im->recalled, 0, sizeof im->recalled); /* some may be left from a failure */
    dg_begin_level(&im->reader, NULL, dg_text_of(name));
    for (im->pass = DG_WALLS; im->pass <= DG_WIDE_THINGS && !im->status; im->pass++) {
        walk(im, json);
        if (im->pass == DG_WALLS)
            fill_empty_cells(im, count);
    }
    if (!im->status)
        add_cells(im, (size_t)rows, (size_t)cols);
    free(im->cells);
    free(im->covered);
    if (im->status && *name && !dg_is_verifying(&im->reader))
        dg_prefix_error(im->reader.error, "in `%s`, ", dg_quoted(dg_text_of(name)).text);
    im->status = dg_spoil_open_level(&im->reader, im->status, im->reader.text.at);
    if (!im->status)
        im->status = dg_end_grid(&im->reader);
}
