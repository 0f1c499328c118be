/* Prints the report of `dungeon verify`. */
#pragma once

#include "verify/verify.h"

void print_report_notes(const dg_report *report); /* on stderr */

void print_report_as_json(const dg_report *report);
void print_report_as_csv(const dg_report *report);
void print_report_as_table(const dg_report *report);
