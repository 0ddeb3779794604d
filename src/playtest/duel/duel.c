/* The ring duel: one behaviour fires at recorded movement from all round. */
#include "playtest/duel/duel.h"

#include <math.h>
#include <stdlib.h>

static const double pi = 3.14159265358979323846;

/* A row that is this much early still counts as on time, so that rounding cannot skip it. */
static const double time_slack = 1e-9;

typedef struct playback {
    const duel_setup *duel;
    const trace *recording;
    duel_result *result;
    test_world *test;
    size_t row;
    size_t volleys, max_volleys;
    size_t oldest; /* Every shot before this one has been reported. */
} playback;

static double round_to(double value, double step) {
    double rounded = step > 0 ? round(value / step) * step : value;
    return isfinite(rounded) ? rounded : value;
}

/* Jumps are told from the true path, so the shooter and the referee agree on them. */
static void observe(const playback *p) {
    const trace_row *row = &p->recording->rows[p->row];
    double step = p->duel->round;
    aim_vec3 at = row->position;
    aim_world_tick(p->test->world, row->time);
    if (p->row > 0 && duel_is_jump(p->duel, p->recording, p->row - 1))
        aim_target_jump(p->test->world, p->test->target);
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

static void fire_pellet(playback *p, aim_pose pose) {
    aim_shot shot = aim_shooter_fire(p->test->world, p->test->shooter, p->test->target, pose);
    if (!shot.fire) {
        p->result->held++;
        return;
    }
    p->result->shots[p->result->fired++] = (duel_shot){
        .time = p->recording->rows[p->row].time + p->duel->weapon.windup,
        .origin = shot.origin,
        .velocity = shot.velocity,
        .id = shot.id,
        .pellet = pose.pellet,
        .status = shot.status,
        .fate = follow_shot(p->duel, p->recording, p->row, &shot),
    };
}

/* Steps of the golden angle spread any run of bearings evenly round the ring. */
static void fire_volley(playback *p) {
    double bearing = (double)++p->volleys * pi * (3 - sqrt(5));
    double distance = p->duel->distance;
    aim_pose pose = {.position = p->recording->rows[p->row].position, .pellets = p->duel->pellets};
    pose.position.x += distance * cos(bearing);
    pose.position.y += distance * sin(bearing);
    for (pose.pellet = 1; pose.pellet <= pose.pellets; pose.pellet++) fire_pellet(p, pose);
}

/* Seconds since the next volley was due. */
static double lateness(const playback *p) {
    const trace_row *rows = p->recording->rows;
    return rows[p->row].time - (rows[0].time + (double)(p->volleys + 1) * p->duel->interval);
}

static bool volley_is_due(const playback *p) {
    return p->volleys < p->max_volleys && lateness(p) >= -time_slack;
}

static void skip_volleys_in_gap(playback *p) {
    if (p->row == 0 || !duel_is_gap(p->recording, p->row - 1)) return;
    while (volley_is_due(p) && lateness(p) > time_slack) p->volleys++;
}

static bool has_failed(const playback *p) {
    return test_world_error(p->test).text != NULL;
}

static bool play(playback *p) {
    for (p->row = 0; p->row < p->recording->count; p->row++) {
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

void duel_equip(const duel_setup *duel, test_world_def *def) {
    def->weapon = duel->weapon;
    def->target.radius = duel->radius;
    def->target.max_speed = duel->max_speed;
    def->target.teleport_speed = AIM_HUGE;
    def->target.flies = duel->flies;
    def->target.flat = duel->flat;
    def->target.height = duel->height;
}

bool duel_play(const duel_setup *duel, const trace *recording, test_world *test,
               duel_result *result) {
    size_t most_shots = (size_t)duel_most_shots(duel, recording);
    *result = (duel_result){.shots = calloc(most_shots, sizeof *result->shots)};
    if (!result->shots) {
        test->own_error = "out of memory";
        return false;
    }
    return play(&(playback){duel, recording, result, test,
                            .max_volleys = most_shots / (size_t)duel->pellets});
}

void duel_result_free(duel_result *result) {
    free(result->shots);
    *result = (duel_result){0};
}
