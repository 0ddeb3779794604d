/* The settings of a ring duel: those that the call gave, and the rest inferred from the traces. */
#include "cli/rules.h"

#include <math.h>
#include <stdlib.h>

/* Inference aims at the proportions of Doom, Robocode and a kart racer, where a shot is somewhat
 * faster than a running player and flies for about 0.6 s over some 16 radii. */
static const double running_quantile = 0.9; /* Above standing about, and below respawns. */
static const double shot_per_running_speed = 1.5;
static const double jump_per_running_speed = 4;
static const double flight_seconds = 0.6;
static const double radii_per_distance = 16;

static const double jump_per_max_speed = 3; /* As for aim_target_def. */
static const double lives_per_flight = 3;

/* These keep a mistyped flag, or a trace in microseconds, from taking hours. */
static const double max_shots = 5e6, max_steps_flown = 2e9;

static double step_speed(const trace_row *row) {
    aim_vec3 a = row[0].position, b = row[1].position;
    double x = b.x - a.x, y = b.y - a.y, z = b.z - a.z;
    return fmin(sqrt(x * x + y * y + z * z) / (row[1].time - row[0].time), AIM_HUGE);
}

static double duration(const trace *recording) {
    return recording->rows[recording->count - 1].time - recording->rows[0].time;
}

/* 0 if the target never moves. */
static double running_speed(const input_list *traces) {
    size_t steps = 0, moving = 0;
    for (size_t i = 0; i < traces->count; i++) steps += traces->items[i].recording.count;
    double *speeds = cli_allocate(steps, sizeof *speeds);
    for (size_t i = 0; i < traces->count; i++) {
        const trace *recording = &traces->items[i].recording;
        for (size_t row = 0; row + 1 < recording->count; row++) {
            speeds[moving] = step_speed(&recording->rows[row]);
            if (speeds[moving] > 0) moving++;
        }
    }
    double speed = moving > 0 ? cli_quantile(speeds, moving, running_quantile) : 0;
    free(speeds);
    return speed;
}

/* Two digits are easy to type back in, and claim no more than is known. */
static void infer(rule *number, double value) {
    if (number->value > 0 || value <= 0) return;
    number->value = cli_round_to_digits(fmin(value, AIM_HUGE), 2);
    number->inferred = true;
}

static bool needs_speed(const aim_weapon *w) {
    return !w->hitscan && w->flight_time + w->apex + w->ground_speed + w->thrust == 0;
}

static bool is_complete(const rules *duel) {
    const rule *n = duel->numbers;
    return n[RULE_DISTANCE].value > 0 && n[RULE_RADIUS].value > 0 &&
           (n[RULE_SPEED].value > 0 || !needs_speed(&duel->weapon));
}

static void infer_the_rest(rules *duel, const input_list *traces) {
    rule *distance = &duel->numbers[RULE_DISTANCE], *speed = &duel->numbers[RULE_SPEED];
    rule *radius = &duel->numbers[RULE_RADIUS];
    double running = running_speed(traces), fair_speed = running * shot_per_running_speed;
    bool by_speed = needs_speed(&duel->weapon);

    if (by_speed) infer(speed, fair_speed);
    infer(distance, radius->value * radii_per_distance);
    infer(distance, (by_speed ? speed->value : fair_speed) * flight_seconds);
    infer(radius, distance->value / radii_per_distance);
    if (by_speed) infer(speed, distance->value / flight_seconds);
    infer(&duel->numbers[RULE_TELEPORT_SPEED], running * jump_per_running_speed);
}

/* Seconds that a shot takes to reach a target that stands still. */
static double still_flight_time(const aim_weapon *weapon, double distance) {
    aim_vec3 g = weapon->gravity;
    double at_launch_speed = weapon->speed > 0 ? distance / weapon->speed : 0;
    if (weapon->speed > 0 && weapon->thrust == 0 && g.x == 0 && g.y == 0 && g.z == 0)
        return at_launch_speed;
    aim_problem problem = aim_default_problem();
    problem.weapon = *weapon;
    problem.target.position.x = distance;
    aim_shot shot = aim_intercept(&problem);
    if (shot.status == AIM_EXPIRES) return weapon->lifetime;
    return shot.status == AIM_OK ? shot.flight_time : fmax(shot.flight_time, at_launch_speed);
}

/* The solver's lifetime stays long unless it was given, so that a far intercept is still led. */
static bool settle_weapon(rules *duel) {
    aim_weapon *weapon = &duel->weapon;
    bool lifetime_given = weapon->lifetime > 0;
    if (!lifetime_given) weapon->lifetime = aim_default_weapon().lifetime;
    weapon->speed = duel->numbers[RULE_SPEED].value;
    const char *fault = aim_weapon_error(weapon);
    if (weapon->step > 0 && weapon->integrator == AIM_EXACT) fault = "--step needs --integrator";
    if (fault) {
        cli_complain("the weapon's flags do not go together: %s", fault);
        return false;
    }
    double life = lives_per_flight * still_flight_time(weapon, duel->numbers[RULE_DISTANCE].value);
    if (!lifetime_given) weapon->lifetime = fmin(fmax(weapon->lifetime, life), AIM_HUGE);
    duel->life = fmin(life, weapon->lifetime);
    return true;
}

static bool check_length(const rules *duel, const input *item) {
    double seconds = duration(&item->recording), shots = rules_most_shots(duel, &item->recording);
    double share = (duel->weapon.windup + duel->life) / seconds;
    double steps_flown = share > 1 ? 0 : shots * share * (double)item->recording.count;
    if (shots > max_shots) {
        cli_complain("%s lasts %g s, which takes %.3g shots, and the limit is %.0f; raise "
                     "--interval, or check that t is in seconds",
                     item->path, seconds, shots, max_shots);
    } else if (steps_flown > max_steps_flown) {
        cli_complain("%s: the shots would fly through %.3g rows between them, and the limit is "
                     "%.0e; raise --interval or --speed",
                     item->path, steps_flown, max_steps_flown);
    }
    return shots <= max_shots && steps_flown <= max_steps_flown;
}

cli_exit rules_settle(rules *out, const options *call, const input_list *traces) {
    double jump = call->teleport_speed;
    if (jump == 0) jump = jump_per_max_speed * call->max_speed;
    *out = (rules){.call = call,
                   .weapon = call->weapon,
                   .numbers = {
                       [RULE_DISTANCE] = {"distance", "distance", call->distance, false},
                       [RULE_SPEED] = {"speed", "speed", call->weapon.speed, false},
                       [RULE_RADIUS] = {"radius", "radius", call->radius, false},
                       [RULE_TELEPORT_SPEED] = {"teleport-speed", "teleport_speed", jump, false},
                   }};
    if (!is_complete(out)) infer_the_rest(out, traces);
    if (!is_complete(out)) {
        cli_complain("the target never moves, so its scale is unknown; give --distance");
        return CLI_WRONG_CALL;
    }
    if (!settle_weapon(out)) return CLI_WRONG_CALL;
    for (size_t i = 0; i < traces->count; i++)
        if (!check_length(out, &traces->items[i])) return CLI_FAULT;
    return CLI_OK;
}

bool rules_print_inferred(FILE *out, const rules *duel) {
    bool any = false;
    for (const rule *number = duel->numbers; number < duel->numbers + RULE_COUNT; number++) {
        if (!number->inferred) continue;
        fprintf(out, "%s --%s=%g", any ? "" : "Not given, so inferred:", number->flag,
                number->value);
        any = true;
    }
    if (any) fputc('\n', out);
    return any;
}

bool rules_is_jump(const rules *duel, const trace_row *row) {
    double limit = duel->numbers[RULE_TELEPORT_SPEED].value;
    return limit > 0 && step_speed(row) > limit;
}

double rules_most_shots(const rules *duel, const trace *recording) {
    return (floor(duration(recording) / duel->call->interval) + 2) * duel->call->pellets;
}
