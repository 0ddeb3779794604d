/* The numbers of a ring duel: those that were given, and the rest inferred from the traces. */
#include "playtest/duel/setup.h"

#include <math.h>
#include <stdlib.h>

#include "math/vec.h"
#include "playtest/numbers.h"

/* Inference aims at the proportions of Doom, Robocode and a kart racer, where a shot is somewhat
 * faster than a running player and flies for about 0.6 s over some 16 radii. */
static const double running_quantile = 0.9; /* Above standing about, and below respawns. */
static const double shot_per_running_speed = 1.5;
static const double jump_per_running_speed = 4;
static const double flight_seconds = 0.6;
static const double radii_per_distance = 16;

static const double jump_per_max_speed = 3; /* As for aim_target_def. */
static const double lives_per_flight = 3;

/* These keep a mistyped number, or a trace in microseconds, from taking hours. */
static const double max_shots = 5e6, max_steps_flown = 2e9;

duel_setup duel_default_setup(void) {
    duel_setup duel = {.interval = 0.25, .pellets = 1, .weapon = aim_default_weapon()};
    duel.weapon.speed = duel.weapon.lifetime = 0;
    return duel;
}

static double step_seconds(const trace_row *row) {
    return row[1].time - row[0].time;
}

static double step_speed(const trace_row *row) {
    return fmin(ak_distance(row[0].position, row[1].position) / step_seconds(row), AIM_HUGE);
}

/* 0 if the target never moves. Returns false if memory runs out. */
static bool find_running_speed(const trace *traces, size_t count, double *speed) {
    size_t steps = 1, moving = 0;
    for (size_t i = 0; i < count; i++) steps += traces[i].count;
    double *speeds = calloc(steps, sizeof *speeds);
    if (!speeds) return false;
    for (const trace *movement = traces; movement < traces + count; movement++) {
        for (size_t row = 0; row + 1 < movement->count; row++) {
            speeds[moving] = step_speed(&movement->rows[row]);
            if (speeds[moving] > 0) moving++;
        }
    }
    *speed = moving > 0 ? quantile(speeds, moving, running_quantile) : 0;
    free(speeds);
    return true;
}

/* Two digits are easy to type back in, and claim no more than is known. */
static void infer(double *number, double value) {
    if (*number <= 0 && value > 0) *number = round_to_digits(fmin(value, AIM_HUGE), 2);
}

static bool needs_speed(const aim_weapon *w) {
    return !w->hitscan && w->flight_time + w->apex + w->ground_speed + w->thrust == 0;
}

static bool is_complete(const duel_setup *duel) {
    return duel->distance > 0 && duel->radius > 0 &&
           (duel->weapon.speed > 0 || !needs_speed(&duel->weapon));
}

static void infer_the_rest(duel_setup *duel, double running) {
    const duel_setup given = *duel;
    double *speed = &duel->weapon.speed, fair_speed = running * shot_per_running_speed;
    bool by_speed = needs_speed(&duel->weapon);

    if (by_speed) infer(speed, fair_speed);
    infer(&duel->distance, duel->radius * radii_per_distance);
    infer(&duel->distance, (by_speed ? *speed : fair_speed) * flight_seconds);
    infer(&duel->radius, duel->distance / radii_per_distance);
    if (by_speed) infer(speed, duel->distance / flight_seconds);
    infer(&duel->teleport_speed, running * jump_per_running_speed);

    duel->inferred.distance = duel->distance != given.distance;
    duel->inferred.speed = *speed != given.weapon.speed;
    duel->inferred.radius = duel->radius != given.radius;
    duel->inferred.teleport_speed = duel->teleport_speed != given.teleport_speed;
}

/* Seconds that a shot takes to reach a target that stands still. */
static double still_flight_time(const aim_weapon *weapon, double distance) {
    double at_launch_speed = weapon->speed > 0 ? distance / weapon->speed : 0;
    bool steady =
        weapon->thrust + weapon->drag + weapon->friction == 0 && ak_is_zero(weapon->gravity);
    if (weapon->speed > 0 && steady) return at_launch_speed;
    aim_problem problem = aim_default_problem();
    problem.weapon = *weapon;
    problem.target.position.x = distance;
    aim_shot shot = aim_intercept(&problem);
    if (shot.status == AIM_EXPIRES) return weapon->lifetime;
    return shot.status == AIM_OK ? shot.flight_time : fmax(shot.flight_time, at_launch_speed);
}

/* The solver's lifetime stays long unless it was given, so that a far intercept is still led. */
static bool settle_weapon(duel_setup *duel, Message *why) {
    aim_weapon *weapon = &duel->weapon;
    bool lifetime_given = weapon->lifetime > 0;
    if (!lifetime_given) weapon->lifetime = aim_default_weapon().lifetime;
    const char *fault = aim_weapon_error(weapon);
    if (fault) return fail(why, "%s", fault);
    double life = lives_per_flight * still_flight_time(weapon, duel->distance);
    if (!lifetime_given) weapon->lifetime = fmin(fmax(weapon->lifetime, life), AIM_HUGE);
    duel->life = fmin(life, weapon->lifetime);
    return true;
}

setup_status duel_settle(duel_setup *duel, const trace *traces, size_t count, Message *why) {
    duel->allows_stairs = duel->teleport_speed == 0 && !duel->flies;
    if (duel->teleport_speed == 0) duel->teleport_speed = jump_per_max_speed * duel->max_speed;
    if (!is_complete(duel)) {
        double running;
        if (!find_running_speed(traces, count, &running)) {
            fail(why, "out of memory");
            return SETUP_NO_MEMORY;
        }
        infer_the_rest(duel, running);
    }
    if (!is_complete(duel)) {
        fail(why, "the target never moves, so its scale is unknown");
        return SETUP_NO_SCALE;
    }
    return settle_weapon(duel, why) ? SETUP_OK : SETUP_BAD_WEAPON;
}

bool duel_shots_fit(const duel_setup *duel, const trace *movement, double shots, const char *remedy,
                    Message *why) {
    double seconds = trace_seconds(movement);
    double share = (duel->weapon.windup + duel->life) / seconds;
    double steps_flown = share > 1 ? 0 : shots * share * (double)movement->count;
    if (shots > max_shots)
        return fail(why,
                    "it lasts %g s, which takes %.3g shots, and the limit is %.0f; %s, or check "
                    "that t is in seconds",
                    seconds, shots, max_shots, remedy);
    return steps_flown <= max_steps_flown ||
           fail(why,
                "the shots would fly through %.3g rows between them, and the limit is "
                "%.0e; %s or the speed",
                steps_flown, max_steps_flown, remedy);
}

bool duel_fits(const duel_setup *duel, const trace *movement, Message *why) {
    return duel_shots_fit(duel, movement, duel_most_shots(duel, movement), "raise the interval",
                          why);
}

/* Most of the steps round about must be far shorter, so that a sparse trace has no gaps. */
bool duel_is_gap(const trace *movement, size_t row) {
    static const double shortest = 0.5 /* seconds */, steps = 5; /* As for the tracker. */
    static const size_t reach = 8;                               /* rows each way */
    double seconds = step_seconds(&movement->rows[row]);
    if (seconds <= shortest) return false;
    size_t others = 0, shorter = 0;
    for (size_t i = row > reach ? row - reach : 0; i <= row + reach && i + 1 < movement->count;
         i++) {
        others += i != row;
        shorter += steps * step_seconds(&movement->rows[i]) < seconds;
    }
    return 2 * shorter > others;
}

double duel_longest_step(const trace *movement) {
    double longest = 0;
    for (size_t row = 0; row + 1 < movement->count; row++)
        if (!duel_is_gap(movement, row))
            longest = fmax(longest, step_seconds(&movement->rows[row]));
    return longest;
}

/* A limit that comes from a running speed allows for a stair, and for as much as the target was
 * falling already, as a world's does. */
static double climb_allowed(const duel_setup *duel, const trace *movement, size_t row) {
    static const double stair_radii = 2, stair_seconds = 0.05;
    const trace_row *from = &movement->rows[row];
    double drop = row > 0 ? fmax(from[-1].position.z - from->position.z, 0) : 0;
    double fall = row > 0 ? drop * step_seconds(from) / step_seconds(from - 1) : 0;
    return fmax(stair_radii * duel->radius, stair_seconds * duel->teleport_speed) + fall;
}

bool duel_is_jump(const duel_setup *duel, const trace *movement, size_t row) {
    if (duel_is_gap(movement, row)) return true;
    trace_row step[] = {movement->rows[row], movement->rows[row + 1]};
    if (duel->teleport_speed <= 0 || step_speed(step) <= duel->teleport_speed) return false;
    if (!duel->allows_stairs) return true;
    double rise = fabs(step[1].position.z - step[0].position.z);
    step[0].position.z = 0;
    step[1].position.z = fmax(rise - climb_allowed(duel, movement, row), 0);
    return step_speed(step) > duel->teleport_speed;
}

double duel_most_shots(const duel_setup *duel, const trace *movement) {
    return (floor(trace_seconds(movement) / duel->interval) + 2) * duel->pellets;
}
