/* A class's folder. Each file belongs to a student. A student gets a row for each solution, or else
 * one row that says why there is none. */
#include <stdlib.h>

#include "commands/check/entry.h"

#define TEST_FOLDERS "test tests testing spec __tests__"
#define PROJECT_NAMES                                                                       \
    "readme license licence copying makefile cmakelists requirements package package-lock " \
    "pyproject setup cargo pom build bin out target " TEST_FOLDERS

typedef struct roster {
    const char *path;
    bool is_one_student;
    entries files;
} roster;

static bool holds(const char *path, const char *name) {
    return dg_identify(phrase("%s/%s", path, name), true).kind != DG_NO_FILE;
}

static bool is_build_folder(const char *path) {
    return is_word(dg_text_of(dg_file_name(path)),
                   "node_modules __MACOSX __pycache__ venv CMakeFiles") ||
           dg_has_ending(path, ".dsym") || holds(path, "CACHEDIR.TAG") ||
           holds(path, "pyvenv.cfg") ||
           (holds(path, "CMakeCache.txt") && !holds(path, "CMakeLists.txt"));
}

static bool is_repository(const char *path) {
    return holds(path, ".git") || holds(path, ".github");
}

/* The NAME_ID or anon_ID before Canvas's number of the file, or before Moodle's `assignsubmission`.
 * NULL if the name is not from such an export. */
static const char *exported_student(const char *name) {
    for (const char *at = name; (at = strpbrk(at, "_/")) && *at == '_'; at++) {
        const bool is_anonymous = at - name >= 4 && !strncmp(at - 4, "anon", 4);
        const char *end =
            at + 1 + (is_anonymous ? strcspn(at + 1, "_/") : strspn(at + 1, "0123456789"));
        const size_t digits = *end == '_' && end > at + 1 ? strspn(end + 1, "0123456789") : 0;
        if ((digits >= (is_anonymous ? 1 : 5) && end[1 + digits] == '_') ||
            (end > at + 1 && !strncmp(end, "_assignsubmission_", 18)))
            return phrase("%.*s", (int)(end - name), name);
    }
    return NULL;
}

static const char *within(const roster *all, const char *path) {
    return path + strlen(all->path) + strspn(path + strlen(all->path), "/\\");
}

/* The first part of the path that an export has named, or that is a repository. Otherwise it is the
 * subfolder, or the file's name up to its first dot. */
static const char *student_of(const roster *all, const char *path) {
    const char *const first = within(all, path);
    if (all->is_one_student)
        return dg_file_name(phrase("%.*s", (int)(first - path) - 1, path));
    for (const char *part = first, *end; *part; part = end + (*end == '/')) {
        end = part + strcspn(part, "/");
        if (exported_student(part))
            return exported_student(part);
        if (*end && is_repository(phrase("%.*s", (int)(end - path), path)))
            return phrase("%.*s", (int)(end - first), first);
    }
    const bool is_loose = !strchr(first, '/') && dg_identify(path, true).kind != DG_FOLDER;
    return phrase("%.*s", (int)strcspn(first, is_loose ? "." : "/"), first);
}

/* As are test_a.py, a_test.go, ATest.java, a.test.js and all in a folder of tests. */
static bool is_test(const roster *all, const char *path) {
    bool is_one = strstr(dg_file_name(path), "Test.") || strstr(dg_file_name(path), "Tests.");
    for (dg_text rest = dg_text_of(within(all, path)), word;
         dg_length(word = dg_take_word(&rest, "/._"));)
        is_one |= dg_is_any(word, TEST_FOLDERS);
    return is_one;
}

static void enrol(roster *all, entry file) {
    const char *name = dg_file_name(file.name);
    const bool is_project_file =
        dg_is_any((dg_text){name, name + strcspn(name, ".")}, PROJECT_NAMES) ||
        dg_has_ending(name, ".h .hpp");
    if (is_test(all, file.name) && file.claim > PROJECT_FILE)
        file.claim = file.claim == SOLUTION ? NOTE_WITH_CODE : PROJECT_FILE;
    if (is_project_file && file.claim > PROJECT_FILE && file.claim < NOTE_WITH_CODE)
        file.claim = PROJECT_FILE;
    file.student = student_of(all, file.name);
    add_entry(&all->files, file);
}

/* A broken link or a folder that cannot be read may hold files that fit. */
static bool is_unmatched(const char *path, name_list globs) {
    const dg_file_kind kind = dg_identify(path, true).kind;
    for (size_t i = 0; i < globs.count; i++)
        if (dg_fits_glob(globs.at[i], path))
            return false;
    return globs.count && kind != DG_NO_FILE && kind != DG_FOLDER;
}

/* Those that --match leaves out still show who the students are. */
static void enrol_files(roster *all, const settings *how) {
    DG_OWNED(dg_free_listing) dg_listing found = {.skips_folder = is_build_folder};
    if (dg_list_path(&found, all->path) != DUNGEON_OK)
        die("out of memory");
    for (size_t i = 0; i < DG_ITEM_COUNT(found.files, dg_listed); i++) {
        const dg_listed *listed = DG_ITEMS(found.files, dg_listed) + i;
        const char *path = phrase("%s", listed->path);
        if (dg_is_any(dg_text_of(dg_file_name(path)), "thumbs.db desktop.ini"))
            continue; /* which Windows hides */
        if (is_unmatched(path, how->globs))
            enrol(all, (entry){.name = path,
                               .claim = UNMATCHED,
                               .trouble = "no file of this student fits --match"});
        else if (listed->trouble)
            enrol(
                all,
                (entry){.name = path, .claim = DOCUMENT, .trouble = phrase("%s", listed->trouble)});
        else
            enrol(all, read_entry(path, how));
    }
}

/* The folders in a folder, but for hidden ones. Sets *count to the number of all that it holds. */
static name_list subfolders_of(const char *folder, size_t *count) {
    DG_OWNED(dg_free_paths) dg_spool paths = {0};
    name_list found = {0};
    dg_list_folder(folder, &paths);
    *count = DG_ITEM_COUNT(paths, char *);
    for (size_t i = 0; i < *count; i++) {
        const char *path = DG_ITEMS(paths, char *)[i];
        if (*dg_file_name(path) != '.' && dg_identify(path, true).kind == DG_FOLDER)
            append_name(&found, phrase("%s", path));
    }
    return found;
}

/* A folder that gave no file is a student who handed in nothing. */
static void enrol_if_empty(roster *all, const char *folder) {
    const char *start = phrase("%s/", folder),
               *trouble = "this is a link to a folder that holds nothing new";
    for (size_t i = 0; i < all->files.count; i++)
        if (!strncmp(all->files.at[i].name, start, strlen(start)))
            return;
    if (dg_identify(folder, false).kind == DG_FOLDER)
        trouble = "this folder holds nothing but hidden files and build output";
    if (!is_build_folder(folder))
        enrol(all, (entry){.name = folder, .claim = DOCUMENT, .trouble = trouble});
}

/* Each student's files come together, the surest first, and else in the order of the listing. */
static int by_student(const void *a, const void *b) {
    const entry *x = a, *y = b;
    const int order = strcmp(x->student, y->student);
    if (order)
        return order;
    return x->claim != y->claim ? (int)y->claim - (int)x->claim : (int)x->number - (int)y->number;
}

/* What lies loose in the folder may be the teacher's, such as a README or a folder of tests. */
static bool is_student(const roster *all, const entry *best) {
    const bool is_loose = !strchr(within(all, best->name), '/') &&
                          !exported_student(dg_file_name(best->name)) && !all->is_one_student;
    if (dg_is_any(dg_text_of(best->student), PROJECT_NAMES))
        return best->claim > NOTE_WITH_CODE;
    return !is_loose || best->claim > PROJECT_FILE || best->claim == UNMATCHED;
}

/* An export may unpack into one folder, which then holds a folder for each student. */
static const char *without_wrapper(const char *path) {
    size_t count, students = 0;
    const name_list outer = subfolders_of(path, &count);
    if (count != 1 || !outer.count || is_repository(*outer.at))
        return path;
    const name_list inner = subfolders_of(*outer.at, &count);
    for (size_t i = 0; i < inner.count; i++)
        students +=
            !dg_is_any(dg_text_of(dg_file_name(inner.at[i])), "src include docs " PROJECT_NAMES);
    return students > 1 ? *outer.at : path;
}

void add_folder(entries *list, const char *path, bool is_one_of_several, const settings *how) {
    roster all = {.path = without_wrapper(path),
                  .is_one_student = is_one_of_several && is_repository(path)};
    const name_list folders = subfolders_of(all.path, &(size_t){0});
    enrol_files(&all, how);
    for (size_t i = 0; i < folders.count; i++)
        enrol_if_empty(&all, folders.at[i]);
    if (all.files.count)
        qsort(all.files.at, all.files.count, sizeof(entry), by_student);
    const entry *best = all.files.at;
    for (size_t i = 0; i < all.files.count; i++) {
        entry file = all.files.at[i];
        const bool is_first = !i || strcmp(best->student, file.student) != 0;
        best = is_first ? &all.files.at[i] : best;
        if (file.claim < NOTE_WITH_CODE && !file.trouble)
            file.trouble = "this is a test or a helper, and there is no solution with it";
        if (file.claim == UNMATCHED && holds(all.path, file.student))
            file.name = phrase("%.*s%s", (int)(within(&all, file.name) - file.name), file.name,
                               file.student);
        if (is_first ? is_student(&all, best) : file.claim == best->claim && file.claim >= STUB)
            add_file(list, file, how);
    }
}
