/* What an operand stands for. */
#include <errno.h>

#include "args/options.h"

static dg_spool files_read; /* of dg_identity */

/* Whether an operand that names no file is meant as a grid. */
static bool is_grid_itself(const char *operand) {
    const dg_text text = dg_trim(dg_text_of(operand));
    if (strpbrk(operand, "\n\r") || dg_contains_any(text, "[[ {{ (( =") || !dg_length(text))
        return true;
    if (strpbrk(operand, "[{(") && strpbrk(operand, ",; ") &&
        dg_is_one_of((uint32_t)text.end[-1], "]});"))
        return true;
    return dg_is_one_of((uint32_t)*text.at, "[{")
               ? !dg_is_letter((uint32_t)text.end[-1])
               : dg_starts_like_number(text) && !operand[strspn(operand, "0123456789,;\t +-.#Xx")];
}

static const char *lost_message(const source *s) {
    return phrase("%s: cannot read: the file shrank, or its disk failed, while it was being read\n",
                  shown(s->name).text);
}

bool open_source(source *s, const char *operand, uint64_t spool_limit, bool may_be_text) {
    const char *path = operand && strcmp(operand, "-") != 0 ? operand : NULL;
    dungeon_error error;
    dungeon_status status = dg_open_file(
        s, path,
        (dg_opening){.spool_limit = spool_limit, .may_map = true, .files_read = &files_read},
        &error);
    const bool names_nothing =
        path && (s->failure == ENOENT || s->failure == ENAMETOOLONG || s->failure == ENOTDIR);
    if (names_nothing && (may_be_text || is_grid_itself(operand))) {
        *s = (source){.name = "argument", .bytes = dg_text_of(operand)};
        return true;
    }
    if (names_nothing && similar_command(operand))
        return complain("no such file or command: %s; did you mean `dungeon %s`?",
                        shown(operand).text, similar_command(operand));
    if (s->mapping.at)
        set_lost_file_message(lost_message(s));
    return status == DUNGEON_OK || report_error(s->name, &error);
}

bool has_been_read(dg_identity file) {
    for (size_t i = 0; i < DG_ITEM_COUNT(files_read, dg_identity); i++)
        if (dg_is_same_file(file, DG_ITEMS(files_read, dg_identity)[i]))
            return true;
    return false;
}

bool source_is_whole(const source *s) {
    if (!s->mapping.at || dg_identify_open(s->descriptor).size >= dg_length(s->mapping))
        return true;
    erase_progress();
    fputs(lost_message(s), stderr);
    return false;
}

void close_source(source *s) {
    if (s->mapping.at)
        set_lost_file_message(NULL);
    dg_close_file(s);
}
