/* Writes the files for a language, runs its compilers, and tries again if the build fails. */
#include "run/build_dir.h"

#include <errno.h>

enum { COMPILE_SECONDS = 180 };

char *path_in(const build_dir *dir, const char *name) {
    return phrase("%s/%s", dir->directory, name);
}

void write_file(build_dir *dir, const char *name, const char *text) {
    const char *path = path_in(dir, name);
    FILE *file = fopen(path, "wb");
    const bool is_written = file && fputs(text, file) >= 0;
    if (!file || fclose(file) || !is_written)
        give_up(dir->subject, "cannot write %s: %s", shown(path).text, strerror(errno));
}

void write_copy(build_dir *dir, const char *name, const char *text) {
    dir->subject->copy_name = name;
    write_file(dir, name, text);
}

bool compile(build_dir *dir, const char *const *words) {
    subject *s = dir->subject;
    if (s->base.gave_up || !start_process(s, words, LOG, dir->directory))
        return false;
    if (finish_process(s, dg_text_of(""), COMPILE_SECONDS) != EXITED)
        return give_up(s, "the compiler ran out of time or memory");
    return s->ending.status == 0;
}

void run_with(build_dir *dir, const char *const *words) {
    size_t count = 0;
    while (words[count])
        count++;
    dir->subject->words =
        memcpy(keep_memory((count + 1) * sizeof *words), words, count * sizeof *words);
}

static bool try_to_build(build_dir *dir, const char *text) {
    dir->outline = outline_code(text, dir->solution->language->dialect);
    dir->function = item_of(&dir->outline, dir->solution);
    dir->subject->base.code = dir->outline.code;
    return !dir->subject->base.gave_up && dir->solution->language->build(dir);
}

/* Cutting the solution out is a guess, so it is for a text that cannot be built whole. Python's
 * harness does that itself. */
static bool build_best_part(build_dir *dir) {
    const solution *code = dir->solution;
    const dialect d = code->language->dialect;
    const outline o = outline_code(code->text, d);
    const item *function = d == AS_PYTHON ? NULL : item_of(&o, code);
    const bool crowded = has_rival(&o, function);
    if (!crowded && try_to_build(dir, code->text))
        return true;
    if (function)
        slice_out(&o, function);
    if ((crowded || strcmp(o.text, code->text) != 0) && try_to_build(dir, o.text)) {
        if (!crowded)
            add_note(dir->subject, "the file does not build whole, so only the solution and "
                                   "what it uses were built");
        return true;
    }
    const capture errors = dir->subject->heard[LOG];
    for (dir->rescue = 1; dir->rescue <= code->language->rescues; dir->rescue++)
        if (try_to_build(dir, o.text))
            return true;
    dir->subject->heard[LOG] = errors;
    return false;
}

void build_solution(subject *s, const solution *code, const char *directory) {
    const language *l = code->language;
    build_dir dir = {
        .subject = s, .solution = code, .tool = find_program(l->tools), .directory = directory};
    if (!dir.tool)
        give_up(s, "checking %s takes one of these on the PATH: %s; Debian's package is %s",
                l->name, l->tools, l->package);
    make_folder(directory);
    s->scratch = directory;
    for (dg_text rest = dg_text_of(l->harness); rest.at < rest.end;) {
        const dg_text word = dg_take_word(&rest, "");
        const char *name = phrase("%.*s", TEXT(word));
        write_file(&dir, name, harness_file(name));
    }
    if (!build_best_part(&dir))
        give_up(s, "the solution does not compile");
}
