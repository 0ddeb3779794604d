/* Who is in a recorded fight, and what time it is. */
#include "playtest/replay/cast.h"

#include <stdlib.h>
#include <string.h>

#include "math/vec.h"
#include "playtest/message.h"

uint32_t cast_target_of(const Cast *cast, aim_target handle) {
    uint32_t index = table_get(&cast->target_ids, handle.id);
    return index != NOWHERE && cast->targets.items[index].present ? index : NOWHERE;
}

uint32_t cast_shooter_of(const Cast *cast, aim_shooter handle) {
    uint32_t index = table_get(&cast->shooter_ids, handle.id);
    return index != NOWHERE && cast->shooters.items[index].present ? index : NOWHERE;
}

uint32_t cast_behaviour_of(const Cast *cast, aim_behaviour handle) {
    uint32_t index = table_get(&cast->behaviour_ids, handle.id);
    return index == NOWHERE ? NO_BEHAVIOUR : index;
}

uint32_t cast_behaviour_at(const Cast *cast, const char *path) {
    return table_get(&cast->behaviour_paths, table_key_of_text(path));
}

uint32_t cast_weapon_of(const Cast *cast, uint32_t shooter, const char *tag) {
    uint32_t at = cast->shooters.items[shooter].tagged_weapons;
    while (at != NOWHERE && strcmp(cast->weapons.items[at].tag, tag) != 0)
        at = cast->weapons.items[at].next;
    return at == NOWHERE ? cast->shooters.items[shooter].weapon : at;
}

bool cast_knows(const Cast *cast, aim_shooter shooter, aim_target target) {
    return cast_shooter_of(cast, shooter) != NOWHERE && cast_target_of(cast, target) != NOWHERE;
}

/* The path may be another platform's, so either slash ends a folder. */
static cast_behaviour behaviour_of(const ak_record *r) {
    const char *file = r->name + strlen(r->name);
    while (file > r->name && file[-1] != '/' && file[-1] != '\\') file--;
    cast_behaviour behaviour = {r->name, file, .from_memory = r->kind == AK_R_LOAD_SOURCE};
    const char *dot = strrchr(file, '.');
    size_t size = dot && dot > file ? (size_t)(dot - file) : strlen(file);
    print_to(behaviour.name, sizeof behaviour.name, "%.*s", (int)size, file);
    return behaviour;
}

static bool add_behaviour(Cast *cast, const ak_record *r) {
    uint32_t index = cast_behaviour_at(cast, r->name);
    if (index == NOWHERE) {
        index = cast->behaviours.count;
        if (!LIST_ADD(cast->behaviours, behaviour_of(r)) ||
            !table_put(&cast->behaviour_paths, table_key_of_text(r->name), index))
            return false;
    }
    return table_put(&cast->behaviour_ids, r->behaviour.id, index);
}

static void observe(Cast *cast, const ak_record *r) {
    cast->observed = cast_target_of(cast, r->target);
    if (cast->observed == NOWHERE) return;
    cast_target *target = &cast->targets.items[cast->observed];
    double age = r->kind == AK_R_OBSERVE_AT ? cast->clock - r->number : 0;
    cast->step = stepper_take(&target->stepper, &target->def, cast->time - age,
                              ak_sub(r->vector, cast->shift));
}

/* After a restore, a handle of this level is taken to be who it was before. */
static bool add_target(Cast *cast, const ak_record *r) {
    cast_target target = {r->target, r->target_def, .present = true, .level = cast->level};
    uint32_t index = table_get(&cast->target_ids, r->target.id);
    if (index == NOWHERE)
        return LIST_ADD(cast->targets, target) &&
               table_put(&cast->target_ids, r->target.id, cast->targets.count - 1);
    cast->targets.items[index] = target;
    return true;
}

static bool add_shooter(Cast *cast, const ak_record *r) {
    const aim_shooter_def *def = &r->shooter_def;
    cast_shooter shooter = {.handle = r->shooter,
                            .body = def->body,
                            .host_referees = def->host_referees,
                            .present = true,
                            .level = cast->level,
                            .behaviour = cast_behaviour_of(cast, def->behaviour),
                            .weapon = cast->weapons.count,
                            .tagged_weapons = NOWHERE};
    if (!LIST_ADD(cast->weapons, (cast_weapon){def->weapon, "", NOWHERE})) return false;
    uint32_t index = table_get(&cast->shooter_ids, r->shooter.id);
    if (index == NOWHERE)
        return LIST_ADD(cast->shooters, shooter) &&
               table_put(&cast->shooter_ids, r->shooter.id, cast->shooters.count - 1);
    cast->shooters.items[index] = shooter;
    return true;
}

/* An earlier one with the tag leaves the shooter's list, but stays for the shots that it fired. */
static bool add_tagged_weapon(Cast *cast, cast_shooter *shooter, const ak_record *r) {
    uint32_t *link = &shooter->tagged_weapons;
    while (*link != NOWHERE && strcmp(cast->weapons.items[*link].tag, r->name) != 0)
        link = &cast->weapons.items[*link].next;
    if (*link != NOWHERE) *link = cast->weapons.items[*link].next;
    cast_weapon weapon = {r->shooter_def.weapon, r->name, shooter->tagged_weapons};
    shooter->tagged_weapons = cast->weapons.count;
    return LIST_ADD(cast->weapons, weapon);
}

static bool change_shooter(Cast *cast, const ak_record *r) {
    uint32_t index = cast_shooter_of(cast, r->shooter);
    if (index == NOWHERE) return true;
    cast_shooter *shooter = &cast->shooters.items[index];
    if (r->kind == AK_R_SHOOTER_DESTROY) shooter->present = false;
    if (r->kind == AK_R_SET_BEHAVIOUR) shooter->behaviour = cast_behaviour_of(cast, r->behaviour);
    if (r->kind == AK_R_ADD_WEAPON || r->kind == AK_R_WEAPON_IS)
        return add_tagged_weapon(cast, shooter, r);
    if (r->kind != AK_R_SET_WEAPON) return true;
    shooter->weapon = cast->weapons.count;
    return LIST_ADD(cast->weapons, (cast_weapon){r->shooter_def.weapon, "", NOWHERE});
}

/* The first tick of a new clock may be at any time, and takes none of the fight's. */
static void set_clock(Cast *cast, double clock, bool is_tick) {
    if (cast->clock_is_new || !is_tick) cast->clock_at_zero = clock - cast->time;
    cast->clock = clock;
    cast->clock_is_new = !is_tick;
    cast->time = ak_clamp(clock - cast->clock_at_zero, cast->time, AIM_HUGE);
}

static void empty_the_field(Cast *cast, double clock) {
    for (uint32_t i = cast->first_target; i < cast->targets.count; i++)
        cast->targets.items[i].present = false;
    for (uint32_t i = cast->first_shooter; i < cast->shooters.count; i++)
        cast->shooters.items[i].present = false;
    set_clock(cast, clock, false);
}

static void begin_level(Cast *cast) {
    empty_the_field(cast, 0);
    table_free(&cast->target_ids);
    table_free(&cast->shooter_ids);
    cast->first_target = cast->targets.count;
    cast->first_shooter = cast->shooters.count;
    cast->shift = ak_vec(0, 0, 0);
    cast->level++;
}

static void change_target(Cast *cast, const ak_record *r) {
    uint32_t index = cast_target_of(cast, r->target);
    if (index == NOWHERE) return;
    if (r->kind == AK_R_TARGET_DESTROY) cast->targets.items[index].present = false;
    if (r->kind == AK_R_JUMP) cast->targets.items[index].stepper.travels = false;
}

static bool update_members(Cast *cast, const ak_record *r) {
    switch (r->kind) {
    case AK_R_LOAD:
    case AK_R_LOAD_SOURCE:
        return add_behaviour(cast, r);
    case AK_R_TARGET_CREATE:
    case AK_R_TARGET_IS:
        return add_target(cast, r);
    case AK_R_TARGET_DESTROY:
    case AK_R_JUMP:
        change_target(cast, r);
        return true;
    case AK_R_SHOOTER_CREATE:
    case AK_R_SHOOTER_IS:
        return add_shooter(cast, r);
    case AK_R_SHOOTER_DESTROY:
    case AK_R_SET_BEHAVIOUR:
    case AK_R_SET_WEAPON:
    case AK_R_ADD_WEAPON:
    case AK_R_WEAPON_IS:
        return change_shooter(cast, r);
    default:
        return true;
    }
}

static void update_time_and_space(Cast *cast, const ak_record *r) {
    if (r->kind == AK_R_TICK) set_clock(cast, r->number, true);
    if (r->kind == AK_R_CLEAR) begin_level(cast);
    if (r->kind == AK_R_RESTORING) empty_the_field(cast, r->number);
    if (r->kind == AK_R_SHIFT) cast->shift = ak_add(cast->shift, r->vector);
}

static bool has_place(const ak_record *r) {
    return r->kind == AK_R_OBSERVE || r->kind == AK_R_OBSERVE_AT ||
           (r->kind == AK_R_TARGET_IS && r->flag);
}

bool cast_follow(Cast *cast, const ak_record *r) {
    cast->shot = cast->observed = NOWHERE;
    update_time_and_space(cast, r);
    if (!update_members(cast, r)) return false;
    if (has_place(r)) observe(cast, r);
    if ((r->kind == AK_R_SHOT || r->kind == AK_R_HELD) && cast_knows(cast, r->shooter, r->target))
        cast->shot = cast->shot_count++;
    return true;
}

bool cast_begin(Cast *cast) {
    *cast = (Cast){.clock_is_new = true};
    return LIST_ADD(cast->behaviours, (cast_behaviour){"", "", "(no behaviour)", true});
}

void cast_free(Cast *cast) {
    free(cast->behaviours.items);
    free(cast->targets.items);
    free(cast->shooters.items);
    free(cast->weapons.items);
    table_free(&cast->behaviour_ids);
    table_free(&cast->behaviour_paths);
    table_free(&cast->target_ids);
    table_free(&cast->shooter_ids);
    *cast = (Cast){0};
}
