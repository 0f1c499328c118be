/* From the operand to levels. */
#include "commands/job.h"

#include <stdlib.h>

#include "explain/explain.h"
#include "solve/solve.h"

/* Fetches from the disk ahead of work that goes backwards through a file, which the system's own
 * guesses do not. On a large file that is in no cache, this saves about a third of the time. */
static void read_ahead(job *j, double done) {
    enum { LEAD = 256 << 20, PIECE = 8 << 20 };
    const double wanted = (1 - done) * (double)dg_length(j->source->mapping) - LEAD;
    while (dg_length(j->ahead) > PIECE && (double)dg_length(j->ahead) > wanted)
        fetch_pages(j->ahead.end -= PIECE, PIECE);
}

static int on_progress(double done, void *context) {
    job *j = context;
    read_ahead(j, done);
    done < 1 ? show_progress(done) : erase_progress();
    return 0;
}

static bool looks_like_path(const char *word) {
    const char *dot = strrchr(word, '.');
    const size_t ending = dot ? strspn(dot + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    return strpbrk(word, "/\\") || (ending > 1 && !dot[1 + ending]) || !strpbrk(word, ".#@ ");
}

/* Proving an answer early takes a few bytes of every row. Touching those in the mapping would make
 * the system map, or fetch from disk, many pages around each: most of the file. */
static int peek_at_file(const void *cells, size_t bytes, void *copy, void *context) {
    const source *s = ((const job *)context)->source;
    const uintptr_t offset = (uintptr_t)cells - (uintptr_t)s->mapping.at;
    return offset < dg_length(s->mapping) && read_at(s->stream, copy, bytes, offset);
}

job *open_job(const arguments *parsed) {
    job *j = keep_memory(sizeof *j);
    j->parsed = parsed;
    j->settings = get_settings(parsed);
    j->work = dungeon_defaults();
    j->work.threads = get_threads(parsed);
    if (parsed->command->run != run_explain) /* whose --method names a lesson */
        j->work.method = (dungeon_method)get_choice(parsed, "method", DUNGEON_AUTO);
    j->reading = dg_reading_of(j->settings);
    j->reading.spool_directory = ""; /* the temporary one */
    j->reading.threads = j->work.threads;
    j->work.progress = j->reading.progress = on_progress;
    j->work.context = j->reading.context = j;

    /* A map of one line, such as S.M.G, has none of the marks of a grid, but neither of a path. */
    const bool may_be_drawn = (j->reading.legend || j->reading.format == DUNGEON_FORMAT_MAP) &&
                              parsed->operand && !looks_like_path(parsed->operand);
    j->source = open_source(parsed->operand, get_spool_limit(parsed), may_be_drawn);
    j->work.peek = j->source->mapping.at ? peek_at_file : NULL;
    return j;
}

void require(const job *j, dungeon_status status) {
    erase_progress();
    if (!dg_failed(status))
        return;
    check_source(j->source); /* a file that shrank would explain any fault */
    die_of(status == DUNGEON_BAD_ARGUMENT ? NULL : j->source->name, &j->error);
}

void require_result(const job *j, dungeon_status status) {
    require(j, status);
    check_source(j->source);
}

void read_input(job *j, const dg_sink *sink) {
    dungeon_input_free(j->input);
    j->ahead = sink->take_rows ? j->source->mapping : (dg_text){0};
    require(j, dg_read_file(j->source, sink, j->settings, &j->reading, &j->input, &j->error));
}

bool pass_batch(void *context, const dungeon_input *batch) {
    job *j = context;
    const char *chosen = given(j->parsed, "grid");
    const size_t so_far = j->earlier_grids + dungeon_input_count(batch);
    if (chosen && strtoull(chosen, NULL, 10) <= so_far)
        return false;
    j->earlier_grids = so_far;
    return true;
}

static dungeon_status pose(job *j, size_t index) {
    const size_t so_far = j->earlier_grids + dungeon_input_count(j->batch);
    j->number = so_far > 1 ? j->earlier_grids + index + 1 : 0;
    j->level.options = j->work;
    return dg_pose(&j->level, j->settings, j->batch, index, &j->error);
}

size_t count_alike(const job *j, size_t first, size_t most) {
    const dungeon_grid *one = dungeon_input_grid(j->batch, first);
    size_t count = 1;
    most = dg_holds_maps(j->batch) ? 1 : DG_MIN(most, j->end - first);
    for (; count < most; count++) {
        const dungeon_grid *other = dungeon_input_grid(j->batch, first + count);
        if (other->rows != one->rows || other->cols != one->cols || other->flags != one->flags)
            break;
    }
    return count;
}

void select_grids(job *j, const dungeon_input *batch) {
    const size_t count = dungeon_input_count(batch);
    const size_t number =
        (size_t)get_integer(j->parsed, "grid", 1, (int64_t)(j->earlier_grids + count), 0);
    j->batch = batch;
    j->end = number ? number - j->earlier_grids : count;
    j->first = number ? j->end - 1 : 0;
    for (size_t i = j->first; i < j->end; i += count_alike(j, i, SIZE_MAX)) {
        dungeon_status status = pose(j, i);
        if (status == DUNGEON_OK) /* solving no grids checks the rules */
            status =
                dungeon_health_many(&j->level.grid, 0, 0, 0, &j->level.options, NULL, &j->error);
        if (status != DUNGEON_OK && j->number && j->level.is_map)
            dg_prefix_error(&j->error, "in map %zu, ", j->number);
        require(j, status);
    }
}

/* Of several maps, only the first that has such a note is told of. */
static void note_end(job *j, dg_end end) {
    for (size_t i = j->first; i < j->end; i++) {
        pose(j, i);
        const dg_words note = dg_note_on_end(&j->level, end);
        if (*note.text)
            remark(j->source->name, "note: %s%s",
                   j->number && j->level.is_map ? dg_words_of("in map %zu, ", j->number).text : "",
                   note.text);
        if (*note.text || !j->level.is_map)
            return;
    }
}

void print_notes(job *j) {
    const char *note;
    if (given(j->parsed, "quiet"))
        return;
    for (size_t i = 0; (note = dungeon_input_note(j->batch, i)); i++)
        remark(j->source->name, "note: %s", note);
    note_end(j, DG_START);
    note_end(j, DG_GOAL);
}

void begin_level(job *j, size_t index) {
    pose(j, index); /* select_grids has found that it succeeds */
    const dg_text file = j->source->mapping;
    const bool sweeps_file = !j->number && !j->level.movement.start_count &&
                             !j->level.movement.goal_count &&
                             (uintptr_t)j->level.grid.cells - (uintptr_t)file.at < dg_length(file);
    j->ahead = sweeps_file ? file : (dg_text){0};
}

job *open_one_level(const arguments *parsed) {
    job *j = open_job(parsed);
    read_input(j, &(dg_sink){.context = j, .take_batch = pass_batch});
    select_grids(j, j->input);
    print_notes(j);
    const size_t count = j->earlier_grids + dungeon_input_count(j->input);
    if (count > 1 && !given(parsed, "grid"))
        die_at(j->source->name, "there are %zu grids, but %s takes one; choose it with --grid N",
               count, parsed->command->name);
    begin_level(j, j->first);
    return j;
}

void solve_level(job *j, unsigned flags) {
    require_result(j, dungeon_solve(&j->level.grid, &j->level.options, flags, &j->best, &j->error));
}

void follow_walk(job *j, unsigned flags) {
    require(j, dungeon_follow(&j->level.grid, &j->level.options, given(j->parsed, "walk"),
                              j->level.health, flags, &j->walk, &j->error));
    if (j->walk->note && !given(j->parsed, "quiet"))
        remark(j->source->name, "note: %s", j->walk->note);
}

void report_reason(const job *j) {
    const dungeon_solution *solution = j->best;
    if (dg_reason_name(solution))
        remark(j->source->name, "%s%s: %s%s",
               j->number ? dg_words_of("grid %zu is ", j->number).text : "",
               solution->obstacle ? "impossible" : "not proved", dg_reason_words(solution).text,
               dg_barrier_label(&j->level, solution).text);
}
