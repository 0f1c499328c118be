/* Guard pages, on each system. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "support/pages.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

size_t page_size(void) {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwPageSize;
}

char *map_between_guards(size_t size) {
    char *mapping = VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS);
    if (!mapping ||
        !VirtualAlloc(mapping + page_size(), size - 2 * page_size(), MEM_COMMIT, PAGE_READWRITE))
        abort();
    return mapping;
}

void unmap_with_guards(char *mapping, size_t size) {
    (void)size;
    VirtualFree(mapping, 0, MEM_RELEASE);
}
#else
#include <sys/mman.h>
#include <unistd.h>

size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

char *map_between_guards(size_t size) {
    char *mapping = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED ||
        mprotect(mapping + page_size(), size - 2 * page_size(), PROT_READ | PROT_WRITE))
        abort();
    return mapping;
}

void unmap_with_guards(char *mapping, size_t size) {
    munmap(mapping, size);
}
#endif
