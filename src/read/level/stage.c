/* The stage after reading, which is the same for every form: from tiles or symbols to values, kinds
 * and ends. */
#include "read/reader.h"

enum { RECALLED = 256 };

/* The kinds of tiles: walls, `other`, and then one for each entry of the legend. */
enum { WALL_KIND, OTHER_KIND, FIRST_ENTRY_KIND };

/* Where a grid's part of the marks begins. */
typedef struct share {
    size_t first_cell, first_end[2];
} share;

typedef struct stage {
    dg_reader *reader;
    dg_legend *legend;
    dg_marks *marks;
    dg_spool values;
    bool has_flipped;
    int64_t recalled_tiles[RECALLED];
    uint16_t recalled_kinds[RECALLED]; /* 0 in a slot that is empty */
} stage;

static const dg_meaning wall = {.value = DG_INT32_WALL};

/* A drawing has filled in `by_kind` already, with its symbols. */
static dungeon_status list_kinds(stage *s) {
    dg_legend *legend = s->legend;
    dungeon_error *error = s->reader->error;
    if (!legend->defaults && !legend->by_kind.used) {
        const dg_meaning first[] = {[WALL_KIND] = wall, [OTHER_KIND] = legend->other};
        DG_TRY(dg_spool_append(&legend->by_kind, first, sizeof first, error));
        DG_TRY(dg_spool_append(&legend->by_kind, legend->meanings.buffer, legend->meanings.used,
                               error));
    }
    const dg_meaning *all = DG_ITEMS(legend->by_kind, dg_meaning);
    for (size_t i = 0; i < DG_ITEM_COUNT(legend->by_kind, dg_meaning); i++)
        DG_TRY(dg_spool_append(&s->marks->kinds, &all[i].kind, sizeof all[i].kind, error));
    return DUNGEON_OK;
}

/* A tile that has no meaning is counted as unknown, and is a wall until it is refused. */
static uint16_t find_kind_of_tile(stage *s, int64_t tile) {
    dg_legend *legend = s->legend;
    tile = dg_unflip(legend, tile, &s->has_flipped);
    const dg_meaning *named = dg_find_tile(legend, tile);
    if (named)
        return (uint16_t)(FIRST_ENTRY_KIND + (named - DG_ITEMS(legend->meanings, dg_meaning)));
    if (legend->other.entry.at)
        return OTHER_KIND;
    dg_count_unknown(&legend->unknowns, tile, (dg_text){0});
    return WALL_KIND;
}

/* The meaning of a cell as a form has read it. It also sets *kind. */
static const dg_meaning *translate(stage *s, int64_t cell, uint16_t *kind) {
    const size_t slot = (uint64_t)cell % RECALLED;
    *kind = WALL_KIND;
    if (cell == DUNGEON_WALL)
        return &wall;
    if (!s->recalled_kinds[slot] || s->recalled_tiles[slot] != cell) {
        s->recalled_tiles[slot] = cell;
        s->recalled_kinds[slot] = s->legend->defaults ? (uint16_t)cell : find_kind_of_tile(s, cell);
    }
    *kind = s->recalled_kinds[slot];
    return DG_ITEMS(s->legend->by_kind, dg_meaning) + *kind;
}

static dungeon_status add_cell(stage *s, int64_t cell, dungeon_place at, bool *has_wall) {
    dungeon_error *error = s->reader->error;
    if (cell == DG_BAD_CELL)
        return DG_FAIL(error, DUNGEON_BAD_INPUT,
                       "cell %zu,%zu names no tile: it is not a whole number of up to 31 bits",
                       at.row, at.col);
    uint16_t kind;
    const dg_meaning *m = translate(s, cell, &kind);
    *has_wall |= m->value == DG_INT32_WALL;
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        if (m->is_end[end])
            DG_TRY(dg_spool_append(&s->marks->ends[end], &at, sizeof at, error));
    DG_TRY(dg_spool_append(&s->values, &m->value, sizeof m->value, error));
    return dg_spool_append(&s->marks->kind_of, &kind, sizeof kind, error);
}

static dungeon_status translate_grid(stage *s, dungeon_grid *grid) {
    dungeon_options options = dungeon_defaults();
    dg_level read;
    bool has_wall = false;
    options.progress = s->reader->options.progress;
    options.context = s->reader->options.context;
    DG_TRY(dg_make_level(&read, grid, &options, s->reader->error));
    const dg_cells cells = dg_cells_of(&read.grid);
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++)
            DG_TRY(add_cell(s, dg_cell(cells, row, col), (dungeon_place){row, col}, &has_wall));
        if (row % 64 == 63)
            DG_TRY(dg_report_progress(&read, (double)row / (double)grid->rows));
    }
    *grid = dg_int32_grid(NULL, grid->rows, grid->cols, has_wall);
    return DUNGEON_OK;
}

static dungeon_status begin_share(stage *s) {
    dg_marks *marks = s->marks;
    const share next = {.first_cell = dg_spool_size(&s->values) / sizeof(int32_t),
                        .first_end = {DG_ITEM_COUNT(marks->ends[DG_START], dungeon_place),
                                      DG_ITEM_COUNT(marks->ends[DG_GOAL], dungeon_place)}};
    return dg_spool_append(&marks->shares, &next, sizeof next, s->reader->error);
}

static bool has_an_end(const dg_legend *legend, const dungeon_grid *grid) {
    const dg_cells cells = dg_cells_of(grid);
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        const int64_t cell = dg_cell(cells, i / grid->cols, i % grid->cols);
        if (cell == DUNGEON_WALL)
            continue;
        const dg_meaning *m = dg_find_tile(legend, dg_unflip(legend, cell, &(bool){false}));
        m = m ? m : &legend->other;
        if (m->is_end[DG_START] || m->is_end[DG_GOAL] || m->kind.flags & DUNGEON_REQUIRED)
            return true;
    }
    return false;
}

/* In code, a list of tiles with neither end is no level, if another list is one. But it is, if
 * it has the name of the list next to it, as those within one variable have. */
static void drop_other_lists(dg_reader *reader) {
    dungeon_input *input = reader->input;
    dungeon_grid *grids = dg_grids(input);
    const size_t count = dungeon_input_count(input);
    size_t kept = 0;
    while (kept < count && !has_an_end(&reader->legend, &grids[kept]))
        kept++;
    if (kept == count)
        return;
    kept = 0;
    const char *last = NULL;
    for (size_t i = 0; i < count; i++) {
        const dg_origin origin = dg_origin_of(input, i);
        const char *next = i + 1 < count ? dg_origin_of(input, i + 1).name : NULL;
        const bool is_alone = origin.name && !(last && !strcmp(last, origin.name)) &&
                              !(next && !strcmp(next, origin.name));
        last = origin.name;
        if (is_alone && !origin.fault && !has_an_end(&reader->legend, &grids[i])) {
            dg_note(reader, "`%s` on line %zu was skipped, as it holds no start and no goal",
                    origin.name, origin.line);
            continue;
        }
        dg_move_origin(input, i, kept);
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

static dungeon_status translate_all(stage *s) {
    dg_reader *reader = s->reader;
    DG_TRY(dg_check_unknowns(reader)); /* those of a drawing */
    if (reader->syntax.code && dungeon_input_count(reader->input) > 1 && !dg_is_stored(reader))
        drop_other_lists(reader);
    DG_TRY(list_kinds(s));
    for (size_t i = 0; i < dungeon_input_count(reader->input); i++) {
        DG_TRY(begin_share(s));
        DG_TRY(translate_grid(s, &dg_grids(reader->input)[i]));
        if (dg_is_verifying(reader))
            DG_TRY(dg_spoil_level(reader, dg_check_unknowns(reader), i));
    }
    DG_TRY(begin_share(s));
    DG_TRY(dg_check_unknowns(reader));
    if (s->has_flipped)
        dg_note(reader, "numbers of nine or ten digits were read as tiles that Tiled has flipped");
    note_missing_keys(reader);
    return dg_spool_finish(&s->marks->kind_of, &s->marks->kinds_of_cells, reader->error);
}

dungeon_status dg_apply_legend(dg_reader *reader) {
    dungeon_input *input = reader->input;
    stage s = {.reader = reader, .legend = &reader->legend, .marks = &input->marks};
    dg_free_marks(&input->marks);
    s.values.directory = input->marks.kind_of.directory = reader->options.spool_directory;
    const dungeon_status status = translate_all(&s);
    dg_spool_free(&input->cells);
    input->cells = s.values;
    return status;
}

void dg_give_marks(const dg_marks *marks, size_t index, dungeon_movement *movement) {
    if (!marks->shares.used)
        return;
    const share *own = DG_ITEMS(marks->shares, share) + index;
    movement->kinds = DG_ITEMS(marks->kinds, dungeon_kind);
    movement->kind_count = DG_ITEM_COUNT(marks->kinds, dungeon_kind);
    movement->kind_size = sizeof(dungeon_kind);
    movement->kind_of = (const uint16_t *)(const void *)marks->kinds_of_cells + own->first_cell;
    for (dg_end end = DG_START; end <= DG_GOAL; end++) {
        const size_t count = own[1].first_end[end] - own->first_end[end];
        dg_set_ends(movement, end,
                    count ? DG_ITEMS(marks->ends[end], dungeon_place) + own->first_end[end] : NULL,
                    count);
    }
}

void dg_free_marks(dg_marks *marks) {
    dg_spool_free(&marks->kinds);
    dg_spool_free(&marks->kind_of);
    dg_spool_free(&marks->ends[DG_START]);
    dg_spool_free(&marks->ends[DG_GOAL]);
    dg_spool_free(&marks->shares);
}
