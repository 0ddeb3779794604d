/* Saving and restoring a world. A saved game is a header, the world's state, the preset, each
 * behaviour's selves, and a checksum. docs/internals/formats.md has the format, and saved_fields.c
 * the state.
 */
#include <string.h>

#include "math/random.h"
#include "record/saved_paths.h"
#include "world/pairing.h"
#include "world/world.h"

#define SAVE_MAGIC "aimkit\r\n" /* A transfer in text mode would damage this line end. */

enum { SELVES_VERSION = 2 }; /* Version 1 has no hash of the text. */

/* ---- The preset ---- */

/* A game with no preset has no such section. To read, pass a name that is all zeroes. */
static void serialize_preset(char name[AK_NAME_SIZE], ak_serializer *io) {
    static const char heading[] = "PRST";
    bool present = name[0] != '\0';
    if (io->in) {
        present = !io->sectionless && io->size - io->at >= strlen(heading) &&
                  memcmp(io->in + io->at, heading, strlen(heading)) == 0;
    }
    if (!present || !ak_serializer_ok(io)) return;
    ak_section section = ak_section_begin(io, heading, 1);
    const char *text = name;
    size_t size = strlen(name);
    ak_serialize_span(io, &text, &size);
    if (io->in && ak_serializer_require(io, size < AK_NAME_SIZE)) memcpy(name, text, size);
    ak_section_end(io, section);
}

/* ---- Saving --------------------------------------------------------------------------------- */

/* A hash of the script's main file, which is 0 if it has none. */
static uint64_t hash_of_main_file(ak_script *script) {
    ak_file file = {0};
    if (!ak_running_file(ak_script_sources(script), 0, &file)) return 0;
    return ak_hash(0, file.text, file.size);
}

/* Returns false if there is no memory. */
static bool write_behaviour(aim_world *world, uint32_t index, ak_serializer *io) {
    ak_script *script = ((ak_behaviour *)ak_pool_at(&world->behaviours, index))->script;
    uint64_t id = ak_pool_id(&world->behaviours, index), text = hash_of_main_file(script);
    const char *name = ak_script_name(script);
    size_t size = strlen(name);
    ak_section section = ak_section_begin(io, "SELF", SELVES_VERSION);
    ak_serialize_u64(io, &id);
    ak_serialize_span(io, &name, &size);
    if (!ak_script_save(script, world->state.shooters.slots.count, io)) return false;
    ak_serialize_u64(io, &text);
    ak_section_end(io, section);
    return true;
}

/* If io->out is NULL, this only measures the save. Returns false if there is no memory. */
static bool write_save(aim_world *world, ak_serializer *io) {
    char magic[] = SAVE_MAGIC;
    uint32_t version = AK_SAVE_FORMAT;
    ak_serialize_bytes(io, magic, AK_MAGIC_SIZE);
    ak_serialize_u32(io, &version, UINT32_MAX);
    ak_state_serialize(&world->state, &world->host.def, io);
    serialize_preset(world->host.preset, io);
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (!behaviour || ak_script_shooters(behaviour->script) == 0) continue;
        if (!write_behaviour(world, i, io)) return false;
    }
    uint64_t checksum =
        io->out && io->at <= io->size ? ak_save_checksum(version, io->out, io->at) : 0;
    ak_serialize_u64(io, &checksum);
    return true;
}

aim_status aim_world_save(aim_world *world, void *buffer, size_t capacity, size_t *size) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (!size) return ak_refuse(world, AIM_BAD_ARGUMENT, "size must not be NULL");
    *size = 0;
    ak_serializer io = {.out = buffer, .size = capacity};
    if (!write_save(world, &io)) return ak_refuse_no_memory(world);
    *size = io.at;
    if (buffer && *size > capacity)
        return ak_refuse(world, AIM_NO_MEMORY, "the buffer needs %zu bytes", *size);
    return ak_leave(world, AIM_OK);
}

bool ak_record_snapshot(aim_world *world) {
    ak_serializer measure = {0};
    if (!write_save(world, &measure)) return false;
    ak_serializer io = {.out = ak_resize(ak_allocator(world), NULL, 0, measure.at),
                        .size = measure.at};
    bool written = io.out && write_save(world, &io) && io.at == io.size;
    if (written) ak_recorder_add_restore(world, &(ak_saved_game){.bytes = io.out, .size = io.size});
    ak_free(ak_allocator(world), io.out, io.size);
    return written;
}

/* ---- Restoring ------------------------------------------------------------------------------ */

/* A restore in progress. The world does not change until the whole save has been read. */
typedef struct restoring {
    aim_world *world;
    ak_serializer io;
    ak_world_state state;
    char preset[AK_NAME_SIZE];
    ak_array scripts;     /* Of ak_script_entry: the saved behaviours, and then the loaded ones. */
    uint32_t saved_count; /* How many of those are from the save. */
} restoring;

static void add_script_entry(restoring *r, ak_script_entry entry) {
    ak_script_entry *added = ak_array_push(&r->scripts, ak_allocator(r->world), sizeof entry);
    if (added) *added = entry;
    if (!added) r->io.no_memory = true;
}

/* A save has its behaviours in order of slot. */
static void list_saved_behaviours(restoring *r) {
    ak_serializer *io = &r->io;
    for (uint32_t next_slot = 0; ak_serializer_ok(io) && io->at < io->size;) {
        ak_script_entry entry = {.is_saved = true};
        ak_section section = ak_section_begin(io, "SELF", SELVES_VERSION);
        ak_serialize_u64(io, &entry.id);
        ak_serialize_span(io, &entry.path, &entry.path_size);
        ak_serialize_span(io, &entry.selves, &entry.selves_size);
        if (section.version >= 2) ak_serialize_u64(io, &entry.text);
        ak_section_end(io, section);
        if (ak_serializer_require(io, entry.id != 0 && (uint32_t)entry.id >= next_slot))
            add_script_entry(r, entry);
        next_slot = (uint32_t)entry.id + 1;
    }
    r->saved_count = r->scripts.count;
}

static void list_loaded_behaviours(restoring *r) {
    const ak_pool *behaviours = &r->world->behaviours;
    for (uint32_t i = 0; i < behaviours->slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(behaviours, i);
        if (!behaviour) continue;
        const char *path = ak_script_name(behaviour->script);
        add_script_entry(r, (ak_script_entry){ak_pool_id(behaviours, i), path, strlen(path),
                                              .text = hash_of_main_file(behaviour->script)});
    }
}

/* Reads each saved behaviour's selves into its loaded script, which holds them aside. Returns the
 * first saved behaviour that is not loaded, if there is one. Any other fault is left in r->io. */
static ak_script_entry stage_selves(restoring *r) {
    ak_script_entry *scripts = r->scripts.items;
    if (ak_serializer_ok(&r->io))
        r->io.no_memory = !ak_pair_scripts(scripts, r->scripts.count, ak_allocator(r->world));
    for (uint32_t i = 0; i < r->saved_count && ak_serializer_ok(&r->io); i++) {
        ak_script *script = ak_find_script(r->world, (aim_behaviour){scripts[i].partner});
        if (!script) return scripts[i];
        aim_status status = ak_script_stage(script, scripts[i].selves, scripts[i].selves_size);
        r->io.no_memory = status == AIM_NO_MEMORY;
        r->io.damaged = status == AIM_BAD_SAVE;
    }
    return (ak_script_entry){0};
}

/* The loaded behaviour for a handle in the save, or 0. */
static uint64_t partner_of(const void *restore, uint64_t id) {
    const restoring *r = restore;
    const ak_script_entry *saved = r->scripts.items;
    for (uint32_t low = 0, high = r->saved_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (saved[middle].id == id) return saved[middle].partner;
        if ((uint32_t)saved[middle].id < (uint32_t)id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return 0;
}

/* Changes each restored shooter's behaviour from the handle in the save to the loaded handle. */
static void translate_behaviour_handles(restoring *r) {
    for (uint32_t i = 0; i < r->state.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&r->state.shooters, i);
        if (!shooter || !shooter->behaviour.id) continue;
        shooter->behaviour.id = partner_of(r, shooter->behaviour.id);
        if (!ak_serializer_require(&r->io, shooter->behaviour.id != 0)) return;
    }
}

static void for_each_script(const aim_world *world, void (*step)(ak_script *script)) {
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (behaviour) step(behaviour->script);
    }
}

/* Puts the restored state into the world, and leaves the old state in r->state to be freed. */
static void swap_states(restoring *r) {
    aim_world *world = r->world;
    ak_world_state old = world->state;
    for (uint32_t i = 0; i < old.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&old.shooters, i);
        if (shooter) ak_drop_behaviour(world, shooter);
    }
    world->state = r->state;
    world->host.def.seed = r->state.seed;
    memcpy(world->host.preset, r->preset, sizeof r->preset);
    r->state = old;
    for (uint32_t i = 0; i < world->state.shooters.slots.count; i++) {
        const ak_shooter *shooter = ak_pool_at(&world->state.shooters, i);
        if (shooter && shooter->behaviour.id)
            ak_script_join(ak_find_script(world, shooter->behaviour));
    }
    for_each_script(world, ak_script_adopt_staged);
}

/* Runs :reloaded() for each shooter whose `self` has lost something, so that it can be put back. */
static void mend_incomplete_selves(aim_world *world) {
    for (uint32_t i = 0; i < world->state.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&world->state.shooters, i);
        ak_script *script = shooter ? ak_find_script(world, shooter->behaviour) : NULL;
        if (script && ak_script_staged_lacks(script, &shooter->self))
            ak_script_reloaded(script, &shooter->self, shooter->key);
    }
}

/* Restores all that follows the save's header. The public call in progress ends here. */
static aim_status restore_body(aim_world *world, ak_serializer io) {
    const aim_allocator *allocator = ak_allocator(world);
    restoring r = {world, io, .state = ak_empty_state()};
    ak_state_serialize(&r.state, &world->host.def, &r.io);
    serialize_preset(r.preset, &r.io);
    size_t selves_at = r.io.at;
    list_saved_behaviours(&r);
    list_loaded_behaviours(&r);
    ak_script_entry missing = stage_selves(&r);
    if (!missing.id && ak_serializer_ok(&r.io)) translate_behaviour_handles(&r);
    bool sound = !missing.id && ak_serializer_ok(&r.io);
    if (sound) {
        swap_states(&r);
        mend_incomplete_selves(world);
        ak_survey_end(&world->recorder);
        ak_saved_game save = {io.in, io.size + AK_CHECKSUM_SIZE, selves_at, partner_of, &r};
        if (world->recorder.on) ak_recorder_add_restore(world, &save);
    }
    for_each_script(world, ak_script_drop_staged);
    ak_free_state(&r.state, allocator);
    ak_array_free(&r.scripts, allocator, sizeof(ak_script_entry));
    if (missing.id) {
        return ak_refuse(world, AIM_BAD_SAVE, "the save uses the behaviour %.*s; load it first",
                         (int)missing.path_size, missing.path);
    }
    if (r.io.too_new) {
        return ak_refuse(
            world, AIM_BAD_SAVE,
            "the save is from a later release: its section %s is newer than this one reads",
            r.io.too_new);
    }
    if (r.io.no_memory) return ak_refuse_no_memory(world);
    return sound ? ak_leave(world, AIM_OK) : ak_refuse(world, AIM_BAD_SAVE, "the save is damaged");
}

aim_status aim_world_restore(aim_world *world, const void *buffer, size_t size) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (!buffer || size < AK_SAVE_HEADER_SIZE + AK_CHECKSUM_SIZE ||
        memcmp(buffer, SAVE_MAGIC, AK_MAGIC_SIZE) != 0) {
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
