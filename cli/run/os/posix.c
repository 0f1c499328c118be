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
#include <time.h>
#include <unistd.h>
#if defined(__linux__)
#include <sys/prctl.h>
#elif defined(__APPLE__)
#include <libproc.h>
#endif

#include "io/io.h"
#include "run/os/os.h"

struct child {
    pid_t id;
    int ends[STREAMS]; /* ours; -1 once closed */
    bool has_exited;
};

const char judges_stack_flag[] = "-w"; /* it has that stack already, and this changes nothing */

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

/* From now on, what a child leaves behind stays our descendant. */
static void adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

enum { PARENT = 1, SESSION = 3, RESIDENT_PAGES = 21, STAT_FIELDS };

/* The numbers after the name in /proc/ID/stat. */
static bool read_stat(long id, long fields[STAT_FIELDS]) {
    char text[1024];
    snprintf(text, sizeof text, "/proc/%ld/stat", id);
    FILE *file = fopen(text, "r");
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

/* Returns their memory, plus one for each. */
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

uint64_t childs_memory(const child *c) {
    (void)c; /* there is one at a time */
    return visit_descendants(false);
}

static void kill_strays(void) {
    siginfo_t info;
    while (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && visit_descendants(true))
        continue;
}

#else

static void adopt_orphans(void) {}
static void kill_strays(void) {}

uint64_t childs_memory(const child *c) {
    uint64_t total = 0;
#if defined(__APPLE__)
    pid_t members[1024];
    const int bytes = proc_listpids(PROC_PGRP_ONLY, (uint32_t)c->id, members, sizeof members);
    for (int i = 0; i < bytes / (int)sizeof *members; i++) {
        struct rusage_info_v0 usage; /* its footprint counts compressed pages too */
        if (proc_pid_rusage(members[i], RUSAGE_INFO_V0, (rusage_info_t *)&usage) == 0)
            total += usage.ri_phys_footprint;
    }
#endif
    (void)c;
    return total;
}

#endif

static void kill_group(pid_t leader) {
#if defined(__APPLE__)
    /* It signals the members one by one, so it misses what they fork meanwhile; and they are not
     * ours to wait for. The call fails once only zombies are left. */
    for (int tries = 0; tries < 1000 && kill(-leader, SIGKILL) == 0; tries++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
#else
    kill(-leader, SIGKILL);
#endif
}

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

static void become(const launch *plan, int pipes[PIPES][2]) {
    const int nothing = fcntl(open("/dev/null", O_RDWR | O_CLOEXEC), F_DUPFD_CLOEXEC, FIRST_FREE);
    const stream out = stdout_for(plan->how);
    setsid();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    dup2(plan->how == AS_COMMAND ? pipes[GRIDS][0] : nothing, STDIN_FILENO);
    dup2(out == STREAMS ? nothing : pipes[out][1], STDOUT_FILENO);
    dup2(pipes[LOG][1], STDERR_FILENO);
    if (plan->how <= AS_WATCHED_HARNESS) {
        dup2(pipes[GRIDS][0], 3);
        dup2(pipes[REPLIES][1], 4);
        setenv("DUNGEON_GRIDS", "/dev/fd/3", 1);
        setenv("DUNGEON_REPLIES", "/dev/fd/4", 1);
    }
    for (const char *const *variable = plan->variables; *variable; variable++)
        putenv((char *)*variable);
    if (!plan->directory || chdir(plan->directory) == 0)
        execvp(plan->words[0], (char *const *)plan->words);
    const int failure = errno;
    _exit(write(pipes[FAILURE][1], &failure, sizeof failure) < 0 ? 126 : 127);
}

child *start_child(const launch *plan, const char **why_not) {
    int pipes[PIPES][2] = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}}, failure = 0;
    child *c = calloc(1, sizeof *c);
    if (!c) {
        *why_not = strerror(ENOMEM);
        return NULL;
    }
    for (int i = 0; i < PIPES && !failure; i++)
        failure = open_pipe(pipes[i]) ? 0 : errno;
    adopt_orphans();
    c->id = failure ? -1 : fork();
    if (c->id == 0)
        become(plan, pipes);
    if (c->id < 0 && !failure)
        failure = errno;
    for (int i = 0; i < PIPES; i++)
        close_end(&pipes[i][i != GRIDS]);
    while (c->id > 0 && read(pipes[FAILURE][0], &failure, sizeof failure) < 0 && errno == EINTR)
        continue;
    close_end(&pipes[FAILURE][0]);
    for (int i = 0; i < STREAMS; i++)
        fcntl(c->ends[i] = pipes[i][i == GRIDS], F_SETFL, O_NONBLOCK);
    if (!failure)
        return c;
    stop_child(c);
    *why_not = strerror(failure);
    return NULL;
}

/* It is left unreaped, so that its id cannot pass to another process before its group is killed. */
bool child_has_exited(child *c) {
    siginfo_t info = {0};
    c->has_exited |=
        waitid(P_PID, (id_t)c->id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid;
    return c->has_exited;
}

ending stop_child(child *c) {
    int status = 0;
    if (c->id > 0) {
        kill_group(c->id);
        kill(c->id, SIGKILL);
        while (waitpid(c->id, &status, 0) < 0 && errno == EINTR)
            continue;
        kill_strays();
    }
    for (int i = 0; i < STREAMS; i++)
        close_end(&c->ends[i]);
    free(c);
    if (!WIFSIGNALED(status))
        return (ending){.status = WEXITSTATUS(status)};
    const char *name = strsignal(WTERMSIG(status)); /* macOS adds a colon and the number */
    name = name ? name : "unknown";
    return (ending){
        .status = -1,
        .fault = dg_words_of("signal %d (%.*s)", WTERMSIG(status), (int)strcspn(name, ":"), name)};
}

/* ---- The pipes ---- */

void await_child(child *c, bool is_sending) {
    struct pollfd ends[] = {{is_sending ? c->ends[GRIDS] : -1, POLLOUT},
                            {c->ends[REPLIES], POLLIN},
                            {c->ends[LOG], POLLIN},
                            {c->ends[PRINTS], POLLIN}};
    poll(ends, DG_COUNT(ends), c->ends[REPLIES] < 0 && c->ends[LOG] < 0 ? 1 : 20);
}

size_t send_to_child(child *c, dg_text grids) {
    int *end = &c->ends[GRIDS];
    const ssize_t count = *end < 0 ? 0 : write(*end, grids.at, dg_length(grids));
    if (count < 0 && errno == EPIPE)
        close_end(end);
    return (size_t)DG_MAX(count, 0);
}

size_t take_from_child(child *c, stream from, char *bytes, size_t most) {
    int *end = &c->ends[from];
    const ssize_t count = *end < 0 ? 0 : read(*end, bytes, most);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        close_end(end);
    return (size_t)DG_MAX(count, 0);
}

void end_childs_input(child *c) {
    close_end(&c->ends[GRIDS]);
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

bool worker_has_ended(worker *w, int *result) {
    int status;
    if (waitpid((pid_t)w->id, &status, WNOHANG) != w->id)
        return false;
    *result = WIFEXITED(status) ? WEXITSTATUS(status) - FIRST_RESULT : -1;
    return true;
}

void pass_signal_to(const worker *w) {
    kill((pid_t)w->id, SIGTERM);
}

void rest_a_moment(void) {
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}
