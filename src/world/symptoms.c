/* Warns of a clock that has lost its digits, a target that always teleports, and a misspelt tag. */
#include "world/symptoms.h"

#include <stdio.h>
#include <string.h>

#include "base/nearest.h"

void ak_warn_of(aim_world *world, const char *text) {
    ak_message message;
    ak_message_begin(&message, AIM_LOG_WARNING, NULL, 0);
    ak_message_add(&message, "%s", text);
    ak_host_log_once(&world->host, &world->warned, &message, ak_message_gist(&message));
}

/* Whether a float's last bit is in use here, and is enough of a step to spoil a velocity. */
static bool is_coarse(float time, double step) {
    static const double harmful = 0.02; /* of a step: at 60 Hz, from 4,096 seconds on */
    uint32_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    if (bits % 2 == 0) return false;
    float nearer = 0;
    bits--;
    memcpy(&nearer, &bits, sizeof nearer);
    return fabs((double)time - nearer) > harmful * step;
}

/* A clock such as n / 64 fits a float too, but it is not rounded to fit, so its steps are even. */
static void watch_clock(aim_world *world, double seconds) {
    static const uint32_t enough = 8; /* uneven steps, with every time a float */
    ak_symptoms *seen = &world->fight.symptoms;
    double step = seconds - world->fight.now, before = seen->last_step;
    seen->last_step = step;
    if ((float)seconds != seconds) {
        seen->coarse_steps = 0;
    } else if (step != before && is_coarse((float)seconds, step) &&
               ++seen->coarse_steps == enough) {
        ak_warn_of(world,
                   "aim_world_tick: the time seems to have been through a float, which is by "
                   "now too coarse to measure a frame, so shots will miss; keep the clock in "
                   "a double");
    }
}

static void watch_teleports(aim_world *world) {
    const ak_pool *targets = &world->fight.targets;
    for (uint32_t i = 0; i < targets->slots.count; i++) {
        const ak_target_entry *target = ak_pool_at(targets, i);
        if (!target || target->state->tracker.teleports < AK_MANY_TELEPORTS) continue;
        ak_warn_of(world,
                   "a target teleports all the time, so it cannot be led and the shots at it "
                   "are void; raise its teleport_speed (by default 3 x max_speed), or call "
                   "aim_target_jump if it really does");
        return;
    }
}

void ak_watch_for_symptoms(aim_world *world, double seconds) {
    static const double interval = 0.5; /* seconds between looks at every target */
    ak_fight *fight = &world->fight;
    if (!fight->clock_set || seconds == fight->now) return;
    watch_clock(world, seconds);
    if (fabs(seconds - fight->symptoms.looked) < interval) return;
    fight->symptoms.looked = seconds;
    watch_teleports(world);
}

static void watch_tag(aim_world *world, const ak_shooter *shooter, const char *tag) {
    if (ak_weapon_for(shooter, tag) != &shooter->weapon) return;
    const ak_tagged_weapon *tagged = shooter->tagged_weapons.items;
    ak_nearest nearest = ak_very_nearest_to(tag);
    for (uint32_t i = 0; i < shooter->tagged_weapons.count; i++)
        ak_nearest_try(&nearest, tagged[i].tag);
    if (!nearest.best) return;
    char text[192];
    snprintf(text, sizeof text,
             "gun:fire: the shooter has no weapon for the tag '%s', so it fires its main one; did "
             "you mean '%s'?",
             tag, nearest.best);
    ak_warn_of(world, text);
}

void ak_watch_tags(aim_world *world, const ak_shooter *shooter) {
    const char *last = NULL;
    for (uint32_t i = 0; i < shooter->attack.steps.count; i++) {
        const char *tag = ak_step_at(&shooter->attack, i)->tag;
        if (!tag || tag == last) continue;
        watch_tag(world, shooter, tag);
        last = tag;
    }
}
