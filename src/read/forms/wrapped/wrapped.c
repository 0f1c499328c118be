/* What the forms of wrapped tables share. */
#include "read/forms/wrapped/wrapped.h"

dungeon_status dg_read_wrapped(dg_reader *reader, const char *what, const char *place,
                               dungeon_status (*read_tables)(dg_reader *reader)) {
    const size_t line = dg_line_of(reader, place);
    if (reader->options.format == DUNGEON_FORMAT_AUTO && dg_literal_form.claims(reader)) {
        const dungeon_status status = dg_literal_form.read(reader);
        if (status == DUNGEON_OK)
            dg_doubt(reader, place, "%s on line %zu was skipped, since there is a grid in brackets",
                     what, line);
        if (status != DUNGEON_BAD_INPUT || reader->earlier_grids || dg_is_streaming(reader))
            return status;
        reader->syntax.code = reader->is_declined = false;
    }
    DG_TRY(dg_begin_unwrapping(reader));
    DG_TRY(read_tables(reader));
    dg_skip_to(reader, reader->text.end, DG_AS_SURROUNDINGS);
    if (!dg_grids_read(reader))
        return DG_FAIL(reader->error, DUNGEON_BAD_INPUT,
                       "there is no grid: %s on line %zu has no numbers", what, line);
    return DUNGEON_OK;
}

dungeon_status dg_read_blanked_table(dg_reader *reader, dg_text table) {
    char *minus = NULL; /* that markup has parted from its digits */
    if (!dg_has_any_byte(table, "0123456789"))
        return DUNGEON_OK;
    for (char *at = reader->unwrapped.buffer + (table.at - reader->text.at); at < table.end; at++) {
        if (minus && dg_is_digit((uint32_t)*at)) {
            *minus = ' ';
            at[-1] = '-';
        }
        minus = *at == '-' ? at : *at == ' ' ? minus : NULL;
    }
    dg_skip_to(reader, table.at, DG_AS_SURROUNDINGS);
    return dg_read_tables(reader, table, '\t');
}
