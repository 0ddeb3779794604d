/* Measures aimkit through its public header. Usage: bench [SECTION...] */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench/bench.h"

static int times_over, counts_over;

double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double draw(double low, double high) {
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(seed >> 11) * 0x1p-53;
}

double in_floors(batch work, void *user) {
    double best = INFINITY, floor = INFINITY;
    for (double end = nanoseconds() + 3e8; nanoseconds() < end;) {
        best = fmin(best, work(user));
        floor = fmin(floor, floor_batch(NULL));
    }
    return best / floor;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *values, int count, double share) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[(int)(share * (count - 1) + 0.5)];
}

static bool print_row(const char *what, double value, const char *unit, double limit,
                      bool limited) {
    printf("%-58s %9.*f %-7s", what, value < 100 ? 2 : 0, value, unit);
    if (limited) printf(" at most %g%s", limit, value > limit ? "  OVER" : "");
    printf("\n");
    fflush(stdout);
    return limited && value > limit;
}

void report_time(const char *what, double value, const char *unit, double limit) {
    times_over += print_row(what, value, unit, limit, limit > 0);
}

void report_count(const char *what, double value, const char *unit, double limit) {
    counts_over += print_row(what, value, unit, limit, true);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } sections[] = {{"solvers", bench_solvers},     {"baselines", bench_baselines},
                    {"calls", bench_calls},         {"attacks", bench_attacks},
                    {"frames", bench_frames},       {"army", bench_army},
                    {"recording", bench_recording}, {"memory", bench_memory},
                    {"runaways", bench_runaways}};
    double floor = INFINITY;
    for (int i = 0; i < 500; i++) floor = fmin(floor, floor_batch(NULL));
    report_time("The floor: a protected call to an empty Lua function", floor, "ns", 0);
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        bool wanted = argc == 1;
        for (int n = 1; n < argc; n++) wanted |= strcmp(argv[n], sections[i].name) == 0;
        if (!wanted) continue;
        printf("\n");
        sections[i].run();
    }
    printf("\n%d times and %d counts are over their targets.\n", times_over, counts_over);
    return counts_over > 0;
}
