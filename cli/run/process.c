/* Feeds and drains a subject's process, and watches its time and memory. */
#include "run/subject.h"

/* When it is nearly full, only its first and its last MOST_PIECE bytes are kept. */
void capture_piece(capture *into, const char *piece, size_t size) {
    if (into->length + MOST_PIECE >= sizeof into->text) {
        memmove(into->text + MOST_PIECE, into->text + into->length - MOST_PIECE, MOST_PIECE);
        into->length = 2 * (size_t)MOST_PIECE;
    }
    memcpy(into->text + into->length, piece, size);
    into->length += size;
    into->text[into->length] = '\0';
}

bool start_process(subject *s, const char *const *words, stream out, const char *directory) {
    const char *why_not = start_child(words, out, directory, s->scratch);
    memset(s->heard, 0, sizeof s->heard);
    s->next_memory_check = dg_seconds() + 0.05;
    s->is_running = !why_not;
    return !why_not || give_up(s, "cannot run %s: %s", shown(words[0]).text, why_not);
}

event tend_process(subject *s, dg_text *unsent, double deadline) {
    const double now = dg_seconds();
    if (pending_signal) {
        give_up(s, "it was interrupted");
        return EXITED;
    }
    if (now > s->next_memory_check) {
        s->next_memory_check = now + 0.05;
        if (childs_memory() >> 20 > MEMORY_LIMIT_MIB)
            return OUT_OF_MEMORY;
    }
    const bool has_exited = child_has_exited();
    const bool has_heard = exchange_with_child(unsent, s->heard, has_exited ? 0 : 20);
    if (has_exited && (!has_heard || now > deadline))
        return EXITED;
    return now > deadline ? TIMED_OUT : PROGRESSED;
}

event finish_process(subject *s, dg_text input, double seconds) {
    event e = PROGRESSED;
    for (const double deadline = dg_seconds() + seconds; e == PROGRESSED;)
        e = tend_process(s, &input, deadline);
    stop_process(&s->base);
    return e;
}

void catch_up(subject *s) {
    for (int i = 0; i < 32 && s->is_running && exchange_with_child(&(dg_text){0}, s->heard, 0); i++)
        continue;
}

void stop_process(dg_subject *base) {
    subject *s = (subject *)base;
    if (s->is_running)
        s->ending = stop_child();
    s->is_running = false;
}
