/* Turns records into bytes and back. Each pack_ function both writes and reads, as those of
 * serializer.h do. */
#include "record/record.h"

#include <math.h>

/* ---- Chunks ---- */

/* FNV-1a. Each step is one-to-one, so a change to any one byte always changes the checksum. */
uint32_t ak_chunk_checksum(const unsigned char *bytes, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 16777619U;
    return hash;
}

void ak_chunk_serialize(ak_chunk *chunk, ak_serializer *io) {
    size_t start = io->at;
    ak_serialize_u32(io, &chunk->size, UINT32_MAX);
    ak_serialize_u32(io, &chunk->checksum, UINT32_MAX);
    uint32_t own = ak_chunk_checksum((io->in ? io->in : io->out) + start, io->at - start),
             stored = own;
    ak_serialize_u32(io, &stored, UINT32_MAX);
    ak_serializer_require(io, stored == own);
}

/* ---- Paths ---- */

void ak_mask_name(char mask[AK_MASK_SIZE + 1], const char *name, size_t size) {
    uint32_t hash = ak_chunk_checksum((const unsigned char *)name, size);
    hash ^= hash >> 16;
    mask[0] = '*';
    for (int i = 1; i < AK_MASK_SIZE; i++, hash >>= 4) mask[i] = "0123456789abcdef"[hash % 16];
    mask[AK_MASK_SIZE] = '\0';
}

/* ---- Questions to the host ---- */

static uint64_t mix_in(uint64_t hash, uint64_t bits) {
    static const uint64_t odd = 0x9e3779b97f4a7c15U; /* 2^64 over the golden ratio */
    return (hash ^ hash >> 29 ^ bits) * odd;
}

static uint32_t hash_question(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        hash = mix_in(hash, bits);
    }
    return (uint32_t)(mix_in(hash, 0) >> 32);
}

uint32_t ak_ray_question(aim_vec3 from, aim_vec3 to) {
    const double numbers[] = {from.x, from.y, from.z, to.x, to.y, to.z};
    return hash_question(0, numbers, 6);
}

uint32_t ak_path_question(aim_target target, double time) {
    return hash_question(target.id, &time, 1);
}

/* ---- Numbers ---- */

#define FLOAT_LIMIT 1e38

/* The lowest `count` bytes of a word, little-endian. Returns the word that was written or read. */
static uint64_t pack_bytes(ak_serializer *io, uint64_t word, unsigned count) {
    if (!io->in) {
        for (unsigned i = 0; i < count; i++, io->at++) {
            if (io->at < io->size) io->out[io->at] = (unsigned char)(word >> (8 * i));
        }
        return word;
    }
    if (!ak_serializer_require(io, count <= 8 && count <= io->size - io->at)) return 0;
    word = 0;
    for (unsigned i = 0; i < count; i++) word |= (uint64_t)io->in[io->at++] << (8 * i);
    return word;
}

/* Each byte holds seven bits, the lowest first. Its top bit says that another byte follows. */
static void pack_count(ak_serializer *io, uint64_t *value) {
    uint64_t whole = 0, left = io->in ? 0 : *value, byte = 0x80;
    for (unsigned shift = 0; byte & 0x80; shift += 7, left >>= 7) {
        byte = pack_bytes(io, (left & 0x7f) | (left > 0x7f ? 0x80 : 0), 1);
        if (!ak_serializer_require(io, shift < 64)) break;
        whole |= (byte & 0x7f) << shift;
    }
    *value = whole;
}

static uint32_t pack_at_most(ak_serializer *io, uint32_t value, uint32_t most) {
    uint64_t count = value;
    pack_count(io, &count);
    return ak_serializer_require(io, count <= most) ? (uint32_t)count : 0;
}

static int pack_int(ak_serializer *io, int value) {
    return (int)pack_at_most(io, value > 0 ? (uint32_t)value : 0, INT32_MAX);
}

/* The lowest bit of the first count says whether a generation follows. Most handles are of their
 * slot's first generation, and so take only one count. */
static void pack_handle(ak_serializer *io, uint64_t *id) {
    uint64_t generation = io->in ? 1 : *id >> 32;
    uint64_t index = io->in ? 0 : (*id & UINT32_MAX) << 1 | (generation != 1);
    pack_count(io, &index);
    if (index & 1) pack_count(io, &generation);
    *id = generation << 32 | (index >> 1 & UINT32_MAX);
}

/* A count, that many bytes, and a NUL. Reading points *text into the recording. */
static void pack_text(ak_serializer *io, const char **text, size_t *size) {
    uint64_t count = io->in ? 0 : *size;
    pack_count(io, &count);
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

static float nearest_float(double x) {
    return (float)(x > FLOAT_LIMIT ? FLOAT_LIMIT : (x < -FLOAT_LIMIT ? -FLOAT_LIMIT : x));
}

static void pack_as_float(ak_serializer *io, double *value) {
    float rough = io->in ? 0 : nearest_float(*value);
    ak_serialize_floats(io, &rough, 1);
    if (io->in) *value = rough;
}

static void pack_vec_as_floats(ak_serializer *io, aim_vec3 *value) {
    pack_as_float(io, &value->x);
    pack_as_float(io, &value->y);
    pack_as_float(io, &value->z);
}

/* ---- Vectors that move smoothly ---- */

/* The first byte of a packed vector says which form follows. It is one of these values, plus the
 * number that the comment describes. */
enum {
    NEAR_ON_GRID = 0, /* Plus three counts of cells on the last grid, in base NEAR_COUNTS. */
    UNCHANGED = 125,
    AS_DOUBLES = 126, /* Three lengths of four bits follow, and then three differences of bits. */
    ON_GRID = 128,    /* Plus the grid's exponent less LEAST_EXPONENT. Three counts follow. */
    AS_FLOATS = 192   /* Plus three lengths of two bits. Three differences of bits follow. */
};
enum { NEAR_COUNTS = 5, LEAST_EXPONENT = -32, EXPONENTS = 64 };

/* The next value on a trail. The writer works out `counts` from `values`, and the reader works out
 * `values` from `counts`. */
typedef struct trail_step {
    double values[3], expected[3];
    uint64_t counts[3]; /* From `expected` to `values`: in cells of a grid, or in their bits. */
} trail_step;

/* Maps 0, -1, 1, -2... to 0, 1, 2, 3..., so that a small difference of either sign packs small. */
static uint64_t fold_sign(uint64_t difference) {
    return difference << 1 ^ (0 - (difference >> 63));
}

static uint64_t unfold_sign(uint64_t count) {
    return count >> 1 ^ (0 - (count & 1));
}

static double signed_count(uint64_t count) {
    return count & 1 ? -1 - (double)(count >> 1) : (double)(count >> 1);
}

static uint64_t bits_of(double x, bool as_float) {
    uint64_t wide = 0;
    uint32_t narrow = 0;
    float rough = nearest_float(x);
    memcpy(&wide, &x, sizeof wide);
    memcpy(&narrow, &rough, sizeof narrow);
    return as_float ? narrow : wide;
}

static double number_of_bits(uint64_t wide, bool as_float) {
    uint32_t narrow = (uint32_t)wide;
    double x = 0;
    float rough = 0;
    memcpy(&x, &wide, sizeof x);
    memcpy(&rough, &narrow, sizeof rough);
    return as_float ? rough : x;
}

static unsigned bytes_needed(uint64_t count) {
    unsigned length = 0;
    for (; count; count >>= 8) length++;
    return length;
}

/* Fills in the counts for an exact form, and returns its first byte. Returns 0 if floats were asked
 * for and cannot hold the step. */
static unsigned exact_form(trail_step *step, bool as_floats) {
    unsigned first = AS_FLOATS;
    for (unsigned i = 0; i < 3; i++) {
        double x = step->values[i];
        step->counts[i] = fold_sign(bits_of(x, as_floats) - bits_of(step->expected[i], as_floats));
        if (as_floats && (nearest_float(x) != x || bytes_needed(step->counts[i]) > 3)) return 0;
        first += bytes_needed(step->counts[i]) << (2 * i);
    }
    return as_floats ? first : AS_DOUBLES;
}

static unsigned grid_form(trail_step *step, int exponent, int last_exponent) {
    double cell = ldexp(1, exponent);
    bool near = exponent == last_exponent;
    for (int i = 0; i < 3; i++) {
        double cells = floor((step->values[i] - step->expected[i]) / cell + 0.5);
        step->counts[i] = fold_sign((uint64_t)(int64_t)cells);
        near = near && step->counts[i] < NEAR_COUNTS;
    }
    if (!near) return (unsigned)(ON_GRID + exponent - LEAST_EXPONENT);
    return NEAR_ON_GRID +
           (unsigned)(step->counts[0] +
                      NEAR_COUNTS * (step->counts[1] + NEAR_COUNTS * step->counts[2]));
}

/* Picks the shortest form that is accurate enough, fills in its counts and returns its first byte.
 */
static unsigned choose_form(trail_step *step, const ak_trail *trail, double slack) {
    static const double most_cells = 1e6; /* A larger count takes as many bytes as a float. */
    const double last[] = {trail->last.x, trail->last.y, trail->last.z};
    int exponent = 0;
    frexp(slack, &exponent);
    bool same = true;
    bool near = trail->begun && slack > 0 && exponent >= LEAST_EXPONENT &&
                exponent < LEAST_EXPONENT + EXPONENTS;
    for (int i = 0; i < 3; i++) {
        same = same && bits_of(step->values[i], false) == bits_of(last[i], false);
        near = near && fabs(step->values[i] - step->expected[i]) < most_cells * slack;
    }
    if (same) return UNCHANGED;
    if (near) return grid_form(step, exponent, trail->exponent);
    unsigned first = exact_form(step, true);
    return first ? first : exact_form(step, false);
}

static void pack_exactly(ak_serializer *io, unsigned first, trail_step *step) {
    bool as_floats = first >= AS_FLOATS;
    unsigned width = as_floats ? 2 : 4;
    uint64_t lengths = as_floats ? first - AS_FLOATS : 0;
    for (unsigned i = 0; !as_floats && i < 3; i++)
        lengths |= bytes_needed(step->counts[i]) << (width * i);
    if (!as_floats) lengths = pack_bytes(io, lengths, 2);
    for (unsigned i = 0; i < 3; i++, lengths >>= width) {
        uint64_t count = pack_bytes(io, step->counts[i], (unsigned)lengths & ((1U << width) - 1));
        step->values[i] =
            number_of_bits(bits_of(step->expected[i], as_floats) + unfold_sign(count), as_floats);
    }
}

static void pack_on_grid(ak_serializer *io, unsigned first, trail_step *step, ak_trail *trail) {
    if (first >= ON_GRID) trail->exponent = (int)first - ON_GRID + LEAST_EXPONENT;
    double cell = ldexp(1, trail->exponent);
    for (unsigned i = 0, digits = first - NEAR_ON_GRID; i < 3; i++, digits /= NEAR_COUNTS) {
        if (first >= ON_GRID) pack_count(io, &step->counts[i]);
        step->values[i] =
            step->expected[i] +
            cell * signed_count(first >= ON_GRID ? step->counts[i] : digits % NEAR_COUNTS);
    }
}

/* Stores how far a vector is from where its trail leads: exactly if `slack` is 0, and otherwise to
 * within `slack`. */
static void pack_moving(ak_serializer *io, ak_trail *trail, aim_vec3 *value, double slack) {
    const aim_vec3 a = trail->last, b = trail->before, given = io->in ? a : *value;
    trail_step step = {{given.x, given.y, given.z},
                       {a.x + (a.x - b.x), a.y + (a.y - b.y), a.z + (a.z - b.z)},
                       {0}};
    unsigned first = (unsigned)pack_bytes(io, io->in ? 0 : choose_form(&step, trail, slack), 1);
    if (first == AS_DOUBLES || first >= AS_FLOATS) {
        pack_exactly(io, first, &step);
    } else if (first < UNCHANGED || first >= ON_GRID) {
        pack_on_grid(io, first, &step, trail);
    } else {
        ak_serializer_require(io, first == UNCHANGED);
    }
    aim_vec3 stored = {step.values[0], step.values[1], step.values[2]};
    if (!ak_serializer_require(io,
                               fabs(stored.x) + fabs(stored.y) + fabs(stored.z) <= 4 * AIM_HUGE))
        stored = a;
    *trail = (ak_trail){stored, trail->begun ? a : stored, trail->exponent, true};
    if (io->in) *value = stored;
}

/* ---- Defs. A new field goes at the end of its table. ---- */

/* DEF_BITS is for a double or a handle, whose 64 bits are stored whole. The others are counts. */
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

/* Stores a bit for each field that says whether the field is other than zero, and then only those
 * fields. Reading leaves alone whatever is not in the table, such as a shooter's weapon. */
static void pack_def(ak_serializer *io, void *def, const def_field *fields, size_t count) {
    uint64_t present = 0;
    for (size_t i = 0; !io->in && i < count; i++)
        present |= (uint64_t)(load_field(def, fields[i]) != 0) << i;
    pack_count(io, &present);
    ak_serializer_require(io, present >> count == 0);
    for (size_t i = 0; i < count; i++) {
        uint64_t value = io->in ? 0 : load_field(def, fields[i]);
        if (present >> i & 1)
            (fields[i].type == DEF_BITS ? ak_serialize_u64 : pack_count)(io, &value);
        if (io->in) store_field(def, fields[i], value);
    }
}

/* clang-format off */
#define DEF_BITS_AT(field) {DEF_BITS, offsetof(def_struct, field)}
#define DEF_BOOL_AT(field) {DEF_BOOL, offsetof(def_struct, field)}
#define DEF_INT_AT(field) {DEF_INT, offsetof(def_struct, field)}
#define DEF_SIZE_AT(field) {DEF_SIZE, offsetof(def_struct, field)}
/* clang-format on */

/* Reading sets the callbacks, which cannot be stored, to NULL. */
static void pack_world_def(ak_serializer *io, aim_world_def *def) {
    typedef aim_world_def def_struct;
    static const def_field fields[] = {DEF_BITS_AT(up.x),
                                       DEF_BITS_AT(up.y),
                                       DEF_BITS_AT(up.z),
                                       DEF_BITS_AT(seed),
                                       DEF_SIZE_AT(budgets.instructions),
                                       DEF_SIZE_AT(budgets.memory),
                                       DEF_SIZE_AT(budgets.source),
                                       DEF_INT_AT(from_defaults),
                                       DEF_BOOL_AT(side_on),
                                       DEF_BOOL_AT(flies_shots)};
    if (io->in) *def = (aim_world_def){.seed = 0};
    pack_def(io, def, fields, sizeof fields / sizeof *fields);
}

/* After reading, the name points into the recording, and is "" if the target has none. */
static void pack_target_def(ak_serializer *io, aim_target_def *def) {
    typedef struct {
        aim_target_def def;
        bool has_name;
    } def_struct;
    static const def_field fields[] = {
        DEF_BITS_AT(def.radius),       DEF_BITS_AT(def.max_speed), DEF_BITS_AT(def.teleport_speed),
        DEF_BITS_AT(def.half_life),    DEF_BITS_AT(def.coast),     DEF_BOOL_AT(def.flies),
        DEF_INT_AT(def.from_defaults), DEF_BOOL_AT(def.flat),      DEF_BITS_AT(def.gravity),
        DEF_BITS_AT(def.height),       DEF_INT_AT(def.team),       DEF_BITS_AT(def.box.x),
        DEF_BITS_AT(def.box.y),        DEF_BITS_AT(def.box.z),     DEF_BOOL_AT(has_name)};
    def_struct named = {.def.name = ""};
    if (!io->in) named = (def_struct){*def, def->name && def->name[0]};
    pack_def(io, &named, fields, sizeof fields / sizeof *fields);
    if (named.has_name) pack_text(io, &named.def.name, &(size_t){strlen(named.def.name)});
    if (io->in) *def = named.def;
}

static void pack_shooter_def(ak_serializer *io, aim_shooter_def *def) {
    typedef aim_shooter_def def_struct;
    static const def_field fields[] = {DEF_BITS_AT(behaviour.id),
                                       DEF_BITS_AT(forget_after),
                                       DEF_BOOL_AT(host_referees),
                                       DEF_INT_AT(from_defaults),
                                       DEF_INT_AT(team),
                                       DEF_BITS_AT(body.id),
                                       DEF_BITS_AT(range),
                                       DEF_BITS_AT(catch_up),
                                       DEF_BOOL_AT(remembers),
                                       DEF_BITS_AT(turret.forward.x),
                                       DEF_BITS_AT(turret.forward.y),
                                       DEF_BITS_AT(turret.forward.z),
                                       DEF_BITS_AT(turret.yaw.angle),
                                       DEF_BITS_AT(turret.yaw.rate),
                                       DEF_BITS_AT(turret.yaw.min),
                                       DEF_BITS_AT(turret.yaw.max),
                                       DEF_BITS_AT(turret.pitch.angle),
                                       DEF_BITS_AT(turret.pitch.rate),
                                       DEF_BITS_AT(turret.pitch.min),
                                       DEF_BITS_AT(turret.pitch.max),
                                       DEF_BITS_AT(turret.tolerance)};
    if (io->in) def->turret.up = (aim_vec3){0, 0, 0};
    pack_def(io, def, fields, sizeof fields / sizeof *fields);
}

static const def_field *weapon_fields(size_t *count) {
    typedef aim_weapon def_struct;
    static const def_field fields[] = {
        DEF_BITS_AT(speed),         DEF_BOOL_AT(hitscan),      DEF_BITS_AT(flight_time),
        DEF_BITS_AT(apex),          DEF_BITS_AT(ground_speed), DEF_BITS_AT(thrust),
        DEF_BITS_AT(top_speed),     DEF_BITS_AT(gravity.x),    DEF_BITS_AT(gravity.y),
        DEF_BITS_AT(gravity.z),     DEF_INT_AT(arc),           DEF_BITS_AT(inherit),
        DEF_BITS_AT(windup),        DEF_BITS_AT(muzzle),       DEF_BITS_AT(lifetime),
        DEF_BITS_AT(radius),        DEF_INT_AT(integrator),    DEF_BITS_AT(step),
        DEF_INT_AT(from_defaults),  DEF_BITS_AT(drag),         DEF_BITS_AT(wind.x),
        DEF_BITS_AT(wind.y),        DEF_BITS_AT(wind.z),       DEF_BITS_AT(friction),
        DEF_BITS_AT(muzzle_left),   DEF_BITS_AT(muzzle_up),    DEF_BITS_AT(damage),
        DEF_BITS_AT(interval),      DEF_INT_AT(pellets),       DEF_BITS_AT(blast),
        DEF_BOOL_AT(bursts_at_aim), DEF_BOOL_AT(passes_walls), DEF_BOOL_AT(passes_bodies)};
    *count = sizeof fields / sizeof *fields;
    return fields;
}

static void pack_weapon(ak_serializer *io, aim_weapon *weapon) {
    size_t count = 0;
    const def_field *fields = weapon_fields(&count);
    pack_def(io, weapon, fields, count);
}

uint64_t ak_weapon_key(const aim_weapon *weapon) {
    size_t count = 0;
    const def_field *fields = weapon_fields(&count);
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) {
        if (fields[i].offset != offsetof(aim_weapon, from_defaults))
            key = mix_in(key, load_field((const char *)weapon, fields[i]));
    }
    return key;
}

/* ---- Whole records ---- */

int32_t ak_fields_of(unsigned kind) {
#define AK_FIELDS_ROW(name, number, fields, call) [number] = (fields) + 1,
    static const int32_t fields_plus_one[] = {AK_RECORD_KINDS(AK_FIELDS_ROW)};
    return kind < sizeof fields_plus_one / sizeof *fields_plus_one ? fields_plus_one[kind] - 1 : -1;
}

static void pack_pose(ak_serializer *io, ak_packer *packer, ak_record *r) {
    enum {
        HIDDEN = 1,
        BUSY = 2,
        PELLETS = 4,
        TARGET = 8,
        MOVES = 16,
        FORWARD = 32,
        TAG = 64,
        ALL = 127
    };
    aim_pose *pose = &r->pose;
    size_t slot = r->shooter.id % AK_TRAILS;
    if (io->in) *pose = (aim_pose){.pellet = 0};
    static const unsigned char still[sizeof pose->velocity] = {0};
    unsigned char velocity[sizeof still];
    memcpy(velocity, &pose->velocity, sizeof velocity); /* Bits are compared, so -0 is stored. */
    uint32_t flags =
        (pose->hidden ? HIDDEN : 0U) | (pose->busy ? BUSY : 0U) |
        (pose->pellet || pose->pellets ? PELLETS : 0U) | (pose->target.id ? TARGET : 0U) |
        (pose->forward.x != 0 || pose->forward.y != 0 || pose->forward.z != 0 ? FORWARD : 0U) |
        (pose->tag && r->kind != AK_R_ACT && r->kind != AK_R_CHOOSE ? TAG : 0U) |
        (memcmp(velocity, still, sizeof still) ? MOVES : 0U);
    flags = pack_at_most(io, flags, ALL);
    pose->hidden = flags & HIDDEN;
    pose->busy = flags & BUSY;
    if (flags & PELLETS) {
        pose->pellet = pack_int(io, pose->pellet);
        pose->pellets = pack_int(io, pose->pellets);
    }
    if (flags & TARGET) pack_handle(io, &pose->target.id);
    pack_moving(io, &packer->poses[slot], &pose->position, r->position_slack);
    if (flags & MOVES)
        pack_moving(io, &packer->pose_velocities[slot], &pose->velocity, r->velocity_slack);
    if (flags & FORWARD) pack_moving(io, &packer->mounts[slot], &pose->forward, 0);
    if (flags & TAG) pack_text(io, &pose->tag, &(size_t){pose->tag ? strlen(pose->tag) : 0});
}

static void pack_shot(ak_serializer *io, ak_record *r) {
    aim_shot *shot = &r->shot;
    if (io->in)
        *shot = (aim_shot){r->kind == AK_R_SHOT, .id = r->id, .target = r->target, .tag = r->name};
    shot->index = pack_int(io, shot->index);
    shot->round = pack_int(io, shot->round);
    if (r->kind != AK_R_SHOT) return;
    enum { STATUSES = AIM_BAD_HANDLE, KINDS = 8 };
    uint32_t both = pack_at_most(io, shot->kind * STATUSES + shot->status, KINDS * STATUSES - 1);
    shot->status = (aim_status)(both % STATUSES);
    shot->kind = both / STATUSES;
    ak_serialize_vec(io, &shot->velocity);
    ak_serialize_vec(io, &shot->origin);
    pack_vec_as_floats(io, &shot->direction);
    pack_as_float(io, &shot->speed);
    pack_as_float(io, &shot->flight_time);
}

/* A ray that met a wall takes three bytes, whose top four bits say that it got one of the known
 * shares, as a level floor's rays do, or that its share follows. */
static void pack_ray(ak_serializer *io, ak_packer *packer, ak_record *r) {
    enum { FOLLOWS = AK_KNOWN_SHARES, QUESTIONS = AK_RAY_BITS + 1 };
    uint32_t answer = FOLLOWS;
    for (uint32_t i = 0; !io->in && answer == FOLLOWS && i < AK_KNOWN_SHARES; i++) {
        if (packer->shares[i] == r->number) answer = i;
    }
    uint64_t word = pack_bytes(io, answer * QUESTIONS + r->question % QUESTIONS, 3);
    answer = (uint32_t)(word / QUESTIONS);
    if (io->in) r->question = (uint32_t)(word % QUESTIONS);
    if (answer != FOLLOWS) {
        r->number = packer->shares[answer];
        return;
    }
    ak_serialize_double(io, &r->number);
    packer->shares[packer->next_share] = r->number;
    packer->next_share = (packer->next_share + 1) % AK_KNOWN_SHARES;
}

static void pack_plain_fields(ak_serializer *io, ak_record *r, int32_t fields) {
    if (fields & AK_F_BEHAVIOUR) pack_handle(io, &r->behaviour.id);
    if (fields & AK_F_TARGET) pack_handle(io, &r->target.id);
    if (fields & AK_F_SHOOTER) pack_handle(io, &r->shooter.id);
    if (fields & AK_F_ID) pack_count(io, &r->id);
    if (fields & AK_F_FLAG) r->flag = pack_at_most(io, r->flag, UINT8_MAX);
    if (fields & AK_F_QUESTION) ak_serialize_u32(io, &r->question, UINT32_MAX);
    if (fields & AK_F_NUMBER) ak_serialize_double(io, &r->number);
    if (fields & AK_F_NAME) pack_text(io, &r->name, &(size_t){io->in ? 0 : strlen(r->name)});
    if (fields & AK_F_DATA) pack_text(io, &r->data, &r->size);
}

/* Rays that met nothing are most of a recording with walls, so each takes only three bytes in all.
 * The first is CLEAR_RAY, which no kind has, plus the top four bits of the question. */
enum { CLEAR_RAY = 0xF0 };

static void pack_clear_ray(ak_serializer *io, ak_record *r, unsigned first) {
    uint32_t question =
        (first - CLEAR_RAY) << 16 | (uint32_t)pack_bytes(io, r->question & 0xFFFF, 2);
    if (io->in) r->question = question;
    r->kind = AK_R_RAY;
    r->number = 1;
}

/* A host mostly goes through its targets and its shooters in order. So the top bit of the first
 * byte of an OBSERVE or an ACT says that its handle is one more than in the last such record, and
 * is not stored. Returns the fields that are still to be packed. */
static int32_t pack_kind(ak_serializer *io, ak_packer *packer, ak_record *r) {
    enum { IS_NEXT = 0x80 };
    unsigned char byte = (unsigned char)r->kind;
    bool is_next = byte == AK_R_OBSERVE ? r->target.id == packer->observed + 1
                                        : byte == AK_R_ACT && r->shooter.id == packer->acted + 1;
    if (is_next) byte |= IS_NEXT;
    if (byte == AK_R_RAY && r->number == 1)
        byte = (unsigned char)(CLEAR_RAY + ((r->question & AK_RAY_BITS) >> 16));
    ak_serialize_bytes(io, &byte, 1);
    if (byte >= CLEAR_RAY) {
        pack_clear_ray(io, r, byte);
        return 0;
    }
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
    pack_plain_fields(io, r, fields);
    if (r->kind == AK_R_OBSERVE) packer->observed = r->target.id;
    if (r->kind == AK_R_ACT) packer->acted = r->shooter.id;
    size_t slot = r->target.id % AK_TRAILS;
    if (fields & AK_F_VECTOR) ak_serialize_vec(io, &r->vector);
    if (fields & AK_F_POINT) pack_vec_as_floats(io, &r->vector);
    if (fields & AK_F_MUZZLE) pack_vec_as_floats(io, &r->muzzle);
    if (fields & AK_F_PLACE) pack_moving(io, &packer->places[slot], &r->vector, 0);
    if (fields & AK_F_FACING) pack_moving(io, &packer->facings[slot], &r->vector, 0);
    if (fields & AK_F_FORWARD) pack_moving(io, &packer->forwards[slot], &r->vector, 0);
    if (fields & AK_F_VELOCITY && r->flag)
        pack_moving(io, &packer->velocities[slot], &r->velocity, 0);
    if (fields & AK_F_RAY) pack_ray(io, packer, r);
    if (fields & AK_F_POSE) pack_pose(io, packer, r);
    if (fields & AK_F_WORLD_DEF) pack_world_def(io, &r->world_def);
    if (fields & AK_F_TARGET_DEF) pack_target_def(io, &r->target_def);
    if (fields & AK_F_SHOOTER_DEF) pack_shooter_def(io, &r->shooter_def);
    if (fields & AK_F_WEAPON) pack_weapon(io, &r->shooter_def.weapon);
    if (fields & AK_F_SHOT) pack_shot(io, r);
}
