/* A host that makes seeded random calls. A new public call gets a function and a row of `calls`. */
#include "support/random_host.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "math/random.h"
#include "support/random_defs.h"

/* This behaviour keeps more kinds of state than any stock behaviour, and has :reloaded(). */
#define STATEFUL "tests/support/stateful.lua"

/* This one has a turret, a beam, :arm(), and shots that steer and split. */
#define GUNS "tests/support/guns.lua"

static void digest_word(random_host *h, uint64_t word) {
    h->digest = ak_key(h->digest, word);
}

static void digest_shot(random_host *h, const aim_shot *shot) {
    const aim_vec3 vectors[] = {shot->velocity, shot->direction, shot->origin, shot->point,
                                ak_vec(shot->flight_time, shot->status, shot->caveats)};
    h->digest = ak_hash(h->digest, vectors, sizeof vectors);
    digest_word(h, shot->id);
    digest_word(h, shot->kind);
    if (shot->fire) h->shots[h->fired++ % HOST_SHOTS] = shot->id;
}

/* ---- Callbacks ---- */

static void count_errors(void *user, const aim_message *message) {
    random_host *h = user;
    if (message->level != AIM_LOG_ERROR || !message->file) return;
    print_error("%s\n", message->text);
    h->script_errors++;
}

static void digest_ending(void *user, const aim_ending *e) {
    random_host *h = user;
    const aim_vec3 numbers[] = {ak_vec(e->outcome, e->direct, e->stopped_by),
                                ak_vec(e->damage, e->gap, e->closest.distance)};
    h->digest = ak_hash(ak_key(h->digest, e->id), numbers, sizeof numbers);
}

static ptrdiff_t read_edited(void *user, const char *path, char *buffer, size_t capacity) {
    const random_host *h = user;
    char text[8192];
    FILE *file = fopen(path, "rb");
    if (!file) return -1;
    size_t size = fread(text, 1, sizeof text - 32, file);
    assert_int_equal(fclose(file), 0);
    size += (size_t)snprintf(text + size, 32, "-- %d\n", h->edits);
    memcpy(buffer, text, size < capacity ? size : capacity);
    return (ptrdiff_t)size;
}

/* A wall at x = 45, and a floor at z = -1. */
static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    double wall = (from.x < 45) != (to.x < 45) ? (45 - from.x) / (to.x - from.x) : 1;
    return from.z > -1 && to.z < -1 ? fmin(wall, (from.z + 1) / (from.z - to.z)) : wall;
}

static aim_vec3 on_the_rails(double time) {
    return ak_vec(20 + 8 * cos(time), 8 * sin(time), 0);
}

static bool follow_rails(void *user, aim_target target, double time, aim_vec3 *position) {
    const random_host *h = user;
    *position = on_the_rails(time);
    for (int i = 0; i < HOST_TARGETS; i++) {
        if (h->bodies[i].target.id == target.id) return h->bodies[i].on_rails;
    }
    return false;
}

/* ---- Targets and shooters ---- */

static host_body *any_body(random_host *h, uint64_t *dice) {
    return &h->bodies[roll(dice, HOST_TARGETS)];
}

static aim_shooter any_shooter(const random_host *h, uint64_t *dice) {
    return h->shooters[roll(dice, HOST_SHOOTERS)];
}

/* Its tags are those that add_weapon gives. */
static aim_pose any_pose(uint64_t *dice) {
    aim_pose pose = random_pose(dice);
    if (chance(dice, 0.2)) pose.forward = ak_add(ak_vec(1, 0, 0), uniform_vec(dice, 1));
    if (chance(dice, 0.15)) pose.tag = chance(dice, 0.5) ? "ring" : "pair";
    return pose;
}

static aim_behaviour any_behaviour(random_host *h) {
    if (chance(&h->dice, 0.05)) return (aim_behaviour){0};
    return h->behaviours[roll(&h->dice, chance(&h->dice, 0.4) ? 2 : h->behaviour_count)];
}

static void add_body(random_host *h, host_body *body) {
    aim_target_def def = random_target_def(&h->dice);
    *body = (host_body){.position = {uniform(&h->dice, 10, 40), 0, 0}, .observed = true};
    body->on_rails = h->def.path && chance(&h->dice, 0.3);
    body->placed = chance(&h->dice, 0.2);
    body->target = aim_target_create(h->world, &def);
    digest_word(h, body->target.id);
}

static void add_shooter(random_host *h, aim_shooter *shooter) {
    aim_shooter_def def = random_shooter_def(&h->dice);
    def.behaviour = any_behaviour(h);
    if (chance(&h->dice, 0.3)) def.body = any_body(h, &h->dice)->target;
    *shooter = aim_shooter_create(h->world, &def);
    assert_int_not_equal(shooter->id, 0);
    digest_word(h, shooter->id);
}

static void add_targets_and_shooters(random_host *h) {
    for (int i = 0; i < HOST_TARGETS; i++) add_body(h, &h->bodies[i]);
    for (int i = 0; i < HOST_SHOOTERS; i++) add_shooter(h, &h->shooters[i]);
}

/* ---- Calls ---- */

static void move_body(random_host *h, host_body *body, double seconds) {
    if (chance(&h->dice, 0.1)) body->velocity = ak_across(uniform_vec(&h->dice, 6), h->def.up);
    if (body->position.z <= 0 && chance(&h->dice, 0.03)) body->velocity.z = 6;
    if (body->position.z > 0) body->velocity.z -= 20 * seconds;
    body->position = ak_along(body->position, body->velocity, fmin(seconds, 0.5));
    if (body->position.z < 0) body->position.z = body->velocity.z = 0;
    if (body->on_rails) body->position = on_the_rails(h->now);
}

static void act(random_host *h, int n) {
    aim_pose pose = any_pose(&h->dice);
    pose.busy = chance(&h->dice, 0.1);
    if (chance(&h->dice, 0.05)) pose.target = any_body(h, &h->dice)->target;
    aim_action a = aim_shooter_act(h->world, h->shooters[n], pose);
    const aim_vec3 numbers[] = {a.direction, ak_vec(a.progress, a.next_in, a.phase),
                                ak_vec(a.status, a.held_count, (double)a.target.id), a.beam_end,
                                ak_vec(a.beam_damage, (double)a.beam_target.id, a.coming_count)};
    h->digest = ak_hash(ak_hash(h->digest, numbers, sizeof numbers), a.tag, strlen(a.tag));
    for (int i = 0; i < a.count; i++) digest_shot(h, &a.shots[i]);
    for (int i = 0; i < a.coming_count; i++)
        h->digest = ak_hash(h->digest, &a.coming[i].point, sizeof(aim_vec3));
    if (a.beam) digest_shot(h, a.beam);
}

static void fly(random_host *h) {
    aim_flights air = aim_world_fly(h->world);
    for (const aim_projectile *p = air.projectiles; air.projectile_count-- > 0; p++) {
        const aim_vec3 vectors[] = {p->position, p->velocity};
        h->digest = ak_hash(ak_key(h->digest, p->id), vectors, sizeof vectors);
    }
    for (const aim_impact *i = air.impacts; air.impact_count-- > 0; i++) {
        const aim_vec3 numbers[] = {i->position,
                                    ak_vec(i->damage, i->direct, (double)i->target.id)};
        h->digest = ak_hash(ak_key(h->digest, i->id), numbers, sizeof numbers);
    }
    for (const aim_split *s = air.splits; air.split_count-- > 0; s++) {
        digest_word(h, s->parent);
        digest_shot(h, &s->shot);
    }
}

static void play_frames(random_host *h) {
    for (int frames = 1 + roll(&h->dice, 6); frames > 0; frames--) {
        double seconds = chance(&h->dice, 0.01) ? uniform(&h->dice, 0, 8) : 1.0 / 30;
        digest_word(h, aim_world_tick(h->world, h->now += seconds));
        for (host_body *body = h->bodies; body < h->bodies + HOST_TARGETS; body++) {
            move_body(h, body, seconds);
            if (body->observed)
                digest_word(h, aim_target_observe(h->world, body->target, body->position));
            if (body->placed)
                digest_word(h, aim_target_place(h->world, body->target, body->position));
        }
        for (int n = 0; n < HOST_SHOOTERS; n += 2) act(h, n);
        if (h->def.flies_shots) fly(h);
    }
}

static void observe_packet(random_host *h) {
    const host_body *body = any_body(h, &h->dice);
    double time = h->now - fmax(uniform(&h->dice, -0.1, 0.1), 0);
    const aim_vec3 *velocity = chance(&h->dice, 0.5) ? &body->velocity : NULL;
    digest_word(h, aim_target_observe_at(h->world, body->target, time, body->position, velocity));
}

static void lose_or_find(random_host *h) {
    host_body *body = any_body(h, &h->dice);
    body->observed = chance(&h->dice, 0.7);
}

static void respawn(random_host *h) {
    host_body *body = any_body(h, &h->dice);
    body->position.y = uniform(&h->dice, -30, 30);
    if (chance(&h->dice, 0.5)) digest_word(h, aim_target_jump(h->world, body->target));
}

static void leave(random_host *h) {
    host_body *body = any_body(h, &h->dice);
    body->observed = chance(&h->dice, 0.7);
    digest_word(h, aim_target_leave(h->world, body->target));
}

static void change_target_def(random_host *h) {
    aim_target_def def = random_target_def(&h->dice);
    digest_word(h, aim_target_set_def(h->world, any_body(h, &h->dice)->target, &def));
}

static void orient(random_host *h) {
    aim_target target = any_body(h, &h->dice)->target;
    digest_word(h, aim_target_orient(h->world, target, uniform_vec(&h->dice, 1)));
}

static void fire_volley(random_host *h) {
    aim_shooter shooter = any_shooter(h, &h->dice);
    aim_target target = h->bodies[(shooter.id + chance(&h->dice, 0.1)) % HOST_TARGETS].target;
    aim_pose pose = any_pose(&h->dice);
    for (pose.pellet = 1; pose.pellet <= pose.pellets; pose.pellet++) {
        aim_shot shot = aim_shooter_fire(h->world, shooter, target, pose);
        digest_shot(h, &shot);
    }
}

static void interrupt(random_host *h) {
    digest_word(h, aim_shooter_interrupt(h->world, any_shooter(h, &h->dice)));
}

static void choose(random_host *h) {
    aim_shooter shooter = any_shooter(h, &h->dice);
    digest_word(h, aim_shooter_choose(h->world, shooter, any_pose(&h->dice)).id);
}

static void add_weapon(random_host *h) {
    aim_weapon weapon = random_weapon(&h->dice);
    aim_shooter shooter = any_shooter(h, &h->dice);
    digest_word(h, aim_shooter_add_weapon(h->world, shooter,
                                          chance(&h->dice, 0.5) ? "ring" : "pair", &weapon));
}

static void face(random_host *h) {
    aim_target target = any_body(h, &h->dice)->target;
    digest_word(h, aim_target_face(h->world, target, uniform_vec(&h->dice, 1)));
}

static void report(random_host *h) {
    uint64_t id = h->shots[roll(&h->dice, HOST_SHOTS)];
    aim_outcome outcome = (aim_outcome)roll(&h->dice, 3);
    digest_word(h, aim_shot_report(h->world, id, outcome, uniform(&h->dice, 0, 3)));
}

static void report_damage(random_host *h) {
    uint64_t id = h->shots[roll(&h->dice, HOST_SHOTS)];
    bool direct = chance(&h->dice, 0.5);
    digest_word(h, aim_shot_report_damage(h->world, id, direct, roll(&h->dice, 3)));
}

static void set_param(random_host *h) {
    aim_shooter shooter = any_shooter(h, &h->dice);
    aim_param params[16];
    int count = aim_shooter_params(h->world, shooter, params, 16);
    if (count == 0) return;
    const aim_param *param = &params[roll(&h->dice, count)];
    double value = uniform(&h->dice, param->min, param->max);
    if (param->step == 1) value = ceil(value);
    if (chance(&h->dice, 0.7)) {
        digest_word(h, aim_shooter_set_param(h->world, shooter, param->name, value));
    } else {
        const char *name = chance(&h->dice, 0.5) ? param->name : NULL;
        digest_word(h, aim_shooter_reset_param(h->world, shooter, name));
    }
}

static void set_choice(random_host *h) {
    aim_shooter shooter = any_shooter(h, &h->dice);
    digest_word(h, aim_shooter_set_string_param(h->world, shooter, "side",
                                                chance(&h->dice, 0.5) ? "ahead" : "behind"));
    digest_word(h, aim_shooter_set_param(h->world, shooter, "shaky", roll(&h->dice, 2)));
}

static void set_preset(random_host *h) {
    static const char *const presets[] = {"easy", "hard", NULL};
    digest_word(h, aim_world_set_preset(h->world, presets[roll(&h->dice, 3)]));
}

static void set_numbers(random_host *h) {
    aim_target target = any_body(h, &h->dice)->target;
    aim_shooter shooter = any_shooter(h, &h->dice);
    digest_word(h, aim_world_set_number(h->world, "level", roll(&h->dice, 5)));
    digest_word(h, aim_target_set_number(h->world, target, "health", uniform(&h->dice, 0, 0.5)));
    digest_word(h, aim_shooter_set_number(h->world, shooter, "health", uniform(&h->dice, 0, 1)));
}

static void change_weapon(random_host *h) {
    aim_weapon weapon = random_weapon(&h->dice);
    assert_int_equal(aim_shooter_set_weapon(h->world, any_shooter(h, &h->dice), &weapon), AIM_OK);
}

static void change_behaviour(random_host *h) {
    aim_shooter shooter = any_shooter(h, &h->dice);
    digest_word(h, aim_shooter_set_behaviour(h->world, shooter, any_behaviour(h)));
}

static void replace_shooter(random_host *h) {
    aim_shooter *shooter = &h->shooters[roll(&h->dice, HOST_SHOOTERS)];
    digest_word(h, aim_shooter_destroy(h->world, *shooter));
    add_shooter(h, shooter);
}

static void replace_target(random_host *h) {
    host_body *body = any_body(h, &h->dice);
    digest_word(h, aim_target_destroy(h->world, body->target));
    add_body(h, body);
}

static void load_again(random_host *h, int i) {
    if (h->behaviours[i].id) aim_behaviour_destroy(h->world, h->behaviours[i]);
    h->behaviours[i] = aim_behaviour_load(h->world, h->paths[i]);
}

static void replace_behaviour(random_host *h) {
    int i = roll(&h->dice, h->behaviour_count);
    load_again(h, i);
    h->loads[i]++;
}

static void edit_scripts(random_host *h) {
    h->edits++;
    assert_int_equal(aim_world_reload(h->world) + aim_world_reload(h->world), h->behaviour_count);
}

/* The targets move with the origin. The wall, the floor and the rails keep their coordinates, as if
 * the level had been moved. */
static void shift_origin(random_host *h) {
    aim_vec3 offset = ak_across(uniform_vec(&h->dice, 5), h->def.up);
    digest_word(h, aim_world_shift(h->world, offset));
    for (int i = 0; i < HOST_TARGETS; i++)
        h->bodies[i].position = ak_add(h->bodies[i].position, offset);
}

static void next_level(random_host *h) {
    digest_word(h, aim_world_clear(h->world));
    h->now = 0;
    add_targets_and_shooters(h);
}

#define CALL(function, weight)                                                                     \
    { #function, function, weight }

static const struct {
    const char *name;
    void (*make)(random_host *host);
    int weight;
} calls[] = {CALL(play_frames, 600),
             CALL(fire_volley, 700),
             CALL(report, 100),
             CALL(interrupt, 20),
             CALL(choose, 30),
             CALL(add_weapon, 20),
             CALL(face, 20),
             CALL(observe_packet, 40),
             CALL(lose_or_find, 30),
             CALL(respawn, 15),
             CALL(set_param, 60),
             CALL(set_numbers, 60),
             CALL(change_weapon, 30),
             CALL(change_behaviour, 30),
             CALL(replace_shooter, 20),
             CALL(replace_target, 5),
             CALL(replace_behaviour, 5),
             CALL(edit_scripts, 5),
             CALL(shift_origin, 10),
             CALL(next_level, 1),
             CALL(set_choice, 30),
             CALL(set_preset, 10),
             CALL(report_damage, 50),
             CALL(leave, 10),
             CALL(change_target_def, 15),
             CALL(orient, 20)};

const char *random_host_call(random_host *h) {
    int total = 0, n = 0;
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) total += calls[i].weight;
    for (int left = roll(&h->dice, total); left >= calls[n].weight; n++) left -= calls[n].weight;
    calls[n].make(h);
    for (int i = 0; i < HOST_SHOOTERS; i++) {
        aim_stats stats = aim_shooter_stats(h->world, h->shooters[i]);
        h->digest = ak_hash(h->digest, &stats, sizeof stats);
    }
    return calls[n].name;
}

void random_host_look(random_host *h, uint64_t *dice) {
    aim_explanation why;
    aim_step steps[4];
    aim_shooter_steps(h->world, any_shooter(h, dice), steps, 4);
    char self[256];
    aim_shooter_self_text(h->world, any_shooter(h, dice), self, sizeof self);
    aim_shooter_all_params(h->world, any_shooter(h, dice), &(aim_any_param){0}, 1);
    aim_shooter_weapon(h->world, any_shooter(h, dice), chance(dice, 0.5) ? "petal" : NULL);
    aim_target target = any_body(h, dice)->target;
    aim_pose pose = any_pose(dice);
    pose.pellet = 1 + roll(dice, pose.pellets);
    pose.explain = chance(dice, 0.5) ? &why : NULL;
    aim_shooter_aim(h->world, any_shooter(h, dice), target, pose);
    if (chance(dice, 0.1))
        aim_target_draw(h->world, target, 1, &(aim_draw){.layers = AIM_LAYER_ALL});
}

/* ---- Worlds ---- */

static void create_world(random_host *h) {
    h->world = aim_world_create(&h->def);
    assert_non_null(h->world);
    for (int i = 0; i < h->behaviour_count; i++) {
        h->behaviours[i].id = 0;
        for (int n = 0; n <= h->loads[i]; n++) load_again(h, i);
    }
}

void random_host_open_with(random_host *h, uint64_t seed, unsigned fifths) {
    *h = (random_host){aim_default_world_def(), .dice = ak_key(seed, 0), .paths = {STATEFUL, GUNS}};
    glob_t stock;
    assert_int_equal(glob("behaviours/*.lua", 0, NULL, &stock), 0);
    assert_true(stock.gl_pathc + 1 < HOST_BEHAVIOURS);
    h->behaviour_count = 2;
    for (size_t i = 0; i < stock.gl_pathc; i++) {
        if ((i + seed) % 5 >= fifths) continue;
        snprintf(h->paths[h->behaviour_count++], sizeof *h->paths, "%s", stock.gl_pathv[i]);
    }
    globfree(&stock);
    h->def.seed = seed;
    h->def.user = h;
    h->def.log_message = count_errors;
    h->def.read_file = read_edited;
    h->def.shot_ended = digest_ending;
    h->def.flies_shots = seed % 4 >= 2;
    if (seed % 2) h->def.ray_cast = cast_ray;
    if (seed % 3) h->def.path = follow_rails;
    create_world(h);
    add_targets_and_shooters(h);
}

void random_host_open(random_host *h, uint64_t seed) {
    random_host_open_with(h, seed, 5);
}

void random_host_close(random_host *h) {
    aim_world_destroy(h->world);
}

unsigned char *random_host_save(random_host *h, size_t *size) {
    assert_int_equal(aim_world_save(h->world, NULL, 0, size), AIM_OK);
    unsigned char *bytes = malloc(*size);
    assert_int_equal(aim_world_save(h->world, bytes, *size, size), AIM_OK);
    return bytes;
}

void random_host_restore(random_host *h, bool new_world) {
    size_t size = 0;
    unsigned char *bytes = random_host_save(h, &size);
    if (new_world) {
        aim_world_destroy(h->world);
        create_world(h);
    }
    assert_int_equal(aim_world_restore(h->world, bytes, size), AIM_OK);
    free(bytes);
}
