/* The recorder: gathers a world's records, and writes them out a chunk at a time. Most public calls
 * add their own record with AK_RECORD; the records that take more work are made here. */
#include <math.h>
#include <string.h>

#include "math/random.h"
#include "world/world.h"

/* ---- Chunks --------------------------------------------------------------------------------- */

enum { LARGE_CHUNK = 256 * 1024 }; /* bytes: a larger chunk is written even if the clock is still */

static const aim_allocator *recorder_allocator(const ak_recorder *recorder) {
    return ak_allocator(recorder->world);
}

/* A recording that fails while it is starting is refused, and the refusal is logged instead. */
void ak_recorder_fail(ak_recorder *recorder, const char *why) {
    ak_recorder_turn(recorder, false);
    ak_output_close(&recorder->file);
    if (recorder->is_starting) return;
    ak_message message;
    ak_message_begin(&message, AIM_LOG_ERROR, NULL, 0);
    ak_message_add(&message, "aim_world_record: the recording has stopped: %s", why);
    ak_host_log(&recorder->world->host, ak_message_fields(&message));
}

const char *ak_recorder_put(ak_recorder *recorder, const void *bytes, size_t size) {
    ak_host *host = &recorder->world->host;
    recorder->written += size;
    if (!host->def.write_recording) return ak_output_write(&recorder->file, bytes, size);
    bool entered = ak_locale_set(&host->locale, false);
    bool written = host->def.write_recording(host->def.user, bytes, size);
    ak_locale_set(&host->locale, entered);
    return written ? NULL : "write_recording returned false";
}

const char *ak_recorder_put_chunk(ak_recorder *recorder) {
    unsigned char *start = recorder->bytes.items;
    ak_chunk chunk = {.size = recorder->bytes.count - AK_CHUNK_HEADER_SIZE};
    chunk.checksum = ak_chunk_checksum(start + AK_CHUNK_HEADER_SIZE, chunk.size);
    ak_chunk_serialize(&chunk, &(ak_serializer){.out = start, .size = AK_CHUNK_HEADER_SIZE});
    recorder->bytes.count = AK_CHUNK_HEADER_SIZE;
    recorder->urgent = false;
    return ak_recorder_put(recorder, start, AK_CHUNK_HEADER_SIZE + chunk.size);
}

void ak_recorder_write(ak_recorder *recorder) {
    if (!recorder->on || recorder->is_starting || recorder->bytes.count == AK_CHUNK_HEADER_SIZE)
        return;
    const char *error = ak_recorder_put_chunk(recorder);
    if (error) ak_recorder_fail(recorder, error);
}

static void append_to_chunk(ak_recorder *recorder, ak_record *record) {
    ak_array *bytes = &recorder->bytes;
    size_t most = AK_MOST_FIXED_BYTES + record->size + (record->name ? strlen(record->name) : 0);
    if (!recorder->on) return;
    if (!ak_array_reserve(bytes, recorder_allocator(recorder), 1, bytes->count + most)) {
        ak_recorder_fail(recorder, AK_NO_MEMORY_TO_RECORD);
        return;
    }
    ak_serializer io = {.out = bytes->items, .size = bytes->capacity, .at = bytes->count};
    ak_pack_record(&io, recorder->packer, record);
    bytes->count = (uint32_t)io.at;
    bool ends_a_call = (int)record->kind < AK_FIRST_EVENT;
    if (ends_a_call && (recorder->urgent || bytes->count > LARGE_CHUNK))
        ak_recorder_write(recorder);
}

static void add_load(ak_recorder *recorder, ak_record record) {
    ak_path spelt;
    if (!ak_spell_path(recorder, &spelt, record.name, record.name))
        ak_recorder_fail(recorder, AK_NO_MEMORY_TO_RECORD);
    record.name = spelt.text;
    if (recorder->on) append_to_chunk(recorder, &record);
}

void ak_recorder_add(ak_recorder *recorder, ak_record *record) {
    if (record->kind == AK_R_LOAD || record->kind == AK_R_LOAD_SOURCE) {
        add_load(recorder, *record);
    } else {
        append_to_chunk(recorder, record);
    }
}

/* ---- Files and messages --------------------------------------------------------------------- */

void ak_recorder_add_file(ak_recorder *recorder, const char *script, const char *path,
                          ak_file file) {
    enum { POLLS_TO_SETTLE = 3 }; /* A reload waits until a file reads the same twice. */
    ak_path spelt;
    if (!recorder->on || file.reading == AK_READ_NO_MEMORY) return;
    if (!ak_spell_path(recorder, &spelt, script, path)) {
        ak_recorder_fail(recorder, AK_NO_MEMORY_TO_RECORD);
        return;
    }
    ak_known_file now = {ak_hash(0, spelt.text, strlen(spelt.text)),
                         ak_hash(file.reading, file.text, file.size)};
    ak_known_file *known = NULL;
    for (uint32_t i = 0; i < recorder->files.count; i++) {
        ak_known_file *earlier = (ak_known_file *)recorder->files.items + i;
        if (earlier->path == now.path) known = earlier;
    }
    if (known && known->content == now.content) return;
    if (!known) known = ak_array_push(&recorder->files, recorder_allocator(recorder), sizeof now);
    if (known) *known = now;
    recorder->polls_to_keep = POLLS_TO_SETTLE;
    ak_file_state fault = file.reading == AK_MISSING ? AK_FILE_MISSING : AK_FILE_TOO_LARGE;
    AK_RECORD(recorder, AK_R_FILE, .flag = file.reading == AK_READ ? AK_FILE_READ : fault,
              .name = spelt.text, .data = file.text, .size = file.size);
}

static void record_file(void *user, const char *script, const char *path, ak_file file) {
    ak_recorder_add_file(user, script, path, file);
}

static void record_message(void *user, const aim_message *m) {
    ak_recorder *recorder = user;
    if (m->level == AIM_LOG_PRINT) return;
    ak_path file, text;
    if (!ak_spell_message(recorder, m, &file, &text))
        ak_recorder_fail(recorder, AK_NO_MEMORY_TO_RECORD);
    recorder->urgent = true;
    AK_RECORD(recorder, AK_R_MESSAGE, .behaviour = m->behaviour, .id = (uint64_t)m->line,
              .flag = m->level, .name = file.text, .data = text.text, .size = strlen(text.text));
}

void ak_recorder_turn(ak_recorder *recorder, bool on) {
    const ak_host_listener listener = {recorder, record_file, record_message};
    recorder->on = on;
    recorder->world->host.listener = on ? listener : (ak_host_listener){0};
}

/* ---- Shots and acts ------------------------------------------------------------------------- */

void ak_recorder_add_shot(ak_recorder *recorder, aim_shooter shooter, const aim_shot *shot,
                          const char *reason) {
    recorder->has_new_beam |= shot->kind & AIM_SHOT_BEAM;
    AK_RECORD(recorder, shot->fire ? AK_R_SHOT : AK_R_HELD, .target = shot->target,
              .shooter = shooter, .id = shot->id, .name = shot->tag, .data = reason,
              .size = strlen(reason), .shot = *shot);
}

/* How far a recorded pose may be from the true pose, if the call did not depend on it. The poses of
 * waiting shooters are most of a recording, so they are kept only to a small share of the target's
 * radius. They are exact if that error could carry the target into or out of range. */
static double pose_slack(const aim_world *world, const ak_shooter *shooter, const aim_pose *pose) {
    static const double share = 1.0 / 64;
    const ak_target *target = ak_find_target(world, shooter->target);
    if (!target) return 0;
    double slack = share * target->body.shape.radius;
    if (shooter->range == AIM_HUGE) return slack;
    const aim_tracker *tracker = &target->tracker;
    double newest = ak_distance(ak_tracker_newest(tracker)->position, pose->position);
    bool is_present = tracker->observed == world->state.now;
    return is_present && newest < shooter->range - 4 * slack ? slack : 0;
}

/* A viewer draws a beam's sweep from these. */
static void record_beam(aim_world *world, const ak_shooter *shooter, const aim_action *action) {
    static const double interval = 0.1;
    double now = world->state.now;
    bool is_due = floor(now / interval) > floor((now - shooter->attack.tick) / interval);
    if (is_due || world->recorder.has_new_beam || shooter->beam.id != action->beam->id)
        AK_RECORD(&world->recorder, AK_R_BEAM, .id = action->beam->id, .vector = action->beam_end,
                  .muzzle = action->beam->origin);
    world->recorder.has_new_beam = false;
}

void ak_recorder_add_act(aim_world *world, const ak_shooter *shooter, const aim_pose *pose,
                         const aim_action *action) {
    ak_recorder *recorder = &world->recorder;
    double slack = action->phase == AIM_IDLE ? 0 : pose_slack(world, shooter, pose);
    bool launched = action->count > 0;
    if (action->beam) record_beam(world, shooter, action);
    AK_RECORD(recorder, AK_R_ACT, .shooter = ak_handle_of_shooter(shooter), .pose = *pose,
              .position_slack = recorder->pose_use == AK_POSE_UNUSED && !launched ? slack : 0,
              .velocity_slack = recorder->pose_use != AK_POSE_ALL && !launched ? slack : 0);
}

/* ---- Restores ------------------------------------------------------------------------------- */

/* No call made the targets and shooters of a saved game, so each is described before the restore,
 * for the programs that read a recording without replaying it. */

static void record_target(aim_world *world, aim_target handle, const ak_target *target) {
    const aim_tracker *tracker = &target->tracker;
    aim_target_def def = {
        target->body.shape.radius, target->body.max_speed,   tracker->def.teleport_speed,
        tracker->def.half_life,    tracker->def.coast,       tracker->def.flies,
        .flat = tracker->def.flat, .height = target->height, .team = target->team,
        .box = target->box,        .name = target->name};
    AK_RECORD(&world->recorder, AK_R_TARGET_IS, .target = handle, .flag = target->body.present,
              .vector = ak_tracker_newest(tracker)->position, .target_def = def);
}

static void record_shooter(aim_world *world, const ak_shooter *shooter) {
    aim_shooter handle = ak_handle_of_shooter(shooter);
    aim_shooter_def def = {.behaviour = shooter->behaviour,
                           .weapon = shooter->weapon,
                           .forget_after = shooter->forget_after,
                           .host_referees = shooter->host_referees,
                           .from_defaults = AK_FROM_DEFAULTS,
                           .team = shooter->team,
                           .body = shooter->body,
                           .range = shooter->range,
                           .catch_up = shooter->catch_up,
                           .remembers = shooter->remembers,
                           .turret = shooter->barrel.turret};
    AK_RECORD(&world->recorder, AK_R_SHOOTER_IS, .shooter = handle, .shooter_def = def);
    const ak_tagged_weapon *tagged = shooter->tagged_weapons.items;
    for (uint32_t i = 0; i < shooter->tagged_weapons.count; i++) {
        AK_RECORD(&world->recorder, AK_R_WEAPON_IS, .shooter = handle,
                  .name = ak_name_or_empty(tagged[i].tag), .shooter_def.weapon = tagged[i].weapon);
    }
    const ak_tagged_weapon *armed = shooter->armed_weapons.items;
    for (uint32_t i = 0; i < shooter->armed_weapons.count; i++) {
        AK_RECORD(&world->recorder, AK_R_ARMED, .shooter = handle,
                  .name = ak_name_or_empty(armed[i].tag), .shooter_def.weapon = armed[i].weapon);
    }
}

void ak_recorder_add_restore(aim_world *world, const ak_saved_game *save) {
    const ak_world_state *state = &world->state;
    AK_RECORD(&world->recorder, AK_R_RESTORING, .number = state->now, .name = world->host.preset);
    for (uint32_t i = 0; i < state->targets.slots.count; i++) {
        const ak_target_entry *entry = ak_pool_at(&state->targets, i);
        if (entry)
            record_target(world, (aim_target){ak_pool_id(&state->targets, i)}, entry->target);
    }
    for (uint32_t i = 0; i < state->shooters.slots.count; i++) {
        const ak_shooter *shooter = ak_pool_at(&state->shooters, i);
        if (shooter) record_shooter(world, shooter);
    }
    if (!world->recorder.on) return;
    size_t size = 0;
    void *copy = ak_spell_save(&world->recorder, save, &size);
    if (!copy) ak_recorder_fail(&world->recorder, AK_NO_MEMORY_TO_RECORD);
    AK_RECORD(&world->recorder, AK_R_RESTORE, .data = copy, .size = size);
    ak_free(ak_allocator(world), copy, size);
}
