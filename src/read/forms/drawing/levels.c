/* Tells which groups of strings in code are levels: those that hold a start or a goal, or else the
 * only one that could be a map. */
#include <stdlib.h>

#include "read/forms/drawing/groups.h"

/* What a group could be, from the least likely map to the surest. */
typedef enum standing { NO_MAP, ONE_ROW, SEVERAL_ROWS, HIDDEN_LEVEL, LEVEL, STANDINGS } standing;

/* A program's messages, such as "Game over", are no maps, unless they are a rectangle. Nor are the
 * symbols that it compares with, as in `if cell in "#G"`. */
static standing standing_of(const dg_reader *reader, const dg_drawn_row *rows, dg_group g) {
    const dg_census c = dg_census_of(reader, rows, g.row_count);
    size_t filled = 0, widest = 0, full = 0; /* the last counts the rows that are widest */
    for (size_t i = 0; i < g.row_count; i++) {
        const size_t width = dg_width_of(rows[i]);
        full = width > widest ? 1 : full + (width == widest);
        widest = DG_MAX(widest, width);
        filled += width > 0;
    }
    const bool is_rectangle = full > 1 && 2 * full >= filled, is_known = 2 * c.named > c.marks;
    const bool has_both_ends = c.has_end[DG_START] && c.has_end[DG_GOAL];
    const bool is_thin = (filled == 1 || widest == 1) && !has_both_ends;
    const bool is_words =
        c.letters && 2 * c.strangers >= c.marks && (dg_has_words(c) || is_thin) && !is_rectangle;
    if (c.marks < 2 || is_words || (is_thin && g.is_argument))
        return NO_MAP;
    if (!reader->legend.is_given && (!is_known || is_thin)) /* it may hold no map at all */
        return NO_MAP;
    if (dg_is_stored(reader) ? is_known && filled > 1
                             : dg_has_an_end(c) || (c.has_required && !is_thin))
        return LEVEL;
    if (filled > 1)
        return is_known || is_rectangle ? SEVERAL_ROWS : NO_MAP;
    return c.named == c.marks ? ONE_ROW : NO_MAP;
}

/* A map that has lost its ends is a level still, if it is in one list with others. */
static void promote_siblings(const dg_group *groups, standing *ranks, size_t count,
                             bool backwards) {
    dg_text key = {0}; /* of the nearest level */
    for (size_t step = 0; step < count; step++) {
        const size_t i = backwards ? count - 1 - step : step;
        if (ranks[i] == SEVERAL_ROWS && dg_length(key) && dg_is_same_text(key, groups[i].key))
            ranks[i] = LEVEL;
        key = ranks[i] == LEVEL ? groups[i].key : key;
    }
}

static void rank_groups(const dg_reader *reader, const dg_groups *all, standing *ranks) {
    const dg_group *groups = DG_ITEMS(all->list, dg_group);
    const size_t count = DG_ITEM_COUNT(all->list, dg_group);
    for (size_t i = 0; i < count; i++) {
        ranks[i] =
            standing_of(reader, DG_ITEMS(all->rows, dg_drawn_row) + groups[i].first_row, groups[i]);
        if (groups[i].in_comment)
            ranks[i] = ranks[i] == LEVEL ? HIDDEN_LEVEL : NO_MAP;
        else if (all->are_bare && (ranks[i] != NO_MAP || reader->legend.is_given))
            ranks[i] = LEVEL;
    }
    promote_siblings(groups, ranks, count, false);
    promote_siblings(groups, ranks, count, true);
}

static dungeon_status take_levels(dg_reader *reader, const dg_groups *all, const standing *ranks,
                                  dg_spool *rows) {
    const dg_group *groups = DG_ITEMS(all->list, dg_group);
    const dg_drawn_row *found = DG_ITEMS(all->rows, dg_drawn_row);
    const size_t count = DG_ITEM_COUNT(all->list, dg_group);
    size_t counts[STANDINGS] = {0};
    const char *last[STANDINGS] = {0};
    for (size_t i = 0; i < count; i++) {
        counts[ranks[i]]++;
        last[ranks[i]] = found[groups[i].first_row].text.at;
    }
    const standing best = counts[LEVEL]                             ? LEVEL
                          : counts[ONE_ROW] && dg_is_stored(reader) ? ONE_ROW
                          : counts[SEVERAL_ROWS]                    ? SEVERAL_ROWS
                          : counts[HIDDEN_LEVEL]                    ? HIDDEN_LEVEL
                                                                    : ONE_ROW;
    for (size_t i = 0; i < count; i++)
        if (ranks[i] == best)
            DG_TRY(dg_spool_append(rows, found + groups[i].first_row,
                                   groups[i].row_count * sizeof *found, reader->error));
    if (best == LEVEL && last[SEVERAL_ROWS])
        dg_note(reader, "the strings on line %zu were skipped, as they hold no start and no goal",
                dg_line_of(reader, last[SEVERAL_ROWS]));
    if (best != HIDDEN_LEVEL && last[HIDDEN_LEVEL])
        dg_note(reader, "the map in the comment on line %zu was skipped",
                dg_line_of(reader, last[HIDDEN_LEVEL]));
    if (best < HIDDEN_LEVEL && counts[best] > 1 && !dg_is_stored(reader))
        return DG_REFUSE(reader, last[best],
                         "%zu lists or strings could be maps, such as this one, but none holds a "
                         "start or a goal; name their symbols, as in %s",
                         counts[best], DG_REMEDY(reader, "legend", "@=start E=goal"));
    return DUNGEON_OK;
}

dungeon_status dg_find_strings(dg_reader *reader, dg_text text, dg_spool *rows) {
    dg_groups all = {0};
    dungeon_status status = dg_find_groups(reader, text, &all);
    standing *ranks = calloc(DG_ITEM_COUNT(all.list, dg_group) + 1, sizeof *ranks);
    if (status == DUNGEON_OK && !ranks)
        status = DG_NO_MEMORY(reader->error);
    if (status == DUNGEON_OK) {
        rank_groups(reader, &all, ranks);
        status = take_levels(reader, &all, ranks, rows);
    }
    free(ranks);
    dg_spool_free(&all.list);
    dg_spool_free(&all.rows);
    return status;
}
