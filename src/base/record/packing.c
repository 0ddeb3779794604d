/* Numbers in few bytes. */
#include "base/record/packing.h"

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

/* The two low bits of a moving vector's first byte. */
typedef enum precision { UNCHANGED, AS_FLOATS, AS_DOUBLES, ON_GRID } precision;

static uint64_t bits_of(double x, precision as) {
    uint64_t wide = 0;
    uint32_t narrow = 0;
    float rough = float_near(x);
    memcpy(&wide, &x, sizeof wide);
    memcpy(&narrow, &rough, sizeof narrow);
    return as == AS_FLOATS ? narrow : wide;
}

static double number_of_bits(uint64_t wide, precision as) {
    uint32_t narrow = (uint32_t)wide;
    double x = 0;
    float rough = 0;
    memcpy(&x, &wide, sizeof x);
    memcpy(&rough, &narrow, sizeof rough);
    return as == AS_FLOATS ? rough : x;
}

/* Three lengths of four bits follow the precision, and then each difference of bits. */
static void pack_exactly(ak_serializer *io, uint64_t first, double *values,
                         const double *expected) {
    precision as = (precision)(first & 3);
    uint64_t differences[3] = {0}, lengths = first;
    for (unsigned i = 0; !io->in && i < 3; i++) {
        differences[i] = fold_sign(bits_of(values[i], as) - bits_of(expected[i], as));
        for (uint64_t left = differences[i]; left; left >>= 8) lengths += 16U << (4 * i);
    }
    if (!io->in) pack_bytes(io, lengths, 1);
    lengths = (lengths & 0xff) | pack_bytes(io, lengths >> 8, 1) << 8;
    for (unsigned i = 0; i < 3; i++) {
        uint64_t difference =
            pack_bytes(io, differences[i], (unsigned)(lengths >> (4 * i + 4) & 15));
        if (io->in)
            values[i] = number_of_bits(bits_of(expected[i], as) + unfold_sign(difference), as);
    }
}

enum { LEAST_EXPONENT = -32, EXPONENTS = 64 };

/* The rest of the first byte is the grid's power of two, and then come three counts of cells. */
static void pack_on_grid(ak_serializer *io, uint64_t first, double *values,
                         const double *expected) {
    double cell = ldexp(1, (int)(first >> 2) + LEAST_EXPONENT);
    if (!io->in) pack_bytes(io, first, 1);
    for (int i = 0; i < 3; i++) {
        uint64_t cells =
            io->in ? 0
                   : fold_sign((uint64_t)(int64_t)floor((values[i] - expected[i]) / cell + 0.5));
        ak_pack_count(io, &cells);
        double count = cells & 1 ? -1 - (double)(cells >> 1) : (double)(cells >> 1);
        values[i] = expected[i] + count * cell;
    }
}

static uint64_t first_byte_for(const double *values, const double *last, const double *expected,
                               double slack) {
    static const double most_cells = 1e6; /* More would take as many bytes as a float. */
    int exponent = 0;
    frexp(slack, &exponent);
    bool same = true, floats = true;
    bool near = slack > 0 && exponent >= LEAST_EXPONENT && exponent < LEAST_EXPONENT + EXPONENTS;
    for (int i = 0; i < 3; i++) {
        same = same && bits_of(values[i], AS_DOUBLES) == bits_of(last[i], AS_DOUBLES);
        floats = floats && float_near(values[i]) == values[i];
        near = near && fabs(values[i] - expected[i]) < most_cells * slack;
    }
    if (same) return UNCHANGED;
    if (near) return ON_GRID | (uint64_t)(exponent - LEAST_EXPONENT) << 2;
    return floats ? AS_FLOATS : AS_DOUBLES;
}

void ak_pack_moving(ak_serializer *io, ak_trail *trail, aim_vec3 *value, double slack) {
    const aim_vec3 a = trail->last, b = trail->before;
    const double last[] = {a.x, a.y, a.z};
    const double expected[] = {a.x + (a.x - b.x), a.y + (a.y - b.y), a.z + (a.z - b.z)};
    double values[] = {a.x, a.y, a.z};
    uint64_t first = 0;
    if (io->in) {
        first = pack_bytes(io, 0, 1);
    } else {
        values[0] = value->x, values[1] = value->y, values[2] = value->z;
        first = first_byte_for(values, last, expected, trail->begun ? slack : 0);
    }
    if ((first & 3) == ON_GRID) {
        pack_on_grid(io, first, values, expected);
    } else if ((first & 3) != UNCHANGED) {
        pack_exactly(io, first, values, expected);
    } else if (!io->in) {
        pack_bytes(io, first, 1);
    }
    aim_vec3 stored = {values[0], values[1], values[2]};
    if (!ak_serializer_require(io,
                               fabs(stored.x) + fabs(stored.y) + fabs(stored.z) <= 4 * AIM_HUGE))
        stored = a;
    *trail = (ak_trail){stored, trail->begun ? a : stored, true};
    if (io->in) *value = stored;
}
