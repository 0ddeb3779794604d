/* A few shots are too few to hold a rate, so a new shooter goes by a dial that it shares with all
 * of its kind at that target, the dead included. One that lasts goes on with a dial of its own,
 * since its range or its aim may differ from theirs. For a while both dials hear of its shots, so
 * that the next of its kind make up for how it ends. */
#include "aim/dials.h"

#include "math/vec.h"

enum { SHOTS_AS_NEWCOMER = 32 };

static double speed_of(const aim_weapon *weapon) {
    return weapon->hitscan ? AIM_HUGE : ak_max(weapon->speed, weapon->ground_speed);
}

static bool suits_speed(const ak_shared_dial *slot, double speed) {
    static const double alike = 1.15; /* times */
    return slot->used > 0 && speed <= alike * slot->speed && slot->speed <= alike * speed;
}

/* The slot with the nearest rate follows one that drifts. But a rate that it has just left, asked
 * for again, is a second kind of enemy. Returns AK_SHARED_DIALS for none. */
static uint32_t find_slot(const ak_dials *dials, double rate, double speed) {
    uint32_t found = AK_SHARED_DIALS;
    double nearest = AK_NEW_RATE;
    for (uint32_t i = 0; i < AK_SHARED_DIALS; i++) {
        const ak_shared_dial *slot = &dials->slots[i];
        double off = fabs(rate - slot->dial.rate);
        if (!suits_speed(slot, speed) || off >= nearest) continue;
        if (off > 0 && rate == slot->earlier_rate) continue;
        found = i;
        nearest = off;
    }
    return found;
}

static uint32_t stalest_slot(const ak_dials *dials) {
    uint32_t stalest = 0;
    for (uint32_t i = 1; i < AK_SHARED_DIALS; i++) {
        if (dials->slots[i].used < dials->slots[stalest].used) stalest = i;
    }
    return stalest;
}

/* What a slot becomes for a new kind. How often shots of its speed land may be known already. */
static ak_shared_dial reassigned(const ak_dials *dials, uint32_t index, double rate, double speed) {
    const ak_shared_dial *old = &dials->slots[index], *teacher = NULL;
    for (const ak_shared_dial *slot = dials->slots; slot < dials->slots + AK_SHARED_DIALS; slot++) {
        if (suits_speed(slot, speed) && (!teacher || slot->used > teacher->used)) teacher = slot;
    }
    ak_dial dial = {.rate = rate, .credit = old->dial.credit};
    if (teacher) ak_dial_learn_from(&dial, &teacher->dial);
    if (teacher || old->used > 0) dial.owed = -AK_RESERVE;
    return (ak_shared_dial){dial, speed, rate, .generation = (uint16_t)(old->generation + 1)};
}

/* The slot for this kind, as it would be if a shot were fired. */
static ak_shared_dial slot_for(const ak_dials *dials, double rate, double speed, uint32_t *index) {
    *index = find_slot(dials, rate, speed);
    if (*index < AK_SHARED_DIALS) return dials->slots[*index];
    *index = stalest_slot(dials);
    return reassigned(dials, *index, rate, speed);
}

ak_ruling ak_dials_rule(const ak_dials *dials, const ak_dial *own, double rate,
                        const aim_weapon *weapon, double draw) {
    double speed = speed_of(weapon);
    ak_shared_dial slot;
    uint32_t index = 0;
    bool is_new = own->shots < SHOTS_AS_NEWCOMER;
    if (is_new) slot = slot_for(dials, (float)rate, speed, &index);
    ak_ruling ruling = ak_dial_rule(is_new ? &slot.dial : own, rate, draw);
    ruling.speed = speed;
    return ruling;
}

ak_ticket ak_dials_commit(ak_dials *dials, ak_dial *own, const ak_ruling *ruling) {
    ak_ticket ticket = ruling->ticket;
    bool is_new = own->shots < SHOTS_AS_NEWCOMER, shares = own->shots < AK_SEASONED;
    ak_dial_commit(own, ruling);
    if (!shares) return ticket;
    uint32_t index = 0;
    ak_shared_dial slot = slot_for(dials, ticket.rate, ruling->speed, &index);
    if (slot.dial.rate != ticket.rate) slot.earlier_rate = slot.dial.rate;
    slot.used = ++dials->shots;
    double credit = is_new ? ruling->credit : slot.dial.credit;
    ak_dial_commit(&slot.dial, ruling);
    slot.dial.credit = credit;
    if (is_new) ak_dial_learn_from(own, &slot.dial);
    dials->slots[index] = slot;
    ticket.slot = (uint8_t)(index + 1);
    ticket.generation = slot.generation;
    return ticket;
}

void ak_dials_settle(ak_dials *dials, ak_ticket ticket, aim_outcome outcome) {
    if (ticket.slot == 0 || ticket.slot > AK_SHARED_DIALS) return;
    ak_shared_dial *slot = &dials->slots[ticket.slot - 1];
    if (slot->generation == ticket.generation) ak_dial_settle(&slot->dial, ticket, outcome);
}

void ak_dials_serialize(ak_dials *dials, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "KIND", 1);
    ak_serialize_u64(io, &dials->shots);
    for (ak_shared_dial *slot = dials->slots; slot < dials->slots + AK_SHARED_DIALS; slot++) {
        ak_serialize_u64(io, &slot->used);
        if (slot->used == 0) continue;
        uint32_t generation = slot->generation;
        ak_serialize_u32(io, &generation, UINT16_MAX);
        slot->generation = (uint16_t)generation;
        ak_serialize_double(io, &slot->speed);
        ak_serialize_double(io, &slot->earlier_rate);
        ak_dial_serialize(&slot->dial, io);
    }
    ak_section_end(io, section);
}
