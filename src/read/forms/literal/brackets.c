/* The grammar of rows and grids. Once something is known to be a grid, it is read strictly: nothing
 * in it is skipped but the names of types and constructors. */
#include "read/fast/fast.h"
#include "read/forms/literal/literal.h"

/* After `[`: takes the rest of a type's size, as in int[], int[4], int[,] and Go's [4]int. */
static bool take_size(dg_tokens *tokens, bool after_name) {
    dg_tokens ahead = *tokens;
    dg_token token = dg_take_token(&ahead);
    for (int i = 0; i < 3 && token.kind != DG_CLOSE && token.kind != DG_OPEN; i++)
        token = dg_take_token(&ahead);
    if (token.kind != DG_CLOSE)
        return false;
    const dg_token next = dg_peek_token(ahead);
    const bool is_size = next.kind == DG_NAME
                             ? next.attached && dg_is_letter((uint32_t)*next.text.at)
                             : after_name && next.kind == DG_OPEN && next.bracket != '[';
    if (is_size)
        *tokens = ahead;
    return is_size;
}

/* Whether a bracket after this token is an index, as in dp[0]. */
static bool may_be_indexed(dg_token name) {
    return name.kind == DG_NAME && dg_is_letter((uint32_t)name.text.end[-1]) &&
           !dg_is_constructor(name.text);
}

static bool begins_collection(dg_token token) {
    return token.kind == DG_OPEN || (token.kind == DG_NAME && (dg_is_constructor(token.text) ||
                                                               dg_is_any(token.text, "new")));
}

/* What stands before a row's cells, such as `new int[]{` or `list([`. */
typedef struct row_start {
    dg_token open; /* its last bracket */
    int depth;     /* how many it opens; 0 if no row begins here */
    dg_text call;  /* the name of a function in it that is no constructor, or empty */
} row_start;

static row_start take_row_start(dg_tokens *tokens, bool allows_calls) {
    row_start start = {0};
    dg_token name = {.kind = DG_END};
    for (int names = 0; names < 8 && start.depth < 4;) {
        const dg_token token = start.open = dg_take_token(tokens);
        const uint32_t first = dg_peek_char(token.text);
        const bool is_dots_or_operator =
            first == 0x2026 || (!names && dg_is_one_of(first, ".+-*/"));
        if (token.kind == DG_NAME && !is_dots_or_operator) {
            name = token;
            names++;
            continue;
        }
        if (token.kind != DG_OPEN)
            break;
        if (token.bracket == '[' && take_size(tokens, name.kind == DG_NAME))
            continue;
        if (token.bracket == '[' && token.attached && may_be_indexed(name))
            break;
        const bool is_call = name.kind == DG_NAME && token.bracket == '(';
        if (is_call && !dg_is_constructor(name.text)) {
            const dg_effect effect = dg_effect_of(name.text);
            const bool may_keep = effect == DG_UNKNOWN_EFFECT || effect == DG_KEEPS;
            if (!allows_calls || !token.attached || !may_keep)
                break;
            start.call = name.text;
        }
        start.depth++;
        if (!is_call || !begins_collection(dg_peek_token(*tokens)))
            return start;
        name.kind = DG_END;
    }
    return (row_start){0};
}

/* Takes the closing brackets of the calls around a row, with any `dtype=...` in them. It fails at a
 * second argument, as in list([1, 2], [3, 4]), and gives its place. Otherwise it gives NULL. */
static const char *take_row_end(dg_tokens *tokens, row_start start) {
    while (start.depth > 1) {
        const dg_token token = dg_take_token(tokens);
        if (token.kind == DG_OPEN || token.kind == DG_VALUE || token.kind == DG_END)
            return token.text.at;
        start.depth -= token.kind == DG_CLOSE;
    }
    return NULL;
}

/* Takes a cell that begins with `token`: with its cast before it, or its label after it. */
static dg_token take_cell(dg_tokens *tokens, dg_token token) {
    const dg_text rest = tokens->lexer.rest;
    if ((token.kind != DG_NAME && token.kind != DG_VALUE) || dg_is_one_of(dg_peek_char(rest), ",]"))
        return token;
    dg_tokens ahead = *tokens;
    const dg_token open = dg_take_token(&ahead);
    if (open.kind != DG_OPEN || open.bracket != '(')
        return token;
    const dg_token inner = dg_take_token(&ahead);
    const dg_effect effect = dg_effect_of(token.text);
    const bool is_cast = token.kind == DG_NAME && inner.kind == DG_VALUE &&
                         (effect == DG_CASTS || (effect == DG_UNKNOWN_EFFECT && open.attached)) &&
                         (dg_is_letter((uint32_t)*token.text.at) || dg_is_wall_word(inner.text));
    const bool has_label = token.kind == DG_VALUE && inner.kind == DG_NAME;
    if (!(is_cast || has_label) || dg_take_token(&ahead).kind != DG_CLOSE)
        return token;
    *tokens = ahead;
    token.text = is_cast ? inner.text : token.text;
    token.kind = DG_VALUE;
    return token;
}

dg_row_look dg_look_at_row(dg_tokens tokens) {
    dg_row_look look = {.plain = true};
    bool semicolons = false, breaks = false;
    tokens.lexer.in_row = true;
    const dg_token_kind first = dg_peek_token(tokens).kind;
    for (dg_token_kind last = DG_OPEN;;) {
        const dg_token token = take_cell(&tokens, dg_take_token(&tokens));
        if (token.kind == DG_OPEN || token.kind == DG_ASSIGN)
            return (dg_row_look){0};
        if (token.kind == DG_CLOSE || token.kind == DG_END)
            break;
        look.values += token.kind == DG_VALUE;
        look.plain &= token.kind != DG_NAME && token.kind != DG_STRING;
        look.wraps |= token.new_line && last == DG_COMMA;
        breaks |= token.new_line && last == DG_VALUE && token.kind == DG_VALUE;
        semicolons |= token.kind == DG_SEMICOLON;
        last = token.kind;
    }
    /* Neither Rust's type [i32; 4] nor R's column name [,1]. */
    look.is_row = look.values && !(first == DG_NAME && semicolons) &&
                  !(first == DG_COMMA && look.values == 1);
    look.is_matrix = look.is_row && (semicolons || breaks);
    look.after = tokens;
    look.after.lexer.in_row = false;
    return look;
}

bool dg_skip_group(dg_tokens *tokens, size_t *patience) {
    for (int depth = 1; depth; --*patience) {
        const dg_token token = dg_take_token(tokens);
        if (token.kind == DG_END || !*patience)
            return false;
        depth += (token.kind == DG_OPEN) - (token.kind == DG_CLOSE);
    }
    return true;
}

/* Skips an item that is no row. False if it shows that the brackets around it are no grid. */
static bool skip_item(dg_tokens *tokens, dg_token first, bool in_round, size_t *patience) {
    if (first.kind == DG_OPEN)
        return dg_skip_group(tokens, patience);
    if (first.kind == DG_NAME)
        return dg_peek_char(tokens->lexer.rest) != '[' || !may_be_indexed(first);
    return first.kind == DG_COMMA || (first.kind == DG_VALUE && !in_round);
}

/* One row is enough, wherever it stands among the items, so that a slip in another is reported. But
 * round brackets are mostly calls, and need two, unless they are like arrayOf(intArrayOf(0)). */
bool dg_holds_rows(dg_tokens tokens, dg_token last, dg_token open) {
    const bool is_round = open.bracket == '(';
    const bool is_call = is_round && last.kind == DG_NAME && open.attached;
    const bool is_list = open.bracket == '[' || (is_call && dg_is_constructor(last.text));
    for (size_t rows = 0, items = 0, patience = 1000; items < 64; items++) {
        dg_tokens ahead = tokens;
        const row_start start = take_row_start(&ahead, is_list);
        dg_row_look look = start.depth ? dg_look_at_row(ahead) : (dg_row_look){0};
        const dg_token first = dg_take_token(&tokens);
        if (look.is_row && !(look.is_matrix && is_round) && !take_row_end(&look.after, start)) {
            tokens = look.after;
            const dg_token_kind next = dg_take_token(&look.after).kind;
            const bool is_statement =
                open.bracket == '{' && start.open.bracket == '(' && next == DG_SEMICOLON;
            const bool is_tuple_of_one =
                !is_call && next == DG_COMMA && dg_peek_token(look.after).kind == DG_CLOSE;
            if (!is_round || ++rows == 2 || is_tuple_of_one ||
                (is_list && first.kind == DG_NAME && start.depth == 1))
                return !is_statement;
        } else if (!skip_item(&tokens, first, is_round, &patience)) {
            return false;
        }
    }
    return false;
}

static dungeon_status check_close(const dg_reader *reader, dg_token open, dg_token close,
                                  const char *what) {
    if (close.kind == DG_END)
        return DG_REFUSE(reader, dg_trim(reader->text).end,
                         "the input ends inside a %s: the `%c` on line %zu is never closed", what,
                         open.bracket, dg_line_of(reader, open.text.at));
    if (close.bracket != open.bracket)
        return DG_REFUSE(reader, close.text.at, "`%s` does not match the `%c` on line %zu",
                         dg_quoted(close.text).text, open.bracket,
                         dg_line_of(reader, open.text.at));
    return DUNGEON_OK;
}

static dungeon_status add_cell(dg_reader *reader, dg_token open, dg_token token) {
    dg_text digits = token.text;
    digits.at += dg_peek_char(digits) == '-';
    if (token.kind == DG_OPEN)
        return DG_REFUSE(
            reader, token.text.at,
            "a row holds cells, but here is another `%c`; is a closing bracket missing before it?",
            token.bracket);
    if (open.bracket == '{' && dg_length(digits) > 2 && *digits.at == '0' &&
        dg_is_digit((uint32_t)digits.at[1]))
        return DG_REFUSE(reader, token.text.at,
                         "%s would be octal in C or Java; write it without the leading zero",
                         dg_quoted(token.text).text);
    if (token.kind == DG_STRING && reader->legend.is_given) /* a tile's symbol, as in [1, "S"] */
        return dg_add_cell(reader, (dg_text){token.text.at + 1, token.text.end - 1});
    return dg_add_cell(reader, token.text);
}

static dungeon_status end_row(dg_reader *reader, const char *start) {
    if (!reader->open.in_row && !reader->open.rows)
        return DG_REFUSE(reader, start, "the grid has no cells: its first row is empty");
    return dg_end_row(reader, start);
}

/* Takes the next token of a row. A comment before it, and a cast before a cell, are skipped. */
static dg_token take_in_row(dg_reader *reader, dg_tokens *tokens) {
    const char *const start = tokens->lexer.rest.at;
    const dg_token first = dg_take_token(tokens), token = take_cell(tokens, first);
    if (token.text.at != first.text.at && dg_effect_of(first.text) == DG_UNKNOWN_EFFECT)
        dg_note_call(reader, first.text);
    if (!first.attached || token.text.at != first.text.at)
        dg_skip(reader, (dg_text){start, token.text.at}, DG_AS_CODE);
    return token;
}

/* In Julia `;;` joins columns or continues a row, and `;;;` stacks grids. MATLAB takes them as one
 * `;`, which is the only reading if a row of several cells goes before and the line goes on. */
static dungeon_status check_semicolons(const dg_reader *reader, dg_tokens tokens, dg_token first) {
    size_t count = 1;
    dg_token next;
    if (first.kind != DG_SEMICOLON || dg_peek_char(tokens.lexer.rest) != ';')
        return DUNGEON_OK;
    while ((next = dg_take_token(&tokens)).kind == DG_SEMICOLON)
        count++;
    if (next.kind == DG_CLOSE || (count == 2 && reader->open.cols > 1 && !next.new_line))
        return DUNGEON_OK;
    return DG_REFUSE(reader, first.text.at,
                     "in Julia `;;` does not begin a row; write the grid row by row, as in "
                     "[1 2; 3 4]");
}

dungeon_status dg_read_row(dg_reader *reader, dg_tokens *tokens, dg_token open, bool is_matrix) {
    const char *start = open.text.at;
    dg_token_kind last = DG_OPEN;
    bool commas = false, spaces = false;
    for (tokens->lexer.in_row = true;;) {
        const dg_token token = take_in_row(reader, tokens);
        const bool closes = token.kind == DG_CLOSE || token.kind == DG_END;
        if (closes) {
            tokens->lexer.in_row = false;
            DG_TRY(check_close(reader, open, token, "row"));
            return is_matrix && !reader->open.in_row ? DUNGEON_OK : end_row(reader, start);
        }
        if (is_matrix && (token.kind == DG_SEMICOLON || (token.new_line && last == DG_VALUE))) {
            if (reader->open.in_row)
                DG_TRY(end_row(reader, start));
            DG_TRY(check_semicolons(reader, *tokens, token));
            start = token.text.at;
            last = DG_OPEN;
            commas = spaces = false;
            if (token.kind == DG_SEMICOLON)
                continue;
        }
        if (is_matrix && last == DG_OPEN && dg_is_any(token.text, "...") && !token.new_line)
            continue; /* MATLAB's mark for a line that goes on */
        if (token.kind == DG_SEMICOLON)
            return DG_REFUSE(reader, token.text.at,
                             "a `;` within a row may repeat a value or split cells; write each "
                             "cell out, with commas");
        if (token.kind == DG_COMMA && last != DG_VALUE)
            return dg_refuse_cell(reader, (dg_text){token.text.at, token.text.at}, DG_NOT_A_NUMBER);
        if (token.kind != DG_COMMA) {
            DG_TRY(add_cell(reader, open, token));
            dg_skip_to(reader, tokens->lexer.rest.at, DG_AS_LABEL);
            commas |= last == DG_COMMA;
            spaces |= last == DG_VALUE;
            if (commas && spaces)
                return DG_REFUSE(
                    reader, token.text.at,
                    "some cells of this row have a comma between them and some do not");
        }
        last = token.kind == DG_COMMA ? DG_COMMA : DG_VALUE;
    }
}

/* Takes a call such as `.to_vec()` after a row. */
static void take_conversion(dg_tokens *tokens) {
    dg_tokens ahead = *tokens;
    const dg_text call = dg_take_token(&ahead).text;
    if ((dg_starts_with(call, ".to") || dg_starts_with(call, ".into")) &&
        dg_take_token(&ahead).kind == DG_OPEN && dg_take_token(&ahead).kind == DG_CLOSE)
        *tokens = ahead;
}

dungeon_status dg_read_rows(dg_reader *reader, dg_tokens *tokens, dg_token open) {
    static const dg_row_shape shape = {.bracketed = true, .separator = ','};
    for (;;) {
        const dg_token first = dg_peek_token(*tokens);
        if (first.kind == DG_CLOSE || first.kind == DG_END)
            return check_close(reader, open, dg_take_token(tokens), "grid");
        const row_start start = take_row_start(tokens, true);
        if (!start.depth && dg_is_any(first.text, "... \u2026"))
            return dg_refuse_cell(reader, first.text, DG_NOT_A_NUMBER);
        if (!start.depth)
            return DG_REFUSE(reader, first.text.at,
                             "found `%s` where a row in brackets should begin",
                             dg_quoted(first.text).text);
        if (dg_length(start.call))
            dg_note_call(reader, start.call);
        dg_skip_to(reader, start.open.text.at, DG_AS_CODE);
        DG_TRY(dg_read_row(reader, tokens, start.open, false));
        const char *const extra = take_row_end(tokens, start);
        if (extra)
            return DG_REFUSE(reader, extra, "the row's constructor should close here");
        dg_skip_to(reader, tokens->lexer.rest.at, DG_AS_CODE);
        DG_TRY(dg_take_regular_rows(reader, &shape, &tokens->lexer.rest));
        take_conversion(tokens);
        const dg_token_kind next = dg_peek_token(*tokens).kind;
        if (next == DG_COMMA || next == DG_SEMICOLON)
            dg_take_token(tokens);
    }
}
