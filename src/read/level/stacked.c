/* Two maps with nothing between them are read as one, which can be beaten if either can. They are
 * known by their borders: one lies on the other, with a start and a goal on each side, and no
 * portal leads across. */
#include "read/reader.h"

static const dungeon_kind *kind_of(const dg_problem *p, size_t cell) {
    return &p->movement.kinds[p->movement.kind_of[cell]];
}

/* Whether a row is one unbroken wall, with nothing but spaces around it. */
static bool is_border(const dg_problem *p, size_t row) {
    size_t walls = 0, first = 0;
    for (size_t col = 0; col < p->grid.cols; col++) {
        const bool is_wall = dg_decode(&p->grid, row, col) == DUNGEON_WALL;
        first = walls ? first : col;
        if (is_wall ? col != first + walls : kind_of(p, row * p->grid.cols + col)->symbol != ' ')
            return false;
        walls += is_wall;
    }
    return walls > 2;
}

/* The last row that has a portal or a landing whose name also stands above `row`; or 0. */
static size_t follow_portals(const dg_problem *p, size_t row) {
    bool is_above[DUNGEON_MAX_KEY_NAMES] = {false};
    size_t last = 0;
    for (size_t i = 0; i < p->grid.rows * p->grid.cols; i++) {
        if (kind_of(p, i)->flags & (DUNGEON_PORTAL | DUNGEON_LANDING)) {
            is_above[kind_of(p, i)->portal] |= i / p->grid.cols < row;
            last = is_above[kind_of(p, i)->portal] ? i / p->grid.cols : last;
        }
    }
    return last;
}

dungeon_status dg_check_for_stacked_maps(const dg_problem *p, dungeon_error *error) {
    dungeon_movement drawn = {0}; /* its ends are in the order of the rows */
    dg_give_marks(p->input, p->index, &drawn);
    const bool is_from_text = p->line;
    if (!is_from_text || !drawn.starts || !drawn.goals || drawn.starts != p->movement.starts)
        return DUNGEON_OK;
    const size_t top = DG_MAX(drawn.starts[0].row, drawn.goals[0].row);
    const size_t bottom =
        DG_MIN(drawn.starts[drawn.start_count - 1].row, drawn.goals[drawn.goal_count - 1].row);
    for (size_t row = top + 1; row + 1 < bottom; row++) {
        if (!is_border(p, row) || !is_border(p, row + 1))
            continue;
        const size_t joined = follow_portals(p, row);
        if (joined < row)
            return DG_FAIL(error, DUNGEON_BAD_INPUT,
                           "this may be two maps, as rows %zu and %zu are walls with a start and a "
                           "goal on each side; put a blank line between them or, if it is one, "
                           "name its starts with %s",
                           row, row + 1, dg_remedy(p->options.spell, "from", NULL).text);
        row = joined;
    }
    return DUNGEON_OK;
}
