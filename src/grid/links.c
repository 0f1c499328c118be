/* Pairs portals, and joins the cells of wide things. */
#include "grid/links.h"

#include <stdlib.h>

enum { MOST_LISTED = 6 }; /* cells in a message */

/* Fails for a name with `count` cells that have this flag, where that is the wrong number. */
static dungeon_status refuse_name(const dg_level *level, unsigned name, uint32_t flag,
                                  size_t count) {
    const char *own = level->kinds.key_names ? level->kinds.key_names[name] : NULL;
    const dg_words suffix = own && *own    ? dg_words_of("-%s", dg_quoted(dg_text_of(own)).text)
                            : own || !name ? (dg_words){""}
                                           : dg_words_of("-%u", name);
    dg_sentences cells = {""};
    for (size_t i = 0, listed = 0; listed < DG_MIN(count, (size_t)MOST_LISTED); i++) {
        const dungeon_kind kind = dg_kind_of(level, i);
        if (kind.flags & flag && kind.portal == name)
            dg_append(&cells, " %s%zu,%zu", listed++ ? "and " : "", i / level->grid.cols,
                      i % level->grid.cols);
    }
    return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                   "the map has %zu cell%s of %s%s, at%s%s; it takes either exactly two of "
                   "portal%s, or one landing%s",
                   count, dg_plural(count), flag == DUNGEON_PORTAL ? "portal" : "landing",
                   suffix.text, cells.text, count > MOST_LISTED ? " and more" : "", suffix.text,
                   suffix.text);
}

dungeon_status dg_pair_portals(const dg_level *level, dg_portals *portals) {
    size_t entrances[DUNGEON_MAX_KEY_NAMES] = {0}, landings[DUNGEON_MAX_KEY_NAMES] = {0};
    for (size_t i = 0; i < level->grid.rows * level->grid.cols; i++) {
        const dungeon_kind kind = dg_kind_of(level, i);
        dungeon_place *ends = portals->ends[kind.portal];
        if (kind.flags & DUNGEON_LANDING) {
            ends[0] = ends[1] = dg_cell_place(level, i);
            landings[kind.portal]++;
        } else if (kind.flags & DUNGEON_PORTAL && !landings[kind.portal]) {
            ends[entrances[kind.portal]++ % 2] = dg_cell_place(level, i);
        }
    }
    for (unsigned name = 0; name < DUNGEON_MAX_KEY_NAMES; name++) {
        if (landings[name] > 1)
            return refuse_name(level, name, DUNGEON_LANDING, landings[name]);
        if (!landings[name] && entrances[name] && entrances[name] != 2)
            return refuse_name(level, name, DUNGEON_PORTAL, entrances[name]);
    }
    return DUNGEON_OK;
}

/* Union and find, with path halving. Each cell points to itself or to an earlier one. */
static size_t find_first(size_t *first_cells, size_t cell) {
    while (first_cells[cell] != cell)
        cell = first_cells[cell] = first_cells[first_cells[cell]];
    return cell;
}

static void join_if_alike(size_t *first_cells, const dg_level *level, dungeon_place a,
                          dungeon_place b) {
    size_t one = dg_cell_index(level, a), other = dg_cell_index(level, b);
    if (level->kinds.of_cell[one] != level->kinds.of_cell[other] ||
        dg_kind_of(level, one).flags != dg_kind_of(level, other).flags ||
        dg_decode(&level->grid, a.row, a.col) != dg_decode(&level->grid, b.row, b.col))
        return;
    one = find_first(first_cells, one);
    other = find_first(first_cells, other);
    first_cells[DG_MAX(one, other)] = DG_MIN(one, other);
}

static void join_wide_cells(dg_links *links, const dg_level *level) {
    const size_t cells = level->grid.rows * level->grid.cols;
    for (size_t i = 0; i < cells; i++) {
        links->first_cells[i] = i;
        if (!(dg_kind_of(level, i).flags & DUNGEON_WIDE))
            continue;
        const dungeon_place at = dg_cell_place(level, i);
        if (at.col)
            join_if_alike(links->first_cells, level, at, (dungeon_place){at.row, at.col - 1});
        if (at.row)
            join_if_alike(links->first_cells, level, at, (dungeon_place){at.row - 1, at.col});
    }
    for (size_t i = 0; i < cells; i++) {
        links->first_cells[i] = find_first(links->first_cells, i);
        if (links->first_cells[i] != i && dg_kind_of(level, i).flags & DUNGEON_REQUIRED)
            links->required--;
    }
}

dungeon_status dg_find_links(dg_links *links, const dg_level *level) {
    *links = (dg_links){.required = level->kinds.required};
    if (level->kinds.flags & DUNGEON_WIDE) {
        links->first_cells = dg_allocate(level->grid.rows * level->grid.cols, sizeof(size_t));
        if (!links->first_cells)
            return DG_NO_MEMORY(level->error);
        join_wide_cells(links, level);
    }
    if (!(level->kinds.flags & DUNGEON_PORTAL))
        return DUNGEON_OK;
    links->portals = malloc(sizeof *links->portals);
    return links->portals ? dg_pair_portals(level, links->portals) : DG_NO_MEMORY(level->error);
}

void dg_free_links(dg_links *links) {
    free(links->portals);
    free(links->first_cells);
}
