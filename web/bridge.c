/* The page's calls that solve a level, and tell or draw what was found. They are about the
 * level that was last posed. NaN stands for a number that is not given. */
#include "bridge.h"

#include <math.h>

#include "explain/explain.h"
#include "solve/solve.h"

static dg_json *const json = &web_reply;

/* Each points into the one before. */
static web_document document;
static dg_problem level;
static dungeon_solution *solution;
static dungeon_solution *attempt; /* NULL, unless the cap is too low */

static void put_names(const char *key, dg_names *names) {
    dg_json_open(json, key, '[');
    for (size_t i = 0; names(i); i++)
        dg_json_string(json, NULL, names(i));
    dg_json_close(json, ']');
}

WEB_CALL dungeon_status web_lists(void) {
    dg_json_open(json, NULL, '{');
    dg_json_count(json, "mostCells", DG_TABLE_CELLS);
    dg_json_open(json, "settings", '{');
    for (const dg_setting *s = dg_all_settings; s < dg_all_settings + DG_SETTING_COUNT; s++) {
        dg_json_open(json, s->name, '{');
        dg_json_bool(json, "isForReading", s->is_for_reading);
        if (s->choices)
            put_names("choices", s->choices);
        dg_json_close(json, '}');
    }
    dg_json_close(json, '}');
    put_names("lessons", dg_lesson_name);
    put_names("titles", dg_lesson_title);
    dg_put_moves(json);
    dg_json_close(json, '}');
    return DUNGEON_OK;
}

static int64_t whole(double number) {
    return number < 0x1p62 ? (int64_t)number : DUNGEON_INFINITE;
}

/* The rules and the ends that count, and whether more effort could tell more. */
static dungeon_status reply_with_outcome(void) {
    dg_json_open(json, NULL, '{');
    dg_put_ends(json, solution);
    dg_json_bool(json, "isSettled", dg_is_settled(solution));
    dg_json_count(json, "directions", level.movement.directions);
    dg_json_number(json, "fullEffort",
                   level.movement.effort ? (int64_t)level.movement.effort : DG_DEFAULT_EFFORT);
    dg_json_open(json, "notes", '[');
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        if (*dg_note_on_end(&level, end).text)
            dg_json_string(json, NULL, dg_note_on_end(&level, end).text);
    dg_json_close(json, ']');
    dg_json_close(json, '}');
    return DUNGEON_OK;
}

static void forget_solution(void) {
    dungeon_solution_free(solution);
    dungeon_solution_free(attempt);
    solution = attempt = NULL;
}

/* Chooses the level, and only checks it. web_solve or web_adopt brings a result. */
WEB_CALL dungeon_status web_pose(const char *bytes, size_t size, const char *fields, size_t which) {
    forget_solution();
    DG_TRY(web_open(&document, (dg_text){bytes, bytes + size}, fields, NULL));
    level.options = dungeon_defaults();
    DG_TRY(dg_pose(&level, &document.settings, document.input, which, &web_error));
    /* Without a search, all that is known is that he cannot start below the floor. */
    const dungeon_solution known = {.at_least = level.options.floor,
                                    .at_most = DUNGEON_INFINITE,
                                    .least_cap = DUNGEON_INFINITE};
    DG_TRY(dg_restore_solution(&level.grid, &level.options, &known, &solution, &web_error));
    return reply_with_outcome();
}

WEB_CALL dungeon_status web_solve(double effort, dungeon_progress *progress) {
    const uint64_t own_effort = level.movement.effort;
    forget_solution();
    level.movement.effort = (uint64_t)effort;
    level.options.progress = progress;
    dungeon_status status = dg_solve_to_explain(&level.grid, &level.options, DUNGEON_WITH_SOFT_LOCK,
                                                &solution, &web_error);
    if (!dg_failed(status) && solution->obstacle == DUNGEON_CAP_TOO_LOW)
        status = dg_find_attempt(solution, DUNGEON_INFINITE, &attempt);
    level.movement.effort = own_effort;
    return dg_failed(status) ? status : reply_with_outcome();
}

/* A long search runs in a second copy of this program, so its result can be handed over as bytes.
 * The pointers in them tell only whether they were NULL. */
typedef struct findings {
    dungeon_solution solution;
    bool has_attempt;
    dungeon_place attempt_start;
    char routes[]; /* three strings: the moves of the solution, the soft lock and the attempt */
} findings;

WEB_CALL dungeon_status web_findings(void) {
    const findings found = {.solution = *solution,
                            .has_attempt = attempt,
                            .attempt_start = (attempt ? attempt : solution)->start};
    const char *routes[] = {solution->moves, solution->soft_lock_moves,
                            attempt ? attempt->moves : NULL};
    fwrite(&found, offsetof(findings, routes), 1, json->out);
    for (size_t i = 0; i < DG_COUNT(routes); i++)
        fprintf(json->out, "%s%c", routes[i] ? routes[i] : "", '\0');
    return DUNGEON_OK;
}

WEB_CALL dungeon_status web_adopt(const void *bytes) {
    const findings *found = bytes;
    const char *soft_lock_moves = strchr(found->routes, '\0') + 1;
    const char *attempt_moves = strchr(soft_lock_moves, '\0') + 1;
    dungeon_solution here = found->solution;
    here.moves = here.moves ? found->routes : NULL;
    here.soft_lock_moves = here.soft_lock_moves ? soft_lock_moves : NULL;
    forget_solution();
    DG_TRY(dg_restore_solution(&level.grid, &level.options, &here, &solution, &web_error));
    if (found->has_attempt)
        DG_TRY(dg_walk_again(solution, found->attempt_start, attempt_moves, level.options.cap,
                             &attempt));
    return reply_with_outcome();
}

WEB_CALL dungeon_status web_answer(bool needs) {
    return dg_answer_scene(solution, attempt, needs, json->out);
}

WEB_CALL dungeon_status web_check_for_lessons(void) {
    return dg_check_for_lessons(solution);
}

WEB_CALL dungeon_status web_lesson(size_t lesson, size_t taken) {
    return dg_lesson_scene(solution, lesson, taken, json->out);
}

WEB_CALL dungeon_status web_quiz(size_t answered, double guess) {
    const int64_t need = whole(guess);
    return dg_quiz_scene(solution, answered, isnan(guess) ? NULL : &need, json->out);
}

/* `start` is an index into the outcome's starts. */
WEB_CALL dungeon_status web_walk(size_t start, const char *moves, double health, bool reveal) {
    return dg_walk_scene(solution, start, moves, isnan(health) ? level.health : whole(health),
                         reveal, json->out);
}

/* The strokes of each layer, for a route from a place or, if `moves` is NULL, for the solution. */
WEB_CALL dungeon_status web_board(const char *moves, size_t row, size_t col, double health,
                                  bool hides_answer, size_t stage, double side, bool labelled,
                                  bool has_symbols, double width) {
    const dg_board board = {.side = side,
                            .labelled = labelled,
                            .has_symbols = has_symbols,
                            .stage = stage,
                            .width = width};
    dungeon_solution *walk = NULL;
    if (moves)
        DG_TRY(dg_walk_again(solution, (dungeon_place){row, col}, moves, whole(health), &walk));
    const dg_showing showing = {.walk = walk, .attempt = attempt, .hides_answer = hides_answer};
    dg_json_open(json, NULL, '[');
    const dungeon_status status = dg_draw_board(solution, showing, board, &web_canvas);
    dg_json_close(json, ']');
    dg_json_close(json, ']');
    dungeon_solution_free(walk);
    return status;
}

/* The reply is SVG. */
WEB_CALL dungeon_status web_picture(bool needs, bool hides_answer) {
    const dg_showing showing = {.needs = needs && !hides_answer,
                                .attempt = needs ? NULL : attempt,
                                .hides_answer = hides_answer};
    web_is_for_picture = true;
    const dungeon_status status = dg_write_svg(solution, showing, level.name, json->out);
    web_is_for_picture = false;
    return status;
}

WEB_CALL dungeon_status web_level_file(void) {
    return dg_write_level(&level, json->out, &web_error);
}
