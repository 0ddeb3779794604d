/* Holds a hit rate by mixing true aims with near misses. It learns how often each lands, since
 * players run into misses, and picks the mix, or else the gap, that gives the chance it wants. That
 * chance is the rate, nudged by the hits owed: down freely, but up only a little, so that a dry
 * spell is never paid back with a streak. */
#include "aim/dial.h"

#include "math/vec.h"

/* Chosen on the recorded play of docs/behaviours.md, over twelve seeds and sets of bearings.
 * Halving or doubling any one of them changes little. */
#define NEAREST_GAP 0.5   /* radii */
#define HALF_RISK_GAP 3.0 /* radii: half as often run into as no gap at all */
#define WIDEST_GAP 20.0   /* radii: never run into, and no longer a threat */
#define PRIOR_RISK 0.12   /* of running into a miss with no gap */
#define NUDGE 0.02        /* added to the chance for each hit owed */
#define MOST_NUDGE 0.045  /* the most that a dry spell can add */
#define LEAST_SHARE 0.35  /* of the rate: the least that a lucky spell can leave */
#define MOST_OWED 6.0     /* hits; any more, either way, are written off */
#define DIAL_MEMORY 64.0  /* shots */

enum { LONGEST_STREAK = 8 }; /* that is counted */

/* How likely a miss is to be run into, beside one with no gap. */
static double exposure_at(double gap) {
    return 1 / (1 + (gap / HALF_RISK_GAP) * (gap / HALF_RISK_GAP));
}

static double gap_for_exposure(double exposure) {
    if (exposure <= exposure_at(WIDEST_GAP)) return WIDEST_GAP;
    return HALF_RISK_GAP * sqrt(ak_max(1 / exposure - 1, 0));
}

/* A debt belongs to the rate that ran it up. */
static double owed_at(const ak_dial *dial, double rate) {
    return fabs(rate - dial->rate) > AK_NEW_RATE ? 0 : dial->owed;
}

/* How often a true aim lands. Like the risk of a miss, it starts from a guess worth a few shots. */
static double sureness(const ak_dial *dial) {
    return (dial->kept_hits + 1.5) / (dial->kept + 2);
}

ak_ruling ak_dial_rule(const ak_dial *dial, double rate, double draw) {
    double sure = sureness(dial);
    double risk = (dial->miss_hits + 8 * PRIOR_RISK) / (dial->exposed + 8);
    double owed = owed_at(dial, (float)rate), least = risk * exposure_at(NEAREST_GAP);
    double nudge = ak_min(NUDGE * (owed + AK_RESERVE), ak_min(MOST_NUDGE, rate));
    double wanted = ak_max(rate + nudge, LEAST_SHARE * rate);
    double share = wanted <= least ? 0 : (wanted >= sure ? 1 : (wanted - least) / (sure - least));
    if (rate == 1) share = 1;

    /* Carrying the remainder keeps true aims evenly spread; the draw keeps them off the beat. */
    ak_ruling ruling = {.ticket = {(float)rate, (float)sure, .counted = true},
                        .credit = dial->credit + share};
    ruling.keep = share == 1 || (share > 0 && ruling.credit > draw);
    ruling.credit -= ruling.keep;
    if (!ruling.keep) {
        ruling.gap = wanted < least ? gap_for_exposure(wanted / risk) : NEAREST_GAP;
        ruling.ticket.exposure = (float)exposure_at(ruling.gap);
        ruling.ticket.expected = (float)ak_min(risk * exposure_at(ruling.gap), 1);
    }
    bool too_few = owed > MOST_OWED - 1 && sure < rate;
    bool too_many = owed < 1 - MOST_OWED && ruling.ticket.expected > rate;
    ruling.out_of_reach = too_few || too_many;
    return ruling;
}

static void owe(ak_dial *dial, double hits) {
    dial->owed = ak_clamp(dial->owed + hits, -MOST_OWED, MOST_OWED);
}

void ak_dial_commit(ak_dial *dial, const ak_ruling *ruling) {
    dial->owed = owed_at(dial, ruling->ticket.rate);
    dial->rate = ruling->ticket.rate;
    dial->credit = ruling->credit;
    dial->shots += dial->shots < AK_SEASONED;
    owe(dial, (double)ruling->ticket.rate - ruling->ticket.expected);
}

/* While nothing lands, as behind a shield, every aim is a true one. A run of hits that luck cannot
 * explain means that this is over, and is all that should be remembered. */
static void notice_streak(ak_dial *dial) {
    static const double unlikely = 0.002, poor = 0.15;
    double sure = sureness(dial), chance = 1;
    if (sure > poor) return;
    for (uint32_t i = 0; i < dial->streak; i++) chance *= sure;
    if (chance < unlikely) dial->kept = dial->kept_hits = dial->streak;
}

void ak_dial_settle(ak_dial *dial, ak_ticket ticket, aim_outcome outcome) {
    if (!ticket.counted) return;
    double hit = outcome == AIM_HIT, fade = 1 - 1 / DIAL_MEMORY;
    owe(dial, ticket.expected - (outcome == AIM_VOID ? ticket.rate : hit));
    if (outcome == AIM_VOID) return;
    if (ticket.exposure == 0) {
        dial->streak = outcome == AIM_HIT ? dial->streak + (dial->streak < LONGEST_STREAK) : 0;
        notice_streak(dial);
        dial->kept = dial->kept * fade + 1;
        dial->kept_hits = ak_unless_faded(dial->kept_hits * fade + hit);
    } else {
        dial->exposed = dial->exposed * fade + ticket.exposure;
        dial->miss_hits = ak_unless_faded(dial->miss_hits * fade + hit);
    }
}

void ak_dial_learn_from(ak_dial *dial, const ak_dial *other) {
    dial->kept = other->kept;
    dial->kept_hits = other->kept_hits;
    dial->exposed = other->exposed;
    dial->miss_hits = other->miss_hits;
}

void ak_dial_serialize(ak_dial *dial, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "DIAL", 2);
    double *counts[] = {&dial->rate, &dial->kept, &dial->kept_hits, &dial->exposed,
                        &dial->miss_hits};
    for (int i = 0; i < 5; i++) {
        ak_serialize_double(io, counts[i]);
        ak_serializer_require(io, *counts[i] >= 0 && *counts[i] <= 2 * DIAL_MEMORY);
    }
    ak_serialize_double(io, &dial->owed);
    ak_serialize_double(io, &dial->credit);
    if (section.version >= 2) {
        ak_serialize_u32(io, &dial->streak, LONGEST_STREAK);
        ak_serialize_u32(io, &dial->shots, AK_SEASONED);
    } else if (dial->rate > 0) {
        dial->shots = AK_SEASONED; /* No dial was shared then, so its shooter goes on with it. */
    }
    ak_section_end(io, section);
}

void ak_ticket_serialize(ak_ticket *ticket, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "TCKT", 2);
    float *shares[] = {&ticket->rate, &ticket->expected, &ticket->exposure};
    for (int i = 0; i < 3; i++) {
        ak_serialize_floats(io, shares[i], 1);
        ak_serializer_require(io, *shares[i] >= 0 && *shares[i] <= 1);
    }
    ak_serialize_bool(io, &ticket->counted);
    if (section.version >= 2) {
        uint32_t slot = ticket->slot, generation = ticket->generation;
        ak_serialize_u32(io, &slot, UINT8_MAX);
        ak_serialize_u32(io, &generation, UINT16_MAX);
        ticket->slot = (uint8_t)slot;
        ticket->generation = (uint16_t)generation;
    }
    ak_section_end(io, section);
}
