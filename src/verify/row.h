/* Fills in one row of a report. These fail only for want of memory, or if the listener cancels. */
#pragma once

#include "verify/verify.h"

/* One with no verdict yet. dg_clear_row must follow. */
extern const dg_report_row dg_blank_row;
void dg_clear_row(dg_report_row *row);

/* Sets *copy to the text, safe to print, unless that is NULL. */
dungeon_status dg_keep_text(char **copy, const char *text);

/* `work` is as dg_pose takes its options. */
dungeon_status dg_judge_level(const dg_report *report, const dungeon_input *input, size_t index,
                              const dungeon_options *work, dg_report_row *row);

/* Makes it unreadable. */
dungeon_status dg_reject(const dungeon_error *error, dg_report_row *row);
