/* The autopilots. Each picks a direction to go in; none draws random numbers, so runs repeat. */
#include "sim.h"

#define LOOK_AHEAD 70.   /* Room to turn round in, when steering. */
#define KEEP_OFF 45.     /* From the edge, where the turrets stand. */
#define CIRCLE_RATE 2.4  /* Radians a second: a circle of six or seven radii. */
#define ZIG_ANGLE 0.9    /* Radians to either side of the course. */
#define ZIG_STEPS 29     /* On each leg; a prime, so that no weapon fires in time with it. */
#define REACTION 0.2     /* Seconds before the dodger notices a shot: about a person's. */
#define FORESIGHT 0.6    /* Seconds that it looks ahead. */
#define SAFE_GAP 30.     /* The clear air that it wants. */
#define DODGE_CHOICES 16 /* Directions that it weighs. */

static bool way_is_open(const Sim *sim, double direction) {
    const Walls *walls = &sim->scene.walls;
    Vec from = sim->player.position, to = plus(from, polar(direction, LOOK_AHEAD));
    bool inside = field_holds(to, KEEP_OFF) || length(to) < length(from) - LOOK_AHEAD / 2;
    Vec side = polar(direction + PI / 2, PLAYER_RADIUS * 0.9);
    return inside && field_cast(walls, from, to) >= 1 &&
           field_cast(walls, plus(from, side), plus(to, side)) >= 1 &&
           field_cast(walls, minus(from, side), minus(to, side)) >= 1;
}

/* Keeps to the course, bouncing off whatever is in the way. */
static double run_straight(Sim *sim) {
    double course = sim->player.course;
    const double bounces[] = {course, PI - course, -course, course + PI, course + PI / 2};
    for (int i = 0; i < COUNT(bounces); i++)
        if (way_is_open(sim, bounces[i])) return sim->player.course = remainder(bounces[i], 2 * PI);
    return course;
}

/* The same, but bending slowly, so as to visit the whole field. */
static double roam(Sim *sim) {
    sim->player.course += 0.25 * STEP;
    return run_straight(sim);
}

static double run_circles(Sim *sim) {
    return sim->player.heading + CIRCLE_RATE * STEP;
}

static double zigzag(Sim *sim) {
    return roam(sim) + (sim->step / ZIG_STEPS % 2 ? ZIG_ANGLE : -ZIG_ANGLE);
}

/* How far the shots in the air would cut into the safe gap, going this way. */
static double danger(const Sim *sim, double direction) {
    Vec from = sim->player.position, to = plus(from, polar(direction, PLAYER_SPEED * FORESIGHT));
    double sum = way_is_open(sim, direction) ? 0 : SAFE_GAP;
    for (int i = 0; i < MAX_SHOTS && i <= sim->last_serial; i++) {
        const Shot *shot = &sim->shots[i];
        double age = sim_time(sim) - shot->fired_at;
        if (!shot->flying || shot->verdict != SHOT_OPEN || age < REACTION) continue;
        const aim_weapon *weapon = &shot->weapon->physics;
        aim_pass pass = aim_shot_pass(weapon, &shot->aim, age, from, age + FORESIGHT, to);
        sum += fmax(PLAYER_RADIUS + weapon->radius + SAFE_GAP - pass.distance, 0);
    }
    return sum;
}

static double dodge(Sim *sim) {
    double course = roam(sim), best = course, least = INFINITY;
    for (int i = 0; i < DODGE_CHOICES; i++) {
        double direction = course + 2 * PI * i / DODGE_CHOICES;
        /* A small price on swerving stops it from dithering between equal ways out. */
        double swerve = fabs(remainder(direction - sim->player.heading, 2 * PI));
        double cost = danger(sim, direction) + 2 * swerve;
        if (cost < least) best = direction;
        least = fmin(least, cost);
    }
    return sim->player.course = best;
}

static double (*const PILOTS[PILOT_COUNT])(Sim *) = {
    [PILOT_STRAIGHT] = run_straight,
    [PILOT_CIRCLE] = run_circles,
    [PILOT_ZIGZAG] = zigzag,
    [PILOT_DODGE] = dodge,
};

Vec pilot_stick(Sim *sim) {
    double direction = PILOTS[sim->player.pilot](sim);
    if (sim->player.movement == MOVE_STRAFE) return polar(direction, 1);
    double turn = remainder(direction - sim->player.heading, 2 * PI);
    return xy(clamp(-turn / (PLAYER_TURN_RATE * STEP), -1, 1), 1);
}
