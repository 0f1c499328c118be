/* Takes the second and later of many small tables without sampling each. A table is *plain* if it
 * is one title and regular rows, of which dg_find_layout would have nothing to say. */
#include "read/fast/fast.h"
#include "read/forms/table/layout.h"

/* It counts the rows from 0 or 1, as far as the first two show. */
static bool may_have_index(dg_text rows) {
    int32_t first, second;
    dg_text rest = rows;
    if (!dg_field_integer(dg_take_word(&rest, ",;"), &first) || (first != 0 && first != 1))
        return false;
    dg_take_line(&rows);
    return rows.at == rows.end ||
           (dg_field_integer(dg_take_word(&rows, ",;"), &second) && second == first + 1);
}

/* Between commas a point can only begin a fraction, or end the number of a list's item. */
static bool has_plain_rows(const dg_layout *layout, dg_text rows) {
    const char *at = rows.at;
    if (layout->width < 2 || (layout->separator != ',' && memchr(rows.at, '.', dg_length(rows))))
        return false;
    while (*at != layout->separator && *at != '.' && at + 1 < rows.end)
        at++;
    return (layout->is_from_gen && *at != '.') ||
           (dg_starts_like_number(rows) && !may_have_index(rows));
}

static bool is_only_title(const dg_layout *layout, const dg_survey *line) {
    return !dg_is_filler(layout->title) &&
           (dg_is_comment(line, layout->width) ||
            (dg_is_prose(line, layout->width) &&
             (dg_numeric(line) || (dg_filled(line) == 1 && line->width + 1 < layout->width))));
}

/* What stands between the rows of two tables, cut at the title's first number, if it has one. */
typedef struct joint {
    dg_text before, after;
    dg_text title;
    size_t number;
} joint;

static joint cut_joint(const char *start, dg_text text) {
    joint j = {.title = dg_take_line(&text), .before = {start, start}};
    while (j.before.end < j.title.end && !dg_is_digit((uint32_t)*j.before.end))
        j.before.end++;
    for (j.after = (dg_text){j.before.end, text.at};
         j.after.at < j.title.end && dg_is_digit((uint32_t)*j.after.at);)
        j.after.at++;
    dg_parse_side((dg_text){j.before.end, j.after.at}, &j.number);
    return j;
}

static bool take_same(dg_text *text, dg_text same) {
    const bool is_same =
        dg_length(*text) >= dg_length(same) && !memcmp(text->at, same.at, dg_length(same));
    text->at += is_same ? dg_length(same) : 0;
    return is_same;
}

/* Whether the text begins with a joint that differs only in its number, and then a row. */
static bool repeats(const joint *last, dg_text text, joint *next) {
    *next = (joint){.before.at = text.at};
    if (!take_same(&text, last->before))
        return false;
    next->before.end = text.at;
    for (; text.at < text.end && dg_is_digit((uint32_t)*text.at) && next->number < 1 << 28;
         text.at++)
        next->number = next->number * 10 + (size_t)(*text.at - '0');
    next->after.at = text.at;
    if (!next->number != !last->number || !take_same(&text, last->after))
        return false;
    next->after.end = text.at;
    next->title = (dg_text){next->before.at + (last->title.at - last->before.at),
                            text.at - (last->after.end - last->title.end)};
    return dg_starts_like_number(text);
}

typedef struct series {
    dg_reader *reader;
    dg_layout layout;
    dg_small_grid grid;
    joint joint; /* before the table that is next */
    /* 0, or the width of tables between which such joints were found to be only a title. */
    size_t judged_width;
    dg_reason reason; /* for skipping such a title */
} series;

/* The long way to the next joint. It skips the title if the table is plain, and else leaves
 * *is_plain false. */
static dungeon_status judge_titles(series *s, dg_text rest, joint *next, bool *is_plain) {
    const dg_layout *layout = &s->layout;
    const dg_text after_rows = rest;
    const dg_survey title = dg_survey_line(s->joint.title, layout->separator);
    s->layout.title = dg_trim(s->joint.title);
    const dg_interval between = dg_take_interval(layout, &rest);
    *is_plain = between.title && rest.at < rest.end && is_only_title(layout, &title) &&
                !dg_length(dg_skip_space((dg_text){after_rows.at, between.title}));
    if (!*is_plain)
        return DUNGEON_OK;
    s->judged_width = repeats(&s->joint, after_rows, next) ? layout->width : 0;
    s->reason = dg_is_comment(&title, 0) ? DG_AS_COMMENT : DG_AS_TITLE;
    *next = cut_joint(after_rows.at, (dg_text){between.title, rest.end});
    if (!layout->is_from_gen)
        return dg_skip_lines(s->reader, layout, s->joint.title, DG_AS_TITLE, false);
    dg_skip(s->reader, s->joint.title, DG_AS_LABEL);
    return DUNGEON_OK;
}

/* The last table is never plain. */
static dungeon_status take_plain_table(series *s, bool *is_plain) {
    dg_reader *reader = s->reader;
    dg_layout *layout = &s->layout;
    const dg_row_shape shape = {.separator = layout->separator};
    DG_TRY(dg_parse_small_grid(reader, &shape, (dg_text){s->joint.after.end, reader->text.end},
                               &s->grid));
    const size_t number = dg_grids_read(reader) + 1;
    layout->width = s->grid.cols;
    layout->title = s->joint.title;
    layout->is_from_gen =
        s->joint.number == number &&
        ((layout->is_from_gen && s->judged_width) || dg_is_title_from_gen(layout->title, number));
    *is_plain = s->grid.rows && has_plain_rows(layout, s->grid.text);
    if (!*is_plain)
        return DUNGEON_OK;
    const dg_text rest = {s->grid.text.end, reader->text.end};
    joint next;
    if (s->judged_width && (s->judged_width == layout->width || layout->is_from_gen) &&
        repeats(&s->joint, rest, &next))
        dg_skip(reader, layout->title, layout->is_from_gen ? DG_AS_LABEL : s->reason);
    else
        DG_TRY(judge_titles(s, rest, &next, is_plain));
    if (!*is_plain)
        return DUNGEON_OK;
    s->joint = next;
    return dg_add_small_grid(reader, &shape, &s->grid);
}

dungeon_status dg_take_plain_tables(dg_reader *reader, char separator, dg_text *text) {
    const dungeon_read_options *options = &reader->options;
    if (!separator || separator == '|' || text->end != reader->text.end ||
        options->header == DUNGEON_YES || options->index == DUNGEON_YES)
        return DUNGEON_OK;
    reader->syntax.decimal_mark = options->decimal_comma == DUNGEON_YES ? ',' : '.';
    series s = {
        .reader = reader, .layout.separator = separator, .joint = cut_joint(text->at, *text)};
    for (bool is_plain = true; is_plain; text->at = s.joint.title.at)
        DG_TRY(take_plain_table(&s, &is_plain));
    return DUNGEON_OK;
}
