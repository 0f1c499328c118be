/* The JSON writer. It puts in the commas, colons and escapes. */
#pragma once

#include <stdio.h>

#include "base/error.h"

typedef struct dg_json {
    FILE *out;
    int depth;
    bool needs_comma;
} dg_json;

/* Each takes the value's key, which is NULL in an array and at the top. */
FILE *dg_json_value(dg_json *json, const char *key); /* which the caller then writes */
void dg_json_open(dg_json *json, const char *key, char bracket);
void dg_json_close(dg_json *json, char bracket); /* the outermost also ends the line */
void dg_json_number(dg_json *json, const char *key,
                    int64_t value); /* null for a wall or infinity */
void dg_json_count(dg_json *json, const char *key, uint64_t count); /* null for DUNGEON_NOWHERE */
void dg_json_bool(dg_json *json, const char *key, bool value);
void dg_json_string(dg_json *json, const char *key, const char *utf8); /* null for NULL */

void dg_json_rows(dg_json *json, const char *key, const int64_t *values, size_t rows, size_t cols);
