/* The public calls that read. */
#include <stdlib.h>

#include "read/fast/fast.h"

dungeon_status dg_open_reader(dg_reader *reader, dg_text bytes, const dungeon_read_options *options,
                              const dg_form *const *forms, dungeon_error *error) {
    *reader = (dg_reader){.text = bytes,
                          .forms = forms,
                          .options = dungeon_read_defaults(),
                          .syntax = {.decimal_mark = '.', .divisor = 1},
                          .error = error,
                          .chunk_bytes = DG_CHUNK_BYTES};
    dungeon_read_options *ours = &reader->options;
    if (options)
        DG_TRY(dg_adopt(ours, sizeof *ours, options, DG_SIZE_THROUGH(dungeon_read_options, spell),
                        "dungeon_read_defaults", error));
    if ((unsigned)ours->format > DUNGEON_FORMAT_MAP || (unsigned)ours->header > DUNGEON_NO ||
        (unsigned)ours->index > DUNGEON_NO || (unsigned)ours->decimal_comma > DUNGEON_NO)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "a read option holds an unknown format or choice");
    DG_TRY(dg_choose_isa(&reader->isa, error));
    DG_TRY(DG_NEW(reader->input, 1, error));
    reader->transcoded.directory = ours->spool_directory;
    if (!dg_is_binary_form(reader))
        DG_TRY(dg_decode_text(&reader->text, &reader->transcoded, error));
    DG_TRY(dg_open_level(reader));
    reader->first_notes = reader->input->note_count;
    dg_start_over(reader);
    return DUNGEON_OK;
}

void dg_close_reader(dg_reader *reader) {
    dungeon_input_free(reader->input);
    dg_spool_free(&reader->transcoded);
    dg_spool_free(&reader->unwrapped);
    dg_spool_free(&reader->legend.meanings);
    dg_spool_free(&reader->legend.by_kind);
    dg_free_fast_path(reader);
}

dungeon_status dg_read_all(dg_reader *reader) {
    const dg_syntax syntax = reader->syntax;
    DG_TRY(dg_check_for_late_setting(reader));
    dungeon_status status = dg_read_in_some_form(reader);
    if (dg_is_streaming(reader) && (status == DUNGEON_OK || status == DUNGEON_BAD_INPUT)) {
        bool is_whole = false;
        if (status == DUNGEON_OK)
            DG_TRY(dg_finish_stream(reader, &is_whole));
        if (is_whole)
            return DUNGEON_OK;
        dg_start_over(reader);
        reader->syntax = syntax;
        status = dg_read_in_some_form(reader);
    }
    if (reader->has_enough) {
        dg_note(reader, "what follows grid %zu was not read", dg_grids_read(reader));
        return DUNGEON_OK;
    }
    if (status == DUNGEON_BAD_INPUT && dg_is_verifying(reader) && dg_grids_read(reader)) {
        /* The form cannot go on, so all the rest is one level that is unreadable. */
        if (!reader->open.place)
            dg_begin_level(reader, NULL, (dg_text){0});
        DG_TRY(dg_spoil_open_level(reader, status, reader->text.end));
        status = dg_end_grid(reader);
    }
    DG_TRY(status);
    reader->input->has_decimal_comma = reader->syntax.decimal_mark == ',';
    return dg_finish_grids(reader);
}

/* A drawing has no use for tiles of several digits, nor a table for symbols. */
static void put_entry(const dg_reader *reader, const dg_meaning *m) {
    dg_json *json = reader->sink->entries;
    const bool is_drawn = reader->legend.defaults, is_tile = m->symbol == DG_NO_SYMBOL;
    dg_words symbol = is_tile ? dg_words_of("%lld", (long long)m->least) : (dg_words){""};
    if (!is_tile)
        dg_encode_char(dg_first_char(m->symbol), symbol.text);
    if (is_tile ? is_drawn && symbol.text[1] : !is_drawn)
        return;
    dg_json_open(json, NULL, '{');
    dg_json_string(json, "symbol", symbol.text);
    dg_json_number(json, "cell", m->value);
    dg_json_bool(json, "isStart", m->is_end[DG_START]);
    dg_json_bool(json, "isGoal", m->is_end[DG_GOAL]);
    dg_json_string(json, "parts", dg_kind_words(reader->input->key_names.list, m->kind).text);
    dg_json_close(json, '}');
}

static void put_entries(const dg_reader *reader) {
    for (const dg_meaning *m = reader->legend.defaults; m && m->symbol; m++)
        if (dg_named_meaning(reader, m->symbol) == m)
            put_entry(reader, m);
    for (size_t i = 0; i < DG_ITEM_COUNT(reader->legend.meanings, dg_meaning); i++)
        put_entry(reader, DG_ITEMS(reader->legend.meanings, dg_meaning) + i);
}

dungeon_status dg_read_into(const dg_sink *sink, dg_text bytes, const dungeon_read_options *options,
                            dungeon_input **input, dungeon_error *error) {
    DG_OWNED(dg_close_reader) dg_reader reader = {0};
    *input = NULL;
    DG_TRY(dg_open_reader(&reader, bytes, options, dg_forms, error));
    reader.sink = sink;
    if (sink && sink->see_cell) /* the fast path sees no tokens */
        reader.chunk_bytes = 0;
    DG_TRY(dg_read_all(&reader));
    if (sink && sink->entries)
        put_entries(&reader);
    *input = reader.input;
    reader.input = NULL;
    return DUNGEON_OK;
}

dungeon_status dungeon_read(const void *bytes, size_t size, const dungeon_read_options *options,
                            dungeon_input **input, dungeon_error *error) {
    if (!input)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "input is NULL");
    const dg_text text = bytes ? (dg_text){bytes, (const char *)bytes + size} : dg_text_of("");
    return dg_read_into(NULL, text, options, input, error);
}

size_t dungeon_input_count(const dungeon_input *input) {
    return input ? DG_ITEM_COUNT(input->grids, dungeon_grid) : 0;
}

const dungeon_grid *dungeon_input_grid(const dungeon_input *input, size_t index) {
    return input && index < dungeon_input_count(input) ? dg_grids(input) + index : NULL;
}

const char *dungeon_input_note(const dungeon_input *input, size_t index) {
    return input && index < input->note_count ? input->notes[index] : NULL;
}

bool dg_holds_maps(const dungeon_input *input) {
    return input->kinds_of_cells;
}

void dg_free_contents(dungeon_input *input) {
    dg_spool *const all[] = {&input->cells,   &input->origins,        &input->texts,
                             &input->faults,  &input->labels,         &input->kinds,
                             &input->kind_of, &input->ends[DG_START], &input->ends[DG_GOAL]};
    for (size_t i = 0; i < DG_COUNT(all); i++)
        dg_spool_free(all[i]);
}

void dungeon_input_free(dungeon_input *input) {
    if (!input)
        return;
    dg_free_contents(input);
    dg_spool_free(&input->mask);
    dg_spool_free(&input->grids);
    dg_free_settings(&input->file);
    free(input);
}
