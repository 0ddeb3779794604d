/* One shot of a recorded fight. */
#include "playtest/replay/fight_shot.h"

#include "math/vec.h"

fight_shot fight_shot_begin(const Cast *cast, aim_shooter shooter, const aim_shot *shot) {
    uint32_t index = cast_shooter_of(cast, shooter);
    fight_shot begun = {.time = cast->time,
                        .launch = cast->time,
                        .ended = shot->fire ? AIM_HUGE : cast->time,
                        .shooter = index,
                        .target = cast_target_of(cast, shot->target),
                        .behaviour = cast->shooters.items[index].behaviour,
                        .weapon = cast_weapon_of(cast, index, shot->tag),
                        .shot = *shot,
                        .reason = "",
                        .outcome = AIM_VOID,
                        .played = NOWHERE,
                        .why = NOWHERE};
    if (!shot->fire) return begun;
    begun.shot.origin = ak_sub(shot->origin, cast->shift);
    begun.shot.point = ak_sub(shot->point, cast->shift);
    return begun;
}

void fight_shot_end(fight_shot *shot, const Cast *cast, aim_outcome outcome, double gap) {
    shot->ended = cast->time;
    shot->outcome = outcome;
    shot->gap = gap;
}
