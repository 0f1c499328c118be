/* Sentences and paragraphs, and the words that every explanation shares. */
#pragma once

#include <inttypes.h>

#include "explain/explain.h"
#include "grid/stages.h"
#include "grid/words.h"
#include "solve/solver.h"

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

/* The problem under the rules in force, as one paragraph. */
void dg_tell_rules(const dg_level *level, dg_prose *prose);

/* What he does at a stop besides gaining or losing, such as "take the red key"; or nothing. */
dg_words dg_deed_words(const dungeon_solution *walk, size_t i);

/* Of the gain at a stop. */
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

/* The least starting health, or why there is none. A screen has a button in place of the effort. */
dg_sentences dg_verdict_words(const dungeon_solution *solution, bool is_for_screen);

/* A place as [row,col]. */
void dg_put_pair(dg_json *json, const char *key, dungeon_place place);

/* Adds up to `most` of the best route's stages to an open object, and the
 * paragraphs that follow them, as "stages" and "conclusion". */
void dg_put_stages(dg_json *json, const dungeon_solution *solution, size_t most);

/* The same as a whole explanation. Of more stages it tells the first, the last and the tightest. */
void dg_explain_stages(const dungeon_solution *solution, size_t most, bool as_json, FILE *out);

/* A line for steps that are left out. */
dg_words dg_more_words(uint64_t count, const dg_level *level);

/* A table of the health at each stop. */
void dg_tell_walk(const dungeon_solution *walk, FILE *out);
