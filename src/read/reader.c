/* Collects cells, grids and notes, and puts errors in their place. */
#include <stdarg.h>
#include <stdio.h>

#include "read/reader.h"

enum { BATCH_GRIDS = 4096 };

/* The same place in the text as it was written. */
static const char *as_written(const dg_reader *reader, const char *place) {
    return reader->original ? reader->original + (place - reader->text.at) : place;
}

size_t dg_line_of(const dg_reader *reader, const char *place) {
    const dg_ledger *ledger = &reader->ledger;
    const bool resumes = ledger->counted && ledger->counted <= place;
    dg_text before = {as_written(reader, resumes ? ledger->counted : reader->text.at),
                      as_written(reader, place)};
    size_t number = (resumes ? ledger->lines_before : reader->lines_above) + 1;
    while (dg_take_line(&before).end < before.end)
        number++;
    return number;
}

dungeon_status dg_blame(const dg_reader *reader, const char *place) {
    enum { CONTEXT = 36 }; /* characters on each side */
    dungeon_error *error = reader->error;
    if (!error)
        return DUNGEON_BAD_INPUT;
    const char *const start = as_written(reader, reader->text.at);
    dg_text after = {as_written(reader, place), as_written(reader, reader->text.end)};
    dg_text before = dg_head_of(after, 0);
    while (before.at > start && !dg_is_one_of((uint32_t)before.at[-1], "\r\n"))
        before.at--;
    error->line = dg_line_of(reader, place);
    error->column = 1;
    for (dg_text rest = before; rest.at < rest.end; dg_take_char(&rest))
        if (error->column++ > CONTEXT)
            dg_take_char(&before);
    const size_t dots = error->column - 1 > CONTEXT ? 3 : 0;
    memcpy(error->excerpt, "...", dots);
    error->caret = dots + dg_make_printable(before, error->excerpt + dots, 236);
    const size_t used = strlen(error->excerpt);
    after = dg_head_of(after, 200);
    dg_make_printable(dg_take_line(&after), error->excerpt + used,
                      DG_MIN(CONTEXT + 16, sizeof error->excerpt - used));
    return DUNGEON_BAD_INPUT;
}

static dungeon_status refuse_fraction(const dg_reader *reader, dg_text token) {
    static const char *const parts[] = {"tenths", "hundredths", "thousandths"};
    dg_decimal number;
    dg_parse_decimal(&reader->syntax, token, &number, NULL);
    const int places = DG_MAX(DG_MIN(-number.exponent, 3), 1);
    if (reader->legend.is_given)
        return DG_REFUSE(reader, token.at, "%s is not a whole number, so it names no tile",
                         dg_quoted(token).text);
    return DG_REFUSE(
        reader, token.at, "%s is not a whole number; %s would count in %s", dg_quoted(token).text,
        DG_REMEDY(reader, "scale", dg_words_of("1%.*s", places, "000").text), parts[places - 1]);
}

dungeon_status dg_refuse_cell(const dg_reader *reader, dg_text token, dg_verdict verdict) {
    const dg_words quote = dg_quoted(token);
    if (token.at == token.end)
        return DG_REFUSE(reader, token.at,
                         "the cell is empty; write 0 for no change or X for a wall");
    if (dg_is_any(token, "... .. \u2026 \u22ee"))
        return DG_REFUSE(reader, token.at,
                         "`%s` stands for cells that were left out when the grid was printed; save "
                         "them all with numpy.save('grid.npy', grid), or print(grid.tolist())",
                         quote.text);
    static const char *const advice[][2] = {
        {"- \u2013 \u2014", "write 0 for no change, or X for a wall"},
        {"\\", "pandas prints a wide table in blocks, so save it with to_csv"},
        {"*", "MATLAB may print a common factor, so save the matrix with writematrix"},
        {"$ \u20ac \u00a3", "save the cells as plain numbers, without a currency"}};
    for (size_t i = 0; i < DG_COUNT(advice); i++)
        if (dg_is_any(token, advice[i][0]))
            return DG_REFUSE(reader, token.at, "`%s` is not a number; %s", quote.text,
                             advice[i][1]);
    switch (verdict) {
    case DG_TOO_LONG:
        return DG_REFUSE(reader, token.at, "this number is longer than the limit of %d characters",
                         DG_MAX_TOKEN);
    case DG_TWO_MARKS:
        return DG_REFUSE(reader, token.at,
                         "%s could be a fraction or have a thousands mark; say what begins a "
                         "fraction with %s or %s",
                         quote.text, DG_REMEDY(reader, "decimal", "point"),
                         DG_REMEDY(reader, "decimal", "comma"));
    case DG_FRACTION:
        return refuse_fraction(reader, token);
    case DG_OUT_OF_RANGE:
        return DG_REFUSE(reader, token.at, "%s%s is outside the range of a cell, -%d to %d",
                         quote.text, reader->syntax.scale ? ", once scaled," : "", DUNGEON_MAX_CELL,
                         DUNGEON_MAX_CELL);
    default:
        if (reader->legend.is_given && reader->syntax.code && dg_length(token) == 1)
            return DG_REFUSE(reader, token.at,
                             "`%s` is not a number; if it names a tile, add it to the legend",
                             quote.text);
        return DG_REFUSE(reader, token.at, "`%s` is not a number", quote.text);
    }
}

void dg_note(dg_reader *reader, const char *format, ...) {
    dungeon_input *input = reader->input;
    if (input->note_count >= DG_MAX_NOTES - 1) {
        input->note_count = DG_MAX_NOTES;
        snprintf(input->notes[DG_MAX_NOTES - 1], DG_NOTE_BYTES, "more was skipped than is listed");
        return;
    }
    char *note = input->notes[input->note_count];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, DG_NOTE_BYTES, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < input->note_count; i++)
        if (!strcmp(input->notes[i], note))
            return;
    input->note_count++;
}

void dg_doubt(dg_reader *reader, const char *place, const char *format, ...) {
    dg_ledger *ledger = &reader->ledger;
    dg_sentences why;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why.text, sizeof why.text, format, arguments);
    va_end(arguments);
    if (dg_is_stored(reader) || !dg_keeps_origins(reader)) {
        dg_note(reader, "%s", why.text);
    } else if (!ledger->doubted) {
        ledger->doubted = place;
        ledger->doubt = why;
    }
}

/* Markup is blanked in a copy of the text, where every cell keeps its offset. */
void dg_show_cell(const dg_reader *reader, dg_text token) {
    if (!reader->sink || !reader->sink->see_cell)
        return;
    const char *at = as_written(reader, token.at);
    reader->sink->see_cell(reader->sink->context,
                           dg_spool_size(&reader->input->cells) / sizeof(int32_t),
                           (dg_text){at, at + dg_length(token)});
}

dungeon_status dg_add_cell(dg_reader *reader, dg_text token) {
    int32_t cell;
    dg_verdict verdict = dg_parse_cell(&reader->syntax, token, &cell);
    if (verdict == DG_OUT_OF_RANGE && reader->legend.is_given)
        verdict = dg_parse_flipped_tile(&reader->syntax, token, &cell);
    if (verdict == DG_NOT_A_NUMBER && reader->syntax.code &&
        dg_name_tile(&reader->legend, token, &cell))
        verdict = DG_CELL;
    if (verdict != DG_CELL)
        return dg_refuse_cell(reader, token, verdict);
    dg_account_for(reader, token);
    reader->saw_watched |= cell == reader->watched && cell != DG_INT32_WALL;
    dg_show_cell(reader, token);
    reader->open.in_row++;
    reader->open.has_wall |= cell == DG_INT32_WALL;
    return dg_spool_append(&reader->input->cells, &cell, sizeof cell, reader->error);
}

dungeon_status dg_end_row(dg_reader *reader, const char *place) {
    const size_t cols = reader->open.in_row;
    if (reader->open.rows && cols != reader->open.cols)
        return DG_REFUSE(reader, place, "row %zu has %zu cell%s, but row 1 has %zu",
                         reader->open.rows + 1, cols, dg_plural(cols), reader->open.cols);
    if (cols > DUNGEON_MAX_SIDE || reader->open.rows == DUNGEON_MAX_SIDE)
        return DG_REFUSE(reader, place, "a side of the grid is longer than %d", DUNGEON_MAX_SIDE);
    reader->open.cols = cols;
    reader->open.rows++;
    reader->open.in_row = 0;
    return dg_report_reading(reader, place);
}

dungeon_status dg_report_reading(const dg_reader *reader, const char *place) {
    const dungeon_read_options *options = &reader->options;
    const double done = (double)(place - reader->text.at) / (double)dg_length(reader->text);
    if (options->progress && options->progress(done, options->context))
        return DG_FAIL(reader->error, DUNGEON_CANCELLED, "cancelled");
    return DUNGEON_OK;
}

static dungeon_status place_grids(dg_reader *reader) {
    const char *cells;
    DG_TRY(dg_spool_finish(&reader->input->cells, &cells, reader->error));
    dungeon_grid *grids = dg_grids(reader->input);
    for (size_t i = 0; i < dungeon_input_count(reader->input) && !grids[i].cells; i++) {
        grids[i].cells = cells;
        cells += grids[i].rows * grids[i].cols * sizeof(int32_t);
    }
    return DUNGEON_OK;
}

dungeon_status dg_finish_grids(dg_reader *reader) {
    DG_TRY(place_grids(reader));
    if (!dg_is_reading_map(reader))
        return DUNGEON_OK;
    DG_TRY(dg_apply_legend(reader));
    return place_grids(reader);
}

static void forget_grids(dg_reader *reader) {
    dungeon_input *input = reader->input;
    dg_spool_cut(&input->grids, 0);
    dg_free_contents(input);
    input->cells.directory = input->mask.directory = input->kind_of.directory =
        reader->options.spool_directory;
}

/* If the sink has enough, the form is stopped as if cancelled, and the batch stays. */
static dungeon_status hand_over_batch(dg_reader *reader) {
    dungeon_input *input = reader->input;
    DG_TRY(dg_finish_grids(reader));
    reader->has_enough = !reader->sink->take_batch(reader->sink->context, input);
    if (reader->has_enough)
        return DUNGEON_CANCELLED;
    reader->earlier_grids += dungeon_input_count(input);
    forget_grids(reader);
    if (dg_is_verifying(reader))
        input->note_count = reader->first_notes;
    return DUNGEON_OK;
}

dungeon_status dg_end_grid(dg_reader *reader) {
    DG_TRY(dg_spoil_open_level(reader, dg_check_ledger(reader), reader->ledger.accounted));
    dungeon_grid grid =
        dg_int32_grid(NULL, reader->open.rows, reader->open.cols, reader->open.has_wall);
    if (reader->open.fault) { /* one wall stands in for it */
        const int32_t wall = DG_INT32_WALL;
        grid = dg_int32_grid(NULL, 1, 1, true);
        dg_spool_cut(&reader->input->cells, reader->open.first_byte);
        DG_TRY(dg_spool_append(&reader->input->cells, &wall, sizeof wall, reader->error));
    }
    return dg_add_grid(reader, &grid);
}

dungeon_status dg_add_grid(dg_reader *reader, const dungeon_grid *grid) {
    if (dg_keeps_origins(reader))
        DG_TRY(dg_keep_origin(reader));
    memset(&reader->open, 0, sizeof reader->open);
    DG_TRY(dg_spool_append(&reader->input->grids, grid, sizeof *grid, reader->error));
    const bool is_due = reader->sink && reader->sink->take_batch && !dg_is_streaming(reader) &&
                        dungeon_input_count(reader->input) >= BATCH_GRIDS;
    return is_due ? hand_over_batch(reader) : DUNGEON_OK;
}

void dg_start_over(dg_reader *reader) {
    dg_spool_free(&reader->input->mask); /* it outlasts a batch, as it serves a whole stack */
    forget_grids(reader);
    reader->input->note_count = reader->first_notes;
    reader->ledger = (dg_ledger){.accounted = reader->text.at,
                                 .on_skip = reader->ledger.on_skip,
                                 .context = reader->ledger.context};
    reader->watched = DG_INT32_WALL;
    reader->saw_watched = reader->is_declined = false;
    if (dg_is_streaming(reader))
        reader->streaming = DG_NEVER;
    memset(&reader->open, 0, sizeof reader->open);
}
