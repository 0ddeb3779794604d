/* Plays a recording's calls again, one by one, in a fresh world. */
#include "playtest/replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/replay/replay_state.h"
#include "record/saved_paths.h"

/* A recording may come from anyone. Whatever budgets it asks for, a script's call is stopped after
 * about a second, and its memory is limited. */
#define MOST_INSTRUCTIONS ((size_t)100000000)
#define MOST_MEMORY ((size_t)1 << 29)

/* ---- The world ---- */

/* Only the errors and warnings of scripts become marks. A refused call is to be expected, as when
 * the game sets a param that a stand-in script lacks. A message that comes before there is a world
 * says why the world could not be created. */
static void hear_message(void *user, const aim_message *message) {
    game_replay *replay = user;
    bool is_error = message->level == AIM_LOG_ERROR;
    if (!replay->world) fail(&replay->error, "%s", message->text);
    if (!message->file || (!is_error && message->level != AIM_LOG_WARNING)) return;
    uint32_t behaviour = hash_get(&replay->state->loaded, message->behaviour.id);
    char *text = print_new("%s", message->text), *file = print_new("%s", message->file);
    timeline_mark mark = {.time = replay->roster.time,
                          .kind = is_error ? MARK_ERROR : MARK_WARNING,
                          .text = text,
                          .file = file,
                          .line = message->line,
                          .behaviour = behaviour == NOWHERE ? NO_BEHAVIOUR : behaviour};
    if (text && file && LIST_ADD(replay->marks, mark)) return;
    free(text);
    free(file);
    replay->failed = true;
    fail(&replay->error, "out of memory");
}

/* A NULL cause means that the replay's world gave out another handle than the game's did. */
static bool cannot_go_on(game_replay *replay, const char *cause) {
    message_text copy; /* The cause may point into the error that is about to be written. */
    print_to(copy.text, sizeof copy.text, "%s", cause ? cause : "a handle differs");
    return fail(&replay->error, "%s: the recording cannot be replayed past %.2f s: %s",
                replay->recording->file.path, replay->roster.time, copy.text);
}

static size_t at_most(size_t value, size_t most) {
    return value < most ? value : most;
}

static bool create_world(game_replay *replay) {
    aim_world_def def = replay->recording->world;
    def.budgets.instructions = at_most(def.budgets.instructions, MOST_INSTRUCTIONS);
    def.budgets.memory = at_most(def.budgets.memory, MOST_MEMORY);
    def.budgets.source = at_most(def.budgets.source, MOST_MEMORY);
    def.user = replay;
    callbacks_install(replay, &def);
    def.log_message = hear_message;
    def.shot_ended = shots_hear_ending;
    replay->world = aim_world_create(&def);
    return replay->world || cannot_go_on(replay, replay->error.text);
}

/* ---- Loading scripts ---- */

/* The replay's handle for a behaviour, given the game's. They can differ, because a replay may load
 * a stand-in script as well. */
static aim_behaviour own_handle(const game_replay *replay, aim_behaviour recorded) {
    uint32_t index = hash_get(&replay->state->handle_ids, recorded.id);
    return index == NOWHERE ? (aim_behaviour){0} : replay->handles.items[index];
}

/* A game that reads its files itself passes their source, and usually names it by its path. This
 * notes that source as the script's recorded text, and returns whether the replay found a file at
 * that path. */
static bool is_on_disk(game_replay *replay, const char *name, const ak_record *record) {
    script_file *file = replay_script(replay, name);
    if (!file) return false;
    file->recorded = record->data;
    file->recorded_size = record->size;
    return file->found != NULL;
}

static bool load(game_replay *replay, const ak_record *record) {
    uint32_t index = roster_behaviour_of(&replay->roster, record->behaviour),
             first_mark = replay->marks.count;
    aim_behaviour handle;
    if (replay_has_new_version(replay, index)) {
        handle = aim_behaviour_load(replay->world, replay->def.changes.behaviour);
    } else if (record->kind == AK_R_LOAD || is_on_disk(replay, record->name, record)) {
        handle = aim_behaviour_load(replay->world, record->name);
    } else {
        handle = aim_behaviour_load_source(replay->world, record->name, record->data, record->size);
    }
    if (!handle.id) return cannot_go_on(replay, aim_world_error(replay->world));
    /* The messages of the load itself came before the handle was known. */
    for (uint32_t i = first_mark; i < replay->marks.count; i++)
        replay->marks.items[i].behaviour = index;
    return (LIST_ADD(replay->handles, handle) &&
            hash_put(&replay->state->handle_ids, record->behaviour.id, replay->handles.count - 1) &&
            hash_put(&replay->state->loaded, handle.id, index)) ||
           fail(&replay->error, "out of memory");
}

/* Whether to skip the game's replacement of a script's source, because the replay is running its
 * own version of that script. */
static bool keeps_own_source(game_replay *replay, const ak_record *record) {
    uint32_t index = roster_behaviour_of(&replay->roster, record->behaviour);
    const roster_behaviour *behaviour = &replay->roster.behaviours.items[index];
    return replay_has_new_version(replay, index) ||
           (behaviour->from_memory && is_on_disk(replay, behaviour->path, record));
}

aim_behaviour replay_behaviour(const game_replay *replay, uint32_t behaviour) {
    if (replay->stand_in.id && replay_changes_apply_to(replay, behaviour) &&
        !replay_has_new_version(replay, behaviour))
        return replay->stand_in;
    for (uint32_t i = replay->handles.count; i > 0; i--) {
        if (hash_get(&replay->state->loaded, replay->handles.items[i - 1].id) == behaviour)
            return replay->handles.items[i - 1];
    }
    return (aim_behaviour){0};
}

/* ---- Making the calls ---- */

static bool create_shooter(game_replay *replay, const ak_record *record) {
    aim_shooter_def def = record->shooter_def;
    def.behaviour = own_handle(replay, def.behaviour);
    aim_shooter made = aim_shooter_create(replay->world, &def);
    return made.id == record->shooter.id ||
           cannot_go_on(replay, made.id ? NULL : aim_world_error(replay->world));
}

/* A restore pairs scripts by their paths, so a script that has a new version must take that
 * version's path. Release 0.2.0 recorded a save as it was, perhaps with paths from another folder,
 * and paired scripts by their file names alone. */
static bool path_as_loaded(void *user, uint64_t id, const char **path, size_t *size) {
    (void)id;
    const game_replay *replay = user;
    short_text saved = formatted("%.*s", (int)at_most(*size, SHORT_TEXT_SIZE), *path);
    uint32_t index = roster_behaviour_at(&replay->roster, saved.text);
    if (index == NOWHERE) {
        const char *end = *path + *size;
        for (const char *c = *path; c < end; c++)
            if (*c == '/' || *c == '\\') *path = c + 1;
        *size = (size_t)(end - *path);
    } else if (replay_has_new_version(replay, index)) {
        *path = replay->def.changes.behaviour;
        *size = strlen(*path);
    }
    return true;
}

/* A save that cannot be copied is given to the world as it is, and the world says what is wrong. */
static bool restore(game_replay *replay, const ak_record *record) {
    size_t size = 0;
    ak_renaming renaming = {record->data, record->size, .rename = path_as_loaded, .user = replay};
    void *copy = ak_rename_saved_scripts(&renaming, &(aim_allocator){0}, &size);
    aim_status status =
        aim_world_restore(replay->world, copy ? copy : record->data, copy ? size : record->size);
    free(copy);
    return status == AIM_OK || cannot_go_on(replay, aim_world_error(replay->world));
}

/* Each row of AK_PLAIN_CALLS has the code that makes its call, in terms of `w` and `r`. A refusal
 * is ignored: the call may not suit a changed script, or may be one that only an older release
 * took. */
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

static bool make_call(game_replay *replay, const ak_record *record) {
    switch (record->kind) {
    case AK_R_WORLD:
        return create_world(replay);
    case AK_R_LOAD:
    case AK_R_LOAD_SOURCE:
        return load(replay, record);
    case AK_R_SHOOTER_CREATE:
        return create_shooter(replay, record);
    case AK_R_RESTORE:
        return restore(replay, record);
    case AK_R_FIRE:
    case AK_R_ACT:
    case AK_R_FLY:
        return (replay->def.copies_shots ? shots_copy_played : shots_make_call)(replay, record) ||
               fail(&replay->error, "out of memory");
    case AK_R_PREVIEW:
    case AK_R_CHOOSE:
        if (replay->def.copies_shots) return true;
        break;
    default:
        break;
    }
    if (record->kind == AK_R_REPLACE && keeps_own_source(replay, record)) return true;
    if (changes_overrule(replay, record)) return true;
    if (record->kind == AK_R_SET_PRESET) changes_leave_preset(replay);
    ak_record own = *record;
    if (ak_fields_of(own.kind) & AK_F_BEHAVIOUR) own.behaviour = own_handle(replay, own.behaviour);
    make_plain_call(replay->world, &own);
    return true;
}

static bool play_record(game_replay *replay, const ak_record *record) {
    bool has_memory = roster_read(&replay->roster, record) && callbacks_read(replay, record) &&
                      played_shots_read(replay, record);
    if (!has_memory) return fail(&replay->error, "out of memory");
    if (!record_is_call(record)) return true;
    if (!make_call(replay, record)) return false;
    callbacks_end_call(replay);
    return changes_apply_after(replay, record);
}

/* ---- The replay ---- */

/* False if memory runs out. Call end_replay either way. */
static bool begin_replay(game_replay *replay, const recorded_game *recording, replay_def def,
                         replay_state *state) {
    memset(state, 0, sizeof *state);
    *replay = (game_replay){recording, def, .identical = true, .state = state};
    return roster_begin(&replay->roster);
}

static void end_replay(game_replay *replay) {
    aim_world_destroy(replay->world);
    callbacks_free(replay);
    shots_free(replay);
    roster_free(&replay->roster);
    for (uint32_t i = 0; i < replay->marks.count; i++) {
        free((void *)replay->marks.items[i].text);
        free((void *)replay->marks.items[i].file);
    }
    free(replay->marks.items);
    free(replay->handles.items);
    hash_free(&replay->state->handle_ids);
    hash_free(&replay->state->loaded);
}

game_replay *replay_open(const recorded_game *recording, const replay_def *def) {
    game_replay *replay = malloc(sizeof *replay);
    replay_state *state = malloc(sizeof *state);
    if (!replay || !state) {
        free(replay);
        free(state);
        return NULL;
    }
    if (begin_replay(replay, recording, *def, state)) return replay;
    replay_close(replay);
    return NULL;
}

static bool keep_to_one_referee(game_replay *replay) {
    replay_def def = replay->def;
    if (replay->identical || !def.referees_disagree || def.referees_all) return true;
    def.referees_all = true;
    end_replay(replay);
    return begin_replay(replay, replay->recording, def, replay->state) ||
           fail(&replay->error, "out of memory");
}

bool replay_run(game_replay *replay, size_t most) {
    for (ak_record record = {0}; most > 0 && !replay->failed;) {
        if (!recording_file_next(&replay->recording->file, &replay->state->cursor, &record))
            return false;
        if (!play_record(replay, &record) || !keep_to_one_referee(replay)) replay->failed = true;
        most -= record_is_call(&record);
    }
    return !replay->failed;
}

void replay_close(game_replay *replay) {
    if (!replay) return;
    end_replay(replay);
    free(replay->state);
    free(replay);
}
