/* The code in a Markdown note: between fences, or indented. */
#include "run/build_dir.h"

static size_t indent_of(dg_text line) {
    return DG_MIN(strspn(line.at, " \t"), dg_length(line));
}

/* The block without its common indentation, after a blank line for each line before it. */
static const char *cut_out(const char *text, dg_text block) {
    char *copy = keep_memory((size_t)(block.end - text) + 2), *end = copy;
    size_t common = SIZE_MAX;
    for (const char *at = text; at < block.at; at++)
        if (*at == '\n')
            *end++ = '\n';
    for (dg_text rest = block, line; rest.at < rest.end;)
        if (dg_length(dg_trim(line = dg_take_line(&rest))))
            common = DG_MIN(common, indent_of(line));
    for (dg_text rest = block; rest.at < rest.end;) {
        dg_text line = dg_take_line(&rest);
        line.at += DG_MIN(common, dg_length(line));
        end += sprintf(end, "%.*s\n", TEXT(line));
    }
    return copy;
}

/* Notes often mislabel their blocks, so the code is asked first. NULL if it is not known. */
static const language *language_of_block(const char *code, dg_text label) {
    if (dg_is_any(label, "c# cs csharp kotlin swift scala ts typescript php ruby dart"))
        return NULL;
    const language *l = guess_language(code);
    return l ? l
             : language_of_file(dg_is_any(label, "javascript") ? ".js"
                                                               : phrase(".%.*s", TEXT(label)));
}

static bool is_fence(dg_text line) {
    return dg_starts_with(dg_skip_space(line), "```") || dg_starts_with(dg_skip_space(line), "~~~");
}

static bool is_indented(dg_text line) {
    return indent_of(line) >= 4 || *line.at == '\t' || !dg_length(dg_trim(line));
}

const char *take_block(const char *text, dg_text *rest, const language **l) {
    while (rest->at < rest->end) {
        dg_text first = dg_take_line(rest);
        const bool fenced = is_fence(first);
        if (!fenced && !is_indented(first))
            continue;
        dg_text block = {.at = fenced ? rest->at : first.at}, ahead = *rest, line;
        do {
            block.end = ahead.at;
            line = dg_take_line(&ahead);
        } while (block.end < rest->end && !is_fence(line) && (fenced || is_indented(line)));
        rest->at = fenced ? ahead.at : block.end; /* a closing fence belongs to its block */
        const char *code = dg_contains_any(block, "(") ? cut_out(text, block) : NULL;
        if (code && (*l = language_of_block(code, fenced ? dg_take_word(&first, "`~{}[].")
                                                         : dg_text_of(""))))
            return code;
    }
    return NULL;
}
