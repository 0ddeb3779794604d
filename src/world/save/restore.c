/* Restores a world from a saved game of any format. */
#include <string.h>

#include "world/record/notes.h"
#include "world/save/fight_sections.h"
#include "world/save/format.h"
#include "world/save/preset_section.h"
#include "world/shooters.h"

/* A restore in progress. Nothing of the world's changes until all of it has been read. */
typedef struct restoring {
    aim_world *world;
    ak_serializer io;
    ak_fight fight;
    uint64_t *saved_ids; /* For each slot of world->behaviours, the id that it had in the save. */
    uint32_t slots;
    char preset[AK_NAME_SIZE];
} restoring;

static const char *file_name_of(const char *path, size_t *size) {
    const char *name = path + *size;
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    *size -= (size_t)(name - path);
    return name;
}

/* 0 unless the file names agree; more for the same folder, and the same handle. */
static int likeness(const aim_world *world, uint32_t slot, uint64_t id, const char *path,
                    size_t size) {
    const char *own =
        ak_script_name(((ak_behaviour *)ak_pool_at(&world->behaviours, slot))->script);
    size_t own_size = strlen(own);
    bool same_path = own_size == size && memcmp(own, path, size) == 0;
    own = file_name_of(own, &own_size);
    path = file_name_of(path, &size);
    if (own_size != size || memcmp(own, path, size) != 0) return 0;
    return 1 + 2 * same_path + (ak_pool_id(&world->behaviours, slot) == id);
}

static ak_script *claim_behaviour(restoring *r, uint64_t id, const char *path, size_t size) {
    uint32_t best = 0;
    int best_likeness = 0;
    for (uint32_t i = 0; i < r->slots; i++) {
        if (!ak_pool_at(&r->world->behaviours, i) || r->saved_ids[i]) continue;
        int alike = likeness(r->world, i, id, path, size);
        if (alike <= best_likeness) continue;
        best = i;
        best_likeness = alike;
    }
    if (best_likeness == 0) return NULL;
    r->saved_ids[best] = id;
    return ((ak_behaviour *)ak_pool_at(&r->world->behaviours, best))->script;
}

/* Faults are left in the io, but for a behaviour that is not loaded, whose path is returned. */
static ak_file read_behaviours(restoring *r) {
    ak_serializer *io = &r->io;
    while (ak_serializer_ok(io) && io->at < io->size) {
        uint64_t id = 0;
        ak_file path = {0}, selves = {0};
        ak_section section = ak_section_begin(io, "SELF", AK_SELVES_VERSION);
        ak_serialize_u64(io, &id);
        ak_serialize_span(io, &path.text, &path.size);
        ak_serialize_span(io, &selves.text, &selves.size);
        ak_section_end(io, section);
        if (!ak_serializer_require(io, id != 0)) break;
        ak_script *script = claim_behaviour(r, id, path.text, path.size);
        if (!script) return path;
        aim_status status = ak_script_stage(script, selves.text, selves.size);
        io->no_memory = status == AIM_NO_MEMORY;
        io->damaged = status == AIM_BAD_SAVE;
    }
    return (ak_file){0};
}

static void rename_behaviours(restoring *r) {
    for (uint32_t i = 0; i < r->fight.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&r->fight.shooters, i);
        if (!shooter || !shooter->behaviour.id) continue;
        uint32_t slot = 0;
        while (slot < r->slots && r->saved_ids[slot] != shooter->behaviour.id) slot++;
        if (!ak_serializer_require(&r->io, slot < r->slots)) return;
        shooter->behaviour.id = ak_pool_id(&r->world->behaviours, slot);
    }
}

static void settle_scripts(restoring *r, bool adopt) {
    for (uint32_t i = 0; i < r->slots; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&r->world->behaviours, i);
        if (behaviour) ak_script_adopt_staged(behaviour->script, adopt);
    }
}

static void swap_fights(restoring *r) {
    aim_world *world = r->world;
    ak_fight old = world->fight;
    for (uint32_t i = 0; i < old.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&old.shooters, i);
        if (shooter) ak_drop_behaviour(world, shooter);
    }
    world->fight = r->fight;
    world->host.def.seed = r->fight.seed;
    memcpy(world->host.preset, r->preset, sizeof r->preset);
    r->fight = old;
    for (uint32_t i = 0; i < world->fight.shooters.slots.count; i++) {
        const ak_shooter *shooter = ak_pool_at(&world->fight.shooters, i);
        if (shooter && shooter->behaviour.id)
            ak_script_join(ak_find_script(world, shooter->behaviour));
    }
}

static aim_status restore_body(aim_world *world, ak_serializer io) {
    const aim_allocator *allocator = ak_allocator(world);
    restoring r = {world, io, ak_new_fight(), NULL, world->behaviours.slots.count, ""};
    size_t ids_size = (r.slots + 1) * sizeof *r.saved_ids;
    r.saved_ids = ak_allocate_zeroed(allocator, ids_size);
    if (!r.saved_ids) return ak_refuse_no_memory(world);
    ak_fight_serialize(&r.fight, allocator, &r.io);
    ak_preset_serialize(r.preset, &r.io);
    ak_file missing = read_behaviours(&r);
    if (!missing.text && ak_serializer_ok(&r.io)) rename_behaviours(&r);
    bool sound = !missing.text && ak_serializer_ok(&r.io);
    if (sound) swap_fights(&r);
    settle_scripts(&r, sound);
    ak_free_fight(&r.fight, allocator);
    ak_free(allocator, r.saved_ids, ids_size);
    if (missing.text) {
        return ak_refuse(world, AIM_BAD_SAVE, "the save uses the behaviour %.*s; load it first",
                         (int)missing.size, missing.text);
    }
    if (r.io.too_new) {
        return ak_refuse(
            world, AIM_BAD_SAVE,
            "the save is from a later release: its section %s is newer than this one reads",
            r.io.too_new);
    }
    if (r.io.no_memory) return ak_refuse_no_memory(world);
    if (!sound) return ak_refuse(world, AIM_BAD_SAVE, "the save is damaged");
    if (world->recorder.on) ak_note_restore(world, io.in, io.size + AK_CHECKSUM_SIZE);
    return ak_leave(world, AIM_OK);
}

aim_status aim_world_restore(aim_world *world, const void *buffer, size_t size) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (!buffer || size < AK_SAVE_HEADER_SIZE + AK_CHECKSUM_SIZE ||
        memcmp(buffer, AK_SAVE_MAGIC, AK_MAGIC_SIZE) != 0) {
        return ak_refuse(world, AIM_BAD_SAVE, "the buffer is not an aimkit save");
    }
    ak_serializer io = {.in = buffer, .size = size - AK_CHECKSUM_SIZE, .at = AK_MAGIC_SIZE};
    ak_serializer tail = {.in = buffer, .size = size, .at = io.size};
    uint32_t version = 0;
    uint64_t checksum = 0;
    ak_serialize_u32(&io, &version, UINT32_MAX);
    ak_serialize_u64(&tail, &checksum);
    if (checksum != ak_save_checksum(version, buffer, io.size)) {
        return ak_refuse(world, AIM_BAD_SAVE,
                         "the save is damaged or cut short: its checksum is wrong");
    }
    if (version < 1 || version > AK_SAVE_FORMAT) {
        return ak_refuse(world, AIM_BAD_SAVE,
                         "the save has format %u, and this release reads up to %d",
                         (unsigned)version, AK_SAVE_FORMAT);
    }
    io.names = &world->host.names;
    io.sectionless = version == 1;
    return restore_body(world, io);
}
