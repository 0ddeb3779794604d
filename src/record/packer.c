/* A record to bytes and back. */
#include "record/packer.h"

#include <string.h>

#include "record/defs.h"

int32_t ak_fields_of(unsigned kind) {
#define AK_FIELDS_ROW(name, number, fields, call) [number] = (fields) + 1,
    static const int32_t fields_plus_one[] = {AK_RECORD_KINDS(AK_FIELDS_ROW)};
    return kind < sizeof fields_plus_one / sizeof *fields_plus_one ? fields_plus_one[kind] - 1 : -1;
}

static uint32_t pack_small(ak_serializer *io, uint32_t value, uint32_t most) {
    uint64_t count = value;
    ak_pack_count(io, &count);
    return ak_serializer_require(io, count <= most) ? (uint32_t)count : 0;
}

static int pack_int(ak_serializer *io, int value) {
    return (int)pack_small(io, value > 0 ? (uint32_t)value : 0, INT32_MAX);
}

/* Most handles are of a slot's first generation, and then take one count. */
static void pack_handle(ak_serializer *io, uint64_t *id) {
    uint64_t generation = io->in ? 1 : *id >> 32;
    uint64_t index = io->in ? 0 : (*id & UINT32_MAX) << 1 | (generation != 1);
    ak_pack_count(io, &index);
    if (index & 1) ak_pack_count(io, &generation);
    *id = generation << 32 | (index >> 1 & UINT32_MAX);
}

static void pack_text(ak_serializer *io, const char **text, size_t *size) {
    uint64_t count = io->in ? 0 : *size;
    ak_pack_count(io, &count);
    if (!io->in) {
        if (io->at + *size < io->size) {
            if (*size > 0) memcpy(io->out + io->at, *text, *size);
            io->out[io->at + *size] = '\0';
        }
        io->at += *size + 1;
        return;
    }
    bool whole =
        ak_serializer_require(io, count < io->size - io->at && io->in[io->at + count] == '\0');
    *text = whole ? (const char *)io->in + io->at : "";
    *size = whole ? (size_t)count : 0;
    if (whole) io->at += *size + 1;
}

static void pack_pose(ak_serializer *io, ak_packer *packer, ak_record *r) {
    enum { HIDDEN = 1, BUSY = 2, PELLETS = 4, TARGET = 8, MOVES = 16, ALL = 31 };
    aim_pose *pose = &r->pose;
    size_t slot = r->shooter.id % AK_TRAILS;
    if (io->in) *pose = (aim_pose){.pellet = 0};
    static const unsigned char still[sizeof pose->velocity] = {0};
    unsigned char velocity[sizeof still];
    memcpy(velocity, &pose->velocity, sizeof velocity); /* By its bits, so that -0 is kept. */
    uint32_t flags = (pose->hidden ? HIDDEN : 0U) | (pose->busy ? BUSY : 0U) |
                     (pose->pellet || pose->pellets ? PELLETS : 0U) |
                     (pose->target.id ? TARGET : 0U) |
                     (memcmp(velocity, still, sizeof still) ? MOVES : 0U);
    flags = pack_small(io, flags, ALL);
    pose->hidden = flags & HIDDEN;
    pose->busy = flags & BUSY;
    if (flags & PELLETS) {
        pose->pellet = pack_int(io, pose->pellet);
        pose->pellets = pack_int(io, pose->pellets);
    }
    if (flags & TARGET) pack_handle(io, &pose->target.id);
    ak_pack_moving(io, &packer->poses[slot], &pose->position, r->position_slack);
    if (flags & MOVES)
        ak_pack_moving(io, &packer->pose_velocities[slot], &pose->velocity, r->velocity_slack);
}

static void pack_shot(ak_serializer *io, ak_record *r) {
    aim_shot *shot = &r->shot;
    if (io->in)
        *shot = (aim_shot){r->kind == AK_R_SHOT, .id = r->id, .target = r->target, .tag = r->name};
    shot->index = pack_int(io, shot->index);
    shot->round = pack_int(io, shot->round);
    if (r->kind != AK_R_SHOT) return;
    shot->status = (aim_status)pack_small(io, shot->status, AIM_BAD_HANDLE - 1);
    ak_serialize_vec(io, &shot->velocity);
    ak_serialize_vec(io, &shot->origin);
    ak_pack_vec_roughly(io, &shot->direction);
    ak_pack_roughly(io, &shot->speed);
    ak_pack_roughly(io, &shot->flight_time);
}

static void pack_head(ak_serializer *io, ak_record *r, int32_t fields) {
    if (fields & AK_F_BEHAVIOUR) pack_handle(io, &r->behaviour.id);
    if (fields & AK_F_TARGET) pack_handle(io, &r->target.id);
    if (fields & AK_F_SHOOTER) pack_handle(io, &r->shooter.id);
    if (fields & AK_F_ID) ak_pack_count(io, &r->id);
    if (fields & AK_F_FLAG) r->flag = pack_small(io, r->flag, UINT8_MAX);
    if (fields & AK_F_QUESTION) ak_serialize_u32(io, &r->question, UINT32_MAX);
    if (fields & AK_F_NUMBER) ak_serialize_double(io, &r->number);
    if (fields & AK_F_NAME) pack_text(io, &r->name, &(size_t){io->in ? 0 : strlen(r->name)});
    if (fields & AK_F_DATA) pack_text(io, &r->data, &r->size);
}

/* A host mostly goes through its targets and its shooters in order. So the top bit of a call's
 * first byte says that its handle is the one after the last call's. Returns the fields that are
 * left. */
static int32_t pack_kind(ak_serializer *io, ak_packer *packer, ak_record *r) {
    enum { IS_NEXT = 0x80 };
    unsigned char byte = (unsigned char)r->kind;
    bool is_next = byte == AK_R_OBSERVE ? r->target.id == packer->observed + 1
                                        : byte == AK_R_ACT && r->shooter.id == packer->acted + 1;
    if (is_next) byte |= IS_NEXT;
    ak_serialize_bytes(io, &byte, 1);
    int32_t fields = ak_fields_of(byte & ~(unsigned)IS_NEXT);
    if (!ak_serializer_require(io, fields >= 0)) return 0;
    r->kind = (ak_record_kind)(byte & ~(unsigned)IS_NEXT);
    if (!(byte & IS_NEXT)) return fields;
    if (r->kind == AK_R_OBSERVE) r->target.id = packer->observed + 1;
    if (r->kind == AK_R_ACT) r->shooter.id = packer->acted + 1;
    ak_serializer_require(io, r->kind == AK_R_OBSERVE || r->kind == AK_R_ACT);
    return fields & ~(AK_F_TARGET | AK_F_SHOOTER);
}

void ak_pack_record(ak_serializer *io, ak_packer *packer, ak_record *r) {
    int32_t fields = pack_kind(io, packer, r);
    pack_head(io, r, fields);
    if (r->kind == AK_R_OBSERVE) packer->observed = r->target.id;
    if (r->kind == AK_R_ACT) packer->acted = r->shooter.id;
    size_t slot = r->target.id % AK_TRAILS;
    if (fields & AK_F_VECTOR) ak_serialize_vec(io, &r->vector);
    if (fields & AK_F_POINT) ak_pack_vec_roughly(io, &r->vector);
    if (fields & AK_F_PLACE) ak_pack_moving(io, &packer->places[slot], &r->vector, 0);
    if (fields & AK_F_FACING) ak_pack_moving(io, &packer->facings[slot], &r->vector, 0);
    if (fields & AK_F_VELOCITY && r->flag)
        ak_pack_moving(io, &packer->paces[slot], &r->velocity, 0);
    if (fields & AK_F_POSE) pack_pose(io, packer, r);
    if (fields & AK_F_WORLD_DEF) ak_pack_world_def(io, &r->world_def);
    if (fields & AK_F_TARGET_DEF) ak_pack_target_def(io, &r->target_def);
    if (fields & AK_F_SHOOTER_DEF) ak_pack_shooter_def(io, &r->shooter_def);
    if (fields & AK_F_WEAPON) ak_pack_weapon(io, &r->shooter_def.weapon);
    if (fields & AK_F_SHOT) pack_shot(io, r);
}
