/* Threads claim chunks in order and parse them side by side. Each then waits for its turn to hand
 * over its chunk, while the cells are still in its own cache. */
#include "base/os/os.h"
#include "read/fast/chunk.h"

enum { MOST_THREADS = 12 }; /* each holds a chunk, and more would only queue for their turn */

/* A chunk begins after the first row that ends in or after its share of the bytes. NULL if that is
 * far off. */
static const char *chunk_start(const dg_relay *relay, size_t index) {
    const dg_reader *reader = relay->reader;
    const dg_text text = relay->text;
    if (index == 0 || index == relay->chunks)
        return index ? text.end : text.at;
    const dg_text near = dg_head_of((dg_text){text.at + index * reader->chunk_bytes, text.end},
                                    reader->chunk_bytes + dg_longest_row(reader->open.cols));
    const char *end = memchr(near.at, dg_row_end(relay->shape), dg_length(near));
    return end ? end + 1 : near.end == text.end ? text.end : NULL;
}

static bool parse(const dg_relay *relay, size_t number, dg_chunk *chunk) {
    const size_t index = relay->backwards ? relay->chunks - 1 - number : number;
    const dg_text text = {chunk_start(relay, index), chunk_start(relay, index + 1)};
    return text.at && text.end && dg_begin_chunk(chunk, relay->reader, relay->shape, text) &&
           relay->parse(chunk);
}

/* A chunk is taken under the lock. Little is lost by that: a thread that has parsed a later chunk
 * must wait for its turn anyway. */
static void work(void *shared, dg_team *threads, bool is_caller) {
    dg_relay *relay = shared;
    dg_reader *reader = relay->reader;
    const char *const start = relay->backwards ? reader->text.at : relay->text.at; /* of progress */
    DG_OWNED(dg_free_chunk) dg_chunk chunk = {0};
    dg_lock(threads);
    while (relay->status == DUNGEON_OK && relay->claimed < relay->chunks) {
        const size_t number = relay->claimed++;
        dg_unlock(threads);
        const bool is_parsed = parse(relay, number, &chunk);
        dg_lock(threads);
        while (relay->turn != number)
            dg_wait(threads);
        if (relay->status == DUNGEON_OK && is_caller)
            relay->status = dg_report_reading(reader, start + number * reader->chunk_bytes);
        if (relay->status == DUNGEON_OK)
            relay->status = is_parsed ? relay->take(reader, &chunk) : DUNGEON_BAD_INPUT;
        relay->turn++;
        dg_wake_all(threads);
    }
    dg_unlock(threads);
}

dungeon_status dg_run_relay(dg_relay relay) {
    const dg_reader *reader = relay.reader;
    relay.chunks = dg_ceil_div(dg_length(relay.text), reader->chunk_bytes);
    const size_t asked = reader->options.threads ? reader->options.threads : MOST_THREADS;
    const unsigned useful = (unsigned)DG_MIN(relay.chunks, DG_MIN(asked, MOST_THREADS));
    dg_run_team(useful > 1 ? DG_MIN(useful, dg_usable_cpus()) : 1, work, &relay);
    return relay.status;
}
