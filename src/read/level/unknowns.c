/* Tells of the symbols and tiles that have no meaning. */
#include <inttypes.h>

#include "read/reader.h"

void dg_count_unknown(dg_unknowns *unknowns, int64_t code, dg_text token) {
    size_t i = 0;
    while (i < unknowns->count && unknowns->list[i].code != code)
        i++;
    if (i == DG_LISTED_UNKNOWNS) {
        unknowns->has_more = true;
    } else if (!unknowns->list[i].times++) {
        unknowns->list[i].code = code;
        unknowns->list[i].token = token;
        unknowns->count++;
    }
}

static dg_words name_of(int64_t code, dg_text token) {
    dg_words joined = {""};
    if (!token.at)
        return dg_words_of("%" PRId64, code);
    if (code == dg_first_char(code))
        return dg_symbol_words(code);
    for (size_t used = 0; token.at < token.end && used < 40;)
        used += dg_encode_char(dg_take_char(&token), joined.text + used);
    return joined;
}

/* No ' stands in the legend to fill in, so that a face can put it between two. */
dungeon_status dg_check_unknowns(dg_reader *reader) {
    enum { ROOM = 320 }; /* for both lists */
    dg_legend *legend = &reader->legend;
    dg_unknowns *unknowns = &legend->unknowns;
    if (!unknowns->count)
        return DUNGEON_OK;
    dg_sentences counts = {""}, blanks = {""};
    size_t i = 0;
    for (; i < unknowns->count && strlen(counts.text) + strlen(blanks.text) < ROOM; i++) {
        const dg_words name = name_of(unknowns->list[i].code, unknowns->list[i].token);
        dg_append(&counts, "%s`%s` (%" PRIu64 ")", i ? ", " : "", name.text,
                  unknowns->list[i].times);
        dg_append(&blanks, "%s%s=?", i ? " " : "", strcmp(name.text, "'") ? name.text : "U+0027");
    }
    if (unknowns->has_more || i < unknowns->count) {
        dg_append(&counts, " and more");
        dg_append(&blanks, " other=?");
    }
    if (legend->defaults == dg_drawn_defaults && strpbrk(blanks.text, "SG") && i < 8)
        dg_append(&counts, "; once the legend names a start or a goal, S or G has no default");
    dg_set_error(reader->error,
                 "no meaning is given for %s; put a number, wall, start, goal, key, door, lock or "
                 "required for each ? in %s%s",
                 counts.text, DG_REMEDY(reader, "legend", blanks.text),
                 legend->meanings.used ? ", and add that to the legend" : "");
    const char *const first = unknowns->list[0].token.at;
    *unknowns = (dg_unknowns){0};
    return first ? dg_blame(reader, first) : DUNGEON_BAD_INPUT;
}
