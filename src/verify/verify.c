/* From files and folders to a report. It takes the files in batches: threads read a batch, and then
 * judge its levels. */
#include <stdlib.h>

#include "verify/row.h"

enum { BATCH = 256 };

/* A row, and the level that is still to be judged for it, if it could be read. */
typedef struct entry {
    dg_report_row row;
    const dungeon_input *input;
    size_t index;
} entry;

/* A file, a text or a level that is in the batch. */
typedef struct source {
    const dg_target *target;
    const dg_listed *listed; /* if the target is a path */
    dg_file file;
    dungeon_input *input; /* which it owns */
    dg_spool entries;     /* of entry */
} source;

typedef struct verifier {
    dg_report *report;
    size_t done, total; /* sources */
    source batch[BATCH];
    size_t count;
    dg_spool entries; /* of the whole batch */
} verifier;

static const char *name_of(const source *s) {
    const bool is_stdin = !s->target->input && !s->target->text.at;
    return s->listed ? s->listed->path : is_stdin ? "stdin" : NULL;
}

/* With an error, the entry is unreadable. A `grid` of 0 stands for the whole file. */
static dungeon_status add_entry(source *s, entry level, size_t grid, const dungeon_error *error) {
    level.row = dg_blank_row();
    level.row.grid = grid;
    DG_TRY(dg_spool_append(&s->entries, &level, sizeof level, NULL));
    entry *added = DG_ITEMS(s->entries, entry) + DG_ITEM_COUNT(s->entries, entry) - 1;
    DG_TRY(dg_keep_text(&added->row.file, name_of(s)));
    return error ? dg_reject(error, &added->row) : DUNGEON_OK;
}

static dungeon_status read_file(const dg_report *report, source *s, dungeon_error *error) {
    const dungeon_read_options options = dg_reading_of(report->settings);
    if (s->listed && s->listed->trouble)
        return DG_FAIL(error, DUNGEON_IO_ERROR, "%s", s->listed->trouble);
    s->file = (dg_file){.name = "the text", .bytes = s->target->text};
    if (!s->file.bytes.at)
        DG_TRY(dg_open_file(&s->file, s->listed ? s->listed->path : NULL, report->opening, error));
    return dg_read_file(&s->file, &(dg_sink){.is_verifying = true}, report->settings, &options,
                        &s->input, error);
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
    dungeon_error error;
    (void)listener;
    if (s->target->input)
        return add_entry(s, (entry){.input = s->target->input, .index = s->target->index}, 1, NULL);
    if (s->listed && is_legend(report, s->listed->path))
        return DUNGEON_OK;
    if (read_file(report, s, &error) != DUNGEON_OK) {
        const bool lies_beside_levels = s->file.is_no_level && s->listed && !s->listed->is_named;
        return lies_beside_levels ? DUNGEON_OK : add_entry(s, (entry){0}, 0, &error);
    }
    const size_t count = dungeon_input_count(s->input);
    for (size_t i = 0; i < count; i++)
        if (!report->chosen_grid || report->chosen_grid == i + 1)
            DG_TRY(add_entry(s, (entry){.input = s->input, .index = i}, i + 1, NULL));
    if (s->entries.used)
        return DUNGEON_OK;
    dg_set_error(&error, "there is no grid %zu, as it has %zu", DG_MAX(report->chosen_grid, 1),
                 count);
    return add_entry(s, (entry){0}, 0, &error);
}

static dungeon_status judge_entry(void *shared, size_t index, dg_listener listener) {
    const verifier *v = shared;
    entry *level = DG_ITEMS(v->entries, entry *)[index];
    dungeon_options work = dungeon_defaults();
    work.threads = DG_ITEM_COUNT(v->entries, entry *) > 1 ? 1 : v->report->threads;
    work.progress = listener.progress;
    work.context = listener.context;
    return level->input ? dg_judge_level(v->report, level->input, level->index, &work, &level->row)
                        : DUNGEON_OK;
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

/* Moves a source's rows to the report or, after a failure, frees them. */
static dungeon_status close_source(dg_report *report, source *s, dungeon_status status) {
    for (size_t i = 0; i < DG_ITEM_COUNT(s->entries, entry); i++) {
        dg_report_row *row = &DG_ITEMS(s->entries, entry)[i].row;
        report->worst = DG_MAX(report->worst, counts_as(row, report->is_strict));
        if (status == DUNGEON_OK)
            status = dg_spool_append(&report->rows, row, sizeof *row, NULL);
        if (status != DUNGEON_OK)
            dg_clear_row(row);
    }
    dungeon_input_free(s->input);
    dg_spool_free(&s->entries);
    dg_close_file(&s->file);
    return status;
}

static dungeon_status verify_batch(verifier *v) {
    dg_tasks tasks = {
        .run = read_source, .shared = v, .count = v->count, .threads = v->report->threads};
    dungeon_status status = v->count ? dg_run_tasks(&tasks) : DUNGEON_OK;
    dg_spool_cut(&v->entries, 0);
    for (const source *s = v->batch; s < v->batch + v->count; s++)
        for (size_t i = 0; status == DUNGEON_OK && i < DG_ITEM_COUNT(s->entries, entry); i++)
            status = dg_spool_append(&v->entries, &(entry *){DG_ITEMS(s->entries, entry) + i},
                                     sizeof(entry *), NULL);
    tasks.run = judge_entry;
    tasks.count = DG_ITEM_COUNT(v->entries, entry *);
    tasks.listener = (dg_listener){.progress = on_progress, .context = v};
    if (status == DUNGEON_OK && tasks.count)
        status = dg_run_tasks(&tasks);
    for (source *s = v->batch; s < v->batch + v->count; s++)
        status = close_source(v->report, s, status);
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

/* Target i has the listed files from firsts[i] up to firsts[i + 1]. */
static dungeon_status verify_all(verifier *v, const dg_target *targets, size_t count,
                                 size_t *firsts) {
    dg_listing *listing = &v->report->listing;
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
    return verify_batch(v);
}

dungeon_status dg_verify(dg_report *report, const dg_target *targets, size_t count) {
    verifier *v = calloc(1, sizeof *v);
    size_t *firsts = calloc(count + 1, sizeof *firsts);
    dungeon_status status = DUNGEON_NO_MEMORY;
    if (v && firsts) {
        v->report = report;
        status = verify_all(v, targets, count, firsts);
        dg_spool_free(&v->entries);
    }
    free(firsts);
    free(v);
    return status;
}

void dg_free_report(dg_report *report) {
    for (size_t i = 0; i < DG_ITEM_COUNT(report->rows, dg_report_row); i++)
        dg_clear_row(DG_ITEMS(report->rows, dg_report_row) + i);
    dg_spool_free(&report->rows);
    dg_free_listing(&report->listing);
}
