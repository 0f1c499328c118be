/* Builds one solution, checks it, and cleans up. */
#include "commands/check/entry.h"

#include <errno.h>

/* In a new folder, so that it overwrites nothing and is not found among the submissions. NULL, with
 * a note, if that fails. */
static const char *save_grid(subject *s, const trial *t) {
    char *folder = phrase("%s/dungeon-grid-XXXXXX", temporary_directory());
    const bool has_folder = make_unique_folder(folder);
    const char *path = phrase("%s/%zux%zu.json", folder, t->rows, t->cols);
    FILE *file = has_folder ? fopen(path, "wb") : NULL;
    if (file)
        dg_print_input(file, t, 1, DG_JSON_INPUT);
    const bool failed = !file || ferror(file);
    if (!(file && fclose(file)) && !failed)
        return path;
    add_note(s, phrase("cannot save the grid in %s: %s; --json gives it in full",
                       shown(temporary_directory()).text, strerror(errno)));
    if (has_folder)
        remove_tree(folder);
    return NULL;
}

verdict check_entry(const entry *e, const settings *how, FILE *out) {
    subject s = {.base = {.run = run_trials, .reset = reset_subject, .timeout = how->timeout},
                 .words = e->command,
                 .form = how->form,
                 .name = e->name};
    build_dir dir = {0};
    finding f = {0};
    if (e->command || (e->solution && !e->solution->name))
        s.base.grids_per_start = dg_grids_per_input(how->form);
    for (size_t i = 0; i < e->notes.count; i++)
        add_note(&s, e->notes.at[i]);
    if (e->trouble)
        give_up(&s, "%s", e->trouble);
    else if (e->solution)
        open_build_dir(&dir, &s, e->solution);
    if (!s.base.gave_up &&
        (how->own.count ? dg_check_grids(&s.base, how->own, &f)
                        : dg_check(&s.base, &how->limits, how->seed, &f)) != DUNGEON_OK)
        give_up(&s, "out of memory");
    reset_subject(&s.base);
    erase_progress();
    const bool is_printed = cells_in(&f.shown) <= DG_MOST_INLINE_CELLS || how->style == AS_JSON_ROW;
    if (!pending_signal() && !s.base.gave_up && !is_printed && !how->own.count)
        s.saved_grid = save_grid(&s, &f.shown);
    if (!pending_signal())
        print_entry(e, &s, &f, how, out);
    close_build_dir(&dir);
    dg_free_finding(&f);
    return s.base.gave_up ? UNCHECKED : f.shown.verdict;
}
