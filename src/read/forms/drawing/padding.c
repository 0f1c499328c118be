/* A line that is shorter than its map is padded with spaces. That is harmless outside the walls,
 * but a row that was cut by mistake would open them. */
#include "read/forms/drawing/drawing.h"

enum { WALL, OPEN, SPACE, PADDING, FLOODED };

static char take_class(const dg_drawing *d, dg_drawn_row *row) {
    dg_glyph cell;
    if (!dg_take_drawn_cell(d, row, &cell))
        return PADDING;
    if (cell.symbol == ' ' || (cell.symbol == 0xa0 && !dg_named_meaning(d->reader, cell.symbol)))
        return SPACE;
    return dg_meaning_of_symbol(d->reader, cell.symbol)->value == DG_INT32_WALL ? WALL : OPEN;
}

/* Floods the spaces that are joined to one cell. Returns an open cell beside them, or SIZE_MAX. */
static size_t flood(const dg_drawing *d, char *cells, size_t *stack, size_t first) {
    size_t count = 0;
    cells[stack[count++] = first] = FLOODED;
    while (count) {
        const size_t at = stack[--count], row = at / d->cols, col = at % d->cols;
        const size_t beside[] = {col ? at - 1 : at, col + 1 < d->cols ? at + 1 : at,
                                 row ? at - d->cols : at,
                                 row + 1 < d->row_count ? at + d->cols : at};
        for (size_t i = 0; i < DG_COUNT(beside); i++) {
            if (cells[beside[i]] == OPEN)
                return beside[i];
            if (cells[beside[i]] == SPACE || cells[beside[i]] == PADDING)
                cells[stack[count++] = beside[i]] = FLOODED;
        }
    }
    return SIZE_MAX;
}

dungeon_status dg_check_padding(const dg_drawing *d) {
    const size_t cols = DG_MAX(d->cols, 1), count = d->row_count * cols;
    DG_FREED char *cells = NULL;
    DG_FREED size_t *stack = NULL;
    DG_TRY(DG_NEW(cells, count, d->reader->error));
    DG_TRY(DG_NEW(stack, count, d->reader->error));
    for (size_t i = 0; i < d->row_count; i++) {
        dg_drawn_row row = d->rows[i];
        for (size_t col = 0; col < cols; col++)
            cells[i * cols + col] = take_class(d, &row);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t open = cells[i] == PADDING ? flood(d, cells, stack, i) : SIZE_MAX;
        if (open != SIZE_MAX)
            return DG_REFUSE(d->reader, d->rows[i / cols].text.end,
                             "this line has %zu of the map's %zu columns, and the gap reaches the "
                             "cell at %zu,%zu; fill it in, or say what a space is with %s or %s",
                             i % cols, cols, open / cols, open % cols,
                             DG_REMEDY(d->reader, "legend", "space=0"),
                             DG_REMEDY(d->reader, "legend", "space=wall"));
    }
    return DUNGEON_OK;
}
