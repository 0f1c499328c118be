/* The main of a solution in C or C++. It is built without sanitizers, so that it may look at the
 * stack and the static data, and apart from the user's code, whose macros would change it. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "serve.h"

static long long nanoseconds, heap, peak_heap;
static int is_running, changed_grid, weighs;

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static long long now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (long long)(1e9 * (double)count.QuadPart / (double)rate.QuadPart);
}
#else
static long long now(void) {
    struct timespec t;
#ifdef __APPLE__ /* whose CLOCK_MONOTONIC counts whole microseconds */
    clock_gettime(CLOCK_UPTIME_RAW, &t);
#else
    clock_gettime(CLOCK_MONOTONIC, &t);
#endif
    return t.tv_sec * 1000000000LL + t.tv_nsec;
}
#endif

void harness_start(void) {
    heap = peak_heap = 0;
    is_running = 1;
    nanoseconds = now();
}

void harness_stop(void) {
    nanoseconds = now() - nanoseconds;
    is_running = 0;
}

/* A sanitizer keeps a freed row as it was, but for its first words. */
void harness_compare(const int *row, const int *cells, int cols) {
    for (int c = 4; weighs && c < cols; c++)
        changed_grid |= row[c] != cells[c];
}

#ifdef __linux__
/* musl has no __data_start, so memory is not measured there. */
__attribute__((weak)) extern volatile uint32_t __data_start[], _end[];
__attribute__((weak)) size_t __sanitizer_get_allocated_size(const volatile void *block);
__attribute__((weak)) int
__sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                          void (*)(const volatile void *));

enum { STACK_WORDS = 1 << 19, MOST_STATIC_WORDS = 1 << 25, PAINT = 0x5a17c3e9 };

static void on_malloc(const volatile void *block, size_t size) {
    (void)block;
    heap += is_running ? (long long)size : 0;
    peak_heap = heap > peak_heap ? heap : peak_heap;
}

static void on_free(const volatile void *block) {
    heap -= is_running && block ? (long long)__sanitizer_get_allocated_size(block) : 0;
}

/* Paints the stack that the next call will use, and counts the words that the last one changed. */
__attribute__((noinline)) static long long repaint_stack(void) {
    uint32_t words[STACK_WORDS];
    long long changed = 0;
    __asm__ volatile("" : "=m"(words));
    for (size_t i = 0; i < STACK_WORDS; i++) {
        changed += words[i] != PAINT;
        ((volatile uint32_t *)words)[i] = PAINT;
    }
    return changed;
}

/* A table may be on the heap, on the stack or static, so all three count. 0 if they cannot. */
static long long weigh(int rows, int cols, const int *cells, long long *answer) {
    static int has_hooks;
    const size_t words = __data_start ? (size_t)(_end - __data_start) : MOST_STATIC_WORDS;
    if (!has_hooks && __sanitizer_install_malloc_and_free_hooks)
        has_hooks = __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
    uint32_t *before = has_hooks && words < MOST_STATIC_WORDS ? malloc(4 * words) : NULL;
    for (size_t i = 0; before && i < words; i++)
        before[i] = __data_start[i];
    repaint_stack();
    *answer = harness_solve(rows, cols, cells);
    long long changed = repaint_stack();
    for (size_t i = 0; before && i < words; i++)
        changed += before[i] != __data_start[i];
    const long long bytes = before ? 4 * changed + peak_heap : 0;
    free(before);
    return bytes;
}
#else
static long long weigh(int rows, int cols, const int *cells, long long *answer) {
    *answer = harness_solve(rows, cols, cells);
    return 0;
}
#endif

static int take_number(FILE *in) {
    long long value = 0;
    int c = getc(in);
    const int negative = c == '-';
    if (c == EOF)
        exit(0);
    for (c = negative ? getc(in) : c; c >= '0'; c = getc(in))
        value = 10 * value + (c - '0');
    return (int)(negative ? -value : value);
}

int main(void) {
    FILE *in = fopen(getenv("DUNGEON_GRIDS"), "rb"), *out = fopen(getenv("DUNGEON_REPLIES"), "wb");
    if (!in || !out) {
        perror("cannot open the checker's pipes");
        return 1;
    }
    setvbuf(stdout, NULL, _IONBF, 0);
    fputs("ready\n", out);
    while (fflush(out) == 0) {
        const int rows = take_number(in), cols = take_number(in);
        weighs = take_number(in);
        int *cells = malloc((size_t)rows * (size_t)cols * sizeof *cells);
        for (int i = 0; i < rows * cols; i++)
            cells[i] = take_number(in);
        long long answer, bytes = 0;
        changed_grid = 0;
        if (weighs)
            bytes = weigh(rows, cols, cells, &answer);
        else
            answer = harness_solve(rows, cols, cells);
        fprintf(out, "%lld\t%lld\t%lld\t%d\n", answer, nanoseconds, bytes, changed_grid);
        free(cells);
    }
    return 0;
}
