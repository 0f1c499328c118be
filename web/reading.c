/* The page's calls that read a text or a file. */
#include <stdlib.h>

#include "bridge.h"
#include "explain/explain.h"
#include "read/read.h"
#include "reply.h"

/* A file's characters, as the readers take them. They are null if it is not text. */
const char *web_decode(const char *bytes, size_t size) {
    dg_json json = web_begin_reply();
    dg_text text = {bytes, bytes + size};
    dg_spool room = {0};
    const bool is_text =
        dg_decode_text(&text, &room, NULL) == DUNGEON_OK && !memchr(text.at, 0, dg_length(text));
    char *utf8 = is_text ? calloc(dg_length(text) + 1, 3) : NULL;
    for (char *end = utf8; end && text.at < text.end;)
        end += dg_encode_char(dg_take_char(&text), end);
    dg_json_string(&json, NULL, utf8);
    free(utf8);
    dg_spool_free(&room);
    return web_end_reply(&json, DUNGEON_OK);
}

/* What was last read. The page copies these arrays, which is quicker than JSON. */
static struct {
    dg_text bytes;
    int32_t *cells;  /* of every grid, one after another */
    uint32_t *spans; /* where each begins and ends in the bytes */
    size_t cell_count, span_count, span_room;
    dungeon_input *input;
} loaded;

static void see_cell(void *context, size_t index, dg_text token) {
    const uintptr_t at = (uintptr_t)token.at - (uintptr_t)loaded.bytes.at;
    (void)context;
    if (at > dg_length(loaded.bytes) || index >= loaded.span_room)
        return;
    loaded.spans[2 * index] = (uint32_t)at;
    loaded.spans[2 * index + 1] = (uint32_t)(at + dg_length(token));
    loaded.span_count = index + 1;
}

static dungeon_status load_grid(const dungeon_grid *grid, int32_t *cells) {
    static int64_t values[DG_TABLE_CELLS];
    dungeon_options options = dungeon_defaults();
    options.spell = web_spell_control;
    DG_TRY(dungeon_cells(grid, &options, values, &web_error));
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        if (values[i] == DG_INT32_WALL)
            return DG_FAIL(&web_error, DUNGEON_BAD_CELL,
                           "cell %zu,%zu is %d, lower than the page takes; %s would make it a wall",
                           i / grid->cols, i % grid->cols, INT32_MIN,
                           dg_remedy(web_spell_control, "wall", "-2147483648").text);
        cells[i] = values[i] == DUNGEON_WALL ? DG_INT32_WALL : (int32_t)values[i];
    }
    return DUNGEON_OK;
}

static dungeon_status load_cells(const dungeon_input *input) {
    const dungeon_grid *grid;
    for (size_t n = 0; (grid = dungeon_input_grid(input, n)); n++) {
        if ((uint64_t)grid->rows * grid->cols > DG_TABLE_CELLS)
            return DG_FAIL(
                &web_error, DUNGEON_TOO_LARGE,
                "this grid is %zux%zu, and the page takes up to %d cells; the command has "
                "no such limit: dungeon show FILE -o route.png",
                grid->rows, grid->cols, DG_TABLE_CELLS);
        loaded.cell_count += grid->rows * grid->cols;
    }
    int32_t *cell = loaded.cells = dg_allocate(loaded.cell_count, sizeof *cell);
    if (!cell)
        return DG_NO_MEMORY(&web_error);
    for (size_t n = 0; (grid = dungeon_input_grid(input, n)); n++) {
        DG_TRY(load_grid(grid, cell));
        cell += grid->rows * grid->cols;
    }
    return DUNGEON_OK;
}

static void put_places(dg_json *json, const char *key, const dungeon_place *places, size_t count) {
    dg_json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        fprintf(dg_json_value(json, NULL), "{\"row\":%zu,\"col\":%zu}", places[i].row,
                places[i].col);
    dg_json_close(json, ']');
}

static void put_grid(dg_json *json, const dungeon_input *input, size_t index) {
    dungeon_options options = dungeon_defaults();
    dungeon_movement marked = dungeon_movement_defaults();
    const dungeon_grid *grid = dungeon_input_level(input, index, &options, &marked);
    dg_json_open(json, NULL, '{');
    dg_json_count(json, "rows", grid->rows);
    dg_json_count(json, "cols", grid->cols);
    put_places(json, "starts", marked.starts, marked.start_count);
    put_places(json, "goals", marked.goals, marked.goal_count);
    dg_json_count(json, "kindOf", (uintptr_t)marked.kind_of);
    dg_json_close(json, '}');
}

/* What a kind does besides its value, in a legend's words. */
static void put_parts(dg_json *json, const dungeon_kind *kind, const char *const *key_names) {
    const struct {
        uint32_t flag;
        const char *word;
        const uint8_t *name;
    } parts[] = {{.flag = DUNGEON_AGAIN, .word = "again"},
                 {.flag = DUNGEON_KEY, .word = "key", .name = &kind->key},
                 {.flag = DUNGEON_DOOR, .word = "door", .name = &kind->door},
                 {.flag = DUNGEON_LOCK, .word = "lock", .name = &kind->lock},
                 {.flag = DUNGEON_REQUIRED, .word = "required"}};
    dg_json_open(json, "parts", '[');
    for (size_t i = 0; i < DG_COUNT(parts); i++) {
        if (!(kind->flags & parts[i].flag))
            continue;
        const char *name = parts[i].name ? key_names[*parts[i].name] : "";
        dg_json_string(json, NULL,
                       dg_words_of("%s%s%s", parts[i].word, *name ? "-" : "", name).text);
    }
    dg_json_close(json, ']');
}

static size_t count_key_names(const dungeon_movement *movement) {
    size_t count = 0;
    for (const dungeon_kind *kind = movement->kinds; kind < movement->kinds + movement->kind_count;
         kind++)
        if (kind->flags & (DUNGEON_KEY | DUNGEON_DOOR | DUNGEON_LOCK))
            count = DG_MAX(count, 1U + DG_MAX(kind->key, DG_MAX(kind->door, kind->lock)));
    return count;
}

static void put_legend(dg_json *json, const dungeon_movement *marked) {
    dg_json_open(json, "legend", '{');
    dg_json_count(json, "at", (uintptr_t)marked->kinds);
    dg_json_count(json, "size", marked->kind_count * sizeof *marked->kinds);
    dg_json_open(json, "kinds", '[');
    for (size_t i = 0; i < marked->kind_count; i++) {
        dg_json_open(json, NULL, '{');
        dg_json_count(json, "symbol", marked->kinds[i].symbol);
        put_parts(json, &marked->kinds[i], marked->key_names);
        dg_json_close(json, '}');
    }
    dg_json_close(json, ']');
    dg_json_open(json, "keyNames", '[');
    for (size_t i = 0, count = count_key_names(marked); i < count; i++)
        dg_json_string(json, NULL, marked->key_names[i]);
    dg_json_close(json, ']');
    dg_json_close(json, '}');
}

/* As they would be typed into the page's fields. */
static void put_file_rules(dg_json *json, const dungeon_options *options) {
    const dungeon_movement *movement = options->movement;
    dg_json_open(json, "rules", '{');
    dg_json_string(json, "floor", dg_words_of("%lld", (long long)options->floor).text);
    if (options->cap != DUNGEON_INFINITE)
        dg_json_string(json, "cap", dg_words_of("%lld", (long long)options->cap).text);
    dg_json_string(json, "directions", dg_words_of("%zu", movement->directions).text);
    dg_json_string(json, "repeat", dg_repeat_name(movement->repeat));
    dg_json_string(json, "step", dg_words_of("%lld", (long long)movement->step).text);
    dg_json_close(json, '}');
}

/* What all the grids of an input have in common. */
static void put_shared(dg_json *json, const dungeon_input *input) {
    dungeon_options options = dungeon_defaults();
    dungeon_movement marked = dungeon_movement_defaults();
    marked.directions = 0; /* only a level file sets them */
    dungeon_input_level(input, 0, &options, &marked);
    if (marked.kind_of)
        put_legend(json, &marked);
    if (marked.directions)
        put_file_rules(json, &options);
}

static void put_input(dg_json *json, const dungeon_input *input) {
    dg_json_open(json, NULL, '{');
    dg_json_count(json, "cells", (uintptr_t)loaded.cells);
    dg_json_count(json, "spans",
                  loaded.span_count == loaded.cell_count ? (uintptr_t)loaded.spans : 0);
    dg_json_open(json, "grids", '[');
    for (size_t n = 0; n < dungeon_input_count(input); n++)
        put_grid(json, input, n);
    dg_json_close(json, ']');
    put_shared(json, input);
    dg_json_open(json, "notes", '[');
    for (size_t n = 0; dungeon_input_note(input, n); n++)
        dg_json_string(json, NULL, dungeon_input_note(input, n));
    dg_json_close(json, ']');
    dg_json_close(json, '}');
}

const char *web_read(const char *bytes, size_t size, const char *format, const char *scale,
                     const char *wall, const char *legend, int header, int index,
                     int decimal_comma) {
    dungeon_read_options options = dungeon_read_defaults();
    const dg_sink sink = {.see_cell = see_cell};
    dg_json json = web_begin_reply();
    dg_format_named(format, &options.format);
    options.scale = *scale ? scale : NULL;
    options.wall = *wall ? wall : NULL;
    options.legend = *legend ? legend : NULL;
    options.spell = web_spell_control;
    options.header = (dungeon_choice)header;
    options.index = (dungeon_choice)index;
    options.decimal_comma = (dungeon_choice)decimal_comma;
    free(loaded.cells);
    free(loaded.spans);
    dungeon_input_free(loaded.input);
    memset(&loaded, 0, sizeof loaded);
    loaded.bytes = (dg_text){bytes, bytes + size};
    loaded.span_room = size + DG_TABLE_CELLS; /* a padded map has cells that take no byte */
    loaded.spans = dg_allocate(loaded.span_room, 2 * sizeof *loaded.spans);
    dungeon_status status =
        loaded.spans ? dg_read_into(&sink, loaded.bytes, &options, &loaded.input, &web_error)
                     : DG_NO_MEMORY(&web_error);
    if (status == DUNGEON_OK)
        status = load_cells(loaded.input);
    if (status == DUNGEON_OK)
        put_input(&json, loaded.input);
    return web_end_reply(&json, status);
}
