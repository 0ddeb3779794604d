/* Turns a shot's plan into an aim: ak_plan_resolve runs the function of each verb in the plan, as
 * the table `verb_rows` lists them. */
#include "aim/plan.h"

#include "aim/cover.h"
#include "aim/impact.h"
#include "aim/lead.h"
#include "math/random.h"

/* ---- Random draws --------------------------------------------------------------------------- */

/* The nth draw of a stream, in [0, 1). */
static double stream_draw(uint64_t key, ak_stream stream, uint64_t n) {
    return ak_draw(ak_key(key, stream), n);
}

double ak_script_draw(uint64_t key, uint64_t n) {
    return stream_draw(key, AK_STREAM_SCRIPT, n);
}

/* ---- Filling in a plan ---------------------------------------------------------------------- */

void ak_plan_add(ak_plan *plan, ak_verb verb, double amount) {
    ak_plan_set(plan, verb, ak_plan_has(plan, verb) ? plan->amounts[verb] + amount : amount);
}

void ak_plan_offset(ak_plan *plan, aim_vec3 offset) {
    plan->offset = ak_plan_has(plan, AK_OFFSET) ? ak_add(plan->offset, offset) : offset;
    ak_plan_set(plan, AK_OFFSET, 0);
}

void ak_plan_muzzle(ak_plan *plan, double left, double up) {
    plan->muzzle_up = ak_plan_has(plan, AK_MUZZLE) ? plan->muzzle_up + up : up;
    ak_plan_add(plan, AK_MUZZLE, left);
}

/* The wobble eases from one random value (a knot) to the next, with two knots to a cycle. The knots
 * depend on the clock and not on the shot, so shots that are close in time err alike. */
void ak_plan_wobble(ak_plan *plan, const ak_shot_context *ctx, double degrees, double hertz) {
    static const double period = 0x1p40; /* knots: wrapping here keeps their numbers exact */
    uint64_t key =
        ak_key(ak_key(ctx->shooter_key, AK_STREAM_WOBBLE), (uint64_t)ak_min(hertz * 1024, period));
    double phase = fmod(2 * hertz * ctx->now, period) + ak_draw(key, UINT64_MAX);
    double knot = floor(phase), x = phase - knot;
    uint64_t n = (uint64_t)(knot + period);
    double from = ak_draw_signed(key, n), to = ak_draw_signed(key, n + 1);
    if (!ak_plan_has(plan, AK_WOBBLE)) plan->wobbled = 0;
    plan->wobbled += degrees * (from + (to - from) * x * x * (3 - 2 * x));
    ak_plan_add(plan, AK_WOBBLE, degrees);
}

/* ---- Headings ------------------------------------------------------------------------------- */

/* The axis that headings and turns go about: `up`, or in a side-on game, out of the screen. */
static aim_vec3 turning_axis(const ak_shot_context *ctx) {
    return ak_yaw_axis(ctx->side_on, ctx->gun.up);
}

double ak_bearing_to(const ak_shot_context *ctx, aim_vec3 point) {
    aim_vec3 axis = turning_axis(ctx), x = ak_any_across(axis), to = ak_sub(point, ctx->from);
    return ak_atan2(ak_dot(to, ak_cross(axis, x)), ak_dot(to, x)) / AK_DEGREE;
}

/* `gun` is as it is seen from the frame. */
static ak_aim lob_on_heading(const ak_gun *gun, aim_vec3 frame, aim_vec3 direction, double range) {
    aim_vec3 point = ak_along(gun->path.breech, direction, range);
    ak_aim aim = ak_aim_at(gun, ak_add(point, ak_barrel_offset(gun->weapon, gun->up, direction)));
    aim.point = ak_along(aim.point, frame, gun->weapon->windup + aim.time);
    aim.status = AIM_OK;
    return aim;
}

/* A level shot on this heading, whatever the target does. Its aim point is as far away as the
 * start of the course, and a lob comes down there. */
static ak_aim aim_on_heading(const ak_shot_context *ctx, double degrees, const ak_course *course) {
    const ak_gun *gun = &ctx->gun;
    const aim_weapon *w = gun->weapon;
    aim_vec3 axis = turning_axis(ctx), x = ak_any_across(axis);
    ak_angle turn = ak_sincos(degrees * AK_DEGREE);
    aim_vec3 direction = ak_along(ak_scale(x, turn.cos), ak_cross(axis, x), turn.sin);
    aim_vec3 frame = ak_frame_of(ctx, course);
    ak_gun aboard = ak_gun_in_frame(gun, frame, 0);
    double range = ak_length(ak_across(ak_sub(course->motion.position, aboard.path.breech), axis));
    range = ak_max(range, w->muzzle + ak_hit_radius(ctx));
    bool own_power = w->speed > 0 || w->thrust > 0;
    /* A shot that falls, or has no speed of its own, is lobbed to the point. The exception is a
     * throw in a side-on game, where the heading is the angle of the throw itself. */
    if (!own_power || !(ctx->side_on || ak_is_zero(w->gravity)))
        return lob_on_heading(&aboard, frame, direction, range);

    /* This flight time ignores drag. It only tells the referee when to expect the pass. */
    double run = range - w->muzzle;
    double time = 2 * run / (w->speed + sqrt(w->speed * w->speed + 2 * w->thrust * run));
    ak_aim aim = {direction, .speed = w->speed, .time = ak_min(time, w->lifetime)};
    aim.point = ak_along(ak_unpowered_at(&gun->path, aim.time).position, direction,
                         ak_reach_at(&gun->path, 0, aim.time).start);
    if (ak_barrel_is_offset(w))
        aim.point = ak_add(aim.point, ak_barrel_offset(w, gun->up, direction));
    return aim;
}

/* ---- The verbs ------------------------------------------------------------------------------ */

#define NOT_MEANT_TO_HIT (1U << AK_HEADING | 1U << AK_MISS | 1U << AK_SPARE | 1U << AK_HOLD)

/* A plan that is part of the way through being resolved. */
typedef struct resolver {
    const ak_plan *plan;
    ak_shot_context *ctx;
    ak_decision *decision;
    ak_course course;    /* The target as this shooter sees it. */
    aim_vec3 scattered;  /* How far shot:scatter() moved the course. It moves shot:at() too. */
    bool aimed;          /* A verb has set decision->aim. */
    bool off_centre;     /* The aim has been moved off `centre`, to get past cover. */
    aim_vec3 centre;     /* Where the Choose verb expects the target, if `off_centre`. */
    double lead_seconds; /* How far along the course shot:lead() aims. */
    bool is_fanned;      /* The aim has been turned off `barrel`, for this pellet alone. */
    ak_aim barrel;
} resolver;

static void set_aim(resolver *r, ak_aim aim) {
    r->decision->aim = aim;
    r->aimed = true;
}

/* Until a verb has chosen an aim, the aim is at the place where the course starts. */
static ak_aim aim_so_far(const resolver *r) {
    return r->aimed ? r->decision->aim : ak_aim_directly(r->ctx, &r->course);
}

static aim_weapon *weapon_to_adjust(ak_shot_context *ctx) {
    if (ctx->gun.weapon != &ctx->adjusted) ctx->adjusted = *ctx->weapon;
    return &ctx->adjusted;
}

static double scaled_speed(double speed, double factor, double most) {
    static const double least = 1 / AIM_HUGE; /* A weapon's speed of 0 would mean "not set". */
    return speed > 0 ? ak_clamp(speed * factor, least, most) : 0;
}

static void resolve_scale_speed(resolver *r, double factor) {
    aim_weapon *w = weapon_to_adjust(r->ctx);
    w->speed = scaled_speed(w->speed, factor, w->top_speed > 0 ? w->top_speed : AIM_HUGE);
    w->ground_speed = scaled_speed(w->ground_speed, factor, AIM_HUGE);
    ak_use_weapon(r->ctx, w);
}

/* A shot that would arrive after its lifetime is still aimed, so that it goes the right way. */
static void resolve_arrive(resolver *r, double seconds) {
    aim_weapon *w = weapon_to_adjust(r->ctx);
    if (seconds > w->lifetime) r->decision->caveat = AIM_EXPIRES;
    w->speed = w->apex = w->ground_speed = 0;
    w->flight_time = seconds;
    w->lifetime = ak_max(w->lifetime, seconds);
    w->arc = r->ctx->gun.arc = AIM_ARC_LOW;
    ak_use_weapon(r->ctx, w);
}

/* In a side-on game the barrel cannot be beside the aim, so an offset to the left goes up. */
static void move_barrel(ak_shot_context *ctx, double left, double up) {
    aim_weapon *w = weapon_to_adjust(ctx);
    left += w->muzzle_left;
    w->muzzle_left = ctx->side_on ? 0 : ak_clamp(left, -AIM_HUGE, AIM_HUGE);
    w->muzzle_up = ak_clamp(w->muzzle_up + up + (ctx->side_on ? left : 0), -AIM_HUGE, AIM_HUGE);
    ak_use_weapon(ctx, w);
}

static void resolve_muzzle(resolver *r, double left) {
    move_barrel(r->ctx, left, r->plan->muzzle_up);
}

static void see_course(resolver *r, double lag) {
    bool smoothed = ak_plan_has(r->plan, AK_SMOOTH);
    ak_count_task(r->ctx->gun.effort, AK_TASK_FIT);
    ak_seen_course(r->ctx, lag, smoothed ? r->plan->amounts[AK_SMOOTH] : AIM_AUTOMATIC, &r->course);
}

static void resolve_smooth(resolver *r, double unused) {
    (void)unused;
    see_course(r, 0);
}

static void resolve_lag(resolver *r, double seconds) {
    if (seconds > 0) see_course(r, seconds);
}

static void resolve_offset(resolver *r, double unused) {
    (void)unused;
    ak_course_shift(&r->course, r->plan->offset);
}

/* The disc lies on the ground. Seen side-on, that is a line which a level shot flies along, so for
 * a shot that does not fall the disc stands in the plane of the screen. */
static void resolve_scatter(resolver *r, double radii) {
    aim_vec3 axis = ak_falls(&r->ctx->gun.path) ? r->ctx->gun.up : turning_axis(r->ctx);
    double far = radii * ak_target_shape(r->ctx)->radius *
                 sqrt(stream_draw(r->ctx->key, AK_STREAM_SCATTER, 0));
    double bearing = 2 * AK_PI * stream_draw(r->ctx->key, AK_STREAM_SCATTER, 1);
    r->scattered = ak_scale(ak_rotate(ak_any_across(axis), axis, bearing), far);
    if (r->ctx->side_on) r->scattered.z = 0;
    ak_course_shift(&r->course, r->scattered);
}

/* A script that has shifted the aim off the target's centre gets what it asked for. */
static void avoid_cover(resolver *r, bool is_full_lead) {
    r->aimed = true;
    if (!r->ctx->level->ray_cast || !ak_is_zero(r->course.shift)) return;
    r->centre = r->decision->aim.point;
    r->off_centre = ak_aim_past_cover(r->ctx, is_full_lead ? &r->course : NULL,
                                      ak_frame_of(r->ctx, &r->course), &r->decision->aim);
}

static void resolve_lead(resolver *r, double fraction) {
    r->course.motion.turn_rate *= r->plan->turn;
    if (r->course.dash_left > 0) r->course.after_dash.turn_rate *= r->plan->turn;
    if (r->plan->turn == 0) r->course.rails = NULL;
    r->lead_seconds = ak_lead(r->ctx, &r->course, fraction, &r->decision->aim);
    avoid_cover(r, fraction == 1);
}

static void resolve_guess(resolver *r, double unused) {
    (void)unused;
    static const unsigned change_course =
        1U << AK_SMOOTH | 1U << AK_LAG | 1U << AK_OFFSET | 1U << AK_SCATTER;
    ak_guess(r->ctx, &r->course, !(r->plan->verbs & change_course), ak_plan_has(r->plan, AK_GROUND),
             &r->decision->aim);
    avoid_cover(r, false);
}

static void resolve_at(resolver *r, double unused) {
    (void)unused;
    aim_vec3 point = ak_add(r->plan->point, r->scattered);
    set_aim(r, ak_aim_at_body(r->ctx, &r->ctx->gun, point, ak_vec(0, 0, 0)));
}

static void resolve_heading(resolver *r, double degrees) {
    set_aim(r, aim_on_heading(r->ctx, degrees, &r->course));
}

static void resolve_miss(resolver *r, double gap) {
    ak_lead(r->ctx, &r->course, 1, &r->decision->aim);
    if (!ak_miss(r->ctx, &r->course, gap, r->plan->side, &r->decision->aim))
        r->decision->caveat = AIM_TOO_CLOSE;
    r->aimed = true;
}

/* Where the aim so far expects the target's centre. */
static aim_vec3 centre_aimed_at(const resolver *r, const ak_aim *aim) {
    return r->off_centre ? r->centre : aim->point;
}

static bool aims_beside_target(const ak_plan *plan) {
    return ak_plan_has(plan, AK_HEADING) || ak_plan_has(plan, AK_MISS);
}

/* With shot:shorten(), that verb finds the ground under each lead that it tries. */
static void resolve_ground(resolver *r, double within) {
    if (aims_beside_target(r->plan) || ak_plan_has(r->plan, AK_SHORTEN)) return;
    ak_aim aim = aim_so_far(r);
    if (ak_aim_at_ground(r->ctx, centre_aimed_at(r, &aim), within, &aim)) set_aim(r, aim);
}

static void resolve_shorten(resolver *r, double unused) {
    (void)unused;
    ak_aim aim = aim_so_far(r);
    bool is_lead = ak_plan_has(r->plan, AK_LEAD);
    ak_shortening lead = {&r->course,
                          centre_aimed_at(r, &aim),
                          is_lead,
                          is_lead ? r->lead_seconds : 0,
                          .is_fixed = !is_lead && !ak_plan_has(r->plan, AK_GUESS),
                          .grounds =
                              ak_plan_has(r->plan, AK_GROUND) && !aims_beside_target(r->plan)};
    if (lead.grounds) lead.within = r->plan->amounts[AK_GROUND];
    r->decision->has_no_way = !ak_shorten(r->ctx, &lead, &aim);
    set_aim(r, aim);
}

static void turn_about(resolver *r, aim_vec3 axis, double degrees) {
    ak_aim aim = aim_so_far(r);
    set_aim(r, ak_aim_turned(&r->ctx->gun, &aim, axis, degrees * AK_DEGREE));
}

static void resolve_rotate(resolver *r, double degrees) {
    turn_about(r, turning_axis(r->ctx), degrees);
}

/* An aim turned so many degrees to the left, as the shooter sees it. */
static ak_aim swung(const resolver *r, ak_aim aim, double degrees) {
    const ak_gun *gun = &r->ctx->gun;
    return r->ctx->side_on ? ak_aim_turned(gun, &aim, turning_axis(r->ctx), degrees * AK_DEGREE)
                           : ak_aim_swung(gun, &aim, degrees * AK_DEGREE);
}

static void err_sideways(resolver *r, double degrees) {
    set_aim(r, swung(r, aim_so_far(r), degrees));
}

/* Call this before turning one pellet off the line of the barrel. */
static void leave_barrel(resolver *r) {
    if (!r->is_fanned) r->barrel = aim_so_far(r);
    r->is_fanned = true;
}

/* The first pellet is on the right. */
static void resolve_fan(resolver *r, double degrees) {
    const ak_shot_context *ctx = r->ctx;
    leave_barrel(r);
    if (ctx->pellets > 1)
        err_sideways(r, degrees * ((ctx->pellet - 1.0) / (ctx->pellets - 1) - 0.5));
}

static void resolve_ring(resolver *r, double unused) {
    (void)unused;
    leave_barrel(r);
    if (r->ctx->pellet > 1) resolve_rotate(r, 360 * (r->ctx->pellet - 1.0) / r->ctx->pellets);
}

static void resolve_spread(resolver *r, double degrees) {
    double draw = stream_draw(r->ctx->key, AK_STREAM_SPREAD, 0);
    if (r->ctx->has_turret) leave_barrel(r);
    if (!(r->plan->is_cone || r->ctx->target->tracker.def.flies) || r->ctx->side_on) {
        err_sideways(r, degrees * (2 * draw - 1));
        return;
    }
    /* At a flier the spread is always a cone. Shots fall evenly over the cone's cap, whose area is
     * proportional to the squared sine of half the angle. */
    aim_vec3 direction = aim_so_far(r).direction;
    double roll = 2 * AK_PI * stream_draw(r->ctx->key, AK_STREAM_SPREAD, 1);
    double rim = ak_sincos(ak_min(degrees, 180) * AK_DEGREE / 2).sin;
    turn_about(r, ak_rotate(ak_any_across(direction), direction, roll),
               2 * ak_asin(ak_min(rim * sqrt(draw), 1)) / AK_DEGREE);
}

static void resolve_wobble(resolver *r, double unused) {
    (void)unused;
    err_sideways(r, r->plan->wobbled);
    if (r->is_fanned) r->barrel = swung(r, r->barrel, r->plan->wobbled);
}

/* Replaces the aim so far. If the target was out of reach, the new aim's status says so too. */
static void overrule(resolver *r, ak_aim aim) {
    if (r->aimed && !ak_aim_reaches(&r->decision->aim)) aim.status = r->decision->aim.status;
    set_aim(r, aim);
    r->is_fanned = false;
}

/* Whether the aim so far is a full lead on the target's true course. */
static bool leads_truly(const ak_plan *plan) {
    static const unsigned harmless = 1U << AK_SCALE_SPEED | 1U << AK_ARRIVE | 1U << AK_MUZZLE |
                                     1U << AK_ARC | 1U << AK_ACCURACY | 1U << AK_HOME;
    return (plan->verbs & ~harmless) == 1U << AK_LEAD && plan->amounts[AK_LEAD] == 1 &&
           plan->turn == 1;
}

/* Whether the shot goes elsewhere by design: round a ring or a curve, or into a split on its way.
 */
static bool goes_elsewhere(const ak_plan *plan, const ak_shot_context *ctx, double flight_time) {
    if (ak_plan_has(plan, AK_SPLIT) && plan->amounts[AK_SPLIT] < flight_time) return true;
    if (ak_plan_has(plan, AK_HOME)) return false;
    return ak_plan_has(plan, AK_CURVE) || (ak_plan_has(plan, AK_RING) && ctx->pellet > 1);
}

/* A blast is far easier to run into than a shot, so accuracy's gaps widen with it. The limit keeps
 * a target with no size from asking for an endless gap. */
static double blasts_in_radii(const ak_shot_context *ctx) {
    static const double share = 0.5, most = 16;
    double reach = share * ctx->gun.weapon->blast, radius = ak_hit_radius(ctx);
    return reach == 0 ? 0 : reach / ak_max(radius, reach / most);
}

static void resolve_accuracy(resolver *r, double rate) {
    if (r->plan->verbs & NOT_MEANT_TO_HIT || r->decision->has_no_way) return;
    if (goes_elsewhere(r->plan, r->ctx, aim_so_far(r).time)) return;
    ak_accuracy_choice *choice = &r->decision->accuracy;
    *choice =
        ak_accuracy_choose(&r->ctx->target->accuracy_groups, r->ctx->accuracy, rate,
                           r->ctx->gun.weapon, stream_draw(r->ctx->key, AK_STREAM_ACCURACY, 0));
    if (r->ctx->kept_gap) {
        choice->gap = *r->ctx->kept_gap;
        choice->true_aim = choice->gap < 0;
    }
    if (choice->out_of_reach) r->decision->caveat = AIM_RATE_OUT_OF_REACH;
    if (choice->true_aim) return;
    ak_aim aim;
    ak_course truth;
    const ak_course *course = leads_truly(r->plan) && !r->off_centre ? &r->course : &truth;
    if (course == &truth) {
        ak_true_course(r->ctx, &truth);
        ak_lead(r->ctx, &truth, 1, &aim);
    } else {
        aim = r->decision->aim;
    }
    /* The script did not ask for this gap, so a target that is too close for it is no caveat. But a
     * blast must be kept off the target, by the widest gap that can be had. */
    static const double narrowest = 0.25; /* radii */
    const ak_aim lead = aim;
    double gap = choice->gap * (1 + blasts_in_radii(r->ctx));
    while (!ak_miss(r->ctx, course, gap, r->plan->accuracy_side, &aim) &&
           r->ctx->gun.weapon->blast > 0) {
        gap /= 2;
        if (gap < narrowest) {
            r->decision->caveat = AIM_TOO_CLOSE;
            break;
        }
        aim = lead;
    }
    overrule(r, aim);
}

static void resolve_spare(resolver *r, double limit) {
    ak_aim aim;
    bool sure = ak_spare(r->ctx, limit * AK_DEGREE, &aim);
    r->decision->caveat = sure ? AIM_OK : AIM_NOT_GUARANTEED;
    overrule(r, aim);
}

static void resolve_arc(resolver *r, double unused);

static const struct {
    const char *verb;
    void (*resolve)(resolver *r, double amount);
} verb_rows[AK_VERB_COUNT] = {
    [AK_SCALE_SPEED] = {"scale_speed", resolve_scale_speed},
    [AK_ARRIVE] = {"arrive", resolve_arrive},
    [AK_MUZZLE] = {"muzzle", resolve_muzzle},
    [AK_SMOOTH] = {"smooth", resolve_smooth},
    [AK_LAG] = {"lag", resolve_lag},
    [AK_OFFSET] = {"offset", resolve_offset},
    [AK_SCATTER] = {"scatter", resolve_scatter},
    [AK_ARC] = {"arc", resolve_arc},
    [AK_LEAD] = {"lead", resolve_lead},
    [AK_GUESS] = {"guess", resolve_guess},
    [AK_AT] = {"at", resolve_at},
    [AK_HEADING] = {"heading", resolve_heading},
    [AK_MISS] = {"miss", resolve_miss},
    [AK_GROUND] = {"ground", resolve_ground},
    [AK_SHORTEN] = {"shorten", resolve_shorten},
    [AK_ROTATE] = {"rotate", resolve_rotate},
    [AK_FAN] = {"fan", resolve_fan},
    [AK_RING] = {"ring", resolve_ring},
    [AK_SPREAD] = {"spread", resolve_spread},
    [AK_WOBBLE] = {"wobble", resolve_wobble},
    [AK_ACCURACY] = {"accuracy", resolve_accuracy},
    [AK_SPARE] = {"spare", resolve_spare},
    [AK_HOME] = {"home", NULL},
    [AK_CURVE] = {"curve", NULL},
    [AK_SPLIT] = {"split", NULL},
    [AK_HOLD] = {"hold", NULL},
};

_Static_assert(AK_VERB_COUNT < sizeof((aim_explanation *)0)->stages / sizeof(aim_stage),
               "an explanation has room for every verb");

/* To learn whether the low arc is clear, this tries out the later verb that chooses the aim (lead,
 * guess, at, heading or miss). It needs verb_rows for that, so it is defined below the table. */
static void resolve_arc(resolver *r, double unused) {
    (void)unused;
    r->ctx->gun.arc = r->plan->arc == AK_ARC_HIGH ? AIM_ARC_HIGH : AIM_ARC_LOW;
    bool two_ways = r->ctx->gun.weapon->speed > 0 && !ak_is_zero(r->ctx->gun.weapon->gravity);
    if (!two_ways) r->ctx->gun.arc = r->ctx->gun.weapon->arc;
    if (r->plan->arc != AK_ARC_CLEAR || !two_ways || !r->ctx->level->ray_cast) return;
    ak_decision low = {.caveat = AIM_OK};
    resolver trial = *r;
    trial.decision = &low;
    for (ak_verb verb = AK_ARC + 1; verb <= AK_MISS; verb++) {
        if (ak_plan_has(r->plan, verb)) verb_rows[verb].resolve(&trial, r->plan->amounts[verb]);
    }
    ak_aim aim = aim_so_far(&trial);
    if (ak_aim_finite(&aim) && ak_aim_blocked(r->ctx, &aim, centre_aimed_at(&trial, &aim)))
        r->ctx->gun.arc = AIM_ARC_HIGH;
}

/* ---- Resolving a plan ----------------------------------------------------------------------- */

/* The aim so far. If a script's absurd numbers have made that overflow, it is instead straight at
 * the place where the target was last seen, since the barrel must still point somewhere. */
static ak_aim usable_aim(const resolver *r) {
    ak_aim aim = aim_so_far(r);
    if (ak_aim_finite(&aim)) return aim;
    const ak_gun *gun = &r->ctx->gun;
    aim_vec3 seen = ak_tracker_newest(&r->ctx->target->tracker)->position;
    aim_vec3 direction = ak_unit_or(ak_sub(seen, gun->path.breech), ak_any_across(gun->up));
    return (ak_aim){direction, seen, gun->weapon->speed, 0, AIM_UNDECIDED};
}

/* Until a verb has chosen an aim, a stage's point is where the shooter sees the target, even if no
 * shot can get there. */
const char *ak_verb_name(ak_verb verb) {
    return verb_rows[verb].verb;
}

static void end_stage(aim_explanation *explanation, const resolver *r, const char *verb,
                      double amount) {
    ak_decision *decision = r->decision;
    decision->stages[decision->stage_count++] =
        r->aimed ? decision->aim.point : r->course.motion.position;
    if (!explanation) return;
    ak_aim aim = usable_aim(r);
    if (!r->aimed && ak_sane_vec(r->course.motion.position)) aim.point = r->course.motion.position;
    aim_status status = r->decision->caveat ? r->decision->caveat : aim.status;
    explanation->stages[explanation->count++] =
        (aim_stage){verb, amount, aim.point, aim.direction, status};
}

void ak_plan_resolve(const ak_plan *plan, ak_shot_context *ctx, ak_decision *decision,
                     aim_explanation *explanation) {
    resolver r;
    r.plan = plan;
    r.ctx = ctx;
    r.decision = decision;
    r.scattered = ak_vec(0, 0, 0);
    r.aimed = r.off_centre = r.is_fanned = false;
    if (ctx->gun.weapon != ctx->weapon) ak_use_weapon(ctx, ctx->weapon);
    if (ctx->side_on && ctx->weapon->muzzle_left != 0) move_barrel(ctx, 0, 0);
    ctx->gun.arc = ctx->weapon->arc;
    ak_true_course(ctx, &r.course);
    decision->caveat = AIM_OK;
    decision->has_no_way = false;
    decision->accuracy.odds = (ak_shot_odds){0};
    decision->stage_count = 0;
    if (explanation) explanation->count = 0;
    end_stage(explanation, &r, "target", 0);
    /* Each set bit of plan->verbs, from the lowest, is a verb to resolve. */
    for (unsigned verb = 0, left = plan->verbs; left; verb++, left >>= 1) {
        for (; left % 2 == 0; left >>= 1) verb++;
        if (verb_rows[verb].resolve) verb_rows[verb].resolve(&r, plan->amounts[verb]);
        end_stage(explanation, &r, verb_rows[verb].verb, plan->amounts[verb]);
    }
    if (!r.aimed || !ak_aim_finite(&decision->aim)) decision->aim = usable_aim(&r);
    bool is_fanned = r.is_fanned && ak_aim_finite(&r.barrel);
    decision->barrel = is_fanned ? r.barrel.direction : decision->aim.direction;
}

static bool misses_on_purpose(const ak_plan *plan, const ak_decision *decision) {
    return plan->verbs & (1U << AK_MISS | 1U << AK_SPARE) ||
           (decision->accuracy.odds.counted && !decision->accuracy.true_aim);
}

/* A deliberate miss flies plain, since steering could only spoil it. */
ak_guidance ak_plan_guidance(const ak_plan *plan, const ak_shot_context *ctx,
                             const ak_decision *decision) {
    ak_guidance guidance = {0};
    if (ak_plan_has(plan, AK_HOME) && !misses_on_purpose(plan, decision)) {
        guidance.home = plan->amounts[AK_HOME] * AK_DEGREE;
        guidance.lead = plan->home_lead;
    }
    if (ak_plan_has(plan, AK_CURVE) && !misses_on_purpose(plan, decision))
        guidance.curve = ak_clamp(plan->amounts[AK_CURVE], -AIM_HUGE, AIM_HUGE) * AK_DEGREE;
    if (!ak_plan_has(plan, AK_SPLIT)) return guidance;
    guidance.split_after = plan->amounts[AK_SPLIT];
    guidance.pellets = plan->split_pellets;
    guidance.tag = plan->split_tag;
    guidance.generation = ctx->generation;
    guidance.family = ak_family_of(ctx) * plan->split_pellets;
    guidance.index = (int)(ctx->index < INT32_MAX ? ctx->index : INT32_MAX);
    guidance.round = ctx->round;
    return guidance;
}

/* A lead that is short or unsteady is still meant to hit. But shot:at(), shot:rotate() and
 * shot:fan() may point anywhere, so their shots are flown against the target's course to find out.
 */
bool ak_plan_means_to_hit(const ak_plan *plan, const ak_shot_context *ctx,
                          const ak_decision *decision) {
    static const double flights = 2; /* how long to follow the shot, in flight times */
    if (decision->has_no_way || ak_plan_has(plan, AK_HOLD) || misses_on_purpose(plan, decision))
        return false;
    if (goes_elsewhere(plan, ctx, decision->aim.time)) return false;
    if (ak_plan_has(plan, AK_HOME)) return true;
    if (ak_plan_has(plan, AK_HEADING) || !ak_aim_reaches(&decision->aim)) return false;
    if (!(plan->verbs & (1U << AK_AT | 1U << AK_ROTATE | 1U << AK_FAN))) return true;
    ak_course truth;
    ak_true_course(ctx, &truth);
    ak_encounter encounter = {&ctx->gun, &truth, ak_target_shape(ctx),
                              flights * decision->aim.time};
    return ak_comes_within(&encounter, &decision->aim, ak_hit_radius(ctx));
}
