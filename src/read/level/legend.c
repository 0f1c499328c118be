/* Parses a legend, such as "#=wall @=start M=-8 ~=-2:again space=wall". */
#include <stdlib.h>

#include "grid/moves.h"
#include "read/reader.h"

enum { MOST_MEANINGS = 4096, LAST_CHAR = 0x10ffff };

typedef struct parser {
    dg_reader *reader;
    const char *where;
    dg_meaning meaning;
    bool has_value;
} parser;

static dungeon_status refuse(const parser *p, const char *why) {
    return DG_FAIL(p->reader->error, DUNGEON_BAD_ARGUMENT, "in %sthe legend, `%s` %s", p->where,
                   dg_quoted(p->meaning.entry).text, why);
}

/* One character, or its name. */
static bool parse_character(dg_text name, int64_t *symbol) {
    dg_text rest = name;
    *symbol = dg_take_symbol(&rest);
    if (rest.at == rest.end)
        return true;
    *symbol = dg_is_any(name, "tab") ? '\t' : ' ';
    if (!dg_starts_with(name, "u+") || dg_length(name) < 6 || dg_length(name) > 8)
        return dg_is_any(name, "space tab");
    const dg_words digits = dg_words_of("%.*s", (int)dg_length(name) - 2, name.at + 2);
    *symbol = strtol(digits.text, NULL, 16);
    return !digits.text[strspn(digits.text, "0123456789abcdefABCDEF")] && *symbol <= LAST_CHAR;
}

static dungeon_status parse_name(parser *p, dg_text name) {
    dg_meaning *m = &p->meaning;
    int64_t range[2];
    if (dg_parse_range(name, range)) {
        m->least = range[0];
        m->most = range[1];
    } else if (p->reader->legend.names_things) { /* a symbol that no other entry and no text has */
        m->symbol -= 1 + (int64_t)p->reader->legend.meanings.used;
    } else if (!dg_is_any(name, "other") && !parse_character(name, &m->symbol)) {
        return refuse(p,
                      "must begin with one character, a tile number, a range such as 1..9, or "
                      "one of the words space and other. Other words are for Tiled and LDtk, and "
                      "are passed over here if the legend has an entry such as layer:Walls=wall");
    }
    return DUNGEON_OK;
}

static dungeon_status parse_value(parser *p, dg_text part) {
    const dg_verdict verdict = dg_parse_cell(&p->reader->syntax, part, &p->meaning.value);
    if (verdict == DG_FRACTION)
        return refuse(p, dg_words_of("is not a whole number; %s would count in tenths",
                                     DG_REMEDY(p->reader, "scale", "10"))
                             .text);
    if (verdict == DG_OUT_OF_RANGE)
        return refuse(p, "is outside the range of a cell");
    if (verdict != DG_CELL)
        return refuse(p,
                      "needs a meaning after its =: a number, wall, start, goal, again, key, door, "
                      "lock, required, portal, landing, enter-D, leave-D or wide, or several such "
                      "as -2:again. Spaces go between entries");
    if (p->has_value)
        return refuse(p, "has two values");
    p->has_value = true;
    return DUNGEON_OK;
}

static dungeon_status number_name(const parser *p, dg_text name, uint8_t *number) {
    dg_key_names *names = &p->reader->input->key_names;
    const dg_words text = dg_quoted(name);
    if (dg_length(name) >= DG_NAME_BYTES || strlen(text.text) != dg_length(name) ||
        strpbrk(text.text, "=,;`"))
        return refuse(p, "has a name that is not one short word. Spaces go between entries");
    for (*number = 0; *number < names->count; ++*number)
        if (!strcmp(names->list[*number], text.text))
            return DUNGEON_OK;
    if (names->count == DUNGEON_MAX_KEY_NAMES)
        return refuse(p, "is one name too many: there may be " DG_QUOTE(DUNGEON_MAX_KEY_NAMES));
    names->list[*number] = memcpy(names->texts[*number], text.text, dg_length(name));
    names->count++;
    return DUNGEON_OK;
}

/* The DR of enter-DR. */
static dungeon_status parse_moves(const parser *p, dg_text letters, uint8_t *moves) {
    if (*moves)
        return refuse(p, "has enter or leave twice; list the moves together, as in enter-RD");
    for (const dg_move *move; letters.at < letters.end && (move = dg_take_move(&letters.at));)
        *moves |= (uint8_t)(1U << (move - dg_moves));
    if (*moves && letters.at == letters.end)
        return DUNGEON_OK;
    return refuse(p, "needs some of the moves R, D, L and U after enter or leave, as in enter-D");
}

/* A word that sets a flag, and where the name and the count that may follow it go. */
typedef struct flag_word {
    const char *word;
    uint32_t flag;
    uint8_t *name;
    uint16_t *count;
} flag_word;

/* `rest` is what follows the word, such as the -red*3 of door-red*3. */
static dungeon_status parse_flag(parser *p, const flag_word *word, dg_text rest) {
    const char *const star = memchr(rest.at, '*', dg_length(rest));
    if (p->meaning.kind.flags & word->flag)
        return refuse(p, dg_words_of("has %s twice", word->word).text);
    p->meaning.kind.flags |= word->flag;
    if (star && !word->count)
        return refuse(p, "has a count that does not follow key, door or lock, as in door-red*3");
    if (star) {
        size_t count;
        if (!dg_parse_side((dg_text){star + 1, rest.end}, &count) || count > UINT16_MAX)
            return refuse(
                p, "needs a count from 1 to 65535 after its *, at the end, as in door-red*3");
        *word->count = (uint16_t)count;
        rest.end = star;
    }
    if (dg_length(rest) == 1)
        return refuse(p, "has no name after its dash");
    rest.at += dg_length(rest) > 0;
    return word->name ? number_name(p, rest, word->name) : DUNGEON_OK;
}

static dungeon_status parse_part(parser *p, dg_text part) {
    dg_meaning *m = &p->meaning;
    dungeon_kind *kind = &m->kind;
    const flag_word flags[] = {
        {.word = "again", .flag = DUNGEON_AGAIN},
        {.word = "required", .flag = DUNGEON_REQUIRED},
        {.word = "wide", .flag = DUNGEON_WIDE},
        {.word = "key", .flag = DUNGEON_KEY, .name = &kind->key, .count = &kind->key_count},
        {.word = "door", .flag = DUNGEON_DOOR, .name = &kind->door, .count = &kind->door_count},
        {.word = "lock", .flag = DUNGEON_LOCK, .name = &kind->lock, .count = &kind->lock_count},
        {.word = "portal", .flag = DUNGEON_PORTAL, .name = &kind->portal},
        {.word = "landing", .flag = DUNGEON_LANDING, .name = &kind->portal}};
    dg_text word = {part.at, part.at};
    while (word.end < part.end && *word.end != '-' && *word.end != '*')
        word.end++;
    for (size_t i = 0; i < DG_COUNT(flags); i++)
        if (dg_is_any(flags[i].name ? word : part, flags[i].word))
            return parse_flag(p, &flags[i], (dg_text){word.end, part.end});
    if (dg_is_any(word, "enter leave"))
        return parse_moves(
            p, (dg_text){word.end + (word.end < part.end && *word.end == '-'), part.end},
            dg_is_any(word, "enter") ? &kind->enter : &kind->leave);
    if (!dg_is_any(part, "start goal"))
        return parse_value(p, part);
    m->is_end[dg_is_any(part, "start") ? DG_START : DG_GOAL] = true;
    return DUNGEON_OK;
}

/* A meaning is one or more parts, with colons between them. */
static dungeon_status parse_meaning(parser *p, dg_text text) {
    const dg_meaning *m = &p->meaning;
    const bool has_several_parts = memchr(text.at, ':', dg_length(text));
    for (const char *colon; (colon = memchr(text.at, ':', dg_length(text))); text.at = colon + 1)
        DG_TRY(parse_part(p, (dg_text){text.at, colon}));
    DG_TRY(parse_part(p, text));
    const bool is_wall = m->value == DG_INT32_WALL;
    if (m->kind.flags & DUNGEON_AGAIN && (is_wall || !p->has_value))
        return refuse(p, "cannot repeat: only a gain or a loss does");
    if (m->kind.flags & (DUNGEON_PORTAL | DUNGEON_LANDING) && has_several_parts)
        return refuse(p, "is a portal or a landing, and so can be nothing else");
    if (is_wall && (m->kind.flags || m->kind.enter || m->kind.leave || m->is_end[DG_START] ||
                    m->is_end[DG_GOAL]))
        return refuse(p, "is a wall, and so can be nothing else");
    return DUNGEON_OK;
}

static dungeon_status add_meaning(parser *p) {
    dg_legend *legend = &p->reader->legend;
    const dg_meaning *m = &p->meaning, *all = DG_ITEMS(legend->meanings, dg_meaning);
    const size_t count = DG_ITEM_COUNT(legend->meanings, dg_meaning);
    const bool is_other = m->symbol == DG_NO_SYMBOL && m->least > m->most;
    bool overrules = is_other && legend->other.entry.at;
    for (size_t i = 0; i < count; i++)
        if (all[i].symbol == m->symbol && all[i].least == m->least && all[i].most == m->most)
            overrules = !dg_is_same_text(all[i].entry, m->entry);
    if (overrules)
        dg_note(p->reader, "in the legend, `%s` overrules an earlier entry",
                dg_quoted(m->entry).text);
    for (dg_end end = DG_START; end <= DG_GOAL; end++) {
        legend->has_end[end] |= !is_other && m->is_end[end];
        p->reader->input->names_end[end] =
            legend->has_end[end] || (is_other ? m : &legend->other)->is_end[end];
    }
    legend->has_key[m->kind.key] |= !!(m->kind.flags & DUNGEON_KEY);
    legend->names_numbers |= m->least <= m->most;
    if (!legend->long_tile.at && (m->least < 0 || m->most > 9))
        legend->long_tile = m->entry;
    if (is_other) {
        legend->other = *m;
        return DUNGEON_OK;
    }
    if (count == MOST_MEANINGS)
        return refuse(p, "is one entry too many; ranges such as 1..40=wall take fewer");
    return dg_spool_append(&legend->meanings, m, sizeof *m, p->reader->error);
}

/* Like dg_take_word, to which the joiner in an emoji would be a space. */
static dg_text take_entry(dg_text *line) {
    *line = dg_skip_space(*line);
    const char *start = line->at;
    while (line->at < line->end && !dg_is_space(dg_peek_char(*line)))
        dg_take_symbol(line);
    return (dg_text){start, line->at};
}

/* A comment begins with a word of nothing but #. But "# = wall" is an entry with slips in it. */
static bool begins_comment(dg_text word, dg_text rest) {
    const dg_text next = take_entry(&rest), third = take_entry(&rest);
    const char *at = word.at;
    while (at < word.end && *at == '#')
        at++;
    return at == word.end &&
           (dg_length(word) > 1 || dg_peek_char(next) != '=' || dg_starts_with(next, "==") ||
            dg_starts_with(next, "=-=") || dg_is_any(third, "= -"));
}

dungeon_status dg_parse_legend_line(dg_reader *reader, dg_text line, const char *where) {
    for (dg_text entry; dg_length(entry = take_entry(&line));) {
        if (begins_comment(entry, line) || dg_starts_with(entry, "#==") ||
            dg_starts_with(entry, "#--"))
            break;
        parser p = {.reader = reader,
                    .where = where,
                    .meaning = {.entry = entry, .symbol = DG_NO_SYMBOL, .most = -1}};
        const char *equals = memchr(entry.at + 1, '=', dg_length(entry) - 1); /* ==5 names = */
        if (!equals)
            return refuse(&p, reader->legend.names_things
                                  ? "is not NAME=MEANING; write _ for a space in a name, as in "
                                    "layer:Tile_Layer_1=wall"
                                  : "is not SYMBOL=MEANING, with no space around the =, like M=-8");
        const dungeon_status named = parse_name(&p, (dg_text){entry.at, equals});
        if (named != DUNGEON_OK && reader->legend.serves_editors)
            continue;
        DG_TRY(named);
        DG_TRY(parse_meaning(&p, (dg_text){equals + 1, entry.end}));
        DG_TRY(add_meaning(&p));
    }
    return DUNGEON_OK;
}

dungeon_status dg_parse_legend(dg_reader *reader, dg_text text) {
    reader->legend.serves_editors = dg_contains_any(text, "layer:");
    for (size_t number = 1; text.at < text.end; number++) {
        const dg_text line = dg_take_line(&text);
        const bool is_alone = number == 1 && text.at == text.end;
        DG_TRY(dg_parse_legend_line(reader, line,
                                    is_alone ? "" : dg_words_of("line %zu of ", number).text));
    }
    return DUNGEON_OK;
}

static const dg_meaning *find(const dg_legend *legend, int64_t symbol, bool is_tile, int64_t tile) {
    for (size_t i = DG_ITEM_COUNT(legend->meanings, dg_meaning); i-- > 0;) {
        const dg_meaning *m = DG_ITEMS(legend->meanings, dg_meaning) + i;
        if (m->symbol == DG_NO_SYMBOL ? is_tile && m->least <= tile && tile <= m->most
                                      : m->symbol == symbol)
            return m;
    }
    return NULL;
}

const dg_meaning *dg_find_symbol(const dg_legend *legend, int64_t symbol) {
    return find(legend, symbol, symbol >= '0' && symbol <= '9', symbol - '0');
}

const dg_meaning *dg_find_tile(const dg_legend *legend, int64_t tile) {
    const uint64_t index = (uint64_t)(tile - DG_FIRST_NAMED_TILE);
    if (legend->has_named_tiles && index < DG_ITEM_COUNT(legend->meanings, dg_meaning))
        return DG_ITEMS(legend->meanings, dg_meaning) + index;
    return find(legend, DG_NO_SYMBOL, true, tile);
}
