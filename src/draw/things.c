/* What the cells of a map mean, for its icons and its legend. */
#include "draw/map.h"

/* All are dark enough for a pale cell. A name such as red gets that colour, and the others take one
 * by their number. */
static uint32_t colour_of(const dg_thing *thing) {
    static const struct {
        const char *names;
        uint32_t colour;
    } colours[] = {{"gold yellow", 0xb8860b},   {"teal cyan", 0x0a8a8f},
                   {"pink magenta", 0xc2389b},  {"green", 0x2a8a2e},
                   {"blue", 0x1f5fd0},          {"orange", 0xd96a0b},
                   {"purple violet", 0x7d3cc4}, {"red", 0xc81e2a},
                   {"brown bronze", 0x80502a},  {"silver grey gray white", 0x77808c}};
    for (size_t i = 0; i < DG_COUNT(colours); i++)
        if (dg_is_any(dg_text_of(thing->name.text), colours[i].names))
            return colours[i].colour;
    return colours[thing->number % DG_COUNT(colours)].colour;
}

dg_thing dg_first_thing(const dg_level *level, dungeon_kind kind) {
    const dg_thing things[] = {{DUNGEON_DOOR, "door", "D", kind.door, kind.door_count},
                               {DUNGEON_LOCK, "lock", "L", kind.lock, kind.lock_count},
                               {DUNGEON_KEY, "key", "k", kind.key, kind.key_count},
                               {DUNGEON_REQUIRED, "required", "$", .colour = DG_INK},
                               {DUNGEON_PORTAL, "portal", "O", kind.portal},
                               {DUNGEON_LANDING, "landing", "o", kind.portal},
                               {0}};
    dg_thing thing = things[0];
    for (size_t i = 1; thing.flag && !(thing.flag & kind.flags); i++)
        thing = things[i];
    if (thing.flag && thing.flag != DUNGEON_REQUIRED) {
        thing.name = dg_name_words(level->kinds.key_names, thing.number);
        thing.colour = colour_of(&thing);
    }
    return thing;
}

dg_words dg_meaning_words(const dg_level *level, size_t cell) {
    const int64_t value = dg_decode(&level->grid, cell / level->grid.cols, cell % level->grid.cols);
    const dg_sentences parts = dg_kind_words(level->kinds.key_names, dg_kind_of(level, cell));
    if (!value || value == DUNGEON_WALL)
        return dg_words_of("%.160s", value ? "" : parts.text);
    return dg_words_of("%+" PRId64 "%s%.140s", value, *parts.text ? ":" : "", parts.text);
}

bool dg_next_symbol_meaning(const dg_level *level, dg_symbol_list *list, dg_words *entry) {
    const size_t cols = level->grid.cols;
    for (; list->cell < level->grid.rows * cols && list->count < DG_MOST_LISTED; list->cell++) {
        const uint32_t symbol = dg_kind_of(level, list->cell).symbol;
        size_t k = 0;
        while (k < list->count && list->listed[k] != symbol)
            k++;
        if (k < list->count)
            continue;
        const dg_words meaning = dg_meaning_words(level, list->cell),
                       drawn = dg_symbol_at(level, list->cell / cols, list->cell % cols);
        list->listed[list->count++] = symbol;
        *entry = dg_words_of("%.16s %.160s", symbol == ' ' ? "space" : drawn.text, meaning.text);
        if (*meaning.text)
            return true;
    }
    return false;
}
