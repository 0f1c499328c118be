/* dungeon: the least starting health that crosses a grid of gains and losses.
 *
 * A knight walks from the start to the goal, each move towards the goal. Every cell he enters,
 * the first and last included, adds its value to his health, which must never be below the floor.
 *
 *     dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT32, rows, cols);
 *     int64_t health;
 *     dungeon_status status = dungeon_health(&grid, NULL, &health, NULL);
 *
 * A grid and its options make a *level*. Every call that solves takes one, under any rule of
 * movement. dungeon_solve tells all that is known of it, and the others are short ways to one part.
 *
 * This header is the reference manual. The library never prints, exits, or writes to a grid, and
 * any number of threads may call it at once. A call takes up to 160 KiB of stack.
 *
 * Structs that begin with `size` can grow. Make them with the inline function beside them, then
 * set fields by name: a program compiled that way keeps working with every later library. */
#ifndef DUNGEON_H
#define DUNGEON_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DUNGEON_VERSION "2.0.0"

#ifndef DUNGEON_API
#ifdef _WIN32
#define DUNGEON_API /* the same for the DLL and the static library */
#else
#define DUNGEON_API __attribute__((visibility("default")))
#endif
#endif

/* ---- How a call ends ---------------------------------------------------------------------- */

/* Treat any value that is not listed here as a failure. */
typedef enum dungeon_status {
    DUNGEON_OK = 0,
    DUNGEON_IMPOSSIBLE = 1,   /* an answer, not a fault: no health gets the knight across */
    DUNGEON_BAD_ARGUMENT = 2, /* a grid or an option that makes no sense, or a bad DUNGEON_ISA */
    DUNGEON_BAD_CELL = 3,     /* a cell out of range, or a fraction in a grid without a scale */
    DUNGEON_BAD_INPUT = 4,    /* bytes that hold no grid, or that could be read in two ways */
    DUNGEON_TOO_LARGE = 5,    /* past a stated limit, such as too many routes for DUNGEON_BRUTE */
    DUNGEON_NO_MEMORY = 6,
    DUNGEON_CANCELLED = 7, /* by the progress callback */
    DUNGEON_IO_ERROR = 8,  /* a temporary file could not be written */
    DUNGEON_NOT_PROVED = 9 /* a search ran out of effort: there are bounds, but no answer */
} dungeon_status;

/* Every `error` parameter may be NULL. It is filled in for any status after DUNGEON_IMPOSSIBLE. */
typedef struct dungeon_error {
    size_t line, column; /* the place in a text, in characters from 1; 0 when there is none */
    char message[512];   /* the cause, as UTF-8 without control characters */
    char excerpt[256];   /* the text around the place, as safe to print; or empty */
    size_t caret;        /* how many characters of the excerpt come before the place */
} dungeon_error;

/* A message may name a remedy: an option, perhaps with a value, such as "scale" and "10". A program
 * that has its own words for the options can give a function that writes them into `text`, as a
 * string of less than `room` bytes. Without one, the remedy reads scale=10.
 *
 * The options are format, scale, wall, legend, header, index, decimal, directions, repeat, step,
 * effort, from and to; later releases may add more. `value` may be NULL, and a switch's is yes or
 * no. */
typedef void dungeon_speller(const char *option, const char *value, char *text, size_t room);

/* ---- Grids -------------------------------------------------------------------------------- */

typedef enum dungeon_type {
    DUNGEON_INT8 = 1,
    DUNGEON_INT16,
    DUNGEON_INT32,
    DUNGEON_INT64,
    DUNGEON_UINT8,
    DUNGEON_UINT16,
    DUNGEON_UINT32,
    DUNGEON_UINT64,
    DUNGEON_FLOAT16,
    DUNGEON_FLOAT32,
    DUNGEON_FLOAT64
} dungeon_type;

#define DUNGEON_MAX_CELL 2147483647
#define DUNGEON_MAX_SIDE 2147483647

enum {
    DUNGEON_HAS_WALL = 1, /* cells that store the value `wall` are walls */
    DUNGEON_SWAPPED = 2   /* cells are stored in the other byte order */
};

/* A borrowed view of cells, read in place. They need no alignment.
 *
 * After scaling, a cell must be a whole number within ±DUNGEON_MAX_CELL. (Native int32 cells with
 * no scale or mask are never checked: -2147483648 counts as the loss it is.) NaN and the
 * infinities are walls. */
typedef struct dungeon_grid {
    size_t size;
    const void *cells; /* cell 0,0 */
    dungeon_type type;
    unsigned flags;
    size_t rows, cols;                /* 1 to DUNGEON_MAX_SIDE */
    ptrdiff_t row_stride, col_stride; /* in bytes; any sign */
    double wall;                      /* compared with the stored value, before scaling */
    int64_t scale,
        divisor; /* unless scale is 0, a cell is stored * scale / divisor, rounded down */
    const unsigned char *mask; /* unless NULL, a byte per cell; not 0 makes the cell a wall */
    ptrdiff_t mask_row_stride, mask_col_stride;
} dungeon_grid;

/* The bytes in one cell, or 0 for an unknown type. */
static inline size_t dungeon_type_size(dungeon_type type) {
    static const unsigned char sizes[] = {0, 1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 8};
    return (size_t)type < sizeof sizes ? sizes[type] : 0;
}

/* A grid stored row after row, like `int32_t cells[rows][cols]`. */
static inline dungeon_grid dungeon_grid_of(const void *cells, dungeon_type type, size_t rows,
                                           size_t cols) {
    dungeon_grid grid;
    memset(&grid, 0, sizeof grid);
    grid.size = sizeof grid;
    grid.cells = cells;
    grid.type = type;
    grid.rows = rows;
    grid.cols = cols;
    grid.row_stride = (ptrdiff_t)(cols * dungeon_type_size(type));
    grid.col_stride = (ptrdiff_t)dungeon_type_size(type);
    grid.divisor = 1;
    return grid;
}

/* The value of a cell that is a wall. */
#define DUNGEON_WALL INT64_MIN

/* Sets *value to one cell as the solver takes it, after scaling, or to DUNGEON_WALL. Ends with
 * DUNGEON_OK, DUNGEON_BAD_ARGUMENT or DUNGEON_BAD_CELL. */
DUNGEON_API dungeon_status dungeon_cell(const dungeon_grid *grid, size_t row, size_t col,
                                        int64_t *value, dungeon_error *error);

/* ---- Movement ----------------------------------------------------------------------------- */

/* What a cell does when the knight enters it again. */
typedef enum dungeon_repeat {
    DUNGEON_REPEAT_NONE = 0, /* nothing: it was used up, like a potion or a monster */
    DUNGEON_REPEAT_LOSSES,   /* a loss strikes again, and a gain is gone */
    DUNGEON_REPEAT_ALL       /* it acts again, like lava or a spring */
} dungeon_repeat;

/* As a row or column of a start or a goal: the last one. DUNGEON_LAST - 1 is the one before. */
#define DUNGEON_LAST SIZE_MAX

typedef struct dungeon_place {
    size_t row, col; /* either may be DUNGEON_LAST */
} dungeon_place;

/* What a cell does besides changing his health. All but the first take free movement. No diagonal
 * move squeezes past a door or a lock, open or not. */
enum {
    DUNGEON_AGAIN = 1,     /* its value acts every time, whatever the movement's `repeat` is */
    DUNGEON_KEY = 2,       /* he takes a key when he first enters it */
    DUNGEON_DOOR = 4,      /* to enter it for the first time he spends a key. It then stays open */
    DUNGEON_LOCK = 8,      /* he must hold a key to enter it, and keeps that */
    DUNGEON_REQUIRED = 16, /* he must enter it. Until he has entered all, a goal is a plain cell */
    /* Entering a portal puts him, in the same move, on the landing of its name or, if there is
     * none, on the other portal of that name. Only the cell on which he arrives acts, and it does
     * not send him on. Neither kind may do anything else. */
    DUNGEON_PORTAL = 32,
    DUNGEON_LANDING = 64,
    /* Cells of this kind that share a side and a value are one thing, and are used up together. */
    DUNGEON_WIDE = 128
};

/* The straight moves, as bits. */
enum { DUNGEON_RIGHT = 1, DUNGEON_DOWN = 2, DUNGEON_LEFT = 4, DUNGEON_UP = 8 };

#define DUNGEON_MAX_KEY_NAMES 64

/* What some cells of a map have in common, beyond the value that the grid gives them. Zero it
 * before setting its fields. */
typedef struct dungeon_kind {
    uint32_t flags;
    uint32_t symbol; /* 0, or the character that they are drawn with */
    /* For each of those flags, the number of its name, below DUNGEON_MAX_KEY_NAMES. One name may
     * not serve both doors and locks. A landing's is `portal`. */
    uint8_t key, door, lock, portal;
    /* 0, or the only moves by which he may enter it, and leave it. No diagonal move then enters it,
     * leaves it or squeezes past it. This takes free movement. */
    uint8_t enter, leave;
    uint16_t key_count, door_count, lock_count; /* keys taken, spent and held; 0 stands for 1 */
} dungeon_kind;

/* How the knight moves. docs/levels.md has the rules at length. */
typedef struct dungeon_movement {
    size_t size;
    /* 4, and he may go any way and come back; that is *free movement*. With 8 he also moves
     * diagonally, but not past a wall's corner. 2 is the classic rule: only towards the goal. */
    size_t directions;
    dungeon_repeat repeat; /* DUNGEON_REPEAT_NONE */
    uint64_t effort; /* 0, which is a few seconds' worth; or the most states that a search tries */
    /* He takes the best start, and stops on the first goal that he enters. The classic rule takes
     * only the last of each. Where a count is 0, the one in the options is taken. But if some
     * cells are required, and the options' goal is the default, the walk ends on the last of them.
     */
    const dungeon_place *starts, *goals;
    size_t start_count, goal_count;
    /* NULL, or a byte per cell, row after row. Not 0 is a short way to say DUNGEON_AGAIN. */
    const unsigned char *again;
    /* NULL, or for each cell, row after row, its index into `kinds`. */
    const uint16_t *kind_of;
    const dungeon_kind *kinds;
    size_t kind_count;
    size_t kind_size; /* sizeof(dungeon_kind), so that kinds can grow too */
    /* NULL, or for messages each name that the kinds use, by number. It may be empty. */
    const char *const *key_names;
    /* 0 to DUNGEON_MAX_CELL, under free movement: what each move costs. He pays it before the cell
     * acts, and must then still be on the floor or above it. */
    int64_t step;
    /* NULL, or a starting health. A search then first settles whether that is enough. */
    const int64_t *health_in_question;
} dungeon_movement;

static inline dungeon_movement dungeon_movement_defaults(void) {
    dungeon_movement movement;
    memset(&movement, 0, sizeof movement);
    movement.size = sizeof movement;
    movement.directions = 4;
    movement.kind_size = sizeof(dungeon_kind);
    return movement;
}

/* ---- Options ------------------------------------------------------------------------------ */

/* For the classic rule. All give the same health and table. From DUNGEON_BRUTE on, they are there
 * to be read and learnt from. */
typedef enum dungeon_method {
    DUNGEON_AUTO = 0, /* tries to prove the answer from a few cells, and otherwise sweeps */
    DUNGEON_SWEEP,    /* every cell, in vector lanes and threads */
    DUNGEON_BRUTE,    /* every route; DUNGEON_TOO_LARGE if that would take more than seconds */
    DUNGEON_TABLE,    /* a full table of needs */
    DUNGEON_QUEUE,    /* a circular queue over the flattened table */
    DUNGEON_ROW,      /* one array, overwritten */
    DUNGEON_MEMO,     /* a search that remembers each cell's need */
    DUNGEON_BISECT    /* guesses the health; a table is DUNGEON_TOO_LARGE past seconds of work */
} dungeon_method;

/* The need of a cell from which the goal cannot be reached; as a cap, no cap. */
#define DUNGEON_INFINITE INT64_MAX

/* Called now and then during long work, on the calling thread, with the share of the current pass
 * that is done (0 to 1). Return 0 to go on, anything else to end with DUNGEON_CANCELLED. */
typedef int dungeon_progress(double done, void *context);

/* For cells in a mapped file. DUNGEON_AUTO may want only a few bytes of every row, and touching
 * those would fetch most of the file. This copies them by other means, such as pread, or returns 0
 * if it cannot. */
typedef int dungeon_peek(const void *cells, size_t bytes, void *copy, void *context);

/* Every `options` parameter may be NULL, for the defaults. */
typedef struct dungeon_options {
    size_t size;
    dungeon_method method; /* DUNGEON_AUTO */
    unsigned threads;      /* 1; at most this many, and no more than the usable CPUs; 0 for all */
    int64_t floor;         /* 1; health is never below it; within ±DUNGEON_MAX_CELL */
    int64_t cap;           /* DUNGEON_INFINITE; health is never above it; at least the floor */
    size_t from_row, from_col;  /* 0,0; the start */
    size_t to_row, to_col;      /* DUNGEON_LAST,DUNGEON_LAST; the goal, on any side of the start */
    dungeon_progress *progress; /* NULL */
    void *context;              /* handed to `progress` and `peek` */
    uint64_t *cells_read;       /* NULL; or a counter to which the call adds the cells it read */
    const dungeon_movement *movement; /* NULL, for the classic rule */
    dungeon_speller *spell;           /* NULL */
    dungeon_peek *peek;               /* NULL */
} dungeon_options;

static inline dungeon_options dungeon_defaults(void) {
    dungeon_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.threads = 1;
    options.floor = 1;
    options.cap = DUNGEON_INFINITE;
    options.to_row = DUNGEON_LAST;
    options.to_col = DUNGEON_LAST;
    return options;
}

/* Fills values[row * cols + col] as dungeon_cell would. */
DUNGEON_API dungeon_status dungeon_cells(const dungeon_grid *grid, const dungeon_options *options,
                                         int64_t *values, dungeon_error *error);

/* ---- Solving ------------------------------------------------------------------------------ */

/* These calls end with DUNGEON_OK, DUNGEON_IMPOSSIBLE, DUNGEON_NOT_PROVED, DUNGEON_BAD_ARGUMENT,
 * DUNGEON_BAD_CELL, DUNGEON_TOO_LARGE, DUNGEON_NO_MEMORY or DUNGEON_CANCELLED. One level always
 * gives one result, whatever the CPU or the threads.
 *
 * The classic rule reads only the rectangle between the start and the goal, and is always proved.
 *
 * Free movement takes one thread for each grid, DUNGEON_AUTO, and a grid that has at most 2^30
 * cells with a border of one cell around it. If cells do nothing but change his health, and none is
 * a gain or none is used up, it finds shortest paths, in about 5 bytes a cell for the first case
 * and 20 for the second. Otherwise it searches, in about 350 bytes a cell and up to 100 for each
 * unit of effort, and takes at most 2^28 cells. */

typedef enum dungeon_obstacle {
    DUNGEON_NO_OBSTACLE = 0,
    DUNGEON_START_IS_WALL,
    DUNGEON_GOAL_IS_WALL,
    DUNGEON_SEALED, /* walls cut every route */
    DUNGEON_CAP_TOO_LOW,
    DUNGEON_LOCKED /* walls leave a way, but doors or locks do not */
} dungeon_obstacle;

typedef enum dungeon_choice { DUNGEON_GUESS = 0, DUNGEON_YES, DUNGEON_NO } dungeon_choice;

/* One cell of a route. */
typedef struct dungeon_stop {
    size_t row, col;
    int64_t cell;   /* what it adds this time: 0 if it was used up */
    int64_t need;   /* the least health on entering it, once the step is paid, for this route */
    int64_t health; /* after it. Without a cap it stops rising at INT64_MAX */
    char move[3];   /* that led here, such as "R" or "dr"; empty at the start */

    /* For the library's own use. */
    uint8_t direction;         /* the same move, as an index */
    uint8_t uses_up, was_used; /* the cell: now, or earlier */
    int64_t health_before;     /* the move */
    int64_t skipped_gain;      /* of the rounds of a loop that are left out just before it */
    uint64_t move_count;       /* so far, with the moves of such rounds */
    uint64_t rounds;           /* of the loop that it is part of, or 0 */
    size_t letters;            /* of the route's text so far, with all of that loop's */
} dungeon_stop;

/* As the index of a stop: none. */
#define DUNGEON_NOWHERE SIZE_MAX

/* What is known of a level. Only the library makes one, so that it can grow. */
typedef struct dungeon_solution {
    /* The least starting health lies between these. On DUNGEON_OK they are equal. The second is
     * DUNGEON_INFINITE if no route is known, and on DUNGEON_IMPOSSIBLE both are. */
    int64_t at_least, at_most;

    /* With DUNGEON_WITH_ROUTE, or if the health is not proved: a route from `start` to `goal` that
     * survives on `at_most`, or NULL if none is known. Its moves are R, D, L and U, and the
     * diagonals dr, dl, ur and ul. (RL)*20 stands for RL twenty times. */
    const char *moves;
    dungeon_place start, goal;

    /* With DUNGEON_WITH_REASON: why it is impossible. For DUNGEON_CAP_TOO_LOW there is the least
     * cap that would do, unless the effort ran out; otherwise that is DUNGEON_INFINITE, unless
     * DUNGEON_WITH_LEAST_CAP asks for it. */
    dungeon_obstacle obstacle;
    int64_t least_cap;

    /* With DUNGEON_WITH_STOPS: the route, walked from `start_health`. There is a stop for the start
     * and one for each move, but of a loop of over 50 rounds that does not lose, only the first
     * three rounds and the last are listed. */
    const dungeon_stop *stops;
    size_t stop_count;
    int64_t start_health;
    size_t death;     /* the stop at which he dies, or DUNGEON_NOWHERE */
    size_t tightest;  /* where he would with one less health; DUNGEON_NOWHERE if he has some to
                         spare, or starts on the floor */
    int has_arrived;  /* the last stop ends the walk */
    const char *note; /* NULL, or a sentence on what dungeon_follow assumed of the moves */

    /* For DUNGEON_LOCKED: a door or a lock that stops his best attempt. For DUNGEON_SEALED, if the
     * level has required cells: one that walls part from every start, or row DUNGEON_NOWHERE. */
    dungeon_place barrier;

    /* With DUNGEON_WITH_SOFT_LOCK, if the level can be finished, health aside: whether he can come
     * to a state from which it cannot be, as by wasting keys, by a one-way move, or from a start
     * that leads nowhere. It stays DUNGEON_GUESS if the effort runs out. For DUNGEON_YES there are
     * moves that do it, which may be none, and their start. */
    dungeon_choice has_soft_lock;
    const char *soft_lock_moves;
    dungeon_place soft_lock_start;

    /* With DUNGEON_WITH_UNREACHABLE, under free movement: keys, gains and goals that he can never
     * reach, health aside, row after row. If the effort runs out, some may be missing. */
    const dungeon_place *unreachable;
    size_t unreachable_count;

    /* For the library's own use. */
    const struct dungeon_level *level;
} dungeon_solution;

/* What a solution is to hold. Each takes time, and a reason may take a pass for each bit of a cap.
 */
enum {
    DUNGEON_WITH_ROUTE = 1,
    DUNGEON_WITH_REASON = 2,
    DUNGEON_WITH_STOPS = 4, /* and so the route */
    DUNGEON_UNFINISHED = 8, /* for dungeon_follow: the moves need not reach a goal */
    DUNGEON_WITH_LEAST_CAP =
        16, /* with which he gets through if he starts full, whatever the cap is */
    DUNGEON_WITH_SOFT_LOCK = 32,
    DUNGEON_WITH_UNREACHABLE = 64
};

/* Sets *solution on DUNGEON_OK, DUNGEON_IMPOSSIBLE and DUNGEON_NOT_PROVED, and otherwise makes it
 * NULL. It must be freed. The cells that the reason takes are not counted in `cells_read`. */
DUNGEON_API dungeon_status dungeon_solve(const dungeon_grid *grid, const dungeon_options *options,
                                         unsigned flags, dungeon_solution **solution,
                                         dungeon_error *error);

/* Walks a route of the caller's, beginning with `health`. For DUNGEON_INFINITE he begins with what
 * the route needs, or with the cap if nothing is enough. Of several starts, he takes the one from
 * which the moves need least. Straight moves may be in either case where they cannot be meant as
 * diagonals, and white space and commas may stand between moves.
 *
 * On DUNGEON_OK, and on DUNGEON_IMPOSSIBLE if he dies, it sets *solution to the route with its
 * stops. Both bounds are what this route needs. Otherwise it makes *solution NULL, and ends with
 * DUNGEON_BAD_ARGUMENT for a health outside the floor and the cap or for moves that are no route,
 * naming the move; or with DUNGEON_BAD_CELL or DUNGEON_NO_MEMORY. */
DUNGEON_API dungeon_status dungeon_follow(const dungeon_grid *grid, const dungeon_options *options,
                                          const char *moves, int64_t health, unsigned flags,
                                          dungeon_solution **solution, dungeon_error *error);

/* Takes NULL too. */
DUNGEON_API void dungeon_solution_free(dungeon_solution *solution);

/* ---- Short ways to one part, in the caller's own memory ----------------------------------- */

/* Sets *health to the least starting health, or to DUNGEON_INFINITE unless the call ends with
 * DUNGEON_OK. By default a grid of up to 256 x 256 cells touches neither the heap nor a thread, and
 * a larger one takes at most 8 bytes per row and column. */
DUNGEON_API dungeon_status dungeon_health(const dungeon_grid *grid, const dungeon_options *options,
                                          int64_t *health, dungeon_error *error);

/* As one of many healths: the effort ran out. */
#define DUNGEON_UNKNOWN INT64_MIN

/* The same for `count` grids of one shape, many times as fast if they are small. Each lies `stride`
 * bytes after the one before, and its mask, if any, `mask_stride` bytes. An impossible grid gets
 * DUNGEON_INFINITE, and the call still ends with DUNGEON_OK. If any gets DUNGEON_UNKNOWN, it ends
 * with DUNGEON_NOT_PROVED. After a failure, no health counts. With a count of 0 it only checks that
 * the options fit the grid. */
DUNGEON_API dungeon_status dungeon_health_many(const dungeon_grid *first, size_t count,
                                               ptrdiff_t stride, ptrdiff_t mask_stride,
                                               const dungeon_options *options, int64_t *healths,
                                               dungeon_error *error);

/* Also writes a route that survives on that health, or an empty one. Under the classic rule a
 * `capacity` of rows + cols bytes is always enough. */
DUNGEON_API dungeon_status dungeon_route(const dungeon_grid *grid, const dungeon_options *options,
                                         int64_t *health, char *moves, size_t capacity,
                                         dungeon_error *error);

/* Fills needs[row * cols + col] with the least health on entering each cell that gets the knight
 * to a goal. It is DUNGEON_INFINITE where none does, and under the classic rule outside the
 * rectangle between the start and the goal. The table is complete on DUNGEON_IMPOSSIBLE too. A
 * level that takes a search has no such table, which is DUNGEON_BAD_ARGUMENT. */
DUNGEON_API dungeon_status dungeon_table(const dungeon_grid *grid, const dungeon_options *options,
                                         int64_t *needs, dungeon_error *error);

/* Gives a solution's `obstacle` and `least_cap`. On DUNGEON_OK there is no obstacle. */
DUNGEON_API dungeon_status dungeon_diagnose(const dungeon_grid *grid,
                                            const dungeon_options *options,
                                            dungeon_obstacle *obstacle, int64_t *least_cap,
                                            dungeon_error *error);

/* Gives the stops that dungeon_follow would. *count goes in as the room for them, and comes out as
 * their number; too little room is DUNGEON_BAD_ARGUMENT. Unless `tightest` is NULL, it gets the
 * solution's `death` if he dies, and otherwise its `tightest`. */
DUNGEON_API dungeon_status dungeon_walk(const dungeon_grid *grid, const dungeon_options *options,
                                        const char *moves, int64_t health, dungeon_stop *stops,
                                        size_t *count, size_t *tightest, dungeon_error *error);

/* ---- Reading ------------------------------------------------------------------------------ */

/* docs/input.md describes each form, how it is told from the others, and the limits. */
typedef enum dungeon_format {
    DUNGEON_FORMAT_AUTO = 0,
    DUNGEON_FORMAT_LITERAL, /* brackets: JSON, source code, printed arrays */
    DUNGEON_FORMAT_TABLE,   /* a row per line */
    DUNGEON_FORMAT_JUDGE,   /* a size line, then cells */
    DUNGEON_FORMAT_NPY,
    DUNGEON_FORMAT_ESRI,
    DUNGEON_FORMAT_MAP /* a symbol for each cell, or a tile number; the legend says what each is */
} dungeon_format;

/* Every field's default is 0 or NULL, unless it says otherwise. */
typedef struct dungeon_read_options {
    size_t size;
    dungeon_format format;
    dungeon_choice header;        /* a table's first row names its columns */
    dungeon_choice index;         /* a table's first column names its rows */
    dungeon_choice decimal_comma; /* in a table, 1,5 is one and a half and 1.500 is 1500 */
    const char *scale; /* a decimal number; cells are multiplied by it and rounded down */
    const char *wall;  /* decimal numbers with spaces between; such cells, unscaled, are walls */
    const char
        *spool_directory; /* where cells past 16 MiB go, in a nameless file; NULL: the heap */
    dungeon_progress *progress;
    void *context;
    size_t threads;     /* 1; as in dungeon_options */
    const char *legend; /* for a map, such as "#=wall @=start >=goal M=-8 ~=-2:again" */
    dungeon_speller *spell;
} dungeon_read_options;

static inline dungeon_read_options dungeon_read_defaults(void) {
    dungeon_read_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.threads = 1;
    return options;
}

/* The grids that some bytes held: at least one. */
typedef struct dungeon_input dungeon_input;

/* Reads every grid in `bytes`, which must outlive *input: a .npy file's cells stay where they are,
 * and are checked when they are solved. Ends with DUNGEON_OK, or sets *input to NULL and ends with
 * DUNGEON_BAD_INPUT, DUNGEON_BAD_ARGUMENT, DUNGEON_NO_MEMORY, DUNGEON_CANCELLED or
 * DUNGEON_IO_ERROR. */
DUNGEON_API dungeon_status dungeon_read(const void *bytes, size_t size,
                                        const dungeon_read_options *options, dungeon_input **input,
                                        dungeon_error *error);

DUNGEON_API size_t dungeon_input_count(const dungeon_input *input);

/* The grids in order, from 0, and NULL after the last. Each belongs to the input. */
DUNGEON_API const dungeon_grid *dungeon_input_grid(const dungeon_input *input, size_t index);

/* Likewise, sentences on what was skipped or assumed. Show them to whoever gave the input. */
DUNGEON_API const char *dungeon_input_note(const dungeon_input *input, size_t index);

/* The same grid, and the rest of its level. It points options->movement at *movement, and sets in
 * that what a map marks: its starts, its goals and its kinds, whose arrays belong to the input. A
 * level file also sets all the rules. All else stays as the caller made it. So for the classic
 * rule, set movement->directions to 2 beforehand. */
DUNGEON_API const dungeon_grid *dungeon_input_level(const dungeon_input *input, size_t index,
                                                    dungeon_options *options,
                                                    dungeon_movement *movement);

/* Takes NULL too. */
DUNGEON_API void dungeon_input_free(dungeon_input *input);

/* ---- The library itself ------------------------------------------------------------------- */

/* The DUNGEON_VERSION that the library was built with. */
DUNGEON_API const char *dungeon_version(void);

/* The kernel in use: "avx512", "avx2", "neon" or "scalar". It is the best that the CPU has, unless
 * the environment variable DUNGEON_ISA names one at the first call. If that one is unknown or the
 * CPU lacks it, this returns NULL, and solving ends with DUNGEON_BAD_ARGUMENT. */
DUNGEON_API const char *dungeon_kernel(dungeon_error *error);

#ifdef __cplusplus
}
#endif
#endif
