/* Writes a level as a level file of version 2. A map is drawn, with a legend that names every
 * symbol. A grid of plain numbers is a list of rows. */
#include <inttypes.h>

#include "read/reader.h"

enum { MOST_SYMBOLS = 4096, FIRST_SPARE = 0x4e00 }; /* from there on, all characters are letters */

/* The cells that one symbol stands for. */
typedef struct entry {
    int64_t value;
    size_t kind_index; /* which keeps two wide things apart, however alike they are */
    bool is_end[2];    /* by dg_end */
    dungeon_kind kind;
    size_t count; /* of its cells: 0 once all have been marked as ends */
    uint32_t symbol;
} entry;

typedef struct writer {
    const dg_problem *problem;
    dg_level level;
    dg_spool entries;
    dg_spool cells;     /* of uint16_t: an index into the entries */
    bool marks_ends[2]; /* on the map, rather than with `from` and `to` */
    FILE *out;
} writer;

static dungeon_place end_at(const writer *w, dg_end end, size_t index) {
    const dungeon_movement *m = &w->problem->movement;
    return dg_without_last(&w->level.grid, (end == DG_START ? m->starts : m->goals)[index]);
}

/* ---- The symbols ---- */

/* Counts a cell for the entry that is like `wanted`, and sets *index to that. The search begins at
 * *index. */
static dungeon_status find_entry(writer *w, entry wanted, uint16_t *index) {
    const size_t count = DG_ITEM_COUNT(w->entries, entry);
    for (size_t tried = 0; tried < count; tried++, *index = (uint16_t)((*index + 1U) % count)) {
        entry *e = DG_ITEMS(w->entries, entry) + *index;
        if (e->value == wanted.value && e->kind_index == wanted.kind_index &&
            e->kind.flags == wanted.kind.flags && !memcmp(e->is_end, wanted.is_end, 2)) {
            e->count++;
            return DUNGEON_OK;
        }
    }
    wanted.count = 1;
    *index = (uint16_t)count;
    if (count == MOST_SYMBOLS)
        return DG_FAIL(w->level.error, DUNGEON_TOO_LARGE,
                       "a level file holds at most %d different cells", MOST_SYMBOLS);
    return dg_spool_append(&w->entries, &wanted, sizeof wanted, w->level.error);
}

/* Marks all or none. A wall or a portal can be nothing else, a mark would cut a wide thing in two,
 * and with 2 directions a map may mark only one. */
static dungeon_status mark_ends(writer *w, dg_end end) {
    const dg_level *level = &w->level;
    uint16_t *cells = DG_ITEMS(w->cells, uint16_t);
    for (size_t i = 0; i < dg_count_ends(&w->problem->movement, end); i++) {
        const dungeon_place at = end_at(w, end, i);
        if (dg_decode(&level->grid, at.row, at.col) == DUNGEON_WALL ||
            dg_kind_at(level, at).flags & (DUNGEON_PORTAL | DUNGEON_LANDING | DUNGEON_WIDE) ||
            (i && !dg_roams(level)))
            return DUNGEON_OK;
    }
    for (size_t i = 0; i < dg_count_ends(&w->problem->movement, end); i++) {
        uint16_t *cell = &cells[dg_cell_index(level, end_at(w, end, i))];
        entry marked = DG_ITEMS(w->entries, entry)[*cell];
        DG_ITEMS(w->entries, entry)[*cell].count--;
        marked.is_end[end] = w->marks_ends[end] = true;
        DG_TRY(find_entry(w, marked, cell));
    }
    return DUNGEON_OK;
}

/* Gives the entry the first of these symbols that is free. Those are passed over that would make
 * rows look like code or numbers, or would join the symbol beside them. */
static void offer_symbols(writer *w, entry *e, const char *symbols) {
    const entry *all = DG_ITEMS(w->entries, entry);
    for (dg_text rest = dg_text_of(symbols); e->count && !e->symbol && rest.at < rest.end;) {
        const uint32_t c = dg_take_char(&rest);
        const bool may_join = (c >= 0x300 && c < 0x370) || (c >= 0x1f1e6 && c <= 0x1f1ff) ||
                              (c >= 0x1f3fb && c <= 0x1f3ff) || c == 0x20e3 || c >= 0xe0000;
        bool is_free = !may_join && !dg_is_one_of(c, "\"'`[]{}(),;|\\0");
        for (size_t i = 0; i < DG_ITEM_COUNT(w->entries, entry); i++)
            is_free &= all[i].symbol != c;
        e->symbol = is_free ? c : 0;
    }
}

static const char *usual_symbols(const entry *e) {
    return e->value == DUNGEON_WALL        ? "#X"
           : e->is_end[DG_START]           ? "S@"
           : e->is_end[DG_GOAL]            ? "G>"
           : e->kind.flags & DG_GATES      ? "DEFHJ"
           : e->kind.flags & DUNGEON_KEY   ? "kjih"
           : e->value < 0                  ? "MmNn"
           : e->value > 0 || e->kind.flags ? "!$*+"
                                           : ".:_";
}

/* A map keeps the symbols that it was drawn with, where it can. */
static void choose_symbols(writer *w) {
    entry *all = DG_ITEMS(w->entries, entry), *end = all + DG_ITEM_COUNT(w->entries, entry);
    uint32_t spare = FIRST_SPARE;
    for (entry *e = all; e < end; e++) {
        const dg_words own = dg_symbol_words(e->kind.symbol);
        if (dg_peek_char(dg_text_of(own.text)) == e->kind.symbol)
            offer_symbols(w, e, own.text);
    }
    for (entry *e = all; e < end; e++) {
        offer_symbols(w, e, usual_symbols(e));
        offer_symbols(w, e, "abcdefghijklmnopqrstuvwxyzABCDEFHIJKLMNOPQRTUVWYZ");
        for (char next[5] = ""; e->count && !e->symbol; offer_symbols(w, e, next))
            dg_encode_char(spare++, next);
    }
}

static dungeon_status sort_cells(writer *w) {
    const dg_level *level = &w->level;
    uint16_t index = 0;
    for (size_t i = 0; i < level->grid.rows * level->grid.cols; i++) {
        const dungeon_place at = dg_cell_place(level, i);
        entry e = {.value = dg_cell(dg_cells_of(&level->grid), at.row, at.col)};
        if (e.value == DG_BAD_CELL)
            return dg_refuse_bad_cell(level, at);
        e.kind = dg_kind_of(level, i);
        if (!e.value) /* a legend repeats only a gain or a loss */
            e.kind.flags &= ~(uint32_t)DUNGEON_AGAIN;
        if (level->kinds.of_cell && (e.kind.symbol || e.value != DUNGEON_WALL))
            e.kind_index = level->kinds.of_cell[i];
        DG_TRY(find_entry(w, e, &index));
        DG_TRY(dg_spool_append(&w->cells, &index, sizeof index, level->error));
    }
    DG_TRY(mark_ends(w, DG_START));
    DG_TRY(mark_ends(w, DG_GOAL));
    choose_symbols(w);
    return DUNGEON_OK;
}

/* ---- The text ---- */

/* Each part has a colon before it. */
static dg_sentences meaning_of(const writer *w, const entry *e) {
    const dg_sentences kind = dg_kind_words(w->level.kinds.key_names, e->kind);
    dg_sentences parts = {""};
    if (e->value == DUNGEON_WALL)
        return (dg_sentences){":wall"};
    if (e->value)
        dg_append(&parts, ":%" PRId64, e->value);
    dg_append(&parts, "%s%s", e->is_end[DG_START] ? ":start" : "",
              e->is_end[DG_GOAL] ? ":goal" : "");
    if (*kind.text || !*parts.text)
        dg_append(&parts, ":%s", *kind.text ? kind.text : "0");
    return parts;
}

static void write_rules(const writer *w) {
    const dg_problem *p = w->problem;
    const dg_rules *rules = &w->level.rules;
    fputs("dungeon level 2\n", w->out);
    if (p->name && *p->name)
        fprintf(w->out, "name %s\n", p->name);
    if (p->is_map || dg_roams(&w->level))
        fprintf(w->out, "directions %u\n", rules->directions);
    const struct {
        dg_setting_id id;
        int64_t value, usual;
    } numbers[] = {{DG_SET_FLOOR, rules->floor, 1},
                   {DG_SET_CAP, rules->cap, DUNGEON_INFINITE},
                   {DG_SET_HEALTH, p->health, DUNGEON_INFINITE},
                   {DG_SET_STEP, rules->step, 0},
                   {DG_SET_EFFORT, (int64_t)p->movement.effort, 0}};
    for (size_t i = 0; i < DG_COUNT(numbers); i++)
        if (numbers[i].value != numbers[i].usual)
            fprintf(w->out, "%s %" PRId64 "\n", dg_all_settings[numbers[i].id].name,
                    numbers[i].value);
    if (rules->repeat && dg_roams(&w->level))
        fprintf(w->out, "repeat %s\n", dg_all_settings[DG_SET_REPEAT].choices(rules->repeat));
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        for (size_t i = 0; !w->marks_ends[end] && i < dg_count_ends(&p->movement, end); i++)
            fprintf(w->out, "%s %zu,%zu\n", dg_all_settings[end].name, end_at(w, end, i).row,
                    end_at(w, end, i).col);
    if (p->is_map && !dg_count_ends(&p->movement, DG_GOAL) && !p->is_assumed[DG_GOAL])
        fputs("to none\n", w->out);
}

static void write_map(const writer *w) {
    const entry *all = DG_ITEMS(w->entries, entry);
    write_rules(w);
    for (size_t i = 0; i < DG_ITEM_COUNT(w->entries, entry); i++)
        if (all[i].count)
            fprintf(w->out, "legend %s=%s\n", dg_symbol_words(all[i].symbol).text,
                    meaning_of(w, &all[i]).text + 1);
    fputs("format map\nmap\n", w->out);
    for (size_t i = 0; i < DG_ITEM_COUNT(w->cells, uint16_t); i++) {
        char bytes[4];
        fwrite(bytes, 1, dg_encode_char(all[DG_ITEMS(w->cells, uint16_t)[i]].symbol, bytes),
               w->out);
        if ((i + 1) % w->level.grid.cols == 0)
            fputc('\n', w->out);
    }
}

static dungeon_status write_numbers(const writer *w) {
    const dungeon_grid *grid = &w->level.grid;
    write_rules(w);
    fputs("map\n", w->out);
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            const int64_t cell = dg_cell(dg_cells_of(grid), row, col);
            if (cell == DG_BAD_CELL)
                return dg_refuse_bad_cell(&w->level, (dungeon_place){row, col});
            fputs(col ? "," : row ? " [" : "[[", w->out);
            fputs(dg_value_words(cell).text, w->out);
        }
        fputs(row + 1 < grid->rows ? "],\n" : "]]\n", w->out);
    }
    return DUNGEON_OK;
}

static void free_writer(writer *w) {
    dg_spool_free(&w->entries);
    dg_spool_free(&w->cells);
}

dungeon_status dg_write_level(const dg_problem *p, FILE *out, dungeon_error *error) {
    DG_OWNED(free_writer) writer w = {.problem = p, .out = out};
    DG_TRY(dg_make_level(&w.level, &p->grid, &p->options, error));
    if (!w.level.kinds.of_cell && !w.level.kinds.again)
        return write_numbers(&w);
    DG_TRY(sort_cells(&w));
    write_map(&w);
    return DUNGEON_OK;
}
