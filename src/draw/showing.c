/* What a drawing tells: the answer, a student's route, or neither. */
#include "draw/showing.h"

#include <inttypes.h>

enum { MOST_NUMBERED = 32 };

static dungeon_solution as_attempt(const dungeon_solution *solution,
                                   const dungeon_solution *attempt) {
    dungeon_solution shown = *attempt;
    shown.obstacle = solution->obstacle;
    shown.moves = attempt->visits ? attempt->moves : NULL;
    shown.tightest = shown.death;
    shown.stop_count = shown.death + 1;
    shown.has_arrived = false;
    return shown;
}

dungeon_solution dg_as_shown(const dungeon_solution *solution, dg_showing showing) {
    if (!showing.walk && !showing.hides_answer)
        return showing.attempt ? as_attempt(solution, showing.attempt) : *solution;
    /* Neither has an obstacle, for which the map would fade the dead ends and so give it away. */
    dungeon_solution shown = showing.walk ? *showing.walk : dg_blank_solution(solution->level);
    if (showing.hides_answer)
        shown.tightest = shown.death = DUNGEON_NOWHERE;
    else if (shown.death != DUNGEON_NOWHERE || !shown.has_arrived)
        shown.tightest = shown.death;
    return shown;
}

dg_alert dg_alert_of(const dungeon_solution *walk, const dg_map *map) {
    if (walk->stop_count && walk->tightest != DUNGEON_NOWHERE)
        return (dg_alert){.name = walk->tightest == walk->death ? "he dies here" : "tightest",
                          .place = dg_place_of_stop(&walk->stops[walk->tightest])};
    return (dg_alert){.name = map->has_barrier ? "he has no key for it" : NULL,
                      .place = map->barrier};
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

dg_sentences dg_failure_words(const dungeon_solution *shown, dg_showing showing,
                              const dg_map *map) {
    const dg_level *level = shown->level;
    dg_sentences told = {""};
    if (shown->death != DUNGEON_NOWHERE) {
        const dungeon_stop *stop = &shown->stops[shown->death];
        dg_append(&told,
                  "%s with %" PRId64 " health dies at %zu,%zu, where he is %" PRId64 " short.",
                  showing.walk ? "This route" : "His best attempt", shown->start_health, stop->row,
                  stop->col, level->rules.floor - stop->health);
    } else if (showing.walk && map->has_barrier && !showing.hides_answer) {
        const bool is_lock = !(dg_kind_at(level, map->barrier).flags & DUNGEON_DOOR);
        dg_append(&told, "If he goes on towards the goal, he is stopped by %s.",
                  dg_gate_words(level, map->barrier, is_lock).text);
    }
    return told;
}

size_t dg_numbered_stages(const dungeon_solution *walk) {
    dg_stage stage = {0};
    while (walk->visits && stage.number <= MOST_NUMBERED && dg_next_stage(walk, &stage))
        continue;
    return stage.number > 1 && stage.number <= MOST_NUMBERED ? stage.number : 0;
}

const dg_thing dg_things[DG_THINGS] = {
    {.flag = DUNGEON_DOOR, .name = "door", .letter = 'D'},
    {.flag = DUNGEON_LOCK, .name = "lock", .letter = 'L'},
    {.flag = DUNGEON_KEY, .name = "key", .letter = 'k'},
    {.flag = DUNGEON_REQUIRED, .name = "required", .letter = '$'}};

const char *dg_key_name_of(const dg_level *level, dungeon_kind kind, uint32_t flag) {
    const char *const *names = level->kinds.key_names;
    const char *name = names && flag != DUNGEON_REQUIRED ? names[dg_key_of(kind, flag)] : NULL;
    return name ? name : "";
}

/* All are dark enough for a pale cell. A key that is named for a colour has that one, and the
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
        if (dg_is_any(dg_text_of(dg_key_name_of(level, kind, flag)), colours[i].names))
            return colours[i].colour;
    return colours[dg_key_of(kind, flag) % DG_COUNT(colours)].colour;
}

dg_words dg_meaning_words(const dg_level *level, dungeon_place place) {
    const int64_t cell = dg_decode(&level->grid, place.row, place.col);
    const dungeon_kind kind = dg_kind_at(level, place);
    dg_sentences parts = {""};
    if (cell == DUNGEON_WALL)
        return (dg_words){""};
    if (cell)
        dg_append(&parts, " %+" PRId64 "%s", cell, kind.flags & DUNGEON_AGAIN ? " again" : "");
    for (const dg_thing *thing = dg_things; thing < dg_things + DG_THINGS; thing++) {
        const char *name = dg_key_name_of(level, kind, thing->flag);
        if (kind.flags & thing->flag)
            dg_append(&parts, " %s%s%s", thing->name, *name ? "-" : "",
                      dg_quoted(dg_text_of(name)).text);
    }
    return dg_words_of("%.180s", parts.text + (*parts.text != '\0'));
}

bool dg_next_symbol_meaning(const dg_level *level, dg_symbol_list *list, dg_words *entry) {
    const size_t cols = level->grid.cols;
    for (; list->cell < level->grid.rows * cols && list->count < DG_MOST_LISTED; list->cell++) {
        const dungeon_place place = {list->cell / cols, list->cell % cols};
        const uint32_t symbol = dg_kind_of(level, list->cell).symbol;
        size_t k = 0;
        while (k < list->count && list->listed[k] != symbol)
            k++;
        if (k < list->count)
            continue;
        const dg_words meaning = dg_meaning_words(level, place),
                       drawn = dg_symbol_at(level, place.row, place.col);
        list->listed[list->count++] = symbol;
        *entry =
            dg_words_of("%.16s %.160s", *drawn.text == ' ' ? "space" : drawn.text, meaning.text);
        if (*meaning.text)
            return true;
    }
    return false;
}
