/* Sentences, paragraphs, and the rules in words. */
#include "explain/prose.h"

#include <stdarg.h>

void dg_append(dg_sentences *sentences, const char *format, ...) {
    const size_t used = strlen(sentences->text);
    va_list rest;
    va_start(rest, format);
    vsnprintf(sentences->text + used, sizeof sentences->text - used, format, rest);
    va_end(rest);
}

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

dg_words dg_place_words(const dg_problem *problem, size_t row, size_t col) {
    return dg_words_of("%zu,%zu", dg_whole_row(problem, row), dg_whole_col(problem, col));
}

dg_words dg_sum_words(int64_t start, int64_t change) {
    return dg_words_of("%" PRId64 " %c %" PRId64 " = %" PRId64, start, change < 0 ? '-' : '+',
                       change < 0 ? -change : change, start + change);
}

dg_words dg_count_words(uint64_t count, const char *noun) {
    return dg_words_of("%" PRIu64 " %s%s", count, noun, dg_plural(count));
}

dg_sentences dg_question(const dg_solution *solution) {
    const dg_problem *problem = &solution->problem;
    dg_sentences question = {0};
    dg_append(&question,
              "What is the least starting health that gets the knight from S to G, moving %s or "
              "%s, without ever dropping below %" PRId64 "?",
              dg_right(problem)->word, dg_down(problem)->word, problem->options.floor);
    if (problem->options.cap != DUNGEON_INFINITE)
        dg_append(&question, " He can hold %" PRId64 " at most.", problem->options.cap);
    return question;
}

void dg_tell_rules(const dg_solution *solution, dg_prose *prose) {
    const dg_problem *problem = &solution->problem;
    const dungeon_options *rules = &problem->options;
    dg_sentences told = {0};
    dg_append(&told,
              "A cell is named by its row and column, counted from 0: cell 2,1 is in the third row "
              "and the second column. The knight walks from the start, %zu,%zu, to the goal, "
              "%zu,%zu, moving %s or %s%s. Each cell that he enters, the first and last included, "
              "adds its value to his health. He dies if that is ever below %" PRId64
              ", which is called the floor.",
              rules->from_row, rules->from_col, rules->to_row, rules->to_col,
              dg_right(problem)->word, dg_down(problem)->word,
              dg_is_whole_grid(problem) ? "" : ", so only the cells between those two matter",
              rules->floor);
    if (rules->cap != DUNGEON_INFINITE)
        dg_append(&told,
                  " He can hold no more than %" PRId64 ", the cap: any gain beyond it is lost.",
                  rules->cap);
    if (problem->grid.flags & DUNGEON_HAS_WALL)
        dg_append(&told, " He cannot enter a wall (X).");
    dg_say(prose, "%s With how little health can he start?", told.text);
}

dg_sentences dg_verdict_words(const dg_solution *solution) {
    const dungeon_options *rules = &solution->problem.options;
    const int64_t health = solution->result.health;
    dg_sentences verdict = {0};
    if (health == DUNGEON_INFINITE)
        dg_append(&verdict, "It is impossible: %s.",
                  dg_obstacle_words(&solution->problem, &solution->result).text);
    else
        dg_append(&verdict, "The least starting health is %" PRId64 "%s.", health,
                  health == rules->floor ? ", as no one can start below the floor" : "");
    return verdict;
}
