/* The text that a call hands to the page. */
#pragma once

#include "base/base.h"

extern dungeon_error web_error;

dg_json web_begin_reply(void);

/* Unless the status is DUNGEON_OK, the reply is web_error. */
const char *web_end_reply(dg_json *json, dungeon_status status);
const char *web_reply_with_nothing(dungeon_status status);

/* The page turns what this writes into one of its controls, but a picture has none. */
dungeon_speller web_spell_control;
extern bool web_is_for_picture;
