/* Eval's results as one JSON object, on one line. */
#ifndef CLI_REPORT_JSON_H
#define CLI_REPORT_JSON_H

#include "cli/report/report.h"

report_writer report_json;

/* Parts of eval's JSON that tune's has too. The last two write members, with no braces. */
void report_json_number(FILE *out, double value);
void report_json_score(FILE *out, const score *s);
void report_json_duel(FILE *out, const duel_setup *duel);

#endif
