/* What one call of a script would change for others. It is kept aside until the call has succeeded,
 * so a preview or a fault has nothing to undo. */
#ifndef AK_EFFECTS_H
#define AK_EFFECTS_H

#include "aim/claims.h"
#include "aim/numbers.h"

enum { AK_MOST_CLAIMS = 16, AK_MOST_WRITES = 64, AK_MOST_SHARED = 1024 };

typedef struct ak_write {
    ak_numbers *numbers;
    char name[AK_NAME_SIZE];
    double value; /* NaN for nil. */
} ak_write;

typedef struct ak_effects {
    uint32_t claim_count, write_count;
    bool claim_refused; /* The script asked for a claim that it did not get. */
    ak_claim claims[AK_MOST_CLAIMS];
    ak_write writes[AK_MOST_WRITES];
} ak_effects;

static inline void ak_effects_clear(ak_effects *effects) {
    effects->claim_count = effects->write_count = 0;
    effects->claim_refused = false;
}

/* These two return false if a limit above would be passed. The name must fit. */
bool ak_effects_claim(ak_effects *effects, ak_claim claim);
bool ak_effects_write(ak_effects *effects, ak_numbers *numbers, const char *name, double value);

/* A shared number as this call has left it; NaN for nil. */
double ak_effects_read(const ak_effects *effects, const ak_numbers *numbers, const char *name);

/* Returns false if any was lost for want of memory. */
bool ak_effects_commit(const ak_effects *effects, ak_claims *claims,
                       const aim_allocator *allocator);

#endif
