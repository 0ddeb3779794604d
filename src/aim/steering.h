/* A shooter's steering: how its velocity turns and grows, measured from its poses. The lead of a
 * locked volley needs it, since the shot leaves from where the shooter will be at the launch. */
#ifndef AK_STEERING_H
#define AK_STEERING_H

#include "base/serializer.h"
#include "predict/solve/motion.h"

/* Seconds between samples, at least. A game's physics may step less often than it draws, so the
 * change from one frame to the next says little. */
#define AK_STEERING_SPAN 0.1

typedef struct ak_steer {
    aim_vec3 spin; /* Radians a second about its own direction, by the right-hand rule. */
    double gain;   /* The speed gained each second. */
} ak_steer;

/* All zeroes is a shooter that has not yet been seen to move. */
typedef struct ak_steering {
    double sampled_at;
    uint32_t samples; /* Counted up to 2. */
    aim_vec3 velocity;
    ak_steer newest, older; /* Over each of the last two spans between samples. */
} ak_steering;

static inline bool ak_steering_is_due(const ak_steering *steering, double now) {
    return steering->samples == 0 || now - steering->sampled_at >= AK_STEERING_SPAN;
}

/* Takes a velocity that is not zero. `tick` is the time since the shooter last gave a pose. */
void ak_steering_sample(ak_steering *steering, double now, double tick, aim_vec3 velocity);

/* Whether the shooter's only sample is the present one, so that its steering is unknown. */
static inline bool ak_steering_has_just_begun(const ak_steering *steering, double now) {
    return steering->samples == 1 && steering->sampled_at == now;
}

/* The motion that a shooter with this pose is expected to keep for the next `seconds`. */
aim_motion ak_steering_motion(const ak_steering *steering, double now, const aim_pose *pose,
                              double seconds);

void ak_steering_serialize(ak_steering *steering, ak_serializer *io);

#endif
