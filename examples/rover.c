/* A solar rover on a fixed track. Each hour it either drives one stretch or waits. What is the
 * least charge with which it can set out, and when should it wait?
 *
 * Cell w,s is the hour spent on stretch s after w hours of waiting, so it is hour w + s of the
 * day. A move right drives on, and a move down waits. The cell holds what the panel gains in that
 * hour, less what it takes to hold out on that stretch. The battery is the cap, and may run to 0.
 *
 *     rover [BATTERY_WH]
 */
#include <dungeon.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_HOUR = 5, WAITS = 5, STRETCHES = 10 };

/* Watt-hours: the sun by the hour from FIRST_HOUR, and the track by the stretch. */
static const int sun[WAITS + STRETCHES] = {0,   10,  40,  90, 150, 200, 230, 240,
                                           230, 200, 150, 90, 40,  10,  0};
static const int load[STRETCHES] = {30, 40, 160, 210, 60, 330, 310, 70, 90, 50};
static const int shade_percent[STRETCHES] = {0, 0, 20, 50, 0, 60, 40, 0, 10, 0};

static void print_schedule(int32_t energy[WAITS + 1][STRETCHES], const char *moves, int64_t charge,
                           int64_t battery) {
    for (int waited = 0, stretch = 0;; moves++) {
        charge += energy[waited][stretch];
        charge = charge < battery ? charge : battery;
        printf("%02d:00  stretch %d  %3d Wh  %s\n", FIRST_HOUR + waited + stretch, stretch,
               (int)charge,
               *moves == 'R'   ? "drive on"
               : *moves == 'D' ? "wait"
                               : "done");
        if (!*moves)
            return;
        *moves == 'R' ? stretch++ : waited++;
    }
}

int main(int argc, char **argv) {
    int32_t energy[WAITS + 1][STRETCHES];
    for (int w = 0; w <= WAITS; w++)
        for (int s = 0; s < STRETCHES; s++)
            energy[w][s] = sun[w + s] * (100 - shade_percent[s]) / 100 - load[s];

    dungeon_grid grid = dungeon_grid_of(energy, DUNGEON_INT32, WAITS + 1, STRETCHES);
    dungeon_options rules = dungeon_defaults();
    rules.floor = 0;
    rules.cap = argc > 1 ? strtol(argv[1], NULL, 10) : 500;

    int64_t charge, least_battery;
    char moves[WAITS + 1 + STRETCHES];
    dungeon_obstacle obstacle;
    dungeon_error error;
    dungeon_status status = dungeon_route(&grid, &rules, &charge, moves, sizeof moves, &error);
    if (status == DUNGEON_IMPOSSIBLE)
        status = dungeon_diagnose(&grid, &rules, &obstacle, &least_battery, &error);
    else if (status == DUNGEON_OK) {
        printf("set out with %d Wh\n", (int)charge);
        print_schedule(energy, moves, charge, rules.cap);
        return 0;
    }
    if (status == DUNGEON_IMPOSSIBLE)
        printf("the battery is too small: it takes %d Wh\n", (int)least_battery);
    else
        fprintf(stderr, "rover: %s\n", error.message);
    return 1;
}
