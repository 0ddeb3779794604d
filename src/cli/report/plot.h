/* Eval's results as an SVG page. */
#ifndef CLI_REPORT_PLOT_H
#define CLI_REPORT_PLOT_H

#include "cli/report/report.h"

report_writer report_plot;

#endif
