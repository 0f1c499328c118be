/* Signals, the terminal, files and folders on Linux, macOS and other POSIX systems. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/io.h"

/* ---- Signals. The handlers call only what is safe there. ---- */

static const char *_Atomic doomed_file;
const char *_Atomic lost_file_message;
atomic_bool defers_signals;
atomic_int pending_signal;

static void remove_doomed_file(void) {
    const char *path = doomed_file;
    if (path)
        unlink(path);
}

void exit_in_trouble(void) {
    remove_doomed_file();
    _exit(EXIT_TROUBLE);
}

static void die_by(int number) {
    remove_doomed_file();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_interrupt(int number) {
    if (defers_signals)
        pending_signal = number;
    else
        die_by(number);
}

static void on_bus_error(int number) {
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    const char *message = lost_file_message;
    if (!message) {
        die_by(number);
        return;
    }
    while (atomic_flag_test_and_set(&reported)) /* another thread is on its way out */
        pause();
    ssize_t ignored = write(STDERR_FILENO, message, strlen(message));
    (void)ignored;
    exit_in_trouble();
}

/* Not one that is ignored, as under nohup, nor one that a sanitizer or a profiler has taken. */
static void catch_if_fatal(int number, void (*handler)(int)) {
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

void set_up_system(void) {
    static const int fatal[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,   SIGPIPE, SIGALRM,
                                SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF, SIGSYS};
    static const int faults[] = {SIGABRT, SIGSEGV, SIGILL, SIGFPE, SIGTRAP};

    for (size_t i = 0; i < DG_COUNT(fatal); i++)
        catch_if_fatal(fatal[i], on_interrupt);
    for (size_t i = 0; i < DG_COUNT(faults); i++)
        catch_if_fatal(faults[i], die_by);
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = on_bus_error}, NULL);
    signal(SIGXFSZ, SIG_IGN); /* so that the write fails, and is reported */
}

void die_if_signalled(void) {
    defers_signals = false;
    if (pending_signal)
        die_by(pending_signal);
}

/* ---- The terminal ---- */

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

dg_terminal terminal_of(FILE *stream) {
    struct winsize size;
    return (dg_terminal){.out = stream,
                         .width = ioctl(fileno(stream), TIOCGWINSZ, &size) ? 0 : size.ws_col,
                         .colour = is_terminal(stream)};
}

/* ---- Reading ---- */

bool read_at(FILE *file, void *bytes, size_t count, uint64_t offset) {
    return pread(fileno(file), bytes, count, (off_t)offset) == (ssize_t)count;
}

void fetch_pages(const char *from, size_t count) {
    /* Linux reads no more than its usual read-ahead, of this or more, per request. */
    const size_t piece = 1 << 17, page = (size_t)sysconf(_SC_PAGESIZE);
    const char *const to = from + count;
    unsigned char state = 0;
    from -= (uintptr_t)from % page;
    if (mincore((void *)(from + count / 2 / page * page), 1, (void *)&state) == 0 && (state & 1))
        return; /* its middle is in memory, so the rest will be */
    for (; from < to; from += piece)
        posix_madvise((void *)from, DG_MIN(piece, (size_t)(to - from)), POSIX_MADV_WILLNEED);
}

/* ---- Paths and folders ---- */

bool find_real_path(const char *path, char real[MOST_PATH]) {
    _Static_assert(MOST_PATH >= PATH_MAX, "realpath may fill PATH_MAX bytes");
    return realpath(path, real);
}

bool make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool make_unique_folder(char *pattern) {
    return mkdtemp(pattern);
}

bool move_folder(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void remove_path(const char *path) {
    remove(path);
}

/* ---- The draft ---- */

/* It takes the mode of the file that it replaces. */
FILE *open_draft(char *pattern, const char *target) {
    struct stat old;
    const mode_t mask = umask(0);
    umask(mask);
    doomed_file = pattern;
    const int file = mkstemp(pattern);
    if (file < 0)
        return NULL;
    fchmod(file, (mode_t)(stat(target, &old) == 0 ? old.st_mode & 0777 : 0666 & ~mask));
    return fdopen(file, "wb");
}

bool place_draft(FILE *draft, const char *path, const char *target) {
    return fclose(draft) == 0 && rename(path, target) == 0;
}
