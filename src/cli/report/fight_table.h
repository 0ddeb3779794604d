/* Eval's results on recordings as tables to read: as played, beside each replay. */
#ifndef CLI_REPORT_FIGHT_TABLE_H
#define CLI_REPORT_FIGHT_TABLE_H

#include "cli/report/report.h"

#define REPORT_NO_DODGING                                                                          \
    "note: the players move as they did, so a replay cannot show how they would have dodged\n"

report_writer report_fight_table;

#endif
