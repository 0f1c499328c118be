/* The functions that a text defines, and what their parameters and bodies say of them. */
#include "run/code/code.h"

static char kind_of(dg_text parameter, dialect d) {
    const char *star = memchr(parameter.at, '*', dg_length(parameter));
    if (d >= AS_JAVASCRIPT) {
        const dg_text name = take_token(&parameter.at);
        return dg_is_any(name, "m n r c row rows col cols") ? 'r' : 'g';
    }
    if (dg_contains_any(parameter, "< [ & list") ||
        (star && memchr(star + 1, '*', (size_t)(parameter.end - star - 1))))
        return 'g';
    if (star)
        return 's';
    return dg_contains_any(parameter, "int long size_t") ? 'r' : 'g';
}

static const char *order_of(dg_text parameters, dialect d) {
    char order[5] = "";
    size_t count = 0;
    int depth = 0;
    for (const char *start = parameters.at + 1, *at = start; at < parameters.end && count < 4;
         at++) {
        depth += dg_is_one_of((uint32_t)*at, "<[({") - dg_is_one_of((uint32_t)*at, ">])}");
        if (depth > 0 || (*at != ',' && at + 1 < parameters.end))
            continue;
        const dg_text parameter = dg_trim((dg_text){.at = start, .end = at});
        start = at + 1;
        if (dg_length(parameter) && !memchr(parameter.at, '=', dg_length(parameter)) &&
            !dg_mentions(parameter, dg_text_of("self")) && !is_word(parameter, "cls"))
            order[count++] = kind_of(parameter, d);
    }
    char *rows = strchr(order, 'r'), *cols = rows ? strchr(rows + 1, 'r') : NULL;
    if (cols)
        *cols = 'c';
    if (count == 1)
        return "g";
    return is_word(dg_text_of(order), "grc rcg grs") ? phrase("%s", order) : NULL;
}

static bool has_any_of(dg_text code, const char *words) {
    for (dg_text rest = dg_text_of(words); rest.at < rest.end;)
        if (dg_mentions(code, dg_take_word(&rest, "")))
            return true;
    return false;
}

bool is_stub(const definition *f) {
    for (const char *at = f->body.at; at < f->body.end;) {
        const dg_text token = take_token(&at);
        if (at <= f->body.end && is_name(token) &&
            !is_word(token, "pass return None null raise NotImplementedError throw new Error "
                            "UnsupportedOperationException todo unimplemented panic"))
            return false;
    }
    return true;
}

static size_t count_dimensions(dg_text parameters) {
    size_t count = 0;
    for (const char *at = parameters.at; at < parameters.end; at++)
        count += dg_is_one_of((uint32_t)*at, "<[*");
    return count;
}

bool looks_like_solution(const definition *f, dialect d) {
    const dg_text before = {.at = f->text.at, .end = f->name.at};
    const dg_text after = {.at = f->parameters.end, .end = f->body.at};
    if (!f->order || is_stub(f) || dg_starts_with(f->name, "__") ||
        is_word(f->name, "main if for while switch"))
        return false;
    /* With a row and a column, one that calls itself is a step of a recursion. */
    if (f->order[1] && dg_mentions(f->body, f->name))
        return false;
    if (d >= AS_JAVASCRIPT)
        return (has_any_of(f->body, "return") || dg_starts_with(dg_skip_space(f->body), "=>")) &&
               !has_any_of(after, "None str bool list List tuple Tuple");
    /* C's arrays have sizes of their own, and its pointers need theirs to be given. */
    if (d == AS_C && !dg_contains_any(f->parameters, "<") &&
        (!f->order[1] || dg_contains_any(f->parameters, "][")))
        return false;
    const dg_text result = d == AS_RUST || d == AS_GO ? after : before;
    return count_dimensions(f->parameters) >= 2 && !count_dimensions(result) &&
           has_any_of(result, "int long ll auto int64_t Integer Long i32 i64 int32 int64");
}

static definition *append(definition ***tail, definition f) {
    definition *kept = keep_memory(sizeof f);
    *kept = f;
    **tail = kept;
    *tail = &kept->next;
    return kept;
}

/* One in a Rust trait of another file only passes the call on. */
static bool is_foreign(const item *scope) {
    return scope && dg_contains_any((dg_text){.at = scope->text.at, .end = scope->body.at},
                                    "super:: crate::");
}

static void find_in_braces(const outline *o, dialect d, definition **tail) {
    for (const item *it = o->first; it; it = it->next) {
        const bool is_arrow = d == AS_JAVASCRIPT && dg_contains_any(it->text, "=>");
        if (it->kind != FUNCTION || !it->name_count || !(it->body.at || is_arrow) ||
            is_foreign(it->parent))
            continue;
        const dg_text rest = {.at = it->parameters.end, .end = it->text.end};
        append(&tail, (definition){.name = it->names[0],
                                   .owner = it->parent ? it->parent->names[0] : (dg_text){0},
                                   .text = it->text,
                                   .parameters = it->parameters,
                                   .body = it->body.at ? it->body : rest,
                                   .order = it->body.at ? order_of(it->parameters, d) : "g"});
    }
}

static size_t width_of_indent(const char *line) {
    size_t width = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        width += *line == ' ' ? 1 : 4 - width % 4;
    return width;
}

/* Its body is empty so far. */
static definition read_def(const char *start, dg_text name, dg_text owner) {
    const char *open = name.end + strspn(name.end, " \t"), *close = open + strcspn(open, ")");
    const char *colon = close + strcspn(close, ":\n");
    const dg_text parameters = {.at = open, .end = close + (*close != '\0')};
    return (definition){.name = name,
                        .owner = owner,
                        .text = {.at = start, .end = colon},
                        .parameters = parameters,
                        .body = {.at = colon, .end = colon},
                        .order = *close ? order_of(parameters, AS_PYTHON) : NULL};
}

static void find_in_python(const char *code, definition **tail) {
    size_t class_indent = SIZE_MAX, function_indent = 0;
    dg_text owner = {0};
    definition *open = NULL;
    for (dg_text rest = dg_text_of(code); rest.at < rest.end;) {
        const dg_text line = dg_take_line(&rest);
        const size_t indent = width_of_indent(line.at);
        if (!dg_is_one_of((uint32_t)line.at[strspn(line.at, " \t")], "\n0)") &&
            !(open && indent > function_indent)) {
            const char *at = line.at;
            const dg_text keyword = take_token(&at), name = take_token(&at);
            const dg_text its_owner = indent > class_indent ? owner : (dg_text){0};
            open =
                is_word(keyword, "def") ? append(&tail, read_def(line.at, name, its_owner)) : NULL;
            function_indent = indent;
            if (is_word(keyword, "class")) {
                owner = name;
                class_indent = indent;
            }
        }
        if (open && line.end > open->body.end)
            open->body.end = open->text.end = line.end;
    }
}

definition *functions_in(const outline *o, dialect d) {
    definition *first = NULL;
    d == AS_PYTHON ? find_in_python(o->code, &first) : find_in_braces(o, d, &first);
    return first;
}
