/* Splits code into items. It follows brackets, indents and a few keywords, and parses nothing. */
#include "run/code/code.h"

enum { MOST_DEPTH = 8 };

#define SCOPES "class struct interface impl namespace mod trait"
#define TYPES "int long short char bool boolean byte float double void unsigned signed const"

static dg_text peek(const char *at) {
    return take_token(&at);
}

/* Takes a token or, for an opening bracket, all up to its match. */
static dg_text take_group(const char **at) {
    dg_text group = take_token(at);
    for (int depth = dg_is_one_of((uint32_t)*group.at, "([{"); depth && **at; group.end = ++*at)
        depth += dg_is_one_of((uint32_t) * *at, "([{") - dg_is_one_of((uint32_t) * *at, ")]}");
    return group;
}

static bool line_ends_between(dg_text a, dg_text b) {
    return memchr(a.end, '\n', (size_t)(b.at - a.end));
}

static bool ends_after(const outline *o, dg_text first, dg_text token, dg_text next,
                       bool assigned) {
    if (*token.at == ';' || *next.at == '}' || !*next.at)
        return true;
    if (o->dialect == AS_GO || o->dialect == AS_JAVASCRIPT)
        return line_ends_between(token, next) &&
               !dg_is_one_of((uint32_t)*token.at, "=,.+-*/&|?:>") &&
               !dg_is_one_of((uint32_t)*next.at, "{.=+*&|?:");
    if (*token.at != '{' || assigned || dg_is_one_of((uint32_t)*next.at, ";,{"))
        return false;
    /* In C, variables may follow a type's braces. */
    return !(o->dialect == AS_C &&
             (is_word(first, "typedef") ||
              (is_word(first, "struct union enum class") && !line_ends_between(token, next))));
}

static dg_text take_item_text(const outline *o, const char **at) {
    const dg_text first = peek(*at);
    bool assigned = false;
    for (dg_text before = first;;) {
        const dg_text token = take_group(at);
        assigned |=
            *token.at == '=' && !mentions((dg_text){.at = first.at, .end = before.end}, "operator");
        if (ends_after(o, first, token, peek(*at), assigned))
            return (dg_text){.at = first.at, .end = token.end};
        before = assigned ? first : token;
    }
}

static void add_name(item *it, dg_text name) {
    if (is_name(name) && !is_word(name, TYPES) && it->name_count < DG_COUNT(it->names))
        it->names[it->name_count++] = name;
}

/* The names of variables, types and imports: those before `=`, `;`, `,` or `[`, outside values. */
static void find_declared(item *it, const char *at) {
    bool in_value = false;
    for (dg_text before = {.at = at, .end = at}; at < it->text.end;) {
        const dg_text token = take_group(&at);
        in_value = *token.at == '=' || (in_value && *token.at != ',');
        if (!in_value && (at >= it->text.end || dg_is_one_of((uint32_t)*peek(at).at, "=;,[") ||
                          is_word(before, "var let type") ||
                          (*peek(at).at == ':' && is_word(before, "const static mut"))))
            add_name(it, token);
        before = token;
    }
}

typedef struct head {
    dg_text name, scope_name;
    int angles;
    bool assigned;
} head;

/* Takes in one token of what stands before an item's body. `before` are the last two. */
static void read_head(const outline *o, item *it, head *h, dg_text token, const dg_text before[2]) {
    const bool settled = it->parameters.at || h->assigned;
    h->angles += settled ? 0 : (*token.at == '<') - (*token.at == '>' && h->angles);
    if (*token.at == '(' && !h->angles && !it->parameters.at && *before[1].at != '@' &&
        !is_word(before[0], "pub __attribute__ decltype"))
        it->parameters = token;
    h->assigned |= *token.at == '=' && !h->angles && !it->parameters.at;
    if (settled || h->angles || !is_name(token) || *before[0].at == '@')
        return;
    if (is_word(token, SCOPES) && (o->dialect == AS_RUST || !is_word(token, "impl mod trait")))
        it->keyword = token;
    else if (before[0].at == it->keyword.at || is_word(it->keyword, "impl"))
        h->scope_name = token;
    h->name = token;
}

static void classify(const outline *o, item *it) {
    head h = {0};
    const char *at = it->text.at;
    for (dg_text before[2] = {dg_text_of(""), dg_text_of("")}; at < it->text.end;) {
        const dg_text token = take_group(&at);
        if (*token.at == '{')
            it->body = token;
        else if (!it->body.at)
            read_head(o, it, &h, token, before);
        before[1] = before[0];
        before[0] = token;
    }
    const bool is_function = it->parameters.at && (!h.assigned || o->dialect == AS_JAVASCRIPT) &&
                             !is_word(h.name, "import var const type use");
    it->kind = is_function ? FUNCTION : OTHER;
    if (it->body.at && !it->parameters.at && !h.assigned && is_word(it->keyword, SCOPES) &&
        o->dialect != AS_GO) {
        it->kind = SCOPE;
        it->adds_to_name = is_word(it->keyword, "impl namespace");
        add_name(it, h.scope_name);
        find_declared(it, it->body.end);
    } else if (is_function) {
        /* An operator and a method in Go have no name here, so a slice always keeps them. */
        if (!mentions((dg_text){.at = it->text.at, .end = it->parameters.end}, "operator") &&
            !is_word(h.name, "func"))
            add_name(it, h.name);
        if (!it->body.at && o->dialect == AS_JAVASCRIPT && dg_contains_any(it->text, "=>"))
            it->body = (dg_text){.at = it->parameters.end, .end = it->text.end};
    } else if (!mentions(it->text, "enum")) { /* whose names are in its braces */
        find_declared(it, it->text.at);
    }
}

/* A line for the preprocessor, or a label such as `public:`. */
static const char *directive_end(const outline *o, dg_text first) {
    const dg_text second = peek(first.end);
    if (o->dialect != AS_C)
        return NULL;
    if (is_word(first, "public private protected") && *second.at == ':')
        return second.end;
    const char *end = first.at;
    while (*first.at == '#' && *end && (*end != '\n' || end[-1] == '\\'))
        end++;
    return *first.at == '#' ? end : NULL;
}

static item *append(outline *o, item it) {
    item *kept = memcpy(keep_memory(sizeof it), &it, sizeof it);
    *(o->last ? &o->last->next : &o->first) = kept;
    return o->last = kept;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes MOST_DEPTH deep
static void add_items(outline *o, const char *at, const char *end, item *parent, int depth) {
    for (dg_text first; (first = peek(at)).at < end && *first.at;) {
        const char *directive = directive_end(o, first);
        item *it = append(o, (item){.kind = DIRECTIVE,
                                    .text = {.at = first.at, .end = directive},
                                    .keyword = first,
                                    .parent = parent});
        if (!directive) {
            it->text = take_item_text(o, &at);
            classify(o, it);
        }
        at = it->text.end;
        if (it->kind == SCOPE && depth < MOST_DEPTH)
            add_items(o, it->body.at + 1, it->body.end - 1, it, depth + 1);
    }
}

static size_t width_of_indent(const char *line) {
    size_t width = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        width += *line == ' ' ? 1 : 4 - width % 4;
    return width;
}

/* Its body is empty so far. */
static item read_def(const char *start, dg_text name, item *parent) {
    const char *open = name.end + strspn(name.end, " \t"), *close = open + strcspn(open, ")");
    const char *colon = close + strcspn(close, ":\n");
    return (item){.kind = *close ? FUNCTION : OTHER,
                  .names = {name},
                  .name_count = 1,
                  .parent = parent,
                  .text = {.at = start, .end = colon},
                  .parameters = {.at = open, .end = close + (*close != '\0')},
                  .body = {.at = colon, .end = colon}};
}

static void add_python_items(outline *o) {
    size_t class_indent = SIZE_MAX, function_indent = 0;
    item *owner = NULL, *open = NULL;
    for (dg_text rest = dg_text_of(o->code); rest.at < rest.end;) {
        const dg_text line = dg_take_line(&rest);
        const size_t indent = width_of_indent(line.at);
        const bool begins_statement =
            !dg_is_one_of((uint32_t)line.at[strspn(line.at, " \t")], "\n0)");
        if (begins_statement && !(open && indent > function_indent)) {
            const char *at = line.at;
            const dg_text keyword = take_token(&at), name = take_token(&at);
            item *parent = indent > class_indent ? owner : NULL;
            open = is_word(keyword, "def") ? append(o, read_def(line.at, name, parent)) : NULL;
            function_indent = indent;
            if (is_word(keyword, "class")) {
                owner = append(o, (item){.kind = SCOPE, .names = {name}, .name_count = 1});
                class_indent = indent;
            }
        }
        if (open && line.end > open->body.end)
            open->body.end = open->text.end = line.end;
    }
}

outline outline_code(const char *text, dialect d) {
    outline o = {.text = phrase("%s", text), .code = strip_code(text, d), .dialect = d};
    if (d == AS_PYTHON)
        add_python_items(&o);
    else
        add_items(&o, o.code, o.code + strlen(o.code), NULL, 0);
    return o;
}

void blank_out(const outline *o, dg_text in_code) {
    blank(o->text, (size_t)(in_code.at - o->code), (size_t)(in_code.end - o->code));
}
