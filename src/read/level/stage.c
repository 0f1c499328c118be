/* The stage after reading, which is the same for every form: from tiles or symbols to values, kinds
 * and ends. */
#include <inttypes.h>

#include "read/level/doubts.h"

enum { RECALLED = 256, PIECE = 1024 };

typedef struct share {
    size_t first_cell, first_end[2];
} share;

/* What a cell that a form has read stands for. */
typedef struct translation {
    int64_t cell;
    const dg_meaning *meaning; /* NULL in a slot that is empty */
    uint16_t kind;
} translation;

typedef struct stage {
    dg_reader *reader;
    const dg_legend *legend;
    dg_marks *marks;
    dg_spool values;
    dg_unknowns unknowns;
    bool has_flipped;
    translation recalled[RECALLED];
} stage;

static const dg_meaning wall = {.value = DG_INT32_WALL};

void dg_find_named_ends(dg_reader *reader) {
    const dg_legend *legend = &reader->legend;
    for (dg_end end = DG_START; end <= DG_GOAL; end++) {
        reader->input->names_end[end] = legend->other.is_end[end];
        for (size_t i = 0; i < DG_ITEM_COUNT(legend->meanings, dg_meaning); i++)
            reader->input->names_end[end] |= DG_ITEMS(legend->meanings, dg_meaning)[i].is_end[end];
    }
}

static dungeon_status add_kind(stage *s, const dg_meaning *m, uint32_t symbol) {
    dungeon_kind kind = (m ? m : &wall)->kind;
    kind.symbol = symbol;
    return dg_spool_append(&s->marks->kinds, &kind, sizeof kind, s->reader->error);
}

/* A drawing has a kind for each symbol. Tiles have one for walls, for `other`, and for each entry.
 */
static dungeon_status list_kinds(stage *s) {
    const dg_legend *legend = s->legend;
    if (legend->defaults) {
        for (size_t i = 0; i < DG_ITEM_COUNT(legend->symbols, dg_symbol); i++) {
            const dg_symbol *symbol = DG_ITEMS(legend->symbols, dg_symbol) + i;
            DG_TRY(add_kind(s, symbol->meaning, dg_first_char(symbol->code)));
        }
        return DUNGEON_OK;
    }
    DG_TRY(add_kind(s, &wall, 0));
    DG_TRY(add_kind(s, &legend->other, 0));
    for (size_t i = 0; i < DG_ITEM_COUNT(legend->meanings, dg_meaning); i++)
        DG_TRY(add_kind(s, DG_ITEMS(legend->meanings, dg_meaning) + i, 0));
    return DUNGEON_OK;
}

static translation translate_anew(stage *s, int64_t cell) {
    const dg_legend *legend = s->legend;
    translation t = {.cell = cell, .meaning = &wall};
    if (cell == DUNGEON_WALL)
        return t;
    if (legend->defaults) {
        t.meaning = DG_ITEMS(legend->symbols, dg_symbol)[cell].meaning;
        t.kind = (uint16_t)cell;
    } else {
        cell = dg_unflip(legend, cell, &s->has_flipped);
        const dg_meaning *named = dg_find_tile(legend, cell);
        t.meaning = named || !legend->other.entry.at ? named : &legend->other;
        t.kind = (uint16_t)(named ? 2 + (named - DG_ITEMS(legend->meanings, dg_meaning)) : 1);
    }
    if (!t.meaning)
        dg_count_unknown(&s->unknowns, cell,
                         legend->defaults ? DG_ITEMS(legend->symbols, dg_symbol)[cell].token.at
                                          : NULL);
    return t;
}

static const translation *translate(stage *s, int64_t cell) {
    translation *slot = &s->recalled[(uint64_t)cell % RECALLED];
    if (!slot->meaning || slot->cell != cell)
        *slot = translate_anew(s, cell);
    return slot;
}

/* For up to PIECE cells of a row. It sets *has_wall if it meets one. */
static dungeon_status translate_piece(stage *s, const dg_level *read, dungeon_place first,
                                      size_t count, bool *has_wall) {
    dungeon_error *error = s->reader->error;
    const dg_cells cells = dg_cells_of(&read->grid);
    int32_t values[PIECE];
    uint16_t kinds[PIECE];
    for (size_t i = 0; i < count; i++) {
        const dungeon_place at = {.row = first.row, .col = first.col + i};
        const int64_t cell = dg_cell(cells, at.row, at.col);
        if (cell == DG_BAD_CELL)
            return DG_FAIL(error, DUNGEON_BAD_INPUT,
                           "cell %zu,%zu names no tile: it is not a whole number of up to 31 bits",
                           at.row, at.col);
        const translation *t = translate(s, cell);
        const dg_meaning *m = t->meaning ? t->meaning : &wall;
        values[i] = m->value;
        kinds[i] = t->kind;
        *has_wall |= m->value == DG_INT32_WALL;
        for (dg_end end = DG_START; end <= DG_GOAL; end++)
            if (DG_UNLIKELY(m->is_end[end]))
                DG_TRY(dg_spool_append(&s->marks->ends[end], &at, sizeof at, error));
    }
    DG_TRY(dg_spool_append(&s->values, values, count * sizeof *values, error));
    return dg_spool_append(&s->marks->kind_of, kinds, count * sizeof *kinds, error);
}

static dungeon_status translate_grid(stage *s, dungeon_grid *grid) {
    const dungeon_read_options *reading = &s->reader->options;
    dungeon_options options = dungeon_defaults();
    dg_level read;
    bool has_wall = false;
    options.progress = reading->progress;
    options.context = reading->context;
    DG_TRY(dg_make_level(&read, grid, &options, s->reader->error));
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col += PIECE)
            DG_TRY(translate_piece(s, &read, (dungeon_place){.row = row, .col = col},
                                   DG_MIN(grid->cols - col, (size_t)PIECE), &has_wall));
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

static bool has_an_end(const dg_reader *reader, const dungeon_grid *grid) {
    const dg_cells cells = dg_cells_of(grid);
    stage s = {.legend = &reader->legend};
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        const dg_meaning *m =
            translate(&s, dg_cell(cells, i / grid->cols, i % grid->cols))->meaning;
        if (m && (m->is_end[DG_START] || m->is_end[DG_GOAL] || m->kind.flags & DUNGEON_REQUIRED))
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
    while (kept < count && !has_an_end(reader, &grids[kept]))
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
        if (is_alone && !origin.fault && !has_an_end(reader, &grids[i])) {
            dg_note(reader, "`%s` on line %zu was skipped, as it holds no start and no goal",
                    origin.name, origin.line);
            continue;
        }
        dg_move_origin(input, i, kept);
        grids[kept++] = grids[i];
    }
    dg_spool_cut(&input->grids, kept * sizeof *grids);
}

static dungeon_status translate_all(stage *s) {
    dg_reader *reader = s->reader;
    if (reader->syntax.code && dungeon_input_count(reader->input) > 1 && !dg_is_stored(reader))
        drop_other_lists(reader);
    DG_TRY(list_kinds(s));
    for (size_t i = 0; i < dungeon_input_count(reader->input); i++) {
        DG_TRY(begin_share(s));
        DG_TRY(translate_grid(s, &dg_grids(reader->input)[i]));
        if (s->unknowns.count && dg_is_verifying(reader)) {
            DG_TRY(dg_spoil_level(reader, dg_refuse_unknowns(reader, &s->unknowns), i));
            s->unknowns = (dg_unknowns){0};
        }
    }
    DG_TRY(begin_share(s));
    if (s->unknowns.count)
        return dg_refuse_unknowns(reader, &s->unknowns);
    if (s->has_flipped)
        dg_note(reader, "numbers of nine or ten digits were read as tiles that Tiled has flipped");
    dg_note_missing_keys(reader);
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
