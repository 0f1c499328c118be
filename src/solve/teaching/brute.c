/* The brute method: walk every route, depth first, and keep the one that needs least. A route ends
 * where a wall or the cap stops it.
 * The stack holds a tally for each cell of the route so far. It is on the heap, as routes are long.
 */
#include "solve/teaching/teaching.h"

/* The most cells that a search enters, or that one from each cell do together. Summing the counts
 * of routes over a rectangle gives the count for one more row and column. */
static double most_steps(const dg_level *level, bool from_each_cell) {
    const size_t more = from_each_cell ? 2 : 1;
    return dg_count_routes(level->window.rows + more, level->window.cols + more);
}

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
            DG_TRY(dg_report_progress(level, (double)entered / most_steps(level, false)));
        if (!at.dead && col < last_col) {
            moves[depth++] = right;
            col++;
            continue;
        }
        if (!at.dead && row < last_row) {
            moves[depth++] = down;
            row++;
            continue;
        }

        int64_t need = dg_tally_need(at, &level->rules);
        if (level->observer)
            level->observer->route(&(dg_tried_route){moves, row, col, at, best->health},
                                   level->observer->context);
        if (need < best->health && best->moves)
            memcpy(best->moves, moves, depth);
        best->health = DG_MIN(best->health, need);

        /* Back up to the last move right that could have been a move down, and make it one. */
        while (depth > 0 && (moves[depth - 1] == down || row == last_row))
            moves[--depth] == down ? row-- : col--;
        if (depth == 0) {
            dg_count_read(level, entered);
            return DUNGEON_OK;
        }
        moves[depth - 1] = down;
        col--;
        row++;
    }
}

dungeon_status dg_brute(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    if (most_steps(level, answer->needs.at) > DG_MOST_STEPS)
        return DG_FAIL(level->error, DUNGEON_TOO_LARGE,
                       "a %zux%zu grid has %s of %zu moves, too much for brute force to walk%s in "
                       "seconds; any other method can solve it",
                       rows, cols, dg_routes_words(level).text, dg_distance(level),
                       answer->needs.at ? " from every cell" : "");
    DG_FREED dg_tally *stack = NULL;
    DG_FREED char *moves = NULL;
    DG_TRY(DG_NEW(stack, dg_distance(level) + 2, level->error));
    DG_TRY(DG_NEW(moves, dg_distance(level) + 1, level->error));

    /* A table takes a search from every cell; the start's comes last. */
    for (size_t i = answer->needs.at ? rows * cols : 1; i-- > 0;) {
        DG_TRY(search(level, i / cols, i % cols, stack, moves, answer));
        if (answer->needs.at)
            *dg_need_at(answer->needs, i / cols, i % cols) = answer->health;
    }
    return DUNGEON_OK;
}
