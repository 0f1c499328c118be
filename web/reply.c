/* Holds the reply of a call. */
#include <stdlib.h>

#include "bridge.h"

dg_json web_reply;
dungeon_error web_error;
bool web_is_for_picture;

static char *bytes;
static size_t size;

WEB_CALL void web_begin_reply(void) {
    free(bytes);
    web_reply = (dg_json){.out = open_memstream(&bytes, &size)};
}

/* The bytes last until the next reply. Unless the status is DUNGEON_OK, they are web_error. */
WEB_CALL const dg_text *web_end_reply(dungeon_status status) {
    static dg_text whole;
    if (status != DUNGEON_OK) {
        fclose(web_reply.out); /* what it held is dropped */
        web_begin_reply();
        dg_json_open(&web_reply, NULL, '{');
        dg_json_string(&web_reply, "message", web_error.message);
        dg_json_count(&web_reply, "line", web_error.line);
        dg_json_count(&web_reply, "column", web_error.column);
        dg_json_count(&web_reply, "caret", web_error.caret);
        dg_json_string(&web_reply, "excerpt", web_error.excerpt);
        dg_json_close(&web_reply, '}');
    }
    fclose(web_reply.out);
    whole = (dg_text){bytes, bytes + size};
    return &whole;
}

/* No other text in a message has control characters. */
void web_spell_control(const char *option, const char *value, char *text, size_t room) {
    if (!strcmp(option, "effort")) /* for which it has a button of its own */
        snprintf(text, room, "searching");
    else if (web_is_for_picture)
        snprintf(text, room, "%s%s%s", option, value ? " " : "", value ? value : "");
    else
        snprintf(text, room, "\1%s\2%s\3", option, value ? value : "");
}
