/* Answers, places and walks as data. docs/reference.md lists the keys. */
#include "explain/prose.h"

static void put_pair(dg_json *json, const char *key, dungeon_place place) {
    fprintf(dg_json_value(json, key), "[%zu,%zu]", place.row, place.col);
}

void dg_put_health(dg_json *json, size_t rows, size_t cols, int64_t health) {
    dg_json_count(json, "rows", rows);
    dg_json_count(json, "cols", cols);
    dg_json_number(json, "health", health);
}

void dg_put_outcome(dg_json *json, const dungeon_solution *solution, bool with_route) {
    const dg_level *level = solution->level;
    const bool is_unproved = dg_is_unproved(solution);
    dg_put_health(json, level->grid.rows, level->grid.cols,
                  is_unproved ? DUNGEON_INFINITE : solution->at_most);
    if (with_route)
        dg_json_string(json, "route", solution->moves);
    /* Programs that read the classic answer have never had these two keys. */
    if (with_route && dg_roams(level) && solution->moves) {
        put_pair(json, "start", solution->start);
        put_pair(json, "goal", solution->goal);
    }
    if (dg_reason_name(solution))
        dg_json_string(json, "reason", dg_reason_name(solution));
    if (is_unproved) {
        dg_json_number(json, "at_least", solution->at_least);
        dg_json_number(json, "at_most", solution->at_most);
    }
    if (solution->obstacle == DUNGEON_CAP_TOO_LOW)
        dg_json_number(json, "least_cap", solution->least_cap);
}

void dg_put_ends(dg_json *json, const dungeon_solution *solution) {
    for (dg_end end = DG_START; end <= DG_GOAL; end++) {
        dg_json_open(json, end == DG_START ? "starts" : "goals", '[');
        for (size_t i = 0; i < dg_end_count(solution->level, end); i++) {
            const dungeon_place place = dg_end_at(solution->level, end, i);
            fprintf(dg_json_value(json, NULL), "{\"row\":%zu,\"col\":%zu}", place.row, place.col);
        }
        dg_json_close(json, ']');
    }
}

void dg_put_moves(dg_json *json) {
    dg_json_open(json, "moves", '{');
    for (const dg_move *move = dg_moves; move->name; move++) {
        dg_json_open(json, move->name, '{');
        dg_json_number(json, "row", move->down);
        dg_json_number(json, "col", move->right);
        dg_json_string(json, "word", move->word);
        dg_json_string(json, "arrow", move->arrows[1]);
        dg_json_close(json, '}');
    }
    dg_json_close(json, '}');
}

void dg_put_place(dg_json *json, const dg_level *level, size_t row, size_t col) {
    dg_json_count(json, "row", dg_whole_row(level, row));
    dg_json_count(json, "col", dg_whole_col(level, col));
    dg_json_number(json, "cell", dg_decode(&level->window, row, col));
}

void dg_put_place_as(dg_json *json, const char *key, const dg_level *level, size_t row,
                     size_t col) {
    dg_json_open(json, key, '{');
    dg_put_place(json, level, row, col);
    dg_json_close(json, '}');
}

static void put_loops(dg_json *json, const dungeon_solution *walk) {
    dg_json_open(json, "loops", '[');
    for (dg_stage stage = {0}; dg_next_stage(walk, &stage);) {
        if (!stage.loop)
            continue;
        dg_json_open(json, NULL, '{');
        dg_json_count(json, "first", stage.loop);
        dg_json_count(json, "rounds", walk->stops[stage.loop].rounds);
        dg_json_close(json, '}');
    }
    dg_json_close(json, ']');
}

void dg_put_walk(dg_json *json, const char *key, const dungeon_solution *walk) {
    if (!walk->stop_count) {
        dg_json_string(json, key, NULL);
        return;
    }
    dg_json_open(json, key, '{');
    dg_json_string(json, "route", walk->moves);
    dg_json_number(json, "start", walk->start_health);
    dg_json_number(json, "need", walk->stops[0].need);
    dg_json_count(json, "tightest", walk->tightest);
    dg_json_count(json, "death", walk->death);
    dg_json_open(json, "stops", '[');
    for (size_t i = 0; i < walk->stop_count; i++) {
        const dungeon_stop *stop = &walk->stops[i];
        dg_json_open(json, NULL, '{');
        dg_json_count(json, "row", stop->row);
        dg_json_count(json, "col", stop->col);
        dg_json_number(json, "cell", stop->cell);
        dg_json_number(json, "health", stop->health);
        dg_json_count(json, "move", stop->move_count);
        dg_json_bool(json, "uses_up", stop->uses_up);
        if (dg_jumps_to(walk, i))
            put_pair(json, "portal", dg_cell_entered(walk, i));
        dg_json_close(json, '}');
    }
    dg_json_close(json, ']');
    put_loops(json, walk);
    dg_json_close(json, '}');
}

dg_json dg_begin_answer(const dungeon_solution *solution, FILE *out) {
    dg_json json = {.out = out};
    dg_json_open(&json, NULL, '{');
    dg_put_outcome(&json, solution, true);
    dg_put_walk(&json, "best", solution);
    return json;
}

void dg_put_rules(dg_json *json, const char *key, const dg_level *level, dg_teller *more) {
    dg_prose prose = {.json = json};
    dg_json_open(json, key, '[');
    dg_tell_rules(level, &prose);
    if (more)
        more(level, &prose);
    dg_json_close(json, ']');
}

void dg_compare_in_json(const dungeon_solution *solution, const dungeon_solution *walk, FILE *out) {
    dg_json json = dg_begin_answer(solution, out);
    dg_put_walk(&json, "walk", walk);
    dg_json_close(&json, '}');
}
