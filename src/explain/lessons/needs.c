/* A step of the recurrence: watched, in words, as a line of a table, and as JSON. */
#include "explain/lessons/needs.h"

void dg_tell_recurrence(const dg_level *level, dg_prose *prose) {
    const dg_rules *rules = &level->rules;
    dg_say(prose,
           "The technique is dynamic programming: split the problem into smaller ones of the same "
           "kind, solve each of them once, and build on their answers. There is one such "
           "subproblem for each cell: what is the least health with which he can enter this cell "
           "and still reach the goal? That is the cell's need.");
    dg_say(prose,
           "A need depends only on the cells ahead. He can go on in two ways, and takes the one "
           "whose need is smaller. To that need, add this cell's loss or subtract its gain. If the "
           "result is below the floor, raise it to the floor, as he must arrive alive. For the "
           "cell in row r and column c, this rule, the recurrence, is:");
    dg_say(prose,
           "    need[r][c] = max(%" PRId64 ", min(need[r][c%+d], need[r%+d][c]) - value[r][c])",
           rules->floor, level->col_direction, level->row_direction);
    dg_say(
        prose,
        "The goal has no cell ahead. He only has to be alive after it, so there the floor, %" PRId64
        ", stands in for the smaller need. There is no way %s%s.%s",
        rules->floor, dg_is_whole_grid(level) ? "off the grid" : "past the goal's row or column",
        level->window.flags & DUNGEON_HAS_WALL ? " or through a wall" : "",
        rules->cap == DUNGEON_INFINITE
            ? ""
            : " Nor is there from a cell whose need comes out above the cap, as he cannot bring "
              "that much.");
}

/* Where the need that a step starts from comes from. */
static dg_words choice_words(const dg_level *level, const dg_need_step *step) {
    const char *right = dg_right(level)->word, *down = dg_down(level)->word;
    const int64_t next = DG_MIN(step->right, step->down);
    if (dg_is_goal(level, step->row, step->col))
        return dg_words_of("It is the goal, so he must leave it with the floor, %" PRId64, next);
    if (DG_MAX(step->right, step->down) == DUNGEON_INFINITE)
        return dg_words_of("The only way on is %s, to a need of %" PRId64,
                           step->right == next ? right : down, next);
    if (step->right == step->down)
        return dg_words_of("Both ways on lead to a need of %" PRId64, next);
    return dg_words_of("Going %s leads to a need of %" PRId64 ", and going %s to %" PRId64
                       ". He takes the smaller, %" PRId64,
                       right, step->right, down, step->down, next);
}

dg_sentences dg_need_words(const dg_level *level, const dg_need_step *step) {
    const int64_t cell = step->cell, next = DG_MIN(step->right, step->down);
    dg_sentences told = {0};
    dg_append(&told, "Cell %s ", dg_place_words(level, step->row, step->col).text);
    if (cell == DUNGEON_WALL || next == DUNGEON_INFINITE) {
        dg_append(&told, cell == DUNGEON_WALL
                             ? "is a wall, so there is no way through it."
                             : "has no way on, as neither move leads to the goal.");
        return told;
    }
    dg_append(&told, "holds %" PRId64 ". %s. %s: %s. ", cell, choice_words(level, step).text,
              cell > 0 ? "Subtract the gain"
              : cell   ? "Add the loss"
                       : "The cell changes nothing",
              dg_sum_words(next, -cell).text);
    if (step->need == DUNGEON_INFINITE)
        dg_append(&told, "That is above the cap of %" PRId64 ", so there is no way from here.",
                  level->rules.cap);
    else
        dg_append(&told, "%s need is %" PRId64 ".",
                  next - cell < step->need ? "That is below the floor, so its" : "So its",
                  step->need);
    return told;
}

void dg_tell_start_need(const dungeon_solution *solution, dg_prose *prose) {
    if (solution->stop_count)
        dg_say(prose, "So the answer is %" PRId64 ", the need of the start.%s", solution->at_most,
               solution->stop_count > 1
                   ? " To find the route, go forwards, always to the next cell with the "
                     "smaller need."
                   : "");
    else
        dg_say(prose, "The answer would be the need of the start, but there is no way from it.");
}

/* The rule that set a step's need, by its name in JSON; or NULL if the plain sum did. */
static const char *limit_of(const dg_need_step *step) {
    const int64_t next = DG_MIN(step->right, step->down);
    if (step->cell == DUNGEON_WALL)
        return "wall";
    if (step->need == DUNGEON_INFINITE)
        return next == DUNGEON_INFINITE ? "dead_end" : "cap";
    return next - step->cell < step->need ? "floor" : NULL;
}

static const dg_move *smaller_way(const dg_level *level, const dg_need_step *step) {
    return step->right <= step->down ? dg_right(level) : dg_down(level);
}

static dg_words remark_on(const dg_level *level, const dg_need_step *step) {
    const int64_t next = DG_MIN(step->right, step->down);
    if (step->cell == DUNGEON_WALL || next == DUNGEON_INFINITE)
        return dg_words_of(step->cell == DUNGEON_WALL ? "a wall" : "no way on");
    const char *limit =
        step->need == DUNGEON_INFINITE ? "; above the cap" : "; raised to the floor";
    const char *way = step->right == step->down ? "either" : smaller_way(level, step)->word;
    const dg_words goal = dg_words_of("the goal: %s", dg_sum_words(next, -step->cell).text);
    return dg_words_of("%s%s", dg_is_goal(level, step->row, step->col) ? goal.text : way,
                       limit_of(step) ? limit : "");
}

void dg_add_need_columns(dg_trace *trace, const dg_need_step *step, const char *mark) {
    const dg_level *level = trace->level;
    const bool has_ways = step->cell != DUNGEON_WALL && !dg_is_goal(level, step->row, step->col);
    for (int down = 0; down < 2; down++) {
        const int64_t next = down ? step->down : step->right;
        dg_words sum = {""};
        if (has_ways)
            sum = next == DUNGEON_INFINITE ? (dg_words){"."} : dg_sum_words(next, -step->cell);
        dg_add_column(trace, dg_words_of("going %s", (down ? dg_down : dg_right)(level)->word).text,
                      dg_words_of("%s%s", down ? "" : mark, sum.text));
    }
    dg_add_column(trace, "need", dg_value_words(step->need));
    dg_add_remark(trace, "the smaller way", remark_on(level, step));
}

bool dg_begin_need_step(dg_trace *trace, const dg_need_step *step) {
    if (!dg_begin_cell_step(trace, step->row, step->col, step->need, 1))
        return false;
    const dg_level *level = trace->level;
    const int64_t cell = step->cell, floor = level->rules.floor, cap = level->rules.cap;
    const bool moves = step->need != DUNGEON_INFINITE && !dg_is_goal(level, step->row, step->col);
    dg_json *json = trace->data;
    if (json) {
        dg_json_number(json, "right", step->right);
        dg_json_number(json, "down", step->down);
        dg_json_number(json, "via_right", dg_need(cell, step->right, step->right, floor, cap));
        dg_json_number(json, "via_down", dg_need(cell, step->down, step->down, floor, cap));
        dg_json_number(json, "need", step->need);
        dg_json_string(json, "move", moves ? smaller_way(level, step)->name : NULL);
        dg_json_string(json, "limit", limit_of(step));
    }
    return true;
}
