/* Messages, and the bar that must give way to them. */
#include "io/io.h"

#include <stdarg.h>

enum { BAR_WIDTH = 30 };

static _Thread_local struct {
    bool silent, visible;
    double due; /* when to draw next; 0 before the first report */
} bar;

void show_progress(double done) {
    if (bar.silent)
        return;
    const double now = dg_seconds();
    if (bar.due == 0) {
        bar.silent = !is_terminal(stderr);
        bar.due = now + 0.5;
    }
    if (now < bar.due)
        return;
    const int filled = (int)(DG_MIN(done, 1) * BAR_WIDTH);
    fprintf(stderr, "\r[%.*s%*s] %3d%%", filled, "##############################",
            BAR_WIDTH - filled, "", (int)(DG_MIN(done, 1) * 100));
    fflush(stderr);
    bar.visible = true;
    bar.due = now + 0.1;
}

void erase_progress(void) {
    if (!bar.visible)
        return;
    fprintf(stderr, "\r%*s\r", BAR_WIDTH + 8, "");
    fflush(stderr);
    bar.visible = false;
}

void silence_progress(void) {
    erase_progress();
    bar.silent = true;
}

dg_sentences shown(const char *word) {
    dg_sentences safe;
    dg_make_printable(dg_text_of(word), safe.text, sizeof safe.text);
    return safe;
}

const char *quoted(const char *word) {
    return phrase("%s", dg_quoted(dg_text_of(word)).text);
}

bool is_made_of(const char *word, const char *marks) {
    while (dg_is_letter((uint32_t)*word) || dg_is_digit((uint32_t)*word) ||
           dg_is_one_of((uint32_t)*word, marks))
        word++;
    return !*word;
}

void remark(const char *name, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    erase_progress();
    fflush(stdout);
    fprintf(stderr, "%s: ", shown(name).text);
    vfprintf(stderr, format, rest);
    fputc('\n', stderr);
    fflush(stderr);
    va_end(rest);
}

void die_of(const char *name, const dungeon_error *error) {
    name = name ? name : "dungeon";
    if (error->line)
        name = phrase("%s:%zu:%zu", name, error->line, error->column);
    if (error->excerpt[0])
        die_at(name, "%s\n    %s\n    %*s^", error->message, error->excerpt, (int)error->caret, "");
    die_at(name, "%s", error->message);
}
