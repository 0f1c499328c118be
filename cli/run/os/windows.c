/* Programs on Windows. Each runs in a job object, which holds all that it starts, and which Windows
 * empties even if this process is killed. The command's manifest makes the calls that end in A take
 * UTF-8. */
#include "base/os/windows.h"

#include <errno.h>
#include <process.h>
#include <psapi.h>
#include <stdlib.h>

#include "run/os/os.h"

const char judges_stack_flag[] = "-Wl,--stack,8388608";

void prepare_for_children(void) {
    /* They inherit this, so that a crash opens no window. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
}

/* Workers share the variables, of which some are set anew for each child. */
static SRWLOCK variables_lock = SRWLOCK_INIT;

void set_variable(const char *name, const char *value) {
    AcquireSRWLockExclusive(&variables_lock);
    SetEnvironmentVariableA(name, value);
    ReleaseSRWLockExclusive(&variables_lock);
}

/* ---- Finding a program ---- */

/* An alias of the Store's is an empty file. One for python may only offer to install it. */
static bool is_program(char *path, bool takes_alias) {
    WIN32_FILE_ATTRIBUTE_DATA file;
    for (char *slash = path; (slash = strchr(slash, '/'));)
        *slash = '\\';
    return GetFileAttributesExA(path, GetFileExInfoStandard, &file) &&
           !(file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) &&
           (takes_alias || file.nFileSizeLow || !strstr(path, "\\WindowsApps\\"));
}

/* The current folder is not searched, as it may hold anybody's files. */
static bool locate(const char *name, const char *suffix, bool takes_alias, char found[MOST_PATH]) {
    snprintf(found, MOST_PATH, "%s%s", name, suffix);
    if (strpbrk(name, "/\\:"))
        return is_program(found, takes_alias);
    for (const char *rest = getenv("PATH"); rest && *(rest += strspn(rest, ";\""));) {
        const int length = (int)strcspn(rest, ";\"");
        snprintf(found, MOST_PATH, "%.*s\\%s%s", length, rest, name, suffix);
        if (is_program(found, takes_alias))
            return true;
        rest += length;
    }
    return false;
}

const char *find_program(const char *names) {
    char found[MOST_PATH];
    for (int takes_alias = 0; takes_alias < 2; takes_alias++)
        for (dg_text rest = dg_text_of(names), name; dg_length(name = dg_take_word(&rest, ""));)
            if (locate(phrase("%.*s", TEXT(name)), ".exe", takes_alias, found))
                return phrase("%s", found);
    return NULL;
}

/* Gives why not, or NULL. Windows would hand a batch file to cmd, which reads & and % in the
 * arguments as commands however they are quoted. */
static const char *choose_program(const char *word, char found[MOST_PATH]) {
    if (locate(word, dg_has_ending(word, ".exe .com") ? "" : ".exe", true, found))
        return NULL;
    if (locate(word, dg_has_ending(word, ".bat .cmd") ? "" : ".bat", true, found) ||
        locate(word, ".cmd", true, found))
        return "it is a batch file; name the program that it starts, or put `cmd /c` before it";
    return locate(word, "", true, found) ? "it is no .exe; put the program that runs it before it"
                                         : strerror(ENOENT);
}

/* ---- The command line ---- */

/* As the C library splits it again: backslashes are doubled only before a quote. */
static char *put_argument(char *at, const char *word) {
    const bool is_quoted = !*word || strpbrk(word, " \t\n\v\"*?");
    if (is_quoted)
        *at++ = '"';
    for (; *word; word++) {
        const char after_backslashes = word[strspn(word, "\\")];
        if (after_backslashes == '"' || (!after_backslashes && is_quoted))
            *at++ = '\\';
        *at++ = *word;
    }
    if (is_quoted)
        *at++ = '"';
    return at;
}

static char *command_line_of(const char *path, const char *const *arguments) {
    size_t size = 2 * strlen(path) + 3;
    for (const char *const *word = arguments; *word; word++)
        size += 2 * strlen(*word) + 3;
    char *line = keep_memory(size);
    for (char *at = put_argument(line, path); *arguments; arguments++) {
        *at++ = ' ';
        at = put_argument(at, *arguments);
    }
    return line;
}

/* ---- Our ends of the pipes ---- */

/* Each has at most one read or write under way. Windows calls on_done for it on this thread, and
 * only during a wait whose last argument is TRUE. */
typedef struct channel {
    OVERLAPPED work;
    HANDLE pipe;
    char name[80], bytes[1 << 16];
    capture *into; /* NULL for GRIDS */
    bool is_busy;
} channel;

static _Thread_local struct {
    HANDLE job, process;
    channel channels[STREAMS];
    bool reads_stdin, has_heard;
} child;

static void CALLBACK on_done(DWORD error, DWORD size, OVERLAPPED *work) {
    channel *ch = (channel *)work;
    ch->is_busy = false;
    if (ch->into && !error) {
        capture_piece(ch->into, ch->bytes, size);
        child.has_heard = true;
    }
}

/* It goes both ways, so that it can be opened with whatever rights a language asks for. */
static bool open_channel(channel *ch) {
    snprintf(ch->name, sizeof ch->name, "\\\\.\\pipe\\dungeon-%lu-%p-XXXXXX", GetCurrentProcessId(),
             (void *)ch);
    dg_vary_name(ch->name);
    ch->pipe = CreateNamedPipeA(
        ch->name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, sizeof ch->bytes, sizeof ch->bytes, 0, NULL);
    return ch->pipe != INVALID_HANDLE_VALUE;
}

static void close_channel(channel *ch) {
    while (ch->is_busy) {
        CancelIoEx(ch->pipe, &ch->work);
        SleepEx(1, TRUE);
    }
    if (ch->pipe)
        CloseHandle(ch->pipe);
    ch->pipe = NULL;
}

/* A read or a write fails at once if the child has not opened that pipe yet, or has closed it. */
bool exchange_with_child(dg_text *unsent, capture heard[GRIDS], int milliseconds) {
    channel *const grids = &child.channels[GRIDS];
    const DWORD size = (DWORD)DG_MIN(dg_length(*unsent), sizeof grids->bytes);
    if (size && !grids->is_busy) {
        memcpy(grids->bytes, unsent->at, size);
        grids->is_busy = WriteFileEx(grids->pipe, grids->bytes, size, &grids->work, on_done);
        unsent->at += grids->is_busy ? size : 0;
    } else if (child.reads_stdin && !grids->is_busy) {
        close_channel(grids);
    }
    for (stream from = REPLIES; from < GRIDS; from++) {
        channel *ch = &child.channels[from];
        ch->into = &heard[from];
        if (!ch->is_busy)
            ch->is_busy = ReadFileEx(ch->pipe, ch->bytes, MOST_PIECE, &ch->work, on_done);
    }
    child.has_heard = false;
    WaitForSingleObjectEx(child.process, (DWORD)milliseconds, TRUE);
    SleepEx(0, TRUE); /* that wait calls nothing if the child has exited */
    return child.has_heard;
}

/* ---- Starting and stopping ---- */

static bool open_job(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    return (child.job = CreateJobObjectW(NULL, NULL)) &&
           SetInformationJobObject(child.job, JobObjectExtendedLimitInformation, &limits,
                                   sizeof limits);
}

/* The end of a pipe that the child inherits. */
static HANDLE open_their_end(stream which, DWORD access) {
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileA(which == NOWHERE ? "NUL" : child.channels[which].name,
                       access | FILE_READ_ATTRIBUTES | FILE_WRITE_ATTRIBUTES,
                       FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, NULL);
}

/* It inherits only its own handles, whatever other threads have open. It sleeps until it is in the
 * job, and its process group of its own keeps Ctrl-C from it. Sets errno if it fails. */
static bool create_process(const char *path, char *line, stream out, const char *directory,
                           const char *scratch) {
    HANDLE ends[3] = {open_their_end(child.reads_stdin ? GRIDS : NOWHERE, GENERIC_READ),
                      open_their_end(LOG, GENERIC_WRITE)};
    size_t count = 2;
    if (out != LOG)
        ends[count++] = open_their_end(out, GENERIC_WRITE);
    max_align_t room[16];
    SIZE_T size = sizeof room;
    STARTUPINFOEXA start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = ends[0],
                             .hStdError = ends[1],
                             .hStdOutput = ends[count - 1]},
                            (void *)room};
    PROCESS_INFORMATION made = {0};
    AcquireSRWLockExclusive(&variables_lock);
    SetEnvironmentVariableA("DUNGEON_GRIDS", child.channels[GRIDS].name);
    SetEnvironmentVariableA("DUNGEON_REPLIES", child.channels[REPLIES].name);
    if (scratch) {
        SetEnvironmentVariableA("TMPDIR", scratch);
        SetEnvironmentVariableA("TMP", scratch);
        SetEnvironmentVariableA("TEMP", scratch);
    }
    const bool runs =
        (InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) &&
         UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                   ends, count * sizeof(HANDLE), NULL, NULL) &&
         CreateProcessA(path, line, NULL, NULL, TRUE,
                        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT,
                        NULL, directory, &start.StartupInfo, &made) &&
         AssignProcessToJobObject(child.job, made.hProcess) &&
         ResumeThread(made.hThread) != (DWORD)-1) ||
        dg_set_errno();
    ReleaseSRWLockExclusive(&variables_lock);
    child.process = made.hProcess;
    if (made.hThread)
        CloseHandle(made.hThread);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    for (size_t i = 0; i < count; i++)
        CloseHandle(ends[i]);
    return runs;
}

const char *start_child(const char *const *words, stream out, const char *directory,
                        const char *scratch) {
    char path[MOST_PATH];
    const char *why_not = choose_program(words[0], path);
    if (why_not)
        return why_not;
    memset(&child, 0, sizeof child);
    child.reads_stdin = out == REPLIES;
    bool is_ready = open_job();
    for (stream i = REPLIES; is_ready && i < STREAMS; i++)
        is_ready = open_channel(&child.channels[i]);
    if (is_ready ? create_process(path, command_line_of(path, words + 1), out, directory, scratch)
                 : dg_set_errno())
        return NULL;
    why_not = strerror(errno);
    stop_child();
    return why_not;
}

bool child_has_exited(void) {
    return WaitForSingleObject(child.process, 0) == WAIT_OBJECT_0;
}

/* The ids of the processes in the job. They run on from the list's one item into the room. */
typedef union members {
    JOBOBJECT_BASIC_PROCESS_ID_LIST list;
    ULONG_PTR room[1024];
} members;

static members list_members(void) {
    members all = {0};
    QueryInformationJobObject(child.job, JobObjectBasicProcessIdList, &all, sizeof all, NULL);
    return all;
}

uint64_t childs_memory(void) {
    const members all = list_members();
    const ULONG_PTR *ids =
        all.room + offsetof(JOBOBJECT_BASIC_PROCESS_ID_LIST, ProcessIdList) / sizeof *ids;
    uint64_t total = 0;
    for (DWORD i = 0; i < all.list.NumberOfProcessIdsInList; i++) {
        PROCESS_MEMORY_COUNTERS memory;
        HANDLE member = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)ids[i]);
        if (member && GetProcessMemoryInfo(member, &memory, sizeof memory))
            total += memory.WorkingSetSize;
        if (member)
            CloseHandle(member);
    }
    return total;
}

static ending ending_for(DWORD code) {
    static const struct {
        DWORD code;
        const char *name;
    } faults[] = {{STATUS_ACCESS_VIOLATION, " (access violation)"},
                  {STATUS_STACK_OVERFLOW, " (stack overflow)"},
                  {STATUS_INTEGER_DIVIDE_BY_ZERO, " (division by zero)"},
                  {STATUS_ILLEGAL_INSTRUCTION, " (illegal instruction)"},
                  {0xc0000135, " (a DLL is missing)"},
                  {0xc0000374, " (the heap is damaged)"},
                  {0xc0000409, " (aborted)"}};
    const char *name = "";
    for (size_t i = 0; i < DG_COUNT(faults); i++)
        name = faults[i].code == code ? faults[i].name : name;
    return (ending){.status = (int)code,
                    .fault = code >> 28 == 0xc ? dg_words_of("exception 0x%lx%s", code, name)
                                               : (dg_words){.text = ""}};
}

ending stop_child(void) {
    DWORD code = 1;
    if (child.process) {
        TerminateProcess(child.process, 1); /* it may not have got into the job */
        WaitForSingleObject(child.process, 5000);
        GetExitCodeProcess(child.process, &code);
        CloseHandle(child.process);
    }
    if (child.job) {
        TerminateJobObject(child.job, 1);
        for (int tries = 0; tries < 1000 && list_members().list.NumberOfProcessIdsInList; tries++)
            Sleep(1);
        CloseHandle(child.job);
    }
    for (stream i = REPLIES; i < STREAMS; i++)
        close_channel(&child.channels[i]);
    return ending_for(code);
}

/* ---- Workers. They are threads, so they see a pending signal by themselves. ---- */

static unsigned __stdcall run_worker(void *argument) {
    worker *w = argument;
    w->result = w->run(w);
    return 0;
}

bool start_worker(worker *w) {
    w->id = (intptr_t)_beginthreadex(NULL, 0, run_worker, w, 0, NULL);
    return w->id;
}

bool worker_has_ended(worker *w) {
    return WaitForSingleObject((HANDLE)w->id, 2) == WAIT_OBJECT_0 && CloseHandle((HANDLE)w->id);
}
