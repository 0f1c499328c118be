/* The account of an input: from first to last, each stretch is a cell, is skipped for a named
 * reason, or holds no letter and no digit. An input with any other stretch is refused, so no form
 * can pass over something by mistake. Nor may any form skip a line that looks like a map's. */
#pragma once

#include "read/read.h"

typedef enum dg_reason {
    DG_AS_HEADER,
    DG_AS_TITLE,
    DG_AS_COMMENT,
    DG_AS_FOOTER,
    DG_AS_REMARK, /* right of a row's cells */
    DG_AS_INDEX,
    DG_AS_EMPTY_ROW,
    DG_AS_EMPTY_COLUMN,
    DG_AS_GAP,     /* blank lines between rows */
    DG_AS_DIVIDER, /* a line of dashes between rows that have no other borders */
    DG_AS_RULE,    /* Markdown's line under a header, where it could be walls */
    DG_AS_BORDER,  /* that could be walls */
    DG_AS_GUESSED_SIZE,
    DG_AS_SIZE,         /* or a count, or a format's own header */
    DG_AS_LABEL,        /* beside a cell, such as (K), or a grid's number above it */
    DG_AS_MARKUP,       /* borders, tags and commands */
    DG_AS_CODE,         /* within a literal: types, constructors and comments */
    DG_AS_SURROUNDINGS, /* prose or code outside any grid */
    DG_REASONS
} dg_reason;

typedef struct dg_ledger {
    const char *accounted; /* all before this is */
    const char *doubted;   /* NULL, or the place of a fault that the open level will get */
    dg_sentences doubt;    /* what is wrong there */
    size_t skips[DG_REASONS];
    const char *counted; /* NULL, or a place from which later lines are counted */
    size_t lines_before; /* the line of that place */
    /* NULL, or hears of each skip, as offsets into the text. */
    void (*on_skip)(void *context, size_t from, size_t to, dg_reason reason);
    void *context;
} dg_ledger;

struct dg_reader;

/* These two take stretches in the order of the text. The first is for cells. */
void dg_account_for(struct dg_reader *reader, dg_text stretch);
void dg_skip(struct dg_reader *reader, dg_text stretch, dg_reason reason);

/* Skips all that is not yet accounted for, up to `end`. */
void dg_skip_to(struct dg_reader *reader, const char *end, dg_reason reason);

/* Makes reader->text a copy, in which markup can be blanked. All places stay as they are. */
dungeon_status dg_begin_unwrapping(struct dg_reader *reader);

/* Skips a stretch of that copy by turning it into spaces, the last of which is `last`. */
void dg_blank(struct dg_reader *reader, dg_text markup, char last);

/* Fails if anything has been passed over or doubted so far. */
dungeon_status dg_check_ledger(const struct dg_reader *reader);
