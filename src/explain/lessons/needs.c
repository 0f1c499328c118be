/* A step of the recurrence: watched, in words, as a line of a table, and as JSON. */
#include "explain/lessons/needs.h"

void dg_tell_recurrence(const dg_level *level, dg_prose *prose) {
    const dg_rules *rules = &level->rules;
    dg_say(
        prose,
        "A cell's need is the least health with which he can enter it and still reach the goal. "
        "It depends only on the cells ahead. He can go on in two ways, and takes the one whose "
        "need is smaller. To that need, add this cell's loss or subtract its gain. If the result "
        "is below the floor, raise it to the floor, as he must arrive alive. For the cell in row "
        "r and column c, this rule, the recurrence, is:");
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
    const int64_t cell = dg_decode(&level->window, step->row, step->col);
    const int64_t next = DG_MIN(step->right, step->down);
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
    const dungeon_solution *walk = solution;
    if (walk->stop_count)
        dg_say(prose, "So the answer is %" PRId64 ", the need of the start.%s", walk->start_health,
               walk->stop_count > 1
                   ? " To find the route, go forwards, always to the next cell with the "
                     "smaller need."
                   : "");
    else
        dg_say(prose, "The answer would be the need of the start, but there is no way from it.");
}

static void keep_slots(dg_traced *traced, const dg_need_step *step, size_t cols) {
    const size_t count = DG_MIN(cols, (size_t)DG_SHOWN_SLOTS);
    traced->first_slot = DG_MIN(step->written - DG_MIN(step->written, count / 2), cols - count);
    memcpy(traced->slots, step->memory + traced->first_slot, count * sizeof *traced->slots);
}

static void see_step(const dg_need_step *step, void *context) {
    dg_trace *trace = context;
    const dg_level *level = trace->solution->level;
    const size_t depth = step->row + step->col;
    const bool recalled = step->calls && !step->calls[depth].asked_right &&
                          step->col + 1 < level->window.cols &&
                          dg_decode(&level->window, step->row, step->col) != DUNGEON_WALL;
    dg_traced *traced = dg_keep_step(trace);
    dg_label(trace, step->row, step->col, step->need);
    trace->recalls += recalled;
    if (!traced)
        return;
    traced->step = *step;
    traced->step.memory = NULL, traced->step.calls = NULL; /* they do not outlast the method */
    traced->recalled = recalled;
    if (step->memory)
        keep_slots(traced, step, level->window.cols);
    for (size_t i = 0; step->calls && trace->labels && i < depth; i++)
        dg_add_move(&trace->route,
                    (step->calls[i + 1].row > step->calls[i].row ? dg_down : dg_right)(level));
}

dungeon_status dg_watch_needs(dg_trace *trace, dungeon_method method) {
    const dungeon_grid *grid = &trace->solution->level->window;
    const uint64_t cells = (uint64_t)grid->rows * grid->cols;
    trace->expected = method == DUNGEON_MEMO ? 0 : cells;
    trace->memory = method == DUNGEON_QUEUE || method == DUNGEON_ROW ? grid->cols : cells;
    return dg_watch(trace, method, (dg_observer){.step = see_step}, false);
}

/* Why a step came out as it did: the move that wins, and the rule that set the need. */
typedef struct reason {
    const dg_move *move; /* NULL at the goal, and where none wins */
    const char *limit;   /* its name in JSON, or NULL */
    dg_words words;
} reason;

static reason reason_for(const dg_level *level, const dg_need_step *step) {
    const int64_t cell = dg_decode(&level->window, step->row, step->col),
                  next = DG_MIN(step->right, step->down);
    if (cell == DUNGEON_WALL)
        return (reason){NULL, "wall", {"a wall"}};
    if (next == DUNGEON_INFINITE)
        return (reason){NULL, "dead_end", {"no way on"}};
    reason why = {.limit = step->need == DUNGEON_INFINITE ? "cap"
                           : next - cell < step->need     ? "floor"
                                                          : NULL};
    dg_words way = dg_words_of("the goal: %s", dg_sum_words(next, -cell).text);
    if (!dg_is_goal(level, step->row, step->col)) {
        why.move = step->right <= step->down ? dg_right(level) : dg_down(level);
        way = dg_words_of("%s", step->right == step->down ? "either" : why.move->word);
    }
    why.words = dg_words_of("%s%s", way.text, why.limit ? "; raised to the floor" : "");
    if (step->need == DUNGEON_INFINITE)
        why.move = NULL, why.words = dg_words_of("%s; above the cap", way.text);
    return why;
}

void dg_name_need_columns(const dg_trace *trace, dg_columns *line) {
    const dg_level *level = trace->solution->level;
    *line = (dg_columns){{{"cell"},
                          {"value"},
                          dg_words_of("going %s", dg_right(level)->word),
                          dg_words_of("going %s", dg_down(level)->word),
                          {"need"},
                          {"the smaller way"}},
                         .count = 6,
                         .ends_in_remark = true};
}

void dg_fill_need_columns(const dg_trace *trace, const dg_traced *traced, dg_columns *line) {
    const dg_level *level = trace->solution->level;
    const dg_need_step *step = &traced->step;
    const int64_t cell = dg_decode(&level->window, step->row, step->col),
                  ways[] = {step->right, step->down};
    dg_add_column(line, dg_place_words(level, step->row, step->col));
    dg_add_column(line, dg_value_words(cell));
    for (size_t i = 0; i < DG_COUNT(ways); i++) {
        if (cell == DUNGEON_WALL || dg_is_goal(level, step->row, step->col))
            dg_add_column(line, (dg_words){""});
        else
            dg_add_column(line, ways[i] == DUNGEON_INFINITE ? (dg_words){"."}
                                                            : dg_sum_words(ways[i], -cell));
    }
    dg_add_column(line, dg_value_words(step->need));
    dg_add_column(line, reason_for(level, step).words);
}

void dg_put_need_step(dg_json *json, const dg_trace *trace, const dg_traced *traced) {
    const dg_level *level = trace->solution->level;
    const dg_need_step *step = &traced->step;
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    const int64_t cell = dg_decode(&level->window, step->row, step->col);
    const reason why = reason_for(level, step);
    dg_put_place(json, level, step->row, step->col);
    dg_json_number(json, "right", step->right);
    dg_json_number(json, "down", step->down);
    dg_json_number(json, "via_right", dg_need(cell, step->right, step->right, floor, cap));
    dg_json_number(json, "via_down", dg_need(cell, step->down, step->down, floor, cap));
    dg_json_number(json, "need", step->need);
    dg_json_string(json, "move", why.move ? why.move->name : NULL);
    dg_json_string(json, "limit", why.limit);
}

void dg_put_need_scene(dg_json *json, const dg_trace *trace, const dg_traced *traced) {
    const dg_level *level = trace->solution->level;
    const dg_need_step *step = &traced->step;
    dg_put_focus(json, level, step->row, step->col,
                 dg_decode(&level->window, step->row, step->col) != DUNGEON_WALL);
}
