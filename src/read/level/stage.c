/* The stage after reading, which is the same for every form: from tiles or symbols to values, kinds
 * and ends. */
#include "read/reader.h"

enum { PIECE = 1024 }; /* cells that are appended at a time */

/* The kinds of tiles: walls, `other`, and then one for each entry of the legend. */
enum { WALL_KIND, OTHER_KIND, FIRST_ENTRY_KIND };

static const dg_meaning wall = {.value = DG_INT32_WALL};

/* A drawing has filled in `by_kind` already, with its symbols. */
static dungeon_status list_kinds(dg_legend *legend, dg_spool *kinds, dungeon_error *error) {
    if (!legend->defaults && !legend->by_kind.used) {
        const dg_meaning first[] = {[WALL_KIND] = wall, [OTHER_KIND] = legend->other};
        DG_TRY(dg_spool_append(&legend->by_kind, first, sizeof first, error));
        DG_TRY(dg_spool_append(&legend->by_kind, legend->meanings.buffer, legend->meanings.used,
                               error));
    }
    const dg_meaning *all = DG_ITEMS(legend->by_kind, dg_meaning);
    for (size_t i = 0; i < DG_ITEM_COUNT(legend->by_kind, dg_meaning); i++)
        DG_TRY(dg_spool_append(kinds, &all[i].kind, sizeof all[i].kind, error));
    return DUNGEON_OK;
}

static uint16_t look_up_kind(const dg_legend *legend, int64_t tile, bool *was_flipped) {
    const dg_meaning *named = dg_find_tile(legend, dg_unflip(legend, tile, was_flipped));
    if (named)
        return (uint16_t)(FIRST_ENTRY_KIND + (named - DG_ITEMS(legend->meanings, dg_meaning)));
    return OTHER_KIND;
}

/* The kind of a cell as a form has read it. */
static inline uint16_t kind_of(dg_legend *legend, int64_t cell, bool *was_flipped) {
    if (cell == DUNGEON_WALL)
        return WALL_KIND;
    if (legend->defaults)
        return (uint16_t)cell;
    struct dg_known_tile *known = &legend->known_tiles[(uint8_t)cell];
    if (!known->kind || known->tile != cell) {
        *known = (struct dg_known_tile){.tile = (int32_t)cell};
        known->kind = look_up_kind(legend, cell, &known->is_flipped);
    }
    *was_flipped |= known->is_flipped;
    return known->kind;
}

/* For up to PIECE cells of a row. It sets *has_wall if it meets one. */
static dungeon_status translate_piece(dg_reader *reader, dg_cells cells, dungeon_place at,
                                      size_t count, bool *has_wall) {
    dg_legend *legend = &reader->legend;
    dungeon_input *input = reader->input;
    int32_t values[PIECE];
    uint16_t kinds[PIECE];
    bool has_flipped = false;
    for (size_t i = 0; i < count; i++, at.col++) {
        const int64_t cell = dg_cell(cells, at.row, at.col);
        if (cell == DG_BAD_CELL)
            return DG_FAIL(reader->error, DUNGEON_BAD_INPUT,
                           "cell %zu,%zu names no tile: it is not a whole number of up to 31 bits",
                           at.row, at.col);
        kinds[i] = kind_of(legend, cell, &has_flipped);
        const dg_meaning *m =
            cell == DUNGEON_WALL ? &wall : DG_ITEMS(legend->by_kind, dg_meaning) + kinds[i];
        if (!legend->defaults && kinds[i] == OTHER_KIND && !m->entry.at)
            dg_count_unknown(&legend->unknowns, dg_unflip(legend, cell, &has_flipped),
                             (dg_text){0});
        values[i] = m->value;
        *has_wall |= m->value == DG_INT32_WALL;
        for (dg_end end = DG_START; end <= DG_GOAL; end++)
            if (m->is_end[end])
                DG_TRY(dg_spool_append(&input->ends[end], &at, sizeof at, reader->error));
    }
    if (has_flipped)
        dg_note(reader, "numbers of nine or ten digits were read as tiles that Tiled has flipped");
    DG_TRY(dg_spool_append(&input->cells, values, count * sizeof *values, reader->error));
    return dg_spool_append(&input->kind_of, kinds, count * sizeof *kinds, reader->error);
}

static dungeon_status translate_grid(dg_reader *reader, dungeon_grid *grid, dg_origin *origin) {
    const dungeon_input *input = reader->input;
    dungeon_options options = dungeon_defaults();
    dg_level read;
    bool has_wall = false;
    options.progress = reader->options.progress;
    options.context = reader->options.context;
    DG_TRY(dg_make_level(&read, grid, &options, reader->error));
    origin->first_cell = dg_spool_size(&input->kind_of) / sizeof(uint16_t);
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col += PIECE)
            DG_TRY(translate_piece(reader, dg_cells_of(&read.grid), (dungeon_place){row, col},
                                   DG_MIN(grid->cols - col, (size_t)PIECE), &has_wall));
        if (row % 64 == 63)
            DG_TRY(dg_report_progress(&read, (double)row / (double)grid->rows));
    }
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        origin->ends_so_far[end] = DG_ITEM_COUNT(input->ends[end], dungeon_place);
    *grid = dg_int32_grid(NULL, grid->rows, grid->cols, has_wall);
    return dg_is_verifying(reader)
               ? dg_spoil_level(reader, dg_check_unknowns(reader), &origin->fault)
               : DUNGEON_OK;
}

/* For a grid of tiles. A required cell counts too. */
static bool has_an_end(dg_legend *legend, const dungeon_grid *grid) {
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        const int64_t cell = dg_decode(grid, i / grid->cols, i % grid->cols);
        const dg_meaning *m =
            DG_ITEMS(legend->by_kind, dg_meaning) + kind_of(legend, cell, &(bool){false});
        if (m->is_end[DG_START] || m->is_end[DG_GOAL] || m->kind.flags & DUNGEON_REQUIRED)
            return true;
    }
    return false;
}

/* In code, skips each list of tiles that has no start and no goal, provided that another list has
 * one. A list stays if it has the name of the list next to it, as those within one variable do. */
static void drop_other_lists(dg_reader *reader) {
    dungeon_input *input = reader->input;
    dungeon_grid *grids = dg_grids(input);
    dg_origin *origins = DG_ITEMS(input->origins, dg_origin);
    const size_t count = dungeon_input_count(input);
    bool has_level = false;
    for (size_t i = 0; i < count && !has_level; i++)
        has_level = has_an_end(&reader->legend, &grids[i]);
    size_t kept = 0;
    const char *last = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *name = dg_level_name(input, i), *next = dg_level_name(input, i + 1);
        const bool is_alone =
            name && !(last && !strcmp(last, name)) && !(next && !strcmp(next, name));
        last = name;
        if (has_level && is_alone && !origins[i].fault && !has_an_end(&reader->legend, &grids[i])) {
            dg_note(reader, "`%s` on line %zu was skipped, as it holds no start and no goal", name,
                    origins[i].line);
            continue;
        }
        origins[kept] = origins[i];
        grids[kept++] = grids[i];
    }
    dg_spool_cut(&input->grids, kept * sizeof *grids);
}

/* A door or a lock whose name no key has may be mistyped. */
static void note_missing_keys(dg_reader *reader) {
    const dg_legend *legend = &reader->legend;
    const dg_meaning *all = DG_ITEMS(legend->meanings, dg_meaning);
    for (size_t i = 0; i < DG_ITEM_COUNT(legend->meanings, dg_meaning); i++) {
        const dungeon_kind kind = all[i].kind;
        const bool lacks_key = (kind.flags & DUNGEON_DOOR && !legend->has_key[kind.door]) ||
                               (kind.flags & DUNGEON_LOCK && !legend->has_key[kind.lock]);
        if (lacks_key && !dg_starts_with(all[i].entry, DG_COMBINED))
            dg_note(reader, "the legend has no key for `%s`", dg_quoted(all[i].entry).text);
    }
}

dungeon_status dg_apply_legend(dg_reader *reader) {
    dungeon_input *input = reader->input;
    DG_TRY(dg_check_unknowns(reader));                       /* those of a drawing */
    DG_OWNED(dg_spool_free) dg_spool as_read = input->cells; /* the grids point into these */
    input->cells = (dg_spool){.directory = as_read.directory};
    DG_TRY(list_kinds(&reader->legend, &input->kinds, reader->error));
    if (reader->syntax.code && dungeon_input_count(input) > 1 && !dg_is_stored(reader))
        drop_other_lists(reader);
    for (size_t i = 0; i < dungeon_input_count(input); i++)
        DG_TRY(
            translate_grid(reader, dg_grids(input) + i, DG_ITEMS(input->origins, dg_origin) + i));
    DG_TRY(dg_check_unknowns(reader));
    note_missing_keys(reader);
    return dg_spool_finish(&input->kind_of, &input->kinds_of_cells, reader->error);
}

void dg_give_marks(const dungeon_input *input, size_t index, dungeon_movement *movement) {
    const dg_origin *own = dg_origin_of(input, index);
    movement->kinds = DG_ITEMS(input->kinds, dungeon_kind);
    movement->kind_count = DG_ITEM_COUNT(input->kinds, dungeon_kind);
    movement->kind_size = sizeof(dungeon_kind);
    movement->kind_of = (const uint16_t *)(const void *)input->kinds_of_cells + own->first_cell;
    for (dg_end end = DG_START; end <= DG_GOAL; end++) {
        const size_t first = index ? own[-1].ends_so_far[end] : 0;
        const size_t count = own->ends_so_far[end] - first;
        dg_set_ends(movement, end, count ? DG_ITEMS(input->ends[end], dungeon_place) + first : NULL,
                    count);
    }
}
