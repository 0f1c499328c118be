/* Times contenders against each other. They take turns, round after round, so that a machine whose
 * speed drifts treats them alike, and ratios are taken within each round. */
#pragma once

#include "base/os/isa.h"
#include "solve/method.h"

enum { ROUNDS = 9, MOST_ENTRIES = 24 };

typedef struct entry {
    char name[64];
    int64_t (*run)(const struct entry *e); /* returns the health, or NO_ANSWER */
    dungeon_grid grid;
    dungeon_options options;
    dungeon_movement movement;

    bool route;
    size_t batch;      /* grids that follow one another in memory; 0 for one */
    char command[512]; /* for a whole process or a peer */
    int answer_group;  /* entries in one group must agree on the health */
    double seconds[ROUNDS];
} entry;

#define NO_ANSWER INT64_MIN

typedef struct contest {
    char title[96];
    double cells; /* or 0, for a table in seconds */
    entry entries[MOST_ENTRIES];
    size_t count;
} contest;

contest *begin_contest(double cells, const char *format, ...) DG_PRINTF(2, 3);

/* An entry that sweeps with the best kernel on one thread, until its fields say otherwise. */
entry *enter(contest *c, dungeon_grid grid, const char *format, ...) DG_PRINTF(3, 4);

/* Runs the rounds. Exits if two entries that should agree do not. */
void hold_contest(contest *c);

/* A row of the table: the entry's speed, beside the fastest of its peers and beside the limit. Any
 * of those may be NULL. */
typedef struct rivals {
    const entry *peers[3], *limit;
} rivals;

void print_row(const contest *c, const entry *e, rivals against, const char *target);

/* The median, the least and the most. It sorts the values. */
void print_spread(double *values, size_t count, const char *unit);

/* Ways to run an entry. */
int64_t run_library(const entry *e);
int64_t run_stack(const entry *e);
int64_t run_each_grid(const entry *e);
int64_t run_plain_read(const entry *e);
int64_t run_plain_loop(const entry *e);
int64_t run_four_rows(const entry *e);
int64_t run_process(const entry *e);
int64_t run_peer(const entry *e);

/* Starts bench/peers.py under $BENCH_PYTHON, once. False, after a note, if there is none. */
bool have_peers(void);

/* `bench loop FILE` and `bench strtol FILE`: the plain C programs that the command is set against.
 */
int plain_npy_program(const char *path);
int plain_csv_program(const char *path);

/* Seeded int32 cells, to be freed. */
dungeon_grid make_grid(size_t rows, size_t cols, int64_t least, int64_t most);
void free_grid(dungeon_grid grid);

typedef struct maze_things {
    size_t count;
    int64_t least, most;
} maze_things;

/* Keys of one name, with their doors or locks. */
typedef struct maze_keys {
    size_t keys, gates;
    uint32_t gate_flag;
} maze_keys;

enum { MOST_MAZE_SIDE = 101, MOST_MAZE_NAMES = 26, MOST_MAZE_PORTALS = 4 };

typedef struct maze_recipe {
    size_t side;           /* odd. The start is 1,1, and the goal the cell opposite */
    unsigned loop_percent; /* of the walls between corridors are taken out */
    maze_things monsters, potions;
    maze_keys names[MOST_MAZE_NAMES];
    /* Four mazes meet at the start, in the middle. There is no goal, and every key is required. */
    bool is_vault;
    size_t portals, ledges; /* pairs, and cells that he can cross in only one direction */
    int64_t step;
} maze_recipe;

/* It points into itself, and so cannot be copied. */
typedef struct maze {
    int32_t cells[MOST_MAZE_SIDE * MOST_MAZE_SIDE];
    uint16_t kind_of[MOST_MAZE_SIDE * MOST_MAZE_SIDE];
    /* Plain ground, each key and its gate, a ledge for each direction, and the portals. */
    dungeon_kind kinds[1 + 2 * MOST_MAZE_NAMES + 4 + MOST_MAZE_PORTALS];
    dungeon_grid grid;
    dungeon_options options;
    dungeon_movement movement;
} maze;

void make_maze(maze *z, const maze_recipe *recipe, uint64_t seed);

/* The side of the large grids: 12,000 unless memory is short. */
size_t large_side(void);
bool has_memory(double bytes);

void bench_large(void);
void bench_small(void);
void bench_paths(void);
void bench_search(void);
void bench_npy(void);
void bench_text(void);
void bench_check(void);
