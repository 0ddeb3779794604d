/* aimkit check: puts behaviours through made-up fights, to find mistakes before a player does. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/arguments.h"

/* ---- What all the fights share ---- */

/* These are Doom's proportions, in units and in units a second. The shooter is at the origin. */
enum { RADIUS = 16, RANGE = 400, RUN_SPEED = 300, JUMP_HEIGHT = 56, SHOT_SPEED = 700, BLAST = 128 };
enum { TICKS_PER_SECOND = 20, LIFETIME = 30 };

static void equip(solo_world_def *def, double target_speed) {
    def->weapon.speed = SHOT_SPEED;
    def->weapon.lifetime = LIFETIME;
    def->world.flies_shots = true;
    def->host_referees = true;
    def->target.radius = RADIUS;
    def->target.max_speed = target_speed;
}

static bool has_failed(const solo_world *solo) {
    return solo_world_error(solo).text != NULL;
}

/* Outcomes are made up, so that :ended() sees each kind wherever the script aims. They come in
 * turn: a direct hit, a hit by a blast, a body that takes no harm, and plain misses between. */
static void report_outcome(const solo_world *solo, uint64_t shot, size_t turn) {
    enum { DIRECT = 0, BY_BLAST = 3, HARMLESS = 5, KINDS = 6 };
    size_t kind = turn % KINDS;
    if (kind == BY_BLAST || kind == HARMLESS) {
        aim_shot_report_damage(solo->world, shot, kind == HARMLESS, kind == HARMLESS ? 0 : 0.5);
    } else {
        aim_shot_report(solo->world, shot, kind == DIRECT ? AIM_HIT : AIM_MISS, kind != DIRECT);
    }
}

/* Flies the shots, and gives most children of a split their outcomes at once. Of those that will
 * split again, a few with each tag fly on, so that every generation is aimed but none is large.
 * Returns how many shots were in the air. */
static int follow_splits(const solo_world *solo) {
    enum { FOLLOWED_PER_TAG = 2 };
    aim_flights air = aim_world_fly(solo->world);
    for (int i = 0, followed = 0; i < air.split_count; i++) {
        const aim_shot *shot = &air.splits[i].shot;
        if (i > 0 && strcmp(shot->tag, air.splits[i - 1].shot.tag) != 0) followed = 0;
        if (!(shot->kind & AIM_SHOT_SPLITS) || followed++ >= FOLLOWED_PER_TAG)
            report_outcome(solo, shot->id, (size_t)i);
    }
    return air.projectile_count;
}

/* Plays on from `now`, with the target standing at `at`, until the last shot has split. */
static void finish_splits(const solo_world *solo, aim_target target, aim_vec3 at, double now) {
    enum { GENERATIONS = 4 };
    for (int second = 1; second <= GENERATIONS * LIFETIME && !has_failed(solo); second++) {
        aim_world_tick(solo->world, now + second);
        aim_target_observe(solo->world, target, at);
        if (follow_splits(solo) == 0) return;
    }
}

/* Loads the same text again, so that :reloaded() runs and `self` is carried over. */
static void reload(const solo_world *solo, const char *path) {
    file_bytes text = file_read(path);
    if (text.data) aim_behaviour_replace(solo->world, solo->behaviour, text.data, text.size);
    bytes_free(&text);
}

/* ---- Target practice: check pulls the trigger, at a single target ---- */

typedef struct practice_target {
    const char *name; /* Completes "when firing at ...". */
    aim_motion motion;
    bool dodges;    /* It goes on to dash and jump. */
    bool has_floor; /* It stands on a floor, and the weapon has a blast. */
} practice_target;

static const practice_target practice_targets[] = {
    {"a still target", {.position = {RANGE, 0, 0}}, .has_floor = true},
    {"a running target",
     {.position = {RANGE, -RANGE, 0}, .velocity = {0, RUN_SPEED, 0}},
     .dodges = true},
    {"a circling target",
     {.position = {RANGE, 0, 0}, .velocity = {0, RUN_SPEED, 0}, .turn_rate = 3},
     .dodges = false},
    {"an unreachable target",
     {.position = {RANGE, 0, 0}, .velocity = {2 * SHOT_SPEED, 0, 0}},
     .dodges = false},
    {"a point-blank target", {.position = {0, 0, 0}}, .dodges = false},
};

/* A practice runs through what scripts branch on: single shots, then several pellets, then a target
 * out of sight, and a rest that is long enough to start a new engagement. A target that dodges
 * then dashes, and last jumps. Each FIRST_ constant is the volley at which that part begins. */
enum {
    TICKS_PER_VOLLEY = 5,
    FIRST_WITH_PELLETS = 25,
    FIRST_HIDDEN = 29,
    FIRST_RESTING = 37,
    FIRST_AFTER_REST = 61,
    FIRST_DASHING = 65,
    FIRST_JUMPING = 85,
    LAST_VOLLEY = 92,
    PELLETS = 3
};

static bool is_hidden(int volley) {
    return volley >= FIRST_HIDDEN && volley < FIRST_RESTING;
}

static double cast_at_floor(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    return from.z >= -RADIUS && to.z < -RADIUS ? (from.z + RADIUS) / (from.z - to.z) : 1;
}

/* No report can say that a wall stopped a shot, so the world referees one that is turned down. */
static void send_into_floor(const solo_world *solo, aim_shot shot) {
    aim_weapon plain = aim_default_weapon();
    plain.speed = SHOT_SPEED;
    shot.velocity = (aim_vec3){0, 0, -SHOT_SPEED};
    aim_shot_rehearse(solo->world, &(aim_rehearsal){shot, &plain, .afresh = true});
}

/* Each pellet is previewed before it is fired, since a script can tell the two apart. */
static void fire_volley(const solo_world *solo, const practice_target *target, int volley) {
    enum { VOLLEYS_PER_WALL = 7 };
    aim_pose pose = {.hidden = is_hidden(volley),
                     .pellets =
                         volley >= FIRST_WITH_PELLETS && volley < FIRST_HIDDEN ? PELLETS : 1};
    for (pose.pellet = 1; pose.pellet <= pose.pellets; pose.pellet++) {
        aim_shooter_aim(solo->world, solo->shooter, solo->target, pose);
        aim_shot shot = aim_shooter_fire(solo->world, solo->shooter, solo->target, pose);
        if (!shot.fire || shot.kind & AIM_SHOT_SPLITS) continue;
        if (target->has_floor && volley % VOLLEYS_PER_WALL == 0) {
            send_into_floor(solo, shot);
        } else {
            report_outcome(solo, shot.id, (size_t)volley);
        }
    }
}

/* A body that starts each second at a walk and ends it at full speed, which the tracker sees as a
 * dash, gets as far in these seconds as it would in the result at full speed. */
static double dashed(double seconds) {
    static const double walk_seconds = 0.6, walk_pace = 0.25; /* of full speed */
    double walked = floor(seconds) * walk_seconds + fmin(fmod(seconds, 1), walk_seconds);
    return seconds - (1 - walk_pace) * walked;
}

/* The target dashes from FIRST_DASHING on. From FIRST_JUMPING on, it also jumps once a second. */
static aim_vec3 position_at(const practice_target *target, double now) {
    static const double volley_seconds = (double)TICKS_PER_VOLLEY / TICKS_PER_SECOND;
    double dodging = fmax(now - FIRST_DASHING * volley_seconds, 0), part = fmod(dodging, 1);
    aim_vec3 at = aim_predict(&target->motion, now - dodging + dashed(dodging), 1, 1);
    if (now > FIRST_JUMPING * volley_seconds) at.z = 4 * JUMP_HEIGHT * part * (1 - part);
    return at;
}

/* Returns false at the first error. */
static bool play_practice(const solo_world *solo, const practice_target *target, const char *path) {
    int last = target->dodges ? LAST_VOLLEY : FIRST_DASHING - 1;
    for (int tick = 0; tick <= last * TICKS_PER_VOLLEY; tick++) {
        int volley = tick / TICKS_PER_VOLLEY;
        double now = (double)tick / TICKS_PER_SECOND;
        aim_world_tick(solo->world, now);
        if (!is_hidden(volley))
            aim_target_observe(solo->world, solo->target, position_at(target, now));
        bool resting = volley == 0 || (volley >= FIRST_RESTING && volley < FIRST_AFTER_REST);
        if (tick % TICKS_PER_VOLLEY == 0 && !resting) fire_volley(solo, target, volley);
        follow_splits(solo);
        if (tick == FIRST_RESTING * TICKS_PER_VOLLEY && !has_failed(solo)) reload(solo, path);
        if (has_failed(solo)) return false;
    }
    double end = (double)last * TICKS_PER_VOLLEY / TICKS_PER_SECOND;
    finish_splits(solo, solo->target, position_at(target, end), end);
    return !has_failed(solo);
}

/* ---- The attack fight: the behaviour has the trigger, among two players and an ally ---- */

/* Seen from the origin, this wall hides a body at x = 400 whose y is from 200 to 800. */
enum { WALL_X = 200, WALL_FROM_Y = 100, WALL_TO_Y = 400, WALL_TOP = 64 };
enum { FIRST_PLAYER, SECOND_PLAYER, ALLY, BODY_COUNT };
enum { TICKS_PER_REPORT = 10, TICKS_PER_STUN = 27, MOST_UNREPORTED = 64 };
enum { MOST_SPLITTING = 4 }; /* Of one tick's shots, so many are left in the air to split. */

typedef enum stage_event {
    CARRY_ON,
    BUSY,
    STUNS,
    RELOAD,
    UNOBSERVED,
    DASHES,
    DESTROY_FIRST
} stage_event;

typedef struct stage {
    const char *name; /* Completes "when ...". */
    int seconds;
    stage_event event;
    double y[BODY_COUNT]; /* Where each body has walked to by the end of the stage. */
} stage;

/* Each body keeps its x, and walks along y. */
static const double body_x[BODY_COUNT] = {400, 450, 100};
static const double first_y[BODY_COUNT] = {-100, -700, 200};

static const stage stages[] = {
    {"attacking two players in the open", 8, CARRY_ON, {-700, 0, 200}},
    {"an ally walks into the line of fire", 2, CARRY_ON, {0, 0, 0}},
    {"an ally stands in the line of fire", 6, CARRY_ON, {0, 0, 0}},
    {"a player goes behind a wall", 6, CARRY_ON, {700, -300, -200}},
    {"both players go behind a wall", 3, CARRY_ON, {400, 400, -200}},
    {"both players stay behind a wall", 8, CARRY_ON, {400, 400, -200}},
    {"the players come out again", 4, CARRY_ON, {-300, -100, -200}},
    {"the shooter is busy", 4, BUSY, {100, -400, -200}},
    {"its attacks are interrupted", 6, STUNS, {-500, 100, -200}},
    {"attacking after a reload", 4, RELOAD, {0, -300, -200}},
    {"both players are lost", 6, UNOBSERVED, {-200, -600, -200}},
    {"the players are found again", 4, CARRY_ON, {0, -400, -200}},
    {"the players dash", 6, DASHES, {-1100, -1400, -200}},
    {"a player is destroyed", 6, DESTROY_FIRST, {0, 100, -200}},
};

/* How near the shooter has come to firing. Each value is nearer than the one before. */
typedef enum attack_progress {
    CHOSE_NO_ONE,
    LISTED_NO_VOLLEY,
    AIMED_NO_VOLLEY,
    HELD_EVERY_SHOT,
    FIRED_A_SHOT
} attack_progress;

typedef struct attack_fight {
    const solo_world *solo;
    aim_target bodies[BODY_COUNT];
    const double *from_y; /* Where each body was at the start of this stage. */
    int ticks;
    attack_progress *furthest;
    uint64_t unreported[MOST_UNREPORTED]; /* The ids of the shots that await an outcome. */
    size_t unreported_count, reported;
} attack_fight;

static double cast_at_wall(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    if ((from.x < WALL_X) == (to.x < WALL_X)) return 1;
    double share = (WALL_X - from.x) / (to.x - from.x);
    double y = from.y + share * (to.y - from.y), z = from.z + share * (to.z - from.z);
    return y >= WALL_FROM_Y && y <= WALL_TO_Y && z <= WALL_TOP ? share : 1;
}

/* Outcomes are reported some ticks late, so that target.incoming has shots to count. */
static void report_outcomes(attack_fight *fight) {
    for (size_t i = 0; i < fight->unreported_count; i++)
        report_outcome(fight->solo, fight->unreported[i], fight->reported++);
    fight->unreported_count = 0;
}

/* `share` is how much of the stage has passed, from 0 to 1. */
static void observe_bodies(const attack_fight *fight, const stage *now, double share) {
    if (now->event == DASHES) share = dashed(share * now->seconds) / dashed(now->seconds);
    for (int i = 0; i < BODY_COUNT; i++) {
        if (!fight->bodies[i].id || (now->event == UNOBSERVED && i != ALLY)) continue;
        aim_vec3 at = {body_x[i], fight->from_y[i] + share * (now->y[i] - fight->from_y[i]), 0};
        aim_target_observe(fight->solo->world, fight->bodies[i], at);
    }
}

static bool lists_a_volley(const solo_world *solo) {
    int count = aim_shooter_steps(solo->world, solo->shooter, NULL, 0);
    aim_step *steps = cli_allocate((size_t)count + 1, sizeof *steps);
    aim_shooter_steps(solo->world, solo->shooter, steps, count);
    bool found = false;
    for (int i = 0; i < count; i++)
        found |= steps[i].kind == AIM_STEP_FIRE || steps[i].kind == AIM_STEP_BEAM;
    free(steps);
    return found;
}

static attack_progress progress_of(const solo_world *solo, const aim_action *action) {
    if (action->count > 0 || action->beam) return FIRED_A_SHOT;
    if (action->held_count > 0) return HELD_EVERY_SHOT;
    if (action->phase == AIM_IDLE) return CHOSE_NO_ONE;
    return lists_a_volley(solo) ? AIMED_NO_VOLLEY : LISTED_NO_VOLLEY;
}

static void play_tick(attack_fight *fight, const stage *now, double share) {
    const solo_world *solo = fight->solo;
    aim_world_tick(solo->world, (double)++fight->ticks / TICKS_PER_SECOND);
    observe_bodies(fight, now, share);
    if (now->event == STUNS && fight->ticks % TICKS_PER_STUN == 0)
        aim_shooter_interrupt(solo->world, solo->shooter);
    aim_action action =
        aim_shooter_act(solo->world, solo->shooter, (aim_pose){.busy = now->event == BUSY});
    attack_progress progress =
        *fight->furthest == FIRED_A_SHOT ? FIRED_A_SHOT : progress_of(solo, &action);
    if (progress > *fight->furthest) *fight->furthest = progress;
    for (int i = 0; i < action.count; i++) {
        if (action.shots[i].kind & AIM_SHOT_SPLITS && i < MOST_SPLITTING) continue;
        if (fight->unreported_count == MOST_UNREPORTED) report_outcomes(fight);
        fight->unreported[fight->unreported_count++] = action.shots[i].id;
    }
    follow_splits(solo);
    if (fight->ticks % TICKS_PER_REPORT == 0) report_outcomes(fight);
}

static bool play_stage(attack_fight *fight, const stage *now, const char *path) {
    if (now->event == RELOAD) reload(fight->solo, path);
    if (now->event == DESTROY_FIRST) {
        aim_target_destroy(fight->solo->world, fight->bodies[FIRST_PLAYER]);
        fight->bodies[FIRST_PLAYER].id = 0;
    }
    int ticks = now->seconds * TICKS_PER_SECOND;
    for (int tick = 1; tick <= ticks && !has_failed(fight->solo); tick++)
        play_tick(fight, now, (double)tick / ticks);
    fight->from_y = now->y;
    return !has_failed(fight->solo);
}

/* Returns NULL if all went well, or else the name of the stage in which the first error came.
 * Raises *furthest to how near the shooter came to firing. */
static const char *play_attack_fight(const solo_world *solo, const solo_world_def *def,
                                     attack_progress *furthest) {
    attack_fight fight = {.solo = solo, .bodies = {solo->target}, .from_y = first_y};
    fight.furthest = furthest;
    fight.bodies[SECOND_PLAYER] = solo_world_add_target(solo, def, def->target.team);
    fight.bodies[ALLY] = solo_world_add_target(solo, def, aim_default_shooter_def().team);
    aim_target_face(solo->world, fight.bodies[FIRST_PLAYER], (aim_vec3){-1, 1, 0});
    for (const stage *now = stages; now < stages + COUNT_OF(stages); now++)
        if (!play_stage(&fight, now, def->path)) return now->name;
    return NULL;
}

/* ---- Checking a file, with each value of its params ---- */

enum { MAX_ERRORS = 10 }; /* More errors than this, for one file, would be noise. */

typedef struct error_place {
    char *file; /* "" if the error is not in a script. */
    int line;
} error_place;

typedef struct file_check {
    const command_line *call;
    warning_log *log;
    const char *path;
    error_place shown[MAX_ERRORS];
    size_t errors, fights; /* How many errors have been shown, and how many fights played. */
    bool warned;
    bool acts;                /* The behaviour has an attack or a choose. */
    attack_progress furthest; /* The nearest to firing in any of the attack fights. */
    cli_exit result;
} file_check;

/* A faulty line fails in many fights, often with different numbers in its message, so errors are
 * told apart by their file and line. */
static bool is_new(file_check *job, aim_message error) {
    const char *file = error.file ? error.file : "";
    if (job->errors == MAX_ERRORS) return false;
    for (const error_place *place = job->shown; place < job->shown + job->errors; place++)
        if (place->line == error.line && strcmp(place->file, file) == 0) return false;
    job->shown[job->errors++] = (error_place){cli_need(print_new("%s", file)), error.line};
    return true;
}

/* Closes a fight's world. `failed_when` is NULL if the fight was played to the end. */
static void end_fight(file_check *job, solo_world *solo, const solo_world_def *def,
                      const char *failed_when) {
    if (!failed_when) {
        warnings_clear_world(job->log, solo);
    } else if (is_new(job, solo_world_error(solo))) {
        job->result = complain_of_world(solo);
        fprintf(stderr, "  note: when %s", failed_when);
        if (def->preset && *def->preset) fprintf(stderr, ", with the preset %s", def->preset);
        if (def->trial) fprintf(stderr, ", with %s=%s", def->trial->name, def->trial->text);
        fputc('\n', stderr);
    }
    solo_world_close(solo);
    job->fights++;
}

static void run_practice(file_check *job, const practice_target *target, solo_world_def def) {
    equip(&def, fmax(RUN_SPEED, target->motion.velocity.x));
    if (target->has_floor) {
        def.world.ray_cast = cast_at_floor;
        def.weapon.blast = BLAST;
    }
    solo_world solo;
    bool sound =
        warnings_open_world(job->log, &solo, def) && play_practice(&solo, target, job->path);
    short_text when = formatted("firing at %s", target->name);
    end_fight(job, &solo, &def, sound ? NULL : when.text);
}

static void run_attack_fight(file_check *job, solo_world_def def) {
    equip(&def, 400); /* The fastest walk in any stage is 350 units a second. */
    def.world.ray_cast = cast_at_wall;
    solo_world solo;
    bool opened = warnings_open_world(job->log, &solo, def);
    end_fight(job, &solo, &def,
              opened ? play_attack_fight(&solo, &def, &job->furthest) : "starting");
}

/* Plays every fight with one preset and at most one overridden param. Either may be NULL. */
static void run_fights(file_check *job, const char *preset, const setting *trial) {
    solo_world_def def = command_line_world(job->call, job->path);
    def.preset = preset;
    def.trial = trial;
    for (size_t i = 0; i < COUNT_OF(practice_targets); i++)
        run_practice(job, &practice_targets[i], def);
    if (job->acts) run_attack_fight(job, def);
}

static void try_value(file_check *job, const char *name, double value, const char *text) {
    setting trial = setting_of_param(name, value, text);
    run_fights(job, job->call->preset, &trial);
}

static void try_limit(file_check *job, const aim_any_param *param, double limit) {
    if (fabs(limit) >= AIM_HUGE || limit == param->value) return;
    try_value(job, param->name, limit, formatted("%g", limit).text);
}

static void try_param(file_check *job, const aim_any_param *param) {
    if (param->kind == AIM_NUMBER) {
        try_limit(job, param, param->min);
        try_limit(job, param, param->max);
    }
    if (param->kind == AIM_BOOLEAN)
        try_value(job, param->name, 1 - param->value, param->value == 0 ? "true" : "false");
    for (int i = 0; i < param->choice_count; i++)
        if (strcmp(param->choices[i], param->string) != 0)
            try_value(job, param->name, NAN, param->choices[i]);
}

static void try_params(file_check *job, const solo_world *loaded) {
    job->acts = aim_behaviour_has(loaded->world, loaded->behaviour, AIM_METHOD_ATTACK) ||
                aim_behaviour_has(loaded->world, loaded->behaviour, AIM_METHOD_CHOOSE);
    run_fights(job, job->call->preset, NULL);
    for (size_t i = 0; i < loaded->param_count; i++)
        if (!settings_find(&job->call->settings, SET_PARAM, loaded->params[i].name))
            try_param(job, &loaded->params[i]);
    if (job->call->preset) return;
    const char **presets = list_presets(loaded->world, loaded->behaviour);
    for (const char **name = presets; *name; name++) run_fights(job, *name, NULL);
    free((void *)presets);
}

static void warn_if_silent(const file_check *job) {
    static const char *const causes[] = {
        [CHOSE_NO_ONE] = "'choose' ruled out every target; it must return a score, not nil",
        [LISTED_NO_VOLLEY] = "'attack' listed no gun:fire() or gun:beam()",
        [AIMED_NO_VOLLEY] = "no volley that 'attack' listed came due",
        [HELD_EVERY_SHOT] = "'aim' held or cancelled every shot"};
    if (!job->acts || job->result != CLI_OK || job->furthest == FIRED_A_SHOT) return;
    char *text = cli_need(print_new("%s: warning: it never fired when it had the trigger, since %s",
                                    job->path, causes[job->furthest]));
    warnings_add(job->log, text);
    free(text);
}

static void check_file(file_check *job) {
    size_t heard = job->log->heard;
    solo_world_def def = command_line_world(job->call, job->path);
    solo_world loaded;
    if (solo_world_open(&loaded, &def)) {
        try_params(job, &loaded);
        warn_if_silent(job);
    } else {
        job->result = complain_of_world(&loaded);
    }
    solo_world_close(&loaded);
    for (size_t i = 0; i < job->errors; i++) free(job->shown[i].file);
    job->warned = job->log->heard > heard;
}

/* ---- The subcommand ---- */

static cli_exit conclude(const file_check *job) {
    if (job->result != CLI_OK) return job->result;
    if (job->warned && job->call->strict) {
        fprintf(stderr, "%s: fails, since --strict allows no warning\n", job->path);
        return CLI_FAULT;
    }
    printf("%s: ok in %zu fights%s\n", job->path, job->fights,
           job->warned ? ", with warnings" : "");
    (void)fflush(stdout);
    return CLI_OK;
}

/* No verdict is printed until every file is checked, since a number given with --set counts as
 * unread only if none of the files reads it. */
static cli_exit check_files(const command_line *call, const file_list *files) {
    warning_log log = {0};
    file_check *jobs = cli_allocate(files->count, sizeof *jobs);
    size_t count = 0;
    cli_exit result = CLI_OK;
    for (; count < files->count && result != CLI_WRONG_CALL; count++) {
        jobs[count] = (file_check){call, &log, .path = files->items[count].path};
        check_file(&jobs[count]);
        if (jobs[count].result != CLI_OK) result = jobs[count].result;
    }
    bool unread = warnings_finish(&log, result == CLI_OK);
    for (file_check *job = jobs; job < jobs + count; job++) {
        job->warned |= unread;
        if (conclude(job) != CLI_OK && result == CLI_OK) result = CLI_FAULT;
    }
    free(jobs);
    return result;
}

static cli_exit run_check(const command_line *call) {
    arguments given;
    cli_exit result = arguments_find_behaviours(&given, call);
    if (result == CLI_OK && !names_exist(call, &given.behaviours)) result = CLI_WRONG_CALL;
    cli_exit checked = result == CLI_WRONG_CALL ? result : check_files(call, &given.behaviours);
    arguments_free(&given);
    return checked != CLI_OK ? checked : result;
}

const subcommand check_subcommand = {
    .use = FOR_CHECK,
    .name = "check",
    .arguments = "BEHAVIOUR... [--set NAME=VALUE]... [--preset=NAME] [--strict]",
    .summary = "Find the mistakes in behaviours before a player does.",
    .description =
        "Each fires at a still, a running, a circling, an unreachable and a point-blank\n"
        "target. One with an attack or a choose also meets two players and an ally.\n"
        "All this with its defaults, then each min, max, boolean, choice and preset.\n"
        "An error fails the check. A warning does so only with --strict.",
    .example = "aimkit check sniper.lua --set target.health=100",
    .run = run_check,
};
