/* shot:split(): ends a shot in the air, and aims a volley from where it is. */
#include "aim/cover.h"
#include "math/random.h"
#include "world/flights.h"

/* The volley leaves from the very place, at once. */
static aim_weapon weapon_in_the_air(aim_world *world, ak_shooter *shooter, const char *tag) {
    aim_weapon weapon = *ak_weapon_for(world, shooter, tag);
    weapon.windup = weapon.muzzle = weapon.muzzle_left = weapon.muzzle_up = 0;
    return weapon;
}

static void aim_children(aim_world *world, ak_shooter *shooter, const ak_flight *parent,
                         ak_state from) {
    const ak_guidance *guidance = &parent->source.guidance;
    const aim_pose pose = {from.position, from.velocity, .pellets = guidance->pellets};
    const aim_weapon weapon = weapon_in_the_air(world, shooter, guidance->tag);
    const aim_shooter handle = ak_handle_of_shooter(shooter);
    ak_request request;
    ak_shot_context *ctx = &request.call.context;
    ak_request_begin(&request, world, shooter, (aim_target){parent->source.target}, &pose, &weapon);
    ak_begin_volley(&request, true, true, true);
    ctx->preview = false;
    ctx->visible = ak_target_in_sight(ctx);
    ctx->volley_key = ak_key(ak_key(shooter->key, AK_STREAM_SPLIT), parent->id) | 1;
    ctx->tag = guidance->tag;
    ctx->index = (uint64_t)guidance->index;
    ctx->round = guidance->round;
    ctx->generation = guidance->generation + 1;
    ctx->family = guidance->family;
    for (int n = 1; n <= guidance->pellets; n++) {
        aim_split *split = (aim_split *)world->splits.items + world->splits.count;
        ak_shot_source source;
        ak_aim_shot(&request, n, NULL, &split->shot, &source);
        if (request.call.cancelled) return;
        if (!split->shot.fire) continue;
        ak_launch_shot(world, shooter, &weapon, &source, 0, &split->shot);
        split->parent = parent->id;
        split->shooter = handle;
        world->splits.count++;
        ak_recorder_add_shot(&world->recorder, handle, &split->shot, "");
    }
}

/* The shot is void. But shot:accuracy() counts a shot only if it gets to its target before it
 * splits, and would see nothing but hits unless this one were a miss there. */
static void end_parent(aim_world *world, ak_shooter *shooter, ak_flight *parent) {
    parent->stopped = true;
    if (!parent->open) return;
    ak_settle_shot(world, shooter, &parent->source, AIM_MISS);
    parent->source.odds = (ak_shot_odds){0};
    parent->source.damage = 0;
    ak_void_shot(world, parent);
}

bool ak_split_shot(aim_world *world, uint32_t index, bool has_room) {
    ak_flights *flights = &world->state.flights;
    const aim_allocator *allocator = ak_allocator(world);
    size_t pellets = has_room ? (size_t)ak_flight_at(flights, index)->source.guidance.pellets : 0;
    size_t shots = flights->shots.count + pellets;
    if (!ak_array_reserve(&flights->shots, allocator, sizeof(ak_flight), shots) ||
        !ak_array_reserve(&world->projectiles, allocator, sizeof(aim_projectile), shots) ||
        !ak_array_reserve(&world->splits, allocator, sizeof(aim_split),
                          world->splits.count + pellets))
        return false;
    ak_flight *parent = ak_flight_at(flights, index);
    ak_shooter *shooter = ak_pool_find(&world->state.shooters, parent->source.shooter);
    end_parent(world, shooter, parent);
    const ak_target *target = ak_find_target(world, (aim_target){parent->source.target});
    ak_state from = ak_flight_state(parent);
    if (has_room && shooter && shooter->self_serial == parent->source.self_serial && target &&
        target->body.present && target->tracker.stored > 0 && ak_sane_vec(from.position) &&
        ak_sane_vec(from.velocity))
        aim_children(world, shooter, parent, from);
    return true;
}
