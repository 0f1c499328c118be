/* The report as notes, JSON, CSV or a table. */
#include "commands/report.h"

#include <inttypes.h>

#include "explain/explain.h"
#include "io/io.h"

static const dg_report_row *rows_of(const dg_report *report) {
    return DG_ITEMS(report->rows, dg_report_row);
}

static size_t count_rows(const dg_report *report) {
    return DG_ITEM_COUNT(report->rows, dg_report_row);
}

/* A note on a whole file is in the row of each of its levels, but is printed once. */
void print_report_notes(const dg_report *report) {
    const size_t hidden = report->listing.hidden_count;
    for (size_t i = 0; i < count_rows(report); i++) {
        const dg_report_row *row = &rows_of(report)[i];
        const char *earlier = i && row->grid > 1 && row[-1].notes ? row[-1].notes : "";
        for (dg_text notes = dg_text_of(row->notes ? row->notes : ""); dg_length(notes);) {
            const dg_text line = dg_take_line(&notes);
            const dg_words note = dg_words_of("%.*s", TEXT(line));
            if (!strstr(earlier, note.text))
                remark(row->file, "note: %.*s", TEXT(line));
        }
    }
    if (hidden)
        complain("note: skipped %zu hidden file%s", hidden,
                 hidden == 1 ? " or folder" : "s or folders");
}

/* As JSON. */
static void put_places(const dg_field *field, FILE *out) {
    const bool is_list = field->type == DG_PLACES;
    fputs(is_list ? "[" : "", out);
    for (int64_t i = 0; i < (is_list ? field->number : 1); i++)
        fprintf(out, "%s[%zu,%zu]", i ? "," : "", field->places[i].row, field->places[i].col);
    fputs(is_list ? "]" : "", out);
}

static void put_lines(dg_json *json, const dg_field *field) {
    dg_json_open(json, field->name, '[');
    for (dg_text rest = dg_text_of(field->string); dg_length(rest);) {
        const dg_text line = dg_take_line(&rest);
        dg_sentences one = {""};
        dg_append(&one, "%.*s", TEXT(line));
        dg_json_string(json, NULL, one.text);
    }
    dg_json_close(json, ']');
}

void print_report_as_json(const dg_report *report) {
    dg_field fields[DG_ROW_FIELDS];
    for (size_t i = 0; i < count_rows(report); i++) {
        dg_json json = {.out = stdout};
        dg_list_fields(&rows_of(report)[i], fields);
        dg_json_open(&json, NULL, '{');
        for (const dg_field *f = fields; f < fields + DG_ROW_FIELDS; f++) {
            if (f->type == DG_NUMBER)
                dg_json_number(&json, f->name, f->number);
            else if (f->type == DG_TRUTH)
                dg_json_bool(&json, f->name, f->number);
            else if (f->type == DG_PLACE || f->type == DG_PLACES)
                put_places(f, dg_json_value(&json, f->name));
            else if (f->type == DG_LINES)
                put_lines(&json, f);
            else
                dg_json_string(&json, f->name, f->string);
        }
        dg_json_close(&json, '}');
    }
}

/* A row stays on one line, so its notes are joined by bars. */
static void put_csv_field(const dg_field *field) {
    if (field->type == DG_NUMBER) {
        printf("%" PRId64, field->number);
    } else if (field->type == DG_TRUTH) {
        fputs(field->number ? "true" : "false", stdout);
    } else if (field->type == DG_PLACE || field->type == DG_PLACES) {
        putchar('"');
        put_places(field, stdout);
        putchar('"');
    } else if (field->type == DG_LINES) {
        dg_sentences joined = {""};
        for (dg_text rest = dg_text_of(field->string); dg_length(rest);) {
            const dg_text line = dg_take_line(&rest);
            dg_append(&joined, "%.*s%s", TEXT(line), dg_length(rest) ? " | " : "");
        }
        put_csv_text(*joined.text ? joined.text : NULL, stdout);
    } else {
        put_csv_text(field->string, stdout);
    }
}

void print_report_as_csv(const dg_report *report) {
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

/* ---- The table. A level's name comes last, so that no name can put the columns out of line. ----
 */

enum { VERDICT, HEALTH, MARGIN, LEAST_CAP, SOFT_LOCK, COLUMNS };

typedef struct line {
    char texts[COLUMNS][48];
} line;

static void put_number(char text[48], const char *format, int64_t number) DG_PRINTF(2, 0);

static void put_number(char text[48], const char *format, int64_t number) {
    if (number == DUNGEON_INFINITE)
        snprintf(text, 48, "-");
    else
        snprintf(text, 48, format, number);
}

static line line_of(const dg_report_row *row) {
    static const char *const verdicts[] = {[DG_BEATABLE] = "beatable",
                                           [DG_NOT_PROVED] = "NOT PROVED",
                                           [DG_UNBEATABLE] = "UNBEATABLE",
                                           [DG_UNREADABLE] = "UNREADABLE"};
    const char *unknown = row->verdict > DG_NOT_PROVED ? "-" : "not proved";
    const char *const soft_locks[] = {
        [DUNGEON_GUESS] = unknown, [DUNGEON_YES] = "YES", [DUNGEON_NO] = "no"};
    line l;
    snprintf(l.texts[VERDICT], sizeof *l.texts, "%s", verdicts[row->verdict]);
    snprintf(l.texts[SOFT_LOCK], sizeof *l.texts, "%s", soft_locks[row->has_soft_lock]);
    put_number(l.texts[HEALTH], "%" PRId64, row->health);
    put_number(l.texts[MARGIN], "%+" PRId64, row->margin);
    put_number(l.texts[LEAST_CAP], "%" PRId64, row->least_cap);
    if (row->at_least != DUNGEON_INFINITE)
        snprintf(l.texts[HEALTH], sizeof *l.texts, "%.47s",
                 dg_bounds_text(row->at_least, row->at_most).text);
    return l;
}

static void print_line(const line *l, const int *widths, const char *name) {
    for (size_t k = 0; k < COLUMNS; k++)
        if (widths[k])
            printf("%*s  ", k == VERDICT || k == SOFT_LOCK ? -widths[k] : widths[k], l->texts[k]);
    fputs(name, stdout);
}

/* Whether a shell takes it as it is. */
static bool is_plain_word(const char *word) {
    for (const char *at = word; *at; at++)
        if (!dg_is_letter((uint32_t)*at) && !dg_is_digit((uint32_t)*at) &&
            !dg_is_one_of((uint32_t)*at, at > word ? "_./-" : "_./"))
            return false;
    return true;
}

static void print_soft_lock(const dg_report_row *row, bool is_one_of_several, bool has_options) {
    const dungeon_place start = row->soft_lock_start;
    const bool has_moves = *row->soft_lock_route;
    const dg_words place = dg_words_of("%zu,%zu", start.row, start.col);
    if (has_moves)
        fputs("    he can get stuck", stdout);
    else
        printf("    the start at %s leads nowhere", place.text);
    printf("; `dungeon show %s%s%s%s%s%s` draws how%s\n",
           is_plain_word(row->file) && strcmp(row->file, "stdin") != 0 ? row->file : "FILE",
           is_one_of_several ? dg_words_of(" --grid %zu", row->grid).text : "",
           row->has_several_starts ? " --from " : "", row->has_several_starts ? place.text : "",
           has_moves ? " --walk " : "", row->soft_lock_route,
           has_options ? ", with the same options" : "");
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

static void print_row(const dg_report *report, size_t i, const int *widths, bool has_options) {
    const dg_report_row *row = &rows_of(report)[i];
    const line l = line_of(row);
    const bool is_one_of_several = row->grid > 1 || (i + 1 < count_rows(report) && row[1].grid > 1);
    print_line(&l, widths, row->file);
    if (is_one_of_several)
        printf(", grid %zu", row->grid);
    if (row->name)
        printf(": %s", row->name);
    putchar('\n');
    if (row->message)
        printf("    %s\n", row->message);
    if (row->soft_lock_route)
        print_soft_lock(row, is_one_of_several, has_options);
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
void print_report_as_table(const dg_report *report, bool has_options) {
    const line titles = {.texts = {"verdict", "health", "margin", "least cap", "soft lock"}};
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i < count_rows(report); i++) {
        const line l = line_of(&rows_of(report)[i]);
        for (size_t k = 0; k < COLUMNS; k++) {
            const int width = (int)DG_MAX(strlen(l.texts[k]), strlen(titles.texts[k]));
            if (strcmp(l.texts[k], "-") != 0 && strcmp(l.texts[k], "no") != 0)
                widths[k] = DG_MAX(widths[k], width);
        }
    }
    print_line(&titles, widths, "level\n");
    for (size_t i = 0; i < count_rows(report); i++)
        print_row(report, i, widths, has_options);
    print_summary(report);
}
