/* Eval's results as a table to read. */
#ifndef CLI_REPORT_TABLE_H
#define CLI_REPORT_TABLE_H

#include "cli/report/report.h"

report_writer report_table;

#endif
