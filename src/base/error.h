/* Statuses, errors and checked allocation. Internal names begin with dg_ and are not exported. */
#pragma once

#include <stdbool.h>

#include "dungeon.h"

#ifdef DG_SANITIZED /* where a kernel's many variants would take minutes to compile */
#define DG_INLINE static __attribute__((noinline, unused))
#else
#define DG_INLINE static inline __attribute__((always_inline))
#endif
#ifdef __clang__
#define DG_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else /* for which `printf` may mean an older dialect, without %zu */
#define DG_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#endif
#define DG_UNLIKELY(condition) __builtin_expect_with_probability(!!(condition), 0, 0.999)
#define DG_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DG_QUOTE(macro) DG_QUOTE_AS_IS(macro)
#define DG_QUOTE_AS_IS(text) #text
#define DG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define DG_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Returns from the calling function unless the call ends with DUNGEON_OK. */
#define DG_TRY(call)                    \
    do {                                \
        dungeon_status tried_ = (call); \
        if (tried_ != DUNGEON_OK)       \
            return tried_;              \
    } while (0)

static inline size_t dg_ceil_div(size_t a, size_t b) {
    return a / b + (a % b != 0);
}

static inline const char *dg_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Whether a status is a fault, as against something that was found out. */
static inline bool dg_failed(dungeon_status status) {
    return status > DUNGEON_IMPOSSIBLE && status != DUNGEON_NOT_PROVED;
}

/* Fills in `error`, which may be NULL, with a message that has no place. */
void dg_set_error(dungeon_error *error, const char *format, ...) DG_PRINTF(2, 3);

/* The same as an expression whose value is `status`. */
#define DG_FAIL(error, status, ...) (dg_set_error(error, __VA_ARGS__), (dungeon_status)(status))
#define DG_NO_MEMORY(error) DG_FAIL(error, DUNGEON_NO_MEMORY, "out of memory")

/* Uninitialised room for count * size bytes, or NULL if that overflows or cannot be had. */
void *dg_allocate(size_t count, size_t size);

/* Likewise for realloc. On NULL the old room is kept. */
void *dg_reallocate(void *old, size_t count, size_t size);

/* Likewise, filled with zeros. */
void *dg_allocate_zeroed(size_t count, size_t size);

/* Points a pointer at `count` new items of its own type, all zero. It is a status, for DG_TRY. */
#define DG_NEW(pointer, count, error) \
    (((pointer) = dg_allocate_zeroed(count, sizeof *(pointer))) ? DUNGEON_OK : DG_NO_MEMORY(error))

/* These stand before a local variable that owns something, and release it when the variable goes
 * out of scope, so that DG_TRY may return at any point. The first calls `close` with the variable's
 * address. The second frees a pointer. Such a variable must be initialised where it is declared. */
#define DG_OWNED(close) __attribute__((cleanup(close)))
#define DG_FREED DG_OWNED(dg_free_pointer_at)
void dg_free_pointer_at(const void *address);

/* Copies a caller's struct that begins with its size over the defaults in `ours`. Fails if the
 * size is below `least`, or the caller set fields that only a later library knows. */
dungeon_status dg_adopt(void *ours, size_t size, const void *theirs, size_t least, const char *name,
                        dungeon_error *error);

/* Puts words before the error's message. */
void dg_prefix_error(dungeon_error *error, const char *format, ...) DG_PRINTF(2, 3);

/* The size of a struct when `last` was its last field: what callers of release 2.0 pass. */
#define DG_SIZE_THROUGH(type, last) (offsetof(type, last) + sizeof(((type *)0)->last))
