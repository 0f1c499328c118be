/* What compilers and crashing programs write on stderr. */
#include <stdlib.h>

#include "run/subject.h"

static void print_renamed(FILE *out, const char *line, const subject *s) {
    for (const char *copy; s->copy_name && (copy = strstr(line, s->copy_name));
         line = copy + strlen(s->copy_name)) {
        const char *path = copy;
        while (path > line && !dg_is_one_of((uint32_t)path[-1], " (\"'"))
            path--;
        fprintf(out, "%.*s%s", (int)(path - line), line, shown(s->name).text);
    }
    fprintf(out, "%s\n", line);
}

void print_log(FILE *out, dg_text rest, const subject *s, size_t most_lines) {
    /* Before a sanitizer's report may come any amount of the solution's own printing. */
    const char *report = strstr(rest.at, "ERROR: AddressSanitizer");
    rest.at = report ? report : rest.at;
    for (size_t lines = 0; rest.at < rest.end && lines < most_lines; lines++) {
        char line[600];
        const dg_text raw = dg_take_line(&rest);
        if (report && !dg_length(raw))
            break;
        dg_make_printable(raw, line, sizeof line);
        print_renamed(out, line, s);
    }
}

/* The line number that follows the first, or the last, mention of the user's file; or 0. */
static size_t line_in(const char *text, const char *end, const subject *s, bool takes_last) {
    size_t line = 0;
    while (s->copy_name && (text = strstr(text, s->copy_name)) && text < end &&
           (!line || takes_last)) {
        text += strlen(s->copy_name);
        const char *number = strncmp(text, "\", line ", 8) ? text + (*text == ':') : text + 8;
        line = dg_is_digit((uint32_t)*number) ? strtoul(number, NULL, 10) : line;
    }
    return line;
}

static dg_text rest_of_line(const char *at) {
    return dg_trim((dg_text){.at = at, .end = at + strcspn(at, "\n")});
}

/* As Python, Java and JavaScript begin one: a name that ends in Error or Exception. */
static const char *find_exception(const char *log) {
    const char *found = NULL;
    for (const char *line = log; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        const char *name = line + (strncmp(line, "Exception in thread \"main\" ", 27) ? 0 : 27);
        const char *end = name + strcspn(name, ": \r\n");
        if ((end - name >= 5 && !strncmp(end - 5, "Error", 5)) ||
            (end - name >= 9 && !strncmp(end - 9, "Exception", 9) && *end != ' ') ||
            !strncmp(name, "StopIteration", 13))
            found = name;
    }
    return found;
}

/* Sets *place to where in the log the cause stands. */
static dg_words cause_in(const char *log, const char **place) {
    const char *what = strstr(log, "what():");
    if ((*place = strstr(log, "terminate called after throwing an instance of '")))
        return dg_words_of("%.*s: %.*s", (int)strcspn(*place + 48, "'\n"), *place + 48,
                           TEXT(rest_of_line(what ? what + 7 : "thrown")));
    if ((*place = strstr(log, "uncaught exception of type "))) /* the same, from libc++ */
        return dg_words_of("%.*s", TEXT(rest_of_line(*place + 27)));
    if ((*place = strstr(log, "panic: ")) || (*place = strstr(log, "fatal error: stack")))
        return dg_words_of("%.*s", TEXT(rest_of_line(*place)));
    if ((*place = strstr(log, "panicked at ")))
        return dg_words_of("panic: %.*s", TEXT(rest_of_line(*place + strcspn(*place, "\n") +
                                                            (strchr(*place, '\n') != NULL))));
    if ((*place = strstr(log, "runtime error: "))) {
        const dg_text words = rest_of_line(*place + 15);
        while (*place > log && (*place)[-1] != '\n')
            --*place;
        return dg_words_of("%.*s", TEXT(words));
    }
    if ((*place = strstr(log, "ERROR: AddressSanitizer: ")))
        return dg_words_of("AddressSanitizer: %.*s", (int)strcspn(*place + 25, " \n"), *place + 25);
    *place = find_exception(log);
    return dg_words_of("%.*s", TEXT(rest_of_line(*place ? *place : "")));
}

void find_cause(trial *t, const subject *s) {
    const char *place;
    const dg_words cause = cause_in(t->log.at, &place);
    if (!place)
        return;
    dg_make_printable(dg_text_of(cause.text), t->reply, sizeof t->reply);
    t->line = line_in(place, t->log.end, s, false);
    if (!t->line) /* Python names the place first */
        t->line = line_in(t->log.at, place, s, true);
}

dg_words first_error(const subject *s) {
    trial t = {.log = captured(s, LOG)};
    const char *error = strstr(t.log.at, "error");
    find_cause(&t, s);
    if (!*t.reply && dg_length(t.log)) {
        const char *start =
            error ? error : t.log.at + (*t.log.at == '#' ? strcspn(t.log.at, "\n") + 1 : 0);
        dg_make_printable(rest_of_line(DG_MIN(start, t.log.end)), t.reply, 120);
        while (start > t.log.at && start[-1] != '\n')
            start--;
        t.line = line_in(start, t.log.end, s, false);
    }
    return dg_words_of(t.line ? "%s, on line %zu" : "%s", t.reply, t.line);
}
