/* The shots of one recording, in the form that a duel's are reported in. */
#include "cli/report/fight_results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"

/* A game tells of a hit at first touch, and need not give a miss's gap. So the pass is measured
 * here, along the target's trail and through any wall, the same way for every shot. */
static shot_fate fate_of(const Fight *fight, const fight_shot *shot) {
    shot_fate fate = {.outcome = shot->outcome, .gap = shot->gap};
    const Trail *trail = &fight->target_trails.items[shot->target];
    if (shot->outcome == AIM_VOID || trail->points.count == 0) return fate;
    const aim_weapon *weapon = &fight->cast.weapons.items[shot->weapon].def;
    double radius = fight->cast.targets.items[shot->target].def.radius, closest = AIM_HUGE;
    double end = shot->ended + 1; /* A shot that has only touched is not yet at its closest. */
    bool goes_on = true;
    for (uint32_t i = trail_index_at(trail, shot->launch); goes_on; i++) {
        const trail_point *from = &trail->points.items[i];
        bool travels = i + 1 < trail->points.count && !from[1].jumped;
        double until = i + 1 < trail->points.count ? from[1].time : fmax(end, from->time);
        aim_pass pass = aim_shot_pass(weapon, &shot->shot, from->time - shot->launch, from->at,
                                      until - shot->launch, from[travels].at);
        bool nearer = pass.distance < closest;
        if (nearer) {
            closest = pass.distance;
            fate.pass_row = i + (travels && shot->launch + pass.time > (from->time + until) / 2);
        }
        goes_on = i + 1 < trail->points.count && until < end &&
                  (nearer || until <= fmin(shot->ended, shot->launch + shot->shot.flight_time));
    }
    fate.pass = closest < AIM_HUGE ? closest / radius : shot->gap + 1;
    return fate;
}

static bool counts(const Fight *fight, const fight_shot *shot, const char *only) {
    return !only || strcmp(fight->cast.behaviours.items[shot->behaviour].name, only) == 0;
}

static duel_result convert(const fight_results *r, const char *only) {
    duel_result result = {.shots = cli_allocate(r->shots->count, sizeof(duel_shot))};
    for (uint32_t i = 0; i < r->shots->count; i++) {
        const fight_shot *shot = &r->shots->items[i];
        if (!counts(r->fight, shot, only)) continue;
        if (!shot->shot.fire) {
            result.held++;
            continue;
        }
        result.shots[result.fired++] = (duel_shot){.time = shot->launch,
                                                   .origin = shot->shot.origin,
                                                   .velocity = shot->shot.velocity,
                                                   .id = i,
                                                   .pellet = shot->pellet,
                                                   .status = shot->shot.status,
                                                   .fate = fate_of(r->fight, shot)};
    }
    return result;
}

/* A score for each target, or else for each behaviour. */
static score *score_each(const fight_results *r, const duel_result *all, const char *only,
                         bool by_target) {
    const Cast *cast = &r->fight->cast;
    size_t count = by_target ? cast->targets.count : cast->behaviours.count;
    duel_result *parts = cli_allocate(count, sizeof *parts);
    for (uint32_t i = 0; i < r->shots->count; i++) {
        const fight_shot *shot = &r->shots->items[i];
        duel_result *part = &parts[by_target ? shot->target : shot->behaviour];
        *(shot->shot.fire ? &part->fired : &part->held) += counts(r->fight, shot, only);
    }
    for (duel_result *part = parts; part < parts + count; part++) {
        part->shots = cli_allocate(part->fired, sizeof *part->shots);
        part->fired = 0;
    }
    for (size_t i = 0; i < all->fired; i++) {
        const fight_shot *shot = &r->shots->items[all->shots[i].id];
        duel_result *part = &parts[by_target ? shot->target : shot->behaviour];
        part->shots[part->fired++] = all->shots[i];
    }
    score *scores = cli_allocate(count, sizeof *scores);
    for (size_t i = 0; i < count; i++) {
        if (!score_duels(&parts[i], 1, &scores[i])) cli_out_of_memory();
        duel_result_free(&parts[i]);
    }
    free(parts);
    return scores;
}

fight_results fight_results_make(const Fight *fight, Replay *replay, const char *only,
                                 duel_result *result) {
    fight_results r = {fight, replay, .shots = replay ? &replay->shots : &fight->shots};
    *result = convert(&r, only);
    r.by_behaviour = score_each(&r, result, only, false);
    r.by_target = score_each(&r, result, only, true);
    return r;
}

void fight_results_free(fight_results *results) {
    replay_close(results->replay);
    free(results->by_behaviour);
    free(results->by_target);
}

script_state script_state_of(const Replay *replay, const script_file *file) {
    if (!replay->def.from_disk || !file->recorded) return SCRIPT_UNUSED;
    if (!file->found) return SCRIPT_NOT_FOUND;
    bool same = file->now.size == file->recorded_size &&
                memcmp(file->now.data, file->recorded, file->now.size) == 0;
    return same ? SCRIPT_SAME : SCRIPT_CHANGED;
}
