/* Sentences, paragraphs, and the rules in words. */
#include "explain/prose.h"

#include <stdarg.h>

dg_text dg_take_wrapped_line(dg_text *rest, size_t width) {
    dg_text line = dg_take_word(rest, "");
    for (dg_text ahead = *rest;
         dg_length(dg_take_word(&ahead, "")) && (size_t)(ahead.at - line.at) <= width;
         *rest = ahead)
        line.end = ahead.at;
    return line;
}

void dg_say(dg_prose *prose, const char *format, ...) {
    char paragraph[2 * sizeof(dg_sentences)];
    va_list rest;
    va_start(rest, format);
    vsnprintf(paragraph, sizeof paragraph, format, rest);
    va_end(rest);
    if (prose->json) {
        dg_json_string(prose->json, NULL, paragraph);
    } else if (*paragraph == ' ') {
        fprintf(prose->out, "%s\n\n", paragraph);
    } else {
        for (dg_text left = dg_text_of(paragraph), line;
             dg_length(line = dg_take_wrapped_line(&left, DG_PAGE_WIDTH));)
            fprintf(prose->out, "%.*s\n", (int)dg_length(line), line.at);
        fputc('\n', prose->out);
    }
}

dg_words dg_place_words(const dg_level *level, size_t row, size_t col) {
    return dg_words_of("%zu,%zu", dg_whole_row(level, row), dg_whole_col(level, col));
}

dg_words dg_sum_words(int64_t start, int64_t change) {
    return dg_words_of("%" PRId64 " %c %" PRId64 " = %" PRId64, start, change < 0 ? '-' : '+',
                       change < 0 ? -change : change, start + change);
}

dg_words dg_fall_words(const dg_rules *rules, int64_t fall) {
    return dg_words_of("the sum has fallen %" PRId64 " from its peak. Even from the cap, that "
                       "leaves %s, which is below the floor",
                       fall, dg_sum_words(rules->cap, -fall).text);
}

dg_words dg_count_words(uint64_t count, const char *noun) {
    return dg_words_of("%" PRIu64 " %s%s", count, noun, dg_plural(count));
}

static dg_words end_words(const dg_level *level, dg_end kind) {
    const size_t count = dg_end_count(level, kind);
    if (count != 1)
        return count ? dg_words_of("any of %zu %ss,", count, dg_end_name(kind))
                     : dg_words_of("every required cell,");
    const dungeon_place end = dg_end_at(level, kind, 0);
    return dg_words_of("the %s, %zu,%zu,", dg_end_name(kind), end.row, end.col);
}

void dg_tell_rules(const dg_level *level, dg_prose *prose) {
    static const struct {
        uint32_t flag;
        const char *rule;
    } rules[] = {
        {DUNGEON_DOOR, "A door uses up the key or keys that open it, and then stays open."},
        {DUNGEON_LOCK, "A lock lets him pass if he holds the key or keys for it."},
        {DUNGEON_REQUIRED, "He must enter every required cell before he can finish."},
        {DUNGEON_PORTAL, "A portal puts him on the landing of its name, or else on its twin."},
        {DG_ONE_WAY, "He may enter or leave a one-way cell only by the moves that it allows."},
        {DUNGEON_WIDE, "A wide thing covers several cells, which are used up together."}};
    static const char *const repeats[] = {
        "A gain or a loss acts only the first time that he enters it",
        "A gain acts only the first time that he enters it, but a loss strikes every time",
        "A gain or a loss acts every time that he enters it"};
    const bool has_exceptions =
        level->kinds.flags & DUNGEON_AGAIN && level->rules.repeat != DUNGEON_REPEAT_ALL;
    dg_words moving = dg_words_of("%s or %s", dg_right(level)->word, dg_down(level)->word);
    dg_sentences further = {0};
    if (level->window.flags & DUNGEON_HAS_WALL)
        dg_append(&further, " He cannot enter a wall%s.", dg_is_drawn(level) ? "" : " (X)");
    if (dg_roams(level)) {
        moving = dg_words_of(level->rules.directions == 4
                                 ? "up, down, left or right"
                                 : "straight or diagonally, but not past a wall's corner");
        dg_append(&further, " %s%s.", repeats[level->rules.repeat],
                  has_exceptions ? "; those marked again in the legend act every time" : "");
    }
    if (level->rules.cap != DUNGEON_INFINITE)
        dg_append(&further,
                  " He can hold no more than %" PRId64 ", the cap: any gain beyond it is lost.",
                  level->rules.cap);
    if (level->rules.step)
        dg_append(&further, " Each move costs %" PRId64 ", before the cell acts.",
                  level->rules.step);
    for (size_t i = 0; i < DG_COUNT(rules); i++)
        if (level->kinds.flags & rules[i].flag)
            dg_append(&further, " %s", rules[i].rule);
    dg_say(prose,
           "What is the least starting health that gets the knight from %s to %s moving %s? A cell "
           "is named by its row and column, counted from 0.%s Each cell that he enters, the first "
           "and last included, adds its value to his health. He dies if that is ever below %" PRId64
           ", which is called the floor.%s",
           end_words(level, DG_START).text, end_words(level, DG_GOAL).text, moving.text,
           dg_is_whole_grid(level) ? "" : " Only the cells between those two matter.",
           level->rules.floor, further.text);
}

dg_words dg_deed_words(const dungeon_solution *walk, size_t i) {
    const dg_level *level = walk->level;
    const dungeon_kind kind = dg_kind_at(level, dg_place_of_stop(&walk->stops[i]));
    const uint32_t flags = dg_first_entry_at(walk, i);
    dg_sentences deeds = {""};
    if (dg_jumps_to(walk, i))
        return dg_words_of("jump from the portal at %zu,%zu", dg_cell_entered(walk, i).row,
                           dg_cell_entered(walk, i).col);
    if (flags & DUNGEON_DOOR)
        dg_append(&deeds, " and open the door");
    if (flags & DUNGEON_DOOR && kind.door_count > 1)
        dg_append(&deeds, " with %s", dg_keys_words(level, kind.door, kind.door_count).text);
    if (flags & DUNGEON_KEY)
        dg_append(&deeds, " and take %s", dg_keys_words(level, kind.key, kind.key_count).text);
    else if (flags & DUNGEON_REQUIRED)
        dg_append(&deeds, " and enter the required cell");
    return dg_words_of("%.180s", flags ? deeds.text + strlen(" and ") : "");
}

dg_words dg_more_words(uint64_t count, const dg_level *level) {
    return dg_words_of("... %" PRIu64 " more (%s shows N)", count,
                       dg_remedy(level->spell, "steps", "N").text);
}
