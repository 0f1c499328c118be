/* Free movement, against a search of every state that shares no code with the solver. */
#include "solve/solver.h"
#include "support/samples.h"
#include "support/unit.h"

enum { X = INT32_MIN, MOST_CELLS = 36, MOST_ONCE = 14, MOST_HEALTH = 400 };

typedef struct level {
    int rows, cols;
    int32_t cells[MOST_CELLS];
    unsigned char again[MOST_CELLS];
    dungeon_place starts[3], goals[3];
    int bits[MOST_CELLS]; /* of a cell that is used up: its bit in a set of used cells */
    int once_count;
    dungeon_grid grid;
    dungeon_options options;
    dungeon_movement movement;
} level;

static int pick(uint64_t *seed, int least, int most) {
    return (int)dg_random_in(seed, least, most);
}

static void settle(level *l) {
    for (int i = 0; i < l->rows * l->cols; i++) {
        const int32_t cell = l->cells[i];
        const bool once = cell && cell != X && !l->again[i] &&
                          l->movement.repeat != DUNGEON_REPEAT_ALL &&
                          (cell > 0 || l->movement.repeat == DUNGEON_REPEAT_NONE);
        l->cells[i] = once && l->once_count == MOST_ONCE ? 0 : cell;
        l->bits[i] = once && l->cells[i] ? 1 << l->once_count++ : 0;
    }
    l->grid = dg_int32_grid(l->cells, (size_t)l->rows, (size_t)l->cols, true);
}

static bool is_open(const level *l, int row, int col) {
    return row >= 0 && col >= 0 && row < l->rows && col < l->cols &&
           l->cells[row * l->cols + col] != X;
}

/* Corridors that branch and seldom meet, from a start in the middle to a costly goal. Every cell is
 * a monster or a potion, so the order of the side rooms decides. */
static void grow_corridors(level *l, uint64_t *seed) {
    l->rows = l->cols = 6;
    for (int i = 0; i < MOST_CELLS; i++)
        l->cells[i] = X, l->again[i] = 0;
    l->starts[0] = (dungeon_place){2, 2};
    l->cells[14] = 0;
    for (int open = 0, tries = 0; open < MOST_ONCE && tries < 1000; tries++) {
        const int row = pick(seed, 0, 5), col = pick(seed, 0, 5);
        const int beside = is_open(l, row - 1, col) + is_open(l, row + 1, col) +
                           is_open(l, row, col - 1) + is_open(l, row, col + 1);
        if (is_open(l, row, col) || !beside || (beside > 1 && pick(seed, 0, 15)))
            continue;
        l->cells[row * 6 + col] =
            open < 2 || pick(seed, 0, 1) ? -pick(seed, 1, 8) : pick(seed, 1, 12);
        if (++open < MOST_ONCE)
            continue;
        l->goals[0] = (dungeon_place){(size_t)row, (size_t)col};
        l->cells[row * 6 + col] = -pick(seed, 5, 30);
    }
    l->movement.directions = 4, l->movement.repeat = DUNGEON_REPEAT_NONE;
    l->movement.start_count = l->movement.goal_count = 1;
}

static void make_level(level *l, uint64_t seed) {
    *l = (level){pick(&seed, 1, 6), .options = dungeon_defaults(),
                 .movement = dungeon_movement_defaults()};
    l->cols = pick(&seed, l->rows < 3 ? 3 : 1, 6);
    const int walls = pick(&seed, 0, 1) * pick(&seed, 0, 30), zeros = pick(&seed, 0, 50),
              gains = pick(&seed, 10, 50), again = pick(&seed, 0, 1) * pick(&seed, 0, 50),
              again_sign = pick(&seed, -1, 1), most_gain = pick(&seed, 1, 12),
              most_loss = pick(&seed, 2, 10);
    for (int i = 0; i < l->rows * l->cols; i++) {
        l->cells[i] = pick(&seed, 0, 99) < walls   ? X
                      : pick(&seed, 0, 99) < zeros ? 0
                      : pick(&seed, 0, 99) < gains ? pick(&seed, 1, most_gain)
                                                   : -pick(&seed, 1, most_loss);
        l->again[i] = pick(&seed, 0, 99) < again && (int64_t)l->cells[i] * again_sign >= 0;
    }
    const bool is_comb = pick(&seed, 0, 1); /* corridors with pockets off them */
    for (int i = l->cols; is_comb && i < l->rows * l->cols; i++)
        if ((i % l->cols % 2) == l->cols % 2 && pick(&seed, 0, 7))
            l->cells[i] = X;
    dungeon_movement *m = &l->movement;
    m->directions = pick(&seed, 0, 2) ? 4 : 8;
    m->repeat = (dungeon_repeat)(pick(&seed, 0, 4) / 2);
    m->again = l->again, m->starts = l->starts, m->goals = l->goals;
    m->start_count = pick(&seed, 0, 3) ? 1 : (size_t)pick(&seed, 2, 3);
    m->goal_count = pick(&seed, 0, 3) ? 1 : (size_t)pick(&seed, 2, 3);
    for (int i = 0; i < 6; i++)
        *(i % 2 ? &l->goals[i / 2] : &l->starts[i / 2]) = (dungeon_place){
            (size_t)pick(&seed, 0, l->rows - 1), (size_t)pick(&seed, 0, l->cols - 1)};
    if (pick(&seed, 0, 3)) { /* far apart, with something to save up for */
        l->goals[0] = (dungeon_place){(size_t)l->rows - 1, (size_t)l->cols - 1};
        l->starts[0] = (dungeon_place){0, 0};
        l->cells[0] = pick(&seed, -1, 1);
        l->cells[l->rows * l->cols - 1] = -pick(&seed, 0, 20);
    }
    l->options.floor = pick(&seed, 0, 3) ? 1 : pick(&seed, -3, 4);
    if (pick(&seed, 0, 1))
        l->options.cap = l->options.floor + pick(&seed, 0, 24);
    if (!pick(&seed, 0, 2))
        grow_corridors(l, &seed);
    settle(l);
}

static bool is_among(const dungeon_place *places, size_t count, int row, int col) {
    while (count--)
        if ((int)places[count].row == row && (int)places[count].col == col)
            return true;
    return false;
}

typedef struct knight {
    int row, col, used;
    int64_t health;
} knight;

static bool has_arrived(const level *l, knight k) {
    return is_among(l->goals, l->movement.goal_count, k.row, k.col);
}

/* False if the rules forbid the step, or he dies of it. A step of 0,0 enters the start. */
static bool step(const level *l, knight *k, int down, int right, int64_t cap) {
    if (!is_open(l, k->row + down, k->col + right) ||
        (down && right && l->movement.directions < 8) || !is_open(l, k->row + down, k->col) ||
        !is_open(l, k->row, k->col + right))
        return false;
    k->row += down, k->col += right;
    const int i = k->row * l->cols + k->col;
    k->health = DG_MIN(k->health + (k->used & l->bits[i] ? 0 : l->cells[i]), cap);
    k->used |= l->bits[i];
    return k->health >= l->options.floor;
}

/* Raises the most health of each place and set of used cells, point by point, until none rises. No
 * level here costs MOST_HEALTH to cross, so that stands for no cap. */
static bool gets_through(const level *l, int64_t health, int64_t cap) {
    enum { STATES = MOST_CELLS << MOST_ONCE };
    static int64_t best[STATES];
    static bool is_queued[STATES];
    static int queue[STATES + 1];
    int head = 0, tail = 0;
    for (int i = 0; i < MOST_CELLS << l->once_count; i++)
        best[i] = INT64_MIN, is_queued[i] = false;
    for (size_t start = 0; start < l->movement.start_count || head != tail; start++) {
        const bool begins = start < l->movement.start_count;
        knight from = {.health = health};
        if (begins) {
            from.row = (int)l->starts[start].row, from.col = (int)l->starts[start].col;
        } else {
            const int at = queue[head], cell = at % MOST_CELLS;
            from = (knight){cell / l->cols, cell % l->cols, at / MOST_CELLS, best[at]};
            is_queued[at] = false;
            head = (head + 1) % (STATES + 1);
        }
        for (int move = 0; move < 9; move++) {
            knight k = from;
            if (begins != (move == 4) ||
                !step(l, &k, move / 3 - 1, move % 3 - 1, DG_MIN(cap, MOST_HEALTH)))
                continue;
            if (has_arrived(l, k))
                return true;
            const int to = k.used * MOST_CELLS + k.row * l->cols + k.col;
            if (k.health > best[to] && !is_queued[to]) {
                is_queued[queue[tail] = to] = true;
                tail = (tail + 1) % (STATES + 1);
            }
            best[to] = DG_MAX(best[to], k.health);
        }
    }
    return false;
}

static bool make_moves(const level *l, knight *k, const char *at, const char *end) {
    for (; at < end; at += 1 + (*at >= 'a')) {
        const char vertical = (char)(*at | 32), horizontal = (char)(at[*at >= 'a'] | 32);
        if (has_arrived(l, *k) || !step(l, k, (vertical == 'd') - (vertical == 'u'),
                                        (horizontal == 'r') - (horizontal == 'l'), l->options.cap))
            return false;
    }
    return true;
}

static bool survives(const level *l, const dungeon_solution *solution, int64_t health) {
    knight k = {(int)solution->start.row, (int)solution->start.col, 0, health};
    bool alive = is_among(l->starts, l->movement.start_count, k.row, k.col) &&
                 step(l, &k, 0, 0, l->options.cap);
    for (const char *at = solution->moves; alive && *at;) {
        const char *first = at + (*at == '('), *end = first + strcspn(first, "()");
        long rounds = first == at ? 1 : strtol(end + 2, (char **)&at, 10);
        at = first == at ? end : at;
        while (alive && rounds--)
            alive = make_moves(l, &k, first, end);
    }
    return alive && has_arrived(l, k) && is_among(&solution->goal, 1, k.row, k.col);
}

/* A cell has ! if it is used up, then S or G if it is an end. */
static void print_level(const level *l) {
    const dungeon_movement *m = &l->movement;
    print_error("%zu directions, floor %lld, cap %lld", m->directions, (long long)l->options.floor,
                (long long)l->options.cap);
    for (int i = 0, row = 0, col = 0; row < l->rows; i++, row = i / l->cols, col = i % l->cols)
        print_error("%s%4s%c%c%c", col ? "" : "\n",
                    l->cells[i] == X ? "X" : dg_value_words(l->cells[i]).text, " !"[l->bits[i] > 0],
                    " S"[is_among(m->starts, m->start_count, row, col)],
                    " G"[is_among(m->goals, m->goal_count, row, col)]);
}

static dungeon_status check_level(const level *l, uint64_t seed) {
    const int64_t floor = l->options.floor, cap = l->options.cap, top = DG_MIN(cap, MOST_HEALTH);
    dungeon_solution *j;
    const dungeon_status status = solve_moving(&l->grid, &l->options, &l->movement, &j, NULL);
    assert_non_null(j);
    const int64_t too_little = DG_MIN(j->at_least - 1, top);
    bool right = (too_little < floor || !gets_through(l, too_little, cap)) &&
                 j->at_least >= floor && j->at_least <= j->at_most &&
                 (status == DUNGEON_NOT_PROVED) == (j->at_least != j->at_most) &&
                 (status == DUNGEON_IMPOSSIBLE) == (j->at_least == DUNGEON_INFINITE) &&
                 !j->moves == (j->at_most == DUNGEON_INFINITE);
    if (j->moves)
        right &= j->at_most <= cap && survives(l, j, j->at_most);
    if (status == DUNGEON_IMPOSSIBLE)
        right &= (j->obstacle == DUNGEON_CAP_TOO_LOW) == gets_through(l, MOST_HEALTH, MOST_HEALTH);
    if (j->obstacle == DUNGEON_CAP_TOO_LOW &&
        (j->least_cap != DUNGEON_INFINITE || !l->movement.effort))
        right &= gets_through(l, DG_MIN(j->least_cap, MOST_HEALTH), j->least_cap) &&
                 !gets_through(l, DG_MIN(j->least_cap - 1, MOST_HEALTH), j->least_cap - 1);
    if (!right) {
        print_level(l);

        fail_msg("seed %llu: %lld..%lld by %s", (unsigned long long)seed, (long long)j->at_least,
                 (long long)j->at_most, j->moves ? j->moves : "no route");
    }
    dungeon_solution_free(j);
    return status;
}

/* DUNGEON_LEVELS asks for a longer run. */
static uint64_t level_count(void) {
    const char *wanted = getenv("DUNGEON_LEVELS");
    return wanted ? strtoull(wanted, NULL, 10) : 20000;
}

TEST(tiny_levels_agree_with_a_search_of_every_state) {
    for (uint64_t seed = 0; seed < level_count(); seed++) {
        level l;
        make_level(&l, seed);
        assert_in_range(check_level(&l, seed), DUNGEON_OK, DUNGEON_IMPOSSIBLE);
    }
}

TEST(with_little_effort_the_bounds_enclose_the_answer) {
    uint64_t unproved = 0;
    for (uint64_t seed = 0; seed < level_count(); seed++) {
        level l;
        make_level(&l, seed);
        l.movement.effort = 1 + seed % 12;
        unproved += check_level(&l, seed) == DUNGEON_NOT_PROVED;
    }
    assert_true(unproved > level_count() / 20);
}

static dungeon_status keep_row(void *context, size_t row, const int64_t *needs) {
    int64_t(*table)[6] = context;
    memcpy(table[row], needs, (size_t)table[6][0] * sizeof *needs);
    return DUNGEON_OK;
}

TEST(a_cells_need_is_the_answer_for_a_start_there) {
    size_t tables = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        level l;
        make_level(&l, seed);
        int64_t table[7][6] = {[6] = {l.cols}};
        l.options.movement = &l.movement;
        if (dg_failed(dg_stream_table(&l.grid, &l.options, keep_row, table, NULL))) {
            assert_true(l.once_count > 0);
            continue;
        }
        tables++;
        l.movement.start_count = 1;
        for (int i = 0; i < l.rows * l.cols; i++) {
            const int64_t need = table[i / l.cols][i % l.cols], cap = l.options.cap;
            l.starts[0] = (dungeon_place){(size_t)(i / l.cols), (size_t)(i % l.cols)};
            assert_true(need == DUNGEON_INFINITE || (need <= cap && gets_through(&l, need, cap)));
            assert_true(need == l.options.floor ||
                        !gets_through(&l, DG_MIN(need - 1, DG_MIN(cap, MOST_HEALTH)), cap));
        }
    }
    assert_true(tables > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_levels_agree_with_a_search_of_every_state),
        cmocka_unit_test(with_little_effort_the_bounds_enclose_the_answer),
        cmocka_unit_test(a_cells_need_is_the_answer_for_a_start_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
