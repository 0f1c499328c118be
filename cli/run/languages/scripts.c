/* Python and JavaScript, whose harnesses load the solution and say if they cannot. */
#include "run/build_dir.h"

static bool build_python(build_dir *dir) {
    const solution *code = dir->solution;
    run_with(dir, WORDS(dir->tool, "-B", "-Xutf8", path_in(dir, "harness.py"),
                        path_in(dir, "users_file.py"), home(dir), code->name ? code->name : "",
                        code->name ? code->order : "", phrase("%zu", code->line)));
    return write_harness(dir, "harness.py") && write_harness(dir, "loading.py") &&
           write_harness(dir, "reading.py") && write_harness(dir, "python2.py") &&
           write_copy(dir, "users_file.py", dir->source);
}

static bool build_javascript(build_dir *dir) {
    const solution *code = dir->solution;
    const char *copy = path_in(dir, "users_file.js"), *owner = scopes_of(dir->function, ".");
    if (code->name)
        run_with(dir, WORDS(dir->tool, "--stack-size=4000", path_in(dir, "harness.cjs"), copy,
                            home(dir), code->name, code->order, owner));
    else
        run_with(dir, WORDS(dir->tool, "--stack-size=4000", copy));
    return write_harness(dir, "harness.cjs") && write_copy(dir, "users_file.js", dir->source);
}

const language python_language = {.name = "Python",
                                  .endings = ".py .py3 .py2",
                                  .dialect = AS_PYTHON,
                                  .signs = "def * (|( self ,",
                                  .tools = "python3 python py",
                                  .package = "python3",
                                  .build = build_python};
const language javascript_language = {.name = "JavaScript",
                                      .endings = ".js .mjs .cjs",
                                      .dialect = AS_JAVASCRIPT,
                                      .signs = "function (|function * (|= >",
                                      .tools = "node nodejs",
                                      .package = "nodejs",
                                      .build = build_javascript};
