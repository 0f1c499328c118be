/* Keeps each level's name, line, notes and fault. */
#include "read/reader.h"

typedef struct record {
    size_t line;
    size_t name;  /* its offset in the input's `names` plus 1, or 0 */
    size_t fault; /* its index in the input's `faults` plus 1, or 0 */
    size_t first_note, note_count;
} record;

typedef struct label {
    size_t level;
    dungeon_place place;
    size_t name; /* its offset in the input's `names` */
} label;

static dungeon_status keep_fault(dg_reader *reader, size_t *fault) {
    dg_spool *faults = &reader->input->origins.faults;
    if (*fault)
        return DUNGEON_OK;
    *fault = DG_ITEM_COUNT(*faults, dungeon_error) + 1;
    return dg_spool_append(faults, reader->error, sizeof *reader->error, reader->error);
}

dungeon_status dg_spoil_open_level(dg_reader *reader, dungeon_status status, const char *resume) {
    if (status != DUNGEON_BAD_INPUT || !dg_is_verifying(reader))
        return status;
    reader->ledger.accounted = DG_MAX(reader->ledger.accounted, resume);
    reader->ledger.doubted = NULL;
    return keep_fault(reader, &reader->open.fault);
}

dungeon_status dg_spoil_level(dg_reader *reader, dungeon_status status, size_t index) {
    if (status != DUNGEON_BAD_INPUT || !dg_is_verifying(reader))
        return status;
    return keep_fault(reader, &DG_ITEMS(reader->input->origins.records, record)[index].fault);
}

dungeon_status dg_keep_origin(dg_reader *reader) {
    dungeon_input *input = reader->input;
    dg_origins *all = &input->origins;
    record r = {.fault = reader->open.fault, .first_note = all->notes.used / DG_NOTE_BYTES};
    if (reader->open.place) {
        r.line = dg_line_of(reader, reader->open.place);
        reader->ledger.counted = reader->open.place;
        reader->ledger.lines_before = r.line - 1;
    }
    if (dg_length(reader->open.name)) {
        dg_words name;
        dg_make_printable(reader->open.name, name.text, sizeof name.text);
        r.name = all->names.used + 1;
        DG_TRY(dg_spool_append(&all->names, name.text, strlen(name.text) + 1, reader->error));
    }
    if (dg_is_verifying(reader)) { /* the notes since the last level are this one's */
        r.note_count = input->note_count - reader->first_notes;
        input->note_count = reader->first_notes;
        memset(reader->ledger.skips, 0, sizeof reader->ledger.skips);
        DG_TRY(dg_spool_append(&all->notes, input->notes + reader->first_notes,
                               r.note_count * DG_NOTE_BYTES, reader->error));
    }
    return dg_spool_append(&all->records, &r, sizeof r, reader->error);
}

void dg_move_origin(dungeon_input *input, size_t from, size_t to) {
    DG_ITEMS(input->origins.records, record)[to] = DG_ITEMS(input->origins.records, record)[from];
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
    dg_origins *all = &reader->input->origins;
    const label added = {dungeon_input_count(reader->input), place, all->names.used};
    DG_TRY(dg_spool_append(&all->names, name, strlen(name) + 1, reader->error));
    return dg_spool_append(&all->labels, &added, sizeof added, reader->error);
}

dg_words dg_barrier_label(const dg_problem *p, const dungeon_solution *solution) {
    const bool has_barrier =
        solution->obstacle == DUNGEON_LOCKED ||
        (solution->obstacle == DUNGEON_SEALED && solution->level->kinds.required);
    const dg_origins *all = p->input && has_barrier ? &p->input->origins : &(dg_origins){0};
    const label *labels = DG_ITEMS(all->labels, label);
    for (size_t i = 0; i < DG_ITEM_COUNT(all->labels, label); i++)
        if (labels[i].level == p->index && dg_is_same_place(labels[i].place, solution->barrier))
            return dg_words_of("; that is %s", all->names.buffer + labels[i].name);
    return (dg_words){""};
}

void dg_free_origins(dg_origins *origins) {
    dg_spool_free(&origins->labels);
    dg_spool_free(&origins->records);
    dg_spool_free(&origins->names);
    dg_spool_free(&origins->faults);
    dg_spool_free(&origins->notes);
}

static record record_of(const dungeon_input *input, size_t index) {
    const dg_spool *records = &input->origins.records;
    return index < DG_ITEM_COUNT(*records, record) ? DG_ITEMS(*records, record)[index]
                                                   : (record){0};
}

dg_origin dg_origin_of(const dungeon_input *input, size_t index) {
    const dg_origins *all = &input->origins;
    const record r = record_of(input, index);
    return (dg_origin){.name = r.name ? all->names.buffer + r.name - 1 : NULL,
                       .line = r.line,
                       .fault = r.fault ? DG_ITEMS(all->faults, dungeon_error) + r.fault - 1 : NULL,
                       .is_map = input->marks.shares.used,
                       .names_end = {input->names_end[DG_START], input->names_end[DG_GOAL]}};
}

const char *dg_level_note(const dungeon_input *input, size_t level, size_t index) {
    const record r = record_of(input, level);
    if (index < r.note_count)
        return input->origins.notes.buffer + (r.first_note + index) * DG_NOTE_BYTES;
    return dungeon_input_note(input, index - r.note_count);
}
