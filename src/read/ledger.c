/* Keeps the account of an input, and words the notes on what was skipped. */
#include "read/reader.h"

enum { MOST_QUOTED = 3 }; /* notes for one reason */

/* A skip that could change the answer or the coordinates has one of these. The rest are silent. */
static const struct {
    const char *quoted_as; /* the first few are quoted, as this */
    const char *once;      /* or only the first is told of */
    bool names_line;
    const char *switch_off; /* NULL, or the option that reads it as cells when it is off */
} notes[DG_REASONS] = {
    [DG_AS_HEADER] = {.quoted_as = "a header"},
    [DG_AS_TITLE] = {.quoted_as = "a title"},
    [DG_AS_COMMENT] = {.quoted_as = "a comment"},
    [DG_AS_FOOTER] = {.quoted_as = "a footer"},
    [DG_AS_REMARK] = {.once = "has words right of its cells; all such were skipped as remarks",
                      .names_line = true},
    [DG_AS_INDEX] = {.once = "the first column was skipped as an index", .switch_off = "index"},
    [DG_AS_EMPTY_ROW] = {.once =
                             "is a row of empty cells; such rows were skipped, and are not counted",
                         .names_line = true},
    [DG_AS_EMPTY_COLUMN] = {.once =
                                "the empty columns on the left were skipped, and are not counted"},
    [DG_AS_GAP] = {.once = "is blank; the rows above and below it were read as one grid",
                   .names_line = true},
    [DG_AS_DIVIDER] = {.once = "was skipped; the rows above and below it were read as one grid",
                       .names_line = true},
    [DG_AS_RULE] = {.once =
                        "was skipped as Markdown's line under a header; write X for walls there",
                    .names_line = true},
    [DG_AS_BORDER] = {.once = "and those like it were skipped as borders; write X for walls",
                      .names_line = true},
    [DG_AS_GUESSED_SIZE] = {.once = "was read as the size of the grid", .names_line = true},
};

void dg_account_for(dg_reader *reader, dg_text stretch) {
    dg_ledger *ledger = &reader->ledger;
    for (const char *at = ledger->accounted; at < stretch.at && !ledger->unexplained; at++)
        if (dg_is_digit((uint32_t)*at) || dg_is_letter((uint32_t)*at))
            ledger->unexplained = at;
    ledger->accounted = DG_MAX(ledger->accounted, stretch.end);
}

static void record(dg_reader *reader, dg_text stretch, dg_reason reason) {
    dg_ledger *ledger = &reader->ledger;
    const size_t earlier = ledger->skips[reason]++;
    const char *const kind = notes[reason].quoted_as;
    if (ledger->on_skip)
        ledger->on_skip(ledger->context, (size_t)(stretch.at - reader->text.at),
                        (size_t)(stretch.end - reader->text.at), reason);
    if (kind && earlier < MOST_QUOTED)
        dg_note(reader, "line %zu was skipped as %s: %s", dg_line_of(reader, stretch.at), kind,
                dg_quoted(dg_trim(stretch)).text);
    else if (kind && earlier == MOST_QUOTED)
        dg_note(reader, "line %zu was skipped as %s too; later ones are not listed",
                dg_line_of(reader, stretch.at), kind);
    else if (notes[reason].once && !earlier && notes[reason].names_line)
        dg_note(reader, "line %zu %s", dg_line_of(reader, stretch.at), notes[reason].once);
    else if (notes[reason].switch_off && !earlier)
        dg_note(reader, "%s; %s reads it as cells", notes[reason].once,
                DG_REMEDY(reader, notes[reason].switch_off, "no"));
    else if (notes[reason].once && !earlier)
        dg_note(reader, "%s", notes[reason].once);
}

void dg_skip(dg_reader *reader, dg_text stretch, dg_reason reason) {
    dg_account_for(reader, stretch);
    record(reader, stretch, reason);
}

void dg_skip_to(dg_reader *reader, const char *end, dg_reason reason) {
    if (end > reader->ledger.accounted)
        dg_skip(reader, (dg_text){reader->ledger.accounted, end}, reason);
}

dungeon_status dg_begin_unwrapping(dg_reader *reader) {
    const size_t size = dg_length(reader->text);
    DG_TRY(dg_spool_append(&reader->unwrapped, reader->text.at, size, reader->error));
    reader->original = reader->text.at;
    reader->text = (dg_text){reader->unwrapped.buffer, reader->unwrapped.buffer + size};
    dg_start_over(reader);
    return DUNGEON_OK;
}

void dg_blank(dg_reader *reader, dg_text markup, char last) {
    char *at = reader->unwrapped.buffer + (markup.at - reader->text.at);
    record(reader, markup, DG_AS_MARKUP);
    memset(at, ' ', dg_length(markup));
    at[dg_length(markup) - 1] = last;
}

dungeon_status dg_check_ledger(const dg_reader *reader) {
    dg_text rest = {reader->ledger.unexplained, reader->text.end};
    if (!rest.at)
        return DUNGEON_OK;
    return DG_REFUSE(reader, reader->ledger.unexplained,
                     "`%s` is neither a cell nor anything that may be skipped",
                     dg_quoted(dg_take_word(&rest, ",;")).text);
}
