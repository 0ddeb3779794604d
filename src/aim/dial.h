/* The hit-rate dial behind shot:accuracy(). */
#ifndef AK_DIAL_H
#define AK_DIAL_H

#include "base/serializer.h"

#define AK_RESERVE 1.2   /* hits kept in hand, since a debt can only be repaid slowly */
#define AK_NEW_RATE 0.03 /* A rate that has moved by more is another, and owes nothing. */

enum { AK_SEASONED = 128 }; /* shots: by then a shooter has only its own dial */

/* A memory of how some dialled shots have gone. All zero at the start. */
typedef struct ak_dial {
    double rate;               /* The last one asked for. */
    double owed;               /* Hits due, less hits landed or expected of shots in flight. */
    double credit;             /* Toward the next true aim. */
    double kept, kept_hits;    /* Fading counts of true aims. */
    double exposed, miss_hits; /* The same of near misses, each weighted by how risky its gap is. */
    uint32_t streak;           /* True aims that have hit in a row. */
    uint32_t shots;            /* Up to AK_SEASONED. */
} ak_dial;

/* What the dial needs back when a shot ends. */
typedef struct ak_ticket {
    float rate, expected;
    float exposure; /* 0 for a true aim. */
    bool counted;
    uint8_t slot;        /* Of the target's shared dial, from 1; or 0. */
    uint16_t generation; /* Of that slot. */
} ak_ticket;

typedef struct ak_ruling {
    ak_ticket ticket;
    double credit;
    double gap;   /* For a near miss, in radii. */
    double speed; /* Of the shot. */
    bool keep, out_of_reach;
} ak_ruling;

/* Changes nothing, so that a preview can ask. `draw` is in [0, 1). */
ak_ruling ak_dial_rule(const ak_dial *dial, double rate, double draw);
void ak_dial_commit(ak_dial *dial, const ak_ruling *ruling);
void ak_dial_settle(ak_dial *dial, ak_ticket ticket, aim_outcome outcome);

/* Takes over how often true aims and near misses land. */
void ak_dial_learn_from(ak_dial *dial, const ak_dial *other);

void ak_dial_serialize(ak_dial *dial, ak_serializer *io);
void ak_ticket_serialize(ak_ticket *ticket, ak_serializer *io);

#endif
