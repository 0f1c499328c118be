/* From an editor's file to an input. */
#include "files/optional/editors/import.h"

const bool dg_has_editors = true;

static void import_levels(dg_importer *im, const char *legend, bool joins) {
    dg_take_legend(im, legend ? legend : "");
    im->root = dg_parse_document(im, im->file->path ? im->file->path : "", im->file->bytes);
    const char *type = dg_string(im->root, "type");
    im->file->is_no_level = dg_is_any(dg_text_of(type), "tileset template");
    if (im->file->is_no_level)
        dg_refuse(im, "this is a %s, and no level; name a map that uses it", type);
    else if (json_object_get(im->root, "levels") || json_object_get(im->root, "worlds"))
        dg_import_ldtk(im, joins);
    else if (json_object_get(im->root, "orientation"))
        dg_import_tiled(im);
    else
        dg_refuse(im, "this is neither a Tiled map, which has an `orientation`, nor an LDtk "
                      "project, which has `levels`");
    if (!im->status)
        im->status = dg_finish_grids(&im->reader);
}

dungeon_status dg_import(dg_file *file, const dg_sink *sink, bool joins,
                         const dungeon_read_options *options, dungeon_input **input,
                         dungeon_error *error) {
    const dg_sink only_verifying = {.is_verifying = sink->is_verifying};
    dungeon_read_options without_legend = *options;
    without_legend.legend = NULL;
    DG_FREED dg_importer *im = NULL;
    DG_TRY(DG_NEW(im, 1, error));
    im->status = dg_open_reader(&im->reader, dg_text_of(""), &without_legend, dg_forms, error);
    im->reader.sink = &only_verifying;
    im->file = file;
    json_t **tables[] = {&im->documents, &im->entries, &im->unknowns, &im->texts};
    for (size_t i = 0; i < DG_COUNT(tables); i++)
        dg_need_memory(im, (*tables[i] = json_object()));
    if (!im->status)
        import_levels(im, options->legend, joins);
    if (!im->status) {
        *input = im->reader.input;
        im->reader.input = NULL;
    }
    for (size_t i = 0; i < DG_COUNT(tables); i++)
        json_decref(*tables[i]);
    dg_close_reader(&im->reader);
    return im->status;
}
