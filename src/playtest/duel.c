/* Plays a duel: shows a trace to the shooter row by row, fires, and logs each shot. */
#include "playtest/duel.h"

#include <math.h>

#include "math/trig.h"
#include "math/vec.h"

/* A row that is this many seconds early counts as on time, so that rounding cannot skip it. */
static const double time_slack = 1e-9;

/* A duel in play. */
typedef struct duel_run {
    const duel_setup *duel;
    const trace *movement;
    solo_world *solo;
    shot_log *log;
    bool explains_holds;
    size_t row;         /* The row that the world is at. */
    size_t stretch_end; /* The last row before the next jump, or else the trace's last. */
    bool jumped;        /* The step to this row was a jump. */
    size_t volleys;     /* How many have been fired or skipped, when the duel has the trigger. */
    aim_weapon flown;   /* The duel's weapon, with the duel's `life` as its lifetime. */
    hash_table scored;  /* From the id of a shot that is to be scored, to its index in the log. */
} duel_run;

static const trace_row *present_row(const duel_run *run) {
    return &run->movement->rows[run->row];
}

/* ---- Logging the shots, and the outcomes that the world gives them ---- */

/* A shot is not scored if a jump or the end of the trace falls within its life, even after it has
 * hit. Otherwise only the quick hits near a jump would count, and the slow misses would not. */
static void log_shot(duel_run *run, const aim_shot *aim, int pellet, const char *reason) {
    run_shot *shot = shot_log_add(run->log, present_row(run)->time, aim, reason);
    if (!shot) {
        fail(&run->solo->own_error, "out of memory");
        return;
    }
    shot->pellet = pellet;
    if (!aim->fire) return;
    aim_shot_rehearse(run->solo->world, &(aim_rehearsal){*aim, .weapon = &run->flown});
    shot->launch += run->duel->weapon.windup;
    if (shot->launch + run->duel->life > run->movement->rows[run->stretch_end].time) {
        shot_void(shot, shot->time);
    } else if (!hash_put(&run->scored, aim->id, run->log->count - 1)) {
        fail(&run->solo->own_error, "out of memory");
    }
}

/* The world stops a shot at its first touch, so its closest pass is sought on from there. */
static aim_pass pass_beyond_touch(const duel_run *run, const run_shot *shot, aim_pass so_far) {
    const trace_row *rows = run->movement->rows;
    aim_verdict verdict = {.closest = so_far, .passed = run->flown.hitscan};
    for (size_t row = run->row; row <= run->stretch_end && !verdict.passed; row++) {
        aim_body_step step = {rows[row - 1].time - shot->launch,
                              rows[row].time - shot->launch,
                              rows[row - 1].position,
                              rows[row].position,
                              run->duel->radius,
                              run->duel->max_speed,
                              .height = run->duel->height};
        verdict = aim_shot_judge(&run->flown, &shot->aim, &step, &verdict);
    }
    return verdict.closest;
}

static void hear_ending(void *user, const aim_ending *ending) {
    const duel_run *run = ((const solo_world *)user)->player;
    uint32_t index = run ? hash_get(&run->scored, ending->id) : NOWHERE;
    if (index == NOWHERE) return;
    run_shot *shot = &run->log->items[index];
    shot_end(shot, present_row(run)->time, ending);
    aim_pass pass =
        ending->direct ? pass_beyond_touch(run, shot, ending->closest) : ending->closest;
    const trace_row *rows = run->movement->rows;
    size_t row = run->row;
    while (row > 0 && rows[row - 1].time - shot->launch >= pass.time) row--;
    while (row < run->stretch_end && rows[row].time - shot->launch < pass.time) row++;
    shot->pass.radii = pass.distance / run->duel->radius;
    shot->pass.target_at = rows[row].position;
}

/* ---- What every duel does at a row ---- */

static bool has_failed(const duel_run *run) {
    return solo_world_error(run->solo).text != NULL;
}

static double round_to(double value, double step) {
    double rounded = step > 0 ? round(value / step) * step : value;
    return isfinite(rounded) ? rounded : value;
}

/* Jumps are found on the true path, not the rounded one, so the shooter and the referee agree. */
static void find_jumps(duel_run *run) {
    run->jumped = run->row > run->stretch_end;
    if (run->row > 0 && !run->jumped) return;
    run->stretch_end = run->row;
    while (run->stretch_end + 1 < run->movement->count &&
           !duel_is_jump(run->duel, run->movement, run->stretch_end))
        run->stretch_end++;
}

/* The shots fly before the shooter's turn, so that its script has heard what came of them. */
static void begin_row(duel_run *run) {
    const solo_world *solo = run->solo;
    double step = run->duel->round;
    aim_vec3 at = present_row(run)->position;
    find_jumps(run);
    aim_world_tick(solo->world, present_row(run)->time);
    if (run->jumped) aim_target_jump(solo->world, solo->target);
    aim_target_observe(solo->world, solo->target,
                       ak_vec(round_to(at.x, step), round_to(at.y, step), round_to(at.z, step)));
    aim_target_place(solo->world, solo->target, at);
    aim_world_fly(solo->world);
}

/* A hitscan shot is over before the clock moves. */
static void end_instant_shots(const duel_run *run) {
    if (run->flown.hitscan) aim_world_fly(run->solo->world);
}

/* The shooter's nth place round the target, counting from 1. Each place is a golden angle on from
 * the last, which spreads any run of places evenly round the ring. */
static aim_vec3 place_on_ring(const duel_run *run, size_t number) {
    ak_angle bearing = ak_sincos((double)number * AK_PI * (3 - sqrt(5)));
    aim_vec3 centre = present_row(run)->position;
    return ak_vec(centre.x + run->duel->distance * bearing.cos,
                  centre.y + run->duel->distance * bearing.sin, centre.z);
}

/* How many seconds ago the next volley was due. It is negative until then. */
static double lateness(const duel_run *run) {
    double due = run->movement->rows[0].time + (double)(run->volleys + 1) * run->duel->interval;
    return present_row(run)->time - due;
}

/* ---- A script with no attack: the duel fires a volley at each interval ---- */

static bool volley_is_due(const duel_run *run) {
    return lateness(run) >= -time_slack &&
           (double)run->volleys < duel_most_volleys(run->duel, run->movement);
}

static void skip_volleys_in_gap(duel_run *run) {
    if (run->row == 0 || !duel_is_gap(run->movement, run->row - 1)) return;
    while (volley_is_due(run) && lateness(run) > time_slack) run->volleys++;
}

static void fire_volley(duel_run *run) {
    const solo_world *solo = run->solo;
    aim_explanation why;
    why.reason[0] = '\0';
    aim_pose pose = {.position = place_on_ring(run, ++run->volleys),
                     .pellets = run->duel->pellets,
                     .explain = run->explains_holds ? &why : NULL};
    for (pose.pellet = 1; pose.pellet <= pose.pellets; pose.pellet++) {
        aim_shot shot = aim_shooter_fire(solo->world, solo->shooter, solo->target, pose);
        log_shot(run, &shot, pose.pellet, shot.fire ? "" : why.reason);
    }
}

static void play_volleys(duel_run *run) {
    for (; run->row < run->movement->count && !has_failed(run); run->row++) {
        begin_row(run);
        skip_volleys_in_gap(run);
        while (volley_is_due(run) && !has_failed(run)) {
            fire_volley(run);
            end_instant_shots(run);
        }
    }
}

/* ---- A script with an attack: the script fires, from a new place for each attack ---- */

/* The times of the attack that is in progress. Each is -AIM_HUGE if there is no attack. */
typedef struct attack_times {
    double start, last_volley, end;
} attack_times;

typedef struct attacker {
    aim_vec3 place;
    size_t places;       /* How many places on the ring the shooter has had. */
    double acted_at;     /* The time of the last row at which the shooter acted. */
    bool locked;         /* The shooter's aim was locked after that row. */
    bool has_used_place; /* A volley has been listed there, or the target has jumped from it. */
    bool must_move;      /* The present attack began at the place of the attack before it. */
    bool aims_at_once;   /* The latest attack opens with a volley or a lock, and no delay. */
} attacker;

static attack_times read_attack(attacker *shooter, const solo_world *solo) {
    /* A script may list 1,024 steps. The library adds one more, a rest, if the attack would
     * otherwise take no time. */
    enum { MOST_STEPS = 1025 };
    aim_step steps[MOST_STEPS];
    int count = aim_shooter_steps(solo->world, solo->shooter, steps, MOST_STEPS);
    attack_times attack = {-AIM_HUGE, -AIM_HUGE, -AIM_HUGE};
    for (int i = 0; i < count && i < MOST_STEPS; i++) {
        if (steps[i].kind == AIM_STEP_FIRE) attack.last_volley = steps[i].end;
        attack.end = steps[i].end;
    }
    if (count == 0) return attack;
    attack.start = steps[0].start;
    shooter->aims_at_once = steps[0].kind == AIM_STEP_FIRE || steps[0].kind == AIM_STEP_LOCK;
    return attack;
}

/* One call of aim_shooter_act can both end an attack and begin the next. If that call will also
 * fire the old attack's last volley, the shooter moves a row later, unless the new attack aims at
 * once. An attack that only waits counts as the start of the next, so no move comes after it. */
static bool moves_now(const attacker *shooter, attack_times attack, double now) {
    if (shooter->places == 0 || shooter->must_move) return true;
    if (!shooter->has_used_place || attack.end > now + time_slack) return false;
    return shooter->aims_at_once || attack.last_volley <= shooter->acted_at + time_slack;
}

static aim_action move_and_act(const duel_run *run, attacker *shooter) {
    const solo_world *solo = run->solo;
    attack_times attack = read_attack(shooter, solo);
    shooter->has_used_place |= attack.last_volley > -AIM_HUGE || run->jumped;
    bool moves = moves_now(shooter, attack, present_row(run)->time);
    if (moves) shooter->place = place_on_ring(run, ++shooter->places);
    aim_action action =
        aim_shooter_act(solo->world, solo->shooter, (aim_pose){.position = shooter->place});
    aim_step first;
    bool began = aim_shooter_steps(solo->world, solo->shooter, &first, 1) > 0 &&
                 first.start > attack.start + time_slack;
    shooter->locked = action.phase == AIM_LOCKED;
    shooter->must_move = began && !moves && shooter->has_used_place && !shooter->locked;
    /* The volley of an attack that begins and ends within this call is never seen in a list. */
    shooter->has_used_place = !moves && (shooter->has_used_place || action.count > 0);
    shooter->acted_at = present_row(run)->time;
    return action;
}

/* A locked volley keeps its directions, but the library launches it from the latest pose. If the
 * shooter has just moved on, that volley is put back to the place from which it was aimed. */
static void play_attack_row(duel_run *run, attacker *shooter) {
    const attacker before = *shooter;
    aim_action action = move_and_act(run, shooter);
    aim_vec3 back = ak_sub(before.place, shooter->place);
    for (int i = 0, pellet = 0; i < action.count; i++) {
        aim_shot shot = action.shots[i];
        if (before.locked && shot.index == action.shots[0].index) {
            shot.origin = ak_add(shot.origin, back);
            shot.point = ak_add(shot.point, back);
        }
        pellet = i > 0 && shot.index == action.shots[i - 1].index ? pellet + 1 : 1;
        log_shot(run, &shot, pellet, "");
    }
    for (int i = 0; i < action.held_count; i++) {
        aim_shot held = held_as_shot(&action.held[i]);
        log_shot(run, &held, 0, action.held[i].reason);
    }
}

/* How much an attack fires cannot be known beforehand. So once there are enough shots to go by,
 * their rate so far is projected over the whole trace and held against the duel's limits. */
static bool attacks_fit(const duel_run *run) {
    enum { ENOUGH_SHOTS = 20000 };
    double played = present_row(run)->time - run->movement->rows[0].time;
    if (run->log->count < ENOUGH_SHOTS || played == 0) return true;
    double shots = run->log->count / (played / trace_seconds(run->movement));
    message_text why;
    return duel_shots_fit(run->duel, run->movement, shots, "raise the attack's waits", &why) ||
           fail(&run->solo->own_error, "the attack fires too much for this trace: %s", why.text);
}

/* The first attack begins when a first volley would, so that the target has been seen to move. A
 * jump interrupts the attack, because the shooter's place is then no longer on the ring. */
static void play_attacks(duel_run *run) {
    attacker shooter = {0};
    for (; run->row < run->movement->count && !has_failed(run); run->row++) {
        begin_row(run);
        if (lateness(run) < -time_slack) continue;
        if (run->jumped) aim_shooter_interrupt(run->solo->world, run->solo->shooter);
        play_attack_row(run, &shooter);
        if (attacks_fit(run)) end_instant_shots(run);
    }
}

/* ---- The whole duel ---- */

/* The most seconds between two rows, not counting gaps. */
static double longest_step(const trace *movement) {
    double longest = 0;
    for (size_t row = 0; row + 1 < movement->count; row++) {
        if (!duel_is_gap(movement, row))
            longest = fmax(longest, movement->rows[row + 1].time - movement->rows[row].time);
    }
    return longest;
}

void duel_equip(const duel_setup *duel, const trace *movement, solo_world_def *def) {
    def->catch_up = longest_step(movement) + time_slack;
    def->world.flies_shots = true;
    def->world.shot_ended = hear_ending;
    def->weapon = duel->weapon;
    def->weapon.interval = duel->interval;
    def->weapon.pellets = duel->pellets;
    def->target.radius = duel->radius;
    def->target.max_speed = duel->max_speed;
    def->target.teleport_speed = AIM_HUGE; /* The duel itself tells the world of each jump. */
    def->target.flies = duel->flies;
    def->target.flat = duel->flat;
    def->target.height = duel->height;
}

bool duel_play(const duel_setup *duel, const trace *movement, solo_world *solo, bool explains_holds,
               shot_log *log) {
    duel_setup setup = *duel;
    duel_run run = {
        &setup, movement, solo, log, .explains_holds = explains_holds, .flown = duel->weapon};
    if (duel->life > 0) run.flown.lifetime = duel->life;
    solo->player = &run;
    if (aim_behaviour_has(solo->world, solo->behaviour, AIM_METHOD_ATTACK)) {
        setup.weapon.windup = 0; /* aim_shooter_act waits out the wind-up before it gives a shot. */
        play_attacks(&run);
    } else {
        play_volleys(&run);
    }
    solo->player = NULL;
    shot_log_void_open(log, 0, movement->rows[movement->count - 1].time);
    hash_free(&run.scored);
    return !has_failed(&run);
}
