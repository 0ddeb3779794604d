/* The autopilots. Each picks a direction for its body to go in. None draws random numbers, so a
 * scene plays the same way every time. */
#include "playtest/scene/game_parts.h"

/* The lengths here are for a body of PLAYER_SPEED and PLAYER_RADIUS, and are scaled to suit a
 * body of another speed or size. */
#define LOOK_AHEAD 70. /* How far ahead the way must be clear, so that a body can turn. */
#define KEEP_OFF 45.   /* How far a pilot stays from the field's edge, where the turrets stand. */

/* What an autopilot works with during one step. */
typedef struct pilot_step {
    const scene_game *game;
    game_body *body;
    pilot_memory *plans;
    field_walker walker;
    double throttle; /* The fraction of top speed: 1, unless the pilot is about to stop. */
    bool has_goal;   /* The pilot is going to a place, and not just keeping on the move. */
    bool dash;
} pilot_step;

/* Returns the direction to go in, in radians. */
typedef double pilot_function(pilot_step *pilot);

/* ---- Feeling the way ---- */

/* Scales a length that suits a body of PLAYER_RADIUS to this pilot's body. */
static double scaled(const pilot_step *pilot, double length_for_default) {
    return length_for_default * pilot->walker.radius / PLAYER_RADIUS;
}

/* How far ahead the way must be clear. This includes room to brake in, and is cut to suit a small
 * field. */
static double look_ahead(const pilot_step *pilot) {
    const body_def *def = pilot->body->def;
    aim_vec3 half = pilot->walker.field->half;
    double braking = def->acceleration > 0 ? def->speed * def->speed / (2 * def->acceleration) : 0;
    double wanted = fmax(LOOK_AHEAD * def->speed / PLAYER_SPEED + braking, 2 * def->radius);
    return fmin(wanted, fmin(half.x, half.y) / 2);
}

/* The fraction of the way to `to` along which the body's centre and both shoulders meet no wall. */
static double clear_share(const pilot_step *pilot, double direction, aim_vec3 to) {
    const scene_field *field = pilot->walker.field;
    aim_vec3 from = pilot->body->position,
             side = polar(direction + PI / 2, pilot->walker.radius * SHOULDER);
    return fmin(field_cast(field, from, to),
                fmin(field_cast(field, ak_add(from, side), ak_add(to, side)),
                     field_cast(field, ak_sub(from, side), ak_sub(to, side))));
}

/* The way is open if it meets no wall, and either stays off the edge or leads well back from it. */
static bool way_is_open(const pilot_step *pilot, double direction) {
    const scene_field *field = pilot->walker.field;
    double ahead = look_ahead(pilot);
    double keep_off = fmin(scaled(pilot, KEEP_OFF), fmin(field->half.x, field->half.y) / 4);
    aim_vec3 from = pilot->body->position, to = ak_add(from, polar(direction, ahead));
    bool inside = field_holds(field, to, keep_off) || length(to) < length(from) - ahead / 2;
    return inside && clear_share(pilot, direction, to) >= 1;
}

/* The direction in which the body could run farthest. */
static double most_open_way(const pilot_step *pilot) {
    const scene_field *field = pilot->walker.field;
    aim_vec3 from = pilot->body->position;
    enum { WAYS_IN_HALF_A_TURN = 16 };
    double best = 0, farthest = -1;
    for (int i = 0; i < 2 * WAYS_IN_HALF_A_TURN; i++) {
        double direction = PI * i / WAYS_IN_HALF_A_TURN;
        aim_vec3 way = polar(direction, 1);
        double to_edge = fmin((field->half.x - copysign(1, way.x) * from.x) / fabs(way.x),
                              (field->half.y - copysign(1, way.y) * from.y) / fabs(way.y));
        double room = to_edge * clear_share(pilot, direction, ak_along(from, way, to_edge));
        if (room > farthest) best = direction;
        farthest = fmax(farthest, room);
    }
    return best;
}

/* ---- Running about ---- */

#define CIRCLE_RATE 2.4 /* Radians a second, which makes a circle of six or seven body radii. */
#define ROAM_RATE 0.25  /* Radians a second. The turn is slow, so as to visit the whole field. */
#define ZIG_ANGLE 0.9   /* Radians to either side of the course. */
#define ZIG_STEPS 29    /* Steps to a leg: a prime, so that no weapon fires in time with it. */

/* Keeps to the course, bouncing off whatever is in the way. */
static double run_straight(pilot_step *pilot) {
    double course = pilot->plans->course;
    const double bounces[] = {course, PI - course, -course, course + PI, course + PI / 2};
    for (int i = 0; i < COUNT(bounces); i++)
        if (way_is_open(pilot, bounces[i]))
            return pilot->plans->course = remainder(bounces[i], 2 * PI);
    return course;
}

/* As run_straight, on a course that slowly bends. */
static double roam(pilot_step *pilot) {
    pilot->plans->course += ROAM_RATE * STEP;
    return run_straight(pilot);
}

static double run_circles(pilot_step *pilot) {
    return pilot->body->heading + CIRCLE_RATE * STEP;
}

static double zigzag(pilot_step *pilot) {
    return roam(pilot) + (pilot->game->step / ZIG_STEPS % 2 ? ZIG_ANGLE : -ZIG_ANGLE);
}

/* Heads for a place, round any walls, and slows in time to stop there. */
static double make_for(pilot_step *pilot, aim_vec3 goal) {
    const body_def *def = pilot->body->def;
    double left = distance(goal, pilot->body->position), speed = left / STEP;
    if (def->acceleration > 0) speed = fmin(speed, sqrt(def->acceleration * left));
    pilot->throttle = fmin(speed / def->speed, 1);
    pilot->has_goal = true;
    return angle_of(ak_sub(route_to(&pilot->walker, goal), pilot->body->position));
}

static double patrol(pilot_step *pilot) {
    const body_def *def = pilot->body->def;
    return make_for(
        pilot, route_patrol(&pilot->walker, &def->patrol, def->start, &pilot->plans->next_stop));
}

/* Does the move that is due. A body with moves has no patrol, so `next_stop` counts its steps
 * through the list, and a respawn starts the list again. A dash goes the way that the body heads.
 */
static double follow_moves(pilot_step *pilot) {
    const body_def *def = pilot->body->def;
    const move_def *move = def->moves;
    int step = pilot->plans->next_stop++;
    for (; step >= move->steps; move++) step -= move->steps;
    if (move == &def->moves[def->move_count - 1] && step == move->steps - 1)
        pilot->plans->next_stop = 0;
    pilot->has_goal = true;
    pilot->dash = move->dash && step == 0;
    pilot->throttle = move->dash ? 1 : fmin(length(move->run), 1);
    return length(move->run) > 0 ? angle_of(move->run) : pilot->body->heading;
}

/* ---- Dodging ---- */

#define REACTION 0.2     /* Seconds before the dodger notices a shot, about as for a person. */
#define FORESIGHT 0.6    /* How many seconds ahead the dodger looks. */
#define SAFE_GAP 30.     /* The clear air that the dodger wants between itself and a shot. */
#define DODGE_CHOICES 16 /* How many directions the dodger compares. */

/* How near a projectile would come to the body in this many seconds, if the projectile kept its
 * acceleration and the body had this velocity. A curve is taken as a few straight lines. */
static double nearest_approach(const game_projectile *projectile, const game_body *body,
                               aim_vec3 velocity, double seconds) {
    enum { CHORDS = 6 };
    int chords = ak_is_zero(projectile->acceleration) ? 1 : CHORDS;
    aim_vec3 start = ak_sub(projectile->position, body->position), from = start;
    aim_vec3 closing = ak_sub(projectile->velocity, velocity);
    double least = INFINITY;
    for (int i = 1; i <= chords; i++) {
        double time = seconds * i / chords;
        aim_vec3 to = ak_along(start, ak_along(closing, projectile->acceleration, time / 2), time);
        aim_vec3 way = ak_sub(to, from);
        double share = ak_is_zero(way) ? 0 : clamp(-ak_dot(from, way) / ak_dot(way, way), 0, 1);
        least = fmin(least, ak_length(ak_along(from, way, share)));
        from = to;
    }
    return least;
}

/* How far the projectiles in the air would cut into the safe gap, in all, if the body kept to this
 * velocity. A blast counts only if the shot is sure to burst. */
static double threat(const pilot_step *pilot, aim_vec3 velocity, bool shells_only) {
    const scene_game *game = pilot->game;
    double sum = 0;
    for (long n = game->projectiles.stopped; n < game->projectiles.launched; n++) {
        const game_projectile *projectile = &game->projectiles.at[n % MAX_PROJECTILES];
        if (!projectile->flying || (shells_only && !weapon_lobs(&projectile->weapon))) continue;
        const run_shot *shot = shot_log_find(&game->log, projectile->serial);
        double age = game_time(game) - shot->launch;
        if (age < REACTION) continue;
        const aim_weapon *weapon = &projectile->weapon.physics;
        double seconds = fmin(FORESIGHT, longest_flight(weapon, &shot->aim) - age);
        double reach = fmax(weapon->radius, weapon->bursts_at_aim ? weapon->blast : 0);
        double wanted = pilot->walker.radius + reach + scaled(pilot, SAFE_GAP);
        sum += fmax(wanted - nearest_approach(projectile, pilot->body, velocity, seconds), 0);
    }
    return sum;
}

static double danger(const pilot_step *pilot, double direction) {
    return (way_is_open(pilot, direction) ? 0 : scaled(pilot, SAFE_GAP)) +
           threat(pilot, polar(direction, pilot->body->def->speed), false);
}

/* Takes the safest direction. The body also dashes if it would be hit at its running speed, and
 * a dash would be safer. */
static double dodge(pilot_step *pilot) {
    double course = roam(pilot), best = course, least = INFINITY;
    for (int i = 0; i < DODGE_CHOICES; i++) {
        double direction = course + 2 * PI * i / DODGE_CHOICES;
        /* A small price on swerving stops the dodger from dithering between equal ways out. */
        double swerve = fabs(remainder(direction - pilot->body->heading, 2 * PI));
        double cost = danger(pilot, direction) + scaled(pilot, 2) * swerve;
        if (cost < least) best = direction;
        least = fmin(least, cost);
    }
    const dash_def *dash = &pilot->body->def->dash;
    if (dash->declared) {
        double left = threat(pilot, polar(best, pilot->walker.speed), false);
        pilot->dash =
            left > scaled(pilot, SAFE_GAP) && threat(pilot, polar(best, dash->speed), false) < left;
    }
    return pilot->plans->course = best;
}

/* ---- Hiding ---- */

#define OPEN_SECONDS 3   /* For how long the hider roams, each time that it comes out. */
#define HIDDEN_SECONDS 6 /* For how long the hider then stays in cover. */
#define COVER_STEPS 30   /* The steps between the hider's searches for the best cover. */
#define WALLS_WEIGHED 12 /* How many of the nearest walls a search considers. */

static double wall_distance(const field_wall *wall, aim_vec3 from) {
    return distance(from, wall_nearest(wall, from));
}

/* The distance to the farthest of the walls that a search considers. */
static double farthest_weighed(const field_walker *walker) {
    double last = -1;
    for (int i = 0; i < WALLS_WEIGHED; i++) {
        double next = INFINITY;
        for (int wall = 0; wall < walker->field->wall_count; wall++) {
            double apart = wall_distance(&walker->field->walls[wall], walker->position);
            if (apart > last && apart < next) next = apart;
        }
        last = next;
    }
    return last;
}

/* The cost of a spot is the walk there, plus a walk across the field for each turret that sees the
 * spot. Counting stops once the cost reaches `enough`. */
static double cost_of(const field_walker *walker, const scene_game *game, aim_vec3 spot,
                      double enough) {
    if (!route_fits(walker, spot)) return INFINITY;
    double cost = distance(walker->position, spot);
    for (int i = 0; i < game->scene.turret_count && cost < enough; i++) {
        const game_turret *turret = &game->turrets[i];
        if (turret_is_present(turret) && field_cast(walker->field, spot, turret->position) >= 1)
            cost += field_span(walker->field);
    }
    return cost;
}

/* Finds the cheapest spot off the middle of a nearby wall's side. False if no spot has room. */
static bool find_cover(const field_walker *walker, const scene_game *game, aim_vec3 *cover) {
    const scene_field *field = walker->field;
    double least = INFINITY, farthest = farthest_weighed(walker);
    for (const field_wall *wall = field->walls; wall < field->walls + field->wall_count; wall++) {
        if (wall_distance(wall, walker->position) > farthest) continue;
        for (int i = 1; i < WALL_SPOTS; i += 2) {
            aim_vec3 spot = route_spot(walker, wall, i);
            double cost = cost_of(walker, game, spot, least);
            if (cost < least) *cover = spot;
            least = fmin(least, cost);
        }
    }
    return least < INFINITY;
}

/* Roams and takes cover by turns. Only a shell, which flies over walls, drives the hider out of
 * cover early. */
static double hide(pilot_step *pilot) {
    if (threat(pilot, xy(0, 0), true) > 0) return dodge(pilot);
    if (fmod(game_time(pilot->game), OPEN_SECONDS + HIDDEN_SECONDS) < OPEN_SECONDS)
        return roam(pilot);
    if (pilot->game->step >= pilot->plans->cover_until) {
        if (!find_cover(&pilot->walker, pilot->game, &pilot->plans->cover)) return roam(pilot);
        pilot->plans->cover_until = pilot->game->step + COVER_STEPS;
    }
    return make_for(pilot, pilot->plans->cover);
}

/* ---- From a direction to an input ---- */

static pilot_function *const PILOTS[PILOT_MOVES + 1] = {
    [PILOT_STRAIGHT] = run_straight, [PILOT_CIRCLE] = run_circles, [PILOT_ZIGZAG] = zigzag,
    [PILOT_DODGE] = dodge,           [PILOT_HIDE] = hide,          [PILOT_MOVES] = follow_moves,
};

/* A body is stuck if for STUCK_STEPS it stays within the distance that it could run in LINGERING
 * seconds. A step spent pushing at a wall counts as WALL_WEIGHT steps. */
#define LINGERING 0.2
#define STUCK_STEPS 45
#define WALL_WEIGHT 5
#define ESCAPE_STEPS 30 /* For how many steps a stuck body runs for open ground. */

/* The direction that the pilot chooses, unless the body is stuck and must run for open ground. */
static double keep_moving(pilot_step *pilot, pilot_function *steer) {
    pilot_memory *plans = pilot->plans;
    if (plans->escaping > 0) {
        plans->escaping--;
        return plans->course;
    }
    double direction = steer(pilot);
    if (pilot->has_goal ||
        distance(pilot->body->position, plans->lingering_at) > LINGERING * pilot->walker.speed) {
        plans->lingering_at = pilot->body->position;
        plans->lingered = 0;
    }
    bool blocked = length(pilot->body->velocity) < pilot->walker.speed / 2 &&
                   pilot->body->def->acceleration == 0;
    plans->lingered += blocked && !pilot->has_goal ? WALL_WEIGHT : 1;
    if (plans->lingered < STUCK_STEPS) return direction;
    plans->lingered = 0;
    plans->escaping = ESCAPE_STEPS;
    return plans->course = most_open_way(pilot);
}

/* The stick that takes the body in this direction, whether it strafes or steers. */
static aim_vec3 stick_for(const pilot_step *pilot, double direction) {
    if (pilot->throttle < 1e-6) return xy(0, 0);
    if (pilot->body->movement == MOVE_STRAFE) return polar(direction, pilot->throttle);
    double turn = remainder(direction - pilot->body->heading, 2 * PI);
    return xy(clamp(-turn / (PLAYER_TURN_RATE * STEP), -1, 1), pilot->throttle);
}

/* The direction that leads the nearest turret in sight, or zero if no turret is in sight. */
static aim_vec3 take_aim(const game_body *body, const scene_game *game) {
    aim_vec3 aim = xy(0, 0);
    double nearest = INFINITY;
    for (const game_turret *turret = game->turrets;
         turret < game->turrets + game->scene.turret_count; turret++) {
        double apart = distance(turret->position, body->position);
        if (apart >= nearest || !turret_sees(game, turret, body)) continue;
        nearest = apart;
        aim = ak_sub(turret->position, body->position);
        aim_vec3 velocity = turret_velocity(turret);
        aim_intercept_straight(&body->position, body->def->weapon.physics.speed, &turret->position,
                               &velocity, &aim);
    }
    return aim;
}

player_input pilot_input(const scene_game *game, game_body *body, player_input own) {
    const body_def *def = body->def;
    pilot_function *steer =
        def->patrol.count > 0 && !body->taken_over ? patrol : PILOTS[body->pilot];
    if (!steer) return own;
    pilot_step pilot = {.game = game,
                        .body = body,
                        .plans = &body->plans,
                        .walker = {&game->scene.field, body->position, def->radius, def->speed},
                        .throttle = 1};
    double direction = keep_moving(&pilot, steer);
    aim_vec3 aim = def->shoots ? take_aim(body, game) : xy(0, 0);
    return (player_input){.move = stick_for(&pilot, direction),
                          .aim = aim,
                          .trigger = length(aim) > 0,
                          .dash = pilot.dash};
}
