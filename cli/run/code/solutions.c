/* Finds the functions in a text that solve the problem, and ranks them as the judge would. */
#include "run/build_dir.h"

#define NAMES "calculateminimumhp calculate_minimum_hp minpoints min_points"

enum { IN_SOLUTION = 1, NOT_DISOWNED = 2, CAN_RUN = 4, EXACT_NAME = 8, MARKED = 16, HAS_CODE = 32 };

/* calculateMinimumHP2 and its kin are solutions too, if they take just the grid. */
static bool begins_as_solution(dg_text name) {
    return dg_starts_with(name, "calculateminimumhp") ||
           dg_starts_with(name, "calculate_minimum_hp") || dg_is_any(name, NAMES);
}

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

/* NULL unless they are the grid alone, or the grid and both of its sizes. */
static const char *order_of(dg_text parameters, dialect d) {
    char order[5] = "";
    size_t count = 0;
    int depth = 0;
    for (const char *start = parameters.at + 1, *at = start; at < parameters.end && count < 4;
         at++) {
        depth += dg_is_one_of((uint32_t)*at, "<[({") - dg_is_one_of((uint32_t)*at, ">])}");
        if (depth > 0 || (*at != ',' && at + 1 < parameters.end))
            continue;
        const dg_text parameter = dg_trim((dg_text){start, at});
        start = at + 1;
        if (dg_length(parameter) && !memchr(parameter.at, '=', dg_length(parameter)) &&
            !mentions(parameter, dg_text_of("self")) && !is_word(parameter, "cls"))
            order[count++] = kind_of(parameter, d);
    }
    char *rows = strchr(order, 'r'), *cols = rows ? strchr(rows + 1, 'r') : NULL;
    if (cols)
        *cols = 'c';
    if (count == 1)
        return "g";
    return is_word(dg_text_of(order), "grc rcg grs") ? phrase("%s", order) : NULL;
}

typedef struct finder {
    const char *text, *code;
    const language *language;
    solution **tail;
} finder;

static void add(finder *f, dg_text name, dg_text owner, const char *order, bool has_code) {
    const size_t place = (size_t)(name.at - f->code);
    solution *s = keep_memory(sizeof *s);
    *s = (solution){f->language,    f->text,        .name = phrase("%.*s", TEXT(name)),
                    .order = order, .place = place, .line = 1};
    s->title = owner.at ? phrase("%.*s.%s", TEXT(owner), s->name) : s->name;
    for (size_t i = 0; i < place; i++)
        s->line += f->text[i] == '\n';
    s->rank = is_word(owner, "Solution") * IN_SOLUTION +
              (find_program(f->language->tools) != NULL) * CAN_RUN +
              dg_is_any(name, NAMES) * EXACT_NAME + (marked_part(f->text, place) != NULL) * MARKED +
              has_code * HAS_CODE;
    if (!dg_contains_any(dg_text_of(s->title), "_tle wrong brute slow naive"))
        s->rank += NOT_DISOWNED;
    *f->tail = s;
    f->tail = &s->next;
}

/* A function that the judge's own one calls is a part of that. One in a Rust trait of another file
 * only passes the call on. */
static bool is_helper(const outline *o, const item *function) {
    const item *scope = function->parent;
    if (scope && dg_contains_any((dg_text){scope->text.at, scope->body.at}, "super:: crate::"))
        return true;
    for (const item *it = o->first; it && !dg_is_any(function->names[0], NAMES); it = it->next)
        if (it->kind == FUNCTION && dg_is_any(it->names[0], NAMES) &&
            mentions(it->body, function->names[0]))
            return true;
    return false;
}

static void find_in_braces(finder *f, const outline *o) {
    const dialect d = f->language->dialect;
    for (const item *it = o->first; it; it = it->next) {
        if (it->kind != FUNCTION || !begins_as_solution(it->names[0]) || is_helper(o, it))
            continue;
        const bool is_arrow = d == AS_JAVASCRIPT && dg_contains_any(it->text, "=>");
        const char *order = is_arrow && !it->body.at ? "g" : order_of(it->parameters, d);
        if (order && (it->body.at || is_arrow))
            add(f, it->names[0], it->parent ? it->parent->names[0] : (dg_text){0}, order,
                is_arrow || dg_length(dg_trim((dg_text){it->body.at + 1, it->body.end})) > 1);
    }
}

/* Methods and functions, but not the functions inside those. */
static void find_in_python(finder *f) {
    size_t class_indent = SIZE_MAX, function_indent = SIZE_MAX;
    dg_text owner = {0};
    for (dg_text rest = dg_text_of(f->code); rest.at < rest.end;) {
        const char *start = dg_take_line(&rest).at, *at = start;
        const size_t indent = strspn(start, " \t");
        if (start[indent] == '\n' || start[indent] == '0' || start[indent] == ')' ||
            (function_indent != SIZE_MAX && indent > function_indent))
            continue;
        const dg_text keyword = take_token(&at), name = take_token(&at);
        function_indent = is_word(keyword, "def") ? indent : SIZE_MAX;
        if (is_word(keyword, "class"))
            owner = name, class_indent = indent;
        const char *open = take_token(&at).at, *close = open + strcspn(open, ")");
        const char *order = is_word(keyword, "def") && begins_as_solution(name) && *close
                                ? order_of((dg_text){open, close + 1}, AS_PYTHON)
                                : NULL;
        if (order)
            add(f, name, indent > class_indent ? owner : (dg_text){0}, order,
                dg_length(find_words(close, "return")));
    }
}

void find_solutions(const char *text, const language *l, solution **list) {
    const outline o = outline_code(text, l->dialect);
    while (*list)
        list = &(*list)->next;
    finder f = {text, o.code, l, list};
    l->dialect == AS_PYTHON ? find_in_python(&f) : find_in_braces(&f, &o);
}

const item *item_of(const outline *o, const solution *s) {
    for (const item *it = o->first; it; it = it->next)
        if (it->kind == FUNCTION && it->names[0].at == o->code + s->place)
            return it;
    return NULL;
}
