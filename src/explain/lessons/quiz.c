/* The quiz asks for each open cell's need, from the goal backwards, and recognises mistakes. */
#include "explain/lessons/needs.h"

/* Whether a guess is a sum, as it is or raised to the floor. */
static bool comes_to(int64_t guess, int64_t sum, const dg_rules *rules) {
    return guess == sum || guess == DG_MAX(sum, rules->floor);
}

/* A hint on a wrong guess, which does not give the need away. */
static dg_words hint_for(const dg_level *level, const dg_need_step *step, int64_t guess) {
    const dg_rules *rules = &level->rules;
    const int64_t cell = step->cell;
    const int64_t next = DG_MIN(step->right, step->down), larger = DG_MAX(step->right, step->down);
    if (next == DUNGEON_INFINITE)
        return (dg_words){
            "Look at the cells ahead: can he reach the goal from either? If not, answer X."};
    if (guess == DUNGEON_INFINITE)
        return (dg_words){"There is a way from here: enough health gets him to the goal."};
    if (guess == next - cell && guess > rules->cap)
        return dg_words_of("Your sum is right, but he can never hold more than the cap, %" PRId64
                           ". Where no health is enough, answer X.",
                           rules->cap);
    if (guess == rules->cap && step->need == DUNGEON_INFINITE)
        return (dg_words){"The cap limits what he can bring, not what the cell calls for. If even "
                          "the cap is too little, answer X."};
    if (guess < rules->floor && next - cell <= rules->floor && guess != next + cell)
        return dg_words_of(
            "He must be alive when he enters, so no need is below the floor, %" PRId64 ".",
            rules->floor);
    if (larger != DUNGEON_INFINITE && larger != next && comes_to(guess, larger - cell, rules))
        return dg_words_of("That goes %s, to a need of %" PRId64
                           ". He may choose, and the other way's need is smaller.",
                           (larger == step->right ? dg_right : dg_down)(level)->word, larger);
    if (cell && comes_to(guess, next + cell, rules))
        return dg_words_of("Mind the sign: this cell is a %s it.",
                           cell < 0 ? "loss, so he must bring more. Add"
                                    : "gain, so he may bring less. Subtract");
    if (cell && guess == next)
        return (dg_words){
            "That is what he must have after this cell. Its own value has still to be counted."};
    if (guess < rules->floor || (guess == -cell && dg_is_goal(level, step->row, step->col)))
        return dg_words_of("He must have at least the floor, %" PRId64
                           ", both before this cell and after it.",
                           rules->floor);
    if (next != rules->floor && guess == rules->floor - cell)
        return (dg_words){"That survives this cell, but leaves too little for the cells ahead."};
    return dg_words_of("He must leave this cell with %" PRId64
                       ", and it changes his health by %+" PRId64 ". What must he bring%s?",
                       next, cell,
                       rules->cap == DUNGEON_INFINITE ? "" : ", and does the cap allow that");
}

typedef struct quiz {
    const dg_level *level;
    size_t answered, count;  /* of questions */
    dg_need_step last, next; /* the questions before and after the moment shown */
    int64_t *labels;
} quiz;

static void see_step(const dg_need_step *step, void *context) {
    quiz *q = context;
    if (step->cell == DUNGEON_WALL)
        return;
    if (q->count < q->answered) {
        q->last = *step;
        q->labels[dg_whole_index(q->level, step->row, step->col)] = step->need;
    }
    if (q->count++ == q->answered)
        q->next = *step;
}

dungeon_status dg_quiz_scene(const dungeon_solution *solution, size_t answered,
                             const int64_t *guess, FILE *out) {
    dg_level level = *solution->level;
    DG_FREED int64_t *labels = NULL;
    DG_TRY(dg_check_for_lessons(solution));
    DG_TRY(dg_new_labels(&level, &labels));
    quiz q = {.level = &level, .answered = answered, .labels = labels};
    level.observer = &(dg_observer){.step = see_step, .context = &q};
    DG_TRY(dg_row(&level, &(dg_answer){0}));

    const bool is_over = answered >= q.count, is_wrong = !is_over && guess && *guess != q.next.need;
    dg_json json = {.out = out};
    dg_prose prose = {.json = &json};
    dg_json_open(&json, NULL, '{');
    dg_json_count(&json, "count", q.count);
    dg_put_rules(&json, "intro", &level, dg_tell_recurrence);
    dg_json_open(&json, "text", '[');
    if (is_wrong)
        dg_say(&prose, "%s", hint_for(&level, &q.next, *guess).text);
    else if (answered && q.count)
        dg_say(&prose, "%s", dg_need_words(&level, &q.last).text);
    else if (!is_over)
        dg_say(&prose,
               "With how little health can the knight enter the marked cell, and still reach "
               "the goal? That is its need. Answer X if there is no way.");
    if (is_over)
        dg_tell_start_need(solution, &prose);
    dg_json_close(&json, ']');
    dg_json_bool(&json, "is_wrong", is_wrong);
    if (is_over)
        dg_put_answer(&json, solution, solution);
    else
        dg_put_focus(&json, &level, q.next.row, q.next.col, 1);
    dg_put_labels(&json, &level, labels, DG_NEEDS_CAPTION);
    dg_json_close(&json, '}');
    return DUNGEON_OK;
}
