/* The front of read/: what the faces need beyond the public calls. */
#pragma once

#include "solve/solve.h"

/* In the order of dungeon_format. */
dg_names dg_format_name;

/* Takes a form's other names too, such as csv. */
bool dg_format_named(const char *name, dungeon_format *format);

/* Whether bytes that begin like this are neither text nor a binary form, so that more of them need
 * not be waited for. */
bool dg_is_foreign(dg_text start);

/* Makes *text UTF-8, in `room` if it was in another encoding, or fails if it is not text. */
dungeon_status dg_decode_text(dg_text *text, dg_spool *room, dungeon_error *error);

/* Whether the token begins as a number does, however it goes on. */
bool dg_starts_like_number(dg_text token);

size_t dg_grid_count(const dungeon_input *input);

/* Whether it was read through a legend. If it was drawn and is not huge, it has symbols: the
 * character of each cell. Otherwise those are NULL. */
bool dg_is_map(const dungeon_input *input);
const uint32_t *dg_input_symbols(const dungeon_input *input);

/* Ways to take a large input without holding it. */
typedef struct dg_intake {
    /* NULL, or rules from corner to corner. One large, regular grid is then solved as it is parsed,
     * if it is possible. The input has only notes then, and result->rows is not 0. */
    const dungeon_options *rules;
    dg_result *result;
    /* NULL, or is given a few thousand grids at a time, which are then forgotten. The last ones
     * stay in the input. So does a batch for which it returns false, and the reading ends there. */
    bool (*take_batch)(void *context, const dungeon_input *batch);
    void *context;
    /* NULL or, for an editor, is given each cell's text. `index` counts the cells of all grids, and
     * goes back to 0 if another reading is tried. A token lies in the caller's bytes if those are
     * UTF-8. In a map it is the cell's symbol, and empty where a short line was padded. */
    void (*see_cell)(void *context, size_t index, dg_text token);
    /* For tile numbers: one above the range of a cell, but with no more than 32 bits, is read as
     * the int32 with the same bits. That must be below -DG_FIRST_FLIP / 2, so no such number is -1.
     */
    bool takes_unsigned;
} dg_intake;

/* Tiled keeps the ways in which a tile is flipped in the top four of its number's 32 bits. */
enum { DG_FIRST_FLIP = 1 << 28 };

/* Like dungeon_read. */
dungeon_status dg_read_into(const dg_intake *intake, dg_text bytes,
                            const dungeon_read_options *options, dungeon_input **input,
                            dungeon_error *error);

/* How many grids came before those that the input or the batch holds. */
size_t dg_earlier_grids(const dungeon_input *input);

/* Whether its grids are alike and evenly spaced, as dungeon_health_many takes them. */
bool dg_is_stack(const dungeon_input *input);
