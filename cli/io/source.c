/* What an operand stands for. */
#include <errno.h>

#include "args/options.h"

static dg_spool files_read; /* of dg_identity */
static const char lost_file[] =
    "cannot read: the file shrank, or its disk failed, while it was being read";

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

source *open_source(const char *operand, uint64_t spool_limit, bool may_be_text) {
    const char *path = operand && strcmp(operand, "-") != 0 ? operand : NULL;
    const dg_opening how = {.spool_limit = spool_limit, .may_map = true, .files_read = &files_read};
    source *s = keep_memory(sizeof *s);
    dungeon_error error;
    lost_file_message = phrase("%s: %s\n", shown(path ? path : "stdin").text, lost_file);
    const dungeon_status status = dg_open_file(s, path, how, &error);
    const bool names_nothing =
        path && (s->failure == ENOENT || s->failure == ENAMETOOLONG || s->failure == ENOTDIR);
    if (names_nothing && (may_be_text || is_grid_itself(operand)))
        *s = (source){.name = "argument", .bytes = dg_text_of(operand)};
    else if (names_nothing && similar_command(operand))
        die("no such file or command: %s; did you mean `dungeon %s`?", shown(operand).text,
            similar_command(operand));
    else if (status != DUNGEON_OK)
        die_of(s->name, &error);
    return s;
}

bool has_been_read(dg_identity file) {
    for (size_t i = 0; i < DG_ITEM_COUNT(files_read, dg_identity); i++)
        if (dg_is_same_file(file, DG_ITEMS(files_read, dg_identity)[i]))
            return true;
    return false;
}

void check_source(const source *s) {
    if (s->mapping.at && dg_identify_open(s->stream).size < dg_length(s->mapping))
        die_at(s->name, "%s", lost_file);
}
