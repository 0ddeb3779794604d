/* A fight with a trained learner, and a shot of each kind of weapon in flight. Each
 * saves/fight-N.bin is this fight as the release with format N saved it, so the fight must not
 * change. */
#ifndef TESTS_SAVED_FIGHT_H
#define TESTS_SAVED_FIGHT_H

#include "aimkit.h"

enum { FIGHT_RATE = 32, FIGHT_TICKS = 12 * FIGHT_RATE, FIGHT_WEAPONS = 8 };

static const char fight_script[] = "return { aim = function(_, shot) shot:guess() end }";

/* The handles that a new world gives out. The first shooter uses shot:guess(), and each shooter
 * after it has one kind of weapon. */
static const aim_target weaver = {UINT64_C(1) << 32}, sitter = {(UINT64_C(1) << 32) + 1};
static const aim_shooter guesser = {UINT64_C(1) << 32};

static aim_weapon fight_weapon(int kind) {
    aim_weapon w = aim_default_weapon();
    w.lifetime = 9 + kind;
    w.gravity.z = kind >= 3 ? -10 : 0;
    if (kind == 0) w.speed = 20, w.muzzle = 1.5, w.inherit = 0.5, w.radius = 0.25;
    if (kind == 1) w.hitscan = true, w.windup = 0.75;
    if (kind == 2) w.speed = 2, w.thrust = 30, w.top_speed = 25;
    if (kind == 3) w.speed = 25, w.arc = AIM_ARC_HIGH;
    if (kind == 4) w.speed = 30, w.integrator = AIM_EXPLICIT_EULER, w.step = 0.125;
    if (kind == 5) w.apex = 12;
    if (kind == 6) w.flight_time = 1.25;
    if (kind == 7) w.ground_speed = 15;
    return w;
}

/* The weaver turns back every half second, so a plain lead cannot hit it. */
static void fight_tick(aim_world *world, int tick) {
    int phase = tick % FIGHT_RATE;
    aim_world_tick(world, (double)tick / FIGHT_RATE);
    aim_target_observe(world, weaver,
                       (aim_vec3){20, (phase < 16 ? phase : FIGHT_RATE - phase) / 4.0, 0});
    aim_target_observe(world, sitter, (aim_vec3){0, 30, 0});
}

static aim_world *fight_world(aim_behaviour *guess) {
    aim_world_def def = aim_default_world_def();
    aim_world *world = aim_world_create(&def);
    *guess = aim_behaviour_load_source(world, "guess.lua", fight_script, sizeof fight_script - 1);
    return world;
}

static aim_world *play_saved_fight(void) {
    aim_shooter_def def = aim_default_shooter_def();
    aim_world *world = fight_world(&def.behaviour);
    aim_target_def body = aim_default_target_def();
    body.radius = 0.5;
    aim_target_create(world, &body);
    aim_target_create(world, &body);
    def.weapon.speed = 25;
    aim_shooter_create(world, &def);
    for (int tick = 0; tick < FIGHT_TICKS; tick++) {
        fight_tick(world, tick);
        if (tick == 0) aim_shooter_fire(world, guesser, weaver, (aim_pose){.pellet = 1});
    }
    def.behaviour.id = 0;
    for (int kind = 0; kind < FIGHT_WEAPONS; kind++) {
        def.weapon = fight_weapon(kind);
        aim_shooter_fire(world, aim_shooter_create(world, &def), sitter, (aim_pose){.pellet = 1});
    }
    return world;
}

#endif
