/* Settles a duel's numbers, infers those that were not given, and finds the teleports in a trace.
 */
#include "playtest/duel.h"

#include <math.h>
#include <stdlib.h>

#include "math/vec.h"
#include "playtest/score.h"

/* The inferred numbers have the proportions of Doom, Robocode and a kart racer. In those games a
 * shot is somewhat faster than a running player, and flies for about 0.6 s over some 16 radii. */
static const double shot_per_running_speed = 1.5;
static const double teleport_per_running_speed = 4;
static const double flight_seconds = 0.6;
static const double radii_per_distance = 16;

/* The running speed is this quantile of the speeds of a trace's steps, which is above the speeds of
 * shuffling about and below those of respawns. */
static const double running_quantile = 0.9;

/* A shot can hit for this many times as long as it would take to reach a still target. */
static const double lives_per_flight = 3;

/* These limits keep a mistyped number, or a trace in microseconds, from taking hours to play. */
static const double max_shots = 5e6, max_steps_flown = 2e9;

/* A step goes from a row to the row after it. */
static double step_seconds(const trace_row *row) {
    return row[1].time - row[0].time;
}

static double step_speed(const trace_row *row) {
    return fmin(ak_distance(row[0].position, row[1].position) / step_seconds(row), AIM_HUGE);
}

/* ---- Inferring the numbers ---- */

duel_setup duel_default_setup(void) {
    duel_setup duel = {.interval = 0.25, .pellets = 1, .weapon = aim_default_weapon()};
    duel.weapon.speed = duel.weapon.lifetime = 0;
    return duel;
}

/* Sets *speed to 0 if the target never moves. Returns false if memory runs out. */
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

/* Sets a number that is still 0. It is rounded to two digits, which are easy to type back in as a
 * flag and claim no more than is known. */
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
    infer(&duel->teleport_speed, running * teleport_per_running_speed);

    duel->inferred.distance = duel->distance != given.distance;
    duel->inferred.speed = *speed != given.weapon.speed;
    duel->inferred.radius = duel->radius != given.radius;
    duel->inferred.teleport_speed = duel->teleport_speed != given.teleport_speed;
}

/* The seconds that a shot takes to reach a target that stands still. */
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

/* Unless the user gave a lifetime, the weapon's stays longer than the duel's `life`, so that the
 * solver still leads a target whose intercept is far off. */
static bool settle_weapon(duel_setup *duel, message_text *why) {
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

/* A shot that steers may come round again, so it has the whole of any lifetime that was chosen. */
double duel_life_of(const duel_setup *duel, const aim_weapon *weapon, const aim_shot *shot) {
    bool steers = shot->kind & AIM_SHOT_STEERS;
    if (steers && weapon->lifetime < aim_default_weapon().lifetime) return weapon->lifetime;
    double flight = still_flight_time(weapon, duel->distance);
    /* shot:arrive() and shot:speed() launch a shot at a speed of their own. */
    if (weapon->speed > 0 && fabs(shot->speed - weapon->speed) > 1e-9 * weapon->speed &&
        shot->status == AIM_OK)
        flight = fmax(flight, shot->flight_time / 2);
    return fmin(lives_per_flight * flight, weapon->lifetime);
}

setup_status duel_settle(duel_setup *duel, const trace *traces, size_t count, message_text *why) {
    duel->allows_stairs = duel->teleport_speed == 0 && !duel->flies;
    if (duel->teleport_speed == 0) duel->teleport_speed = TELEPORT_PER_MAX_SPEED * duel->max_speed;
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

/* ---- Refusing a duel that would take too long ---- */

double duel_most_volleys(const duel_setup *duel, const trace *movement) {
    return floor(trace_seconds(movement) / duel->interval) + 2;
}

bool duel_shots_fit(const duel_setup *duel, const trace *movement, double shots, const char *remedy,
                    message_text *why) {
    double seconds = trace_seconds(movement);
    double share = (duel->weapon.windup + duel->life) / seconds;
    double steps_flown = share > 1 ? 0 : shots * share * (double)movement->count;
    if (shots > max_shots)
        return fail(why,
                    "it lasts %g s, which takes %.3g shots, and the limit is %.0f; %s, or check "
                    "that t is in seconds, and give --time-unit if it is not",
                    seconds, shots, max_shots, remedy);
    return steps_flown <= max_steps_flown ||
           fail(why,
                "the shots would fly through %.3g rows between them, and the limit is "
                "%.0e; %s or the speed",
                steps_flown, max_steps_flown, remedy);
}

bool duel_fits(const duel_setup *duel, const trace *movement, message_text *why) {
    double shots = duel_most_volleys(duel, movement) * duel->pellets;
    return duel_shots_fit(duel, movement, shots, "raise the interval", why);
}

/* ---- Gaps and teleports ---- */

/* A long step is a gap only if most of the steps near it are far shorter, so that a trace which is
 * sparse throughout has no gaps. */
bool duel_is_gap(const trace *movement, size_t row) {
    /* Like the tracker's, a gap is over half a second long, and over five ordinary steps. */
    static const double shortest = 0.5, steps = 5;
    static const size_t reach = 8; /* How many steps to compare with, on each side. */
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

/* How far the target may rise or fall in this step without that counting toward its speed. As in a
 * world, the allowance is a stair, plus as far as the target would fall at its previous rate. */
static double climb_allowed(const duel_setup *duel, const trace *movement, size_t row) {
    static const double stair_seconds = 0.05;
    const trace_row *from = &movement->rows[row];
    double drop = row > 0 ? fmax(from[-1].position.z - from->position.z, 0) : 0;
    double fall = row > 0 ? drop * step_seconds(from) / step_seconds(from - 1) : 0;
    return fmax(STAIR_RADII * duel->radius, stair_seconds * duel->teleport_speed) + fall;
}

bool duel_is_teleport(const duel_setup *duel, const trace *movement, size_t row) {
    if (duel_is_gap(movement, row)) return true;
    trace_row step[] = {movement->rows[row], movement->rows[row + 1]};
    if (duel->teleport_speed <= 0 || step_speed(step) <= duel->teleport_speed) return false;
    if (!duel->allows_stairs) return true;
    double rise = fabs(step[1].position.z - step[0].position.z);
    step[0].position.z = 0;
    step[1].position.z = fmax(rise - climb_allowed(duel, movement, row), 0);
    return step_speed(step) > duel->teleport_speed;
}
