/* Sends grids and collects replies. */
#include "run/subject.h"

enum { LOADING_SECONDS = 10, BATCH_CELLS = 20000, MOST_REPLY = 400 };

bool give_up_because(subject *s, const char *reason) {
    s->trouble = s->trouble ? s->trouble : reason;
    s->base.gave_up = true;
    return false;
}

void add_note(subject *s, const char *note) {
    for (size_t i = 0; i < s->notes.count; i++)
        if (!strcmp(s->notes.at[i], note))
            return;
    append_name(&s->notes, phrase("%s", note));
}

/* PROGRESSED if a line came. One that begins with ? says why the solution cannot run here. */
static event await_reply(subject *s, dg_text *unsent, double seconds, char reply[MOST_REPLY]) {
    const double deadline = dg_seconds() + seconds;
    capture *const lines = &s->heard[REPLIES];
    const char *end;
    for (event e = PROGRESSED; !(end = memchr(lines->text, '\n', lines->length));) {
        if (e != PROGRESSED)
            return e;
        e = tend_process(s, unsent, deadline);
    }
    snprintf(reply, MOST_REPLY, "%.*s", (int)(end - lines->text), lines->text);
    lines->length -= (size_t)(end + 1 - lines->text);
    memmove(lines->text, end + 1, lines->length);
    if (*reply == '?')
        give_up(s, "%s", shown(reply + 1).text);
    return *reply == '?' ? EXITED : PROGRESSED;
}

/* harness/README.md has the protocol. */
static bool start_harness(subject *s) {
    char reply[MOST_REPLY];
    if (!start_process(s, s->words, s->base.keeps_prints ? PRINTS : NOWHERE, NULL))
        return false;
    const event e = await_reply(s, &(dg_text){0}, DG_MAX(s->base.timeout, LOADING_SECONDS), reply);
    if (e != PROGRESSED)
        return give_up(s, e == EXITED ? "the solution could not be loaded"
                                      : "the code outside its functions does not finish");
    if (strchr(reply, ' '))
        add_note(s, shown(strchr(reply, ' ') + 1).text);
    catch_up(s);
    s->heard[LOG] = s->heard[PRINTS] = (capture){0};
    return true;
}

static void record_failure(subject *s, trial *t, event e) {
    stop_process(&s->base);
    const ending end = s->ending;
    t->verdict = e == TIMED_OUT ? SLOW : CRASHED;
    t->has_number = false;
    t->lacks_memory = e == OUT_OF_MEMORY;
    t->line = 0;
    t->log = captured(s, LOG);
    if (e == OUT_OF_MEMORY)
        snprintf(t->reply, sizeof t->reply, "it used more than %d MiB of memory", MEMORY_LIMIT_MIB);
    else if (*end.fault.text)
        snprintf(t->reply, sizeof t->reply, "it was ended by %.100s", end.fault.text);
    else
        snprintf(t->reply, sizeof t->reply, "it exited with status %d%s", end.status,
                 end.status ? "" : " without an answer");
    if (e == EXITED && end.status)
        find_cause(t, s);
}

/* The grids as the subject takes them, for the caller to free. */
static char *input_for(const subject *s, const trial *list, size_t count) {
    dg_printout printout;
    FILE *out = dg_open_printout(&printout);
    if (out && s->base.grids_per_start)
        dg_print_input(out, list, count, s->form);
    for (const trial *t = list; out && !s->base.grids_per_start && t < list + count; t++) {
        fprintf(out, "[%zu,%zu,%d,", t->rows, t->cols, t->weighs);
        dg_print_grid(out, t);
        fputs("]\n", out);
    }
    if (!dg_close_printout(&printout))
        die("out of memory");
    return printout.text;
}

static bool stops_at(const trial *t, bool past_wrong) {
    return t->verdict > (past_wrong ? WRONG : PASSED);
}

/* This and run_program return the index of the trial at which they stop, or the count. */
static size_t run_in_harness(subject *s, trial *list, size_t count, bool past_wrong) {
    if (!s->is_running && !start_harness(s))
        return 0;
    DG_FREED char *input = input_for(s, list, count);
    dg_text unsent = dg_text_of(input);
    size_t done = 0;
    for (trial *t = list; done < count; done++, t++) {
        char reply[MOST_REPLY];
        const event e = await_reply(s, &unsent, s->base.timeout * (t->weighs ? 4 : 1), reply);
        e == PROGRESSED ? judge_reply(t, dg_text_of(reply)) : record_failure(s, t, e);
        if (s->base.keeps_prints) {
            catch_up(s);
            t->prints = captured(s, PRINTS);
            t->log = captured(s, LOG);
        }
        if (stops_at(t, past_wrong))
            break;
    }
    if (done + 1 < count) /* it is still at work on the rest */
        stop_process(&s->base);
    return done;
}

/* Gives the last word of a text, and cuts the text before it; with `whole_line`, before its line.
 */
static dg_text take_last_word(dg_text *text, bool whole_line) {
    dg_text word = {.at = dg_trim(*text).end, .end = dg_trim(*text).end};
    while (word.at > text->at && !dg_is_space((uint32_t)word.at[-1]))
        word.at--;
    for (text->end = word.at; whole_line && text->end > text->at && text->end[-1] != '\n';)
        text->end--;
    return word;
}

/* The answers end the last lines, so that a program may print other things first, or a label such
 * as "Case #1:". Failing that, they are the last words. Returns how many there are, up to `count`.
 */
static size_t find_answers(dg_text *printed, size_t count, dg_text answers[DG_MOST_CASES]) {
    const dg_text all = *printed;
    size_t found = 0;
    for (int by_lines = count > 1; by_lines >= 0 && found < count; by_lines--) {
        *printed = all;
        for (found = 0; found < count &&
                        dg_length(answers[count - 1 - found] = take_last_word(printed, by_lines));)
            found++;
    }
    return found;
}

/* False if it crashed, was slow, or gave too few answers; that is then recorded on the last. */
static bool run_once(subject *s, trial *list, size_t count) {
    if (!start_process(s, s->words, REPLIES, NULL))
        return false;
    DG_FREED char *input = input_for(s, list, count);
    const double began = dg_seconds();
    const event e = finish_process(s, dg_text_of(input), s->base.timeout);
    trial *last = &list[count - 1];
    record_failure(s, last, e); /* which stands unless its answers are found */
    dg_text answers[DG_MOST_CASES], printed = last->prints = captured(s, REPLIES);
    if (e != EXITED || s->ending.status != 0)
        return false;
    const size_t found = find_answers(&printed, count, answers);
    if (found && found < count)
        snprintf(last->reply, sizeof last->reply, "it gave %zu answer%s to %zu cases", found,
                 dg_plural(found), count);
    for (size_t i = 0; found == count && i < count; i++) {
        judge_reply(&list[i], answers[i]);
        list[i].seconds = dg_seconds() - began;
        const bool ends_sentence = !list[i].has_number && dg_length(dg_trim(printed));
        last->prints = ends_sentence ? captured(s, REPLIES) : dg_trim(printed);
    }
    return found == count;
}

/* Where several cases fail together, each is tried alone, to see whether one of them is to blame.
 */
static size_t run_program(subject *s, trial *list, size_t count, bool past_wrong) {
    size_t done = 0;
    if (run_once(s, list, count)) {
        while (done < count && !stops_at(&list[done], past_wrong))
            done++;
        return done;
    }
    const trial together = list[count - 1];
    if (count == 1 || s->base.gave_up)
        return 0;
    while (done < count && run_once(s, &list[done], 1) && !stops_at(&list[done], past_wrong))
        done++;
    if (done < count || together.verdict == SLOW) /* each has the timeout to itself */
        return done;
    list[count - 1] = together;
    list[count - 1].log = list[count - 1].prints = dg_text_of("");
    return count - 1;
}

/* A program gets as many grids at a time as its input holds, and a harness about BATCH_CELLS cells.
 * A call counts as 100 cells, also for the bar. */
size_t run_trials(dg_subject *base, trial *list, size_t count, bool past_wrong) {
    subject *s = (subject *)base;
    size_t all_cells = 0, cells = 0, done = 0;
    for (size_t i = 0; i < count; i++)
        all_cells += cells_in(&list[i]) + 100;
    for (size_t end = 0; done == end && end < count && !base->gave_up;) {
        const size_t most = base->grids_per_start, before = cells;
        while (end < count && (most ? end - done < most : cells - before < BATCH_CELLS))
            cells += cells_in(&list[end++]) + 100;
        done += (most ? run_program : run_in_harness)(s, list + done, end - done, past_wrong);
        if (count > 100 && !past_wrong)
            show_progress((double)cells / (double)all_cells);
    }
    return done;
}
