/* Feeds the reader a level file's first line and then whatever libFuzzer makes, and solves the
 * small levels that come out. The first byte picks the caller's options. */
#include "fuzz/fuzz.h"

static const char first_line[] = "dungeon level 1\n";

enum { MOST_CELLS = 64, EFFORT = 200 };

static void solve(const dungeon_input *input) {
    dungeon_options options = dungeon_defaults();
    dungeon_movement movement = dungeon_movement_defaults();
    const dungeon_grid *grid = dungeon_input_level(input, 0, &options, &movement);
    dungeon_solution *solution = NULL;
    dungeon_error error = {0};
    movement.effort = EFFORT;
    if (grid && grid->rows * grid->cols <= MOST_CELLS)
        dungeon_solve(grid, &options, DUNGEON_WITH_REASON, &solution, &error);
    dungeon_solution_free(solution);
    if (!is_printable(error.message))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    const size_t head = sizeof first_line - 1, length = head + size - 1;
    char *text = malloc(length);
    memcpy(text, first_line, head);
    memcpy(text + head, data + 1, size - 1);
    dungeon_read_options options = dungeon_read_defaults();
    options.legend = data[0] & 1 ? "M=-6:key-red ~=-1:again other=0" : NULL;
    options.scale = data[0] & 2 ? "10" : NULL;
    check_both_paths(text, length, &options);
    dungeon_input *input;
    dungeon_read(text, length, &options, &input, NULL);
    solve(input);
    dungeon_input_free(input);
    free(text);
    return 0;
}
