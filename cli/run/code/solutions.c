/* Finds the functions in a text that solve the problem, and ranks them as the judge would. */
#include "run/build_dir.h"

#define NAMES "calculateminimumhp calculate_minimum_hp minpoints min_points"

enum { IN_SOLUTION = 1, CAN_RUN = 2, EXACT_NAME = 4, MARKED = 8, HAS_CODE = 16 };

static const char *title_of(const item *f) {
    return f->parent && f->parent->name_count
               ? phrase("%.*s.%.*s", TEXT(f->parent->names[0]), TEXT(f->names[0]))
               : phrase("%.*s", TEXT(f->names[0]));
}

/* calculateMinimumHP2 and its kin are solutions too, unless the judge's own one calls them. */
static bool has_judges_name(const outline *o, const item *f) {
    if (dg_is_any(f->names[0], NAMES))
        return true;
    if (!dg_starts_with(f->names[0], "calculateminimumhp") &&
        !dg_starts_with(f->names[0], "calculate_minimum_hp"))
        return false;
    for (const item *other = o->first; other; other = other->next)
        if (dg_is_any(other->names[0], NAMES) && dg_mentions(other->body, f->names[0]))
            return false;
    return true;
}

static role role_of(const outline *o, const item *f, const char *name) {
    if (name ? dg_is_same_text(f->names[0], dg_text_of(name)) || !strcmp(title_of(f), name)
             : has_judges_name(o, f))
        return HAS_NAME;
    if (!looks_like_solution(f, o->dialect))
        return NO_ROLE;
    for (const item *other = o->first; other; other = other->next)
        if (!dg_is_same_text(other->names[0], f->names[0]) &&
            dg_mentions(other->body, f->names[0]) && looks_like_solution(other, o->dialect))
            return IS_HELPER;
    return HAS_SHAPE;
}

/* Whether the place lies between the marks that an editor's plugin puts around what it submits. */
static bool is_marked(const char *text, size_t place) {
    bool is_inside = false;
    for (const char *at = text; at < text + place; at++)
        if (!strncmp(at, "@lc code=", 9) || !strncmp(at, "leetcode submit region ", 23))
            is_inside = strncmp(at + (*at == '@' ? 9 : 23), "end", 3) != 0;
    return is_inside;
}

static solution *make_solution(const outline *o, const language *l, const item *f) {
    solution *s = keep_memory(sizeof *s);
    *s = (solution){.language = l,
                    .text = o->text,
                    .name = phrase("%.*s", TEXT(f->names[0])),
                    .title = title_of(f),
                    .order = order_of(f, o->dialect),
                    .place = (size_t)(f->names[0].at - o->code),
                    .line = 1 + count_marks((dg_text){.at = o->code, .end = f->names[0].at}, "\n"),
                    .is_stub = is_stub(f)};
    s->rank = (f->parent && is_word(f->parent->names[0], "Solution")) * IN_SOLUTION +
              (find_program(l->tools) != NULL) * CAN_RUN +
              dg_is_any(f->names[0], NAMES) * EXACT_NAME + is_marked(o->text, s->place) * MARKED +
              !s->is_stub * HAS_CODE;
    return s;
}

solution *find_solutions(const char *text, const language *l, const char *name, unsigned roles) {
    const bool is_note = !l;
    solution *first = NULL, **end = &first;
    dg_text rest = dg_text_of(is_note ? text : "");
    for (const char *code = is_note ? take_block(text, &rest, &l) : text; code;
         code = take_block(text, &rest, &l)) {
        const outline o = outline_code(code, l->dialect);
        for (const item *f = o.first; f; f = f->next) {
            if (!order_of(f, o.dialect) || (is_note && is_stub(f)) ||
                !(role_of(&o, f, name) & roles))
                continue;
            *end = make_solution(&o, l, f);
            end = &(*end)->next;
        }
    }
    return first;
}

const item *item_of(const outline *o, const solution *s) {
    for (const item *it = o->first; it; it = it->next)
        if (it->kind == FUNCTION && it->names[0].at == o->code + s->place)
            return it;
    return NULL;
}
