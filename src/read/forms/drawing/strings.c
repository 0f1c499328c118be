/* Maps in source code: lists of strings, lists of lists of characters, and strings of several
 * lines.
 *
 * A *group* is a run of strings with nothing between them but commas, pluses and comments, or with
 * the same code before each. Each group is a map, a row of one if its strings are single
 * characters, or something else. */
#include <stdlib.h>

#include "read/forms/drawing/drawing.h"

typedef struct literal {
    dg_text content;
    bool is_raw;
    size_t depth; /* of the brackets that open just before it */
    bool joins;   /* the group of the one before it */
    /* Only brackets or a line end stand before it, as between rows of characters. */
    bool begins_row;
    bool is_sibling;  /* of the one before it: in the same brackets, after a comma or a plus */
    bool is_repeated; /* by code, as in "#" * 5 */
} literal;

typedef struct scanner {
    const dg_legend *legend;
    dg_text rest;
    size_t drawn, undrawn; /* characters outside strings that a map would have, and others */
    bool has_code;         /* more than brackets and commas */
} scanner;

/* Takes the string that the text begins with, if it has an end. */
static bool take_string(dg_text *text, literal *found) {
    const char quote = *text->at, triple[] = {quote, quote, quote, '\0'};
    const size_t marks = quote != '`' && dg_starts_with(*text, triple) ? 3 : 1;
    const bool spans_lines = marks == 3 || quote == '`';
    for (const char *at = text->at + marks; at < text->end; at++) {
        if (*at == '\\' && !found->is_raw && at + 1 < text->end) {
            at++;
        } else if (dg_starts_with((dg_text){at, text->end}, triple + 3 - marks)) {
            found->content = (dg_text){text->at + marks, at};
            text->at = at + marks;
            return true;
        } else if (!spans_lines && dg_is_one_of((uint32_t)*at, "\r\n")) {
            break;
        }
    }
    return false;
}

static bool is_quote(char c) {
    return dg_is_one_of((uint32_t)c, "\"'`");
}

static bool take_comment(dg_text *text) {
    if (dg_starts_with(*text, "/*")) {
        while (text->at < text->end && !dg_starts_with(*text, "*/"))
            text->at++;
        text->at = DG_MIN(text->at + 2, text->end);
        return true;
    }
    if (*text->at != '#' && !dg_starts_with(*text, "//") && !dg_starts_with(*text, "```"))
        return false;
    text->at = dg_take_line(&(dg_text){text->at, text->end}).end;
    return true;
}

/* Such as the r of r"...", and a conversion such as .to_string(). */
static bool take_affix(dg_text *text, literal *next) {
    static const char *const prefixes[] = {"r", "b", "u", "l", "@", "u8", "rb", "br"};
    static const char *const methods[] = {".to_string()", ".into()", ".tochararray()",
                                          ".to_owned()"};
    for (size_t i = 0; i < DG_COUNT(prefixes); i++) {
        const size_t length = strlen(prefixes[i]);
        if (length < dg_length(*text) && is_quote(text->at[length]) &&
            dg_starts_with(*text, prefixes[i])) {
            next->is_raw = strpbrk(prefixes[i], "r@");
            text->at += length;
            return true;
        }
    }
    for (size_t i = 0; i < DG_COUNT(methods); i++) {
        if (dg_starts_with(*text, methods[i])) {
            text->at += strlen(methods[i]);
            return true;
        }
    }
    return false;
}

/* Whether it has no line end but at its own end. */
static bool is_one_row(literal l) {
    const dg_text inner = {l.content.at, l.content.end - (dg_length(l.content) > 1)};
    return !dg_contains_any(inner, "\n \r \\n");
}

/* The code between a string and the line's start, or the string before it. */
static dg_text lead_of(const char *start, literal l) {
    dg_text lead = {l.content.at - 1, l.content.at - 1};
    while (lead.at > start && dg_length(lead) < 80 && !dg_is_one_of((uint32_t)lead.at[-1], "\r\n"))
        lead.at--;
    return lead;
}

/* Whether the later ends as the earlier does in its letters and dashes, and is no key's colon. */
static bool repeats_lead(dg_text earlier, dg_text later) {
    size_t count = 0;
    if (dg_length(dg_trim(later)) && dg_trim(later).end[-1] == ':')
        return false;
    for (; later.end > later.at; later.end--) {
        if (!dg_is_letter((uint32_t)later.end[-1]) && later.end[-1] != '-')
            continue;
        while (earlier.end > earlier.at && !dg_is_letter((uint32_t)earlier.end[-1]) &&
               earlier.end[-1] != '-')
            earlier.end--;
        if (earlier.end == earlier.at || *--earlier.end != later.end[-1])
            return false;
        count++;
    }
    return count;
}

/* As in rows.add("S.."); rows.add("##G"), with no line between the two. */
static void join_repeated_code(const char *start, literal *all, size_t count) {
    dg_text earlier = {start, start};
    bool is_in_run = false; /* which single characters do not begin, as code compares with many */
    for (size_t i = 0; i < count; start = all[i++].content.end + 1) {
        const dg_text lead = lead_of(start, all[i]);
        dg_text between = {DG_MIN(start, lead.at), lead.at};
        dg_take_drawn_line(&between);
        is_in_run = i && (is_in_run || dg_length(all[i - 1].content) > 1) && !dg_length(between) &&
                    is_one_row(all[i - 1]) && is_one_row(all[i]) && repeats_lead(earlier, lead);
        all[i].joins |= is_in_run;
        earlier = lead;
    }
}

static bool next_literal(scanner *s, literal *found) {
    bool has_comma = false, has_line_end = false, has_bracket = false, has_code = false;
    bool is_listed = false, has_left = false;
    ptrdiff_t depth = 0;
    uint32_t last = 0;
    *found = (literal){0};
    while (s->rest.at < s->rest.end) {
        if (take_comment(&s->rest) || take_affix(&s->rest, found))
            continue;
        if (is_quote(*s->rest.at) && take_string(&s->rest, found)) {
            found->joins = !has_code && !has_bracket;
            found->begins_row = !has_code && (has_bracket || (has_line_end && !has_comma));
            found->is_sibling = is_listed && !depth && !has_left;
            const dg_text after = dg_skip_space(dg_head_of(s->rest, 16));
            found->is_repeated =
                last == '*' || dg_starts_with(after, "*") || dg_starts_with(after, ".repeat(");
            return true;
        }
        const uint32_t c = dg_take_char(&s->rest);
        const bool is_bracket = dg_is_one_of(c, "[]{}()");
        has_comma |= c == ',';
        has_line_end |= c == '\n' || c == '\r';
        has_bracket |= is_bracket;
        found->depth += dg_is_one_of(c, "[{(");
        depth += dg_is_one_of(c, "[{(") - dg_is_one_of(c, "]})");
        has_left |= depth < 0;
        is_listed |= !depth && dg_is_one_of(c, ",+");
        if (dg_is_space(c))
            continue;
        last = c;
        const bool is_punctuation = is_bracket || dg_is_one_of(c, ",+\\");
        has_code |= !is_punctuation;
        s->has_code |= !is_punctuation;
        if (is_punctuation || !dg_is_known_symbol(s->legend, c))
            s->undrawn++;
        else
            s->drawn += !dg_is_letter(c) && !dg_is_digit(c);
    }
    return false;
}

static uint32_t take_hexadecimal(dg_text *text) {
    const dg_words digits = dg_words_of("%.*s", (int)DG_MIN(dg_length(*text), 4), text->at);
    if (strspn(digits.text, "0123456789abcdefABCDEF") < 4)
        return 'u';
    text->at += 4;
    return (uint32_t)strtoul(digits.text, NULL, 16);
}

/* A backslash that begins no escape that is known stands for itself. */
static int64_t take_escaped(dg_text *text) {
    if (*text->at != '\\' || dg_length(*text) < 2 ||
        !dg_is_one_of((uint32_t)text->at[1], "\\\"'`/tu"))
        return dg_take_symbol(text);
    const char letter = text->at[1];
    text->at += 2;
    if (letter != 'u')
        return letter == 't' ? '\t' : letter;
    uint32_t c = take_hexadecimal(text);
    if (c >> 10 == 0xd800 >> 10 && dg_starts_with(*text, "\\ud")) {
        text->at += 2;
        c = 0x10000 + ((c & 1023) << 10 | (take_hexadecimal(text) & 1023));
    }
    text->at += dg_starts_with(*text, "\\ufe0f") ? 6 : 0; /* which only chooses a look */
    return c;
}

bool dg_take_any_glyph(dg_drawn_row *row, dg_glyph *glyph) {
    dg_text *text = &row->text;
    if (row->spelling == DG_AS_STRINGS) {
        scanner s = {.legend = &(dg_legend){0}, .rest = *text};
        literal cell;
        const bool is_found = next_literal(&s, &cell);
        *text = s.rest;
        glyph->token = cell.content;
        glyph->symbol = dg_length(cell.content) ? take_escaped(&cell.content) : ' ';
        return is_found;
    }
    if (text->at == text->end)
        return false;
    glyph->token.at = text->at;
    glyph->symbol = row->spelling == DG_AS_DRAWN ? dg_take_symbol(text) : take_escaped(text);
    glyph->token.end = text->at;
    return true;
}

static bool is_character(literal l) {
    if (dg_length(l.content))
        take_escaped(&l.content);
    return !dg_length(l.content);
}

/* Takes a line off a string. It may end in \n as well as in a line end. */
static dg_text take_row(dg_text *content, bool is_raw) {
    dg_text line = *content;
    for (line.end = line.at; line.end < content->end; line.end++) {
        dg_text rest = {line.end, content->end};
        if (dg_is_one_of((uint32_t)*rest.at, "\r\n")) {
            dg_take_drawn_line(&rest);
            content->at = rest.at;
            return line;
        }
        if (is_raw || *rest.at != '\\' || dg_length(rest) < 2)
            continue;
        if (rest.at[1] == 'n' || (rest.at[1] == 'r' && dg_starts_with(rest, "\\r\\n"))) {
            content->at = rest.at + (rest.at[1] == 'n' ? 2 : 4);
            /* C continues such a string with a backslash at the end of the line. */
            if (dg_starts_with(*content, "\\\n") || dg_starts_with(*content, "\\\r"))
                dg_take_drawn_line(content);
            return line;
        }
        line.end += !dg_is_space((uint32_t)rest.at[1]);
    }
    content->at = content->end;
    return line;
}

static dungeon_status add_lines(const dg_reader *reader, literal l, dg_spool *rows) {
    const char *const start = l.content.at;
    const bool is_docstring = dg_contains_any(l.content, "\n \r");
    if (dg_starts_with(l.content, "\\\n") || dg_starts_with(l.content, "\\\r"))
        dg_take_drawn_line(&l.content);
    while (l.content.at < l.content.end) {
        dg_drawn_row row = {.text = take_row(&l.content, l.is_raw),
                            .spelling = l.is_raw ? DG_AS_DRAWN : DG_WITH_ESCAPES};
        row.is_quoted = !is_docstring && dg_length(row.text);
        row.is_outdented = is_docstring && row.text.at == start;
        DG_TRY(dg_spool_append(rows, &row, sizeof row, reader->error));
    }
    return DUNGEON_OK;
}

/* The literals from the first on that make up one map, and whether each is one cell. */
static size_t measure_group(const literal *group, size_t most, bool *are_cells) {
    size_t count = 1;
    bool has_rows = false;
    while (count < most && is_character(group[count - 1]) && is_character(group[count]) &&
           (group[count].joins || group[count].begins_row))
        has_rows |= group[count++].begins_row;
    /* One list of characters is a column, unless it stands within another. */
    *are_cells = has_rows || (count > 1 && group->depth > 1);
    if (*are_cells)
        return count;
    for (count = 1; count < most && group[count].joins;)
        count++;
    return count;
}

static dungeon_status add_group(const dg_reader *reader, const literal *group, size_t count,
                                bool are_cells, dg_spool *rows) {
    for (size_t i = 0, end; i < count; i = end) {
        end = i + 1;
        while (are_cells && end < count && !group[end].begins_row)
            end++;
        const dg_drawn_row cells = {
            .text = {group[i].content.at - 1, group[end - 1].content.end + 1},
            .spelling = DG_AS_STRINGS,
            .is_quoted = true};
        DG_TRY(are_cells ? dg_spool_append(rows, &cells, sizeof cells, reader->error)
                         : add_lines(reader, group[i], rows));
    }
    return DUNGEON_OK;
}

static dg_fitness fitness_of(const dg_legend *legend, const dg_drawn_row *rows, size_t count) {
    size_t known = 0, unknown = 0, filled = 0, width = 0;
    bool is_even = true;
    for (size_t i = 0; i < count; i++) {
        const size_t own = dg_width_of(rows[i]);
        dg_drawn_row row = rows[i];
        for (dg_glyph glyph; dg_take_glyph(&row, &glyph);)
            if (!dg_is_space(dg_first_char(glyph.symbol)) && glyph.symbol != ',' &&
                glyph.symbol != ';')
                ++*(dg_is_known_symbol(legend, glyph.symbol) ? &known : &unknown);
        is_even &= !own || !width || own == width;
        width = own ? own : width;
        filled += own > 0;
    }
    if (filled == 1)
        return known > 1 && !unknown ? DG_ONE_KNOWN_ROW : DG_UNFIT;
    return known > unknown ? DG_KNOWN_ROWS : filled && is_even ? DG_OF_ONE_LENGTH : DG_UNFIT;
}

/* A string that code repeats, in the group from `first` to before `end`, or listed next to it. */
static const literal *find_repeated(const literal *all, size_t count, size_t first, size_t end) {
    first -= first && all[first].is_sibling;
    end += end < count && all[end].is_sibling;
    while (first < end && !all[first].is_repeated)
        first++;
    return first < end ? &all[first] : NULL;
}

static dungeon_status keep_fittest(const dg_reader *reader, const literal *literals, size_t count,
                                   dg_fitness best, dg_spool *rows, const char **passed) {
    const literal *repeated = NULL;
    for (size_t i = 0, length; i < count; i += length) {
        const size_t earlier = DG_ITEM_COUNT(*rows, dg_drawn_row);
        bool are_cells;
        length = measure_group(literals + i, count - i, &are_cells);
        DG_TRY(add_group(reader, literals + i, length, are_cells, rows));
        const size_t added = DG_ITEM_COUNT(*rows, dg_drawn_row) - earlier;
        if (!added)
            continue;
        dg_drawn_row *first = DG_ITEMS(*rows, dg_drawn_row) + earlier;
        const dg_fitness fitness = fitness_of(&reader->legend, first, added);
        first->begins_map = true;
        if (fitness && fitness < best && !*passed)
            *passed = first->text.at;
        if (fitness > best && earlier && !*passed)
            *passed = DG_ITEMS(*rows, dg_drawn_row)->text.at;
        if (fitness > best || (fitness == best && !repeated))
            repeated = find_repeated(literals, count, i, i + length);
        if (fitness > best)
            memmove(rows->buffer, first, added * sizeof *first);
        if (fitness != best)
            dg_spool_cut(rows, (fitness > best ? added : earlier) * sizeof *first);
        best = DG_MAX(best, fitness);
    }
    if (repeated)
        return DG_REFUSE(reader, repeated->content.at,
                         "code repeats this string, and code is not run; write the row out");
    return DUNGEON_OK;
}

/* One list of rows and nothing else is a map, whatever its symbols. */
static bool is_bare_list(const scanner *s, const literal *literals, size_t count, bool *are_cells) {
    return !s->has_code && literals->depth && s->legend->is_given &&
           measure_group(literals, count, are_cells) == count &&
           (literals->depth == 1 || *are_cells);
}

/* Quotes may also be symbols of a plain drawing. Then what is around them is drawn too, or they
 * have an entry in the legend and nothing is around them. */
dungeon_status dg_find_strings(const dg_reader *reader, dg_text text, dg_fitness least,
                               dg_spool *rows, const char **passed) {
    scanner s = {.legend = &reader->legend, .rest = text};
    dg_spool literals = {0};
    dungeon_status status = DUNGEON_OK;
    *passed = NULL;
    if (!memchr(text.at, '"', dg_length(text)) && !memchr(text.at, '\'', dg_length(text)) &&
        !memchr(text.at, '`', dg_length(text)))
        return DUNGEON_OK;
    for (literal l; status == DUNGEON_OK && next_literal(&s, &l);)
        status = dg_spool_append(&literals, &l, sizeof l, reader->error);
    literal *all = DG_ITEMS(literals, literal);
    const size_t count = DG_ITEM_COUNT(literals, literal);
    bool are_cells;
    join_repeated_code(text.at, all, count);
    if (status == DUNGEON_OK && count && is_bare_list(&s, all, count, &are_cells))
        status = add_group(reader, all, count, are_cells, rows);
    else if (status == DUNGEON_OK && count && s.drawn <= s.undrawn &&
             (s.undrawn || !dg_find_symbol(s.legend, all->content.at[-1])))
        status = keep_fittest(reader, all, count, least, rows, passed);
    dg_spool_free(&literals);
    return status;
}
