/* Tells of symbols that have no meaning, or perhaps the wrong one. */
#include "read/level/doubts.h"

#include <inttypes.h>

void dg_count_unknown(dg_unknowns *unknowns, int64_t cell) {
    size_t i = 0;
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
    dg_set_error(reader->error,
                 "no meaning is given for %s; put a number, wall, start, goal, key, door, lock or "
                 "required for each ? in %s%s",
                 counts.text, DG_REMEDY(reader, "legend", blanks.text),
                 legend->meanings.used ? ", and add that to the legend" : "");
    if (!legend->defaults)
        return DUNGEON_BAD_INPUT;
    return dg_blame(reader, DG_ITEMS(legend->symbols, dg_symbol)[unknowns->cells[0]].token.at);
}

static bool is_drawn_by_default(const dg_legend *legend, int64_t code) {
    for (size_t i = 0; i < DG_ITEM_COUNT(legend->symbols, dg_symbol); i++) {
        const dg_symbol *symbol = DG_ITEMS(legend->symbols, dg_symbol) + i;
        if (symbol->code == code)
            return dg_length(symbol->token) && !dg_find_symbol(legend, code);
    }
    return false;
}

static bool have_one_role(const dg_meaning *a, const dg_meaning *b) {
    return (a->is_end[DG_START] && b->is_end[DG_START]) ||
           (a->is_end[DG_GOAL] && b->is_end[DG_GOAL]) ||
           (a->value == DG_INT32_WALL && b->value == DG_INT32_WALL);
}

/* Whether the author has another symbol for what this default stands for. */
static bool has_rival(const dg_legend *legend, const dg_meaning *usual) {
    if ((usual->symbol == 'X' && is_drawn_by_default(legend, '#')) ||
        (usual->symbol == ' ' && is_drawn_by_default(legend, '.')))
        return true;
    for (size_t i = 0; i < DG_ITEM_COUNT(legend->meanings, dg_meaning); i++)
        if (have_one_role(usual, DG_ITEMS(legend->meanings, dg_meaning) + i))
            return true;
    return false;
}

/* Hardly anybody means anything else by # or a dot. */
void dg_note_doubtful_defaults(dg_reader *reader) {
    const dg_legend *legend = &reader->legend;
    if (is_drawn_by_default(legend, '[') && is_drawn_by_default(legend, ','))
        dg_note(reader, "brackets and commas were read as cells, since the legend has `other`");
    for (const dg_meaning *m = legend->defaults; m && m->symbol; m++) {
        if (!dg_is_one_of((uint32_t)m->symbol, "SGX ") || !is_drawn_by_default(legend, m->symbol) ||
            !has_rival(legend, m))
            continue;
        const dg_words name = dg_symbol_words(m->symbol);
        const bool is_space = m->symbol == ' ';
        dg_note(reader, "%s is %s too, by default; an entry such as %s changes that",
                is_space ? "a space" : name.text,
                is_space              ? "floor"
                : m->is_end[DG_START] ? "a start"
                : m->is_end[DG_GOAL]  ? "a goal"
                                      : "a wall",
                DG_REMEDY(reader, "legend",
                          dg_words_of("%s=%s", name.text, is_space ? "wall" : "0").text));
    }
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
        if ((kind.flags & DUNGEON_DOOR && !(keys >> kind.door & 1)) ||
            (kind.flags & DUNGEON_LOCK && !(keys >> kind.lock & 1)))
            dg_note(reader, "the legend has no key for `%s`", dg_quoted(all[i].entry).text);
    }
}
