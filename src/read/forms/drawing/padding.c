/* A line that is shorter than its map is padded with spaces. That is harmless outside the walls,
 * but a row that was cut by mistake would open them. */
#include <stdlib.h>

#include "read/forms/drawing/drawing.h"

enum { WALL, OPEN, SPACE, PADDING, FLOODED };

static char class_of(const dg_reader *reader, dg_glyph cell) {
    const dg_meaning *m = dg_meaning_of_symbol(reader, cell.symbol);
    if (cell.symbol == ' ' || (cell.symbol == 0xa0 && !dg_named_meaning(reader, cell.symbol)))
        return SPACE;
    return !m || m->value == DG_INT32_WALL ? WALL : OPEN; /* one without a meaning is refused */
}

static void classify(const dg_reader *reader, const dg_drawing *d, char *cells) {
    for (size_t i = 0; i < d->row_count; i++) {
        dg_drawn_row row = d->rows[i];
        for (size_t col = 0; col < d->cols; col++) {
            dg_glyph cell;
            *cells++ =
                (char)(dg_take_drawn_cell(d, &row, &cell) ? class_of(reader, cell) : PADDING);
        }
    }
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

dungeon_status dg_check_padding(const dg_reader *reader, const dg_drawing *d) {
    const size_t cols = DG_MAX(d->cols, 1), count = d->row_count * cols;
    char *cells = calloc(count, 1);
    size_t *stack = dg_allocate(count, sizeof *stack);
    dungeon_status status = cells && stack ? DUNGEON_OK : DG_NO_MEMORY(reader->error);
    if (status == DUNGEON_OK)
        classify(reader, d, cells);
    for (size_t i = 0; i < count && status == DUNGEON_OK; i++) {
        const size_t open = cells[i] == PADDING ? flood(d, cells, stack, i) : SIZE_MAX;
        if (open != SIZE_MAX)
            status = DG_REFUSE(reader, d->rows[i / cols].text.end,
                               "this line has %zu of the map's %zu columns, and the gap reaches "
                               "the cell at %zu,%zu; fill it in, or say what a space is with %s "
                               "or %s",
                               i % cols, cols, open / cols, open % cols,
                               DG_REMEDY(reader, "legend", "space=0"),
                               DG_REMEDY(reader, "legend", "space=wall"));
    }
    free(cells);
    free(stack);
    return status;
}
