/* The front of explain/: a solution, lessons, the quiz and a user's own route, in words or as JSON.
 * Every sentence that teaches is written here, for the command and the page alike. */
#pragma once

#include "base/base.h"

/* ---- What was found ---- */

/* The health as `solve` prints it: 7, impossible, 12..15 or 12.. */
dg_words dg_bounds_text(int64_t at_least, int64_t at_most);

/* The same as a heading, such as "Least starting health: 7". */
dg_words dg_heading(const dungeon_solution *solution);

/* Why it is impossible, or what is known if it is not proved, as the rest of a sentence. */
dg_words dg_reason_words(const dungeon_solution *solution);

/* The name of that reason in JSON, or NULL if there is an answer. */
const char *dg_reason_name(const dungeon_solution *solution);

/* Whether there are several starts, so that its moves alone do not say where they begin. */
bool dg_has_choice_of_start(const dungeon_solution *solution);

/* Each adds keys to an open object. The first is for a level of which only the health is known. */
void dg_put_health(dg_json *json, size_t rows, size_t cols, int64_t health);
void dg_put_outcome(dg_json *json, const dungeon_solution *solution, bool with_route);

/* The starts and the goals that count, and all the moves that there are. */
void dg_put_ends(dg_json *json, const dungeon_solution *solution);
void dg_put_moves(dg_json *json);

/* If he cannot get through for want of health, sets *attempt to the best that he can do, which ends
 * in his death; otherwise to NULL. It must be freed. `health` is what he starts with, or
 * DUNGEON_INFINITE for the cap. Where the cap is too low, this solves the level again. */
dungeon_status dg_find_attempt(const dungeon_solution *solution, int64_t health,
                               dungeon_solution **attempt);

/* ---- Lessons ---- */

/* As dungeon_solve with a reason, stops and any further flags, by the method whose route the
 * lessons describe. Scenes take DUNGEON_WITH_SOFT_LOCK. */
dungeon_status dg_solve_to_explain(const dungeon_grid *grid, const dungeon_options *options,
                                   unsigned flags, dungeon_solution **solution,
                                   dungeon_error *error);

/* The lessons, and what a menu calls each. */
dg_names dg_lesson_name, dg_lesson_title;

/* The lesson when none is chosen: the first. Free movement has no lessons, and gets the best route
 * in stages instead. */
#define DG_USUAL_LESSON SIZE_MAX

/* Up to so many cells, JSON has the table of needs. */
enum { DG_TABLE_CELLS = 1 << 16 };

/* Shows up to `most_steps`, the first and the last. That is 2 or more, or 0 for as many as suit. */
dungeon_status dg_explain(const dungeon_solution *solution, size_t lesson, size_t most_steps,
                          bool as_json, FILE *out);

/* Fails if the level's rules have no lessons, saying why. */
dungeon_status dg_check_for_lessons(const dungeon_solution *solution);

/* The user's own route, beside the best. */
void dg_compare_in_words(const dungeon_solution *solution, const dungeon_solution *walk, FILE *out);
void dg_compare_in_json(const dungeon_solution *solution, const dungeon_solution *walk, FILE *out);

/* ---- Scenes: what a screen shows at one moment, as the JSON that web/src/types.d.ts describes.
 * They are for grids of up to DG_TABLE_CELLS. One that fails may have written a part. ---- */

/* Whether a longer search could add nothing to what the scenes tell. */
bool dg_is_settled(const dungeon_solution *solution);

/* The question under the rules in force, and its answer; with each cell's need, if asked.
 * `attempt` is NULL, or a walk on which he dies, as the best that can be done. */
dungeon_status dg_answer_scene(const dungeon_solution *solution, const dungeon_solution *attempt,
                               bool needs, FILE *out);

/* A lesson after `taken` steps. One more than it has is its conclusion. */
dungeon_status dg_lesson_scene(const dungeon_solution *solution, size_t lesson, uint64_t taken,
                               FILE *out);

/* The quiz after `answered` questions, each on one cell's need. `guess` is NULL, or a try at the
 * next, with DUNGEON_INFINITE for no way. */
dungeon_status dg_quiz_scene(const dungeon_solution *solution, size_t answered,
                             const int64_t *guess, FILE *out);

/* The knight after the user's moves so far, from the start with this index. A `health` of
 * DUNGEON_INFINITE is a round one that survives the start, and says no more of the answer. That is
 * told only once he has won, or if `reveal` is set. */
dungeon_status dg_walk_scene(const dungeon_solution *solution, size_t start, const char *moves,
                             int64_t health, bool reveal, FILE *out);

/* A route that a scene holds, walked again so that it can be drawn. Free it as any solution. */
dungeon_status dg_walk_again(const dungeon_solution *solution, dungeon_place start,
                             const char *moves, int64_t health, dungeon_solution **walk);
