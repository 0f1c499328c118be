/* Python and JavaScript, whose harnesses load the solution and say if they cannot. */
#include "run/build_dir.h"

static bool build_python(build_dir *dir) {
    const solution *code = dir->solution;
    run_with(dir, WORDS(dir->tool, "-B", "-Xutf8", path_in(dir, "harness.py"),
                        path_in(dir, "users_file.py"), home(dir), code->name ? code->name : "",
                        code->name ? code->order : "", phrase("%zu", code->line)));
    write_copy(dir, "users_file.py", dir->outline.text);
    return true;
}

static bool build_javascript(build_dir *dir) {
    const solution *code = dir->solution;
    const char *copy = path_in(dir, "users_file.js"), *owner = scopes_of(dir->function, ".");
    if (code->name)
        run_with(dir, WORDS(dir->tool, "--stack-size=4000", path_in(dir, "harness.cjs"), copy,
                            home(dir), code->name, code->order, owner));
    else
        run_with(dir, WORDS(dir->tool, "--stack-size=4000", copy));
    write_copy(dir, "users_file.js", dir->outline.text);
    return true;
}

const language python_language = {.name = "Python",
                                  .endings = ".py .py3 .py2",
                                  .dialect = AS_PYTHON,
                                  .signs = "def * (|( self ,",
                                  .tools = "python3 python py",
                                  .package = "python3",
                                  .harness = "harness.py loading.py reading.py python2.py",
                                  .build = build_python};
const language javascript_language = {.name = "JavaScript",
                                      .endings = ".js .mjs .cjs",
                                      .dialect = AS_JAVASCRIPT,
                                      .signs = "function (|function * (|= >",
                                      .tools = "node nodejs",
                                      .package = "nodejs",
                                      .harness = "harness.cjs",
                                      .build = build_javascript};
