/* The front of read/: what the faces need beyond the public calls, which is the settings, where
 * each level came from, and ways to take more than memory holds. */
#pragma once

#include "base/base.h"

/* Whether bytes that begin like this are neither text nor a binary form, so that more of them need
 * not be waited for. */
bool dg_is_foreign(dg_text start);

/* Whether it has the marks of a file of Tiled or LDtk, which only the file layer reads. */
bool dg_is_editors(dg_text text);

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
    /* A fault within one level does not end the reading: that level gets a grid that means nothing,
     * and dg_pose fails on it with that fault. What other commands only doubt in a note is a fault
     * too. The reading needs a dungeon_error, and no `take_rows`. */
    bool is_verifying;
    /* For an editor: NULL, or an open array. Once a map is read, it gets an object for each symbol
     * or tile that has a meaning of its own; of a range, the first. Of two, the later counts. */
    dg_json *entries;
} dg_sink;

/* Whether its levels are maps: drawings, or any grids with a legend. */
bool dg_holds_maps(const dungeon_input *input);

/* The notes on one level, then those on the whole input, then NULL. Under `is_verifying`,
 * dungeon_input_note gives only the latter; otherwise all notes count as on the whole input. */
const char *dg_level_note(const dungeon_input *input, size_t level, size_t index);

/* For an editor: adds to an open object how the input was read. `decimal` is the mark that began
 * its fractions, and `file` has each setting of its level file, as the text that would give it. */
void dg_put_how_read(dg_json *json, const dungeon_input *input);

/* Like dungeon_read. */
dungeon_status dg_read_into(const dg_sink *sink, dg_text bytes, const dungeon_read_options *options,
                            dungeon_input **input, dungeon_error *error);

/* ---- Settings: what an option, a line of a level file, a keyword or a field says of a level ----
 */

/* Those up to DG_LAST_LISTED_SETTING keep a list. The first two are in the order of dg_end. */
typedef enum dg_setting_id {
    DG_SET_FROM,
    DG_SET_TO,
    DG_SET_NAME,
    DG_SET_LEGEND,
    DG_SET_WALL,
    DG_SET_SCALE,
    DG_LAST_LISTED_SETTING = DG_SET_SCALE,
    DG_SET_FLOOR,
    DG_SET_CAP,
    DG_SET_HEALTH,
    DG_SET_DIRECTIONS,
    DG_SET_REPEAT,
    DG_SET_STEP,
    DG_SET_EFFORT,
    DG_SET_FORMAT,
    DG_SET_DECIMAL,
    DG_SET_HEADER,
    DG_SET_INDEX,
    DG_SET_JOIN,
    DG_SETTING_COUNT
} dg_setting_id;

typedef struct dg_settings {
    dungeon_speller *spell; /* for messages; all else starts zeroed */
    unsigned version;       /* of the level file that holds them, or 0 */
    uint32_t given;         /* a bit for each setting */
    /* A number, the index of a choice, or how many places the last value held. */
    int64_t numbers[DG_SETTING_COUNT];
    int64_t divisor;                            /* of the scale */
    dg_spool lists[DG_LAST_LISTED_SETTING + 1]; /* of dungeon_place, or a string */
} dg_settings;

typedef struct dg_setting {
    const char *name;
    const char *value; /* what help calls its value; NULL for a switch, which is yes or no */
    const char *help;  /* with its default */
    dungeon_status (*parse)(dg_settings *s, dg_setting_id id, dg_text value, dungeon_error *error);
    int64_t least, most; /* of a whole number */
    dg_names *choices;   /* NULL, or all its values */
    bool is_for_reading; /* it says how bytes become cells; the others are rules */
    bool may_repeat;     /* a second value adds to the first, and does not replace it */
} dg_setting;

extern const dg_setting dg_all_settings[DG_SETTING_COUNT];
dg_names dg_setting_name;

/* DG_SETTING_COUNT if there is none of that name. */
dg_setting_id dg_find_setting(dg_text name);

/* Ends with DUNGEON_OK, DUNGEON_BAD_ARGUMENT or DUNGEON_NO_MEMORY. A switch with no value is yes,
 * and no-header is short for header no. */
dungeon_status dg_set(dg_settings *s, dg_text name, dg_text value, dungeon_error *error);

/* The same for a face that has a number already, or the place of a start or a goal. */
dungeon_status dg_set_number(dg_settings *s, dg_setting_id id, int64_t number,
                             dungeon_error *error);
dungeon_status dg_set_place(dg_settings *s, dg_setting_id id, int64_t row, int64_t col,
                            dungeon_error *error);

static inline bool dg_is_given(const dg_settings *s, dg_setting_id id) {
    return s->given >> id & 1;
}

/* The options that read as they say. Those borrow their strings. */
dungeon_read_options dg_reading_of(const dg_settings *s);

void dg_free_settings(dg_settings *s);

/* ---- A problem: a level as a face holds it, and as the public calls take it ---- */

/* It points into itself, its input and its settings, and so cannot be copied. The input gives a
 * grid of plain numbers a name and a line only under `is_verifying`. */
typedef struct dg_problem {
    dungeon_grid grid;
    dungeon_options options; /* its movement is NULL if the classic rule needs none */
    dungeon_movement movement;
    int64_t health;             /* the player's, or DUNGEON_INFINITE; never above the cap */
    const char *name;           /* or NULL */
    size_t line;                /* where it begins, or 0 */
    bool is_map;                /* a drawing, or any grid with a legend */
    bool is_assumed[2];         /* by dg_end: it is a map, and nothing says where that end is */
    const dungeon_input *input; /* or NULL */
    size_t index;
} dg_problem;

/* Makes a problem of one of an input's levels. The given settings overrule its level file's, and
 * those its map's marks. Without an input, the caller sets the grid. The caller has set the options
 * to their defaults, or changed only those that are no rules, such as the threads. The name and the
 * line are set even if it fails. */
dungeon_status dg_pose(dg_problem *p, const dg_settings *given, const dungeon_input *input,
                       size_t index, dungeon_error *error);

/* Writes a level file that reads back as the same problem. A map keeps its symbols, except for
 * those that could be taken for code. It fails on bad rules or cells, or on over 4096 symbols. */
dungeon_status dg_write_level(const dg_problem *p, FILE *out, dungeon_error *error);

/* Such as "; that is `Door` (ID 3)", if an editor has a name for what stops him. Otherwise empty.
 */
dg_words dg_barrier_label(const dg_problem *p, const dungeon_solution *solution);

/* Fails, as a map has no such end. */
dungeon_status dg_refuse_missing_end(const dg_problem *p, dg_end end, dungeon_error *error);

/* For `verify`, and a problem that has an input. Fails if its map may be two, one below the other.
 */
dungeon_status dg_check_for_stacked_maps(const dg_problem *p, dungeon_error *error);

/* Says that an end was assumed, or that of several only the last counts. It may be empty. */
dg_words dg_note_on_end(const dg_problem *p, dg_end end);
