/* The front of read/: what the faces need beyond the public calls, which is the names of the forms,
 * and ways to take more than memory holds. */
#pragma once

#include "base/base.h"

/* In the order of dungeon_format. */
dg_names dg_format_name;

/* Takes a form's other names too, such as csv. */
bool dg_format_named(const char *name, dungeon_format *format);

/* Whether bytes that begin like this are neither text nor a binary form, so that more of them need
 * not be waited for. */
bool dg_is_foreign(dg_text start);

/* Makes *text UTF-8, in `room` if it was in another encoding, or fails if it is not text. */
dungeon_status dg_decode_text(dg_text *text, dg_spool *room, dungeon_error *error);

/* Takes cells as they are read. Any of its functions may be NULL. */
typedef struct dg_sink {
    void *context;
    /* May be given one large grid of plain numbers in blocks of rows, the last block first, from
     * any thread but one at a time. The blocks count only if the input then holds no grid. A status
     * other than DUNGEON_OK ends the reading with that status. */
    dungeon_status (*take_rows)(void *context, const dungeon_grid *block);
    /* Is given a few thousand grids at a time, which are then forgotten. The last ones stay in the
     * input. So does a batch for which it returns false, and the reading ends there. */
    bool (*take_batch)(void *context, const dungeon_input *batch);
    /* For an editor: is given each cell's text. `index` counts the cells of all grids, and goes
     * back to 0 if another reading is tried. A token lies in the caller's bytes if those are UTF-8.
     * In a map it is the cell's symbol, and empty where a short line was padded. */
    void (*see_cell)(void *context, size_t index, dg_text token);
    /* A fault within one level does not end the reading: that level gets a `fault` in its origin,
     * and a grid that means nothing. What other commands only doubt in a note is a fault too. The
     * reading needs a dungeon_error, and no `take_rows`. */
    bool is_verifying;
} dg_sink;

/* Where a level came from. Its pointers last as long as its grid does. */
typedef struct dg_origin {
    const char *name;           /* its title, variable or key, safe to print; or NULL */
    size_t line;                /* where it begins, or 0 */
    const dungeon_error *fault; /* NULL, or why it cannot be read */
    bool is_map;                /* a drawing, or any grid with a legend */
    bool names_end[2];          /* by dg_end: the legend has an entry for a start, or a goal */
} dg_origin;

/* A grid of plain numbers has a name and a line only under `is_verifying`. */
dg_origin dg_origin_of(const dungeon_input *input, size_t index);

/* The notes on one level, then those on the whole input, then NULL. Under `is_verifying`,
 * dungeon_input_note gives only the latter; otherwise all notes count as on the whole input. */
const char *dg_level_note(const dungeon_input *input, size_t level, size_t index);

/* Like dungeon_read. */
dungeon_status dg_read_into(const dg_sink *sink, dg_text bytes, const dungeon_read_options *options,
                            dungeon_input **input, dungeon_error *error);
