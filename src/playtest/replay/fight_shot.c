/* One shot of a recorded fight. */
#include "playtest/replay/fight_shot.h"

#include "math/vec.h"

bool fight_shot_begin(fight_shot *out, const Cast *cast, aim_shooter shooter,
                      const aim_shot *shot) {
    *out = (fight_shot){cast->time,
                        cast->time,
                        shot->fire ? AIM_HUGE : cast->time,
                        cast_shooter_of(cast, shooter),
                        cast_target_of(cast, shot->target),
                        .shot = *shot,
                        .reason = "",
                        .outcome = AIM_VOID,
                        .played = NOWHERE,
                        .why = NOWHERE};
    if (out->shooter == NOWHERE || out->target == NOWHERE) return false;
    out->behaviour = cast->shooters.items[out->shooter].behaviour;
    out->weapon = cast_weapon_of(cast, out->shooter, shot->tag);
    if (!shot->fire) return true;
    out->shot.origin = ak_sub(shot->origin, cast->shift);
    out->shot.point = ak_sub(shot->point, cast->shift);
    return true;
}

void fight_shot_end(fight_shot *shot, const Cast *cast, aim_outcome outcome, double gap) {
    shot->ended = cast->time;
    shot->outcome = outcome;
    shot->gap = gap;
}
