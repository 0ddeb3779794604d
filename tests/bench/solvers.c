/* The cost of the solvers, beside the ways that games usually write a lead. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

#include "bench/bench.h"

enum { PROBLEMS = 256, REPEATS = 20 };

static aim_problem problems[PROBLEMS];
static volatile double sink; /* Results go here, so that the compiler keeps the work. */

/* ---- aimkit's solvers ---- */

static double straight_batch(void *unused) {
    (void)unused;
    aim_vec3 velocity = {0, 0, 0};
    double sum = 0, start = nanoseconds();
    for (unsigned i = 0; i < REPEATS * PROBLEMS; i++) {
        const aim_problem *p = &problems[i % PROBLEMS];
        sum += aim_intercept_straight(&p->from, p->weapon.speed, &p->target.position,
                                      &p->target.velocity, &velocity);
    }
    sink = sum + velocity.x;
    return (nanoseconds() - start) / (REPEATS * PROBLEMS);
}

static double intercept_batch(void *unused) {
    (void)unused;
    double sum = 0, start = nanoseconds();
    for (unsigned i = 0; i < REPEATS * PROBLEMS; i++)
        sum += aim_intercept(&problems[i % PROBLEMS]).flight_time;
    sink = sum;
    return (nanoseconds() - start) / (REPEATS * PROBLEMS);
}

void bench_solvers(void) {
    for (int i = 0; i < PROBLEMS; i++) problems[i] = usual_problem();
    report("aim_intercept_straight", in_floors(straight_batch, NULL), "floors");
    report("aim_intercept, turning target", in_floors(intercept_batch, NULL), "floors");
    for (int i = 0; i < PROBLEMS; i++) problems[i].target.turn_rate = 0;
    report("aim_intercept, straight line", in_floors(intercept_batch, NULL), "floors");
    for (int i = 0; i < PROBLEMS; i++) problems[i].weapon.gravity.z = -300;
    report("aim_intercept, gravity", in_floors(intercept_batch, NULL), "floors");
}

/* ---- The usual ways, on the same targets ---- */

static const char baseline_source[] =
    "local V = {} V.__index = V\n"
    "local function vec(x, y, z) return setmetatable({x = x, y = y, z = z}, V) end\n"
    "function V.__add(a, b) return vec(a.x + b.x, a.y + b.y, a.z + b.z) end\n"
    "function V.__sub(a, b) return vec(a.x - b.x, a.y - b.y, a.z - b.z) end\n"
    "function V.__mul(a, k) return vec(a.x * k, a.y * k, a.z * k) end\n"
    "function V.dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end\n"
    "local sqrt = math.sqrt\n"
    "local function tables(x, y, z, vx, vy, vz, speed)\n"
    "  local offset, velocity = vec(x, y, z) - vec(0, 0, 0), vec(vx, vy, vz)\n"
    "  local a, b, c = velocity:dot(velocity) - speed * speed, offset:dot(velocity), "
    "offset:dot(offset)\n"
    "  local time = c / (sqrt(b * b - a * c) - b)\n"
    "  local launch = (offset + velocity * time) * (1 / time)\n"
    "  return launch.x, launch.y, launch.z\n"
    "end\n"
    "local function scalars(x, y, z, vx, vy, vz, speed)\n"
    "  local a, b, c = vx * vx + vy * vy + vz * vz - speed * speed, x * vx + y * vy + z * vz, x * "
    "x + y * y + z * z\n"
    "  local rate = (sqrt(b * b - a * c) - b) / c\n"
    "  return x * rate + vx, y * rate + vy, z * rate + vz\n"
    "end\n"
    "return tables, scalars";

enum { TABLES = 1, SCALARS, CALLS = 8 * PROBLEMS, ITERATIONS = 3 };

static lua_State *plain_lua(void) {
    static lua_State *L;
    if (L) return L;
    L = luaL_newstate();
    luaL_openlibs(L);
    if (luaL_dostring(L, baseline_source)) exit(2);
    return L;
}

static double lua_lead_batch(void *function) {
    lua_State *L = plain_lua();
    double start = nanoseconds();
    for (unsigned i = 0; i < CALLS; i++) {
        const aim_problem *p = &problems[i % PROBLEMS];
        const aim_vec3 at = p->target.position, v = p->target.velocity;
        const double arguments[] = {at.x, at.y, at.z, v.x, v.y, v.z, p->weapon.speed};
        lua_pushvalue(L, *(int *)function);
        for (int n = 0; n < 7; n++) lua_pushnumber(L, arguments[n]);
        if (lua_pcall(L, 7, 3, 0)) exit(2);
        sink = lua_tonumber(L, -3) + lua_tonumber(L, -2) + lua_tonumber(L, -1);
        lua_pop(L, 3);
    }
    return (nanoseconds() - start) / CALLS;
}

/* Aims where the target will be after distance / speed seconds, and repeats from that point. */
static aim_vec3 iterated_lead(const aim_problem *p) {
    const aim_vec3 from = p->target.position, v = p->target.velocity;
    aim_vec3 at = from;
    for (int i = 0; i < ITERATIONS; i++) {
        double t = sqrt(at.x * at.x + at.y * at.y + at.z * at.z) / p->weapon.speed;
        at = (aim_vec3){from.x + v.x * t, from.y + v.y * t, from.z + v.z * t};
    }
    return at;
}

static double iterated_batch(void *unused) {
    (void)unused;
    double start = nanoseconds();
    for (unsigned i = 0; i < CALLS; i++) sink = iterated_lead(&problems[i % PROBLEMS]).x;
    return (nanoseconds() - start) / CALLS;
}

void bench_baselines(void) {
    double worst = 0;
    for (int i = 0; i < PROBLEMS; i++) {
        problems[i] = usual_problem();
        problems[i].target.turn_rate = 0;
        aim_vec3 near = iterated_lead(&problems[i]), exact = aim_intercept(&problems[i]).point;
        worst = fmax(worst, hypot(near.x - exact.x, near.y - exact.y) / hypot(exact.x, exact.y));
    }
    int tables = TABLES, scalars = SCALARS;
    report("Baseline: a straight lead in Lua, with table vectors",
           in_floors(lua_lead_batch, &tables), "floors");
    report("Baseline: the same with scalars", in_floors(lua_lead_batch, &scalars), "floors");
    report("Baseline: distance / speed three times over, in C", in_floors(iterated_batch, NULL),
           "floors");
    report("  its worst error, as a share of the range", 100 * worst, "%");
}
