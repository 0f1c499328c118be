/* The functions, operators, methods and statements that may change a grid. */
#include "read/forms/literal/code.h"

enum { REACH = 120 }; /* bytes that are looked at on each side */
enum { LONGEST_NAME = 80 };

#define TYPES "int integer long auto int32_t int64_t"
#define CHANGING_METHODS                                                                          \
    "reverse sort append pop insert push push_back fill remove extend shift unshift splice swap " \
    "resize"

static const char *const known[] = {
    [DG_CONSTRUCTS] =
        "array asarray arraylist linkedlist list aslist of seq tuple vec vec! array! vector tensor "
        "arrayof intarrayof longarrayof doublearrayof listof mutablelistof arraylistof int32array "
        "intarray vector! c # @",
    [DG_CASTS] = "int int8 int16 int32 int64 uint8 uint16 uint32 uint64 integer bigint long float "
                 "float16 float32 float64 double decimal some valueof static_cast",
    [DG_KEEPS] = "matrix dataframe rbind vcat vstack copy deepcopy clone parse loads literal_eval "
                 "vec::from into "
                 "tolist to_list to_vec to_owned to_numpy toarray totypedarray values return",
    [DG_USES_UP] =
        "calculateminimumhp calculate_minimum_hp min_health print println println! printf "
        "console.log "
        "assert assert! assert_eq! assertequal assertequals expect len length size shape sizeof "
        "range if while for input output example",
    [DG_REARRANGES] = "t transpose swapaxes reshape flip flipud fliplr rot90 roll rev reverse "
                      "reversed toreversed sort sorted tosorted shuffle",
    [DG_TAKES_COLUMNS] = "zip cbind hcat hstack column_stack c_ frame"};

/* The name without its module and types: `vector` of std::vector<int>. */
static dg_text own_name(dg_text name) {
    dg_text own = {name.at, name.at};
    for (; own.end < name.end && *own.end != '<'; own.end++)
        if (dg_is_one_of((uint32_t)*own.end, ".:&"))
            own.at = own.end + 1;
    return own;
}

dg_effect dg_effect_of(dg_text name) {
    if (dg_length(name) > LONGEST_NAME)
        return DG_UNKNOWN_EFFECT;
    const dg_text own = own_name(name);
    for (size_t effect = DG_CONSTRUCTS; effect < DG_COUNT(known); effect++)
        if (dg_is_any(own, known[effect]) || dg_is_any(name, known[effect]))
            return (dg_effect)effect;
    return DG_UNKNOWN_EFFECT;
}

static dungeon_status refuse(const dg_reader *reader, dg_text what) {
    return DG_REFUSE(
        reader, what.at,
        "`%s` may change the grid, and code is never run here; print the result, and paste that",
        dg_quoted(what).text);
}

static char last_of(dg_text text) {
    return (char)(text.at < text.end ? text.end[-1] : '\0');
}

static dg_text line_before(const dg_reader *reader, const char *place) {
    dg_text line = {place, place};
    while (line.at > reader->text.at && dg_length(line) < REACH && line.at[-1] != '\n' &&
           line.at[-1] != '\r')
        line.at--;
    return line;
}

static dg_text line_after(const dg_reader *reader, const char *place) {
    dg_text near = dg_head_of((dg_text){place, reader->text.end}, REACH);
    return dg_take_line(&near);
}

/* Takes a name off the end, with its dots and its type arguments. */
static dg_text take_last_name(dg_text *text) {
    dg_text name = {text->end, text->end};
    for (int angles = 0; name.at > text->at; name.at--) {
        const char c = name.at[-1];
        const bool joins =
            name.at - 1 > text->at && (dg_is_name_char(name.at[-2]) || name.at[-2] == ')');
        if (c == '>' && !angles && !memchr(text->at, '<', (size_t)(name.at - text->at)))
            break;
        if (!angles && !dg_is_name_char(c) && c != '>' && !(joins && (c == '.' || c == '!')))
            break;
        angles += (c == '>') - (c == '<');
    }
    text->end = name.at;
    return name;
}

void dg_note_call(dg_reader *reader, dg_text name) {
    if (reader->input && reader->input->note_count < DG_MAX_NOTES)
        dg_note(reader, "`%s` was not run; the grid was read as it is written",
                dg_quoted(name).text);
}

/* Only a call that is known to give the same cells back passes the grid on. */
static dungeon_status check_call(dg_reader *reader, dg_text name, bool *is_passed_on) {
    const dg_effect effect = dg_effect_of(name);
    *is_passed_on = effect == DG_CONSTRUCTS || effect == DG_KEEPS;
    if (effect == DG_TAKES_COLUMNS)
        return DG_REFUSE(reader, name.at,
                         "`%s` takes its lists as columns, and code is never run here; print the "
                         "result, and paste that",
                         dg_quoted(name).text);
    if (effect == DG_REARRANGES)
        return refuse(reader, name);
    if (!*is_passed_on && effect != DG_USES_UP)
        dg_note_call(reader, name);
    return DUNGEON_OK;
}

/* Whether the text ends in the `in` of a comprehension, as `[r[::-1] for r in` does. */
static bool ends_in_comprehension(dg_text text) {
    return dg_is_any(take_last_name(&text), "in") && dg_contains_any(text, "[ (") &&
           dg_mentions(text, dg_text_of("for")) && !dg_starts_with(text, "for");
}

/* Refuses an operator before the grid, as in 2 * [[1]] or -[[1]]. A bullet, a dash or a star of
 * Markdown is none, as it has nothing on its left to work on. */
static dungeon_status check_before(const dg_reader *reader, dg_text before, bool is_call) {
    dg_text left = dg_trim(before), op = {left.end, left.end};
    const char sign = last_of(left);
    if (ends_in_comprehension(left))
        return refuse(reader, (dg_text){left.end - 2, left.end});
    if (!dg_is_one_of((uint32_t)sign, "*/+-@^~"))
        return DUNGEON_OK;
    left.end--;
    const bool is_doubled = last_of(left) == sign;
    op.at = left.end - (is_doubled || last_of(left) == '.');
    left = dg_trim((dg_text){left.at, op.at});
    const bool has_operand =
        dg_is_name_char(last_of(left)) || dg_is_one_of((uint32_t)last_of(left), ")]");
    const bool is_number = dg_starts_like_number(take_last_name(&left));
    /* "x = 1 - [[1]]" subtracts, but "Example 1 - [[1]]" does not. */
    const bool is_code = is_call || dg_has_any_byte(left, "=") ||
                         (is_number && !dg_is_name_char(last_of(dg_trim(left))));
    const bool operates = sign == '-' || sign == '~'
                              ? !is_doubled && (op.end == before.end || (has_operand && is_code))
                              : has_operand && (!is_doubled || (sign == '*' && is_number));
    return operates ? refuse(reader, op) : DUNGEON_OK;
}

static bool begins_method(dg_text text) {
    return dg_length(text) > 1 && *text.at == '.' && dg_is_letter((uint32_t)text.at[1]);
}

/* Whether it is astype to a type that holds every cell. `rest` follows the method's name. */
static bool widens(dg_text method, dg_text rest) {
    return dg_is_any(method, "astype") &&
           dg_is_any(dg_take_word(&rest, "('\")"),
                     "int int32 int64 float float64 np.int32 np.int64 np.float64");
}

/* Refuses an index, a transpose or an operator after the grid, and judges its methods. */
static dungeon_status check_after(dg_reader *reader, const char *end, dg_text before) {
    const dg_text next = dg_skip_space(dg_head_of((dg_text){end, reader->text.end}, REACH));
    dg_text after = line_after(reader, begins_method(next) ? next.at : end);
    while (begins_method(after)) {
        const char *const dot = after.at++;
        const dg_text method = dg_take_name(&after);
        bool is_passed_on = true;
        if (!widens(method, after))
            DG_TRY(check_call(reader, (dg_text){dot, method.end}, &is_passed_on));
        if (!is_passed_on)
            return DUNGEON_OK;
        if (dg_peek_char(after) == '(')
            dg_take_group(&after, "([", ")]");
    }
    const char *const start = after.at;
    size_t quotes = 0;
    for (const char *at = before.at; at < before.end; at++)
        quotes += *at == '\'';
    if (dg_peek_char(after) == '[' && !dg_starts_with(after, "[[") &&
        dg_take_group(&after, "([", ")]"))
        return refuse(reader, (dg_text){start, after.at});
    if (dg_starts_with(after, ".'") ||
        (dg_peek_char(after) == '\'' && quotes % 2 == 0 && !dg_starts_with(after, "''")))
        return refuse(reader, dg_head_of(after, 1 + (*after.at == '.')));
    dg_text op = dg_skip_space(after);
    for (after = op; after.at < after.end && dg_is_one_of((uint32_t)*after.at, ".*/+-@^<>");)
        after.at++;
    op.end = after.at;
    const uint32_t right = dg_peek_char(dg_skip_space(after));
    const bool is_emphasis = last_of(before) == '*';
    const bool operates = dg_is_any(op, "* / + @ ^ .* ./ .^ .+ .- *- /- .*-")
                              ? dg_is_name_char((char)right) || dg_is_one_of(right, "([-")
                              : dg_is_digit(right) && dg_is_any(op, "- ** < >");
    return operates && !is_emphasis ? refuse(reader, op) : DUNGEON_OK;
}

dungeon_status dg_check_code_around(dg_reader *reader, dg_text value, bool *is_passed_on) {
    dg_text before = line_before(reader, value.at);
    const dg_text name = take_last_name(&before);
    const bool is_call = *value.at == '(' && dg_length(name) && !dg_starts_like_number(name);
    *is_passed_on = true;
    if (is_call || dg_is_any(name, "np.c_"))
        DG_TRY(check_call(reader, name, is_passed_on));
    if (!*is_passed_on)
        return DUNGEON_OK;
    DG_TRY(check_before(reader, before, is_call));
    return check_after(reader, value.end, before);
}

/* Cuts the text after the last of these marks, and returns that one; or 0. */
static char cut_after_last(dg_text *text, const char *marks) {
    while (text->at < text->end && !dg_is_one_of((uint32_t)text->end[-1], marks))
        text->end--;
    return last_of(*text);
}

/* For text that ends in an equals sign. C's sizes may stand between the name and that. */
static dg_text name_before_sign(dg_text line) {
    line = dg_trim((dg_text){line.at, line.end - 1});
    line.end -= last_of(line) == ':';
    for (line = dg_trim(line); last_of(line) == ']'; line.end -= line.at < line.end)
        cut_after_last(&line, "[");
    return take_last_name(&line);
}

dg_text dg_assigned_name(const dg_reader *reader, const char *value) {
    dg_text line = line_before(reader, value);
    return cut_after_last(&line, "=;") == '=' ? name_before_sign(line) : (dg_text){value, value};
}

dg_text dg_name_of(const dg_reader *reader, const char *value) {
    const dg_text near = {value - DG_MIN(value - reader->text.at, REACH), value};
    dg_text line = line_before(reader, last_of(dg_trim(near)) == '=' ? dg_trim(near).end : value);
    const char sign = cut_after_last(&line, "=:;,");
    if (sign == '=') { /* a type may follow the name, as in `level: string[] =` */
        dg_text typed = {line.at, line.end - DG_MIN(dg_length(line), 2)};
        const bool has_type = cut_after_last(&typed, "=:{") == ':' && dg_length(typed) > 1 &&
                              typed.end[-2] != ':' && !dg_starts_with(typed, "input");
        return name_before_sign(has_type ? typed : line);
    }
    if (sign != ':' || dg_length(line) < 2)
        return (dg_text){value, value};
    const char quote = last_of(line = dg_trim((dg_text){line.at, line.end - 1}));
    if (quote != '"' && quote != '\'')
        return take_last_name(&line);
    const char *const end = --line.end;
    cut_after_last(&line, (char[]){quote, '\0'});
    return (dg_text){line.end, end};
}

bool dg_is_parameter(const dg_reader *reader, dg_text word) {
    dg_text before = line_before(reader, word.at), line = before;
    if (dg_is_any(dg_take_word(&line, "("), "def fn func function fun lambda"))
        return true;
    dg_text list = {memchr(before.at, '(', dg_length(before)), before.end}, type = list;
    while (type.at && dg_length(type) && !dg_is_any(type, TYPES))
        type = dg_take_word(&list, "(<>[]*&,");
    before = dg_trim(before);
    return type.at && dg_length(type) &&
           (dg_is_one_of((uint32_t)last_of(before), "]>&*") ||
            dg_is_any(take_last_name(&before), TYPES));
}

static bool may_change(dg_text function) {
    const dg_effect effect = dg_effect_of(function);
    return dg_length(function) && effect != DG_CONSTRUCTS && effect != DG_KEEPS &&
           effect != DG_USES_UP;
}

/* Whether an operator works on the variable, or a loop goes through it. */
static bool is_operand(const dg_reader *reader, dg_text word, bool is_indexed) {
    dg_reader quiet = {.text = reader->text}; /* so that no error is set */
    dg_text before = dg_trim(line_before(reader, word.at));
    return check_before(&quiet, line_before(reader, word.at), false) != DUNGEON_OK ||
           (!is_indexed && check_after(&quiet, word.end, before) != DUNGEON_OK) ||
           (dg_is_any(take_last_name(&before), "in of") && dg_mentions(before, dg_text_of("for")));
}

bool dg_note_change(dg_reader *reader, dg_text word, dg_text name, const char *call) {
    const bool is_indexed = dg_peek_char((dg_text){word.end, reader->text.end}) == '[';
    const size_t extra = dg_length(word) - dg_length(name); /* as in grid.reverse */
    if (extra == 1 && dg_is_one_of((uint32_t)last_of(word), ".?!"))
        return false; /* the end of a sentence */
    if (extra ? may_change(word) : is_operand(reader, word, is_indexed)) {
        dg_note(
            reader,
            "line %zu may change `%s`, but code is never run; the grid was read as it is written",
            dg_line_of(reader, word.at), dg_quoted(name).text);
        return true;
    }
    dg_text before = call && !extra ? line_before(reader, call) : dg_head_of(word, 0);
    const dg_text function = take_last_name(&before);
    if (may_change(function) &&
        !(is_indexed && dg_is_any(function, "min max math.min math.max std::min std::max")))
        dg_note_call(reader, function);
    return false;
}

dungeon_status dg_check_declared_size(const dg_reader *reader, const char *value) {
    dg_text line = dg_trim(line_before(reader, value));
    const size_t found[] = {reader->open.cols, reader->open.rows};
    bool differs = false;
    if (*value != '{' || last_of(line) != '=')
        return DUNGEON_OK;
    line = dg_trim((dg_text){line.at, line.end - 1});
    const char *const end = line.end;
    for (size_t i = 0, side; i < 2; i++, line.end--) {
        const char *const close = line.end - 1;
        if (last_of(line) != ']' || !cut_after_last(&line, "["))
            return DUNGEON_OK;
        differs |= dg_parse_side(dg_trim((dg_text){line.end, close}), &side) && side != found[i];
    }
    if (!differs)
        return DUNGEON_OK;
    return DG_REFUSE(
        reader, line.end,
        "the size is `%s`, but %zux%zu cells are written; write all of them, or leave the size out",
        dg_quoted((dg_text){line.end, end}).text, reader->open.rows, reader->open.cols);
}

dungeon_status dg_check_statement(const dg_reader *reader, const char *place, dg_text name) {
    const dg_text statement = line_after(reader, place);
    dg_text rest = statement;
    const dg_text first = dg_take_name(&rest);
    if (!dg_mentions(first, name))
        return DUNGEON_OK;
    bool is_part = false;
    while (dg_take_group(&rest, "([", ")]"))
        is_part = true;
    if (dg_peek_char(rest) == '.') {
        rest.at++;
        return dg_is_any(dg_take_name(&rest), CHANGING_METHODS)
                   ? refuse(reader, (dg_text){place, rest.at})
                   : DUNGEON_OK;
    }
    rest = dg_skip_space(rest);
    const bool assigns = dg_starts_with(rest, "=") && !dg_starts_with(rest, "==");
    dg_text right = dg_trim((dg_text){rest.at + assigns, rest.end});
    const bool only_wraps = last_of(right) == ')' &&
                            dg_is_any(dg_take_word(&(dg_text){right.at, right.end}, "("),
                                      "np.array np.asarray numpy.array") &&
                            !dg_contains_any(right, "[ * -");
    const bool changes = dg_is_any(dg_head_of(rest, 2), "+= -= *= /=") ||
                         (assigns && (is_part || (dg_mentions(right, name) && !only_wraps)));
    return changes ? refuse(reader, dg_trim(statement)) : DUNGEON_OK;
}
