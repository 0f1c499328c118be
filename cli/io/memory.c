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
    if (!block) {
        complain("out of memory");
        exit(EXIT_TROUBLE);
    }
    block->next = atomic_exchange(&latest, block);
    return block->bytes;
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
