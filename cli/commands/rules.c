/* From the command line to a level's settings. */
#include "commands/job.h"

enum { MOST_LEGEND_BYTES = 1 << 20 };

/* A remedy as it would be typed. No value holds a quote. */
static void spell_flag(const char *name, const char *value, char *text, size_t room) {
    if (!value || !strcmp(value, "yes") || !strcmp(value, "no"))
        snprintf(text, room, "--%s%s", value && *value == 'n' ? "no-" : "", name);
    else
        snprintf(text, room, is_made_of(value, ",.+-=") ? "--%s %s" : "--%s '%s'", name, value);
}

/* The option's value is the legend itself or, like a GRID, names a file. */
static const char *get_legend(const char *value) {
    const source *file = open_source(value, MOST_LEGEND_BYTES, strchr(value, '='));
    DG_OWNED(dg_spool_free) dg_spool decoded = {0};
    dg_text text = file->bytes;
    dungeon_error error;
    if (dg_decode_text(&text, &decoded, &error) != DUNGEON_OK ||
        dg_length(text) > MOST_LEGEND_BYTES || memchr(text.at, 0, dg_length(text)))
        die_at(file->name, "this is no legend, which is a short text such as M=-8 #=wall");
    return phrase("%.*s", TEXT(text));
}

const dg_settings *get_settings(const arguments *parsed) {
    static dg_settings settings = {.spell = spell_flag};
    dungeon_error error;
    for (option_id id = OPT_FIRST_SETTING; id <= OPT_LAST_SETTING; id++) {
        for (size_t i = 0; i < parsed->all_values[id].count; i++) {
            const char *given = parsed->all_values[id].at[i];
            const dg_text value =
                dg_text_of(id == OPT_SETTING(DG_SET_LEGEND) ? get_legend(given) : given);
            if (dg_set(&settings, dg_text_of(all_options[id].name), value, &error) != DUNGEON_OK)
                die_of(NULL, &error);
        }
    }
    return &settings;
}

dungeon_options get_work(const arguments *parsed) {
    dungeon_options work = dungeon_defaults();
    work.threads = (unsigned)get_integer(parsed, OPT_THREADS, 1, 1 << 20, 0);
    work.method = (dungeon_method)get_choice(parsed, OPT_METHOD, DUNGEON_AUTO);
    return work;
}

uint64_t get_spool_limit(const arguments *parsed) {
    return (uint64_t)get_integer(parsed, OPT_SPOOL_LIMIT, 1, 1LL << 40, 8192) << 20;
}
