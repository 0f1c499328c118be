/* Files, compilers and their clean-up. */
#include "run/build_dir.h"

#include <errno.h>

enum { COMPILE_SECONDS = 180 };

char *path_in(const build_dir *dir, const char *name) {
    return phrase("%s/%s", dir->directory, name);
}

bool write_file(build_dir *dir, const char *name, const char *text) {
    const char *path = path_in(dir, name);
    FILE *file = fopen(path, "wb");
    const bool written = file && fputs(text, file) >= 0;
    return (file && !fclose(file) && written) ||
           give_up(dir->subject, "cannot write %s: %s", shown(path).text, strerror(errno));
}

bool write_harness(build_dir *dir, const char *name) {
    return write_file(dir, name, harness_file(name));
}

bool write_copy(build_dir *dir, const char *name, const char *text) {
    dir->subject->copy_name = name;
    return write_file(dir, name, text);
}

bool compile(build_dir *dir, const char *const *words) {
    subject *s = dir->subject;
    if (s->base.gave_up || !start_for(s, words, AS_COMPILER, dir->directory))
        return false;
    const double deadline = dg_seconds() + COMPILE_SECONDS;
    event e;
    while ((e = tend_process(&s->process, NULL, deadline)) == PROGRESSED)
        continue;
    stop_process(&s->process);
    return e == EXITED ? s->process.ending.status == 0
                       : give_up(s, "the compiler ran out of time or memory");
}

void run_with(build_dir *dir, const char *const *words) {
    size_t count = 0;
    while (words[count])
        count++;
    dir->subject->words =
        memcpy(keep_memory((count + 1) * sizeof *words), words, count * sizeof *words);
}

static bool make_directory(build_dir *dir) {
    char *pattern = phrase("%s/dungeon-check-XXXXXX", temporary_directory());
    if (!make_unique_folder(pattern) || !find_real_path(pattern, dir->directory))
        return give_up(dir->subject,
                       "cannot make a directory in %s: %s; TMPDIR names another place",
                       shown(temporary_directory()).text, strerror(errno));
    /* So that a compiler which is killed leaves nothing either. */
    for (const char *const *name = WORDS("TMPDIR", "TMP", "TEMP"); *name; name++)
        set_variable(dir->subject, *name, dir->directory);
    return true;
}

static bool try_to_build(build_dir *dir, const char *text) {
    dir->source = phrase("%s", text);
    dir->outline = outline_code(text, dir->solution->language->dialect);
    dir->function = item_of(&dir->outline, dir->solution);
    dir->subject->base.code = dir->outline.code;
    return !dir->subject->base.gave_up && dir->solution->language->build(dir);
}

static bool has_rival(const outline *o, const item *function, dialect d) {
    for (const item *own = function; own; own = own->parent)
        for (const item *it = o->first; it; it = it->next)
            if (are_rivals(own, it, d))
                return true;
    return false;
}

/* Cutting the solution out is a guess, so it is for a text that cannot be built whole. Python's
 * harness does that itself. */
static bool build_best_part(build_dir *dir) {
    const solution *code = dir->solution;
    const dialect d = code->language->dialect;
    const outline o = outline_code(code->text, d);
    const item *function = d == AS_PYTHON ? NULL : item_of(&o, code);
    const bool crowded = has_rival(&o, function, d);
    if (!crowded && try_to_build(dir, code->text))
        return true;
    const char *slice = function ? slice_out(code->text, &o, function, d) : code->text;
    if ((crowded || strcmp(slice, code->text) != 0) && try_to_build(dir, slice)) {
        if (!crowded)
            add_note(dir->subject, "the file does not build whole, so only the solution and "
                                   "what it uses were built");
        return true;
    }
    const capture errors = dir->subject->process.logged;
    for (dir->rescue = 1; dir->rescue <= code->language->rescues; dir->rescue++)
        if (try_to_build(dir, slice))
            return true;
    dir->subject->process.logged = errors;
    return false;
}

void open_build_dir(build_dir *dir, subject *s, const solution *code) {
    const language *l = code->language;
    *dir = (build_dir){.subject = s, .solution = code, .tool = find_program(l->tools)};
    if (!dir->tool)
        give_up(s, "checking %s takes one of these on the PATH: %s; Debian's package is %s",
                l->name, l->tools, l->package);
    else if (make_directory(dir) && !build_best_part(dir))
        give_up(s, "the solution does not compile");
}

void close_build_dir(build_dir *dir) {
    if (dir->directory[0])
        remove_tree(dir->directory);
}
