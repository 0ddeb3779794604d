/* Measures aimkit through its public header, and prints a row for each figure.
 * Usage: bench SECTION. With no section, it lists them. */
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench/bench.h"

double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double floor_batch(void *unused) {
    enum { CALLS = 8192 };
    static lua_State *L;
    (void)unused;
    if (!L && (!(L = luaL_newstate()) || luaL_dostring(L, "return function() end"))) exit(2);
    double start = nanoseconds();
    for (int i = 0; i < CALLS; i++) {
        lua_pushvalue(L, 1);
        lua_pcall(L, 0, 0, 0);
    }
    return (nanoseconds() - start) / CALLS;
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

void report(const char *name, double value, const char *unit) {
    printf("%s\t%g\t%s\n", name, value, unit);
}

static void bench_floor(void) {
    double floor = INFINITY;
    for (int i = 0; i < 500; i++) floor = fmin(floor, floor_batch(NULL));
    report("A floor: a protected call to an empty Lua function", floor, "ns");
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } sections[] = {
        {"floor", bench_floor},   {"solvers", bench_solvers},     {"baselines", bench_baselines},
        {"calls", bench_calls},   {"lone_shot", bench_lone_shot}, {"recording", bench_recording},
        {"frames", bench_frames}, {"army", bench_army},           {"homing", bench_homing},
        {"growth", bench_growth}, {"memory", bench_memory},       {"runaways", bench_runaways}};
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++) {
        if (argc == 1) puts(sections[i].name);
        if (argc == 1 || strcmp(argv[1], sections[i].name) != 0) continue;
        sections[i].run();
        return 0;
    }
    if (argc > 1) fprintf(stderr, "bench: there is no section '%s'\n", argv[1]);
    return argc > 1;
}
