/* What the lessons that work out needs share with each other, and with the quiz. */
#pragma once

#include "explain/trace.h"

/* Names the technique, defines a need, and gives the recurrence in words and as a formula. */
dg_teller dg_tell_recurrence;

/* One use of the recurrence. */
dg_sentences dg_need_words(const dg_level *level, const dg_need_step *step);

/* That the start's need is the answer, and how the needs give a route. */
void dg_tell_start_need(const dungeon_solution *solution, dg_prose *prose);

/* As dg_begin_step. It labels the cell, and adds the keys that all these lessons have. */
bool dg_begin_need_step(dg_trace *trace, const dg_need_step *step);

/* The columns of the recurrence. `mark` goes before the sum for going right. */
void dg_add_need_columns(dg_trace *trace, const dg_need_step *step, const char *mark);
