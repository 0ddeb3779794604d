/* The log of a run's shots, and the scores of selections from it. */
#include "playtest/score.h"
#include "support/check.h"

static run_shot *add_fired(shot_log *log, double time) {
    run_shot *shot = shot_log_add(log, time, &(aim_shot){.fire = true}, "");
    assert_non_null(shot);
    return shot;
}

static score score_of(const shot_log *log, shot_selection selection) {
    score total;
    assert_true(score_logs(&log, 1, &selection, &total));
    return total;
}

/* Shot i is fired at i seconds by shooter i % 2, with behaviour i % 3, at target i / 6. It ends a
 * second later and passes at i radii. Shots 0 to 3 hit, 4 to 9 miss, 10 is void and 11 is still
 * open. Last, shooter 0 holds a shot at 12 s. */
static shot_log thirteen_shots(void) {
    shot_log log = {0};
    for (uint32_t i = 0; i < 12; i++) {
        run_shot *shot = add_fired(&log, i);
        shot->shooter = i % 2;
        shot->behaviour = i % 3;
        shot->target = i / 6;
        shot->pass.radii = i;
        shot->aim.status = i == 5 ? AIM_OUTRUN : AIM_OK;
        aim_ending ending = {.outcome = i < 4 ? AIM_HIT : i < 10 ? AIM_MISS : AIM_VOID};
        if (i < 11) shot_end(shot, i + 1, &ending);
    }
    assert_non_null(shot_log_add(&log, 12, &(aim_shot){0}, "reloading"));
    return log;
}

TEST(only_hits_and_misses_are_scored) {
    shot_log log = thirteen_shots();
    score total = score_of(&log, every_shot());
    assert_true(total.fired == 12 && total.held == 1 && total.scored == 10 && total.hits == 4);
    assert_true(total.statuses[AIM_OK] == 11 && total.statuses[AIM_OUTRUN] == 1);
    assert_near(score_hit_rate(&total), 0.4, 1e-15);
    assert_near(total.median_pass, 4.5, 0);
    shot_log_free(&log);
}

/* Each end of Wilson's interval is a rate p from which the observed rate is 1.96 deviations away.
 */
TEST(the_interval_is_wilsons_and_with_no_shots_is_everything) {
    rate_interval interval = score_interval(&(score){.scored = 10, .hits = 4});
    const double ends[] = {interval.low, interval.high};
    for (int i = 0; i < 2; i++)
        assert_near((ends[i] - 0.4) / sqrt(ends[i] * (1 - ends[i]) / 10), i ? 1.96 : -1.96, 1e-4);

    score none = score_of(&(shot_log){0}, every_shot());
    assert_true(score_hit_rate(&none) == 0 && isnan(none.median_pass));
    assert_true(score_interval(&none).low == 0 && score_interval(&none).high == 1);
}

static bool is_late(const void *user, const run_shot *shot) {
    return shot->time >= *(const double *)user;
}

TEST(a_selection_narrows_by_each_of_its_conditions) {
    shot_log log = thirteen_shots();
    shot_selection selection = every_shot();
    selection.shooter = 1;
    assert_int_equal(score_of(&log, selection).fired, 6);
    selection.behaviour = 0; /* Shots 3 and 9 are left. */
    assert_near(score_of(&log, selection).median_pass, 6, 0);
    selection.target = 1;
    assert_near(score_of(&log, selection).median_pass, 9, 0);

    selection = every_shot();
    selection.from = 2;
    selection.until = 7;
    assert_int_equal(score_of(&log, selection).fired, 5);
    selection.ended_by = 5; /* Shots 2, 3 and 4 are left. */
    assert_int_equal(score_of(&log, selection).fired, 3);
    selection.accepts = is_late;
    selection.user = &(double){4};
    assert_int_equal(score_of(&log, selection).fired, 1);
    shot_log_free(&log);
}

TEST(groups_are_scored_apart_and_several_logs_together) {
    shot_log log = thirteen_shots();
    score groups[3], sum = {0}, twice;
    assert_true(score_groups(&log, NULL, BY_TARGET, groups, 3));
    assert_true(groups[0].hits == 4 && groups[1].scored == 4 && groups[2].fired == 0);
    assert_near(groups[1].median_pass, 7.5, 0);
    assert_true(score_groups(&log, NULL, BY_SHOOTER, groups, 1));
    assert_true(groups[0].fired == 6 && groups[0].held == 1);
    assert_true(score_groups(&log, NULL, BY_BEHAVIOUR, groups, 3));
    assert_true(groups[0].hits == 2 && groups[1].hits == 1);

    for (int i = 0; i < 6; i++) score_add(&sum, &groups[i % 3]);
    assert_true(score_logs((const shot_log *[]){&log, &log}, 2, NULL, &twice));
    assert_true(sum.fired == 24 && sum.held == 2 && sum.scored == 20 && sum.hits == 8);
    assert_true(twice.fired == 24 && twice.held == 2 && twice.scored == 20 && twice.hits == 8);
    assert_int_equal(sum.statuses[AIM_OUTRUN], 2);
    shot_log_free(&log);
}

TEST(a_log_with_a_limit_forgets_its_oldest_shots) {
    shot_log log = {.limit = 4};
    for (int i = 1; i <= 10; i++) shot_log_add(&log, i, &(aim_shot){.tag = "ring"}, "no ammo");
    assert_int_equal(log.count, 4);
    for (uint64_t serial = 0; serial <= 11; serial++) {
        const run_shot *shot = shot_log_find(&log, serial);
        assert_int_equal(shot != NULL, serial >= 7 && serial <= 10);
        if (shot) assert_true(shot->serial == serial && shot->time == (double)serial);
    }
    shot_log_free(&log);
}

TEST(a_log_keeps_its_own_texts_and_explanations) {
    shot_log log = {0};
    char text[] = "ring";
    const run_shot *held = shot_log_add(&log, 0, &(aim_shot){.tag = text}, text);
    text[0] = 'k';
    assert_string_equal(held->aim.tag, "ring");
    assert_string_equal(held->reason, "ring");
    assert_int_equal(shot_explain(held).count, 0);

    aim_explanation why = {.count = 2, .mark_count = 1, .claim = AIM_CLAIM_GRANTED};
    why.stages[1] = (aim_stage){.verb = "lead", .point = {5, 0, 0}};
    why.marks[0] = (aim_mark){{0, 5, 0}, "here"};
    shot_explanation *shared = explanation_copy(&why, (aim_vec3){1, 0, 0}, "{ n = 1 }");
    add_fired(&log, 1)->why = shared;
    add_fired(&log, 1)->why = explanation_share(shared);

    const run_shot *fired = shot_log_find(&log, 2);
    why = shot_explain(fired);
    assert_true(why.count == 2 && why.mark_count == 1 && why.claim == AIM_CLAIM_GRANTED);
    assert_true(why.stages[1].point.x == 4 && why.marks[0].point.x == -1);
    assert_string_equal(why.marks[0].label, "here");
    assert_string_equal(fired->why->self, "{ n = 1 }");
    assert_string_equal(fired->aim.tag, "");
    shot_log_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_hits_and_misses_are_scored),
        cmocka_unit_test(the_interval_is_wilsons_and_with_no_shots_is_everything),
        cmocka_unit_test(a_selection_narrows_by_each_of_its_conditions),
        cmocka_unit_test(groups_are_scored_apart_and_several_logs_together),
        cmocka_unit_test(a_log_with_a_limit_forgets_its_oldest_shots),
        cmocka_unit_test(a_log_keeps_its_own_texts_and_explanations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
