/* Quantiles and rounding. */
#ifndef PLAYTEST_NUMBERS_H
#define PLAYTEST_NUMBERS_H

#include <stddef.h>

/* The value that `fraction` of them are below, interpolated. Sorts them; needs at least one. */
double quantile(double *values, size_t count, double fraction);

/* The double nearest to `value` as printed to so many significant digits. */
double round_to_digits(double value, int digits);

#endif
