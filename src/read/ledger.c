/* Keeps the account of an input, and words the notes on what was skipped. */
#include <stdio.h>

#include "read/reader.h"

enum { MOST_QUOTED = 3 }; /* notes for one reason */

/* A skip that could change the answer or the coordinates has one of these. The rest are silent. */
static const struct {
    const char *quoted_as; /* the first few are quoted, as this */
    const char *once;      /* or only the first is told of, after its line */
} notes[DG_REASONS] = {
    [DG_AS_HEADER].quoted_as = "a header",
    [DG_AS_TITLE].quoted_as = "a title",
    [DG_AS_COMMENT].quoted_as = "a comment",
    [DG_AS_FOOTER].quoted_as = "a footer",
    [DG_AS_REMARK].once = "has words right of its cells; all such were skipped as remarks",
    [DG_AS_INDEX].once = "the first column was skipped as an index",
    [DG_AS_EMPTY_ROW].once = "is a row of empty cells; such rows were skipped, and are not counted",
    [DG_AS_EMPTY_COLUMN].once = "the empty columns on the left were skipped, and are not counted",
    [DG_AS_GAP].once = "is blank; the rows above and below it were read as one grid",
    [DG_AS_DIVIDER].once = "was skipped; the rows above and below it were read as one grid",
    [DG_AS_RULE].once = "was skipped as Markdown's line under a header; write X for walls there",
    [DG_AS_BORDER].once = "and those like it were skipped as borders; write X for walls",
    [DG_AS_GUESSED_SIZE].once = "was read as the size of the grid"};

static void refuse_later(dg_reader *reader, const char *place, const char *why, dg_text quote) {
    if (reader->ledger.doubted)
        return;
    reader->ledger.doubted = place;
    snprintf(reader->ledger.doubt.text, sizeof reader->ledger.doubt.text, "`%s` %s",
             dg_quoted(quote).text, why);
}

void dg_account_for(dg_reader *reader, dg_text stretch) {
    dg_ledger *ledger = &reader->ledger;
    for (const char *at = ledger->accounted; at < stretch.at && !ledger->doubted; at++)
        if (dg_is_digit((uint32_t)*at) || dg_is_letter((uint32_t)*at))
            refuse_later(reader, at, "is neither a cell nor anything that may be skipped",
                         dg_take_word(&(dg_text){at, reader->text.end}, ",;"));
    ledger->accounted = DG_MAX(ledger->accounted, stretch.end);
}

static void tell(dg_reader *reader, dg_text stretch, dg_reason reason) {
    const size_t earlier = reader->ledger.skips[reason]++;
    const char *const kind = notes[reason].quoted_as, *const once = notes[reason].once;
    if (earlier > (kind ? MOST_QUOTED : 0) || (!kind && !once))
        return;
    const size_t line = dg_line_of(reader, stretch.at);
    const bool may_part_grids = reason == DG_AS_GAP || reason == DG_AS_DIVIDER;
    if (kind && earlier < MOST_QUOTED)
        dg_note(reader, "line %zu was skipped as %s: %s", line, kind,
                dg_quoted(dg_trim(stretch)).text);
    else if (kind)
        dg_note(reader, "line %zu was skipped as %s too; later ones are not listed", line, kind);
    else if (reason == DG_AS_INDEX)
        dg_note(reader, "%s; %s reads it as cells", once, DG_REMEDY(reader, "index", "no"));
    else if (reason == DG_AS_EMPTY_COLUMN)
        dg_note(reader, "%s", once);
    else if (may_part_grids && !dg_is_half_of_line_end(stretch, reader->text.end))
        dg_doubt(reader, stretch.at, "line %zu %s", line, once);
    else
        dg_note(reader, "line %zu %s", line, once);
}

static void record(dg_reader *reader, dg_text stretch, dg_reason reason) {
    const dg_ledger *ledger = &reader->ledger;
    if (ledger->on_skip)
        ledger->on_skip(ledger->context, (size_t)(stretch.at - reader->text.at),
                        (size_t)(stretch.end - reader->text.at), reason);
    tell(reader, stretch, reason);
    const bool is_lines = notes[reason].quoted_as || reason == DG_AS_SURROUNDINGS;
    const bool is_guessed = reader->options.format == DUNGEON_FORMAT_AUTO && !dg_is_stored(reader);
    const char *drawn = is_lines && is_guessed ? dg_find_drawn_line(reader, stretch) : NULL;
    if (drawn)
        refuse_later(reader, drawn,
                     "looks like a row of a map, and so cannot be skipped; give that map a file of "
                     "its own, or delete it",
                     dg_take_line(&(dg_text){drawn, stretch.end}));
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
    const dg_ledger *ledger = &reader->ledger;
    return ledger->doubted ? DG_REFUSE(reader, ledger->doubted, "%s", ledger->doubt.text)
                           : DUNGEON_OK;
}
