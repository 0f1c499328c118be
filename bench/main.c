/* `bench [SECTION...]` prints rows of one Markdown table, and `bench heading` its head.
 * bench/run.sh sets up its directory and peers. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench.h"

static const struct {
    const char *name;
    void (*run)(void);
} sections[] = {{"large", bench_large},   {"small", bench_small}, {"paths", bench_paths},
                {"search", bench_search}, {"npy", bench_npy},     {"text", bench_text},
                {"check", bench_check}};

bool has_memory(double bytes) {
    FILE *file = fopen("/proc/meminfo", "r");
    double available = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / 2;
    for (char line[128]; file && fgets(line, sizeof line, file);)
        if (!strncmp(line, "MemAvailable:", 13))
            available = strtod(line + 13, NULL) * 1024;
    if (file)
        fclose(file);
    return bytes < 0.8 * available;
}

size_t large_side(void) {
    static size_t side;
    for (size_t s = 12000; !side; s /= 2)
        if (s <= 3000 || has_memory(20.0 * (double)s * (double)s))
            side = s;
    return side;
}

/* In huge pages where the system grants them, as numpy's large arrays are. */
dungeon_grid make_grid(size_t rows, size_t cols, int64_t least, int64_t most) {
    const size_t size = sizeof(int32_t);
    char *cells =
        mmap(NULL, rows * cols * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (cells == MAP_FAILED)
        abort();
#ifdef MADV_HUGEPAGE
    madvise(cells, rows * cols * size, MADV_HUGEPAGE);
#endif
    uint64_t seed = 1; /* the cells of `dungeon gen` */
    for (size_t i = 0; i < rows * cols; i++) {
        const int64_t cell = dg_random_in(&seed, least, most);
        ((int32_t *)(void *)cells)[i] = (int32_t)cell;
    }
    return dungeon_grid_of(cells, DUNGEON_INT32, rows, cols);
}

void free_grid(dungeon_grid grid) {
    munmap((void *)grid.cells, grid.rows * grid.cols * dungeon_type_size(grid.type));
}

int main(int argc, char **argv) {
    if (argc == 3 && !strcmp(argv[1], "loop"))
        return plain_npy_program(argv[2]);
    if (argc == 3 && !strcmp(argv[1], "strtol"))
        return plain_csv_program(argv[2]);
    if (argc == 2 && !strcmp(argv[1], "heading")) {
        printf("%u CPUs, kernel %s; median (least–most) of %d rounds\n\n", dg_usable_cpus(),
               dungeon_kernel(NULL), ROUNDS);
        puts("| work | result | against the fastest peer | against the limit | "
             "target |\n|---|---|---|---|---|");
    }
    for (size_t i = 0; i < DG_COUNT(sections); i++) {
        bool wanted = argc == 1;
        for (int k = 1; k < argc; k++)
            wanted |= !strcmp(argv[k], sections[i].name);
        if (wanted)
            sections[i].run();
    }
    return 0;
}
