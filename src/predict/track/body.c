/* What is known of a body that walks: its risers, and moving and saving it. */
#include "predict/track/body.h"

double ak_body_riser(const ak_body *body) {
    for (uint32_t i = 1; i < body->tread_count; i++) {
        double rise = body->treads[i - 1].height, before = body->treads[i].height;
        if (ak_are_like(rise, before)) return ak_min(fabs(rise), fabs(before));
    }
    return 0;
}

void ak_body_shift(ak_body *body, aim_vec3 offset) {
    aim_vec3 *positions[] = {&body->stood.position, &body->flown.position, &body->floors.origin};
    for (int i = 0; i < 3; i++) *positions[i] = ak_add(*positions[i], offset);
}

static void serialize_readings(ak_readings *readings, ak_serializer *io) {
    ak_serialize_u32(io, &readings->next, AK_READINGS - 1);
    ak_serialize_u32(io, &readings->count, AK_READINGS);
    ak_serialize_double(io, &readings->level);
    ak_serializer_require(io, ak_sane_size(readings->level));
    for (uint32_t i = 0; i < readings->count; i++) {
        ak_serialize_double(io, &readings->values[i]);
        ak_serializer_require(io, ak_sane_size(readings->values[i]));
    }
}

void ak_body_serialize(ak_body *body, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "BODY", 2);
    bool *flags[] = {&body->level, &body->airborne, &body->has_stood};
    double *numbers[] = {&body->next_mark,     &body->stood.time,    &body->stood_rate,
                         &body->flown.time,    &body->flown_rate,    &body->flown_gravity,
                         &body->next_weighing, &body->hops.speed,    &body->hops.landed,
                         &body->hops.doubt,    &body->hops.rests[0], &body->hops.rests[1]};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) ak_serialize_bool(io, flags[i]);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        ak_serialize_double(io, numbers[i]);
    ak_serializer_require(io, !body->airborne || body->flown_gravity > 0);
    ak_serialize_vec(io, &body->stood.position);
    ak_serialize_vec(io, &body->flown.position);
    serialize_readings(&body->jitters, io);
    for (ak_pull *pull = body->pulls; pull < body->pulls + AK_PULLS; pull++) {
        ak_serialize_double(io, &pull->gravity);
        ak_serialize_double(io, &pull->weight);
        ak_serializer_require(io, ak_sane_size(pull->gravity) && ak_sane_size(pull->weight));
    }
    ak_serialize_u32(io, &body->tread_count, AK_TREADS);
    for (uint32_t i = 0; i < body->tread_count; i++) {
        ak_serialize_double(io, &body->treads[i].arrived);
        ak_serialize_double(io, &body->treads[i].height);
    }
    ak_floors_serialize(&body->floors, io);
    if (section.version >= 2) {
        ak_serialize_bool(io, &body->on_slope);
        ak_serialize_double(io, &body->pushed.arrived);
        ak_serialize_double(io, &body->pushed.height);
    }
    ak_section_end(io, section);
}
