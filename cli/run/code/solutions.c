/* Finds the functions in a text that solve the problem, and ranks them as the judge would. */
#include "run/build_dir.h"

#define NAMES "calculateminimumhp calculate_minimum_hp minpoints min_points"

enum { IN_SOLUTION = 1, CAN_RUN = 2, EXACT_NAME = 4, MARKED = 8, HAS_CODE = 16 };

typedef struct finder {
    const char *text;
    const language *language;
    outline outline;
} finder;

static const char *title_of(const item *f) {
    return f->parent && f->parent->name_count
               ? phrase("%.*s.%.*s", TEXT(f->parent->names[0]), TEXT(f->names[0]))
               : phrase("%.*s", TEXT(f->names[0]));
}

/* calculateMinimumHP2 and its kin are solutions too, unless the judge's own one calls them. */
static bool has_judges_name(const finder *in, const item *f) {
    if (dg_is_any(f->names[0], NAMES))
        return true;
    if (!dg_starts_with(f->names[0], "calculateminimumhp") &&
        !dg_starts_with(f->names[0], "calculate_minimum_hp"))
        return false;
    for (const item *other = in->outline.first; other; other = other->next)
        if (dg_is_any(other->names[0], NAMES) && dg_mentions(other->body, f->names[0]))
            return false;
    return true;
}

/* One that another such function calls is a part of that. */
static bool has_solutions_shape(const finder *in, const item *f) {
    const dialect d = in->language->dialect;
    if (!looks_like_solution(f, d))
        return false;
    for (const item *other = in->outline.first; other; other = other->next)
        if (!dg_is_same_text(other->names[0], f->names[0]) &&
            dg_mentions(other->body, f->names[0]) && looks_like_solution(other, d))
            return false;
    return true;
}

static bool is_sought(const finder *in, const item *f, sought which) {
    if (which.by == BY_GIVEN_NAME)
        return dg_is_same_text(f->names[0], dg_text_of(which.name)) ||
               !strcmp(title_of(f), which.name);
    const bool is_named = which.by != BY_SHAPE && has_judges_name(in, f);
    const bool is_solution = is_named || (which.by != BY_JUDGES_NAME && has_solutions_shape(in, f));
    return which.by == AS_HELPER ? !is_solution && looks_like_solution(f, in->language->dialect)
                                 : is_solution;
}

/* Whether the place lies between the marks that an editor's plugin puts around what it submits. */
static bool is_marked(const char *text, size_t place) {
    bool is_inside = false;
    for (const char *at = text; at < text + place; at++)
        if (!strncmp(at, "@lc code=", 9) || !strncmp(at, "leetcode submit region ", 23))
            is_inside = strncmp(at + (*at == '@' ? 9 : 23), "end", 3) != 0;
    return is_inside;
}

static solution *make_solution(const finder *in, const item *f) {
    solution *s = keep_memory(sizeof *s);
    *s = (solution){.language = in->language,
                    .text = in->text,
                    .name = phrase("%.*s", TEXT(f->names[0])),
                    .title = title_of(f),
                    .order = order_of(f, in->language->dialect),
                    .place = (size_t)(f->names[0].at - in->outline.code),
                    .line = 1,
                    .is_stub = is_stub(f)};
    for (size_t i = 0; i < s->place; i++)
        s->line += in->text[i] == '\n';
    s->rank = (f->parent && is_word(f->parent->names[0], "Solution")) * IN_SOLUTION +
              (find_program(in->language->tools) != NULL) * CAN_RUN +
              dg_is_any(f->names[0], NAMES) * EXACT_NAME + is_marked(in->text, s->place) * MARKED +
              !s->is_stub * HAS_CODE;
    return s;
}

void find_solutions(const char *text, const language *l, sought which, solution **list) {
    const finder in = {.text = text, .language = l, .outline = outline_code(text, l->dialect)};
    for (const item *f = in.outline.first; f; f = f->next) {
        while (*list)
            list = &(*list)->next;
        if (order_of(f, l->dialect) && is_sought(&in, f, which))
            *list = make_solution(&in, f);
    }
}

const item *item_of(const outline *o, const solution *s) {
    for (const item *it = o->first; it; it = it->next)
        if (it->kind == FUNCTION && it->names[0].at == o->code + s->place)
            return it;
    return NULL;
}
