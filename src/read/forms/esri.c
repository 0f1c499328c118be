/* ESRI ASCII grids: lines of a key and a value, then cells. The header gives the shape, whatever
 * the line breaks, and its NODATA value is a wall. */
#include "read/fast/fast.h"

typedef struct header {
    size_t rows, cols;
    bool has_nodata;
} header;

#define KEYS \
    "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value byteorder"

/* A spreadsheet that saved the file may have put these between values. */
#define STOPS ";\""

static bool claims_esri(const dg_reader *reader) {
    dg_text text = dg_head_of(dg_skip_space(reader->text), DG_MAX_TOKEN);
    return dg_is_any(dg_take_word(&text, STOPS), KEYS) &&
           dg_starts_like_number(dg_take_word(&text, STOPS));
}

static dungeon_status read_entry(dg_reader *reader, dg_text key, dg_text value, header *h) {
    dg_syntax *syntax = &reader->syntax;
    const bool is_nodata = dg_is_any(key, "nodata_value"), is_side = dg_is_any(key, "nrows ncols");
    size_t *side = dg_is_any(key, "nrows") ? &h->rows : &h->cols;
    if ((is_side && *side) || (is_nodata && h->has_nodata))
        return DG_REFUSE(reader, key.at, "%s is given twice", dg_quoted(key).text);
    if (is_side && !dg_parse_side(value, side))
        return DG_REFUSE(reader, value.at, "%s is `%s`, but must be 1 to %d", dg_quoted(key).text,
                         dg_quoted(value).text, DUNGEON_MAX_SIDE);
    h->has_nodata |= is_nodata;
    if (!is_nodata || dg_is_wall_word(value))
        return DUNGEON_OK;
    dg_verdict verdict =
        dg_parse_decimal(syntax, value, &syntax->walls[syntax->wall_count++], NULL);
    return verdict == DG_CELL ? DUNGEON_OK : dg_refuse_cell(reader, value, verdict);
}

static dungeon_status read_header(dg_reader *reader, dg_text *text, header *h) {
    for (dg_text rest = *text, key; dg_is_any(key = dg_take_word(&rest, STOPS), KEYS);
         *text = rest) {
        DG_TRY(read_entry(reader, key, dg_take_word(&rest, STOPS), h));
        dg_skip(reader, (dg_text){key.at, rest.at}, DG_AS_SIZE);
    }
    if (!h->rows || !h->cols)
        return DG_REFUSE(reader, dg_skip_space(*text).at, "the ESRI header ends without %s",
                         h->cols ? "nrows" : "ncols");
    return DUNGEON_OK;
}

static dungeon_status read_cells(dg_reader *reader, dg_text text, header h) {
    const dg_row_shape shape = {.separator = ' ', .skips_blanks = true, .rows = h.rows};
    const unsigned long long promised = (unsigned long long)h.rows * h.cols;
    while (text.at < text.end) {
        dg_text line = dg_take_line(&text);
        for (dg_text word; dg_length(word = dg_take_word(&line, STOPS));) {
            if (reader->open.rows == h.rows)
                return DG_REFUSE(reader, word.at,
                                 "the header promises %llu cells (%zux%zu), but more follow",
                                 promised, h.rows, h.cols);
            DG_TRY(dg_add_cell(reader, word));
            if (reader->open.in_row == h.cols)
                DG_TRY(dg_end_row(reader, word.at));
        }
        DG_TRY(dg_take_regular_rows(reader, &shape, &text));
    }
    if (reader->open.rows < h.rows)
        return DG_REFUSE(reader, dg_trim(reader->text).end,
                         "the header promises %llu cells (%zux%zu), but %llu were found", promised,
                         h.rows, h.cols,
                         (unsigned long long)reader->open.rows * h.cols + reader->open.in_row);
    return DUNGEON_OK;
}

static dungeon_status read_esri(dg_reader *reader) {
    static const char marks[] = {[DUNGEON_GUESS] = 0, [DUNGEON_YES] = ',', [DUNGEON_NO] = '.'};
    dg_text text = reader->text;
    header h = {0};
    reader->syntax.never_grouped = true; /* as GDAL reads it */
    reader->syntax.decimal_mark = 0;
    DG_TRY(read_header(reader, &text, &h));
    reader->syntax.decimal_mark = marks[reader->options.decimal_comma];
    if (!h.has_nodata &&
        dg_parse_cell(&reader->syntax, dg_text_of("-9999"), &reader->watched) != DG_CELL)
        reader->watched = DG_INT32_WALL;
    dg_begin_level(reader, reader->text.at, (dg_text){0});
    DG_TRY(read_cells(reader, text, h));
    if (reader->saw_watched && !reader->legend.is_given)
        dg_doubt(reader, text.at,
                 "-9999 was read as a cell, since there is no NODATA line; %s makes it a wall",
                 DG_REMEDY(reader, "wall", "-9999"));
    return dg_end_grid(reader);
}

const dg_form dg_esri_form = {
    .format = DUNGEON_FORMAT_ESRI, .claims = claims_esri, .read = read_esri};
