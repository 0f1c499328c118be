/* Cuts a walk into the stages that it is told and drawn in. */
#include "grid/stages.h"

/* A route that cannot turn back fetches nothing, and so is a single stage. */
static bool fetches(const dungeon_solution *walk, size_t i) {
    return dg_roams(walk->level) &&
           (walk->stops[i].cell > 0 || dg_first_entry_at(walk, i) & ~(uint32_t)DUNGEON_DOOR);
}

bool dg_next_stage(const dungeon_solution *walk, dg_stage *stage) {
    const dungeon_stop *stops = walk->stops;
    const size_t end = dg_stops_reached(walk);
    size_t i = stage->last + 1;
    if (i >= end)
        return false;
    *stage = (dg_stage){.number = stage->number + 1, .first = i};
    while (i + 1 < end && !fetches(walk, i) && !stops[i].rounds)
        i++;
    /* A loop that begins right after a gain is part of that gain's stage. */
    i += i + 1 < end && !stops[i].rounds && stops[i + 1].rounds;
    stage->loop = stops[i].rounds ? i : 0;
    while (stage->loop && i + 1 < end && stops[i + 1].letters == stops[i].letters)
        i++;
    stage->last = i;
    return true;
}

dg_stage dg_stage_numbered(const dungeon_solution *walk, size_t number) {
    dg_stage stage = {0};
    while (stage.number < number && dg_next_stage(walk, &stage))
        continue;
    return stage;
}
