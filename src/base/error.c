/* Errors, checked allocation, and structs that can grow. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void dg_set_error(dungeon_error *error, const char *format, ...) {
    if (!error)
        return;
    error->line = error->column = error->caret = 0;
    error->excerpt[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void dg_prefix_error(dungeon_error *error, const char *format, ...) {
    if (!error)
        return;
    char cause[sizeof error->message];
    memcpy(cause, error->message, sizeof cause);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    strncat(error->message, cause, sizeof error->message - strlen(error->message) - 1);
}

void *dg_reallocate(void *old, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return NULL;
    return realloc(old, bytes ? bytes : 1);
}

void *dg_allocate(size_t count, size_t size) {
    return dg_reallocate(NULL, count, size);
}

void *dg_allocate_zeroed(size_t count, size_t size) {
    return calloc(DG_MAX(count, 1), size);
}

void dg_free_pointer_at(const void *address) {
    void *pointer;
    memcpy(&pointer, address, sizeof pointer);
    free(pointer);
}

dungeon_status dg_adopt(void *ours, size_t size, const void *theirs, size_t least, const char *name,
                        dungeon_error *error) {
    size_t their_size;
    memcpy(&their_size, theirs, sizeof their_size);
    if (their_size < least || their_size > 4096)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "the struct's size field is %zu; make the struct with %s()", their_size,
                       name);
    for (size_t i = size; i < their_size; i++)
        if (((const char *)theirs)[i])
            return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                           "the struct from %s() sets a field that dungeon %s does not have", name,
                           DUNGEON_VERSION);
    memcpy(ours, theirs, DG_MIN(size, their_size));
    memcpy(ours, &size, sizeof size);
    return DUNGEON_OK;
}

const char *dungeon_version(void) {
    return DUNGEON_VERSION;
}
