/* Reads drawings, and the maps of MovingAI's benchmarks. Each cell is left as the index of its
 * kind, for dg_apply_legend to give it a value. */
#include "read/forms/drawing/drawing.h"

enum {
    MOST_SYMBOLS = 4096,
    /* All maps together may have FREE_CELLS, and CELLS_PER_BYTE more for each byte of the text. */
    FREE_CELLS = 1 << 22,
    CELLS_PER_BYTE = 16
};

/* Each symbol is a kind of its own. One that has no meaning is only counted, to be refused. */
static dungeon_status find_kind(dg_reader *reader, dg_glyph glyph, int32_t *kind) {
    dg_legend *legend = &reader->legend;
    const int32_t count = (int32_t)DG_ITEM_COUNT(legend->by_kind, dg_meaning);
    for (*kind = 0; *kind < count; ++*kind)
        if (DG_ITEMS(legend->by_kind, dg_meaning)[*kind].symbol == glyph.symbol)
            return DUNGEON_OK;
    const dg_meaning *meaning = dg_meaning_of_symbol(reader, glyph.symbol);
    if (!meaning) {
        dg_count_unknown(&legend->unknowns, glyph.symbol, glyph.token);
        return DUNGEON_OK;
    }
    if (count == MOST_SYMBOLS)
        return DG_REFUSE(reader, glyph.token.at,
                         "there are more than %d different symbols, so this is no map", count);
    dg_meaning added = *meaning;
    added.symbol = glyph.symbol;
    added.kind.symbol = dg_first_char(glyph.symbol);
    return dg_spool_append(&legend->by_kind, &added, sizeof added, reader->error);
}

static dungeon_status read_row(const dg_drawing *d, dg_drawn_row row) {
    dg_reader *reader = d->reader;
    dg_skip_to(reader, row.text.at, DG_AS_CODE);
    dg_account_for(reader, row.text);
    for (size_t col = 0; col < d->cols; col++) {
        dg_glyph cell;
        int32_t kind;
        dg_take_drawn_cell(d, &row, &cell);
        if (cell.symbol == 0xa0 && !dg_find_symbol(&reader->legend, cell.symbol))
            cell.symbol = ' '; /* a web page turns spaces into ones that do not break */
        DG_TRY(find_kind(reader, cell, &kind));
        dg_show_cell(reader, cell.token);
        DG_TRY(dg_spool_append(&reader->input->cells, &kind, sizeof kind, reader->error));
    }
    reader->open.in_row = d->cols;
    return dg_end_row(reader, row.text.end);
}

static dungeon_status read_cells(dg_drawing *d) {
    dg_reader *reader = d->reader;
    const dg_drawn_row *last = d->rows + d->row_count - 1;
    d->all_cells += (uint64_t)d->row_count * d->cols;
    if (d->all_cells > FREE_CELLS + (uint64_t)CELLS_PER_BYTE * dg_length(reader->text))
        return DG_REFUSE(reader, d->rows->text.at,
                         "the lines differ too much in length to be a map: "
                         "padded with spaces, it would be %zux%zu",
                         d->row_count, d->cols);
    if (d->rows->flaw.place)
        return DG_REFUSE(reader, d->rows->flaw.place, "%s", d->rows->flaw.why);
    if (d->rows->is_quoted)
        DG_TRY(dg_check_code_around_strings(reader, (dg_text){d->rows->text.at, last->text.end}));
    for (const dg_drawn_row *row = d->rows; row <= last; row++)
        DG_TRY(read_row(d, *row));
    if (reader->legend.unknowns.count) /* other commands list those of all maps at once */
        return dg_is_verifying(reader) ? dg_check_unknowns(reader) : DUNGEON_OK;
    const bool is_settled = !d->is_ragged || d->keeps_spaces || dg_is_stored(reader);
    return is_settled ? DUNGEON_OK : dg_check_padding(d);
}

/* The map's name is in reader->open, where it was put while the lines above it were read. */
static dungeon_status read_level(dg_drawing *d) {
    dg_reader *reader = d->reader;
    dg_skip_to(reader, d->rows->text.at, DG_AS_SURROUNDINGS);
    dg_begin_level(reader, d->rows->text.at, reader->open.name);
    DG_TRY(dg_spoil_open_level(reader, read_cells(d), d->rows[d->row_count - 1].text.end));
    return dg_end_grid(reader);
}

/* Reads the rows from `first` up to `end`, but for blank lines at their top and bottom. */
static dungeon_status read_map(dg_drawing *d, dg_drawn_row *first, dg_drawn_row *end) {
    while (first < end && dg_is_blank_row(d, first))
        first++;
    while (first < end && dg_is_blank_row(d, end - 1))
        end--;
    d->rows = first;
    d->row_count = (size_t)(end - first);
    dg_lay_out(d);
    if (!d->cols)
        return DUNGEON_OK;
    if (d->separator)
        dg_note(d->reader, "`%s` was taken to stand between the cells",
                dg_symbol_words(d->separator).text);
    dg_doubt_rows(d->reader, d->rows, d->row_count);
    return read_level(d);
}

/* Where spaces are floor, a blank line may be a row of them, which an editor has trimmed. It is
 * taken so if it lies within the one map of a text: that marks each end once, and no more. */
static bool holds_one_map(const dg_reader *reader, const dg_drawn_row *rows, size_t count) {
    size_t marked[2] = {0, 0}; /* rows with each end */
    for (size_t i = 0; i < count; i++) {
        const dg_census c = dg_census_of(reader, &rows[i], 1);
        marked[DG_START] += c.has_end[DG_START] && !rows[i].is_caption;
        marked[DG_GOAL] += c.has_end[DG_GOAL] && !rows[i].is_caption;
    }
    return marked[DG_START] == 1 && marked[DG_GOAL] == 1;
}

/* A map is named by the first line of the words that stand above it. */
static void skip_caption(dg_reader *reader, dg_text line) {
    const dg_text title = dg_title_in(line);
    dg_text words = title;
    const bool is_size = dg_parse_side(dg_take_word(&words, ",x"), &(size_t){0}) &&
                         dg_starts_like_number(dg_take_word(&words, ",x"));
    const bool is_name = !dg_length(reader->open.name) && !is_size;
    const bool is_silent = !dg_length(title) || (is_name && dg_is_verifying(reader));
    reader->open.name = is_name ? title : reader->open.name;
    dg_skip_to(reader, line.at, DG_AS_SURROUNDINGS);
    dg_skip(reader, line, is_silent ? DG_AS_LABEL : DG_AS_TITLE);
}

static dungeon_status read_maps(dg_reader *reader, dg_drawn_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        rows[i].is_caption = dg_is_caption(reader, rows, count, i);
    const dg_meaning *space = dg_find_symbol(&reader->legend, ' ');
    const bool has_open_spaces = space && space->value != DG_INT32_WALL;
    const bool keeps_all = has_open_spaces && dg_is_stored(reader);
    const bool keeps_blanks = keeps_all || (has_open_spaces && holds_one_map(reader, rows, count));
    dg_drawing d = {.reader = reader,
                    .keeps_spaces = space,
                    .separator = dg_find_separator(reader, rows, count)};
    size_t first = 0;          /* row of the open map */
    bool is_below_map = false; /* with no blank line since its last row */
    for (size_t i = 0; i < count; i++) {
        const bool is_blank = dg_is_blank_row(&d, &rows[i]);
        const bool is_all_floor = has_open_spaces && i && dg_length(rows[i].text) &&
                                  dg_length(rows[i].text) >= dg_width_of(rows[i - 1]);
        const bool is_caption = !is_blank && !keeps_all && rows[i].is_caption;
        const bool is_between = is_caption || (is_blank && !keeps_blanks && !is_all_floor);
        if (is_between || rows[i].begins_map) {
            DG_TRY(read_map(&d, rows + first, rows + i));
            first = i + is_between;
        }
        const bool ends_footer = is_blank && is_below_map;
        const bool begins_title =
            is_caption && i && !dg_width_of(rows[i - 1]) && dg_length(dg_title_in(rows[i].text));
        if (dg_length(rows[i].name) || ends_footer || begins_title)
            reader->open.name = rows[i].name;
        if (is_caption)
            skip_caption(reader, rows[i].text);
        is_below_map = !is_blank && (is_below_map || !is_between);
    }
    if (count)
        DG_TRY(read_map(&d, rows + first, rows + count));
    dg_skip_to(reader, reader->text.end, DG_AS_SURROUNDINGS);
    if (!dg_grids_read(reader))
        return DG_REFUSE(reader, dg_skip_space(reader->text).at,
                         "there is no map: no line is a row of symbols that have a meaning");
    return DUNGEON_OK;
}

/* ---- MovingAI ---- */

static bool is_benchmark_map(dg_text text) {
    text = dg_head_of(text, DG_MAX_TOKEN);
    const dg_text key = dg_take_word(&text, ""), value = dg_take_word(&text, "");
    return dg_is_any(key, "type") && dg_length(value) &&
           dg_is_any(dg_take_word(&text, ""), "height width");
}

/* The header is "type octile", "height H", "width W" and "map", a line each. */
static dungeon_status take_benchmark_header(dg_reader *reader, dg_text *text, size_t sides[2]) {
    dg_text key;
    while (dg_is_any(key = dg_take_word(text, ""), "type height width")) {
        const dg_text value = dg_take_word(text, "");
        if (dg_is_any(key, "type") && !dg_is_any(value, "octile"))
            dg_doubt(reader, value.at,
                     "the map's type is `%s`; if its cells are squares, write octile there",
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

static dungeon_status read_benchmark(dg_reader *reader, dg_spool *rows) {
    dg_text text = reader->text;
    size_t sides[2] = {0, 0};
    DG_TRY(take_benchmark_header(reader, &text, sides));
    const char *const start = text.at;
    while (text.at < text.end) {
        const dg_drawn_row row = {.text = dg_trim(dg_take_line(&text))};
        if (dg_length(row.text))
            DG_TRY(dg_spool_append(rows, &row, sizeof row, reader->error));
    }
    dg_drawing d = {.reader = reader,
                    .rows = DG_ITEMS(*rows, dg_drawn_row),
                    .row_count = DG_ITEM_COUNT(*rows, dg_drawn_row),
                    .keeps_spaces = true};
    dg_lay_out(&d);
    if (d.row_count != sides[0] || d.cols != sides[1] || d.is_ragged)
        return DG_REFUSE(reader, start,
                         "the header promises %zu rows of %zu cells, but %zu rows of %s%zu follow",
                         sides[0], sides[1], d.row_count, d.is_ragged ? "up to " : "", d.cols);
    return read_level(&d);
}

/* ---- The form ---- */

/* Strings, or else lines. */
static dungeon_status find_rows(dg_reader *reader, dg_text text, dg_spool *rows) {
    dg_spool_cut(rows, 0);
    DG_TRY(dg_find_strings(reader, text, rows));
    DG_TRY(dg_keep_levels(reader, rows));
    return rows->used ? DUNGEON_OK : dg_find_lines(reader, text, rows);
}

static dungeon_status read_drawing(dg_reader *reader) {
    DG_OWNED(dg_spool_free) dg_spool rows = {0};
    const bool is_benchmark = is_benchmark_map(reader->text);
    if (!is_benchmark) { /* the start of the text decides; a fault there is found again below */
        if (find_rows(reader, dg_head_of(reader->text, DG_HEAD_BYTES), &rows) == DUNGEON_NO_MEMORY)
            return DUNGEON_NO_MEMORY;
        dg_start_over(reader);
        reader->is_declined =
            !dg_is_drawing(reader, DG_ITEMS(rows, dg_drawn_row), DG_ITEM_COUNT(rows, dg_drawn_row));
        if (reader->is_declined)
            return DUNGEON_OK;
    }
    if (reader->legend.long_tile.at)
        return DG_FAIL(reader->error, DUNGEON_BAD_ARGUMENT,
                       "in the legend, `%s` names tile numbers, but the map has a character for "
                       "each cell",
                       dg_quoted(reader->legend.long_tile).text);
    if (reader->options.wall)
        return DG_FAIL(reader->error, DUNGEON_BAD_ARGUMENT,
                       "a drawn map takes no %s; name its walls as in %s",
                       DG_REMEDY(reader, "wall", NULL), DG_REMEDY(reader, "legend", "5=wall"));
    reader->legend.defaults = is_benchmark ? dg_benchmark_defaults : dg_drawn_defaults;
    if (is_benchmark)
        return read_benchmark(reader, &rows);
    DG_TRY(find_rows(reader, reader->text, &rows));
    return read_maps(reader, DG_ITEMS(rows, dg_drawn_row), DG_ITEM_COUNT(rows, dg_drawn_row));
}

static bool claims_drawing(const dg_reader *reader) {
    return dg_may_be_drawing(reader) || is_benchmark_map(reader->text);
}

const dg_form dg_drawing_form = {
    .format = DUNGEON_FORMAT_MAP, .claims = claims_drawing, .read = read_drawing};
