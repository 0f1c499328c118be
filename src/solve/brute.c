/* The brute method: walk every route, depth first, and keep the one that needs least.
 *
 * A route needs floor - (its lowest running sum, 0 at most). Under a cap it must also never fall
 * further from a peak than the cap is above the floor, since gains past the cap are lost. */
#include <stdlib.h>

#include "solve/method.h"
#include "solve/routes.h"

/* What is known of a route after one of its cells. The stack of these is on the heap. */
typedef struct frame {
    int64_t sum, lowest, peak;
    bool dead;
} frame;

static frame enter(frame at, int64_t cell, const dungeon_options *rules) {
    at.dead |= cell == DG_WALL;
    at.sum += cell == DG_WALL ? 0 : cell;
    at.lowest = DG_MIN(at.lowest, at.sum);
    at.peak = DG_MAX(at.peak, at.sum);
    at.dead |= at.peak - at.sum + rules->floor > rules->cap;
    return at;
}

/* Tries every route from row,col to the goal. `stack` and `moves` have room for the longest. */
static dungeon_status search(const dg_problem *problem, size_t row, size_t col, frame *stack,
                             char *moves, dg_answer *best) {
    const size_t last_row = problem->grid.rows - 1, last_col = problem->grid.cols - 1;
    const char right = dg_right_letter(problem), down = dg_down_letter(problem);
    const dg_cells cells = dg_cells_of(problem);
    size_t depth = 0;
    best->health = DUNGEON_INFINITE;
    stack[0] = (frame){0};
    for (uint64_t entered = 1;; entered++) {
        frame at = enter(stack[depth], dg_cell(cells, row, col), &problem->options);
        stack[depth + 1] = at;
        if (entered % (1U << 20) == 0)
            DG_TRY(dg_report_progress(problem, (double)entered / dg_brute_steps(problem, false)));
        if (col < last_col) {
            moves[depth++] = right, col++;
            continue;
        }
        if (row < last_row) {
            moves[depth++] = down, row++;
            continue;
        }

        int64_t need = at.dead ? DUNGEON_INFINITE : problem->options.floor - at.lowest;
        if (problem->observer)
            problem->observer->route(&(dg_tried_route){moves, at.lowest, need},
                                     problem->observer->context);
        if (need < best->health && best->moves)
            memcpy(best->moves, moves, depth);
        best->health = DG_MIN(best->health, need);

        /* Back up to the last move right that could have been a move down, and make it one. */
        while (depth > 0 && (moves[depth - 1] == down || row == last_row))
            moves[--depth] == down ? row-- : col--;
        if (depth == 0) {
            dg_count_read(problem, entered);
            return DUNGEON_OK;
        }
        moves[depth - 1] = down, col--, row++;
    }
}

dungeon_status dg_brute(const dg_problem *problem, dg_answer *answer) {
    DG_TRY(dg_refuse_long_search(problem, answer->needs.at != NULL));
    frame *stack = dg_allocate(dg_route_length(problem) + 2, sizeof *stack);
    char *moves = calloc(dg_route_length(problem) + 1, 1);
    dungeon_status status = stack && moves ? DUNGEON_OK : DG_NO_MEMORY(problem->error);

    /* A table takes a search from every cell; the start's comes last. */
    const size_t rows = answer->needs.at ? problem->grid.rows : 1;
    const size_t cols = answer->needs.at ? problem->grid.cols : 1;
    for (size_t i = rows * cols; status == DUNGEON_OK && i-- > 0;) {
        status = search(problem, i / cols, i % cols, stack, moves, answer);
        if (answer->needs.at)
            *dg_need_at(answer->needs, i / cols, i % cols) = answer->health;
    }
    free(stack);
    free(moves);
    return status;
}
