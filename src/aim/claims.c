/* Claims on a target, and the changes that a script's call makes for other shooters to see. */
#include "aim/claims.h"

#include <math.h>
#include <string.h>

/* ---- Claims --------------------------------------------------------------------------------- */

static ak_claim *named_claim(const ak_claims *claims, const char *name) {
    ak_claim *named = claims->named.items;
    for (uint32_t i = 0; i < claims->named.count; i++) {
        if (named[i].name == name) return &named[i];
    }
    return NULL;
}

bool ak_may_claim(const ak_claims *claims, ak_claim claim, double seconds) {
    static const double slack = 1e-9; /* seconds: rounding must not delay a claim by a tick */
    const ak_claim *last = claim.name ? named_claim(claims, claim.name) : &claims->unnamed;
    if (!last || last->volley == 0 || last->volley == claim.volley || seconds == 0) return true;
    return claim.time > last->time && claim.time - last->time >= seconds - slack;
}

/* Returns false if there is no memory. */
static bool award_claim(ak_claims *claims, const aim_allocator *allocator, ak_claim claim) {
    ak_claim *last = claim.name ? named_claim(claims, claim.name) : &claims->unnamed;
    if (!last) last = ak_array_push(&claims->named, allocator, sizeof *last);
    if (last) *last = claim;
    return last != NULL;
}

void ak_claims_free(ak_claims *claims, const aim_allocator *allocator) {
    ak_array_free(&claims->named, allocator, sizeof(ak_claim));
}

static void serialize_claim(ak_claim *claim, ak_serializer *io) {
    ak_serialize_double(io, &claim->time);
    ak_serialize_u64(io, &claim->volley);
}

void ak_claims_serialize(ak_claims *claims, const aim_allocator *allocator, ak_serializer *io) {
    static const size_t least_saved = 20; /* bytes that each item takes in a save, at least */
    ak_section section = ak_section_begin(io, "CLAM", 2);
    serialize_claim(&claims->unnamed, io);
    if (section.version >= 2)
        ak_serialize_array(io, &claims->named, allocator, sizeof(ak_claim), least_saved);
    for (uint32_t i = 0; i < claims->named.count; i++) {
        ak_claim *claim = (ak_claim *)claims->named.items + i;
        ak_serialize_name(io, &claim->name);
        serialize_claim(claim, io);
    }
    ak_section_end(io, section);
}

/* ---- Pending changes ------------------------------------------------------------------------ */

bool ak_pending_claim(ak_pending *pending, ak_claim claim) {
    for (uint32_t i = 0; i < pending->claim_count; i++) {
        if (pending->claims[i].name == claim.name) return true;
    }
    if (pending->claim_count == AK_MOST_CLAIMS) return false;
    pending->claims[pending->claim_count++] = claim;
    return true;
}

/* Returns write_count if this number has no pending assignment. */
static uint32_t index_of_write(const ak_pending *pending, const ak_numbers *numbers,
                               const char *name) {
    uint32_t i = 0;
    while (i < pending->write_count &&
           (pending->writes[i].numbers != numbers || strcmp(pending->writes[i].name, name) != 0)) {
        i++;
    }
    return i;
}

bool ak_pending_write(ak_pending *pending, ak_numbers *numbers, const char *name, double value) {
    uint32_t i = index_of_write(pending, numbers, name);
    if (i == AK_MOST_WRITES) return false;
    if (!isnan(value) && numbers->count >= AK_MOST_SHARED && !ak_numbers_find(numbers, name))
        return false;
    ak_shared_write *write = &pending->writes[i];
    pending->write_count += i == pending->write_count;
    write->numbers = numbers;
    memcpy(write->name, name, strlen(name) + 1);
    write->value = value;
    return true;
}

double ak_pending_read(const ak_pending *pending, const ak_numbers *numbers, const char *name) {
    uint32_t i = index_of_write(pending, numbers, name);
    if (i < pending->write_count) return pending->writes[i].value;
    const ak_number *number = ak_numbers_find(numbers, name);
    return number ? number->value : NAN;
}

bool ak_pending_commit(const ak_pending *pending, ak_claims *claims,
                       const aim_allocator *allocator) {
    bool whole = true;
    for (uint32_t i = 0; i < pending->claim_count; i++)
        whole &= award_claim(claims, allocator, pending->claims[i]);
    for (const ak_shared_write *w = pending->writes; w < pending->writes + pending->write_count;
         w++) {
        if (isnan(w->value)) ak_numbers_remove(w->numbers, w->name);
        if (!isnan(w->value)) whole &= ak_numbers_set(w->numbers, allocator, w->name, w->value);
    }
    return whole;
}
