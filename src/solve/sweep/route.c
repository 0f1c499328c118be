/* A route in little memory. A small or thin rectangle is solved once, keeping a bit for each cell's
 * turn. Of any other, the sweep keeps the slack on the borders of its tiles. Then only the tiles
 * that the route crosses are solved again in the same way, each from the cell where the route
 * enters it. */
#include <stdlib.h>

#include "solve/sweep/choice.h"
#include "solve/sweep/sweep.h"
#include "solve/sweep/wavefront.h"

typedef struct walker {
    const dg_level *level;
    const dg_view *view;
    size_t row, col;  /* where the knight is, in the view */
    char *moves;      /* all sideways, until he has made them */
    char downwards;   /* the other letter */
    int64_t at_start; /* the start's slack, once it is known */
} walker;

static size_t count_moves(const walker *w) {
    return w->view->grid.rows - 1 - w->row + w->view->grid.cols - 1 - w->col;
}

static void note_slack(walker *w, int64_t slack) {
    if (!count_moves(w))
        w->at_start = slack;
}

/* Whether the knight is in a rectangle that he entered at its far corner, with moves to make. */
static bool is_walking(const walker *w, dg_rect rect) {
    return w->at_start >= 0 && w->row >= rect.row && w->col >= rect.col && (w->row || w->col);
}

/* Of a row's first `count` cells, how many are left when he has gone sideways as far as he does. */
static size_t follow_row(const uint8_t *turns, size_t count) {
    size_t byte = (count - 1) / 8;
    unsigned down = ~turns[byte] & 0xffU >> (-count % 8);
    while (!down && byte)
        down = ~turns[--byte] & 0xffU;
    return down ? 8 * byte + 32 - (size_t)__builtin_clz(down) : 0;
}

static void follow_turns(walker *given, const dg_tile *tile) {
    walker w = *given; /* which no move can alias */
    const dg_rect rect = tile->rect;
    while (is_walking(&w, rect)) {
        const uint8_t *turns = dg_cell_record_from(tile->record, w.row - rect.row, 0).turns;
        /* The edges do not trust the turns, in case the cells have changed since the first pass. */
        const size_t left =
            DG_MAX(w.row ? follow_row(turns, w.col - rect.col + 1) : 0, (size_t)!rect.col);
        w.col = rect.col + left - 1;
        if (left && w.row) {
            w.moves[count_moves(&w)] = w.downwards;
            w.row--;
        }
    }
    *given = w;
}

static dungeon_status walk_by_turns(walker *w, dg_tile tile) {
    uint8_t few[2048];
    const size_t pitch = dg_ceil_div(tile.rect.cols, 8), bytes = pitch * tile.rect.rows;
    DG_FREED uint8_t *many = bytes > sizeof few ? malloc(bytes) : NULL;
    if (bytes > sizeof few && !many)
        return DG_NO_MEMORY(w->level->error);
    tile.record = (dg_cell_record){.turns = many ? many : few, .pitch = pitch};
    DG_TRY(dg_sweep_rect(w->level, w->view, &tile));
    note_slack(w, tile.corner);
    follow_turns(w, &tile);
    return DUNGEON_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): each level has smaller tiles, so there are only a few
static dungeon_status walk(walker *w, const dg_tile *whole) {
    const dg_rect rect = whole->rect;
    const dg_rect size = dg_choose_route_tile(rect, dg_tuning_of(w->level));
    if (!size.rows)
        return walk_by_turns(w, *whole);
    DG_OWNED(dg_free_tiling) dg_tiling tiling = dg_choose_tiling(w->level, whole);
    tiling.tile_rows = size.rows;
    tiling.tile_cols = DG_MIN(tiling.tile_cols, size.cols);
    tiling.keep_tops = tiling.keep_fars = true;
    DG_TRY(dg_sweep_tiles(w->level, w->view, &tiling));
    note_slack(w, tiling.whole.corner);
    while (is_walking(w, rect)) {
        dg_tile tile = dg_tile_at(&tiling, (w->row - rect.row) / tiling.tile_rows,
                                  (w->col - rect.col) / tiling.tile_cols);
        tile.rect.rows = w->row - tile.rect.row + 1;
        tile.rect.cols = w->col - tile.rect.col + 1;
        tile.top = tile.far = NULL;
        DG_TRY(walk(w, &tile));
        DG_TRY(dg_report_progress(w->level, 1));
    }
    return DUNGEON_OK;
}

dungeon_status dg_sweep_route(const dg_level *level, dg_answer *answer) {
    dg_view view;
    dg_view_init(&view, level, dg_is_better_transposed(&level->window, DG_KEEPS_TURNS));
    const char right = *dg_right(level)->name, down = *dg_down(level)->name;
    walker w = {.level = level,
                .view = &view,
                .row = view.grid.rows - 1,
                .col = view.grid.cols - 1,
                .moves = memset(answer->moves, view.transposed ? down : right, dg_distance(level)),
                .downwards = (char)(view.transposed ? right : down),
                .at_start = DG_DEAD};
    dg_tile whole = dg_whole_tile(&view);
    DG_TRY(walk(&w, &whole));
    answer->health = dg_need_of(&view, w.at_start);
    return DUNGEON_OK;
}
