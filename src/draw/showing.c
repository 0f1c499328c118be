/* What a drawing tells: the answer, a student's route, or neither. */
#include "draw/showing.h"

dungeon_solution dg_as_shown(const dungeon_solution *solution, dg_showing showing) {
    if (showing.walk || showing.hides_answer) {
        /* Neither has the solution's obstacle, which the map would give away by fading cells. */
        dungeon_solution shown = showing.walk ? *showing.walk : dg_blank_solution(solution->level);
        shown.death = showing.hides_answer ? DUNGEON_NOWHERE : shown.death;
        if (showing.hides_answer || shown.death != DUNGEON_NOWHERE || !shown.has_arrived)
            shown.tightest = shown.death;
        return shown;
    }
    if (!showing.attempt)
        return *solution;
    dungeon_solution shown = *showing.attempt;
    shown.obstacle = solution->obstacle;
    shown.tightest = shown.death;
    shown.stop_count = shown.death + 1;
    shown.has_arrived = false;
    return shown;
}

dg_words dg_headline(const dungeon_solution *solution, dg_showing showing) {
    const dungeon_solution *walk = showing.walk;
    if (showing.hides_answer)
        return dg_words_of(walk ? "What does this route need?"
                                : "What is the least starting health?");
    if (walk && !walk->has_arrived)
        return dg_words_of("This route stops short");
    if (walk && walk->stops[0].need == DUNGEON_INFINITE)
        return dg_words_of("No health %ssurvives this route",
                           solution->level->rules.cap != DUNGEON_INFINITE ? "within the cap " : "");
    if (walk)
        return dg_words_of("This route needs %s", dg_value_words(walk->stops[0].need).text);
    return dg_heading(solution);
}

dg_sentences dg_failure_words(const dungeon_solution *solution, dg_showing showing,
                              const dg_map *map) {
    const dungeon_solution shown = dg_as_shown(solution, showing);
    if (shown.death != DUNGEON_NOWHERE)
        return dg_shortfall_words(showing.walk ? "This route" : "His best attempt", &shown);
    return showing.walk && map->reach.cells ? dg_stuck_words(solution, &map->reach)
                                            : (dg_sentences){""};
}

const dg_thing dg_things[DG_THINGS] = {
    {.flag = DUNGEON_DOOR, .name = "door", .letter = "D"},
    {.flag = DUNGEON_LOCK, .name = "lock", .letter = "L"},
    {.flag = DUNGEON_KEY, .name = "key", .letter = "k"},
    {.flag = DUNGEON_REQUIRED, .name = "required", .letter = "$"},
    {.flag = DUNGEON_PORTAL, .name = "portal", .letter = "O"},
    {.flag = DUNGEON_LANDING, .name = "landing", .letter = "o"}};

static unsigned name_of(dungeon_kind kind, uint32_t flag) {
    if (flag & DG_GATES)
        return flag == DUNGEON_DOOR ? kind.door : kind.lock;
    return flag == DUNGEON_KEY ? kind.key : kind.portal;
}

dg_words dg_thing_name(const dg_level *level, dungeon_kind kind, uint32_t flag) {
    return flag == DUNGEON_REQUIRED ? (dg_words){""}
                                    : dg_name_words(level->kinds.key_names, name_of(kind, flag));
}

/* All are dark enough for a pale cell. A name such as red gets that colour, and the
 * others take one by their number. */
uint32_t dg_thing_colour(const dg_level *level, dungeon_kind kind, uint32_t flag) {
    static const struct {
        const char *names;
        uint32_t colour;
    } colours[] = {{"gold yellow", 0xb8860b},   {"teal cyan", 0x0a8a8f},
                   {"pink magenta", 0xc2389b},  {"green", 0x2a8a2e},
                   {"blue", 0x1f5fd0},          {"orange", 0xd96a0b},
                   {"purple violet", 0x7d3cc4}, {"red", 0xc81e2a},
                   {"brown bronze", 0x80502a},  {"silver grey gray white", 0x77808c}};
    if (flag == DUNGEON_REQUIRED)
        return DG_INK;
    for (size_t i = 0; i < DG_COUNT(colours); i++)
        if (dg_is_any(dg_text_of(dg_thing_name(level, kind, flag).text), colours[i].names))
            return colours[i].colour;
    return colours[name_of(kind, flag) % DG_COUNT(colours)].colour;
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
