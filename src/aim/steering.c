/* Measures how a shooter's velocity turns and grows. */
#include "aim/steering.h"

static ak_steer steer_since_sample(const ak_steering *steering, double now, aim_vec3 velocity) {
    const aim_vec3 none = {0, 0, 0};
    double seconds = now - steering->sampled_at;
    aim_vec3 from = ak_unit_or(steering->velocity, none), to = ak_unit_or(velocity, none);
    aim_vec3 normal = ak_cross(from, to);
    double angle = ak_atan2(ak_length(normal), ak_dot(from, to));
    ak_steer steer = {ak_scale(ak_unit_or(normal, none), angle / seconds),
                      (ak_length(velocity) - ak_length(steering->velocity)) / seconds};
    return ak_sane_vec(steer.spin) && ak_sane(steer.gain) ? steer : (ak_steer){none, 0};
}

void ak_steering_sample(ak_steering *steering, double now, double tick, aim_vec3 velocity) {
    static const double sleep = 1; /* seconds without a pose, after which nothing is known */
    if (steering->samples == 0 || tick > sleep) {
        *steering = (ak_steering){.sampled_at = now, .samples = 1, .velocity = velocity};
        return;
    }
    /* A sample is late only if the shooter has stood still, and so has not been steering. */
    bool has_stood = now - steering->sampled_at > 2 * AK_STEERING_SPAN + tick;
    ak_steer steer =
        has_stood ? (ak_steer){.gain = 0} : steer_since_sample(steering, now, velocity);
    ak_steer older = steering->samples == 1 ? steer : steering->newest;
    *steering = (ak_steering){now, 2, velocity, steer, older};
}

/* The part of a rate that two spans both show: their mean if they are alike, and otherwise little
 * more than the lesser. A corner or a shove shows in one span alone, and so counts for nothing. */
static double lasting_rate(double a, double b) {
    static const double alike = 1.25;
    if (a * b <= 0) return 0;
    double most = alike * ak_min(fabs(a), fabs(b));
    return ak_clamp((a + b) / 2, -most, most);
}

aim_motion ak_steering_motion(const ak_steering *steering, double now, const aim_pose *pose,
                              double seconds) {
    ak_steer newest = steering->newest, older = steering->older;
    if (steering->samples == 1 && now > steering->sampled_at)
        newest = older = steer_since_sample(steering, now, pose->velocity);
    aim_vec3 axis = ak_unit_or(newest.spin, ak_vec(0, 0, 1));
    /* A shooter that brakes comes to rest; it does not go on into reverse. */
    double gain =
        ak_max(lasting_rate(newest.gain, older.gain), -ak_length(pose->velocity) / seconds);
    return (aim_motion){pose->position, pose->velocity,
                        ak_scale(ak_unit_or(pose->velocity, ak_vec(0, 0, 0)), gain),
                        lasting_rate(ak_dot(newest.spin, axis), ak_dot(older.spin, axis)), axis};
}

static void serialize_steer(ak_steer *steer, ak_serializer *io) {
    ak_serialize_vec(io, &steer->spin);
    ak_serialize_double(io, &steer->gain);
    ak_serializer_require(io, ak_sane_vec(steer->spin) && ak_sane(steer->gain));
}

void ak_steering_serialize(ak_steering *steering, ak_serializer *io) {
    ak_serialize_u32(io, &steering->samples, 2);
    if (steering->samples == 0) return;
    ak_serialize_double(io, &steering->sampled_at);
    ak_serialize_vec(io, &steering->velocity);
    serialize_steer(&steering->newest, io);
    serialize_steer(&steering->older, io);
}
