/* The table of forms, and the choice among them. */
#include "read/reader.h"

const dg_form *const dg_forms[] = {&dg_npy_form, &dg_foreign_form, &dg_esri_form, &dg_html_form,
                                   &dg_latex_form, &dg_drawing_form, &dg_comment_form,
                                   &dg_literal_form, &dg_judge_form,
                                   /* This takes whatever is left. */
                                   &dg_table_form, NULL};

/* By dungeon_format: its name, and any other names. */
static const char *const names[][2] = {{"auto", ""},  {"literal", "json"}, {"table", "csv tsv"},
                                       {"judge", ""}, {"npy", ""},         {"esri", "asc"},
                                       {"map", ""}};

const char *dg_format_name(size_t format) {
    return format < DG_COUNT(names) ? names[format][0] : NULL;
}

bool dg_format_named(const char *name, dungeon_format *format) {
    for (*format = DUNGEON_FORMAT_AUTO; dg_format_name(*format); ++*format)
        if (!strcmp(name, names[*format][0]) || dg_is_any(dg_text_of(name), names[*format][1]))
            return true;
    return false;
}

static bool is_candidate(const dg_reader *reader, const dg_form *form) {
    if (reader->options.format != DUNGEON_FORMAT_AUTO)
        return reader->options.format == form->format &&
               (!form->is_variant || form->claims(reader));
    return !form->claims || form->claims(reader);
}

const dg_form *const *dg_find_form(const dg_reader *reader, const dg_form *const *from) {
    while (!is_candidate(reader, *from))
        from++;
    return from;
}

bool dg_is_binary_form(const dg_reader *reader) {
    for (const dg_form *const *form = reader->forms; *form; form++)
        if ((*form)->is_binary && is_candidate(reader, *form))
            return true;
    return false;
}
