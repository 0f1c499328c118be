/* Writes JSON as it comes, with no spaces. */
#include "base/json.h"

#include <inttypes.h>

FILE *dg_json_value(dg_json *json, const char *key) {
    if (json->needs_comma)
        fputc(',', json->out);
    if (key)
        fprintf(json->out, "\"%s\":", key);
    json->needs_comma = true;
    return json->out;
}

void dg_json_open(dg_json *json, const char *key, char bracket) {
    fputc(bracket, dg_json_value(json, key));
    json->depth++;
    json->needs_comma = false;
}

void dg_json_close(dg_json *json, char bracket) {
    json->needs_comma = --json->depth > 0;
    fprintf(json->out, json->depth ? "%c" : "%c\n", bracket);
}

void dg_json_number(dg_json *json, const char *key, int64_t value) {
    const bool is_null = value == DUNGEON_INFINITE || value == DUNGEON_WALL;
    fprintf(dg_json_value(json, key), is_null ? "null" : "%" PRId64, value);
}

void dg_json_count(dg_json *json, const char *key, uint64_t count) {
    fprintf(dg_json_value(json, key), count == DUNGEON_NOWHERE ? "null" : "%" PRIu64, count);
}

void dg_json_bool(dg_json *json, const char *key, bool value) {
    fputs(value ? "true" : "false", dg_json_value(json, key));
}

void dg_json_string(dg_json *json, const char *key, const char *utf8) {
    fputs(utf8 ? "\"" : "null", dg_json_value(json, key));
    for (const unsigned char *at = (const unsigned char *)utf8; at && *at; at++) {
        if (*at < ' ' || *at == '"' || *at == '\\')
            fprintf(json->out, *at < ' ' ? "\\u%04x" : "\\%c", *at);
        else
            fputc(*at, json->out);
    }
    fputs(utf8 ? "\"" : "", json->out);
}

void dg_json_rows(dg_json *json, const char *key, const int64_t *values, size_t rows, size_t cols) {
    fputs(values ? "[" : "null", dg_json_value(json, key));
    for (size_t i = 0; values && i < rows * cols; i++) {
        if (i % cols == 0)
            fputs(i ? "],[" : "[", json->out);
        json->needs_comma = i % cols;
        dg_json_number(json, NULL, values[i]);
    }
    fputs(values ? "]]" : "", json->out);
}
