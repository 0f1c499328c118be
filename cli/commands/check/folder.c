/* A class's folder. Each file belongs to a student. A student gets a row for each solution, or else
 * one row that says why there is none. */
#include <stdlib.h>

#include "commands/check/contents.h"

#define TEST_FOLDERS "test tests testing spec __tests__"
#define PROJECT_NAMES                                                                       \
    "readme license licence copying makefile cmakelists requirements package package-lock " \
    "pyproject setup cargo pom build bin out target " TEST_FOLDERS

typedef struct roster {
    const char *path;
    bool is_one_student;
    contents *files;
    size_t count, capacity;
} roster;

static bool holds(const char *path, const char *name) {
    return dg_identify(phrase("%s/%s", path, name), true).kind != DG_NO_FILE;
}

static bool is_build_folder(const char *path) {
    return is_word(dg_text_of(dg_file_name(path)),
                   "node_modules __MACOSX __pycache__ venv CMakeFiles") ||
           has_ending(path, ".dsym") || holds(path, "CACHEDIR.TAG") || holds(path, "pyvenv.cfg") ||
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

static void enrol(roster *all, contents file) {
    const char *name = dg_file_name(file.path);
    const bool is_project_file =
        dg_is_any((dg_text){name, name + strcspn(name, ".")}, PROJECT_NAMES) ||
        has_ending(name, ".h .hpp");
    if (is_test(all, file.path) && file.claim > PROJECT_FILE)
        file.claim = file.claim == SOLUTION ? NOTE_WITH_CODE : PROJECT_FILE;
    if (is_project_file && file.claim > PROJECT_FILE && file.claim < NOTE_WITH_CODE)
        file.claim = PROJECT_FILE;
    file.student = student_of(all, file.path);
    all->files = keep_room(all->files, all->count, &all->capacity, sizeof file);
    all->files[all->count++] = file;
}

/* Without `how`, the files only show who the students are. */
static void enrol_files(roster *all, const settings *how) {
    dg_listing found = {.globs = how ? how->globs.at : NULL,
                        .glob_count = how ? how->globs.count : 0,
                        .skips_folder = is_build_folder};
    if (dg_list_path(&found, all->path) != DUNGEON_OK)
        keep_memory(SIZE_MAX / 4); /* which reports the lack */
    for (size_t i = 0; i < DG_ITEM_COUNT(found.files, dg_listed); i++) {
        const dg_listed *listed = DG_ITEMS(found.files, dg_listed) + i;
        contents file = {.path = phrase("%s", listed->path),
                         .claim = how ? DOCUMENT : BUILD_OUTPUT,
                         .is_unmatched = !how};
        if (dg_is_any(dg_text_of(dg_file_name(file.path)), "thumbs.db desktop.ini"))
            continue; /* which Windows hides */
        if (!how || listed->trouble)
            file.trouble =
                how ? phrase("%s", listed->trouble) : "no file of this student fits --match";
        else
            file = read_contents(file.path, how);
        enrol(all, file);
    }
    dg_free_listing(&found);
}

/* Each may be a student who handed in nothing. */
static void enrol_subfolders(roster *all) {
    dg_spool paths = {0};
    dg_list_folder(all->path, &paths);
    const size_t files = all->count;
    for (size_t i = 0; i < DG_ITEM_COUNT(paths, char *); i++) {
        const char *inner = phrase("%s", DG_ITEMS(paths, char *)[i]), *start = phrase("%s/", inner);
        size_t k = 0;
        while (k < files && strncmp(all->files[k].path, start, strlen(start)) != 0)
            k++;
        if (k < files || *dg_file_name(inner) == '.' ||
            dg_identify(inner, true).kind != DG_FOLDER || is_build_folder(inner))
            continue;
        enrol(all,
              (contents){.path = inner,
                         .claim = DOCUMENT,
                         .trouble =
                             dg_identify(inner, false).kind == DG_FOLDER
                                 ? "this folder holds nothing but hidden files and build output"
                                 : "this is a link to a folder that holds nothing new"});
    }
    dg_free_paths(&paths);
}

/* Each student's files come together, the surest first, and else in the order of the listing. */
static int by_student(const void *a, const void *b) {
    const contents *x = *(const contents *const *)a, *y = *(const contents *const *)b;
    const int order = strcmp(x->student, y->student);
    return order ? order : x->claim != y->claim ? (int)y->claim - (int)x->claim : (x > y) - (x < y);
}

/* What lies loose in the folder may be the teacher's, such as a README or a folder of tests. */
static bool is_student(const roster *all, const contents *best) {
    const bool is_loose = !strchr(within(all, best->path), '/') &&
                          !exported_student(dg_file_name(best->path)) && !all->is_one_student;
    if (dg_is_any(dg_text_of(best->student), PROJECT_NAMES))
        return best->claim > NOTE_WITH_CODE;
    return !is_loose || best->claim > PROJECT_FILE || best->is_unmatched;
}

/* An export may unpack into one folder, which then holds a folder for each student. */
static const char *without_wrapper(const char *path) {
    dg_spool outer = {0}, inner = {0};
    size_t students = 0;
    dg_list_folder(path, &outer);
    const char *only =
        DG_ITEM_COUNT(outer, char *) == 1 ? phrase("%s", *DG_ITEMS(outer, char *)) : NULL;
    if (only && !is_repository(only))
        dg_list_folder(only, &inner);
    for (size_t i = 0; i < DG_ITEM_COUNT(inner, char *); i++) {
        const char *folder = DG_ITEMS(inner, char *)[i];
        students += dg_identify(folder, true).kind == DG_FOLDER && *dg_file_name(folder) != '.' &&
                    !dg_is_any(dg_text_of(dg_file_name(folder)), "src include docs " PROJECT_NAMES);
    }
    dg_free_paths(&outer);
    dg_free_paths(&inner);
    return students > 1 ? only : path;
}

void add_folder(entries *list, const char *path, bool is_one_of_several, const settings *how) {
    roster all = {.path = without_wrapper(path),
                  .is_one_student = is_one_of_several && is_repository(path)};
    enrol_files(&all, how);
    if (how->globs.count)
        enrol_files(&all, NULL);
    enrol_subfolders(&all);
    const contents **files = keep_memory((all.count + 1) * sizeof(contents *)), *best = NULL;
    for (size_t i = 0; i < all.count; i++)
        files[i] = &all.files[i];
    qsort(files, all.count, sizeof(contents *), by_student);
    for (size_t i = 0; i < all.count; i++) {
        contents file = *files[i];
        const bool is_first = !best || strcmp(best->student, file.student) != 0;
        best = is_first ? files[i] : best;
        if (file.claim < NOTE_WITH_CODE && !file.trouble)
            file.trouble = "this is a test or a helper, and there is no solution with it";
        if (file.is_unmatched && holds(all.path, file.student))
            file.path = phrase("%.*s%s", (int)(within(&all, file.path) - file.path), file.path,
                               file.student);
        if (is_first ? is_student(&all, best) : file.claim == best->claim && file.claim >= STUB)
            add_file(list, &file, how);
    }
}
