/* From arguments to the rules, and to the options for reading. */
#include "commands/job.h"

enum { MOST_LEGEND_BYTES = 1 << 20 };

/* A remedy as it would be typed. No value holds a quote. */
static void spell_flag(const char *name, const char *value, char *text, size_t room) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789,.+-=";
    if (!value || !strcmp(value, "yes") || !strcmp(value, "no"))
        snprintf(text, room, "--%s%s", value && *value == 'n' ? "no-" : "", name);
    else
        snprintf(text, room, value[strspn(value, plain)] ? "--%s '%s'" : "--%s %s", name, value);
}

static bool get_movement(const arguments *parsed, dungeon_movement *movement) {
    size_t directions = 0, repeat = DUNGEON_REPEAT_NONE;
    int64_t effort = 0;
    if (!get_choice(parsed, OPT_DIRECTIONS, &directions) ||
        !get_choice(parsed, OPT_REPEAT, &repeat) ||
        !get_integer(parsed, OPT_STEP, 0, DUNGEON_MAX_CELL, &movement->step) ||
        !get_integer(parsed, OPT_EFFORT, 1, INT64_MAX, &effort) ||
        !get_cells(parsed, OPT_FROM, &movement->starts, &movement->start_count) ||
        !get_cells(parsed, OPT_TO, &movement->goals, &movement->goal_count))
        return false;
    movement->directions = (size_t)2 << directions;
    movement->repeat = (dungeon_repeat)repeat;
    movement->effort = (uint64_t)effort;
    return true;
}

bool get_rules(const arguments *parsed, level *flags) {
    dungeon_options *options = &flags->options;
    int64_t threads = 0;
    size_t method = DUNGEON_AUTO;
    *flags = (level){.options = dungeon_defaults(), .movement = dungeon_movement_defaults()};
    if (!get_integer(parsed, OPT_THREADS, 1, 1 << 20, &threads) ||
        !get_choice(parsed, OPT_METHOD, &method) ||
        !get_integer(parsed, OPT_FLOOR, -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL, &options->floor) ||
        !get_integer(parsed, OPT_CAP, INT64_MIN, INT64_MAX, &options->cap) ||
        !get_movement(parsed, &flags->movement))
        return false;
    options->threads = (unsigned)threads;
    options->method = (dungeon_method)method;
    options->movement = &flags->movement;
    options->spell = spell_flag;
    return true;
}

void get_level(const arguments *parsed, const level *flags, const dungeon_input *input,
               size_t index, level *l) {
    const char *const *given = parsed->values;
    const dungeon_movement *movement = &flags->movement;
    *l = *flags;
    l->grid = dungeon_input_level(input, index, &l->options, &l->movement);
    if (given[OPT_FLOOR])
        l->options.floor = flags->options.floor;
    if (given[OPT_CAP])
        l->options.cap = flags->options.cap;
    if (given[OPT_DIRECTIONS])
        l->movement.directions = movement->directions;
    if (given[OPT_REPEAT])
        l->movement.repeat = movement->repeat;
    if (given[OPT_STEP])
        l->movement.step = movement->step;
    if (given[OPT_EFFORT])
        l->movement.effort = movement->effort;
    if (given[OPT_FROM])
        dg_set_ends(&l->movement, DG_START, movement->starts, movement->start_count);
    if (given[OPT_TO])
        dg_set_ends(&l->movement, DG_GOAL, movement->goals, movement->goal_count);
}

dungeon_status check_flags(const arguments *parsed, const level *l, dungeon_error *error) {
    const char *const *given = parsed->values;
    const bool repeats = given[OPT_REPEAT] && l->movement.repeat;
    if (!given[OPT_DIRECTIONS] && l->movement.directions == 2 && (repeats || given[OPT_EFFORT]))
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "--%s has no meaning while he moves only towards the goal, since he never "
                       "comes back to a cell; add --directions 4 or 8",
                       repeats ? "repeat" : "effort");
    return DUNGEON_OK;
}

static bool get_either(const arguments *parsed, option_id yes, option_id no,
                       dungeon_choice *choice) {
    if (parsed->values[yes] && parsed->values[no])
        return complain("--%s and --%s contradict each other", all_options[yes].name,
                        all_options[no].name);
    if (parsed->values[yes] || parsed->values[no])
        *choice = parsed->values[yes] ? DUNGEON_YES : DUNGEON_NO;
    return true;
}

/* The option's value is the legend itself or, like a GRID, names a file. */
static bool get_legend(const char *value, const char **legend) {
    source file;
    dg_spool room = {0};
    dungeon_error error;
    if (!open_source(&file, value, MOST_LEGEND_BYTES, strchr(value, '='))) {
        close_source(&file);
        return false;
    }
    dg_text text = file.bytes;
    const bool is_text = dg_decode_text(&text, &room, &error) == DUNGEON_OK &&
                         dg_length(text) <= MOST_LEGEND_BYTES &&
                         !memchr(text.at, 0, dg_length(text));
    if (is_text)
        *legend = phrase("%.*s", TEXT(text));
    else
        remark(file.name, "this is no legend, which is a short text such as M=-8 #=wall");
    dg_spool_free(&room);
    close_source(&file);
    return is_text;
}

/* Several are read as one, so a later entry can overrule a file's. */
static bool get_legends(const arguments *parsed, const char **all) {
    for (size_t i = 0; i < parsed->given_count; i++) {
        const char *legend = NULL;
        if (parsed->given[i].id != OPT_LEGEND)
            continue;
        if (!get_legend(parsed->given[i].value, &legend))
            return false;
        *all = *all ? phrase("%s\n%s", *all, legend) : legend;
    }
    return true;
}

bool get_reading(const arguments *parsed, dungeon_read_options *options) {
    const char *format = parsed->values[OPT_FORMAT];
    size_t listed = 0, comma = 0;
    if (format && !dg_format_named(format, &options->format)) { /* which knows other names too */
        if (!get_choice(parsed, OPT_FORMAT, &listed))
            return false;
        options->format = (dungeon_format)listed;
    }
    if (!get_choice(parsed, OPT_DECIMAL, &comma) || !get_legends(parsed, &options->legend))
        return false;
    if (parsed->values[OPT_DECIMAL])
        options->decimal_comma = comma ? DUNGEON_YES : DUNGEON_NO;
    options->scale = parsed->values[OPT_SCALE];
    options->wall = parsed->values[OPT_WALL];
    options->spell = spell_flag;
    options->spool_directory = temporary_directory();
    return get_either(parsed, OPT_HEADER, OPT_NO_HEADER, &options->header) &&
           get_either(parsed, OPT_INDEX, OPT_NO_INDEX, &options->index);
}
