/* dungeon verify, and its report as notes, JSON, CSV or a table. */
#include "verify/verify.h"

#include <inttypes.h>

#include "commands/job.h"

static const dg_report_row *rows_of(const dg_report *report) {
    return DG_ITEMS(report->rows, dg_report_row);
}

static size_t count_rows(const dg_report *report) {
    return DG_ITEM_COUNT(report->rows, dg_report_row);
}

static dg_sentences take_note(dg_text *notes) {
    const dg_text line = dg_take_line(notes);
    dg_sentences note = {""};
    dg_append(&note, "%.*s", TEXT(line));
    return note;
}

/* A note on a whole file is in the row of each of its levels, but is printed once. */
static void print_report_notes(const dg_report *report) {
    const size_t hidden = report->listing.hidden_count;
    for (size_t i = 0; i < count_rows(report); i++) {
        const dg_report_row *row = &rows_of(report)[i];
        const char *earlier = i && row->grid > 1 && row[-1].notes ? row[-1].notes : "";
        for (dg_text notes = dg_text_of(row->notes ? row->notes : ""); dg_length(notes);) {
            const dg_sentences note = take_note(&notes);
            if (!strstr(earlier, note.text))
                remark(row->file, "note: %s", note.text);
        }
    }
    if (hidden)
        remark("dungeon", "note: skipped %zu hidden file%s", hidden,
               hidden == 1 ? " or folder" : "s or folders");
}

static void put_place(dg_json *json, const char *key, dungeon_place place) {
    fprintf(dg_json_value(json, key), "[%zu,%zu]", place.row, place.col);
}

static void put_json_field(dg_json *json, const char *key, const dg_field *field) {
    if (field->type == DG_NUMBER) {
        dg_json_number(json, key, field->number);
    } else if (field->type == DG_TRUTH) {
        dg_json_bool(json, key, field->number);
    } else if (field->type == DG_PLACE) {
        put_place(json, key, *field->places);
    } else if (field->type == DG_PLACES) {
        dg_json_open(json, key, '[');
        for (int64_t i = 0; i < field->number; i++)
            put_place(json, NULL, field->places[i]);
        dg_json_close(json, ']');
    } else if (field->type == DG_LINES) {
        dg_json_open(json, key, '[');
        for (dg_text rest = dg_text_of(field->string); dg_length(rest);)
            dg_json_string(json, NULL, take_note(&rest).text);
        dg_json_close(json, ']');
    } else {
        dg_json_string(json, key, field->string);
    }
}

static void print_report_as_json(const dg_report *report) {
    dg_field fields[DG_ROW_FIELDS];
    for (size_t i = 0; i < count_rows(report); i++) {
        dg_json json = {.out = stdout};
        dg_list_fields(&rows_of(report)[i], fields);
        dg_json_open(&json, NULL, '{');
        for (size_t k = 0; k < DG_ROW_FIELDS; k++)
            put_json_field(&json, fields[k].name, &fields[k]);
        dg_json_close(&json, '}');
    }
}

/* A row stays on one line, so its notes are joined by bars. What is no text is as in JSON. */
static void put_csv_field(const dg_field *field) {
    if (field->type == DG_LINES) {
        dg_sentences joined = {""};
        for (dg_text rest = dg_text_of(field->string); dg_length(rest);)
            dg_append(&joined, *joined.text ? " | %s" : "%s", take_note(&rest).text);
        put_csv_text(joined.text, stdout);
    } else if (field->type == DG_STRING) {
        put_csv_text(field->string, stdout);
    } else if (field->type != DG_NULL) {
        const char *quote = field->type == DG_PLACE || field->type == DG_PLACES ? "\"" : "";
        fputs(quote, stdout);
        put_json_field(&(dg_json){.out = stdout, .depth = 1}, NULL, field);
        fputs(quote, stdout);
    }
}

static void print_report_as_csv(const dg_report *report) {
    dg_field fields[DG_ROW_FIELDS];
    dg_list_fields(&(dg_report_row){0}, fields);
    for (size_t k = 0; k < DG_ROW_FIELDS; k++)
        printf("%s%c", fields[k].name, k + 1 < DG_ROW_FIELDS ? ',' : '\n');
    for (size_t i = 0; i < count_rows(report); i++) {
        dg_list_fields(&rows_of(report)[i], fields);
        for (size_t k = 0; k < DG_ROW_FIELDS; k++) {
            put_csv_field(&fields[k]);
            putchar(k + 1 < DG_ROW_FIELDS ? ',' : '\n');
        }
    }
}

/* ---- The table. A level's name comes last, so that it cannot put the columns out of line. ---- */

enum { VERDICT, HEALTH, MARGIN, LEAST_CAP, SOFT_LOCK, COLUMNS };

static const char *const titles[] = {"verdict", "health", "margin", "least cap", "soft lock"};

static dg_words cell_text(const dg_report_row *row, size_t column) {
    static const char *const verdicts[] = {"beatable", "NOT PROVED", "UNBEATABLE", "UNREADABLE"};
    const char *unknown = row->verdict > DG_NOT_PROVED ? "-" : "not proved";
    const char *const soft_locks[] = {
        [DUNGEON_GUESS] = unknown, [DUNGEON_YES] = "YES", [DUNGEON_NO] = "no"};
    const int64_t numbers[] = {
        [HEALTH] = row->health, [MARGIN] = row->margin, [LEAST_CAP] = row->least_cap};
    if (column == VERDICT)
        return dg_words_of("%s", verdicts[row->verdict]);
    if (column == SOFT_LOCK)
        return dg_words_of("%s", soft_locks[row->has_soft_lock]);
    if (column == HEALTH && row->at_least != DUNGEON_INFINITE)
        return dg_bounds_text(row->at_least, row->at_most);
    if (numbers[column] == DUNGEON_INFINITE)
        return dg_words_of("-");
    return dg_words_of(column == MARGIN ? "%+" PRId64 : "%" PRId64, numbers[column]);
}

/* A row's columns, or the titles for NULL. Words stand on the left, and numbers on the right. */
static void print_columns(const dg_report_row *row, const int *widths) {
    for (size_t k = 0; k < COLUMNS; k++)
        if (widths[k])
            printf("%*s  ", k == VERDICT || k == SOFT_LOCK ? -widths[k] : widths[k],
                   row ? cell_text(row, k).text : titles[k]);
}

/* `grid` is the option that chooses the row's level, if it takes one. */
static void print_soft_lock(const dg_report *report, const dg_report_row *row, const char *grid) {
    const char *start = phrase("%zu,%zu", row->soft_lock_start.row, row->soft_lock_start.col);
    const char *moves = row->soft_lock_route;
    const bool can_be_typed =
        is_made_of(row->file, "_./-") && *row->file != '-' && strcmp(row->file, "stdin") != 0;
    const bool needs_options = report->settings->given & ~(1U << DG_SET_HEALTH);
    printf("    %s; `dungeon show %s%s%s%s` draws how%s\n",
           *moves ? "he can get stuck" : phrase("the start at %s leads nowhere", start),
           can_be_typed ? row->file : "FILE", grid,
           row->has_several_starts ? phrase(" --from %s", start) : "",
           *moves ? phrase(" --walk %s", moves) : "",
           needs_options ? ", with the same options" : "");
}

static void print_unreachable(const dg_report_row *row) {
    enum { MOST_LISTED = 6 };
    fputs("    he can never reach what lies at", stdout);
    for (size_t i = 0; i < DG_MIN(row->unreachable_count, (size_t)MOST_LISTED); i++)
        printf(" %zu,%zu", row->unreachable[i].row, row->unreachable[i].col);
    if (row->unreachable_count > MOST_LISTED)
        printf(" and %zu more", row->unreachable_count - MOST_LISTED);
    putchar('\n');
}

static bool is_soft_lock_undecided(const dg_report_row *row) {
    return row->verdict == DG_BEATABLE && row->has_soft_lock == DUNGEON_GUESS;
}

static void print_row(const dg_report *report, size_t i, const int *widths) {
    const dg_report_row *row = &rows_of(report)[i];
    const bool is_one_of_several = row->grid > 1 || (i + 1 < count_rows(report) && row[1].grid > 1);
    print_columns(row, widths);
    fputs(row->file, stdout);
    if (is_one_of_several)
        printf(", grid %zu", row->grid);
    if (row->name)
        printf(": %s", row->name);
    putchar('\n');
    if (row->message)
        printf("    %s\n", row->message);
    if (row->soft_lock_route)
        print_soft_lock(report, row, is_one_of_several ? phrase(" --grid %zu", row->grid) : "");
    if (report->is_strict && is_soft_lock_undecided(row))
        puts("    a soft lock is not ruled out; a higher --effort may settle it");
    if (row->unreachable_count && row->verdict == DG_BEATABLE)
        print_unreachable(row);
}

static void print_summary(const dg_report *report) {
    static const char *const names[] = {"beatable", "not proved", "unbeatable", "unreadable"};
    const size_t count = count_rows(report);
    size_t counts[DG_COUNT(names)] = {0}, soft_locks = 0, undecided = 0;
    for (const dg_report_row *row = rows_of(report); row < rows_of(report) + count; row++) {
        counts[row->verdict]++;
        soft_locks += row->has_soft_lock == DUNGEON_YES;
        undecided += is_soft_lock_undecided(row);
    }
    printf("\n%zu of %zu level%s beatable", counts[DG_BEATABLE], count, dg_plural(count));
    for (size_t k = DG_COUNT(names) - 1; k > DG_BEATABLE; k--)
        if (counts[k])
            printf(", %zu %s", counts[k], names[k]);
    if (soft_locks)
        printf("; %zu with a soft lock, which %s--strict fails", soft_locks,
               report->is_strict ? "" : "only ");
    if (undecided && report->is_strict)
        printf("; %zu not proved free of soft locks, which --strict fails", undecided);
    putchar('\n');
}

/* A column in which no row has anything to say is left out. */
static void print_report_as_table(const dg_report *report) {
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i < count_rows(report); i++) {
        for (size_t k = 0; k < COLUMNS; k++) {
            const dg_words cell = cell_text(&rows_of(report)[i], k);
            const int width = (int)DG_MAX(strlen(cell.text), strlen(titles[k]));
            if (!dg_is_any(dg_text_of(cell.text), "- no"))
                widths[k] = DG_MAX(widths[k], width);
        }
    }
    print_columns(NULL, widths);
    puts("level");
    for (size_t i = 0; i < count_rows(report); i++)
        print_row(report, i, widths);
    print_summary(report);
}

/* ---- The command ---- */

static int on_progress(double done, void *context) {
    (void)context;
    show_progress(done);
    return 0;
}

int run_verify(const arguments *parsed) {
    static const int exit_statuses[] = {[DG_BEATABLE] = EXIT_ANSWERED,
                                        [DG_NOT_PROVED] = EXIT_UNPROVED,
                                        [DG_UNBEATABLE] = EXIT_NEGATIVE,
                                        [DG_UNREADABLE] = EXIT_TROUBLE};
    const name_list globs = get_globs(parsed);
    const name_list legends = all_given(parsed, "legend");
    DG_OWNED(dg_free_report)
    dg_report report = {.settings = get_settings(parsed),
                        .listing = {.globs = globs.at, .glob_count = globs.count},
                        .legends = legends.at,
                        .legend_count = legends.count,
                        .opening = {.spool_limit = get_spool_limit(parsed)},
                        .chosen_grid = (size_t)get_integer(parsed, "grid", 1, INT64_MAX, 0),
                        .is_strict = given(parsed, "strict"),
                        .threads = get_threads(parsed),
                        .listener = {.progress = on_progress}};
    const size_t count = DG_MAX(parsed->operands.count, 1);
    dg_target *targets = keep_memory(count * sizeof *targets);
    for (size_t i = 0; i < parsed->operands.count; i++)
        targets[i].path = strcmp(parsed->operands.at[i], "-") ? parsed->operands.at[i] : NULL;
    if (dg_verify(&report, targets, count) != DUNGEON_OK)
        die("out of memory");
    if (!report.rows.used)
        die("there is no level to verify");
    erase_progress();
    if (!given(parsed, "quiet"))
        print_report_notes(&report);
    if (given(parsed, "json"))
        print_report_as_json(&report);
    else if (given(parsed, "csv"))
        print_report_as_csv(&report);
    else
        print_report_as_table(&report);
    return exit_statuses[report.worst];
}
