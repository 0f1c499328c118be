/* What the calls that the page makes have in common. */
#pragma once

#include "draw/draw.h"
#include "read/read.h"

/* Marks a function for the page, which calls it between web_begin_reply and web_end_reply. It
 * writes its result to web_reply, nearly always as JSON, or else fails with web_error. */
#define WEB_CALL __attribute__((used))

extern dg_json web_reply;
extern dungeon_error web_error;

/* What the page holds, read: some bytes and the settings in its fields. It starts zeroed. */
typedef struct web_document {
    dg_spool bytes; /* a copy, as the cells of a .npy file stay in them */
    dg_settings settings;
    dungeon_input *input;
} web_document;

/* Replaces what it held. `fields` has a name and a value for each setting, each ended by a zero
 * byte, and then an empty name. */
dungeon_status web_open(web_document *d, dg_text bytes, const char *fields, const dg_sink *sink);

/* The page turns what this writes into one of its controls, but a picture has none. */
dungeon_speller web_spell_control;
extern bool web_is_for_picture;

/* It adds each stroke to an open array of the reply, as web/src/types.d.ts describes. */
extern dg_canvas web_canvas;
