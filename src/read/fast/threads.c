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

static dungeon_status parse(const dg_relay *relay, size_t number, bool is_caller, dg_chunk *chunk) {
    const dg_reader *reader = relay->reader;
    const size_t index = relay->backwards ? relay->chunks - 1 - number : number;
    const size_t done = number * reader->chunk_bytes +
                        (relay->backwards ? 0 : (size_t)(relay->text.at - reader->text.at));
    if (is_caller && reader->options.progress &&
        reader->options.progress((double)done / (double)dg_length(reader->text),
                                 reader->options.context))
        return DUNGEON_CANCELLED;
    const dg_text text = {chunk_start(relay, index), chunk_start(relay, index + 1)};
    if (!text.at || !text.end)
        return DUNGEON_BAD_INPUT;
    return dg_begin_chunk(chunk, reader, relay->shape, text) ? relay->parse(chunk)
                                                             : DUNGEON_NO_MEMORY;
}

static void work(void *shared, dg_team *threads, bool is_caller) {
    dg_relay *relay = shared;
    DG_OWNED(dg_free_chunk) dg_chunk chunk = {0};
    dg_lock(threads);
    while (relay->status == DUNGEON_OK && relay->claimed < relay->chunks) {
        const size_t number = relay->claimed++;
        dg_unlock(threads);
        dungeon_status status = parse(relay, number, is_caller, &chunk);
        dg_lock(threads);
        while (relay->turn != number)
            dg_wait(threads);
        if (relay->status == DUNGEON_OK && status == DUNGEON_OK) {
            dg_unlock(threads);
            status = relay->take(relay->reader, &chunk);
            dg_lock(threads);
        }
        if (relay->status == DUNGEON_OK || status == DUNGEON_CANCELLED)
            relay->status = status;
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
    if (relay.status == DUNGEON_CANCELLED)
        return DG_FAIL(reader->error, relay.status, "cancelled");
    return relay.status == DUNGEON_NO_MEMORY ? DG_NO_MEMORY(reader->error) : relay.status;
}
