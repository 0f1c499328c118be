/* The front of explain/: lessons, the quiz and a user's own route, in words or as JSON. Every
 * sentence that teaches is written here, for the command and the page alike. */
#pragma once

#include "solve/solve.h"

/* The lessons, of which the first is the default; and what a menu calls each. */
dg_names dg_lesson_name, dg_lesson_title;

/* Up to so many cells, JSON has the table of needs. */
enum { DG_TABLE_CELLS = 1 << 16 };

/* About how many steps a lesson takes. */
double dg_count_steps(const dungeon_solution *solution, size_t lesson);

/* Shows up to `most_steps`, 2 or more: the first and the last. */
dungeon_status dg_explain(const dungeon_solution *solution, size_t lesson, size_t most_steps,
                          bool as_json, FILE *out);

/* Under free movement there are no lessons. This tells the best route instead, in up to so many
 * stages: the first, the last and the tightest. */
void dg_explain_stages(const dungeon_solution *solution, size_t most, bool as_json, FILE *out);

/* Fails under free movement, saying why it has no lessons. */
dungeon_status dg_check_for_lessons(const dungeon_movement *movement, dungeon_error *error);

/* The user's own route, beside the best. */
void dg_compare_in_words(const dungeon_solution *solution, const dungeon_solution *walk, FILE *out);
void dg_compare_in_json(const dungeon_solution *solution, const dungeon_solution *walk, FILE *out);

/* ---- Scenes: what a screen shows at one moment, as the JSON that web/src/types.d.ts describes.
 * They are for grids of up to DG_TABLE_CELLS. One that fails has written nothing. ---- */

/* The question under the rules in force, and its answer; with each cell's need, if asked. */
dungeon_status dg_answer_scene(const dungeon_solution *solution, bool needs, FILE *out);

/* A lesson after `taken` steps. One more than it has is its conclusion. */
dungeon_status dg_lesson_scene(const dungeon_solution *solution, size_t lesson, uint64_t taken,
                               FILE *out);

/* The quiz after `answered` questions, each on one cell's need. `guess` is NULL, or a try at the
 * next, with DUNGEON_INFINITE for no way. */
dungeon_status dg_quiz_scene(const dungeon_solution *solution, size_t answered, const int64_t *guess,
                             FILE *out);

/* The knight after the user's moves so far, from the start with this index. A `health` of
 * DUNGEON_INFINITE is a round one that says nothing of the answer. That is told only once he has
 * won, or if `reveal` is set. */
dungeon_status dg_walk_scene(const dungeon_solution *solution, size_t start, const char *moves,
                             int64_t health, bool reveal, FILE *out);
