/* What a solution's answers cannot show, and its code does. */
#include "check/trial.h"

/* Whether the text begins with a new list, or with a name such as `row`. */
static bool is_row(dg_text code) {
    code = dg_skip_space(code);
    const bool is_list = dg_peek_char(code) == '[';
    const dg_text name = dg_take_name(&code);
    return is_list || dg_is_any(name, "new array") || dg_contains_any(name, "row line inner");
}

/* As do [[0] * n] * m, [row] * m, fill(new Array(n)) and Arrays.fill(table, new int[n]). */
bool repeats_a_row(const char *code) {
    for (dg_text rest = dg_text_of(code ? code : ""); rest.at < rest.end; rest.at++) {
        dg_text after = dg_head_of(rest, 200), inner = {rest.at + 1, after.end};
        if (dg_take_group(&after, "[", "]") && is_row(inner) &&
            dg_peek_char(dg_skip_space(after)) == '*')
            return true;
        if (!dg_starts_with(rest, "fill(") && !dg_starts_with(rest, "ncopies("))
            continue;
        dg_text value = inner = (dg_text){strchr(rest.at, '(') + 1, rest.end};
        dg_take_name(&value);
        if (is_row(dg_peek_char(value) == ',' ? (dg_text){value.at + 1, value.end} : inner))
            return true;
    }
    return false;
}

bool has_a_memo(const char *code) {
    return code && dg_contains_any(dg_text_of(code), "memo cache key map dict {}");
}

/* As do [[-2, 3], ...] and {{-2, 3}, ...}. Code that cannot be seen may. */
bool may_hold_a_grid(const char *code) {
    for (const char *at = code; at && (at = strpbrk(at, "[{")); at++) {
        const char *row = at + 1 + strspn(at + 1, " \t\n");
        if (*row == *at && row[1 + strspn(row + 1, " -0123456789")] == ',')
            return true;
    }
    return !code;
}
