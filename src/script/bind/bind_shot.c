/* The shot that :aim() is given. Each verb checks its arguments and writes them into the plan,
 * which src/aim/plan.c turns into an aim. The fields describe the shot and its plan so far. */
#include <stdio.h>

#include "aim/impact.h"
#include "script/bind/bind_situation.h"
#include "script/budgets.h"

/* ---- What the verbs share ---- */

static ak_call *call_of_verb(lua_State *L, const char *usage, int most) {
    return ak_check_verb_call(L, ak_script_of(L)->shot, usage, most);
}

/* For a verb that changes the plan, so that an aim which was worked out earlier is stale. */
static ak_plan *plan_of_verb(lua_State *L, const char *usage, int most) {
    ak_call *call = call_of_verb(L, usage, most);
    call->resolved = false;
    return &call->plan;
}

/* Each verb returns the shot, so that verbs chain. */
static int return_shot(lua_State *L) {
    lua_pushvalue(L, 1);
    return 1;
}

static inline double optional_amount(lua_State *L, int index, const char *what, double fallback) {
    return ak_is_left_out(L, index, what) ? fallback : ak_check_number(L, index, what);
}

static double check_not_negative(lua_State *L, int index, const char *what) {
    return ak_check_range(L, index, what, 0, AIM_HUGE);
}

/* Reading a table as a vector can run a script's __index, which may itself resolve the plan. So a
 * verb reads its vector first, and only then calls plan_of_verb. */
static aim_vec3 vector_of_verb(lua_State *L, const char *usage) {
    call_of_verb(L, usage, 1);
    return ak_check_vec(L, 2, usage);
}

/* The side to miss on, which is the second argument of both shot:miss and shot:accuracy. */
static ak_side optional_side(lua_State *L, const char *what) {
    static const char *const sides[] = {[AK_AHEAD] = "ahead",
                                        [AK_BEHIND] = "behind",
                                        [AK_LEFT] = "left",
                                        [AK_RIGHT] = "right",
                                        [AK_OVER] = "over",
                                        [AK_FACING] = "facing",
                                        NULL};
    return ak_is_left_out(L, 3, what) ? AK_SAFER_SIDE : (ak_side)ak_check_choice(L, 3, what, sides);
}

/* ---- Verbs that fill in the plan ---- */

static int verb_scale_speed(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:scale_speed", 1);
    double factor = ak_check_number(L, 2, "shot:scale_speed: factor");
    if (factor <= 0)
        luaL_error(L, "shot:scale_speed: factor: expected more than 0, got %f", factor);
    const aim_weapon *weapon = ak_current_call(L)->context.weapon;
    if (weapon->speed + weapon->ground_speed == 0) {
        ak_warn(L, ak_place_here(L), "scale_speed",
                "shot:scale_speed does nothing with a weapon that has no speed or ground_speed");
    }
    ak_plan_set(plan, AK_SCALE_SPEED, factor);
    return return_shot(L);
}

static int verb_arrive(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:arrive", 1);
    double seconds = ak_check_number(L, 2, "shot:arrive: seconds");
    if (seconds <= 0) luaL_error(L, "shot:arrive: seconds: expected more than 0, got %f", seconds);
    const aim_weapon *weapon = ak_current_call(L)->context.weapon;
    if (weapon->hitscan || weapon->thrust + weapon->friction > 0) {
        ak_warn(L, ak_place_here(L), "arrive",
                "shot:arrive does nothing with a weapon that has hitscan, thrust or friction");
    } else {
        ak_plan_set(plan, AK_ARRIVE, seconds);
    }
    return return_shot(L);
}

static int verb_muzzle(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:muzzle", 2);
    double left = ak_check_number(L, 2, "shot:muzzle: left");
    ak_plan_muzzle(plan, left, optional_amount(L, 3, "shot:muzzle: up", 0));
    return return_shot(L);
}

static int verb_arc(lua_State *L) {
    static const char *const ways[] = {
        [AK_ARC_LOW] = "low", [AK_ARC_HIGH] = "high", [AK_ARC_CLEAR] = "clear", NULL};
    ak_plan *plan = plan_of_verb(L, "shot:arc", 1);
    plan->arc = (ak_arc_choice)ak_check_choice(L, 2, "shot:arc", ways);
    ak_plan_set(plan, AK_ARC, 0);
    return return_shot(L);
}

static int verb_smooth(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:smooth", 1);
    ak_plan_set(plan, AK_SMOOTH, check_not_negative(L, 2, "shot:smooth: half_life"));
    return return_shot(L);
}

static int verb_lag(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:lag", 1);
    ak_plan_set(plan, AK_LAG, check_not_negative(L, 2, "shot:lag: seconds"));
    return return_shot(L);
}

static int verb_offset(lua_State *L) {
    aim_vec3 offset = vector_of_verb(L, "shot:offset");
    ak_plan_offset(plan_of_verb(L, "shot:offset", 1), offset);
    return return_shot(L);
}

static int verb_scatter(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:scatter", 1);
    ak_plan_add(plan, AK_SCATTER, check_not_negative(L, 2, "shot:scatter: radii"));
    return return_shot(L);
}

static int verb_lead(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:lead", 2);
    double fraction = optional_amount(L, 2, "shot:lead: fraction", 1);
    double turn = optional_amount(L, 3, "shot:lead: turn", 1);
    ak_plan_lead(plan, fraction, turn);
    return return_shot(L);
}

static int verb_guess(lua_State *L) {
    ak_plan_set(plan_of_verb(L, "shot:guess", 0), AK_GUESS, 0);
    return return_shot(L);
}

static int verb_at(lua_State *L) {
    aim_vec3 point = vector_of_verb(L, "shot:at");
    ak_plan *plan = plan_of_verb(L, "shot:at", 1);
    plan->point = point;
    ak_plan_set(plan, AK_AT, 0);
    return return_shot(L);
}

static int verb_heading(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:heading", 1);
    ak_plan_set(plan, AK_HEADING, ak_check_number(L, 2, "shot:heading: degrees"));
    return return_shot(L);
}

static int verb_miss(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:miss", 2);
    double gap = check_not_negative(L, 2, "shot:miss: gap");
    plan->side = optional_side(L, "shot:miss: side");
    ak_plan_set(plan, AK_MISS, gap);
    return return_shot(L);
}

static int verb_ground(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:ground", 1);
    ak_plan_set(plan, AK_GROUND,
                ak_is_left_out(L, 2, "shot:ground: within")
                    ? ak_current_call(L)->context.weapon->blast
                    : check_not_negative(L, 2, "shot:ground: within"));
    return return_shot(L);
}

static int verb_shorten(lua_State *L) {
    ak_plan_set(plan_of_verb(L, "shot:shorten", 0), AK_SHORTEN, 0);
    return return_shot(L);
}

static int verb_rotate(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:rotate", 1);
    ak_plan_add(plan, AK_ROTATE, ak_check_number(L, 2, "shot:rotate: degrees"));
    return return_shot(L);
}

static int verb_fan(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:fan", 1);
    ak_plan_add(plan, AK_FAN, ak_check_number(L, 2, "shot:fan: degrees"));
    return return_shot(L);
}

static int verb_ring(lua_State *L) {
    ak_plan_set(plan_of_verb(L, "shot:ring", 0), AK_RING, 0);
    return return_shot(L);
}

static int verb_spread(lua_State *L) {
    static const char *const shapes[] = {"cone", NULL};
    ak_plan *plan = plan_of_verb(L, "shot:spread", 2);
    if (!ak_plan_has(plan, AK_SPREAD)) plan->is_cone = false;
    if (!lua_isnoneornil(L, 3))
        plan->is_cone = ak_check_choice(L, 3, "shot:spread: shape", shapes) == 0;
    ak_plan_add(plan, AK_SPREAD, check_not_negative(L, 2, "shot:spread: degrees"));
    return return_shot(L);
}

static int verb_wobble(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:wobble", 2);
    double degrees = check_not_negative(L, 2, "shot:wobble: degrees");
    double hertz = ak_is_left_out(L, 3, "shot:wobble: hertz")
                       ? 1
                       : check_not_negative(L, 3, "shot:wobble: hertz");
    ak_charge_verb(L, AK_PRICE_WOBBLE);
    ak_plan_wobble(plan, &ak_current_call(L)->context, degrees, hertz);
    return return_shot(L);
}

static int verb_accuracy(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:accuracy", 2);
    double rate = ak_check_range(L, 2, "shot:accuracy: rate", 0, 1);
    plan->accuracy_side = optional_side(L, "shot:accuracy: side");
    ak_plan_set(plan, AK_ACCURACY, rate);
    return return_shot(L);
}

static int verb_spare(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:spare", 1);
    ak_plan_set(plan, AK_SPARE,
                ak_is_left_out(L, 2, "shot:spare: limit")
                    ? 45
                    : ak_check_range(L, 2, "shot:spare: limit", 0, 180));
    return return_shot(L);
}

/* Whether a verb that acts in the air can work. If not, this warns, and the shot flies plain. */
static bool can_act_in_the_air(lua_State *L, const char *usage) {
    const ak_shot_context *ctx = &ak_current_call(L)->context;
    if (ctx->flies_shots && !ctx->weapon->hitscan) return true;
    char what[AK_MESSAGE_SIZE]; /* A Lua string would be garbage on every shot. */
    snprintf(what, sizeof what, "%s does nothing, since %s", usage,
             ctx->flies_shots ? "a hitscan shot or a beam has no flight"
                              : "the game's world does not have flies_shots");
    ak_warn(L, ak_place_here(L), usage, what);
    return false;
}

static int verb_home(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:home", 2);
    double rate = check_not_negative(L, 2, "shot:home: degrees_per_second");
    plan->home_lead = optional_amount(L, 3, "shot:home: fraction", 1);
    plan->verbs &= ~(1U << AK_HOME);
    if (can_act_in_the_air(L, "shot:home") && rate > 0) ak_plan_set(plan, AK_HOME, rate);
    return return_shot(L);
}

static int verb_curve(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:curve", 1);
    double rate = ak_check_number(L, 2, "shot:curve: degrees_per_second");
    if (can_act_in_the_air(L, "shot:curve") && rate != 0) ak_plan_add(plan, AK_CURVE, rate);
    return return_shot(L);
}

static int verb_split(lua_State *L) {
    ak_plan *plan = plan_of_verb(L, "shot:split", 3);
    const ak_shot_context *ctx = &ak_current_call(L)->context;
    double seconds = check_not_negative(L, 2, "shot:split: seconds");
    int pellets = ak_check_pellets(L, 3, "shot:split: pellets");
    const char *tag = ak_optional_tag(L, 4, "shot:split: tag");
    if (ctx->generation >= AK_MOST_GENERATIONS) {
        luaL_error(L,
                   "shot:split: this shot is already of generation %d, the last that there can be; "
                   "test shot.tag, so that the pieces do not split again",
                   AK_MOST_GENERATIONS);
    }
    if (ak_family_of(ctx) * pellets > AK_MOST_IN_FAMILY) {
        luaL_error(L, "shot:split: one volley would become %d shots, and the limit is %d",
                   ak_family_of(ctx) * pellets, AK_MOST_IN_FAMILY);
    }
    if (!can_act_in_the_air(L, "shot:split")) return return_shot(L);
    plan->split_pellets = pellets;
    plan->split_tag = tag;
    ak_plan_set(plan, AK_SPLIT, seconds);
    return return_shot(L);
}

static int hold_fire(lua_State *L, const char *usage) {
    ak_plan *plan = plan_of_verb(L, usage, 1);
    ak_call *call = ak_current_call(L);
    if (!lua_isnoneornil(L, 2)) ak_optional_text(L, 2, usage, call->reason, sizeof call->reason);
    ak_plan_set(plan, AK_HOLD, 0);
    return return_shot(L);
}

static int verb_hold(lua_State *L) {
    return hold_fire(L, "shot:hold");
}

static int verb_cancel(lua_State *L) {
    int results = hold_fire(L, "shot:cancel");
    ak_current_call(L)->cancelled = true;
    return results;
}

/* ---- Other verbs ---- */

/* An explanation has room for only a few marks, and any more are dropped. */
static int verb_mark(lua_State *L) {
    ak_call *call = call_of_verb(L, "shot:mark", 2);
    aim_mark mark = {.point = ak_check_vec(L, 2, "shot:mark: point")};
    ak_optional_text(L, 3, "shot:mark: label", mark.label, sizeof mark.label);
    if (call->mark_count < (int)(sizeof call->marks / sizeof mark))
        call->marks[call->mark_count++] = mark;
    return return_shot(L);
}

/* Calls children.run(shot, children.prepare(behaviour, overrides, slot, preview)). */
static int verb_run(lua_State *L) {
    const ak_call *call = call_of_verb(L, "shot:run", 2);
    if (lua_istable(L, 2) && lua_type(L, 3) == LUA_TNIL) ak_warn_of_nil(L, "shot:run: overrides");
    lua_settop(L, 3);
    ak_push_lua_function(L, "children", "run");
    lua_pushvalue(L, 1);
    ak_push_lua_function(L, "children", "prepare");
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_pushinteger(L, call->slot);
    lua_pushboolean(L, call->context.preview);
    ak_call_at_flat_price(L, 4, 2);
    lua_call(L, 3, 0);
    return return_shot(L);
}

/* ---- Fields ---- */

/* Resolves the plan, unless no verb has changed it since last time, and charges for the solving. */
static const ak_aim *plan_so_far(lua_State *L, ak_call *call) {
    ak_task_counts effort = {0};
    call->context.gun.effort = &effort;
    if (!call->resolved) ak_plan_resolve(&call->plan, &call->context, &call->decision, NULL);
    call->context.gun.effort = NULL;
    call->resolved = true;
    ak_charge_verb(L, AK_PRICE_PLAN_READ + ak_price_of_effort(&effort));
    return &call->decision.aim;
}

/* No body stands at the point of a fixed aim or a miss, so the target's shape excuses no wall. */
static bool plan_is_blocked(const ak_call *call) {
    const ak_shot_context *ctx = &call->context;
    const ak_aim *aim = &call->decision.aim;
    if (!(call->plan.verbs & (1U << AK_AT | 1U << AK_HEADING | 1U << AK_MISS)))
        return ak_aim_blocked(ctx, aim, aim->point);
    ak_stop wall = ak_wall_before_aim(ctx, aim);
    return wall.time < INFINITY && ak_distance(wall.point, aim->point) > ak_hit_radius(ctx);
}

static bool plan_has_ally_in_line(const ak_call *call) {
    const ak_shot_context *ctx = &call->context;
    const ak_aim *aim = &call->decision.aim;
    if (ak_touches_ally(ctx, aim)) return true;
    if (ctx->gun.weapon->blast == 0) return false;
    ak_stop burst = ak_foresee_true_stop(ctx, aim);
    return ak_blast_hurts_ally(ctx, aim, &burst);
}

static bool plan_is_meant_to_hit(const ak_call *call) {
    return ak_plan_means_to_hit(&call->plan, &call->context, &call->decision);
}

static bool plan_is_aimed(const ak_plan *plan) {
    return ak_plan_has(plan, AK_LEAD) || ak_plan_has(plan, AK_GUESS) || ak_plan_has(plan, AK_AT) ||
           ak_plan_has(plan, AK_HEADING) || ak_plan_has(plan, AK_MISS);
}

/* Answers a question about the resolved plan, and charges for the work of answering. */
static bool ask_of_plan(lua_State *L, ak_call *call, bool (*question)(const ak_call *)) {
    plan_so_far(L, call);
    ak_task_counts effort = {0};
    call->context.gun.effort = &effort;
    bool answer = question(call);
    call->context.gun.effort = NULL;
    ak_charge_verb(L, ak_price_of_effort(&effort));
    return answer;
}

static aim_vec3 impact_of_plan(lua_State *L, ak_call *call) {
    const ak_aim *aim = plan_so_far(L, call);
    ak_task_counts effort = {0};
    call->context.gun.effort = &effort;
    aim_vec3 point = ak_foresee_true_stop(&call->context, aim).point;
    call->context.gun.effort = NULL;
    ak_charge_verb(L, ak_price_of_effort(&effort));
    return point;
}

/* The shot's fields, as X(name, how to push it). `ctx` is the call's context. */
#define SHOT_FIELDS(X)                                                                             \
    X(point, ak_push_place(L, plan_so_far(L, call)->point))                                        \
    X(impact, ak_push_place(L, impact_of_plan(L, call)))                                           \
    X(flight_time, lua_pushnumber(L, plan_so_far(L, call)->time))                                  \
    X(reachable, lua_pushboolean(L, ak_aim_reaches(plan_so_far(L, call))))                         \
    X(blocked, lua_pushboolean(L, ask_of_plan(L, call, plan_is_blocked)))                          \
    X(ally_in_line, lua_pushboolean(L, ask_of_plan(L, call, plan_has_ally_in_line)))               \
    X(means_to_hit, lua_pushboolean(L, ask_of_plan(L, call, plan_is_meant_to_hit)))                \
    X(aimed, lua_pushboolean(L, plan_is_aimed(&call->plan)))                                       \
    AK_SITUATION_FIELDS(X)                                                                         \
    X(preview, lua_pushboolean(L, ctx->preview))                                                   \
    X(round, lua_pushinteger(L, ctx->round))                                                       \
    X(tag, lua_pushstring(L, ctx->tag))                                                            \
    X(index, lua_pushinteger(L, (lua_Integer)ctx->index))                                          \
    X(engaged_for, lua_pushnumber(L, ctx->engaged_for))                                            \
    X(total, lua_pushinteger(L, (lua_Integer)ctx->total))                                          \
    X(pellet, lua_pushinteger(L, ctx->pellet))                                                     \
    X(pellets, lua_pushinteger(L, ctx->pellets))

#define SHOT_ENUM(name, push) SHOT_##name,
#define SHOT_CASE(name, push) AK_FIELD_CASE(SHOT_##name, push)

enum { SHOT_FIELDS(SHOT_ENUM) };

static int shot_field(lua_State *L) {
    int field = ak_field_asked_for(L, "shot");
    ak_call *call = ak_current_shot_call(L);
    const ak_shot_context *ctx = &call->context;
    switch (field) {
        SHOT_FIELDS(SHOT_CASE)
    default:
        return 0;
    }
}

void ak_push_shot(lua_State *L) {
    static const luaL_Reg verbs[] = {{"scale_speed", verb_scale_speed},
                                     {"muzzle", verb_muzzle},
                                     {"arc", verb_arc},
                                     {"smooth", verb_smooth},
                                     {"lag", verb_lag},
                                     {"offset", verb_offset},
                                     {"scatter", verb_scatter},
                                     {"lead", verb_lead},
                                     {"guess", verb_guess},
                                     {"at", verb_at},
                                     {"heading", verb_heading},
                                     {"miss", verb_miss},
                                     {"ground", verb_ground},
                                     {"shorten", verb_shorten},
                                     {"rotate", verb_rotate},
                                     {"spread", verb_spread},
                                     {"wobble", verb_wobble},
                                     {"accuracy", verb_accuracy},
                                     {"spare", verb_spare},
                                     {"arrive", verb_arrive},
                                     {"fan", verb_fan},
                                     {"ring", verb_ring},
                                     {"home", verb_home},
                                     {"curve", verb_curve},
                                     {"split", verb_split},
                                     {"hold", verb_hold},
                                     {"cancel", verb_cancel},
                                     {"mark", verb_mark},
                                     {"run", verb_run},
                                     {NULL, NULL}};
    static const char *const fields[] = {SHOT_FIELDS(AK_FIELD_NAME) NULL};
    luaL_newlib(L, verbs);
    ak_script_of(L)->shot = ak_push_shot_or_gun(L, "shot", fields, shot_field);
}
