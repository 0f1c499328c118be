/* Turns a map's symbols into cells and ends, and tells of those that the legend does not name. */
#include <inttypes.h>

#include "read/forms/map/legend.h"

static void count_unknown(dg_legend *legend, int64_t symbol, const char *place) {
    size_t i = 0;
    while (i < legend->unknown_count && legend->unknown[i].symbol != symbol)
        i++;

    legend->has_more_unknown |= i == DG_LISTED_SYMBOLS;
    if (i == DG_LISTED_SYMBOLS)
        return;
    legend->unknown_count = DG_MAX(legend->unknown_count, i + 1);
    legend->unknown[i].symbol = symbol;
    if (!legend->unknown[i].count++)
        legend->unknown[i].place = place;
}

dungeon_status dg_add_symbol(dg_legend *legend, int64_t symbol, const char *place) {
    dg_reader *reader = legend->reader;
    dungeon_input *input = reader->input;
    dg_meaning wall = {.cell = DG_INT32_WALL};
    dg_meaning *m = symbol == DUNGEON_WALL ? &wall : dg_meaning_of(legend, symbol);
    const dungeon_place at = {reader->open.rows, reader->open.in_row++};
    if (!m) {
        count_unknown(legend, symbol, place);
        return DUNGEON_OK;
    }
    m->is_used = true;
    reader->open.has_wall |= m->cell == DG_INT32_WALL;
    if (m->role)
        DG_TRY(dg_spool_append(m->role == DG_START_CELL ? &input->starts : &input->goals, &at,
                               sizeof at, reader->error));
    if (legend->has_again)
        DG_TRY(dg_spool_append(&input->again, &m->again, 1, reader->error));
    if (legend->keeps_symbols)
        DG_TRY(
            dg_spool_append(&input->symbols, &(uint32_t){dg_first_char(symbol)}, 4, reader->error));
    return dg_spool_append(&input->cells, &m->cell, sizeof m->cell, reader->error);
}

static dg_words unknown_words(const dg_legend *legend, size_t i) {
    const int64_t symbol = legend->unknown[i].symbol;
    dg_text rest = {legend->unknown[i].place, legend->reader->text.end};
    if (legend->has_tiles || symbol == dg_first_char(symbol))
        return dg_symbol_words(legend, symbol);
    dg_words name = {""};
    dg_text parts = rest;
    dg_take_symbol(&rest);
    for (size_t used = 0; parts.at < rest.at && used < 40;)
        used += dg_encode_char(dg_take_char(&parts), name.text + used);
    return name;
}

/* The legend to fill in can be pasted into a shell, where only ' is special between two of them. */
static dungeon_status refuse_unknown(const dg_legend *legend) {
    enum { ROOM = 320 }; /* for both lists */
    dg_sentences counts = {""}, blanks = {""}, message = {""};
    size_t i = 0;
    for (; i < legend->unknown_count && strlen(counts.text) + strlen(blanks.text) < ROOM; i++) {
        const dg_words name = unknown_words(legend, i);
        dg_append(&counts, "%s`%s` (%" PRIu64 ")", i ? ", " : "", name.text,
                  legend->unknown[i].count);
        dg_append(&blanks, "%s%s=?", i ? " " : "", strcmp(name.text, "'") ? name.text : "U+0027");
    }
    const bool has_more = legend->has_more_unknown || i < legend->unknown_count;
    dg_append(
        &message,
        "no meaning is given for %s%s; put a number, wall, start or goal for each ? in %s'%s%s'",
        counts.text, has_more ? " and more" : "",
        legend->reader->options.legend ? "this, and add it to --legend: " : "--legend ",
        blanks.text, has_more ? " other=?" : "");
    if (legend->unknown->place)
        return DG_REFUSE(legend->reader, legend->unknown->place, "%s", message.text);
    return DG_FAIL(legend->reader->error, DUNGEON_BAD_INPUT, "%s", message.text);
}

static void note_defaults(const dg_legend *legend) {
    static const char *const roles[] = {"0", "start", "goal"};
    dg_sentences used = {""};
    for (size_t i = 0; i < DG_ITEM_COUNT(legend->meanings, dg_meaning); i++) {
        const dg_meaning *m = DG_ITEMS(legend->meanings, dg_meaning) + i;
        if (m->is_default && m->is_used)
            dg_append(&used, " %s=%s", dg_symbol_words(legend, m->least).text,
                      m->cell == DG_INT32_WALL ? "wall" : roles[m->role]);
    }
    if (*used.text)
        dg_note(legend->reader, "these were read by default:%s", used.text);
}

dungeon_status dg_end_map(dg_legend *legend) {
    dungeon_input *input = legend->reader->input;
    dungeon_movement *marked = &input->movement;
    if (legend->unknown_count)
        return refuse_unknown(legend);
    note_defaults(legend);
    input->is_map = true;
    marked->starts = DG_ITEMS(input->starts, dungeon_place);
    marked->goals = DG_ITEMS(input->goals, dungeon_place);
    marked->start_count = DG_ITEM_COUNT(input->starts, dungeon_place);
    marked->goal_count = DG_ITEM_COUNT(input->goals, dungeon_place);
    marked->again = DG_ITEMS(input->again, unsigned char);
    return dg_end_grid(legend->reader);
}
