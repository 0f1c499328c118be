/* Rust. */
#include "run/build_dir.h"

/* What follows the user's code: a main that calls it, and the judge's type and imports. */
static const char *fit_harness(build_dir *dir) {
    const dg_text parameters = dir->function ? dir->function->parameters : dg_text_of("");
    const char *path = scopes_of(dir->function, "::"),
               *colon = memchr(parameters.at, ':', dg_length(parameters));
    const bool borrows = colon && memchr(colon, '&', (size_t)(parameters.end - colon));
    const bool needs_type = has(dir, "impl Solution") && !has(dir, "struct Solution");
    const char *joint = dg_contains_any(parameters, "self") ? "{}." : "::";
    rename_main(dir, "fn main");
    return phrase("%s#[path = \"harness.rs\"] mod harness; fn main() { harness::serve(|mut grid| "
                  "%s%s%s(%sgrid).to_string()) }\nuse std::collections::*;\n",
                  needs_type ? "pub struct Solution; " : "", path, *path ? joint : "",
                  dir->solution->name, borrows ? "&mut " : "");
}

/* The judge's edition is the last resort, as only recent compilers know it. */
static bool build_rust(build_dir *dir) {
    const char *after = dir->solution->name ? fit_harness(dir) : "";
    const char *edition = dir->rescue ? "--edition=2024" : "--edition=2021";
    run_with(dir, WORDS(path_in(dir, PROGRAM)));
    write_copy(dir, "users_file.rs", phrase("%s\n%s", dir->outline.text, after));
    return compile(dir, WORDS(dir->tool, edition, "--cap-lints=allow", "-Copt-level=1",
                              "users_file.rs", "-o", PROGRAM));
}

const language rust_language = {.name = "Rust",
                                .endings = ".rs",
                                .dialect = AS_RUST,
                                .signs = "Vec <|impl Solution",
                                .tools = "rustc",
                                .package = "rustc",
                                .harness = "harness.rs",
                                .build = build_rust,
                                .rescues = 1};
