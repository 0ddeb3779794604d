/* Saved games. */
#include <stdio.h>

#include "support/rig.h"
#include "world/saved_fight.h"
#include "world/saved_script.h"
#include "world/world.h"

static char saved[2000000];

static aim_shot play(rig *r, int from, int to) {
    aim_shot shot = {0};
    for (int tick = from; tick < to; tick++) {
        rig_see(r, tick / 30.0, ak_vec(25, round(60 * sin(tick / 9.0)) / 10, 0));
        if (tick % 5 == 4) shot = rig_fire(r);
    }
    return shot;
}

static size_t play_and_save(rig *r, int ticks) {
    rig_init(r);
    r->world_def.seed = 7;
    r->pose.position.y = 2;
    rig_open(r, saved_script);
    aim_shooter_destroy(r->world, aim_shooter_create(r->world, &r->shooter_def));
    aim_shooter_set_param(r->world, r->shooter, "rate", 0.25);
    aim_world_set_number(r->world, "level", 3);
    aim_target_set_number(r->world, r->target, "health", 4);
    aim_shooter_set_number(r->world, r->shooter, "rage", 5);
    play(r, 0, ticks);
    size_t size = 0, measured = 0;
    assert_int_equal(aim_world_save(r->world, NULL, 0, &measured), AIM_OK);
    assert_int_equal(aim_world_save(r->world, saved, measured - 1, &size), AIM_NO_MEMORY);
    assert_int_equal(aim_world_save(r->world, saved, sizeof saved, &size), AIM_OK);
    assert_int_equal(size, measured);
    return size;
}

/* Opens a world in which the saved behaviour has another handle and another folder. */
static void open_elsewhere(rig *r) {
    rig_init(r);
    r->pose.position.y = 2;
    r->world = aim_world_create(&r->world_def);
    aim_behaviour_load(r->world, "behaviours/lead.lua");
    r->behaviour = aim_behaviour_load_source(r->world, "moved/test.lua", saved_script,
                                             sizeof saved_script - 1);
}

TEST(a_restored_world_fires_the_same_bits) {
    rig a, b;
    size_t size = play_and_save(&a, 900);
    open_elsewhere(&b);
    assert_int_equal(aim_world_restore(b.world, saved, size), AIM_OK);
    b.target = a.target;
    b.shooter = a.shooter;
    for (int tick = 900; tick < 1500; tick += 5) {
        aim_shot one = play(&a, tick, tick + 5), other = play(&b, tick, tick + 5);
        assert_true(one.fire && one.status != AIM_SCRIPT_ERROR && one.id == other.id);
        assert_vec_near(other.velocity, one.velocity, 0);
    }
    assert_string_equal(b.printed, a.printed);
    assert_int_equal(aim_shooter_stats(b.world, b.shooter).hits,
                     aim_shooter_stats(a.world, a.shooter).hits);
    assert_int_equal(aim_target_create(b.world, &b.target_def).id,
                     aim_target_create(a.world, &a.target_def).id);
    rig_close(&a);
    rig_close(&b);
}

TEST(restoring_rolls_a_world_back_and_it_saves_the_same_bytes) {
    static char again[sizeof saved];
    rig r;
    size_t size = play_and_save(&r, 200), second_size = 0;
    aim_shot first = play(&r, 200, 300);
    assert_int_equal(aim_world_restore(r.world, saved, size), AIM_OK);
    assert_int_equal(aim_world_save(r.world, again, sizeof again, &second_size), AIM_OK);
    assert_int_equal(second_size, size);
    assert_memory_equal(again, saved, size);
    assert_vec_near(play(&r, 200, 300).velocity, first.velocity, 0);
    rig_close(&r);
}

static void reseal(size_t size) {
    uint64_t checksum = ak_save_checksum((unsigned char)saved[AK_MAGIC_SIZE], saved, size - 8);
    for (size_t i = 0; i < 8; i++) saved[size - 8 + i] = (char)(checksum >> (8 * i));
}

TEST(a_damaged_or_cut_buffer_is_refused_and_changes_nothing) {
    rig r, twin;
    play_and_save(&twin, 12);
    size_t size = play_and_save(&r, 12);
    for (size_t at = 0; at < size; at += 1 + size / 3000) {
        assert_int_equal(aim_world_restore(r.world, saved, at), AIM_BAD_SAVE);
        saved[at] ^= 4;
        assert_int_equal(aim_world_restore(r.world, saved, size), AIM_BAD_SAVE);
        saved[at] ^= 4;
    }
    /* A cut save is refused even if its checksum is right. */
    for (size_t cut = size - 1; cut > 20; cut -= 1 + cut / 100) {
        reseal(cut);
        assert_int_equal(aim_world_restore(r.world, saved, cut), AIM_BAD_SAVE);
    }
    assert_vec_near(play(&r, 12, 100).velocity, play(&twin, 12, 100).velocity, 0);
    rig_close(&r);
    rig_close(&twin);
}

TEST(a_later_format_and_a_missing_behaviour_are_named) {
    rig r;
    size_t size = play_and_save(&r, 12);
    aim_behaviour_destroy(r.world, r.behaviour);
    assert_int_equal(aim_world_restore(r.world, saved, size), AIM_BAD_SAVE);
    assert_contains(aim_world_error(r.world), "uses the behaviour test.lua; load it first");
    saved[8] = 99;
    reseal(size);
    assert_int_equal(aim_world_restore(r.world, saved, size), AIM_BAD_SAVE);
    assert_contains(aim_world_error(r.world), "format 99");
    rig_close(&r);
}

static size_t read_save(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(saved, 1, sizeof saved, file);
    assert_int_equal(fclose(file), 0);
    return size;
}

/* Each file is play_and_save(60) as a release wrote it. */
TEST(a_save_in_each_released_format_opens_whole) {
    static const char *const paths[] = {"tests/world/saves/format-1.bin",
                                        "tests/world/saves/format-2.bin"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        size_t size = read_save(paths[i]);
        rig r;
        open_elsewhere(&r);
        assert_int_equal(aim_world_restore(r.world, saved, size), AIM_OK);
        r.target.id = r.shooter.id = UINT64_C(1) << 32;
        aim_stats stats = aim_shooter_stats(r.world, r.shooter);
        assert_true(stats.fired == 12 && stats.in_flight > 0);
        assert_int_equal(aim_world_tick(r.world, 1.9), AIM_TIME_BACKWARDS);
        assert_string_equal(rig_says(&r), "13\t0.25\t3\ttrue\t2.0\t3.0\t4.0\t5.0");
        for (int tick = 60; tick < 300; tick++) rig_see(&r, tick / 30.0, ak_vec(25, 0, 0));
        stats = aim_shooter_stats(r.world, r.shooter);
        assert_int_equal(stats.hits + stats.misses, 13);
        assert_null(rig_error(&r));
        rig_close(&r);
    }
}

static void check_saved_weapon(aim_world *world, int kind) {
    aim_shooter shooter = {guesser.id + 1 + (uint64_t)kind};
    aim_problem problem = aim_default_problem();
    problem.weapon = fight_weapon(kind);
    problem.shooter_velocity.x = 3;
    problem.target.position.y = 30;
    aim_shot shot = aim_shooter_aim(world, shooter, sitter, (aim_pose){.velocity = {3, 0, 0}});
    assert_vec_near(shot.velocity, aim_intercept(&problem).velocity, 1e-9);
    assert_int_equal(aim_shooter_stats(world, shooter).hits, 1);
}

/* If the learner had not been restored, these shots would be plain leads, and most would miss. */
static void check_saved_fight(size_t size) {
    enum { SHOTS = 8 };
    aim_behaviour guess;
    aim_world *world = fight_world(&guess);
    assert_int_equal(aim_world_restore(world, saved, size), AIM_OK);
    uint64_t hits = aim_shooter_stats(world, guesser).hits;
    for (int tick = 0; tick < 8 * FIGHT_RATE; tick++) {
        fight_tick(world, FIGHT_TICKS + tick);
        if (tick % 4 == 2 && tick < 4 * SHOTS)
            aim_shooter_fire(world, guesser, weaver, (aim_pose){.pellet = 1});
    }
    assert_int_equal(aim_shooter_stats(world, guesser).hits - hits, SHOTS);
    for (int kind = 0; kind < FIGHT_WEAPONS; kind++) check_saved_weapon(world, kind);
    aim_world_destroy(world);
}

static size_t save_the_fight(void) {
    size_t size = 0;
    aim_world *world = play_saved_fight();
    assert_int_equal(aim_world_save(world, saved, sizeof saved, &size), AIM_OK);
    aim_world_destroy(world);
    return size;
}

TEST(learners_weapons_and_shots_in_flight_come_through_every_format) {
    check_saved_fight(read_save("tests/world/saves/fight-1.bin"));
    check_saved_fight(read_save("tests/world/saves/fight-2.bin"));
    check_saved_fight(save_the_fight());
}

static const char squad_script[] =
    "local Magazine = {}\n"
    "Magazine.__index = Magazine\n"
    "function Magazine:take() self.left = self.left - 1 return self.left end\n"
    "local B = {}\n"
    "function B:init() self.magazine = setmetatable({ left = 9 }, Magazine) end\n"
    "function B:aim(shot)\n"
    "  self.seen = self.seen or shot.target.position\n"
    "  print(shot:claim(1), self.magazine:take(), self.seen.x, shot.target.dash_left > 0)\n"
    "  shot:lead()\n"
    "end\n"
    "return B";

/* The target walks at 5, and dashes at 22 for the first 0.2 s of each odd second. */
static void see_dasher(rig *r, int from_tick, int to_tick) {
    for (int tick = from_tick; tick <= to_tick; tick++) {
        double t = tick / 60.0, dashed = 0.2 * floor(t / 2) + fmin(fmax(fmod(t, 2) - 1, 0), 0.2);
        rig_see(r, t, ak_vec(30, 5 * t + 17 * dashed, 0));
    }
}

static size_t save_the_squad(void) {
    rig r;
    rig_init(&r);
    rig_open(&r, squad_script);
    see_dasher(&r, 0, 480);
    rig_fire(&r);
    r.shooter = aim_shooter_create(r.world, &r.shooter_def);
    rig_fire(&r);
    size_t size = rig_save(&r, saved, sizeof saved);
    rig_close(&r);
    return size;
}

/* The first shooter had the last turn, so it is refused while the second one waits. */
static void check_saved_squad(size_t size) {
    rig r;
    rig_init(&r);
    rig_open(&r, squad_script);
    assert_int_equal(aim_world_restore(r.world, saved, size), AIM_OK);
    see_dasher(&r, 481, 546);
    assert_int_equal(aim_world_shift(r.world, ak_vec(100, 0, 0)), AIM_OK);
    assert_string_equal(rig_says(&r), "false\t7\t130.0\ttrue");
    r.shooter.id++;
    assert_string_equal(rig_says(&r), "true\t7\t130.0\ttrue");
    rig_close(&r);
}

/* The file is save_the_squad() as release 0.3.0 writes it. */
TEST(queues_objects_places_and_dashes_come_through_a_save) {
    check_saved_squad(read_save("tests/world/saves/squad-0.3.0.bin"));
    check_saved_squad(save_the_squad());
}

static void open_for_rockets(rig *r) {
    rig_init(r);
    r->world_def.flies_shots = true;
    r->shooter_def.weapon.lifetime = 4;
    r->shooter_def.weapon.damage = 10;
    r->shooter_def.weapon.blast = 4;
    rig_open(r, AIM("shot:lead()"));
}

/* One rocket has hit the target at 30. A second is on its way, and a box has turned across it. */
static size_t save_the_rockets(void) {
    rig r;
    open_for_rockets(&r);
    r.target_def.box = ak_vec(6, 0.5, 1);
    aim_target box = aim_target_create(r.world, &r.target_def);
    for (int tick = 0; tick <= 20; tick++) {
        rig_see(&r, tick / 10.0, ak_vec(30, 0, 0));
        aim_target_place(r.world, box, ak_vec(26.5, 5, 0));
        if (tick == 0 || tick == 15) rig_fire(&r);
        aim_world_fly(r.world);
    }
    aim_target_orient(r.world, box, ak_vec(0, 1, 0));
    size_t size = rig_save(&r, saved, sizeof saved);
    rig_close(&r);
    return size;
}

static void check_saved_rockets(size_t size) {
    rig r;
    open_for_rockets(&r);
    assert_int_equal(aim_world_restore(r.world, saved, size), AIM_OK);
    rig_see(&r, 3, ak_vec(30, 0, 0));
    aim_flights air = aim_world_fly(r.world);
    assert_true(air.impact_count == 2 && air.impacts[0].direct);
    assert_vec_near(air.impacts[0].position, ak_vec(26, 0, 0), 1e-6);
    assert_near(aim_shooter_stats(r.world, r.shooter).damage, 10 + 2.5, 1e-6);
    rig_close(&r);
}

/* The file is save_the_rockets() as release 0.3.0 writes it. */
TEST(boxes_blasts_and_damage_come_through_a_save_in_mid_flight) {
    check_saved_rockets(read_save("tests/world/saves/rockets-0.3.0.bin"));
    check_saved_rockets(save_the_rockets());
}

static void open_for_guns(rig *r) {
    rig_init(r);
    r->world_def.flies_shots = true;
    r->target_def.name = "runner";
    rig_open(r, SCRIPT("function B:arm(w) w.speed, w.damage, w.lifetime = 10, 5, 9 end\n"
                       "function B:attack(gun) gun:turn(90):fire(1, 'shell'):beam(3):wait(99) end\n"
                       "function B:aim(shot)\n"
                       "  if shot.tag == 'shell' then shot:home(90):split(1.5, 2, 'bit') end\n"
                       "  if shot.tag == 'bit' then shot:fan(40):home(90) end\n"
                       "end"));
}

static void play_guns(rig *r, int from, int to) {
    for (int tick = from; tick <= to; tick++) {
        rig_see(r, tick / 20.0, ak_vec(0, 30, 0));
        aim_shooter_act(r->world, r->shooter, r->pose);
        aim_world_fly(r->world);
    }
}

/* The barrel took a second to turn. A shell is homing, and the beam has been on for a second. */
static size_t save_the_guns(void) {
    rig r;
    open_for_guns(&r);
    play_guns(&r, 0, 40);
    size_t size = rig_save(&r, saved, sizeof saved);
    rig_close(&r);
    return size;
}

static void check_saved_guns(size_t size) {
    rig r;
    open_for_guns(&r);
    assert_int_equal(aim_world_restore(r.world, saved, size), AIM_OK);
    play_guns(&r, 41, 120);
    aim_stats stats = aim_shooter_stats(r.world, r.shooter);
    assert_true(stats.fired == 4 && stats.hits == 3 && stats.in_flight == 0);
    assert_near(stats.damage, 3 * 5 + 2 * 5, 1e-9);
    rig_close(&r);
}

/* The file is save_the_guns() as release 0.3.0 writes it. */
TEST(a_turret_a_beam_and_a_shell_that_homes_and_splits_come_through_a_save) {
    check_saved_guns(read_save("tests/world/saves/guns-0.3.0.bin"));
    check_saved_guns(save_the_guns());
}

static char *find_section(size_t size, const char *name) {
    for (char *at = saved; at + 4 < saved + size; at++) {
        if (memcmp(at, name, 4) == 0) return at;
    }
    fail_msg("there is no section %s", name);
    return saved;
}

TEST(a_section_from_a_later_release_is_named_and_a_wrong_length_is_damage) {
    static const char *const names[] = {"FGHT", "TARG", "LERN", "SHOT",
                                        "SHTR", "WEAP", "DIAL", "SELF"};
    enum { VERSION_AT = 4, LENGTH_AT = 6 };
    aim_behaviour guess;
    aim_world *world = fight_world(&guess);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t size = save_the_fight();
        char *section = find_section(size, names[i]);
        section[VERSION_AT]++;
        reseal(size);
        assert_int_equal(aim_world_restore(world, saved, size), AIM_BAD_SAVE);
        assert_contains(aim_world_error(world), "from a later release");
        assert_contains(aim_world_error(world), names[i]);
        section[VERSION_AT]--;
        section[LENGTH_AT] ^= 1;
        reseal(size);
        assert_int_equal(aim_world_restore(world, saved, size), AIM_BAD_SAVE);
        assert_contains(aim_world_error(world), "damaged");
    }
    aim_world_destroy(world);
}

/* Release 0.2.0 wrote this save after two seconds of a host whose defs began as zeroes. Both of its
 * shooters left `range` at 0, and the first left `catch_up` at 0 too. They fire twice a second at a
 * target that runs up the line x = 24, and that has a host number named "distance", set to 7. The
 * recording beside the save is of the same game. */
TEST(a_save_of_zeroed_defs_and_a_built_in_name_plays_on_as_it_did) {
    rig r;
    rig_start(&r, AIM("print(shot.target.distance) shot:lead()"));
    size_t size = read_save("tests/world/saves/zeroed-defs-0.2.0.bin");
    assert_int_equal(aim_world_restore(r.world, saved, size), AIM_OK);
    int shots = 0;
    for (int tick = 120; tick < 240; tick++) {
        rig_see(&r, tick / 60.0, ak_vec(24, 7 * (tick / 60.0 - 2), 0));
        for (uint64_t n = 0; n < 2; n++) {
            aim_action action = aim_shooter_act(r.world, (aim_shooter){r.shooter.id + n}, r.pose);
            shots += action.count;
            if (tick > 120) continue;
            assert_int_equal(action.count, 1);
            assert_near(action.shots[0].velocity.y, 7, 1e-9);
            assert_string_equal(r.printed, "24.0"); /* The built-in field wins. */
        }
    }
    assert_int_equal(shots, 8);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_fires_the_same_bits),
        cmocka_unit_test(restoring_rolls_a_world_back_and_it_saves_the_same_bytes),
        cmocka_unit_test(a_damaged_or_cut_buffer_is_refused_and_changes_nothing),
        cmocka_unit_test(a_later_format_and_a_missing_behaviour_are_named),
        cmocka_unit_test(a_save_in_each_released_format_opens_whole),
        cmocka_unit_test(learners_weapons_and_shots_in_flight_come_through_every_format),
        cmocka_unit_test(queues_objects_places_and_dashes_come_through_a_save),
        cmocka_unit_test(boxes_blasts_and_damage_come_through_a_save_in_mid_flight),
        cmocka_unit_test(a_turret_a_beam_and_a_shell_that_homes_and_splits_come_through_a_save),
        cmocka_unit_test(a_section_from_a_later_release_is_named_and_a_wrong_length_is_damage),
        cmocka_unit_test(a_save_of_zeroed_defs_and_a_built_in_name_plays_on_as_it_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
