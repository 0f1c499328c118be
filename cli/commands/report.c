/* Prints a report on stdout. */
#include "commands/report.h"

#include <inttypes.h>

#include "explain/explain.h"

void print_report_as_json(const report *r) {
    dg_field fields[DG_ROW_FIELDS];
    for (size_t i = 0; i < r->count; i++) {
        dg_json json = {.out = stdout};
        dg_list_fields(&r->rows[i], fields);
        dg_json_open(&json, NULL, '{');
        for (const dg_field *f = fields; f < fields + DG_ROW_FIELDS; f++) {
            if (f->type == DG_NUMBER)
                dg_json_number(&json, f->name, f->number);
            else if (f->type == DG_TRUTH)
                dg_json_bool(&json, f->name, f->number);
            else
                dg_json_string(&json, f->name, f->string);
        }
        dg_json_close(&json, '}');
    }
}

void print_report_as_csv(const report *r) {
    dg_field fields[DG_ROW_FIELDS];
    dg_list_fields(&(dg_report_row){0}, fields);
    for (size_t k = 0; k < DG_ROW_FIELDS; k++)
        printf("%s%c", fields[k].name, k + 1 < DG_ROW_FIELDS ? ',' : '\n');
    for (size_t i = 0; i < r->count; i++) {
        dg_list_fields(&r->rows[i], fields);
        for (size_t k = 0; k < DG_ROW_FIELDS; k++) {
            if (fields[k].type == DG_NUMBER)
                printf("%" PRId64, fields[k].number);
            else if (fields[k].type == DG_TRUTH)
                fputs(fields[k].number ? "true" : "false", stdout);
            else
                put_csv_text(fields[k].string, stdout);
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

static void print_row(const report *r, size_t i, const int *widths) {
    const dg_report_row *row = &r->rows[i];
    const line l = line_of(row);
    print_line(&l, widths, row->file);
    const bool is_one_of_several = row->grid > 1 || (i + 1 < r->count && row[1].grid > 1);
    if (is_one_of_several)
        printf(", grid %zu", row->grid);
    putchar('\n');
    if (row->message)
        printf("    %s\n", row->message);
    if (row->soft_lock_route)
        printf("    he can waste a key and be stuck; `dungeon show %s%s --walk %s` draws how%s\n",
               is_plain_word(row->file) ? row->file : "FILE",
               is_one_of_several ? dg_words_of(" --grid %zu", row->grid).text : "",
               row->soft_lock_route, r->has_rule_flags ? ", with the same options" : "");
}

static void print_summary(const report *r) {
    static const char *const names[] = {"beatable", "not proved", "unbeatable", "unreadable"};
    size_t counts[DG_COUNT(names)] = {0}, soft_locks = 0;
    for (size_t i = 0; i < r->count; i++) {
        counts[r->rows[i].verdict]++;
        soft_locks += r->rows[i].has_soft_lock == DUNGEON_YES;
    }
    printf("\n%zu of %zu level%s beatable", counts[DG_BEATABLE], r->count, dg_plural(r->count));
    for (size_t k = DG_COUNT(names) - 1; k > DG_BEATABLE; k--)
        if (counts[k])
            printf(", %zu %s", counts[k], names[k]);
    if (soft_locks)
        printf("; %zu with a soft lock%s", soft_locks,
               r->is_strict ? "" : ", which only --strict fails");
    putchar('\n');
}

/* A column in which no row has anything to say is left out. */
void print_report_as_table(const report *r) {
    const line titles = {.texts = {"verdict", "health", "margin", "least cap", "soft lock"}};
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i < r->count; i++) {
        const line l = line_of(&r->rows[i]);
        for (size_t k = 0; k < COLUMNS; k++) {
            const int width = (int)DG_MAX(strlen(l.texts[k]), strlen(titles.texts[k]));
            if (strcmp(l.texts[k], "-") != 0 && strcmp(l.texts[k], "no") != 0)
                widths[k] = DG_MAX(widths[k], width);
        }
    }
    print_line(&titles, widths, "level\n");
    for (size_t i = 0; i < r->count; i++)
        print_row(r, i, widths);
    print_summary(r);
}
