/* From files and folders to a report. It takes the files in batches: threads read a batch, and then
 * judge its levels. */
#include <stdlib.h>

#include "verify/row.h"

enum { BATCH = 256 };

/* A file, a text or a level that is in the batch. */
typedef struct source {
    const dg_target *target;
    const dg_listed *listed; /* if the target is a path */
    dg_file file;
    dungeon_input *input; /* which it owns */
    size_t first, end;    /* the levels of it that get a row */
    bool is_unreadable;   /* it then gets one row, for this error */
    dungeon_error error;
} source;

/* What a row is for. */
typedef struct entry {
    const source *source;
    size_t index;
} entry;

typedef struct verifier {
    dg_report *report;
    size_t done, total; /* sources */
    source batch[BATCH];
    size_t count;
    dg_spool entries; /* one for each of the report's last rows */
} verifier;

static const char *name_of(const source *s) {
    const bool is_stdin = !s->target->input && !s->target->text.at;
    return s->listed ? s->listed->path : is_stdin ? "stdin" : NULL;
}

static dungeon_status read_file(const dg_report *report, source *s) {
    dungeon_error *error = &s->error;
    const dungeon_read_options options = dg_reading_of(report->settings);
    if (s->listed && s->listed->trouble)
        return DG_FAIL(error, DUNGEON_IO_ERROR, "%s", s->listed->trouble);
    s->file = (dg_file){.name = "the text", .bytes = s->target->text};
    if (!s->file.bytes.at)
        DG_TRY(dg_open_file(&s->file, s->listed ? s->listed->path : NULL, report->opening, error));
    DG_TRY(dg_read_file(&s->file, &(dg_sink){.is_verifying = true}, report->settings, &options,
                        &s->input, error));
    const size_t count = dungeon_input_count(s->input), chosen = DG_MAX(report->chosen_grid, 1);
    if (chosen > count)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "there is no grid %zu, as it has %zu", chosen,
                       count);
    s->first = chosen - 1;
    s->end = report->chosen_grid ? chosen : count;
    return DUNGEON_OK;
}

static bool is_legend(const dg_report *report, const char *path) {
    for (size_t i = 0; i < report->legend_count; i++)
        if (!strcmp(dg_file_name(report->legends[i]), dg_file_name(path)) &&
            dg_is_same_file(dg_identify(report->legends[i], true), dg_identify(path, true)))
            return true;
    return false;
}

static dungeon_status read_source(void *shared, size_t index, dg_listener listener) {
    verifier *v = shared;
    const dg_report *report = v->report;
    source *s = &v->batch[index];
    (void)listener;
    if (s->target->input) {
        s->first = s->target->index;
        s->end = s->first + 1;
    } else if (s->listed && is_legend(report, s->listed->path)) {
        s->end = 0;
    } else if (read_file(report, s) != DUNGEON_OK) {
        const bool lies_beside_levels = s->file.is_no_level && s->listed && !s->listed->is_named;
        s->end = s->is_unreadable = !lies_beside_levels;
    }
    return DUNGEON_OK;
}

static dungeon_status judge_entry(void *shared, size_t index, dg_listener listener) {
    const verifier *v = shared;
    const size_t count = DG_ITEM_COUNT(v->entries, entry);
    const entry level = DG_ITEMS(v->entries, entry)[index];
    const source *s = level.source;
    dg_spool *rows = &v->report->rows;
    dg_report_row *row =
        DG_ITEMS(*rows, dg_report_row) + DG_ITEM_COUNT(*rows, dg_report_row) - count + index;
    DG_TRY(dg_keep_text(&row->file, name_of(s)));
    if (s->is_unreadable)
        return dg_reject(&s->error, row);
    dungeon_options work = dungeon_defaults();
    work.threads = count > 1 ? 1 : v->report->threads;
    work.progress = listener.progress;
    work.context = listener.context;
    row->grid = s->input ? level.index + 1 : 1;
    return dg_judge_level(v->report, s->input ? s->input : s->target->input, level.index, &work,
                          row);
}

static int on_progress(double done, void *context) {
    const verifier *v = context;
    const dg_listener *listener = &v->report->listener;
    const double share = ((double)v->done + done * (double)v->count) / (double)v->total;
    return listener->progress && listener->progress(share, listener->context);
}

static dg_beatability counts_as(const dg_report_row *row, bool is_strict) {
    if (!is_strict || row->verdict > DG_NOT_PROVED || row->has_soft_lock == DUNGEON_NO)
        return row->verdict;
    return row->has_soft_lock == DUNGEON_YES ? DG_UNBEATABLE : DG_NOT_PROVED;
}

static dungeon_status read_and_judge(verifier *v) {
    dg_tasks tasks = {
        .run = read_source, .shared = v, .count = v->count, .threads = v->report->threads};
    DG_TRY(dg_run_tasks(&tasks));
    for (const source *s = v->batch; s < v->batch + v->count; s++) {
        for (size_t i = s->first; i < s->end; i++) {
            DG_TRY(dg_spool_append(&v->entries, &(entry){s, i}, sizeof(entry), NULL));
            DG_TRY(dg_spool_append(&v->report->rows, &dg_blank_row, sizeof dg_blank_row, NULL));
        }
    }
    tasks.run = judge_entry;
    tasks.count = DG_ITEM_COUNT(v->entries, entry);
    tasks.listener = (dg_listener){.progress = on_progress, .context = v};
    return dg_run_tasks(&tasks);
}

static dungeon_status verify_batch(verifier *v) {
    const dungeon_status status = read_and_judge(v);
    for (source *s = v->batch; s < v->batch + v->count; s++) {
        dungeon_input_free(s->input);
        dg_close_file(&s->file);
    }
    dg_spool_free(&v->entries);
    v->done += v->count;
    v->count = 0;
    return status;
}

static dungeon_status add_source(verifier *v, const dg_target *target, const dg_listed *listed) {
    v->batch[v->count++] = (source){.target = target, .listed = listed};
    return v->count == BATCH ? verify_batch(v) : DUNGEON_OK;
}

/* A pass is a promise, so a folder in which nothing was verified gets a row that fails. */
static dungeon_status add_folder(verifier *v, const dg_target *target, const dg_listed *files,
                                 size_t count) {
    DG_TRY(verify_batch(v));
    const size_t rows_before = v->report->rows.used;
    for (size_t i = 0; i < count; i++)
        DG_TRY(add_source(v, target, &files[i]));
    DG_TRY(verify_batch(v));
    if (v->report->rows.used > rows_before)
        return DUNGEON_OK;
    const dg_listed folder = {.path = (char *)target->path,
                              .trouble = !count && v->report->listing.glob_count
                                             ? "there is no level to verify: no file fits the glob"
                                             : "there is no level to verify"};
    DG_TRY(add_source(v, target, &folder));
    return verify_batch(v);
}

dungeon_status dg_verify(dg_report *report, const dg_target *targets, size_t count) {
    dg_listing *listing = &report->listing;
    DG_FREED verifier *v = NULL;
    /* Target i has the listed files from firsts[i] up to firsts[i + 1]. */
    DG_FREED size_t *firsts = NULL;
    DG_TRY(DG_NEW(v, 1, NULL));
    DG_TRY(DG_NEW(firsts, count + 1, NULL));
    v->report = report;
    for (size_t i = 0; i < count; i++) {
        if (targets[i].path)
            DG_TRY(dg_list_path(listing, targets[i].path));
        firsts[i + 1] = DG_ITEM_COUNT(listing->files, dg_listed);
    }
    v->total = DG_MAX(count, firsts[count]);
    for (size_t i = 0; i < count; i++) {
        const size_t found = firsts[i + 1] - firsts[i];
        const dg_listed *files = found ? DG_ITEMS(listing->files, dg_listed) + firsts[i] : NULL;
        if (targets[i].path && !(files && files->is_named))
            DG_TRY(add_folder(v, &targets[i], files, found));
        else
            DG_TRY(add_source(v, &targets[i], files));
    }
    DG_TRY(verify_batch(v));
    for (size_t i = 0; i < DG_ITEM_COUNT(report->rows, dg_report_row); i++) {
        const dg_report_row *row = DG_ITEMS(report->rows, dg_report_row) + i;
        report->worst = DG_MAX(report->worst, counts_as(row, report->is_strict));
    }
    return DUNGEON_OK;
}

void dg_free_report(dg_report *report) {
    for (size_t i = 0; i < DG_ITEM_COUNT(report->rows, dg_report_row); i++)
        dg_clear_row(DG_ITEMS(report->rows, dg_report_row) + i);
    dg_spool_free(&report->rows);
    dg_free_listing(&report->listing);
}
