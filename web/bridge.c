/* The page's calls that solve a level, and tell or draw what was found. */
#include "bridge.h"

#include <math.h>

#include "draw/draw.h"
#include "explain/explain.h"
#include "read/read.h"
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
    dg_json_count(&json, "fullEffort", DG_DEFAULT_EFFORT);
    put_names(&json, "formats", dg_format_name);
    put_names(&json, "directions", dg_directions_name);
    put_names(&json, "repeats", dg_repeat_name);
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
static struct {
    int32_t cells[DG_TABLE_CELLS];
    uint16_t kind_of[DG_TABLE_CELLS];
    dg_spool kinds, ends;
    dg_words key_texts[DUNGEON_MAX_KEY_NAMES];
    const char *key_names[DUNGEON_MAX_KEY_NAMES];
    dungeon_grid grid;
    dungeon_options options;
    dungeon_movement movement;
} level;

/* A wall is the lowest int32. Only a map has kinds. Each key's name is a line. */
const char *web_set_level(const int32_t *cells, size_t rows, size_t cols, const uint16_t *kind_of,
                          const dungeon_kind *kinds, size_t kind_count, const char *key_names) {
    bool has_wall = false;
    for (size_t i = 0; i < rows * cols; i++) {
        level.cells[i] = cells[i];
        level.kind_of[i] = kind_of ? kind_of[i] : 0;
        has_wall |= cells[i] == DG_INT32_WALL;
    }
    level.grid = dg_int32_grid(level.cells, rows, cols, has_wall);
    dg_spool_cut(&level.kinds, 0);
    const dungeon_status status =
        kind_of ? dg_spool_append(&level.kinds, kinds, kind_count * sizeof *kinds, &web_error)
                : DUNGEON_OK;
    level.movement = dungeon_movement_defaults();
    level.movement.kind_of = kind_of ? level.kind_of : NULL;
    level.movement.kinds = DG_ITEMS(level.kinds, dungeon_kind);
    level.movement.kind_count = kind_count;
    level.movement.key_names = level.key_names;
    dg_text lines = dg_text_of(key_names);
    for (size_t i = 0; i < DUNGEON_MAX_KEY_NAMES; i++) {
        level.key_texts[i] = dg_quoted(dg_take_line(&lines));
        level.key_names[i] = level.key_texts[i].text;
    }
    return web_reply_with_nothing(status);
}

/* The ends that count, and whether more effort could tell more. */
static const char *reply_with_outcome(dungeon_status status) {
    dg_json json = web_begin_reply();
    if (dg_failed(status))
        return web_end_reply(&json, status);
    dg_json_open(&json, NULL, '{');
    dg_put_ends(&json, solution);
    dg_json_bool(&json, "isSettled", dg_is_settled(solution));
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

/* Solves the level that was last set. The rules are the floor, the cap (which may be infinite), the
 * directions, what repeats, the step and the effort. An effort of 0 only checks them, and leaves it
 * to web_adopt to bring a result. The ends are the starts and then the goals. */
const char *web_solve(const double rules[6], const dungeon_place *ends, size_t start_count,
                      size_t goal_count, dungeon_progress *progress) {
    dungeon_movement *movement = &level.movement;
    dg_spool_cut(&level.ends, 0);
    if (dg_spool_append(&level.ends, ends, (start_count + goal_count) * sizeof *ends, &web_error))
        return reply_with_outcome(DUNGEON_NO_MEMORY);
    dg_set_ends(movement, DG_START, DG_ITEMS(level.ends, dungeon_place), start_count);
    dg_set_ends(movement, DG_GOAL, movement->starts + start_count, goal_count);
    movement->directions = (size_t)rules[2];
    movement->repeat = (dungeon_repeat)rules[3];
    movement->step = whole(rules[4]);
    movement->effort = (uint64_t)rules[5];
    level.options = dungeon_defaults();
    level.options.floor = whole(rules[0]);
    level.options.cap = whole(rules[1]);
    level.options.progress = progress;
    level.options.movement = movement;
    level.options.spell = web_spell_control;
    /* Without a search, all that is known is that he cannot start below the floor. */
    const dungeon_solution unknown = {.at_least = level.options.floor,
                                      .at_most = DUNGEON_INFINITE,
                                      .least_cap = DUNGEON_INFINITE};
    return reply_with_outcome(movement->effort ? solve() : restore(&unknown));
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
    return web_end_reply(&json,
                         dg_walk_scene(solution, start, moves, whole(health), reveal, json.out));
}

static dungeon_solution *drawn_walk;
static dg_showing drawn;

/* Says what the next two calls draw: a route from a place, or for NULL the solution. */
const char *web_choose_drawing(const char *moves, size_t row, size_t col, double health,
                               bool hides_answer) {
    const dungeon_place start = {row, col};
    dungeon_solution_free(drawn_walk);
    drawn_walk = NULL;
    const dungeon_status status =
        moves ? dg_walk_again(solution, start, moves, whole(health), &drawn_walk) : DUNGEON_OK;
    drawn = (dg_showing){.walk = drawn_walk, .attempt = attempt, .hides_answer = hides_answer};
    return web_reply_with_nothing(status);
}

/* The strokes of each layer. If memory runs out, there are none. */
const char *web_marks(double side, bool labelled, bool has_symbols, size_t stage) {
    const dg_board board = {
        .side = side, .labelled = labelled, .has_symbols = has_symbols, .stage = stage};
    dg_json json = web_begin_reply();
    web_strokes strokes = web_strokes_into(&json);
    dg_json_open(&json, NULL, '[');
    for (dg_layer layer = DG_UNDER_LABELS; layer <= DG_OVER_LABELS; layer++) {
        dg_json_open(&json, NULL, '[');
        dg_draw_marks(solution, drawn, board, layer, &strokes.canvas);
        dg_json_close(&json, ']');
    }
    dg_json_close(&json, ']');
    return web_end_reply(&json, DUNGEON_OK);
}

const char *web_chart(double width, double height, size_t stage) {
    dg_json json = web_begin_reply();
    web_strokes strokes = web_strokes_into(&json);
    dg_json_open(&json, NULL, '[');
    dg_draw_health(solution, drawn, stage, (dg_box){.width = width, .height = height},
                   &strokes.canvas);
    dg_json_close(&json, ']');
    return web_end_reply(&json, DUNGEON_OK);
}

/* SVG, or the JSON of a failure. */
const char *web_picture(bool needs, bool hides_answer) {
    const dg_showing showing = {.needs = needs && !hides_answer,
                                .attempt = needs ? NULL : attempt,
                                .hides_answer = hides_answer};
    dg_json json = web_begin_reply();
    web_is_for_picture = true;
    const dungeon_status status = dg_write_svg(solution, showing, NULL, json.out);
    web_is_for_picture = false;
    return web_end_reply(&json, status);
}
