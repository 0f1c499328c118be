/* Reads a file as text, or says what else it is and what to do with that. */
#include "commands/check/contents.h"

#include <errno.h>
#include <stdlib.h>

#include "read/read.h"

enum { MOST_SOURCE = 1 << 22, MOST_NOTEBOOK = 1 << 26 /* which holds its pictures too */ };

#define ASK "; ask for the code as a plain file"
#define COMPILED "this is a compiled file" ASK

static const struct other_kind {
    const char *endings;
    const char *magic; /* that it begins with, whatever its name; or NULL */
    bool is_built;
    const char *trouble;
} other_kinds[] = {
    {.endings = ".pdf", .magic = "%PDF-", .trouble = "this is a PDF" ASK},
    {.endings = ".doc .docx .odt .rtf .pages",
     .magic = "{\\rtf",
     .trouble = "this is a word processor's file" ASK},
    {.endings = ".png .jpg .jpeg .gif .heic", .trouble = "this is a picture" ASK},
    {.endings = ".html .htm", .trouble = "this is a web page; copy its code into a plain file"},
    {.endings = ".zip .jar",
     .magic = "PK\3\4",
     .trouble = "this is a zip; unpack it, as with `unzip FILE -d FOLDER`, and check that folder"},
    {.endings = ".tar .tgz .gz .bz2 .xz .7z .rar",
     .trouble = "this is an archive; unpack it, and check what it holds"},
    {.endings = ".class .o .obj .exe .pyc .pdb .so .dll .dylib .gch",
     .magic = "\177ELF",
     .is_built = true,
     .trouble = COMPILED},
    {.endings = "", .magic = "\317\372\355\376", .is_built = true, .trouble = COMPILED},
};

bool has_ending(const char *path, const char *endings) {
    const char *dot = strrchr(dg_file_name(path), '.');
    return dot && dg_is_any(dg_text_of(dot), endings);
}

/* The name is asked first, since a .docx begins as a zip does. */
static const struct other_kind *other_kind_of(const char *path, dg_text bytes) {
    const struct other_kind *const end = other_kinds + DG_COUNT(other_kinds);
    for (const struct other_kind *kind = other_kinds; kind < end; kind++)
        if (has_ending(path, kind->endings))
            return kind;
    for (const struct other_kind *kind = other_kinds; kind < end; kind++)
        if (kind->magic && dg_length(bytes) >= strlen(kind->magic) &&
            !memcmp(bytes.at, kind->magic, strlen(kind->magic)))
            return kind;
    return NULL;
}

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

static void take_bytes(contents *file, dg_text bytes, size_t most) {
    const struct other_kind *other = other_kind_of(file->path, bytes);
    dg_spool room = {0};
    if (other) {
        file->claim = other->is_built ? BUILD_OUTPUT : DOCUMENT;
        file->trouble = other->trouble;
    } else if (dg_length(bytes) == most || dg_decode_text(&bytes, &room, NULL) != DUNGEON_OK) {
        file->trouble =
            phrase("this is not source code: it must be text of less than %zu MiB", most >> 20);
    } else if (!dg_length(dg_trim(bytes))) {
        file->trouble = "the file is empty";
    } else {
        file->text = tidy(bytes);
    }
    dg_spool_free(&room);
}

contents read_contents(const char *path) {
    const size_t most = has_ending(path, ".ipynb") ? MOST_NOTEBOOK : MOST_SOURCE;
    contents file = {.path = path, .claim = DOCUMENT};
    FILE *in = fopen(path, "rb");
    char *bytes = in ? malloc(most) : NULL;
    const size_t size = bytes ? fread(bytes, 1, most, in) : 0;
    if (!bytes || ferror(in))
        file.trouble = phrase("cannot read: %s", strerror(errno));
    else
        take_bytes(&file, (dg_text){.at = bytes, .end = bytes + size}, most);
    if (in)
        fclose(in);
    free(bytes);
    return file;
}
