/* Go. */
#include <stdlib.h>

#include "run/build_dir.h"

/* An unused import is an error, and one may be left once the solution is cut out. In the outline's
 * code its path is a 0, and `before` is its alias, if it has one. */
static void drop_unused_imports(build_dir *dir, const item *import) {
    const char *at = import->keyword.end;
    for (dg_text before = import->keyword, token; at < import->text.end; before = token) {
        token = take_token(&at);
        const bool is_alone = before.at == import->keyword.at;
        if (*token.at != '0' || !(is_alone || dg_is_one_of((uint32_t)*before.at, "0(;")))
            continue;
        const char *path = dir->outline.text + (at - dir->outline.code),
                   *end = path + strcspn(path, "\"");
        const char *name = dg_file_name(phrase("%.*s", (int)(end - path), path));
        if (*end && !has(dir, phrase("%s .", name)))
            blank_out(&dir->outline,
                      (dg_text){is_alone ? before.at : token.at, at + (end + 1 - path)});
    }
}

/* The judge imports these as they are used. */
static const char *missing_imports(const build_dir *dir) {
    const char *imports = "";
    for (const char *const *package = WORDS("fmt", "math", "sort", "slices", "strconv", "strings",
                                            "container/heap", "container/list");
         *package; package++) {
        const char *slash = strchr(*package, '/');
        if (has(dir, phrase("%s .", slash ? slash + 1 : *package)) &&
            !strstr(dir->outline.text, phrase("\"%s\"", *package)))
            imports = phrase("%simport \"%s\"; ", imports, *package);
    }
    return imports;
}

/* The judge's Go has min and max built in. This is one of them for an older Go, unless the solution
 * has its own. */
static const char *older_builtin(const build_dir *dir, const char *name, char comparison) {
    if (has(dir, phrase("func %s", name)))
        return "";
    return phrase("func %s[T harnessOrdered](best T, others ...T) T {\n"
                  "for _, other := range others { if other %c best { best = other } }\n"
                  "return best }\n",
                  name, comparison);
}

static bool build_go(build_dir *dir) {
    set_variable("GO111MODULE", "off");
    set_variable("GOTOOLCHAIN", "local");
    if (!getenv("HOME") && !getenv("LOCALAPPDATA") && !getenv("GOCACHE"))
        set_variable("GOCACHE", path_in(dir, "../go-cache"));
    run_with(dir, WORDS(path_in(dir, PROGRAM)));
    const char *call = "func harnessSolve(grid [][]int) interface{} { return nil }";
    if (dir->solution->name) {
        call = phrase("func main() { harnessServe() }\nfunc harnessSolve(grid [][]int) interface{} "
                      "{ return %s(grid) }",
                      dir->solution->name);
        rename_main(dir, "func main");
    }
    for (const item *it = dir->outline.first; it; it = it->next) {
        if (is_word(it->keyword, "import"))
            drop_unused_imports(dir, it);
        else if (is_word(it->keyword, "package"))
            blank_out(&dir->outline, it->text);
    }
    write_file(dir, "glue.go", phrase("package main\n%s", call));
    write_file(dir, "older.go",
               phrase("//go:build !go1.21\n\npackage main\n%s%s", older_builtin(dir, "min", '<'),
                      older_builtin(dir, "max", '>')));
    write_copy(dir, "users_file.go",
               phrase("package main; %s%s", missing_imports(dir), dir->outline.text));
    return compile(dir, WORDS(dir->tool, "build", "-o", PROGRAM));
}

const language go_language = {.name = "Go",
                              .endings = ".go",
                              .dialect = AS_GO,
                              .signs = "[ ] [ ] int",
                              .tools = "go",
                              .package = "golang-go",
                              .harness = "harness.go",
                              .build = build_go};
