/* Writes a saved game, in the latest format. */
#include "world/save/save.h"

#include <string.h>

#include "world/reloading.h"
#include "world/save/fight_sections.h"
#include "world/save/format.h"
#include "world/save/preset_section.h"

typedef enum unsaveable { REFUSE_IT, WARN_OF_IT, LEAVE_IT_OUT } unsaveable;

static void warn_of_lost_selves(aim_world *world, const char *name, const char *why) {
    ak_message message;
    ak_message_begin(&message, AIM_LOG_WARNING, name, 0);
    ak_message_add(&message, "in a replay of this recording each self starts afresh: %s", why);
    ak_host_log(&world->host, ak_message_fields(&message));
}

static aim_status write_behaviour(aim_world *world, uint32_t index, ak_serializer *io,
                                  unsaveable policy) {
    ak_script *script = ((ak_behaviour *)ak_pool_at(&world->behaviours, index))->script;
    uint64_t id = ak_pool_id(&world->behaviours, index);
    const char *name = ak_script_name(script), *why = NULL, *none = "";
    size_t size = strlen(name);
    ak_section section = ak_section_begin(io, "SELF", AK_SELVES_VERSION);
    ak_serialize_u64(io, &id);
    ak_serialize_span(io, &name, &size);
    aim_status status = ak_script_save(script, world->fight.shooters.slots.count, io, &why);
    if (status != AIM_OK && policy == REFUSE_IT)
        return ak_refuse(world, status, "%s: %s", name, why);
    if (status == AIM_NO_MEMORY) return status;
    if (status != AIM_OK && policy == WARN_OF_IT) warn_of_lost_selves(world, name, why);
    if (status != AIM_OK) ak_serialize_span(io, &none, &(size_t){0});
    ak_section_end(io, section);
    return AIM_OK;
}

static aim_status write_save(aim_world *world, ak_serializer *io, unsaveable policy) {
    char magic[] = AK_SAVE_MAGIC;
    uint32_t version = AK_SAVE_FORMAT;
    ak_serialize_bytes(io, magic, AK_MAGIC_SIZE);
    ak_serialize_u32(io, &version, UINT32_MAX);
    ak_fight_serialize(&world->fight, ak_allocator(world), io);
    ak_preset_serialize(world->host.preset, io);
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (!behaviour || ak_script_shooters(behaviour->script) == 0) continue;
        aim_status status = write_behaviour(world, i, io, policy);
        if (status != AIM_OK) return status;
    }
    uint64_t checksum =
        io->out && io->at <= io->size ? ak_save_checksum(version, io->out, io->at) : 0;
    ak_serialize_u64(io, &checksum);
    return AIM_OK;
}

aim_status ak_write_snapshot(aim_world *world, ak_serializer *io, bool warns) {
    return write_save(world, io, warns ? WARN_OF_IT : LEAVE_IT_OUT);
}

aim_status aim_world_save(aim_world *world, void *buffer, size_t capacity, size_t *size) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (!size) return ak_refuse(world, AIM_BAD_ARGUMENT, "size must not be NULL");
    *size = 0;
    ak_serializer io = {.out = buffer, .size = capacity};
    status = write_save(world, &io, REFUSE_IT);
    if (status != AIM_OK) return status;
    *size = io.at;
    if (buffer && *size > capacity)
        return ak_refuse(world, AIM_NO_MEMORY, "the buffer needs %zu bytes", *size);
    return ak_leave(world, AIM_OK);
}
