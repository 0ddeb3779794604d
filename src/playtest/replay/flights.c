/* Referees the shots of a replay that the game never saw. It judges each step before the world sees
 * it, since the world's own referee knows no walls. */
#include "playtest/replay/flights.h"

#include <stdlib.h>

#include "math/vec.h"

bool flights_add(Flights *f, uint32_t shot) {
    flight added = {shot, {.closest.distance = AIM_HUGE}};
    return LIST_ADD(f->by_target.items[f->shots->items[shot].target], added);
}

/* A shot that rises far above the straight line is taken to clear the walls. */
static bool is_stopped(const Flights *f, const fight_shot *shot, const cast_target *target) {
    const Cast *cast = f->answers->cast;
    const aim_weapon *weapon = &cast->weapons.items[shot->weapon].def;
    double seconds = cast->time - shot->launch;
    double rise = ak_length(weapon->gravity) * seconds * seconds / 8; /* g (t/2)^2 / 2 */
    if (rise > ak_max(2 * target->def.radius, target->def.height)) return false;
    aim_vec3 breech =
        ak_along(ak_add(shot->shot.origin, cast->shift), shot->shot.direction, -weapon->muzzle);
    return answers_is_hidden(f->answers, cast->shooters.items[shot->shooter].handle, breech,
                             target->handle);
}

static void end_flight(Flights *f, fight_shot *shot, aim_outcome outcome, double gap) {
    const Cast *cast = f->answers->cast;
    bool tells_gap =
        f->answers->fight->gives_gaps || !cast->shooters.items[shot->shooter].host_referees;
    fight_shot_end(shot, cast, outcome, gap);
    aim_shot_report(f->world, shot->shot.id, outcome, tells_gap ? gap : 0);
}

/* Returns whether it has ended. A game's own shot flies on past a jump, and the world's is void. */
static bool judge(Flights *f, flight *one) {
    const Cast *cast = f->answers->cast;
    fight_shot *shot = &f->shots->items[one->shot];
    const cast_target *target = &cast->targets.items[shot->target];
    trail_point from = cast->step.from, to = cast->step.to;
    if (to.jumped && !cast->shooters.items[shot->shooter].host_referees) {
        end_flight(f, shot, AIM_VOID, 0);
        return true;
    }
    aim_body_step step = {.t0 = from.time - shot->launch,
                          .t1 = to.time - shot->launch,
                          .p0 = from.at,
                          .p1 = to.at,
                          .radius = target->def.radius,
                          .max_speed = target->def.max_speed,
                          .height = target->def.height,
                          .up = f->answers->fight->world.up};
    one->verdict =
        aim_shot_judge(&cast->weapons.items[shot->weapon].def, &shot->shot, &step, &one->verdict);
    if (!one->verdict.hit && !one->verdict.passed) return false;
    bool hit = one->verdict.hit && !is_stopped(f, shot, target);
    end_flight(f, shot, hit ? AIM_HIT : AIM_MISS, one->verdict.gap);
    return true;
}

static void judge_all(Flights *f, flight_list *flights) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flights->count; i++) {
        if (!judge(f, &flights->items[i])) flights->items[kept++] = flights->items[i];
    }
    flights->count = kept;
}

/* The world is about to drop their shots itself. */
static void drop_those_gone(Flights *f) {
    const Cast *cast = f->answers->cast;
    for (uint32_t i = 0; i < f->by_target.count; i++) {
        flight_list *flights = &f->by_target.items[i];
        if (!flights->items || cast->targets.items[i].present) continue;
        for (uint32_t j = 0; j < flights->count; j++)
            fight_shot_end(&f->shots->items[flights->items[j].shot], cast, AIM_VOID, 0);
        free(flights->items);
        *flights = (flight_list){0};
    }
}

bool flights_follow(Flights *f, const ak_record *r) {
    const Cast *cast = f->answers->cast;
    if (f->by_target.count < cast->targets.count && !LIST_ADD(f->by_target, (flight_list){0}))
        return false;
    if (cast->observed != NOWHERE) judge_all(f, &f->by_target.items[cast->observed]);
    if (r->kind == AK_R_TARGET_DESTROY || r->kind == AK_R_CLEAR || r->kind == AK_R_RESTORING)
        drop_those_gone(f);
    return true;
}

void flights_free(Flights *f) {
    for (uint32_t i = 0; i < f->by_target.count; i++) free(f->by_target.items[i].items);
    free(f->by_target.items);
}
