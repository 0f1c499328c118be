/* Memory between two pages that cannot be touched. */
#pragma once

#include <stddef.h>

size_t page_size(void);

/* `size` is in whole pages, and counts the two guards. */
char *map_between_guards(size_t size);
void unmap_with_guards(char *mapping, size_t size);
