/* Plays a recorded fight again in a fresh world. */
#include "playtest/replay/replay.h"

#include <stdlib.h>
#include <string.h>

/* Whatever a file asks for, its scripts are stopped in a second or so, and within memory. */
#define MOST_INSTRUCTIONS ((size_t)100000000)
#define MOST_MEMORY ((size_t)1 << 29)

static ptrdiff_t read_script(void *user, const char *path, char *buffer, size_t capacity) {
    return scripts_read(&((Replay *)user)->scripts, path, buffer, capacity);
}

static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    return answers_ray_cast(&((Replay *)user)->answers, from, to);
}

static bool follow_path(void *user, aim_target target, double time, aim_vec3 *position) {
    return answers_path(&((Replay *)user)->answers, target, time, position);
}

/* Keeps only what is about a script. A call may be refused, as for a param that another script
 * lacks, and that is no news. Before there is a world, a message says why there will be none. */
static void hear_message(void *user, const aim_message *m) {
    Replay *r = user;
    if (!r->world) fail(&r->error, "%s", m->text);
    if (!m->file || (m->level != AIM_LOG_ERROR && m->level != AIM_LOG_WARNING)) return;
    uint32_t behaviour = table_get(&r->loaded, m->behaviour.id);
    fight_mark mark = {r->cast.time,
                       m->level == AIM_LOG_ERROR ? MARK_ERROR : MARK_WARNING,
                       reasons_keep_text(&r->reasons, m->text),
                       reasons_keep_text(&r->reasons, m->file),
                       m->line,
                       behaviour == NOWHERE ? NO_BEHAVIOUR : behaviour};
    if (mark.text && mark.file && LIST_ADD(r->marks, mark)) return;
    r->failed = true;
    fail(&r->error, "out of memory");
}

static bool cannot_go_on(Replay *r, const char *cause) {
    Message copy; /* The cause may be in r->error. */
    print_to(copy.text, sizeof copy.text, "%s", cause ? cause : "a handle differs");
    return fail(&r->error, "%s: the recording cannot be replayed past %.2f s: %s",
                r->fight->recording.path, r->cast.time, copy.text);
}

static size_t at_most(size_t value, size_t most) {
    return value < most ? value : most;
}

static bool create_world(Replay *r) {
    aim_world_def def = r->fight->world;
    def.budgets.instructions = at_most(def.budgets.instructions, MOST_INSTRUCTIONS);
    def.budgets.memory = at_most(def.budgets.memory, MOST_MEMORY);
    def.budgets.source = at_most(def.budgets.source, MOST_MEMORY);
    def.user = r;
    def.read_file = read_script;
    def.ray_cast = r->fight->has_ray_cast ? cast_ray : NULL;
    def.path = r->fight->has_path ? follow_path : NULL;
    def.log_message = hear_message;
    r->world = r->changes.world = r->flights.world = aim_world_create(&def);
    return r->world || cannot_go_on(r, r->error.text);
}

static aim_behaviour own_handle(const Replay *r, aim_behaviour recorded) {
    uint32_t index = table_get(&r->handle_ids, recorded.id);
    return index == NOWHERE ? (aim_behaviour){0} : r->handles.items[index];
}

/* A game that reads a file itself may name the source after it. The record has that source. */
static bool is_on_disk(Replay *r, const char *name, const ak_record *record) {
    script_file *file = scripts_get(&r->scripts, name);
    if (!file) return false;
    file->recorded = record->data;
    file->recorded_size = record->size;
    return file->found != NULL;
}

static bool load(Replay *r, const ak_record *record) {
    uint32_t index = cast_behaviour_of(&r->cast, record->behaviour), first_mark = r->marks.count;
    aim_behaviour handle;
    if (changes_reload(&r->changes, index)) {
        handle = aim_behaviour_load(r->world, r->def.changes.behaviour);
    } else if (record->kind == AK_R_LOAD || is_on_disk(r, record->name, record)) {
        handle = aim_behaviour_load(r->world, record->name);
    } else {
        handle = aim_behaviour_load_source(r->world, record->name, record->data, record->size);
    }
    if (!handle.id) return cannot_go_on(r, aim_world_error(r->world));
    for (uint32_t i = first_mark; i < r->marks.count; i++) r->marks.items[i].behaviour = index;
    return (LIST_ADD(r->handles, handle) &&
            table_put(&r->handle_ids, record->behaviour.id, r->handles.count - 1) &&
            table_put(&r->loaded, handle.id, index)) ||
           fail(&r->error, "out of memory");
}

/* Whether new source from the game would replace a script that this replay has chosen. */
static bool keeps_own_source(Replay *r, const ak_record *record) {
    uint32_t index = cast_behaviour_of(&r->cast, record->behaviour);
    const cast_behaviour *behaviour = &r->cast.behaviours.items[index];
    return changes_reload(&r->changes, index) ||
           (behaviour->from_memory && is_on_disk(r, behaviour->path, record));
}

static bool create_shooter(Replay *r, const ak_record *record) {
    aim_shooter_def def = record->shooter_def;
    def.behaviour = own_handle(r, def.behaviour);
    aim_shooter made = aim_shooter_create(r->world, &def);
    return made.id == record->shooter.id ||
           cannot_go_on(r, made.id ? NULL : aim_world_error(r->world));
}

static void make_plain_call(aim_world *w, const ak_record *r) {
#define PLAIN_CASE(name, number, fields, call)                                                     \
    case AK_R_##name:                                                                              \
        (void)(call);                                                                              \
        break;
    switch (r->kind) {
        AK_PLAIN_CALLS(PLAIN_CASE)
    default:
        break;
    }
}

static bool make_call(Replay *r, const ak_record *record) {
    switch (record->kind) {
    case AK_R_WORLD:
        return create_world(r);
    case AK_R_LOAD:
    case AK_R_LOAD_SOURCE:
        return load(r, record);
    case AK_R_SHOOTER_CREATE:
        return create_shooter(r, record);
    case AK_R_RESTORE:
        return aim_world_restore(r->world, record->data, record->size) == AIM_OK ||
               cannot_go_on(r, aim_world_error(r->world));
    case AK_R_FIRE:
    case AK_R_ACT:
        return volleys_shoot(&r->volleys, record) || fail(&r->error, "out of memory");
    default:
        break;
    }
    if (record->kind == AK_R_REPLACE && keeps_own_source(r, record)) return true;
    if (changes_overrule(&r->changes, record)) return true;
    ak_record own = *record;
    if (ak_fields_of(own.kind) & AK_F_BEHAVIOUR) own.behaviour = own_handle(r, own.behaviour);
    make_plain_call(r->world, &own);
    return true;
}

static bool take_record(Replay *r, const ak_record *record) {
    bool kept = cast_follow(&r->cast, record) && answers_follow(&r->answers, record) &&
                flights_follow(&r->flights, record) && volleys_follow(&r->volleys, record) &&
                (record->kind != AK_R_FILE || scripts_follow(&r->scripts, record));
    if (!kept) return fail(&r->error, "out of memory");
    if ((int)record->kind >= AK_FIRST_EVENT) return true;
    if (!make_call(r, record)) return false;
    answers_end_call(&r->answers);
    r->identical = !r->volleys.differ;
    return changes_follow(&r->changes, record) || fail(&r->error, "%s", r->changes.error.text);
}

bool replay_run(Replay *r, size_t most) {
    for (ak_record record = {0}; most > 0 && !r->failed;) {
        if (!recording_next(&r->fight->recording, &r->cursor, &record)) return false;
        if (!take_record(r, &record)) r->failed = true;
        most -= (int)record.kind < AK_FIRST_EVENT;
    }
    return !r->failed;
}

aim_behaviour replay_behaviour(const Replay *r, uint32_t behaviour) {
    if (r->changes.stand_in.id && changes_apply_to(&r->changes, behaviour) &&
        !changes_reload(&r->changes, behaviour))
        return r->changes.stand_in;
    for (uint32_t i = r->handles.count; i > 0; i--) {
        if (table_get(&r->loaded, r->handles.items[i - 1].id) == behaviour)
            return r->handles.items[i - 1];
    }
    return (aim_behaviour){0};
}

Replay *replay_open(const Fight *fight, const replay_def *def) {
    Replay *r = calloc(1, sizeof *r);
    if (!r) return NULL;
    r->fight = r->scripts.fight = r->answers.fight = fight;
    r->def = *def;
    r->identical = true;
    r->scripts.from_disk = def->from_disk;
    r->changes.asked = def->changes;
    r->changes.cast = r->answers.cast = &r->cast;
    r->flights.answers = &r->answers;
    r->flights.shots = &r->shots;
    r->volleys =
        (Volleys){&r->flights, &r->reasons, .explained_pellet = def->explained_pellet,
                  .explains_holds = def->explains_holds, .referees_all = def->referees_all};
    if (cast_begin(&r->cast)) return r;
    replay_close(r);
    return NULL;
}

void replay_close(Replay *r) {
    if (!r) return;
    aim_world_destroy(r->world);
    cast_free(&r->cast);
    scripts_free(&r->scripts);
    reasons_free(&r->reasons);
    answers_free(&r->answers);
    flights_free(&r->flights);
    free(r->shots.items);
    free(r->marks.items);
    free(r->handles.items);
    table_free(&r->handle_ids);
    table_free(&r->loaded);
    volleys_free(&r->volleys);
    free(r);
}
