/* C and C++, with the sanitizers where they can run. */
#include "run/build_dir.h"

enum { WITHOUT_OWN_HEADERS = 1, AS_OLDER_STANDARD };

#define ADDRESS "-fsanitize=address,undefined"

/* AddressSanitizer may be missing, or unable to reserve its memory under a ulimit. */
static const char *choose_sanitizers(build_dir *dir) {
    static _Thread_local const char *chosen;
    set_variable("ASAN_OPTIONS",
                 "detect_leaks=0:color=never:allocator_may_return_null=1:handle_abort=1:"
                 "detect_stack_use_after_return=0:abort_on_error=0");
    /* On macOS a sanitizer would abort after its report, which the system logs as a crash; and
     * malloc would warn, at every start, that the sanitizer has taken its addresses. */
    set_variable("UBSAN_OPTIONS", "abort_on_error=0");
    set_variable("MallocNanoZone", "0");
    write_file(dir, "probe.c", "int main(void) { return 0; }\n");
    for (const char *const *flag = WORDS(ADDRESS, "-fsanitize=undefined"); !chosen && *flag; flag++)
        if (compile(dir, WORDS(dir->tool, *flag, "-x", "c", "probe.c", "-o", PROGRAM)) &&
            compile(dir, WORDS(path_in(dir, PROGRAM))))
            chosen = *flag;
    if (!chosen || strcmp(chosen, ADDRESS) != 0)
        add_note(dir->subject,
                 "AddressSanitizer cannot run here, so a read outside an array may go unseen");
    return chosen = chosen ? chosen : "-w";
}

/* A header that is not here most often holds the standard ones, so those are included instead. */
static const char *with_optional_includes(const build_dir *dir) {
    const char *const text = dir->outline.text, *const code = dir->outline.code;
    const char *done = "", *rest = text;
    for (dg_text word = {.end = code}; dg_length(word = find_words(word.end, "# include"));) {
        const char *name = text + (word.end - code), *start = name;
        while (start > rest && start[-1] != '\n')
            start--;
        name += strspn(name, " \t");
        if (name < rest || (*name != '<' && *name != '"'))
            continue;
        const size_t line = 1 + count_marks((dg_text){.at = text, .end = start}, "\n");
        done = phrase("%s%.*s", done, (int)(start - rest), rest);
        rest = name + strcspn(name, "\n");
        if (*name == '<' || dir->rescue < WITHOUT_OWN_HEADERS)
            done = phrase("%s#if __has_include(%.*s)\n#line %zu\n%.*s\n"
                          "#else\n#include \"prelude.h\"\n#endif\n#line %zu",
                          done, (int)strcspn(name + 1, ">\"\n") + 2, name, line,
                          (int)(rest - start), start, line + 1);
    }
    return phrase("%s%s", done, rest);
}

static bool is_defined_outside_class(const build_dir *dir) {
    const item *function = dir->function;
    return function &&
           find_words(function->text.at, phrase("Solution :: %s", dir->solution->name)).at ==
               function->names[0].at;
}

/* As on InterviewBit, whose judge declares it. A header of the user's own is asked first. */
static bool lacks_class(const build_dir *dir) {
    return is_defined_outside_class(dir) && !has(dir, "class Solution") &&
           !has(dir, "struct Solution") && (dir->rescue || !has(dir, "# include 0"));
}

/* Makes plain functions of the methods, so that they need no class. */
static void drop_class_name(build_dir *dir) {
    for (dg_text colon = {.end = dir->outline.code};
         dg_length(colon = find_words(colon.end, "Solution ::"));) {
        const char *start = colon.at;
        while (*start != 'S')
            start--;
        blank_out(&dir->outline, (dg_text){.at = start, .end = colon.end});
    }
}

/* The call, in the names that the harness gives the grid and its sizes. */
static const char *call_of(const build_dir *dir, bool is_cpp) {
    const item *function = dir->function, *scope = function ? function->parent : NULL;
    const char *owner = scopes_of(function, "::"), *arguments = "";
    const char *joint = scope && !is_word(scope->keyword, "namespace") ? "()." : "::";
    if (is_defined_outside_class(dir) && !lacks_class(dir)) {
        owner = phrase("%s%sSolution", owner, *owner ? "::" : "");
        joint = "().";
    }
    const bool by_value = function && !dg_contains_any(function->parameters, "&");
    const char *grid = by_value ? "std::move(harness_grid)" : "harness_grid";
    if (!is_cpp || (function && dg_contains_any(function->parameters, "*")))
        grid = "harness_pointers";
    for (const char *kind = dir->solution->order; *kind; kind++) {
        const char *size = *kind == 'r' ? "harness_rows" : "harness_cols";
        size = *kind == 's' ? "harness_sizes" : size;
        arguments = phrase("%s%s%s", arguments, *arguments ? "," : "", *kind == 'g' ? grid : size);
    }
    return phrase("-DSOLVE=%s%s%s(%s)", owner, *owner ? joint : "", dir->solution->name, arguments);
}

static bool build_native(build_dir *dir, const char *standard, bool is_cpp) {
    const char *copy = is_cpp ? "users_file.cpp" : "users_file.c",
               *edited = is_cpp ? "edited.cpp" : "edited.c", *sanitizers = choose_sanitizers(dir);
    const char *harness = is_cpp ? "harness.cpp" : "harness.c";
    run_with(dir, WORDS(path_in(dir, PROGRAM)));
    /* The compiler's messages quote their lines from the unchanged copy. */
    write_copy(dir, copy, dir->outline.text);
    if (lacks_class(dir))
        drop_class_name(dir);
    write_file(dir, edited, phrase("#line 1 \"%s\"\n%s", copy, with_optional_includes(dir)));
#define COMMON                                                                        \
    dir->tool, standard, "-w", "-O1", "-g1", sanitizers, "-fno-sanitize-recover=all", \
        judges_stack_flag, "-DONLINE_JUDGE", "-iquote", home(dir), "-o", PROGRAM
    if (!dir->solution->name) /* as a last resort, it gets the prelude too */
        return compile(
            dir, WORDS(COMMON, "-include", dir->rescue ? "prelude.h" : "stddef.h", edited, "-lm"));
    return compile(dir, WORDS(dir->tool, "-O1", "-x", "c", "-c", "serve.c")) &&
           compile(dir, WORDS(COMMON, "-include", "prelude.h", "-Dmain=users_main", "-include",
                              edited, call_of(dir, is_cpp), harness, "serve.o", "-lm"));
}

static bool build_c(build_dir *dir) {
    return build_native(dir, "-std=gnu11", false);
}

static bool build_cpp(build_dir *dir) {
    for (const item *it = dir->outline.first; it; it = it->next)
        if (it->kind == FUNCTION && it->name_count && dg_mentions(it->body, it->names[0]))
            dir->subject->base.copies_grid |=
                find_words(it->parameters.at, "vector < * > > *").at < it->parameters.end;
    return build_native(dir, dir->rescue == AS_OLDER_STANDARD ? "-std=gnu++14" : "-std=gnu++2b",
                        true);
}

const language c_language = {.name = "C",
                             .endings = ".c .h",
                             .dialect = AS_C,
                             .signs = "dungeonSize|dungeonRowSize|int * (|# include",
                             .tools = "cc gcc clang",
                             .package = "gcc",
                             .harness = "prelude.h serve.c harness.c",
                             .build = build_c,
                             .rescues = WITHOUT_OWN_HEADERS};
const language cpp_language = {.name = "C++",
                               .endings = ".cpp .cc .cxx .c++ .hpp",
                               .dialect = AS_C,
                               .signs = "vector <|using namespace|std ::|public :|< iostream >",
                               .tools = "c++ g++ clang++",
                               .package = "g++",
                               .harness = "prelude.h serve.c harness.cpp",
                               .build = build_cpp,
                               .rescues = AS_OLDER_STANDARD};
