/* The ring duel: one behaviour fires at recorded movement from all round. */
#include "playtest/duel/duel.h"

#include <math.h>
#include <stdlib.h>

#include "playtest/duel/ring.h"

typedef struct playback {
    const duel_setup *duel;
    const trace *movement;
    duel_result *result;
    test_world *test;
    size_t row;
    size_t volleys, max_volleys;
    size_t room;   /* For shots. */
    size_t oldest; /* Every shot before this one has been reported. */
} playback;

static double round_to(double value, double step) {
    double rounded = step > 0 ? round(value / step) * step : value;
    return isfinite(rounded) ? rounded : value;
}

/* Jumps are told from the true path, so the shooter and the referee agree on them. */
static bool has_jumped(const playback *p) {
    return p->row > 0 && duel_is_jump(p->duel, p->movement, p->row - 1);
}

static void observe(const playback *p) {
    const trace_row *row = &p->movement->rows[p->row];
    double step = p->duel->round;
    aim_vec3 at = row->position;
    aim_world_tick(p->test->world, row->time);
    if (has_jumped(p)) aim_target_jump(p->test->world, p->test->target);
    aim_target_observe(
        p->test->world, p->test->target,
        (aim_vec3){round_to(at.x, step), round_to(at.y, step), round_to(at.z, step)});
}

/* Each outcome is held back until its row, so that the script learns nothing of the future. */
static void report_known(playback *p, size_t first) {
    for (size_t i = first; i < p->result->fired; i++) {
        duel_shot *shot = &p->result->shots[i];
        if (shot->id != 0 && shot->fate.known_row <= p->row) {
            aim_shot_report(p->test->world, shot->id, shot->fate.outcome, shot->fate.gap);
            shot->id = 0;
        }
        if (shot->id == 0 && i == p->oldest) p->oldest++;
    }
}

static void keep_shot(playback *p, const aim_shot *shot, int pellet) {
    p->result->shots[p->result->fired++] = (duel_shot){
        .time = p->movement->rows[p->row].time + p->duel->weapon.windup,
        .origin = shot->origin,
        .velocity = shot->velocity,
        .id = shot->id,
        .pellet = pellet,
        .index = shot->index,
        .round = shot->round,
        .tag = shot->tag,
        .status = shot->status,
        .fate = follow_shot(p->duel, p->movement, p->row, shot),
    };
}

static void hold(const playback *p, const aim_held *held) {
    held_listener listener = p->test->listener;
    p->result->held++;
    if (listener.hear) listener.hear(listener.user, p->movement->rows[p->row].time, held);
}

static void hold_pellet(const playback *p, const aim_shot *shot, const char *reason) {
    aim_held held = {shot->target, shot->tag, shot->index, shot->round, ""};
    print_to(held.reason, sizeof held.reason, "%s", reason);
    hold(p, &held);
}

static void fire_volley(playback *p) {
    aim_vec3 place = ring_place(p->duel, p->movement->rows[p->row].position, ++p->volleys);
    aim_explanation why;
    aim_pose pose = {.position = place, .pellets = p->duel->pellets};
    if (p->test->listener.hear) pose.explain = &why;
    for (pose.pellet = 1; pose.pellet <= pose.pellets; pose.pellet++) {
        aim_shot shot = aim_shooter_fire(p->test->world, p->test->shooter, p->test->target, pose);
        if (shot.fire) keep_shot(p, &shot, pose.pellet);
        if (!shot.fire) hold_pellet(p, &shot, pose.explain ? why.reason : "");
    }
}

/* Seconds since the next volley was due. */
static double lateness(const playback *p) {
    const trace_row *rows = p->movement->rows;
    return rows[p->row].time - (rows[0].time + (double)(p->volleys + 1) * p->duel->interval);
}

static bool volley_is_due(const playback *p) {
    return p->volleys < p->max_volleys && lateness(p) >= -DUEL_TIME_SLACK;
}

static void skip_volleys_in_gap(playback *p) {
    if (p->row == 0 || !duel_is_gap(p->movement, p->row - 1)) return;
    while (volley_is_due(p) && lateness(p) > DUEL_TIME_SLACK) p->volleys++;
}

static bool has_failed(const playback *p) {
    return test_world_error(p->test).text != NULL;
}

static bool play_volleys(playback *p) {
    for (p->row = 0; p->row < p->movement->count; p->row++) {
        observe(p);
        report_known(p, p->oldest);
        skip_volleys_in_gap(p);
        while (volley_is_due(p) && !has_failed(p)) {
            size_t first = p->result->fired;
            fire_volley(p);
            report_known(p, first);
        }
        if (has_failed(p)) return false;
    }
    return true;
}

/* How much an attack fires shows only in play, so it is judged by its rate so far, once that rests
 * on enough shots. */
static bool attacks_fit(playback *p) {
    enum { ENOUGH_SHOTS = 20000 };
    const trace_row *rows = p->movement->rows;
    size_t shots = p->result->fired + p->result->held;
    if (shots < ENOUGH_SHOTS || rows[p->row].time == rows[0].time) return true;
    double share = (rows[p->row].time - rows[0].time) / trace_seconds(p->movement);
    Message why;
    if (duel_shots_fit(p->duel, p->movement, (double)shots / share, "raise the attack's waits",
                       &why))
        return true;
    p->test->own_error = p->test->own_text.text;
    return fail(&p->test->own_text, "the attack fires too much for this trace: %s", why.text);
}

static bool make_room(playback *p, size_t more) {
    size_t needed = p->result->fired + more;
    if (needed <= p->room) return true;
    duel_shot *shots = realloc(p->result->shots, 2 * needed * sizeof *shots);
    if (!shots) {
        p->test->own_error = "out of memory";
        return false;
    }
    p->result->shots = shots;
    p->room = 2 * needed;
    return true;
}

static bool keep_action(playback *p, const attacker *shooter, const aim_action *action) {
    if (!make_room(p, (size_t)action->count)) return false;
    for (int i = 0, pellet = 0; i < action->count; i++) {
        aim_shot shot = attacker_shot(shooter, action, i);
        pellet = i > 0 && shot.index == action->shots[i - 1].index ? pellet + 1 : 1;
        keep_shot(p, &shot, pellet);
    }
    for (int i = 0; i < action->held_count; i++) hold(p, &action->held[i]);
    return true;
}

/* The first attack begins when the first volley would, once the target has been seen to move. A
 * jump ends an attack, whose place is no longer on the ring. */
static bool play_attacks(playback *p) {
    attacker shooter = {0};
    for (p->row = 0; p->row < p->movement->count && !has_failed(p); p->row++) {
        observe(p);
        report_known(p, p->oldest);
        if (lateness(p) < -DUEL_TIME_SLACK) continue;
        if (has_jumped(p)) aim_shooter_interrupt(p->test->world, p->test->shooter);
        size_t first = p->result->fired;
        aim_action action = attacker_act(&shooter, p->duel, p->test, &p->movement->rows[p->row]);
        if (!keep_action(p, &shooter, &action) || !attacks_fit(p)) return false;
        report_known(p, first);
    }
    return !has_failed(p);
}

void duel_equip(const duel_setup *duel, const trace *movement, test_world_def *def) {
    def->catch_up = duel_longest_step(movement) + DUEL_TIME_SLACK;
    def->weapon = duel->weapon;
    def->weapon.interval = duel->interval;
    def->weapon.pellets = duel->pellets;
    def->target.radius = duel->radius;
    def->target.max_speed = duel->max_speed;
    def->target.teleport_speed = AIM_HUGE;
    def->target.flies = duel->flies;
    def->target.flat = duel->flat;
    def->target.height = duel->height;
}

bool duel_play(const duel_setup *duel, const trace *movement, test_world *test,
               duel_result *result) {
    if (aim_behaviour_has(test->world, test->behaviour, AIM_METHOD_ATTACK)) {
        /* The world waits out the wind-up, and gives shots as they leave. */
        duel_setup launched = *duel;
        launched.weapon.windup = 0;
        *result = (duel_result){0};
        playback attacks = {
            .duel = &launched, .movement = movement, .result = result, .test = test};
        return make_room(&attacks, 1) && play_attacks(&attacks);
    }
    size_t most_shots = (size_t)duel_most_shots(duel, movement);
    *result = (duel_result){.shots = calloc(most_shots, sizeof *result->shots)};
    if (!result->shots) {
        test->own_error = "out of memory";
        return false;
    }
    return play_volleys(&(playback){duel, movement, result, test,
                                    .max_volleys = most_shots / (size_t)duel->pellets});
}

void duel_result_free(duel_result *result) {
    free(result->shots);
    *result = (duel_result){0};
}
