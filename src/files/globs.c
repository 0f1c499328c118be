/* Globs, which narrow a folder to some of its files. */
#include "files/files.h"

static uint32_t folded(uint32_t c) {
    return dg_is_letter(c) ? c | 32 : c;
}

/* Takes one of ?, [SET] or a plain character off the glob, and says whether it fits c. */
static bool take_one(dg_text *glob, uint32_t c) {
    const uint32_t first = dg_take_char(glob);
    const bool is_negated = dg_is_one_of(dg_peek_char(*glob), "!^");
    dg_text set = {.at = glob->at + is_negated};
    if (first == '[' && set.at < glob->end)
        set.end = memchr(set.at + 1, ']', (size_t)(glob->end - set.at - 1));
    if (!set.end)
        return first == '?' || folded(first) == folded(c);
    glob->at = set.end + 1;
    while (set.at < set.end) {
        const uint32_t low = dg_take_char(&set), other_case = dg_is_letter(c) ? c ^ 32 : c;
        uint32_t high = low;
        if (dg_length(set) > 1 && *set.at == '-') {
            set.at++;
            high = dg_take_char(&set);
        }
        if ((c >= low && c <= high) || (other_case >= low && other_case <= high))
            return !is_negated;
    }
    return is_negated;
}

/* After a mismatch only the latest star need take more, so the work is never exponential. */
static bool name_fits(dg_text glob, dg_text name) {
    const char *after_star = NULL;
    dg_text after_taken = name;
    while (name.at < name.end) {
        if (dg_peek_char(glob) == '*') {
            after_star = ++glob.at;
            after_taken = name;
        } else if (!dg_length(glob) || !take_one(&glob, dg_take_char(&name))) {
            if (!after_star)
                return false;
            dg_take_char(&after_taken);
            name = after_taken;
            glob.at = after_star;
        }
    }
    while (dg_peek_char(glob) == '*')
        glob.at++;
    return !dg_length(glob);
}

static dg_text take_part(const char **path) {
    const dg_text part = {.at = *path, .end = *path + strcspn(*path, dg_path_separators)};
    *path = part.end + strspn(part.end, dg_path_separators);
    return part;
}

/* As name_fits, but over whole names in place of characters, and with ** in place of *. The glob
 * counts as beginning with **, so that it may fit any end of the path. */
bool dg_fits_glob(const char *glob, const char *path) {
    const char *after_stars = glob, *after_taken = path;
    const bool names_folders = !*dg_file_name(glob);
    while (*path) {
        if (names_folders && !*glob)
            return true;
        const dg_text part = take_part(&glob);
        if (dg_is_any(part, "**")) {
            if (!*glob)
                return true;
            after_stars = glob;
            after_taken = path;
        } else if (!dg_is_any(part, ".") && !name_fits(part, take_part(&path))) {
            take_part(&after_taken);
            path = after_taken;
            glob = after_stars;
        }
    }
    return !*glob && !names_folders;
}
