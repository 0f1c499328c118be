/* The level file: a first line, a line for each rule or reading option, the word map, and then any
 * text input. docs/input.md describes it. */
#include "read/reader.h"

#define BAD(...) DG_FAIL(error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

enum { VERSION = 2 };

/* What a line holds before a comment, which begins with a # after a space. */
static dg_text without_comment(dg_text line) {
    for (const char *at = line.at; at + 1 < line.end; at++)
        if (dg_is_one_of((uint32_t)*at, " \t") && at[1] == '#')
            return dg_trim((dg_text){line.at, at});
    return dg_trim(line);
}

static dungeon_status take_setting(dg_settings *file, dg_text name, dg_text rest,
                                   dungeon_error *error) {
    const dg_setting_id id = dg_find_setting(name);
    /* In a legend or a name, a # may be a symbol. */
    const bool keeps_hashes = id == DG_SET_LEGEND || id == DG_SET_NAME;
    const dg_text value = keeps_hashes ? dg_trim(rest) : without_comment(rest);
    if (id == DG_SETTING_COUNT)
        return BAD("`%s` is no setting. Up to the line `map`, each line begins with one of: %s",
                   dg_quoted(name).text, dg_join(dg_setting_name, ", ").text);
    const dg_setting *setting = &dg_all_settings[id];
    if (dg_is_given(file, id) && !setting->may_repeat)
        return BAD("%s is given twice", setting->name);
    if (setting->value && !dg_length(value))
        return BAD("%s takes a value", setting->name);
    if (file->version == 1 && (id == DG_SET_HEALTH || id == DG_SET_NAME))
        return BAD("%s takes the first line `dungeon level 2`", setting->name);
    DG_TRY(dg_set(file, name, value, error));
    if (id == DG_SET_FORMAT && file->numbers[id] == DUNGEON_FORMAT_NPY)
        return BAD("format is `npy`, but must name a form of text, such as table or map");
    return DUNGEON_OK;
}

/* Whether a line would be a good setting, if it stood above the map. */
static bool is_setting(dg_text line) {
    const dg_text name = dg_take_word(&line, "");
    const dg_setting_id id = dg_find_setting(name);
    if (id == DG_SETTING_COUNT)
        return false;
    if (id == DG_SET_LEGEND)
        return memchr(line.at, '=', dg_length(line));
    if (id == DG_SET_NAME && *name.at == 'N') /* as a title would begin */
        return false;
    DG_OWNED(dg_free_settings) dg_settings trial = {.version = VERSION};
    return take_setting(&trial, name, line, NULL) == DUNGEON_OK;
}

dungeon_status dg_check_for_late_setting(const dg_reader *reader) {
    if (!reader->input->file.version || dg_is_stored(reader))
        return DUNGEON_OK;
    for (dg_text rest = reader->text; rest.at < rest.end;) {
        const dg_text line = dg_trim(dg_take_line(&rest));
        if (is_setting(line))
            return DG_REFUSE(reader, line.at,
                             "this setting stands after the line `map`; move it above that, or "
                             "put a ; before it if it is a title");
    }
    return DUNGEON_OK;
}

/* A fault in a line of the file is one of the input, and not of the caller's arguments. */
static dungeon_status at_place(const dg_reader *reader, dungeon_status status, const char *place) {
    return status == DUNGEON_BAD_ARGUMENT ? dg_blame(reader, place) : status;
}

/* Leaves the text after the line `map`. */
static dungeon_status take_settings(dg_reader *reader, dg_text *text) {
    dg_settings *file = &reader->input->file;
    while (text->at < text->end) {
        dg_text line = dg_take_line(text);
        const dg_text name = dg_take_word(&line, "");
        if (!dg_length(name) || *name.at == '#')
            continue;
        if (!dg_is_any(name, "map"))
            DG_TRY(at_place(reader, take_setting(file, name, line, reader->error), name.at));
        else if (dg_length(without_comment(line)))
            return DG_REFUSE(reader, dg_skip_space(line).at,
                             "`map` stands alone on its line, and the map follows below it");
        else
            return DUNGEON_OK;
    }
    return DG_REFUSE(reader, dg_trim(reader->text).end,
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
    reader->input->file.version = (unsigned)version;
    return DUNGEON_OK;
}

/* "Dungeon level 3" may also be the title of a table or a map. Then numbers or symbols follow it,
 * and no setting. */
static bool has_settings(dg_text text) {
    for (text = dg_head_of(text, DG_HEAD_BYTES); text.at < text.end;) {
        dg_text line = dg_take_line(&text);
        const dg_text name = dg_take_word(&line, "");
        if (dg_is_any(name, "map legend directions floor cap health repeat step effort scale"))
            return true;
    }
    return false;
}

/* If the text is a level file, sets *lines to those between its first and the map. A first line
 * that comes too late is refused, as the settings below it would be skipped as titles. */
static dungeon_status take_header(dg_reader *reader, dg_text *lines) {
    for (dg_text head = dg_head_of(reader->text, 1024); head.at < head.end;) {
        const char *const start = head.at;
        dg_text line = dg_take_line(&head), body = {head.at, reader->text.end};
        const dg_text word = dg_take_word(&line, "");
        if (!dg_is_any(word, "dungeon") || !dg_is_any(dg_take_word(&line, ""), "level") ||
            !has_settings(body))
            continue;
        if (word.at == dg_skip_space(reader->text).at) {
            DG_TRY(check_version(reader, line));
            DG_TRY(take_settings(reader, &body));
            *lines = (dg_text){head.at, body.at};
            break;
        }
        if (word.at == start)
            return DG_REFUSE(reader, start,
                             "this line must be the first of a level file; move what stands above "
                             "it below, as comments");
    }
    return DUNGEON_OK;
}

/* The caller's options overrule the file's. */
static void adopt_file_options(dg_reader *reader) {
    const dungeon_read_options file = dg_reading_of(&reader->input->file);
    dungeon_read_options *own = &reader->options;
    own->format = own->format ? own->format : file.format;
    own->header = own->header ? own->header : file.header;
    own->index = own->index ? own->index : file.index;
    own->decimal_comma = own->decimal_comma ? own->decimal_comma : file.decimal_comma;
    own->scale = own->scale ? own->scale : file.scale;
    own->wall = own->wall ? own->wall : file.wall;
}

/* A caller of the library gives these as texts that nothing has checked yet. */
static dungeon_status take_scale_and_walls(dg_reader *reader) {
    const dungeon_read_options *options = &reader->options;
    dg_syntax *syntax = &reader->syntax;
    DG_OWNED(dg_free_settings) dg_settings checked = {.spell = options->spell, .divisor = 1};
    if (options->scale)
        DG_TRY(dg_set(&checked, dg_text_of("scale"), dg_text_of(options->scale), reader->error));
    if (options->wall)
        DG_TRY(dg_set(&checked, dg_text_of("wall"), dg_text_of(options->wall), reader->error));
    dg_text walls = dg_text_of(options->wall ? options->wall : "");
    for (dg_text word; dg_length(word = dg_take_word(&walls, ""));)
        if (dg_parse_decimal(syntax, word, &syntax->walls[syntax->wall_count], NULL) == DG_CELL)
            syntax->wall_count++;
    syntax->scale = checked.numbers[DG_SET_SCALE];
    syntax->divisor = checked.divisor;
    return DUNGEON_OK;
}

dungeon_status dg_open_level(dg_reader *reader) {
    dg_legend *legend = &reader->legend;
    dg_text header = {reader->text.at, reader->text.at};
    DG_TRY(take_header(reader, &header));
    adopt_file_options(reader);
    DG_TRY(take_scale_and_walls(reader));
    DG_TRY(parse_legend_lines(reader, header));
    reader->lines_above = dg_line_of(reader, header.end) - 1;
    reader->text.at = header.end;
    if (reader->options.legend)
        DG_TRY(dg_parse_legend(reader, dg_text_of(reader->options.legend)));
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
