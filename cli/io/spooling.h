/* What source.c shares with the code that unpacks gzip. */
#pragma once

#include "io/io.h"

enum { PIECE = 1 << 16 };

typedef struct spooling {
    source *source;
    uint64_t limit;
    bool is_gzip, is_foreign;
    bool has_ended;        /* a terminal tells of its end only once */
    unsigned char *piece;  /* room for one from the file, and after that for one that is unpacked */
    unsigned char *unread; /* what has been taken from the file, and not used yet */
    size_t unread_count;
} spooling;

/* Each function that returns false here has set the source's error. */
bool refuse(source *s, const char *what, const char *why);

/* Replaces the unread bytes. There are none afterwards only at the end of the file. */
bool refill(spooling *in);
bool keep_piece(spooling *in, const unsigned char *bytes, size_t count);

/* Keeps the whole file unpacked, from the unread bytes on. */
bool unpack(spooling *in);
