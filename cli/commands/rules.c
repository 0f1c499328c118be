/* From the command line to a level's settings. */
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

bool get_settings(const arguments *parsed, dg_settings *settings) {
    dungeon_error error;
    *settings = (dg_settings){.spell = spell_flag};
    for (size_t i = 0; i < parsed->given_count; i++) {
        const option_id id = parsed->given[i].id;
        const char *value = parsed->given[i].value;
        if (id == OPT_SETTING(DG_SET_LEGEND) && !get_legend(value, &value))
            return false;
        if (all_options[id].is_setting && dg_set(settings, dg_text_of(all_options[id].name),
                                                 dg_text_of(value), &error) != DUNGEON_OK)
            return report_error(NULL, &error);
    }
    return true;
}

bool get_work(const arguments *parsed, dungeon_options *work) {
    int64_t threads = 0;
    size_t method = DUNGEON_AUTO;
    const bool is_good = get_integer(parsed, OPT_THREADS, 1, 1 << 20, &threads) &&
                         get_choice(parsed, OPT_METHOD, &method);
    *work = dungeon_defaults();
    work->threads = (unsigned)threads;
    work->method = (dungeon_method)method;
    return is_good;
}
