/* Finds what a thing means: by its property `dungeon`, or by the legend. */
#include <inttypes.h>

#include "files/optional/editors/import.h"

const dg_meaning *dg_meaning_at(const dg_importer *im, int index) {
    return DG_ITEMS(im->reader.legend.meanings, dg_meaning) + index;
}

static int count_meanings(const dg_importer *im) {
    return (int)DG_ITEM_COUNT(im->reader.legend.meanings, dg_meaning);
}

static const char *equals_in(dg_text entry) {
    return memchr(entry.at + 1, '=', dg_length(entry) - 1);
}

/* A name as a legend spells it: with _ for what would end an entry, or a shell's quotes. */
static dg_words spelled(dg_text name, bool in_lower_case) {
    dg_words word = {""};
    for (size_t used = 0; name.at < name.end && used + 5 < sizeof word.text;) {
        uint32_t c = dg_take_char(&name);
        c = c < ' ' || dg_is_space(c) || dg_is_one_of(c, "='") ? '_' : c;
        used += dg_encode_char(in_lower_case && dg_is_letter(c) ? c | 32 : c, word.text + used);
    }
    return word;
}

/* All walls are one meaning, and so is all that does nothing. */
static int simplified(const dg_importer *im, int index) {
    const dg_meaning *m = dg_meaning_at(im, index);
    const bool acts = m->value || m->kind.flags & ~(uint32_t)(DUNGEON_WIDE | DUNGEON_AGAIN) ||
                      m->kind.enter || m->kind.leave || m->is_end[DG_START] || m->is_end[DG_GOAL];
    return m->value == DG_INT32_WALL ? DG_MEANS_WALL : acts ? index : DG_MEANS_0;
}

void dg_take_legend(dg_importer *im, const char *legend) {
    dg_reader *reader = &im->reader;
    reader->legend.is_given = reader->legend.has_named_tiles = reader->legend.names_things = true;
    im->status = dg_parse_legend(reader, dg_text_of("floor=0 wall=wall"));
    if (!im->status)
        im->status = dg_parse_legend(reader, dg_text_of(legend));
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        for (int i = DG_MEANS_WALL + 1; i < count_meanings(im); i++) {
            const dg_text entry = dg_meaning_at(im, i)->entry;
            dg_put(im, im->entries, spelled((dg_text){entry.at, equals_in(entry)}, !is_exact).text,
                   json_integer(simplified(im, i)));
        }
    }
}

/* The case of its letters counts only if two entries differ in nothing else. */
static int find_entry(const dg_importer *im, const char *prefix, const char *name) {
    const dg_words whole = dg_words_of("%s%s", prefix, name ? name : "");
    const json_t *index = NULL;
    for (int is_exact = 1; name && *name && !index && is_exact >= 0; is_exact--)
        index = json_object_get(im->entries, spelled(dg_text_of(whole.text), !is_exact).text);
    return index ? (int)json_integer_value(index) : DG_NO_MEANING;
}

int dg_meaning_of_number(const dg_importer *im, int64_t number) {
    const dg_meaning *m = dg_find_tile(&im->reader.legend, number);
    return m ? simplified(im, (int)(m - dg_meaning_at(im, 0))) : DG_NO_MEANING;
}

/* Adds an entry such as x=door:-2 to the legend, unless it is there. */
static int define(dg_importer *im, const char *entry, dungeon_error *why) {
    dungeon_error *const error = im->reader.error;
    if (!json_object_get(im->entries, entry)) {
        im->reader.error = why;
        const dungeon_status status = dg_parse_legend(&im->reader, dg_text_of(dg_keep(im, entry)));
        im->reader.error = error;
        dg_need_memory(im, status != DUNGEON_NO_MEMORY);
        if (status != DUNGEON_OK) {
            const char *quote_end = strstr(why->message, "` "); /* the user wrote no such entry */
            if (quote_end)
                memmove(why->message, quote_end + 2, strlen(quote_end + 2) + 1);
            return DG_NO_MEANING;
        }
        dg_put(im, im->entries, entry, json_integer(simplified(im, count_meanings(im) - 1)));
    }
    return (int)json_integer_value(json_object_get(im->entries, entry));
}

int dg_combine(dg_importer *im, int a, int b, bool is_wide, unsigned shade, dungeon_error *why) {
    dg_sentences entry = {""};
    char mark = '=';
    if (!is_wide && (a == DG_MEANS_0 || b == DG_MEANS_0))
        return a == DG_MEANS_0 ? b : a;
    dg_append(&entry, DG_COMBINED "%u", shade);
    for (int i = 0; i < 2; i++) {
        const dg_meaning *m = dg_meaning_at(im, i ? b : a);
        dg_text parts = {equals_in(m->entry) + 1, m->entry.end};
        for (dg_text part; dg_length(part = dg_take_word(&parts, ":"));) {
            const bool is_required = i && dg_meaning_at(im, a)->kind.flags & DUNGEON_REQUIRED;
            if (dg_is_any(part, is_required ? "0 required" : "0")) /* these add nothing */
                continue;
            dg_append(&entry, "%c%.*s", mark, (int)dg_length(part), part.at);
            mark = ':';
        }
        is_wide &= !(m->kind.flags & DUNGEON_WIDE);
    }
    dg_append(&entry, "%s", is_wide ? ":wide" : "");
    return define(im, entry.text, why);
}

/* ---- Properties ---- */

static dg_words text_of_value(const json_t *value) {
    if (json_is_number(value))
        return dg_words_of("%.15g", json_number_value(value));
    if (json_is_boolean(value))
        return dg_words_of(json_is_true(value) ? "true" : "false");
    return dg_words_of("%s", json_is_string(value) ? json_string_value(value) : "");
}

/* Adds the values that `all` lacks. Before version 1.2, Tiled kept them in an object. */
static void gather(dg_importer *im, json_t *all, json_t *properties) {
    json_t *p;
    dg_spend(im, (double)(json_array_size(properties) + json_object_size(properties)));
    dg_need_memory(im, !json_is_object(properties) || !json_object_update_missing(all, properties));
    EACH_ITEM(im, p, properties) {
        const bool is_field = json_object_get(p, "__identifier");
        const char *name = dg_string(p, is_field ? "__identifier" : "name");
        json_t *value = json_object_get(p, is_field ? "__value" : "value");
        const bool is_place = /* or another of LDtk's records, whose numbers are no values */
            is_field && (json_is_object(value) || json_is_object(json_array_get(value, 0)));
        name = dg_is_any(dg_text_of(name), "dungeon") ? "dungeon" : name;
        if (!json_object_get(all, name) && !is_place)
            dg_put(im, all, name, value ? json_incref(value) : json_null());
    }
}

static int meaning_of_property(dg_importer *im, const json_t *all, const char *label) {
    const dg_words text = text_of_value(json_object_get(all, "dungeon"));
    const dg_text value = dg_trim(dg_text_of(text.text));
    dungeon_error why;
    if (!dg_length(value))
        return DG_NO_MEANING;
    const int meaning =
        define(im, dg_words_of("dungeon=%.180s", spelled(value, false).text).text, &why);
    if (meaning == DG_NO_MEANING)
        dg_refuse(im, "on %s, `dungeon=%s` %s", label, dg_quoted(value).text, why.message);
    return meaning;
}

/* Adds to the sense each entry such as Item.KeyA that is `prefix` and then `value`, or a value
 * nested in it. `matched` holds the entries that were added before, so that none counts twice. */
// NOLINTNEXTLINE(misc-no-recursion)
static void match_values(dg_importer *im, const char *prefix, json_t *value, json_t *matched,
                         dg_sense *sense) {
    json_t *item;
    const char *key;
    dungeon_error why;
    EACH_ITEM(im, item, value) {
        match_values(im, prefix, json_is_object(item) ? json_object_get(item, "value") : item,
                     matched, sense);
    }
    json_object_foreach(value, key, item) {
        match_values(im, prefix, item, matched, sense);
    }
    const dg_words text = text_of_value(value);
    const int found = find_entry(im, prefix, text.text);
    const dg_words entry = dg_words_of("%s%.180s", prefix, text.text);
    if (!dg_spend(im, 1) || found == DG_NO_MEANING || json_object_get(matched, entry.text))
        return;
    dg_put(im, matched, entry.text, json_true());
    sense->meaning = dg_combine(im, DG_MAX(sense->meaning, DG_MEANS_0), found, false, 0, &why);
    if (sense->meaning == DG_NO_MEANING)
        dg_refuse(im, "%s fits `%s` and another entry, and with both it %s", sense->label,
                  entry.text, why.message);
}

int dg_meaning_of_layer(dg_importer *im, const char *name, json_t *properties, int otherwise) {
    json_auto_t *all = json_object();
    gather(im, all, properties);
    int meaning = meaning_of_property(im, all, dg_words_of("the layer `%s`", name).text);
    if (meaning == DG_NO_MEANING)
        meaning = find_entry(im, "layer:", name);
    return meaning == DG_NO_MEANING ? otherwise : meaning;
}

/* ---- Things ---- */

static dg_sense name_thing(dg_importer *im, const dg_layer *layer, const dg_traits *t) {
    const bool has_class = t->class && *t->class, has_name = t->name && *t->name;
    const dg_words entry = has_class || has_name ? dg_words_of("%s", has_class ? t->class : t->name)
                                                 : dg_words_of("layer:%s", layer->name);
    dg_sentences label = {""};
    if (has_class || has_name)
        dg_append(&label, "`%s`", dg_quoted(dg_text_of(entry.text)).text);
    else
        dg_append(&label, "%s in `%s`", t->id ? "an object" : "a tile",
                  dg_quoted(dg_text_of(layer->name)).text);
    if (has_class && has_name)
        dg_append(&label, " named `%s`", dg_quoted(dg_text_of(t->name)).text);
    if (t->id)
        dg_append(&label, " (ID %" PRId64 ")", t->id);
    return (dg_sense){.entry = dg_keep(im, spelled(dg_text_of(entry.text), false).text),
                      .label = dg_keep(im, label.text)};
}

dg_sense dg_sense_of(dg_importer *im, const dg_layer *layer, const dg_traits *t) {
    dg_sense sense = name_thing(im, layer, t);
    json_auto_t *all = json_object(), *matched = json_object();
    dg_spend(im, 8); /* this takes as long as many cells do */
    for (size_t i = 0; i < DG_COUNT(t->properties); i++)
        gather(im, all, t->properties[i]);
    sense.meaning = meaning_of_property(im, all, sense.label);
    const char *const names[] = {t->class, t->name};
    for (size_t i = 0; i < DG_COUNT(names) && sense.meaning == DG_NO_MEANING; i++) {
        if (!names[i] || !*names[i])
            continue;
        match_values(im, dg_words_of("%s.", names[i]).text, all, matched, &sense);
        if (sense.meaning == DG_NO_MEANING)
            sense.meaning = find_entry(im, "", names[i]);
    }
    const char *key;
    json_t *value, *candidates = sense.meaning == DG_NO_MEANING ? all : NULL;
    json_object_foreach(candidates, key, value) {
        match_values(im, dg_words_of("%s.", key).text, value, matched, &sense);
    }
    if (sense.meaning == DG_NO_MEANING && t->number)
        sense.meaning = dg_meaning_of_number(im, t->number);
    if (sense.meaning == DG_NO_MEANING)
        sense.meaning = layer->meaning;
    if (sense.meaning == DG_NO_MEANING)
        sense.meaning = find_entry(im, "", "other");
    return sense;
}

/* The message has little room. The legend to fill in comes first, and the counts get the rest. */
void dg_list_unknowns(dg_importer *im) {
    enum { ROOM = 360 };
    dg_sentences blanks = {""}, counts = {""};
    size_t named = 0, counted = 0;
    const char *name;
    json_t *count;
    json_object_foreach(im->unknowns, name, count) {
        if (strlen(blanks.text) + strlen(name) < ROOM - 60)
            dg_append(&blanks, "%s%s=?", named++ ? " " : "", name);
    }
    json_object_foreach(im->unknowns, name, count) {
        if (!counted || strlen(blanks.text) + strlen(counts.text) + strlen(name) < ROOM)
            dg_append(&counts, "%s`%s` (%.0f)", counted++ ? ", " : "", name,
                      json_number_value(count));
    }
    const size_t total = json_object_size(im->unknowns);
    if (total)
        dg_refuse(im,
                  "no meaning is given for %s%s; put a number, wall, start, goal, key or door for "
                  "each ? in %s%s",
                  counts.text,
                  counted < total ? dg_words_of(" and %zu more", total - counted).text : "",
                  DG_REMEDY(&im->reader, "legend", blanks.text),
                  named < total ? ", and run it again for the rest" : "");
}
