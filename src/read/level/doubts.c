/* Tells of symbols that have no meaning, or perhaps the wrong one. */
#include "read/level/doubts.h"

#include <inttypes.h>

void dg_count_unknown(dg_unknowns *unknowns, int64_t cell, const char *place) {
    size_t i = 0;
    unknowns->place = unknowns->count ? unknowns->place : place;
    while (i < unknowns->count && unknowns->cells[i] != cell)
        i++;
    unknowns->has_more |= i == DG_LISTED_UNKNOWNS;
    if (i == DG_LISTED_UNKNOWNS)
        return;
    unknowns->count = DG_MAX(unknowns->count, i + 1);
    unknowns->cells[i] = cell;
    unknowns->times[i]++;
}

static dg_words name_of(const dg_legend *legend, int64_t cell) {
    if (!legend->defaults)
        return dg_words_of("%" PRId64, cell);
    const dg_symbol *symbol = DG_ITEMS(legend->symbols, dg_symbol) + cell;
    if (symbol->code == dg_first_char(symbol->code))
        return dg_symbol_words(symbol->code);
    dg_words name = {""};
    dg_text parts = symbol->token;
    for (size_t used = 0; parts.at < parts.end && used < 40;)
        used += dg_encode_char(dg_take_char(&parts), name.text + used);
    return name;
}

/* No ' stands in the legend to fill in, so that a face can put it between two. */
dungeon_status dg_refuse_unknowns(const dg_reader *reader, const dg_unknowns *unknowns) {
    enum { ROOM = 320 }; /* for both lists */
    const dg_legend *legend = &reader->legend;
    dg_sentences counts = {""}, blanks = {""};
    size_t i = 0;
    for (; i < unknowns->count && strlen(counts.text) + strlen(blanks.text) < ROOM; i++) {
        const dg_words name = name_of(legend, unknowns->cells[i]);
        dg_append(&counts, "%s`%s` (%" PRIu64 ")", i ? ", " : "", name.text, unknowns->times[i]);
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
    return unknowns->place ? dg_blame(reader, unknowns->place) : DUNGEON_BAD_INPUT;
}

void dg_note_missing_keys(dg_reader *reader) {
    const dg_legend *legend = &reader->legend;
    const dg_meaning *all = DG_ITEMS(legend->meanings, dg_meaning);
    const size_t count = DG_ITEM_COUNT(legend->meanings, dg_meaning);
    uint64_t keys = legend->other.kind.flags & DUNGEON_KEY ? 1ULL << legend->other.kind.key : 0;
    for (size_t i = 0; i < count; i++)
        keys |= all[i].kind.flags & DUNGEON_KEY ? 1ULL << all[i].kind.key : 0;
    for (size_t i = 0; i < count; i++) {
        const dungeon_kind kind = all[i].kind;
        if (dg_starts_with(all[i].entry, DG_COMBINED))
            continue;
        if ((kind.flags & DUNGEON_DOOR && !(keys >> kind.door & 1)) ||
            (kind.flags & DUNGEON_LOCK && !(keys >> kind.lock & 1)))
            dg_note(reader, "the legend has no key for `%s`", dg_quoted(all[i].entry).text);
    }
}
