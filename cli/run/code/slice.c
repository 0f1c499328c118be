/* Cuts one solution out of a file that does not build whole: because of a main or a test that needs
 * another file, or because of a second solution with the same names. */
#include "run/code/code.h"

enum { MOST_ITEMS = 3000 };

static bool same_parameters(const item *a, const item *b) {
    const char *x = a->parameters.at + 1, *y = b->parameters.at + 1;
    return count_marks(a->parameters, ",") == count_marks(b->parameters, ",") &&
           dg_is_same_text(take_token(&x), take_token(&y));
}

bool are_rivals(const item *a, const item *b, dialect d) {
    if (a == b || !a->name_count || !b->name_count || a->kind != b->kind || a->adds_to_name ||
        b->adds_to_name || !dg_is_same_text(a->names[0], b->names[0]))
        return false;
    const bool share_scope =
        a->parent == b->parent || (a->parent && b->parent && a->parent->adds_to_name &&
                                   dg_is_same_text(a->parent->names[0], b->parent->names[0]));
    if (a->kind == FUNCTION && d <= AS_JAVA) /* which have overloads and prototypes */
        return share_scope && a->body.at && b->body.at && same_parameters(a, b);
    return share_scope;
}

typedef enum item_state { UNUSED, WANTED, KEPT, BARRED } item_state;

typedef struct slicer {
    const item *function;
    dialect dialect;
    const item *items[MOST_ITEMS]; /* those that can be dropped one by one */
    item_state states[MOST_ITEMS];
    size_t count;
} slicer;

static bool holds(const item *outer, const item *inner) {
    return outer->text.at <= inner->text.at && inner->text.end <= outer->text.end;
}

/* The scopes around the function are open, as is any impl or namespace that adds to one of them. */
static bool is_open(const slicer *s, const item *scope) {
    for (const item *around = s->function->parent; around && scope->kind == SCOPE;
         around = around->parent)
        if (scope == around ||
            (scope->adds_to_name && dg_is_same_text(scope->names[0], around->names[0])))
            return true;
    return false;
}

/* How many rivals it has before it, and in all. */
static size_t count_rivals(const slicer *s, const item *it, size_t *before) {
    size_t all = *before = 0;
    for (size_t i = 0; i < s->count; i++) {
        const bool is_rival = are_rivals(it, s->items[i], s->dialect);
        all += is_rival;
        *before += is_rival && s->items[i]->text.at < it->text.at;
    }
    return all;
}

/* Of helpers with one name, the n-th goes with the n-th solution if there are as many of each.
 * Otherwise it is the last before the solution, or the first after it. */
static bool loses_to_rival(const slicer *s, const item *it) {
    size_t before, solutions_before;
    const size_t rivals = count_rivals(s, it, &before);
    if (!rivals || holds(it, s->function))
        return false;
    size_t preceding = it->text.at < s->function->text.at;
    for (size_t i = 0; i < s->count; i++) {
        if (!are_rivals(it, s->items[i], s->dialect))
            continue;
        if (holds(s->items[i], s->function))
            return true;
        preceding += s->items[i]->text.at < s->function->text.at;
    }
    for (const item *own = s->function; own; own = own->parent)
        if (count_rivals(s, own, &solutions_before) == rivals)
            return before != solutions_before;
    return before != preceding - (preceding > 0);
}

/* An overload that came with an earlier solution, where this one came with its own. */
static bool is_earlier_helper(const slicer *s, const item *it) {
    bool is_past_solution = false;
    for (const item *next = it->next; next && next->text.at < s->function->text.at;
         next = next->next) {
        if (is_past_solution && next->name_count && dg_is_same_text(next->names[0], it->names[0]))
            return it->kind == FUNCTION && next->kind == FUNCTION;
        is_past_solution |= are_rivals(next, s->function, s->dialect);
    }
    return false;
}

static bool is_declared(const slicer *s, dg_text name) {
    for (size_t i = 0; i < s->count; i++)
        if (s->items[i]->kind == SCOPE && dg_is_same_text(s->items[i]->names[0], name))
            return true;
    return false;
}

static item_state first_state(const slicer *s, const item *it) {
    const bool is_standard =
        dg_mentions(it->text, dg_text_of(s->dialect == AS_JAVA ? "java" : "std"));
    if (is_word(it->keyword, "package"))
        return KEPT;
    if (holds(it, s->function))
        return WANTED;
    if (loses_to_rival(s, it) || is_earlier_helper(s, it) ||
        (s->dialect == AS_RUST && !strncmp(it->text.at, "#!", 2)))
        return BARRED;
    if (it->kind == SCOPE && is_open(s, it)) /* but not a trait's impl, which may be a sibling's */
        return dg_mentions((dg_text){.at = it->text.at, .end = it->body.at}, dg_text_of("for"))
                   ? BARRED
                   : WANTED;
    if (s->dialect == AS_RUST && is_word(it->keyword, "use"))
        return is_standard ? WANTED : BARRED;
    if (s->dialect == AS_C && is_word(it->keyword, "using") &&
        dg_mentions(it->text, dg_text_of("namespace")))
        return is_standard || is_declared(s, it->names[0]) ? WANTED : BARRED;
    if (s->dialect == AS_JAVA && is_word(it->keyword, "import") && !it->name_count)
        return is_standard ? WANTED : BARRED;
    return !it->name_count || (s->dialect == AS_GO && is_word(it->names[0], "init")) ? WANTED
                                                                                     : UNUSED;
}

static const char *end_of_annotation(const char *mark) {
    const char *end = mark + 1 + strcspn(mark + 1, " \t\n(");
    return end + (*end == '(' ? strcspn(end, ")") + (strchr(end, ')') != NULL) : 0);
}

static void want_all_named_in(slicer *s, dg_text code) {
    for (const char *at = code.at; at < code.end && *at;) {
        const dg_text name = take_token(&at);
        if (s->dialect == AS_JAVA && *name.at == '@')
            at = end_of_annotation(name.at);
        for (size_t i = 0; is_name(name) && i < s->count; i++)
            for (size_t n = 0; s->states[i] == UNUSED && n < s->items[i]->name_count; n++)
                if (dg_is_same_text(name, s->items[i]->names[n]))
                    s->states[i] = WANTED;
    }
}

static void drop_foreign_bases(const slicer *s, const outline *o, char *text) {
    for (const item *scope = o->first; scope && s->dialect <= AS_JAVA; scope = scope->next) {
        if (scope->kind != SCOPE || !scope->name_count ||
            !(holds(scope, s->function) || is_word(scope->names[0], "Solution")))
            continue;
        const dg_text bases = {.at = scope->names[0].end, .end = scope->body.at};
        bool is_local = dg_peek_char(dg_skip_space(bases)) == '<';
        for (const char *at = bases.at; !is_local && at < bases.end;)
            is_local = is_declared(s, take_token(&at));
        if (!is_local)
            blank(text, (size_t)(bases.at - o->code), (size_t)(bases.end - o->code));
    }
}

/* Java's, which may come from another file too, or name a method of a base that was dropped. */
static void drop_annotations(const outline *o, char *text) {
    for (const char *mark = o->code; (mark = strchr(mark, '@')); mark++)
        blank(text, (size_t)(mark - o->code), (size_t)(end_of_annotation(mark) - o->code));
}

char *slice_out(const char *text, const outline *o, const item *function, dialect d) {
    char *slice = phrase("%s", text);
    slicer *s = keep_memory(sizeof *s);
    *s = (slicer){.function = function, .dialect = d};
    for (const item *it = o->first; it; it = it->next) {
        if (s->count == MOST_ITEMS)
            return slice;
        if (!it->parent || is_open(s, it->parent))
            s->items[s->count++] = it;
    }
    for (size_t i = 0; i < s->count; i++)
        s->states[i] = first_state(s, s->items[i]);
    for (size_t i = 0; i < s->count; i++) {
        if (s->states[i] != WANTED)
            continue;
        const item *it = s->items[i];
        s->states[i] = KEPT;
        want_all_named_in(
            s, (dg_text){.at = it->text.at, .end = is_open(s, it) ? it->body.at : it->text.end});
        i = SIZE_MAX; /* from the first again */
    }
    for (size_t i = 0; i < s->count; i++)
        if (s->states[i] != KEPT)
            blank(slice, (size_t)(s->items[i]->text.at - o->code),
                  (size_t)(s->items[i]->text.end - o->code));
    drop_foreign_bases(s, o, slice);
    if (d == AS_JAVA)
        drop_annotations(o, slice);
    return slice;
}
