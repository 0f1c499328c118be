/* Feeds the importer a map or a project. What follows a NUL stands for every file that it names, so
 * no real one is opened. Each small level that comes out must read back from a level file. */
#include "files/files.h"
#include "fuzz/fuzz.h"

enum { MOST_CELLS = 4096 };

static const char *const legends[] = {
    "other=0", NULL, "other=-1 0=wall",
    "layer:Walls=wall rock=wall Player=start:key Exit=goal Door=door Door.red=lock-red Monster=-1 "
    "Key=3:wide 2..3=leave-R solid.true=wall other=0"};

static dg_text named_file;

// NOLINTBEGIN(bugprone-reserved-identifier)
dg_identity __wrap_dg_identify(const char *path, bool follows_links);
dungeon_status __wrap_dg_open_file(dg_file *file, const char *path, dg_opening how,
                                   dungeon_error *error);

dg_identity __wrap_dg_identify(const char *path, bool follows_links) {
    (void)path, (void)follows_links;
    return (dg_identity){.kind = DG_PLAIN_FILE};
}

dungeon_status __wrap_dg_open_file(dg_file *file, const char *path, dg_opening how,
                                   dungeon_error *error) {
    (void)how, (void)error;
    *file = (dg_file){.name = path, .bytes = named_file};
    return DUNGEON_OK;
}
// NOLINTEND(bugprone-reserved-identifier)

static void check_level(const dungeon_input *input, size_t index) {
    dg_problem p = {.options = dungeon_defaults()};
    dg_printout text;
    dungeon_input *again;
    dungeon_error error;
    const bool is_posed = dg_pose(&p, &(dg_settings){0}, input, index, &error) == DUNGEON_OK;
    if ((p.name && !is_printable(p.name)) || (!is_posed && !is_printable(error.message)))
        abort();
    if (!is_posed || p.grid.rows * p.grid.cols > MOST_CELLS)
        return;
    const dungeon_status written = dg_write_level(&p, dg_open_printout(&text), NULL);
    if (!dg_close_printout(&text))
        abort();
    if (written == DUNGEON_OK) {
        dungeon_read(text.text, text.size, NULL, &again, NULL);
        const dungeon_grid *grid = dungeon_input_grid(again, 0);
        if (!grid || grid->rows != p.grid.rows || grid->cols != p.grid.cols)
            abort();
        dungeon_input_free(again);
    }
    free(text.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    const char *start = (const char *)data + 1, *end = (const char *)data + size;
    const char *cut = memchr(start, 0, size - 1);
    named_file = (dg_text){cut ? cut + 1 : end, end};
    dg_file file = {.path = "fuzz.tmx", .bytes = {start, cut ? cut : end}};
    const dg_settings settings = {.numbers[DG_SET_JOIN] = data[0] & 4};
    dungeon_read_options options = dungeon_read_defaults();
    dungeon_error error = {0};
    dungeon_input *input;
    const char *note;
    options.legend = legends[data[0] & 3];
    dg_read_file(&file, &(dg_sink){.is_verifying = data[0] & 8}, &settings, &options, &input,
                 &error);
    if (!is_printable(error.message))
        abort();
    for (size_t i = 0; i < dungeon_input_count(input); i++) {
        check_level(input, i);
        for (size_t k = 0; (note = dg_level_note(input, i, k)); k++)
            if (!is_printable(note))
                abort();
    }
    dungeon_input_free(input);
    return 0;
}
