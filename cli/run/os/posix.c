/* Programs on Linux, macOS and other POSIX systems. Each runs in a session of its own, which is how
 * all that it starts can be found. */
#define _DARWIN_C_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#if defined(__linux__)
#include <sys/prctl.h>
#elif defined(__APPLE__)
#include <libproc.h>
#endif

#include "run/os/os.h"

static struct {
    pid_t id;
    int ends[STREAMS]; /* ours; -1 once closed */
    bool reads_stdin;
} child;

const char judges_stack_flag[] = "-w"; /* it has that stack already, and this changes nothing */

void set_variable(const char *name, const char *value) {
    setenv(name, value, 1);
}

void prepare_for_children(void) {
    signal(SIGPIPE, SIG_IGN); /* a solution may exit before it has read its grid */
    signal(SIGCHLD, SIG_DFL);
}

const char *find_program(const char *names) {
    for (dg_text rest = dg_text_of(names), name; dg_length(name = dg_take_word(&rest, ""));)
        for (const char *path = getenv("PATH"); path && *path;
             path += strcspn(path, ":"), path += *path == ':')
            if (access(phrase("%.*s/%.*s", (int)strcspn(path, ":"), path, TEXT(name)), X_OK) == 0)
                return phrase("%.*s", TEXT(name));
    return NULL;
}

/* ---- Descendants. Linux finds all of them, and the others those in the child's group. ---- */

#if defined(__linux__)

enum { PARENT = 1, SESSION = 3, RESIDENT_PAGES = 21, STAT_FIELDS };

/* The numbers after the name in /proc/ID/stat. */
static bool read_stat(long id, long fields[STAT_FIELDS]) {
    char text[1024];
    FILE *file = fopen(dg_words_of("/proc/%ld/stat", id).text, "r");
    if (!file)
        return false;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    char *at = strrchr(text, ')');
    for (int i = 0; i < STAT_FIELDS && at; i++) {
        at = strchr(at + 1, ' ');
        fields[i] = at ? strtol(at, NULL, 10) : 0;
    }
    return at;
}

/* Skips children that we inherited, which share our session: the solution did not start them. */
static bool is_descendant(const long fields[STAT_FIELDS]) {
    long above[STAT_FIELDS];
    memcpy(above, fields, sizeof above);
    while (above[PARENT] != getpid())
        if (above[PARENT] <= 1 || !read_stat(above[PARENT], above))
            return false;
    return above[SESSION] != getsid(0);
}

/* Returns their memory in bytes, plus one for each, so that 0 means that there were none. */
static uint64_t visit_descendants(bool kills) {
    uint64_t total = 0;
    DIR *processes = opendir("/proc");
    for (const struct dirent *entry; processes && (entry = readdir(processes));) {
        long fields[STAT_FIELDS];
        const long id = strtol(entry->d_name, NULL, 10);
        if (id <= 1 || !read_stat(id, fields) || !is_descendant(fields))
            continue;
        if (kills && kill((pid_t)id, SIGKILL) != 0)
            continue;
        if (kills)
            waitpid((pid_t)id, NULL, 0);
        total += 1 + (uint64_t)fields[RESIDENT_PAGES] * (uint64_t)sysconf(_SC_PAGESIZE);
    }
    if (processes)
        closedir(processes);
    return total;
}

uint64_t childs_memory(void) {
    return visit_descendants(false);
}

static void kill_strays(void) {
    siginfo_t info;
    while (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && visit_descendants(true))
        continue;
}

#else

uint64_t childs_memory(void) {
    uint64_t total = 0;
#if defined(__APPLE__)
    pid_t members[1024];
    const int bytes = proc_listpids(PROC_PGRP_ONLY, (uint32_t)child.id, members, sizeof members);
    for (int i = 0; i < bytes / (int)sizeof *members; i++) {
        struct rusage_info_v0 usage; /* its footprint counts compressed pages too */
        if (proc_pid_rusage(members[i], RUSAGE_INFO_V0, (rusage_info_t *)&usage) == 0)
            total += usage.ri_phys_footprint;
    }
#endif
    return total;
}

/* macOS signals a group's members one by one, so it misses what they fork meanwhile; and they are
 * not ours to wait for. The call fails once only zombies are left. */
static void kill_strays(void) {
    for (int tries = 0; tries < 1000 && kill(-child.id, SIGKILL) == 0; tries++)
        poll(NULL, 0, 1);
}

#endif

/* ---- Starting and stopping ---- */

enum { FAILURE = STREAMS, PIPES }; /* the last pipe tells why the program could not be run */
enum { FIRST_FREE = 10 };          /* clear of the descriptors that a child is given */

static bool open_pipe(int ends[2]) {
    int low[2];
    if (pipe(low))
        return false;
    for (int i = 0; i < 2; i++) {
        ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, FIRST_FREE);
        close(low[i]);
    }
    return ends[0] >= 0 && ends[1] >= 0;
}

static void close_end(int *end) {
    if (*end >= 0)
        close(*end);
    *end = -1;
}

/* In the child, after the fork. */
static void become(const char *const *words, stream out, const char *directory, const char *scratch,
                   int pipes[PIPES][2]) {
    const int nothing = fcntl(open("/dev/null", O_RDWR | O_CLOEXEC), F_DUPFD_CLOEXEC, FIRST_FREE);
    setsid();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    dup2(child.reads_stdin ? pipes[GRIDS][0] : nothing, STDIN_FILENO);
    dup2(out == NOWHERE ? nothing : pipes[out][1], STDOUT_FILENO);
    dup2(pipes[LOG][1], STDERR_FILENO);
    if (out == PRINTS || out == NOWHERE) { /* a harness; the user's command keeps its own 3 and 4 */
        dup2(pipes[GRIDS][0], 3);
        dup2(pipes[REPLIES][1], 4);
        set_variable("DUNGEON_GRIDS", "/dev/fd/3");
        set_variable("DUNGEON_REPLIES", "/dev/fd/4");
    }
    if (scratch)
        set_variable("TMPDIR", scratch);
    if (!directory || chdir(directory) == 0)
        execvp(words[0], (char *const *)words);
    const int failure = errno;
    _exit(write(pipes[FAILURE][1], &failure, sizeof failure) < 0 ? 126 : 127);
}

const char *start_child(const char *const *words, stream out, const char *directory,
                        const char *scratch) {
    int pipes[PIPES][2] = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}}, failure = 0;
#if defined(__linux__)
    prctl(PR_SET_CHILD_SUBREAPER,
          1); /* so that what the child leaves behind stays our descendant */
#endif
    for (int i = 0; i < PIPES && !failure; i++)
        failure = open_pipe(pipes[i]) ? 0 : errno;
    child.reads_stdin = out == REPLIES;
    child.id = failure ? -1 : fork();
    if (child.id == 0)
        become(words, out, directory, scratch, pipes);
    if (child.id < 0 && !failure)
        failure = errno;
    for (int i = 0; i < PIPES; i++)
        close_end(&pipes[i][i != GRIDS]);
    while (child.id > 0 && read(pipes[FAILURE][0], &failure, sizeof failure) < 0 && errno == EINTR)
        continue;
    close_end(&pipes[FAILURE][0]);
    for (int i = 0; i < STREAMS; i++)
        fcntl(child.ends[i] = pipes[i][i == GRIDS], F_SETFL, O_NONBLOCK);
    if (failure)
        stop_child();
    return failure ? strerror(failure) : NULL;
}

/* It is left unreaped, so that its id cannot pass to another process before its group is killed. */
bool child_has_exited(void) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child.id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid;
}

ending stop_child(void) {
    int status = 0;
    if (child.id > 0) {
        kill(-child.id, SIGKILL); /* as it leads its session, it cannot have left this group */
        while (waitpid(child.id, &status, 0) < 0 && errno == EINTR)
            continue;
        kill_strays();
    }
    for (int i = 0; i < STREAMS; i++)
        close_end(&child.ends[i]);
    if (!WIFSIGNALED(status))
        return (ending){.status = WEXITSTATUS(status)};
    const char *name = strsignal(WTERMSIG(status)); /* macOS adds a colon and the number */
    name = name ? name : "unknown";
    return (ending){
        .status = -1,
        .fault = dg_words_of("signal %d (%.*s)", WTERMSIG(status), (int)strcspn(name, ":"), name)};
}

bool exchange_with_child(dg_text *unsent, capture heard[GRIDS], int milliseconds) {
    int *const ends = child.ends;
    struct pollfd awaited[] = {{dg_length(*unsent) ? ends[GRIDS] : -1, POLLOUT},
                               {ends[REPLIES], POLLIN},
                               {ends[LOG], POLLIN},
                               {ends[PRINTS], POLLIN}};
    const bool is_exiting = ends[REPLIES] < 0 && ends[LOG] < 0; /* which no pipe will signal */
    poll(awaited, DG_COUNT(awaited), is_exiting ? DG_MIN(milliseconds, 1) : milliseconds);
    const ssize_t sent =
        awaited[0].revents ? write(ends[GRIDS], unsent->at, dg_length(*unsent)) : 0;
    if (sent > 0)
        unsent->at += sent;
    if ((sent < 0 && errno == EPIPE) || (child.reads_stdin && !dg_length(*unsent)))
        close_end(&ends[GRIDS]);
    bool has_heard = false;
    for (stream from = REPLIES; from < GRIDS; from++) {
        char piece[MOST_PIECE];
        const ssize_t size = ends[from] < 0 ? 0 : read(ends[from], piece, sizeof piece);
        if (size > 0)
            capture_piece(&heard[from], piece, (size_t)size);
        else if (size == 0 || (errno != EAGAIN && errno != EINTR))
            close_end(&ends[from]);
        has_heard |= size > 0;
    }
    return has_heard;
}

/* ---- Workers ---- */

enum { FIRST_RESULT = 10 }; /* of the exit statuses that stand for a worker's results */

bool start_worker(worker *w) {
    fflush(NULL);
    w->id = fork();
    if (!w->id)
        _exit(FIRST_RESULT + w->run(w));
    return w->id > 0;
}

bool worker_has_ended(worker *w) {
    int status;
    if (pending_signal)
        kill((pid_t)w->id, SIGTERM);
    poll(NULL, 0, 2);
    if (waitpid((pid_t)w->id, &status, WNOHANG) != w->id)
        return false;
    w->result = WIFEXITED(status) ? WEXITSTATUS(status) - FIRST_RESULT : -1;
    return true;
}
