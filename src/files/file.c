/* A plain file is mapped. What comes down a pipe or is unpacked goes into a spool first, since a
 * grid is solved from its end. */
#include <errno.h>

#include "files/optional/optional.h"

static dungeon_status cannot(const char *what, dg_file *file, dungeon_error *error) {
    file->failure = errno;
    return DG_FAIL(error, DUNGEON_IO_ERROR, "cannot %s: %s", what, strerror(errno));
}

dungeon_status dg_keep_piece(dg_file *file, const char *bytes, size_t count, bool *is_hopeless,
                             dungeon_error *error) {
    enum { HEAD = 1024 };
    const uint64_t limit = file->how.spool_limit ? file->how.spool_limit : 8ULL << 30;
    const size_t before = dg_spool_size(&file->spool);
    if (before + (uint64_t)count > limit)
        return DG_FAIL(error, DUNGEON_TOO_LARGE,
                       "the input is larger than the limit of %llu MiB on what is unpacked or "
                       "taken from a pipe; %sname a plain file",
                       (unsigned long long)(limit >> 20),
                       file->how.spool_limit ? "raise it with --spool-limit, or " : "");
    DG_TRY(dg_spool_append(&file->spool, bytes, count, error));
    if (before < HEAD && before + count >= HEAD) {
        const dg_text head = {file->spool.buffer, file->spool.buffer + before + count};
        *is_hopeless = !dg_is_gzip(head) && dg_is_foreign(head);
    }
    return DUNGEON_OK;
}

static dungeon_status copy_stream(dg_file *file, dungeon_error *error) {
    char piece[DG_PIECE];
    for (bool is_hopeless = false; !is_hopeless;) {
        const ptrdiff_t count = dg_read_some(file->stream, piece, sizeof piece);
        if (count <= 0)
            return count ? cannot("read", file, error) : DUNGEON_OK;
        DG_TRY(dg_keep_piece(file, piece, (size_t)count, &is_hopeless, error));
    }
    return DUNGEON_OK;
}

static dungeon_status finish_spool(dg_file *file, dungeon_error *error) {
    DG_TRY(dg_spool_finish(&file->spool, &file->bytes.at, error));
    file->bytes.end = file->bytes.at + dg_spool_size(&file->spool);
    return DUNGEON_OK;
}

static void close_stream(dg_file *file) {
    if (file->stream && file->path)
        fclose(file->stream);
    file->stream = NULL;
}

/* Sets the file's bytes as they are stored. */
static dungeon_status load(dg_file *file, dungeon_error *error) {
    file->stream = file->path ? dg_open_to_read(file->path) : stdin;
    if (!file->stream)
        return cannot("open", file, error);
    const dg_identity self = dg_identify_open(file->stream);
    const bool is_plain = self.kind == DG_PLAIN_FILE;
    if (is_plain && file->how.files_read)
        DG_TRY(dg_spool_append(file->how.files_read, &self, sizeof self, error));
    const bool may_map = is_plain && file->how.may_map && ftell(file->stream) == 0;
    const char *mapping = may_map ? dg_map_file(file->stream, (size_t)self.size) : NULL;
    if (mapping) {
        file->bytes = file->mapping = (dg_text){mapping, mapping + self.size};
        return DUNGEON_OK;
    }
    DG_TRY(copy_stream(file, error));
    close_stream(file); /* as many files may be held at a time */
    return finish_spool(file, error);
}

dungeon_status dg_open_file(dg_file *file, const char *path, dg_opening how, dungeon_error *error) {
    const dg_file empty = {.name = path ? path : "stdin",
                           .path = path,
                           .how = how,
                           .spool = {.directory = "", .heap_limit = 4 << 20}};
    *file = empty;
    DG_TRY(load(file, error));
    if (!dg_is_gzip(file->bytes))
        return DUNGEON_OK;
    DG_OWNED(dg_close_file) dg_file packed = *file;
    *file = empty;
    DG_TRY(dg_unpack(packed.bytes, file, error));
    return finish_spool(file, error);
}

/* A picture, or what an editor keeps beside its maps. The ending alone will not do, as a level in
 * plain text may have any. Some may also end in .json or .xml. */
static bool is_no_level(const dg_file *file, bool is_markup, bool is_editors) {
    if (dg_has_ending(file->path,
                      ".tsx .tsj .tx .tj .tiled-project .tiled-session .world .ldtkl "
                      ".png .jpg .jpeg .gif .bmp .webp .tga .svg .ase .aseprite .xcf .psd"))
        return is_markup || dg_is_foreign(file->bytes);
    return is_markup && !is_editors && dg_length(file->bytes) < 1 << 16 &&
           dg_contains_any(file->bytes, "\"type\":\"template\" \"type\":\"tileset\" <objecttypes");
}

dungeon_status dg_read_file(dg_file *file, const dg_sink *sink, const dg_settings *settings,
                            const dungeon_read_options *options, dungeon_input **input,
                            dungeon_error *error) {
    const dg_text bytes = file->bytes;
    const bool is_markup = dg_is_one_of(dg_peek_char(dg_skip_space(bytes)), "{<");
    const bool is_editors =
        dg_has_ending(file->path, ".tmx .tmj .ldtk") || (is_markup && dg_is_editors(bytes));
    file->is_no_level = is_no_level(file, is_markup, is_editors);
    *input = NULL;
    if (file->is_no_level && is_markup)
        return DG_FAIL(error, DUNGEON_BAD_INPUT,
                       "this is a picture or a helper file of an editor, and no level; name the "
                       "Tiled map or the LDtk project");
    if (!is_editors || options->format || !dg_length(bytes))
        return dg_read_into(sink, bytes, options, input, error);
    return dg_import(file, sink, settings->numbers[DG_SET_JOIN], options, input, error);
}

void dg_close_file(dg_file *file) {
    if (file->mapping.at)
        dg_unmap_file(file->mapping.at, dg_length(file->mapping));
    close_stream(file);
    dg_spool_free(&file->spool);
}
