/* The autopilots. Each picks a direction to go in; none draws random numbers, so runs repeat. */
#include "playtest/scene/pilots.h"

#include "playtest/scene/cover.h"

/* Lengths are for a body of PLAYER_SPEED and PLAYER_RADIUS, and are scaled to any other. */
#define LOOK_AHEAD 70.   /* Room to turn round in, when steering. */
#define KEEP_OFF 45.     /* From the edge, where the turrets stand. */
#define CIRCLE_RATE 2.4  /* Radians a second: a circle of six or seven radii. */
#define ROAM_RATE 0.25   /* Radians a second: slow, so as to visit the whole field. */
#define ZIG_ANGLE 0.9    /* Radians to either side of the course. */
#define ZIG_STEPS 29     /* On each leg; a prime, so that no weapon fires in time with it. */
#define REACTION 0.2     /* Seconds before the dodger notices a shot: about a person's. */
#define FORESIGHT 0.6    /* Seconds that it looks ahead. */
#define SAFE_GAP 30.     /* The clear air that it wants. */
#define DODGE_CHOICES 16 /* Directions that it weighs. */
#define OPEN_SECONDS 3   /* The hider roams for this long... */
#define HIDDEN_SECONDS 6 /* ...and then takes cover for this long. */
#define COVER_STEPS 30   /* It chooses its cover this often. */
#define LINGERING 0.2    /* A body that gets no farther than it could run in this many seconds... */
#define STUCK_STEPS 45   /* ...in this many steps is stuck... */
#define WALL_WEIGHT 5    /* ...with a step of pushing at a wall counted as this many... */
#define ESCAPE_STEPS 30  /* ...and runs for open ground for this many. */

/* One autopilot at one step. */
typedef struct Run {
    Body *body;
    Plans *plans;
    const Shots *shots;
    const Moment *now;
    Walker walker;
    double throttle; /* A pilot lowers it from 1 to stop on a spot. */
    bool has_goal;   /* It is going somewhere, rather than keeping on the move. */
    bool dash;
} Run;

static double in_radii(const Run *run, double length_for_default) {
    return length_for_default * run->walker.radius / PLAYER_RADIUS;
}

/* With room to brake in, and no more than a small field has. */
static double look_ahead(const Run *run) {
    const BodyDef *def = run->body->def;
    Vec half = run->walker.field->half;
    double braking = def->acceleration > 0 ? def->speed * def->speed / (2 * def->acceleration) : 0;
    double wanted = fmax(LOOK_AHEAD * def->speed / PLAYER_SPEED + braking, 2 * def->radius);
    return fmin(wanted, fmin(half.x, half.y) / 2);
}

/* The share of from..to that the body's middle and both shoulders have clear of walls. */
static double clear_share(const Run *run, double direction, Vec to) {
    const Field *field = run->walker.field;
    Vec from = run->body->position, side = polar(direction + PI / 2, run->walker.radius * SHOULDER);
    return fmin(field_cast(field, from, to),
                fmin(field_cast(field, ak_add(from, side), ak_add(to, side)),
                     field_cast(field, ak_sub(from, side), ak_sub(to, side))));
}

static bool way_is_open(const Run *run, double direction) {
    const Field *field = run->walker.field;
    double ahead = look_ahead(run);
    double keep_off = fmin(in_radii(run, KEEP_OFF), fmin(field->half.x, field->half.y) / 4);
    Vec from = run->body->position, to = ak_add(from, polar(direction, ahead));
    bool inside = field_holds(field, to, keep_off) || length(to) < length(from) - ahead / 2;
    return inside && clear_share(run, direction, to) >= 1;
}

/* The direction in which it could run farthest. */
static double most_open_way(const Run *run) {
    const Field *field = run->walker.field;
    Vec from = run->body->position;
    double best = 0, farthest = -1;
    for (int i = 0; i < 2 * DODGE_CHOICES; i++) {
        double direction = PI * i / DODGE_CHOICES;
        Vec way = polar(direction, 1);
        double to_edge = fmin((field->half.x - copysign(1, way.x) * from.x) / fabs(way.x),
                              (field->half.y - copysign(1, way.y) * from.y) / fabs(way.y));
        double room = to_edge * clear_share(run, direction, ak_along(from, way, to_edge));
        if (room > farthest) best = direction;
        farthest = fmax(farthest, room);
    }
    return best;
}

/* Keeps to the course, bouncing off whatever is in the way. */
static double run_straight(Run *run) {
    double course = run->plans->course;
    const double bounces[] = {course, PI - course, -course, course + PI, course + PI / 2};
    for (int i = 0; i < COUNT(bounces); i++)
        if (way_is_open(run, bounces[i])) return run->plans->course = remainder(bounces[i], 2 * PI);
    return course;
}

/* The same, on a course that bends. */
static double roam(Run *run) {
    run->plans->course += ROAM_RATE * STEP;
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
    Vec from = run->body->position, to = ak_along(from, velocity, FORESIGHT);
    double sum = 0;
    for (long serial = run->shots->last_stopped + 1; serial <= run->shots->last_serial; serial++) {
        const Shot *shot = shots_find(run->shots, serial);
        double age = run->now->time - shot->fired_at;
        bool harmless = shot->outcome != SHOT_OPEN && shot->aim.target.id == run->body->target.id;
        if (!shot->flying || harmless || age < REACTION) continue;
        if (shells_only && !weapon_lobs(&shot->weapon)) continue;
        const aim_weapon *weapon = &shot->weapon.physics;
        aim_pass pass = aim_shot_pass(weapon, &shot->aim, age, from, age + FORESIGHT, to);
        sum +=
            fmax(run->walker.radius + weapon->radius + in_radii(run, SAFE_GAP) - pass.distance, 0);
    }
    return sum;
}

static double danger(const Run *run, double direction) {
    return (way_is_open(run, direction) ? 0 : in_radii(run, SAFE_GAP)) +
           threat(run, polar(direction, run->body->def->speed), false);
}

static double dodge(Run *run) {
    double course = roam(run), best = course, least = INFINITY;
    for (int i = 0; i < DODGE_CHOICES; i++) {
        double direction = course + 2 * PI * i / DODGE_CHOICES;
        /* A small price on swerving stops it from dithering between equal ways out. */
        double swerve = fabs(remainder(direction - run->body->heading, 2 * PI));
        double cost = danger(run, direction) + in_radii(run, 2) * swerve;
        if (cost < least) best = direction;
        least = fmin(least, cost);
    }
    const Dash *dash = &run->body->def->dash;
    if (dash->declared) {
        double left = threat(run, polar(best, run->walker.speed), false);
        run->dash =
            left > in_radii(run, SAFE_GAP) && threat(run, polar(best, dash->speed), false) < left;
    }
    return run->plans->course = best;
}

/* Slows in time to stop there. */
static double make_for(Run *run, Vec goal) {
    const BodyDef *def = run->body->def;
    double left = distance(goal, run->body->position), speed = left / STEP;
    if (def->acceleration > 0) speed = fmin(speed, sqrt(def->acceleration * left));
    run->throttle = fmin(speed / def->speed, 1);
    run->has_goal = true;
    return angle_of(ak_sub(route_to(&run->walker, goal), run->body->position));
}

static double patrol(Run *run) {
    const BodyDef *def = run->body->def;
    return make_for(run,
                    route_patrol(&run->walker, &def->patrol, def->start, &run->plans->next_stop));
}

/* Goes behind the middle of a wall, from where only a shell or its own restlessness moves it. */
static double hide(Run *run) {
    if (threat(run, xy(0, 0), true) > 0) return dodge(run);
    if (fmod(run->now->time, OPEN_SECONDS + HIDDEN_SECONDS) < OPEN_SECONDS) return roam(run);
    if (run->now->step >= run->plans->cover_until) {
        if (!find_cover(&run->walker, run->now, &run->plans->cover)) return roam(run);
        run->plans->cover_until = run->now->step + COVER_STEPS;
    }
    return make_for(run, run->plans->cover);
}

static double (*const PILOTS[PILOT_COUNT])(Run *) = {
    [PILOT_STRAIGHT] = run_straight, [PILOT_CIRCLE] = run_circles, [PILOT_ZIGZAG] = zigzag,
    [PILOT_DODGE] = dodge,           [PILOT_HIDE] = hide,
};

/* Whatever a pilot would do, a body that has got nowhere for a while runs for open ground. */
static double keep_moving(Run *run, double (*pilot)(Run *)) {
    Plans *plans = run->plans;
    if (plans->escaping > 0) {
        plans->escaping--;
        return plans->course;
    }
    double direction = pilot(run);
    if (run->has_goal ||
        distance(run->body->position, plans->lingering_at) > LINGERING * run->walker.speed) {
        plans->lingering_at = run->body->position;
        plans->lingered = 0;
    }
    bool blocked =
        length(run->body->velocity) < run->walker.speed / 2 && run->body->def->acceleration == 0;
    plans->lingered += blocked && !run->has_goal ? WALL_WEIGHT : 1;
    if (plans->lingered < STUCK_STEPS) return direction;
    plans->lingered = 0;
    plans->escaping = ESCAPE_STEPS;
    return plans->course = most_open_way(run);
}

static Vec stick_for(const Run *run, double direction) {
    if (run->throttle < 1e-6) return xy(0, 0);
    if (run->body->movement == MOVE_STRAFE) return polar(direction, run->throttle);
    double turn = remainder(direction - run->body->heading, 2 * PI);
    return xy(clamp(-turn / (PLAYER_TURN_RATE * STEP), -1, 1), run->throttle);
}

/* The way to lead the nearest turret in sight, or zero if there is none. */
static Vec take_aim(const Body *body, const Moment *now) {
    Vec aim = xy(0, 0);
    double nearest = INFINITY;
    for (const Turret *turret = now->turrets; turret < now->turrets + now->scene->turret_count;
         turret++) {
        double apart = distance(turret->position, body->position);
        if (apart >= nearest || !turret_sees(turret, body, now)) continue;
        nearest = apart;
        aim = ak_sub(turret->position, body->position);
        Vec velocity = turret_velocity(turret);
        aim_intercept_straight(&body->position, body->def->weapon.physics.speed, &turret->position,
                               &velocity, &aim);
    }
    return aim;
}

Input pilot_input(Body *body, const Shots *shots, const Moment *now, Input yours) {
    const BodyDef *def = body->def;
    double (*pilot)(Run *) =
        def->patrol.count > 0 && !body->taken_over ? patrol : PILOTS[body->pilot];
    if (!pilot) return yours;
    Run run = {.body = body,
               .plans = &body->plans,
               .shots = shots,
               .now = now,
               .walker = {&now->scene->field, body->position, def->radius, def->speed},
               .throttle = 1};
    double direction = keep_moving(&run, pilot);
    Vec aim = def->shoots ? take_aim(body, now) : xy(0, 0);
    return (Input){.move = stick_for(&run, direction),
                   .aim = aim,
                   .trigger = length(aim) > 0,
                   .dash = run.dash};
}
