/* Walks a Tiled map, as its references "TMX Map Format" and "JSON Map Format" describe it. */
#include <math.h>
#include <stdlib.h>
#include <zlib.h>

#include "files/optional/editors/import.h"

enum { TILE_BITS = 0x0fffffff }; /* the others say how it is flipped */

/* ---- Tilesets and templates ---- */

/* Neither a tileset nor a template may hand on to another, so there can be no circle of them. */
static json_t *load(dg_importer *im, const json_t *naming, const char *name, const char *type) {
    json_t *found = dg_load_document(im, naming, name);
    const bool is_tileset = !strcmp(type, "tileset");
    const json_t *content = is_tileset ? found : json_object_get(found, "object");
    if (json_object_get(content, is_tileset ? "source" : "template"))
        dg_refuse(im, "the %s `%s` names another, which could lead in a circle", type, name);
    if (!content || (*dg_string(found, "type") && strcmp(dg_string(found, "type"), type) != 0))
        dg_refuse(im, "`%s` is no %s", name, type);
    return found;
}

/* An object of the tiles by their IDs, which is how Tiled kept them before version 1.2. */
static json_t *index_tiles(dg_importer *im, json_t *tileset) {
    json_t *list = json_object_get(tileset, "tiles"), *tile;
    if (!json_is_array(list))
        return list;
    json_t *index = json_object();
    EACH_ITEM(im, tile, list) {
        dg_put(im, index, dg_words_of("%.0f", dg_number(im, tile, "id", 0)).text,
               json_incref(tile));
    }
    dg_put(im, tileset, "tiles", index);
    return json_object_get(tileset, "tiles");
}

static const char *class_of(const json_t *json) {
    return dg_string(json, *dg_string(json, "class") ? "class" : "type");
}

/* Gives the traits what they inherit from a tile, and returns its tileset. `document` is the map or
 * the template in which the number stands. */
static json_t *inherit(dg_importer *im, json_t *document, int64_t number, dg_traits *traits,
                       json_t **tile) {
    json_t *tileset = json_object_get(document, "tileset"), *next;
    json_t *list = json_object_get(document, "tilesets");
    dg_spend(im, (double)json_array_size(list));
    EACH_ITEM(im, next, list) {
        if (!next_index || dg_number(im, next, "firstgid", 1) <= (double)number)
            tileset = next;
    }
    const dg_words id = dg_words_of("%.0f", (double)number - dg_number(im, tileset, "firstgid", 1));
    if (!tileset || *id.text == '-')
        dg_refuse(im, "the tile %ld is in no tileset", (long)number);
    if (*dg_string(tileset, "source") && !im->status) {
        tileset = load(im, document, dg_string(tileset, "source"), "tileset");
        if (im->pass == DG_SURVEY && im->status == DUNGEON_BAD_INPUT)
            im->status = DUNGEON_OK; /* the rest can still be listed. The next pass fails. */
    }
    *tile = json_object_get(index_tiles(im, tileset), id.text);
    traits->number = document == im->root ? number : 0;
    traits->class = traits->class && *traits->class ? traits->class : class_of(*tile);
    traits->properties[2] = json_object_get(*tile, "properties");
    if (!traits->properties[2]) /* before version 1.2 */
        traits->properties[2] =
            json_object_get(json_object_get(tileset, "tileproperties"), id.text);
    return tileset;
}

/* ---- Layers of tiles ---- */

static dg_sense sense_of_tile(dg_importer *im, const dg_layer *layer, int64_t number) {
    dg_traits traits = {0};
    json_t *tile;
    inherit(im, im->root, number, &traits, &tile);
    return dg_sense_of(im, layer, &traits);
}

/* Each of these returns whether the data is sound, and holds exactly `count` tiles. */

static bool decode_csv(const char *text, uint32_t *tiles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        const unsigned long long tile = strtoull(text, &end, 10);
        if (end == text || tile > UINT32_MAX)
            return false;
        tiles[i] = (uint32_t)tile;
        text = end + strspn(end, " \t\r\n");
        text += *text == ',';
    }
    return !*text;
}

static bool decode_list(const json_t *list, uint32_t *tiles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        const json_t *number = json_is_object(item) ? json_object_get(item, "gid") : item;
        const double tile = json_number_value(number);
        if ((number && !json_is_number(number)) || tile < 0 || tile > UINT32_MAX ||
            tile != floor(tile))
            return false;
        tiles[i] = (uint32_t)tile;
    }
    return json_array_size(list) == count;
}

static bool decode_base64(dg_importer *im, const char *text, bool is_packed, uint32_t *tiles,
                          size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    DG_FREED unsigned char *bytes = dg_allocate(strlen(text), 1);
    unsigned char *out = (unsigned char *)tiles;
    size_t size = 0;
    dg_need_memory(im, bytes);
    for (uint32_t bits = 0, held = 0;
         bytes && *(text += strspn(text, " \t\r\n=")) && strchr(digits, *text); text++) {
        bits = (bits & 0xff) << 6 | (uint32_t)(strchr(digits, *text) - digits);
        if ((held += 6) >= 8)
            bytes[size++] = (unsigned char)(bits >> (held -= 8));
    }
    DG_OWNED(inflateEnd)
    z_stream z = {.next_in = bytes,
                  .avail_in = (unsigned)size,
                  .next_out = out,
                  .avail_out = (unsigned)(4 * count)};
    const bool is_sound = bytes && !*text &&
                          (is_packed ? inflateInit2(&z, MAX_WBITS + 32) == Z_OK &&
                                           inflate(&z, Z_FINISH) == Z_STREAM_END && !z.avail_out
                                     : size == 4 * count && memcpy(out, bytes, size));
    for (size_t i = 0; is_sound && i < count; i++, out += 4)
        tiles[i] = out[0] | (uint32_t)out[1] << 8 | (uint32_t)out[2] << 16 | (uint32_t)out[3] << 24;
    return is_sound;
}

/* `chunk` is the layer itself, unless the map is infinite. */
static void walk_tiles(dg_importer *im, const dg_layer *layer, const json_t *chunk) {
    const char *packing = dg_string(layer->json, "compression"), *text = dg_string(chunk, "data");
    const double cols = dg_side(im, chunk, "width"), rows = dg_side(im, chunk, "height");
    const double left = dg_number(im, chunk, "x", 0), top = dg_number(im, chunk, "y", 0);
    if (*packing && !dg_is_any(dg_text_of(packing), "zlib gzip"))
        dg_refuse(im,
                  "the layer `%s` is packed with %s; in the map's properties, set Tile Layer "
                  "Format to CSV or zlib",
                  layer->name, packing);
    if (!dg_spend(im, im->pass == DG_SURVEY ? rows * cols : 0))
        return;
    const size_t count = (size_t)(rows * cols);
    DG_FREED uint32_t *tiles = dg_allocate_zeroed(count, sizeof *tiles);
    const json_t *list = json_object_get(chunk, json_object_get(chunk, "data") ? "data" : "tiles");
    dg_need_memory(im, tiles);
    if (tiles && !(!*text ? decode_list(list, tiles, count)
                   : strcmp(dg_string(layer->json, "encoding"), "base64")
                       ? decode_csv(text, tiles, count)
                       : decode_base64(im, text, *packing, tiles, count)))
        dg_refuse(im, "the data of the layer `%s` is damaged, or is not %.0f rows of %.0f tiles",
                  layer->name, rows, cols);
    for (size_t i = 0; tiles && i < count && !im->status; i++) {
        const size_t row = i / (size_t)cols, col = i % (size_t)cols;
        if (tiles[i] & TILE_BITS)
            dg_place_tile(im, layer, tiles[i] & TILE_BITS, tiles[i] > TILE_BITS,
                          (left + (double)col) * layer->tile_width,
                          (top + (double)row) * layer->tile_height);
    }
}

/* ---- Objects ---- */

/* A tile object hangs from its tileset's alignment, and the tileset's offset grows with it. */
static void align(dg_importer *im, const json_t *tileset, const json_t *tile, dg_shape *s) {
    const dg_text alignment = dg_text_of(dg_string(tileset, "objectalignment"));
    const json_t *offset = json_object_get(tileset, "tileoffset"),
                 *image = json_object_get(tile, "image");
    double width = dg_number(im, tileset, "tilewidth", 1),
           height = dg_number(im, tileset, "tileheight", 1);
    width = dg_number(im, tile, "width",
                      dg_number(im, tile, "imagewidth", dg_number(im, image, "width", width)));
    height = dg_number(im, tile, "height",
                       dg_number(im, tile, "imageheight", dg_number(im, image, "height", height)));
    s->width = s->width != 0 ? s->width : width;
    s->height = s->height != 0 ? s->height : height;
    s->pivot_x = dg_contains_any(alignment, "right")         ? 1
                 : dg_is_any(alignment, "top center bottom") ? 0.5
                                                             : 0;
    s->pivot_y = dg_contains_any(alignment, "top")           ? 0
                 : dg_is_any(alignment, "left center right") ? 0.5
                                                             : 1;
    s->pivot_x -= dg_number(im, offset, "x", 0) / fmax(width, 1);
    s->pivot_y -= dg_number(im, offset, "y", 0) / fmax(height, 1);
}

static void walk_object(dg_importer *im, const dg_layer *layer, json_t *own) {
    static const char *const unsupported[] = {"is a polygon", "is a polyline", "is a capsule"};
    const char *template_name = dg_string(own, "template");
    json_t *template = *template_name ? load(im, im->root, template_name, "template") : NULL;
    json_t *usual = json_object_get(template, "object"), *tile;
    dg_traits traits = {
        .class = class_of(*class_of(own) ? own : usual),
        .name = dg_string(json_object_get(own, "name") ? own : usual, "name"),
        .properties = {json_object_get(own, "properties"), json_object_get(usual, "properties")},
        .id = (int64_t)dg_number(im, own, "id", 0)};
    dg_shape shape = {.x = dg_number(im, own, "x", 0),
                      .y = dg_number(im, own, "y", 0),
                      .width = dg_number(im, own, "width", dg_number(im, usual, "width", 0)),
                      .height = dg_number(im, own, "height", dg_number(im, usual, "height", 0)),
                      .degrees =
                          dg_number(im, own, "rotation", dg_number(im, usual, "rotation", 0))};
    for (int i = 0; i < 2; i++) {
        const json_t *ellipse = json_object_get(i ? usual : own, "ellipse");
        shape.is_ellipse |= ellipse && !json_is_false(ellipse);
        for (size_t k = 0; k < DG_COUNT(unsupported); k++)
            if (json_object_get(i ? usual : own, unsupported[k] + strlen("is a ")))
                shape.unsupported = unsupported[k];
    }
    const bool has_own_tile = json_object_get(own, "gid");
    const uint32_t gid = (uint32_t)(int64_t)dg_number(im, has_own_tile ? own : usual, "gid", 0);
    if (gid & TILE_BITS) {
        shape.is_flipped = gid > TILE_BITS || shape.degrees != 0;
        const json_t *tileset =
            inherit(im, has_own_tile ? im->root : template, gid & TILE_BITS, &traits, &tile);
        align(im, tileset, tile, &shape);
    }
    dg_place(im, layer, dg_sense_of(im, layer, &traits), shape);
}

/* ---- The map ---- */

static bool is_infinite(const dg_importer *im) {
    const json_t *flag = json_object_get(im->root, "infinite");
    return json_is_true(flag) || json_number_value(flag) != 0;
}

static void walk_layers(dg_importer *im, const dg_layer *group) { // NOLINT(misc-no-recursion)
    json_t *json, *item;
    EACH_ITEM(im, json, json_object_get(group->json, "layers")) {
        const dg_text type = dg_text_of(dg_string(json, "type"));
        dg_layer layer = *group;
        layer.json = json;
        layer.name = dg_string(json, "name");
        layer.meaning = dg_meaning_of_layer(im, layer.name, json_object_get(json, "properties"),
                                            group->meaning);
        layer.x += dg_number(im, json, "offsetx", 0);
        layer.y += dg_number(im, json, "offsety", 0);
        layer.has_parallax |=
            dg_number(im, json, "parallaxx", 1) != 1 || dg_number(im, json, "parallaxy", 1) != 1;
        if (dg_is_any(type, "imagelayer") && layer.meaning > DG_MEANS_0)
            dg_refuse(im, "the layer `%s` is a picture, so it can mean only 0", layer.name);
        if (!dg_is_any(type, "tilelayer objectgroup imagelayer group"))
            dg_refuse(im, "the layer `%s` is of the unknown type `%s`", layer.name, type.at);
        const bool is_chunked =
            json_object_get(json, "chunks") ||
            (is_infinite(im) && !json_object_get(json, "data") && !json_object_get(json, "tiles"));
        if (dg_is_any(type, "tilelayer") && !is_chunked)
            walk_tiles(im, &layer, json);
        EACH_ITEM(im, item, json_object_get(json, "chunks")) {
            walk_tiles(im, &layer, item);
        }
        EACH_ITEM(im, item, json_object_get(json, "objects")) {
            walk_object(im, &layer, item);
        }
        walk_layers(im, &layer);
    }
}

static void walk_map(dg_importer *im, json_t *map) {
    dg_enter_room(im, im->bounds, "");
    walk_layers(im, &(dg_layer){.json = map,
                                .meaning = DG_NO_MEANING,
                                .tile_width = im->cell_width,
                                .tile_height = im->cell_height,
                                .sense_of_tile = sense_of_tile});
}

void dg_import_tiled(dg_importer *im) {
    json_t *map = im->root;
    if (strcmp(dg_string(map, "orientation"), "orthogonal") != 0)
        dg_refuse(im, "this Tiled map is %s, and only orthogonal ones are read",
                  dg_string(map, "orientation"));
    im->cell_width = dg_side(im, map, "tilewidth");
    im->cell_height = dg_side(im, map, "tileheight");
    walk_map(im, map);
    dg_list_unknowns(im);
    dg_box cells = im->extent;
    if (!is_infinite(im))
        cells = (dg_box){.right = dg_side(im, map, "width"), .bottom = dg_side(im, map, "height")};
    if (cells.left == cells.right)
        dg_refuse(im, "this infinite map is empty");
    if (cells.left != 0 || cells.top != 0)
        dg_note(&im->reader, "the map is infinite, and its cell 0,0 is the tile at x %.0f, y %.0f",
                cells.left + 0.0, cells.top + 0.0);
    if (!im->status)
        dg_add_level(im, "", cells, walk_map, map);
}
