/* The forms in which eval gives its results. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/score.h"

typedef struct report {
    const rules *duel;
    const bout *bouts; /* The first behaviour on every trace, then the second, and so on. */
    size_t behaviours, traces;
} report;

typedef void report_writer(FILE *out, const report *results);

report_writer report_table, report_json, report_shots, report_plot;

#define REPORT_SHOTS_COLUMNS "t,x,y,vx,vy,z,vz,trace,behaviour,pellet,scored,hit,pass,status"

/* Parts of eval's JSON that tune's has too. The last two write members, with no braces. */
void report_json_number(FILE *out, double value);
void report_json_score(FILE *out, const score *s);
void report_json_duel(FILE *out, const rules *duel);

#endif
