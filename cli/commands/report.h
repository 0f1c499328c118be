/* The rows of `dungeon verify`, as a table, JSON or CSV. */
#pragma once

#include "io/io.h"
#include "verify/verify.h"

typedef struct report {
    const dg_report_row *rows;
    size_t count;
    bool is_strict;
    bool has_rule_flags; /* or flags for reading, which another command would need too */
} report;

void print_report_as_table(const report *r);
void print_report_as_json(const report *r);
void print_report_as_csv(const report *r);
