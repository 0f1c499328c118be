/* The quiz asks for each open cell's need, from the goal backwards, and recognises mistakes. */
#include <stdlib.h>

#include "explain/lessons/needs.h"

typedef struct mistake {
    const char *name;
    dg_words hint; /* which does not give the need away */
} mistake;

/* Whether a guess is a sum, as it is or raised to the floor. */
static bool comes_to(int64_t guess, int64_t sum, const dg_rules *rules) {
    return guess == sum || guess == DG_MAX(sum, rules->floor);
}

static mistake recognise(const dg_level *level, const dg_need_step *step, int64_t guess) {
    const dg_rules *rules = &level->rules;
    const int64_t cell = dg_decode(&level->window, step->row, step->col);
    const int64_t next = DG_MIN(step->right, step->down), larger = DG_MAX(step->right, step->down);
    if (next == DUNGEON_INFINITE)
        return (mistake){
            "dead_end",
            {"Look at the cells ahead: can he reach the goal from either? If not, answer X."}};
    if (guess == DUNGEON_INFINITE)
        return (mistake){"way", {"There is a way from here: enough health gets him to the goal."}};
    if (guess == next - cell && guess > rules->cap)
        return (mistake){
            "cap",
            dg_words_of("Your sum is right, but he can never hold more than the cap, %" PRId64
                        ". Where no health is enough, answer X.",
                        rules->cap)};
    if (guess == rules->cap && step->need == DUNGEON_INFINITE)
        return (mistake){"cap",
                         {"The cap limits what he can bring, not what the cell calls for. If even "
                          "the cap is too little, answer X."}};
    if (guess < rules->floor && next - cell <= rules->floor && guess != next + cell)
        return (mistake){
            "floor",
            dg_words_of("He must be alive when he enters, so no need is below the floor, %" PRId64
                        ".",
                        rules->floor)};
    if (larger != DUNGEON_INFINITE && larger != next && comes_to(guess, larger - cell, rules))
        return (mistake){"larger",
                         dg_words_of("That goes %s, to a need of %" PRId64
                                     ". He may choose, and the other way's need is smaller.",
                                     (larger == step->right ? dg_right : dg_down)(level)->word,
                                     larger)};
    if (cell && comes_to(guess, next + cell, rules))
        return (mistake){
            "sign",
            dg_words_of(
                cell < 0
                    ? "Mind the sign: this cell is a loss, so he must bring more. Add it."
                    : "Mind the sign: this cell is a gain, so he may bring less. Subtract it.")};
    if (cell && guess == next)
        return (mistake){
            "own_cell",
            {"That is what he must have after this cell. Its own value has still to be counted."}};
    if (guess < rules->floor || (guess == -cell && dg_is_goal(level, step->row, step->col)))
        return (mistake){"floor", dg_words_of("He must have at least the floor, %" PRId64
                                              ", both before this cell and after it.",
                                              rules->floor)};
    if (next != rules->floor && guess == rules->floor - cell)
        return (mistake){"ahead",
                         {"That survives this cell, but leaves too little for the cells ahead."}};
    return (mistake){
        "other",
        dg_words_of("He must leave this cell with %" PRId64
                    ", and it changes his health by %+" PRId64 ". What must he bring%s?",
                    next, cell,
                    rules->cap == DUNGEON_INFINITE ? "" : ", and does the cap allow that")};
}

static dg_need_step step_at(const dg_level *level, dg_needs needs, size_t row, size_t col) {
    dg_need_step step = {row, col, DUNGEON_INFINITE, DUNGEON_INFINITE,
                         *dg_need_at(needs, row, col)};
    if (col + 1 < level->window.cols)
        step.right = *dg_need_at(needs, row, col + 1);
    if (row + 1 < level->window.rows)
        step.down = *dg_need_at(needs, row + 1, col);
    else if (dg_is_goal(level, row, col))
        step.down = level->rules.floor;
    return step;
}

typedef struct quiz {
    size_t count;
    dg_need_step last, next; /* the questions before and after the moment shown */
} quiz;

/* Labels the cells that have been answered. */
static quiz find_questions(const dg_level *level, dg_needs needs, size_t answered,
                           int64_t *labels) {
    const size_t cols = level->window.cols;
    quiz q = {0};
    for (size_t i = 0; i < level->grid.rows * level->grid.cols; i++)
        labels[i] = DG_BLANK;
    for (size_t i = level->window.rows * cols; i-- > 0;) {
        if (dg_decode(&level->window, i / cols, i % cols) == DUNGEON_WALL)
            continue;
        const dg_need_step step = step_at(level, needs, i / cols, i % cols);
        if (q.count < answered)
            q.last = step, labels[dg_whole_index(level, step.row, step.col)] = step.need;
        else if (q.count == answered)
            q.next = step;
        q.count++;
    }
    return q;
}

static void put_quiz(dg_json *json, const dungeon_solution *solution, const quiz *q,
                     size_t answered, const int64_t *guess) {
    const dg_level *level = solution->level;
    const bool is_over = answered >= q->count,
               is_wrong = !is_over && guess && *guess != q->next.need;
    dg_prose prose = {.json = json};
    dg_json_count(json, "count", q->count);
    dg_json_open(json, "intro", '[');
    dg_tell_rules(solution, &prose);
    dg_tell_recurrence(level, &prose);
    dg_json_close(json, ']');
    dg_json_open(json, "text", '[');
    if (is_wrong)
        dg_say(&prose, "%s", recognise(level, &q->next, *guess).hint.text);
    else if (answered && q->count)
        dg_say(&prose, "%s", dg_need_words(level, &q->last).text);
    else if (!is_over)
        dg_say(&prose,
               "With how little health can the knight enter the marked cell, and still reach "
               "the goal? That is its need. Answer X if there is no way.");
    if (is_over)
        dg_tell_start_need(solution, &prose);
    dg_json_close(json, ']');
    if (is_wrong)
        dg_json_string(json, "mistake", recognise(level, &q->next, *guess).name);
    if (is_over)
        dg_put_answer(json, solution, solution);
    else
        dg_put_focus(json, level, q->next.row, q->next.col, 1);
}

dungeon_status dg_quiz_scene(const dungeon_solution *solution, size_t answered,
                             const int64_t *guess, FILE *out) {
    DG_TRY(dg_check_for_lessons(solution));
    const dg_level *level = solution->level;
    const size_t cells = level->grid.rows * level->grid.cols;
    int64_t *table = dg_allocate(2 * cells, sizeof *table);
    if (!table)
        return DG_NO_MEMORY(level->error);
    int64_t *labels = table + cells;
    const dg_needs needs = dg_place_window(level, table);
    const dungeon_status status = dg_sweep(level, &(dg_answer){.needs = needs});
    if (status == DUNGEON_OK) {
        const quiz q = find_questions(level, needs, answered, labels);
        dg_json json = {.out = out};
        dg_json_open(&json, NULL, '{');
        put_quiz(&json, solution, &q, answered, guess);
        dg_put_labels(&json, level, labels, DG_NEEDS_CAPTION);
        dg_json_close(&json, '}');
    }
    free(table);
    return status;
}
