/* The dials that those who shoot at one target share, and which dial rules a shot. */
#ifndef AK_DIALS_H
#define AK_DIALS_H

#include "aim/dial.h"

enum { AK_SHARED_DIALS = 8 };

/* For one kind of enemy: a rate, and a shot speed. */
typedef struct ak_shared_dial {
    ak_dial dial;
    double speed;
    double earlier_rate; /* The one before dial.rate. */
    uint64_t used;       /* The count of `shots` when it last was; 0 for never. */
    uint16_t generation; /* Goes up when it is given to another kind. */
} ak_shared_dial;

/* All zero at the start. */
typedef struct ak_dials {
    uint64_t shots;
    ak_shared_dial slots[AK_SHARED_DIALS];
} ak_dials;

/* As ak_dial_rule, for a shooter with the dial `own`. */
ak_ruling ak_dials_rule(const ak_dials *dials, const ak_dial *own, double rate,
                        const aim_weapon *weapon, double draw);

/* Returns the shot's ticket. */
ak_ticket ak_dials_commit(ak_dials *dials, ak_dial *own, const ak_ruling *ruling);

/* Settles the shared dial alone: the shooter may be gone. */
void ak_dials_settle(ak_dials *dials, ak_ticket ticket, aim_outcome outcome);

void ak_dials_serialize(ak_dials *dials, ak_serializer *io);

#endif
