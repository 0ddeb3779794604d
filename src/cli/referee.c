/* Follows one shot of the duel along the true path, to its outcome. */
#include "cli/referee.h"

#include <math.h>

/* A miss is plain once the shot has drawn this many radii further off than its closest pass. */
static const double clearly_past = 2;

typedef struct flight {
    const rules *duel;
    const aim_shot *shot;
    double launch, end; /* On the trace's clock. */
} flight;

static aim_vec3 between(aim_vec3 a, aim_vec3 b, double share) {
    return (aim_vec3){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y),
                      a.z + share * (b.z - a.z)};
}

/* The closest pass in the step from `row` to the next, which the shot's life may cut short. */
static double pass_in_step(const flight *f, const trace_row *row) {
    double t1 = row[1].time - f->launch;
    aim_vec3 p1 = row[1].position;
    if (row[1].time > f->end) {
        t1 = f->duel->life;
        p1 = between(row->position, p1, (f->end - row->time) / (row[1].time - row->time));
    }
    return aim_shot_pass(&f->duel->weapon, f->shot, row->time - f->launch, row->position, t1, p1)
        .distance;
}

static verdict conclude(const rules *duel, verdict v, double closest) {
    double radius = duel->numbers[RULE_RADIUS].value, reach = radius + duel->weapon.radius;
    v.outcome = closest <= reach ? AIM_HIT : AIM_MISS;
    v.pass = closest / radius;
    v.gap = fmin(fmax(0, closest - reach) / radius, AIM_HUGE);
    return v;
}

static verdict follow(const flight *f, const trace_row *rows, size_t row) {
    double radius = f->duel->numbers[RULE_RADIUS].value, reach = radius + f->duel->weapon.radius;
    double closest = INFINITY;
    verdict v = {.outcome = AIM_VOID};
    bool known = false;
    for (; rows[row].time < f->end; row++) {
        if (!known) v.known_row = row + 1;
        if (rules_is_jump(f->duel, &rows[row])) return v;
        double distance = pass_in_step(f, &rows[row]);
        if (distance < closest) {
            /* A nearer pass reopens a miss, but a hit stands from its first touch. */
            if (closest > reach) v.known_row = row + 1;
            closest = distance;
            v.pass_row = row + 1;
            known = closest <= reach;
        } else if (closest < AIM_HUGE && distance >= closest + clearly_past * radius) {
            known = true;
        }
    }
    return conclude(f->duel, v, closest);
}

verdict referee_judge(const rules *duel, const trace *recording, size_t row, const aim_shot *shot) {
    const trace_row *now = &recording->rows[row];
    flight f = {duel, shot, now->time + duel->weapon.windup, 0};
    f.end = f.launch + duel->life;
    /* No later shot is scored either, so to say so at once gives nothing away. */
    if (f.end > recording->rows[recording->count - 1].time)
        return (verdict){.outcome = AIM_VOID, .known_row = row};
    if (f.end > now->time) return follow(&f, recording->rows, row);

    /* It is over before the clock moves, as a hitscan shot is. */
    aim_pass pass = aim_shot_pass(&duel->weapon, shot, 0, now->position, 1, now->position);
    return conclude(duel, (verdict){.pass_row = row, .known_row = row}, pass.distance);
}
