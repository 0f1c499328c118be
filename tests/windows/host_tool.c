/* A gcc.exe or cmake.exe for Wine, where pip and `dungeon check` look for them. It hands its
 * arguments to TOOL on the machine that Wine runs on, with their paths as that machine has them. */
#include "base/os/windows.h"

#include <stdlib.h>
#include <string.h>

typedef char *CDECL unix_path_of(const wchar_t *path);
typedef LONG WINAPI run_on_host(const char *const *words, int waits);

static void *wine_call(const char *module, const char *name) {
    return (void *)GetProcAddress(GetModuleHandleA(module), name);
}

/* A path with a drive may be a whole argument, or follow a flag such as -I or -DNAME=. */
static char *translate(const wchar_t *word) {
    unix_path_of *unix_path = wine_call("kernel32", "wine_get_unix_file_name");
    const wchar_t *equals = wcsncmp(word, L"-D", 2) ? NULL : wcschr(word, L'=');
    const wchar_t *path = equals ? equals + 1 : word + (*word == L'-' && word[1] ? 2 : 0);
    const bool has_drive = *path && path[1] == L':';
    const char *rest = has_drive ? unix_path(path) : "";
    char *text = calloc(2, DG_MOST_PATH);
    if (!text || !rest)
        abort();
    const int length = WideCharToMultiByte(CP_UTF8, 0, word, has_drive ? (int)(path - word) : -1,
                                           text, DG_MOST_PATH, NULL, NULL);
    snprintf(text + length, DG_MOST_PATH, "%s", rest);
    for (char *slash = text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return text;
}

int wmain(int count, wchar_t **arguments);

/* Wine's pipes are none of the host's, so what the compiler prints comes back in files. */
int wmain(int count, wchar_t **arguments) {
    wchar_t here[DG_MOST_PATH], printed[2][MAX_PATH];
    const char *words[1024] = {"/bin/sh", "-c",
                               "cd \"$0\" && exec >\"$1\" 2>\"$2\" && shift 2 && "
                               "exec " TOOL " \"$@\""};
    size_t used = 3;
    GetCurrentDirectoryW(DG_MOST_PATH, here);
    words[used++] = translate(here);
    for (int i = 0; i < 2; i++) {
        GetTempFileNameW(L"C:\\windows\\temp", L"gcc", 0, printed[i]);
        words[used++] = translate(printed[i]);
    }
    for (int i = 1; i < count && used < 1023; i++)
        words[used++] = translate(arguments[i]);
    const LONG status = ((run_on_host *)wine_call("ntdll", "__wine_unix_spawnvp"))(words, TRUE);
    for (int i = 0; i < 2; i++) {
        FILE *file = _wfopen(printed[i], L"rb");
        for (int c; file && (c = getc(file)) != EOF;)
            putc(c, i ? stderr : stdout);
        if (file)
            fclose(file);
        DeleteFileW(printed[i]);
    }
    return status;
}
