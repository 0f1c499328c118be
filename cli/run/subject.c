/* Sends grids and collects replies. */
#include "run/subject.h"

#include <stdlib.h>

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

void set_variable(subject *s, const char *name, const char *value) {
    const char *variable = phrase("%s=%s", name, value);
    size_t i = 0;
    while (i < MOST_VARIABLES && s->variables[i] &&
           strncmp(s->variables[i], variable, strlen(name) + 1) != 0)
        i++;
    if (i < MOST_VARIABLES)
        s->variables[i] = variable;
}

void reset_subject(dg_subject *base) {
    subject *s = (subject *)base;
    stop_process(&s->process);
}

bool start_for(subject *s, const char *const *words, wiring how, const char *directory) {
    const char *why_not = start_process(
        &s->process,
        &(launch){.words = words, .how = how, .directory = directory, .variables = s->variables});
    return !why_not || give_up(s, "cannot run %s: %s", shown(words[0]).text, why_not);
}

static bool take_reply(process *p, char reply[MOST_REPLY]) {
    const char *end = memchr(p->replied.text, '\n', p->replied.length);
    if (!end)
        return false;
    snprintf(reply, MOST_REPLY, "%.*s", (int)(end - p->replied.text), p->replied.text);
    p->replied.length -= (size_t)(end + 1 - p->replied.text);
    memmove(p->replied.text, end + 1, p->replied.length);
    return true;
}

/* PROGRESSED if a line came. One that begins with ? says why the solution cannot run here. */
static event await_reply(subject *s, dg_text *unsent, double seconds, char reply[MOST_REPLY]) {
    const double deadline = dg_seconds() + seconds;
    event e = PROGRESSED;
    while (!take_reply(&s->process, reply)) {
        if (e != PROGRESSED)
            return e;
        e = tend_process(&s->process, unsent, deadline);
    }
    if (*reply == '?')
        give_up(s, "%s", shown(reply + 1).text);
    return *reply == '?' ? EXITED : PROGRESSED;
}

/* harness/README.md has the protocol. */
static bool start_harness(subject *s) {
    char reply[MOST_REPLY];
    process *p = &s->process;
    if (!start_for(s, s->words, s->base.keeps_prints ? AS_WATCHED_HARNESS : AS_HARNESS, NULL))
        return false;
    const event e = await_reply(s, NULL, DG_MAX(s->base.timeout, LOADING_SECONDS), reply);
    if (e != PROGRESSED) {
        stop_process(p);
        return give_up(s, e == EXITED ? "the solution could not be loaded"
                                      : "the code outside its functions does not finish");
    }
    if (strchr(reply, ' '))
        add_note(s, shown(strchr(reply, ' ') + 1).text);
    catch_up(p);
    p->logged = p->printed = (capture){0};
    return true;
}

static void record_failure(subject *s, trial *t, event e) {
    stop_process(&s->process);
    const ending end = s->process.ending;
    s->base.gave_up |= e == INTERRUPTED;
    t->verdict = e == TIMED_OUT ? SLOW : CRASHED;
    t->has_number = false;
    t->lacks_memory = e == OUT_OF_MEMORY;
    t->line = 0;
    t->log = captured(&s->process.logged);
    if (*end.fault.text)
        snprintf(t->reply, sizeof t->reply, "it was ended by %.100s", end.fault.text);
    else
        snprintf(t->reply, sizeof t->reply, "it exited with status %d%s", end.status,
                 end.status ? "" : " without an answer");
    if (e == OUT_OF_MEMORY)
        snprintf(t->reply, sizeof t->reply, "it used more than %d MiB of memory", MEMORY_LIMIT_MIB);
    else if (e == EXITED && end.status)
        find_cause(t, s);
}

/* As a harness takes it. */
static void print_line(FILE *out, const trial *t) {
    fprintf(out, "%zu %zu %d", t->rows, t->cols, t->weighs);
    for (size_t i = 0; i < cells_in(t); i++)
        fprintf(out, " %d", t->cells[i]);
    fputc('\n', out);
}

/* Free the text afterwards. */
static dg_text serialise(const subject *s, const trial *list, size_t count) {
    dg_printout printout;
    FILE *out = dg_open_printout(&printout);
    if (out && s->base.grids_per_start)
        dg_print_input(out, list, count, s->form);
    for (size_t i = 0; out && !s->base.grids_per_start && i < count; i++)
        print_line(out, &list[i]);
    if (!dg_close_printout(&printout))
        keep_memory(SIZE_MAX / 4); /* which reports the lack */
    return (dg_text){.at = printout.text, .end = printout.text + printout.size};
}

static bool stops_at(const trial *t, bool past_wrong) {
    return t->verdict > (past_wrong ? WRONG : PASSED);
}

/* Each of these returns how many went by without a stop. */
static size_t run_in_harness(subject *s, trial *list, size_t count, bool past_wrong) {
    if (!s->process.child && !start_harness(s))
        return 0;
    const dg_text text = serialise(s, list, count);
    dg_text unsent = text;
    size_t done = 0;
    for (trial *t = list; done < count; done++, t++) {
        char reply[MOST_REPLY];
        const event e = await_reply(s, &unsent, s->base.timeout * (t->weighs ? 4 : 1), reply);
        e == PROGRESSED ? judge_reply(t, dg_text_of(reply)) : record_failure(s, t, e);
        if (s->base.keeps_prints) {
            catch_up(&s->process);
            t->prints = captured(&s->process.printed);
            t->log = captured(&s->process.logged);
        }
        if (stops_at(t, past_wrong))
            break;
    }
    if (done + 1 < count) /* it is still at work on the rest */
        reset_subject(&s->base);
    free((char *)text.at);
    return done;
}

/* Takes the last word off a text and, with `whole_line`, what stands before that on its line. */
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
    process *p = &s->process;
    if (!start_for(s, s->words, AS_COMMAND, NULL))
        return false;
    const dg_text text = serialise(s, list, count);
    const double began = dg_seconds();
    event e;
    for (dg_text unsent = text;
         (e = tend_process(p, &unsent, began + s->base.timeout)) == PROGRESSED;)
        if (unsent.at == unsent.end)
            end_childs_input(p->child);
    free((char *)text.at);
    trial *last = &list[count - 1];
    record_failure(s, last, e);
    dg_text answers[DG_MOST_CASES], printed = captured(&p->replied);
    last->prints = printed;
    if (e != EXITED || p->ending.status != 0)
        return false;
    const size_t found = find_answers(&printed, count, answers);
    if (found && found < count)
        snprintf(last->reply, sizeof last->reply, "it gave %zu answer%s to %zu cases", found,
                 dg_plural(found), count);
    for (size_t i = 0; found == count && i < count; i++) {
        judge_reply(&list[i], answers[i]);
        list[i].seconds = dg_seconds() - began;
        const bool ends_sentence = !list[i].has_number && dg_length(dg_trim(printed));
        last->prints = ends_sentence ? captured(&p->replied) : dg_trim(printed);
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

size_t run_trials(dg_subject *base, trial *list, size_t count, bool past_wrong) {
    subject *s = (subject *)base;
    size_t all_cells = 0, cells = 0, done = 0;
    for (size_t i = 0; i < count; i++)
        all_cells += cells_in(&list[i]) + 100;
    while (done < count && !base->gave_up) {
        size_t size = 0;
        for (const size_t before = cells;
             done + size < count &&
             (base->grids_per_start ? size < base->grids_per_start : cells - before < BATCH_CELLS);
             size++)
            cells += cells_in(&list[done + size]) + 100;
        const size_t passed = (base->grids_per_start ? run_program : run_in_harness)(
            s, list + done, size, past_wrong);
        done += passed;
        if (passed < size)
            break;
        if (count > 100 && !past_wrong)
            show_progress((double)cells / (double)all_cells);
    }
    return done;
}
