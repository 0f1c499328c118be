/* Finds the grids in text that has brackets: JSON, source code, printed arrays, a problem's page.
 *
 * Brackets that hold rows are a grid wherever they stand, and so is a MATLAB matrix. Rows without
 * brackets around them count only where there is no such grid and little else, since text is full
 * of things like (0, 1) and [3]. */
#include "read/forms/literal/literal.h"

#include "read/fast/fast.h"

/* What one pass over the text takes for a grid. */
typedef struct search {
    bool sees_all; /* as in dg_tokens */
    bool takes_moves;
    size_t loose_rows; /* that are the grid */
} search;

typedef struct finder {
    dg_reader *reader;
    int64_t fuel; /* for all passes */
    search how;
    dg_tokens tokens;
    dg_token last;
    dg_token open[DG_MAX_NESTING];    /* the brackets around the place that is being looked at */
    bool passes_grid[DG_MAX_NESTING]; /* whether they give the grid within them back unchanged */
    int depth;
    dg_text variable; /* that holds the latest grid */
    int variable_depth;
    bool noted_change, passed_moves;
    size_t cells;
    size_t stray_values; /* outside any grid and the first run of loose rows */
    const char *empty;   /* the first [] or [[]] that is no type's size */

    /* A *loose* row has no brackets around it. Those that follow one another make a run. */
    size_t runs, loose_rows, loose_values; /* the last two are of the first run */
    dg_token first_loose;
    const char *loose_end, *next_in_run; /* the latest row's end, and where its run would go on */
} finder;

/* A large table may have brackets in its header or footer. To search all of it for a grid would be
 * slow, so it is known by its start: many lines of numbers outside all brackets. */
static bool begins_as_large_table(dg_text text) {
    size_t in_rows = 0, elsewhere = 0;
    int64_t depth = 0;
    text = dg_head_of(text, (size_t)4 * DG_HEAD_BYTES);
    for (size_t lines = 0; text.at < text.end && in_rows + elsewhere < DG_HEAD_BYTES; lines++) {
        const dg_text line = dg_take_line(&text);
        size_t digits = 0, opened = 0;
        for (const char *at = line.at; at < line.end; at++) {
            const bool opens = *at == '[' || *at == '{' || *at == '(';
            digits += dg_is_digit((uint32_t)*at);
            opened += opens;
            depth += opens - (*at == ']' || *at == '}' || *at == ')');
        }
        if (depth <= 0 && !opened && 8 * digits > dg_length(line))
            in_rows += dg_length(line);
        else if (lines)
            elsewhere += dg_length(line);
    }
    return in_rows > DG_HEAD_BYTES / 2;
}

static bool claims_literal(const dg_reader *reader) {
    const dg_text text = reader->text;
    if (dg_length(text) > DG_HEAD_BYTES && !dg_starts_with(text, "[[") &&
        begins_as_large_table(text))
        return false;
    return dg_has_any_byte(text, "[{(") ||
           (dg_has_any_byte(text, "\xbc") && dg_contains_any(text, "\uff3b"));
}

/* Refuses a bracket or a row that was meant to be part of the grid. */
static dungeon_status check_after_grid(const finder *f) {
    dg_tokens tokens = f->tokens;
    dg_token token = dg_take_token(&tokens);
    if (token.kind == DG_CLOSE && token.bracket != '(')
        return DG_REFUSE(f->reader, token.text.at, "this `%s` closes nothing",
                         dg_quoted(token.text).text);
    if (token.kind == DG_COMMA)
        token = dg_take_token(&tokens);
    const dg_row_look look =
        token.kind == DG_OPEN && token.bracket != '(' ? dg_look_at_row(tokens) : (dg_row_look){0};
    if (look.is_row && look.plain && !look.is_matrix)
        return DG_REFUSE(f->reader, token.text.at,
                         "this row stands outside the brackets of the grid before it");
    return DUNGEON_OK;
}

/* Judges the code around a grid. If that gives the same grid back, as np.array(...) does, the
 * brackets further out are judged in turn when they close. Braces end that: they are a block or a
 * record. */
static dungeon_status check_code(finder *f, const char *start) {
    bool is_passed_on;
    DG_TRY(
        dg_check_code_around(f->reader, (dg_text){start, f->tokens.lexer.rest.at}, &is_passed_on));
    const bool is_enclosed = f->depth && f->open[f->depth - 1].bracket != '{';
    if (is_passed_on && is_enclosed)
        f->passes_grid[f->depth - 1] = true;
    if (is_passed_on && !is_enclosed) {
        f->variable = dg_assigned_name(f->reader, start);
        f->variable_depth = f->depth;
    }
    return DUNGEON_OK;
}

/* A grid without a name of its own has that of the brackets around it. */
static void begin_grid(const finder *f, const char *start) {
    dg_text name = {0};
    for (int i = f->depth; i >= 0 && !dg_length(name) && dg_keeps_origins(f->reader); i--)
        name = dg_name_of(f->reader, i == f->depth ? start : f->open[i].text.at);
    dg_begin_level(f->reader, start, name);
}

static dungeon_status check_whole_grid(finder *f, const char *start) {
    dg_skip_to(f->reader, f->tokens.lexer.rest.at, DG_AS_CODE);
    f->cells += f->reader->open.rows * f->reader->open.cols;
    DG_TRY(dg_check_declared_size(f->reader, start));
    return check_code(f, start);
}

static const char *after_blanks(const char *at, const char *end) {
    while (at < end && dg_is_one_of((uint32_t)*at, " \n\r\t"))
        at++;
    return at;
}

/* Where `[[` follows a grid, with only space or a comma between; else NULL. */
static const char *next_in_list(const char *grid_end, const char *end) {
    const char *at = after_blanks(grid_end, end);
    if (at < end && *at == ',')
        at = after_blanks(at + 1, end);
    if (at == grid_end || at == end || *at != '[')
        return NULL;
    const char *row = after_blanks(at + 1, end);
    return row < end && *row == '[' ? at : NULL;
}

/* The fast way through a long list of small grids. It leaves the last of them, since only the first
 * and the last can have code next to them. */
static dungeon_status take_listed_grids(finder *f) {
    static const dg_row_shape shape = {.bracketed = true, .separator = ','};
    dg_text *rest = &f->tokens.lexer.rest;
    dg_small_grid grid = {0};
    for (const char *at = next_in_list(rest->at, rest->end); at;) {
        grid = dg_parse_small_grid(f->reader, &shape, (dg_text){at + 1, rest->end}, grid.cols);
        const char *close = grid.rows ? after_blanks(grid.text.end, rest->end) : rest->end;
        begin_grid(f, at);
        at = close < rest->end && *close == ']' ? next_in_list(close + 1, rest->end) : NULL;
        if (!at)
            break;
        f->cells += grid.rows * grid.cols;
        rest->at = close + 1;
        DG_TRY(dg_add_small_grid(f->reader));
    }
    return DUNGEON_OK;
}

static dungeon_status read_cells(finder *f, dg_token open, bool is_matrix) {
    const bool sees_all = f->tokens.sees_all;
    f->tokens.sees_all = false;
    DG_TRY(is_matrix ? dg_read_row(f->reader, &f->tokens, open, true)
                     : dg_read_rows(f->reader, &f->tokens, open));
    f->tokens.sees_all = sees_all;
    if (!f->depth)
        DG_TRY(check_after_grid(f));
    return check_whole_grid(f, open.text.at);
}

static dungeon_status read_grid(finder *f, dg_token open, bool is_matrix) {
    dg_reader *reader = f->reader;
    dg_text gap = {f->loose_end ? f->loose_end : open.text.at, open.text.at};
    if (f->loose_end && !f->depth && dg_length(gap) < 16 && !dg_length(dg_take_word(&gap, ",")))
        return DG_REFUSE(reader, open.text.at,
                         "a row stands outside the brackets of this grid, just before it");
    dg_skip_to(reader, open.text.at, DG_AS_SURROUNDINGS);
    begin_grid(f, open.text.at);
    dg_tokens after = f->tokens;
    const dungeon_status status = read_cells(f, open, is_matrix);
    if (status == DUNGEON_BAD_INPUT && dg_is_verifying(reader)) {
        if (!dg_skip_group(&after, &(size_t){SIZE_MAX}))
            return status;
        f->tokens = after;
    }
    DG_TRY(dg_spoil_open_level(reader, status, after.lexer.rest.at));
    DG_TRY(dg_end_grid(reader));
    return take_listed_grids(f);
}

/* Takes the token with which a run's next row would begin. A dash parts them in YAML. */
static dg_token take_next_in_run(dg_tokens *tokens) {
    const dg_token token = dg_take_token(tokens);
    const bool is_separator =
        token.kind == DG_COMMA || token.kind == DG_SEMICOLON || dg_is_any(token.text, "-");
    return is_separator ? dg_take_token(tokens) : token;
}

static void count_loose_row(finder *f, dg_token open, dg_row_look look) {
    if (!f->runs)
        f->first_loose = open;
    f->runs += open.text.at != f->next_in_run;
    f->loose_rows += f->runs == 1;
    *(f->runs == 1 ? &f->loose_values : &f->stray_values) += look.values;
    f->tokens = look.after;
    f->loose_end = look.after.lexer.rest.at;
    f->next_in_run = take_next_in_run(&look.after).text.at;
}

static dungeon_status read_loose_rows(finder *f, dg_token open) {
    const char *const start = open.text.at;
    dg_skip_to(f->reader, start, DG_AS_SURROUNDINGS);
    begin_grid(f, start);
    if (f->how.loose_rows == 1 && dg_look_at_row(f->tokens).wraps)
        return DG_REFUSE(f->reader, start,
                         "this one list runs over several lines, so it may be one row or "
                         "several; put each row in brackets of its own");
    DG_TRY(dg_read_row(f->reader, &f->tokens, open, false));
    for (size_t row = 1; row < f->how.loose_rows; row++) {
        open = take_next_in_run(&f->tokens);
        dg_text between = {f->reader->ledger.accounted, open.text.at};
        dg_take_line(&between);
        const dg_text line = dg_take_line(&between);
        if (line.end < open.text.at && !dg_length(dg_trim(line))) {
            dg_skip_to(f->reader, line.at, DG_AS_CODE);
            dg_skip(f->reader, line, DG_AS_GAP);
        }
        dg_skip_to(f->reader, open.text.at, DG_AS_CODE);
        DG_TRY(dg_read_row(f->reader, &f->tokens, open, false));
    }
    dg_tokens tokens = f->tokens;
    dg_token next = dg_take_token(&tokens);
    if (next.kind == DG_COMMA)
        next = dg_take_token(&tokens);
    if (next.kind == DG_OPEN ||
        (next.kind == DG_CLOSE && next.bracket != '(' && f->how.loose_rows > 1))
        return DG_REFUSE(f->reader, next.text.at,
                         "this `%s` neither begins a row of numbers nor matches a bracket",
                         dg_quoted(next.text).text);
    f->how.loose_rows = 0;
    DG_TRY(check_whole_grid(f, start));
    return dg_end_grid(f->reader);
}

/* A solution's list of the steps to a cell's neighbours, such as dirs = [(0,1),(1,0)], looks like a
 * grid. It is known by its name and its small numbers. */
static bool passes_moves(finder *f, dg_token open) {
    const dg_text name = f->last.kind == DG_OPEN || f->last.kind == DG_COMMA
                             ? (dg_text){0}
                             : dg_assigned_name(f->reader, open.text.at);
    dg_tokens after = f->tokens;
    if (f->how.takes_moves ||
        !dg_is_any(name,
                   "dir dirs direction directions moves deltas offsets neighbors neighbours dxy") ||
        !dg_skip_group(&after, &(size_t){80}))
        return false;
    const dg_text steps = {open.text.at, after.lexer.rest.at};
    if (!dg_is_stored(f->reader) &&
        (dg_has_any_byte(steps, "3456789") || dg_is_reading_map(f->reader)))
        return false;
    if (!f->tokens.sees_all)
        dg_note(f->reader, "`%s` on line %zu was skipped as a list of moves", dg_quoted(name).text,
                dg_line_of(f->reader, name.at));
    f->passed_moves = true;
    f->tokens = after;
    return true;
}

static dungeon_status enter(finder *f, dg_token open) {
    const dg_row_look look = dg_look_at_row(f->tokens);
    if (look.is_matrix && open.bracket == '[' && look.values > 1)
        return read_grid(f, open, true);
    if (!look.is_row && dg_holds_rows(f->tokens, f->last, open))
        return passes_moves(f, open) ? DUNGEON_OK : read_grid(f, open, false);
    /* The sizes in grid[3][4] and the arguments in f(1, 2) hang on to a name. */
    const bool hangs = open.attached && f->last.kind == DG_NAME && !dg_is_constructor(f->last.text);
    const bool is_loss =
        open.bracket == '(' && look.values == 1 && f->last.kind != DG_NAME; /* as in accounts */
    if (look.is_row && !hangs && !is_loss && !(open.attached && f->last.kind == DG_CLOSE)) {
        if (f->how.loose_rows)
            return read_loose_rows(f, open);
        count_loose_row(f, open, look);
        return DUNGEON_OK;
    }
    if (!f->empty && !hangs && open.bracket != '(' && dg_peek_token(f->tokens).kind == DG_CLOSE)
        f->empty = f->depth ? f->open[0].text.at : open.text.at;
    if (f->depth == DG_MAX_NESTING)
        return DG_REFUSE(f->reader, open.text.at, "brackets are nested deeper than the limit of %d",
                         DG_MAX_NESTING);
    f->passes_grid[f->depth] = false;
    f->open[f->depth++] = open;
    return DUNGEON_OK;
}

/* Judges a later mention of the grid's variable. An assignment to it is refused. Anything else that
 * may change it gets only a note, since the text might be prose. */
static dungeon_status follow_variable(finder *f, dg_token word) {
    const bool begins_statement =
        word.new_line || f->last.kind == DG_SEMICOLON || f->last.kind == DG_CLOSE ||
        (f->last.kind == DG_OPEN && f->last.bracket == '{') || dg_is_any(f->last.text, ":");
    const char *call =
        f->depth && f->open[f->depth - 1].bracket == '(' ? f->open[f->depth - 1].text.at : NULL;
    if (dg_is_parameter(f->reader, word.text)) {
        f->variable.end = f->variable.at;
        return DUNGEON_OK;
    }
    if (begins_statement)
        DG_TRY(dg_check_statement(f->reader, word.text.at, f->variable));
    f->noted_change = f->noted_change || dg_note_change(f->reader, word.text, f->variable, call);
    return DUNGEON_OK;
}

static dungeon_status leave(finder *f) {
    if (f->depth-- <= f->variable_depth)
        f->variable.end = f->variable.at;
    return f->passes_grid[f->depth] ? check_code(f, f->open[f->depth].text.at) : DUNGEON_OK;
}

/* One pass over the whole text, which forgets all that an earlier one found. */
static dungeon_status scan(finder *f, search how) {
    const dg_text text = f->reader->text;
    *f = (finder){f->reader, f->fuel, how};
    f->tokens = (dg_tokens){{text, text.at, &f->fuel, .has_only_short_strings = true},
                            .in_comment = how.sees_all,
                            .sees_all = how.sees_all};
    for (dg_token token; (token = dg_take_token(&f->tokens)).kind != DG_END; f->last = token) {
        if (token.kind == DG_OPEN)
            DG_TRY(enter(f, token));
        if (token.kind == DG_CLOSE && f->depth)
            DG_TRY(leave(f));
        if (token.kind == DG_NAME && dg_length(f->variable) && dg_mentions(token.text, f->variable))
            DG_TRY(follow_variable(f, token));
        f->stray_values += token.kind == DG_VALUE;
    }
    return DUNGEON_OK;
}

/* No grid had its own brackets. Takes the loose rows if they are what the text is about. */
static dungeon_status settle_without_grid(finder *f) {
    dg_reader *reader = f->reader;
    const size_t most_strays = f->loose_rows > 1 && f->first_loose.bracket != '(' ? 3 : 0;
    if (f->runs == 1 && f->stray_values <= most_strays)
        return scan(f, (search){.sees_all = f->how.sees_all, .loose_rows = f->loose_rows});
    if (f->empty && !f->stray_values && !f->loose_rows)
        return DG_REFUSE(reader, f->empty, "the grid has no cells");
    /* A table may have brackets in its title or labels, but then most numbers are outside them. */
    reader->is_declined = reader->options.format != DUNGEON_FORMAT_LITERAL &&
                          (f->loose_values <= 2 || 2 * f->loose_values <= f->stray_values);
    if (!f->loose_rows)
        return DG_REFUSE(reader, dg_skip_space(reader->text).at,
                         "there is no grid: no brackets hold rows of numbers, as in [[1,2],[3,4]]");
    return DG_REFUSE(reader, f->first_loose.text.at,
                     "this list has other numbers around it, so its shape is unclear; "
                     "write the grid as rows within brackets, as in [[1,2],[3,4]]");
}

/* Comments and strings are searched, and then lists of moves taken, only if there is no other grid.
 */
static dungeon_status find_grids(finder *f) {
    enum { FEW = 16 }; /* numbers, as any problem's page has */
    dg_reader *reader = f->reader;
    DG_TRY(scan(f, (search){0}));
    if (!dg_grids_read(reader) && f->tokens.hidden && !f->loose_rows)
        DG_TRY(scan(f, (search){.sees_all = true}));
    else if (f->tokens.hidden)
        dg_note(reader, "brackets in a comment or string on line %zu were skipped",
                dg_line_of(reader, f->tokens.hidden));
    if (!dg_grids_read(reader) && f->passed_moves) {
        dg_start_over(reader);
        DG_TRY(scan(f, (search){.sees_all = f->how.sees_all, .takes_moves = true}));
    }
    if (!dg_grids_read(reader))
        return settle_without_grid(f);
    for (int i = 0; i < f->depth; i++)
        if (f->open[i].bracket == '[' && (i + 1 == f->depth || f->open[i + 1].bracket == '['))
            return DG_REFUSE(reader, f->open[i].text.at,
                             "the input ends before this `[` is closed");
    if (f->empty && (f->empty == reader->text.at || f->empty[-1] == '\n') &&
        dg_starts_with((dg_text){f->empty, reader->text.end}, "[[]"))
        return DG_REFUSE(reader, f->empty, "the grid has no cells");
    const size_t others = f->stray_values + f->loose_values;
    if (others > DG_MAX(f->cells, (size_t)FEW))
        dg_note(reader, "only %zu of the numbers are cells in brackets; the other %zu were skipped",
                f->cells, others);
    return DUNGEON_OK;
}

static dungeon_status read_literal(dg_reader *reader) {
    finder f = {reader, dg_fuel_for(reader->text)};
    reader->syntax.code = true;
    const dungeon_status status = find_grids(&f);
    if (f.fuel < 0) {
        reader->is_declined = false;
        return DG_REFUSE(reader, reader->text.at, DG_TOO_TANGLED);
    }
    if (status == DUNGEON_OK)
        dg_skip_to(reader, reader->text.end, DG_AS_SURROUNDINGS);
    return status;
}

const dg_form dg_literal_form = {
    .format = DUNGEON_FORMAT_LITERAL, .claims = claims_literal, .read = read_literal};
