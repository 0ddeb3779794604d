/* Plays the ring duel once for each seed, as eval does. */
#include "cli/test/traces.h"

#include "cli/log.h"
#include "playtest/duel/duel.h"
#include "playtest/trace/read.h"

typedef struct trace_run {
    request *asked;
    results *all;
    Message *why;
    trace movement;
    call_log log;
    played_shot model; /* What all its shots share. */
} trace_run;

static void on_held(void *user, double time, const aim_held *held) {
    trace_run *run = user;
    played_shot played = run->model;
    played.time = time;
    results_add_held(run->all, played, held);
}

static void add_shot(const trace_run *run, const duel_shot *shot) {
    played_shot played = run->model;
    played.time = shot->time;
    played.index = shot->index;
    played.round = shot->round;
    played.status = shot->status;
    played.outcome = shot->fate.outcome;
    played.gap = shot->fate.gap;
    results_add(run->all, played, shot->tag);
}

static bool play_seed(trace_run *run) {
    request *asked = run->asked;
    duel_setup *duel = &asked->call.duel;
    test_world_def def = options_world_def(&asked->call, asked->behaviour.text);
    duel_equip(duel, &run->movement, &def);
    def.world.seed = run->model.seed;
    def.listener = (held_listener){on_held, run};
    test_world test;
    duel_result result = {0};
    bool sound =
        log_open_world(&run->log, &test, def) && duel_play(duel, &run->movement, &test, &result);
    if (sound) {
        for (size_t i = 0; i < result.fired; i++) add_shot(run, &result.shots[i]);
        request_meet(asked, test.world, test.behaviour);
        log_clear_world(&run->log, &test);
    } else {
        fail(run->why, "%s", test_world_error(&test).text);
    }
    duel_result_free(&result);
    test_world_close(&test);
    return sound && request_names_exist(asked, run->why) && results_fit(run->all, run->why);
}

static bool settle(const trace_run *run) {
    const trace *movement = &run->movement;
    duel_setup *duel = &run->asked->call.duel;
    Message cause;
    setup_status status = duel_settle(duel, movement, 1, &cause);
    if (status != SETUP_OK || !duel_fits(duel, movement, &cause))
        return fail(run->why, "%s: %s%s", run->asked->file.text, cause.text,
                    status == SETUP_NO_SCALE ? "; give a distance" : "");
    for (uint64_t i = 0; i < run->asked->seeds; i++)
        if (!request_charge(run->asked, trace_seconds(movement), run->why)) return false;
    return true;
}

bool play_trace(request *asked, results *all, Message *why) {
    trace_run run = {
        asked, all, why,
        .model = {results_behaviour(all, asked->behaviour.text), .shooter = 1, .target = 1}};
    trace_error error;
    if (!trace_read(asked->file.text, &run.movement, &error)) return fail(why, "%s", error.text);
    bool sound = settle(&run);
    for (uint64_t i = 0; sound && i < asked->seeds; i++) {
        run.model.seed = asked->call.seed + i;
        sound = play_seed(&run);
    }
    log_finish(&run.log, sound);
    trace_free(&run.movement);
    return sound;
}
