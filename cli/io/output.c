/* Output files. */
#include "io/io.h"

#include <errno.h>

static const char *output_name = "stdout";
static const char *target; /* the real path of the file that the draft becomes, or NULL */
static char *draft;

static bool is_stdout(const char *path) {
    return !path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
}

/* On macOS /dev/fd/N looks like the file that it stands for, but no draft can be put beside it. */
static bool can_be_replaced(const char *path) {
    return dg_identify(path, true).kind <= DG_PLAIN_FILE &&
           !dg_starts_with(dg_text_of(path), "/dev/fd/");
}

static _Noreturn void cannot_write(void) {
    die_at(output_name, "cannot write: %s", strerror(errno ? errno : EIO));
}

size_t choose_ending(const char *path, const char *endings, size_t otherwise) {
    dg_text rest = dg_text_of(endings), ending;
    for (size_t i = 0; dg_length(ending = dg_take_word(&rest, "")); i++)
        if (dg_has_ending(path, dg_quoted(ending).text))
            return i;
    if (!is_stdout(path) && can_be_replaced(path))
        die("cannot tell what to write to %s: its name must end in one of %s", shown(path).text,
            endings);
    return otherwise;
}

/* A link is written through. If it points to no file yet, one is made for a moment, to see where.
 */
static const char *find_target(const char *path) {
    if (dg_identify(path, false).kind == DG_NO_FILE && errno == ENOENT)
        return path;
    const bool is_new = dg_identify(path, true).kind == DG_NO_FILE;
    char *real = keep_memory(MOST_PATH);
    FILE *writable = fopen(path, "a");
    if (!writable || fclose(writable) != 0 || !find_real_path(path, real))
        cannot_write();
    if (is_new)
        remove_path(real);
    return real;
}

FILE *open_output(const char *path) {
    enum { BUFFER = 1 << 16 };
    FILE *out = stdout;
    output_name = is_stdout(path) ? "stdout" : path;
    if (has_been_read(is_stdout(path) ? dg_identify_open(stdout) : dg_identify(path, true)))
        die_at(output_name, "cannot write over a file that this command reads; name another");
    if (!is_stdout(path) && can_be_replaced(path)) {
        target = find_target(path);
        draft = phrase("%.*s.dungeon-XXXXXX", (int)(dg_file_name(target) - target), target);
        out = open_draft(draft, target);
    } else if (!is_stdout(path)) {
        out = fopen(path, "wb");
    }
    if (!out)
        cannot_write();
    if (is_terminal(out))
        silence_progress();
    setvbuf(out, keep_memory(BUFFER), _IOFBF, BUFFER);
    return out;
}

void check_output(FILE *out) {
    if (ferror(out))
        cannot_write();
}

void close_output(FILE *out) {
    erase_progress();
    fflush(out);
    check_output(out);
    if (out != stdout && !(draft ? place_draft(out, draft, target) : fclose(out) == 0))
        cannot_write();
}

/* After an apostrophe, if a spreadsheet would take it for a formula or a number. */
void put_csv_text(const char *text, FILE *out) {
    if (!text || !*text)
        return;
    const bool is_live = dg_is_one_of(dg_peek_char(dg_skip_space(dg_text_of(text))), "=+-@");
    const bool is_number = !text[strspn(text, "0123456789.,/:-eE ")];
    fputs(is_live || is_number ? "\"'" : "\"", out);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    fputc('"', out);
}
