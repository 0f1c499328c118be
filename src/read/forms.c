/* The table of forms, and the choice among them. */
#include "read/reader.h"

/* The last takes whatever is left. */
const dg_form *const dg_forms[] = {&dg_npy_form,
                                   &dg_foreign_form,
                                   &dg_esri_form,
                                   &dg_html_form,
                                   &dg_latex_form,
                                   &dg_drawing_form,
                                   &dg_comment_form,
                                   &dg_literal_form,
                                   &dg_judge_form,
                                   &dg_table_form,
                                   NULL};

const char *dg_format_name(size_t format) {
    for (const dg_form *const *form = dg_forms; *form; form++)
        if ((*form)->name && (*form)->format == format)
            return (*form)->name;
    return format == DUNGEON_FORMAT_AUTO ? "auto" : NULL;
}

bool dg_format_named(const char *name, dungeon_format *format) {
    *format = DUNGEON_FORMAT_AUTO;
    for (const dg_form *const *form = dg_forms; *form; form++)
        if ((*form)->name &&
            (!strcmp(name, (*form)->name) || dg_is_any(dg_text_of(name), (*form)->other_names)))
            *format = (*form)->format;
    return *format != DUNGEON_FORMAT_AUTO || !strcmp(name, "auto");
}

static bool is_candidate(const dg_reader *reader, const dg_form *form) {
    if (reader->options.format != DUNGEON_FORMAT_AUTO)
        return reader->options.format == form->format && (form->name || form->claims(reader));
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
