/* Finds the strings in code, and puts them into groups by what stands between them. */
#include "read/forms/drawing/drawing.h"
#include "read/forms/literal/code.h"

/* What stands between a string and the one before it. */
typedef enum link {
    APART,
    COMMA,
    JOINED,   /* a plus, or nothing */
    NEXT_ROW, /* one bracket closes and one opens, as in ['S','.'], ['#','G'] */
} link;

typedef struct literal {
    dg_lexeme string;
    link link;
    bool repeats_code; /* of the one before it, as in rows.add("S.."); rows.add("##G") */
    bool is_sibling;   /* of the one before it: in the same brackets, whatever code is between */
    bool is_argument, begins_line, in_comment;
    size_t opened; /* brackets since the one before it */
    dg_text key, title;
} literal;

typedef struct scanner {
    const dg_reader *reader;
    dg_spool *literals; /* first those outside comments, then those within */
    dg_spool *comments; /* of dg_text */
    size_t code, drawn; /* characters outside strings: of code, and such as a map has */
    bool has_list, has_names;
    int64_t fuel;
} scanner;

static size_t count_line_ends(dg_text text) {
    size_t count = 0;
    while (count < 2 && dg_take_drawn_line(&text).end < text.end)
        count++;
    return count;
}

static bool has_several_rows(const literal *l) {
    const dg_text inner = {l->string.content.at, l->string.content.end - 1};
    return inner.at < inner.end && dg_contains_any(inner, l->string.is_raw ? "\n \r" : "\n \r \\n");
}

static bool is_character(const literal *l) {
    dg_drawn_row row = {.text = l->string.content, .spelling = DG_WITH_ESCAPES};
    dg_take_glyph(&row, &(dg_glyph){0});
    return !dg_length(row.text);
}

static const char *before_digits(const char *start, const char *at) {
    while (at > start && dg_is_one_of((uint32_t)at[-1], " 0123456789"))
        at--;
    return at;
}

/* Whether the code that leads up to a string also leads up to the earlier one, but for its last
 * index: as for m[0] = "S." and m[1] = ".G", but not for level1 = "S.G" and level2 = "S#G". In
 * stored data any number may differ, so there the last two are rows of one map. */
static bool repeats_code(const char *start, const char *earlier, dg_text between, bool is_stored) {
    enum { REACH = 80 };
    dg_text code = {dg_trim(between).end, dg_trim(between).end};
    while (code.at > between.at && !dg_is_one_of((uint32_t)code.at[-1], ",;\r\n"))
        code.at--;
    code = dg_skip_space(code);
    earlier = dg_trim((dg_text){earlier - DG_MIN(earlier - start, REACH), earlier}).end;
    bool has_index = false, has_name = false;
    for (const char *at = code.end; at > code.at;) {
        if (earlier == start || *--earlier != *--at)
            return false;
        has_name |= dg_is_name_char(*at) || *at == '-'; /* as YAML begins an item */
        if (is_stored || (*at == ']' && !has_index)) {
            has_index = true;
            at = before_digits(code.at, at);
            earlier = before_digits(start, earlier);
        }
    }
    if (!has_name || (earlier > start && dg_is_name_char(earlier[-1])))
        return false;
    const bool is_replaced = code.end[-1] == '=' && !has_index && !dg_contains_any(code, "+= .=");
    return code.end[-1] != ':' && !is_replaced;
}

/* What has been seen since the last string. */
typedef struct gap {
    size_t closed, opened; /* of the brackets, after those that pair up are left out */
    bool has_comma, has_code, has_break; /* the last is an = or a ;, or a blank line */
} gap;

static link link_of(gap g) {
    if (g.has_break || g.closed != g.opened || g.closed > 1 ||
        (g.has_code && !(g.closed && g.has_comma)))
        return APART;
    return g.closed ? NEXT_ROW : g.has_comma ? COMMA : JOINED;
}

static void pass_code(scanner *s, dg_lexeme next, gap *g) {
    const uint32_t c = dg_peek_char(next.text);
    const bool is_bracket = next.kind == DG_LEX_OPEN || next.kind == DG_LEX_CLOSE;
    const bool is_punctuation = is_bracket || dg_is_one_of(c, ",+\\");
    if (next.kind == DG_LEX_CLOSE && g->opened)
        g->opened--;
    else if (is_bracket)
        ++*(next.kind == DG_LEX_OPEN ? &g->opened : &g->closed);
    g->has_comma |= c == ',';
    g->has_code |= !is_punctuation;
    g->has_break |= dg_is_one_of(c, "=;");
    s->has_list |= is_bracket;
    s->has_names |= !is_punctuation;
    if (is_punctuation || !dg_named_meaning(s->reader, c))
        s->code += dg_length(next.text);
    else
        s->drawn += next.kind == DG_LEX_MARK;
}

/* Passes over a conversion such as .to_string() or .split(''), which keeps a row as it is. */
static void pass_conversion(dg_text *rest) {
    dg_text ahead = dg_head_of(*rest, 40);
    const dg_text call = dg_take_word(&ahead, "(");
    const bool is_known = dg_is_any(call, ".to_string .into .tochararray .to_owned") ||
                          (dg_is_any(call, ".split") && dg_starts_with(ahead, "('')")) ||
                          (dg_is_any(call, ".split") && dg_starts_with(ahead, "(\"\")"));
    if (is_known && dg_take_group(&ahead, "(", ")"))
        rest->at = ahead.at;
}

/* What is known of the brackets that are open. */
typedef struct naming {
    dg_text keys[DG_MAX_NESTING + 1]; /* the variable or key of what each pair holds */
    size_t depth, round;              /* how many are open, and how many of those are round */
    dg_text title;                    /* the value of a record's key `name` or `title` */
    size_t titled;                    /* the depth of that record */
} naming;

/* Follows the brackets, and gives the key that holds for a lexeme. */
static dg_text follow_names(const dg_reader *reader, naming *n, dg_lexeme last, dg_lexeme next) {
    const bool is_value = next.kind == DG_LEX_STRING && dg_is_any(last.text, "= :");
    dg_text key = {0};
    if (is_value || next.kind == DG_LEX_OPEN)
        key = dg_name_of(reader, next.text.at);
    if (is_value && n->depth && dg_is_any(key, "name title")) {
        n->titled = n->depth;
        n->title = next.content;
    }
    key = dg_length(key) ? key : n->keys[n->depth];
    if (next.kind == DG_LEX_OPEN && n->depth < DG_MAX_NESTING)
        n->keys[++n->depth] = key;
    if (next.kind == DG_LEX_CLOSE && n->depth && n->depth-- == n->titled)
        n->title = (dg_text){0};
    n->round += *next.text.at == '(';
    n->round -= *next.text.at == ')' && n->round;
    return key;
}

/* Takes the comments that follow one, and keeps them all if a string may stand in them. A # with no
 * space after it is more likely a wall. */
static dungeon_status keep_comments(scanner *s, dg_lexer *lexer, dg_lexeme *first) {
    for (dg_lexer ahead = *lexer; dg_take_lexeme(&ahead).kind == DG_LEX_COMMENT;)
        *lexer = ahead;
    const dg_text all = {first->text.at, first->text.end = lexer->rest.at};
    if (!dg_contains_any(all, "\" '") || (*all.at == '#' && !dg_starts_with(all, "# ")))
        return DUNGEON_OK;
    return dg_spool_append(s->comments, &all, sizeof all, s->reader->error);
}

/* Lists the strings of the whole text, or of some comments in it, whose marks are passed over. */
static dungeon_status scan(scanner *s, dg_text text, bool in_comment) {
    dg_lexer lexer = {.rest = text, .start = text.at, .fuel = &s->fuel};
    dg_lexeme last = {.text = {text.at, text.at}}, string = last;
    naming n = {0};
    gap g = {.has_break = true};
    for (dg_lexeme next; (next = dg_take_lexeme(&lexer)).kind != DG_LEX_END; last = next) {
        const dg_text key = follow_names(s->reader, &n, last, next);
        g.has_break |= count_line_ends((dg_text){last.text.end, next.text.at}) > 1;
        if (in_comment && (next.kind == DG_LEX_COMMENT || dg_is_any(next.text, "* - / # %"))) {
            lexer.rest.at = next.text.end = next.text.at + 1;
        } else if (next.kind == DG_LEX_COMMENT) {
            DG_TRY(keep_comments(s, &lexer, &next));
        } else if (next.kind != DG_LEX_STRING) {
            pass_code(in_comment ? &(scanner){.reader = s->reader} : s, next, &g);
        } else {
            const dg_text between = {string.text.end, next.text.at};
            const literal l = {.string = next,
                               .link = link_of(g),
                               .repeats_code = count_line_ends(between) < 2 && g.closed < 2 &&
                                               repeats_code(text.at, string.text.at, between,
                                                            dg_is_stored(s->reader)),
                               .is_sibling = !g.closed && !g.opened && !g.has_break,
                               .begins_line = count_line_ends(between),
                               .is_argument = n.round || dg_is_any(last.text, "in") ||
                                              dg_starts_with(lexer.rest, "."),
                               .in_comment = in_comment,
                               .opened = g.opened,
                               .key = key,
                               .title = n.title};
            DG_TRY(dg_spool_append(s->literals, &l, sizeof l, s->reader->error));
            pass_conversion(&lexer.rest);
            string = next;
            g = (gap){0};
        }
    }
    return DUNGEON_OK;
}

/* Takes a line off a string. It ends at a line end, or at the escape for one. */
static dg_text take_row(dg_text *content, bool is_raw) {
    dg_text row = {content->at, content->at};
    for (; content->at < content->end; row.end = content->at) {
        if (dg_is_one_of((uint32_t)*content->at, "\r\n")) {
            dg_take_drawn_line(content);
            break;
        }
        content->at += !is_raw && dg_starts_with(*content, "\\r\\n") ? 2 : 0;
        if ((is_raw ? dg_take_char(content) : dg_take_escaped_char(content)) == '\n')
            break;
    }
    return row;
}

static dungeon_status add_lines(const dg_reader *reader, dg_lexeme string, dg_spool *rows) {
    const bool is_docstring = dg_contains_any(string.content, "\n \r");
    for (dg_text content = string.content; content.at < content.end;) {
        const bool is_first = content.at == string.content.at;
        const bool is_continued = /* by a backslash at the end of a line, as in C and Python */
            (is_first || content.at[-1] == 'n') &&
            dg_contains_any(dg_head_of(content, 2), "\\\n \\\r");
        const dg_text text = take_row(&content, string.is_raw);
        const dg_drawn_row row = {.text = text,
                                  .spelling = string.is_raw ? DG_AS_DRAWN : DG_WITH_ESCAPES,
                                  .is_quoted = !is_docstring && dg_length(text),
                                  .is_outdented = is_docstring && is_first};
        if (!is_continued)
            DG_TRY(dg_spool_append(rows, &row, sizeof row, reader->error));
    }
    return DUNGEON_OK;
}

static bool begins_row(const literal *l) {
    return l->link == NEXT_ROW || (l->link == JOINED && l->begins_line);
}

/* How many strings, from the first on, are the cells of a map; or 0. One list of characters is a
 * column of rows instead, unless it stands within another. */
static size_t count_cells(const literal *first, size_t most) {
    size_t count = 0, rows = 0, longer = 0;
    while (count < most && (!count || first[count].link != APART) && 2 * longer <= count + 2 &&
           (first->opened || is_character(first + count))) {
        rows += !count || begins_row(first + count);
        longer += !is_character(first + count++);
    }
    return 2 * longer < count && (rows > 1 || (count > 1 && first->opened > 1)) ? count : 0;
}

/* How many strings are the rows of one map. A comma parts two maps, and not two rows, if what
 * stands on either side of it has several rows already. In stored data it never does. */
static size_t count_rows(const literal *first, size_t most, bool is_stored) {
    size_t count = 1;
    for (bool is_joined = false; count < most; count++) {
        const literal *l = first + count;
        const bool is_tall = has_several_rows(l - 1) || has_several_rows(l);
        const bool is_listed =
            l->link == COMMA ||
            (l->repeats_code && (count > 1 || dg_length(first->string.content) > 1));
        const bool is_under_title = !is_character(l - 1) && l->link == JOINED && is_character(l);
        if (is_stored && l->link == COMMA)
            continue;
        if (is_under_title && count_cells(l, most - count))
            break;
        if (l->link != JOINED && (!is_listed || is_tall || is_joined))
            break;
        is_joined = l->link == JOINED && (count == 1 || is_joined) && l->begins_line;
    }
    return count;
}

/* As in "#" * 5, 5 * "#" and "#".repeat(5); or in "#" + row, with no line end between. */
static bool is_operand(dg_text text, dg_lexeme string) {
    dg_text near = dg_head_of((dg_text){string.text.end, text.end}, 16);
    const dg_text after = dg_trim(dg_take_line(&near));
    const char *at = string.text.at;
    while (at > text.at + 1 && at > string.text.at - 3 && dg_is_one_of((uint32_t)at[-1], "* "))
        at--;
    const bool is_joined =
        dg_starts_with(after, "+") && dg_length(after) > 1 &&
        !dg_is_one_of(dg_peek_char(dg_skip_space((dg_text){after.at + 1, after.end})), "/#\\") &&
        !dg_contains_any(string.content, "\\n \n");
    return is_joined || dg_starts_with(after, ".repeat(") ||
           (dg_starts_with(after, "*") && !dg_starts_with(after, "*/")) ||
           (memchr(at, '*', (size_t)(string.text.at - at)) && dg_is_name_char(at[-1]));
}

/* Finds a string that code changes, a cell of several characters, or a missing comma. It looks at
 * the `count` strings of a group, and at those next to it in a list. */
static dg_flaw find_flaw(dg_text text, const literal *first, size_t cells, size_t count,
                         size_t most) {
    const size_t end = count + (count < most && first[count].is_sibling);
    const literal *joined = NULL; /* to the string before it, which does not end a row */
    bool has_comma = false;
    for (const literal *l = first - first->is_sibling; l < first + end; l++) {
        has_comma |= l >= first && l->link == COMMA;
        if (l > first && l->link == JOINED && !dg_contains_any(l[-1].string.content, "\\n \n"))
            joined = l;
        if (is_operand(text, l->string))
            return (dg_flaw){l->string.content.at, "code repeats this string or adds to it, and "
                                                   "code is not run; write the row out"};
        if (l >= first && l < first + cells && !is_character(l))
            return (dg_flaw){l->string.content.at,
                             "this cell has several characters; give it one, as the others have"};
    }
    if (joined && has_comma && (!cells || first->opened))
        return (dg_flaw){joined[-1].string.text.end,
                         "a comma is missing here, so code would join this string to the next"};
    return (dg_flaw){0};
}

static dungeon_status add_rows(const dg_reader *reader, const literal *first, size_t cells,
                               size_t count, dg_spool *rows) {
    for (size_t i = 0, end; i < count; i = end) {
        for (end = i + 1; end < cells && !begins_row(first + end);)
            end++;
        const dg_drawn_row row = {.text = {first[i].string.text.at, first[end - 1].string.text.end},
                                  .spelling = DG_AS_STRINGS,
                                  .is_quoted = true};
        DG_TRY(cells ? dg_spool_append(rows, &row, sizeof row, reader->error)
                     : add_lines(reader, first[i].string, rows));
    }
    return DUNGEON_OK;
}

static dungeon_status add_groups(const scanner *s, dg_text text, dg_spool *rows) {
    const dg_reader *reader = s->reader;
    const size_t total = DG_ITEM_COUNT(*s->literals, literal);
    for (size_t i = 0, count; i < total; i += count) {
        const literal *first = DG_ITEMS(*s->literals, literal) + i;
        const size_t cells = count_cells(first, total - i),
                     above = DG_ITEM_COUNT(*rows, dg_drawn_row);
        count = cells ? cells : count_rows(first, total - i, dg_is_stored(reader));
        DG_TRY(add_rows(reader, first, cells, count, rows));
        const size_t added = DG_ITEM_COUNT(*rows, dg_drawn_row) - above;
        if (!added)
            continue;
        dg_drawn_row *row = DG_ITEMS(*rows, dg_drawn_row) + above;
        row->begins_map = true;
        row->key = first->key;
        row->name = dg_length(first->title) ? first->title : first->key;
        row->flaw = find_flaw(text, first, cells, count, total - i);
        row->rank = dg_rank_of(reader, row, added, first->is_argument);
        /* Lists of strings with no other code, such as a stack in JSON, are all levels. */
        const bool is_bare =
            s->has_list && !s->has_names && (count == total || !dg_is_stored(reader));
        if (first->in_comment)
            row->rank =
                row->rank == DG_LEVEL && !dg_is_stored(reader) ? DG_LEVEL_IN_COMMENT : DG_NO_MAP;
        else if (is_bare && (row->rank != DG_NO_MAP || reader->legend.is_given))
            row->rank = DG_LEVEL;
    }
    return DUNGEON_OK;
}

/* The text is a plain drawing, whose quotes are cells, if it has more symbols than code around
 * them, or if it has no code and the legend names the quote. It is prose around a drawing if a line
 * looks drawn, and nothing is assigned. */
static bool is_code(const scanner *s, dg_text text) {
    const dg_reader *reader = s->reader;
    const literal *first = DG_ITEMS(*s->literals, literal);
    if (!first || s->drawn > s->code ||
        (!s->code && dg_find_symbol(&reader->legend, *first->string.text.at)))
        return false;
    const bool is_program = dg_contains_any(text, "=") && !dg_contains_any(text, "```");
    return is_program || dg_is_stored(reader) || !dg_find_drawn_line(reader, text);
}

dungeon_status dg_find_strings(const dg_reader *reader, dg_text text, dg_spool *rows) {
    if (!dg_has_any_byte(text, "\"'`<") && !dg_contains_any(text, "[[\n [[\r"))
        return DUNGEON_OK;
    DG_OWNED(dg_spool_free) dg_spool literals = {0};
    DG_OWNED(dg_spool_free) dg_spool comments = {0};
    scanner s = {
        .reader = reader, .literals = &literals, .comments = &comments, .fuel = dg_fuel_for(text)};
    DG_TRY(scan(&s, text, false));
    for (size_t i = 0; i < DG_ITEM_COUNT(comments, dg_text); i++)
        DG_TRY(scan(&s, DG_ITEMS(comments, dg_text)[i], true));
    if (s.fuel < 0)
        return DG_REFUSE(reader, text.at, DG_TOO_TANGLED);
    return is_code(&s, text) ? add_groups(&s, text, rows) : DUNGEON_OK;
}
