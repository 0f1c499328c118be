/* What a screen shows at one moment, as JSON. */
#include "explain/prose.h"

enum { MOST_STAGES = 60 };

void dg_put_focus(dg_json *json, const dg_level *level, size_t row, size_t col, int direction) {
    dg_put_place_as(json, "focus", level, row, col);
    dg_json_open(json, "reads", '[');
    if (direction && col + (size_t)direction < level->window.cols)
        dg_put_place_as(json, NULL, level, row, col + (size_t)direction);
    if (direction && row + (size_t)direction < level->window.rows)
        dg_put_place_as(json, NULL, level, row + (size_t)direction, col);
    dg_json_close(json, ']');
}

dungeon_status dg_new_labels(const dg_level *level, int64_t **labels) {
    DG_TRY(DG_NEW(*labels, level->grid.rows * level->grid.cols, level->error));
    for (size_t i = 0; i < level->grid.rows * level->grid.cols; i++)
        (*labels)[i] = DG_BLANK;
    return DUNGEON_OK;
}

void dg_put_labels(dg_json *json, const dg_level *level, const int64_t *labels,
                   const char *caption) {
    dg_json_string(json, "caption", caption);
    dg_json_open(json, "labels", '[');
    for (size_t i = 0; i < level->grid.rows * level->grid.cols; i++)
        labels[i] == DG_BLANK ? dg_json_string(json, NULL, "")
                              : dg_json_number(json, NULL, labels[i]);
    dg_json_close(json, ']');
}

void dg_put_answer(dg_json *json, const dungeon_solution *solution, const dungeon_solution *best) {
    dg_json_string(json, "headline", dg_heading(solution).text);
    if (best->stop_count)
        dg_put_walk(json, "best", best);
    if (!best->stop_count || dg_is_unproved(solution))
        dg_json_string(json, "obstacle", dg_verdict_words(solution, true).text);
}

static bool may_have_soft_lock(const dungeon_solution *solution) {
    const uint32_t traps = DUNGEON_DOOR | DUNGEON_PORTAL | DG_ONE_WAY;
    return dg_has_way(solution) &&
           (solution->level->kinds.flags & traps || solution->has_soft_lock == DUNGEON_YES);
}

bool dg_is_settled(const dungeon_solution *solution) {
    const bool lacks_cap =
        solution->obstacle == DUNGEON_CAP_TOO_LOW && solution->least_cap == DUNGEON_INFINITE;
    const bool lacks_soft_lock =
        may_have_soft_lock(solution) && solution->has_soft_lock == DUNGEON_GUESS;
    return !dg_is_unproved(solution) && !lacks_cap && !lacks_soft_lock;
}

static dungeon_status put_soft_lock(dg_json *json, const dungeon_solution *solution) {
    DG_OWNED(dg_clear_solution) dungeon_solution walk = dg_blank_solution(solution->level);
    dg_words told = {"Whether he can get stuck is not settled."};
    dg_json_open(json, "soft_lock", '{');
    if (solution->soft_lock_moves) {
        DG_TRY(dg_follow_from(&walk, solution->soft_lock_start, solution->soft_lock_moves,
                              DUNGEON_INFINITE));
        dg_put_walk(json, "walk", &walk);
        told = dg_words_of("There is a soft lock: %s %zu,%zu, he can no longer finish.",
                           walk.stop_count > 1 ? "after a walk that ends at" : "if he starts at",
                           walk.goal.row, walk.goal.col);
    } else if (solution->has_soft_lock == DUNGEON_NO) {
        told = (dg_words){"There is no soft lock: whatever he does, he can still finish."};
    }
    dg_json_string(json, "text", told.text);
    dg_json_close(json, '}');
    return DUNGEON_OK;
}

dungeon_status dg_answer_scene(const dungeon_solution *solution, const dungeon_solution *attempt,
                               bool needs, FILE *out) {
    const dg_level *level = solution->level;
    dg_json json = {.out = out};
    dg_json_open(&json, NULL, '{');
    dg_put_rules(&json, "question", level, NULL);
    dg_put_answer(&json, solution, solution);
    if (dg_roams(level))
        dg_put_stages(&json, solution, MOST_STAGES);
    if (attempt)
        dg_json_string(&json, "attempt", dg_shortfall_words("His best attempt", attempt).text);
    if (may_have_soft_lock(solution))
        DG_TRY(put_soft_lock(&json, solution));
    if (needs) {
        DG_FREED int64_t *table = NULL;
        DG_TRY(dg_new_labels(level, &table));
        DG_TRY(dg_solver_for(level)->fill_table(level, table, &(int64_t){0}));
        dg_put_labels(&json, level, table, DG_NEEDS_CAPTION);
    }
    dg_json_close(&json, '}');
    return DUNGEON_OK;
}
