/* Checks a caller's grid and options, and cuts out the window between the start and the goal. */
#include <float.h>
#include <inttypes.h>

#include "grid/cells.h"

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

static dungeon_status settle_end(const char *name, size_t *row, size_t *col,
                                 const dungeon_grid *grid, dungeon_error *error) {
    *row = *row == DUNGEON_LAST ? grid->rows - 1 : *row;
    *col = *col == DUNGEON_LAST ? grid->cols - 1 : *col;
    if (*row < grid->rows && *col < grid->cols)
        return DUNGEON_OK;
    return BAD("the %s, %zu,%zu, is off the grid: rows are 0 to %zu and columns 0 to %zu", name,
               *row, *col, grid->rows - 1, grid->cols - 1);
}

static dungeon_status adopt_options(dungeon_options *ours, const dungeon_options *options,
                                    const dungeon_grid *grid, dungeon_error *error) {
    if (options && options->size == sizeof *ours) {
        *ours = *options;
    } else {
        *ours = dungeon_defaults();
        if (options)
            DG_TRY(dg_adopt(ours, sizeof *ours, options,
                            offsetof(dungeon_options, cells_read) + sizeof(uint64_t *),
                            "dungeon_defaults", error));
    }

    if (ours->floor < -DUNGEON_MAX_CELL || ours->floor > DUNGEON_MAX_CELL)
        return BAD("the floor is %" PRId64 ", but must be -%d to %d", ours->floor, DUNGEON_MAX_CELL,
                   DUNGEON_MAX_CELL);
    if (ours->cap < ours->floor)
        return BAD("the cap, %" PRId64 ", is below the floor; it must be %" PRId64 " or more",
                   ours->cap, ours->floor);
    DG_TRY(settle_end("start", &ours->from_row, &ours->from_col, grid, error));
    return settle_end("goal", &ours->to_row, &ours->to_col, grid, error);
}

static size_t span(size_t from, size_t to) {
    return (from < to ? to - from : from - to) + 1;
}

dungeon_status dg_problem_init(dg_problem *problem, const dungeon_grid *grid,
                               const dungeon_options *options, dungeon_error *error) {
    dungeon_grid *window = &problem->grid;
    const dungeon_options *rules = &problem->options;

    DG_TRY(adopt_grid(window, grid, error));
    DG_TRY(adopt_options(&problem->options, options, window, error));
    problem->movement = (dungeon_movement){.directions = 2};
    problem->origin = (dungeon_place){rules->from_row, rules->from_col};
    problem->whole_rows = window->rows;
    problem->whole_cols = window->cols;
    problem->row_direction = rules->to_row < rules->from_row ? -1 : 1;
    problem->col_direction = rules->to_col < rules->from_col ? -1 : 1;
    dg_reorient(window, rules->from_row, rules->from_col, problem->row_direction,
                problem->col_direction);
    window->rows = span(rules->from_row, rules->to_row);
    window->cols = span(rules->from_col, rules->to_col);
    problem->tuning = NULL;
    problem->observer = NULL;

    problem->error = error;
    return DUNGEON_OK;
}

static dungeon_status check_ends(const dg_problem *problem, const char *name,
                                 const dungeon_place *ends, size_t count) {
    dungeon_error *error = problem->error;
    if (count && !ends)
        return BAD("the movement counts %zu %ss, but their array is NULL", count, name);
    for (size_t i = 0; i < count; i++) {
        dungeon_place end = ends[i];
        DG_TRY(settle_end(name, &end.row, &end.col, &problem->grid, error));
    }
    return DUNGEON_OK;
}

dungeon_options dg_with_last_ends(dungeon_options options, const dungeon_movement *movement) {
    if (movement->start_count) {
        options.from_row = movement->starts[movement->start_count - 1].row;
        options.from_col = movement->starts[movement->start_count - 1].col;
    }
    if (movement->goal_count) {
        options.to_row = movement->goals[movement->goal_count - 1].row;
        options.to_col = movement->goals[movement->goal_count - 1].col;
    }
    return options;
}

dungeon_status dg_problem_init_moving(dg_problem *problem, const dungeon_grid *grid,
                                      const dungeon_options *options,
                                      const dungeon_movement *movement, dungeon_error *error) {
    dungeon_movement ours = dungeon_movement_defaults();
    if (movement)
        DG_TRY(dg_adopt(&ours, sizeof ours, movement, DG_SIZE_THROUGH(dungeon_movement, again),
                        "dungeon_movement_defaults", error));
    if (!movement || ours.directions == 2)
        return dg_problem_init(problem, grid, options, error);

    if (ours.directions != 4 && ours.directions != 8)
        return BAD("there are %zu directions, but free movement has 4 or 8", ours.directions);
    if (!dg_repeat_name(ours.repeat))
        return BAD("%d is not a dungeon_repeat", (int)ours.repeat);
    DG_TRY(dg_problem_init(problem, grid, NULL, error)); /* so the window is the whole grid */
    DG_TRY(adopt_options(&problem->options, options, &problem->grid, error));
    if (problem->options.method != DUNGEON_AUTO)
        return BAD("a method can be chosen only with 2 directions: each relies on the knight never "
                   "coming back");
    problem->movement = ours;
    DG_TRY(check_ends(problem, "start", ours.starts, ours.start_count));
    return check_ends(problem, "goal", ours.goals, ours.goal_count);
}

size_t dg_end_count(const dg_problem *problem, dg_end kind) {
    return DG_MAX(kind == DG_START ? problem->movement.start_count : problem->movement.goal_count,
                  1);
}

dungeon_place dg_end_at(const dg_problem *problem, dg_end kind, size_t index) {
    const dungeon_options *rules = &problem->options;
    const dungeon_movement *movement = &problem->movement;
    if (kind == DG_START && !movement->start_count)
        return (dungeon_place){rules->from_row, rules->from_col};
    if (kind == DG_GOAL && !movement->goal_count)
        return (dungeon_place){rules->to_row, rules->to_col};
    const dungeon_place end = (kind == DG_START ? movement->starts : movement->goals)[index];
    return (dungeon_place){DG_MIN(end.row, problem->whole_rows - 1),
                           DG_MIN(end.col, problem->whole_cols - 1)};
}

const char *dg_repeat_name(size_t repeat) {
    return repeat <= DUNGEON_REPEAT_ALL ? (const char *[]){"none", "losses", "all"}[repeat] : NULL;
}

dungeon_status dg_read_cell(const dg_problem *problem, size_t row, size_t col, int64_t *value) {
    const int64_t cell = dg_decode(&problem->grid, row, col);
    if (cell == DG_BAD_CELL)
        return DG_FAIL(problem->error, DUNGEON_BAD_CELL, "cell %zu,%zu %s",
                       dg_whole_row(problem, row), dg_whole_col(problem, col),
                       dg_why_bad(&problem->grid, row, col).text);
    *value = cell;
    return DUNGEON_OK;
}

dungeon_status dungeon_cell(const dungeon_grid *grid, size_t row, size_t col, int64_t *value,
                            dungeon_error *error) {
    if (!value)
        return BAD("value is NULL");
    dg_problem problem;
    DG_TRY(dg_problem_init(&problem, grid, NULL, error));
    DG_TRY(settle_end("cell", &row, &col, &problem.grid, error));
    return dg_read_cell(&problem, row, col, value);
}

dungeon_status dg_check_cells(const dg_problem *problem) {
    const dungeon_grid *grid = &problem->grid;
    if (dg_is_native(grid))
        return DUNGEON_OK;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++)
            DG_TRY(dg_read_cell(problem, row, col, &(int64_t){0}));
        DG_TRY(dg_report_progress(problem, 0));
    }
    return DUNGEON_OK;
}

dungeon_status dg_report_progress(const dg_problem *problem, double done) {
    const dungeon_options *options = &problem->options;
    if (options->progress && options->progress(done, options->context))
        return DG_FAIL(problem->error, DUNGEON_CANCELLED, "cancelled");
    return DUNGEON_OK;
}
