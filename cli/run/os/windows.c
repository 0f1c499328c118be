/* Programs on Windows. Each runs in a job object, which holds all that it starts, and which Windows
 * empties even if this process is killed. */
#include "base/os/windows.h"

#include <errno.h>
#include <process.h>
#include <psapi.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <wchar.h>

#include "io/io.h"
#include "run/os/os.h"

const char judges_stack_flag[] = "-Wl,--stack,8388608";

void prepare_for_children(void) {
    /* They inherit this, so that a crash opens no window. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
}

/* ---- Finding a program ---- */

typedef struct program {
    char path[MOST_PATH];
    bool is_alias; /* of the Store's. One for python may only offer to install it */
} program;

static bool is_program_in(dg_text folder, const char *name, const char *suffix, program *found) {
    WIN32_FILE_ATTRIBUTE_DATA file;
    snprintf(found->path, MOST_PATH, "%.*s%s%s%s", TEXT(folder), dg_length(folder) ? "\\" : "",
             name, suffix);
    for (char *slash = found->path; (slash = strchr(slash, '/'));)
        *slash = '\\';
    if (!GetFileAttributesExW(dg_widen(found->path).text, GetFileExInfoStandard, &file))
        return false;
    found->is_alias = !file.nFileSizeLow && strstr(found->path, "\\WindowsApps\\");
    return !(file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

/* The current folder is not searched, as it may hold anybody's files. */
static bool locate(const char *name, const char *suffix, bool takes_alias, program *found) {
    if (strpbrk(name, "/\\:"))
        return is_program_in(dg_text_of(""), name, suffix, found);
    for (const char *path = getenv("PATH"); path && *path; path += *path == ';') {
        dg_text folder = {.at = path, .end = path + strcspn(path, ";")};
        path = folder.end;
        if (dg_length(folder) >= 2 && *folder.at == '"')
            folder.at++, folder.end--;
        if (dg_length(folder) && is_program_in(folder, name, suffix, found) &&
            (takes_alias || !found->is_alias))
            return true;
    }
    return false;
}

const char *find_program(const char *names) {
    program found;
    for (int takes_alias = 0; takes_alias < 2; takes_alias++)
        for (dg_text rest = dg_text_of(names), name; dg_length(name = dg_take_word(&rest, ""));)
            if (locate(phrase("%.*s", TEXT(name)), ".exe", takes_alias, &found))
                return phrase("%s", found.path);
    return NULL;
}

/* Gives why not, or NULL. Windows would hand a batch file to cmd, which reads & and % in the
 * arguments as commands however they are quoted. */
static const char *choose_program(const char *word, program *found) {
    if (locate(word, dg_has_ending(word, ".exe .com") ? "" : ".exe", true, found))
        return NULL;
    if (locate(word, dg_has_ending(word, ".bat .cmd") ? "" : ".bat", true, found) ||
        locate(word, ".cmd", true, found))
        return "it is a batch file; name the program that it starts, or put `cmd /c` before it";
    return locate(word, "", true, found) ? "it is no .exe; put the program that runs it before it"
                                         : strerror(ENOENT);
}

/* ---- The command line and the environment ---- */

/* As the C library splits it again: backslashes are doubled only before a quote. */
static char *put_argument(char *at, const char *word) {
    const bool is_quoted = !*word || strpbrk(word, " \t\n\v\"*?");
    if (is_quoted)
        *at++ = '"';
    for (size_t backslashes = 0;; word++) {
        if (*word == '"' || (!*word && is_quoted))
            for (backslashes += *word == '"'; backslashes; backslashes--)
                *at++ = '\\';
        if (!*word)
            break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        *at++ = *word;
    }
    if (is_quoted)
        *at++ = '"';
    return at;
}

/* The caller frees this, and the block of variables. */
static wchar_t *command_line_of(const char *path, const char *const *arguments) {
    size_t size = 2 * strlen(path) + 3;
    for (const char *const *word = arguments; *word; word++)
        size += 2 * strlen(*word) + 3;
    char *line = calloc(size, 1);
    wchar_t *wide = line ? calloc(size, sizeof *wide) : NULL;
    if (wide) {
        for (char *at = put_argument(line, path); *arguments; arguments++) {
            *at++ = ' ';
            at = put_argument(at, *arguments);
        }
        MultiByteToWideChar(CP_UTF8, 0, line, -1, wide, (int)size);
    }
    free(line);
    return wide;
}

static int by_name(const wchar_t *a, const wchar_t *b) { /* a name may begin with = */
    return CompareStringOrdinal(a, (int)wcscspn(a + 1, L"=") + 1, b, (int)wcscspn(b + 1, L"=") + 1,
                                TRUE) -
           CSTR_EQUAL;
}

/* Windows wants a block of them in order. Does nothing if it has one of that name. */
static void insert_variable(wchar_t *block, size_t *used, const wchar_t *variable) {
    const size_t size = wcslen(variable) + 1;
    wchar_t *at = block;
    while (*at && by_name(at, variable) < 0)
        at += wcslen(at) + 1;
    if (*at && !by_name(at, variable))
        return;
    wmemmove(at + size, at, *used - (size_t)(at - block));
    wmemcpy(at, variable, size);
    *used += size;
}

static wchar_t *environment_with(const char *const *first, const char *const *second) {
    const char *const *const lists[] = {first, second};
    wchar_t *ours = GetEnvironmentStringsW();
    size_t size = 2, used = 0;
    for (const wchar_t *at = ours; at && *at; at += wcslen(at) + 1)
        size += wcslen(at) + 1;
    for (size_t i = 0; i < DG_COUNT(lists); i++)
        for (const char *const *variable = lists[i]; *variable; variable++)
            size += strlen(*variable) + 1;
    wchar_t *block = ours ? calloc(size, sizeof *block) : NULL;
    for (size_t i = 0; block && i < DG_COUNT(lists); i++)
        for (const char *const *variable = lists[i]; *variable; variable++)
            if (*dg_widen(*variable).text)
                insert_variable(block, &used, dg_widen(*variable).text);
    for (const wchar_t *at = ours; block && *at; at += wcslen(at) + 1)
        insert_variable(block, &used, at);
    FreeEnvironmentStringsW(ours);
    return block;
}

/* ---- Our ends of the pipes. Each has at most one connection, read or write under way. ---- */

typedef struct channel {
    HANDLE pipe; /* NULL once it is closed */
    OVERLAPPED work;
    bool is_busy, is_connected;
    char name[80];
    char bytes[1 << 16];
    size_t taken, count; /* of the bytes that were read */
} channel;

struct child {
    HANDLE job, process;
    channel channels[STREAMS];
    bool input_has_ended;
};

static void close_channel(channel *ch) {
    DWORD count;
    if (ch->is_busy) {
        CancelIoEx(ch->pipe, &ch->work);
        GetOverlappedResult(ch->pipe, &ch->work, &count, TRUE);
    }
    if (ch->pipe)
        CloseHandle(ch->pipe);
    if (ch->work.hEvent)
        CloseHandle(ch->work.hEvent);
    ch->pipe = ch->work.hEvent = NULL;
    ch->is_busy = false;
}

static void note_start(channel *ch, BOOL is_done) {
    ch->is_busy = is_done || GetLastError() == ERROR_IO_PENDING;
    if (!ch->is_busy)
        close_channel(ch);
}

/* Whether it is open, and what was under way is done. */
static bool is_idle(channel *ch) {
    DWORD count;
    if (!ch->is_busy)
        return ch->pipe;
    const bool is_well = GetOverlappedResult(ch->pipe, &ch->work, &count, FALSE);
    if (!is_well && GetLastError() == ERROR_IO_INCOMPLETE)
        return false;
    ch->is_busy = false;
    ch->taken = 0;
    ch->count = is_well && ch->is_connected ? count : 0;
    ch->is_connected = true;
    if (!is_well)
        close_channel(ch);
    return is_well;
}

static bool open_channel(channel *ch, bool sends) {
    static atomic_uint serial;
    snprintf(ch->name, sizeof ch->name, "\\\\.\\pipe\\dungeon-%lu-%u-XXXXXX", GetCurrentProcessId(),
             serial++);
    dg_vary_name(ch->name);
    /* Both ways, so that it can be opened with whatever rights a language asks for. */
    HANDLE pipe = CreateNamedPipeA(
        ch->name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, sends ? sizeof ch->bytes : 0, sends ? 0 : sizeof ch->bytes,
        0, NULL);
    if (pipe == INVALID_HANDLE_VALUE)
        return false;
    ch->pipe = pipe;
    if ((ch->work.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL)))
        note_start(ch, ConnectNamedPipe(pipe, &ch->work));
    return ch->is_busy;
}

/* Until there are bytes to take, or none are to be had now. A program may write an empty piece. */
static void read_on(channel *ch) {
    while (is_idle(ch) && ch->taken == ch->count)
        note_start(ch, ReadFile(ch->pipe, ch->bytes, sizeof ch->bytes, NULL, &ch->work));
}

size_t take_from_child(child *c, stream from, char *bytes, size_t most) {
    channel *ch = &c->channels[from];
    read_on(ch);
    const size_t count = DG_MIN(most, ch->count - ch->taken);
    memcpy(bytes, ch->bytes + ch->taken, count);
    ch->taken += count;
    return count;
}

size_t send_to_child(child *c, dg_text grids) {
    channel *ch = &c->channels[GRIDS];
    const size_t count = DG_MIN(dg_length(grids), sizeof ch->bytes);
    if (!is_idle(ch))
        return 0;
    memcpy(ch->bytes, grids.at, count);
    note_start(ch, WriteFile(ch->pipe, ch->bytes, (DWORD)count, NULL, &ch->work));
    return count;
}

void end_childs_input(child *c) {
    c->input_has_ended = true;
    if (is_idle(&c->channels[GRIDS]))
        close_channel(&c->channels[GRIDS]);
}

void await_child(child *c, bool is_sending) {
    HANDLE awaited[STREAMS + 1] = {c->process};
    DWORD count = 1;
    if (c->input_has_ended)
        end_childs_input(c);
    for (stream i = is_sending || c->input_has_ended ? GRIDS : REPLIES; i < STREAMS; i++) {
        channel *ch = &c->channels[i];
        if (i != GRIDS)
            read_on(ch);
        if (is_idle(ch))
            return;
        if (ch->pipe)
            awaited[count++] = ch->work.hEvent;
    }
    WaitForMultipleObjects(count, awaited, FALSE, 20);
}

/* ---- Starting and stopping ---- */

static bool open_job(child *c) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    return (c->job = CreateJobObjectW(NULL, NULL)) &&
           SetInformationJobObject(c->job, JobObjectExtendedLimitInformation, &limits,
                                   sizeof limits);
}

/* The end of a pipe that a child inherits; NUL for STREAMS. */
static HANDLE open_their_end(const child *c, stream which, DWORD access) {
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileA(which == STREAMS ? "NUL" : c->channels[which].name,
                       access | FILE_READ_ATTRIBUTES | FILE_WRITE_ATTRIBUTES,
                       FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, NULL);
}

/* It inherits only its own handles, whatever other threads have open. It sleeps until it is in the
 * job, and its process group of its own keeps Ctrl-C from it. */
static bool create_process(child *c, const launch *plan, const char *path, HANDLE ends[3]) {
    const bool shares = ends[1] == ends[2], is_harness = plan->how <= AS_WATCHED_HARNESS;
    const dg_words grids = dg_words_of("DUNGEON_GRIDS=%s", c->channels[GRIDS].name),
                   replies = dg_words_of("DUNGEON_REPLIES=%s", c->channels[REPLIES].name);
    wchar_t *line = command_line_of(path, plan->words + 1);
    wchar_t *environment = environment_with(
        plan->variables, (const char *[]){is_harness ? grids.text : NULL, replies.text, NULL});
    max_align_t room[16];
    SIZE_T size = sizeof room;
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = ends[0],
                             .hStdOutput = ends[1],
                             .hStdError = ends[2]},
                            (void *)room};
    PROCESS_INFORMATION made = {0};
    SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    const bool has_list = line && environment &&
                          InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    const bool runs =
        (has_list &&
         UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                   ends, (shares ? 2 : 3) * sizeof(HANDLE), NULL, NULL) &&
         CreateProcessW(dg_widen(path).text, line, NULL, NULL, TRUE,
                        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT |
                            EXTENDED_STARTUPINFO_PRESENT,
                        environment, plan->directory ? dg_widen(plan->directory).text : NULL,
                        &start.StartupInfo, &made) &&
         AssignProcessToJobObject(c->job, made.hProcess) &&
         ResumeThread(made.hThread) != (DWORD)-1) ||
        dg_set_errno();
    c->process = made.hProcess;
    if (made.hThread)
        CloseHandle(made.hThread);
    if (has_list)
        DeleteProcThreadAttributeList(start.lpAttributeList);
    free(line);
    free(environment);
    return runs;
}

static bool wire_and_start(child *c, const launch *plan, const char *path) {
    bool is_well = open_job(c);
    for (stream i = GRIDS; is_well && i < STREAMS; i++)
        is_well = open_channel(&c->channels[i], i == GRIDS);
    if (!is_well)
        return dg_set_errno();
    const stream out = stdout_for(plan->how);
    HANDLE ends[3] = {open_their_end(c, plan->how == AS_COMMAND ? GRIDS : STREAMS, GENERIC_READ),
                      open_their_end(c, out, GENERIC_WRITE)};
    ends[2] = out == LOG ? ends[1] : open_their_end(c, LOG, GENERIC_WRITE);
    for (int i = 0; i < 3; i++)
        is_well = is_well && (ends[i] != INVALID_HANDLE_VALUE || dg_set_errno());
    is_well = is_well && create_process(c, plan, path, ends);
    for (int i = 0; i < (out == LOG ? 2 : 3); i++)
        CloseHandle(ends[i]);
    return is_well;
}

child *start_child(const launch *plan, const char **why_not) {
    program found;
    if ((*why_not = choose_program(plan->words[0], &found)))
        return NULL;
    child *c = calloc(1, sizeof *c);
    if (c && wire_and_start(c, plan, found.path))
        return c;
    *why_not = strerror(c ? errno : ENOMEM);
    if (c)
        stop_child(c);
    return NULL;
}

bool child_has_exited(child *c) {
    return WaitForSingleObject(c->process, 0) == WAIT_OBJECT_0;
}

uint64_t childs_memory(const child *c) {
    union {
        JOBOBJECT_BASIC_PROCESS_ID_LIST list;
        ULONG_PTR room[1024];
    } members = {0};
    QueryInformationJobObject(c->job, JobObjectBasicProcessIdList, &members, sizeof members, NULL);
    const ULONG_PTR *ids =
        members.room + offsetof(JOBOBJECT_BASIC_PROCESS_ID_LIST, ProcessIdList) / sizeof *ids;
    uint64_t total = 0;
    for (DWORD i = 0; i < members.list.NumberOfProcessIdsInList; i++) {
        PROCESS_MEMORY_COUNTERS memory;
        HANDLE member = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)ids[i]);
        if (member && GetProcessMemoryInfo(member, &memory, sizeof memory))
            total += memory.WorkingSetSize;
        if (member)
            CloseHandle(member);
    }
    return total;
}

static void empty_job(HANDLE job) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count;
    TerminateJobObject(job, 1);
    for (const double deadline = dg_seconds() + 5;
         QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &count, sizeof count,
                                   NULL) &&
         count.ActiveProcesses && dg_seconds() < deadline;)
        Sleep(1);
    CloseHandle(job);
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

ending stop_child(child *c) {
    DWORD code = 1;
    if (c->process) {
        TerminateProcess(c->process, 1); /* it may not have got into the job */
        WaitForSingleObject(c->process, 5000);
        GetExitCodeProcess(c->process, &code);
        CloseHandle(c->process);
    }
    if (c->job)
        empty_job(c->job);
    for (stream i = GRIDS; i < STREAMS; i++)
        close_channel(&c->channels[i]);
    free(c);
    return ending_for(code);
}

/* ---- Workers ---- */

static unsigned __stdcall run_worker(void *argument) {
    worker *w = argument;
    return (unsigned)w->run(w);
}

bool start_worker(worker *w) {
    w->id = (intptr_t)_beginthreadex(NULL, 0, run_worker, w, 0, NULL);
    return w->id;
}

bool worker_has_ended(worker *w, int *result) {
    DWORD code;
    if (WaitForSingleObject((HANDLE)w->id, 0) != WAIT_OBJECT_0)
        return false;
    *result = GetExitCodeThread((HANDLE)w->id, &code) ? (int)code : -1;
    CloseHandle((HANDLE)w->id);
    return true;
}

void pass_signal_to(const worker *w) {
    (void)w; /* threads share the flag */
}

void rest_a_moment(void) {
    Sleep(10);
}
