/* Eval's results on recordings as one JSON object, on one line. */
#ifndef CLI_REPORT_FIGHT_JSON_H
#define CLI_REPORT_FIGHT_JSON_H

#include "cli/report/report.h"

report_writer report_fight_json;

/* Writes the member "played", which tune's JSON has too. */
void report_json_played(FILE *out, score played);

#endif
