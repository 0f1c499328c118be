/* The code around a list of strings, which is judged like that around a list of numbers. */
#include "read/forms/literal/code.h"

#include "read/forms/drawing/drawing.h"

enum { REACH = 400, FOLLOWED_BYTES = 4096 };

/* Widens the text to the brackets that stand right around it, if there are any. */
static bool take_brackets(const dg_reader *reader, dg_text *value) {
    const char *at = value->at, *end = value->end;
    while (at > reader->text.at && value->at - at < REACH &&
           dg_is_one_of((uint32_t)at[-1], "\"' \t\r\n"))
        at--;
    while (end < reader->text.end && end - value->end < REACH &&
           dg_is_one_of((uint32_t)*end, "\"', \t\r\n"))
        end++;
    if (at == reader->text.at || end == reader->text.end ||
        !dg_is_one_of((uint32_t)at[-1], "[{(") || !dg_is_one_of((uint32_t)*end, "]})"))
        return false;
    *value = (dg_text){at - 1, end + 1};
    return true;
}

dungeon_status dg_check_code_around_strings(dg_reader *reader, dg_text strings) {
    bool is_passed_on = true;
    if (!take_brackets(reader, &strings) || *strings.at == '(' ||
        dg_contains_any(strings, "(\" ('"))
        return DUNGEON_OK;
    do
        DG_TRY(dg_check_code_around(reader, strings, &is_passed_on));
    while (is_passed_on && take_brackets(reader, &strings));
    const dg_text name = dg_assigned_name(reader, strings.at);
    dg_text rest = dg_head_of((dg_text){strings.end, reader->text.end}, FOLLOWED_BYTES);
    while (is_passed_on && dg_length(name) && rest.at < rest.end) {
        const dg_text line = dg_take_line(&rest);
        if (dg_length(line) && !dg_is_space(dg_peek_char(line))) /* not within a function */
            DG_TRY(dg_check_statement(reader, line.at, name));
    }
    return DUNGEON_OK;
}
