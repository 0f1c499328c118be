/* A level's keys and kinds, in words. */
#include "grid/moves.h"

dg_words dg_name_words(const char *const *names, unsigned name) {
    if (names && names[name])
        return dg_quoted(dg_text_of(names[name]));
    return name ? dg_words_of("%u", name) : (dg_words){""};
}

dg_words dg_keys_words(const dg_level *level, unsigned name, uint16_t count) {
    const dg_words one = dg_key_words(level, name);
    if (count <= 1)
        return dg_words_of("the %s", one.text);
    if (!strncmp(one.text, "key ", 4))
        return dg_words_of("%u keys named %s", count, one.text + 4);
    return dg_words_of("%u %ss", count, one.text);
}

dg_sentences dg_kind_words(const char *const *names, dungeon_kind kind) {
    dg_words ways[2] = {{""}, {""}};
    for (unsigned i = 0; i < 8; i++)
        if ((i < 4 ? kind.enter : kind.leave) >> i % 4 & 1)
            ways[i / 4] = dg_words_of("%s%s", ways[i / 4].text, dg_moves[i % 4].name);
    const struct {
        bool is_there;
        const char *word;
        dg_words name;
        unsigned count;
    } parts[] = {
        {kind.flags & DUNGEON_AGAIN, "again"},
        {kind.flags & DUNGEON_REQUIRED, "required"},
        {kind.flags & DUNGEON_KEY, "key", dg_name_words(names, kind.key), kind.key_count},
        {kind.flags & DUNGEON_DOOR, "door", dg_name_words(names, kind.door), kind.door_count},
        {kind.flags & DUNGEON_LOCK, "lock", dg_name_words(names, kind.lock), kind.lock_count},
        {kind.flags & DUNGEON_PORTAL, "portal", dg_name_words(names, kind.portal)},
        {kind.flags & DUNGEON_LANDING, "landing", dg_name_words(names, kind.portal)},
        {kind.enter, "enter", ways[0]},
        {kind.leave, "leave", ways[1]},
        {kind.flags & DUNGEON_WIDE, "wide"}};
    dg_sentences told = {""};
    for (size_t i = 0; i < DG_COUNT(parts); i++)
        if (parts[i].is_there)
            dg_append(&told, "%s%s%s%s%s", *told.text ? ":" : "", parts[i].word,
                      *parts[i].name.text ? "-" : "", parts[i].name.text,
                      parts[i].count > 1 ? dg_words_of("*%u", parts[i].count).text : "");
    return told;
}
