/* From a level's solution to its row. */
#include "verify/row.h"

#include <inttypes.h>
#include <stdlib.h>

#include "explain/explain.h"
#include "grid/cells.h"
#include "solve/solve.h"

static const char *const verdict_names[] = {[DG_BEATABLE] = "beatable",
                                            [DG_NOT_PROVED] = "not_proved",
                                            [DG_UNBEATABLE] = "unbeatable",
                                            [DG_UNREADABLE] = "unreadable"};

const dg_report_row dg_blank_row = {.health = DUNGEON_INFINITE,
                                    .at_least = DUNGEON_INFINITE,
                                    .at_most = DUNGEON_INFINITE,
                                    .margin = DUNGEON_INFINITE,
                                    .least_cap = DUNGEON_INFINITE};

static dungeon_status keep(char **copy, const char *text) {
    *copy = strdup(text);
    return *copy ? DUNGEON_OK : DUNGEON_NO_MEMORY;
}

dungeon_status dg_keep_text(char **copy, const char *text) {
    dg_sentences safe;
    if (!text)
        return DUNGEON_OK;
    dg_make_printable(dg_text_of(text), safe.text, sizeof safe.text);
    return keep(copy, safe.text);
}

dungeon_status dg_reject(const dungeon_error *error, dg_report_row *row) {
    dg_sentences message = {""};
    if (error->line)
        dg_append(&message, "line %zu, column %zu: ", error->line, error->column);
    dg_append(&message, "%s", error->message);
    row->verdict = DG_UNREADABLE;
    const dungeon_status status = keep(&row->message, message.text);
    row->reason = row->message;
    return status;
}

/* The row takes over what the solution has on the heap. */
static void take_findings(dungeon_solution *found, int64_t health, dg_report_row *row) {
    if (dg_is_unproved(found)) {
        row->at_least = found->at_least;
        row->at_most = found->at_most;
    } else {
        row->health = found->at_most;
    }
    if (health != DUNGEON_INFINITE && row->health != DUNGEON_INFINITE)
        row->margin = health - row->health;
    row->least_cap = found->least_cap;
    row->has_soft_lock = found->has_soft_lock;
    row->soft_lock_start = found->soft_lock_start;
    row->has_several_starts = dg_has_choice_of_start(found);
    row->soft_lock_route = (char *)found->soft_lock_moves;
    row->unreachable = (dungeon_place *)found->unreachable;
    row->unreachable_count = found->unreachable_count;
    found->soft_lock_moves = NULL;
    found->unreachable = NULL;
}

static dungeon_status judge(const dg_problem *p, const dungeon_solution *found, int64_t health,
                            dg_report_row *row) {
    if (found->at_most != DUNGEON_INFINITE && found->at_most <= health)
        return DUNGEON_OK;
    if (found->obstacle || found->at_least <= health) {
        row->verdict = found->obstacle ? DG_UNBEATABLE : DG_NOT_PROVED;
        row->reason = dg_reason_name(found);
        dg_sentences why = {""};
        dg_append(&why, "%s%s", dg_reason_words(found).text, dg_barrier_label(p, found).text);
        return keep(&row->message, why.text);
    }
    row->verdict = DG_UNBEATABLE;
    row->reason = "health_too_low";
    return keep(&row->message,
                dg_words_of("he starts with %" PRId64 " health, and it takes %s%" PRId64, health,
                            dg_is_unproved(found) ? "at least " : "", found->at_least)
                    .text);
}

static bool has_wall(const dungeon_grid *grid) {
    const dg_cells cells = dg_cells_of(grid);
    for (size_t row = 0; row < grid->rows; row++)
        for (size_t col = 0; col < grid->cols; col++)
            if (dg_cell(cells, row, col) == DUNGEON_WALL)
                return true;
    return false;
}

/* A pass is a promise, so it must rest on no guess, and the level must be one that could fail. */
static dungeon_status check_that_pass_has_meaning(const dg_problem *p, dungeon_error *error) {
    dungeon_speller *const spell = p->options.spell;
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        if (p->is_assumed[end])
            return dg_refuse_missing_end(p, end, error);
    if (p->is_map)
        return dg_check_for_stacked_maps(p, error);
    if (p->health != DUNGEON_INFINITE || p->options.cap != DUNGEON_INFINITE || has_wall(&p->grid))
        return DUNGEON_OK;
    return DG_FAIL(error, DUNGEON_BAD_INPUT,
                   "nothing could make this grid of numbers fail, as it has no wall, no cap and no "
                   "health; if they are tiles, give a %s, and otherwise a %s or a %s",
                   dg_remedy(spell, "legend", NULL).text, dg_remedy(spell, "health", NULL).text,
                   dg_remedy(spell, "cap", NULL).text);
}

static dungeon_status add_line(dg_spool *lines, const char *line) {
    if (!*line)
        return DUNGEON_OK;
    if (lines->used)
        lines->buffer[lines->used - 1] = '\n';
    return dg_spool_append(lines, line, strlen(line) + 1, NULL);
}

static dungeon_status keep_notes(const dungeon_input *input, size_t index, const dg_problem *p,
                                 dg_report_row *row) {
    DG_OWNED(dg_spool_free) dg_spool lines = {0};
    const char *note;
    for (size_t i = 0; (note = dg_level_note(input, index, i)); i++)
        DG_TRY(add_line(&lines, note));
    for (dg_end end = DG_START; p && end <= DG_GOAL; end++)
        DG_TRY(add_line(&lines, dg_note_on_end(p, end).text));
    return lines.used ? keep(&row->notes, lines.buffer) : DUNGEON_OK;
}

dungeon_status dg_judge_level(const dg_report *report, const dungeon_input *input, size_t index,
                              const dungeon_options *work, dg_report_row *row) {
    dg_problem p = {.options = *work};
    dungeon_solution *found;
    dungeon_error error;
    const bool is_sound = dg_pose(&p, report->settings, input, index, &error) == DUNGEON_OK &&
                          check_that_pass_has_meaning(&p, &error) == DUNGEON_OK;
    row->line = p.line;
    DG_TRY(dg_keep_text(&row->name, p.name));
    DG_TRY(keep_notes(input, index, is_sound ? &p : NULL, row));
    if (!is_sound)
        return dg_reject(&error, row);
    const int64_t health = DG_MIN(p.health, p.options.cap);
    p.movement.health_in_question = health != DUNGEON_INFINITE ? &health : NULL;
    const unsigned flags = DUNGEON_WITH_LEAST_CAP | DUNGEON_WITH_SOFT_LOCK |
                           DUNGEON_WITH_UNREACHABLE | DG_VERDICT_FIRST |
                           (report->is_strict ? 0 : DG_BRIEF_SOFT_LOCK);
    dungeon_status status = dungeon_solve(&p.grid, &p.options, flags, &found, &error);
    if (!found)
        return status == DUNGEON_CANCELLED ? status : dg_reject(&error, row);
    status = judge(&p, found, health, row);
    take_findings(found, health, row);
    dungeon_solution_free(found);
    return status;
}

void dg_clear_row(dg_report_row *row) {
    free(row->file);
    free(row->name);
    free(row->message);
    free(row->notes);
    free(row->soft_lock_route);
    free(row->unreachable);
}

static dg_field number(const char *name, int64_t value) {
    return (dg_field){
        .name = name, .type = value == DUNGEON_INFINITE ? DG_NULL : DG_NUMBER, .number = value};
}

static dg_field string(const char *name, const char *value) {
    return (dg_field){.name = name, .type = value ? DG_STRING : DG_NULL, .string = value};
}

void dg_list_fields(const dg_report_row *row, dg_field fields[DG_ROW_FIELDS]) {
    const dg_field all[DG_ROW_FIELDS] = {
        string("file", row->file),
        number("grid", row->grid ? (int64_t)row->grid : DUNGEON_INFINITE),
        string("verdict", verdict_names[row->verdict]),
        number("health", row->health),
        number("at_least", row->at_least),
        number("at_most", row->at_most),
        number("margin", row->margin),
        number("least_cap", row->least_cap),
        string("reason", row->reason),
        {.name = "soft_lock",
         .type = row->has_soft_lock == DUNGEON_GUESS ? DG_NULL : DG_TRUTH,
         .number = row->has_soft_lock == DUNGEON_YES},
        string("soft_lock_route", row->soft_lock_route),
        string("message", row->message),
        string("name", row->name),
        number("line", row->line ? (int64_t)row->line : DUNGEON_INFINITE),
        {.name = "notes", .type = DG_LINES, .string = row->notes ? row->notes : ""},
        {.name = "soft_lock_start",
         .type = row->soft_lock_route ? DG_PLACE : DG_NULL,
         .places = &row->soft_lock_start},
        {.name = "unreachable",
         .type = DG_PLACES,
         .number = (int64_t)row->unreachable_count,
         .places = row->unreachable}};
    memcpy(fields, all, sizeof all);
}
