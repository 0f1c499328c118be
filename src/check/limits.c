/* The limits of the contests that set this problem, and of the user's own. */
#include "check/check.h"

#define USUAL_CELLS .least_cell = -1000, .most_cell = 1000

static const struct {
    const char *name;
    dg_limits limits;
} contests[] = {
    {.name = "leetcode", .limits = {.least_side = 1, .most_side = 200, USUAL_CELLS}},
    {.name = "amr11a",
     .limits = {.least_side = 2, .most_side = 500, USUAL_CELLS, .zero_ends = true}},
    {.name = "gfg", .limits = {.least_side = 1, .most_side = 1000, USUAL_CELLS}},
};

const char *dg_contest_name(size_t i) {
    return i < DG_COUNT(contests) ? contests[i].name : NULL;
}

static bool take_range(dg_text item, const char *key, int64_t least, int64_t most,
                       int64_t range[2]) {
    return dg_starts_with(item, key) &&
           dg_parse_range((dg_text){.at = item.at + strlen(key), .end = item.end}, range) &&
           range[0] >= least && range[1] <= most;
}

static bool take_item(dg_text item, dg_limits *limits) {
    int64_t range[2];
    for (size_t i = 0; i < DG_COUNT(contests); i++) {
        if (dg_is_any(item, contests[i].name)) {
            *limits = contests[i].limits;
            return true;
        }
    }
    if (take_range(item, "sides=", 1, DG_MOST_LIMIT_SIDE, range)) {
        limits->least_side = (size_t)range[0];
        limits->most_side = (size_t)range[1];
    } else if (take_range(item, "cells=", -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL, range)) {
        limits->least_cell = (int32_t)range[0];
        limits->most_cell = (int32_t)range[1];
    } else if (dg_is_any(item, "zero-ends")) {
        limits->zero_ends = true;
    } else {
        return false;
    }
    return true;
}

dungeon_status dg_parse_limits(const char *text, dg_limits *limits, dungeon_error *error) {
    *limits = contests[0].limits;
    for (dg_text rest = dg_text_of(text ? text : ""), item;
         dg_length(item = dg_take_word(&rest, ","));)
        if (!take_item(item, limits))
            return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                           "`%s` is no limit; give one of %s, or a list such as "
                           "sides=2..50,cells=-9..9,zero-ends, with each range from low to high, "
                           "sides from 1 to %d and cells of 32 bits",
                           dg_quoted(item).text, dg_join(dg_contest_name, ", ").text,
                           DG_MOST_LIMIT_SIDE);
    return DUNGEON_OK;
}

bool dg_is_within(const dg_limits *limits, const trial *t) {
    for (size_t i = 0; i < cells_in(t); i++) {
        const bool is_zero_end = limits->zero_ends && (i == 0 || i + 1 == cells_in(t));
        if (is_zero_end ? t->cells[i] != 0
                        : t->cells[i] < limits->least_cell || t->cells[i] > limits->most_cell)
            return false;
    }
    return DG_MIN(t->rows, t->cols) >= limits->least_side &&
           DG_MAX(t->rows, t->cols) <= limits->most_side;
}
