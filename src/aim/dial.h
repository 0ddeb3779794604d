/* The hit-rate dial behind shot:accuracy(). */
#ifndef AK_DIAL_H
#define AK_DIAL_H

#include "base/serializer.h"

/* One shooter's memory of how its dialled shots have gone. All zero at the start. */
typedef struct ak_dial {
    double rate;               /* The last one asked for. */
    double owed;               /* Hits due, less hits landed or expected of shots in flight. */
    double credit;             /* Toward the next true aim. */
    double kept, kept_hits;    /* Fading counts of true aims. */
    double exposed, miss_hits; /* The same of near misses, each weighted by how risky its gap is. */
} ak_dial;

/* What the dial needs back when a shot ends. */
typedef struct ak_ticket {
    float rate, expected;
    float exposure; /* 0 for a true aim. */
    bool counted;
} ak_ticket;

typedef struct ak_ruling {
    ak_ticket ticket;
    double credit;
    double gap; /* For a near miss, in radii. */
    bool keep, out_of_reach;
} ak_ruling;

/* Changes nothing, so that a preview can ask. `draw` is in [0, 1). */
ak_ruling ak_dial_rule(const ak_dial *dial, double rate, double draw);
void ak_dial_commit(ak_dial *dial, const ak_ruling *ruling);
void ak_dial_settle(ak_dial *dial, ak_ticket ticket, aim_outcome outcome);

void ak_dial_serialize(ak_dial *dial, ak_serializer *io);
void ak_ticket_serialize(ak_ticket *ticket, ak_serializer *io);

#endif
