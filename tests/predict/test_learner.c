/* The learner, against movement whose future is known from a formula. */
#include <stdlib.h>

#include "math/random.h"
#include "predict/learn/learner.h"
#include "predict/solve/solver.h"
#include "predict/solve/trajectory.h"
#include "support/check.h"

/* Paths are in target radii, with z up. */
typedef aim_vec3 (*path_fn)(double time);

static aim_vec3 line(double t) {
    return ak_vec(7 * t, -3 * t, 0);
}

static aim_vec3 circle(double t) {
    return ak_vec(4 * cos(2.5 * t), 4 * sin(2.5 * t), 0);
}

/* Runs from -1 to 1 and back in two units of x. */
static double triangle(double x) {
    return 2 * fabs(x - 2 * floor(x / 2) - 1) - 1;
}

static aim_vec3 weave(double t) {
    return ak_vec(6 * t, 3 * triangle(t / 0.55), 0);
}

static aim_vec3 bobbing_flight(double t) {
    return ak_vec(6 * t, 0, 20 + 3 * triangle(t / 0.55));
}

/* Bounces round a box that is turned off the axes, and never repeats itself. */
static aim_vec3 billiard(double t) {
    aim_vec3 p = ak_vec(11 * triangle(t / 2.3), 8 * triangle(t / sqrt(3.1)), 0);
    return ak_rotate(p, ak_vec(0, 0, 1), 0.5);
}

typedef struct scene {
    path_fn path;
    double rate, scale; /* 60 Hz and 1 if left out. */
    bool sizeless, flies, uneven;
    double tilt, unseen; /* Radians by which `up` leans; seconds from sighting to shot. */
    aim_weapon weapon;   /* Its lengths are in radii. A plain shot if left out. */
} scene;

typedef struct duel {
    scene scene;
    aim_tracker *tracker;
    ak_learner *learner;
    double time;
    uint64_t frames;
} duel;

static const aim_allocator heap = {0};

static aim_vec3 tilted(const scene *s, aim_vec3 v) {
    return s->tilt == 0 ? v : ak_rotate(v, ak_vec(0.6, 0.8, 0), s->tilt);
}

static aim_vec3 in_host(const scene *s, aim_vec3 v) {
    return ak_scale(tilted(s, v), s->scale);
}

static duel begin(scene s) {
    if (s.rate == 0) s.rate = 60;
    if (s.scale == 0) s.scale = 1;
    if (s.weapon.lifetime == 0) {
        s.weapon = aim_default_weapon();
        s.weapon.speed = 30;
    }
    s.weapon.speed *= s.scale;
    aim_tracker_def def = aim_default_tracker_def();
    def.up = tilted(&s, def.up);
    def.flies = s.flies;
    def.teleport_speed = 200 * s.scale;
    duel d = {.scene = s,
              .tracker = aim_tracker_create(&def),
              .learner = ak_learner_create(&heap, s.sizeless ? 0 : s.scale)};
    assert_non_null(d.tracker);
    assert_non_null(d.learner);
    return d;
}

static void end(duel *d) {
    ak_learner_destroy(d->learner, &heap);
    aim_tracker_destroy(d->tracker);
}

static void see(duel *d, aim_vec3 position) {
    assert_int_equal(aim_tracker_observe(d->tracker, d->time, position, NULL), AIM_OK);
    ak_learner_observe(d->learner, d->tracker);
}

static aim_vec3 truth(const duel *d, double time) {
    return in_host(&d->scene, d->scene.path(time));
}

static void watch(duel *d, double seconds) {
    double until = d->time + seconds;
    while (d->time < until) {
        d->time += (d->scene.uneven ? 0.5 + ak_draw(1, d->frames++) : 1) / d->scene.rate;
        see(d, truth(d, d->time));
    }
}

typedef struct answer {
    bool guessed;
    aim_vec3 point;
    ak_trajectory lead, guess;
} answer;

/* Fires from 18 radii away, at the nth of a series of bearings. */
static answer ask(duel *d, int n) {
    const scene *s = &d->scene;
    double now = d->time + s->unseen, bearing = n * 2.4;
    aim_vec3 from = ak_add(s->path(now), ak_vec(18 * cos(bearing), 18 * sin(bearing), 0));
    ak_gun gun;
    ak_gun_init(&gun, &s->weapon, in_host(s, from), ak_vec(0, 0, 0), d->tracker->def.up);
    aim_motion motion = aim_tracker_motion(d->tracker, now);
    ak_aim lead;
    ak_intercept(&gun, &motion, &lead);
    ak_guess_request request = {&gun, &lead, now, s->scale, .course = NULL};
    answer a = {.point = lead.point};
    a.guessed = ak_learner_guess(d->learner, d->tracker, &request, &a.point);
    assert_true(!a.guessed || ak_sane_vec(a.point));
    ak_aim guess = a.guessed ? ak_aim_at(&gun, a.point) : lead;
    a.lead = ak_trajectory_aimed(&gun, &lead);
    a.guess = ak_trajectory_aimed(&gun, &guess);
    return a;
}

/* Steps the shot and the true path together. */
static bool hits(const duel *d, const ak_trajectory *flight) {
    double launch = d->time + d->scene.unseen + d->scene.weapon.windup;
    if (flight->hitscan) {
        aim_vec3 offset = ak_sub(truth(d, launch), flight->origin);
        return ak_length(ak_across(offset, flight->velocity)) < d->scene.scale;
    }
    for (int step = 0; step < 750; step++) {
        double t = step / 250.0;
        aim_vec3 shot = ak_trajectory_at(flight, t).position;
        if (ak_distance(shot, truth(d, launch + t)) < d->scene.scale) return true;
    }
    return false;
}

typedef struct score {
    double lead, guess; /* The shares of shots that hit. */
} score;

static score fight(duel *d) {
    static const int shots = 80;
    int lead = 0, guess = 0;
    for (int n = 0; n < shots; n++) {
        watch(d, 0.13);
        answer a = ask(d, n);
        lead += hits(d, &a.lead);
        guess += hits(d, &a.guess);
    }
    return (score){(double)lead / shots, (double)guess / shots};
}

static void assert_learns(scene s, double seconds, double at_least) {
    duel d = begin(s);
    watch(&d, seconds);
    score result = fight(&d);
    assert_between(result.lead, 0, 0.6);
    assert_between(result.guess, at_least, 1);
    end(&d);
}

static void assert_same_answers(duel *a, duel *b, double within) {
    int guessed = 0;
    for (int n = 0; n < 30; n++) {
        watch(a, 0.11);
        watch(b, 0.11);
        answer first = ask(a, n), second = ask(b, n);
        assert_int_equal(first.guessed, second.guessed);
        if (!first.guessed) continue;
        aim_vec3 expected = ak_scale(first.point, 1 / a->scene.scale);
        assert_vec_near(second.point, in_host(&b->scene, expected), within);
        guessed++;
    }
    assert_true(guessed >= 10);
}

TEST(the_learner_starts_out_as_the_lead) {
    duel d = begin((scene){.path = weave});
    assert_false(ask(&d, 0).guessed);
    for (int n = 0; n < 10; n++) {
        watch(&d, 0.1);
        assert_false(ask(&d, n).guessed);
    }
    end(&d);
}

TEST(the_learner_learns_a_weave_at_any_frame_rate) {
    const double rates[] = {10, 30, 60, 144, 240};
    for (int i = 0; i < 5; i++) assert_learns((scene){.path = weave, .rate = rates[i]}, 20, 0.9);
    assert_learns((scene){.path = weave, .rate = 12, .uneven = true}, 20, 0.85);
}

TEST(the_learner_learns_where_the_walls_are) {
    duel d = begin((scene){.path = billiard, .rate = 30});
    watch(&d, 100);
    score result = fight(&d);
    assert_between(result.guess, ak_max(result.lead + 0.15, 0.8), 1);
    end(&d);
}

TEST(the_learner_learns_a_flier_that_dodges_up_and_down) {
    assert_learns((scene){.path = bobbing_flight, .flies = true}, 20, 0.9);
}

TEST(the_learner_learns_a_target_with_no_radius) {
    assert_learns((scene){.path = weave, .sizeless = true}, 20, 0.9);
}

TEST(the_learner_allows_for_time_unseen) {
    assert_learns((scene){.path = weave, .unseen = 0.8}, 20, 0.9);
}

TEST(the_learner_aims_lobs_rockets_and_wound_up_hitscan) {
    aim_weapon lob = aim_default_weapon(), rocket = lob, hitscan = lob;
    lob.flight_time = 2.5;
    lob.gravity = ak_vec(0, 0, -30);
    rocket.thrust = 60;
    hitscan.hitscan = true;
    hitscan.windup = 0.6;
    const aim_weapon weapons[] = {lob, rocket, hitscan};
    for (int i = 0; i < 3; i++)
        assert_learns((scene){.path = weave, .weapon = weapons[i]}, 20, 0.9);
}

TEST(the_learner_never_loses_to_the_lead_on_a_line_or_a_circle) {
    const path_fn paths[] = {line, circle};
    const double rates[] = {10, 60, 240};
    for (int i = 0; i < 6; i++) {
        duel d = begin((scene){.path = paths[i % 2], .rate = rates[i / 2]});
        watch(&d, 0.3);
        score result = fight(&d);
        assert_near(result.lead, 1, 0);
        assert_near(result.guess, 1, 0);
        end(&d);
    }
}

TEST(the_learner_follows_a_new_habit_once_its_memory_is_full) {
    duel d = begin((scene){.path = circle, .rate = 20});
    watch(&d, 200);
    d.scene.path = weave;
    watch(&d, 20);
    assert_between(fight(&d).guess, 0.9, 1);
    end(&d);
}

TEST(jumps_and_gaps_are_not_learned_as_movement) {
    duel d = begin((scene){.path = weave});
    for (int i = 0; i < 12; i++) {
        watch(&d, 2.5);
        d.time += i % 2 ? 7.3 : 0.01;
        if (i % 2 == 0) see(&d, ak_vec(1e4, -1e4, 0));
    }
    watch(&d, 2);
    assert_between(fight(&d).guess, 0.9, 1);
    end(&d);
}

TEST(a_corrected_position_leaves_no_trace) {
    duel plain = begin((scene){.path = weave}), corrected = begin(plain.scene);
    watch(&plain, 10);
    while (corrected.time < plain.time) {
        corrected.time += 1 / corrected.scene.rate;
        aim_vec3 position = truth(&corrected, corrected.time);
        /* A tracker's noise does remember a wrong position, so only the learner is shown it. */
        aim_tracker misled = *corrected.tracker;
        aim_tracker_observe(&misled, corrected.time, ak_add(position, ak_vec(0.5, 0.5, 0)), NULL);
        ak_learner_observe(corrected.learner, &misled);
        see(&corrected, position);
    }
    assert_same_answers(&plain, &corrected, 0);
    end(&plain);
    end(&corrected);
}

static void assert_same_fight(scene other, double within) {
    duel a = begin((scene){.path = other.path, .uneven = true}), b = begin(other);
    watch(&a, 15);
    watch(&b, 15);
    assert_same_answers(&a, &b, within);
    end(&a);
    end(&b);
}

TEST(the_unit_of_length_changes_no_bit) {
    assert_same_fight((scene){.path = billiard, .uneven = true, .scale = 0x1p20}, 0);
    assert_same_fight((scene){.path = billiard, .uneven = true, .scale = 0x1p-20}, 0);
}

TEST(any_up_gives_the_same_aim) {
    assert_same_fight((scene){.path = billiard, .uneven = true, .tilt = 1.1}, 0.01);
    assert_same_fight((scene){.path = billiard, .uneven = true, .tilt = AK_PI}, 0.01);
}

TEST(asking_changes_no_later_answer) {
    duel quiet = begin((scene){.path = weave}), asked = begin(quiet.scene);
    for (int n = 0; n < 100; n++) {
        watch(&quiet, 0.1);
        watch(&asked, 0.1);
        ak_likely_place place;
        ask(&asked, n);
        ak_learner_likely_places(asked.learner, asked.tracker, 1, &place, 1);
    }
    assert_same_answers(&quiet, &asked, 0);
    end(&quiet);
    end(&asked);
}

TEST(the_likeliest_place_comes_first) {
    duel d = begin((scene){.path = weave});
    ak_likely_place places[8];
    assert_int_equal(ak_learner_likely_places(d.learner, d.tracker, 0.8, places, 8), 0);
    watch(&d, 20);
    assert_int_equal(ak_learner_likely_places(d.learner, d.tracker, 0.8, places, 8), 8);
    assert_vec_near(places[0].position, weave(d.time + 0.8), 0.5);
    assert_near(places[0].weight, 1, 0);
    for (int i = 1; i < 8; i++) assert_between(places[i].weight, 0, places[i - 1].weight);
    end(&d);
}

TEST(wild_positions_and_times_never_give_nan) {
    duel d = begin((scene){.path = weave, .flies = true});
    d.tracker->def.teleport_speed = AIM_HUGE;
    for (uint64_t n = 0; n < 1500; n++) {
        double size = pow(10, 49 * ak_draw_signed(2, n / 100));
        d.time += pow(10, -8 * ak_draw(3, n) * ak_draw(4, n)) / 2;
        aim_vec3 way = ak_vec(ak_draw_signed(5, n), ak_draw_signed(6, n), ak_draw_signed(7, n));
        see(&d, ak_scale(way, size));
        if (n % 5 == 0) ask(&d, (int)n);
    }
    end(&d);
}

static ak_serializer saved(ak_learner *learner) {
    ak_serializer measure = {0};
    ak_learner_serialize(learner, &measure);
    ak_serializer writer = {.out = malloc(measure.at), .size = measure.at};
    ak_learner_serialize(learner, &writer);
    assert_int_equal(writer.at, measure.at);
    return writer;
}

/* Returns a copy of the duel, with a new learner that has read these bytes. */
static duel restored(const duel *d, const unsigned char *bytes, size_t size, bool *sound) {
    duel copy = begin(d->scene);
    *copy.tracker = *d->tracker;
    copy.time = d->time;
    ak_serializer reader = {.in = bytes, .size = size};
    ak_learner_serialize(copy.learner, &reader);
    *sound = ak_serializer_ok(&reader) && reader.at == size;
    return copy;
}

TEST(a_restored_learner_gives_the_same_answers) {
    const double ages[] = {5, 200}; /* At 200 s, the ring of moments has wrapped round. */
    const size_t most_bytes[] = {50000, 1000000};
    for (int i = 0; i < 2; i++) {
        duel d = begin((scene){.path = billiard, .rate = 20});
        watch(&d, ages[i]);
        ak_serializer save = saved(d.learner);
        assert_true(save.size < most_bytes[i]);
        bool sound = false;
        duel copy = restored(&d, save.out, save.size, &sound);
        assert_true(sound);
        assert_same_answers(&d, &copy, 0);
        free(save.out);
        end(&copy);
        end(&d);
    }
}

TEST(damaged_state_is_refused_or_harmless) {
    duel d = begin((scene){.path = weave, .rate = 20});
    watch(&d, 4);
    ak_serializer save = saved(d.learner);
    unsigned char *bytes = malloc(save.size);
    int refused = 0, accepted = 0;
    for (uint64_t round = 0; round < 300; round++) {
        memcpy(bytes, save.out, save.size);
        for (uint64_t i = 0; i <= round % 4; i++) {
            /* Every other round damages only the start, where the counts and clocks are. */
            size_t span = round % 2 ? save.size : 1000;
            bytes[ak_key(round, i) % span] = (unsigned char)ak_key(round, i + 4);
        }
        bool cut = round % 10 == 0, sound = false;
        duel copy = restored(&d, bytes, cut ? ak_key(round, 9) % save.size : save.size, &sound);
        assert_false(cut && sound);
        *(sound ? &accepted : &refused) += 1;
        ask(&copy, 0);
        watch(&copy, 1);
        ask(&copy, 1);
        end(&copy);
    }
    assert_true(refused > 30 && accepted > 30);
    free(bytes);
    free(save.out);
    end(&d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_learner_starts_out_as_the_lead),
        cmocka_unit_test(the_learner_learns_a_weave_at_any_frame_rate),
        cmocka_unit_test(the_learner_learns_where_the_walls_are),
        cmocka_unit_test(the_learner_learns_a_flier_that_dodges_up_and_down),
        cmocka_unit_test(the_learner_learns_a_target_with_no_radius),
        cmocka_unit_test(the_learner_allows_for_time_unseen),
        cmocka_unit_test(the_learner_aims_lobs_rockets_and_wound_up_hitscan),
        cmocka_unit_test(the_learner_never_loses_to_the_lead_on_a_line_or_a_circle),
        cmocka_unit_test(the_learner_follows_a_new_habit_once_its_memory_is_full),
        cmocka_unit_test(jumps_and_gaps_are_not_learned_as_movement),
        cmocka_unit_test(a_corrected_position_leaves_no_trace),
        cmocka_unit_test(the_unit_of_length_changes_no_bit),
        cmocka_unit_test(any_up_gives_the_same_aim),
        cmocka_unit_test(asking_changes_no_later_answer),
        cmocka_unit_test(the_likeliest_place_comes_first),
        cmocka_unit_test(wild_positions_and_times_never_give_nan),
        cmocka_unit_test(a_restored_learner_gives_the_same_answers),
        cmocka_unit_test(damaged_state_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
