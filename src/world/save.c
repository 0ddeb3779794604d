/* Saving and restoring a world. A saved game is a header, the world's state, the preset, each
 * behaviour's selves, and a checksum. docs/saves.md has the format, and saved_fields.c the state.
 */
#include <string.h>

#include "math/random.h"
#include "world/world.h"

#define SAVE_MAGIC "aimkit\r\n" /* A transfer in text mode would damage this line end. */

enum { SELVES_VERSION = 1 };

/* From format 2 on, four hashes take turns at the words, so that the processor can work on all
 * four at once. */
uint64_t ak_save_checksum(uint32_t format, const void *save, size_t size) {
    const unsigned char *bytes = save;
    if (format == 1) return ak_hash(0, bytes, size);
    uint64_t a = 0, b = 0, c = 0, d = 0;
    for (; size >= 32; bytes += 32, size -= 32) {
        a = ak_key(a, ak_word_at(bytes));
        b = ak_key(b, ak_word_at(bytes + 8));
        c = ak_key(c, ak_word_at(bytes + 16));
        d = ak_key(d, ak_word_at(bytes + 24));
    }
    return ak_hash(ak_key(ak_key(ak_key(a, b), c), d), bytes, size);
}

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

/* What to do about a behaviour that has a `self` which is not plain data. */
typedef enum unsaveable {
    REFUSE_IT,   /* Refuse the call in progress. */
    WARN_OF_IT,  /* Leave out the behaviour's selves, and warn. */
    LEAVE_IT_OUT /* Leave them out, and say nothing. */
} unsaveable;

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
    ak_section section = ak_section_begin(io, "SELF", SELVES_VERSION);
    ak_serialize_u64(io, &id);
    ak_serialize_span(io, &name, &size);
    aim_status status = ak_script_save(script, world->state.shooters.slots.count, io, &why);
    if (status != AIM_OK && policy == REFUSE_IT)
        return ak_refuse(world, status, "%s: %s", name, why);
    if (status == AIM_NO_MEMORY) return status;
    if (status != AIM_OK && policy == WARN_OF_IT) warn_of_lost_selves(world, name, why);
    if (status != AIM_OK) ak_serialize_span(io, &none, &(size_t){0});
    ak_section_end(io, section);
    return AIM_OK;
}

/* If io->out is NULL, this only measures the save. */
static aim_status write_save(aim_world *world, ak_serializer *io, unsaveable policy) {
    char magic[] = SAVE_MAGIC;
    uint32_t version = AK_SAVE_FORMAT;
    ak_serialize_bytes(io, magic, AK_MAGIC_SIZE);
    ak_serialize_u32(io, &version, UINT32_MAX);
    ak_state_serialize(&world->state, ak_allocator(world), io);
    serialize_preset(world->host.preset, io);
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

bool ak_record_snapshot(aim_world *world) {
    ak_serializer measure = {0};
    if (write_save(world, &measure, WARN_OF_IT) != AIM_OK) return false;
    ak_serializer io = {.out = ak_resize(ak_allocator(world), NULL, 0, measure.at),
                        .size = measure.at};
    bool written = io.out && write_save(world, &io, LEAVE_IT_OUT) == AIM_OK && io.at == io.size;
    if (written) ak_recorder_add_restore(world, io.out, io.size);
    ak_free(ak_allocator(world), io.out, io.size);
    return written;
}

/* ---- Restoring ------------------------------------------------------------------------------ */

/* A restore in progress. The world does not change until the whole save has been read. */
typedef struct restoring {
    aim_world *world;
    ak_serializer io;
    ak_world_state state;
    uint64_t *saved_ids; /* For each slot of world->behaviours, its id in the save, or 0. */
    uint32_t slots;      /* The length of saved_ids. */
    char preset[AK_NAME_SIZE];
} restoring;

/* The last part of a path of *size bytes. *size becomes the length of that part. */
static const char *file_name_of(const char *path, size_t *size) {
    const char *name = path + *size;
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    *size -= (size_t)(name - path);
    return name;
}

/* How well the loaded behaviour in this slot matches a saved behaviour. It is 0 unless their file
 * names agree, and higher if their whole paths agree, and then if their handles do. */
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

/* Pairs a saved behaviour with the best match among the loaded behaviours that are still unpaired.
 * Returns NULL if none matches. */
static ak_script *match_behaviour(restoring *r, uint64_t id, const char *path, size_t size) {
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

/* Reads each behaviour's selves into its script, which holds them aside. If a saved behaviour is
 * not loaded, this returns its path. Any other fault is left in r->io. */
static ak_file read_behaviours(restoring *r) {
    ak_serializer *io = &r->io;
    while (ak_serializer_ok(io) && io->at < io->size) {
        uint64_t id = 0;
        ak_file path = {0}, selves = {0};
        ak_section section = ak_section_begin(io, "SELF", SELVES_VERSION);
        ak_serialize_u64(io, &id);
        ak_serialize_span(io, &path.text, &path.size);
        ak_serialize_span(io, &selves.text, &selves.size);
        ak_section_end(io, section);
        if (!ak_serializer_require(io, id != 0)) break;
        ak_script *script = match_behaviour(r, id, path.text, path.size);
        if (!script) return path;
        aim_status status = ak_script_stage(script, selves.text, selves.size);
        io->no_memory = status == AIM_NO_MEMORY;
        io->damaged = status == AIM_BAD_SAVE;
    }
    return (ak_file){0};
}

/* Changes each restored shooter's behaviour from the handle in the save to the loaded handle. */
static void translate_behaviour_handles(restoring *r) {
    for (uint32_t i = 0; i < r->state.shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&r->state.shooters, i);
        if (!shooter || !shooter->behaviour.id) continue;
        uint32_t slot = 0;
        while (slot < r->slots && r->saved_ids[slot] != shooter->behaviour.id) slot++;
        if (!ak_serializer_require(&r->io, slot < r->slots)) return;
        shooter->behaviour.id = ak_pool_id(&r->world->behaviours, slot);
    }
}

/* Makes each script adopt the selves that it has held aside, or drop them. */
static void adopt_selves(restoring *r, bool adopt) {
    for (uint32_t i = 0; i < r->slots; i++) {
        const ak_behaviour *behaviour = ak_pool_at(&r->world->behaviours, i);
        if (behaviour) ak_script_adopt_staged(behaviour->script, adopt);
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
}

/* Restores all that follows the save's header. The public call in progress ends here. */
static aim_status restore_body(aim_world *world, ak_serializer io) {
    const aim_allocator *allocator = ak_allocator(world);
    restoring r = {world, io, ak_empty_state(), NULL, world->behaviours.slots.count, ""};
    size_t ids_size = (r.slots + 1) * sizeof *r.saved_ids;
    r.saved_ids = ak_allocate_zeroed(allocator, ids_size);
    if (!r.saved_ids) return ak_refuse_no_memory(world);
    ak_state_serialize(&r.state, allocator, &r.io);
    serialize_preset(r.preset, &r.io);
    ak_file missing = read_behaviours(&r);
    if (!missing.text && ak_serializer_ok(&r.io)) translate_behaviour_handles(&r);
    bool sound = !missing.text && ak_serializer_ok(&r.io);
    if (sound) swap_states(&r);
    adopt_selves(&r, sound);
    ak_free_state(&r.state, allocator);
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
    ak_end_sight_lines(world);
    if (world->recorder.on) ak_recorder_add_restore(world, io.in, io.size + AK_CHECKSUM_SIZE);
    return ak_leave(world, AIM_OK);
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
