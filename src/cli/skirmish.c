/* The made-up fight in which check lends a behaviour the trigger: two players and an ally. */
#include "cli/skirmish.h"

#include <stdlib.h>

#include "cli/cli.h"
#include "cli/fights.h"

/* The shooter is at the origin. The wall hides those at x = 400 whose y is from 200 to 800. */
enum { WALL_X = 200, WALL_FROM_Y = 100, WALL_TO_Y = 400, WALL_TOP = 64 };
enum { FIRST_PLAYER, SECOND_PLAYER, ALLY, BODY_COUNT };
enum { TICKS_PER_SECOND = 20, TICKS_PER_REPORT = 10, TICKS_PER_STUN = 27, MOST_UNREPORTED = 64 };

typedef enum stage_event { CARRY_ON, BUSY, STUNS, RELOAD, UNOBSERVED, DESTROY_FIRST } stage_event;

typedef struct stage {
    const char *name;
    int seconds;
    stage_event event;
    double y[BODY_COUNT]; /* Where each has walked to by its end. */
} stage;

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
    {"a player is destroyed", 6, DESTROY_FIRST, {0, 100, -200}},
};

typedef struct skirmish {
    const test_world *test;
    aim_target bodies[BODY_COUNT];
    const double *from_y;
    int ticks;
    skirmish_progress *furthest;
    uint64_t unreported[MOST_UNREPORTED];
    size_t unreported_count, reported;
} skirmish;

static double cast_at_wall(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    if ((from.x < WALL_X) == (to.x < WALL_X)) return 1;
    double share = (WALL_X - from.x) / (to.x - from.x);
    double y = from.y + share * (to.y - from.y), z = from.z + share * (to.z - from.z);
    return y >= WALL_FROM_Y && y <= WALL_TO_Y && z <= WALL_TOP ? share : 1;
}

/* Outcomes are made up, as in the other fights. They come late, so that target.incoming counts. */
static void report_outcomes(skirmish *s) {
    for (size_t i = 0; i < s->unreported_count; i++) {
        bool hit = s->reported++ % 3 == 0;
        aim_shot_report(s->test->world, s->unreported[i], hit ? AIM_HIT : AIM_MISS, hit ? 0 : 1);
    }
    s->unreported_count = 0;
}

static void show_bodies(const skirmish *s, const stage *now, double share) {
    for (int i = 0; i < BODY_COUNT; i++) {
        if (!s->bodies[i].id || (now->event == UNOBSERVED && i != ALLY)) continue;
        aim_vec3 at = {body_x[i], s->from_y[i] + share * (now->y[i] - s->from_y[i]), 0};
        aim_target_observe(s->test->world, s->bodies[i], at);
    }
}

static bool lists_a_volley(const test_world *test) {
    int count = aim_shooter_steps(test->world, test->shooter, NULL, 0);
    aim_step *steps = cli_allocate((size_t)count + 1, sizeof *steps);
    aim_shooter_steps(test->world, test->shooter, steps, count);
    bool found = false;
    for (int i = 0; i < count; i++) found |= steps[i].kind == AIM_STEP_FIRE;
    free(steps);
    return found;
}

static skirmish_progress progress_of(const test_world *test, const aim_action *action) {
    if (action->count > 0) return FIRED_A_SHOT;
    if (action->held_count > 0) return HELD_EVERY_SHOT;
    if (action->phase == AIM_IDLE) return CHOSE_NO_ONE;
    return lists_a_volley(test) ? AIMED_NO_VOLLEY : LISTED_NO_VOLLEY;
}

static void play_tick(skirmish *s, const stage *now, double share) {
    const test_world *test = s->test;
    aim_world_tick(test->world, (double)++s->ticks / TICKS_PER_SECOND);
    show_bodies(s, now, share);
    if (now->event == STUNS && s->ticks % TICKS_PER_STUN == 0)
        aim_shooter_interrupt(test->world, test->shooter);
    aim_action action =
        aim_shooter_act(test->world, test->shooter, (aim_pose){.busy = now->event == BUSY});
    skirmish_progress progress =
        *s->furthest == FIRED_A_SHOT ? FIRED_A_SHOT : progress_of(test, &action);
    if (progress > *s->furthest) *s->furthest = progress;
    for (int i = 0; i < action.count; i++) {
        if (s->unreported_count == MOST_UNREPORTED) report_outcomes(s);
        s->unreported[s->unreported_count++] = action.shots[i].id;
    }
    if (s->ticks % TICKS_PER_REPORT == 0) report_outcomes(s);
}

static bool play_stage(skirmish *s, const stage *now, const char *path) {
    if (now->event == RELOAD) fight_reload(s->test, path);
    if (now->event == DESTROY_FIRST) {
        aim_target_destroy(s->test->world, s->bodies[FIRST_PLAYER]);
        s->bodies[FIRST_PLAYER].id = 0;
    }
    int ticks = now->seconds * TICKS_PER_SECOND;
    for (int tick = 1; tick <= ticks && !test_world_error(s->test).text; tick++)
        play_tick(s, now, (double)tick / ticks);
    s->from_y = now->y;
    return !test_world_error(s->test).text;
}

void skirmish_equip(test_world_def *def) {
    fight_equip(&fights[0], def);
    def->target.max_speed = 400; /* The briskest walk above is 350. */
    def->world.ray_cast = cast_at_wall;
}

const char *skirmish_play(const test_world *test, const test_world_def *def,
                          skirmish_progress *furthest) {
    skirmish s = {.test = test, .bodies = {test->target}, .from_y = first_y};
    s.furthest = furthest;
    s.bodies[SECOND_PLAYER] = test_world_add_target(test, def, def->target.team);
    s.bodies[ALLY] = test_world_add_target(test, def, aim_default_shooter_def().team);
    aim_target_face(test->world, s.bodies[FIRST_PLAYER], (aim_vec3){-1, 1, 0});
    for (const stage *now = stages; now < stages + COUNT_OF(stages); now++)
        if (!play_stage(&s, now, def->path)) return now->name;
    return NULL;
}
