/* Makes, prints and judges trials. The right answer comes from the library. */
#include "check/trial.h"

#include <errno.h>
#include <stdlib.h>

typedef struct block {
    struct block *next;
    max_align_t bytes[];
} block;

void *take_memory(checker *c, size_t bytes) {
    block *b = calloc(1, sizeof *b + bytes);
    if (!b)
        longjmp(c->out_of_memory, 1);
    b->next = c->finding->blocks;
    c->finding->blocks = b;
    return b->bytes;
}

void dg_free_finding(finding *f) {
    for (block *next; f->blocks; f->blocks = next) {
        next = f->blocks->next;
        free(f->blocks);
    }
}

trial new_trial(checker *c, size_t rows, size_t cols) {
    return (trial){
        .rows = rows, .cols = cols, .cells = take_memory(c, rows * cols * sizeof(int32_t))};
}

trial copy_trial(checker *c, const trial *t) {
    trial copy = *t;
    copy.cells =
        memcpy(new_trial(c, t->rows, t->cols).cells, t->cells, cells_in(t) * sizeof *t->cells);
    return copy;
}

trial transposed(checker *c, const trial *t) {
    trial turned = new_trial(c, t->cols, t->rows);
    for (size_t i = 0; i < cells_in(t); i++)
        turned.cells[i % t->cols * t->rows + i / t->cols] = t->cells[i];
    return turned;
}

void fit_trial(const checker *c, trial *t) {
    for (int32_t *cell = t->cells; cell < t->cells + cells_in(t); cell++)
        *cell = DG_MAX(DG_MIN(*cell, c->limits.most_cell), c->limits.least_cell);
    if (c->limits.zero_ends)
        t->cells[0] = t->cells[cells_in(t) - 1] = 0;
    settle_trial(t);
}

void add_trial(checker *c, trial t) {
    trials *list = &c->plan;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        trial *more = take_memory(c, list->capacity * sizeof t);
        list->at = list->count ? memcpy(more, list->at, list->count * sizeof t) : more;
    }
    fit_trial(c, &t);
    list->at[list->count++] = t;
}

void settle_trial(trial *t) {
    const dungeon_grid grid = dungeon_grid_of(t->cells, DUNGEON_INT32, t->rows, t->cols);
    dungeon_health(&grid, NULL, &t->expected, NULL);
}

void judge_reply(trial *t, dg_text reply) {
    char *end, measures[80] = "";
    const char *tab = memchr(reply.at, '\t', dg_length(reply));
    if (tab)
        memcpy(measures, tab, DG_MIN((size_t)(reply.end - tab), sizeof measures - 1));
    t->seconds = (double)strtoll(measures, &end, 10) * 1e-9;
    t->bytes = strtoll(end, &end, 10);
    t->changed_grid = strtol(end, NULL, 10);
    t->line = 0;
    dg_make_printable(dg_trim((dg_text){.at = reply.at, .end = tab ? tab : reply.end}), t->reply,
                      64);
    errno = 0;
    t->got = strtoll(t->reply, &end, 10);
    t->has_number =
        !errno && end > t->reply && (!*end || (*end == '.' && !end[1 + strspn(end + 1, "0")]));
    t->verdict = t->has_number && t->got == t->expected ? PASSED : WRONG;
}

static const struct form {
    const char *name;
    const char *open, *between_cells, *between_rows, *close;
    bool has_size, has_count;
} forms[] = {{"json", "[[", ",", "],[", "]]"},
             {"judge", "", " ", "\n", "", .has_size = true},
             {"cases", "", " ", "\n", "", .has_size = true, .has_count = true},
             {"csv", "", ",", "\n", ""},
             {"rows", "", " ", "\n", ""}};

const char *dg_input_form_name(size_t form) {
    return form < DG_COUNT(forms) ? forms[form].name : NULL;
}

/* No more than AMR11A allows, for a program that keeps an array of answers. */
size_t dg_grids_per_input(size_t form) {
    return forms[form].has_count ? DG_MOST_CASES : 1;
}

static void print_in_form(FILE *out, const trial *t, const struct form *form) {
    if (form->has_size)
        fprintf(out, "%zu %zu\n", t->rows, t->cols);
    fprintf(out, "%s%d", form->open, t->cells[0]);
    for (size_t i = 1; i < cells_in(t); i++)
        fprintf(out, "%s%d", i % t->cols ? form->between_cells : form->between_rows, t->cells[i]);
    fputs(form->close, out);
}

void dg_print_grid(FILE *out, const trial *t) {
    print_in_form(out, t, &forms[DG_JSON_INPUT]);
}

void dg_print_input(FILE *out, const trial *list, size_t count, size_t form) {
    if (forms[form].has_count)
        fprintf(out, "%zu\n", count);
    for (size_t i = 0; i < count; i++) {
        print_in_form(out, &list[i], &forms[form]);
        fputc('\n', out);
    }
}
