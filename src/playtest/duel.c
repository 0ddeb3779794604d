/* Plays a duel: shows a trace to the shooter row by row, fires, and logs each shot. */
#include "playtest/duel.h"

#include <math.h>
#include <stdlib.h>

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
    size_t stretch_end; /* The last row before the next teleport, or else the trace's last. */
    bool teleported;    /* The step to this row was a teleport. */
    size_t volleys;     /* How many have been fired or skipped, when the duel has the trigger. */
    uint64_t beam;      /* The id of the latest beam. */
    early_endings early;
    bool steers; /* Some shot has steered, so the ways of the shots in the air are followed. */
    bool has_instant_shots; /* A hitscan shot has been fired since the shots last flew. */
    hash_table scored; /* From the id of a shot that is to be scored, to its index in the log. */
} duel_run;

static const trace_row *present_row(const duel_run *run) {
    return &run->movement->rows[run->row];
}

/* ---- Logging the shots, and the outcomes that the world gives them ---- */

static bool needs_memory(const duel_run *run, bool has_memory) {
    return has_memory || fail(&run->solo->own_error, "out of memory");
}

/* The world stops a shot at its first touch, so its closest pass is sought on from there. A shot
 * that steers is taken to fly straight on from its last leg. */
static aim_pass pass_beyond_touch(const duel_run *run, const run_shot *shot, aim_pass so_far) {
    const trace_row *rows = run->movement->rows;
    way_leg path = {*shot->weapon, shot->aim, shot->launch};
    path.weapon.lifetime = duel_life_of(run->duel, shot->weapon, &shot->aim);
    if (shot->way.count > 1) path = shot_leg(shot, shot->way.count - 1);
    so_far.time -= path.launch - shot->launch;
    aim_verdict verdict = {.closest = so_far, .passed = path.weapon.hitscan || shot_is_beam(shot)};
    for (size_t row = run->row; row <= run->stretch_end && !verdict.passed; row++) {
        aim_body_step step = {rows[row - 1].time - path.launch,
                              rows[row].time - path.launch,
                              rows[row - 1].position,
                              rows[row].position,
                              run->duel->radius,
                              run->duel->max_speed,
                              .height = run->duel->height};
        verdict = aim_shot_judge(&path.weapon, &path.aim, &step, &verdict);
    }
    verdict.closest.time += path.launch - shot->launch;
    return verdict.closest;
}

/* A beam that a teleport cuts short is not scored, whether or not it has hit. */
static void end_shot(const duel_run *run, run_shot *shot, const aim_ending *ending) {
    if (shot_is_beam(shot) && run->teleported) {
        shot_void(shot, present_row(run)->time);
        return;
    }
    shot_end(shot, present_row(run)->time, ending);
    aim_pass pass =
        ending->direct ? pass_beyond_touch(run, shot, ending->closest) : ending->closest;
    const trace_row *rows = run->movement->rows;
    size_t row = run->row;
    while (row > 0 && rows[row - 1].time - shot->launch >= pass.time) row--;
    while (row < run->stretch_end && rows[row].time - shot->launch < pass.time) row++;
    shot->pass.radii = pass.distance / run->duel->radius;
    shot->pass.target_at = rows[row].position;
    free(shot->way.items); /* Nothing draws a duel's shots, and there may be millions. */
    shot->way.array = (ak_array){0};
}

/* Has the world fly the shot for only as long as it can hit, and returns those seconds. A shot that
 * splits lives until it does, and its children are given their own lives. */
static double limit_life(duel_run *run, const run_shot *shot) {
    aim_weapon flown = *shot->weapon;
    double life = duel_life_of(run->duel, &flown, &shot->aim);
    if (shot_is_beam(shot)) return 0;
    if (early_ending_of(&run->early, shot->aim.id)) return life;
    if (life > 0 && !(shot->aim.kind & AIM_SHOT_SPLITS)) flown.lifetime = life;
    aim_shot_rehearse(run->solo->world, &(aim_rehearsal){shot->aim, .weapon = &flown});
    run->has_instant_shots |= flown.hitscan;
    run->steers |= shot_has_way(shot);
    return life;
}

/* What makes a shot, since that decides which parts of its weapon apply. */
typedef enum shot_source { BY_FIRE, BY_ACT, BY_SPLIT } shot_source;

/* A shot is not scored if a teleport or the end of the trace falls within its life, even after it
 * has hit. Otherwise only the quick hits near a teleport would count, and the slow misses would
 * not. */
static void log_shot(duel_run *run, const aim_shot *aim, shot_source source, int pellet,
                     const char *reason) {
    run_shot *shot = shot_log_add(run->log, present_row(run)->time, aim, reason);
    if (!needs_memory(run, shot)) return;
    shot->pellet = pellet;
    if (!aim->fire) return;
    aim_weapon weapon = aim_shooter_weapon(run->solo->world, run->solo->shooter, aim->tag);
    if (source == BY_SPLIT) weapon.muzzle = weapon.muzzle_left = weapon.muzzle_up = 0;
    if (source == BY_FIRE) shot->launch += weapon.windup;
    if (!needs_memory(run, shot_set_weapon(run->log, shot, &weapon))) return;
    const aim_ending *early = early_ending_of(&run->early, aim->id);
    if (shot->launch + limit_life(run, shot) > run->movement->rows[run->stretch_end].time) {
        shot_void(shot, shot->time);
    } else if (early) {
        end_shot(run, shot, early);
    } else {
        needs_memory(run, hash_put(&run->scored, aim->id, run->log->count - 1));
    }
}

static void hear_ending(void *user, const aim_ending *ending) {
    duel_run *run = ((const solo_world *)user)->player;
    if (!run) return;
    uint32_t index = hash_get(&run->scored, ending->id);
    if (index == NOWHERE)
        needs_memory(run, early_endings_add(&run->early, ending));
    else
        end_shot(run, &run->log->items[index], ending);
}

static void log_beam(duel_run *run, const aim_shot *beam) {
    if (!beam || beam->id == run->beam) return;
    run->beam = beam->id;
    log_shot(run, beam, BY_ACT, 1, "");
}

static void fly_shots(duel_run *run) {
    aim_flights air = aim_world_fly(run->solo->world);
    run->has_instant_shots = false;
    for (int i = 0, pellet = 0; i < air.split_count; i++) {
        pellet = i > 0 && air.splits[i].parent == air.splits[i - 1].parent ? pellet + 1 : 1;
        log_shot(run, &air.splits[i].shot, BY_SPLIT, pellet, "");
    }
    for (int i = 0; run->steers && i < air.projectile_count; i++) {
        uint32_t index = hash_get(&run->scored, air.projectiles[i].id);
        if (index == NOWHERE || !shot_is_open(&run->log->items[index])) continue;
        way_point point = {present_row(run)->time, .at = air.projectiles[i].position};
        needs_memory(run, shot_add_to_way(&run->log->items[index], point));
    }
}

/* ---- What every duel does at a row ---- */

static bool has_failed(const duel_run *run) {
    return solo_world_error(run->solo).text != NULL;
}

static double round_to(double value, double step) {
    double rounded = step > 0 ? round(value / step) * step : value;
    return isfinite(rounded) ? rounded : value;
}

/* Teleports are found on the true path, not the rounded one, so the shooter and the referee agree.
 */
static void find_teleports(duel_run *run) {
    run->teleported = run->row > run->stretch_end;
    if (run->row > 0 && !run->teleported) return;
    run->stretch_end = run->row;
    while (run->stretch_end + 1 < run->movement->count &&
           !duel_is_teleport(run->duel, run->movement, run->stretch_end))
        run->stretch_end++;
}

/* The shots fly before the shooter's turn, so that its script has heard what came of them. */
static void begin_row(duel_run *run) {
    const solo_world *solo = run->solo;
    double step = run->duel->round;
    aim_vec3 at = present_row(run)->position;
    find_teleports(run);
    early_endings_free(&run->early);
    aim_world_tick(solo->world, present_row(run)->time);
    if (run->teleported) aim_target_jump(solo->world, solo->target);
    aim_target_observe(solo->world, solo->target,
                       ak_vec(round_to(at.x, step), round_to(at.y, step), round_to(at.z, step)));
    aim_target_place(solo->world, solo->target, at);
    fly_shots(run);
}

/* A hitscan shot is over before the clock moves. */
static void end_instant_shots(duel_run *run) {
    if (run->has_instant_shots) fly_shots(run);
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

/* How much a script attacks or splits cannot be known beforehand. So once there are enough shots to
 * go by, their rate so far is projected over the whole trace and held against the duel's limits. */
static void check_shots_fit(const duel_run *run) {
    enum { ENOUGH_SHOTS = 20000 };
    double played = present_row(run)->time - run->movement->rows[0].time;
    if (run->log->count < ENOUGH_SHOTS || played == 0) return;
    double shots = run->log->count / (played / trace_seconds(run->movement));
    message_text why;
    if (!duel_shots_fit(run->duel, run->movement, shots, "raise the attack's waits", &why))
        fail(&run->solo->own_error, "the attack fires too much for this trace: %s", why.text);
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
        log_shot(run, &shot, BY_FIRE, pose.pellet, shot.fire ? "" : why.reason);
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
        check_shots_fit(run);
    }
}

/* ---- A script with an attack: the script fires, from a new place for each attack ---- */

/* The times of the attack that is in progress. Each is -AIM_HUGE if there is no attack. */
typedef struct attack_times {
    double start, last_volley, end;
} attack_times;

typedef struct attacker {
    aim_vec3 place, forward;
    size_t places;       /* How many places on the ring the shooter has had. */
    double acted_at;     /* The time of the last row at which the shooter acted. */
    bool locked;         /* The shooter's aim was locked after that row. */
    bool has_used_place; /* A volley has been listed there, or the target has teleported from it. */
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
        if (steps[i].kind == AIM_STEP_FIRE || steps[i].kind == AIM_STEP_BEAM)
            attack.last_volley = steps[i].end;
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

/* The mount turns by as much as the line to the target does. So a slow barrel has only the target's
 * own motion to follow, as it would if the shooter had stayed. */
static void move_on(const duel_run *run, attacker *shooter) {
    aim_vec3 target = present_row(run)->position, up = ak_vec(0, 0, 1);
    aim_vec3 mount = shooter->places > 0 ? shooter->forward : ak_vec(1, 0, 0), before = mount;
    if (shooter->places > 0 && !run->teleported)
        before = ak_unit_or(ak_across(ak_sub(target, shooter->place), up), mount);
    shooter->place = place_on_ring(run, ++shooter->places);
    aim_vec3 line = ak_unit_or(ak_sub(target, shooter->place), before);
    shooter->forward = ak_along(ak_scale(line, ak_dot(before, mount)), ak_cross(up, line),
                                ak_cross(before, mount).z);
}

static aim_action move_and_act(const duel_run *run, attacker *shooter) {
    const solo_world *solo = run->solo;
    attack_times attack = read_attack(shooter, solo);
    shooter->has_used_place |= attack.last_volley > -AIM_HUGE || run->teleported;
    bool moves = moves_now(shooter, attack, present_row(run)->time);
    if (moves) move_on(run, shooter);
    aim_action action = aim_shooter_act(solo->world, solo->shooter,
                                        (aim_pose){shooter->place, .forward = shooter->forward});
    /* An attack that waits for its barrel to line up starts later too, but is not a new one. */
    bool is_put_off = action.phase == AIM_TRACKING && action.count + action.held_count == 0 &&
                      attack.end > present_row(run)->time + time_slack;
    aim_step first;
    bool began = !is_put_off && aim_shooter_steps(solo->world, solo->shooter, &first, 1) > 0 &&
                 first.start > attack.start + time_slack;
    shooter->locked = action.phase == AIM_LOCKED;
    shooter->must_move = began && !moves && shooter->has_used_place && !shooter->locked;
    /* The volley of an attack that begins and ends within this call is never seen in a list. */
    shooter->has_used_place =
        !moves && (shooter->has_used_place || action.count > 0 || action.beam);
    shooter->acted_at = present_row(run)->time;
    return action;
}

/* A locked volley keeps its directions, but the library launches it from the latest pose. If the
 * shooter has just moved on, that volley is put back to the place from which it was aimed. */
static void play_attack_row(duel_run *run, attacker *shooter) {
    const attacker before = *shooter;
    aim_action action = move_and_act(run, shooter);
    aim_vec3 back = ak_sub(before.place, shooter->place);
    log_beam(run, action.beam);
    for (int i = 0, pellet = 0; i < action.count; i++) {
        aim_shot shot = action.shots[i];
        if (before.locked && shot.index == action.shots[0].index) {
            shot.origin = ak_add(shot.origin, back);
            shot.point = ak_add(shot.point, back);
        }
        pellet = i > 0 && shot.index == action.shots[i - 1].index ? pellet + 1 : 1;
        log_shot(run, &shot, BY_ACT, pellet, "");
    }
    for (int i = 0; i < action.held_count; i++) {
        aim_shot held = held_as_shot(&action.held[i]);
        log_shot(run, &held, BY_ACT, 0, action.held[i].reason);
    }
}

/* The first attack begins when a first volley would, so that the target has been seen to move. A
 * teleport interrupts the attack, because the shooter's place is then no longer on the ring. */
static void play_attacks(duel_run *run) {
    attacker shooter = {0};
    for (; run->row < run->movement->count && !has_failed(run); run->row++) {
        begin_row(run);
        if (lateness(run) < -time_slack) continue;
        if (run->teleported) aim_shooter_interrupt(run->solo->world, run->solo->shooter);
        play_attack_row(run, &shooter);
        end_instant_shots(run);
        check_shots_fit(run);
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
    /* Each shot is given its own life, so the world must not warn that the lifetime was not set. */
    if (duel->weapon.lifetime == aim_default_weapon().lifetime)
        def->weapon.lifetime = nextafter(duel->weapon.lifetime, AIM_HUGE);
    def->weapon.interval = duel->interval;
    def->weapon.pellets = duel->pellets;
    def->target.radius = duel->radius;
    def->target.max_speed = duel->max_speed;
    def->target.teleport_speed = AIM_HUGE; /* The duel itself tells the world of each teleport. */
    def->target.flies = duel->flies;
    def->target.flat = duel->flat;
    def->target.height = duel->height;
}

bool duel_play(const duel_setup *duel, const trace *movement, solo_world *solo, bool explains_holds,
               shot_log *log) {
    duel_run run = {duel, movement, solo, log, .explains_holds = explains_holds};
    solo->player = &run;
    if (aim_behaviour_has(solo->world, solo->behaviour, AIM_METHOD_ATTACK)) {
        play_attacks(&run);
    } else {
        play_volleys(&run);
    }
    solo->player = NULL;
    shot_log_void_open(log, 0, movement->rows[movement->count - 1].time);
    hash_free(&run.scored);
    early_endings_free(&run.early);
    return !has_failed(&run);
}
