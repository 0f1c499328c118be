/* Sentences, paragraphs, and the rules in words. */
#include "explain/prose.h"

#include <stdarg.h>

static void wrap(const char *text, FILE *out) {
    size_t column = 0;
    for (const char *word = text; *word; word += *word == ' ') {
        const size_t length = strcspn(word, " ");
        const bool wraps = column && column + 1 + length > DG_PAGE_WIDTH;
        if (column)
            fputc(wraps ? '\n' : ' ', out);
        fwrite(word, 1, length, out);
        column = wraps || !column ? length : column + 1 + length;
        word += length;
    }
}

void dg_say(dg_prose *prose, const char *format, ...) {
    dg_sentences paragraph;
    va_list rest;
    va_start(rest, format);
    vsnprintf(paragraph.text, sizeof paragraph.text, format, rest);
    va_end(rest);
    if (prose->json) {
        dg_json_string(prose->json, NULL, paragraph.text);
        return;
    }
    if (*paragraph.text == ' ')
        fputs(paragraph.text, prose->out);
    else
        wrap(paragraph.text, prose->out);
    fputs("\n\n", prose->out);
}

dg_words dg_place_words(const dg_level *level, size_t row, size_t col) {
    return dg_words_of("%zu,%zu", dg_whole_row(level, row), dg_whole_col(level, col));
}

dg_words dg_sum_words(int64_t start, int64_t change) {
    return dg_words_of("%" PRId64 " %c %" PRId64 " = %" PRId64, start, change < 0 ? '-' : '+',
                       change < 0 ? -change : change, start + change);
}

dg_words dg_fall_words(const dg_rules *rules, int64_t fall) {
    return dg_words_of("the sum has fallen %" PRId64 " from its peak. Even from the cap, that "
                       "leaves %s, which is below the floor",
                       fall, dg_sum_words(rules->cap, -fall).text);
}

dg_words dg_count_words(uint64_t count, const char *noun) {
    return dg_words_of("%" PRIu64 " %s%s", count, noun, dg_plural(count));
}

static dg_words moving_words(const dg_level *level) {
    if (!dg_roams(level))
        return dg_words_of("%s or %s", dg_right(level)->word, dg_down(level)->word);
    return dg_words_of(level->rules.directions == 4 ? "up, down, left or right"
                                                    : "straight or diagonally");
}

/* A sentence that begins with a space, or nothing under the classic rule. */
static dg_words repeating_words(const dg_level *level) {
    static const char *const rules[] = {
        "A gain or a loss acts only the first time that he enters it",
        "A gain acts only the first time that he enters it, but a loss strikes every time",
        "A gain or a loss acts every time that he enters it"};
    if (!dg_roams(level))
        return (dg_words){""};
    return dg_words_of(" %s%s.", rules[level->rules.repeat],
                       level->kinds.flags & DUNGEON_AGAIN &&
                               level->rules.repeat != DUNGEON_REPEAT_ALL
                           ? "; those marked again in the legend act every time"
                           : "");
}

/* Sentences on the rules that only some levels have. Each begins with a space. */
static void tell_further_rules(const dg_level *level, dg_sentences *told) {
    const uint32_t flags = level->kinds.flags;
    if (level->rules.step)
        dg_append(told, " Each move costs %" PRId64 ", before the cell acts.", level->rules.step);
    if (flags & DUNGEON_DOOR)
        dg_append(told, " A door uses up a key, and then stays open.");
    if (flags & DUNGEON_LOCK)
        dg_append(told, " A lock lets him pass if he holds its key.");
    if (level->kinds.required && dg_end_count(level, DG_GOAL))
        dg_append(told, " Before he can finish, he must enter %s.",
                  dg_count_words(level->kinds.required, "required cell").text);
}

dg_sentences dg_question(const dungeon_solution *solution) {
    const dg_level *level = solution->level;
    dg_sentences question = {0};
    dg_append(&question,
              "What is the least starting health that gets the knight from S to %s, moving %s, "
              "without ever dropping below %" PRId64 "?%s",
              dg_end_count(level, DG_GOAL) ? "G" : "every required cell", moving_words(level).text,
              level->rules.floor, repeating_words(level).text);
    if (level->rules.cap != DUNGEON_INFINITE)
        dg_append(&question, " He can hold %" PRId64 " at most.", level->rules.cap);
    tell_further_rules(level, &question);
    return question;
}

static dg_words end_words(const dg_level *level, dg_end kind) {
    const size_t count = dg_end_count(level, kind);
    if (count != 1)
        return count ? dg_words_of("any of %zu %ss,", count, dg_end_name(kind))
                     : dg_words_of("every required cell,");
    const dungeon_place end = dg_end_at(level, kind, 0);
    return dg_words_of("the %s, %zu,%zu,", dg_end_name(kind), end.row, end.col);
}

void dg_tell_rules(const dungeon_solution *solution, dg_prose *prose) {
    const dg_level *level = solution->level;
    const dg_rules *rules = &level->rules;
    dg_sentences told = {0};
    dg_append(
        &told,
        "A cell is named by its row and column, counted from 0: cell 2,1 is in the third row "
        "and the second column. The knight walks from %s to %s moving %s%s. Each cell that he "
        "enters, the first and last included, adds its value to his health.%s He dies if %s "
        "is ever below %" PRId64 ", which is called the floor.",
        end_words(level, DG_START).text, end_words(level, DG_GOAL).text, moving_words(level).text,
        dg_is_whole_grid(level) ? "" : ", so only the cells between those two matter",
        repeating_words(level).text, dg_roams(level) ? "his health" : "that", rules->floor);
    if (rules->cap != DUNGEON_INFINITE)
        dg_append(&told,
                  " He can hold no more than %" PRId64 ", the cap: any gain beyond it is lost.",
                  rules->cap);
    if (level->window.flags & DUNGEON_HAS_WALL)
        dg_append(&told, " He cannot enter a wall%s%s.", dg_is_drawn(level) ? "" : " (X)",
                  level->rules.directions == 8 ? ", or squeeze past its corner" : "");
    tell_further_rules(level, &told);
    dg_say(prose, "%s With how little health can he start?", told.text);
}

dg_words dg_deed_words(const dungeon_solution *walk, size_t i) {
    const dungeon_kind kind = dg_kind_at(walk->level, dg_place_of_stop(&walk->stops[i]));
    const uint32_t flags = dg_first_entry_at(walk, i);
    dg_sentences deeds = {""};
    if (flags & DUNGEON_DOOR)
        dg_append(&deeds, " and open the door");
    if (flags & DUNGEON_KEY)
        dg_append(&deeds, " and take the %s", dg_key_words(walk->level, kind.key).text);
    else if (flags & DUNGEON_REQUIRED)
        dg_append(&deeds, " and enter the required cell");
    return dg_words_of("%.180s", flags ? deeds.text + strlen(" and ") : "");
}

dg_words dg_more_words(uint64_t count, const dg_level *level) {
    return dg_words_of("... %" PRIu64 " more (%s shows N)", count,
                       dg_remedy(level->spell, "steps", "N").text);
}
