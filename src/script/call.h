/* What the world hands to a script, and what it gets back. */
#ifndef AK_SCRIPT_CALL_H
#define AK_SCRIPT_CALL_H

#include "aim/plan.h"

typedef struct ak_script ak_script;

/* A shooter's side of its `self`. */
typedef struct ak_self {
    uint32_t slot;    /* Its place among the script's selves, from 1. */
    uint32_t version; /* That it is ready for, or 0. */
    uint32_t
        previewed; /* The version for which a preview has made it a provisional `self`, or 0. */
    ak_numbers overrides;
} ak_self;

/* After any change to its overrides or its behaviour. */
static inline void ak_self_changed(ak_self *self) {
    self->version = self->previewed = 0;
}

/* One call of :aim(), and what it leaves behind. */
typedef struct ak_call {
    ak_situation situation;
    ak_plan plan;
    ak_decision decision; /* Of the plan as it stands, if `resolved`. */
    uint32_t slot, parts;
    bool resolved, claimed;
} ak_call;

#endif
