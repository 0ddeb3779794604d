/* Hit rates on people's recorded play, in cases that the duel does not cover: frames that do not
 * match the game's steps, and shooters that are often replaced. */
#include <glob.h>

#include "playtest/score.h"
#include "playtest/trace.h"
#include "support/rig.h"

enum { MOST_TRACES = 16 };

static trace traces[MOST_TRACES];
static size_t trace_count;

static int read_doom_traces(void **state) {
    (void)state;
    glob_t found;
    if (glob("../shared/traces/freed*.csv", 0, NULL, &found) != 0) {
        print_message("# no ../shared, so only the shipped traces are played\n");
        if (glob("traces/freed*.csv", 0, NULL, &found) != 0) return -1;
    }
    message_text error;
    bool read = true;
    for (; read && trace_count < found.gl_pathc && trace_count < MOST_TRACES; trace_count++)
        read = trace_read(found.gl_pathv[trace_count], &traces[trace_count], &error);
    globfree(&found);
    return read ? 0 : -1;
}

static int free_traces(void **state) {
    (void)state;
    for (size_t i = 0; i < trace_count; i++) trace_free(&traces[i]);
    return 0;
}

typedef struct showing {
    const char *behaviour;
    double frame_rate; /* Observations a second, or 0 for one at each row. */
    double rate;       /* The behaviour's `rate` param, unless this is 0. */
    int shots_each;    /* The shooter is replaced after this many shots. */
} showing;

static void replace_shooter(rig *r, double rate) {
    aim_shooter_def def = r->shooter_def;
    def.behaviour = r->behaviour;
    aim_shooter_destroy(r->world, r->shooter);
    r->shooter = aim_shooter_create(r->world, &def);
    if (rate > 0) aim_shooter_set_param(r->world, r->shooter, "rate", rate);
}

static score counted;

/* A respawn makes the shots in the air void. */
static void count_ending(void *user, const aim_ending *ending) {
    (void)user;
    counted.scored += ending->outcome != AIM_VOID;
    counted.hits += ending->outcome == AIM_HIT;
}

static void show(const trace *movement, showing how) {
    rig r;
    rig_init(&r);
    r.target_def.radius = 27;
    r.target_def.teleport_speed = 2100;
    r.shooter_def.weapon.speed = 700;
    r.world_def.shot_ended = count_ending;
    rig_open_file(&r, how.behaviour);
    const trace_row *rows = movement->rows;
    size_t row = 0;
    for (int frame = 0, fired = 0; row + 1 < movement->count; frame++) {
        double now = how.frame_rate ? rows[0].time + frame / how.frame_rate : rows[frame].time;
        while (row + 1 < movement->count && rows[row + 1].time <= now) row++;
        rig_see(&r, now, rows[row].position);
        if (now < rows[0].time + 0.25 * (fired + 1)) continue;
        if (fired % how.shots_each == 0) replace_shooter(&r, how.rate);
        fired++;
        r.pose.position =
            ak_along(rows[row].position, ak_vec(cos(2.4 * fired), sin(2.4 * fired), 0), 384);
        rig_fire(&r);
    }
    rig_close(&r);
}

static double hit_rate(showing how) {
    counted = (score){0};
    for (size_t i = 0; i < trace_count; i++) show(&traces[i], how);
    double rate = score_hit_rate(&counted);
    print_message("# %s, frames %g, rate %g: %.1f%% of %zu\n", how.behaviour, how.frame_rate,
                  how.rate, 100 * rate, counted.scored);
    return rate;
}

TEST(the_dial_holds_its_rate_with_a_new_shooter_every_eight_shots) {
    static const double rates[] = {0.05, 0.1, 0.2};
    for (int i = 0; i < 3; i++)
        assert_near(hit_rate((showing){"behaviours/accuracy.lua", 0, rates[i], 8}), rates[i],
                    0.015);
}

/* Doom takes 35 steps a second. A lower frame rate hides some steps, so it may lose more hits. */
TEST(doom_seen_once_a_frame_is_hit_as_often_as_once_a_step) {
    static const double frame_rates[] = {60, 144, 30};
    showing how = {"behaviours/lead.lua", .shots_each = 10000};
    double by_steps = hit_rate(how);
    for (int i = 0; i < 3; i++) {
        how.frame_rate = frame_rates[i];
        assert_between(hit_rate(how), by_steps - (frame_rates[i] > 35 ? 0.015 : 0.04), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dial_holds_its_rate_with_a_new_shooter_every_eight_shots),
        cmocka_unit_test(doom_seen_once_a_frame_is_hit_as_often_as_once_a_step),
    };
    return cmocka_run_group_tests(tests, read_doom_traces, free_traces);
}
