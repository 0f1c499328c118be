/* A plain file is mapped. A pipe or a gzipped file is spooled, since a grid is solved from its end.
 */
#include <errno.h>

#include "files/optional/optional.h"

static dungeon_status cannot(const char *what, dg_file *file, dungeon_error *error) {
    file->failure = errno;
    return DG_FAIL(error, DUNGEON_IO_ERROR, "cannot %s: %s", what, strerror(errno));
}

static bool is_gzip(const void *bytes, size_t count) {
    return count >= 2 && !memcmp(bytes, "\x1f\x8b", 2);
}

dungeon_status dg_keep_piece(dg_spooling *in, const unsigned char *bytes, size_t count) {
    dg_spool *spool = &in->file->spool;
    const uint64_t limit = in->limit ? in->limit : 8ULL << 30;
    if (dg_spool_size(spool) + (uint64_t)count > limit)
        return DG_FAIL(in->error, DUNGEON_TOO_LARGE,
                       "the input is larger than the limit of %llu MiB on what is unpacked or "
                       "taken from a pipe; %sname a plain file",
                       (unsigned long long)(limit >> 20),
                       in->limit ? "raise it with --spool-limit, or " : "");
    if (!dg_spool_size(spool))
        in->is_foreign = dg_is_foreign((dg_text){(const char *)bytes, (const char *)bytes + count});
    return dg_spool_append(spool, bytes, count, in->error);
}

dungeon_status dg_refill(dg_spooling *in) {
    in->unread = in->piece;
    in->unread_count = 0;
    while (!in->has_ended && in->unread_count < 1024) {
        const ptrdiff_t count = dg_read_some(in->file->descriptor, in->piece + in->unread_count,
                                             DG_PIECE - in->unread_count);
        if (count < 0)
            return cannot("read", in->file, in->error);
        in->unread_count += (size_t)count;
        in->has_ended = !count;
    }
    return DUNGEON_OK;
}

static dungeon_status spool_pieces(dg_spooling *in) {
    DG_TRY(dg_refill(in));
    if (is_gzip(in->unread, in->unread_count))
        return dg_unpack(in);
    while (in->unread_count) {
        DG_TRY(dg_keep_piece(in, in->unread, in->unread_count));
        if (in->is_foreign)
            break;
        DG_TRY(dg_refill(in));
    }
    return DUNGEON_OK;
}

static dungeon_status spool_file(dg_file *file, uint64_t limit, dungeon_error *error) {
    unsigned char piece[DG_PIECE];
    dg_spooling in = {.file = file, .limit = limit, .error = error, .piece = piece};
    file->spool = (dg_spool){.directory = "", .heap_limit = 4 << 20};
    DG_TRY(spool_pieces(&in));
    DG_TRY(dg_spool_finish(&file->spool, &file->bytes.at, error));
    file->bytes.end = file->bytes.at + dg_spool_size(&file->spool);
    return DUNGEON_OK;
}

static bool map_file(dg_file *file, size_t size) {
    const char *mapping =
        file->path || ftell(stdin) == 0 ? dg_map_file(file->descriptor, size) : NULL;
    if (mapping && is_gzip(mapping, size))
        dg_unmap_file(mapping, size);
    else if (mapping)
        file->bytes = file->mapping = (dg_text){mapping, mapping + size};
    return file->mapping.at;
}

dungeon_status dg_open_file(dg_file *file, const char *path, dg_opening how, dungeon_error *error) {
    *file = (dg_file){.name = path ? path : "stdin", .path = path, .how = how};
    file->descriptor = dg_open_to_read(path);
    if (file->descriptor < 0)
        return cannot("open", file, error);
    const dg_identity self = dg_identify_open(file->descriptor);
    const bool is_plain = self.kind == DG_PLAIN_FILE;
    if (!is_plain || !how.may_map || !map_file(file, (size_t)self.size)) {
        const dungeon_status status = spool_file(file, how.spool_limit, error);
        dg_close(file->descriptor);
        DG_TRY(status);
    }
    return is_plain && how.files_read ? dg_spool_append(how.files_read, &self, sizeof self, error)
                                      : DUNGEON_OK;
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
    if (!is_editors || options->format)
        return dg_read_into(sink, bytes, options, input, error);
    return dg_import(&(dg_import_call){.file = file,
                                       .is_verifying = sink->is_verifying,
                                       .joins = settings->numbers[DG_SET_JOIN],
                                       .options = *options,
                                       .input = input,
                                       .error = error});
}

void dg_close_file(dg_file *file) {
    if (file->mapping.at) {
        dg_unmap_file(file->mapping.at, dg_length(file->mapping));
        dg_close(file->descriptor);
    }
    dg_spool_free(&file->spool);
}
