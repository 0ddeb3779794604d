/* A volley that has been aimed, and is yet to leave. */
#include "aim/volley.h"

#include "predict/solve/weapon.h"

void ak_pellet_shot(const ak_volley *volley, const ak_pellet *p, const aim_pose *pose, aim_vec3 up,
                    aim_shot *shot) {
    const aim_weapon *w = &volley->weapon;
    shot->fire = true;
    shot->status = p->status;
    shot->direction = p->direction;
    shot->flight_time = p->flight_time;
    shot->caveats = p->caveats;
    shot->speed = p->speed;
    shot->index = volley->index;
    shot->velocity =
        ak_along(ak_scale(pose->velocity, w->hitscan ? 0 : w->inherit), p->direction, p->speed);
    shot->origin = ak_along(pose->position, p->direction, w->muzzle);
    if (p->muzzle_left != 0 || p->muzzle_up != 0) {
        aim_weapon barrel = {.muzzle_left = p->muzzle_left, .muzzle_up = p->muzzle_up};
        shot->origin = ak_add(shot->origin, ak_barrel_offset(&barrel, up, p->direction));
    }
    shot->point = ak_add(shot->origin, p->way);
    /* What it inherits may have changed since the lock. */
    if (volley->was_locked && w->inherit > 0 && !w->hitscan) {
        ak_flight flight = ak_flight_of(w, shot);
        shot->point = ak_flight_at(&flight, shot->flight_time).position;
    }
}

void ak_volley_free(ak_volley *volley, const aim_allocator *allocator) {
    ak_array_free(&volley->pellets, allocator, sizeof(ak_pellet));
}

static void serialize_pellet(ak_pellet *p, ak_serializer *io) {
    double *numbers[] = {&p->speed, &p->flight_time, &p->muzzle_left, &p->muzzle_up};
    uint32_t status = p->status, caveats = p->caveats;
    ak_serialize_vec(io, &p->direction);
    ak_serialize_vec(io, &p->way);
    ak_serializer_require(io, fabs(ak_length(p->direction) - 1) < 1e-6);
    for (int i = 0; i < 4; i++) {
        ak_serialize_double(io, numbers[i]);
        ak_serializer_require(io, ak_sane(*numbers[i]));
    }
    ak_serialize_u32(io, &status, AIM_CANNOT_BEAR);
    ak_serialize_u32(io, &caveats, UINT32_MAX);
    p->status = (aim_status)status;
    p->caveats = caveats;
    ak_sender_serialize(&p->sender, io);
}

void ak_volley_serialize(ak_volley *volley, const aim_allocator *allocator, ak_serializer *io) {
    static const size_t least_saved = 88; /* bytes */
    ak_section section = ak_section_begin(io, "VOLY", 1);
    uint32_t index = (uint32_t)volley->index;
    ak_weapon_serialize(&volley->weapon, io);
    ak_serialize_u32(io, &index, INT32_MAX);
    volley->index = (int)index;
    volley->was_locked = true;
    ak_serialize_array(io, &volley->pellets, allocator, sizeof(ak_pellet), least_saved);
    for (uint32_t i = 0; i < volley->pellets.count; i++)
        serialize_pellet((ak_pellet *)volley->pellets.items + i, io);
    ak_section_end(io, section);
}
