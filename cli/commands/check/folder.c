/* A class's folder. No student may go without a row, so a file has none only where another file
 * plainly stands for the same student. */
#include "commands/check/contents.h"

typedef struct folder {
    const char *path;
    contents *files;
    size_t count;
} folder;

static bool holds(const char *path, const char *name) {
    return dg_identify(phrase("%s/%s", path, name), true).kind != DG_NO_FILE;
}

static bool is_build_folder(const char *path) {
    return is_word(dg_text_of(dg_file_name(path)),
                   "node_modules __MACOSX __pycache__ venv CMakeFiles") ||
           has_ending(path, ".dsym") || holds(path, "CACHEDIR.TAG") || holds(path, "pyvenv.cfg") ||
           (holds(path, "CMakeCache.txt") && !holds(path, "CMakeLists.txt"));
}

static bool begins_with(const char *path, dg_text start) {
    return !strncmp(path, start.at, dg_length(start));
}

static dg_text folder_of(const char *path) {
    return (dg_text){.at = path, .end = dg_file_name(path)};
}

static dg_text without_ending(const char *path) {
    const char *dot = strrchr(dg_file_name(path), '.');
    return (dg_text){.at = path, .end = dot ? dot : path + strlen(path)};
}

/* The start of the path that names a student, where all files are in one folder: NAME_ID_ before
 * Canvas's number of the file, or before Moodle's `assignsubmission`. Otherwise it is empty. */
static dg_text student_of(const char *path) {
    for (const char *at = dg_file_name(path); (at = strchr(at, '_')); at++) {
        const size_t id = strspn(at + 1, "0123456789");
        const char *next = at + 1 + id + (at[1 + id] == '_');
        const size_t number = strspn(next, "0123456789");
        if (id && next[-1] == '_' &&
            ((number >= 5 && next[number] == '_') || !strncmp(next, "assignsubmission_", 17)))
            return (dg_text){.at = path, .end = next};
    }
    return (dg_text){.at = path, .end = path};
}

static bool is_real_code(const contents *file) {
    return file->role == SUBMISSION && file->solutions;
}

static bool is_readme_or_header(const char *path) {
    const dg_text stem = {.at = dg_file_name(path), .end = without_ending(path).end};
    return dg_is_any(stem, "readme") || has_ending(path, ".h .hpp");
}

/* The code that a file goes with: that of the same name, or of the same student; any in or under
 * the folder of a README or a header; or the only code in or under a subfolder. NULL if none. */
static const contents *code_beside(const folder *all, const contents *file, bool takes_guesses) {
    const dg_text place = folder_of(file->path), student = student_of(file->path);
    const dg_text stem = without_ending(file->path);
    const bool goes_with_any = dg_length(student) || is_readme_or_header(file->path);
    const contents *found = NULL;
    size_t count = 0;
    for (const contents *code = all->files; code < all->files + all->count; code++) {
        if (!is_real_code(code) || (code->is_guess && !takes_guesses) ||
            !begins_with(code->path, dg_length(student) ? student : place))
            continue;
        if (goes_with_any || dg_is_same_text(without_ending(code->path), stem))
            return code;
        found = code;
        count++;
    }
    return count == 1 && dg_length(place) > strlen(all->path) + 1 ? found : NULL;
}

static bool is_all_of_a_student(const folder *all, const contents *file) {
    const dg_text student = student_of(file->path);
    for (size_t i = 0; dg_length(student) && i < all->count; i++)
        if (all->files[i].role != BUILD_OUTPUT && begins_with(all->files[i].path, student))
            return false;
    return dg_length(student);
}

static void add_companion(entries *list, const folder *all, const contents *file,
                          const settings *how) {
    const contents *code = code_beside(all, file, false);
    code = code ? code : code_beside(all, file, true);
    if (!code)
        add_file(list, file, how);
    else if (!is_readme_or_header(file->path))
        remark(file->path, "note: no row, as it goes with %s", shown(code->path).text);
}

/* Beside a function with the judge's name, one that only has the right shape is a helper. */
static void add_submission(entries *list, const folder *all, const contents *file,
                           const settings *how) {
    const contents *code = file->is_guess ? code_beside(all, file, false) : NULL;
    contents helper = {.path = file->path};
    if (code)
        helper.trouble =
            phrase("there is no function calculateMinimumHP; %s has it", shown(code->path).text);
    add_file(list, code ? &helper : file, how);
}

static bool has_row_under(const entries *list, const char *path) {
    const size_t length = strlen(path);
    for (size_t i = 0; i < list->count; i++)
        if (!strncmp(list->at[i].name, path, length) &&
            (list->at[i].name[length] == '/' || !list->at[i].name[length]))
            return true;
    return false;
}

/* Each may be a student who handed in nothing, or nothing under the name that was asked for. */
static void add_empty_subfolders(entries *list, const char *path, const settings *how) {
    dg_spool paths = {0};
    dg_list_folder(path, &paths);
    for (size_t i = 0; i < DG_ITEM_COUNT(paths, char *); i++) {
        const char *inner = phrase("%s", DG_ITEMS(paths, char *)[i]), *name = dg_file_name(inner);
        if (*name == '.' || is_word(dg_text_of(name), "bin build out target") ||
            dg_identify(inner, true).kind != DG_FOLDER || is_build_folder(inner) ||
            has_row_under(list, inner))
            continue;
        const char *trouble = dg_identify(inner, false).kind == DG_FOLDER
                                  ? "this folder holds nothing but hidden files and build output"
                                  : "this is a link to a folder that holds nothing new";
        if (how->globs.count)
            remark(inner, "note: no row, as nothing in it fits --match");
        else
            add_file(list, &(contents){.path = inner, .trouble = trouble}, how);
    }
    dg_free_paths(&paths);
}

void add_folder(entries *list, const char *path, const settings *how) {
    dg_listing found = {
        .globs = how->globs.at, .glob_count = how->globs.count, .skips_folder = is_build_folder};
    if (dg_list_path(&found, path) != DUNGEON_OK)
        add_file(list, &(contents){.path = path, .trouble = "out of memory"}, how);
    const size_t count = DG_ITEM_COUNT(found.files, dg_listed);
    folder all = {.path = path, .files = keep_memory(count * sizeof *all.files)};
    for (size_t i = 0; i < count; i++) {
        const dg_listed *listed = DG_ITEMS(found.files, dg_listed) + i;
        const char *kept = phrase("%s", listed->path);
        if (dg_is_any(dg_text_of(dg_file_name(kept)), "thumbs.db desktop.ini"))
            continue; /* which Windows hides */
        contents *file = &all.files[all.count++];
        *file = listed->trouble ? (contents){.path = kept, .trouble = phrase("%s", listed->trouble)}
                                : read_contents(kept);
        if (file->text)
            look_for_solutions(file, how);
    }
    dg_free_listing(&found);
    for (const contents *file = all.files; file < all.files + all.count; file++) {
        if (file->role == COMPANION)
            add_companion(list, &all, file, how);
        else if (file->role == SUBMISSION || is_all_of_a_student(&all, file))
            add_submission(list, &all, file, how);
    }
    add_empty_subfolders(list, path, how);
}
