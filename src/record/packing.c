/* Numbers in few bytes. */
#include "record/packing.h"

#include <math.h>
#include <string.h>

#define FLOAT_LIMIT 1e38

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

void ak_pack_count(ak_serializer *io, uint64_t *value) {
    uint64_t whole = 0, left = io->in ? 0 : *value, byte = 0x80;
    for (unsigned shift = 0; byte & 0x80; shift += 7, left >>= 7) {
        byte = pack_bytes(io, (left & 0x7f) | (left > 0x7f ? 0x80 : 0), 1);
        if (!ak_serializer_require(io, shift < 64)) break;
        whole |= (byte & 0x7f) << shift;
    }
    *value = whole;
}

static float float_near(double x) {
    return (float)(x > FLOAT_LIMIT ? FLOAT_LIMIT : (x < -FLOAT_LIMIT ? -FLOAT_LIMIT : x));
}

void ak_pack_roughly(ak_serializer *io, double *value) {
    float rough = io->in ? 0 : float_near(*value);
    ak_serialize_floats(io, &rough, 1);
    if (io->in) *value = rough;
}

void ak_pack_vec_roughly(ak_serializer *io, aim_vec3 *value) {
    ak_pack_roughly(io, &value->x);
    ak_pack_roughly(io, &value->y);
    ak_pack_roughly(io, &value->z);
}

/* Small differences of either sign become small counts. */
static uint64_t fold_sign(uint64_t difference) {
    return difference << 1 ^ (0 - (difference >> 63));
}

static uint64_t unfold_sign(uint64_t count) {
    return count >> 1 ^ (0 - (count & 1));
}

static double number_of_count(uint64_t count) {
    return count & 1 ? -1 - (double)(count >> 1) : (double)(count >> 1);
}

/* A moving vector's first byte is one of these, plus what its comment says. */
enum {
    NEAR_ON_GRID = 0, /* Three counts of cells, as digits in base NEAR. The grid is the last one. */
    UNCHANGED = 125,
    AS_DOUBLES = 126, /* Three lengths of four bits follow, and then each difference of bits. */
    ON_GRID = 128,    /* The grid's power of two, above the least. Three counts of cells follow. */
    AS_FLOATS = 192   /* Three lengths of two bits. Each difference of bits follows. */
};
enum { NEAR = 5, LEAST_EXPONENT = -32, EXPONENTS = 64 };

/* One step of a trail. Writing fills in all of it; reading finds `values`. */
typedef struct trail_step {
    double values[3], expected[3];
    uint64_t counts[3]; /* Of cells, or differences of bits. */
} trail_step;

static uint64_t bits_of(double x, bool as_float) {
    uint64_t wide = 0;
    uint32_t narrow = 0;
    float rough = float_near(x);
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

static unsigned length_of(uint64_t count) {
    unsigned length = 0;
    for (; count; count >>= 8) length++;
    return length;
}

/* Returns the first byte, or 0 if that form cannot hold it. */
static unsigned plan_exactly(trail_step *step, bool as_floats) {
    unsigned first = AS_FLOATS;
    for (unsigned i = 0; i < 3; i++) {
        double x = step->values[i];
        step->counts[i] = fold_sign(bits_of(x, as_floats) - bits_of(step->expected[i], as_floats));
        if (as_floats && (float_near(x) != x || length_of(step->counts[i]) > 3)) return 0;
        first += length_of(step->counts[i]) << (2 * i);
    }
    return as_floats ? first : AS_DOUBLES;
}

static unsigned plan_on_grid(trail_step *step, int exponent, int last_exponent) {
    double cell = ldexp(1, exponent);
    bool near = exponent == last_exponent;
    for (int i = 0; i < 3; i++) {
        double cells = floor((step->values[i] - step->expected[i]) / cell + 0.5);
        step->counts[i] = fold_sign((uint64_t)(int64_t)cells);
        near = near && step->counts[i] < NEAR;
    }
    if (!near) return (unsigned)(ON_GRID + exponent - LEAST_EXPONENT);
    return NEAR_ON_GRID +
           (unsigned)(step->counts[0] + NEAR * (step->counts[1] + NEAR * step->counts[2]));
}

static unsigned plan_step(trail_step *step, const ak_trail *trail, double slack) {
    static const double most_cells = 1e6; /* More would take as many bytes as a float. */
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
    if (near) return plan_on_grid(step, exponent, trail->exponent);
    unsigned first = plan_exactly(step, true);
    return first ? first : plan_exactly(step, false);
}

static void pack_exactly(ak_serializer *io, unsigned first, trail_step *step) {
    bool as_floats = first >= AS_FLOATS;
    unsigned width = as_floats ? 2 : 4;
    uint64_t lengths = as_floats ? first - AS_FLOATS : 0;
    for (unsigned i = 0; !as_floats && i < 3; i++)
        lengths |= length_of(step->counts[i]) << (width * i);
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
    for (unsigned i = 0, digits = first - NEAR_ON_GRID; i < 3; i++, digits /= NEAR) {
        if (first >= ON_GRID) ak_pack_count(io, &step->counts[i]);
        step->values[i] =
            step->expected[i] +
            cell * number_of_count(first >= ON_GRID ? step->counts[i] : digits % NEAR);
    }
}

void ak_pack_moving(ak_serializer *io, ak_trail *trail, aim_vec3 *value, double slack) {
    const aim_vec3 a = trail->last, b = trail->before, given = io->in ? a : *value;
    trail_step step = {{given.x, given.y, given.z},
                       {a.x + (a.x - b.x), a.y + (a.y - b.y), a.z + (a.z - b.z)},
                       {0}};
    unsigned first = (unsigned)pack_bytes(io, io->in ? 0 : plan_step(&step, trail, slack), 1);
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
