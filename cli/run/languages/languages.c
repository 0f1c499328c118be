/* The table of languages, and the edits to a solution that several of them make. */
#include "run/build_dir.h"

extern const language c_language, cpp_language, java_language, python_language, javascript_language,
    rust_language, go_language;

/* In the order in which their signs are looked for. */
const language *const all_languages[] = {
    &python_language, &rust_language, &go_language,         &cpp_language,
    &java_language,   &c_language,    &javascript_language, NULL};

const char *language_name(size_t i) {
    return all_languages[i] ? all_languages[i]->name : NULL;
}

const language *language_of_file(const char *path) {
    for (size_t i = 0; all_languages[i]; i++)
        if (dg_has_ending(path, all_languages[i]->endings))
            return all_languages[i];
    return NULL;
}

const language *guess_language(const char *text) {
    for (const language *const *l = all_languages; *l; l++) {
        const char *code = strip_code(text, (*l)->dialect);
        for (const char *sign = (*l)->signs; *sign;
             sign += strcspn(sign, "|"), sign += *sign == '|')
            if (dg_length(find_words(code, phrase("%.*s", (int)strcspn(sign, "|"), sign))))
                return *l;
    }
    return NULL;
}

bool has(const build_dir *dir, const char *words) {
    return dg_length(find_words(dir->outline.code, words));
}

/* Turns the `main` that ends these words into `mai_`, to make room for the harness's. */
void rename_main(build_dir *dir, const char *words) {
    const dg_text name = find_words(dir->outline.code, words);
    if (dg_length(name))
        dir->outline.text[name.end - 1 - dir->outline.code] = '_';
}

const char *scopes_of(const item *it, const char *joint) {
    const char *path = "";
    for (it = it ? it->parent : NULL; it; it = it->parent)
        if (it->name_count)
            path = phrase("%.*s%s%s", TEXT(it->names[0]), *path ? joint : "", path);
    return path;
}

const char *home(const build_dir *dir) {
    char path[MOST_PATH];
    if (!find_real_path(dir->subject->name, path))
        return ".";
    return phrase("%.*s", (int)(strrchr(path, '/') + 1 - path), path);
}
