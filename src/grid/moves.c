/* The moves, and their names. */
#include "grid/moves.h"

const dg_move dg_moves[] = {
    {.name = "R", .word = "right", .down = 0, .right = 1, .arrows = {">", "\u2192"}},
    {.name = "D", .word = "down", .down = 1, .right = 0, .arrows = {"v", "\u2193"}},
    {.name = "L", .word = "left", .down = 0, .right = -1, .arrows = {"<", "\u2190"}},
    {.name = "U", .word = "up", .down = -1, .right = 0, .arrows = {"^", "\u2191"}},
    {.name = "dr", .word = "down-right", .down = 1, .right = 1, .arrows = {"\\", "\u2198"}},
    {.name = "dl", .word = "down-left", .down = 1, .right = -1, .arrows = {"/", "\u2199"}},
    {.name = "ul", .word = "up-left", .down = -1, .right = -1, .arrows = {"\\", "\u2196"}},
    {.name = "ur", .word = "up-right", .down = -1, .right = 1, .arrows = {"/", "\u2197"}},
    {0},
};

const dg_move *dg_move_by(int down, int right) {
    const dg_move *move = dg_moves;
    while (move->name && (move->down != down || move->right != right))
        move++;
    return move;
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
        if (**moves == move->name[0] && (*moves)[1] == move->name[1]) {
            *moves += 2;
            return move;
        }
    }
    return NULL;
}

dg_words dg_route_words(const char *moves) {
    return dg_words_of("%.48s%s", moves, strlen(moves) > 48 ? "..." : "");
}
