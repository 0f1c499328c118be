/* The page's calls that solve a level, and tell or draw what was found. */
#include "bridge.h"

#include <math.h>

#include "document.h"
#include "draw/draw.h"
#include "explain/explain.h"
#include "reply.h"
#include "solve/solve.h"
#include "strokes.h"

static dungeon_solution *solution;
static dungeon_solution *attempt; /* NULL, unless the cap is too low */

static void put_names(dg_json *json, const char *key, dg_names *names) {
    dg_json_open(json, key, '[');
    for (size_t i = 0; names(i); i++)
        dg_json_string(json, NULL, names(i));
    dg_json_close(json, ']');
}

const char *web_lists(void) {
    dg_json json = web_begin_reply();
    dg_json_open(&json, NULL, '{');
    dg_json_count(&json, "mostCells", DG_TABLE_CELLS);
    dg_json_open(&json, "settings", '{');
    for (const dg_setting *s = dg_all_settings; s < dg_all_settings + DG_SETTING_COUNT; s++) {
        dg_json_open(&json, s->name, '{');
        dg_json_bool(&json, "isForReading", s->is_for_reading);
        if (s->choices)
            put_names(&json, "choices", s->choices);
        dg_json_close(&json, '}');
    }
    dg_json_close(&json, '}');
    put_names(&json, "lessons", dg_lesson_name);
    put_names(&json, "titles", dg_lesson_title);
    dg_put_moves(&json);
    dg_json_close(&json, '}');
    return web_end_reply(&json, DUNGEON_OK);
}

static int64_t whole(double number) {
    return number < 0x1p62 ? (int64_t)number : DUNGEON_INFINITE;
}

/* What the solution points into. */
static web_document document;
static dg_problem level;

/* The rules and the ends that count, and whether more effort could tell more. */
static const char *reply_with_outcome(dungeon_status status) {
    dg_json json = web_begin_reply();
    if (dg_failed(status))
        return web_end_reply(&json, status);
    dg_json_open(&json, NULL, '{');
    dg_put_ends(&json, solution);
    dg_json_bool(&json, "isSettled", dg_is_settled(solution));
    dg_json_open(&json, "rules", '{');
    dg_json_count(&json, "directions", level.movement.directions);
    dg_json_number(&json, "effort",
                   level.movement.effort ? (int64_t)level.movement.effort : DG_DEFAULT_EFFORT);
    dg_json_close(&json, '}');
    dg_json_open(&json, "notes", '[');
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        if (*dg_note_on_end(&level, end).text)
            dg_json_string(&json, NULL, dg_note_on_end(&level, end).text);
    dg_json_close(&json, ']');
    dg_json_close(&json, '}');
    return web_end_reply(&json, DUNGEON_OK);
}

static void forget_solution(void) {
    dungeon_solution_free(solution);
    dungeon_solution_free(attempt);
    solution = attempt = NULL;
}

static dungeon_status restore(const dungeon_solution *found) {
    forget_solution();
    return dg_restore_solution(&level.grid, &level.options, found, &solution, &web_error);
}

static dungeon_status solve(void) {
    forget_solution();
    const dungeon_status status = dg_solve_to_explain(
        &level.grid, &level.options, DUNGEON_WITH_SOFT_LOCK, &solution, &web_error);
    if (dg_failed(status) || solution->obstacle != DUNGEON_CAP_TOO_LOW)
        return status;
    return dg_find_attempt(solution, DUNGEON_INFINITE, &attempt);
}

static dungeon_status pose(dg_text bytes, const char *fields, size_t which) {
    forget_solution();
    DG_TRY(web_open(&document, bytes, fields, NULL));
    level.options = dungeon_defaults();
    DG_TRY(dg_pose(&level, &document.settings, document.input, which, &web_error));
    /* Without a search, all that is known is that he cannot start below the floor. */
    return restore(&(dungeon_solution){.at_least = level.options.floor,
                                       .at_most = DUNGEON_INFINITE,
                                       .least_cap = DUNGEON_INFINITE});
}

/* Chooses the level, and only checks it. web_solve or web_adopt brings a result. */
const char *web_pose(const char *bytes, size_t size, const char *fields, size_t which) {
    return reply_with_outcome(pose((dg_text){bytes, bytes + size}, fields, which));
}

const char *web_solve(double effort, dungeon_progress *progress) {
    const uint64_t own_effort = level.movement.effort;
    level.movement.effort = (uint64_t)effort;
    level.options.progress = progress;
    const dungeon_status status = solve();
    level.movement.effort = own_effort;
    return reply_with_outcome(status);
}

/* A long search runs in a second copy of this program, so its result can be handed over as bytes.
 * This says where those are, and the next call takes them. */
const char *web_findings(void) {
    dg_json json = web_begin_reply();
    dg_json_open(&json, NULL, '{');
    dg_json_count(&json, "at", (uintptr_t)solution);
    dg_json_count(&json, "size", sizeof *solution);
    dg_json_string(&json, "moves", solution->moves ? solution->moves : "");
    dg_json_string(&json, "softLockMoves",
                   solution->soft_lock_moves ? solution->soft_lock_moves : "");
    if (attempt) {
        dg_json_open(&json, "attempt", '{');
        dg_json_string(&json, "moves", attempt->moves);
        dg_json_count(&json, "row", attempt->stops->row);
        dg_json_count(&json, "col", attempt->stops->col);
        dg_json_close(&json, '}');
    }
    dg_json_close(&json, '}');
    return web_end_reply(&json, DUNGEON_OK);
}

/* What `found` points at is in the other copy. An attempt, if any, begins at that row and column.
 */
const char *web_adopt(const dungeon_solution *found, const char *moves, const char *soft_lock_moves,
                      const char *attempt_moves, size_t row, size_t col) {
    dungeon_solution here = *found;
    here.moves = found->moves ? moves : NULL;
    here.soft_lock_moves = found->soft_lock_moves ? soft_lock_moves : NULL;
    const dungeon_place start = {row, col};
    dungeon_status status = restore(&here);
    if (status == DUNGEON_OK && attempt_moves)
        status = dg_walk_again(solution, start, attempt_moves, level.options.cap, &attempt);
    return reply_with_outcome(status);
}

const char *web_answer(bool needs) {
    dg_json json = web_begin_reply();
    return web_end_reply(&json, dg_answer_scene(solution, attempt, needs, json.out));
}

const char *web_check_for_lessons(void) {
    return web_reply_with_nothing(dg_check_for_lessons(solution));
}

const char *web_lesson(size_t lesson, size_t taken) {
    dg_json json = web_begin_reply();
    return web_end_reply(&json, dg_lesson_scene(solution, lesson, taken, json.out));
}

const char *web_quiz(size_t answered, double guess) {
    const int64_t need = whole(guess);
    dg_json json = web_begin_reply();
    return web_end_reply(&json,
                         dg_quiz_scene(solution, answered, isnan(guess) ? NULL : &need, json.out));
}

/* `start` is an index into the outcome's starts. */
const char *web_walk(size_t start, const char *moves, double health, bool reveal) {
    dg_json json = web_begin_reply();
    return web_end_reply(&json, dg_walk_scene(solution, start, moves,
                                              isnan(health) ? level.health : whole(health), reveal,
                                              json.out));
}

/* The strokes of each layer, for a route from a place or, if `moves` is NULL, for the solution. If
 * memory runs out, there are none. */
const char *web_board(const char *moves, size_t row, size_t col, double health, bool hides_answer,
                      size_t stage, double side, bool labelled, bool has_symbols, double width) {
    const dg_board board = {.side = side,
                            .labelled = labelled,
                            .has_symbols = has_symbols,
                            .stage = stage,
                            .width = width};
    dungeon_solution *walk = NULL;
    dg_json json = web_begin_reply();
    const dungeon_status status =
        moves ? dg_walk_again(solution, (dungeon_place){row, col}, moves, whole(health), &walk)
              : DUNGEON_OK;
    if (status != DUNGEON_OK)
        return web_end_reply(&json, status);
    const dg_showing showing = {.walk = walk, .attempt = attempt, .hides_answer = hides_answer};
    web_strokes strokes = web_strokes_into(&json);
    dg_json_open(&json, NULL, '[');
    dg_draw_board(solution, showing, board, &strokes.canvas);
    dg_json_close(&json, ']');
    dg_json_close(&json, ']');
    dungeon_solution_free(walk);
    return web_end_reply(&json, DUNGEON_OK);
}

/* SVG, or the JSON of a failure. */
const char *web_picture(bool needs, bool hides_answer) {
    const dg_showing showing = {.needs = needs && !hides_answer,
                                .attempt = needs ? NULL : attempt,
                                .hides_answer = hides_answer};
    dg_json json = web_begin_reply();
    web_is_for_picture = true;
    const dungeon_status status = dg_write_svg(solution, showing, level.name, json.out);
    web_is_for_picture = false;
    return web_end_reply(&json, status);
}

/* A level file, or the JSON of a failure. */
const char *web_level_file(void) {
    dg_json json = web_begin_reply();
    return web_end_reply(&json, dg_write_level(&level, json.out, &web_error));
}
