/* LeetCode 174, "Dungeon Game", ready to submit. It needs nothing from this library.
 *
 * need[c] is the least health with which the knight may enter a cell and still reach the goal.
 * Working from the goal backwards, need[c] holds the cell below until it is overwritten, and
 * need[c + 1] already holds the cell to the right. */
#include <limits.h>
#include <stdlib.h>

// NOLINTNEXTLINE(readability-non-const-parameter): the judge sets the signature
int calculateMinimumHP(int **dungeon, int dungeonSize, int *dungeonColSize) {
    int cols = dungeonColSize[0];
    int *need = calloc((size_t)cols + 1, sizeof *need);
    if (!need)
        return -1;
    for (int c = 0; c <= cols; c++)
        need[c] = c == cols - 1 ? 1 : INT_MAX; /* off the grid, only past the goal is allowed */

    int here = 1;
    for (int r = dungeonSize - 1; r >= 0; r--) {
        for (int c = cols - 1; c >= 0; c--) {
            int next = need[c] < need[c + 1] ? need[c] : need[c + 1];
            here = next - dungeon[r][c];
            if (here < 1)
                here = 1;
            need[c] = here;
        }
    }
    free(need);
    return here;
}
