/* What the files that call Windows share. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#include <windows.h>

#undef TEXT /* the command has its own */

#include "base/os/os.h"

enum { DG_SHARED = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* A path as Windows takes it, which lasts to the end of the expression. One that is too long or is
 * not UTF-8 becomes one that no file can have. */
typedef struct dg_wide {
    wchar_t text[DG_MOST_PATH];
} dg_wide;

dg_wide dg_widen(const char *path);
bool dg_narrow(const wchar_t *wide, char text[DG_MOST_PATH]); /* with / between its parts */

/* Sets errno from the last error of Windows. Returns false. */
bool dg_set_errno(void);

/* Hands a file over to the C library, as binary. Gives NULL for INVALID_HANDLE_VALUE. */
FILE *dg_stream_for(HANDLE file, const char *mode);
HANDLE dg_handle_of(FILE *file);

/* Puts new letters over the last six of a name. */
void dg_vary_name(char *name);

/* Creates a file under a name that was free, which it leaves in `pattern`. */
FILE *dg_create_unique(char *pattern, DWORD flags);
