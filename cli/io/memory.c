/* Memory that is never freed. */
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "io/io.h"

/* Linked, so that a leak checker can tell it from a leak. */
static struct kept {
    struct kept *next;
    max_align_t bytes[];
} * _Atomic latest;

void *keep_memory(size_t size) {
    struct kept *block = calloc(1, sizeof *block + size);
    if (!block)
        die("out of memory");
    block->next = atomic_exchange(&latest, block);
    return block->bytes;
}

void *keep_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    *capacity = 2 * count + 16;
    void *more = keep_memory(*capacity * item_size);
    return count ? memcpy(more, items, count * item_size) : more;
}

void append_name(name_list *list, const char *name) {
    list->at = keep_room(list->at, list->count, &list->capacity, sizeof *list->at);
    list->at[list->count++] = name;
}

char *phrase(const char *format, ...) {
    va_list rest, again;
    va_start(rest, format);
    va_copy(again, rest);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, rest) + 1;
    char *text = keep_memory(size);
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(rest);
    return text;
}
