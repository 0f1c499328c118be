/* The moves, and their names. */
#include "grid/grid.h"

const dg_move dg_moves[] = {
    {"R", "right", .right = 1, .arrows = {">", "\u2192"}},
    {"D", "down", .down = 1, .arrows = {"v", "\u2193"}},
    {"L", "left", .right = -1, .arrows = {"<", "\u2190"}},
    {"U", "up", .down = -1, .arrows = {"^", "\u2191"}},
    {"dr", "down-right", 1, 1, {"\\", "\u2198"}},
    {"dl", "down-left", 1, -1, {"/", "\u2199"}},
    {"ul", "up-left", -1, -1, {"\\", "\u2196"}},
    {"ur", "up-right", -1, 1, {"/", "\u2197"}},
    {0},
};

const dg_move *dg_move_by(int down, int right) {
    const dg_move *move = dg_moves;
    while (move->name && (move->down != down || move->right != right))
        move++;
    return move;
}

const dg_move *dg_right(const dg_problem *problem) {
    return dg_move_by(0, problem->col_direction);
}

const dg_move *dg_down(const dg_problem *problem) {
    return dg_move_by(problem->row_direction, 0);
}

const dg_move *dg_move_after(const dg_walk *walk, size_t i) {
    const dungeon_stop *from = &walk->stops[i];
    return dg_move_by((int)(from[1].row - from->row), (int)(from[1].col - from->col));
}

const dg_move *dg_take_move(const char **moves) {
    for (const dg_move *move = dg_moves; move < dg_moves + 4; move++) {
        if ((**moves & ~32) == *move->name) {
            ++*moves;
            return move;
        }
    }
    return NULL;
}

const dg_move *dg_take_diagonal(const char **moves) {
    for (const dg_move *move = dg_moves + 4; move->name; move++) {
        if (!strncmp(*moves, move->name, 2)) {
            *moves += 2;
            return move;
        }
    }
    return NULL;
}

dg_words dg_route_words(dg_route route) {
    return dg_words_of("%.48s%s", route.moves, route.length > 48 ? "..." : "");
}

bool dg_may_be_diagonal(const char *moves) {
    bool has_diagonal = false;
    while (*moves) {
        if (dg_take_diagonal(&moves))
            has_diagonal = true;
        else if (strchr("rdlu", *moves++))
            return false;
    }
    return has_diagonal;
}
