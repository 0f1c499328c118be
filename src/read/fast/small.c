/* Whole small grids of regular rows. Where there are many, a form would otherwise spend most of
 * its time on finding each one's start and reading its first row. */
#include "read/fast/chunk.h"

enum { MOST_BYTES = 1 << 16, GRIDS_PER_REPORT = 256 };

static size_t count_first_cells(const dg_row_shape *shape, dg_text text) {
    const char *end = memchr(text.at, dg_row_end(shape), dg_length(text));
    const char stops[] = {'[', shape->separator, '\0'};
    size_t count = 0;
    for (text.end = end ? end : text.at; dg_length(dg_take_word(&text, stops));)
        count++;
    return count;
}

static bool parse_with(dg_reader *reader, const dg_row_shape *shape, size_t cols) {
    reader->open.cols = cols;
    if (cols)
        dg_parse_rows(reader, shape, &reader->fast->chunk, shape->rows ? shape->rows : SIZE_MAX);
    reader->open.cols = 0;
    return reader->fast->chunk.rows;
}

dungeon_status dg_parse_small_grid(dg_reader *reader, const dg_row_shape *shape, dg_text text,
                                   dg_small_grid *grid) {
    grid->rows = 0;
    if (!dg_has_fast_path(reader) || dg_is_streaming(reader))
        return DUNGEON_OK;
    DG_TRY(dg_open_fast_path(reader));
    dg_chunk *chunk = &reader->fast->chunk;
    const dg_text head = dg_head_of(text, MOST_BYTES);
    if (dg_begin_chunk(chunk, head) != DUNGEON_OK)
        return DG_NO_MEMORY(reader->error);
    if (!parse_with(reader, shape, grid->cols) &&
        !parse_with(reader, shape, grid->cols = count_first_cells(shape, head)))
        return DUNGEON_OK;
    grid->rows = chunk->rows;
    grid->text = (dg_text){text.at, chunk->end};
    return DUNGEON_OK;
}

dungeon_status dg_add_small_grid(dg_reader *reader, const dg_row_shape *shape,
                                 const dg_small_grid *grid) {
    const dg_chunk *chunk = &reader->fast->chunk;
    dg_pass_rows(reader, shape, grid->text, grid->rows);
    reader->open.cols = grid->cols;
    reader->open.has_wall = chunk->has_wall;
    DG_TRY(dg_spool_append(&reader->input->cells, chunk->cells,
                           grid->rows * grid->cols * sizeof(int32_t), reader->error));
    if (++reader->fast->small_grids % GRIDS_PER_REPORT == 0)
        DG_TRY(dg_report_reading(reader, grid->text.end));
    return dg_end_grid(reader);
}
