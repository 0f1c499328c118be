/* The page's calls that read a text or a file. */
#include <stdlib.h>

#include "bridge.h"
#include "explain/explain.h"

static dg_json *const json = &web_reply;

/* A file's characters, as the readers take them. It fails if the file is not text. */
WEB_CALL dungeon_status web_decode(const char *bytes, size_t size) {
    dg_text text = {bytes, bytes + size};
    DG_OWNED(dg_spool_free) dg_spool room = {0};
    DG_TRY(dg_decode_text(&text, &room, &web_error));
    if (memchr(text.at, 0, dg_length(text)))
        return DG_FAIL(&web_error, DUNGEON_BAD_INPUT, "this is not text");
    for (char utf8[4]; text.at < text.end;)
        fwrite(utf8, 1, dg_encode_char(dg_take_char(&text), utf8), json->out);
    return DUNGEON_OK;
}

dungeon_status web_open(web_document *d, dg_text bytes, const char *fields, const dg_sink *sink) {
    dungeon_input_free(d->input);
    dg_free_settings(&d->settings);
    d->input = NULL;
    d->settings = (dg_settings){.spell = web_spell_control};
    while (*fields) {
        const dg_text name = dg_text_of(fields), value = dg_text_of(name.end + 1);
        DG_TRY(dg_set(&d->settings, name, value, &web_error));
        fields = value.end + 1;
    }
    dg_spool_cut(&d->bytes, 0);
    DG_TRY(dg_spool_append(&d->bytes, bytes.at, dg_length(bytes), &web_error));
    DG_TRY(dg_spool_append(&d->bytes, "", 1, &web_error));
    const dungeon_read_options options = dg_reading_of(&d->settings);
    return dg_read_into(sink, (dg_text){d->bytes.buffer, d->bytes.buffer + dg_length(bytes)},
                        &options, &d->input, &web_error);
}

/* What was last read. The page copies these arrays, which is quicker than JSON. */
static struct {
    web_document document;
    dg_spool cells;  /* int32_t, of every grid, one after another */
    uint32_t *spans; /* where each begins and ends in the bytes */
    size_t span_count, span_room;
} loaded;

static void see_cell(void *context, size_t index, dg_text token) {
    const dg_spool *bytes = &loaded.document.bytes;
    const uintptr_t at = (uintptr_t)token.at - (uintptr_t)bytes->buffer;
    (void)context;
    if (at >= bytes->used || index >= loaded.span_room)
        return;
    loaded.spans[2 * index] = (uint32_t)at;
    loaded.spans[2 * index + 1] = (uint32_t)(at + dg_length(token));
    loaded.span_count = index + 1;
}

static dungeon_status load_cells(const dungeon_grid *grid) {
    static int64_t values[DG_TABLE_CELLS];
    if ((uint64_t)grid->rows * grid->cols > DG_TABLE_CELLS)
        return DG_FAIL(&web_error, DUNGEON_TOO_LARGE,
                       "this grid is %zux%zu, and the page takes up to %d cells; the command has "
                       "no such limit: dungeon show FILE -o route.png",
                       grid->rows, grid->cols, DG_TABLE_CELLS);
    dungeon_options options = dungeon_defaults();
    options.spell = web_spell_control;
    DG_TRY(dungeon_cells(grid, &options, values, &web_error));
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        if (values[i] == DG_INT32_WALL)
            return DG_FAIL(&web_error, DUNGEON_BAD_CELL,
                           "cell %zu,%zu is %d, lower than the page takes; %s would make it a wall",
                           i / grid->cols, i % grid->cols, INT32_MIN,
                           dg_remedy(web_spell_control, "wall", "-2147483648").text);
        const int32_t cell = values[i] == DUNGEON_WALL ? DG_INT32_WALL : (int32_t)values[i];
        DG_TRY(dg_spool_append(&loaded.cells, &cell, sizeof cell, &web_error));
    }
    return DUNGEON_OK;
}

static void put_places(const char *key, const dungeon_place *places, size_t count) {
    dg_json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        fprintf(dg_json_value(json, NULL), "{\"row\":%zu,\"col\":%zu}", places[i].row,
                places[i].col);
    dg_json_close(json, ']');
}

/* The level as it is with every field empty. Its faults are for web_pose to find. */
static void pose_alone(dg_problem *p, const dungeon_input *input, size_t index) {
    p->options = dungeon_defaults();
    dg_pose(p, &(dg_settings){0}, input, index, NULL);
}

static void put_grid(const dungeon_input *input, size_t index) {
    dg_problem p;
    pose_alone(&p, input, index);
    dg_json_open(json, NULL, '{');
    dg_json_count(json, "rows", p.grid.rows);
    dg_json_count(json, "cols", p.grid.cols);
    put_places("starts", p.movement.starts, p.movement.start_count);
    put_places("goals", p.movement.goals, p.movement.goal_count);
    dg_json_count(json, "kindOf", (uintptr_t)p.movement.kind_of);
    dg_json_close(json, '}');
}

/* What all the grids of an input have in common. */
static void put_shared(const dungeon_input *input) {
    dg_problem p;
    pose_alone(&p, input, 0);
    dg_json_string(json, "directions", dg_words_of("%zu", p.movement.directions).text);
    dg_put_how_read(json, input);
    dg_json_open(json, "kinds", '[');
    for (size_t i = 0; i < p.movement.kind_count; i++) {
        const dungeon_kind *kind = &p.movement.kinds[i];
        dg_json_open(json, NULL, '{');
        dg_json_count(json, "symbol", kind->symbol);
        dg_json_string(json, "parts", dg_kind_words(p.movement.key_names, *kind).text);
        dg_json_close(json, '}');
    }
    dg_json_close(json, ']');
}

static void put_input(const dungeon_input *input) {
    dg_json_count(json, "cells", (uintptr_t)loaded.cells.buffer);
    dg_json_count(
        json, "spans",
        loaded.span_count == DG_ITEM_COUNT(loaded.cells, int32_t) ? (uintptr_t)loaded.spans : 0);
    dg_json_open(json, "grids", '[');
    for (size_t n = 0; n < dungeon_input_count(input); n++)
        put_grid(input, n);
    dg_json_close(json, ']');
    put_shared(input);
    dg_json_open(json, "notes", '[');
    for (size_t n = 0; dungeon_input_note(input, n); n++)
        dg_json_string(json, NULL, dungeon_input_note(input, n));
    dg_json_close(json, ']');
}

WEB_CALL dungeon_status web_read(const char *bytes, size_t size, const char *fields) {
    const dg_sink sink = {.see_cell = see_cell, .entries = json};
    dg_spool_cut(&loaded.cells, 0);
    free(loaded.spans);
    loaded.span_count = 0;
    loaded.span_room = size + DG_TABLE_CELLS; /* a padded map has cells that take no byte */
    loaded.spans = dg_allocate(loaded.span_room, 2 * sizeof *loaded.spans);
    if (!loaded.spans)
        return DG_NO_MEMORY(&web_error);
    dg_json_open(json, NULL, '{');
    dg_json_open(json, "entries", '[');
    DG_TRY(web_open(&loaded.document, (dg_text){bytes, bytes + size}, fields, &sink));
    dg_json_close(json, ']');
    const dungeon_input *input = loaded.document.input;
    for (size_t n = 0; n < dungeon_input_count(input); n++)
        DG_TRY(load_cells(dungeon_input_grid(input, n)));
    put_input(input);
    dg_json_close(json, '}');
    return DUNGEON_OK;
}
