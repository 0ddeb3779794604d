/* Defs as a recording holds them. A new field goes at the end of its table. */
#include "record/defs.h"

#include <string.h>

#include "record/packing.h"

/* A double and a handle are stored by their bits; the rest as counts. */
typedef enum def_type { DEF_BITS, DEF_BOOL, DEF_INT, DEF_SIZE } def_type;

typedef struct def_field {
    def_type type;
    size_t offset;
} def_field;

_Static_assert(sizeof(aim_arc) == 4 && sizeof(aim_integrator) == 4 && sizeof(int) == 4,
               "DEF_INT has 32 bits");

static uint64_t load_field(const char *def, def_field field) {
    uint64_t wide = 0;
    uint32_t narrow = 0;
    size_t size = 0;
    const char *at = def + field.offset;
    if (field.type == DEF_BOOL) return *(const bool *)at;
    if (field.type == DEF_BITS) memcpy(&wide, at, sizeof wide);
    if (field.type == DEF_INT) memcpy(&narrow, at, sizeof narrow);
    if (field.type == DEF_SIZE) memcpy(&size, at, sizeof size);
    return wide | narrow | size;
}

static void store_field(char *def, def_field field, uint64_t wide) {
    uint32_t narrow = (uint32_t)wide;
    size_t size = wide < SIZE_MAX / 8 ? (size_t)wide : SIZE_MAX / 8;
    char *at = def + field.offset;
    if (field.type == DEF_BOOL) *(bool *)at = wide != 0;
    if (field.type == DEF_BITS) memcpy(at, &wide, sizeof wide);
    if (field.type == DEF_INT) memcpy(at, &narrow, sizeof narrow);
    if (field.type == DEF_SIZE) memcpy(at, &size, sizeof size);
}

static void pack_def(ak_serializer *io, void *def, const def_field *fields, size_t count) {
    uint64_t present = 0;
    for (size_t i = 0; !io->in && i < count; i++)
        present |= (uint64_t)(load_field(def, fields[i]) != 0) << i;
    ak_pack_count(io, &present);
    ak_serializer_require(io, present >> count == 0);
    for (size_t i = 0; i < count; i++) {
        uint64_t value = io->in ? 0 : load_field(def, fields[i]);
        if (present >> i & 1)
            (fields[i].type == DEF_BITS ? ak_serialize_u64 : ak_pack_count)(io, &value);
        if (io->in) store_field(def, fields[i], value);
    }
}

/* clang-format off */
#define DEF_BITS_AT(field) {DEF_BITS, offsetof(def_struct, field)}
#define DEF_BOOL_AT(field) {DEF_BOOL, offsetof(def_struct, field)}
#define DEF_INT_AT(field) {DEF_INT, offsetof(def_struct, field)}
#define DEF_SIZE_AT(field) {DEF_SIZE, offsetof(def_struct, field)}
/* clang-format on */

void ak_pack_world_def(ak_serializer *io, aim_world_def *def) {
    typedef aim_world_def def_struct;
    static const def_field fields[] = {DEF_BITS_AT(up.x),
                                       DEF_BITS_AT(up.y),
                                       DEF_BITS_AT(up.z),
                                       DEF_BITS_AT(seed),
                                       DEF_SIZE_AT(budgets.instructions),
                                       DEF_SIZE_AT(budgets.memory),
                                       DEF_SIZE_AT(budgets.source),
                                       DEF_INT_AT(from_defaults),
                                       DEF_BOOL_AT(side_on)};
    if (io->in) *def = (aim_world_def){.seed = 0};
    pack_def(io, def, fields, sizeof fields / sizeof *fields);
}

void ak_pack_target_def(ak_serializer *io, aim_target_def *def) {
    typedef aim_target_def def_struct;
    static const def_field fields[] = {
        DEF_BITS_AT(radius),       DEF_BITS_AT(max_speed), DEF_BITS_AT(teleport_speed),
        DEF_BITS_AT(half_life),    DEF_BITS_AT(coast),     DEF_BOOL_AT(flies),
        DEF_INT_AT(from_defaults), DEF_BOOL_AT(flat),      DEF_BITS_AT(gravity),
        DEF_BITS_AT(height),       DEF_INT_AT(team)};
    pack_def(io, def, fields, sizeof fields / sizeof *fields);
}

void ak_pack_shooter_def(ak_serializer *io, aim_shooter_def *def) {
    typedef aim_shooter_def def_struct;
    static const def_field fields[] = {
        DEF_BITS_AT(behaviour.id), DEF_BITS_AT(forget_after), DEF_BOOL_AT(host_referees),
        DEF_INT_AT(from_defaults), DEF_INT_AT(team),          DEF_BITS_AT(body.id),
        DEF_BITS_AT(range),        DEF_BITS_AT(catch_up),     DEF_BOOL_AT(remembers)};
    pack_def(io, def, fields, sizeof fields / sizeof *fields);
}

void ak_pack_weapon(ak_serializer *io, aim_weapon *weapon) {
    typedef aim_weapon def_struct;
    static const def_field fields[] = {
        DEF_BITS_AT(speed),        DEF_BOOL_AT(hitscan),      DEF_BITS_AT(flight_time),
        DEF_BITS_AT(apex),         DEF_BITS_AT(ground_speed), DEF_BITS_AT(thrust),
        DEF_BITS_AT(top_speed),    DEF_BITS_AT(gravity.x),    DEF_BITS_AT(gravity.y),
        DEF_BITS_AT(gravity.z),    DEF_INT_AT(arc),           DEF_BITS_AT(inherit),
        DEF_BITS_AT(windup),       DEF_BITS_AT(muzzle),       DEF_BITS_AT(lifetime),
        DEF_BITS_AT(radius),       DEF_INT_AT(integrator),    DEF_BITS_AT(step),
        DEF_INT_AT(from_defaults), DEF_BITS_AT(drag),         DEF_BITS_AT(wind.x),
        DEF_BITS_AT(wind.y),       DEF_BITS_AT(wind.z),       DEF_BITS_AT(friction),
        DEF_BITS_AT(muzzle_left),  DEF_BITS_AT(muzzle_up),    DEF_BITS_AT(damage),
        DEF_BITS_AT(interval),     DEF_INT_AT(pellets)};
    pack_def(io, weapon, fields, sizeof fields / sizeof *fields);
}
