/* The table of settings, and how each takes its value. The options, the level file, Python's
 * keywords and the page's fields all come here, so they cannot differ. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "read/reader.h"

static const dg_syntax plain_numbers = {.decimal_mark = '.'};

static dungeon_status refuse(const dg_settings *s, dg_setting_id id, dg_text value,
                             const char *wanted, dungeon_error *error) {
    return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "%s is `%s`, but must be %s",
                   dg_remedy(s->spell, dg_all_settings[id].name, NULL).text, dg_quoted(value).text,
                   wanted);
}

/* ---- Numbers and choices ---- */

/* Takes 12, and also 12.0 and 1e3 as a cell does. */
static bool parse_whole(dg_text text, int64_t *number) {
    const dg_words digits = dg_quoted(text);
    dg_decimal decimal;
    char *end;
    errno = 0;
    *number = strtoll(digits.text, &end, 10);
    if (!errno && end > digits.text && !*end)
        return true;
    return dg_parse_decimal(&plain_numbers, text, &decimal, NULL) == DG_CELL &&
           dg_decimal_to_integer(&decimal, number);
}

static bool is_in_range(dg_setting_id id, int64_t number) {
    return number >= dg_all_settings[id].least && number <= dg_all_settings[id].most;
}

static dungeon_status parse_number(dg_settings *s, dg_setting_id id, dg_text value,
                                   dungeon_error *error) {
    const dg_setting *row = &dg_all_settings[id];
    if (parse_whole(value, &s->numbers[id]) && is_in_range(id, s->numbers[id]))
        return DUNGEON_OK;
    const dg_words wanted =
        dg_words_of("a whole number from %" PRId64 " to %" PRId64, row->least, row->most);
    return refuse(s, id, value, wanted.text, error);
}

static dungeon_status parse_cap(dg_settings *s, dg_setting_id id, dg_text value,
                                dungeon_error *error) {
    s->numbers[id] = DUNGEON_INFINITE;
    return dg_is_any(value, "none inf") ? DUNGEON_OK : parse_number(s, id, value, error);
}

/* A choice that is a number, such as 4, may be written as any number is. */
static dungeon_status parse_choice(dg_settings *s, dg_setting_id id, dg_text value,
                                   dungeon_error *error) {
    dg_names *const choices = dg_all_settings[id].choices;
    int64_t number;
    const dg_words word =
        parse_whole(value, &number) ? dg_words_of("%" PRId64, number) : dg_quoted(value);
    for (size_t i = 0; choices(i); i++) {
        s->numbers[id] = (int64_t)i;
        if (dg_is_any(dg_text_of(word.text), choices(i)))
            return DUNGEON_OK;
    }
    return refuse(s, id, value, dg_words_of("one of: %s", dg_join(choices, ", ").text).text, error);
}

/* A form has other names too, such as csv. */
static dungeon_status parse_format(dg_settings *s, dg_setting_id id, dg_text value,
                                   dungeon_error *error) {
    static const char *const aliases[][2] = {
        {"json", "literal"}, {"csv tsv", "table"}, {"asc", "esri"}};
    for (size_t i = 0; i < DG_COUNT(aliases); i++)
        if (dg_is_any(value, aliases[i][0]))
            value = dg_text_of(aliases[i][1]);
    return parse_choice(s, id, value, error);
}

static dungeon_status parse_switch(dg_settings *s, dg_setting_id id, dg_text value,
                                   dungeon_error *error) {
    const char *name = dg_all_settings[id].name;
    const bool is_on = !dg_length(value) || dg_is_any(value, "yes true 1");
    if (!is_on && !dg_is_any(value, "no false 0"))
        return refuse(s, id, value, "yes or no", error);
    if (dg_is_given(s, id) && s->numbers[id] != is_on)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "%s and %s contradict each other",
                       dg_remedy(s->spell, name, "yes").text, dg_remedy(s->spell, name, "no").text);
    s->numbers[id] = is_on;
    return DUNGEON_OK;
}

/* ---- Places ---- */

/* A number below 0 counts from the end: it wraps round, so that -1 is DUNGEON_LAST. */
static bool take_index(dg_text *text, size_t *index) {
    int64_t number;
    if (!parse_whole(dg_take_word(text, ",;"), &number))
        return false;
    *index = (size_t)number;
    *text = dg_skip_space(*text);
    return number >= -DUNGEON_MAX_SIDE && number < DUNGEON_MAX_SIDE;
}

/* Each place is ROW,COL, with any spaces around the comma. */
static dungeon_status parse_places(dg_settings *s, dg_setting_id id, dg_text value,
                                   dungeon_error *error) {
    dg_text rest = value;
    dungeon_place place;
    s->numbers[id] = 0;
    if (id == DG_SET_TO && dg_is_any(value, "none")) {
        dg_spool_cut(&s->lists[id], 0);
        return DUNGEON_OK;
    }
    while (dg_peek_char(rest) != ',' && take_index(&rest, &place.row) &&
           dg_peek_char(rest) == ',' && take_index(&rest, &place.col)) {
        s->numbers[id]++;
        DG_TRY(dg_spool_append(&s->lists[id], &place, sizeof place, error));
        if (!dg_length(rest))
            return DUNGEON_OK;
    }
    return refuse(s, id, value, "ROW,COL, counted from 0, such as 2,1", error);
}

/* ---- Texts ---- */

/* Several values become one string, with a line for each. */
static dungeon_status keep_text(dg_settings *s, dg_setting_id id, dg_text value,
                                dungeon_error *error) {
    dg_spool *list = &s->lists[id];
    if (list->used && dg_all_settings[id].may_repeat)
        list->buffer[list->used - 1] = '\n';
    else
        dg_spool_cut(list, 0);
    DG_TRY(dg_spool_append(list, value.at, dg_length(value), error));
    return dg_spool_append(list, "", 1, error);
}

static dungeon_status parse_name(dg_settings *s, dg_setting_id id, dg_text value,
                                 dungeon_error *error) {
    dg_words name;
    dg_make_printable(value, name.text, sizeof name.text);
    return keep_text(s, id, dg_text_of(name.text), error);
}

static dungeon_status parse_scale(dg_settings *s, dg_setting_id id, dg_text value,
                                  dungeon_error *error) {
    dg_decimal scale;
    bool is_good = dg_parse_decimal(&plain_numbers, value, &scale, NULL) == DG_CELL &&
                   scale.count && scale.exponent >= -18;
    for (s->divisor = 1; is_good && scale.exponent < 0; scale.exponent++)
        s->divisor *= 10;
    is_good = is_good && dg_decimal_to_integer(&scale, &s->numbers[id]);
    return is_good
               ? keep_text(s, id, value, error)
               : refuse(s, id, value,
                        "a number other than 0 of up to 18 digits, such as 100, -1 or 0.5", error);
}

static dungeon_status parse_walls(dg_settings *s, dg_setting_id id, dg_text value,
                                  dungeon_error *error) {
    dg_text rest = value, word = dg_take_word(&rest, "");
    dg_decimal wall;
    do {
        if (dg_parse_decimal(&plain_numbers, word, &wall, NULL) == DG_CELL)
            s->numbers[id]++;
        else if (!dg_is_wall_word(word))
            return refuse(s, id, word, "a number; X, #, null and nan are always walls", error);
    } while (dg_length(word = dg_take_word(&rest, "")));
    if (s->numbers[id] > DG_MOST_WALLS)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "there are more than %d wall values",
                       DG_MOST_WALLS);
    return keep_text(s, id, value, error);
}

/* ---- The table ---- */

static const char *directions_name(size_t index) {
    return index < 3 ? (const char *[]){"2", "4", "8"}[index] : NULL;
}

static const char *repeat_name(size_t repeat) {
    return repeat <= DUNGEON_REPEAT_ALL ? (const char *[]){"none", "losses", "all"}[repeat] : NULL;
}

static const char *format_name(size_t format) {
    static const char *const names[] = {"auto", "literal", "table", "judge", "npy", "esri", "map"};
    return format < DG_COUNT(names) ? names[format] : NULL;
}

static const char *decimal_name(size_t is_comma) {
    return is_comma < 2 ? (const char *[]){"point", "comma"}[is_comma] : NULL;
}

const dg_setting dg_all_settings[DG_SETTING_COUNT] = {
    [DG_SET_FROM] = {.name = "from",
                     .value = "ROW,COL",
                     .help = "the start, counted from 0 (default: as marked, or 0,0)",
                     .parse = parse_places,
                     .may_repeat = true},
    [DG_SET_TO] = {.name = "to",
                   .value = "ROW,COL",
                   .help = "the goal, or none (default: as marked, or the last cell)",
                   .parse = parse_places,
                   .may_repeat = true},
    [DG_SET_NAME] = {.name = "name",
                     .value = "TEXT",
                     .help = "what to call the level (default: its title)",
                     .parse = parse_name},
    [DG_SET_LEGEND] = {.name = "legend",
                       .value = "TEXT|FILE",
                       .help = "what a map's symbols are, as in '@=start >=goal M=-8'",
                       .parse = keep_text, /* the reader parses it, as the scale applies to it */
                       .is_for_reading = true,
                       .may_repeat = true},
    [DG_SET_WALL] = {.name = "wall",
                     .value = "VALUE",
                     .help = "such cells are walls, as X and nan are",
                     .parse = parse_walls,
                     .is_for_reading = true,
                     .may_repeat = true},
    [DG_SET_SCALE] = {.name = "scale",
                      .value = "K",
                      .help = "multiply cells by K and round down",
                      .parse = parse_scale,
                      .is_for_reading = true},
    [DG_SET_FLOOR] = {.name = "floor",
                      .value = "N",
                      .help = "health is never below N (default 1)",
                      .parse = parse_number,
                      .least = -DUNGEON_MAX_CELL,
                      .most = DUNGEON_MAX_CELL},
    [DG_SET_CAP] = {.name = "cap",
                    .value = "N",
                    .help = "health is never above N; gains beyond it are lost (default none)",
                    .parse = parse_cap,
                    .least = -DUNGEON_MAX_CELL,
                    .most = INT64_MAX},
    [DG_SET_HEALTH] = {.name = "health",
                       .value = "N",
                       .help = "what the player starts with, up to the cap",
                       .parse = parse_number,
                       .least = -DUNGEON_MAX_CELL,
                       .most = INT64_MAX / 2},
    [DG_SET_DIRECTIONS] = {.name = "directions",
                           .value = "N",
                           .help = "towards the goal, any way (a map's default), or diagonally too",
                           .parse = parse_choice,
                           .choices = directions_name},
    [DG_SET_REPEAT] = {.name = "repeat",
                       .value = "WHAT",
                       .help = "what acts again when he comes back (default none)",
                       .parse = parse_choice,
                       .choices = repeat_name},
    [DG_SET_STEP] = {.name = "step",
                     .value = "N",
                     .help = "each move costs N health (default 0)",
                     .parse = parse_number,
                     .most = DUNGEON_MAX_CELL},
    [DG_SET_EFFORT] = {.name = "effort",
                       .value = "N",
                       .help = "search at most N states (default " DG_QUOTE(DG_DEFAULT_EFFORT) ")",
                       .parse = parse_number,
                       .least = 1,
                       .most = INT64_MAX},
    [DG_SET_FORMAT] = {.name = "format",
                       .value = "NAME",
                       .help = "the input's form",
                       .parse = parse_format,
                       .choices = format_name,
                       .is_for_reading = true},
    [DG_SET_DECIMAL] = {.name = "decimal",
                        .value = "MARK",
                        .help = "what begins a fraction in a table",
                        .parse = parse_choice,
                        .choices = decimal_name,
                        .is_for_reading = true},
    [DG_SET_HEADER] = {.name = "header",
                       .help = "skip a table's first row",
                       .parse = parse_switch,
                       .is_for_reading = true},
    [DG_SET_INDEX] = {.name = "index",
                      .help = "skip a table's first column",
                      .parse = parse_switch,
                      .is_for_reading = true},
    [DG_SET_JOIN] = {.name = "join",
                     .help = "make one level of an LDtk world",
                     .parse = parse_switch,
                     .is_for_reading = true},
};

const char *dg_setting_name(size_t id) {
    return id < DG_SETTING_COUNT ? dg_all_settings[id].name : NULL;
}

dg_setting_id dg_find_setting(dg_text name) {
    const bool is_denied = dg_starts_with(name, "no-");
    dg_setting_id id = 0;
    name.at += is_denied ? strlen("no-") : 0;
    while (id < DG_SETTING_COUNT && !dg_is_any(name, dg_setting_name(id)))
        id++;
    return id < DG_SETTING_COUNT && is_denied && dg_all_settings[id].value ? DG_SETTING_COUNT : id;
}

dungeon_status dg_set(dg_settings *s, dg_text name, dg_text value, dungeon_error *error) {
    const dg_setting_id id = dg_find_setting(name);
    if (id == DG_SETTING_COUNT)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "`%s` is no setting; those are %s",
                       dg_quoted(name).text, dg_join(dg_setting_name, ", ").text);
    if (dg_starts_with(name, "no-") && dg_length(value))
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "%s takes no value", dg_quoted(name).text);
    if (dg_starts_with(name, "no-"))
        value = dg_text_of("no");
    DG_TRY(dg_all_settings[id].parse(s, id, id == DG_SET_LEGEND ? value : dg_trim(value), error));
    s->given |= 1U << id;
    return DUNGEON_OK;
}

dungeon_status dg_set_number(dg_settings *s, dg_setting_id id, int64_t number,
                             dungeon_error *error) {
    if (!dg_all_settings[id].most || !is_in_range(id, number))
        return dg_set(s, dg_text_of(dg_setting_name(id)),
                      dg_text_of(dg_words_of("%" PRId64, number).text), error);
    s->numbers[id] = number;
    s->given |= 1U << id;
    return DUNGEON_OK;
}

dungeon_status dg_set_place(dg_settings *s, dg_setting_id id, int64_t row, int64_t col,
                            dungeon_error *error) {
    if (DG_MIN(row, col) < -DUNGEON_MAX_SIDE || DG_MAX(row, col) >= DUNGEON_MAX_SIDE)
        return dg_set(s, dg_text_of(dg_setting_name(id)),
                      dg_text_of(dg_words_of("%" PRId64 ",%" PRId64, row, col).text), error);
    s->numbers[id] = 1;
    s->given |= 1U << id;
    return dg_spool_append(&s->lists[id], &(dungeon_place){(size_t)row, (size_t)col},
                           sizeof(dungeon_place), error);
}

static void put_places(FILE *out, const dg_spool *list) {
    const dungeon_place *places = DG_ITEMS(*list, dungeon_place);
    for (size_t i = 0; i < DG_ITEM_COUNT(*list, dungeon_place); i++)
        fprintf(out, "%c%td,%td", i ? ' ' : '"', (ptrdiff_t)places[i].row,
                (ptrdiff_t)places[i].col);
    fputs(list->used ? "\"" : "\"none\"", out);
}

void dg_put_how_read(dg_json *json, const dungeon_input *input) {
    const dg_settings *s = &input->file;
    dg_json_string(json, "decimal", decimal_name(input->has_decimal_comma));
    dg_json_open(json, "file", '{');
    for (dg_setting_id id = 0; id < DG_SETTING_COUNT; id++) {
        const dg_setting *row = &dg_all_settings[id];
        const int64_t number = s->numbers[id];
        if (!dg_is_given(s, id))
            continue;
        if (row->parse == parse_places)
            put_places(dg_json_value(json, row->name), &s->lists[id]);
        else if (id <= DG_LAST_LISTED_SETTING)
            dg_json_string(json, row->name, s->lists[id].buffer);
        else if (row->choices)
            dg_json_string(json, row->name, row->choices((size_t)number));
        else if (!row->value)
            dg_json_string(json, row->name, number ? "yes" : "no");
        else if (id == DG_SET_CAP && number == DUNGEON_INFINITE)
            dg_json_string(json, row->name, "none");
        else
            dg_json_string(json, row->name, dg_words_of("%" PRId64, number).text);
    }
    dg_json_close(json, '}');
}

static dungeon_choice choice_of(const dg_settings *s, dg_setting_id id) {
    return !dg_is_given(s, id) ? DUNGEON_GUESS : s->numbers[id] ? DUNGEON_YES : DUNGEON_NO;
}

dungeon_read_options dg_reading_of(const dg_settings *s) {
    dungeon_read_options options = dungeon_read_defaults();
    options.format = (dungeon_format)s->numbers[DG_SET_FORMAT];
    options.header = choice_of(s, DG_SET_HEADER);
    options.index = choice_of(s, DG_SET_INDEX);
    options.decimal_comma = choice_of(s, DG_SET_DECIMAL);
    options.scale = s->lists[DG_SET_SCALE].buffer;
    options.wall = s->lists[DG_SET_WALL].buffer;
    options.legend = s->lists[DG_SET_LEGEND].buffer;
    options.spell = s->spell;
    return options;
}

void dg_free_settings(dg_settings *s) {
    for (size_t i = 0; i < DG_COUNT(s->lists); i++)
        if (s->lists[i].buffer)
            dg_spool_free(&s->lists[i]);
}
