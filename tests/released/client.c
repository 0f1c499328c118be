/* A program written against the first release. It uses every call, field and status that it can. */
#include <dungeon.h>
#include <inttypes.h>
#include <stdio.h>

static int cancel(double done, void *context) {
    *(int *)context += done >= 0;
    return 1;
}

static void solve(const dungeon_grid *grid, const dungeon_options *options) {
    dungeon_error error = {0};
    dungeon_obstacle obstacle = DUNGEON_NO_OBSTACLE;
    int64_t health = 0, cap = 0, needs[12] = {0};
    char moves[8] = "";
    printf("%d", dungeon_health(grid, options, &health, &error));
    printf(" %" PRId64 " %s |", health, error.message);
    printf(" %d", dungeon_route(grid, options, &health, moves, sizeof moves, NULL));
    printf(" %s | %d", moves, dungeon_diagnose(grid, options, &obstacle, &cap, NULL));
    printf(" %d %" PRId64 " |", obstacle, cap == DUNGEON_INFINITE ? -1 : cap);
    if (dungeon_table(grid, options, needs, NULL) <= DUNGEON_IMPOSSIBLE)
        for (size_t i = 0; i < grid->rows * grid->cols; i++)
            printf(" %" PRId64, needs[i] == DUNGEON_INFINITE ? -1 : needs[i]);
    puts("");
}

static void try_rules(void) {
    static const int16_t cells[3][4] = {{-2, -3, 3, 9}, {-5, -10, 1, -20}, {10, 30, -5, 0}};
    static const unsigned char mask[3][4] = {{0, 1}};
    dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT16, 3, 4);
    dungeon_options options = dungeon_defaults();
    uint64_t cells_read = 0;
    int calls = 0;
    solve(&grid, NULL);
    options.cells_read = &cells_read;
    for (int method = DUNGEON_AUTO; method <= DUNGEON_ROW; method++) {
        options.method = (dungeon_method)method;
        options.floor = 2 - method;
        options.cap = 5 + 2 * method;
        solve(&grid, &options);
    }
    printf("counted: %d\n", cells_read > 0);
    options.from_row = DUNGEON_LAST, options.from_col = 2, options.to_row = options.to_col = 0;
    options.threads = 0;
    solve(&grid, &options);
    options.progress = cancel, options.context = &calls;
    solve(&grid, &options);
    printf("called: %d\n", calls > 0);
    options = dungeon_defaults();
    options.method = (dungeon_method)999;
    solve(&grid, &options);
    grid.mask = mask[0], grid.mask_row_stride = 4, grid.mask_col_stride = 1;
    grid.scale = 3, grid.divisor = 2;
    solve(&grid, NULL);
    grid.flags = DUNGEON_HAS_WALL, grid.wall = -5;
    solve(&grid, NULL);
    grid.flags = DUNGEON_SWAPPED;
    solve(&grid, NULL);
    grid = dungeon_grid_of((const float[]){1, 2.5F}, DUNGEON_FLOAT32, 2, 1);
    printf("%d\n", dungeon_health(&grid, NULL, &(int64_t){0}, NULL));
}

static void read_text(const char *text, const dungeon_read_options *options) {
    dungeon_input *input;
    dungeon_error error;
    const dungeon_status status = dungeon_read(text, strlen(text), options, &input, &error);
    if (status != DUNGEON_OK)
        printf("%d at %zu:%zu, %s ^%zu\n", status, error.line, error.column, error.excerpt,
               error.caret);
    for (size_t i = 0; dungeon_input_grid(input, i); i++)
        solve(dungeon_input_grid(input, i), NULL);
    for (size_t i = 0; dungeon_input_note(input, i); i++)
        puts(dungeon_input_note(input, i));
    dungeon_input_free(input);
}

int main(void) {
    dungeon_read_options options = dungeon_read_defaults();
    try_rules();
    read_text("a = [[1,-3],[X,0]]; b = {{-7}}", NULL);
    read_text("1,2\n3,4O\n", NULL);
    read_text("ncols 2\nnrows 1\nNODATA_value 9\n-1 9\n", &options);
    options.format = DUNGEON_FORMAT_JUDGE;
    read_text("2 2\n0 -6\n-2 0\n", &options);
    options.format = DUNGEON_FORMAT_TABLE;
    options.header = options.index = options.decimal_comma = DUNGEON_YES;
    options.scale = "10", options.wall = "7", options.spool_directory = ".", options.threads = 2;
    read_text("n;a;b\n1;-0,5;7\n2;-1;2\n", &options);
    printf("%d %d\n", *dungeon_version() >= '1', dungeon_kernel(NULL) != NULL);
    return 0;
}
