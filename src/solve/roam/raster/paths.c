/* Dijkstra's method on a board, with losses alone or with gains too, and the route that its ways
 * spell. */
#include "solve/roam/raster/paths.h"

#include <inttypes.h>

dungeon_status dg_keep_needs(dg_paths *paths) {
    if (paths->needs)
        return DUNGEON_OK;
    paths->needs = dg_allocate(paths->board.size, sizeof *paths->needs);
    dg_prefer_huge_pages(paths->needs, paths->board.size * sizeof *paths->needs);
    return paths->needs ? DUNGEON_OK : DG_NO_MEMORY(paths->board.level->error);
}

void dg_close_paths(dg_paths *paths) {
    free(paths->board.cells);
    free(paths->board.marks);
    dg_spool_free(&paths->board.goals);
    free(paths->needs);
    free(paths->queue.entries);
    dg_spool_free(&paths->chargers);
    dg_spool_free(&paths->changes);
}

static void clear_paths(dg_paths *paths) {
    uint8_t *marks = paths->board.marks;
    for (size_t i = 0, size = paths->settled ? paths->board.size : 0; i < size; i++)
        marks[i] &= (uint8_t)~DG_WAY;
    paths->start = 0;
    paths->need = DUNGEON_INFINITE;
    dg_clear_buckets(&paths->queue);
    dg_spool_cut(&paths->chargers, 0);
    dg_spool_cut(&paths->changes, 0);
}

static inline void set_way(dg_board *board, uint32_t cell, unsigned way) {
    board->marks[cell] = (uint8_t)((board->marks[cell] & ~(unsigned)DG_WAY) | way);
}

/* Cells come off the queue from all over a large level, so each is fetched a turn ahead. `next`
 * is that of the entry that was just taken. */
DG_INLINE void prefetch_ahead(const dg_paths *paths, uint32_t next) {
    const dg_board *board = &paths->board;
    const dg_entry *entries = paths->queue.entries;
    if (!board->band_bits || !next)
        return;
    const uint32_t cell = entries[next].item;
    __builtin_prefetch(&entries[entries[next].next]);
    for (unsigned move = 0; move < 4; move++) {
        const uint32_t at = dg_neighbour(board, cell, move);
        __builtin_prefetch(board->marks + at);
        __builtin_prefetch(board->cells + at);
        if (paths->needs)
            __builtin_prefetch(paths->needs + at);
    }
}

/* Counts a cell whose neighbours are about to get ways. Now and then it reports progress. */
static inline dungeon_status count_settled(dg_paths *paths) {
    if (++paths->settled % (1 << 16))
        return DUNGEON_OK;
    return dg_report_progress(paths->board.level,
                              (double)(paths->settled % paths->board.size) / paths->board.size);
}

/* A cell costs the same from every side, so the first way that it gets is its best. Its need is the
 * floor plus its key in the queue, and so takes no table. */
dungeon_status dg_find_paths_by_losses(dg_paths *paths, bool everywhere) {
    const dg_board board = paths->board;
    dg_buckets *queue = &paths->queue;
    clear_paths(paths);
    for (size_t i = 0; i < DG_ITEM_COUNT(board.goals, uint32_t); i++) {
        const uint32_t goal = DG_ITEMS(board.goals, uint32_t)[i];
        board.marks[goal] |= DG_WAY_ENDS;
        dg_put_entry(queue, (uint64_t) - (int64_t)DG_MIN(board.cells[goal], 0), goal);
    }
    for (dg_entry at; dg_take_entry(queue, &at);) {
        if (paths->needs)
            paths->needs[at.item] = board.floor + (int64_t)at.key;
        if (DG_UNLIKELY(board.marks[at.item] & DG_IS_START) && !paths->start) {
            paths->start = at.item;
            paths->need = board.floor + (int64_t)at.key;
            if (!everywhere)
                break;
        }
        DG_TRY(count_settled(paths));
        prefetch_ahead(paths, at.next);
        for (unsigned moves = dg_open_moves(&board, at.item, DG_IS_GOAL | DG_WAY); moves;) {
            const unsigned move = dg_next_move(&moves);
            const uint32_t next = dg_neighbour(&board, at.item, move);
            board.marks[next] |= (uint8_t)(1 + dg_opposite(move));
            dg_put_entry(queue, at.key + (uint64_t)(board.step - DG_MIN(board.cells[next], 0)),
                         next);
        }
    }
    return queue->is_out_of_memory ? DG_NO_MEMORY(board.level->error) : DUNGEON_OK;
}

/* ---- Where gains repeat ----
 *
 * Count each cell's value less the cost of a step. A closed walk's sum is then half the sum of
 * cell[u] + cell[v] over its moves. So it can gain only if two neighbours sum above 0. On a board
 * every move can be undone, so stepping to and fro between those two gains as well. Call a gain
 * with such a neighbour a *charger*. If the knight can get on from a charger at all, he can do so
 * from the floor, by charging first. With one-way cells that fails, and graph/flood.c finds the
 * loops.
 *
 * Between chargers, the key 2 * need + cell never falls along a path, so Dijkstra's method works.
 * It runs in rounds: the first from the goals, and each later one from the chargers that the round
 * before it reached. No round loops once per point of health.
 *
 * A later round may point a cell towards a charger, although he must cross that cell the other way
 * once he has charged. So each way that is overwritten is logged, and as the route passes a
 * charger, the ways are put back as they were when that charger was reached. */

typedef struct charger {
    uint32_t cell;
    uint8_t way, partner; /* the way on, and the move to the neighbour that it charges with */
    int64_t need;         /* to go on by that way */
    size_t changes;       /* in the log when it was reached */
} charger;

typedef struct change {
    uint32_t cell;
    uint8_t way;
} change;

static uint64_t key_of(const dg_paths *paths, uint32_t cell) {
    return 2 * (uint64_t)(paths->needs[cell] - paths->board.floor) +
           (uint64_t)(int64_t)paths->board.cells[cell];
}

static int64_t gain_of_round(const dg_board *board, uint32_t cell, unsigned partner) {
    return (int64_t)board->cells[cell] + board->cells[dg_neighbour(board, cell, partner)] -
           2 * board->step;
}

bool dg_is_charger(const dg_board *board, uint32_t cell, uint8_t *partner) {
    int64_t best = 0;
    if (board->cells[cell] <= board->step)
        return false;
    for (unsigned moves = dg_open_moves(board, cell, DG_IS_GOAL); moves;) {
        const unsigned move = dg_next_move(&moves);
        const int64_t gain = gain_of_round(board, cell, move);
        if (gain > best) {
            best = gain;
            *partner = (uint8_t)move;
        }
    }
    return best;
}

/* The most health with which the cap lets him enter a charger, once he has made any move. */
static int64_t most_on_entering(const dg_board *board, uint32_t cell, unsigned partner) {
    return board->cap - board->step +
           DG_MIN(board->cells[dg_neighbour(board, cell, partner)] - board->step, 0);
}

static void offer_start(dg_paths *paths, uint32_t cell) {
    if ((paths->board.marks[cell] & DG_IS_START) && paths->needs[cell] < paths->need) {
        paths->start = cell;
        paths->need = paths->needs[cell];
    }
}

static dungeon_status improve(dg_paths *paths, uint32_t cell, unsigned way, int64_t need,
                              bool *is_for_starts) {
    dg_board *board = &paths->board;
    const change undo = {.cell = cell, .way = board->marks[cell] & DG_WAY};
    charger found = {.cell = cell, .way = (uint8_t)way, .need = need};
    if (undo.way && paths->chargers.used)
        DG_TRY(dg_spool_append(&paths->changes, &undo, sizeof undo, board->level->error));
    set_way(board, cell, way);
    paths->needs[cell] = need;
    if (!dg_is_charger(board, cell, &found.partner)) {
        if (need + board->step <= board->cap)
            dg_put_entry(&paths->queue, key_of(paths, cell), cell);
    } else if (need <= most_on_entering(board, cell, found.partner)) {
        found.changes = DG_ITEM_COUNT(paths->changes, change);
        set_way(board, cell, DG_WAY_CHARGES);
        paths->needs[cell] = board->floor;
        DG_TRY(dg_spool_append(&paths->chargers, &found, sizeof found, board->level->error));
    } else {
        *is_for_starts = true;
    }
    offer_start(paths, cell);
    return DUNGEON_OK;
}

/* What `next` needs to go on by `cell`, or DUNGEON_INFINITE if that is no less than it needs now.
 */
static inline int64_t better_need(const dg_paths *paths, uint32_t cell, uint32_t next) {
    const dg_board *board = &paths->board;
    const int64_t after = paths->needs[cell] + board->step,
                  need = DG_MAX(after - board->cells[next], board->floor);
    const bool is_better = !(board->marks[next] & DG_WAY) || need < paths->needs[next];
    return is_better && DG_MAX(after, need) <= board->cap ? need : DUNGEON_INFINITE;
}

/* Sets a bit in *for_starts for each move to a charger that only a start beside it can use. */
static inline dungeon_status improve_neighbours(dg_paths *paths, uint32_t cell,
                                                unsigned *for_starts) {
    for (unsigned moves = dg_open_moves(&paths->board, cell, DG_IS_GOAL); moves;) {
        const unsigned move = dg_next_move(&moves);
        const uint32_t next = dg_neighbour(&paths->board, cell, move);
        const int64_t need = better_need(paths, cell, next);
        bool is_for_starts = false;
        if (need != DUNGEON_INFINITE)
            DG_TRY(improve(paths, next, 1 + dg_opposite(move), need, &is_for_starts));
        *for_starts |= (unsigned)is_for_starts << move;
    }
    return count_settled(paths);
}

/* A charger's need may be more than the cap lets him bring back from its loop. A knight who starts
 * next to it has paid one step less, and so may still have enough. Its neighbours get ways for that
 * case alone. */
static dungeon_status reach_neighbours(dg_paths *paths, uint32_t cell) {
    unsigned for_starts = 0;
    DG_TRY(improve_neighbours(paths, cell, &for_starts));
    while (for_starts)
        DG_TRY(improve_neighbours(
            paths, dg_neighbour(&paths->board, cell, dg_next_move(&for_starts)), &(unsigned){0}));
    return DUNGEON_OK;
}

static dungeon_status finish_round(dg_paths *paths, int64_t enough) {
    for (dg_entry at; paths->need > enough && dg_take_entry(&paths->queue, &at);) {
        prefetch_ahead(paths, at.next);
        if (at.key == key_of(paths, at.item))
            DG_TRY(reach_neighbours(paths, at.item));
    }
    dg_clear_buckets(&paths->queue);
    return paths->queue.is_out_of_memory ? DG_NO_MEMORY(paths->board.level->error) : DUNGEON_OK;
}

dungeon_status dg_find_paths_with_gains(dg_paths *paths, int64_t enough) {
    dg_board *board = &paths->board;
    clear_paths(paths);
    DG_TRY(dg_keep_needs(paths));
    for (size_t i = 0; i < DG_ITEM_COUNT(board->goals, uint32_t); i++) {
        const uint32_t goal = DG_ITEMS(board->goals, uint32_t)[i];
        set_way(board, goal, DG_WAY_ENDS);
        paths->needs[goal] = board->floor - DG_MIN(board->cells[goal], 0);
        if (paths->needs[goal] > board->cap)
            continue;
        offer_start(paths, goal);
        DG_TRY(reach_neighbours(paths, goal));
    }
    DG_TRY(finish_round(paths, enough));
    for (size_t next = 0; paths->need > enough && next < DG_ITEM_COUNT(paths->chargers, charger);) {
        for (const size_t end = DG_ITEM_COUNT(paths->chargers, charger); next < end; next++)
            DG_TRY(reach_neighbours(paths, DG_ITEMS(paths->chargers, charger)[next].cell));
        DG_TRY(finish_round(paths, enough));
    }
    return DUNGEON_OK;
}

/* Puts the ways back as they were when a charger was reached. The route meets the chargers in the
 * opposite order to that in which they were reached, so the later ones are forgotten. */
static charger go_back_to(dg_paths *paths, uint32_t cell) {
    const charger *chargers = DG_ITEMS(paths->chargers, charger);
    size_t index = DG_ITEM_COUNT(paths->chargers, charger) - 1;
    while (chargers[index].cell != cell)
        index--;
    const charger found = chargers[index];
    for (size_t i = DG_ITEM_COUNT(paths->changes, change); i > found.changes; i--) {
        const change undo = DG_ITEMS(paths->changes, change)[i - 1];
        set_way(&paths->board, undo.cell, undo.way);
    }
    set_way(&paths->board, cell, found.way);
    dg_spool_cut(&paths->changes, found.changes * sizeof(change));
    dg_spool_cut(&paths->chargers, index * sizeof(charger));
    return found;
}

dungeon_status dg_add_loop(const dg_board *board, uint32_t cell, unsigned partner, int64_t *wanted,
                           dg_spool *route) {
    const int64_t gain = gain_of_round(board, cell, partner), rounds = (*wanted + gain - 1) / gain;
    const char *there = dg_moves[partner].name, *back = dg_moves[dg_opposite(partner)].name;
    const dg_words loop = rounds > 1 ? dg_words_of("(%s%s)*%" PRId64, there, back, rounds)
                                     : dg_words_of("%s%s", there, back);
    *wanted = rounds * gain;
    return dg_spool_append(route, loop.text, strlen(loop.text), board->level->error);
}

dungeon_status dg_trace_path(dg_paths *paths, dg_spool *route) {
    dg_board *board = &paths->board;
    int64_t health = paths->need; /* on entering the cell */
    for (uint32_t cell = paths->start; !(board->marks[cell] & DG_IS_GOAL);) {
        if ((board->marks[cell] & DG_WAY) == DG_WAY_CHARGES) {
            const charger c = go_back_to(paths, cell);
            int64_t gain = c.need - health;
            if (gain > 0) {
                DG_TRY(dg_add_loop(board, cell, c.partner, &gain, route));
                health = DG_MIN(health + gain, most_on_entering(board, cell, c.partner));
            }
        }
        const unsigned move = (board->marks[cell] & DG_WAY) - 1U;
        const char *name = dg_moves[move].name;
        DG_TRY(dg_spool_append(route, name, strlen(name), board->level->error));
        health = DG_MIN(health + board->cells[cell], board->cap) - board->step;
        cell = dg_neighbour(board, cell, move);
    }
    return DUNGEON_OK;
}
