/* Holds the last reply. */
#include "reply.h"

#include <stdlib.h>

dungeon_error web_error;
bool web_is_for_picture;

static char *reply;
static size_t reply_size;

dg_json web_begin_reply(void) {
    free(reply);
    return (dg_json){.out = open_memstream(&reply, &reply_size)};
}

const char *web_end_reply(dg_json *json, dungeon_status status) {
    if (status != DUNGEON_OK) {
        fclose(json->out); /* what it held is dropped */
        *json = web_begin_reply();
        dg_json_open(json, NULL, '{');
        dg_json_string(json, "message", web_error.message);
        dg_json_count(json, "line", web_error.line);
        dg_json_count(json, "column", web_error.column);
        dg_json_count(json, "caret", web_error.caret);
        dg_json_string(json, "excerpt", web_error.excerpt);
        dg_json_close(json, '}');
    }
    fclose(json->out);
    return reply;
}

const char *web_reply_with_nothing(dungeon_status status) {
    dg_json json = web_begin_reply();
    if (status == DUNGEON_OK)
        dg_json_string(&json, NULL, NULL);
    return web_end_reply(&json, status);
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
