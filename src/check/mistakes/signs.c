/* What a solution's answers cannot show, and its code does. */
#include "check/trial.h"

static dg_text after_name(dg_text code) {
    for (code = dg_skip_space(code); code.at < code.end && dg_is_name_char(*code.at);)
        code.at++;
    return dg_skip_space(code);
}

/* Whether the text begins with a new list, or with a name that ends in "row". */
static bool is_row(dg_text code) {
    code = dg_skip_space(code);
    const dg_text name = dg_trim((dg_text){code.at, after_name(code).at});
    return dg_peek_char(code) == '[' || dg_is_any(name, "new array") ||
           dg_contains_any(name, "row line inner");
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
        inner.at = strchr(rest.at, '(') + 1;
        const dg_text second = after_name(inner);
        if (dg_peek_char(second) == ',' ? is_row((dg_text){second.at + 1, second.end})
                                        : is_row(inner))
            return true;
    }
    return false;
}

/* As does int go(vector<vector<int>> grid, int row, int col). */
bool copies_the_grid(const char *code) {
    for (const char *at = code; at && (at = strstr(at, "vector<vector<")); at++) {
        dg_text rest = dg_text_of(at + strlen("vector"));
        dg_take_group(&rest, "<", ">");
        const dg_text after = after_name(rest), before = dg_trim((dg_text){code, at});
        const bool is_parameter =
            dg_length(before) && dg_is_one_of((uint32_t)before.end[-1], "(,:t");
        if (is_parameter && (dg_starts_with(after, ", int") || dg_starts_with(after, ",int") ||
                             (before.end[-1] == ',' && dg_is_one_of(dg_peek_char(after), ",)"))))
            return true;
    }
    return false;
}
