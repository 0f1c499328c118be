/* What a drawing tells: the answer, a student's route, or neither. */
#include "draw/showing.h"

enum { MOST_NUMBERED = 24, MOST_KEY_BYTES = 70 };

dungeon_solution dg_as_shown(const dungeon_solution *solution, dg_showing showing) {
    if (!showing.walk && !showing.hides_answer)
        return *solution;
    /* Neither has an obstacle, for which the map would fade the dead ends and so give it away. */
    dungeon_solution shown = showing.walk ? *showing.walk : dg_blank_solution(solution->level);
    if (showing.hides_answer)
        shown.tightest = shown.death = DUNGEON_NOWHERE;
    else if (shown.death != DUNGEON_NOWHERE)
        shown.tightest = shown.death;
    return shown;
}

const char *dg_alert_name(const dungeon_solution *walk) {
    if (walk->tightest == DUNGEON_NOWHERE)
        return NULL;
    return walk->tightest == walk->death ? "he dies here" : "tightest";
}

dg_words dg_headline(const dungeon_solution *solution, dg_showing showing) {
    const dungeon_solution *walk = showing.walk;
    if (showing.hides_answer)
        return dg_words_of(walk ? "What does this route need?"
                                : "What is the least starting health?");
    if (walk && walk->stops[0].need == DUNGEON_INFINITE)
        return dg_words_of("No health %ssurvives this route",
                           solution->level->rules.cap != DUNGEON_INFINITE ? "within the cap " : "");
    if (walk)
        return dg_words_of("This route needs %s", dg_value_words(walk->stops[0].need).text);
    return dg_heading(solution);
}

size_t dg_numbered_stages(const dungeon_solution *walk) {
    dg_stage stage = {0};
    while (walk->visits && stage.number <= MOST_NUMBERED && dg_next_stage(walk, &stage))
        continue;
    return stage.number > 1 && stage.number <= MOST_NUMBERED ? stage.number : 0;
}

dg_words dg_symbol_key(const dungeon_solution *solution) {
    const dg_level *level = solution->level;
    const size_t cols = level->grid.cols;
    uint32_t listed[MOST_KEY_BYTES];
    size_t count = 0;
    dg_words key = {""};
    for (size_t i = 0; i < level->grid.rows * cols; i++) {
        const int64_t cell = dg_decode(&level->grid, i / cols, i % cols);
        const dungeon_kind kind = dg_kind_of(level, i);
        size_t k = 0;
        while (k < count && listed[k] != kind.symbol)
            k++;
        if (k < count || !cell || cell == DUNGEON_WALL)
            continue;
        const dg_words symbol = dg_symbol_at(level, i / cols, i % cols);
        const dg_words longer =
            dg_words_of("%s%s%s %+lld%s", key.text, count ? ",  " : "",
                        *symbol.text == ' ' ? "space" : symbol.text, (long long)cell,
                        kind.flags & DUNGEON_AGAIN ? " again" : "");
        if (strlen(longer.text) > MOST_KEY_BYTES)
            return dg_words_of("%s, ...", key.text);
        key = longer;
        listed[count++] = kind.symbol;
    }
    return key;
}
