/* Prints grids into memory. */
#include "support/reading.h"

#include <stdio.h>
#include <stdlib.h>

#include "grid/cells.h"

static void print_grid(FILE *out, const dungeon_grid *grid) {
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        const int64_t cell = dg_decode(grid, i / grid->cols, i % grid->cols);
        fputs(!i ? "" : i % grid->cols ? " " : "/", out);
        if (cell == DUNGEON_WALL || cell == DG_BAD_CELL)
            fputc(cell == DUNGEON_WALL ? 'X' : '?', out);
        else
            fprintf(out, "%lld", (long long)cell);
    }
}

reading read_as_text(const char *bytes, size_t size, const dungeon_read_options *options,
                     size_t chunk_bytes, dg_isa isa) {
    reading result = {0};
    dg_reader reader;
    dungeon_error error;
    dg_printout printout;
    char *copy = memcpy(malloc(size ? size : 1), bytes, size);
    FILE *out = dg_open_printout(&printout);
    result.status =
        dg_open_reader(&reader, (dg_text){copy, copy + size}, options, dg_forms, &error);
    reader.chunk_bytes = chunk_bytes;
    reader.isa = isa;
    if (result.status == DUNGEON_OK)
        result.status = dg_read_all(&reader);
    if (result.status != DUNGEON_OK) {
        fprintf(out, "%zu:%zu: %s\n%s", error.line, error.column, error.message, error.excerpt);
    } else {
        for (size_t i = 0; dungeon_input_grid(reader.input, i); i++) {
            fputs(i ? " | " : "", out);
            print_grid(out, dungeon_input_grid(reader.input, i));
        }
        char *end = result.notes;
        for (size_t i = 0; dungeon_input_note(reader.input, i); i++)
            end += sprintf(end, "%s\n", dungeon_input_note(reader.input, i));
    }
    dg_close_printout(&printout);
    result.grids = printout.text;
    dg_close_reader(&reader);
    free(copy);
    return result;
}

bool same_reading(const reading *a, const reading *b) {
    return a->status == b->status && !strcmp(a->grids, b->grids) && !strcmp(a->notes, b->notes);
}
