/* Referees the shots of a replay that the game never saw. It judges each step before the world sees
 * it, since the world's own referee knows no walls. */
#include "playtest/replay/flights.h"

#include <stdlib.h>

#include "math/vec.h"

bool flights_add(Flights *f, uint32_t shot) {
    flight added = {shot, {.closest.distance = AIM_HUGE}};
    return LIST_ADD(f->targets.items[f->shots->items[shot].target].flights, added);
}

/* A shot that rises far above the straight line is taken to clear the walls. */
static bool is_stopped(const Flights *f, const fight_shot *shot, const cast_target *target) {
    const Cast *cast = f->answers->cast;
    const aim_weapon *weapon = &cast->weapons.items[shot->weapon].def;
    double seconds = cast->time - shot->launch;
    if (ak_length(weapon->gravity) * seconds * seconds / 8 >
        ak_max(2 * target->def.radius, target->def.height))
        return false;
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
static bool judge(Flights *f, flight *one, const trail_point *from, const trail_point *to) {
    const Cast *cast = f->answers->cast;
    fight_shot *shot = &f->shots->items[one->shot];
    const cast_target *target = &cast->targets.items[shot->target];
    if (to->jumped && !cast->shooters.items[shot->shooter].host_referees) {
        end_flight(f, shot, AIM_VOID, 0);
        return true;
    }
    aim_body_step step = {(to->jumped ? to : from)->time - shot->launch,
                          to->time - shot->launch,
                          (to->jumped ? to : from)->at,
                          to->at,
                          target->def.radius,
                          target->def.max_speed,
                          target->def.height,
                          f->answers->fight->world.up};
    one->verdict =
        aim_shot_judge(&cast->weapons.items[shot->weapon].def, &shot->shot, &step, &one->verdict);
    if (!one->verdict.hit && !one->verdict.passed) return false;
    bool hit = one->verdict.hit && !is_stopped(f, shot, target);
    end_flight(f, shot, hit ? AIM_HIT : AIM_MISS, one->verdict.gap);
    return true;
}

static void observe(Flights *f, const ak_record *r) {
    const Cast *cast = f->answers->cast;
    uint32_t index = cast_target_of(cast, r->target), kept = 0;
    if (index == NOWHERE) return;
    flight_target *target = &f->targets.items[index];
    if (r->kind == AK_R_JUMP) target->last.jumped = true;
    if (r->kind == AK_R_JUMP || (r->kind == AK_R_TARGET_IS && !r->flag)) return;
    double age = r->kind == AK_R_OBSERVE_AT ? cast->clock - r->number : 0;
    trail_point to = {cast->time - age, ak_sub(r->vector, cast->shift), false};
    trail_point from = target->is_placed ? target->last : to;
    to.jumped = from.jumped ||
                (to.time > from.time && is_jump(&cast->targets.items[index].def,
                                                ak_distance(from.at, to.at), to.time - from.time));
    for (uint32_t i = 0; i < target->flights.count; i++) {
        if (!judge(f, &target->flights.items[i], &from, &to))
            target->flights.items[kept++] = target->flights.items[i];
    }
    target->flights.count = kept;
    target->last = (trail_point){to.time, to.at, false};
    target->is_placed = true;
}

/* The world is about to drop their shots itself. */
static void drop_those_gone(Flights *f) {
    const Cast *cast = f->answers->cast;
    for (uint32_t i = 0; i < f->targets.count; i++) {
        flight_target *target = &f->targets.items[i];
        if (!target->is_placed || cast->targets.items[i].present) continue;
        for (uint32_t j = 0; j < target->flights.count; j++)
            fight_shot_end(&f->shots->items[target->flights.items[j].shot], cast, AIM_VOID, 0);
        free(target->flights.items);
        *target = (flight_target){0};
    }
}

bool flights_follow(Flights *f, const ak_record *r) {
    if (f->targets.count < f->answers->cast->targets.count &&
        !LIST_ADD(f->targets, (flight_target){0}))
        return false;
    if (r->kind == AK_R_OBSERVE || r->kind == AK_R_OBSERVE_AT || r->kind == AK_R_JUMP ||
        r->kind == AK_R_TARGET_IS)
        observe(f, r);
    if (r->kind == AK_R_TARGET_DESTROY || r->kind == AK_R_CLEAR || r->kind == AK_R_RESTORING)
        drop_those_gone(f);
    return true;
}

void flights_free(Flights *f) {
    for (uint32_t i = 0; i < f->targets.count; i++) free(f->targets.items[i].flights.items);
    free(f->targets.items);
}
