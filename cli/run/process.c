/* Feeds and drains a child, and watches its time and memory. */
#include "run/process.h"

#include "io/io.h"

const char *start_process(process *p, const launch *plan) {
    const char *why_not = NULL;
    *p = (process){.child = start_child(plan, &why_not), .next_memory_check = dg_seconds() + 0.05};
    return p->child ? NULL : why_not;
}

/* When it is full, its second half slides. Returns whether anything came. */
static bool drain(child *c, stream from, capture *into) {
    enum { PIECE = sizeof into->text / 4 };
    if (into->length + PIECE >= sizeof into->text) {
        memmove(into->text + PIECE, into->text + into->length - PIECE, PIECE);
        into->length = 2 * (size_t)PIECE;
    }
    const size_t count = take_from_child(c, from, into->text + into->length, PIECE);
    into->length += count;
    into->text[into->length] = '\0';
    return count > 0;
}

event tend_process(process *p, dg_text *unsent, double deadline) {
    const double now = dg_seconds();
    if (pending_signal())
        return INTERRUPTED;
    if (now > p->next_memory_check) {
        p->next_memory_check = now + 0.05;
        if (childs_memory(p->child) >> 20 > MEMORY_LIMIT_MIB)
            return OUT_OF_MEMORY;
    }
    const bool exited = child_has_exited(p->child), sending = unsent && unsent->at < unsent->end;
    if (!exited)
        await_child(p->child, sending);
    if (sending)
        unsent->at += send_to_child(p->child, *unsent);
    const bool replied = drain(p->child, REPLIES, &p->replied);
    const bool logged = drain(p->child, LOG, &p->logged);
    const bool printed = drain(p->child, PRINTS, &p->printed);
    if (exited && ((!replied && !logged && !printed) || now > deadline))
        return EXITED;
    return now > deadline ? TIMED_OUT : PROGRESSED;
}

void catch_up(process *p) {
    for (int i = 0; i < 32 && p->child &&
                    (drain(p->child, LOG, &p->logged) || drain(p->child, PRINTS, &p->printed));
         i++)
        continue;
}

void stop_process(process *p) {
    if (p->child)
        p->ending = stop_child(p->child);
    p->child = NULL;
}
