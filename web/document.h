/* What the page holds, read: some bytes and the settings in its fields. */
#pragma once

#include "read/read.h"

/* It starts zeroed. */
typedef struct web_document {
    dg_spool bytes; /* a copy, as the cells of a .npy file stay in them */
    dg_settings settings;
    dungeon_input *input;
} web_document;

/* Replaces what it held. `fields` has a name and a value for each setting, each ended by a zero
 * byte, and then an empty name. */
dungeon_status web_open(web_document *d, dg_text bytes, const char *fields, const dg_sink *sink);
