/* What a C programmer would write without this library, and the limit: only reading the cells. */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench.h"

enum { PIECE = 1 << 18 };

typedef struct reading {
    const uint32_t *words;
    size_t count;
    atomic_size_t claimed;
    atomic_uint sum;
} reading;

#if defined(__x86_64__)
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static uint32_t
add_up(const uint32_t *words, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += words[i];
    return sum;
}

static void read_pieces(void *shared, dg_team *team, bool is_caller) {
    reading *r = shared;
    (void)team, (void)is_caller;
    for (size_t at; (at = atomic_fetch_add(&r->claimed, PIECE)) < r->count;)
        r->sum += add_up(r->words + at, DG_MIN(r->count - at, (size_t)PIECE));
}

int64_t run_plain_read(const entry *e) {
    reading r = {e->grid.cells,
                 DG_MAX(e->batch, 1) * e->grid.rows * (size_t)e->grid.row_stride / 4};
    dg_run_team(e->options.threads, read_pieces, &r);
    return NO_ANSWER;
}

/* With `height` 1 it is the textbook loop; with 4, that many rows go in each pass. */
DG_INLINE int64_t solve(const int32_t *cells, size_t rows, size_t cols, size_t height) {
    const int64_t never = INT64_MAX / 2;
    int64_t small[64], *need = cols <= DG_COUNT(small) ? small : malloc(cols * sizeof *need);
    for (size_t c = 0; c < cols; c++)
        need[c] = c == cols - 1 ? 1 : never;
    int64_t below = 0;
    for (size_t r = rows; r >= height; r -= height) {
        int64_t right[4] = {never, never, never, never};
        for (size_t c = cols; c-- > 0;) {
            below = need[c];
            for (size_t q = 0; q < height; q++) {
                below = DG_MIN(below, right[q]) - cells[(r - 1 - q) * cols + c];
                below = right[q] = DG_MAX(below, 1);
            }
            need[c] = below;
        }
    }
    if (need != small)
        free(need);
    return below;
}

int64_t run_plain_loop(const entry *e) {
    const size_t rows = e->grid.rows, cols = e->grid.cols;
    int64_t sum = 0;
    for (size_t i = 0; i < DG_MAX(e->batch, 1); i++)
        sum += solve((const int32_t *)e->grid.cells + i * rows * cols, rows, cols, 1);
    return sum;
}

int64_t run_four_rows(const entry *e) {
    return solve(e->grid.cells, e->grid.rows, e->grid.cols, 4);
}

static const char *map(const char *path, size_t *size) {
    const int file = open(path, O_RDONLY);
    *size = (size_t)lseek(file, 0, SEEK_END);
    const char *bytes = mmap(NULL, *size, PROT_READ, MAP_SHARED, file, 0);
    if (bytes == MAP_FAILED)
        exit(2);
    return bytes;
}

/* For a square of int32, as `dungeon gen` writes it. */
int plain_npy_program(const char *path) {
    size_t size;
    const char *bytes = map(path, &size);
    const size_t side = strtoul(strchr(bytes + 10, '(') + 1, NULL, 10);
    printf("%lld\n", (long long)solve((const int32_t *)(const void *)(bytes + 128), side, side, 1));
    return 0;
}

int plain_csv_program(const char *path) {
    size_t size, count = 0, rows = 0;
    const char *at = map(path, &size), *const end = at + size;
    int32_t *cells = malloc(size / 2 * sizeof *cells);
    for (char *next; at < end; at = next + 1) {
        cells[count++] = (int32_t)strtol(at, &next, 10);
        rows += *next == '\n';
    }
    printf("%lld\n", rows && count >= rows ? (long long)solve(cells, rows, count / rows, 1) : 0);
    free(cells);
    return 0;
}
