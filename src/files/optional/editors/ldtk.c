/* Walks an LDtk project, as its reference "LDtk Json structure" describes it. */
#include <math.h>

#include "files/optional/editors/import.h"

/* The definition in a list of them that has this `uid`, or this `value`; or NULL. */
static json_t *find(dg_importer *im, const json_t *list, const char *key, double wanted) {
    json_t *item;
    dg_spend(im, (double)json_array_size(list));
    EACH_ITEM(im, item, list) {
        if (dg_number(im, item, key, -1) == wanted)
            return item;
    }
    return NULL;
}

static json_t *definition_of(dg_importer *im, const json_t *layer) {
    const json_t *list = json_object_get(json_object_get(im->root, "defs"), "layers");
    return find(im, list, "uid", dg_number(im, layer, "layerDefUid", -2));
}

static double coordinate(dg_importer *im, const json_t *object, const char *key, size_t axis) {
    const json_t *number = json_array_get(json_object_get(object, key), axis);
    if (!json_is_number(number) || fabs(json_number_value(number)) > UINT32_MAX)
        dg_refuse(im, "a `%s` is missing, or is not two numbers of up to 32 bits", key);
    return im->status ? 0 : json_number_value(number);
}

/* ---- Layers ---- */

/* Of an IntGrid value. All tiles count as the value 0, and go by their layer. */
static dg_sense sense_of_value(dg_importer *im, const dg_layer *layer, int64_t value) {
    const json_t *values = json_object_get(definition_of(im, layer->json), "intGridValues");
    const char *name = dg_string(find(im, values, "value", (double)value), "identifier");
    return dg_sense_of(im, layer, &(dg_traits){.name = name, .number = value});
}

static void walk_values(dg_importer *im, const dg_layer *layer) {
    const json_t *values = json_object_get(layer->json, "intGridCsv"), *value;
    const double cols = dg_side(im, layer->json, "__cWid"),
                 rows = dg_side(im, layer->json, "__cHei");
    if (!values || (double)json_array_size(values) != rows * cols)
        dg_refuse(im,
                  "the layer `%s` lacks an `intGridCsv` of %.0f rows of %.0f values; save the "
                  "project with LDtk 0.8 or later",
                  layer->name, rows, cols);
    EACH_ITEM(im, value, values) {
        const double number = json_number_value(value), row = floor((double)value_index / cols);
        if (!json_is_number(value) || number < 0 || number > INT32_MAX || number != floor(number))
            dg_refuse(im, "a value in the layer `%s` is not a whole number", layer->name);
        else if (number > 0)
            dg_place_tile(im, layer, (int64_t)number, false,
                          ((double)value_index - row * cols) * layer->tile_width,
                          row * layer->tile_height);
    }
}

static void walk_layer(dg_importer *im, json_t *json, double x, double y) {
    const dg_text type = dg_text_of(dg_string(json, "__type"));
    const json_t *definition = definition_of(im, json), *item;
    dg_layer layer = {.json = json,
                      .name = dg_string(json, "__identifier"),
                      .x = x + dg_number(im, json, "__pxTotalOffsetX", 0),
                      .y = y + dg_number(im, json, "__pxTotalOffsetY", 0),
                      .has_parallax = dg_number(im, definition, "parallaxFactorX", 0) != 0 ||
                                      dg_number(im, definition, "parallaxFactorY", 0) != 0,
                      .sense_of_tile = sense_of_value};
    layer.tile_width = layer.tile_height = dg_side(im, json, "__gridSize");
    layer.meaning = dg_meaning_of_layer(im, layer.name, NULL, DG_NO_MEANING);
    if (!dg_is_any(type, "intgrid entities tiles autolayer"))
        dg_refuse(im, "the layer `%s` is of the unknown type `%s`", layer.name, type.at);
    if (dg_is_any(type, "intgrid"))
        walk_values(im, &layer);
    const bool takes_auto_tiles = dg_is_any(type, "autolayer") && layer.meaning > DG_MEANS_0;
    EACH_ITEM(im, item, json_object_get(json, takes_auto_tiles ? "autoLayerTiles" : "gridTiles")) {
        dg_place_tile(im, &layer, 0, dg_number(im, item, "f", 0) != 0,
                      coordinate(im, item, "px", 0), coordinate(im, item, "px", 1));
    }
    EACH_ITEM(im, item, json_object_get(json, "entityInstances")) {
        const dg_traits traits = {.class = dg_string(item, "__identifier"),
                                  .properties = {json_object_get(item, "fieldInstances")}};
        const dg_shape shape = {.x = coordinate(im, item, "px", 0),
                                .y = coordinate(im, item, "px", 1),
                                .width = dg_side(im, item, "width"),
                                .height = dg_side(im, item, "height"),
                                .pivot_x = coordinate(im, item, "__pivot", 0),
                                .pivot_y = coordinate(im, item, "__pivot", 1)};
        dg_place(im, &layer, dg_sense_of(im, &layer, &traits), shape);
    }
}

/* ---- Levels and worlds ---- */

static void walk_room(dg_importer *im, json_t *level, dg_box pixels) {
    const char *name = dg_string(level, "identifier"), *path = dg_string(level, "externalRelPath");
    json_t *layer;
    dg_enter_room(im, dg_cells_in(im, pixels), name);
    if (*path && !json_is_array(json_object_get(level, "layerInstances")))
        level = dg_load_document(im, im->root, path);
    if (!json_is_array(json_object_get(level, "layerInstances")))
        dg_refuse(im, "`%s` holds no layers", *path ? path : name);
    EACH_ITEM(im, layer, json_object_get(level, "layerInstances")) {
        walk_layer(im, layer, pixels.left, pixels.top);
    }
}

/* The editor shows a last row or column even if only a part of it lies in the level. */
static dg_box pixels_alone(dg_importer *im, const json_t *level) {
    return (dg_box){.right = ceil(dg_side(im, level, "pxWid") / im->cell_width) * im->cell_width,
                    .bottom =
                        ceil(dg_side(im, level, "pxHei") / im->cell_height) * im->cell_height};
}

static void walk_level(dg_importer *im, json_t *level) {
    walk_room(im, level, pixels_alone(im, level));
}

/* In a linear layout, a level lies against the one before it. */
static dg_box pixels_in_world(dg_importer *im, const json_t *world, const json_t *level,
                              dg_box before) {
    const dg_text layout = dg_text_of(dg_string(world, "worldLayout"));
    double x = dg_number(im, level, "worldX", 0), y = dg_number(im, level, "worldY", 0);
    if (dg_starts_with(layout, "linear")) {
        x = dg_is_any(layout, "linearhorizontal") ? before.right : 0;
        y = dg_is_any(layout, "linearvertical") ? before.bottom : 0;
    }
    return (dg_box){x, y, x + dg_side(im, level, "pxWid"), y + dg_side(im, level, "pxHei")};
}

static void walk_world(dg_importer *im, json_t *world) {
    json_t *levels = json_object_get(world, "levels"), *level;
    const double depth = dg_number(im, json_array_get(levels, 0), "worldDepth", 0);
    dg_box pixels = {0};
    EACH_ITEM(im, level, levels) {
        if (dg_number(im, level, "worldDepth", 0) != depth)
            dg_refuse(im,
                      "`%s` lies at another depth than the first level, so they cannot be joined",
                      dg_string(level, "identifier"));
        walk_room(im, level, pixels = pixels_in_world(im, world, level, pixels));
    }
}

static void add_levels(dg_importer *im, json_t *world, bool joins) {
    dg_box pixels = {0}, cells = {0};
    json_t *level;
    EACH_ITEM(im, level, json_object_get(world, "levels")) {
        pixels = joins ? pixels_in_world(im, world, level, pixels) : pixels_alone(im, level);
        cells = dg_around(cells, dg_cells_in(im, pixels));
        if (!joins)
            dg_add_level(im, dg_string(level, "identifier"), dg_cells_in(im, pixels), walk_level,
                         level);
    }
    if (joins && cells.left != cells.right)
        dg_add_level(im, dg_string(world, "identifier"), cells, walk_world, world);
}

/* The project is itself a world, unless it has several. NULL past the last. */
static json_t *world_at(const dg_importer *im, size_t index) {
    return index ? json_array_get(json_object_get(im->root, "worlds"), index - 1) : im->root;
}

void dg_import_ldtk(dg_importer *im, bool joins) {
    json_t *level;
    im->cell_width = im->cell_height = fmax(dg_number(im, im->root, "defaultGridSize", 16), 1);
    for (size_t i = 0; world_at(im, i); i++) {
        EACH_ITEM(im, level, json_object_get(world_at(im, i), "levels")) {
            walk_level(im, level);
            if (im->status == DUNGEON_BAD_INPUT) /* it comes up again when the level is painted */
                im->status = DUNGEON_OK;
        }
    }
    dg_list_unknowns(im);
    if (im->finest_grid)
        im->cell_width = im->cell_height = (double)im->finest_grid;
    for (size_t i = 0; !im->status && world_at(im, i); i++)
        add_levels(im, world_at(im, i), joins);
    if (!dg_grids_read(&im->reader))
        dg_refuse(im, "this LDtk project has no level");
}
