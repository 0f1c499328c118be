/* From arguments to the rules, and to the options for reading. */
#include "commands/job.h"

enum { MOST_LEGEND_BYTES = 1 << 20 };

void note_several_ends(const arguments *parsed, const dungeon_movement *movement) {
    const size_t counts[] = {movement->start_count, movement->goal_count};
    const dungeon_place *ends[] = {movement->starts, movement->goals};
    for (size_t i = 0; i < 2 && !parsed->values[OPT_QUIET]; i++)
        if (counts[i] > 1)
            complain("note: of %zu %s only the last, %zu,%zu, counts%s", counts[i],
                     i ? "goals" : "starts", ends[i][counts[i] - 1].row, ends[i][counts[i] - 1].col,
                     parsed->command->groups & FOR_RULES ? "; with --directions 4 all do" : "");
}

static bool get_movement(const arguments *parsed, dungeon_movement *movement) {
    const char *const *given = parsed->values;
    size_t directions = 0, repeat = DUNGEON_REPEAT_NONE;
    int64_t effort = 0;
    *movement = dungeon_movement_defaults();
    if (!get_choice(parsed, OPT_DIRECTIONS, &directions) ||
        !get_choice(parsed, OPT_REPEAT, &repeat) ||
        !get_integer(parsed, OPT_EFFORT, 1, INT64_MAX, &effort) ||
        !get_cells(parsed, OPT_FROM, &movement->starts, &movement->start_count) ||
        !get_cells(parsed, OPT_TO, &movement->goals, &movement->goal_count))
        return false;
    movement->directions = (size_t)2 << directions;
    movement->repeat = (dungeon_repeat)repeat;
    movement->effort = (uint64_t)effort;
    if (!given[OPT_DIRECTIONS] && (repeat || effort))
        return complain("--%s has no meaning while he moves only towards the goal, since he never "
                        "comes back to a cell; add --directions 4 or 8",
                        repeat ? "repeat" : "effort");
    return true;
}

bool get_rules(const arguments *parsed, dungeon_options *options, dungeon_movement *movement) {
    int64_t threads = 0;
    size_t method = DUNGEON_AUTO;
    if (!get_integer(parsed, OPT_THREADS, 1, 1 << 20, &threads) ||
        !get_choice(parsed, OPT_METHOD, &method) ||
        !get_integer(parsed, OPT_FLOOR, -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL, &options->floor) ||
        !get_integer(parsed, OPT_CAP, INT64_MIN, INT64_MAX, &options->cap) ||
        !get_movement(parsed, movement))
        return false;
    options->threads = (unsigned)threads;
    options->method = (dungeon_method)method;
    *options = dg_with_last_ends(*options, movement);
    return true;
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
    if (!open_source(&file, value, MOST_LEGEND_BYTES, strchr(value, '=')))
        return close_source(&file), false;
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
    options->spool_directory = temporary_directory();
    return get_either(parsed, OPT_HEADER, OPT_NO_HEADER, &options->header) &&
           get_either(parsed, OPT_INDEX, OPT_NO_INDEX, &options->index);
}
