/* Seeded mazes with loops, monsters, potions, keys, gates, ledges and portals. */
#include <stdlib.h>

#include "bench.h"

enum { MOST_CELLS = MOST_MAZE_SIDE * MOST_MAZE_SIDE };

typedef struct mason {
    maze *maze;
    const maze_recipe *recipe;
    uint64_t seed;
    size_t side, start, steps[4];
} mason;

static size_t pick(mason *m, size_t count) {
    return dg_random(&m->seed) % count;
}

static size_t quarter_of(const mason *m, size_t cell) {
    return m->recipe->is_vault
               ? (cell / m->side > m->side / 2 ? 2U : 0U) + (cell % m->side > m->side / 2)
               : 0;
}

/* A depth-first walk over the cells whose row and column are odd. */
static void carve(mason *m, size_t first) {
    static size_t stack[MOST_CELLS];
    int32_t *cells = m->maze->cells;
    const size_t side = m->side;
    size_t depth = 0;
    cells[stack[depth++] = first] = 0;
    while (depth) {
        const size_t at = stack[depth - 1];
        size_t ways[4], count = 0;
        for (size_t i = 0; i < 4; i++) {
            const size_t next = at + 2 * m->steps[i];
            if (next < side * side && next % side % 2 && next / side % 2 &&
                cells[next] == DG_INT32_WALL && quarter_of(m, next) == quarter_of(m, at))
                ways[count++] = m->steps[i];
        }
        if (!count) {
            depth--;
            continue;
        }
        const size_t step = ways[pick(m, count)];
        cells[at + step] = cells[stack[depth++] = at + 2 * step] = 0;
    }
}

static void dig(mason *m) {
    int32_t *cells = m->maze->cells;
    const size_t side = m->side;
    for (size_t i = 0; i < side * side; i++)
        cells[i] = DG_INT32_WALL;
    for (size_t i = 0; i < 4 && m->recipe->is_vault; i++) {
        carve(m, m->start + m->steps[i] + m->steps[(i + 1) % 4]);
        cells[m->start + m->steps[i]] = cells[m->start] = 0;
    }
    if (!m->recipe->is_vault)
        carve(m, m->start);
    for (size_t row = 1; row + 1 < side; row++)
        for (size_t col = 1 + row % 2; col + 1 < side; col += 2)
            if (pick(m, 100) < m->recipe->loop_percent)
                cells[row * side + col] = 0;
}

static bool is_empty(const mason *m, size_t cell) {
    return !m->maze->cells[cell] && !m->maze->kind_of[cell] && cell != m->start;
}

static size_t empty_cell(mason *m) {
    for (;;) {
        const size_t at = m->side + 2 + pick(m, m->side * (m->side - 2) - 4);
        if (is_empty(m, at))
            return at;
    }
}

static void scatter(mason *m, maze_things things) {
    for (size_t i = 0; i < things.count; i++) {
        const size_t at = empty_cell(m);
        m->maze->cells[at] = (int32_t)dg_random_in(&m->seed, things.least, things.most);
    }
}

/* Opens the gates in a random order, and hides each one's key where he could be before it. So the
 * maze can be finished, unless a name has too few keys. */
static void hide_keys(mason *m) {
    static size_t reached[MOST_CELLS], gates[MOST_CELLS];
    bool is_seen[MOST_CELLS] = {false};
    size_t hidden[MOST_MAZE_NAMES] = {0}, count = 0, gate_count = 0;
    uint16_t *kind_of = m->maze->kind_of;
    is_seen[reached[count++] = m->start] = true;
    for (size_t next = 0;;) {
        for (; next < count; next++) {
            for (size_t i = 0; i < 4; i++) {
                const size_t cell = reached[next] + m->steps[i];
                if (is_seen[cell] || m->maze->cells[cell] == DG_INT32_WALL)
                    continue;
                is_seen[cell] = true;
                *(kind_of[cell] ? &gates[gate_count++] : &reached[count++]) = cell;
            }
        }
        if (!gate_count)
            return;
        const size_t chosen = pick(m, gate_count), gate = gates[chosen],
                     name = kind_of[gate] / 2U - 1;
        for (int tries = 0; hidden[name] < m->recipe->names[name].keys && tries < 1000; tries++) {
            const size_t cell = reached[pick(m, count)];
            if (!is_empty(m, cell))
                continue;
            kind_of[cell] = (uint16_t)(1 + 2 * name);
            hidden[name]++;
            break;
        }
        gates[chosen] = gates[--gate_count];
        reached[count++] = gate;
    }
}

static void add_keys(mason *m) {
    maze *z = m->maze;
    for (size_t name = 0; name < MOST_MAZE_NAMES; name++) {
        const maze_keys *keys = &m->recipe->names[name];
        const uint8_t number = (uint8_t)name;
        z->kinds[1 + 2 * name] = (dungeon_kind){
            .flags = DUNGEON_KEY | (m->recipe->is_vault ? DUNGEON_REQUIRED : 0), .key = number};
        z->kinds[2 + 2 * name] =
            (dungeon_kind){.flags = keys->gate_flag, .door = number, .lock = number};
        for (size_t i = 0; i < keys->gates; i++)
            z->kind_of[empty_cell(m)] = (uint16_t)(2 + 2 * name);
    }
    hide_keys(m);
    z->movement.kind_of = z->kind_of;
    z->movement.kinds = z->kinds;
    z->movement.kind_count = DG_COUNT(z->kinds);
}

/* A ledge lies in a straight corridor, and faces either way. These may spoil the maze. */
static void add_passages(mason *m) {
    enum { LEDGES = 1 + 2 * MOST_MAZE_NAMES, PORTALS = LEDGES + 4 };
    maze *z = m->maze;
    for (size_t count = 0; count < m->recipe->ledges;) {
        const size_t at = empty_cell(m), move = pick(m, 4);
        if (z->cells[at + m->steps[move]] == DG_INT32_WALL ||
            z->cells[at - m->steps[move]] == DG_INT32_WALL)
            continue;
        z->kind_of[at] = (uint16_t)(LEDGES + move);
        z->kinds[LEDGES + move].enter = z->kinds[LEDGES + move].leave = (uint8_t)(1 << move);
        count++;
    }
    for (size_t i = 0; i < 2 * m->recipe->portals; i++) {
        z->kind_of[empty_cell(m)] = (uint16_t)(PORTALS + i / 2);
        z->kinds[PORTALS + i / 2] =
            (dungeon_kind){.flags = DUNGEON_PORTAL, .portal = (uint8_t)(i / 2)};
    }
}

void make_maze(maze *z, const maze_recipe *recipe, uint64_t seed) {
    const size_t side = recipe->side, first = recipe->is_vault ? side / 2 : 1;
    mason m = {.maze = z,
               .recipe = recipe,
               .seed = seed,
               .side = side,
               .start = first * side + first,
               .steps = {1, side, (size_t)-1, -side}};
    memset(z, 0, sizeof *z);
    z->grid = dg_int32_grid(z->cells, side, side, true);
    z->options = dungeon_defaults();
    z->options.from_row = z->options.from_col = first;
    z->options.to_row = z->options.to_col = recipe->is_vault ? DUNGEON_LAST : side - 2;
    z->options.floor = !recipe->is_vault;
    z->options.movement = &z->movement;
    z->movement = dungeon_movement_defaults();
    z->movement.step = recipe->step;
    dig(&m);
    scatter(&m, recipe->monsters);
    scatter(&m, recipe->potions);
    if (recipe->names->gates)
        add_keys(&m);
    add_passages(&m);
}
