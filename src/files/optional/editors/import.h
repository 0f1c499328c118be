/* Turns the files of Tiled and LDtk into levels. docs/editors.md has the rules.
 *
 *     bytes ─document.c─▶ JSON ─tiled.c, ldtk.c─▶ things ─meanings.c, canvas.c─▶ cells
 *
 * A *thing* is an object, a tile or an IntGrid value. No list of them is kept: tiled.c and ldtk.c
 * walk the JSON once for each pass. A cell holds the index of a meaning in the reader's legend.
 *
 * A call that fails sets the importer's status. Later calls are then harmless, and loops end. */
#pragma once

#include <jansson.h>

#include "files/optional/optional.h"
#include "read/reader.h"

enum { DG_NO_MEANING = -1, DG_MEANS_0, DG_MEANS_WALL }; /* the first indexes of meanings */

/* The survey finds what has no meaning, and the sizes of things. The other passes paint. */
typedef enum dg_pass { DG_SURVEY, DG_WALLS, DG_SMALL_THINGS, DG_WIDE_THINGS } dg_pass;

/* In pixels or in cells. `right` and `bottom` lie just outside. */
typedef struct dg_box {
    double left, top, right, bottom;
} dg_box;

/* All that a legend can know a thing by. Any of it may be NULL or 0. */
typedef struct dg_traits {
    const char *class, *name;
    json_t *properties[3]; /* where two have one name, the earlier counts */
    int64_t number;        /* of a tile in Tiled, or an IntGrid value */
    int64_t id;            /* of an object in Tiled */
} dg_traits;

/* What a thing means, and what it is called. */
typedef struct dg_sense {
    int meaning;
    const char *entry; /* the name that a legend would give it */
    const char *label; /* for messages */
} dg_sense;

/* In pixels. It is turned clockwise about x,y, which lies at the given shares of its sides. */
typedef struct dg_shape {
    double x, y, width, height, pivot_x, pivot_y, degrees;
    bool is_ellipse, is_tile, is_flipped; /* the last also for a tile that is rotated */
    const char *unsupported; /* NULL, or why its cells are not known, as in "is a polygon" */
} dg_shape;

typedef struct dg_importer dg_importer;

typedef struct dg_layer {
    json_t *json;
    const char *name;
    int meaning; /* for the things in it that have none of their own */
    double x, y; /* of its corner, in pixels */
    double tile_width, tile_height;
    bool has_parallax;
    dg_sense (*sense_of_tile)(dg_importer *im, const struct dg_layer *layer, int64_t tile);
} dg_layer;

enum { DG_RECALLED_TILES = 4096 };

struct dg_importer {
    dg_reader reader;
    dungeon_status status;
    dg_file *file;
    json_t *root;
    json_t *documents; /* by path */
    json_t *entries;   /* the index of a meaning, by its name */
    json_t *unknowns;  /* how many things have no meaning, by the entry that they lack */
    json_t *texts;     /* as keys, which keeps them in memory */
    uint64_t bytes, work;

    dg_pass pass;
    double cell_width, cell_height; /* in pixels */
    int64_t finest_grid;            /* the greatest size that divides all tiles with a meaning */
    dg_box extent;                  /* the cells that hold all things */
    dg_box bounds, room;            /* the cells of the level, and of the part being painted */
    struct dg_painted *cells;       /* with a border of walls */
    struct dg_painted **covered;    /* the cells of one thing; it has room for all */
    size_t covered_count;
    uint32_t wide_count;
    struct dg_recalled {
        const json_t *layer;
        int64_t tile;
        dg_sense sense;
    } recalled[DG_RECALLED_TILES];
};

/* Goes through an array, which may be NULL, until the import fails. */
#define EACH_ITEM(im, item, array)                                                                 \
    for (size_t item##_index = 0; !(im)->status && ((item) = json_array_get(array, item##_index)); \
         item##_index++)

/* ---- document.c ---- */

void dg_refuse(dg_importer *im, const char *format, ...) DG_PRINTF(2, 3);
void dg_need_memory(dg_importer *im, bool had_memory);

/* Counts towards the limit on work. False once the import has failed. */
bool dg_spend(dg_importer *im, double work);

void dg_put(dg_importer *im, json_t *object, const char *key, json_t *value); /* takes the value */
const char *dg_keep(dg_importer *im, const char *text);                       /* a lasting copy */

/* The member of that name. One that is missing or null gives "", or `otherwise`. */
const char *dg_string(const json_t *object, const char *key);
double dg_number(dg_importer *im, const json_t *object, const char *key, double otherwise);
double dg_side(dg_importer *im, const json_t *object, const char *key); /* a whole 1 or more */

/* XML comes out in the shape of Tiled's JSON. The importer owns the result, which may be NULL. */
json_t *dg_parse_document(dg_importer *im, const char *path, dg_text bytes);
json_t *dg_load_document(dg_importer *im, const json_t *naming_document, const char *name);

/* ---- meanings.c ---- */

void dg_take_legend(dg_importer *im, const char *legend);
const dg_meaning *dg_meaning_at(const dg_importer *im, int index);

/* Both meanings as the parts of one, or DG_NO_MEANING with the reason in `why`. Wide cells of one
 * kind that touch count as one thing, so each `shade` gives a kind of its own with that meaning. */
int dg_combine(dg_importer *im, int a, int b, bool is_wide, unsigned shade, dungeon_error *why);

int dg_meaning_of_number(const dg_importer *im, int64_t number);
int dg_meaning_of_layer(dg_importer *im, const char *name, json_t *properties, int otherwise);
dg_sense dg_sense_of(dg_importer *im, const dg_layer *layer, const dg_traits *traits);

/* Fails if the survey has met things without a meaning. */
void dg_list_unknowns(dg_importer *im);

/* ---- canvas.c ---- */

void dg_place(dg_importer *im, const dg_layer *layer, dg_sense sense, dg_shape shape);
void dg_place_tile(dg_importer *im, const dg_layer *layer, int64_t tile, bool is_flipped, double x,
                   double y);

dg_box dg_around(dg_box a, dg_box b); /* the first may be empty */
dg_box dg_cells_in(const dg_importer *im, dg_box pixels);

/* Comes before the things of each part of a level. What lies in no room is wall. */
void dg_enter_room(dg_importer *im, dg_box cells, const char *name);

void dg_add_level(dg_importer *im, const char *name, dg_box cells,
                  void (*walk)(dg_importer *im, json_t *json), json_t *json);

/* ---- Each adds the levels of the root. ---- */

void dg_import_tiled(dg_importer *im);
void dg_import_ldtk(dg_importer *im, bool joins);
