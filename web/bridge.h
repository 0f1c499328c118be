/* What the page calls. Each call returns text, nearly always JSON, which lasts until the next. */
#pragma once

#include "base/base.h"

const char *web_lists(void);
const char *web_decode(const char *bytes, size_t size);
const char *web_read(const char *bytes, size_t size, const char *fields); /* as web_open takes */
const char *web_pose(const char *bytes, size_t size, const char *fields, size_t which);

/* These are about the level that was last posed. NaN stands for a number that is not given. */
const char *web_solve(double effort, dungeon_progress *progress);
const char *web_level_file(void);
const char *web_findings(void);
const char *web_adopt(const dungeon_solution *found, const char *moves, const char *soft_lock_moves,
                      const char *attempt_moves, size_t row, size_t col);
const char *web_answer(bool needs);
const char *web_check_for_lessons(void);
const char *web_lesson(size_t lesson, size_t taken);
const char *web_quiz(size_t answered, double guess);
const char *web_walk(size_t start, const char *moves, double health, bool reveal);
const char *web_board(const char *moves, size_t row, size_t col, double health, bool hides_answer,
                      size_t stage, double side, bool labelled, bool has_symbols, double width);
const char *web_picture(bool needs, bool hides_answer);
