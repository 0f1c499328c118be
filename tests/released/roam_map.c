/* A program written against commit bc1a5c7. It reads a map with a legend, and roams with a copy of
 * the input's movement.
 *
 * The copy is as long as the struct was in that commit's header, but its `size` is whatever the
 * library wrote. A library that trusts a larger size reads the junk that follows the copy here. */
#include <dungeon.h>
#include <inttypes.h>
#include <stdio.h>

static const char map[] = "#######\n"
                          "#!~SM##\n"
                          "###M.##\n"
                          "####DG#\n"
                          "#######\n";

static void roam(const char *title, const dungeon_input *input, const dungeon_movement *movement) {
    dungeon_journey *journey;
    dungeon_error error = {0};
    const dungeon_status status =
        dungeon_roam(dungeon_input_grid(input, 0), NULL, movement, &journey, &error);
    if (status == DUNGEON_OK)
        printf("%s: %" PRId64 " from %zu,%zu to %zu,%zu\n", title, journey->at_most,
               journey->start.row, journey->start.col, journey->goal.row, journey->goal.col);
    else
        printf("%s: status %d, %s\n", title, status, error.message);
    dungeon_journey_free(journey);
}

static void print_marks(const dungeon_grid *grid, const dungeon_movement *movement) {
    printf("%zu directions, repeat %d\n", movement->directions, movement->repeat);
    for (size_t i = 0; i < movement->start_count; i++)
        printf("start %zu,%zu\n", movement->starts[i].row, movement->starts[i].col);
    for (size_t i = 0; i < movement->goal_count; i++)
        printf("goal %zu,%zu\n", movement->goals[i].row, movement->goals[i].col);
    for (size_t i = 0; movement->again && i < grid->rows * grid->cols; i++)
        if (movement->again[i])
            printf("again %zu,%zu\n", i / grid->cols, i % grid->cols);
}

int main(void) {
    dungeon_read_options options = dungeon_read_defaults();
    dungeon_input *input;
    dungeon_error error;
    options.format = DUNGEON_FORMAT_MAP;
    options.legend = "!=9 ~=-2:again M=-3 D=-12";
    if (dungeon_read(map, strlen(map), &options, &input, &error) != DUNGEON_OK) {
        puts(error.message);
        return 1;
    }
    roam("the input's own", input, dungeon_input_movement(input));

    struct {
        dungeon_movement movement;
        unsigned char junk[256];
    } copy;
    memset(copy.junk, 0xa5, sizeof copy.junk);
    copy.movement = *dungeon_input_movement(input);
    print_marks(dungeon_input_grid(input, 0), &copy.movement);
    roam("a copy", input, &copy.movement);
    copy.movement.directions = 8;
    roam("with diagonals", input, &copy.movement);
    copy.movement.again = NULL;
    roam("and nothing repeats", input, &copy.movement);
    dungeon_input_free(input);
    return 0;
}
