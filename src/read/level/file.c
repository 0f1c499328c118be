/* The level file: a first line, a line for each rule or reading option, the word map, and then any
 * text input. docs/input.md describes it. */
#include <inttypes.h>

#include "read/reader.h"

#define BAD(...) DG_FAIL(h->reader->error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

enum { VERSION = 2 };

typedef struct header {
    dg_reader *reader;
    dg_file_rules *file;
    dungeon_read_options given; /* by the caller, and so overruling the file */
    const struct setting *setting;
    uint32_t seen; /* a bit for each of the settings */
} header;

typedef struct setting {
    const char *name;
    dungeon_status (*set)(header *h, dg_text value);
    bool is_switch, may_repeat;
} setting;

static dungeon_status get_integer(const header *h, dg_text value, int64_t least, int64_t most,
                                  int64_t *number) {
    dg_decimal decimal;
    const dg_syntax plain = {.decimal_mark = '.'};
    if (dg_parse_decimal(&plain, value, &decimal, NULL) == DG_CELL &&
        dg_decimal_to_integer(&decimal, number) && *number >= least && *number <= most)
        return DUNGEON_OK;
    return BAD("%s is `%s`, but must be a whole number%s", h->setting->name, dg_quoted(value).text,
               most == INT64_MAX ? least == 1 ? " above 0" : ""
                                 : dg_words_of(" from %" PRId64 " to %" PRId64, least, most).text);
}

static dungeon_status get_choice(const header *h, dg_text value, dg_names *names, size_t *index) {
    for (*index = 0; names(*index); ++*index)
        if (dg_is_any(value, names(*index)))
            return DUNGEON_OK;
    return BAD("%s is `%s`, but must be one of: %s", h->setting->name, dg_quoted(value).text,
               dg_join(names, ", ").text);
}

static dungeon_status set_floor(header *h, dg_text value) {
    return get_integer(h, value, -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL, &h->file->rules.floor);
}

static dungeon_status set_cap(header *h, dg_text value) {
    return get_integer(h, value, INT64_MIN, INT64_MAX, &h->file->rules.cap);
}

static dungeon_status set_step(header *h, dg_text value) {
    return get_integer(h, value, 0, DUNGEON_MAX_CELL, &h->file->rules.step);
}

static dungeon_status set_effort(header *h, dg_text value) {
    int64_t effort = 0;
    DG_TRY(get_integer(h, value, 1, INT64_MAX, &effort));
    h->file->effort = (uint64_t)effort;
    return DUNGEON_OK;
}

static dungeon_status set_directions(header *h, dg_text value) {
    size_t index;
    DG_TRY(get_choice(h, value, dg_directions_name, &index));
    h->file->rules.directions = 2U << index;
    return DUNGEON_OK;
}

static dungeon_status set_repeat(header *h, dg_text value) {
    size_t index;
    DG_TRY(get_choice(h, value, dg_repeat_name, &index));
    h->file->rules.repeat = (dungeon_repeat)index;
    return DUNGEON_OK;
}

static bool parse_index(dg_text text, size_t *index) {
    *index = 0;
    return dg_is_any(dg_trim(text), "0") || dg_parse_side(dg_trim(text), index);
}

static dungeon_status add_end(header *h, dg_text value) {
    const char *comma = memchr(value.at, ',', dg_length(value));
    dungeon_place place;
    if (!comma || !parse_index((dg_text){value.at, comma}, &place.row) ||
        !parse_index((dg_text){comma + 1, value.end}, &place.col))
        return BAD("%s is `%s`, but must be ROW,COL, counted from 0, such as 2,1", h->setting->name,
                   dg_quoted(value).text);
    return dg_spool_append(&h->file->ends[strcmp(h->setting->name, "from") ? DG_GOAL : DG_START],
                           &place, sizeof place, h->reader->error);
}

static dungeon_status set_scale(header *h, dg_text value) {
    return h->given.scale ? DUNGEON_OK : dg_set_scale(h->reader, value);
}

static dungeon_status add_walls(header *h, dg_text values) {
    return h->given.wall ? DUNGEON_OK : dg_add_walls(h->reader, values);
}

static dungeon_status set_format(header *h, dg_text value) {
    dungeon_format format;
    if (!dg_format_named(dg_quoted(value).text, &format) || format == DUNGEON_FORMAT_NPY)
        return BAD("format is `%s`, but must name a form of text, such as table or map",
                   dg_quoted(value).text);
    h->reader->options.format = h->given.format ? h->given.format : format;
    return DUNGEON_OK;
}

static dungeon_status set_decimal(header *h, dg_text value) {
    size_t is_comma;
    DG_TRY(get_choice(h, value, dg_decimal_name, &is_comma));
    if (!h->given.decimal_comma)
        h->reader->options.decimal_comma = is_comma ? DUNGEON_YES : DUNGEON_NO;
    return DUNGEON_OK;
}

static dungeon_status set_switch(header *h, dg_text value) {
    const char *name = h->setting->name;
    const bool is_header = strstr(name, "header");
    dungeon_choice *choice = is_header ? &h->reader->options.header : &h->reader->options.index;
    (void)value;
    if (is_header ? h->given.header : h->given.index)
        return DUNGEON_OK;
    if (*choice)
        return BAD("%s contradicts an earlier line", name);
    *choice = strstr(name, "no-") ? DUNGEON_NO : DUNGEON_YES;
    return DUNGEON_OK;
}

/* The legend has no function here. It is parsed after all the others, as the scale applies to it.
 */
static const setting settings[] = {
    {.name = "directions", .set = set_directions},
    {.name = "floor", .set = set_floor},
    {.name = "cap", .set = set_cap},
    {.name = "repeat", .set = set_repeat},
    {.name = "step", .set = set_step},
    {.name = "effort", .set = set_effort},
    {.name = "from", .set = add_end, .may_repeat = true},
    {.name = "to", .set = add_end, .may_repeat = true},
    {.name = "legend", .may_repeat = true},
    {.name = "wall", .set = add_walls, .may_repeat = true},
    {.name = "scale", .set = set_scale},
    {.name = "format", .set = set_format},
    {.name = "decimal", .set = set_decimal},
    {.name = "header", .set = set_switch, .is_switch = true},
    {.name = "no-header", .set = set_switch, .is_switch = true},
    {.name = "index", .set = set_switch, .is_switch = true},
    {.name = "no-index", .set = set_switch, .is_switch = true},
};

static const char *setting_name(size_t index) {
    return index < DG_COUNT(settings) ? settings[index].name : NULL;
}

/* What a line holds before a comment, which begins with a # after a space. */
static dg_text without_comment(dg_text line) {
    for (const char *at = line.at; at + 1 < line.end; at++)
        if (dg_is_one_of((uint32_t)*at, " \t") && at[1] == '#')
            return dg_trim((dg_text){line.at, at});
    return dg_trim(line);
}

static dungeon_status take_setting(header *h, dg_text name, dg_text rest) {
    size_t index = 0;
    while (setting_name(index) && !dg_is_any(name, setting_name(index)))
        index++;
    if (!setting_name(index))
        return BAD("`%s` is no setting. Up to the line `map`, each line is one of these, and its "
                   "value: %s",
                   dg_quoted(name).text, dg_join(setting_name, ", ").text);
    const setting *s = h->setting = &settings[index];
    const dg_text value = s->set ? without_comment(rest) : dg_trim(rest);
    if (h->seen >> index & 1 && !s->may_repeat)
        return BAD("%s is given twice", s->name);
    h->seen |= 1U << index;
    if (s->is_switch == (dg_length(value) > 0))
        return BAD("%s takes %s value", s->name, s->is_switch ? "no" : "a");
    return s->set ? s->set(h, value) : DUNGEON_OK;
}

/* A fault in a line of the file is one of the input, and not of the caller's arguments. */
static dungeon_status at_place(const dg_reader *reader, dungeon_status status, const char *place) {
    return status == DUNGEON_BAD_ARGUMENT ? dg_blame(reader, place) : status;
}

/* Leaves the text after the line `map`. */
static dungeon_status take_settings(header *h, dg_text *text) {
    while (text->at < text->end) {
        dg_text line = dg_take_line(text);
        const dg_text name = dg_take_word(&line, "");
        if (!dg_length(name) || *name.at == '#')
            continue;
        if (!dg_is_any(name, "map"))
            DG_TRY(at_place(h->reader, take_setting(h, name, line), name.at));
        else if (dg_length(without_comment(line)))
            return DG_REFUSE(h->reader, dg_skip_space(line).at,
                             "`map` stands alone on its line, and the map follows below it");
        else
            return DUNGEON_OK;
    }
    return DG_REFUSE(h->reader, dg_trim(h->reader->text).end,
                     "the level file ends without the line `map`, and a map below it");
}

static dungeon_status parse_legend_lines(dg_reader *reader, dg_text lines) {
    while (lines.at < lines.end) {
        dg_text line = dg_take_line(&lines);
        if (!dg_is_any(dg_take_word(&line, ""), "legend"))
            continue;
        reader->legend.is_given = true;
        DG_TRY(at_place(reader, dg_parse_legend_line(reader, line, ""), dg_skip_space(line).at));
    }
    return DUNGEON_OK;
}

static dungeon_status check_version(dg_reader *reader, dg_text rest) {
    const dg_text word = without_comment(rest);
    size_t version;
    if (!dg_parse_side(word, &version))
        return DG_REFUSE(reader, word.at, "a level file begins with the line `dungeon level %d`",
                         VERSION);
    if (version > VERSION)
        return DG_REFUSE(reader, word.at,
                         "this level file is of version %zu, which needs a later release than "
                         "dungeon %s",
                         version, DUNGEON_VERSION);
    reader->is_version_1 = version == 1;
    return DUNGEON_OK;
}

/* "Dungeon level 3" may also be the title of a table or a map. Then numbers or symbols follow it,
 * and no setting. */
static bool has_settings(dg_text text) {
    for (text = dg_head_of(text, DG_HEAD_BYTES); text.at < text.end;) {
        dg_text line = dg_take_line(&text);
        const dg_text name = dg_take_word(&line, "");
        if (dg_is_any(name, "map legend directions floor cap repeat step effort scale"))
            return true;
    }
    return false;
}

static bool take_first_words(dg_text *line) {
    return dg_is_any(dg_take_word(line, ""), "dungeon") &&
           dg_is_any(dg_take_word(line, ""), "level");
}

/* Its settings would otherwise be skipped as titles. */
static dungeon_status refuse_late_start(const dg_reader *reader) {
    for (dg_text head = dg_head_of(reader->text, 1024); head.at < head.end;) {
        dg_text line = dg_take_line(&head);
        const char *const start = line.at;
        if (dg_is_letter(dg_peek_char(line)) && take_first_words(&line) &&
            has_settings((dg_text){head.at, reader->text.end}))
            return DG_REFUSE(reader, start,
                             "this line must be the first of a level file; move what stands above "
                             "it below, as comments");
    }
    return DUNGEON_OK;
}

static dungeon_status take_header(dg_reader *reader) {
    dg_text head = dg_skip_space(dg_head_of(reader->text, DG_MAX_TOKEN)),
            first = dg_take_line(&head);
    if (!take_first_words(&first))
        return refuse_late_start(reader);
    if (!has_settings((dg_text){head.at, reader->text.end}))
        return DUNGEON_OK;
    header h = {.reader = reader, .file = &reader->input->rules, .given = reader->options};
    dg_text body = {head.at, reader->text.end};
    h.file->are_given = true;
    h.file->rules = (dg_rules){.floor = 1, .cap = DUNGEON_INFINITE, .directions = 2};
    DG_TRY(check_version(reader, first));
    DG_TRY(take_settings(&h, &body));
    DG_TRY(parse_legend_lines(reader, (dg_text){head.at, body.at}));
    if (h.file->rules.repeat && h.file->rules.directions == 2)
        dg_note(reader, "the level file's `repeat` has no effect without `directions 4` or 8");
    reader->lines_above = dg_line_of(reader, body.at) - 1;
    reader->text = body;
    return DUNGEON_OK;
}

static dungeon_status parse_given_legend(dg_reader *reader, dg_text text) {
    for (size_t number = 1; text.at < text.end; number++) {
        const dg_text line = dg_take_line(&text);
        const bool is_alone = number == 1 && text.at == text.end;
        DG_TRY(dg_parse_legend_line(reader, line,
                                    is_alone ? "" : dg_words_of("line %zu of ", number).text));
    }
    return DUNGEON_OK;
}

dungeon_status dg_open_level(dg_reader *reader) {
    dg_legend *legend = &reader->legend;
    DG_TRY(take_header(reader));
    if (reader->options.legend)
        DG_TRY(parse_given_legend(reader, dg_text_of(reader->options.legend)));
    legend->is_insisted = reader->options.format == DUNGEON_FORMAT_MAP;
    legend->is_given |= legend->is_insisted || reader->options.legend;
    if (legend->is_insisted) /* which may be a drawing, or tiles in any form */
        reader->options.format = DUNGEON_FORMAT_AUTO;
    if (legend->is_given) { /* the scale was for its values, and not for tile numbers */
        reader->syntax.scale = 0;
        reader->syntax.divisor = 1;
    }
    return DUNGEON_OK;
}

void dg_give_file_rules(const dg_file_rules *file, dungeon_options *options,
                        dungeon_movement *movement) {
    if (!file->are_given)
        return;
    options->floor = file->rules.floor;
    options->cap = file->rules.cap;
    movement->directions = file->rules.directions;
    movement->repeat = file->rules.repeat;
    movement->step = file->rules.step;
    movement->effort = file->effort;
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        if (file->ends[end].used)
            dg_set_ends(movement, end, DG_ITEMS(file->ends[end], dungeon_place),
                        DG_ITEM_COUNT(file->ends[end], dungeon_place));
}
