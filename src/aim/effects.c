/* What one call of a script would change for others. */
#include "aim/effects.h"

#include <math.h>
#include <string.h>

bool ak_effects_claim(ak_effects *effects, ak_claim claim) {
    for (uint32_t i = 0; i < effects->claim_count; i++) {
        if (effects->claims[i].name == claim.name) return true;
    }
    if (effects->claim_count == AK_MOST_CLAIMS) return false;
    effects->claims[effects->claim_count++] = claim;
    return true;
}

static uint32_t index_of_write(const ak_effects *effects, const ak_numbers *numbers,
                               const char *name) {
    uint32_t i = 0;
    while (i < effects->write_count &&
           (effects->writes[i].numbers != numbers || strcmp(effects->writes[i].name, name) != 0)) {
        i++;
    }
    return i;
}

bool ak_effects_write(ak_effects *effects, ak_numbers *numbers, const char *name, double value) {
    uint32_t i = index_of_write(effects, numbers, name);
    if (i == AK_MOST_WRITES) return false;
    if (!isnan(value) && numbers->count >= AK_MOST_SHARED && !ak_numbers_find(numbers, name))
        return false;
    ak_write *write = &effects->writes[i];
    effects->write_count += i == effects->write_count;
    write->numbers = numbers;
    memcpy(write->name, name, strlen(name) + 1);
    write->value = value;
    return true;
}

double ak_effects_read(const ak_effects *effects, const ak_numbers *numbers, const char *name) {
    uint32_t i = index_of_write(effects, numbers, name);
    if (i < effects->write_count) return effects->writes[i].value;
    const ak_number *number = ak_numbers_find(numbers, name);
    return number ? number->value : NAN;
}

bool ak_effects_commit(const ak_effects *effects, ak_claims *claims,
                       const aim_allocator *allocator) {
    bool whole = true;
    for (uint32_t i = 0; i < effects->claim_count; i++)
        whole &= ak_claims_award(claims, allocator, effects->claims[i]);
    for (const ak_write *w = effects->writes; w < effects->writes + effects->write_count; w++) {
        if (isnan(w->value)) ak_numbers_remove(w->numbers, w->name);
        if (!isnan(w->value)) whole &= ak_numbers_set(w->numbers, allocator, w->name, w->value);
    }
    return whole;
}
