/* Eval's results as a table to read. */
#ifndef CLI_REPORT_TABLE_H
#define CLI_REPORT_TABLE_H

#include "cli/report/report.h"

report_writer report_table;

/* Parts of it that a recording's table has too. */
size_t table_widen(size_t width, const char *text); /* A column's width, with this in it. */
void table_print_name(FILE *out, const char *name, size_t width);
void table_print_header(FILE *out, bool in_full); /* In full, with the interval and the pass. */
void table_print_score(FILE *out, const score *s, bool in_full);

/* Counts the shots that were held or a best effort. The first note is set off from the table. */
void table_print_notes(FILE *out, const behaviour_results *b, bool *first);

#endif
