/* Maps with a character for each cell: as they are drawn, or as MovingAI's benchmarks have them. */
#include "read/forms/map/legend.h"

#define DRAWN_DEFAULTS "#=wall X=wall .=0 space=0 S=start G=goal"
#define BENCHMARK_DEFAULTS "@=wall O=wall T=wall W=wall .=0 G=0 S=0"

enum {
    MOST_SYMBOLS = 1 << 20, /* that are kept, to show the map as it was drawn */
    FREE_PADDING = 1 << 22, /* cells; beyond that, at most this many for each byte of the text: */
    MOST_PADDING = 16
};

typedef struct drawing {
    dg_text lines;
    size_t rows, cols;
    bool is_ragged;
    bool is_trimmed; /* spaces at the ends of its lines are no cells */
    uint32_t spacer; /* 0, or the character in every second column */
} drawing;

static dg_text take_row(const drawing *d, dg_text *text) {
    const dg_text line = dg_take_line(text);
    return d->is_trimmed ? dg_trim(line) : line;
}

/* Blank lines before and after it are no part of a map. */
static drawing measure(dg_text text, bool is_trimmed) {
    drawing d = {.is_trimmed = is_trimmed};
    size_t rows = 0, shortest = SIZE_MAX;
    bool alternates = true;
    while (text.at < text.end) {
        const dg_text line = take_row(&d, &text);
        const bool is_blank = !dg_length(dg_trim(line));
        size_t cols = 0;
        if (is_blank && !rows)
            continue;
        for (dg_text rest = line; rest.at < rest.end; cols++) {
            const uint32_t symbol = dg_first_char(dg_take_symbol(&rest));
            d.spacer = cols == 1 && !d.spacer ? symbol : d.spacer;
            alternates &= cols % 2 == 0 || symbol == d.spacer;
        }
        shortest = DG_MIN(shortest, cols);
        d.lines.at = rows++ ? d.lines.at : line.at;
        if (is_blank)
            continue;
        d.lines.end = line.end, d.rows = rows, d.cols = DG_MAX(d.cols, cols);
        d.is_ragged = shortest < d.cols;
    }
    d.spacer = alternates && d.cols > 2 && dg_is_one_of(d.spacer, " ,;\t") ? d.spacer : 0;
    return d;
}

bool dg_is_benchmark_map(dg_text text) {
    text = dg_head_of(text, DG_MAX_TOKEN);
    const dg_text key = dg_take_word(&text, ""), value = dg_take_word(&text, "");
    return dg_is_any(key, "type") && dg_length(value) &&
           dg_is_any(dg_take_word(&text, ""), "height width");
}

/* The header is "type octile", "height H", "width W" and "map", a line each. */
static dungeon_status read_header(dg_reader *reader, drawing *d) {
    dg_text text = reader->text, key;
    size_t rows = 0, cols = 0;
    while (dg_is_any(key = dg_take_word(&text, ""), "type height width")) {
        const dg_text value = dg_take_word(&text, "");
        if (!dg_is_any(key, "type") &&
            !dg_parse_side(value, dg_is_any(key, "height") ? &rows : &cols))
            return DG_REFUSE(reader, value.at, "%s is `%s`, but must be 1 to %d",
                             dg_quoted(key).text, dg_quoted(value).text, DUNGEON_MAX_SIDE);
    }
    if (!dg_is_any(key, "map") || !rows || !cols || dg_length(dg_trim(dg_take_line(&text))))
        return DG_REFUSE(reader, key.at,
                         "a MovingAI header has a type, a height and a width, and "
                         "then the word map on a line of its own");
    dg_skip_to(reader, text.at, DG_AS_SIZE);
    *d = measure(text, true);
    d->spacer = 0;
    if (d->rows != rows || d->cols != cols || d->is_ragged)
        return DG_REFUSE(reader, key.at,
                         "the header promises %zu rows of %zu cells, but %zu rows of %s%zu follow",
                         rows, cols, d->rows, d->is_ragged ? "up to " : "", d->cols);
    return DUNGEON_OK;
}

static dungeon_status read_row(dg_legend *legend, const drawing *d, dg_text line) {
    for (size_t col = 0; col < d->cols; col++) {
        const char *place = line.at;
        const int64_t symbol = line.at < line.end ? dg_take_symbol(&line) : ' ';
        if (d->spacer && col % 2)
            continue;
        dg_show_cell(legend->reader, (dg_text){place, line.at});
        DG_TRY(dg_add_symbol(legend, symbol, place));
    }
    return dg_end_row(legend->reader, line.at);
}

/* A spreadsheet's commas part the cells, unless the legend names them. A space is always a cell. */
static void settle_spacer(dg_legend *legend, drawing *d) {
    const dg_meaning *m = dg_meaning_of(legend, d->spacer);
    if (d->spacer == ' ' && m->is_default && d->rows > 1)
        dg_note(legend->reader, "every second column holds only spaces, which were read as cells");
    if (m && m->least == m->most)
        d->spacer = 0;
    if (d->spacer)
        dg_note(legend->reader, "`%s` was taken to stand between the cells",
                dg_symbol_words(legend, d->spacer).text);
}

dungeon_status dg_read_drawing(dg_legend *legend) {
    dg_reader *reader = legend->reader;
    const bool is_benchmark = dg_is_benchmark_map(reader->text);
    drawing d = {{NULL, NULL}};
    DG_TRY(dg_parse_legend(legend, is_benchmark ? BENCHMARK_DEFAULTS : DRAWN_DEFAULTS));
    if (is_benchmark)
        DG_TRY(read_header(reader, &d));
    else
        d = measure(reader->text, false);
    const uint64_t cells = (uint64_t)d.rows * d.cols;
    if (cells > FREE_PADDING + (uint64_t)MOST_PADDING * dg_length(reader->text))
        return DG_REFUSE(reader, d.lines.at,
                         "the lines differ too much in length to be a map: "
                         "padded with spaces, it would be %zux%zu",
                         d.rows, d.cols);
    settle_spacer(legend, &d);
    if (d.is_ragged)
        dg_note(reader, "short lines were padded with spaces");
    legend->keeps_symbols = cells <= MOST_SYMBOLS;
    dg_account_for(reader, d.lines);
    for (size_t row = 0; row < d.rows; row++)
        DG_TRY(read_row(legend, &d, take_row(&d, &d.lines)));
    return dg_end_map(legend);
}
