/* Trigonometry, exp and log, by argument reduction and series. The only calls to libm are those
 * whose results are the same on every platform, such as fmod, frexp, ldexp and sqrt. */
#include "math/trig.h"

static int nearest_int(double x) {
    return (int)(x + copysign(0.5, x));
}

ak_angle ak_sincos_reduced(double x) {
    /* pi/2 is split into parts of 30 bits, so that each part times a count of quarter turns is
     * exact. */
    static const double quarter[] = {0x1.921fb54000000p+0, 0x1.10b4611800000p-30,
                                     0x1.313198a2e0370p-61};
    static const double largest = 8e6; /* radians: under 2^23 quarter turns */
    if (!isfinite(x)) return (ak_angle){NAN, NAN};
    if (fabs(x) > largest) x = fmod(x, 2 * AK_PI);
    int n = nearest_int(x * (2 / AK_PI));
    ak_angle a = ak_sincos_small(x - n * quarter[0] - n * quarter[1] - n * quarter[2]);
    const double sines[] = {a.sin, a.cos, -a.sin, -a.cos};
    return (ak_angle){sines[(unsigned)n % 4], sines[((unsigned)n + 1) % 4]};
}

/* For 0 <= x <= 1: atan x = atan c + atan((x - c) / (1 + x c)), with c the nearest eighth. */
static double atan_to_one(double x) {
    static const double eighths[] = {0.0,
                                     0.12435499454676144,
                                     0.24497866312686414,
                                     0.35877067027057225,
                                     0.4636476090008061,
                                     0.5585993153435624,
                                     0.6435011087932844,
                                     0.7188299996216245,
                                     0.7853981633974483};
    int k = nearest_int(x * 8);
    double c = k / 8.0, r = k == 0 ? x : (x - c) / (1 + x * c);
    double r2 = r * r, r4 = r2 * r2;
    double series = (-1.0 / 3 + r2 * (1.0 / 5)) +
                    r4 * ((-1.0 / 7 + r2 * (1.0 / 9)) + r4 * (-1.0 / 11 + r2 * (1.0 / 13)));
    return eighths[k] + (r + r * r2 * series);
}

double ak_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double rise = fabs(y), run = fabs(x), angle = rise == 0 ? 0 : AK_PI / 4;
    if (rise < run) angle = atan_to_one(rise / run);
    if (rise > run) angle = AK_PI / 2 - atan_to_one(run / rise);
    return copysign(x < 0 ? AK_PI - angle : angle, y);
}

double ak_asin(double x) {
    return ak_atan2(x, sqrt((1 - x) * (1 + x)));
}

double ak_acos(double x) {
    return ak_atan2(sqrt((1 - x) * (1 + x)), x);
}

double ak_exp(double x) {
    static const double ln2[] = {0x1.62e42fe800000p-1, 0x1.e8e7bcd5e4f1ep-31};
    static const double beyond_doubles = 800;
    if (isnan(x)) return x;
    x = ak_clamp(x, -beyond_doubles, beyond_doubles);
    int n = nearest_int(x * (1 / AK_LN2));
    double r = x - n * ln2[0] - n * ln2[1];
    double r2 = r * r, r4 = r2 * r2;
    double low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
    double middle = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
    double high =
        (1.0 / 3628800 + r * (1.0 / 39916800)) + r2 * (1.0 / 479001600 + r * (1.0 / 6227020800));
    return ldexp(1 + (r + r2 * (low + r4 * (middle + r4 * high))), n);
}

/* log m = 2 atanh((m - 1) / (m + 1)), for m between the square roots of 1/2 and 2. */
double ak_log(double x) {
    if (!(x > 0)) return x == 0 ? -INFINITY : NAN;
    if (isinf(x)) return x;
    int exponent = 0;
    double m = frexp(x, &exponent);
    if (m * m < 0.5) {
        m *= 2;
        exponent--;
    }
    double r = (m - 1) / (m + 1), sum = 0;
    for (int k = 21; k > 0; k -= 2) sum = sum * r * r + 1.0 / k;
    return exponent * AK_LN2 + 2 * r * sum;
}
