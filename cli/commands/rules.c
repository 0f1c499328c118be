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
    for (const option *o = parsed->options; o->name; o++) {
        const name_list values = all_given(parsed, o->name);
        for (size_t i = 0; o->is_setting && i < values.count; i++) {
            const char *value = strcmp(o->name, "legend") ? values.at[i] : get_legend(values.at[i]);
            if (dg_set(&settings, dg_text_of(o->name), dg_text_of(value), &error) != DUNGEON_OK)
                die_of(NULL, &error);
        }
    }
    return &settings;
}

unsigned get_threads(const arguments *parsed) {
    return (unsigned)get_integer(parsed, "threads", 1, 1 << 20, 0);
}

uint64_t get_spool_limit(const arguments *parsed) {
    return (uint64_t)get_integer(parsed, "spool-limit", 1, 1LL << 40, 8192) << 20;
}
