/* Loads an editor's files as JSON, within limits, and takes values out of them. */
#include <expat.h>
#include <math.h>
#include <stdarg.h>

#include "files/optional/editors/import.h"

enum { MOST_MIB = 64, MOST_WORK = 1 << 26, WORK_OF_NODE = 16, MOST_DEPTH = 100 };

#define PATH_KEY "path of this document" /* which no XML name can be */

void dg_refuse(dg_importer *im, const char *format, ...) {
    dg_sentences message;
    va_list rest;
    if (im->status)
        return;
    va_start(rest, format);
    vsnprintf(message.text, sizeof message.text, format, rest);
    va_end(rest);
    im->status = DG_FAIL(im->reader.error, DUNGEON_BAD_INPUT, "%s", "");
    dg_make_printable(dg_text_of(message.text), im->reader.error->message,
                      sizeof im->reader.error->message);
}

void dg_need_memory(dg_importer *im, bool had_memory) {
    if (!had_memory && !im->status)
        im->status = DG_NO_MEMORY(im->reader.error);
}

bool dg_spend(dg_importer *im, double work) {
    im->work += (uint64_t)fmin(work, MOST_WORK + 1);
    if (im->work > MOST_WORK && !im->status)
        im->status =
            DG_FAIL(im->reader.error, DUNGEON_TOO_LARGE,
                    "the tiles, cells and objects pass the limit of %d for one file", MOST_WORK);
    return !im->status;
}

void dg_put(dg_importer *im, json_t *object, const char *key, json_t *value) {
    dg_need_memory(im, !json_object_set_new_nocheck(object, key, value));
}

const char *dg_keep(dg_importer *im, const char *text) {
    dg_put(im, im->texts, text, json_null());
    const char *copy = json_object_iter_key(json_object_iter_at(im->texts, text));
    return copy ? copy : "";
}

const char *dg_string(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

double dg_number(dg_importer *im, const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    if (json_is_number(value) && fabs(json_number_value(value)) <= UINT32_MAX)
        return json_number_value(value);
    if (value && !json_is_null(value))
        dg_refuse(im, "a `%s` is not a number of up to 32 bits", key);
    return otherwise;
}

double dg_side(dg_importer *im, const json_t *object, const char *key) {
    const double side = dg_number(im, object, key, 0);
    if (side < 1 || side != floor(side))
        dg_refuse(im, "a `%s` is missing, or is not a whole number above 0", key);
    return fmax(side, 1);
}

/* ---- XML. An element becomes an object, which has its attributes and its children. ---- */

typedef struct xml_reading {
    dg_importer *im;
    XML_Parser parser;
    json_t *open[MOST_DEPTH + 1]; /* the first holds the root */
    size_t depth;
    dg_spool text; /* since the last tag */
} xml_reading;

/* The key of the list that Tiled's JSON keeps such elements in, or NULL. */
static const char *list_for(const xml_reading *x, dg_text element) {
    if (dg_is_any(element, "layer objectgroup imagelayer group"))
        return "layers";
    if (dg_is_any(element, "property item"))
        return json_object_get(x->open[x->depth], "is property") ? "value" : "properties";
    if (dg_is_any(element, "tileset object chunk tile") && x->depth)
        return dg_keep(x->im, dg_words_of("%ss", element.at).text);
    return NULL;
}

static void open_element(void *context, const char *name, const char **attributes) {
    xml_reading *x = context;
    const dg_text element = dg_text_of(name);
    if (x->depth == MOST_DEPTH)
        dg_refuse(x->im, "elements are nested more than %d deep", MOST_DEPTH);
    if (!dg_spend(x->im, WORK_OF_NODE)) {
        XML_StopParser(x->parser, false);
        return;
    }
    json_t *parent = x->open[x->depth], *own = parent;
    const char *list = list_for(x, element);
    if (!x->depth || !dg_is_any(element, "properties data")) { /* these two only wrap the rest */
        dg_put(x->im, parent, x->depth ? name : "root", own = json_object());
        if (list && !json_is_array(json_object_get(parent, list)))
            dg_put(x->im, parent, list, json_array());
        if (x->im->status)
            return;
        dg_need_memory(x->im, !list || !json_array_append(json_object_get(parent, list), own));
    }
    if (!x->depth || (list && !strcmp(list, "layers")))
        dg_put(x->im, own, "type", json_string(strcmp(name, "layer") ? name : "tilelayer"));
    if (dg_is_any(element, "property item"))
        dg_put(x->im, own, "is property", json_true());
    for (; *attributes; attributes += 2) {
        const bool is_text =
            !dg_starts_like_number(dg_text_of(attributes[1])) ||
            dg_is_any(dg_text_of(*attributes), "name type class value source template");
        json_t *number = is_text ? NULL : json_loads(attributes[1], JSON_DECODE_ANY, NULL);
        dg_put(x->im, own, *attributes, number ? number : json_string(attributes[1]));
    }
    x->open[++x->depth] = own;
    dg_spool_cut(&x->text, 0);
}

static void take_text(void *context, const char *text, int length) {
    xml_reading *x = context;
    dg_need_memory(x->im, dg_spool_append(&x->text, text, (size_t)length, NULL) == DUNGEON_OK);
}

static void close_element(void *context, const char *name) {
    xml_reading *x = context;
    if (x->im->status)
        return;
    json_t *own = x->open[x->depth--];
    const dg_text text = x->text.used
                             ? dg_trim((dg_text){x->text.buffer, x->text.buffer + x->text.used})
                             : dg_text_of("");
    if (dg_length(text) && dg_is_any(dg_text_of(name), "data chunk property item"))
        dg_put(x->im, own, dg_is_any(dg_text_of(name), "data chunk") ? "data" : "value",
               json_stringn(text.at, dg_length(text)));
    dg_spool_cut(&x->text, 0);
}

/* Old maps name a DTD, which is harmless, as it is never fetched. */
static void open_doctype(void *context, const char *name, const char *system, const char *public,
                         int has_declarations) {
    xml_reading *x = context;
    (void)name, (void)system, (void)public;
    if (!has_declarations)
        return;
    dg_refuse(x->im, "its DOCTYPE has declarations, such as entities, which are never expanded");
    XML_StopParser(x->parser, false);
}

static json_t *parse_xml(dg_importer *im, dg_text text, const char *encoding) {
    json_auto_t *holder = json_object();
    xml_reading x = {.im = im, .parser = XML_ParserCreate(encoding), .open = {holder}};
    dg_need_memory(im, x.parser && holder);
    if (!im->status) {
        XML_SetUserData(x.parser, &x);
        XML_SetElementHandler(x.parser, open_element, close_element);
        XML_SetCharacterDataHandler(x.parser, take_text);
        XML_SetStartDoctypeDeclHandler(x.parser, open_doctype);
        if (XML_Parse(x.parser, text.at, (int)dg_length(text), true) != XML_STATUS_OK)
            dg_refuse(im, "the XML is broken on line %lu: %s",
                      (unsigned long)XML_GetCurrentLineNumber(x.parser),
                      XML_ErrorString(XML_GetErrorCode(x.parser)));
    }
    XML_ParserFree(x.parser);
    dg_spool_free(&x.text);
    return json_incref(json_object_get(holder, "root"));
}

/* ---- Documents ---- */

static json_t *parse_json(dg_importer *im, dg_text text) {
    json_error_t fault;
    size_t nodes = 0;
    for (const char *at = text.at; at < text.end; at++)
        nodes += *at == '{' || *at == '[';
    if (!dg_spend(im, (double)nodes * WORK_OF_NODE))
        return NULL;
    json_t *root = json_loadb(text.at, dg_length(text), JSON_DECODE_INT_AS_REAL, &fault);
    if (!json_is_object(root))
        dg_refuse(im, "the JSON is broken on line %d: %s", root ? 1 : fault.line,
                  root ? "it is a list" : fault.text);
    return root;
}

json_t *dg_parse_document(dg_importer *im, const char *path, dg_text bytes) {
    DG_OWNED(dg_spool_free) dg_spool decoded = {0};
    im->bytes += dg_length(bytes);
    if (im->bytes > (uint64_t)MOST_MIB << 20)
        dg_refuse(im, "a map and the files that it names may have %d MiB together", MOST_MIB);
    if (!im->status)
        im->status = dg_decode_text(&bytes, &decoded, im->reader.error);
    if (im->status)
        return NULL;
    json_auto_t *root = dg_peek_char(dg_skip_space(bytes)) == '<'
                            ? parse_xml(im, bytes, decoded.used ? "UTF-8" : NULL)
                            : parse_json(im, bytes);
    if (im->status)
        return NULL;
    dg_put(im, root, PATH_KEY, json_string_nocheck(path));
    dg_put(im, im->documents, path, json_incref(root));
    return im->status ? NULL : root;
}

json_t *dg_load_document(dg_importer *im, const json_t *naming_document, const char *name) {
    const char *beside = dg_string(naming_document, PATH_KEY);
    const bool is_absolute = *name && (*name == '/' || dg_starts_with(dg_text_of(name + 1), ":/"));
    char path[DG_MOST_PATH + 1];
    snprintf(path, sizeof path, "%.*s%s", is_absolute ? 0 : (int)(dg_file_name(beside) - beside),
             beside, name);
    json_t *root = json_object_get(im->documents, path);
    if (root || im->status)
        return root;
    DG_OWNED(dg_close_file) dg_file file = {0};
    dg_opening how = im->file->how;
    how.may_map = false;
    const dg_identity found = dg_identify(path, true);
    if (!*beside)
        dg_refuse(im, "it can be found only if the map is given by its path");
    else if (found.kind > DG_PLAIN_FILE || found.size > (uint64_t)MOST_MIB << 20)
        dg_refuse(im, "this is not a regular file of up to %d MiB", MOST_MIB);
    else if (dg_open_file(&file, path, how, im->reader.error) != DUNGEON_OK)
        im->status = DUNGEON_BAD_INPUT;
    else
        root = dg_parse_document(im, path, file.bytes);
    if (!root)
        dg_prefix_error(im->reader.error, "it needs `%s`: ", dg_quoted(dg_text_of(name)).text);
    return root;
}
