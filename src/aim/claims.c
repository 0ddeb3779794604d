/* The tokens that those who shoot at one target take in turn. */
#include "aim/claims.h"

static ak_claim *named_claim(const ak_claims *claims, const char *name) {
    ak_claim *named = claims->named.items;
    for (uint32_t i = 0; i < claims->named.count; i++) {
        if (named[i].name == name) return &named[i];
    }
    return NULL;
}

bool ak_may_claim(const ak_claims *claims, ak_claim claim, double seconds) {
    static const double slack = 1e-9; /* seconds: so that a wait of whole ticks ends on its tick */
    const ak_claim *last = claim.name ? named_claim(claims, claim.name) : &claims->unnamed;
    if (!last || last->volley == 0 || last->volley == claim.volley || seconds == 0) return true;
    return claim.time > last->time && claim.time - last->time >= seconds - slack;
}

bool ak_claims_award(ak_claims *claims, const aim_allocator *allocator, ak_claim claim) {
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
    static const size_t least_saved = 20; /* bytes */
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
