/* Java. */
#include "run/build_dir.h"

#define IMPORTS                                                                                \
    " import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; " \
    "import java.util.stream.*; import javafx.util.*; "
#define JAVA \
    "java", "-Xmx1g", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", dir->directory

static const item *find_main(const build_dir *dir) {
    for (const item *it = dir->outline.first; it; it = it->next)
        if (it->kind == FUNCTION && is_word(it->names[0], "main"))
            return it;
    return NULL;
}

/* With the judge's imports, a class around a bare method, and no public class, which would have to
 * be named like the file. Sets *package to its name and a dot, or to nothing. */
static const char *fit_source(build_dir *dir, const char **package) {
    const char *code = dir->outline.code, *imports = code, *members = NULL;
    *package = "";
    for (const item *it = dir->outline.first; it; it = it->next) {
        if (is_word(it->keyword, "package")) {
            *package = phrase(
                "%.*s.", TEXT(dg_trim((dg_text){.at = it->keyword.end, .end = it->text.end - 1})));
            imports = it->text.end;
        } else if (!members && !is_word(it->keyword, "import")) {
            members = it->text.at;
        }
        const dg_text word = find_words(it->text.at, "public");
        if (!it->parent && it->kind == SCOPE && word.at < it->body.at)
            blank_out(&dir->outline, word);
    }
    const bool is_bare = dir->function && !dir->function->parent;
    members = members && members >= imports ? members : imports;
    return phrase("%.*s" IMPORTS "%.*s%s%s%s", (int)(imports - code), dir->outline.text,
                  (int)(members - imports), dir->outline.text + (imports - code),
                  is_bare ? "class Solution { " : "", dir->outline.text + (members - code),
                  is_bare ? "\n}" : "");
}

static bool build_java(build_dir *dir) {
    const char *package, *text = fit_source(dir, &package);
    const item *entry = dir->solution->name ? dir->function : find_main(dir);
    const char *owner =
        phrase("%s%s", package, entry && entry->parent ? scopes_of(entry, "$") : "Solution");
    if (dir->solution->name)
        run_with(dir,
                 WORDS(JAVA, "DungeonHarness", owner, dir->solution->name, dir->solution->order));
    else
        run_with(dir, WORDS(JAVA, "-XX:TieredStopAtLevel=1", "-DONLINE_JUDGE=true", owner));
    write_copy(dir, "UsersFile.java", text);
    if (compile(dir, WORDS(dir->tool, "-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-nowarn",
                           "-proc:none", "-encoding", "UTF-8", "-d", ".", "UsersFile.java",
                           "DungeonHarness.java", "Pair.java")))
        return true;
    /* Every Mac has a javac, but without a JDK it only says so. */
    if (strstr(captured(dir->subject, LOG).at, "Unable to locate a Java Runtime"))
        give_up(dir->subject, "checking Java takes a JDK, and the javac on the PATH finds none; "
                              "install one, or name its folder in JAVA_HOME");
    return false;
}

const language java_language = {.name = "Java",
                                .endings = ".java",
                                .dialect = AS_JAVA,
                                .signs = "int [ ] [ ]|] [ ] ,|import java|ArrayList <",
                                .tools = "javac",
                                .package = "default-jdk-headless",
                                .harness = "DungeonHarness.java Pair.java",
                                .build = build_java};
