/* What the lessons that work out needs share with each other, and with the quiz. */
#pragma once

#include "explain/trace.h"

/* Defines a need, and gives the recurrence in words and as a formula. */
void dg_tell_recurrence(const dg_level *level, dg_prose *prose);

/* One use of the recurrence. */
dg_sentences dg_need_words(const dg_level *level, const dg_need_step *step);

/* That the start's need is the answer, and how the needs give a route. */
void dg_tell_start_need(const dungeon_solution *solution, dg_prose *prose);

/* Runs a method that reports a dg_need_step for each cell. */
dungeon_status dg_watch_needs(dg_trace *trace, dungeon_method method);

/* Parts of a dg_lesson. */
#define DG_NEEDS_LEGEND "Each line works out one cell's need. A dot means no way."
void dg_name_need_columns(const dg_trace *trace, dg_columns *line);
void dg_fill_need_columns(const dg_trace *trace, const dg_traced *traced, dg_columns *line);
void dg_put_need_step(dg_json *json, const dg_trace *trace, const dg_traced *traced);
void dg_put_need_scene(dg_json *json, const dg_trace *trace, const dg_traced *traced);
