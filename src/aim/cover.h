/* Aiming among walls: whether a target is in sight, the part of it that is out of cover, and the
 * verbs shot:ground() and shot:shorten(). */
#ifndef AK_COVER_H
#define AK_COVER_H

#include "aim/context.h"

/* Whether the shooter can see the target's centre, its top or either side. */
bool ak_target_in_sight(const ak_shot_context *ctx);

/* If a wall blocks an aim at the target's centre, this moves the aim to a part of the target that
 * is open, and returns true. `course` is the target's if the aim is a full lead on it, or else
 * NULL. */
bool ak_aim_past_cover(const ak_shot_context *ctx, const ak_course *course, aim_vec3 frame,
                       ak_aim *aim);

/* shot:ground(within), for a target whose centre will be at this place. Returns whether it moved
 * the aim. */
bool ak_aim_at_ground(const ak_shot_context *ctx, aim_vec3 centre, double within, ak_aim *aim);

/* The lead that shot:shorten() may shorten. */
typedef struct ak_shortening {
    const ak_course *course;
    aim_vec3 centre; /* Where the aim so far expects the target. */
    bool is_lead;    /* That place is on the course; otherwise it is a guess, or a fixed aim. */
    double seconds;  /* For a lead, how far along the course that place is. */
    bool is_fixed;   /* The aim is no lead at all, so it can only be kept or held. */
    bool grounds;    /* The plan has shot:ground() too. */
    double within;   /* The argument of that verb. */
} ak_shortening;

/* shot:shorten(). Returns false, and leaves the aim alone, if no lead will do. */
bool ak_shorten(const ak_shot_context *ctx, const ak_shortening *lead, ak_aim *aim);

#endif
