/* How the scripts of different shooters work together: claims, by which they take turns at a
 * target, and shared numbers. */
#ifndef AK_CLAIMS_H
#define AK_CLAIMS_H

#include "aim/named_values.h"

/* ---- Claims --------------------------------------------------------------------------------- */

/* A call of shot:claim(): who asked for which claim, and when. */
typedef struct ak_claim {
    const char *name; /* Interned by ak_keep_name, or NULL if the script gave no name. */
    double time;
    uint64_t volley; /* The key of the volley that asked; 0 if none has. */
} ak_claim;

/* The latest winner of each claim on one target. */
typedef struct ak_claims {
    ak_claim unnamed;
    ak_array named; /* Of ak_claim. */
} ak_claims;

/* Whether `claim` would be granted: no other volley has won it in the last `seconds`. */
bool ak_may_claim(const ak_claims *claims, ak_claim claim, double seconds);

void ak_claims_free(ak_claims *claims, const aim_allocator *allocator);
void ak_claims_serialize(ak_claims *claims, const aim_allocator *allocator, ak_serializer *io);

/* ---- Pending changes ------------------------------------------------------------------------ */

enum {
    AK_MOST_CLAIMS = 16,  /* won by one call of a script */
    AK_MOST_WRITES = 64,  /* different shared numbers assigned by one call */
    AK_MOST_SHARED = 1024 /* numbers in one `shared` table */
};

/* An assignment to a shared number. */
typedef struct ak_shared_write {
    ak_numbers *numbers;
    char name[AK_NAME_SIZE];
    double value; /* NaN stands for nil, which removes the number. */
} ak_shared_write;

/* The claims that one call of a script has won, and the shared numbers that it has assigned. They
 * take effect only once the call has succeeded, so a preview or a fault has nothing to undo. */
typedef struct ak_pending {
    uint32_t claim_count, write_count;
    bool claim_refused; /* The script asked for a claim that it did not get. */
    ak_claim claims[AK_MOST_CLAIMS];
    ak_shared_write writes[AK_MOST_WRITES];
} ak_pending;

static inline void ak_pending_clear(ak_pending *pending) {
    pending->claim_count = pending->write_count = 0;
    pending->claim_refused = false;
}

/* Notes a claim that was won. Returns false if that would pass AK_MOST_CLAIMS. */
bool ak_pending_claim(ak_pending *pending, ak_claim claim);

/* Notes an assignment, whose name must fit in AK_NAME_SIZE. Returns false if that would pass
 * AK_MOST_WRITES or AK_MOST_SHARED. */
bool ak_pending_write(ak_pending *pending, ak_numbers *numbers, const char *name, double value);

/* A shared number as it will be once the pending assignments are made; NaN for nil. */
double ak_pending_read(const ak_pending *pending, const ak_numbers *numbers, const char *name);

/* Makes the changes. Returns false if any of them was lost for want of memory. */
bool ak_pending_commit(const ak_pending *pending, ak_claims *claims,
                       const aim_allocator *allocator);

#endif
