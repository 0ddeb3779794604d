/* Resolves a plan: one function and one row of `verb_rows` for each verb. */
#include "aim/plan.h"

#include "aim/approach.h"
#include "aim/heading.h"
#include "aim/lead.h"
#include "aim/reach.h"
#include "aim/spare.h"
#include "aim/streams.h"
#include "predict/solve/flight.h"

double ak_script_draw(uint64_t key, uint64_t n) {
    return ak_stream_draw(key, AK_STREAM_SCRIPT, n);
}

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

/* Eases between random values, two to a cycle. They are keyed by the clock and not by the shot, so
 * shots close in time err alike. */
void ak_plan_wobble(ak_plan *plan, const ak_situation *s, double degrees, double hertz) {
    static const double period = 0x1p40; /* knots: keeps their numbers exact */
    uint64_t key =
        ak_key(ak_key(s->shooter_key, AK_STREAM_WOBBLE), (uint64_t)ak_min(hertz * 1024, period));
    double phase = fmod(2 * hertz * s->now, period) + ak_draw(key, UINT64_MAX);
    double knot = floor(phase), x = phase - knot;
    uint64_t n = (uint64_t)(knot + period);
    double from = ak_draw_signed(key, n), to = ak_draw_signed(key, n + 1);
    if (!ak_plan_has(plan, AK_WOBBLE)) plan->wobbled = 0;
    plan->wobbled += degrees * (from + (to - from) * x * x * (3 - 2 * x));
    ak_plan_add(plan, AK_WOBBLE, degrees);
}

#define NOT_MEANT_TO_HIT (1U << AK_HEADING | 1U << AK_MISS | 1U << AK_SPARE | 1U << AK_HOLD)

typedef struct resolver {
    const ak_plan *plan;
    ak_situation *s;
    ak_decision *decision;
    ak_course course;   /* The target as this shooter sees it. */
    aim_vec3 scattered; /* The part of course.shift that applies to a still point too. */
    bool aimed;         /* Until then, the aim is wherever the course starts. */
} resolver;

static void choose(resolver *r, ak_aim aim) {
    r->decision->aim = aim;
    r->aimed = true;
}

static ak_aim aim_so_far(const resolver *r) {
    return r->aimed ? r->decision->aim
                    : ak_reach_point(r->s, &r->s->gun, r->course.motion.position);
}

static void take_up(ak_situation *s, const aim_weapon *weapon) {
    ak_effort *effort = s->gun.effort;
    ak_gun_init(&s->gun, weapon, s->from, s->velocity, s->gun.up);
    s->gun.effort = effort;
}

static aim_weapon *weapon_to_adjust(ak_situation *s) {
    if (s->gun.weapon != &s->adjusted) s->adjusted = *s->weapon;
    return &s->adjusted;
}

static double scaled_speed(double speed, double factor, double most) {
    static const double least = 1 / AIM_HUGE; /* At 0 it would be another kind of weapon. */
    return speed > 0 ? ak_clamp(speed * factor, least, most) : 0;
}

static void resolve_scale_speed(resolver *r, double factor) {
    aim_weapon *w = weapon_to_adjust(r->s);
    w->speed = scaled_speed(w->speed, factor, w->top_speed > 0 ? w->top_speed : AIM_HUGE);
    w->ground_speed = scaled_speed(w->ground_speed, factor, AIM_HUGE);
    take_up(r->s, w);
}

/* Seen from the side, the only way to be beside the aim is to be above or below it. */
static void move_barrel(ak_situation *s, double left, double up) {
    aim_weapon *w = weapon_to_adjust(s);
    left += w->muzzle_left;
    w->muzzle_left = s->side_on ? 0 : ak_clamp(left, -AIM_HUGE, AIM_HUGE);
    w->muzzle_up = ak_clamp(w->muzzle_up + up + (s->side_on ? left : 0), -AIM_HUGE, AIM_HUGE);
    take_up(s, w);
}

static void resolve_muzzle(resolver *r, double left) {
    move_barrel(r->s, left, r->plan->muzzle_up);
}

static void see(resolver *r, double lag) {
    bool smoothed = ak_plan_has(r->plan, AK_SMOOTH);
    ak_count_task(r->s->gun.effort, AK_TASK_FIT);
    ak_seen_course(r->s, lag, smoothed ? r->plan->amounts[AK_SMOOTH] : AIM_AUTOMATIC, &r->course);
}

static void resolve_smooth(resolver *r, double unused) {
    (void)unused;
    see(r, 0);
}

static void resolve_lag(resolver *r, double seconds) {
    if (seconds > 0) see(r, seconds);
}

static void resolve_offset(resolver *r, double unused) {
    (void)unused;
    ak_course_shift(&r->course, r->plan->offset);
}

static void resolve_scatter(resolver *r, double radii) {
    aim_vec3 up = r->s->gun.up;
    double far =
        radii * r->s->target->radius * sqrt(ak_stream_draw(r->s->key, AK_STREAM_SCATTER, 0));
    double bearing = 2 * AK_PI * ak_stream_draw(r->s->key, AK_STREAM_SCATTER, 1);
    r->scattered = ak_scale(ak_rotate(ak_any_across(up), up, bearing), far);
    if (r->s->side_on) r->scattered.z = 0;
    ak_course_shift(&r->course, r->scattered);
}

static void resolve_lead(resolver *r, double fraction) {
    r->course.motion.turn_rate *= r->plan->turn;
    if (r->plan->turn == 0) r->course.rails = NULL;
    ak_lead(r->s, &r->course, fraction, &r->decision->aim);
    r->aimed = true;
}

static void resolve_guess(resolver *r, double unused) {
    (void)unused;
    ak_guess(r->s, &r->course, &r->decision->aim);
    r->aimed = true;
}

static void resolve_at(resolver *r, double unused) {
    (void)unused;
    choose(r, ak_reach_point(r->s, &r->s->gun, ak_add(r->plan->point, r->scattered)));
}

static void resolve_heading(resolver *r, double degrees) {
    choose(r, ak_aim_on_heading(r->s, degrees, r->course.motion.position));
}

static bool miss_from_lead(const ak_situation *s, const ak_course *course, double gap, ak_side side,
                           ak_aim *aim) {
    return ak_miss(s, course, (1 + gap) * ak_hit_radius(s), side, aim);
}

static bool miss_course(const ak_situation *s, ak_course *course, double gap, ak_side side,
                        ak_aim *aim) {
    ak_lead(s, course, 1, aim);
    return miss_from_lead(s, course, gap, side, aim);
}

static void resolve_miss(resolver *r, double gap) {
    if (!miss_course(r->s, &r->course, gap, r->plan->side, &r->decision->aim))
        r->decision->caveat = AIM_TOO_CLOSE;
    r->aimed = true;
}

static void turn_about(resolver *r, aim_vec3 axis, double degrees) {
    ak_aim aim = aim_so_far(r);
    choose(r, ak_aim_turned(&r->s->gun, &aim, axis, degrees * AK_DEGREE));
}

static void resolve_rotate(resolver *r, double degrees) {
    turn_about(r, ak_turning_axis(r->s), degrees);
}

static void resolve_spread(resolver *r, double degrees) {
    double draw = ak_stream_draw(r->s->key, AK_STREAM_SPREAD, 0);
    if (!r->s->target->tracker.def.flies || r->s->side_on) {
        resolve_rotate(r, degrees * (2 * draw - 1));
        return;
    }
    /* Even over the cone's cap, whose area goes as the squared sine of half the angle. */
    aim_vec3 direction = aim_so_far(r).direction;
    double roll = 2 * AK_PI * ak_stream_draw(r->s->key, AK_STREAM_SPREAD, 1);
    double rim = ak_sincos(ak_min(degrees, 180) * AK_DEGREE / 2).sin;
    turn_about(r, ak_rotate(ak_any_across(direction), direction, roll),
               2 * ak_asin(ak_min(rim * sqrt(draw), 1)) / AK_DEGREE);
}

static void resolve_wobble(resolver *r, double unused) {
    (void)unused;
    resolve_rotate(r, r->plan->wobbled);
}

/* Overruling an aim does not bring its target within reach. */
static void overrule(resolver *r, ak_aim aim) {
    if (r->aimed && !ak_aim_reaches(&r->decision->aim)) aim.status = r->decision->aim.status;
    choose(r, aim);
}

/* Whether the aim so far is a full lead on the course as it truly is. */
static bool leads_truly(const ak_plan *plan) {
    static const unsigned harmless =
        1U << AK_SCALE_SPEED | 1U << AK_MUZZLE | 1U << AK_ARC | 1U << AK_ACCURACY;
    return (plan->verbs & ~harmless) == 1U << AK_LEAD && plan->amounts[AK_LEAD] == 1 &&
           plan->turn == 1;
}

static void resolve_accuracy(resolver *r, double rate) {
    if (r->plan->verbs & NOT_MEANT_TO_HIT) return;
    ak_ruling *ruling = &r->decision->ruling;
    *ruling = ak_dials_rule(&r->s->target->dials, r->s->dial, rate, r->s->gun.weapon,
                            ak_stream_draw(r->s->key, AK_STREAM_ACCURACY, 0));
    if (ruling->out_of_reach) r->decision->caveat = AIM_RATE_OUT_OF_REACH;
    if (ruling->keep) return;
    /* The script asked for no gap, so too close for one is no caveat. */
    ak_aim aim;
    if (leads_truly(r->plan)) {
        aim = r->decision->aim;
        miss_from_lead(r->s, &r->course, ruling->gap, r->plan->dial_side, &aim);
    } else {
        ak_course truth;
        ak_true_course(r->s, &truth);
        miss_course(r->s, &truth, ruling->gap, r->plan->dial_side, &aim);
    }
    overrule(r, aim);
}

static void resolve_spare(resolver *r, double limit) {
    ak_aim aim;
    bool sure = ak_spare(r->s, limit * AK_DEGREE, &aim);
    r->decision->caveat = sure ? AIM_OK : AIM_NOT_GUARANTEED;
    overrule(r, aim);
}

static void resolve_arc(resolver *r, double unused);

static const struct {
    const char *verb;
    void (*resolve)(resolver *r, double amount);
} verb_rows[AK_VERB_COUNT] = {
    [AK_SCALE_SPEED] = {"scale_speed", resolve_scale_speed},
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
    [AK_ROTATE] = {"rotate", resolve_rotate},
    [AK_SPREAD] = {"spread", resolve_spread},
    [AK_WOBBLE] = {"wobble", resolve_wobble},
    [AK_ACCURACY] = {"accuracy", resolve_accuracy},
    [AK_SPARE] = {"spare", resolve_spare},
    [AK_HOLD] = {"hold", NULL},
};

/* To learn whether the low way is clear, it tries out the plan's choice of aim. */
static void resolve_arc(resolver *r, double unused) {
    (void)unused;
    r->s->gun.arc = r->plan->arc == AK_ARC_HIGH ? AIM_ARC_HIGH : AIM_ARC_LOW;
    bool two_ways = r->s->gun.weapon->speed > 0 && !ak_is_zero(r->s->gun.weapon->gravity);
    if (!two_ways) r->s->gun.arc = r->s->weapon->arc;
    if (r->plan->arc != AK_ARC_CLEAR || !two_ways || !r->s->level->ray_cast) return;
    ak_decision low = {.caveat = AIM_OK};
    resolver trial = *r;
    trial.decision = &low;
    for (ak_verb verb = AK_ARC + 1; verb < AK_ROTATE; verb++) {
        if (ak_plan_has(r->plan, verb)) verb_rows[verb].resolve(&trial, r->plan->amounts[verb]);
    }
    ak_aim aim = aim_so_far(&trial);
    if (ak_aim_finite(&aim) && ak_aim_blocked(r->s, &aim)) r->s->gun.arc = AIM_ARC_HIGH;
}

/* Absurd numbers from a script can overflow; the barrel must still point somewhere. */
static ak_aim usable_aim(const resolver *r) {
    ak_aim aim = aim_so_far(r);
    if (ak_aim_finite(&aim)) return aim;
    const ak_gun *gun = &r->s->gun;
    aim_vec3 seen = ak_tracker_newest(&r->s->target->tracker)->position;
    aim_vec3 direction = ak_unit_or(ak_sub(seen, gun->path.breech), ak_any_across(gun->up));
    return (ak_aim){direction, seen, gun->weapon->speed, 0, AIM_UNDECIDED};
}

static void explain_stage(aim_explanation *explanation, const resolver *r, const char *verb,
                          double amount) {
    ak_aim aim = usable_aim(r);
    aim_status status = r->decision->caveat ? r->decision->caveat : aim.status;
    explanation->stages[explanation->count++] =
        (aim_stage){verb, amount, aim.point, aim.direction, status};
}

void ak_plan_resolve(const ak_plan *plan, ak_situation *situation, ak_decision *decision,
                     aim_explanation *explanation) {
    resolver r;
    r.plan = plan;
    r.s = situation;
    r.decision = decision;
    r.scattered = ak_vec(0, 0, 0);
    r.aimed = false;
    if (situation->gun.weapon != situation->weapon) take_up(situation, situation->weapon);
    if (situation->side_on && situation->weapon->muzzle_left != 0) move_barrel(situation, 0, 0);
    situation->gun.arc = situation->weapon->arc;
    ak_true_course(situation, &r.course);
    decision->caveat = AIM_OK;
    decision->ruling.ticket = (ak_ticket){0};
    if (explanation) {
        explanation->count = 0;
        explain_stage(explanation, &r, "target", 0);
    }
    for (unsigned verb = 0, left = plan->verbs; left; verb++, left >>= 1) {
        for (; left % 2 == 0; left >>= 1) verb++;
        if (verb_rows[verb].resolve) verb_rows[verb].resolve(&r, plan->amounts[verb]);
        if (explanation) explain_stage(explanation, &r, verb_rows[verb].verb, plan->amounts[verb]);
    }
    if (!r.aimed || !ak_aim_finite(&decision->aim)) decision->aim = usable_aim(&r);
}

/* An unsteady or a short lead is still meant. A point or a turn may be anywhere, so is tried. */
bool ak_plan_means_to_hit(const ak_plan *plan, const ak_situation *s, const ak_decision *decision) {
    static const double flights = 2;
    if (plan->verbs & NOT_MEANT_TO_HIT || !ak_aim_reaches(&decision->aim)) return false;
    if (decision->ruling.ticket.counted && !decision->ruling.keep) return false;
    if (!ak_plan_has(plan, AK_AT) && !ak_plan_has(plan, AK_ROTATE)) return true;
    ak_course truth;
    ak_true_course(s, &truth);
    ak_encounter encounter = {&s->gun, &truth, ak_target_stem(s), flights * decision->aim.time};
    return ak_comes_within(&encounter, &decision->aim, ak_hit_radius(s));
}

bool ak_aim_blocked(const ak_situation *s, const ak_aim *aim) {
    enum { ARC_CHORDS = 12 };
    if (!s->level->ray_cast) return false;
    ak_flight flight = ak_flight_aimed(&s->gun, aim);
    int chords = flight.curves ? ARC_CHORDS : 1;
    aim_vec3 from = flight.origin;
    for (int i = 1; i <= chords; i++) {
        aim_vec3 to =
            i == chords ? aim->point : ak_flight_at(&flight, aim->time * i / chords).position;
        double clear = s->level->ray_cast(s->level->user, from, to);
        /* A wall or floor that is met within the target's own radius still lets the shot hit. */
        if (clear < 1) return ak_distance(ak_lerp(from, to, clear), aim->point) > ak_hit_radius(s);
        from = to;
    }
    return false;
}
