/* Formats that are not read, but whose numbers would pass for cells. Each is refused by name. */
#include "read/reader.h"

enum { END_BYTES = 2048 }; /* at each end of the text, where a sign is looked for */

#define SPARSE \
    "a sparse matrix, which lists only some cells; save all of them, as with toarray() or full()"

#define TO_LEVEL_FILE "`dungeon show FILE --legend LEGEND -o FILE.level` makes a level file of it"

static const struct format {
    const char *start; /* NULL, or its first word */
    const char *signs; /* NULL, or words of which it has one */
    const char *what;
    bool is_editors; /* the command and Python read it */
} formats[] = {
    {.signs = "tiledversion tilewidth= \"tilewidth\"",
     .what = "a Tiled map; if it is a .tmx or in JSON, " TO_LEVEL_FILE,
     .is_editors = true},
    {.start = "{",
     .signs = "ldtk.io \"ldtk __cwid",
     .what = "an LDtk project; with --grid N or --join, " TO_LEVEL_FILE,
     .is_editors = true},
    {.start = "{",
     .signs = "\"ogmoversion\"",
     .what = "an Ogmo level, whose numbers name tiles; write each cell's gain or loss as CSV"},
    {.start = "[gd_scene", .what = "a Godot scene; write each cell's gain or loss as CSV"},
    {.start = "{",
     .signs = "\"featurecollection\" \"polygon\" \"linestring\"",
     .what = "GeoJSON, whose numbers are places; gdal_rasterize makes a raster of it"},
    {.start = "north: proj:",
     .signs = "south:",
     .what = "a GRASS ASCII raster; r.out.gdal format=AAIGrid writes an ESRI ASCII grid"},
    {.start = "dsaa",
     .what = "a Surfer grid, whose rows run upwards; gdal_translate -of AAIGrid makes an ESRI "
             "ASCII grid of it"},
    {.start = "p1 p2 p3",
     .what = "a Netpbm picture; gdal_translate -of AAIGrid makes an ESRI ASCII grid of it"},
    {.start = "%%matrixmarket", .signs = "coordinate", .what = SPARSE},
    {.start = "%%matrixmarket",
     .what = "a Matrix Market file, which lists cells by columns; load it with scipy.io.mmread, "
             "and save it with numpy.save"},
    {.start = "<compressed <coordinate compressed", .signs = "sparse", .what = SPARSE},
    {.signs = "dgcmatrix dgtmatrix sparsematrixcsc", .what = SPARSE},
    {.start = "#", .signs = "nnz:", .what = SPARSE},
};

/* As scipy and MATLAB print one: two lines like "(0, 2)  -5". */
static bool lists_places(dg_text text) {
    size_t found = 0;
    while (text.at < text.end && found < 2) {
        dg_text line = dg_trim(dg_take_line(&text)), place = line;
        if (!dg_take_group(&line, "(", ")") || !dg_is_space(dg_peek_char(line)))
            continue;
        place = (dg_text){place.at + 1, line.at - 1};
        const dg_text row = dg_take_word(&place, ","), col = dg_take_word(&place, ",");
        found += dg_starts_like_number(row) && dg_starts_like_number(col) && !dg_length(place) &&
                 dg_starts_like_number(dg_take_word(&line, "")) && !dg_length(line);
    }
    return found == 2;
}

static const struct format *find_format(dg_text text) {
    const dg_text head = dg_head_of(dg_skip_space(text), END_BYTES);
    const dg_text tail = {text.end - DG_MIN(dg_length(text) - dg_length(head), (size_t)END_BYTES),
                          text.end};
    dg_text rest = head;
    const dg_text first = dg_peek_char(head) == '{' ? dg_head_of(head, 1) : dg_take_word(&rest, "");
    const dg_text line_rest = dg_take_line(&rest);
    for (const struct format *f = formats; f < formats + DG_COUNT(formats); f++) {
        if (f->start && !dg_is_any(first, f->start))
            continue;
        /* A word as short as P2 could also name a column. */
        if (f->signs ? dg_contains_any(head, f->signs) || dg_contains_any(tail, f->signs)
                     : dg_length(first) > 4 || !dg_length(dg_trim(line_rest)))
            return f;
    }
    static const struct format sparse = {.what = SPARSE};
    return lists_places(head) ? &sparse : NULL;
}

bool dg_is_editors(dg_text text) {
    const struct format *f = find_format(text);
    return f && f->is_editors;
}

static bool claims_foreign(const dg_reader *reader) {
    return !reader->legend.is_insisted && find_format(reader->text);
}

static dungeon_status refuse_foreign(dg_reader *reader) {
    return DG_FAIL(reader->error, DUNGEON_BAD_INPUT, "this is %s", find_format(reader->text)->what);
}

const dg_form dg_foreign_form = {.claims = claims_foreign, .read = refuse_foreign};
