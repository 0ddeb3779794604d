/* The ring duel: one behaviour fires at recorded movement from all round. */
#include "cli/duel.h"

#include <math.h>
#include <stdlib.h>

#include "cli/rig.h"

/* A row that is this much early still counts as on time, so that rounding cannot skip it. */
static const double time_slack = 1e-9;

typedef struct playback {
    const rules *duel;
    const trace *recording;
    bout *result;
    rig rig;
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
    double step = p->duel->call->round;
    aim_vec3 at = row->position;
    aim_world_tick(p->rig.world, row->time);
    if (p->row > 0 && rules_is_jump(p->duel, row - 1)) aim_target_jump(p->rig.world, p->rig.target);
    aim_target_observe(
        p->rig.world, p->rig.target,
        (aim_vec3){round_to(at.x, step), round_to(at.y, step), round_to(at.z, step)});
}

/* Each verdict is held back until its row, so that the script learns nothing of the future. */
static void report_known(playback *p, size_t first) {
    for (size_t i = first; i < p->result->fired; i++) {
        duel_shot *shot = &p->result->shots[i];
        if (shot->id != 0 && shot->verdict.known_row <= p->row) {
            aim_shot_report(p->rig.world, shot->id, shot->verdict.outcome, shot->verdict.gap);
            shot->id = 0;
        }
        if (shot->id == 0 && i == p->oldest) p->oldest++;
    }
}

static void fire_pellet(playback *p, aim_pose pose) {
    aim_shot shot = aim_shooter_fire(p->rig.world, p->rig.shooter, p->rig.target, pose);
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
        .verdict = referee_judge(p->duel, p->recording, p->row, &shot),
    };
}

/* Steps of the golden angle spread any run of bearings evenly round the ring. */
static void fire_volley(playback *p) {
    double bearing = (double)++p->volleys * CLI_PI * (3 - sqrt(5));
    double distance = p->duel->numbers[RULE_DISTANCE].value;
    aim_pose pose = {.position = p->recording->rows[p->row].position,
                     .pellets = p->duel->call->pellets};
    pose.position.x += distance * cos(bearing);
    pose.position.y += distance * sin(bearing);
    for (pose.pellet = 1; pose.pellet <= pose.pellets; pose.pellet++) fire_pellet(p, pose);
}

static bool volley_is_due(const playback *p) {
    const trace_row *rows = p->recording->rows;
    double due = rows[0].time + (double)(p->volleys + 1) * p->duel->call->interval;
    return p->volleys < p->max_volleys && rows[p->row].time >= due - time_slack;
}

static cli_exit play(playback *p) {
    for (p->row = 0; p->row < p->recording->count; p->row++) {
        observe(p);
        report_known(p, p->oldest);
        while (volley_is_due(p) && !rig_error(&p->rig)) {
            size_t first = p->result->fired;
            fire_volley(p);
            report_known(p, first);
        }
        if (rig_error(&p->rig)) return CLI_FAULT;
    }
    return CLI_OK;
}

static cli_exit run_bout(const rules *duel, const aim_param *trial, bout *result) {
    rig_def def = rig_default_def(result->behaviour->path, duel->call);
    def.weapon = duel->weapon;
    def.trial = trial;
    def.target.radius = duel->numbers[RULE_RADIUS].value;
    def.target.max_speed = duel->call->max_speed;
    def.target.teleport_speed = AIM_HUGE;
    def.target.flies = duel->call->flies;

    playback p = {.duel = duel, .recording = &result->trace->recording, .result = result};
    size_t most_shots = (size_t)rules_most_shots(duel, p.recording);
    p.max_volleys = most_shots / (size_t)duel->call->pellets;
    result->shots = cli_allocate(most_shots, sizeof *result->shots);

    cli_exit outcome = rig_open(&p.rig, &def);
    if (outcome == CLI_OK) outcome = play(&p);
    rig_complain(&p.rig, outcome);
    rig_close(&p.rig);
    return outcome;
}

cli_exit duel_run(const rules *duel, const input *behaviour, const aim_param *trial,
                  const input_list *traces, bout *bouts) {
    cli_exit outcome = CLI_OK;
    for (size_t i = 0; i < traces->count && outcome == CLI_OK; i++) {
        bouts[i] = (bout){.behaviour = behaviour, .trace = &traces->items[i]};
        outcome = run_bout(duel, trial, &bouts[i]);
    }
    return outcome;
}

void duel_free(bout *bouts, size_t count) {
    for (size_t i = 0; i < count; i++) free(bouts[i].shots);
    free(bouts);
}
