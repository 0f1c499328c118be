/* What the files of explain/ share with each other and with draw/: paragraphs, words, stages, JSON.
 */
#pragma once

#include <inttypes.h>

#include "explain/explain.h"
#include "solve/teaching/teaching.h"

/* Where paragraphs go: into an open JSON array or, if `json` is NULL, onto a terminal. */
typedef struct dg_prose {
    FILE *out;
    dg_json *json;
} dg_prose;

enum { DG_PAGE_WIDTH = 80 };

/* Takes as many words as fit into so many bytes, and at least one if any is left. */
dg_text dg_take_wrapped_line(dg_text *rest, size_t width);

/* A paragraph. One that begins with a space is a formula, and is never wrapped. */
void dg_say(dg_prose *prose, const char *format, ...) DG_PRINTF(2, 3);

/* A place in the window, as the caller's ROW,COL. */
dg_words dg_place_words(const dg_level *level, size_t row, size_t col);

/* "5 - 3 = 2", for 5 and -3. */
dg_words dg_sum_words(int64_t start, int64_t change);

/* How the cap ends a route whose running sum has fallen so far from its peak. */
dg_words dg_fall_words(const dg_rules *rules, int64_t fall);

/* What goes before item i of a list such as "a, b and c". */
static inline const char *dg_list_gap(size_t i, size_t count) {
    return !i ? "" : i + 1 < count ? ", " : " and ";
}

/* "1 step", "2 steps". */
dg_words dg_count_words(uint64_t count, const char *noun);

/* Paragraphs on a level, such as the idea of a lesson. */
typedef void dg_teller(const dg_level *level, dg_prose *prose);

/* The problem under the rules in force, as one paragraph. */
dg_teller dg_tell_rules;

/* A line for steps that are left out. */
dg_words dg_more_words(uint64_t count, const dg_level *level);

/* ---- Walks ---- */

/* A part of a walk. It ends with a gain, a key, a required cell, a loop, or the walk itself. */
typedef struct dg_stage {
    size_t number;      /* from 1 */
    size_t first, last; /* its stops, of which the start is never one */
    size_t loop;        /* the first stop of the loop that it ends with, or 0 */
} dg_stage;

/* Goes from a zeroed stage to the first, and so on. False after the last. */
bool dg_next_stage(const dungeon_solution *walk, dg_stage *stage);

/* The stage with that number, or the last if there are fewer. */
dg_stage dg_stage_numbered(const dungeon_solution *walk, size_t number);

/* Tells up to `most` stages: the first, the last and the tightest. The first function adds "stages"
 * and "conclusion" to an open object, and the second writes a whole explanation. */
void dg_put_stages(dg_json *json, const dungeon_solution *solution, size_t most);
void dg_explain_stages(const dungeon_solution *solution, size_t most, bool as_json, FILE *out);

/* A table of the health at each stop. */
void dg_tell_walk(const dungeon_solution *walk, FILE *out);

/* Whether a cell is drawn as plain ground. A loss there, such as hunger's, is not pointed out. */
static inline bool dg_is_ground(dungeon_kind kind) {
    return dg_is_one_of(kind.symbol, ". ");
}

/* What he does at a stop besides gaining or losing, such as "take the red key"; or nothing. */
dg_words dg_deed_words(const dungeon_solution *walk, size_t i);

/* How much of the gain at stop i the cap takes away. */
static inline int64_t dg_lost_to_cap(const dungeon_solution *walk, size_t i) {
    const dungeon_stop *stop = &walk->stops[i];
    const int64_t change = stop->health - stop->health_before;
    return i == walk->death ? 0 : stop->cell - dg_step_to(walk, i) - change;
}

/* Where he dies on a walk, and by how much. `whose` begins the sentence. */
dg_sentences dg_shortfall_words(const char *whose, const dungeon_solution *walk);

/* Finds out whether he is stuck, so that no health would get him through: after a walk's stops or,
 * if it has none, from the start. Only then does the reach have cells, which must be freed. */
dungeon_status dg_find_dead_end(const dungeon_solution *walk, dg_reach *reach);

/* That he is stuck after a walk on the solution's level, and what stops him. */
dg_sentences dg_stuck_words(const dungeon_solution *solution, const dg_reach *reach);

/* Whether enough health and a high enough cap would get him through. */
static inline bool dg_has_way(const dungeon_solution *solution) {
    return !solution->obstacle || solution->obstacle == DUNGEON_CAP_TOO_LOW;
}

/* The least starting health, or why there is none. If it is not proved, the command is told to
 * raise the effort, and a screen, which has a button for that, to search longer. */
dg_sentences dg_verdict_words(const dungeon_solution *solution, bool is_for_screen);

/* ---- Parts of JSON. Each adds to an open object. ---- */

/* Opens an object with the result and the best route. */
dg_json dg_begin_answer(const dungeon_solution *solution, FILE *out);

/* A list of paragraphs: the rules, and then those of `more` unless it is NULL. */
void dg_put_rules(dg_json *json, const char *key, const dg_level *level, dg_teller *more);

void dg_put_walk(dg_json *json, const char *key, const dungeon_solution *walk);

/* A place in the window and its cell: as three keys, or as an object with those. */
void dg_put_place(dg_json *json, const dg_level *level, size_t row, size_t col);
void dg_put_place_as(dg_json *json, const char *key, const dg_level *level, size_t row, size_t col);

/* A scene's cell in focus, and the cells that it reads: those after it if `direction` is 1, those
 * before it if -1, and none if 0. */
void dg_put_focus(dg_json *json, const dg_level *level, size_t row, size_t col, int direction);

/* A scene's answer: a headline, and the best route or why there is none. */
void dg_put_answer(dg_json *json, const dungeon_solution *solution, const dungeon_solution *best);

/* A scene has a label for each cell of the whole grid. New ones are blank, and must be freed. */
#define DG_BLANK (INT64_MIN + 1)
dungeon_status dg_new_labels(const dg_level *level, int64_t **labels);
void dg_put_labels(dg_json *json, const dg_level *level, const int64_t *labels,
                   const char *caption);

#define DG_NEEDS_CAPTION "Each cell's value, and under it its need. \u221e means no way."
