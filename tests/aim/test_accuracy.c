/* shot:accuracy(), against made-up players. */
#include "support/rig.h"

typedef struct fight {
    rig r;
    uint64_t seed;
    aim_vec3 at, velocity;
    double swerves; /* a second */
    int out_of_reach;
} fight;

static void begin(fight *f, const char *source, double swerves) {
    *f = (fight){.seed = 13, .at = {20, 0, 0}, .swerves = swerves};
    rig_start(&f->r, source);
}

/* Returns the hit rate of the shots that ended while it played. */
static double play(fight *f, double rate, int shots, int ticks_between) {
    aim_shooter_set_param(f->r.world, f->r.shooter, "rate", rate);
    aim_stats before = aim_shooter_stats(f->r.world, f->r.shooter);
    for (int tick = 1; tick <= shots * ticks_between; tick++) {
        if (uniform(&f->seed, 0, 30) < f->swerves) f->velocity = uniform_vec(&f->seed, 6);
        f->at = ak_along(f->at, ak_vec(f->velocity.x, f->velocity.y, 0), 1.0 / 30);
        rig_see(&f->r, f->r.now + 1.0 / 30, f->at);
        f->r.pose.position = ak_add(f->at, ak_vec(20 * cos(tick), 20 * sin(tick), 0));
        if (tick % ticks_between == 0)
            f->out_of_reach += rig_fire(&f->r).status == AIM_RATE_OUT_OF_REACH;
    }
    aim_stats after = aim_shooter_stats(f->r.world, f->r.shooter);
    return (double)(after.hits - before.hits) /
           (double)(after.hits + after.misses - before.hits - before.misses);
}

#define DIALLED(aim)                                                                               \
    SCRIPT("B.params = {rate = 0} function B:aim(shot) " aim " shot:accuracy(self.rate) end")

TEST(the_rate_holds_against_still_and_swerving_players) {
    static const double rates[] = {0.05, 0.1, 0.2};
    for (int i = 0; i < 6; i++) {
        fight f;
        begin(&f, DIALLED("shot:lead()"), i < 3 ? 0 : 1);
        assert_near(play(&f, rates[i % 3], 300, 8), rates[i % 3], 0.02);
        assert_int_equal(f.out_of_reach, 0);
        rig_close(&f.r);
    }
}

TEST(the_rate_follows_a_change_in_mid_fight) {
    static const double rates[] = {0.8, 0.1, 0.5, 0, 1};
    fight f;
    begin(&f, DIALLED("shot:lead()"), 0);
    for (int i = 0; i < 5; i++) {
        play(&f, rates[i], 5, 8); /* until the last rate's shots have landed */
        assert_near(play(&f, rates[i], 100, 8), rates[i], 0.03);
    }
    rig_close(&f.r);
}

TEST(shots_still_in_flight_are_counted) {
    fight f;
    begin(&f, DIALLED("shot:lead()"), 0);
    aim_shooter_set_param(f.r.world, f.r.shooter, "rate", 0.3);
    int true_aims = 0;
    for (int i = 0; i < 100; i++) true_aims += rig_fire(&f.r).velocity.y == 0;
    assert_between(true_aims, 25, 40); /* No shot has landed yet, and every true aim will hit. */
    rig_close(&f.r);
}

TEST(a_rate_out_of_reach_says_so_and_is_not_paid_back) {
    fight f;
    begin(&f, DIALLED("shot:lead()"), 3);
    assert_between(play(&f, 0.9, 200, 8), 0.02, 0.5);
    assert_true(f.out_of_reach > 150);
    f.swerves = 0;
    play(&f, 0.1, 60, 8);
    assert_near(play(&f, 0.1, 200, 8), 0.1, 0.03);
    rig_close(&f.r);
}

TEST(a_deliberate_miss_is_left_alone_and_uncounted) {
    fight f;
    begin(&f, DIALLED("if shot.total % 2 == 0 then shot:miss(7) else shot:lead() end"), 0);
    assert_near(play(&f, 0.4, 400, 8), 0.2, 0.015);
    f.r.pose.position = ak_sub(f.at, ak_vec(20, 0, 0));
    rig_fire(&f.r);
    assert_near(rig_fire(&f.r).direction.y, 8.0 / 20, 1e-9);
    rig_close(&f.r);
}

/* Enemies of one kind, who fire a few shots each and die with them in flight. */
typedef struct kind {
    double rate, speed, distance;
    int shots_each;
    aim_shooter shooter;
    int left, fired, hits;
} kind;

typedef struct skirmish {
    rig r;
    aim_vec3 path[1 << 15]; /* At 20 Hz. */
    int tick;
} skirmish;

/* The player runs at 5, and takes a new heading `swerves` times a second. */
static skirmish *open_skirmish(double swerves) {
    static skirmish s;
    uint64_t seed = 17;
    double heading = 1;
    s.tick = 0;
    for (int i = 1; i < 1 << 15; i++) {
        if (uniform(&seed, 0, 20) < swerves) heading = uniform(&seed, -PI, PI);
        s.path[i] = ak_along(s.path[i - 1], ak_vec(cos(heading), sin(heading), 0), 0.25);
    }
    rig_init(&s.r);
    rig_open(&s.r, DIALLED("shot:lead()"));
    return &s;
}

static void pass_time(skirmish *s, int ticks) {
    for (int i = 0; i < ticks; i++, s->tick++) rig_see(&s->r, s->tick / 20.0, s->path[s->tick]);
}

static bool lands(const skirmish *s, aim_shot shot) {
    for (int i = 0; i < 20 * (shot.flight_time + 1); i++) {
        aim_vec3 from = ak_along(shot.origin, shot.velocity, i / 20.0);
        const aim_vec3 *body = &s->path[s->tick - 1 + i];
        aim_vec3 off = ak_sub(from, body[0]);
        aim_vec3 closing = ak_sub(ak_scale(shot.velocity, 1 / 20.0), ak_sub(body[1], body[0]));
        double share = ak_clamp(-ak_dot(off, closing) / ak_dot(closing, closing), 0, 1);
        if (ak_length(ak_along(off, closing, share)) <= 1) return true;
    }
    return false;
}

static bool fire_as(skirmish *s, kind *k) {
    aim_world *world = s->r.world;
    if (k->left == 0) {
        aim_shooter_destroy(world, k->shooter);
        aim_shooter_def def = s->r.shooter_def;
        def.weapon.speed = k->speed;
        k->shooter = aim_shooter_create(world, &def);
        k->left = k->shots_each;
    }
    aim_shooter_set_param(world, k->shooter, "rate", k->rate);
    aim_vec3 away = {cos(2.4 * k->fired), sin(2.4 * k->fired), 0};
    aim_pose pose = {.position = ak_along(s->path[s->tick - 1], away, k->distance)};
    bool hit = lands(s, aim_shooter_fire(world, k->shooter, s->r.target, pose));
    k->left--;
    k->fired++;
    k->hits += hit;
    return hit;
}

static void fight_kinds(skirmish *s, kind *kinds, int count, int rounds, int ticks_between) {
    for (int round = 0; round < rounds; round++) {
        pass_time(s, ticks_between);
        for (int i = 0; i < count; i++) fire_as(s, &kinds[i]);
    }
}

static void assert_holds(const kind *k, double tolerance) {
    assert_near((double)k->hits / k->fired, k->rate, tolerance);
}

TEST(the_rate_holds_over_enemies_that_live_for_a_few_shots_each) {
    static const struct {
        double rate, swerves;
        int shots_each, ticks_between;
    } rows[] = {{0.05, 0, 5, 10}, {0.1, 0, 20, 1},   {0.8, 0, 10, 1},  {0.3, 0, 1, 2},
                {0.05, 1, 3, 5},  {0.2, 1, 8, 1},    {0.05, 0, 40, 2}, {0.8, 0, 40, 1},
                {0.05, 1, 80, 2}, {0.2, 0.5, 150, 2}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        skirmish *s = open_skirmish(rows[i].swerves);
        kind k = {rows[i].rate, 20, 20, .shots_each = rows[i].shots_each};
        fight_kinds(s, &k, 1, 2000, rows[i].ticks_between);
        assert_holds(&k, 0.01);
        rig_close(&s->r);
    }
}

TEST(each_kind_of_enemy_at_one_target_holds_its_own_rate) {
    static const double pairs[][4] = {
        {0.05, 20, 0.3, 20}, {0.05, 20, 0.075, 20}, {0.2, 15, 0.2, 80}, {0, 20, 0.02, 20}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        skirmish *s = open_skirmish(0.7);
        kind kinds[] = {{pairs[i][0], pairs[i][1], 20, .shots_each = 5},
                        {pairs[i][2], pairs[i][3], 20, .shots_each = 7}};
        fight_kinds(s, kinds, 2, 2000, 3);
        assert_holds(&kinds[0], 0.01);
        assert_holds(&kinds[1], 0.01);
        rig_close(&s->r);
    }
}

TEST(two_that_last_hold_the_rate_each_though_one_is_far_nearer) {
    skirmish *s = open_skirmish(1);
    kind kinds[] = {{0.2, 20, 6, .shots_each = 1000}, {0.2, 20, 20, .shots_each = 1000}};
    fight_kinds(s, kinds, 2, 1000, 5);
    assert_holds(&kinds[0], 0.01);
    assert_holds(&kinds[1], 0.01);
    rig_close(&s->r);
}

TEST(a_crowd_that_fires_at_once_holds_the_rate) {
    enum { CROWD = 40 };
    for (int swerves = 0; swerves < 2; swerves++) {
        skirmish *s = open_skirmish(swerves);
        kind crowd[CROWD], all = {.rate = 0.2};
        for (int i = 0; i < CROWD; i++) crowd[i] = (kind){0.2, 20, 20, 6, .fired = i};
        fight_kinds(s, crowd, CROWD, 300, 10);
        for (int i = 0; i < CROWD; i++) all.hits += crowd[i].hits;
        all.fired = 300 * CROWD;
        assert_holds(&all, 0.015);
        rig_close(&s->r);
    }
}

TEST(short_lives_follow_a_rate_that_changes_and_leave_another_kinds_alone) {
    for (int stepped = 0; stepped < 2; stepped++) {
        skirmish *s = open_skirmish(0.2);
        kind kinds[] = {{0, 20, 20, .shots_each = 5}, {0.05, 20, 20, .shots_each = 5}};
        for (int stage = 0; stage < 12; stage++) {
            double due = 0;
            kinds[0].hits = 0;
            for (int i = 0; i < 300; i++) {
                kinds[0].rate = 0.35 + 0.25 * sin(stage + (stepped ? 0 : i / 300.0));
                due += kinds[0].rate;
                fight_kinds(s, kinds, 2, 1, 4);
            }
            assert_near(kinds[0].hits / 300.0, due / 300, 0.03);
        }
        assert_holds(&kinds[1], 0.01);
        rig_close(&s->r);
    }
}

TEST(a_new_rate_for_every_enemy_is_held_on_the_whole) {
    skirmish *s = open_skirmish(0.2);
    kind k = {0, 20, 20, .shots_each = 4};
    uint64_t seed = 2;
    double due = 0;
    for (int enemy = 0; enemy < 1000; enemy++) {
        k.rate = uniform(&seed, 0.05, 0.65);
        due += k.rate / 1000;
        fight_kinds(s, &k, 1, 4, 3);
    }
    k.rate = due;
    assert_holds(&k, 0.015);
    rig_close(&s->r);
}

TEST(the_next_enemies_do_not_pay_back_a_dry_spell_with_a_streak) {
    skirmish *s = open_skirmish(0);
    aim_shooter_def def = s->r.shooter_def;
    def.host_referees = true;
    for (int i = 0; i < 300; i++) { /* The player holds up a shield. */
        pass_time(s, 5);
        aim_shooter shooter = aim_shooter_create(s->r.world, &def);
        aim_shooter_set_param(s->r.world, shooter, "rate", 0.1);
        aim_pose pose = {.position = ak_add(s->path[s->tick], ak_vec(20, 0, 0))};
        aim_shot shot = aim_shooter_fire(s->r.world, shooter, s->r.target, pose);
        aim_shooter_destroy(s->r.world, shooter);
        aim_shot_report(s->r.world, shot.id, AIM_MISS, 1);
    }
    kind k = {0.1, 20, 20, .shots_each = 5};
    fight_kinds(s, &k, 1, 60, 5);
    assert_between(k.hits, 6, 13); /* Four more shots are in flight when the second hit ends. */
    rig_close(&s->r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_holds_against_still_and_swerving_players),
        cmocka_unit_test(the_rate_follows_a_change_in_mid_fight),
        cmocka_unit_test(shots_still_in_flight_are_counted),
        cmocka_unit_test(a_rate_out_of_reach_says_so_and_is_not_paid_back),
        cmocka_unit_test(a_deliberate_miss_is_left_alone_and_uncounted),
        cmocka_unit_test(the_rate_holds_over_enemies_that_live_for_a_few_shots_each),
        cmocka_unit_test(each_kind_of_enemy_at_one_target_holds_its_own_rate),
        cmocka_unit_test(two_that_last_hold_the_rate_each_though_one_is_far_nearer),
        cmocka_unit_test(a_crowd_that_fires_at_once_holds_the_rate),
        cmocka_unit_test(short_lives_follow_a_rate_that_changes_and_leave_another_kinds_alone),
        cmocka_unit_test(a_new_rate_for_every_enemy_is_held_on_the_whole),
        cmocka_unit_test(the_next_enemies_do_not_pay_back_a_dry_spell_with_a_streak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
