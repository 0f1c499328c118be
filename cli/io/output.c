/* Output files. */
#include "io/io.h"

#include <errno.h>

static bool is_stdout(const char *path) {
    return !path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
}

/* On macOS /dev/fd/N looks like the file that it stands for, but no draft can be put beside it. */
static bool can_be_replaced(const char *path) {
    return dg_identify(path, true).kind <= DG_PLAIN_FILE &&
           !dg_starts_with(dg_text_of(path), "/dev/fd/");
}

static bool cannot_write(const char *name, int failure) {
    remark(name, "cannot write: %s", strerror(failure));
    return false;
}

bool choose_ending(const char *path, const char *endings, size_t *index) {
    dg_text rest = dg_text_of(endings), ending;
    for (size_t i = 0; dg_length(ending = dg_take_word(&rest, "")); i++) {
        if (dg_has_ending(path, dg_quoted(ending).text)) {
            *index = i;
            return true;
        }
    }
    if (is_stdout(path) || !can_be_replaced(path))
        return true;
    return complain("cannot tell what to write to %s: its name must end in one of %s",
                    shown(path).text, endings);
}

bool open_output(output *out, const char *path) {
    *out = (output){stdout, is_stdout(path) ? "stdout" : path};
    if (has_been_read(is_stdout(path) ? dg_identify_open(1) : dg_identify(path, true))) {
        remark(out->name, "cannot write over a file that this command reads; name another");
        return false;
    }
    if (!is_stdout(path))
        out->file = can_be_replaced(path) ? open_draft(&out->draft, path) : fopen(path, "wb");
    if (!out->file)
        return cannot_write(out->name, errno);
    if (is_terminal(out->file))
        silence_progress();
    return true;
}

static void note_failure(output *out) {
    if (!out->failure)
        out->failure = errno ? errno : EIO;
}

bool write_output(output *out, const void *bytes, size_t count) {
    if (!out->failure && fwrite(bytes, 1, count, out->file) != count)
        note_failure(out);
    return !out->failure;
}

bool close_output(output *out, bool complete) {
    const bool had_error = ferror(out->file);
    erase_progress();
    if (fflush(out->file) != 0 || had_error)
        note_failure(out);
    if (out->draft.temporary[0] ? !close_draft(&out->draft, out->file, complete && !out->failure)
                                : out->file != stdout && fclose(out->file) != 0)
        note_failure(out);
    return out->failure ? cannot_write(out->name, out->failure) : complete;
}

bool flush_stdout(void) {
    output out = {.file = stdout, .name = "stdout"};
    return close_output(&out, true);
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
