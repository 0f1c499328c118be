/* Reads a file as text, or says what else it is and what to do with that. */
#include "commands/check/entry.h"

#include <errno.h>
#include <stdlib.h>

enum { MOST_SOURCE = 1 << 22, MOST_NOTEBOOK = 1 << 26 /* which holds its pictures too */ };

#define ASK "; ask for the code as a plain file"
#define BUILT ".class .o .obj .exe .out .pyc .pdb .so .dll .dylib .gch"

static const struct {
    const char *endings, *trouble;
} other_kinds[] = {
    {".pdf", "this is a PDF" ASK},
    {".doc .docx .odt .rtf .pages", "this is a word processor's file" ASK},
    {".png .jpg .jpeg .gif .heic", "this is a picture" ASK},
    {".html .htm", "this is a web page; copy its code into a plain file"},
    {".zip .jar",
     "this is a zip; unpack it, as with `unzip FILE -d FOLDER`, and check that folder"},
    {".tar .tgz .gz .bz2 .xz .7z .rar", "this is an archive; unpack it, and check what it holds"},
    {BUILT, "this is a compiled file" ASK},
};

/* As UTF-8 with plain line ends and spaces, as code that was copied from a page may not be. */
static const char *tidy(dg_text text) {
    char *copy = keep_memory(3 * dg_length(text) + 2), *end = copy;
    while (text.at < text.end) {
        const uint32_t c = dg_take_char(&text);
        if (c == 0xa0 || c == 0x3000)
            *end++ = ' ';
        else if (c != '\r' || dg_peek_char(text) != '\n')
            end += dg_encode_char(c == '\r' ? '\n' : c, end);
    }
    *end = '\n';
    return copy;
}

/* Sets its text or its trouble. */
static void decode(entry *file, dg_text bytes, size_t most) {
    DG_OWNED(dg_spool_free) dg_spool room = {0};
    if (dg_length(bytes) == most || dg_decode_text(&bytes, &room, NULL) != DUNGEON_OK) {
        /* With no ending, it is most likely a compiled program. */
        file->claim = strchr(dg_file_name(file->name), '.') ? DOCUMENT : BUILD_OUTPUT;
        file->trouble =
            phrase("this is not source code: it must be text of less than %zu MiB", most >> 20);
    } else if (!dg_length(dg_trim(bytes))) {
        file->trouble = "the file is empty";
    } else {
        file->text = tidy(bytes);
    }
}

entry read_entry(const char *path, const settings *how) {
    const size_t most = dg_has_ending(path, ".ipynb") ? MOST_NOTEBOOK : MOST_SOURCE;
    entry file = {.name = path, .claim = dg_has_ending(path, BUILT) ? BUILD_OUTPUT : DOCUMENT};
    for (size_t i = 0; i < DG_COUNT(other_kinds); i++)
        if (dg_has_ending(path, other_kinds[i].endings))
            file.trouble = other_kinds[i].trouble;
    FILE *in = fopen(path, "rb");
    DG_FREED char *bytes = in ? malloc(most) : NULL;
    const size_t size = bytes ? fread(bytes, 1, most, in) : 0;
    if (!bytes || ferror(in))
        file.trouble = phrase("cannot read: %s", strerror(errno));
    else if (!file.trouble)
        decode(&file, (dg_text){.at = bytes, .end = bytes + size}, most);
    if (in)
        fclose(in);
    if (file.text)
        look_for_solutions(&file, how);
    return file;
}
