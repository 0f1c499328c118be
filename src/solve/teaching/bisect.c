/* The bisect method: guess the starting health, and go forwards to see whether it is enough.
 * With the start fixed, the better way into a cell is simply the one with more health in hand. And
 * more health never hurts, so each guess halves the range that the answer lies in. */
#include "solve/teaching/teaching.h"

static int64_t health_after(int64_t health, int64_t cell, const dg_rules *rules) {
    if (health == DG_UNREACHED || cell == DUNGEON_WALL)
        return DG_UNREACHED;
    health = cell > 0 && health > rules->cap - cell ? rules->cap : health + cell;
    return health < rules->floor ? DG_UNREACHED : health;
}

/* Fills `in_hand` from cell row,col on, and sets guess->survives. */
static dungeon_status try_guess(const dg_level *level, size_t row, size_t col, int64_t *in_hand,
                                dg_guess *guess) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const dg_cells cells = dg_cells_of(&level->window);
    for (size_t r = row; r < rows; r++) {
        int64_t left = r == row ? guess->health : DG_UNREACHED;
        for (size_t c = col; c < cols; c++) {
            const int64_t above = r > row ? in_hand[(r - 1) * cols + c] : DG_UNREACHED;
            left = in_hand[r * cols + c] =
                health_after(DG_MAX(left, above), dg_cell(cells, r, c), &level->rules);
        }
        dg_count_read(level, cols - col);
        DG_TRY(dg_report_progress(level, (double)r / (double)rows));
    }
    guess->survives = in_hand[rows * cols - 1] != DG_UNREACHED;
    return DUNGEON_OK;
}

/* The first guess is `plenty`: if that fails, every health does. */
static dungeon_status search(const dg_level *level, size_t row, size_t col, int64_t plenty,
                             int64_t *in_hand, int64_t *least) {
    dg_guess guess = {level->rules.floor, plenty, plenty, .in_hand = in_hand};
    *least = DUNGEON_INFINITE;
    do {
        DG_TRY(try_guess(level, row, col, in_hand, &guess));
        if (level->observer)
            level->observer->guess(&guess, level->observer->context);
        if (guess.survives)
            *least = guess.high = guess.health;
        else
            guess.low = guess.health + 1;
        guess.health = guess.low + (guess.high - guess.low) / 2;
    } while (guess.low < guess.high);
    return DUNGEON_OK;
}

/* Enough for the worst loss on every cell of a route, or as much as the cap allows. */
static int64_t plenty_for(const dg_level *level) {
    int64_t worst = 0;
    for (size_t r = 0; r < level->window.rows; r++) {
        for (size_t c = 0; c < level->window.cols; c++) {
            const int64_t cell = dg_cell(dg_cells_of(&level->window), r, c);
            worst = cell == DUNGEON_WALL ? worst : DG_MAX(worst, -cell);
        }
    }
    return DG_MIN(level->rules.floor + worst * (int64_t)(dg_distance(level) + 1), level->rules.cap);
}

/* Goes forwards with the answer, then back from the goal, always to the cell with more in hand. */
static dungeon_status find_route(const dg_level *level, int64_t *in_hand, dg_answer *answer) {
    const size_t cols = level->window.cols;
    DG_TRY(try_guess(level, 0, 0, in_hand, &(dg_guess){.health = answer->health}));
    for (size_t r = level->window.rows - 1, c = cols - 1; r + c > 0;) {
        const bool down = !c || (r && in_hand[(r - 1) * cols + c] >= in_hand[r * cols + c - 1]);
        down ? r-- : c--;
        answer->moves[r + c] = *(down ? dg_down : dg_right)(level)->name;
    }
    return DUNGEON_OK;
}

dungeon_status dg_bisect(const dg_level *level, dg_answer *answer) {
    /* A table takes a search from every cell, over a quarter of the grid on average. */
    enum { USUAL_GUESSES = 16 };
    const size_t rows = level->window.rows, cols = level->window.cols;
    const double cells = (double)rows * (double)cols;
    if (answer->needs.at && cells * cells / 4 * USUAL_GUESSES > DG_MOST_STEPS)
        return DG_FAIL(level->error, DUNGEON_TOO_LARGE,
                       "a %zux%zu grid is too much for bisect to search from every cell in "
                       "seconds; the row method can make its table",
                       rows, cols);
    DG_FREED int64_t *in_hand = NULL;
    DG_TRY(DG_NEW(in_hand, rows * cols, level->error));
    const int64_t plenty = plenty_for(level);
    for (size_t i = answer->needs.at ? rows * cols : 1; i-- > 0;) {
        DG_TRY(search(level, i / cols, i % cols, plenty, in_hand, &answer->health));
        if (answer->needs.at)
            *dg_need_at(answer->needs, i / cols, i % cols) = answer->health;
    }
    const bool wants_route = answer->moves && answer->health != DUNGEON_INFINITE;
    return wants_route ? find_route(level, in_hand, answer) : DUNGEON_OK;
}
