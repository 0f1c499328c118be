/* Keeps each level's name, line, notes and fault. */
#include "read/reader.h"

typedef struct label {
    size_t level;
    dungeon_place place;
    size_t name; /* its offset in the input's `texts` */
} label;

dungeon_status dg_spoil_level(dg_reader *reader, dungeon_status status, size_t *fault) {
    dg_spool *faults = &reader->input->faults;
    if (status != DUNGEON_BAD_INPUT || !dg_is_verifying(reader))
        return status;
    if (*fault)
        return DUNGEON_OK;
    *fault = DG_ITEM_COUNT(*faults, dungeon_error) + 1;
    return dg_spool_append(faults, reader->error, sizeof *reader->error, reader->error);
}

dungeon_status dg_spoil_open_level(dg_reader *reader, dungeon_status status, const char *resume) {
    if (status == DUNGEON_BAD_INPUT && dg_is_verifying(reader)) {
        reader->ledger.accounted = DG_MAX(reader->ledger.accounted, resume);
        reader->ledger.doubted = NULL;
    }
    return dg_spoil_level(reader, status, &reader->open.fault);
}

dungeon_status dg_keep_origin(dg_reader *reader) {
    dungeon_input *input = reader->input;
    dg_origin r = {.fault = reader->open.fault};
    if (reader->open.place) {
        r.line = dg_line_of(reader, reader->open.place);
        reader->ledger.counted = reader->open.place;
        reader->ledger.lines_before = r.line - 1;
    }
    if (dg_length(reader->open.name)) {
        dg_words name;
        dg_make_printable(reader->open.name, name.text, sizeof name.text);
        r.name = input->texts.used + 1;
        DG_TRY(dg_spool_append(&input->texts, name.text, strlen(name.text) + 1, reader->error));
    }
    if (dg_is_verifying(reader)) { /* the notes since the last level are this one's */
        r.first_note = input->texts.used;
        r.note_count = input->note_count - reader->first_notes;
        input->note_count = reader->first_notes;
        memset(reader->ledger.skips, 0, sizeof reader->ledger.skips);
        DG_TRY(dg_spool_append(&input->texts, input->notes + reader->first_notes,
                               r.note_count * DG_NOTE_BYTES, reader->error));
    }
    return dg_spool_append(&input->origins, &r, sizeof r, reader->error);
}

dg_text dg_title_in(dg_text line) {
    static const char marks[] = "#;/%*=-_~\" \t,";
    line = dg_trim(line);
    while (line.at < line.end && dg_is_one_of((uint32_t)*line.at, marks))
        line.at++;
    while (line.at < line.end && dg_is_one_of((uint32_t)line.end[-1], marks))
        line.end--;
    line.end -= line.at < line.end && line.end[-1] == ':';
    dg_text rest = line;
    if (dg_is_any(dg_take_word(&rest, ""), "title: name:"))
        return dg_trim(rest);
    return line;
}

dungeon_status dg_label_cell(dg_reader *reader, dungeon_place place, const char *name) {
    dungeon_input *input = reader->input;
    const label added = {dungeon_input_count(input), place, input->texts.used};
    DG_TRY(dg_spool_append(&input->texts, name, strlen(name) + 1, reader->error));
    return dg_spool_append(&input->labels, &added, sizeof added, reader->error);
}

dg_words dg_barrier_label(const dg_problem *p, const dungeon_solution *solution) {
    const bool has_barrier =
        solution->obstacle == DUNGEON_LOCKED ||
        (solution->obstacle == DUNGEON_SEALED && solution->level->kinds.required);
    for (size_t i = 0; has_barrier && p->input && i < DG_ITEM_COUNT(p->input->labels, label); i++) {
        const label *l = DG_ITEMS(p->input->labels, label) + i;
        if (l->level == p->index && dg_is_same_place(l->place, solution->barrier))
            return dg_words_of("; that is %s", p->input->texts.buffer + l->name);
    }
    return (dg_words){""};
}

const dg_origin *dg_origin_of(const dungeon_input *input, size_t index) {
    static const dg_origin none;
    const bool is_kept = input && index < DG_ITEM_COUNT(input->origins, dg_origin);
    return is_kept ? DG_ITEMS(input->origins, dg_origin) + index : &none;
}

const char *dg_level_name(const dungeon_input *input, size_t index) {
    const size_t name = dg_origin_of(input, index)->name;
    return name ? input->texts.buffer + name - 1 : NULL;
}

const char *dg_level_note(const dungeon_input *input, size_t level, size_t index) {
    const dg_origin *origin = dg_origin_of(input, level);
    if (index < origin->note_count)
        return input->texts.buffer + origin->first_note + index * DG_NOTE_BYTES;
    return dungeon_input_note(input, index - origin->note_count);
}
