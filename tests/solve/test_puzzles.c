/* Every mix of rules, on small levels and on larger ones with few choices, against the plain
 * search. */
#include "solve/roam/search/pruning.h"
#include "support/plain.h"
#include "support/unit.h"

enum { MOST_SIDE = 15, MOST_CELLS = MOST_SIDE * MOST_SIDE, X = DG_INT32_WALL };
enum {
    ALL = DUNGEON_WITH_ROUTE | DUNGEON_WITH_REASON | DUNGEON_WITH_LEAST_CAP | DUNGEON_WITH_SOFT_LOCK
};

/* Each cell has a kind of its own. */
typedef struct sample {
    uint64_t seed;
    int rows, cols;
    int32_t cells[MOST_CELLS];
    uint16_t kind_of[MOST_CELLS];
    dungeon_kind kinds[MOST_CELLS];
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
    }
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

static void make_sample(sample *s, uint64_t seed, bool is_large) {
    dungeon_options options = dungeon_defaults();
    dungeon_movement *m = &s->movement;
    *s = (sample){.seed = seed, .movement = dungeon_movement_defaults()};
    dig(s, is_large);
    furnish(s, chance(s, is_large ? 50 : 85));
    for (int i = 0; i < MOST_CELLS; i++)
        s->kind_of[i] = (uint16_t)i;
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
    m->kind_count = MOST_CELLS;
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
        const dungeon_kind kind = s->kinds[i];
        const dg_words cell = dg_words_of(
            "%s%s%s%s%s%s", s->cells[i] == X ? "X" : dg_value_words(s->cells[i]).text,
            kind.flags & DUNGEON_AGAIN ? "~" : "", kind.flags & DUNGEON_REQUIRED ? "$" : "",
            kind.flags & DUNGEON_KEY ? dg_words_of("k%d", kind.key).text : "",
            kind.flags & DUNGEON_DOOR ? dg_words_of("D%d", kind.door).text : "",
            kind.flags & DUNGEON_LOCK ? dg_words_of("L%d", kind.lock).text : "");
        print_error("%s%7s", i % s->cols ? "" : "\n", cell.text);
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

/* What is wrong with a solution, or NULL. */
static const char *fault_of(const dungeon_solution *found, bool must_prove) {
    const dg_level *level = found->level;
    const int64_t cap = level->rules.cap, least_cap = found->least_cap;
    const plain_puzzle puzzle = plainly_solve_puzzle(level);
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
    if (found->has_soft_lock == DUNGEON_YES &&
        plainly_finishes_after(level, found->soft_lock_start, found->soft_lock_moves))
        return "the soft lock's route";
    return NULL;
}

/* Its routes are gone. */
static dungeon_solution solve(const sample *s, unsigned flags, bool is_checked) {
    dungeon_solution found = dg_blank_solution(&s->level);
    dungeon_error error;
    dg_level level = s->level;
    level.error = &error;
    found.level = &level;
    const bool has_failed = dg_roaming_solver.solve(&found, flags) != DUNGEON_OK;
    if (!(level.kinds.flags & DUNGEON_DOOR) && found.least_cap != DUNGEON_INFINITE)
        found.has_soft_lock = DUNGEON_NO;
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
    return (wanted ? strtoull(wanted, NULL, 10) : 8000) / share;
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_levels_agree_with_the_plain_search),
        cmocka_unit_test(larger_levels_with_few_choices_agree_with_it),
        cmocka_unit_test(with_little_effort_the_bounds_enclose_the_answer),
        cmocka_unit_test(no_rule_of_pruning_changes_an_answer_and_nor_does_leaving_out_the_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
