/* Cuts a walk under free movement into the stages that it is told and drawn in. */
#include <inttypes.h>

#include "grid/stages.h"

enum { FEWEST_FOR_GROUND = 12 }; /* stops */
enum { MOST_LETTERS = 36 };

bool dg_next_stage(const dungeon_solution *walk, dg_stage *stage) {
    const size_t end = walk->death == DUNGEON_NOWHERE ? walk->stop_count : walk->death + 1;
    size_t i = stage->last + 1;
    if (i >= end)
        return false;
    *stage = (dg_stage){.number = stage->number + 1, .first = i};
    while (i + 1 < end && walk->stops[i].cell <= 0 &&
           !(dg_first_entry_at(walk, i) & ~(uint32_t)DUNGEON_DOOR) && !walk->visits[i].rounds)
        i++;
    /* The gain that a loop sets out from belongs to it. */
    i += i + 1 < end && !walk->visits[i].rounds && walk->visits[i + 1].rounds;
    stage->loop = walk->visits[i].rounds ? i : 0;
    while (stage->loop && i + 1 < end && walk->visits[i + 1].letters == walk->visits[i].letters)
        i++;
    stage->last = i;
    return true;
}

dg_words dg_moves_between(const dungeon_solution *walk, size_t from, size_t to) {
    const size_t first = walk->visits[from].letters, length = walk->visits[to].letters - first;
    const char *letters = walk->moves + first;
    if (length <= MOST_LETTERS)
        return dg_words_of("%.*s", (int)length, letters);
    size_t shown = 0;
    while (shown < MOST_LETTERS / 2)
        shown += letters[shown] >= 'a' ? 2 : 1;
    return dg_words_of("%.*s... (%" PRIu64 " moves)", (int)shown, letters,
                       dg_moves_to(walk, to) - dg_moves_to(walk, from));
}

/* Boyer and Moore's vote finds the only value that can be a majority. */
int64_t dg_ground_of(const dungeon_solution *walk) {
    int64_t ground = 0;
    size_t lead = 0, votes = 0, voters = 0;
    for (size_t i = 0; i < walk->stop_count; i++) {
        if (walk->visits[i].was_used)
            continue;
        ground = lead ? ground : walk->stops[i].cell;
        lead += walk->stops[i].cell == ground ? 1 : (size_t)-1;
        voters++;
    }
    for (size_t i = 0; i < walk->stop_count; i++)
        votes += walk->stops[i].cell == ground;
    return ground < 0 && voters >= FEWEST_FOR_GROUND && 2 * votes > voters ? ground : 0;
}
