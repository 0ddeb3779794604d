/* The tokens that those who shoot at one target take in turn. */
#ifndef AK_CLAIMS_H
#define AK_CLAIMS_H

#include "base/serializer.h"

typedef struct ak_claim {
    const char *name; /* A kept name, or NULL. */
    double time;
    uint64_t volley; /* The key of the last to win it; 0 for none. */
} ak_claim;

typedef struct ak_claims {
    ak_claim unnamed;
    ak_array named; /* Of ak_claim. */
} ak_claims;

/* Whether `claim` would win, if the last winner must have been `seconds` ago. */
bool ak_may_claim(const ak_claims *claims, ak_claim claim, double seconds);

/* Returns false if there is no memory. */
bool ak_claims_award(ak_claims *claims, const aim_allocator *allocator, ak_claim claim);

void ak_claims_free(ak_claims *claims, const aim_allocator *allocator);
void ak_claims_serialize(ak_claims *claims, const aim_allocator *allocator, ak_serializer *io);

#endif
