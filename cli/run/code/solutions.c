/* Finds the functions in a text that solve the problem, and ranks them as the judge would. */
#include "run/build_dir.h"

#define NAMES "calculateminimumhp calculate_minimum_hp minpoints min_points"

enum { IN_SOLUTION = 1, NOT_DISOWNED = 2, CAN_RUN = 4, EXACT_NAME = 8, MARKED = 16, HAS_CODE = 32 };

typedef struct finder {
    const char *text, *code;
    const language *language;
    const definition *functions;
} finder;

static const char *title_of(const definition *f) {
    return f->owner.at ? phrase("%.*s.%.*s", TEXT(f->owner), TEXT(f->name))
                       : phrase("%.*s", TEXT(f->name));
}

/* calculateMinimumHP2 and its kin are solutions too, unless the judge's own one calls them. */
static bool has_judges_name(const finder *in, const definition *f) {
    if (dg_is_any(f->name, NAMES))
        return true;
    if (!dg_starts_with(f->name, "calculateminimumhp") &&
        !dg_starts_with(f->name, "calculate_minimum_hp"))
        return false;
    for (const definition *other = in->functions; other; other = other->next)
        if (dg_is_any(other->name, NAMES) && dg_mentions(other->body, f->name))
            return false;
    return true;
}

/* One that another such function calls is a part of that. */
static bool has_solutions_shape(const finder *in, const definition *f) {
    const dialect d = in->language->dialect;
    if (!looks_like_solution(f, d))
        return false;
    for (const definition *other = in->functions; other; other = other->next)
        if (!dg_is_same_text(other->name, f->name) && dg_mentions(other->body, f->name) &&
            looks_like_solution(other, d))
            return false;
    return true;
}

static bool is_sought(const finder *in, const definition *f, sought which) {
    if (which.by == BY_GIVEN_NAME)
        return dg_is_same_text(f->name, dg_text_of(which.name)) || !strcmp(title_of(f), which.name);
    const bool is_named = which.by != BY_SHAPE && has_judges_name(in, f);
    const bool is_solution = is_named || (which.by != BY_JUDGES_NAME && has_solutions_shape(in, f));
    return which.by == AS_HELPER ? !is_solution && looks_like_solution(f, in->language->dialect)
                                 : is_solution;
}

static solution *make_solution(const finder *in, const definition *f) {
    solution *s = keep_memory(sizeof *s);
    *s = (solution){.language = in->language,
                    .text = in->text,
                    .name = phrase("%.*s", TEXT(f->name)),
                    .title = title_of(f),
                    .order = f->order,
                    .place = (size_t)(f->name.at - in->code),
                    .line = 1,
                    .is_stub = is_stub(f)};
    for (size_t i = 0; i < s->place; i++)
        s->line += in->text[i] == '\n';
    s->rank = is_word(f->owner, "Solution") * IN_SOLUTION +
              (find_program(in->language->tools) != NULL) * CAN_RUN +
              dg_is_any(f->name, NAMES) * EXACT_NAME +
              (marked_part(in->text, s->place) != NULL) * MARKED + !s->is_stub * HAS_CODE;
    if (!dg_contains_any(dg_text_of(s->title), "_tle wrong brute slow naive"))
        s->rank += NOT_DISOWNED;
    return s;
}

void find_solutions(const char *text, const language *l, sought which, solution **list) {
    const outline o = outline_code(text, l->dialect);
    const finder in = {
        .text = text, .code = o.code, .language = l, .functions = functions_in(&o, l->dialect)};
    for (const definition *f = in.functions; f; f = f->next) {
        while (*list)
            list = &(*list)->next;
        if (f->order && is_sought(&in, f, which))
            *list = make_solution(&in, f);
    }
}

const item *item_of(const outline *o, const solution *s) {
    for (const item *it = o->first; it; it = it->next)
        if (it->kind == FUNCTION && it->names[0].at == o->code + s->place)
            return it;
    return NULL;
}
