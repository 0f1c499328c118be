/* The main of a solution in C or C++. It is built without sanitizers, so that it may look at the
 * stack and the static data, and apart from the user's code, whose macros would change it. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

long long harness_solve(int rows, int cols, int **grid, int *sizes);

static long long nanoseconds, heap, peak_heap;
static int is_running, rows, cols, **grid, *sizes;
static const int *copied_row; /* the middle one, where the solution is given a copy of the grid */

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
    clock_gettime(CLOCK_MONOTONIC_RAW, &t); /* on macOS the usual one counts whole microseconds */
    return t.tv_sec * 1000000000LL + t.tv_nsec;
}
#endif

void harness_start(const void *middle_row) {
    copied_row = middle_row;
    heap = peak_heap = 0;
    is_running = 1;
    nanoseconds = now();
}

static long long solve(void) {
    const long long answer = harness_solve(rows, cols, grid, sizes);
    nanoseconds = now() - nanoseconds;
    is_running = 0;
    return answer;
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
static long long weigh(long long *answer) {
    static int has_hooks;
    const size_t words = __data_start ? (size_t)(_end - __data_start) : MOST_STATIC_WORDS;
    if (!has_hooks && __sanitizer_install_malloc_and_free_hooks)
        has_hooks = __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
    uint32_t *before = has_hooks && words < MOST_STATIC_WORDS ? malloc(4 * words) : NULL;
    for (size_t i = 0; before && i < words; i++)
        before[i] = __data_start[i];
    repaint_stack();
    *answer = solve();
    long long changed = repaint_stack();
    for (size_t i = 0; before && i < words; i++)
        changed += before[i] != __data_start[i];
    const long long bytes = before ? 4 * changed + peak_heap : 0;
    free(before);
    return bytes;
}
#else
static long long weigh(long long *answer) {
    *answer = solve();
    return 0;
}
#endif

static int take_number(FILE *in) {
    int value;
    if (fscanf(in, "%*[^-0-9]%d", &value) != 1)
        exit(0);
    return value;
}

/* Each row is an allocation of its own, as on the judge, so that a sanitizer sees a read past it.
 * The rows are the solution's to free. */
static void take_grid(FILE *in) {
    grid = malloc((size_t)rows * sizeof *grid);
    sizes = malloc((size_t)rows * sizeof *sizes);
    for (int r = 0; r < rows; r++) {
        sizes[r] = cols;
        grid[r] = malloc((size_t)cols * sizeof **grid);
        for (int c = 0; c < cols; c++)
            grid[r][c] = take_number(in);
    }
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
        rows = take_number(in);
        cols = take_number(in);
        const int weighs = take_number(in);
        take_grid(in);
        /* One cell shows whether it overwrites the grid. It weighs only under a sanitizer, which
         * keeps a freed row as it was, but for its first words. */
        const int *row = grid[rows / 2], mid = cols / 2, cell = row[mid];
        long long answer = weighs ? 0 : solve();
        const long long bytes = weighs ? weigh(&answer) : 0;
        const int changed = bytes && (row[mid] != cell || (copied_row && copied_row[mid] != cell));
        fprintf(out, "%lld\t%lld\t%lld\t%d\n", answer, nanoseconds, bytes, changed);
    }
    return 0;
}
