/* Reads drawings, and the maps of MovingAI's benchmarks. Each cell is left as the index of its
 * symbol, for the legend to give it a meaning. */
#include "read/forms/drawing/drawing.h"

enum {
    MOST_SYMBOLS = 4096,
    RECALLED = 256,
    FREE_PADDING = 1 << 22, /* cells; beyond that, at most this many for each byte of the text: */
    MOST_PADDING = 16
};

#define WALL(c) \
    { .symbol = (c), .value = DG_INT32_WALL }

static const dg_meaning drawn_defaults[] = {WALL('#'),
                                            WALL('X'),
                                            {.symbol = '.'},
                                            {.symbol = ' '},
                                            {.symbol = 'S', .is_end[DG_START] = true},
                                            {.symbol = 'G', .is_end[DG_GOAL] = true},
                                            {.symbol = 0}};
static const dg_meaning benchmark_defaults[] = {WALL('@'),       WALL('O'),       WALL('T'),
                                                WALL('W'),       {.symbol = '.'}, {.symbol = 'G'},
                                                {.symbol = 'S'}, {.symbol = 0}};

typedef struct drawer {
    dg_reader *reader;
    dg_spool rows;
    bool has_strings;           /* the rows are */
    const char *passed;         /* as in dg_find_strings */
    uint64_t cells;             /* of all maps so far */
    int32_t recalled[RECALLED]; /* the index of a symbol, plus 1 */
} drawer;

static dungeon_status find_index(drawer *w, dg_glyph glyph, int32_t *index) {
    dg_spool *list = &w->reader->legend.symbols;
    dg_symbol *symbols = DG_ITEMS(*list, dg_symbol);
    const int32_t count = (int32_t)DG_ITEM_COUNT(*list, dg_symbol);
    int32_t *slot = &w->recalled[(uint64_t)glyph.symbol % RECALLED];
    *index = *slot && symbols[*slot - 1].code == glyph.symbol ? *slot - 1 : 0;
    while (*index < count && symbols[*index].code != glyph.symbol)
        ++*index;
    *slot = *index + 1;
    if (*index < count) {
        if (!dg_length(symbols[*index].token))
            symbols[*index].token = glyph.token;
        return DUNGEON_OK;
    }
    if (count == MOST_SYMBOLS)
        return DG_REFUSE(w->reader, glyph.token.at,
                         "there are more than %d different symbols, so this is no map", count);
    const dg_symbol added = {.code = glyph.symbol, .token = glyph.token};
    return dg_spool_append(list, &added, sizeof added, w->reader->error);
}

/* A page of the web turns spaces into ones that do not break. */
static int64_t plain_symbol(const dg_legend *legend, int64_t symbol) {
    return symbol == 0xa0 && !dg_find_symbol(legend, symbol) ? ' ' : symbol;
}

static dungeon_status read_row(drawer *w, const dg_drawing *d, dg_drawn_row row) {
    dg_reader *reader = w->reader;
    dg_skip_to(reader, row.text.at, DG_AS_SURROUNDINGS);
    dg_account_for(reader, row.text);
    for (size_t col = 0; col < d->cols; col++) {
        dg_glyph cell;
        int32_t index;
        dg_take_drawn_cell(d, &row, &cell);
        cell.symbol = plain_symbol(&reader->legend, cell.symbol);
        DG_TRY(find_index(w, cell, &index));
        dg_show_cell(reader, cell.token);
        DG_TRY(dg_spool_append(&reader->input->cells, &index, sizeof index, reader->error));
    }
    reader->open.in_row = d->cols;
    return dg_end_row(reader, row.text.end);
}

static dungeon_status read_rows(drawer *w, const dg_drawing *d) {
    dg_reader *reader = w->reader;
    dg_begin_level(reader, d->rows->text.at, (dg_text){0});
    w->cells += (uint64_t)d->row_count * d->cols;
    if (w->cells > FREE_PADDING + (uint64_t)MOST_PADDING * dg_length(reader->text))
        return DG_REFUSE(reader, d->rows->text.at,
                         "the lines differ too much in length to be a map: "
                         "padded with spaces, it would be %zux%zu",
                         d->row_count, d->cols);
    for (size_t row = 0; row < d->row_count; row++)
        DG_TRY(read_row(w, d, d->rows[row]));
    return dg_end_grid(reader);
}

/* A wall down the left side alone, with nothing beside it. */
static bool may_be_comment(const dg_drawing *d) {
    bool is_open = false;
    for (const dg_drawn_row *row = d->rows; row < d->rows + d->row_count; row++) {
        if (!dg_starts_with(row->text, "# ") || d->gap || d->separator)
            return false;
        is_open |= dg_trim(row->text).end[-1] != '#';
    }
    return is_open && d->row_count > 1;
}

static void note_layout(dg_reader *reader, const dg_drawing *d) {
    if (d->has_margin)
        dg_note(reader, "the margin that all lines share was dropped; with %s it is cells",
                DG_REMEDY(reader, "legend", "space=0"));
    if (d->gap)
        dg_note(reader, "the spacing between the symbols was dropped; with %s it is cells",
                DG_REMEDY(reader, "legend", "space=0"));
    if (d->separator)
        dg_note(reader, "`%s` was taken to stand between the cells",
                dg_symbol_words(d->separator).text);
    if (may_be_comment(d))
        dg_note(reader, "the `# ` that each line begins with was read as a wall and a floor; "
                        "if it marks a comment, take it off");
    for (const dg_drawn_row *row = d->rows; row < d->rows + d->row_count; row++) {
        if (!row->is_quoted && !dg_length(row->text)) {
            dg_note(reader, "an empty line was read as a row, as the legend gives spaces a value; "
                            "if it parts two maps, put them in two files");
            break;
        }
    }
    if (d->is_ragged)
        dg_note(reader, "short lines were padded with spaces");
}

/* Blank lines before and after it are no part of a map. */
static dungeon_status read_map(drawer *w, dg_drawing d) {
    while (d.row_count && !d.rows->is_quoted && dg_is_blank_row(&d, d.rows)) {
        d.rows++;
        d.row_count--;
    }
    while (d.row_count && !d.rows[d.row_count - 1].is_quoted &&
           dg_is_blank_row(&d, &d.rows[d.row_count - 1]))
        d.row_count--;
    if (d.row_count)
        dg_lay_out(&d);
    if (!d.cols)
        return DUNGEON_OK;
    note_layout(w->reader, &d);
    if (d.rows->is_quoted)
        DG_TRY(dg_check_code_around_strings(
            w->reader, (dg_text){d.rows->text.at, d.rows[d.row_count - 1].text.end}));
    return read_rows(w, &d);
}

/* A blank line or a caption ends a map, unless spaces are named as cells that he can enter. */
static dungeon_status read_maps(drawer *w) {
    dg_reader *reader = w->reader;
    const dg_legend *legend = &reader->legend;
    dg_drawn_row *rows = DG_ITEMS(w->rows, dg_drawn_row);
    const size_t count = DG_ITEM_COUNT(w->rows, dg_drawn_row);
    const dg_meaning *space = dg_find_symbol(legend, ' ');
    const bool keeps_lines = space && space->value != DG_INT32_WALL;
    dg_drawing d = {
        .rows = rows, .keeps_spaces = space, .separator = dg_find_separator(legend, rows, count)};
    for (size_t i = 0; i < count; i++) {
        const bool is_blank = !rows[i].is_quoted && dg_is_blank_row(&d, &rows[i]),
                   is_caption = !is_blank && dg_is_caption(legend, rows, count, i),
                   is_between = !keeps_lines && (is_blank || is_caption);
        if (is_between || rows[i].begins_map) {
            DG_TRY(read_map(w, d));
            d.rows = rows + i + is_between;
            d.row_count = 0;
        }
        if (is_between && is_caption) {
            dg_skip_to(reader, rows[i].text.at, DG_AS_SURROUNDINGS);
            dg_skip(reader, rows[i].text, DG_AS_TITLE);
        }
        d.row_count += !is_between;
    }
    DG_TRY(read_map(w, d));
    dg_skip_to(reader, reader->text.end, DG_AS_SURROUNDINGS);
    if (!dg_grids_read(reader))
        return DG_REFUSE(reader, dg_skip_space(reader->text).at,
                         "there is no map: no line is a row of symbols that have a meaning");
    return DUNGEON_OK;
}

/* The header is "type octile", "height H", "width W" and "map", a line each. */
static dungeon_status take_benchmark_header(dg_reader *reader, dg_text *text, size_t sides[2]) {
    dg_text key;
    while (dg_is_any(key = dg_take_word(text, ""), "type height width")) {
        const dg_text value = dg_take_word(text, "");
        if (dg_is_any(key, "type") && !dg_is_any(value, "octile"))
            dg_note(reader, "the map's type is `%s`, but it was read as if it were octile",
                    dg_quoted(value).text);
        if (!dg_is_any(key, "type") && !dg_parse_side(value, &sides[dg_is_any(key, "width")]))
            return DG_REFUSE(reader, value.at, "%s is `%s`, but must be 1 to %d",
                             dg_quoted(key).text, dg_quoted(value).text, DUNGEON_MAX_SIDE);
    }
    if (!dg_is_any(key, "map") || !sides[0] || !sides[1] || dg_length(dg_trim(dg_take_line(text))))
        return DG_REFUSE(reader, key.at,
                         "a MovingAI header has a type, a height and a width, and "
                         "then the word map on a line of its own");
    dg_skip_to(reader, text->at, DG_AS_SIZE);
    return DUNGEON_OK;
}

static dungeon_status read_benchmark(drawer *w) {
    dg_reader *reader = w->reader;
    dg_text text = reader->text;
    size_t sides[2] = {0, 0};
    DG_TRY(take_benchmark_header(reader, &text, sides));
    const char *const start = text.at;
    while (text.at < text.end) {
        const dg_drawn_row row = {.text = dg_trim(dg_take_line(&text))};
        if (dg_length(row.text))
            DG_TRY(dg_spool_append(&w->rows, &row, sizeof row, reader->error));
    }
    dg_drawing d = {.rows = DG_ITEMS(w->rows, dg_drawn_row),
                    .row_count = DG_ITEM_COUNT(w->rows, dg_drawn_row),
                    .keeps_spaces = true};
    if (d.row_count)
        dg_lay_out(&d);
    if (d.row_count != sides[0] || d.cols != sides[1] || d.is_ragged)
        return DG_REFUSE(reader, start,
                         "the header promises %zu rows of %zu cells, but %zu rows of %s%zu follow",
                         sides[0], sides[1], d.row_count, d.is_ragged ? "up to " : "", d.cols);
    return read_rows(w, &d);
}

static bool holds_tiles(const drawer *w) {
    return dg_holds_tiles(w->reader, DG_ITEMS(w->rows, dg_drawn_row),
                          DG_ITEM_COUNT(w->rows, dg_drawn_row));
}

/* Strings that fit at least so well, or else lines. */
static dungeon_status find_rows(drawer *w, dg_text text, dg_fitness least) {
    dg_spool_cut(&w->rows, 0);
    DG_TRY(dg_find_strings(w->reader, text, least, &w->rows, &w->passed));
    w->has_strings = w->rows.used;
    return w->has_strings ? DUNGEON_OK : dg_find_lines(w->reader, text, &w->rows);
}

static void note_other_candidates(const drawer *w) {
    dg_reader *reader = w->reader;
    const dg_drawn_row *first = DG_ITEMS(w->rows, dg_drawn_row);
    dg_text text = dg_trim(reader->text);
    dg_take_line(&text);
    if (w->passed)
        dg_note(reader, "the strings on line %zu were skipped, as others look more like a map",
                dg_line_of(reader, w->passed));
    if ((w->rows.used == sizeof *first && dg_length(text)) || dg_has_list_of_rows(reader->text))
        dg_note(reader, "the map was read from the strings on line %zu, and all else was skipped",
                dg_line_of(reader, first->text.at));
}

static bool is_surely_drawn(const dg_reader *reader) {
    return reader->legend.is_given || dg_is_benchmark_map(reader->text) ||
           dg_likeness_to_drawing(reader->text) == DG_SURELY_DRAWN;
}

static dungeon_status read_drawn(drawer *w, bool *mine) {
    dg_reader *reader = w->reader;
    const bool is_benchmark = dg_is_benchmark_map(reader->text);
    if (!is_benchmark) {
        DG_TRY(find_rows(w, dg_head_of(reader->text, DG_HEAD_BYTES), DG_KNOWN_ROWS));
        *mine = !holds_tiles(w) &&
                (is_surely_drawn(reader) || (w->has_strings && !reader->options.wall));
        if (!*mine)
            return DUNGEON_OK;
    }
    const dg_meaning *long_tile = dg_find_long_tile(&reader->legend);
    if (long_tile)
        return DG_FAIL(reader->error, DUNGEON_BAD_ARGUMENT,
                       "in the legend, `%s` names tile numbers, but the map has a character for "
                       "each cell",
                       dg_quoted(long_tile->entry).text);
    if (reader->syntax.wall_count || reader->options.wall)
        return DG_FAIL(reader->error, DUNGEON_BAD_ARGUMENT,
                       "a drawn map takes no %s; name its walls as in %s",
                       DG_REMEDY(reader, "wall", NULL), DG_REMEDY(reader, "legend", "5=wall"));
    reader->legend.defaults = is_benchmark ? benchmark_defaults : drawn_defaults;
    if (is_benchmark)
        return read_benchmark(w);
    DG_TRY(find_rows(w, reader->text, DG_OF_ONE_LENGTH));
    if (w->has_strings)
        note_other_candidates(w);
    return read_maps(w);
}

static dungeon_status read_drawing(dg_reader *reader, bool *mine) {
    drawer w = {.reader = reader};
    *mine = true;
    const dungeon_status status = read_drawn(&w, mine);
    dg_spool_free(&w.rows);
    return status;
}

static bool claims_drawing(const dg_reader *reader) {
    return is_surely_drawn(reader) || dg_may_hold_strings(reader->text);
}

const dg_form dg_drawing_form = {.format = DUNGEON_FORMAT_MAP,
                                 .name = "map",
                                 .other_names = "",
                                 .claims = claims_drawing,
                                 .read = read_drawing};
