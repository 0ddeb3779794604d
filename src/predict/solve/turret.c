/* Turrets: turning a barrel at a limited rate within its stops, and leading for the time that the
 * turn takes. */
#include "predict/solve/solver.h"

/* ---- One joint ---- */

/* The signed turn from one angle to another that is at most half a circle. */
static double short_way(double from, double to) {
    double turn = fmod(to - from, 2 * AK_PI);
    return fabs(turn) > AK_PI ? turn - copysign(2 * AK_PI, turn) : turn;
}

/* The angle that the joint should turn to. It goes the short way round if its stops allow that, or
 * else the long way. If the wanted angle is beyond the stops, it goes to the nearer stop. */
static double joint_goal(const aim_joint *joint, double wanted) {
    double from = ak_clamp(joint->angle, joint->min, joint->max), turn = short_way(from, wanted);
    const double goals[] = {from + turn, from + turn - copysign(2 * AK_PI, turn)};
    for (int i = 0; i < 2; i++) {
        if (goals[i] >= joint->min && goals[i] <= joint->max) return goals[i];
    }
    bool low = fabs(short_way(joint->min, wanted)) < fabs(short_way(joint->max, wanted));
    return low ? joint->min : joint->max;
}

double ak_joint_turn(aim_joint *joint, double wanted, double step) {
    double goal = joint_goal(joint, wanted), turn = goal - joint->angle;
    joint->angle = fabs(turn) <= step ? goal : joint->angle + copysign(step, turn);
    return fabs(short_way(joint->angle, wanted));
}

bool ak_joint_sane(const aim_joint *joint) {
    return ak_sane(joint->angle) && joint->rate >= 0 && joint->min <= joint->max &&
           joint->min <= AIM_HUGE && joint->max >= -AIM_HUGE;
}

/* ---- A turret ---- */

aim_turret aim_default_turret(void) {
    aim_joint joint = {.rate = AIM_HUGE, .min = -AIM_HUGE, .max = AIM_HUGE};
    return (aim_turret){{0, 0, 1}, {1, 0, 0}, joint, joint, .tolerance = 1e-9};
}

static bool turret_sane(const aim_turret *turret) {
    return turret && ak_is_direction(turret->up) && ak_sane_vec(turret->forward) &&
           ak_joint_sane(&turret->yaw) && ak_joint_sane(&turret->pitch);
}

typedef struct turret_frame {
    aim_vec3 forward, left, up;
} turret_frame;

static turret_frame frame_of(const aim_turret *turret) {
    aim_vec3 up = ak_unit_or(turret->up, turret->up);
    aim_vec3 forward = ak_unit_or(ak_across(turret->forward, up), ak_any_across(up));
    return (turret_frame){forward, ak_cross(up, forward), up};
}

static double joint_step(const aim_joint *joint, double seconds) {
    return joint->rate >= AIM_HUGE ? AIM_HUGE : joint->rate * seconds;
}

bool aim_turret_turn(aim_turret *turret, aim_vec3 direction, double seconds) {
    if (!turret_sane(turret) || !ak_is_direction(direction) || !ak_sane_size(seconds)) return false;
    turret_frame frame = frame_of(turret);
    double x = ak_dot(direction, frame.forward), y = ak_dot(direction, frame.left);
    double yaw = x == 0 && y == 0 ? turret->yaw.angle : ak_atan2(y, x);
    double pitch = ak_atan2(ak_dot(direction, frame.up), sqrt(x * x + y * y));
    double yaw_off = ak_joint_turn(&turret->yaw, yaw, joint_step(&turret->yaw, seconds));
    double pitch_off = ak_joint_turn(&turret->pitch, pitch, joint_step(&turret->pitch, seconds));
    return ak_max(yaw_off, pitch_off) <= turret->tolerance;
}

aim_vec3 aim_turret_direction(const aim_turret *turret) {
    if (!turret_sane(turret)) return ak_vec(1, 0, 0);
    turret_frame frame = frame_of(turret);
    ak_angle yaw = ak_sincos(turret->yaw.angle), pitch = ak_sincos(turret->pitch.angle);
    aim_vec3 level = ak_along(ak_scale(frame.forward, yaw.cos), frame.left, yaw.sin);
    return ak_along(ak_scale(level, pitch.cos), frame.up, pitch.sin);
}

/* ---- Leading for the turn ---- */

/* Whether `wait` seconds are enough to line up the shot that the turret would fire after that wait.
 * If they are, stores that shot. */
static bool ready_after(aim_turret turret, aim_problem problem, double wait, aim_shot *shot) {
    problem.weapon.windup += wait;
    aim_shot then = aim_intercept(&problem);
    if (then.status != AIM_OK || !aim_turret_turn(&turret, then.direction, wait)) return false;
    *shot = then;
    return true;
}

/* Tries longer and longer waits until one is enough, and then bisects for the shortest. */
aim_shot aim_turret_intercept(const aim_turret *turret, const aim_problem *problem, double *wait) {
    enum { WAIT_HALVINGS = 40 };
    static const double first_try = 0.02, longest = 60; /* seconds */
    static const double growth = 1.04;
    if (!turret_sane(turret) || !wait) return ak_shot_refused(AIM_BAD_ARGUMENT);
    aim_shot shot = aim_intercept(problem);
    *wait = 0;
    if (!shot.fire || ready_after(*turret, *problem, 0, &shot)) return shot;
    double early = 0, late = first_try;
    while (!ready_after(*turret, *problem, late, &shot)) {
        if (late >= longest) {
            if (shot.status != AIM_OK) return shot;
            shot.status = AIM_CANNOT_BEAR;
            shot.caveats = AIM_CAVEAT(AIM_CANNOT_BEAR);
            return shot;
        }
        early = late;
        late = late * growth + first_try;
    }
    for (int i = 0; i < WAIT_HALVINGS; i++) {
        double middle = (early + late) / 2;
        *(ready_after(*turret, *problem, middle, &shot) ? &late : &early) = middle;
    }
    *wait = late;
    return shot;
}
