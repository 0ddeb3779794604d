/* Writes a saved game, in the latest format. */
#include <string.h>

#include "math/random.h"
#include "world/save/fight_sections.h"
#include "world/save/format.h"
#include "world/save/preset_section.h"
#include "world/world.h"

static aim_status write_behaviours(aim_world *world, ak_serializer *io) {
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (!behaviour || !ak_script_in_use(behaviour->script)) continue;
        uint64_t id = ak_pool_id(&world->behaviours, i);
        const char *name = ak_script_name(behaviour->script), *why = NULL;
        size_t size = strlen(name);
        ak_section section = ak_section_begin(io, "SELF", AK_SELVES_VERSION);
        ak_serialize_u64(io, &id);
        ak_serialize_span(io, &name, &size);
        aim_status status =
            ak_script_save(behaviour->script, world->fight.shooters.slots.count, io, &why);
        if (status != AIM_OK) return ak_refuse(world, status, "%s: %s", name, why);
        ak_section_end(io, section);
    }
    return AIM_OK;
}

aim_status aim_world_save(aim_world *world, void *buffer, size_t capacity, size_t *size) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (!size) return ak_refuse(world, AIM_BAD_ARGUMENT, "size must not be NULL");
    *size = 0;
    ak_serializer io = {.out = buffer, .size = capacity};
    char magic[] = AK_SAVE_MAGIC;
    uint32_t version = AK_SAVE_FORMAT;
    ak_serialize_bytes(&io, magic, AK_MAGIC_SIZE);
    ak_serialize_u32(&io, &version, UINT32_MAX);
    ak_fight_serialize(&world->fight, ak_allocator(world), &io);
    ak_preset_serialize(world->host.preset, &io);
    status = write_behaviours(world, &io);
    if (status != AIM_OK) return status;
    *size = io.at + AK_CHECKSUM_SIZE;
    if (!buffer) return ak_leave(world, AIM_OK);
    if (*size > capacity)
        return ak_refuse(world, AIM_NO_MEMORY, "the buffer needs %zu bytes", *size);
    uint64_t checksum = ak_hash(0, buffer, io.at);
    ak_serialize_u64(&io, &checksum);
    return ak_leave(world, AIM_OK);
}
