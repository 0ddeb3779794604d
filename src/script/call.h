/* What the world hands to a script, and what it gets back. */
#ifndef AK_SCRIPT_CALL_H
#define AK_SCRIPT_CALL_H

#include "aim/attack.h"
#include "aim/effects.h"
#include "aim/overrides.h"
#include "aim/plan.h"

typedef struct ak_script ak_script;

/* A shooter's side of its `self`. */
typedef struct ak_self {
    uint32_t slot;    /* Its place among the script's selves, from 1. */
    uint32_t version; /* That it is ready for, or 0. */
    uint32_t
        previewed; /* The version for which a preview has made it a provisional `self`, or 0. */
    ak_overrides overrides;
} ak_self;

/* After any change to its overrides or its behaviour. */
static inline void ak_self_changed(ak_self *self) {
    self->version = self->previewed = 0;
}

typedef enum ak_method { AK_AIM, AK_ATTACK, AK_CHOOSE, AK_ENDED } ak_method;

/* One call of a method, and what it leaves behind. */
typedef struct ak_call {
    ak_method method;
    ak_situation situation;
    ak_attack *attack; /* That :attack() lists its steps in. */

    /* From :aim(). */
    ak_plan plan;
    ak_decision decision; /* Of the plan as it stands, if `resolved`. */
    uint32_t slot, parts;
    bool resolved, cancelled;
    int mark_count;
    char reason[sizeof(((aim_explanation *)0)->reason)];
    aim_mark marks[sizeof(((aim_explanation *)0)->marks) / sizeof(aim_mark)];

    ak_effects effects;
} ak_call;

#endif
