/* What the page calls. Each call returns text, nearly always JSON, which lasts until the next. */
#include <math.h>
#include <stdlib.h>

#include "draw/draw.h"
#include "explain/explain.h"
#include "read/read.h"
#include "solve/solve.h"
#include "strokes.h"

const char *web_lists(void);
const char *web_decode(const char *bytes, size_t size);
const char *web_read(const char *bytes, size_t size, const char *format, const char *scale,
                     const char *wall, const char *legend, int header, int index,
                     int decimal_comma);
const char *web_set_level(const int32_t *cells, size_t rows, size_t cols, const uint16_t *kind_of,
                          const dungeon_kind *kinds, size_t kind_count, const char *key_names);
const char *web_solve(const double rules[6], const dungeon_place *ends, size_t start_count,
                      size_t goal_count, dungeon_progress *progress);

/* These are about the grid that was last solved. NaN stands for a number that is not given. */
const char *web_findings(void);
const char *web_adopt(const dungeon_solution *found, const char *moves, const char *soft_lock_moves,
                      double effort);
const char *web_answer(bool needs);
const char *web_check_for_lessons(void);
const char *web_lesson(size_t lesson, size_t taken);
const char *web_quiz(size_t answered, double guess);
const char *web_walk(size_t start, const char *moves, double health, bool reveal);
const char *web_choose_drawing(const char *moves, size_t row, size_t col, double health,
                               bool hides_answer);
const char *web_marks(double side, bool labelled, bool has_symbols, size_t stage);
const char *web_chart(double width, double height, size_t stage);
const char *web_picture(bool needs, bool hides_answer);

static char *reply;
static size_t reply_size;
static dungeon_error error;
static dungeon_solution *solution;
static bool is_for_picture; /* which has no controls */

static dg_json begin_reply(void) {
    free(reply);
    return (dg_json){.out = open_memstream(&reply, &reply_size)};
}

static const char *end_reply(dg_json *json, dungeon_status status) {
    if (status != DUNGEON_OK) {
        dg_json_open(json, NULL, '{');
        dg_json_string(json, "message", error.message);
        dg_json_count(json, "line", error.line);
        dg_json_count(json, "column", error.column);
        dg_json_count(json, "caret", error.caret);
        dg_json_string(json, "excerpt", error.excerpt);
        dg_json_close(json, '}');
    }
    fclose(json->out);
    return reply;
}

/* The page turns what stands between these control characters into one of its controls. No other
 * text in a message has any. */
static void spell_control(const char *option, const char *value, char *text, size_t room) {
    if (is_for_picture)
        snprintf(text, room, "%s%s%s", option, value ? " " : "", value ? value : "");
    else
        snprintf(text, room, "\1%s\2%s\3", option, value ? value : "");
}

static void put_names(dg_json *json, const char *key, dg_names *names) {
    dg_json_open(json, key, '[');
    for (size_t i = 0; names(i); i++)
        dg_json_string(json, NULL, names(i));
    dg_json_close(json, ']');
}

const char *web_lists(void) {
    dg_json json = begin_reply();
    dg_json_open(&json, NULL, '{');
    dg_json_count(&json, "mostCells", DG_TABLE_CELLS);
    dg_json_count(&json, "fullEffort", DG_DEFAULT_EFFORT);
    put_names(&json, "formats", dg_format_name);
    put_names(&json, "directions", dg_directions_name);
    put_names(&json, "repeats", dg_repeat_name);
    put_names(&json, "lessons", dg_lesson_name);
    put_names(&json, "titles", dg_lesson_title);
    dg_put_moves(&json);
    dg_json_close(&json, '}');
    return end_reply(&json, DUNGEON_OK);
}

/* A file's characters, as the readers take them. They are null if it is not text. */
const char *web_decode(const char *bytes, size_t size) {
    dg_json json = begin_reply();
    dg_text text = {bytes, bytes + size};
    dg_spool room = {0};
    const bool is_text =
        dg_decode_text(&text, &room, NULL) == DUNGEON_OK && !memchr(text.at, 0, dg_length(text));
    char *utf8 = is_text ? calloc(dg_length(text) + 1, 3) : NULL;
    for (char *end = utf8; end && text.at < text.end;)
        end += dg_encode_char(dg_take_char(&text), end);
    dg_json_string(&json, NULL, utf8);
    free(utf8);
    dg_spool_free(&room);
    return end_reply(&json, DUNGEON_OK);
}

/* What was last read. The page copies these arrays, which is quicker than JSON. */
static struct {
    dg_text bytes;
    int32_t *cells;  /* of every grid, one after another */
    uint32_t *spans; /* where each begins and ends in the bytes */
    size_t cell_count, span_count, span_room;
    dungeon_input *input;
} loaded;

static void see_cell(void *context, size_t index, dg_text token) {
    const uintptr_t at = (uintptr_t)token.at - (uintptr_t)loaded.bytes.at;
    (void)context;
    if (at > dg_length(loaded.bytes) || index >= loaded.span_room)
        return;
    loaded.spans[2 * index] = (uint32_t)at;
    loaded.spans[2 * index + 1] = (uint32_t)(at + dg_length(token));
    loaded.span_count = index + 1;
}

static dungeon_status load_grid(const dungeon_grid *grid, int32_t *cells) {
    static int64_t values[DG_TABLE_CELLS];
    dungeon_options options = dungeon_defaults();
    options.spell = spell_control;
    DG_TRY(dungeon_cells(grid, &options, values, &error));
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        if (values[i] == DG_INT32_WALL)
            return DG_FAIL(&error, DUNGEON_BAD_CELL,
                           "cell %zu,%zu is %d, lower than the page takes; %s would make it a wall",
                           i / grid->cols, i % grid->cols, INT32_MIN,
                           dg_remedy(spell_control, "wall", "-2147483648").text);
        cells[i] = values[i] == DUNGEON_WALL ? DG_INT32_WALL : (int32_t)values[i];
    }
    return DUNGEON_OK;
}

static dungeon_status load_cells(const dungeon_input *input) {
    const dungeon_grid *grid;
    for (size_t n = 0; (grid = dungeon_input_grid(input, n)); n++) {
        if ((uint64_t)grid->rows * grid->cols > DG_TABLE_CELLS)
            return DG_FAIL(
                &error, DUNGEON_TOO_LARGE,
                "this grid is %zux%zu, and the page takes up to %d cells; the command has "
                "no such limit: dungeon show FILE -o route.png",
                grid->rows, grid->cols, DG_TABLE_CELLS);
        loaded.cell_count += grid->rows * grid->cols;
    }
    int32_t *cell = loaded.cells = dg_allocate(loaded.cell_count, sizeof *cell);
    if (!cell)
        return DG_NO_MEMORY(&error);
    for (size_t n = 0; (grid = dungeon_input_grid(input, n)); n++) {
        DG_TRY(load_grid(grid, cell));
        cell += grid->rows * grid->cols;
    }
    return DUNGEON_OK;
}

static void put_places(dg_json *json, const char *key, const dungeon_place *places, size_t count) {
    dg_json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        fprintf(dg_json_value(json, NULL), "{\"row\":%zu,\"col\":%zu}", places[i].row,
                places[i].col);
    dg_json_close(json, ']');
}

static void put_grid(dg_json *json, const dungeon_input *input, size_t index) {
    dungeon_options options = dungeon_defaults();
    dungeon_movement marked = dungeon_movement_defaults();
    const dungeon_grid *grid = dungeon_input_level(input, index, &options, &marked);
    dg_json_open(json, NULL, '{');
    dg_json_count(json, "rows", grid->rows);
    dg_json_count(json, "cols", grid->cols);
    put_places(json, "starts", marked.starts, marked.start_count);
    put_places(json, "goals", marked.goals, marked.goal_count);
    dg_json_count(json, "kindOf", (uintptr_t)marked.kind_of);
    dg_json_close(json, '}');
}

/* What a kind does besides its value, in a legend's words. */
static void put_parts(dg_json *json, const dungeon_kind *kind, const char *const *key_names) {
    const struct {
        uint32_t flag;
        const char *word;
        const uint8_t *name;
    } parts[] = {{.flag = DUNGEON_AGAIN, .word = "again"},
                 {.flag = DUNGEON_KEY, .word = "key", .name = &kind->key},
                 {.flag = DUNGEON_DOOR, .word = "door", .name = &kind->door},
                 {.flag = DUNGEON_LOCK, .word = "lock", .name = &kind->lock},
                 {.flag = DUNGEON_REQUIRED, .word = "required"}};
    dg_json_open(json, "parts", '[');
    for (size_t i = 0; i < DG_COUNT(parts); i++) {
        if (!(kind->flags & parts[i].flag))
            continue;
        const char *name = parts[i].name ? key_names[*parts[i].name] : "";
        dg_json_string(json, NULL,
                       dg_words_of("%s%s%s", parts[i].word, *name ? "-" : "", name).text);
    }
    dg_json_close(json, ']');
}

static size_t count_key_names(const dungeon_movement *movement) {
    size_t count = 0;
    for (const dungeon_kind *kind = movement->kinds; kind < movement->kinds + movement->kind_count;
         kind++)
        if (kind->flags & (DUNGEON_KEY | DUNGEON_DOOR | DUNGEON_LOCK))
            count = DG_MAX(count, 1U + DG_MAX(kind->key, DG_MAX(kind->door, kind->lock)));
    return count;
}

static void put_legend(dg_json *json, const dungeon_movement *marked) {
    dg_json_open(json, "legend", '{');
    dg_json_count(json, "at", (uintptr_t)marked->kinds);
    dg_json_count(json, "size", marked->kind_count * sizeof *marked->kinds);
    dg_json_open(json, "kinds", '[');
    for (size_t i = 0; i < marked->kind_count; i++) {
        dg_json_open(json, NULL, '{');
        dg_json_count(json, "symbol", marked->kinds[i].symbol);
        put_parts(json, &marked->kinds[i], marked->key_names);
        dg_json_close(json, '}');
    }
    dg_json_close(json, ']');
    dg_json_open(json, "keyNames", '[');
    for (size_t i = 0, count = count_key_names(marked); i < count; i++)
        dg_json_string(json, NULL, marked->key_names[i]);
    dg_json_close(json, ']');
    dg_json_close(json, '}');
}

/* As they would be typed into the page's fields. */
static void put_file_rules(dg_json *json, const dungeon_options *options) {
    const dungeon_movement *movement = options->movement;
    dg_json_open(json, "rules", '{');
    dg_json_string(json, "floor", dg_words_of("%lld", (long long)options->floor).text);
    if (options->cap != DUNGEON_INFINITE)
        dg_json_string(json, "cap", dg_words_of("%lld", (long long)options->cap).text);
    dg_json_string(json, "directions", dg_words_of("%zu", movement->directions).text);
    dg_json_string(json, "repeat", dg_repeat_name(movement->repeat));
    dg_json_string(json, "step", dg_words_of("%lld", (long long)movement->step).text);
    dg_json_close(json, '}');
}

/* What all the grids of an input have in common. */
static void put_shared(dg_json *json, const dungeon_input *input) {
    dungeon_options options = dungeon_defaults();
    dungeon_movement marked = dungeon_movement_defaults();
    marked.directions = 0; /* only a level file sets them */
    dungeon_input_level(input, 0, &options, &marked);
    if (marked.kind_of)
        put_legend(json, &marked);
    if (marked.directions)
        put_file_rules(json, &options);
}

static void put_input(dg_json *json, const dungeon_input *input) {
    dg_json_open(json, NULL, '{');
    dg_json_count(json, "cells", (uintptr_t)loaded.cells);
    dg_json_count(json, "spans",
                  loaded.span_count == loaded.cell_count ? (uintptr_t)loaded.spans : 0);
    dg_json_open(json, "grids", '[');
    for (size_t n = 0; n < dungeon_input_count(input); n++)
        put_grid(json, input, n);
    dg_json_close(json, ']');
    put_shared(json, input);
    dg_json_open(json, "notes", '[');
    for (size_t n = 0; dungeon_input_note(input, n); n++)
        dg_json_string(json, NULL, dungeon_input_note(input, n));
    dg_json_close(json, ']');
    dg_json_close(json, '}');
}

const char *web_read(const char *bytes, size_t size, const char *format, const char *scale,
                     const char *wall, const char *legend, int header, int index,
                     int decimal_comma) {
    dungeon_read_options options = dungeon_read_defaults();
    const dg_sink sink = {.see_cell = see_cell};
    dg_json json = begin_reply();
    dg_format_named(format, &options.format);
    options.scale = *scale ? scale : NULL;
    options.wall = *wall ? wall : NULL;
    options.legend = *legend ? legend : NULL;
    options.spell = spell_control;
    options.header = (dungeon_choice)header;
    options.index = (dungeon_choice)index;
    options.decimal_comma = (dungeon_choice)decimal_comma;
    free(loaded.cells);
    free(loaded.spans);
    dungeon_input_free(loaded.input);
    memset(&loaded, 0, sizeof loaded);
    loaded.bytes = (dg_text){bytes, bytes + size};
    loaded.span_room = size + DG_TABLE_CELLS; /* a padded map has cells that take no byte */
    loaded.spans = dg_allocate(loaded.span_room, 2 * sizeof *loaded.spans);
    dungeon_status status = loaded.spans
                                ? dg_read_into(&sink, loaded.bytes, &options, &loaded.input, &error)
                                : DG_NO_MEMORY(&error);
    if (status == DUNGEON_OK)
        status = load_cells(loaded.input);
    if (status == DUNGEON_OK)
        put_input(&json, loaded.input);
    return end_reply(&json, status);
}

static int64_t whole(double number) {
    return number < 0x1p62 ? (int64_t)number : DUNGEON_INFINITE;
}

/* What the solution points into. */
static struct {
    int32_t cells[DG_TABLE_CELLS];
    uint16_t kind_of[DG_TABLE_CELLS];
    dg_spool kinds, ends;
    dg_words key_texts[DUNGEON_MAX_KEY_NAMES];
    const char *key_names[DUNGEON_MAX_KEY_NAMES];
    dungeon_grid grid;
    dungeon_options options;
    dungeon_movement movement;
} level;

static const char *reply_with_nothing(dungeon_status status) {
    dg_json json = begin_reply();
    if (status == DUNGEON_OK)
        dg_json_string(&json, NULL, NULL);
    return end_reply(&json, status);
}

/* A wall is the lowest int32. Only a map has kinds. Each key's name is a line. */
const char *web_set_level(const int32_t *cells, size_t rows, size_t cols, const uint16_t *kind_of,
                          const dungeon_kind *kinds, size_t kind_count, const char *key_names) {
    bool has_wall = false;
    for (size_t i = 0; i < rows * cols; i++) {
        level.cells[i] = cells[i];
        level.kind_of[i] = kind_of ? kind_of[i] : 0;
        has_wall |= cells[i] == DG_INT32_WALL;
    }
    level.grid = dg_int32_grid(level.cells, rows, cols, has_wall);
    dg_spool_cut(&level.kinds, 0);
    const dungeon_status status =
        kind_of ? dg_spool_append(&level.kinds, kinds, kind_count * sizeof *kinds, &error)
                : DUNGEON_OK;
    level.movement = dungeon_movement_defaults();
    level.movement.kind_of = kind_of ? level.kind_of : NULL;
    level.movement.kinds = DG_ITEMS(level.kinds, dungeon_kind);
    level.movement.kind_count = kind_count;
    level.movement.key_names = level.key_names;
    dg_text lines = dg_text_of(key_names);
    for (size_t i = 0; i < DUNGEON_MAX_KEY_NAMES; i++) {
        level.key_texts[i] = dg_quoted(dg_take_line(&lines));
        level.key_names[i] = level.key_texts[i].text;
    }
    return reply_with_nothing(status);
}

/* The ends that count, and whether more effort could tell more. */
static const char *reply_with_outcome(dungeon_status status) {
    dg_json json = begin_reply();
    if (dg_failed(status))
        return end_reply(&json, status);
    const bool lacks_cap =
        solution->obstacle == DUNGEON_CAP_TOO_LOW && solution->least_cap == DUNGEON_INFINITE;
    dg_json_open(&json, NULL, '{');
    dg_put_ends(&json, solution);
    dg_json_bool(&json, "isSettled", !dg_is_unproved(solution) && !lacks_cap);
    dg_json_close(&json, '}');
    return end_reply(&json, DUNGEON_OK);
}

static const char *restore(const dungeon_solution *found, uint64_t effort) {
    dungeon_solution_free(solution);
    level.movement.effort = effort;
    return reply_with_outcome(
        dg_restore_solution(&level.grid, &level.options, found, &solution, &error));
}

/* Solves the level that was last set. The rules are the floor, the cap (which may be infinite), the
 * directions, what repeats, the step and the effort. An effort of 0 only checks them, and leaves it
 * to web_adopt to bring a result. The ends are the starts and then the goals. */
const char *web_solve(const double rules[6], const dungeon_place *ends, size_t start_count,
                      size_t goal_count, dungeon_progress *progress) {
    dungeon_movement *movement = &level.movement;
    dg_spool_cut(&level.ends, 0);
    if (dg_spool_append(&level.ends, ends, (start_count + goal_count) * sizeof *ends, &error))
        return reply_with_outcome(DUNGEON_NO_MEMORY);
    dg_set_ends(movement, DG_START, DG_ITEMS(level.ends, dungeon_place), start_count);
    dg_set_ends(movement, DG_GOAL, movement->starts + start_count, goal_count);
    movement->directions = (size_t)rules[2];
    movement->repeat = (dungeon_repeat)rules[3];
    movement->step = whole(rules[4]);
    movement->effort = (uint64_t)rules[5];
    level.options = dungeon_defaults();
    level.options.floor = whole(rules[0]);
    level.options.cap = whole(rules[1]);
    level.options.progress = progress;
    level.options.movement = movement;
    level.options.spell = spell_control;
    if (!movement->effort) /* all that is known is that he cannot start below the floor */
        return restore(&(dungeon_solution){.at_least = level.options.floor,
                                           .at_most = DUNGEON_INFINITE,
                                           .least_cap = DUNGEON_INFINITE},
                       1);
    dungeon_solution_free(solution);
    return reply_with_outcome(dg_solve_to_explain(&level.grid, &level.options, &solution, &error));
}

/* A long search runs in a second copy of this program, so its result can be handed over as bytes.
 * This says where those are, and the next call takes them. */
const char *web_findings(void) {
    dg_json json = begin_reply();
    dg_json_open(&json, NULL, '{');
    dg_json_count(&json, "at", (uintptr_t)solution);
    dg_json_count(&json, "size", sizeof *solution);
    dg_json_string(&json, "moves", solution->moves ? solution->moves : "");
    dg_json_string(&json, "softLockMoves",
                   solution->soft_lock_moves ? solution->soft_lock_moves : "");
    dg_json_close(&json, '}');
    return end_reply(&json, DUNGEON_OK);
}

/* What `found` points at is in the other copy. */
const char *web_adopt(const dungeon_solution *found, const char *moves, const char *soft_lock_moves,
                      double effort) {
    dungeon_solution here = *found;
    here.moves = found->moves ? moves : NULL;
    here.soft_lock_moves = found->soft_lock_moves ? soft_lock_moves : NULL;
    return restore(&here, (uint64_t)effort);
}

const char *web_answer(bool needs) {
    dg_json json = begin_reply();
    return end_reply(&json, dg_answer_scene(solution, needs, json.out));
}

const char *web_check_for_lessons(void) {
    return reply_with_nothing(dg_check_for_lessons(solution));
}

const char *web_lesson(size_t lesson, size_t taken) {
    dg_json json = begin_reply();
    return end_reply(&json, dg_lesson_scene(solution, lesson, taken, json.out));
}

const char *web_quiz(size_t answered, double guess) {
    const int64_t need = whole(guess);
    dg_json json = begin_reply();
    return end_reply(&json,
                     dg_quiz_scene(solution, answered, isnan(guess) ? NULL : &need, json.out));
}

/* `start` is an index into the outcome's starts. */
const char *web_walk(size_t start, const char *moves, double health, bool reveal) {
    dg_json json = begin_reply();
    return end_reply(&json, dg_walk_scene(solution, start, moves, whole(health), reveal, json.out));
}

static dungeon_solution *drawn_walk;
static dg_showing drawn;

/* Says what the next two calls draw: a route from a place, or for NULL the solution. */
const char *web_choose_drawing(const char *moves, size_t row, size_t col, double health,
                               bool hides_answer) {
    const dungeon_place start = {row, col};
    dungeon_solution_free(drawn_walk);
    drawn_walk = NULL;
    const dungeon_status status =
        moves ? dg_walk_again(solution, start, moves, whole(health), &drawn_walk) : DUNGEON_OK;
    drawn = (dg_showing){.walk = drawn_walk, .hides_answer = hides_answer};
    return reply_with_nothing(status);
}

/* The strokes of each layer. If memory runs out, there are none. */
const char *web_marks(double side, bool labelled, bool has_symbols, size_t stage) {
    const dg_board board = {
        .side = side, .labelled = labelled, .has_symbols = has_symbols, .stage = stage};
    dg_json json = begin_reply();
    web_strokes strokes = web_strokes_into(&json);
    dg_json_open(&json, NULL, '[');
    for (dg_layer layer = DG_UNDER_LABELS; layer <= DG_OVER_LABELS; layer++) {
        dg_json_open(&json, NULL, '[');
        dg_draw_marks(solution, drawn, board, layer, &strokes.canvas);
        dg_json_close(&json, ']');
    }
    dg_json_close(&json, ']');
    return end_reply(&json, DUNGEON_OK);
}

const char *web_chart(double width, double height, size_t stage) {
    dg_json json = begin_reply();
    web_strokes strokes = web_strokes_into(&json);
    dg_json_open(&json, NULL, '[');
    dg_draw_health(solution, drawn, stage, (dg_box){.width = width, .height = height},
                   &strokes.canvas);
    dg_json_close(&json, ']');
    return end_reply(&json, DUNGEON_OK);
}

/* SVG, or the JSON of a failure. */
const char *web_picture(bool needs, bool hides_answer) {
    const dg_showing showing = {.needs = needs && !hides_answer, .hides_answer = hides_answer};
    dg_json json = begin_reply();
    is_for_picture = true;
    const dungeon_status status = dg_write_svg(solution, showing, NULL, json.out);
    is_for_picture = false;
    return end_reply(&json, status);
}
