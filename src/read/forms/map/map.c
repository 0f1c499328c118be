/* Tells a map from other input, and a table of tile numbers from a drawing. */
#include "read/forms/map/legend.h"

static bool has_digit(dg_text text) {
    while (text.at < text.end && !dg_is_digit((uint32_t)*text.at))
        text.at++;
    return text.at < text.end;
}

/* Without a legend, only text that no other form could read: it has no digit, is not all walls, and
 * is made mostly of the marks that maps are drawn with. */
static bool looks_drawn(dg_text text) {
    const dg_text head = dg_trim(dg_head_of(text, DG_HEAD_BYTES));
    size_t marks = 0, others = 0;
    bool has_floor = false;
    dg_text rest = head;
    dg_take_line(&rest);
    if (rest.at == rest.end || dg_peek_char(head) == '[' || has_digit(head))
        return false;
    for (rest = head; rest.at < rest.end;) {
        const uint32_t c = dg_take_char(&rest);
        has_floor |= dg_is_one_of(c, ".SG@");
        *(dg_is_one_of(c, "#.XSG-+|") ? &marks : &others) += !dg_is_space(c);
    }
    return has_floor && marks > others && !has_digit(text);
}

bool dg_may_be_drawn(dg_text text) {
    size_t lines = 0;
    bool has_symbol = false;
    for (text = dg_head_of(text, 4096); text.at < text.end; lines++) {
        for (dg_text line = dg_trim(dg_take_line(&text)); line.at < line.end;) {
            const uint32_t c = dg_take_char(&line);
            if (dg_is_one_of(c, " ,;\t[{("))
                return false;
            has_symbol |= c >= 0x2100 || dg_is_one_of(c, "#@SG");
        }
    }
    return has_symbol && lines > 1;
}

static bool claims_map(const dg_reader *reader) {
    return dg_is_benchmark_map(reader->text) || looks_drawn(reader->text);
}

static bool is_only_numbers(dg_text text) {
    for (const char *at = text.at; at < text.end; at++)
        if (!dg_is_digit((uint32_t)*at) &&
            (!dg_is_one_of((uint32_t)*at, " \r\n-,;\t[]\"") ||
             (*at == '-' && at + 1 < text.end && !dg_is_digit((uint32_t)at[1]))))
            return false;
    return true;
}

/* Numbers with something between them, as against a digit for each cell. Spaces count only if they
 * cut every line into as many numbers. */
static bool lists_numbers(dg_text text) {
    size_t width = 0;
    bool is_punctuated = false, is_even = true;
    text = dg_head_of(text, DG_HEAD_BYTES);
    if (!is_only_numbers(text))
        return false;
    for (const char *at = text.at; at < text.end; at++)
        is_punctuated |= dg_is_one_of((uint32_t)*at, ",;\t[");
    for (dg_text rest = text; rest.at < rest.end;) {
        dg_text line = dg_take_line(&rest);
        size_t count = 0;
        while (dg_length(dg_take_word(&line, "")))
            count++;
        is_even &= !count || !width || count == width || line.end == text.at + DG_HEAD_BYTES;
        width = width ? width : count;
    }
    return has_digit(text) && (is_punctuated || (is_even && width > 1));
}

/* Which form reads the tile numbers; DUNGEON_FORMAT_MAP if the input is a drawing. */
static dungeon_format form_of_tiles(const dg_reader *reader) {
    dg_reader guessing = *reader;
    guessing.options.format = DUNGEON_FORMAT_AUTO;
    if (reader->options.format != DUNGEON_FORMAT_AUTO &&
        reader->options.format != DUNGEON_FORMAT_MAP)
        return reader->options.format;
    const dungeon_format guess = (*dg_find_form(&guessing, reader->forms))->format;
    if (guess == DUNGEON_FORMAT_NPY || guess == DUNGEON_FORMAT_ESRI ||
        (guess == DUNGEON_FORMAT_AUTO && reader->options.format == DUNGEON_FORMAT_AUTO))
        return guess; /* the last is a format that is refused by name */
    if (!lists_numbers(reader->text))
        return dg_names_tiles(reader->options.legend) && guess != DUNGEON_FORMAT_MAP &&
                       has_digit(reader->text)
                   ? DUNGEON_FORMAT_AUTO
                   : DUNGEON_FORMAT_MAP;
    return dg_peek_char(dg_skip_space(reader->text)) == '[' ? DUNGEON_FORMAT_LITERAL
                                                            : DUNGEON_FORMAT_TABLE;
}

static bool is_named(dg_legend *legend, int64_t number) {
    const dg_meaning *m = dg_meaning_of(legend, number);
    return m && m->least != INT64_MIN;
}

/* A flipped tile is its plain one, unless the legend names its number, signed or unsigned. */
static int64_t unflip(dg_legend *legend, int64_t number, bool *has_flipped) {
    if (number == DUNGEON_WALL || (number >= -DG_FIRST_FLIP / 2 && number < DG_FIRST_FLIP))
        return number;
    if (is_named(legend, number))
        return number;
    if (is_named(legend, (uint32_t)number))
        return (uint32_t)number;
    *has_flipped = true;
    return number & (DG_FIRST_FLIP - 1);
}

static dungeon_status translate_tiles(dg_legend *legend, const dungeon_input *tiles, int64_t wall) {
    bool has_flipped = false;
    dg_reader *reader = legend->reader;
    dg_problem problem;
    if (dg_grid_count(tiles) > 1)
        return DG_FAIL(reader->error, DUNGEON_BAD_INPUT,
                       "there are %zu grids, but a legend is for one map", dg_grid_count(tiles));
    DG_TRY(dg_problem_init(&problem, dungeon_input_grid(tiles, 0), NULL, reader->error));
    DG_TRY(dg_check_cells(&problem));
    for (size_t i = 0; dungeon_input_note(tiles, i); i++)
        dg_note(reader, "%s", dungeon_input_note(tiles, i));
    dg_account_for(reader, reader->text);
    for (size_t row = 0; row < problem.grid.rows; row++) {
        for (size_t col = 0; col < problem.grid.cols; col++) {
            const int64_t number = dg_decode(&problem.grid, row, col);
            DG_TRY(dg_add_symbol(
                legend, unflip(legend, number == DUNGEON_WALL ? wall : number, &has_flipped),
                NULL));
        }
        DG_TRY(dg_end_row(reader, reader->text.end));
    }
    if (has_flipped)
        dg_note(reader, "numbers of nine or ten digits were read as tiles that Tiled has flipped");
    return dg_end_map(legend);
}

/* A row of tiles may well count 0, 1, 2, so it is never guessed to be a header. */
static dungeon_status read_tiles(dg_legend *legend, dungeon_format format) {
    const dg_reader *reader = legend->reader;
    dungeon_read_options options = reader->options;
    dungeon_input *tiles = NULL;
    dg_intake intake = {.takes_unsigned = true};
    if (reader->intake)
        intake.see_cell = reader->intake->see_cell, intake.context = reader->intake->context;
    options.format = format;
    options.legend = options.scale = NULL;
    options.header = options.header == DUNGEON_GUESS ? DUNGEON_NO : options.header;
    options.index = options.index == DUNGEON_GUESS ? DUNGEON_NO : options.index;
    /* Tile 0, flipped, is just outside the range of a cell. Among bare numbers it can pass as a
     * wall. */
    const bool borrows_wall =
        !options.wall && format == DUNGEON_FORMAT_TABLE && is_only_numbers(reader->text);
    options.wall = borrows_wall ? "-2147483648 2147483648" : options.wall;
    DG_TRY(dg_read_into(&intake, reader->text, &options, &tiles, reader->error));
    dungeon_status status = dg_parse_legend(legend, "");
    if (status == DUNGEON_OK)
        status = translate_tiles(legend, tiles, borrows_wall ? INT32_MIN : DUNGEON_WALL);
    dungeon_input_free(tiles);
    return status;
}

static dungeon_status read_map(dg_reader *reader, bool *mine) {
    const dungeon_format format = form_of_tiles(reader);
    dg_legend legend = {reader, .has_tiles = format != DUNGEON_FORMAT_MAP};
    *mine = true;
    if (reader->options.wall && !legend.has_tiles)
        return DG_FAIL(reader->error, DUNGEON_BAD_ARGUMENT,
                       "a drawn map takes no --wall; name its walls in the --legend, as in 5=wall");
    reader->syntax.wall_count = 0; /* those are tile numbers, not the legend's values */
    const dungeon_status status =
        legend.has_tiles ? read_tiles(&legend, format) : dg_read_drawing(&legend);
    dg_spool_free(&legend.meanings);
    return status;
}

const dg_form dg_map_form = {DUNGEON_FORMAT_MAP, "map", "", .claims = claims_map, .read = read_map};
