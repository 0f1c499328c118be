/* From the operand to levels. */
#include "commands/job.h"

#include <stdlib.h>

#include "explain/explain.h"
#include "solve/solve.h"

static int on_progress(double done, void *context) {
    job *j = context;
    read_ahead(&j->ahead, done);
    done < 1 ? show_progress(done) : erase_progress();
    return 0;
}

static bool looks_like_path(const char *word) {
    const char *dot = strrchr(word, '.');
    const size_t ending = dot ? strspn(dot + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    return strpbrk(word, "/\\") || (ending > 1 && !dot[1 + ending]) || !strpbrk(word, ".#@ ");
}

/* The shortcut wants a few bytes of every row. Touching those in the mapping would make the system
 * map, or fetch from disk, many pages around each: most of the file. */
static int peek_at_file(const void *cells, size_t bytes, void *copy, void *context) {
    const source *s = &((const job *)context)->source;
    const uintptr_t offset = (uintptr_t)cells - (uintptr_t)s->mapping.at;
    return offset < dg_length(s->mapping) && read_at(s->descriptor, copy, bytes, offset);
}

bool begin_job(const arguments *parsed, job *j) {
    int64_t spool_limit = 8192;
    *j = (job){.parsed = parsed, .reading = dungeon_read_defaults()};
    if (!get_rules(parsed, &j->flags) || !get_reading(parsed, &j->reading) ||
        !get_integer(parsed, OPT_SPOOL_LIMIT, 1, 1LL << 40, &spool_limit))
        return false;
    j->spool_limit = (uint64_t)spool_limit << 20;
    if (parsed->values[OPT_QUIET])
        silence_progress();
    return true;
}

int run_job(const arguments *parsed, int (*work)(job *j)) {
    job j;
    dungeon_options *options = &j.flags.options;
    if (!begin_job(parsed, &j))
        return EXIT_TROUBLE;
    options->progress = j.reading.progress = on_progress;
    options->context = j.reading.context = &j;
    j.reading.threads = options->threads;

    /* A map of one line, such as S.M.G, has none of the marks of a grid, but neither of a path. */
    const bool may_be_drawn = (j.reading.legend || j.reading.format == DUNGEON_FORMAT_MAP) &&
                              parsed->operand && !looks_like_path(parsed->operand);
    const bool opened = open_source(&j.source, parsed->operand, j.spool_limit, may_be_drawn);
    options->peek = j.source.mapping.at ? peek_at_file : NULL;
    const int exit_status = opened ? work(&j) : EXIT_TROUBLE;
    dungeon_input_free(j.input);
    close_source(&j.source);
    return exit_status;
}

bool succeeded(const job *j, dungeon_status status) {
    if (dg_failed(status) && source_is_whole(&j->source))
        report_error(status == DUNGEON_BAD_ARGUMENT ? NULL : j->source.name, &j->error);
    return !dg_failed(status);
}

bool read_input(job *j, const dg_sink *sink) {
    dungeon_input_free(j->input);
    plan_readahead(&j->ahead, j->source.mapping, sink->take_rows);
    return succeeded(j, dg_read_part(&j->source, 0, sink, &j->reading, &j->input, &j->error));
}

bool pass_batch(void *context, const dungeon_input *batch) {
    job *j = context;
    const char *chosen = j->parsed->values[OPT_GRID];
    const size_t so_far = j->earlier_grids + dungeon_input_count(batch);
    if (chosen && strtoull(chosen, NULL, 10) <= so_far)
        return false;
    j->earlier_grids = so_far;
    return true;
}

static bool holds_maps(const dungeon_input *input) {
    dungeon_options options;
    dungeon_movement movement = {0};
    dungeon_input_level(input, 0, &options, &movement);
    return movement.kind_of;
}

size_t count_alike(const selection *chosen, size_t first, size_t most) {
    const dungeon_grid *one = dungeon_input_grid(chosen->input, first);
    size_t count = 1;
    most = holds_maps(chosen->input) ? 1 : DG_MIN(most, chosen->end - first);
    for (; count < most; count++) {
        const dungeon_grid *other = dungeon_input_grid(chosen->input, first + count);
        if (other->rows != one->rows || other->cols != one->cols || other->flags != one->flags)
            break;
    }
    return count;
}

bool select_grids(job *j, const dungeon_input *input, selection *chosen) {
    const size_t count = dungeon_input_count(input);
    int64_t number = 0;
    if (!get_integer(j->parsed, OPT_GRID, 1, (int64_t)(j->earlier_grids + count), &number))
        return false;
    *chosen =
        (selection){.input = input, .end = number ? (size_t)number - j->earlier_grids : count};
    chosen->first = number ? chosen->end - 1 : 0;
    for (size_t i = chosen->first; i < chosen->end; i += count_alike(chosen, i, SIZE_MAX)) {
        level l;
        get_level(j->parsed, &j->flags, input, i, &l);
        if (!succeeded(j, check_flags(j->parsed, &l, &j->error)) ||
            !succeeded(j, dungeon_health_many(l.grid, 0, 0, 0, &l.options, NULL, &j->error)))
            return false;
    }
    return true;
}

/* Of several maps, only the first that lacks an end is told of. */
static void note_ends(const job *j, const selection *chosen, dg_end end) {
    for (size_t i = chosen->first; i < chosen->end; i++) {
        level l;
        get_level(j->parsed, &j->flags, chosen->input, i, &l);
        const dg_words several = dg_note_on_ends(&l.options, end);
        const bool has_none = dg_lacks_end(l.grid, &l.movement, end);
        const dg_words which = dungeon_input_count(chosen->input) > 1
                                   ? dg_words_of("map %zu", j->earlier_grids + i + 1)
                                   : dg_words_of("the map");
        if (*several.text)
            complain("note: %s", several.text);
        if (has_none)
            remark(j->source.name, "note: %s marks no %s, so it is %s; --%s names another",
                   which.text, dg_end_name(end), end == DG_START ? "0,0" : "the last cell",
                   end == DG_START ? "from" : "to");
        if (*several.text || has_none || !l.movement.kind_of)
            return;
    }
}

void print_notes(const job *j, const selection *chosen) {
    const char *note;
    if (j->parsed->values[OPT_QUIET])
        return;
    for (size_t i = 0; (note = dungeon_input_note(chosen->input, i)); i++)
        remark(j->source.name, "note: %s", note);
    note_ends(j, chosen, DG_START);
    note_ends(j, chosen, DG_GOAL);
}

void begin_level(job *j, const dungeon_input *input, size_t index, level *l) {
    get_level(j->parsed, &j->flags, input, index, l);
    l->number =
        j->earlier_grids + dungeon_input_count(input) > 1 ? j->earlier_grids + index + 1 : 0;
    plan_sweep_readahead(&j->ahead, j->source.mapping, l->grid, &l->options);
}

bool read_one_level(job *j, level *l) {
    selection chosen;
    if (!read_input(j, &(dg_sink){.context = j, .take_batch = pass_batch}) ||
        !select_grids(j, j->input, &chosen))
        return false;
    print_notes(j, &chosen);
    const size_t count = j->earlier_grids + dungeon_input_count(j->input);
    if (count > 1 && !j->parsed->values[OPT_GRID]) {
        remark(j->source.name, "there are %zu grids, but %s takes one; choose it with --grid N",
               count, j->parsed->command->name);
        return false;
    }
    begin_level(j, j->input, chosen.first, l);
    return true;
}

bool is_solved(const job *j, dungeon_status status) {
    erase_progress();
    return succeeded(j, status) && source_is_whole(&j->source);
}

bool get_health(const job *j, const level *l, int64_t *health) {
    return get_integer(j->parsed, OPT_HEALTH, l->options.floor,
                       DG_MIN(l->options.cap, INT64_MAX / 2), health);
}

bool get_walk(job *j, const level *l, unsigned flags, dungeon_solution **walk) {
    const dungeon_options *rules = &l->options;
    int64_t health = DUNGEON_INFINITE;
    if (!get_health(j, l, &health) ||
        !succeeded(j, dungeon_follow(l->grid, rules, j->parsed->values[OPT_WALK], health, flags,
                                     walk, &j->error)))
        return false;
    if ((*walk)->note && !j->parsed->values[OPT_QUIET])
        remark(j->source.name, "note: %s", (*walk)->note);
    return true;
}

void report_reason(const job *j, const level *l, const dungeon_solution *solution) {
    if (dg_reason_name(solution))
        remark(j->source.name, "%s%s: %s",
               l->number ? dg_words_of("grid %zu is ", l->number).text : "",
               solution->obstacle ? "impossible" : "not proved", dg_reason_words(solution).text);
}
