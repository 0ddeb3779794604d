/* Turrets, beams, armed weapons and shots that home and split: as recorded, and as replayed with
 * the game's scripts and with others. A replay is held against the same game played for real. */
#include <stdlib.h>

#include "../../demos/arena/pictures/tower.h"
#include "playtest/score.h"
#include "replay/recordings.h"

enum { SECONDS = 20 };

static const char guns_script[] =
    "local G = { params = { agility = 120, turn = 60, damage = 2, fuse = 0.3 } }\n"
    "function G:arm(weapon) weapon.damage = self.damage; weapon.radius = 2 end\n"
    "function G:attack(gun)\n"
    "  gun:turn(self.turn):fire(1, 'missile'):beam(0.7):beam(0.01):fire(1, 'shell'):wait(0.3)\n"
    "end\n"
    "function G:aim(shot)\n"
    "  if shot.tag == 'missile' then shot:lead(0):home(self.agility)\n"
    "  elseif shot.tag == 'shell' then shot:lead():split(self.fuse, 3, 'petal')\n"
    "  elseif shot.tag == 'petal' then shot:lead():fan(20)\n"
    "  else shot:lead() end\n"
    "end\n";

typedef struct fight {
    rig folder;
    short_text script;
    aim_stats stats;
    recorded_game *recording;
} fight;

static aim_stats play(const char *script, bool flies_shots, const char *path) {
    aim_stats stats;
    assert_true(
        tower_play((const char *[]){script, script, script}, flies_shots, SECONDS, path, &stats));
    return stats;
}

/* Writes the script, with one more line. */
static short_text write_script(fight *f, const char *name, const char *edit) {
    char text[sizeof guns_script + 64];
    print_to(text, sizeof text, "%s%s\nreturn G\n", guns_script, edit);
    return formatted("%s", rig_write(&f->folder, name, text));
}

static void open_fight(fight *f, bool flies_shots) {
    rig_init(&f->folder);
    f->script = write_script(f, "guns.lua", "");
    short_text path = formatted("%s", rig_path(&f->folder, "fight.aimrec"));
    f->stats = play(f->script.text, flies_shots, path.text);
    f->recording = must_open(path.text);
}

static void close_fight(fight *f) {
    recording_close(f->recording);
    rig_close(&f->folder);
}

static void assert_scores(const shot_log *log, aim_stats stats, double share) {
    score total;
    assert_true(score_logs(&log, 1, NULL, &total));
    assert_near((double)total.fired, (double)stats.fired, share * (double)stats.fired);
    assert_near((double)total.hits, (double)stats.hits, share * (double)stats.hits);
    assert_near(total.damage, stats.damage, (share + 1e-9) * stats.damage);
}

static int count_kind(const shot_log *log, unsigned kind) {
    int count = 0;
    for (uint32_t i = 0; i < log->count; i++) count += (log->items[i].aim.kind & kind) != 0;
    return count;
}

TEST(a_recording_and_its_replay_count_the_shots_hits_and_damage_that_the_game_did) {
    for (int flies_shots = 0; flies_shots < 2; flies_shots++) {
        fight f;
        open_fight(&f, flies_shots);
        const shot_log *log = &f.recording->log;
        assert_true(count_kind(log, AIM_SHOT_BEAM) > 20);
        assert_int_equal(count_kind(log, AIM_SHOT_STEERS) > 10, flies_shots);
        assert_int_equal(count_kind(log, AIM_SHOT_SPLITS) > 10, flies_shots);
        assert_scores(log, f.stats, 0);
        const replay_def defs[] = {{0}, {.from_disk = true, .changes.behaviour = f.script.text}};
        for (int i = 0; i < 2; i++) {
            game_replay *replay = must_replay(f.recording, defs[i]);
            assert_true(replay->identical);
            assert_scores(&replay->log, f.stats, 0);
            replay_close(replay);
        }
        referee_check *check = referee_check_open(f.recording);
        assert_false(referee_check_disagrees(check, &(message_text){""}));
        referee_check_close(check);
        close_fight(&f);
    }
}

/* None of these edits changes how the first shots leave the barrel. */
TEST(a_replay_with_another_script_scores_as_the_game_does_with_that_script) {
    static const char *const edits[] = {"G.params.agility = 2", "G.params.damage = 5",
                                        "G.params.fuse = 5", "G.params.turn = 15"};
    fight f;
    open_fight(&f, true);
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        short_text other = write_script(&f, "guns.lua", edits[i]);
        aim_stats real = play(other.text, true, NULL);
        assert_true(fabs(real.damage - f.stats.damage) > 0.1 * f.stats.damage);
        game_replay *replay = must_replay(f.recording, (replay_def){.from_disk = true});
        assert_false(replay->identical);
        assert_scores(&replay->log, real, 0.03);
        replay_close(replay);
    }
    close_fight(&f);
}

TEST(the_way_of_a_beam_or_a_missile_that_hit_comes_to_its_target) {
    fight f;
    open_fight(&f, true);
    game_replay *replay = must_replay(f.recording, (replay_def){.referees_all = true});
    const shot_log *logs[] = {&f.recording->log, &replay->log};
    for (int which = 0; which < 2; which++) {
        int seen = 0;
        for (uint32_t i = 0; i < logs[which]->count; i++) {
            const run_shot *shot = &logs[which]->items[i];
            if (!shot_has_way(shot) || shot->outcome != AIM_HIT) continue;
            double nearest = AIM_HUGE;
            for (uint32_t j = 0; j < shot->way.count; j++) {
                way_point point = shot->way.items[j];
                nearest =
                    fmin(nearest,
                         ak_distance(point.at, tower_runner_at((int)shot->shooter, point.time)));
            }
            /* The body is 18 wide with the shot's radius, and a missile goes 20 in a tick. */
            assert_between(nearest, 0, 18 + 20);
            seen++;
        }
        assert_true(seen > 20);
    }
    replay_close(replay);
    close_fight(&f);
}

TEST(a_storey_has_its_own_floors_walls_and_runner_and_no_others) {
    fight f;
    open_fight(&f, true);
    const level_survey *survey = recording_survey_at(f.recording, SECONDS);
    assert_string_equal(roster_target_name(&f.recording->roster, 2).text, "Bo");
    for (int i = 0; i < TOWER_STOREYS; i++) {
        aim_vec3 jumping = ak_add(tower_guard_at(i, 0), ak_vec(0, 0, 40));
        level_storey storey = survey_storey(survey, SECONDS, jumping, 28);
        assert_near(storey.middle.z, TOWER_STOREY_HEIGHT * i + 28, 0.1);
        for (int other = 0; other < TOWER_STOREYS; other++)
            assert_int_equal(storey_holds(&storey, tower_guard_at(other, 0)), other == i);

        plan_list floors = {0}, walls = {0};
        assert_true(survey_floors(survey, SECONDS, storey.middle.z - 56, storey.middle.z, &floors));
        assert_true(survey_section(survey, SECONDS, storey.middle, false, &walls));
        assert_true(floors.count > 50 && walls.count > 50);
        for (uint32_t j = 0; j < floors.count; j++) {
            aim_vec3 at = ak_lerp(floors.items[j].from, floors.items[j].to, 1e-3);
            at = ak_add(at, ak_vec(8, 8, 1));
            assert_between(floors.items[j].height, storey.middle.z - 56 - 16, storey.middle.z);
            assert_true(tower_cast(NULL, at, ak_add(at, ak_vec(0, 0, -2))) < 1);
        }
        int on_screens = 0; /* Only the middle storey has a wall at x = 330. */
        for (uint32_t j = 0; j < walls.count; j++)
            on_screens += fabs(walls.items[j].from.x - 330) + fabs(walls.items[j].to.x - 330) < 0.2;
        assert_int_equal(on_screens > 0, i == 1);
        free(floors.items);
        free(walls.items);
    }
    close_fight(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_recording_and_its_replay_count_the_shots_hits_and_damage_that_the_game_did),
        cmocka_unit_test(a_replay_with_another_script_scores_as_the_game_does_with_that_script),
        cmocka_unit_test(the_way_of_a_beam_or_a_missile_that_hit_comes_to_its_target),
        cmocka_unit_test(a_storey_has_its_own_floors_walls_and_runner_and_no_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
