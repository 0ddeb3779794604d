/* The autopilots. Each picks a direction to go in; none draws random numbers, so runs repeat. */
#include "playtest/scene/pilots.h"

#define LOOK_AHEAD 70.          /* Room to turn round in, when steering. */
#define KEEP_OFF 45.            /* From the edge, where the turrets stand. */
#define CIRCLE_RATE 2.4         /* Radians a second: a circle of six or seven radii. */
#define ZIG_ANGLE 0.9           /* Radians to either side of the course. */
#define ZIG_STEPS 29            /* On each leg; a prime, so that no weapon fires in time with it. */
#define REACTION 0.2            /* Seconds before the dodger notices a shot: about a person's. */
#define FORESIGHT 0.6           /* Seconds that it looks ahead. */
#define SAFE_GAP 30.            /* The clear air that it wants. */
#define DODGE_CHOICES 16        /* Directions that it weighs. */
#define OPEN_SECONDS 3          /* The hider roams for this long... */
#define HIDDEN_SECONDS 6        /* ...and then takes cover for this long. */
#define HUG (PLAYER_RADIUS + 6) /* How far from a wall it keeps. */
#define EXPOSURE 1000.          /* The walk that it is worth to be out of one turret's sight. */

typedef struct Run {
    Body *body;
    const Shots *shots;
    const Moment *now;
    double throttle; /* A pilot lowers it from 1 to stop on a spot. */
} Run;

static bool way_is_open(const Run *run, double direction) {
    const Walls *walls = &run->now->scene->walls;
    Vec from = run->body->position, to = plus(from, polar(direction, LOOK_AHEAD));
    bool inside = field_holds(to, KEEP_OFF) || length(to) < length(from) - LOOK_AHEAD / 2;
    Vec side = polar(direction + PI / 2, PLAYER_RADIUS * 0.9);
    return inside && field_cast(walls, from, to) >= 1 &&
           field_cast(walls, plus(from, side), plus(to, side)) >= 1 &&
           field_cast(walls, minus(from, side), minus(to, side)) >= 1;
}

/* Keeps to the course, bouncing off whatever is in the way. */
static double run_straight(Run *run) {
    double course = run->body->course;
    const double bounces[] = {course, PI - course, -course, course + PI, course + PI / 2};
    for (int i = 0; i < COUNT(bounces); i++)
        if (way_is_open(run, bounces[i])) return run->body->course = remainder(bounces[i], 2 * PI);
    return course;
}

/* The same, but bending slowly, so as to visit the whole field. */
static double roam(Run *run) {
    run->body->course += 0.25 * STEP;
    return run_straight(run);
}

static double run_circles(Run *run) {
    return run->body->heading + CIRCLE_RATE * STEP;
}

static double zigzag(Run *run) {
    return roam(run) + (run->now->step / ZIG_STEPS % 2 ? ZIG_ANGLE : -ZIG_ANGLE);
}

/* How far the shots in the air would cut into the safe gap, going at this velocity. */
static double threat(const Run *run, Vec velocity, bool shells_only) {
    Vec from = run->body->position, to = plus(from, times(velocity, FORESIGHT));
    double sum = 0;
    for (long serial = run->shots->last_stopped + 1; serial <= run->shots->last_serial; serial++) {
        const Shot *shot = shots_find(run->shots, serial);
        double age = run->now->time - shot->fired_at;
        bool harmless = shot->outcome != SHOT_OPEN && shot->aim.target.id == run->body->target.id;
        if (!shot->flying || harmless || age < REACTION) continue;
        if (shells_only && !weapon_lobs(&shot->weapon)) continue;
        const aim_weapon *weapon = &shot->weapon.physics;
        aim_pass pass = aim_shot_pass(weapon, &shot->aim, age, from, age + FORESIGHT, to);
        sum += fmax(PLAYER_RADIUS + weapon->radius + SAFE_GAP - pass.distance, 0);
    }
    return sum;
}

static double danger(const Run *run, double direction) {
    return (way_is_open(run, direction) ? 0 : SAFE_GAP) +
           threat(run, polar(direction, run->body->def->speed), false);
}

static double dodge(Run *run) {
    double course = roam(run), best = course, least = INFINITY;
    for (int i = 0; i < DODGE_CHOICES; i++) {
        double direction = course + 2 * PI * i / DODGE_CHOICES;
        /* A small price on swerving stops it from dithering between equal ways out. */
        double swerve = fabs(remainder(direction - run->body->heading, 2 * PI));
        double cost = danger(run, direction) + 2 * swerve;
        if (cost < least) best = direction;
        least = fmin(least, cost);
    }
    return run->body->course = best;
}

static double make_for(Run *run, Vec goal) {
    Vec way = minus(goal, run->body->position);
    run->throttle = fmin(length(way) / (run->body->def->speed * STEP), 1);
    return angle_of(way);
}

static double patrol(Run *run) {
    Body *body = run->body;
    const BodyDef *def = body->def;
    Vec stop = body->next_stop < def->stop_count ? def->stops[body->next_stop] : def->start;
    stop = field_confine(&run->now->scene->walls, stop, PLAYER_RADIUS);
    if (distance(stop, body->position) <= def->speed * STEP)
        body->next_stop = (body->next_stop + 1) % (def->stop_count + 1);
    return make_for(run, stop);
}

/* Off a wall's corners for even numbers, and off the middles of its sides for odd. */
enum { SPOTS = 8 };
static Vec spot_by(const Wall *wall, int number) {
    static const double across[SPOTS] = {-1, 0, 1, 1, 1, 0, -1, -1};
    Vec centre = between(wall->low, wall->high, 0.5), half = minus(wall->high, centre);
    return plus(centre,
                xy(across[number] * (half.x + HUG), across[(number + 6) % SPOTS] * (half.y + HUG)));
}

/* Straight there, or else by the corner of this wall that makes the walk shortest. */
static Vec way_round(const Walls *walls, const Wall *wall, Vec from, Vec to) {
    if (field_cast(walls, from, to) >= 1) return to;
    Vec best = to;
    double least = INFINITY;
    for (int i = 0; i < SPOTS; i += 2) {
        Vec corner = spot_by(wall, i);
        double walk = distance(from, corner) + distance(corner, to) +
                      (field_cast(walls, corner, to) < 1 ? EXPOSURE : 0);
        if (walk >= least || field_cast(walls, from, corner) < 1) continue;
        least = walk;
        best = corner;
    }
    return best;
}

static double cost_of_cover(const Run *run, Vec spot) {
    const Scene *scene = run->now->scene;
    if (distance(field_confine(&scene->walls, spot, PLAYER_RADIUS), spot) > 0) return INFINITY;
    double cost = distance(run->body->position, spot);
    for (int i = 0; i < scene->turret_count; i++)
        if (field_cast(&scene->walls, scene->turrets[i].position, spot) >= 1) cost += EXPOSURE;
    return cost;
}

/* Goes behind the middle of a wall, from where only a shell or its own restlessness moves it. */
static double hide(Run *run) {
    const Walls *walls = &run->now->scene->walls;
    if (threat(run, xy(0, 0), true) > 0) return dodge(run);
    if (fmod(run->now->time, OPEN_SECONDS + HIDDEN_SECONDS) < OPEN_SECONDS) return roam(run);
    Vec goal = run->body->position;
    double least = INFINITY;
    for (const Wall *wall = walls->at; wall < walls->at + walls->count; wall++)
        for (int i = 1; i < SPOTS; i += 2) {
            double cost = cost_of_cover(run, spot_by(wall, i));
            if (cost < least) goal = way_round(walls, wall, run->body->position, spot_by(wall, i));
            least = fmin(least, cost);
        }
    return least < INFINITY ? make_for(run, goal) : roam(run);
}

static double (*const PILOTS[PILOT_COUNT])(Run *) = {
    [PILOT_STRAIGHT] = run_straight, [PILOT_CIRCLE] = run_circles, [PILOT_ZIGZAG] = zigzag,
    [PILOT_DODGE] = dodge,           [PILOT_HIDE] = hide,
};

Vec pilot_stick(Body *body, const Shots *shots, const Moment *now, Vec yours) {
    double (*pilot)(Run *) = body->def->stop_count > 0 ? patrol : PILOTS[body->pilot];
    if (!pilot) return yours;
    Run run = {body, shots, now, 1};
    double direction = pilot(&run);
    if (run.throttle < 1e-6) return xy(0, 0);
    if (body->movement == MOVE_STRAFE) return polar(direction, run.throttle);
    double turn = remainder(direction - body->heading, 2 * PI);
    return xy(clamp(-turn / (PLAYER_TURN_RATE * STEP), -1, 1), run.throttle);
}
