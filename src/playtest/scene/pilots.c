/* The autopilots. Each picks a direction to go in; none draws random numbers, so runs repeat. */
#include "playtest/scene/pilots.h"

#define LOOK_AHEAD 70.   /* Room to turn round in, when steering. */
#define KEEP_OFF 45.     /* From the edge, where the turrets stand. */
#define CIRCLE_RATE 2.4  /* Radians a second: a circle of six or seven radii. */
#define ZIG_ANGLE 0.9    /* Radians to either side of the course. */
#define ZIG_STEPS 29     /* On each leg; a prime, so that no weapon fires in time with it. */
#define REACTION 0.2     /* Seconds before the dodger notices a shot: about a person's. */
#define FORESIGHT 0.6    /* Seconds that it looks ahead. */
#define SAFE_GAP 30.     /* The clear air that it wants. */
#define DODGE_CHOICES 16 /* Directions that it weighs. */

typedef struct Run {
    Player *player;
    const Shots *shots;
    const Moment *now;
} Run;

static bool way_is_open(const Run *run, double direction) {
    const Walls *walls = run->now->walls;
    Vec from = run->player->position, to = plus(from, polar(direction, LOOK_AHEAD));
    bool inside = field_holds(to, KEEP_OFF) || length(to) < length(from) - LOOK_AHEAD / 2;
    Vec side = polar(direction + PI / 2, PLAYER_RADIUS * 0.9);
    return inside && field_cast(walls, from, to) >= 1 &&
           field_cast(walls, plus(from, side), plus(to, side)) >= 1 &&
           field_cast(walls, minus(from, side), minus(to, side)) >= 1;
}

/* Keeps to the course, bouncing off whatever is in the way. */
static double run_straight(Run *run) {
    double course = run->player->course;
    const double bounces[] = {course, PI - course, -course, course + PI, course + PI / 2};
    for (int i = 0; i < COUNT(bounces); i++)
        if (way_is_open(run, bounces[i]))
            return run->player->course = remainder(bounces[i], 2 * PI);
    return course;
}

/* The same, but bending slowly, so as to visit the whole field. */
static double roam(Run *run) {
    run->player->course += 0.25 * STEP;
    return run_straight(run);
}

static double run_circles(Run *run) {
    return run->player->heading + CIRCLE_RATE * STEP;
}

static double zigzag(Run *run) {
    return roam(run) + (run->now->step / ZIG_STEPS % 2 ? ZIG_ANGLE : -ZIG_ANGLE);
}

/* How far the shots in the air would cut into the safe gap, going this way. */
static double danger(const Run *run, double direction) {
    Vec from = run->player->position, to = plus(from, polar(direction, PLAYER_SPEED * FORESIGHT));
    double sum = way_is_open(run, direction) ? 0 : SAFE_GAP;
    for (int i = 0; i < shots_used(run->shots); i++) {
        const Shot *shot = &run->shots->at[i];
        double age = run->now->time - shot->fired_at;
        if (!shot->flying || shot->outcome != SHOT_OPEN || age < REACTION) continue;
        const aim_weapon *weapon = &shot->weapon->physics;
        aim_pass pass = aim_shot_pass(weapon, &shot->aim, age, from, age + FORESIGHT, to);
        sum += fmax(PLAYER_RADIUS + weapon->radius + SAFE_GAP - pass.distance, 0);
    }
    return sum;
}

static double dodge(Run *run) {
    double course = roam(run), best = course, least = INFINITY;
    for (int i = 0; i < DODGE_CHOICES; i++) {
        double direction = course + 2 * PI * i / DODGE_CHOICES;
        /* A small price on swerving stops it from dithering between equal ways out. */
        double swerve = fabs(remainder(direction - run->player->heading, 2 * PI));
        double cost = danger(run, direction) + 2 * swerve;
        if (cost < least) best = direction;
        least = fmin(least, cost);
    }
    return run->player->course = best;
}

static double (*const PILOTS[PILOT_COUNT])(Run *) = {
    [PILOT_STRAIGHT] = run_straight,
    [PILOT_CIRCLE] = run_circles,
    [PILOT_ZIGZAG] = zigzag,
    [PILOT_DODGE] = dodge,
};

Vec pilot_stick(Player *player, const Shots *shots, const Moment *now) {
    double direction = PILOTS[player->pilot](&(Run){player, shots, now});
    if (player->movement == MOVE_STRAFE) return polar(direction, 1);
    double turn = remainder(direction - player->heading, 2 * PI);
    return xy(clamp(-turn / (PLAYER_TURN_RATE * STEP), -1, 1), 1);
}
