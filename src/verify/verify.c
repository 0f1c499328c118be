/* From a level's solution to its row. */
#include "verify/verify.h"

#include <inttypes.h>
#include <stdlib.h>

#include "explain/explain.h"

const char *dg_beatability_name(size_t index) {
    static const char *const names[] = {[DG_BEATABLE] = "beatable",
                                        [DG_NOT_PROVED] = "not_proved",
                                        [DG_UNBEATABLE] = "unbeatable",
                                        [DG_UNREADABLE] = "unreadable"};
    return index < DG_COUNT(names) ? names[index] : NULL;
}

static void begin_row(dg_report_row *row) {
    *row = (dg_report_row){.file = row->file,
                           .grid = row->grid,
                           .health = DUNGEON_INFINITE,
                           .at_least = DUNGEON_INFINITE,
                           .at_most = DUNGEON_INFINITE,
                           .margin = DUNGEON_INFINITE,
                           .least_cap = DUNGEON_INFINITE};
}

static dungeon_status keep(char **copy, const char *text) {
    *copy = strdup(text);
    return *copy ? DUNGEON_OK : DUNGEON_NO_MEMORY;
}

dungeon_status dg_reject(const dungeon_error *error, dg_report_row *row) {
    dg_sentences message = {""};
    if (error->line)
        dg_append(&message, "line %zu, column %zu: ", error->line, error->column);
    dg_append(&message, "%s", error->message);
    begin_row(row);
    row->verdict = DG_UNREADABLE;
    const dungeon_status status = keep(&row->message, message.text);
    row->reason = row->message;
    return status;
}

static void copy_numbers(const dungeon_solution *found, int64_t health, dg_report_row *row) {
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
}

static dungeon_status judge(const dungeon_solution *found, int64_t health, dg_report_row *row) {
    copy_numbers(found, health, row);
    if (found->soft_lock_moves)
        DG_TRY(keep(&row->soft_lock_route, found->soft_lock_moves));
    if (found->at_most != DUNGEON_INFINITE && found->at_most <= health)
        return DUNGEON_OK;
    if (found->obstacle || found->at_least <= health) {
        row->verdict = found->obstacle ? DG_UNBEATABLE : DG_NOT_PROVED;
        row->reason = dg_reason_name(found);
        return keep(&row->message, dg_reason_words(found).text);
    }
    row->verdict = DG_UNBEATABLE;
    row->reason = "health_too_low";
    return keep(&row->message,
                dg_words_of("he starts with %" PRId64 " health, and it takes %s%" PRId64, health,
                            dg_is_unproved(found) ? "at least " : "", found->at_least)
                    .text);
}

dungeon_status dg_verify(const dungeon_grid *grid, const dungeon_options *options, int64_t health,
                         dg_listener listener, dg_report_row *row) {
    dungeon_options own = *options;
    dungeon_movement movement;
    dungeon_solution *found;
    dungeon_error error;
    health = DG_MIN(health, options->cap);
    own.progress = listener.progress;
    own.context = listener.context;
    if (options->movement && health != DUNGEON_INFINITE) {
        movement = *options->movement;
        movement.health_in_question = &health;
        own.movement = &movement;
    }
    begin_row(row);
    dungeon_status status =
        dungeon_solve(grid, &own, DUNGEON_WITH_LEAST_CAP | DUNGEON_WITH_SOFT_LOCK, &found, &error);
    if (!found)
        return status == DUNGEON_CANCELLED ? status : dg_reject(&error, row);
    status = judge(found, health, row);
    dungeon_solution_free(found);
    return status;
}

void dg_clear_row(dg_report_row *row) {
    free(row->soft_lock_route);
    free(row->message);
}

dg_beatability dg_counts_as(const dg_report_row *row, bool is_strict) {
    if (!is_strict || row->verdict > DG_NOT_PROVED || row->has_soft_lock == DUNGEON_NO)
        return row->verdict;
    return row->has_soft_lock == DUNGEON_YES ? DG_UNBEATABLE : DG_NOT_PROVED;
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
        string("verdict", dg_beatability_name(row->verdict)),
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
        string("message", row->message)};
    memcpy(fields, all, sizeof all);
}
