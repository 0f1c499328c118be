/* What a function's parameters and body say of it. */
#include "run/code/code.h"

/* A letter of a solution's order, going by the parameter's type, or by its name if it has none. */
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

const char *order_of(const item *f, dialect d) {
    const item *scope = f->parent;
    const dg_text parameters = f->parameters;
    if (f->kind != FUNCTION || !f->name_count || !f->body.at)
        return NULL;
    /* One that implements a Rust trait of another file only passes the call on. */
    if (scope && d == AS_RUST &&
        dg_contains_any((dg_text){scope->text.at, scope->body.at}, "super:: crate::"))
        return NULL;
    if (d == AS_JAVASCRIPT &&
        *f->body.at != '{') /* in d => f(a, b), the brackets are not its own */
        return "g";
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
            !mentions(parameter, "self") && !is_word(parameter, "cls"))
            order[count++] = kind_of(parameter, d);
    }
    char *rows = strchr(order, 'r'), *cols = rows ? strchr(rows + 1, 'r') : NULL;
    if (cols)
        *cols = 'c';
    if (count == 1)
        return "g";
    return is_word(dg_text_of(order), "grc rcg grs") ? phrase("%s", order) : NULL;
}

bool is_stub(const item *f) {
    for (const char *at = f->body.at; at < f->body.end;) {
        const dg_text token = take_token(&at);
        if (at <= f->body.end && is_name(token) &&
            !is_word(token, "pass return None null raise NotImplementedError throw new Error "
                            "UnsupportedOperationException todo unimplemented panic"))
            return false;
    }
    return true;
}

bool looks_like_solution(const item *f, dialect d) {
    const char *order = order_of(f, d);
    const dg_text name = f->names[0], before = {.at = f->text.at, .end = name.at};
    const dg_text after = {.at = f->parameters.end, .end = f->body.at};
    if (!order || is_stub(f) || dg_starts_with(name, "__") ||
        is_word(name, "main if for while switch"))
        return false;
    /* With a row and a column, one that calls itself is a step of a recursion. */
    if (order[1] && dg_mentions(f->body, name))
        return false;
    if (d >= AS_JAVASCRIPT)
        return (mentions(f->body, "return") || dg_starts_with(dg_skip_space(f->body), "=>")) &&
               !mentions(after, "None str bool list List tuple Tuple");
    /* C's arrays have sizes of their own, and its pointers need theirs to be given. */
    if (d == AS_C && !dg_contains_any(f->parameters, "<") &&
        (!order[1] || dg_contains_any(f->parameters, "][")))
        return false;
    const dg_text result = d == AS_RUST || d == AS_GO ? after : before;
    return count_marks(f->parameters, "<[*") >= 2 && !count_marks(result, "<[*") &&
           mentions(result, "int long ll auto int64_t Integer Long i32 i64 int32 int64");
}
