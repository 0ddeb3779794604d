/* shot:accuracy(): holds a hit rate by mixing true aims with near misses.
 *
 * Players dodge true aims and run into misses, so it learns how often each kind lands. It then
 * picks the mix of the two, or else the gap of the miss, that gives the wanted chance of a hit.
 * That chance is the rate, nudged by the hits owed: down freely, but up only a little, so that a
 * dry spell is never paid back with a streak. */
#include "aim/accuracy.h"

#include "math/vec.h"

/* These were chosen on the recorded play of docs/internals/measurements.md, over twelve seeds and
 * sets of bearings. Halving or doubling any one of them changes little. */
#define NEAREST_GAP 0.5       /* radii: the gap of a near miss, unless the rate needs a wider gap */
#define HALF_RISK_GAP 3.0     /* radii: a miss this wide is run into half as often as a graze */
#define WIDEST_GAP 20.0       /* radii: a miss this wide is never run into, and threatens no one */
#define PRIOR_RISK 0.12       /* the first guess at how often a miss with no gap is run into */
#define NUDGE 0.02            /* added to the chance of a hit for each hit owed */
#define MOST_NUDGE 0.045      /* the most that a dry spell can add to that chance */
#define LEAST_SHARE 0.35      /* a lucky spell leaves the chance at least this share of the rate */
#define MOST_OWED 6.0         /* hits: a greater debt or surplus is written off */
#define SHOTS_REMEMBERED 64.0 /* about how many recent shots the fading counts reflect */

/* A debt can be repaid only slowly, so a shooter tries to stay this many hits ahead. */
#define HITS_IN_HAND 1.2

/* If the asked rate changes by more than this, the hits owed at the old rate are forgotten. */
#define RATE_CHANGE 0.03

enum {
    LONGEST_STREAK = 8,     /* hits: a longer streak counts as this long */
    SHOTS_AS_NEWCOMER = 32, /* for these first shots, a shooter goes by its group's accuracy */
    SHOTS_IN_GROUP = 128    /* after this many, its shots count only toward its own accuracy */
};

/* ---- Holding a rate ------------------------------------------------------------------------- */

/* How likely a miss by this gap is to be run into, where a miss with no gap is 1. */
static double exposure_at(double gap) {
    return 1 / (1 + (gap / HALF_RISK_GAP) * (gap / HALF_RISK_GAP));
}

static double gap_for_exposure(double exposure) {
    if (exposure <= exposure_at(WIDEST_GAP)) return WIDEST_GAP;
    return HALF_RISK_GAP * sqrt(ak_max(1 / exposure - 1, 0));
}

/* The hits owed, which are forgotten if the rate has changed. */
static double owed_at(const ak_accuracy *accuracy, double rate) {
    return fabs(rate - accuracy->rate) > RATE_CHANGE ? 0 : accuracy->owed;
}

/* How often a true aim hits. The count starts from a guess of 1.5 hits in 2 shots. */
static double true_aim_chance(const ak_accuracy *accuracy) {
    return (accuracy->true_hits + 1.5) / (accuracy->true_aims + 2);
}

static ak_accuracy_choice choose_aim(const ak_accuracy *accuracy, double rate, double draw) {
    double sure = true_aim_chance(accuracy);
    /* How often a miss with no gap is run into. PRIOR_RISK weighs as much as 8 shots. */
    double risk = (accuracy->near_miss_hits + 8 * PRIOR_RISK) / (accuracy->near_misses + 8);
    double owed = owed_at(accuracy, (float)rate), least = risk * exposure_at(NEAREST_GAP);
    double nudge = ak_min(NUDGE * (owed + HITS_IN_HAND), ak_min(MOST_NUDGE, rate));
    double wanted = ak_max(rate + nudge, LEAST_SHARE * rate);
    /* The share of shots that must be true aims, if the rest miss by NEAREST_GAP. */
    double share = wanted <= least ? 0 : (wanted >= sure ? 1 : (wanted - least) / (sure - least));
    if (rate == 1) share = 1;

    /* Carrying the remainder spreads true aims evenly, and the draw hides their rhythm. */
    ak_accuracy_choice choice = {.odds = {(float)rate, (float)sure, .counted = true},
                                 .credit = accuracy->credit + share};
    choice.true_aim = share == 1 || (share > 0 && choice.credit > draw);
    choice.credit -= choice.true_aim;
    if (!choice.true_aim) {
        choice.gap = wanted < least ? gap_for_exposure(wanted / risk) : NEAREST_GAP;
        choice.odds.exposure = (float)exposure_at(choice.gap);
        choice.odds.expected = (float)ak_min(risk * exposure_at(choice.gap), 1);
    }
    bool too_few = owed > MOST_OWED - 1 && sure < rate;
    bool too_many = owed < 1 - MOST_OWED && choice.odds.expected > rate;
    choice.out_of_reach = too_few || too_many;
    return choice;
}

static void owe(ak_accuracy *accuracy, double hits) {
    accuracy->owed = ak_clamp(accuracy->owed + hits, -MOST_OWED, MOST_OWED);
}

static void count_choice(ak_accuracy *accuracy, const ak_accuracy_choice *choice) {
    accuracy->owed = owed_at(accuracy, choice->odds.rate);
    accuracy->rate = choice->odds.rate;
    accuracy->credit = choice->credit;
    accuracy->shots += accuracy->shots < SHOTS_IN_GROUP;
    owe(accuracy, (double)choice->odds.rate - choice->odds.expected);
}

/* While a target cannot be hit, as behind a shield, the share of true aims that land falls toward
 * 0 and every shot becomes a true aim. A streak of hits that luck cannot explain means that the
 * shield is gone, so the counts start again from the streak alone. */
static void notice_streak(ak_accuracy *accuracy) {
    static const double unlikely = 0.002, poor = 0.15;
    double sure = true_aim_chance(accuracy), chance = 1;
    if (sure > poor) return;
    for (uint32_t i = 0; i < accuracy->streak; i++) chance *= sure;
    if (chance < unlikely) accuracy->true_aims = accuracy->true_hits = accuracy->streak;
}

void ak_accuracy_settle(ak_accuracy *accuracy, ak_shot_odds odds, aim_outcome outcome) {
    if (!odds.counted) return;
    double hit = outcome == AIM_HIT, fade = 1 - 1 / SHOTS_REMEMBERED;
    owe(accuracy, odds.expected - (outcome == AIM_VOID ? odds.rate : hit));
    if (outcome == AIM_VOID) return;
    if (odds.exposure == 0) {
        accuracy->streak =
            outcome == AIM_HIT ? accuracy->streak + (accuracy->streak < LONGEST_STREAK) : 0;
        notice_streak(accuracy);
        accuracy->true_aims = accuracy->true_aims * fade + 1;
        accuracy->true_hits = ak_unless_faded(accuracy->true_hits * fade + hit);
    } else {
        accuracy->near_misses = accuracy->near_misses * fade + odds.exposure;
        accuracy->near_miss_hits = ak_unless_faded(accuracy->near_miss_hits * fade + hit);
    }
}

/* Copies what `other` has learnt of how often true aims and near misses land. */
static void learn_from(ak_accuracy *accuracy, const ak_accuracy *other) {
    accuracy->true_aims = other->true_aims;
    accuracy->true_hits = other->true_hits;
    accuracy->near_misses = other->near_misses;
    accuracy->near_miss_hits = other->near_miss_hits;
}

/* ---- Groups --------------------------------------------------------------------------------- */

/* A few shots are too few to hold a rate. So a new shooter goes by the accuracy of its group: all
 * the shooters of its kind at that target, the dead included. A shooter that lasts goes on to use
 * its own accuracy, since its range or its aim may differ from theirs. For a while its shots count
 * toward both, so that the next newcomers make up for any hits that it dies owing. */

static double speed_of(const aim_weapon *weapon) {
    return weapon->hitscan ? AIM_HUGE : ak_max(weapon->speed, weapon->ground_speed);
}

static bool suits_speed(const ak_accuracy_group *group, double speed) {
    static const double alike = 1.15; /* the greatest ratio of two speeds in one group */
    return group->last_used > 0 && speed <= alike * group->speed && group->speed <= alike * speed;
}

/* Finds the group with the nearest rate, so that a group follows a rate that drifts. But if the
 * rate that a group has just left is asked for again, two kinds of enemy are firing by turns, and
 * the second needs a group of its own. Returns AK_ACCURACY_GROUPS if no group suits. */
static uint32_t find_group(const ak_accuracy_groups *groups, double rate, double speed) {
    uint32_t found = AK_ACCURACY_GROUPS;
    double nearest = RATE_CHANGE;
    for (uint32_t i = 0; i < AK_ACCURACY_GROUPS; i++) {
        const ak_accuracy_group *group = &groups->slots[i];
        double off = fabs(rate - group->accuracy.rate);
        if (!suits_speed(group, speed) || off >= nearest) continue;
        if (off > 0 && rate == group->earlier_rate) continue;
        found = i;
        nearest = off;
    }
    return found;
}

static uint32_t stalest_slot(const ak_accuracy_groups *groups) {
    uint32_t stalest = 0;
    for (uint32_t i = 1; i < AK_ACCURACY_GROUPS; i++) {
        if (groups->slots[i].last_used < groups->slots[stalest].last_used) stalest = i;
    }
    return stalest;
}

/* A new group to take over a slot. It learns how often shots land from the group with a like shot
 * speed that fired last, if there is such a group. */
static ak_accuracy_group new_group(const ak_accuracy_groups *groups, uint32_t index, double rate,
                                   double speed) {
    const ak_accuracy_group *old = &groups->slots[index], *teacher = NULL;
    for (const ak_accuracy_group *group = groups->slots; group < groups->slots + AK_ACCURACY_GROUPS;
         group++) {
        if (suits_speed(group, speed) && (!teacher || group->last_used > teacher->last_used))
            teacher = group;
    }
    ak_accuracy accuracy = {.rate = rate, .credit = old->accuracy.credit};
    if (teacher) learn_from(&accuracy, &teacher->accuracy);
    if (teacher || old->last_used > 0) accuracy.owed = -HITS_IN_HAND;
    return (ak_accuracy_group){accuracy, speed, rate,
                               .generation = (uint16_t)(old->generation + 1)};
}

/* A copy of the group for this rate and speed, which may be a new group. Stores its slot. */
static ak_accuracy_group group_for(const ak_accuracy_groups *groups, double rate, double speed,
                                   uint32_t *index) {
    *index = find_group(groups, rate, speed);
    if (*index < AK_ACCURACY_GROUPS) return groups->slots[*index];
    *index = stalest_slot(groups);
    return new_group(groups, *index, rate, speed);
}

ak_accuracy_choice ak_accuracy_choose(const ak_accuracy_groups *groups, const ak_accuracy *own,
                                      double rate, const aim_weapon *weapon, double draw) {
    double speed = speed_of(weapon);
    ak_accuracy_group group;
    uint32_t index = 0;
    bool is_new = own->shots < SHOTS_AS_NEWCOMER;
    if (is_new) group = group_for(groups, (float)rate, speed, &index);
    ak_accuracy_choice choice = choose_aim(is_new ? &group.accuracy : own, rate, draw);
    choice.speed = speed;
    return choice;
}

ak_shot_odds ak_accuracy_commit(ak_accuracy_groups *groups, ak_accuracy *own,
                                const ak_accuracy_choice *choice) {
    ak_shot_odds odds = choice->odds;
    bool is_new = own->shots < SHOTS_AS_NEWCOMER, shares = own->shots < SHOTS_IN_GROUP;
    count_choice(own, choice);
    if (!shares) return odds;
    uint32_t index = 0;
    ak_accuracy_group group = group_for(groups, odds.rate, choice->speed, &index);
    if (group.accuracy.rate != odds.rate) group.earlier_rate = group.accuracy.rate;
    group.last_used = ++groups->shots;
    double credit = is_new ? choice->credit : group.accuracy.credit;
    count_choice(&group.accuracy, choice);
    group.accuracy.credit = credit;
    if (is_new) learn_from(own, &group.accuracy);
    groups->slots[index] = group;
    odds.slot = (uint8_t)(index + 1);
    odds.generation = group.generation;
    return odds;
}

void ak_accuracy_groups_settle(ak_accuracy_groups *groups, ak_shot_odds odds, aim_outcome outcome) {
    if (odds.slot == 0 || odds.slot > AK_ACCURACY_GROUPS) return;
    ak_accuracy_group *group = &groups->slots[odds.slot - 1];
    if (group->generation == odds.generation) ak_accuracy_settle(&group->accuracy, odds, outcome);
}

/* ---- Saving --------------------------------------------------------------------------------- */

void ak_accuracy_serialize(ak_accuracy *accuracy, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "DIAL", 2);
    double *counts[] = {&accuracy->rate, &accuracy->true_aims, &accuracy->true_hits,
                        &accuracy->near_misses, &accuracy->near_miss_hits};
    for (int i = 0; i < 5; i++) {
        ak_serialize_double(io, counts[i]);
        ak_serializer_require(io, *counts[i] >= 0 && *counts[i] <= 2 * SHOTS_REMEMBERED);
    }
    ak_serialize_double(io, &accuracy->owed);
    ak_serialize_double(io, &accuracy->credit);
    if (section.version >= 2) {
        ak_serialize_u32(io, &accuracy->streak, LONGEST_STREAK);
        ak_serialize_u32(io, &accuracy->shots, SHOTS_IN_GROUP);
    } else if (accuracy->rate > 0) {
        /* Version 1 had no groups, so the shooter goes on with its own accuracy. */
        accuracy->shots = SHOTS_IN_GROUP;
    }
    ak_section_end(io, section);
}

void ak_accuracy_groups_serialize(ak_accuracy_groups *groups, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "KIND", 1);
    ak_serialize_u64(io, &groups->shots);
    for (ak_accuracy_group *group = groups->slots; group < groups->slots + AK_ACCURACY_GROUPS;
         group++) {
        ak_serialize_u64(io, &group->last_used);
        if (group->last_used == 0) continue;
        uint32_t generation = group->generation;
        ak_serialize_u32(io, &generation, UINT16_MAX);
        group->generation = (uint16_t)generation;
        ak_serialize_double(io, &group->speed);
        ak_serialize_double(io, &group->earlier_rate);
        ak_accuracy_serialize(&group->accuracy, io);
    }
    ak_section_end(io, section);
}

void ak_shot_odds_serialize(ak_shot_odds *odds, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "TCKT", 2);
    float *shares[] = {&odds->rate, &odds->expected, &odds->exposure};
    for (int i = 0; i < 3; i++) {
        ak_serialize_floats(io, shares[i], 1);
        ak_serializer_require(io, *shares[i] >= 0 && *shares[i] <= 1);
    }
    ak_serialize_bool(io, &odds->counted);
    if (section.version >= 2) {
        uint32_t slot = odds->slot, generation = odds->generation;
        ak_serialize_u32(io, &slot, UINT8_MAX);
        ak_serialize_u32(io, &generation, UINT16_MAX);
        odds->slot = (uint8_t)slot;
        odds->generation = (uint16_t)generation;
    }
    ak_section_end(io, section);
}
