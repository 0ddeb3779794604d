/* What the plot's panels share. */
#include "cli/report/panel.h"

#include <math.h>

double plot_round_step(double limit) {
    double power = pow(10, floor(log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

void plot_mark(FILE *out, bool hit, double x, double y) {
    if (hit) {
        fprintf(out, "<circle class='hit' cx='%.1f' cy='%.1f' r='2.8'/>\n", x, y);
    } else {
        fprintf(out, "<path class='miss' d='M%.1f %.1fl4 4m0 -4l-4 4'/>\n", x - 2, y - 2);
    }
}
