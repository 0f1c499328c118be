/* Less than one pass. Every route must first survive the corner at the start, so the least health
 * that gets out of that corner, by any way, is a lower bound. If some route across the whole grid
 * survives on that health, the bound is the answer. Such a witness is sought in a band along the
 * diagonal: with the start fixed, the best health on reaching each cell is all there is to know. */
#include <stdlib.h>

#include "solve/sweep/sweep.h"
#include "solve/sweep/view.h"

/* The knight is rich while he could take the corner's worst loss this many times. */
enum { RICH = 6, PEEK_BYTES = 2048 };

#define DEAD INT64_MIN

typedef struct band_row {
    size_t first; /* column */
    size_t bits;  /* where its moves begin in `from_left` */
} band_row;

typedef struct search {
    const dg_level *level;
    size_t corner, narrow;
    uint64_t read, budget;
    int64_t worst_loss;
    int64_t *health;    /* per column, after the cell in the last row that was searched */
    band_row *rows;     /* these two only for a route */
    uint8_t *from_left; /* per cell searched */
} search;

/* Beyond the corner's two far edges, where the grid goes on, it is enough to be alive. */
static int64_t lower_bound(search *s) {
    const dg_level *level = s->level;
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    const size_t rows = DG_MIN(s->corner, level->window.rows);
    const size_t cols = DG_MIN(s->corner, level->window.cols);
    int64_t need[DG_MOST_CORNER];
    int64_t right = DUNGEON_INFINITE;
    for (size_t c = 0; c < cols; c++)
        need[c] =
            rows < level->window.rows || c + 1 == level->window.cols ? floor : DUNGEON_INFINITE;
    for (size_t r = rows; r-- > 0;) {
        right = cols < level->window.cols ? floor : DUNGEON_INFINITE;
        for (size_t c = cols; c-- > 0;) {
            int64_t cell = dg_cell(dg_cells_of(&level->window), r, c);
            right = need[c] = dg_need(cell, right, need[c], floor, cap);
            if (cell != DUNGEON_WALL)
                s->worst_loss = DG_MAX(s->worst_loss, -cell);
        }
    }
    s->read += rows * cols;
    return right;
}

DG_INLINE int64_t native_cell(const char *at, dungeon_type type) {
    int32_t word;
    int16_t half;
    if (type == DUNGEON_INT32)
        return memcpy(&word, at, sizeof word), word;
    return type == DUNGEON_INT16 ? (memcpy(&half, at, sizeof half), half) : (int8_t)*at;
}

/* Where to read columns first to end - 1 of a row: in `copy` if they could be peeked at. */
static const char *fetch(const search *s, size_t row, size_t first, size_t end,
                         char copy[PEEK_BYTES]) {
    const dungeon_grid *grid = &s->level->window;
    const size_t size = dungeon_type_size(grid->type), bytes = (end - first) * size;
    const char *at = dg_address(grid, row, first);
    const size_t before = grid->col_stride < 0 ? bytes - size : 0;
    const bool peeked = s->level->work.peek && bytes <= PEEK_BYTES &&
                        (size_t)llabs(grid->col_stride) == size &&
                        s->level->work.peek(at - before, bytes, copy, s->level->work.context);
    return peeked ? copy + before : at;
}

/* Searches columns first to end - 1 of a row. Returns the best health among them. */
static int64_t search_row(search *s, size_t row, size_t first, size_t end) {
    const dungeon_grid grid = s->level->window;
    const int64_t floor = s->level->rules.floor, cap = s->level->rules.cap;
    const int64_t wall = grid.flags & DUNGEON_HAS_WALL ? (int64_t)grid.wall : DUNGEON_WALL;
    uint8_t *from_left = s->rows ? s->from_left + s->read : NULL;
    if (s->rows)
        s->rows[row] = (band_row){.first = first, .bits = (size_t)s->read};
    int64_t *health = s->health, left = DEAD, best = DEAD;
    char copy[PEEK_BYTES];
    const char *cells = fetch(s, row, first, end, copy);
    for (size_t c = first; c < end; c++) {
        const int64_t cell =
            native_cell(cells + (ptrdiff_t)(c - first) * grid.col_stride, grid.type);
        const int64_t before = DG_MAX(left, health[c]);
        if (from_left)
            *from_left++ = left > health[c];
        const bool dies = before < floor - cell || before == DEAD || cell == wall;
        left = health[c] = DG_UNLIKELY(dies) ? DEAD : DG_MIN(before + cell, cap);
        best = DG_MAX(best, left);
    }
    s->read += end - first;
    return best;
}

/* The column at which the diagonal enters a row. */
static size_t diagonal(const dungeon_grid *grid, size_t row) {
    return (size_t)((double)row * ((double)grid->cols / (double)grid->rows));
}

static bool find_witness(search *s, int64_t start) {
    const dungeon_grid *grid = &s->level->window;
    size_t first = 0, end = 1; /* the columns of `health` that are set */
    bool rich = false;
    s->health[0] = start;
    for (size_t row = 0; row < grid->rows; row++) {
        const size_t reach = rich ? s->narrow : s->corner, enters = diagonal(grid, row);
        /* The band narrows by a column a row, so that the best routes have time to drift in. */
        const size_t new_first = DG_MIN(enters - DG_MIN(enters, reach),
                                        first + 1 + enters - diagonal(grid, row - (row > 0)));
        size_t new_end = DG_MIN(DG_MAX(diagonal(grid, row + 1) + reach + 1, end), grid->cols);
        new_end = row + 1 == grid->rows ? grid->cols : new_end;
        first = DG_MAX(first, new_first);
        for (; end < new_end; end++)
            s->health[end] = DEAD;
        if (s->read + (end - first) > s->budget)
            return false;
        const size_t ahead = DG_MIN(row + 12, grid->rows - 1), there = diagonal(grid, ahead);
        __builtin_prefetch(dg_address(grid, ahead, there - DG_MIN(there, s->narrow)));
        __builtin_prefetch(dg_address(grid, ahead, DG_MIN(there + s->narrow + 1, grid->cols - 1)));
        const int64_t best = search_row(s, row, first, end);
        if (best == DEAD)
            return false;
        rich = best >= s->level->rules.floor + RICH * s->worst_loss;
    }
    return s->health[grid->cols - 1] != DEAD;
}

static void trace_back(const search *s, char *moves) {
    size_t row = s->level->window.rows - 1, col = s->level->window.cols - 1;
    const char right = *dg_right(s->level)->name, down = *dg_down(s->level)->name;
    while (row || col) {
        const bool from_left = s->from_left[s->rows[row].bits + col - s->rows[row].first];
        from_left ? col-- : row--;
        moves[row + col] = (char)(from_left ? right : down);
    }
}

/* Only native cells are tried, since any other could be bad and must be read to find out. */
bool dg_shortcut(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const uint64_t cells = (uint64_t)rows * cols;
    const dg_tuning *tuning = dg_tuning_of(level);
    if (cells < tuning->shortcut.least_cells || answer->needs.at || !dg_is_native(&level->window))
        return false;
    search s = {
        .level = level, .corner = tuning->shortcut.corner, .narrow = tuning->shortcut.narrow};
    s.budget = cells / tuning->shortcut.share + 3 * s.corner * s.corner;
    if (rows * (2 * (uint64_t)s.narrow + 1) + cols > s.budget)
        return false;
    answer->health = lower_bound(&s);
    bool proved = answer->health == DUNGEON_INFINITE;
    if (!proved) {
        s.health = dg_allocate(cols, sizeof *s.health);
        s.rows = answer->moves ? dg_allocate(rows, sizeof *s.rows) : NULL;
        s.from_left = answer->moves ? dg_allocate((size_t)s.budget, 1) : NULL;
        proved = s.health && (!answer->moves || (s.rows && s.from_left)) &&
                 find_witness(&s, answer->health);
        if (proved && answer->moves)
            trace_back(&s, answer->moves);
    }
    dg_count_read(level, s.read);
    free(s.health);
    free(s.rows);
    free(s.from_left);
    return proved;
}
