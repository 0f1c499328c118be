/* The brute method: walk every route, depth first, and keep the one that needs least.
 * The stack holds a tally for each cell of the route so far. It is on the heap, as routes are long.
 */
#include <stdlib.h>

#include "solve/teaching/teaching.h"

/* Tries every route from row,col to the goal. `stack` and `moves` have room for the longest. */
static dungeon_status search(const dg_level *level, size_t row, size_t col, dg_tally *stack,
                             char *moves, dg_answer *best) {
    const size_t last_row = level->window.rows - 1, last_col = level->window.cols - 1;
    const char right = *dg_right(level)->name, down = *dg_down(level)->name;
    const dg_cells cells = dg_cells_of(&level->window);
    size_t depth = 0;
    best->health = DUNGEON_INFINITE;
    stack[0] = (dg_tally){0};
    for (uint64_t entered = 1;; entered++) {
        dg_tally at = dg_add_to_tally(stack[depth], dg_cell(cells, row, col), &level->rules);
        stack[depth + 1] = at;
        if (entered % (1U << 20) == 0)
            DG_TRY(dg_report_progress(level, (double)entered / dg_brute_steps(level, false)));
        if (col < last_col) {
            moves[depth++] = right, col++;
            continue;
        }
        if (row < last_row) {
            moves[depth++] = down, row++;
            continue;
        }

        int64_t need = dg_tally_need(at, &level->rules);
        if (level->observer)
            level->observer->route(&(dg_tried_route){{moves, depth}, at.lowest, need},
                                   level->observer->context);
        if (need < best->health && best->route.moves)
            best->route = (dg_route){memcpy(best->route.moves, moves, depth + 1), depth};
        best->health = DG_MIN(best->health, need);

        /* Back up to the last move right that could have been a move down, and make it one. */
        while (depth > 0 && (moves[depth - 1] == down || row == last_row))
            moves[--depth] == down ? row-- : col--;
        if (depth == 0) {
            dg_count_read(level, entered);
            return DUNGEON_OK;
        }
        moves[depth - 1] = down, col--, row++;
    }
}

dungeon_status dg_brute(const dg_level *level, dg_answer *answer) {
    DG_TRY(dg_refuse_long_search(level, answer->needs.at != NULL));
    dg_tally *stack = dg_allocate(dg_distance(level) + 2, sizeof *stack);
    char *moves = calloc(dg_distance(level) + 1, 1);
    dungeon_status status = stack && moves ? DUNGEON_OK : DG_NO_MEMORY(level->error);

    /* A table takes a search from every cell; the start's comes last. */
    const size_t rows = answer->needs.at ? level->window.rows : 1;
    const size_t cols = answer->needs.at ? level->window.cols : 1;
    for (size_t i = rows * cols; status == DUNGEON_OK && i-- > 0;) {
        status = search(level, i / cols, i % cols, stack, moves, answer);
        if (answer->needs.at)
            *dg_need_at(answer->needs, i / cols, i % cols) = answer->health;
    }
    free(stack);
    free(moves);
    return status;
}
