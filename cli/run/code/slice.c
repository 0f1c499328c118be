/* Cuts one solution out of a file that does not build whole: because of a main or a test that needs
 * another file, or because of a second solution with the same names. */
#include "run/code/code.h"

enum { MOST_ITEMS = 3000 };

/* ---- Rivals: two items that define the same thing ---- */

static bool same_parameters(const item *a, const item *b) {
    const char *x = a->parameters.at + 1, *y = b->parameters.at + 1;
    return count_marks(a->parameters, ",") == count_marks(b->parameters, ",") &&
           dg_is_same_text(take_token(&x), take_token(&y));
}

static bool are_rivals(const outline *o, const item *a, const item *b) {
    if (a == b || !a->name_count || a->kind != b->kind || a->adds_to_name || b->adds_to_name ||
        !dg_is_same_text(a->names[0], b->names[0]))
        return false;
    const bool share_scope =
        a->parent == b->parent || (a->parent && b->parent && a->parent->adds_to_name &&
                                   dg_is_same_text(a->parent->names[0], b->parent->names[0]));
    if (a->kind == FUNCTION && o->dialect <= AS_JAVA) /* which have overloads and prototypes */
        return share_scope && a->body.at && b->body.at && same_parameters(a, b);
    return share_scope;
}

/* Those that stand before `end`; or all, if that is NULL. */
static size_t count_rivals(const outline *o, const item *it, const item *end) {
    size_t count = 0;
    for (const item *other = o->first; other != end; other = other->next)
        count += are_rivals(o, it, other);
    return count;
}

bool has_rival(const outline *o, const item *function) {
    while (function && !count_rivals(o, function, NULL))
        function = function->parent;
    return function;
}

/* Of helpers with one name, the n-th goes with the n-th solution if there are as many of each.
 * Otherwise it is the last before the solution, or the first after it. */
static bool loses_to_rival(const outline *o, const item *it, const item *function) {
    const size_t rivals = count_rivals(o, it, NULL), turn = count_rivals(o, it, it);
    for (const item *own = function; own; own = own->parent)
        if (are_rivals(o, it, own))
            return true;
    for (const item *own = function; own && rivals; own = own->parent)
        if (count_rivals(o, own, NULL) == rivals)
            return turn != count_rivals(o, own, own);
    return it->text.at < function->text.at ? turn < count_rivals(o, it, function) : turn > 0;
}

/* An overload that came with an earlier solution, where this one came with its own. */
static bool is_earlier_helper(const outline *o, const item *it, const item *function) {
    bool is_past_solution = false;
    for (const item *next = it->next; next && next->text.at < function->text.at;
         next = next->next) {
        if (is_past_solution && next->name_count && dg_is_same_text(next->names[0], it->names[0]))
            return it->kind == FUNCTION && next->kind == FUNCTION;
        is_past_solution |= are_rivals(o, next, function);
    }
    return false;
}

/* ---- What the function uses ---- */

static bool holds(const item *outer, const item *inner) {
    return outer->text.at <= inner->text.at && inner->text.end <= outer->text.end;
}

/* The items in an open scope are kept or dropped one by one. The scopes around the function are
 * open, as is any impl or namespace that adds to one of them. */
static bool is_open(const item *scope, const item *function) {
    for (const item *around = function->parent; around && scope->kind == SCOPE;
         around = around->parent)
        if (scope == around ||
            (scope->adds_to_name && dg_is_same_text(scope->names[0], around->names[0])))
            return true;
    return false;
}

static bool is_declared(const outline *o, dg_text name) {
    for (const item *it = o->first; it; it = it->next)
        if (it->kind == SCOPE && dg_is_same_text(it->names[0], name))
            return true;
    return false;
}

/* Rust's `use`, C++'s `using namespace`, and Java's `import` with a star. */
static bool is_import(const item *it, dialect d) {
    if (d == AS_C)
        return is_word(it->keyword, "using") && mentions(it->text, "namespace");
    return (d == AS_RUST && is_word(it->keyword, "use")) ||
           (d == AS_JAVA && is_word(it->keyword, "import") && !it->name_count);
}

/* What is WANTED is kept, and so is what it names, unless that is BARRED. */
static enum item_state first_state(const outline *o, const item *it, const item *function) {
    const dialect d = o->dialect;
    if (it->parent && !is_open(it->parent, function))
        return INNER;
    if (is_word(it->keyword, "package"))
        return KEPT;
    if (holds(it, function))
        return WANTED;
    if (loses_to_rival(o, it, function) || is_earlier_helper(o, it, function) ||
        (d == AS_RUST && !strncmp(it->text.at, "#!", 2)))
        return BARRED;
    if (is_open(it, function)) /* but not a trait's impl, which may be a sibling's */
        return mentions((dg_text){.at = it->text.at, .end = it->body.at}, "for") ? BARRED : WANTED;
    if (is_import(it, d)) {
        const bool is_standard = mentions(it->text, d == AS_JAVA ? "java" : "std");
        return is_standard || (d == AS_C && is_declared(o, it->names[0])) ? WANTED : BARRED;
    }
    return !it->name_count || (d == AS_GO && is_word(it->names[0], "init")) ? WANTED : UNUSED;
}

static void want_all_named_in(const outline *o, dg_text code) {
    for (const char *at = code.at; at < code.end && *at;) {
        const dg_text name = take_token(&at);
        for (item *it = o->first; it && is_name(name); it = it->next)
            for (size_t n = 0; it->state == UNUSED && n < it->name_count; n++)
                if (dg_is_same_text(name, it->names[n]))
                    it->state = WANTED;
    }
}

/* The base classes of the solution's class, unless this file has one of them. */
static void drop_foreign_bases(const outline *o, const item *scope) {
    const dg_text bases = {.at = scope->names[0].end, .end = scope->body.at};
    bool is_local = dg_peek_char(dg_skip_space(bases)) == '<';
    for (const char *at = bases.at; !is_local && at < bases.end;)
        is_local = is_declared(o, take_token(&at));
    if (!is_local)
        blank_out(o, bases);
}

/* Java's, which may come from another file too, or name a method of a base that was dropped. They
 * go from the code as well, so that nothing is kept for their sake. */
static void drop_annotations(const outline *o) {
    for (char *mark = o->code; (mark = strchr(mark, '@'));) {
        const char *end = mark + 1 + strcspn(mark + 1, " \t\n(");
        end = *end == '(' && strchr(end, ')') ? strchr(end, ')') + 1 : end;
        blank_out(o, (dg_text){.at = mark, .end = end});
        blank(mark, 0, (size_t)(end - mark));
    }
}

void slice_out(const outline *o, const item *function) {
    size_t count = 0;
    for (item *it = o->first; it; it = it->next)
        if ((it->state = first_state(o, it, function)) != INNER && ++count > MOST_ITEMS)
            return;
    if (o->dialect == AS_JAVA)
        drop_annotations(o);
    for (item *it = o->first, *next; it; it = next) {
        next = it->state == WANTED ? o->first : it->next; /* it may name an earlier one */
        if (it->state != WANTED)
            continue;
        it->state = KEPT;
        want_all_named_in(o, (dg_text){.at = it->text.at,
                                       .end = is_open(it, function) ? it->body.at : it->text.end});
    }
    for (const item *it = o->first; it; it = it->next) {
        if (it->state == UNUSED || it->state == BARRED)
            blank_out(o, it->text);
        else if (o->dialect <= AS_JAVA && it->kind == SCOPE && it->name_count &&
                 (holds(it, function) || is_word(it->names[0], "Solution")))
            drop_foreign_bases(o, it);
    }
}
