/* Replays a recorded fight with the scripts as they are on disk now. */
#include "cli/test/recordings.h"

#include <stdlib.h>
#include <string.h>

#include "cli/replays.h"
#include "cli/report/escape.h"

/* Shows the warnings, and is false at a script's fault. */
static bool check_marks(const Replay *replay, Message *why) {
    for (uint32_t i = 0; i < replay->marks.count; i++) {
        const fight_mark *mark = &replay->marks.items[i];
        if (mark->kind == MARK_ERROR) return fail(why, "%s", mark->text);
        if (mark->kind == MARK_WARNING) escape_lines(stderr, mark->text);
    }
    for (uint32_t i = 0; i < replay->scripts.files.count; i++) {
        const script_file *file = &replay->scripts.files.items[i];
        if (script_state_of(replay, file) != SCRIPT_NOT_FOUND) continue;
        escape_terminal(stderr, file->path);
        fputs(": warning: it is not on disk, so it plays as it was recorded\n", stderr);
    }
    return true;
}

static bool stands_in(const request *asked, const cast_behaviour *played) {
    return *asked->behaviour.text &&
           (!asked->in_place_of || strcmp(asked->in_place_of, played->name) == 0);
}

/* Shooters that had no behaviour lead, so they go by that name. */
static uint32_t behaviour_of(const request *asked, results *all, const cast_behaviour *played) {
    if (stands_in(asked, played)) return results_behaviour(all, asked->behaviour.text);
    return results_behaviour(all, path_of("%s.lua", *played->path ? played->name : "lead").text);
}

static void add_shot(results *all, const fight_shot *shot, uint32_t behaviour, uint64_t seed) {
    played_shot played = {.behaviour = behaviour,
                          .seed = seed,
                          .time = shot->launch,
                          .gap = shot->gap,
                          .shooter = (int)shot->shooter + 1,
                          .target = (int)shot->target + 1,
                          .index = shot->shot.index,
                          .round = shot->shot.round,
                          .outcome = shot->outcome,
                          .status = shot->shot.status,
                          .held = !shot->shot.fire};
    print_to(played.reason, sizeof played.reason, "%s", shot->reason);
    results_add(all, played, shot->shot.tag);
}

static bool collect(request *asked, const Replay *replay, results *all, Message *why) {
    const Cast *cast = &replay->cast;
    bool named = !asked->in_place_of;
    for (uint32_t i = NO_BEHAVIOUR + 1; i < cast->behaviours.count; i++) {
        behaviour_of(asked, all, &cast->behaviours.items[i]);
        named = named || strcmp(asked->in_place_of, cast->behaviours.items[i].name) == 0;
        aim_behaviour handle = replay_behaviour(replay, i);
        if (handle.id) request_meet(asked, replay->world, handle);
    }
    if (!named) return fail(why, "the recording has no behaviour %s", asked->in_place_of);
    if (replay->changes.stand_in.id) request_meet(asked, replay->world, replay->changes.stand_in);
    for (uint32_t i = 0; i < replay->shots.count; i++) {
        const fight_shot *shot = &replay->shots.items[i];
        add_shot(all, shot, behaviour_of(asked, all, &cast->behaviours.items[shot->behaviour]),
                 replay->fight->world.seed);
    }
    all->identical = replay->identical;
    return request_names_exist(asked, why);
}

static bool replay_fight(request *asked, const Fight *fight, results *all, Message *why) {
    char *stand_in = *asked->behaviour.text ? cli_need(path_resolve(asked->behaviour.text)) : NULL;
    replay_def def = {.from_disk = true,
                      .explains_holds = true,
                      .changes = {.behaviour = stand_in,
                                  .in_place_of = asked->in_place_of,
                                  .preset = asked->call.preset,
                                  .settings = &asked->call.settings}};
    Replay *replay = replays_run_whole(fight, def, replays_warn_of_referee(fight));
    bool sound = check_marks(replay, why) &&
                 (!replay->failed || fail(why, "%s", replay->error.text)) &&
                 collect(asked, replay, all, why);
    replay_close(replay);
    free(stand_in);
    return sound;
}

bool play_recording(request *asked, results *all, Message *why) {
    Fight *fight = fight_open(asked->file.text, why);
    if (!fight) return false;
    bool sound =
        request_charge(asked, fight->cast.time, why) && replay_fight(asked, fight, all, why);
    fight_close(fight);
    return sound;
}
