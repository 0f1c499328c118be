/* Every mix of rules, on small levels and on larger ones with few choices, against the plain
 * search. */
#include "solve/roam/search/pruning.h"
#include "support/plain.h"
#include "support/unit.h"

enum { MOST_SIDE = 15, MOST_CELLS = MOST_SIDE * MOST_SIDE, X = DG_INT32_WALL };
enum {
    ALL = DUNGEON_WITH_ROUTE | DUNGEON_WITH_REASON | DUNGEON_WITH_LEAST_CAP |
          DUNGEON_WITH_SOFT_LOCK | DUNGEON_WITH_UNREACHABLE
};

/* Each cell has a kind of its own, unless it is part of a wide thing. */
typedef struct sample {
    uint64_t seed;
    int rows, cols;
    int32_t cells[MOST_CELLS];
    uint16_t kind_of[MOST_CELLS];
    dungeon_kind kinds[MOST_CELLS + 4];
    dungeon_place starts[2], goals[2];
    dungeon_movement movement;
    dg_level level;
} sample;

static int pick(sample *s, int least, int most) {
    return (int)dg_random_in(&s->seed, least, most);
}

static bool chance(sample *s, int percent) {
    return pick(s, 0, 99) < percent;
}

static int open_cell(sample *s) {
    int cell = 0;
    for (int tries = 0; tries < 1000 && (!tries || s->cells[cell] == X); tries++)
        cell = pick(s, 0, s->rows * s->cols - 1);
    return cell;
}

static dungeon_place open_place(sample *s) {
    const int cell = open_cell(s);
    return (dungeon_place){(size_t)(cell / s->cols), (size_t)(cell % s->cols)};
}

static int open_neighbours(const sample *s, int cell) {
    const int row = cell / s->cols, col = cell % s->cols;
    return (row && s->cells[cell - s->cols] != X) + (col && s->cells[cell - 1] != X) +
           (row + 1 < s->rows && s->cells[cell + s->cols] != X) +
           (col + 1 < s->cols && s->cells[cell + 1] != X);
}

/* A room with a few walls, or corridors that branch and now and then meet. */
static void dig(sample *s, bool is_large) {
    s->rows = pick(s, is_large ? 7 : 1, is_large ? MOST_SIDE : 5);
    s->cols = pick(s, is_large ? 7 : 3, is_large ? MOST_SIDE : 6);
    const int count = s->rows * s->cols, walls = pick(s, 0, 25), loops = pick(s, 0, 4);
    const bool is_room = !is_large && chance(s, 40);
    for (int i = 0; i < count; i++)
        s->cells[i] = is_room && !chance(s, walls) ? 0 : X;
    s->cells[pick(s, 0, count - 1)] = 0;
    for (int tries = 0; !is_room && tries < 8 * count; tries++) {
        const int cell = pick(s, 0, count - 1), beside = open_neighbours(s, cell);
        if (beside == 1 || (beside == 2 && chance(s, loops)))
            s->cells[cell] = 0;
    }
}

/* Names 0 and 1 are for doors, and 2 and 3 for locks. */
static void add_gate(sample *s, int cell, bool is_door) {
    dungeon_kind *gate = &s->kinds[cell], *key = &s->kinds[open_cell(s)];
    const uint8_t name = (uint8_t)((is_door ? 0 : 2) + chance(s, 25));
    gate->flags |= is_door ? DUNGEON_DOOR : DUNGEON_LOCK;
    *(is_door ? &gate->door : &gate->lock) = name;
    if (chance(s, 85)) {
        key->flags |= DUNGEON_KEY;
        key->key = name;
        key->key_count = (uint16_t)(chance(s, 15) ? pick(s, 2, 3) : 0);
    }
    *(is_door ? &gate->door_count : &gate->lock_count) = (uint16_t)(chance(s, 10) ? 2 : 0);
}

static void furnish(sample *s, bool is_puzzle) {
    const int gains = pick(s, 0, 1) * pick(s, 20, 60), again = pick(s, 0, 2) / 2 * pick(s, 0, 50),
              again_sign = pick(s, -1, 1);
    for (int count = pick(s, 0, is_puzzle ? 7 : 12); count; count--) {
        const int cell = open_cell(s);
        s->cells[cell] = chance(s, gains) ? pick(s, 1, 12) : -pick(s, 1, 9);
        if (chance(s, again) && s->cells[cell] * again_sign >= 0)
            s->kinds[cell].flags |= DUNGEON_AGAIN;
    }
    const int doors = is_puzzle ? pick(s, 0, 1) * pick(s, 1, 5) : 0;
    for (int count = doors + (is_puzzle ? pick(s, 0, 1) * pick(s, 1, 2) : 0); count; count--)
        add_gate(s, open_cell(s), count <= doors);
    for (int count = is_puzzle ? pick(s, 0, 1) * pick(s, 1, 4) : 0; count; count--)
        s->kinds[open_cell(s)].flags |= DUNGEON_REQUIRED;
}

/* A ledge, a conveyor, or any other mix of ways in and out. */
static void add_one_way_cell(sample *s, dungeon_kind *kind) {
    const uint8_t move = (uint8_t)(1 << pick(s, 0, 3));
    kind->enter = chance(s, 30) ? move : chance(s, 30) ? (uint8_t)pick(s, 0, 15) : 0;
    kind->leave = chance(s, 60) ? move : (uint8_t)pick(s, 0, 15);
}

/* A spring on a square of conveyors, so that a loop may gain although no move can be undone. */
static void add_roundabout(sample *s) {
    const int corner = pick(s, 0, s->rows - 2) * s->cols + pick(s, 0, s->cols - 2),
              cells[] = {corner, corner + 1, corner + s->cols + 1, corner + s->cols};
    for (int i = 0; i < 4; i++) {
        s->cells[cells[i]] = chance(s, 50) ? pick(s, -4, 9) : 0;
        s->kinds[cells[i]].flags |= DUNGEON_AGAIN;
        s->kinds[cells[i]].leave = (uint8_t)(1 << i | (chance(s, 50) ? 1 << (i + 3) % 4 : 0));
    }
}

static void widen(sample *s, int cell) {
    s->kinds[s->kind_of[cell]].flags |= DUNGEON_WIDE;
    for (int more = pick(s, 1, 3); more; more--) {
        const int beside = cell + (int[]){1, s->cols, -1, -s->cols}[pick(s, 0, 3)];
        if (beside < 0 || beside >= s->rows * s->cols || s->cells[beside] == X)
            continue;
        s->kind_of[beside] = s->kind_of[cell];
        s->cells[beside] = s->cells[cell];
        cell = beside;
    }
}

/* Two portals, or some and a landing. They get kinds from the end of the table. */
static void add_portals(sample *s, uint8_t name) {
    const int first = open_cell(s), second = open_cell(s), cells[] = {first, second, open_cell(s)},
              count = chance(s, 50) ? 2 : 3;
    for (int i = 0; i < count; i++)
        if (s->kind_of[cells[i]] >= MOST_CELLS || cells[i] == cells[(i + 1) % count])
            return;
    for (int i = 0; i < count; i++) {
        const bool is_landing = !i && (count == 3 || chance(s, 30));
        s->kind_of[cells[i]] = (uint16_t)(MOST_CELLS + 2 * name + is_landing);
        s->kinds[s->kind_of[cells[i]]] =
            (dungeon_kind){.flags = is_landing ? DUNGEON_LANDING : DUNGEON_PORTAL, .portal = name};
    }
}

static void add_passages(sample *s) {
    for (int count = pick(s, 0, 1) * pick(s, 1, 4); count; count--)
        add_one_way_cell(s, &s->kinds[open_cell(s)]);
    if (s->rows > 1 && chance(s, 10))
        add_roundabout(s);
    for (int tries = pick(s, 0, 1) * pick(s, 1, 12); tries; tries--) {
        const int cell = open_cell(s);
        if (s->cells[cell] || s->kinds[cell].flags)
            widen(s, cell);
    }
    for (int count = pick(s, 0, 1) * pick(s, 1, 2); count; count--)
        add_portals(s, (uint8_t)(count - 1));
}

static void make_sample(sample *s, uint64_t seed, bool is_large) {
    dungeon_options options = dungeon_defaults();
    dungeon_movement *m = &s->movement;
    *s = (sample){.seed = seed, .movement = dungeon_movement_defaults()};
    dig(s, is_large);
    furnish(s, chance(s, is_large ? 50 : 85));
    for (int i = 0; i < MOST_CELLS; i++)
        s->kind_of[i] = (uint16_t)i;
    if (chance(s, 65))
        add_passages(s);
    for (size_t i = 0; i < 2; i++) {
        s->starts[i] = open_place(s);
        s->goals[i] = open_place(s);
    }
    dg_set_ends(m, DG_START, s->starts, chance(s, 15) ? 2 : 1);
    dg_set_ends(m, DG_GOAL, s->goals, chance(s, 15) ? 2 : chance(s, 75));
    m->directions = chance(s, 25) ? 8 : 4;
    m->repeat = (dungeon_repeat)(chance(s, 25) ? pick(s, 1, 2) : 0);
    m->step = chance(s, 40) ? pick(s, 1, is_large ? 1 : 3) : 0;
    m->kind_of = s->kind_of;
    m->kinds = s->kinds;
    m->kind_count = DG_COUNT(s->kinds);
    options.movement = m;
    options.floor = chance(s, 70) ? 1 : pick(s, -3, 4);
    if (chance(s, 45))
        options.cap = options.floor + pick(s, 0, m->step ? 40 : 20);
    const dungeon_grid grid = dg_int32_grid(s->cells, (size_t)s->rows, (size_t)s->cols, true);
    assert_int_equal(dg_make_level(&s->level, &grid, &options, NULL), DUNGEON_OK);
}

static void print_sample(const sample *s) {
    const dg_level *level = &s->level;
    const dg_rules *rules = &level->rules;
    print_error("%u directions, repeat %d, step %d, floor %d, cap %lld", rules->directions,
                rules->repeat, (int)rules->step, (int)rules->floor, (long long)rules->cap);
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        for (size_t i = 0; i < dg_end_count(level, end); i++)
            print_error(", %s %zu,%zu", dg_end_name(end), dg_end_at(level, end, i).row,
                        dg_end_at(level, end, i).col);
    for (int i = 0; i < s->rows * s->cols; i++) {
        const dg_sentences kind = dg_kind_words(level->kinds.key_names, s->kinds[s->kind_of[i]]);
        print_error("%s%s%s%s\t", i % s->cols ? "" : "\n",
                    s->cells[i] == X ? "X" : dg_value_words(s->cells[i]).text,
                    *kind.text ? ":" : "", kind.text);
    }
    print_error("\n");
}

static bool is_route_right(const dungeon_solution *found) {
    dungeon_solution walk = dg_blank_solution(found->level);
    const bool is_right =
        dg_follow_from(&walk, found->start, found->moves, found->at_most) == DUNGEON_OK &&
        walk.has_arrived && walk.death == DUNGEON_NOWHERE && walk.at_most == found->at_most;
    dg_clear_solution(&walk);
    return is_right;
}

/* With too little effort, some may be missing. */
static bool is_unreachable_right(const dungeon_solution *found, const bool *reached,
                                 bool must_be_whole) {
    const dg_level *level = found->level;
    size_t listed = 0;
    for (size_t cell = 0; cell < level->grid.rows * level->grid.cols; cell++) {
        const dungeon_place place = dg_cell_place(level, cell);
        bool is_thing = dg_decode(&level->grid, place.row, place.col) > 0 ||
                        dg_kind_of(level, cell).flags & DUNGEON_KEY;
        for (size_t i = 0; i < dg_end_count(level, DG_GOAL); i++)
            is_thing |= dg_is_same_place(place, dg_end_at(level, DG_GOAL, i));
        const bool is_listed = listed < found->unreachable_count &&
                               dg_is_same_place(place, found->unreachable[listed]);
        listed += is_listed;
        if (is_listed != (is_thing && !reached[cell]) && (is_listed || must_be_whole))
            return false;
    }
    return listed == found->unreachable_count;
}

/* After a soft lock's moves he cannot finish, and the picture shades what he can still reach. */
static bool is_soft_lock_right(const dungeon_solution *found, bool must_prove) {
    const dg_level *level = found->level;
    bool reached[MOST_CELLS] = {false};
    dungeon_solution walk = dg_blank_solution(level);
    dg_reach reach;
    if (plainly_finishes_after(level, found->soft_lock_start, found->soft_lock_moves, reached))
        return false;
    assert_int_equal(dg_follow_from(&walk, found->soft_lock_start, found->soft_lock_moves, 0),
                     DUNGEON_OK);
    assert_int_equal(dg_roaming_solver.find_reach(&walk, &reach), DUNGEON_OK);
    bool is_right = !reach.has_finished;
    for (size_t cell = 0; must_prove && cell < level->grid.rows * level->grid.cols; cell++)
        is_right &=
            reach.cells[cell] == reached[cell] || dg_kind_of(level, cell).flags & DUNGEON_PORTAL;
    free(reach.cells);
    dg_clear_solution(&walk);
    return is_right;
}

/* What is wrong with a solution, or NULL. */
static const char *fault_of(const dungeon_solution *found, bool must_prove) {
    const dg_level *level = found->level;
    const int64_t cap = level->rules.cap, least_cap = found->least_cap;
    bool reached[MOST_CELLS] = {false};
    const plain_puzzle puzzle = plainly_solve_puzzle(level, reached);
    if (found->at_least > found->at_most || (must_prove && dg_is_unproved(found)))
        return "the bounds";
    if (plainly_gets_through(level, found->at_least - 1, cap))
        return "less health gets through";
    if (found->at_most != DUNGEON_INFINITE ? !found->moves || !is_route_right(found)
                                           : !!found->moves)
        return "the route";
    if (found->obstacle && (found->obstacle == DUNGEON_CAP_TOO_LOW) != puzzle.can_finish)
        return "the obstacle";
    if (found->obstacle == DUNGEON_LOCKED && !(dg_kind_at(level, found->barrier).flags & DG_GATES))
        return "the barrier";
    if (least_cap == DUNGEON_INFINITE
            ? must_prove && puzzle.can_finish
            : !plainly_gets_through(level, least_cap, least_cap) ||
                  plainly_gets_through(level, least_cap - 1, least_cap - 1))
        return "the least cap";
    if (found->has_soft_lock ? (found->has_soft_lock == DUNGEON_YES) != puzzle.has_soft_lock
                             : must_prove && puzzle.can_finish)
        return "the soft lock";
    if (found->has_soft_lock == DUNGEON_YES && !is_soft_lock_right(found, must_prove))
        return "the soft lock's route, or the reach after it";
    return is_unreachable_right(found, reached, must_prove) ? NULL : "what is unreachable";
}

/* Its routes are gone. */
static dungeon_solution solve(const sample *s, unsigned flags, bool is_checked) {
    dungeon_solution found = dg_blank_solution(&s->level);
    dungeon_error error;
    dg_level level = s->level;
    level.error = &error;
    found.level = &level;
    const bool has_failed = dg_roaming_solver.solve(&found, flags) != DUNGEON_OK;
    const char *fault = has_failed   ? error.message
                        : is_checked ? fault_of(&found, !level.work.effort)
                                     : NULL;
    if (fault) {
        print_sample(s);
        fail_msg("%s: %lld..%lld by %s, cap %lld", fault, (long long)found.at_least,
                 (long long)found.at_most, found.moves ? found.moves : "no route",
                 (long long)found.least_cap);
    }
    const dungeon_solution copy = found;
    dg_clear_solution(&found);
    return copy;
}

/* DUNGEON_LEVELS asks for a longer run. */
static uint64_t level_count(uint64_t share) {
    const char *wanted = getenv("DUNGEON_LEVELS");
    return (wanted ? strtoull(wanted, NULL, 10) : 3000) / share;
}

TEST(tiny_levels_agree_with_the_plain_search) {
    uint64_t locked = 0, soft_locks = 0;
    for (uint64_t seed = 0; seed < level_count(1); seed++) {
        sample s;
        make_sample(&s, seed, false);
        s.level.work.band_bits = (unsigned)(seed / 7 % 3); /* as on a large board */
        const dungeon_solution found = solve(&s, ALL, true);
        locked += found.obstacle == DUNGEON_LOCKED;
        soft_locks += found.has_soft_lock == DUNGEON_YES;
    }
    assert_true(locked > level_count(30) && soft_locks > level_count(200));
}

TEST(larger_levels_with_few_choices_agree_with_it) {
    for (uint64_t seed = 0; seed < level_count(8); seed++) {
        sample s;
        make_sample(&s, seed, true);
        s.level.work.band_bits = (unsigned)(seed / 7 % 3);
        solve(&s, ALL, true);
    }
}

TEST(many_doors_that_are_alike_have_the_soft_locks_of_the_plain_search) {
    uint64_t with = 0, without = 0;
    for (uint64_t seed = 0; seed < level_count(8); seed++) {
        sample s;
        make_sample(&s, seed, true);
        memset(s.kinds, 0, sizeof s.kinds);
        for (int i = 0; i < s.rows * s.cols; i++)
            s.cells[i] = s.cells[i] == X ? X : 0, s.kind_of[i] = (uint16_t)i;
        const uint16_t price = (uint16_t)pick(&s, 1, 2);
        for (int count = pick(&s, 3, 7); count; count--) {
            s.kinds[open_cell(&s)] = (dungeon_kind){.flags = DUNGEON_DOOR, .door_count = price};
            s.kinds[open_cell(&s)] =
                (dungeon_kind){.flags = DUNGEON_KEY, .key_count = (uint16_t)pick(&s, 1, 2 * price)};
        }
        for (int count = pick(&s, 1, 2); count; count--)
            s.kinds[open_cell(&s)].flags |= DUNGEON_REQUIRED;
        if (chance(&s, 30))
            add_gate(&s, open_cell(&s), chance(&s, 50));
        if (chance(&s, 30))
            widen(&s, open_cell(&s));
        s.level.rules.step = 0;
        assert_int_equal(dg_survey_kinds(&s.level), DUNGEON_OK);
        const dungeon_choice found = solve(&s, ALL, true).has_soft_lock;
        with += found == DUNGEON_YES;
        without += found == DUNGEON_NO;
    }
    assert_true(with > level_count(100) && without > level_count(100));
}

TEST(with_little_effort_the_bounds_enclose_the_answer) {
    uint64_t unproved = 0;
    for (uint64_t seed = 0; seed < level_count(2); seed++) {
        sample s;
        make_sample(&s, seed, false);
        s.level.work.effort = 1 + seed % 12;
        s.level.work.health_in_question = seed % 2 ? &(int64_t){(int64_t)(seed % 13)} : NULL;
        const dungeon_solution found = solve(&s, ALL, true);
        unproved += dg_is_unproved(&found);
    }
    assert_true(unproved > level_count(60));
}

TEST(no_rule_of_pruning_changes_an_answer_and_nor_does_leaving_out_the_route) {
    for (uint64_t seed = 0; seed < level_count(4); seed++) {
        sample s;
        make_sample(&s, seed + 1000000, seed % 2);
        const dungeon_solution usual = solve(&s, ALL, false);
        s.level.work.health_in_question = &(int64_t){(int64_t)(seed % 23)};
        for (unsigned rule = 0; rule <= DG_PRUNING_RULES; rule++) {
            s.level.work.rules_off = rule < DG_PRUNING_RULES ? 1U << rule : ~0U;
            const dungeon_solution other =
                solve(&s, rule % 2 ? ALL : ALL & ~DUNGEON_WITH_ROUTE, false);
            if (other.at_least == usual.at_least && other.at_most == usual.at_most &&
                other.least_cap == usual.least_cap)
                continue;
            print_sample(&s);
            fail_msg("without rule %u: %lld..%lld, and not %lld", rule, (long long)other.at_least,
                     (long long)other.at_most, (long long)usual.at_most);
        }
    }
}

static dungeon_status keep_row(void *context, size_t row, const int64_t *needs) {
    memcpy((int64_t *)context + row * MOST_SIDE, needs,
           (size_t)((int64_t *)context)[MOST_CELLS] * sizeof *needs);
    return DUNGEON_OK;
}

TEST(with_passages_a_cells_need_is_the_answer_for_a_start_there) {
    uint64_t tables = 0;
    for (uint64_t seed = 0; seed < level_count(2); seed++) {
        sample s;
        make_sample(&s, seed, false);
        int64_t needs[MOST_CELLS + 1] = {[MOST_CELLS] = s.cols}, health;
        if (!(s.level.kinds.flags & DG_PASSAGES) ||
            dg_roaming_solver.stream_table(&s.level, keep_row, needs, &health) != DUNGEON_OK)
            continue;
        tables++;
        assert_int_equal(health, solve(&s, ALL, false).at_most);
        for (int i = 0; i < s.rows * s.cols; i++) {
            const dungeon_place place = dg_cell_place(&s.level, (size_t)i);
            const int64_t need = needs[place.row * MOST_SIDE + place.col], cap = s.level.rules.cap;
            s.level.ends[DG_START] = (dg_ends){.count = 1, .last = place};
            assert_true(need == DUNGEON_INFINITE || plainly_gets_through(&s.level, need, cap));
            assert_false(plainly_gets_through(&s.level, need - 1, cap));
        }
    }
    assert_true(tables > level_count(100));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_levels_agree_with_the_plain_search),
        cmocka_unit_test(larger_levels_with_few_choices_agree_with_it),
        cmocka_unit_test(many_doors_that_are_alike_have_the_soft_locks_of_the_plain_search),
        cmocka_unit_test(with_little_effort_the_bounds_enclose_the_answer),
        cmocka_unit_test(no_rule_of_pruning_changes_an_answer_and_nor_does_leaving_out_the_route),
        cmocka_unit_test(with_passages_a_cells_need_is_the_answer_for_a_start_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
