/* Go. */
#include <stdlib.h>

#include "run/build_dir.h"

/* An unused import is an error, and one may be left once the solution is cut out. */
static void drop_unused_imports(build_dir *dir) {
    for (const item *it = dir->outline.first; it; it = it->next) {
        for (const char *at = it->text.at;
             is_word(it->keyword, "import") && (at = memchr(at, '0', (size_t)(it->text.end - at)));
             at++) {
            const char *path = dir->source + (at - dir->outline.code),
                       *end = path + 1 + strcspn(path + 1, "\""), *name = end;
            while (name > path && name[-1] != '/' && name[-1] != '"')
                name--;
            const char *line = at;
            while (line > it->keyword.end && (line[-1] == ' ' || line[-1] == '\t'))
                line--;
            const bool is_alone = line == it->keyword.end,
                       has_alias = !is_alone && !dg_is_one_of((uint32_t)line[-1], "\n(;");
            if (!has_alias && *end && !has(dir, phrase("%.*s .", (int)(end - name), name)))
                blank_out(dir,
                          is_alone ? it->text : (dg_text){.at = at, .end = at + (end + 1 - path)});
        }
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
            !strstr(dir->source, phrase("\"%s\"", *package)))
            imports = phrase("%simport \"%s\"; ", imports, *package);
    }
    return imports;
}

/* The judge's Go has min and max built in, as each has since 1.21. */
static const char *min_and_max(build_dir *dir) {
    const char *version = compile(dir, WORDS(dir->tool, "version"))
                              ? strstr(dir->subject->process.logged.text, " go1.")
                              : NULL;
    if (!version || strtol(version + 5, NULL, 10) >= 21)
        return "";
    return phrase(
        "%s%s",
        has(dir, "func min")
            ? ""
            : "func min[T harnessOrdered](a T, b ...T) T { return harnessPick(true, a, b) }\n",
        has(dir, "func max")
            ? ""
            : "func max[T harnessOrdered](a T, b ...T) T { return harnessPick(false, a, b) }\n");
}

static bool build_go(build_dir *dir) {
    set_variable(dir->subject, "GO111MODULE", "off");
    set_variable(dir->subject, "GOTOOLCHAIN", "local");
    if (!getenv("HOME") && !getenv("LOCALAPPDATA") && !getenv("GOCACHE"))
        set_variable(dir->subject, "GOCACHE", path_in(dir, "cache"));
    run_with(dir, WORDS(path_in(dir, PROGRAM)));
    const char *call = "func harnessSolve(grid [][]int) interface{} { return nil }";
    if (dir->solution->name) {
        call = phrase("func main() { harnessServe() }\nfunc harnessSolve(grid [][]int) interface{} "
                      "{ return %s(grid) }",
                      dir->solution->name);
        rename_main(dir, "func main");
    }
    drop_unused_imports(dir);
    blank_statement(dir, "package", "*", ";\n");
    return write_harness(dir, "harness.go") &&
           write_file(dir, "glue.go", phrase("package main\n%s\n%s", call, min_and_max(dir))) &&
           write_copy(dir, "users_file.go",
                      phrase("package main; %s%s", missing_imports(dir), dir->source)) &&
           compile(dir, WORDS(dir->tool, "build", "-o", PROGRAM, "users_file.go", "glue.go",
                              "harness.go"));
}

const language go_language = {.name = "Go",
                              .endings = ".go",
                              .labels = "go golang",
                              .dialect = AS_GO,
                              .signs = "[ ] [ ] int",
                              .tools = "go",
                              .package = "golang-go",
                              .build = build_go};
