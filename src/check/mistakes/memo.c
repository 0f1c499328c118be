/* The right recursion, with a memo in which different cells share a key. Which of them gets there
 * first depends on the order of the calls, so the variants cover the usual orders. */
#include "check/mistakes/mistakes.h"

/* A variant's low bits: when the goal's need enters the memo, and which move is tried first. */
enum { GOAL_BYPASSES, GOAL_IS_STORED, GOAL_IS_LOOKED_UP, GOAL_IS_PRESET, RIGHT_FIRST };

typedef struct slot {
    int64_t key, need; /* the need is 0 until it is known */
} slot;

typedef struct memo {
    const trial *grid;
    slot *slots;
    size_t size;
    int key, goal;
    bool is_right_first;
} memo;

static int64_t key_of(const memo *m, size_t r, size_t c) {
    size_t shift = 10;
    while (shift <= c)
        shift *= 10;
    const size_t keys[] = {[BY_COLUMN] = c,
                           [BY_DIGITS] = r * shift + c,
                           [BY_TENS] = r * 10 + c,
                           [BY_HUNDREDS] = r * 100 + c,
                           [BY_ROW_COUNT] = r * m->grid->rows + c,
                           [BY_SUM] = r + c,
                           [BY_PRODUCT] = r * c};
    if (m->key == BY_DIGITS && r == 0) /* as text, "011" is not "11" */
        return -1 - (int64_t)c;
    return m->key == BY_VALUE ? cell_at(m->grid, r, c) : (int64_t)keys[m->key];
}

static slot *slot_for(const memo *m, int64_t key) {
    size_t i = (size_t)(dg_random(&(uint64_t){(uint64_t)key}) % m->size);
    while (m->slots[i].need && m->slots[i].key != key)
        i = (i + 1) % m->size;
    return &m->slots[i];
}

// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as a route is long
static int64_t need_at(const memo *m, size_t r, size_t c) {
    const trial *t = m->grid;
    if (r == t->rows || c == t->cols)
        return NEVER;
    const bool is_goal = r + 1 == t->rows && c + 1 == t->cols;
    const int64_t key = key_of(m, r, c), known = slot_for(m, key)->need;
    if (known && !(is_goal && m->goal == GOAL_BYPASSES))
        return known;
    int64_t next = 1;
    if (!is_goal) {
        const int64_t first = need_at(m, r + !m->is_right_first, c + m->is_right_first);
        const int64_t second = need_at(m, r + m->is_right_first, c + !m->is_right_first);
        next = DG_MIN(first, second);
    }
    const int64_t need = DG_MAX(next - cell_at(t, r, c), 1);
    if (!is_goal || m->goal == GOAL_IS_STORED || m->goal == GOAL_IS_PRESET)
        *slot_for(m, key) = (slot){.key = key, .need = need};
    return need;
}

int64_t answer_with_memo(const trial *t, int variant) {
    DG_FREED slot *slots = dg_allocate_zeroed(2 * cells_in(t), sizeof *slots);
    const memo m = {.grid = t,
                    .slots = slots,
                    .size = 2 * cells_in(t),
                    .key = variant / MEMO_VARIANTS,
                    .goal = variant % RIGHT_FIRST,
                    .is_right_first = variant & RIGHT_FIRST};
    if (!m.slots)
        return NEVER;
    if (m.goal == GOAL_IS_PRESET)
        need_at(&m, t->rows - 1, t->cols - 1);
    return need_at(&m, 0, 0);
}
