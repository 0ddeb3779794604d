/* Starts a recording with all that a replay needs of the world as it stands. */
#include <string.h>

#include "world/record/notes.h"
#include "world/save/save.h"

static void note_world(aim_world *world) {
    const aim_world_def *def = &world->host.def;
    char folder[AK_LONGEST_PATH] = "";
    if (!def->write_recording || !def->read_file) ak_working_folder(folder, sizeof folder);
    uint32_t has = (def->ray_cast ? AK_HAS_RAY_CAST : 0U) | (def->path ? AK_HAS_PATH : 0U) |
                   (def->read_file ? AK_HAS_READ_FILE : 0U);
    AK_RECORD(&world->recorder, AK_R_WORLD, .flag = has, .name = folder, .data = AIM_VERSION,
              .size = strlen(AIM_VERSION), .world_def = *def);
}

/* What is on the disk may be newer than what runs, and faulty. */
static void note_behaviour(aim_world *world, aim_behaviour handle, ak_script *script) {
    ak_sources *sources = ak_script_sources(script);
    ak_file own = {AK_READ, sources->text, sources->size}, file;
    const char *path = NULL;
    for (uint32_t i = 0; (path = ak_running_file(sources, i, &file)); i++) {
        if (sources->text && strcmp(path, sources->path) == 0) {
            own = file;
        } else {
            ak_recorder_add_file(&world->recorder, path, file);
        }
    }
    sources->polled = 0; /* The replay's begins so. */
    AK_RECORD(&world->recorder, sources->text ? AK_R_LOAD_SOURCE : AK_R_LOAD, .behaviour = handle,
              .name = sources->path, .data = own.text, .size = own.size);
}

static const char *note_state(aim_world *world) {
    ak_serializer measure = {0};
    if (ak_write_snapshot(world, &measure, true) != AIM_OK) return "not enough memory";
    ak_serializer io = {.out = ak_resize(ak_allocator(world), NULL, 0, measure.at),
                        .size = measure.at};
    bool written = io.out && ak_write_snapshot(world, &io, false) == AIM_OK && io.at == io.size;
    if (written) ak_note_restore(world, io.out, io.size);
    ak_free(ak_allocator(world), io.out, io.size);
    return written ? NULL : "not enough memory";
}

static const char *begin_recording(aim_world *world, const char *path) {
    const char *error = ak_recorder_start(&world->recorder, &world->host, path);
    if (error) return error;
    note_world(world);
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (behaviour)
            note_behaviour(world, (aim_behaviour){ak_pool_id(&world->behaviours, i)},
                           behaviour->script);
    }
    error = note_state(world);
    world->recorder.written_at = world->fight.now;
    ak_recorder_write(&world->recorder);
    return error || world->recorder.on ? error : "it stopped at once";
}

aim_status aim_world_record(aim_world *world, const char *path) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (path && !path[0])
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the path is empty; NULL stops");
    ak_recorder_stop(&world->recorder);
    const char *error = path ? begin_recording(world, path) : NULL;
    if (!error) return ak_leave(world, AIM_OK);
    ak_recorder_stop(&world->recorder);
    return ak_refuse(world, AIM_CANNOT_RECORD, "cannot record to %.300s: %s", path, error);
}
