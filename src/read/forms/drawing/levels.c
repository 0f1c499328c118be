/* Tells which groups of strings in code are levels: those that hold a start or a goal, or else the
 * only one that could be a map. */
#include "read/forms/drawing/drawing.h"

/* A program's messages, such as "Game over", are no maps, unless they are a rectangle. Nor are the
 * symbols that it compares with, as in `if cell in "#G"`. */
dg_rank dg_rank_of(const dg_reader *reader, const dg_drawn_row *rows, size_t count,
                   bool is_argument) {
    const dg_census c = dg_census_of(reader, rows, count);
    size_t filled = 0, widest = 0, full = 0; /* the last counts the rows that are widest */
    for (size_t i = 0; i < count; i++) {
        const size_t width = dg_width_of(rows[i]);
        full = width > widest ? 1 : full + (width && width == widest);
        widest = DG_MAX(widest, width);
        filled += width > 0;
    }
    const bool is_rectangle = full > 1 && 2 * full >= filled, is_known = 2 * c.named > c.marks;
    const bool has_both_ends = c.has_end[DG_START] && c.has_end[DG_GOAL];
    const bool is_thin = (filled == 1 || widest == 1) && !has_both_ends;
    const bool is_words =
        c.letters && 2 * c.strangers >= c.marks && (dg_has_words(c) || is_thin) && !is_rectangle;
    if (c.marks < 2 || (!reader->legend.is_given && (!is_known || is_thin)))
        return DG_NO_MAP;
    if (dg_is_stored(reader)) { /* version 1 goes by looks alone */
        if (filled == 1)
            return c.named == c.marks ? DG_STORED_ROW : DG_NO_MAP;
        if (is_known)
            return DG_LEVEL;
        return full == filled ? DG_SEVERAL_ROWS : DG_NO_MAP;
    }
    if (is_words || (is_thin && is_argument))
        return DG_NO_MAP;
    if (dg_has_an_end(c) || (c.has_required && !is_thin))
        return DG_LEVEL;
    if (filled > 1)
        return is_known || is_rectangle ? DG_SEVERAL_ROWS : DG_NO_MAP;
    return c.named == c.marks ? DG_ONE_ROW : DG_NO_MAP;
}

/* A map that has lost its ends is a level still, if it is in one list with others. */
static void promote_siblings(dg_drawn_row *rows, size_t count, bool backwards) {
    dg_text key = {0}; /* of the nearest level */
    for (size_t step = 0; step < count; step++) {
        dg_drawn_row *row = &rows[backwards ? count - 1 - step : step];
        if (row->rank == DG_SEVERAL_ROWS && dg_length(key) && dg_is_same_text(key, row->key))
            row->rank = DG_LEVEL;
        key = row->rank == DG_LEVEL ? row->key : key;
    }
}

dungeon_status dg_keep_levels(dg_reader *reader, dg_spool *spool) {
    dg_drawn_row *rows = DG_ITEMS(*spool, dg_drawn_row);
    const size_t count = DG_ITEM_COUNT(*spool, dg_drawn_row);
    if (!dg_is_stored(reader)) {
        promote_siblings(rows, count, false);
        promote_siblings(rows, count, true);
    }
    dg_rank best = DG_ONE_ROW, rank = DG_NO_MAP;
    const char *last[DG_LEVEL + 1] = {0}; /* group of each rank */
    for (size_t i = 0; i < count; i++) {
        best = DG_MAX(best, rows[i].rank);
        last[rows[i].rank] = rows[i].text.at;
    }
    size_t kept = 0, maps = 0;
    for (size_t i = 0; i < count; i++) {
        rank = rows[i].begins_map ? rows[i].rank : rank;
        maps += rows[i].rank == best;
        if (rank == best)
            rows[kept++] = rows[i];
    }
    dg_spool_cut(spool, kept * sizeof *rows);
    if (best > DG_SEVERAL_ROWS && last[DG_SEVERAL_ROWS])
        dg_note(reader, "the strings on line %zu were skipped, as %s",
                dg_line_of(reader, last[DG_SEVERAL_ROWS]),
                dg_is_stored(reader) ? "others look more like a map"
                                     : "they hold no start and no goal");
    if (best > DG_LEVEL_IN_COMMENT && last[DG_LEVEL_IN_COMMENT])
        dg_note(reader, "the map in the comment on line %zu was skipped",
                dg_line_of(reader, last[DG_LEVEL_IN_COMMENT]));
    if (maps > 1 && (best == DG_ONE_ROW || best == DG_SEVERAL_ROWS) && !dg_is_stored(reader))
        return DG_REFUSE(reader, last[best],
                         "%zu lists or strings could be maps, such as this one, but none holds a "
                         "start or a goal; name their symbols, as in %s",
                         maps, DG_REMEDY(reader, "legend", "@=start E=goal"));
    return DUNGEON_OK;
}
