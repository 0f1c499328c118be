/* What a level's cells hold: their values, their kinds and their symbols. */
#include "grid/links.h"

#define BAD(...) DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

/* With DG_ONE_WAY, if it is. */
static uint32_t flags_of(const dungeon_kind *kind) {
    return kind->flags | (kind->enter | kind->leave ? DG_ONE_WAY : 0);
}

static dungeon_status check_kind(const dg_level *level, const dungeon_kind *kind) {
    const uint32_t flags = flags_of(kind);
    if (kind->flags >= 2 * DUNGEON_WIDE)
        return BAD("a kind's flags hold an unknown one");
    if ((kind->enter | kind->leave) >= 2 * DUNGEON_UP)
        return BAD("a kind's enter or leave holds a bit that is no straight move");
    if ((kind->key | kind->door | kind->lock | kind->portal) >= DUNGEON_MAX_KEY_NAMES)
        return BAD("the number of a key's name, or a portal's, must be below %d",
                   DUNGEON_MAX_KEY_NAMES);
    if (flags & (DUNGEON_PORTAL | DUNGEON_LANDING) && flags != DUNGEON_PORTAL &&
        flags != DUNGEON_LANDING)
        return BAD("a kind that is a portal or a landing can be nothing else");
    return DUNGEON_OK;
}

/* Sets *flags to those of all the kinds, whether or not a cell has them. */
static dungeon_status check_table(const dg_level *level, uint32_t *flags) {
    const dg_kinds *kinds = &level->kinds;
    uint64_t doors = 0, locks = 0;
    if (!kinds->table || kinds->size != sizeof(dungeon_kind))
        return BAD("the movement has kind_of, but no table of kinds of the size that dungeon %s "
                   "knows",
                   DUNGEON_VERSION);
    for (const dungeon_kind *kind = kinds->table; kind < kinds->table + kinds->count; kind++) {
        DG_TRY(check_kind(level, kind));
        *flags |= flags_of(kind);
        doors |= kind->flags & DUNGEON_DOOR ? 1ULL << kind->door : 0;
        locks |= kind->flags & DUNGEON_LOCK ? 1ULL << kind->lock : 0;
    }
    if (doors & locks)
        return BAD("the %s serves both doors and locks; give one of them a key of another name",
                   dg_key_words(level, (unsigned)__builtin_ctzll(doors & locks)).text);
    return DUNGEON_OK;
}

dungeon_status dg_survey_kinds(dg_level *level) {
    dg_kinds *kinds = &level->kinds;
    const size_t cells = level->grid.rows * level->grid.cols;
    uint32_t possible = 0;
    uint16_t highest = 0;
    kinds->flags = kinds->again ? DUNGEON_AGAIN : 0;
    if (!kinds->of_cell)
        return DUNGEON_OK;
    DG_TRY(check_table(level, &possible));
    for (size_t i = 0; i < cells; i++)
        highest = DG_MAX(highest, kinds->of_cell[i]);
    if (highest >= kinds->count)
        return BAD("a cell is of kind %u, but there are %zu kinds", highest, kinds->count);
    uint32_t found = 0;
    size_t required = 0;
    for (size_t i = 0; possible && i < cells; i++) {
        const uint32_t flags = flags_of(&kinds->table[kinds->of_cell[i]]);
        found |= flags;
        required += (flags & DUNGEON_REQUIRED) != 0;
    }
    kinds->flags |= found;
    kinds->required = required;
    if (!(found & (DUNGEON_PORTAL | DUNGEON_LANDING)))
        return DUNGEON_OK;
    dg_portals portals;
    return dg_pair_portals(level, &portals);
}

dg_words dg_key_words(const dg_level *level, unsigned name) {
    const dg_words own = dg_name_words(level->kinds.key_names, name);
    if (strlen(own.text) > 1 && !dg_is_digit((uint32_t)*own.text))
        return dg_words_of("%s key", own.text);
    return dg_words_of("key%s%s", *own.text ? " " : "", own.text);
}

dg_words dg_gate_words(const dg_level *level, dungeon_place place, bool is_lock) {
    const dungeon_kind kind = dg_kind_at(level, place);
    const unsigned name = is_lock ? kind.lock : kind.door;
    const uint16_t count = is_lock ? kind.lock_count : kind.door_count;
    const dg_words lack =
        count > 1 ? dg_words_of("has fewer than %s", dg_keys_words(level, name, count).text)
                  : dg_words_of("has no %s", dg_key_words(level, name).text);
    return dg_words_of("the %s at %zu,%zu, for which he %s", is_lock ? "lock" : "door", place.row,
                       place.col, lack.text);
}

dg_words dg_symbol_at(const dg_level *level, size_t row, size_t col) {
    const uint32_t c = dg_kind_of(level, dg_cell_index(level, (dungeon_place){row, col})).symbol;
    dg_words symbol = {""};
    if (!dg_is_drawn(level))
        return symbol;
    dg_encode_char(c, symbol.text);
    const bool is_safe = c && !strcmp(dg_quoted(dg_text_of(symbol.text)).text, symbol.text);
    return is_safe ? symbol : dg_words_of("?");
}

dungeon_status dg_refuse_bad_cell(const dg_level *level, dungeon_place place) {
    return DG_FAIL(level->error, DUNGEON_BAD_CELL, "cell %zu,%zu %s", place.row, place.col,
                   dg_why_bad(&level->grid, place, level->spell).text);
}

dungeon_status dg_check_cells(const dg_level *level) {
    const dungeon_grid *window = &level->window;
    if (dg_is_native(window))
        return DUNGEON_OK;
    for (size_t row = 0; row < window->rows; row++) {
        for (size_t col = 0; col < window->cols; col++)
            if (dg_decode(window, row, col) == DG_BAD_CELL)
                return dg_refuse_bad_cell(
                    level, (dungeon_place){dg_whole_row(level, row), dg_whole_col(level, col)});
        DG_TRY(dg_report_progress(level, 0));
    }
    return DUNGEON_OK;
}

static dungeon_status read_cell(const dg_level *level, dungeon_place place, int64_t *value) {
    const int64_t cell = dg_decode(&level->grid, place.row, place.col);
    if (cell == DG_BAD_CELL)
        return dg_refuse_bad_cell(level, place);
    *value = cell;
    return DUNGEON_OK;
}

dungeon_status dungeon_cell(const dungeon_grid *grid, size_t row, size_t col, int64_t *value,
                            dungeon_error *error) {
    if (!value)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "value is NULL");
    dg_level level;
    DG_TRY(dg_make_level(&level, grid, NULL, error));
    const dungeon_place place = dg_without_last(&level.grid, (dungeon_place){row, col});
    DG_TRY(dg_check_place(&level, "cell", place));
    return read_cell(&level, place, value);
}

dungeon_status dungeon_cells(const dungeon_grid *grid, const dungeon_options *options,
                             int64_t *values, dungeon_error *error) {
    if (!values)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "values is NULL");
    dg_level level;
    DG_TRY(dg_make_level(&level, grid, options, error));
    for (size_t row = 0; row < level.grid.rows; row++)
        for (size_t col = 0; col < level.grid.cols; col++)
            DG_TRY(read_cell(&level, (dungeon_place){row, col}, values++));
    return DUNGEON_OK;
}
