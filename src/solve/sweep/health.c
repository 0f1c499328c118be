/* The sweep method, for the health and the table. */
#include "solve/sweep/sweep.h"

#include "solve/sweep/choice.h"
#include "solve/sweep/strip.h"

/* A window's table as the view counts its cells. */
static dg_needs turn_needs(const dg_level *level, const dg_view *view, dg_needs needs) {
    const dg_needs last = dg_needs_from(needs, level->window.rows - 1, level->window.cols - 1);
    return (dg_needs){.at = last.at,
                      .row_step = -(view->transposed ? needs.col_step : needs.row_step),
                      .col_step = -(view->transposed ? needs.row_step : needs.col_step)};
}

dungeon_status dg_sweep(const dg_level *level, dg_answer *answer) {
    if (answer->moves)
        return dg_sweep_route(level, answer);

    const dg_keeping keeping = answer->needs.at ? DG_KEEPS_NEEDS : DG_KEEPS_NOTHING;
    dg_view view;
    dg_view_init(&view, level, dg_is_better_transposed(&level->window, keeping));
    dg_tile whole = dg_whole_tile(&view);
    const dg_lane_layout *padded =
        keeping ? NULL : dg_choose_padded_layout(&view, dg_tuning_of(level));
    if (padded && dg_solve_small(&view, padded, &answer->health)) {
        dg_count_read(level, whole.rect.rows * whole.rect.cols);
        return DUNGEON_OK;
    }
    whole.record.needs = turn_needs(level, &view, answer->needs);
    DG_TRY(dg_sweep_rect(level, &view, &whole));
    answer->health = dg_need_of(&view, whole.corner);
    return DUNGEON_OK;
}

dungeon_status dg_auto(const dg_level *level, dg_answer *answer) {
    return dg_shortcut(level, answer) ? DUNGEON_OK : dg_sweep(level, answer);
}
