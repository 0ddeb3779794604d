/* Takes one shot of the duel along the true path, for the library's referee to judge. */
#include "playtest/duel/follow.h"

typedef struct flight {
    const duel_setup *duel;
    const aim_shot *shot;
    aim_weapon weapon; /* With the duel's life as its lifetime. */
    aim_verdict verdict;
    shot_fate fate;
} flight;

/* A hit is known at its first touch, but is followed until it has passed, for its closest. */
static void judge_step(flight *f, aim_body_step step, size_t end_row) {
    step.radius = f->duel->radius;
    step.height = f->duel->height;
    step.max_speed = f->duel->max_speed;
    aim_verdict before = f->verdict;
    f->verdict = aim_shot_judge(&f->weapon, f->shot, &step, &before);
    if (!before.hit) f->fate.known_row = end_row;
    if (f->verdict.closest.distance < before.closest.distance) f->fate.pass_row = end_row;
    f->fate.outcome = f->verdict.hit ? AIM_HIT : AIM_MISS;
    f->fate.pass = f->verdict.closest.distance / f->duel->radius;
    f->fate.gap = f->verdict.gap;
}

shot_fate follow_shot(const duel_setup *duel, const trace *movement, size_t row,
                      const aim_shot *shot) {
    const trace_row *rows = movement->rows;
    double launch = rows[row].time + duel->weapon.windup, end = launch + duel->life;
    /* No later shot is scored either, so to say so at once gives nothing away. */
    if (end > rows[movement->count - 1].time)
        return (shot_fate){.outcome = AIM_VOID, .known_row = row};

    flight f = {duel, shot, duel->weapon, .verdict.closest.distance = AIM_HUGE};
    if (duel->life > 0) f.weapon.lifetime = duel->life;
    /* It may be over before the clock moves, as a hitscan shot is. */
    if (end <= rows[row].time)
        judge_step(&f, (aim_body_step){.t1 = 1, .p0 = rows[row].position, .p1 = rows[row].position},
                   row);
    for (; rows[row].time < end; row++) {
        const trace_row *from = &rows[row], *to = from + 1;
        bool known = f.verdict.hit || f.verdict.passed;
        if (duel_is_jump(duel, movement, row))
            return (shot_fate){.outcome = AIM_VOID,
                               .known_row = known ? f.fate.known_row : row + 1};
        if (f.verdict.passed) continue;
        aim_body_step step = {.t0 = from->time - launch,
                              .t1 = to->time - launch,
                              .p0 = from->position,
                              .p1 = to->position};
        judge_step(&f, step, row + 1);
    }
    return f.fate;
}
