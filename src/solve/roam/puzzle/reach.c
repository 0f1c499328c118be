/* One attempt at a level that cannot be finished, to show how far he gets and what stops him. */
#include <stdlib.h>

#include "solve/solver.h"

typedef struct attempt {
    const dg_level *level;
    dg_knight knight;
    bool *reached, *is_gate_ahead;
    bool has_finished;
    uint32_t *queue;
    size_t head, tail;
    dg_spool gates; /* of dungeon_place: those beside the reached cells */
    uint32_t
        *distances; /* through all gates, to what he still wants, plus 1; 0 if there is no way */
} attempt;

static dungeon_place place_of(const dg_level *level, size_t cell) {
    return (dungeon_place){cell / level->grid.cols, cell % level->grid.cols};
}

static void reach_distance(attempt *a, dungeon_place place, uint32_t distance, size_t *count) {
    const dg_level *level = a->level;
    if (place.row >= level->grid.rows || place.col >= level->grid.cols ||
        a->distances[dg_cell_index(level, place)] ||
        dg_decode(&level->grid, place.row, place.col) == DUNGEON_WALL)
        return;
    a->distances[dg_cell_index(level, place)] = distance;
    a->queue[(*count)++] = (uint32_t)dg_cell_index(level, place);
}

/* From the `count` cells in the queue, which it leaves empty. */
static void spread_distances(attempt *a, size_t count) {
    for (size_t next = 0; next < count; next++) {
        const dungeon_place at = place_of(a->level, a->queue[next]);
        for (const dg_move *move = dg_moves; move < dg_moves + 4; move++)
            reach_distance(
                a, (dungeon_place){at.row + (size_t)move->down, at.col + (size_t)move->right},
                a->distances[a->queue[next]] + 1, &count);
    }
    a->head = a->tail = 0;
}

/* The first required cell that walls part from every start. The queue must be empty. */
static dungeon_place find_cut_off(attempt *a) {
    const dg_level *level = a->level;
    const size_t cells = level->grid.rows * level->grid.cols;
    size_t count = 0;
    memset(a->distances, 0, cells * sizeof *a->distances);
    for (size_t i = 0; i < dg_end_count(level, DG_START); i++)
        reach_distance(a, dg_end_at(level, DG_START, i), 1, &count);
    spread_distances(a, count);
    for (size_t i = 0; i < cells; i++)
        if (dg_kind_of(level, i).flags & DUNGEON_REQUIRED && !a->distances[i])
            return place_of(level, i);
    return (dungeon_place){DUNGEON_NOWHERE, DUNGEON_NOWHERE};
}

/* To the required cells that he has not reached, or else to the goals. The queue must be empty. */
static void find_distances(attempt *a) {
    const dg_level *level = a->level;
    const size_t cells = level->grid.rows * level->grid.cols;
    size_t count = 0;
    memset(a->distances, 0, cells * sizeof *a->distances);
    for (size_t i = 0; level->kinds.required && i < cells; i++)
        if (dg_kind_of(level, i).flags & DUNGEON_REQUIRED && !a->reached[i])
            reach_distance(a, place_of(level, i), 1, &count);
    for (size_t i = count ? dg_end_count(level, DG_GOAL) : 0; i < dg_end_count(level, DG_GOAL); i++)
        reach_distance(a, dg_end_at(level, DG_GOAL, i), 1, &count);
    spread_distances(a, count);
}

static void enter(attempt *a, const dg_step *step) {
    dg_take_step(a->level, &a->knight, step);
    a->knight.health = 0;
    a->knight.has_arrived = false;
    a->reached[dg_cell_index(a->level, step->to)] = true;
    a->has_finished |= step->arrives;
    if (!step->arrives)
        a->queue[a->tail++] = (uint32_t)dg_cell_index(a->level, step->to);
}

/* Enters a cell, unless it is a gate, which has to wait its turn. */
static dungeon_status come_to(attempt *a, const dg_step *step) {
    const bool is_open =
        !step->refusal || step->refusal == DG_INTO_A_DOOR || step->refusal == DG_INTO_A_LOCK;
    const size_t cell = dg_cell_index(a->level, step->to);
    if (!is_open || a->reached[cell] || a->is_gate_ahead[cell])
        return DUNGEON_OK;
    if (!step->refusal && !(dg_kind_of(a->level, cell).flags & DUNGEON_DOOR)) {
        enter(a, step);
        return DUNGEON_OK;
    }
    a->is_gate_ahead[cell] = true;
    return dg_spool_append(&a->gates, &step->to, sizeof step->to, a->level->error);
}

/* A diagonal leads nowhere that two straight moves do not. */
static dungeon_status spread(attempt *a) {
    while (a->head < a->tail) {
        const dungeon_place at = place_of(a->level, a->queue[a->head++]);
        for (const dg_move *move = dg_moves; move < dg_moves + 4; move++) {
            a->knight.at = at;
            const dg_step step = dg_try_move(a->level, &a->knight, move);
            DG_TRY(come_to(a, &step));
        }
    }
    return dg_report_progress(a->level, 0);
}

static bool is_nearer(const attempt *a, dungeon_place gate, const dungeon_place *other) {
    return !other || a->distances[dg_cell_index(a->level, gate)] - 1 <
                         a->distances[dg_cell_index(a->level, *other)] - 1;
}

/* Passes every lock that he can, or else the nearest door. False if he can pass none. */
static bool pass_gates(attempt *a) {
    dungeon_place *gates = DG_ITEMS(a->gates, dungeon_place);
    const dungeon_place *door = NULL;
    const size_t earlier = a->tail;
    size_t kept = 0;
    for (size_t i = 0; i < DG_ITEM_COUNT(a->gates, dungeon_place); i++) {
        if (a->reached[dg_cell_index(a->level, gates[i])])
            continue;
        const dg_step step = dg_try_start(a->level, &a->knight, gates[i]);
        gates[kept++] = gates[i];
        if (!step.refusal && !(dg_kind_at(a->level, step.to).flags & DUNGEON_DOOR))
            enter(a, &step);
        else if (!step.refusal && is_nearer(a, step.to, door))
            door = &gates[kept - 1];
    }
    dg_spool_cut(&a->gates, kept * sizeof *gates);
    if (a->tail == earlier && door) {
        const dg_step step = dg_try_start(a->level, &a->knight, *door);
        enter(a, &step);
    }
    return a->tail > earlier || door;
}

/* Where there are gates, keys from two starts must not be pooled. So he takes the nearest. */
static dungeon_status enter_starts(attempt *a) {
    const dg_level *level = a->level;
    dungeon_place nearest = dg_end_at(level, DG_START, 0);
    for (size_t i = 0; i < dg_end_count(level, DG_START); i++) {
        const dungeon_place start = dg_end_at(level, DG_START, i);
        const dg_step step = dg_try_start(level, &a->knight, start);
        nearest = is_nearer(a, start, &nearest) ? start : nearest;
        if (!(level->kinds.flags & DG_GATES))
            DG_TRY(come_to(a, &step));
    }
    const dg_step step = dg_try_start(level, &a->knight, nearest);
    return come_to(a, &step);
}

static void enter_stops(attempt *a, const dungeon_solution *walk) {
    for (size_t i = 0; i < walk->stop_count; i++) {
        const dg_step step = dg_try_start(a->level, &a->knight, dg_place_of_stop(&walk->stops[i]));
        if (!a->reached[dg_cell_index(a->level, step.to)])
            enter(a, &step);
    }
}

static dungeon_status try_level(attempt *a, const dungeon_solution *walk, dg_reach *reach) {
    const dungeon_place *nearest = NULL;
    if (a->level->kinds.required)
        reach->cut_off = find_cut_off(a);
    find_distances(a);
    enter_stops(a, walk);
    if (!walk->stop_count)
        DG_TRY(enter_starts(a));
    do
        DG_TRY(spread(a));
    while (pass_gates(a));
    find_distances(a);
    const dungeon_place *gates = DG_ITEMS(a->gates, dungeon_place);
    for (size_t i = 0; i < DG_ITEM_COUNT(a->gates, dungeon_place); i++)
        nearest = is_nearer(a, gates[i], nearest) ? &gates[i] : nearest;
    reach->has_finished = a->has_finished;
    reach->has_barrier = nearest && a->distances[dg_cell_index(a->level, *nearest)];
    if (nearest)
        reach->barrier = *nearest;
    return DUNGEON_OK;
}

dungeon_status dg_find_reach(const dungeon_solution *walk, dg_reach *reach) {
    const dg_level *level = walk->level;
    const size_t cells = level->grid.rows * level->grid.cols;
    *reach = (dg_reach){.cells = calloc(cells, sizeof *reach->cells)};
    attempt a = {.level = level,
                 .reached = reach->cells,
                 .is_gate_ahead = calloc(cells, sizeof *a.is_gate_ahead),
                 .queue = dg_allocate(cells, sizeof *a.queue),
                 .distances = dg_allocate(cells, sizeof *a.distances)};
    dungeon_status status = dg_open_knight(&a.knight, level);
    if (status == DUNGEON_OK)
        status = a.reached && a.is_gate_ahead && a.queue && a.distances
                     ? try_level(&a, walk, reach)
                     : DG_NO_MEMORY(level->error);
    dg_close_knight(&a.knight);
    dg_spool_free(&a.gates);
    free(a.is_gate_ahead);
    free(a.queue);
    free(a.distances);
    return status;
}
