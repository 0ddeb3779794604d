/* Eval's results as CSV, with a row for each shot that was fired. */
#ifndef CLI_REPORT_SHOTS_H
#define CLI_REPORT_SHOTS_H

#include "cli/report/report.h"

#define REPORT_SHOTS_COLUMNS "t,x,y,vx,vy,z,vz,trace,behaviour,pellet,scored,hit,pass,status"

report_writer report_shots;

#endif
