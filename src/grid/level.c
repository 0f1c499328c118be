/* Makes a level of a caller's grid and options, and checks it. */
#include <float.h>
#include <inttypes.h>

#include "grid/level.h"

#define BAD(...) DG_FAIL(error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

/* Rounds the wall value as a cell of this type would hold it, or drops it if none can. */
static void settle_wall(dungeon_grid *grid) {
    double wall = grid->wall;
    /* The margin admits -3.4028235e38, the usual print of the float that marks missing data. */
    if (grid->type == DUNGEON_FLOAT32 && wall >= -FLT_MAX * 1.00000002 &&
        wall <= FLT_MAX * 1.00000002)
        grid->wall = (float)DG_MAX(-FLT_MAX, DG_MIN(wall, FLT_MAX));
    if (dg_is_native(grid) && !(wall >= INT32_MIN && wall <= INT32_MAX && wall == (int32_t)wall))
        grid->flags &= ~(unsigned)DUNGEON_HAS_WALL;
}

static dungeon_status adopt_grid(dungeon_grid *ours, const dungeon_grid *grid,
                                 dungeon_error *error) {
    if (!grid)
        return BAD("the grid is NULL");
    if (grid->size == sizeof *ours) {
        *ours = *grid;
    } else {
        *ours = dungeon_grid_of(NULL, DUNGEON_INT32, 0, 0);
        DG_TRY(dg_adopt(ours, sizeof *ours, grid, DG_SIZE_THROUGH(dungeon_grid, mask_col_stride),
                        "dungeon_grid_of", error));
    }
    if (!ours->rows || !ours->cols || !ours->cells)
        return BAD("the grid has no cells");
    if (ours->rows > DUNGEON_MAX_SIDE || ours->cols > DUNGEON_MAX_SIDE)
        return BAD("the grid is %zux%zu, but a side is 1 to %d", ours->rows, ours->cols,
                   DUNGEON_MAX_SIDE);
    if (!dungeon_type_size(ours->type))
        return BAD("%d is not a dungeon_type", (int)ours->type);
    if (ours->flags > (DUNGEON_HAS_WALL | DUNGEON_SWAPPED))
        return BAD("the grid's flags, %#x, hold an unknown one", ours->flags);
    if (ours->scale && ours->divisor < 1)
        return BAD("the grid's divisor is %" PRId64 ", but must be 1 or more", ours->divisor);
    if (ours->flags & DUNGEON_HAS_WALL)
        settle_wall(ours);
    return DUNGEON_OK;
}

dungeon_status dg_check_place(const dg_level *level, const char *name, dungeon_place place) {
    const dungeon_grid *grid = &level->grid;
    dungeon_error *error = level->error;
    if (place.row < grid->rows && place.col < grid->cols)
        return DUNGEON_OK;
    return BAD("the %s, %td,%td, is off the grid: rows are 0 to %zu and columns 0 to %zu", name,
               (ptrdiff_t)place.row, (ptrdiff_t)place.col, grid->rows - 1, grid->cols - 1);
}

/* Takes a movement's list of starts or goals, unless it is empty. */
static dungeon_status list_ends(dg_level *level, dg_end end, const dungeon_place *list,
                                size_t count) {
    dungeon_error *error = level->error;
    if (count && !list)
        return BAD("the movement counts %zu %ss, but their array is NULL", count, dg_end_name(end));
    if (count)
        level->ends[end] =
            (dg_ends){.list = list, .count = dg_roams(level) ? count : 1, .last = list[count - 1]};
    return DUNGEON_OK;
}

static dungeon_status check_ends(dg_level *level, dg_end end) {
    dg_ends *ends = &level->ends[end];
    ends->last = dg_without_last(&level->grid, ends->last);
    for (size_t i = 0; i + 1 < ends->count; i++)
        DG_TRY(dg_check_place(level, dg_end_name(end), dg_end_at(level, end, i)));
    return dg_check_place(level, dg_end_name(end), ends->last);
}

static dungeon_status check_for_classic_rule(const dg_level *level) {
    dungeon_error *error = level->error;
    if (!dg_must_roam(level))
        return DUNGEON_OK;
    const uint32_t flags = level->kinds.flags;
    return BAD("%s free movement, such as %s",
               flags & DG_PUZZLE     ? "keys, doors, locks and required cells take"
               : flags & DG_PASSAGES ? "portals, one-way cells and wide things take"
                                     : "a cost for each step takes",
               dg_remedy(level->spell, "directions", "4").text);
}

static dungeon_status adopt_movement(dg_level *level, const dungeon_movement *movement) {
    dungeon_error *error = level->error;
    dungeon_movement ours = dungeon_movement_defaults();
    DG_TRY(dg_adopt(&ours, sizeof ours, movement,
                    DG_SIZE_THROUGH(dungeon_movement, health_in_question),
                    "dungeon_movement_defaults", error));
    if (ours.directions != 2 && ours.directions != 4 && ours.directions != 8)
        return BAD("there are %zu directions, but there must be 2, 4 or 8", ours.directions);
    if ((unsigned)ours.repeat > DUNGEON_REPEAT_ALL)
        return BAD("%d is not a dungeon_repeat", (int)ours.repeat);
    if (ours.step < 0 || ours.step > DUNGEON_MAX_CELL)
        return BAD("the step is %" PRId64 ", but must be 0 to %d", ours.step, DUNGEON_MAX_CELL);
    level->rules.step = ours.step;
    level->work.health_in_question = ours.health_in_question;
    level->rules.directions = (unsigned)ours.directions;
    level->rules.repeat = ours.repeat;
    level->work.effort = ours.effort;
    level->kinds = (dg_kinds){.of_cell = ours.kind_of,
                              .table = ours.kinds,
                              .count = ours.kind_of ? ours.kind_count : 0,
                              .size = ours.kind_size,
                              .again = ours.again,
                              .key_names = ours.key_names};
    DG_TRY(dg_survey_kinds(level));
    if (!dg_roams(level))
        DG_TRY(check_for_classic_rule(level));
    if (level->kinds.required &&
        dg_is_same_place(level->ends[DG_GOAL].last, (dungeon_place){DUNGEON_LAST, DUNGEON_LAST}))
        level->ends[DG_GOAL].count = 0;
    DG_TRY(list_ends(level, DG_START, ours.starts, ours.start_count));
    return list_ends(level, DG_GOAL, ours.goals, ours.goal_count);
}

static size_t span(size_t from, size_t to) {
    return (from < to ? to - from : from - to) + 1;
}

static void cut_window(dg_level *level) {
    const dungeon_place corner = {level->grid.rows - 1, level->grid.cols - 1};
    const dungeon_place from = dg_roams(level) ? (dungeon_place){0, 0} : level->ends[DG_START].last,
                        to = dg_roams(level) ? corner : level->ends[DG_GOAL].last;
    level->origin = from;
    level->row_direction = to.row < from.row ? -1 : 1;
    level->col_direction = to.col < from.col ? -1 : 1;
    level->window = level->grid;
    dg_reorient(&level->window, from.row, from.col, level->row_direction, level->col_direction);
    level->window.rows = span(from.row, to.row);
    level->window.cols = span(from.col, to.col);
}

/* The fields are set one by one, as clearing them all first would show on a small grid. */
dungeon_status dg_make_level(dg_level *level, const dungeon_grid *grid,
                             const dungeon_options *options, dungeon_error *error) {
    dungeon_options adopted;
    DG_TRY(adopt_grid(&level->grid, grid, error));
    if (!options || options->size != sizeof *options) {
        adopted = dungeon_defaults();
        if (options)
            DG_TRY(dg_adopt(&adopted, sizeof adopted, options,
                            DG_SIZE_THROUGH(dungeon_options, peek), "dungeon_defaults", error));
        options = &adopted;
    }
    level->kinds = (dg_kinds){0};
    level->ends[DG_START] = (dg_ends){.count = 1, .last = {options->from_row, options->from_col}};
    level->ends[DG_GOAL] = (dg_ends){.count = 1, .last = {options->to_row, options->to_col}};
    level->rules = (dg_rules){.floor = options->floor, .cap = options->cap, .directions = 2};
    level->work = (dg_work){.method = options->method,
                            .threads = options->threads,
                            .progress = options->progress,
                            .peek = options->peek,
                            .context = options->context,
                            .cells_read = options->cells_read};
    level->error = error;
    level->spell = options->spell;
    level->tuning = NULL;
    level->observer = NULL;
    if (options->floor < -DUNGEON_MAX_CELL || options->floor > DUNGEON_MAX_CELL)
        return BAD("the floor is %" PRId64 ", but must be -%d to %d", options->floor,
                   DUNGEON_MAX_CELL, DUNGEON_MAX_CELL);
    if (options->cap < options->floor)
        return BAD("the cap, %" PRId64 ", is below the floor; it must be %" PRId64 " or more",
                   options->cap, options->floor);
    if (options->movement)
        DG_TRY(adopt_movement(level, options->movement));
    DG_TRY(check_ends(level, DG_START));
    DG_TRY(check_ends(level, DG_GOAL));
    cut_window(level);
    return DUNGEON_OK;
}

dg_level dg_classic_level(const dg_level *level) {
    dg_level classic = *level;
    classic.rules.directions = 2;
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        classic.ends[end] = (dg_ends){.count = 1, .last = dg_end_at(level, end, 0)};
    cut_window(&classic);
    return classic;
}

dungeon_place dg_end_at(const dg_level *level, dg_end end, size_t index) {
    const dg_ends *ends = &level->ends[end];
    return index + 1 == ends->count ? ends->last : dg_without_last(&level->grid, ends->list[index]);
}

dungeon_status dg_report_progress(const dg_level *level, double done) {
    if (level->work.progress && level->work.progress(done, level->work.context))
        return DG_FAIL(level->error, DUNGEON_CANCELLED, "cancelled");
    return DUNGEON_OK;
}
