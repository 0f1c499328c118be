/* What a move does. */
#include "grid/step.h"

#include <stdlib.h>

static bool has_bit(const uint8_t *bits, size_t index) {
    return bits && bits[index / 8] >> index % 8 & 1;
}

static void set_bit(uint8_t *bits, size_t index) {
    bits[index / 8] |= (uint8_t)(1U << index % 8);
}

dungeon_status dg_open_knight(dg_knight *knight, const dg_level *level) {
    const size_t bytes = level->grid.rows * level->grid.cols / 8 + 1;
    *knight = (dg_knight){0};
    if (!dg_roams(level))
        return DUNGEON_OK;
    DG_TRY(dg_find_links(&knight->links, level));
    knight->inventory.required_left = knight->links.required;
    knight->used = calloc(bytes, 2);
    if (!knight->used)
        return DG_NO_MEMORY(level->error);
    knight->goals = knight->used + bytes;
    for (size_t i = 0; i < dg_end_count(level, DG_GOAL); i++)
        set_bit(knight->goals, dg_cell_index(level, dg_end_at(level, DG_GOAL, i)));
    return DUNGEON_OK;
}

void dg_close_knight(dg_knight *knight) {
    free(knight->used);
    dg_free_links(&knight->links);
}

static size_t thing_at(const dg_level *level, const dg_knight *knight, dungeon_place place) {
    return dg_thing_of(&knight->links, dg_cell_index(level, place));
}

bool dg_has_used(const dg_level *level, const dg_knight *knight, dungeon_place place) {
    return has_bit(knight->used, thing_at(level, knight, place));
}

/* Once he has entered it, with so many required cells left. */
static bool ends_walk(const dg_level *level, const dg_knight *knight, dungeon_place place,
                      size_t required_left) {
    if (!knight->goals)
        return dg_is_same_place(place, level->ends[DG_GOAL].last);
    return !required_left &&
           (!dg_end_count(level, DG_GOAL) || has_bit(knight->goals, dg_cell_index(level, place)));
}

static dg_refusal check_entry(const dg_knight *knight, int64_t value, dungeon_kind kind,
                              bool was_used) {
    if (value == DUNGEON_WALL || value == DG_BAD_CELL)
        return value == DUNGEON_WALL ? DG_INTO_A_WALL : DG_ONTO_A_BAD_CELL;
    if (!dg_passes_lock(&knight->inventory, kind))
        return DG_INTO_A_LOCK;
    return dg_passes_door(&knight->inventory, kind, was_used) ? DG_ALLOWED : DG_INTO_A_DOOR;
}

static dg_step enter(const dg_level *level, const dg_knight *knight, dungeon_place to,
                     int64_t cost) {
    const int64_t value = dg_decode(&level->grid, to.row, to.col);
    const dungeon_kind kind = dg_kind_at(level, to);
    dg_step step = {.to = to, .was_used = dg_has_used(level, knight, to)};
    step.refusal = check_entry(knight, value, kind, step.was_used);
    if (step.refusal)
        return step;
    const bool acts_once = dg_acts_once(&level->rules, value, kind);
    step.value = step.was_used && acts_once ? 0 : value;
    step.health = knight->health - cost;
    /* If the move costs more than he can pay, the cell does not act. */
    if (!cost || step.health >= level->rules.floor)
        step.health = dg_health_after(&level->rules, step.health, step.value);
    step.uses_up = knight->used && !step.was_used && (acts_once || kind.flags & DG_FIRST_ENTRY);
    step.arrives = ends_walk(level, knight, to,
                             knight->inventory.required_left -
                                 (step.uses_up && kind.flags & DUNGEON_REQUIRED));
    return step;
}

static bool goes_towards_the_goal(const dg_level *level, dungeon_place at, const dg_move *move) {
    const dungeon_place goal = level->ends[DG_GOAL].last;
    return (move == dg_right(level) && at.col != goal.col) ||
           (move == dg_down(level) && at.row != goal.row);
}

/* Why the rule of movement forbids a move, whatever the cells hold. */
static dg_refusal check_direction(const dg_level *level, const dg_knight *knight,
                                  const dg_move *move) {
    if (!dg_roams(level))
        return goes_towards_the_goal(level, knight->at, move) ? DG_ALLOWED : DG_AWAY_FROM_THE_GOAL;
    if (knight->has_arrived)
        return DG_AFTER_THE_GOAL;
    return move < dg_moves + level->rules.directions ? DG_ALLOWED : DG_NO_DIAGONALS;
}

static bool is_one_way(dungeon_kind kind) {
    return kind.enter | kind.leave;
}

static dg_refusal check_squeeze(const dg_level *level, dungeon_place one, dungeon_place other) {
    const dg_cells cells = dg_cells_of(&level->grid);
    if (dg_is_wall(cells, one) || dg_is_wall(cells, other))
        return DG_PAST_A_WALL;
    const dungeon_kind first = dg_kind_at(level, one), second = dg_kind_at(level, other);
    if ((first.flags | second.flags) & DG_GATES)
        return DG_PAST_A_GATE;
    return is_one_way(first) || is_one_way(second) ? DG_PAST_A_ONE_WAY_CELL : DG_ALLOWED;
}

/* Whether a one-way cell allows a move. `moves` is its `enter` or its `leave`. */
static bool allows(dungeon_kind kind, unsigned moves, const dg_move *move) {
    if (move >= dg_moves + 4)
        return !is_one_way(kind);
    return !moves || moves >> (move - dg_moves) & 1;
}

dg_destination dg_apply_kinds(const dg_level *level, const dg_links *links, dungeon_place at,
                              const dg_move *move, dg_destination way) {
    const dungeon_kind left = dg_kind_at(level, at), entered = dg_kind_at(level, way.to);
    if (!allows(left, left.leave, move))
        way.refusal = DG_NOT_A_WAY_OUT;
    else if (!allows(entered, entered.enter, move))
        way.refusal = DG_NOT_A_WAY_IN;
    else if (move->down && move->right)
        way.refusal = check_squeeze(level, (dungeon_place){at.row, way.to.col},
                                    (dungeon_place){way.to.row, at.col});
    if (way.refusal || !(entered.flags & DUNGEON_PORTAL))
        return way;
    const dungeon_place *ends = links->portals->ends[entered.portal];
    way.to = dg_is_same_place(way.to, ends[0]) ? ends[1] : ends[0];
    if (dg_decode(&level->grid, way.to.row, way.to.col) == DUNGEON_WALL)
        way.refusal = DG_INTO_A_WALL;
    return way;
}

dg_step dg_try_move(const dg_level *level, const dg_knight *knight, const dg_move *move) {
    const dg_destination way =
        dg_find_destination(level, &knight->links, dg_cells_of(&level->grid), knight->at, move);
    const dg_refusal wrong_direction =
        way.refusal == DG_OFF_THE_GRID ? DG_ALLOWED : check_direction(level, knight, move);
    if (wrong_direction || way.refusal)
        return (dg_step){.refusal = wrong_direction ? wrong_direction : way.refusal, .to = way.to};
    return enter(level, knight, way.to, level->rules.step);
}

dg_step dg_try_start(const dg_level *level, const dg_knight *knight, dungeon_place start) {
    return enter(level, knight, start, 0);
}

void dg_take_step(const dg_level *level, dg_knight *knight, const dg_step *step) {
    knight->at = step->to;
    knight->health = step->health;
    knight->has_arrived = step->arrives;
    if (!step->uses_up)
        return;
    set_bit(knight->used, thing_at(level, knight, step->to));
    dg_update_inventory(&knight->inventory, dg_kind_at(level, step->to), 1);
}

void dg_restore_cell(const dg_level *level, dg_knight *knight, dungeon_place place) {
    const size_t cell = thing_at(level, knight, place);
    knight->used[cell / 8] &= (uint8_t) ~(1U << cell % 8);
    dg_update_inventory(&knight->inventory, dg_kind_of(level, cell), -1);
}

/* "the one-way cell at 1,2, which he may enter only by D or R". */
static dg_words one_way_words(const dg_level *level, dungeon_place place, bool is_entered) {
    const dungeon_kind kind = dg_kind_at(level, place);
    const unsigned moves = is_entered ? kind.enter : kind.leave;
    dg_sentences list = {""};
    for (unsigned move = 0; move < 4; move++)
        if (!moves || moves >> move & 1)
            dg_append(&list, "%s%s", *list.text ? " or " : "", dg_moves[move].name);
    return dg_words_of("the one-way cell at %zu,%zu, which he may %s only by %s", place.row,
                       place.col, is_entered ? "enter" : "leave", list.text);
}

dg_words dg_refusal_words(const dg_level *level, const dg_knight *knight, const dg_step *step) {
    const dungeon_place at = knight->at, goal = level->ends[DG_GOAL].last;
    switch (step->refusal) {
    case DG_OFF_THE_GRID:
        return dg_words_of("leaves the grid from cell %zu,%zu", at.row, at.col);
    case DG_AFTER_THE_GOAL:
        return dg_words_of("comes after the %s at %zu,%zu, where the walk ends",
                           dg_end_count(level, DG_GOAL) ? "goal" : "last required cell", at.row,
                           at.col);
    case DG_NO_DIAGONALS:
        return dg_words_of("is a diagonal, which takes %s",
                           dg_remedy(level->spell, "directions", "8").text);
    case DG_AWAY_FROM_THE_GOAL:
        return dg_words_of(
            "from cell %zu,%zu does not go towards the goal, %zu,%zu; %s allows that", at.row,
            at.col, goal.row, goal.col, dg_remedy(level->spell, "directions", "4").text);
    case DG_INTO_A_WALL:
        return dg_words_of("hits the wall at %zu,%zu", step->to.row, step->to.col);
    case DG_PAST_A_WALL:
        return dg_words_of("from cell %zu,%zu squeezes past a wall", at.row, at.col);
    case DG_PAST_A_GATE:
        return dg_words_of("from cell %zu,%zu squeezes past a door or a lock", at.row, at.col);
    case DG_PAST_A_ONE_WAY_CELL:
        return dg_words_of("from cell %zu,%zu squeezes past a one-way cell", at.row, at.col);
    case DG_NOT_A_WAY_OUT:
        return dg_words_of("leaves %s", one_way_words(level, at, false).text);
    case DG_NOT_A_WAY_IN:
        return dg_words_of("hits %s", one_way_words(level, step->to, true).text);
    case DG_INTO_A_LOCK:
    case DG_INTO_A_DOOR:
        return dg_words_of("hits %s",
                           dg_gate_words(level, step->to, step->refusal == DG_INTO_A_LOCK).text);
    default:
        return (dg_words){""};
    }
}
