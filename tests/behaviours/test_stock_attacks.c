/* The stock behaviours that attack or choose do what their first lines say. The host here flies the
 * shots itself, by small steps. */
#include <stdio.h>

#include "support/acting.h"

static firing_range range, *const f = &range;
static rig *const r = &range.r;

/* The height of a wall along x = 24; 0 for no wall. */
static double wall;

static double cast_at_wall(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    if ((from.x < 24) == (to.x < 24)) return 1;
    double share = (24 - from.x) / (to.x - from.x);
    return wall > 0 && from.z + share * (to.z - from.z) < wall ? share : 1;
}

static void prepare(void) {
    range_init(f);
    wall = 0;
    r->world_def.ray_cast = cast_at_wall;
}

static void open_stock(const char *path) {
    range_open(f, AIM(""));
    r->shooter_def.behaviour = r->behaviour = aim_behaviour_load(r->world, path);
    assert_int_equal(aim_shooter_set_behaviour(r->world, r->shooter, r->behaviour), AIM_OK);
}

static void finish(void) {
    assert_int_equal(r->errors + r->warnings, 0);
    rig_close(r);
}

/* Sets the target's motion from this time on. */
static aim_motion from_time(aim_motion m, double time) {
    m.position = motion_after(m, time);
    return m;
}

static double pass_of(int n, aim_motion target) {
    return closest_pass(&r->shooter_def.weapon, f->shots[n], from_time(target, f->times[n]), 8);
}

TEST(grunt_fires_the_same_bursts_at_20_and_144_hertz) {
    static const double rates[] = {20, 144};
    for (int i = 0; i < 2; i++) {
        prepare();
        f->rate = rates[i];
        open_stock("behaviours/grunt.lua");
        range_play_until(f, 70);
        assert_int_equal(f->count, 150);
        for (int burst = 0; burst < 50; burst++)
            for (int n = 0; n < 3; n++)
                assert_between(f->times[3 * burst + n] - (1.4 * burst + 0.1 * n), -1e-6,
                               1 / f->rate - 1e-6);
        finish();
    }
}

TEST(grunt_fires_longer_bursts_when_hard_and_none_at_a_hidden_player) {
    prepare();
    open_stock("behaviours/grunt.lua");
    aim_world_set_preset(r->world, "hard");
    range_play_until(f, 1);
    assert_int_equal(f->count, 5);
    wall = 9;
    range_play_until(f, 9);
    assert_int_equal(f->count, 5);
    finish();
}

static void open_laser(void) {
    prepare();
    f->motion = moving(30, -10, 0, 5, 0);
    r->shooter_def.weapon.speed = 300;
    open_stock("behaviours/laser.lua");
}

TEST(laser_tracks_locks_and_hits_a_player_who_holds_their_course) {
    open_laser();
    range_play_until(f, 1.45);
    assert_int_equal(f->action.phase, AIM_TRACKING);
    range_play_until(f, 1.95);
    assert_int_equal(f->action.phase, AIM_LOCKED);
    range_play_until(f, 3);
    assert_int_equal(f->count, 1);
    assert_near(f->times[0], 2, 1e-9);
    assert_near(pass_of(0, f->motion), 0, 0.05);
    finish();
}

TEST(laser_misses_a_player_who_turns_back_after_the_lock) {
    open_laser();
    range_play_until(f, 1.7);
    f->motion = moving(30, -10 + 2 * 5 * 1.7, 0, -5, 0);
    range_play_until(f, 3);
    assert_int_equal(f->count, 1);
    assert_near(pass_of(0, f->motion), 2 * 5 * (0.3 + 0.1), 0.1);
    finish();
}

TEST(laser_gives_up_on_a_player_who_hides_and_starts_afresh) {
    open_laser();
    range_play_until(f, 1);
    wall = 9;
    range_play_until(f, 6);
    assert_int_equal(f->count, 0);
    assert_string_equal(f->reason, "lost sight");
    assert_int_equal(f->action.phase, AIM_WAITING);
    wall = 0;
    range_play_until(f, 9);
    assert_int_equal(f->count, 1);
    assert_between(f->times[0], 8, 8.25);
    finish();
}

static void play_hell(double health, double seconds, const char *tag, int shots) {
    prepare();
    f->motion = moving(30, 0, 0, 3, 0);
    open_stock("behaviours/bullet_hell.lua");
    aim_shooter_set_number(r->world, r->shooter, "health", health);
    range_play_until(f, seconds);
    assert_int_equal(f->count, shots);
    for (int n = 0; n < shots; n++) assert_string_equal(f->shots[n].tag, tag);
}

static double turn_between(int first, int second) {
    return remainder(bearing_of(f->shots[second].velocity) - bearing_of(f->shots[first].velocity),
                     360);
}

TEST(bullet_hell_opens_with_even_rings_each_in_the_gaps_of_the_last) {
    play_hell(0.76, 1, "ring", 48);
    for (int n = 0; n < 24; n++) {
        assert_near(turn_between(n, (n + 1) % 24), 15, 1e-6);
        assert_near(turn_between(n, n + 24), 7.5, 1e-6);
    }
    finish();
}

TEST(bullet_hell_turns_a_spiral_of_three_arms_once_hurt) {
    play_hell(0.75, 4.79, "spiral", 120);
    assert_near(turn_between(0, 1), 120, 1e-6);
    for (int n = 0; n + 3 < 120; n++) assert_near(turn_between(n, n + 3), 11, 1e-6);
    finish();
}

TEST(bullet_hell_centres_a_fan_on_the_intercept_at_half_health) {
    play_hell(0.5, 0.5, "fan", 5);
    assert_near(pass_of(2, f->motion), 0, 0.05);
    for (int n = 0; n < 4; n++) assert_near(turn_between(n, n + 1), 8, 1e-6);
    finish();
}

TEST(bullet_hell_ends_with_walls_that_have_one_gap_which_moves) {
    play_hell(0, 25, "wall", 13 * 14);
    unsigned places = 0;
    for (int first = 0; first < f->count; first += 14) {
        int gaps = 0;
        for (int n = first; n < first + 13; n++) {
            assert_near(turn_between(n, n + 1), 0, 1e-6);
            aim_vec3 apart = ak_sub(f->shots[n + 1].origin, f->shots[n].origin);
            assert_near(ak_dot(apart, f->shots[n].direction), 0, 1e-6);
            if (ak_length(apart) < 2) continue; /* The player is 2 across. */
            assert_true(ak_length(apart) > 4);
            places |= 1U << (n - first);
            gaps++;
        }
        assert_int_equal(gaps, 1);
    }
    assert_int_equal(places, (1 << 13) - 1);
    finish();
}

static aim_target add_body(int team) {
    aim_target_def def = aim_default_target_def();
    def.team = team;
    return aim_target_create(r->world, &def);
}

/* The target that the next shot goes to, when `other` stands at this distance and the rig's target
 * at 30. */
static uint64_t next_victim(aim_target other, double distance) {
    aim_target_jump(r->world, other);
    for (int before = f->count; f->count == before; range_tick(f)) {
        assert_true(f->ticks < 6000);
        aim_target_observe(r->world, other, ak_vec(0, distance, 0));
    }
    return f->shots[f->count - 1].target.id;
}

TEST(tank_picks_by_distance_and_health_and_sticks_to_one) {
    prepare();
    open_stock("behaviours/tank.lua");
    aim_target other = add_body(0);
    assert_int_equal(next_victim(other, 31), r->target.id);
    assert_int_equal(next_victim(other, 22), r->target.id);
    assert_int_equal(next_victim(other, 20), other.id);
    assert_int_equal(next_victim(other, 42), other.id);
    assert_int_equal(next_victim(other, 44), r->target.id);
    aim_target_set_number(r->world, other, "health", 0.2);
    assert_int_equal(next_victim(other, 33), other.id);
    wall = 9;
    assert_int_equal(next_victim(other, 500), other.id);
    finish();
}

TEST(tank_never_fires_through_an_ally_who_walks_across) {
    for (int start = 0; start < 10; start++) {
        prepare();
        r->shooter_def.weapon.interval = 0.25;
        open_stock("behaviours/tank.lua");
        aim_target ally = add_body(1);
        aim_motion walk = moving(5 + 2 * start, -6 - 0.1 * start, 0, 2, 0);
        for (; f->ticks < 360; range_tick(f)) {
            aim_world_tick(r->world, f->ticks / f->rate);
            aim_target_observe(r->world, ally, motion_after(walk, f->ticks / f->rate));
        }
        assert_between(f->held, 3, 5); /* The ally is in the way for a second. */
        assert_int_equal(f->count + f->held, 24);
        for (int n = 0; n < f->count; n++) assert_true(pass_of(n, walk) > 0.99);
        finish();
    }
}

TEST(grenadier_lobs_over_cover_once_its_patience_ends) {
    prepare();
    aim_weapon *weapon = &r->shooter_def.weapon;
    weapon->gravity = ak_vec(0, 0, -10);
    open_stock("behaviours/grenadier.lua");
    range_play_until(f, 1);
    wall = 6;
    range_play_until(f, 40);
    double low = asin(10.0 * 30 / (20 * 20)) / 2;
    assert_near(asin(f->shots[0].direction.z), low, 1e-6);
    assert_between(f->times[1], 2.4, 2.65);
    assert_int_equal(f->count, 11); /* It stops 20 s after it last saw the target. */
    for (int n = 1; n < f->count; n++) {
        assert_string_equal(f->shots[n].tag, "grenade");
        assert_near(asin(f->shots[n].direction.z), PI / 2 - low, 1e-6);
        assert_true(shot_after(weapon, f->shots[n], 24 / f->shots[n].velocity.x).z > wall);
    }
    finish();
}

TEST(grenadier_keeps_its_grenades_if_it_never_saw_you_or_cannot_clear_the_wall) {
    for (int seen = 0; seen < 2; seen++) {
        prepare();
        r->shooter_def.weapon.gravity = ak_vec(0, 0, -10);
        open_stock("behaviours/grenadier.lua");
        if (seen) range_tick(f);
        wall = seen ? 100 : 6;
        range_play_until(f, 10);
        assert_int_equal(f->count, seen);
        assert_int_equal(f->held > 0, seen);
        finish();
    }
}

/* Shots that fly straight at still targets, and so arrive at a known time. */
typedef struct landing {
    double time, damage;
    aim_target target;
} landing;

static landing landings[MOST_FIRED];
static int landing_count;

static aim_shooter add_shooter(aim_behaviour behaviour, double damage, double interval) {
    aim_shooter_def def = r->shooter_def;
    def.behaviour = behaviour;
    def.weapon.damage = damage;
    def.weapon.interval = interval;
    return aim_shooter_create(r->world, &def);
}

/* Notes the shot if its line goes through the body. Returns where it passes, from the centre. */
static aim_vec3 fly_at(aim_shot shot, aim_vec3 centre, double damage) {
    double along = ak_dot(ak_sub(centre, shot.origin), shot.direction);
    aim_vec3 offset = ak_sub(ak_along(shot.origin, shot.direction, along), centre);
    assert_true(landing_count < MOST_FIRED);
    if (ak_length(offset) <= 1)
        landings[landing_count++] = (landing){r->now + (along - 1) / 20, damage, shot.target};
    return offset;
}

static double damage_between(aim_target target, double from, double to) {
    double sum = 0;
    for (const landing *l = landings; l < landings + landing_count; l++)
        if (l->target.id == target.id && l->time > from && l->time <= to) sum += l->damage;
    return sum;
}

TEST(towers_fire_just_the_shots_that_kill_each_creep) {
    enum { CREEPS = 5, TOWERS = 4 };
    prepare();
    r->shooter_def.weapon.passes_bodies = true; /* The creeps stand in a row. */
    open_stock("behaviours/tower.lua");
    aim_target_destroy(r->world, r->target);
    aim_target creeps[CREEPS];
    aim_shooter towers[TOWERS];
    for (int i = 0; i < CREEPS; i++) creeps[i] = add_body(0);
    for (int i = 0; i < TOWERS; i++) towers[i] = add_shooter(r->behaviour, 1, 0.2);
    aim_shooter_set_string_param(r->world, towers[0], "prefer", "weakest");
    landing_count = 0;
    for (int tick = 0; tick < 600; tick++) {
        aim_world_tick(r->world, r->now = tick / 60.0);
        for (int i = 0; i < CREEPS; i++) {
            double health = 7.5 - i - damage_between(creeps[i], 0, r->now);
            aim_target_set_number(r->world, creeps[i], "health", health);
            aim_target_observe(r->world, creeps[i], ak_vec(0, 20 + 4 * i, 0));
        }
        for (int i = 0; i < TOWERS; i++) {
            aim_action action = aim_shooter_act(r->world, towers[i], (aim_pose){0});
            for (int n = 0; n < action.count * CREEPS; n++)
                if (action.shots[n / CREEPS].target.id == creeps[n % CREEPS].id)
                    fly_at(action.shots[n / CREEPS], ak_vec(0, 20 + 4 * (n % CREEPS), 0), 1);
        }
    }
    for (int i = 0; i < CREEPS; i++) assert_near(damage_between(creeps[i], 0, 99), 8 - i, 0);
    finish();
}

/* Three kinds of enemy fire 14 damage a second at each of two players, for a minute. */
static void direct_fight(aim_target players[2], bool voided) {
    static const char heavy[] = "local Director, B = require 'director', {}\n"
                                "function B:aim(shot) shot:lead(0):run(Director) end return B";
    static const char quick[] = "local Director, B = require 'director', {}\n"
                                "function B:attack(gun) gun:fire(2):wait(0.1) end\n"
                                "function B:aim(shot) shot:run(Director) end return B";
    static const double damages[] = {1, 2, 0.5}, intervals[] = {0.5, 1, 1};
    const aim_vec3 places[] = {{12, 0, 0}, {-12, 0, 0}}, looks[] = {{0, 1, 0}, {0, -1, 0}};
    prepare();
    open_stock("behaviours/director.lua");
    aim_world_set_preset(r->world, "hard"); /* 2 a second. */
    const aim_behaviour kinds[] = {
        r->behaviour,
        aim_behaviour_load_source(r->world, "behaviours/heavy.lua", heavy, sizeof heavy - 1),
        aim_behaviour_load_source(r->world, "behaviours/quick.lua", quick, sizeof quick - 1)};
    aim_shooter enemies[6];
    for (int i = 0; i < 6; i++)
        enemies[i] = add_shooter(kinds[i / 2], damages[i / 2], intervals[i / 2]);
    for (int p = 0; p < 2; p++) aim_target_face(r->world, players[p] = add_body(0), looks[p]);
    landing_count = 0;
    for (int tick = 0; tick < 3600; tick++) {
        aim_world_tick(r->world, r->now = tick / 60.0);
        for (int p = 0; p < 2; p++) aim_target_observe(r->world, players[p], places[p]);
        for (int i = 0; i < 6; i++) {
            aim_action action =
                aim_shooter_act(r->world, enemies[i], (aim_pose){.target = players[i % 2]});
            for (const aim_shot *s = action.shots; s && s < action.shots + action.count; s++) {
                if (voided && tick < 1800) {
                    assert_int_equal(aim_shot_report(r->world, s->id, AIM_VOID, 0), AIM_OK);
                    continue;
                }
                aim_vec3 offset = fly_at(*s, places[i % 2], damages[i / 2]);
                if (ak_length(offset) > 1) assert_true(ak_dot(offset, looks[i % 2]) > 2);
            }
        }
    }
}

TEST(director_caps_each_players_damage_across_kinds_and_misses_where_they_look) {
    aim_target players[2];
    direct_fight(players, false);
    for (int p = 0; p < 2; p++) {
        assert_between(damage_between(players[p], 0, 60), 0.75 * 120, 122);
        for (int tick = 0; tick < 3600; tick++)
            for (int seconds = 1; seconds <= 8; seconds *= 2)
                assert_between(damage_between(players[p], tick / 60.0, tick / 60.0 + seconds), 0,
                               2 * (seconds + 2));
    }
    finish();
}

TEST(director_holds_nothing_back_for_shots_that_ended_void) {
    aim_target players[2];
    direct_fight(players, true);
    assert_between(damage_between(players[0], 30, 60), 0.75 * 60, 62);
    finish();
}

TEST(director_leaves_alone_a_shot_that_was_not_meant_to_hit) {
    static const char ring[] = "local Director, B = require 'director', {}\n"
                               "function B:aim(shot) shot:lead():rotate(90 * (shot.pellet - 1))\n"
                               "shot:run(Director) end return B";
    prepare();
    r->shooter_def.weapon.pellets = 4;
    open_stock("behaviours/director.lua");
    aim_shooter_set_behaviour(
        r->world, r->shooter,
        aim_behaviour_load_source(r->world, "behaviours/ring.lua", ring, sizeof ring - 1));
    aim_world_set_preset(r->world, "easy"); /* The second volley is over the cap. */
    range_play_until(f, 1.5);
    assert_int_equal(f->count, 8);
    assert_true(pass_of(0, f->motion) < 1 && pass_of(4, f->motion) > 2);
    for (int n = 1; n < 4; n++) assert_near(turn_between(n, n + 4), 0, 1e-9);
    finish();
}

TEST(herder_follows_a_true_shot_with_one_that_hits_a_player_who_eases_off) {
    prepare();
    f->motion = moving(30, 0, 0, 8, 0);
    open_stock("behaviours/herder.lua");
    range_play_until(f, 1);
    assert_int_equal(f->count, 2);
    assert_near(f->times[1], 0.1, 1e-9);
    aim_motion dodging = moving(30, 0.3 * 8 * 0.1, 0, 0.7 * 8, 0); /* From the second shot on. */
    assert_true(pass_of(0, f->motion) < 0.05 && pass_of(0, dodging) > 2);
    assert_true(pass_of(1, dodging) < 0.5 && pass_of(1, f->motion) > 2);
    finish();
}

TEST(tank_turns_from_players_behind_allies_to_one_in_the_clear_and_back_once_they_leave) {
    static const aim_vec3 places[] = {{0, 32, 0}, {-90, 0, 0}, {10, 0, 0}, {0, 10, 0}};
    prepare();
    open_stock("behaviours/tank.lua");
    aim_target bodies[4];
    for (int i = 0; i < 4; i++) bodies[i] = add_body(i / 2);
    for (; f->ticks < 12 * 60; range_tick(f))
        for (int i = 0; i < 4; i++) aim_target_observe(r->world, bodies[i], places[i]);
    assert_true(f->count >= 7 && f->times[0] == 2);
    for (int n = 0; n < f->count; n++) assert_int_equal(f->shots[n].target.id, bodies[1].id);
    aim_target_destroy(r->world, bodies[2]);
    for (; f->ticks < 20 * 60; range_tick(f)) aim_target_observe(r->world, bodies[1], places[1]);
    assert_int_equal(f->shots[f->count - 1].target.id, r->target.id);
    finish();
}

enum { MOST_MEMBERS = 7 };

/* Counts each member's volleys that go through the rig's target, until this tick, at 20 Hz. */
static void count_turns(const aim_shooter *members, int count, int until, double every,
                        int *turns) {
    double last = -AIM_HUGE;
    memset(turns, 0, MOST_MEMBERS * sizeof *turns);
    for (; f->ticks < until; f->ticks++) {
        rig_see(r, f->ticks / 20.0, f->motion.position);
        for (int i = 0; i < count; i++) {
            aim_action action = aim_shooter_act(r->world, members[i], (aim_pose){0});
            int true_shots = 0;
            for (int n = 0; n < action.count; n++)
                true_shots += fabs(bearing_of(action.shots[n].velocity)) < 1;
            if (true_shots == 0) continue;
            assert_true(true_shots == action.count && r->now - last > every - 1e-6);
            last = r->now;
            turns[i]++;
        }
    }
}

/* Checks that each member has had at least `least` turns, and within `slack` of the first member's.
 */
static void assert_even(const int *turns, int count, int least, int slack) {
    for (int i = 0; i < count; i++) {
        assert_true(turns[i] >= least);
        assert_between(turns[i] - turns[0], -slack, slack);
    }
}

TEST(squad_starves_no_member_at_any_size_or_rates_and_outlives_the_dead) {
    static const double intervals[][MOST_MEMBERS] = {
        {1, 1, 1, 1}, {2, 2, 2, 2, 2}, {0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5}, {0.1, 0.1, 5, 1.3}};
    for (int row = 0; row < 4; row++) {
        prepare();
        r->shooter_def.weapon.pellets = 1 + row % 2;
        open_stock("behaviours/squad.lua");
        aim_shooter members[MOST_MEMBERS];
        int count = 0, turns[MOST_MEMBERS];
        for (; count < MOST_MEMBERS && intervals[row][count] > 0; count++)
            members[count] = add_shooter(r->behaviour, 1, intervals[row][count]);
        count_turns(members, count, 20 * 120, 1.5, turns);
        bool mixed = row == 3; /* A slow member often fires too late for its turn. */
        assert_even(turns, mixed ? 2 : count, 10, 2);
        for (int i = 0; i < count; i++) assert_true(turns[i] >= 4);
        while (--count > 0) {
            count_turns(members, count, f->ticks + 20 * 40, 1.5, turns);
            assert_even(turns, mixed && count > 2 ? 2 : count, 12 / count, 2);
        }
        finish();
    }
}

TEST(director_shares_out_the_hits_of_shooters_that_fire_on_the_same_ticks) {
    static const double intervals[] = {0.25, 1, 3};
    for (int row = 0; row < 3; row++) {
        prepare();
        open_stock("behaviours/director.lua");
        aim_shooter members[MOST_MEMBERS];
        int turns[MOST_MEMBERS];
        for (int i = 0; i < 4; i++) members[i] = add_shooter(r->behaviour, 1, intervals[row]);
        count_turns(members, 4, 20 * 60, 1, turns);
        assert_even(turns, 4, row < 2 ? 14 : 4, 2);
        finish();
    }
}

TEST(director_lets_every_shot_through_while_they_are_under_its_cap) {
    prepare();
    open_stock("behaviours/director.lua");
    aim_shooter members[MOST_MEMBERS];
    int turns[MOST_MEMBERS];
    for (int i = 0; i < 4; i++) members[i] = add_shooter(r->behaviour, 0.2, 1);
    count_turns(members, 4, 20 * 60, 0, turns);
    assert_even(turns, 4, 60, 0);
    finish();
}

TEST(tower_passes_over_a_nearer_creep_that_its_shot_cannot_catch) {
    prepare();
    r->shooter_def.weapon.speed = 10;
    r->shooter_def.weapon.lifetime = 2;
    f->motion = moving(11, 0, 6, 0, 0);
    open_stock("behaviours/tower.lua");
    aim_target standing = add_body(0);
    assert_int_equal(next_victim(standing, 18), standing.id);
    assert_near(f->times[0], 0, 0);
    finish();
}

/* The example in docs/lua.md that begins with this line. */
static aim_behaviour load_example(const char *first_line) {
    static char page[1 << 15];
    FILE *file = fopen("docs/lua.md", "rb");
    assert_non_null(file);
    page[fread(page, 1, sizeof page - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    const char *from = strstr(page, first_line), *to = from ? strstr(from, "```") : NULL;
    assert_non_null(to);
    return aim_behaviour_load_source(r->world, "behaviours/example.lua", from, (size_t)(to - from));
}

TEST(the_manuals_wolves_share_a_claim_evenly) {
    prepare();
    open_stock("behaviours/lead.lua");
    aim_behaviour wolf = load_example("local Wolf");
    aim_shooter members[MOST_MEMBERS];
    int turns[MOST_MEMBERS];
    for (int i = 0; i < 4; i++) members[i] = add_shooter(wolf, 1, 1);
    count_turns(members, 4, 20 * 60, 1, turns);
    assert_even(turns, 4, 13, 1);
    finish();
}

TEST(the_manuals_directed_grunt_fires_a_grunts_bursts_within_the_cap) {
    prepare();
    open_stock("behaviours/lead.lua");
    aim_shooter_set_behaviour(r->world, r->shooter, load_example("local Director, Grunt"));
    range_play_until(f, 14);
    assert_int_equal(f->count, 30);
    int hits = 0;
    for (int n = 0; n < f->count; n++) hits += pass_of(n, f->motion) < 1;
    assert_between(hits, 2, 14 + 2);
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grunt_fires_the_same_bursts_at_20_and_144_hertz),
        cmocka_unit_test(grunt_fires_longer_bursts_when_hard_and_none_at_a_hidden_player),
        cmocka_unit_test(laser_tracks_locks_and_hits_a_player_who_holds_their_course),
        cmocka_unit_test(laser_misses_a_player_who_turns_back_after_the_lock),
        cmocka_unit_test(laser_gives_up_on_a_player_who_hides_and_starts_afresh),
        cmocka_unit_test(bullet_hell_opens_with_even_rings_each_in_the_gaps_of_the_last),
        cmocka_unit_test(bullet_hell_turns_a_spiral_of_three_arms_once_hurt),
        cmocka_unit_test(bullet_hell_centres_a_fan_on_the_intercept_at_half_health),
        cmocka_unit_test(bullet_hell_ends_with_walls_that_have_one_gap_which_moves),
        cmocka_unit_test(tank_picks_by_distance_and_health_and_sticks_to_one),
        cmocka_unit_test(tank_never_fires_through_an_ally_who_walks_across),
        cmocka_unit_test(grenadier_lobs_over_cover_once_its_patience_ends),
        cmocka_unit_test(grenadier_keeps_its_grenades_if_it_never_saw_you_or_cannot_clear_the_wall),
        cmocka_unit_test(towers_fire_just_the_shots_that_kill_each_creep),
        cmocka_unit_test(director_caps_each_players_damage_across_kinds_and_misses_where_they_look),
        cmocka_unit_test(director_holds_nothing_back_for_shots_that_ended_void),
        cmocka_unit_test(director_leaves_alone_a_shot_that_was_not_meant_to_hit),
        cmocka_unit_test(herder_follows_a_true_shot_with_one_that_hits_a_player_who_eases_off),
        cmocka_unit_test(
            tank_turns_from_players_behind_allies_to_one_in_the_clear_and_back_once_they_leave),
        cmocka_unit_test(squad_starves_no_member_at_any_size_or_rates_and_outlives_the_dead),
        cmocka_unit_test(director_shares_out_the_hits_of_shooters_that_fire_on_the_same_ticks),
        cmocka_unit_test(director_lets_every_shot_through_while_they_are_under_its_cap),
        cmocka_unit_test(tower_passes_over_a_nearer_creep_that_its_shot_cannot_catch),
        cmocka_unit_test(the_manuals_wolves_share_a_claim_evenly),
        cmocka_unit_test(the_manuals_directed_grunt_fires_a_grunts_bursts_within_the_cap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
