/* What the reader of each form is given, and how it hands back cells, notes and errors. */
#pragma once

#include "base/os/isa.h"
#include "read/ledger.h"
#include "read/level/level.h"
#include "read/number.h"

enum { DG_MAX_NOTES = 16, DG_NOTE_BYTES = 200 };

/* Where a level came from, and where its parts lie in the input's spools. */
typedef struct dg_origin {
    size_t line;                   /* or 0 */
    size_t name;                   /* its offset in `texts` plus 1, or 0 */
    size_t fault;                  /* its index in `faults` plus 1, or 0 */
    size_t first_note, note_count; /* in `texts`, where each note takes DG_NOTE_BYTES */
    size_t first_cell;             /* in `kind_of` */
    size_t ends_so_far[2];         /* how many of `ends` are its own, or of earlier levels */
} dg_origin;

struct dungeon_input {
    dg_spool cells;   /* int32, of every grid that was read from text, one after another */
    dg_spool grids;   /* dungeon_grid */
    dg_spool mask;    /* of a binary grid with several wall values */
    dg_spool origins; /* one for each grid, if dg_keeps_origins */
    dg_spool texts;   /* the levels' names and notes, and the labels' words */
    dg_spool faults;  /* dungeon_error */
    dg_spool labels;  /* from dg_label_cell */
    dg_spool kinds;   /* dungeon_kind */
    dg_spool kind_of; /* uint16_t, for each cell */
    const char *kinds_of_cells; /* the bytes of that, once a legend was applied; else NULL */
    dg_spool ends[2];           /* of dungeon_place, by dg_end */
    bool names_end[2];          /* the legend has an entry for a start, or a goal */
    bool has_decimal_comma;
    dg_key_names key_names;
    dg_settings file; /* of a level file */
    size_t note_count;
    char notes[DG_MAX_NOTES][DG_NOTE_BYTES];
};

typedef struct dg_reader {
    dg_text text;         /* UTF-8 without a byte order mark, or a binary form's bytes */
    const char *original; /* NULL, or the text as written, if `text` is a copy without its markup */
    size_t lines_above;   /* how many lines of a level file stand above `text` */
    dungeon_read_options options;
    const struct dg_form *const *forms; /* to choose from */
    dg_syntax syntax;
    dungeon_input *input;
    dungeon_error *error;
    dg_spool transcoded; /* holds the text if it came in another encoding */
    dg_spool unwrapped;  /* holds the copy without markup */
    dg_legend legend;
    dg_ledger ledger;
    size_t earlier_grids; /* that were handed over in batches, and are gone */
    size_t first_notes;   /* how many are about the options, and so outlive dg_start_over */
    const dg_sink *sink;  /* or NULL */
    bool is_declined;     /* the form finds that the text is not its own, so the next is tried */
    bool has_enough;      /* the sink wants no more */
    dg_isa isa;           /* for regular rows */
    size_t chunk_bytes;   /* of regular rows per piece of work; 0 leaves all to the forms */
    struct dg_fast *fast; /* what the fast path keeps from one call to the next */
    enum { DG_NOT_YET, DG_NOW, DG_NEVER } streaming; /* of rows to the sink's `take_rows` */
    int32_t watched; /* a cell of this value sets `saw_watched`; DG_INT32_WALL for none */
    bool saw_watched;
    struct { /* the grid being read */
        size_t rows, cols, in_row;
        bool has_wall;
        const char *place; /* these three are set by dg_begin_level */
        dg_text name;
        size_t first_byte; /* in the input's cells */
        size_t fault;      /* 0, or 1 plus the index of its error in the input's faults */
    } open;
} dg_reader;

static inline bool dg_is_verifying(const dg_reader *reader) {
    return reader->sink && reader->sink->is_verifying;
}

/* Whether an earlier release stored the input, which is then read by that release's looser rules.
 */
static inline bool dg_is_stored(const dg_reader *reader) {
    return reader->input->file.version == 1 && !dg_is_verifying(reader);
}

static inline bool dg_is_streaming(const dg_reader *reader) {
    return reader->streaming == DG_NOW;
}

static inline bool dg_is_reading_map(const dg_reader *reader) {
    return reader->legend.is_given || reader->legend.defaults;
}

static inline bool dg_keeps_origins(const dg_reader *reader) {
    return dg_is_verifying(reader) || dg_is_reading_map(reader);
}

enum { DG_HEAD_BYTES = 1 << 16 }; /* how much of a large text its form is first guessed from */

/* A form that a grid can come in. Each has a file or folder under forms/, and a row in forms.c. */
typedef struct dg_form {
    dungeon_format format;
    bool is_variant; /* of its format, so it must claim the input even if that is named */
    bool is_binary;  /* it is given the bytes as they came, not decoded */
    /* Whether the input looks like this form, judged cheaply. NULL takes any. */
    bool (*claims)(const dg_reader *reader);
    /* Reads it whole. When the form was guessed, it may instead set `is_declined`. */
    dungeon_status (*read)(dg_reader *reader);
} dg_form;

extern const dg_form dg_npy_form, dg_foreign_form, dg_esri_form, dg_html_form, dg_latex_form,
    dg_drawing_form, dg_comment_form, dg_literal_form, dg_judge_form, dg_table_form;
extern const dg_form *const dg_forms[]; /* in the order in which they are asked, up to a NULL */

/* Whether it has several lines of symbols or emoji, with no separators. */
bool dg_may_be_drawn(dg_text text);

/* The first line outside block comments and strings that looks like a row of a map, or NULL. */
const char *dg_find_drawn_line(const dg_reader *reader, dg_text text);

#define DG_TOO_TANGLED \
    "the brackets, quotes and comments here are too tangled to search; paste the grid alone"

/* Reads the text in the first form that takes it, and fails if that passes over anything. */
dungeon_status dg_read_in_some_form(dg_reader *reader);
bool dg_is_binary_form(const dg_reader *reader);

/* Checks the options and the encoding. Whatever it returns, dg_close_reader must follow. */
dungeon_status dg_open_reader(dg_reader *reader, dg_text bytes, const dungeon_read_options *options,
                              const dg_form *const *forms, dungeon_error *error);

/* Reads every grid into reader->input, which the caller may then take by setting it to NULL. */
dungeon_status dg_read_all(dg_reader *reader);
void dg_close_reader(dg_reader *reader);

/* ---- For the forms ---- */

size_t dg_line_of(const dg_reader *reader, const char *place);

/* Gives the error that is set a place, and returns DUNGEON_BAD_INPUT. */
dungeon_status dg_blame(const dg_reader *reader, const char *place);

#define DG_REFUSE(reader, place, ...) \
    (dg_set_error((reader)->error, __VA_ARGS__), dg_blame(reader, place), DUNGEON_BAD_INPUT)

/* An option and its value, which may be NULL, as the caller spells them. */
#define DG_REMEDY(reader, option, value) dg_remedy((reader)->options.spell, option, value).text

/* Says why a token is no cell. */
dungeon_status dg_refuse_cell(const dg_reader *reader, dg_text token, dg_verdict verdict);

void dg_note(dg_reader *reader, const char *format, ...) DG_PRINTF(2, 3);

/* For a guess that may be wrong. It is a note on a grid of plain numbers, and on stored data. For a
 * map, and for all that is verified, it is a fault of the next level that ends. */
void dg_doubt(dg_reader *reader, const char *place, const char *format, ...) DG_PRINTF(3, 4);

/* A title without its marks, such as those of a comment or a heading. It may be empty. */
dg_text dg_title_in(dg_text line);

/* Comes before a grid's first cell. The name may be empty. */
static inline void dg_begin_level(dg_reader *reader, const char *place, dg_text name) {
    reader->open.place = place;
    reader->open.name = name;
    reader->open.first_byte = dg_spool_size(&reader->input->cells);
}

/* These return `status`, unless it is DUNGEON_BAD_INPUT and the reader is verifying. Then the error
 * becomes the fault of one level, and the reading goes on: for the open level, from `resume`.
 * `fault` is that of a level's origin. */
dungeon_status dg_spoil_open_level(dg_reader *reader, dungeon_status status, const char *resume);
dungeon_status dg_spoil_level(dg_reader *reader, dungeon_status status, size_t *fault);

dungeon_status dg_keep_origin(dg_reader *reader); /* of the open level */

/* All zero if none was kept. */
const dg_origin *dg_origin_of(const dungeon_input *input, size_t index);
const char *dg_level_name(const dungeon_input *input, size_t index); /* or NULL */

/* Keeps an editor's name for a cell of the open level, for dg_barrier_label. */
dungeon_status dg_label_cell(dg_reader *reader, dungeon_place place, const char *name);

dungeon_status dg_add_cell(dg_reader *reader, dg_text token);

/* Tells the sink, if it asks, the text of the cell that is about to be added. */
void dg_show_cell(const dg_reader *reader, dg_text token);

/* Fails, pointing at `place`, if the row is not as wide as the first. */
dungeon_status dg_end_row(dg_reader *reader, const char *place);
dungeon_status dg_end_grid(dg_reader *reader);

/* Tells the caller how far the reading is. Fails if he cancels it. */
dungeon_status dg_report_reading(const dg_reader *reader, const char *place);

/* For a form whose cells stay where they are. */
dungeon_status dg_add_grid(dg_reader *reader, const dungeon_grid *grid);

/* Points each grid at its cells, and applies the legend. No more can be added then. */
dungeon_status dg_finish_grids(dg_reader *reader);

static inline size_t dg_grids_read(const dg_reader *reader) {
    return reader->earlier_grids + DG_ITEM_COUNT(reader->input->grids, dungeon_grid);
}

/* Forgets all cells, grids and notes, so that another reading can be tried. */
void dg_start_over(dg_reader *reader);

/* Frees all that an input holds of its grids, but for the list of them. */
void dg_free_contents(dungeon_input *input);

static inline dungeon_grid *dg_grids(const dungeon_input *input) {
    return (dungeon_grid *)(void *)input->grids.buffer;
}
