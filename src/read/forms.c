/* The table of forms, and the choice among them. */
#include "read/reader.h"

const dg_form *const dg_forms[] = {&dg_npy_form, &dg_foreign_form, &dg_esri_form, &dg_html_form,
                                   &dg_latex_form, &dg_drawing_form, &dg_comment_form,
                                   &dg_literal_form, &dg_judge_form,
                                   /* This takes whatever is left. */
                                   &dg_table_form, NULL};

static bool is_candidate(const dg_reader *reader, const dg_form *form) {
    if (reader->options.format != DUNGEON_FORMAT_AUTO)
        return reader->options.format == form->format &&
               (!form->is_variant || form->claims(reader));
    return !form->claims || form->claims(reader);
}

dungeon_status dg_read_in_some_form(dg_reader *reader) {
    const dg_syntax syntax = reader->syntax;
    if (!dg_length(dg_skip_space(reader->text)))
        return DG_FAIL(reader->error, DUNGEON_BAD_INPUT, "there is no grid: the input is empty");
    for (const dg_form *const *form = reader->forms;; form++) {
        if (!is_candidate(reader, *form))
            continue;
        const dungeon_status status = (*form)->read(reader);
        if (!reader->is_declined || reader->has_enough || reader->earlier_grids) {
            DG_TRY(status);
            dg_account_for(reader, (dg_text){reader->text.end, reader->text.end});
            return dg_check_ledger(reader);
        }
        dg_start_over(reader);
        reader->syntax = syntax;
    }
}

bool dg_is_binary_form(const dg_reader *reader) {
    for (const dg_form *const *form = reader->forms; *form; form++)
        if ((*form)->is_binary && is_candidate(reader, *form))
            return true;
    return false;
}
