/* Claims on a target, and the changes that a script's call makes for other shooters to see. */
#include "aim/claims.h"

#include <string.h>

#include "math/vec.h"

/* ---- Claims --------------------------------------------------------------------------------- */

#define CLAIM_SLACK 1e-9 /* seconds: rounding must not move a turn by a tick */

typedef struct waiter {
    uint64_t shooter; /* Its key. */
    uint64_t ticket;  /* Lower for a longer wait. */
    double asked_at;  /* The time of its latest bid. */
} waiter;

/* The claim that a bid is for, or NULL. */
static ak_claim *claim_for(const ak_claims *claims, const ak_bid *bid) {
    if (!bid->name[0]) return (ak_claim *)&claims->unnamed;
    ak_claim *named = claims->named.items;
    for (uint32_t i = 0; i < claims->named.count; i++) {
        if (strcmp(named[i].name, bid->name) == 0) return &named[i];
    }
    return NULL;
}

static bool turn_is_free(const ak_claim *claim, const ak_bid *bid) {
    return bid->time > claim->won_at && bid->time - claim->won_at >= bid->seconds - CLAIM_SLACK;
}

/* Since when a free turn has been kept for the longest waiter. */
static double kept_since(const ak_claim *claim, const ak_bid *bid) {
    if (claim->is_slow && claim->kept_from <= claim->won_at) return bid->time;
    return ak_max(claim->won_at + bid->seconds, claim->kept_from);
}

static bool has_kept_long_enough(const ak_claim *claim, const ak_bid *bid) {
    return bid->time - kept_since(claim, bid) > bid->seconds + CLAIM_SLACK;
}

/* The longest waiter of those that have asked since this time, or NULL. */
static const waiter *longest_waiter(const ak_claim *claim, double since) {
    const waiter *waiters = claim->waiters.items, *longest = NULL;
    for (uint32_t i = 0; i < claim->waiters.count; i++) {
        if (waiters[i].asked_at >= since && (!longest || waiters[i].ticket < longest->ticket))
            longest = &waiters[i];
    }
    return longest;
}

/* Where this shooter is among the waiters, or where it would go. */
static uint32_t index_of_waiter(const ak_claim *claim, uint64_t shooter) {
    const waiter *waiters = claim->waiters.items;
    uint32_t at = 0;
    for (uint32_t end = claim->waiters.count; at < end;) {
        uint32_t middle = at + (end - at) / 2;
        if (waiters[middle].shooter < shooter) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at;
}

static bool has_asked_since(const ak_claim *claim, uint64_t shooter, double since) {
    const waiter *waiters = claim->waiters.items;
    uint32_t at = index_of_waiter(claim, shooter);
    return at < claim->waiters.count && waiters[at].shooter == shooter &&
           waiters[at].asked_at >= since;
}

bool ak_may_claim(const ak_claims *claims, const ak_bid *bid) {
    const ak_claim *claim = claim_for(claims, bid);
    if (!claim || claim->volley == 0 || claim->volley == bid->volley || bid->seconds == 0)
        return true;
    if (!turn_is_free(claim, bid)) return false;
    if (claim->waiters.count == 0 || claim->next == bid->shooter) return true;
    if (!has_kept_long_enough(claim, bid)) return false;
    /* A turn that was kept in vain passes down the queue only among shooters that keep asking. One
     * that asks seldom takes it at once, or such shooters could hand it on for ever. */
    double since = kept_since(claim, bid) - CLAIM_SLACK;
    return !has_asked_since(claim, bid->shooter, since) ||
           longest_waiter(claim, since)->shooter == bid->shooter;
}

/* ---- The queue ------------------------------------------------------------------------------ */

/* Drops the waiters that last asked before `since`, and the one with this key, if any. */
static void drop_waiters(ak_claim *claim, double since, const uint64_t *shooter) {
    waiter *waiters = claim->waiters.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < claim->waiters.count; i++) {
        if (waiters[i].asked_at >= since && !(shooter && waiters[i].shooter == *shooter))
            waiters[kept++] = waiters[i];
    }
    claim->waiters.count = kept;
    claim->next = kept > 0 ? longest_waiter(claim, -INFINITY)->shooter : 0;
}

/* Brings the queue up to the time of a bid. If the longest waiter has let its turn go by, it loses
 * its place. So does any other that has not asked in all that time, or each of a squad that has
 * died or left would hold up the rest in turn. */
static void age_queue(ak_claim *claim, const ak_bid *bid) {
    if (claim->waiters.count == 0 || !turn_is_free(claim, bid)) return;
    double since = kept_since(claim, bid);
    if (!has_kept_long_enough(claim, bid)) {
        if (claim->is_slow) claim->kept_from = since;
        return;
    }
    if (bid->won && claim->next == bid->shooter) return;
    drop_waiters(claim, since - CLAIM_SLACK, NULL);
    claim->kept_from = bid->time;
    claim->is_slow |= claim->waiters.count == 0;
}

/* A shooter that is waiting already keeps its place. Returns false if there is no memory. */
static bool join_queue(ak_claim *claim, const aim_allocator *allocator, const ak_bid *bid) {
    waiter *waiters = claim->waiters.items;
    uint32_t count = claim->waiters.count, at = index_of_waiter(claim, bid->shooter);
    if (at < count && waiters[at].shooter == bid->shooter) {
        waiters[at].asked_at = bid->time;
        return true;
    }
    if (!ak_array_push(&claim->waiters, allocator, sizeof *waiters)) return false;
    waiters = claim->waiters.items;
    memmove(waiters + at + 1, waiters + at, (count - at) * sizeof *waiters);
    waiters[at] = (waiter){bid->shooter, claim->tickets++, bid->time};
    if (count == 0) claim->next = bid->shooter;
    return true;
}

/* ---- A target's claims ---------------------------------------------------------------------- */

/* A named claim whose place may be given to a new name, or NULL. A script may go on to ask for
 * longer than it won, so no claim is forgotten while the target has only a few. */
static ak_claim *disused_claim(const ak_claims *claims, double now) {
    static const uint32_t few = 64;
    ak_claim *named = claims->named.items, *oldest = NULL;
    if (!named || claims->named.count < few) return NULL;
    for (uint32_t i = 0; i < claims->named.count; i++) {
        bool is_over = now - ak_max(named[i].won_at, named[i].kept_from) > 2 * named[i].seconds;
        if (is_over && (!oldest || named[i].won_at < oldest->won_at)) oldest = &named[i];
    }
    return oldest;
}

bool ak_has_room_to_claim(const ak_claims *claims, const ak_bid *bid) {
    return claims->named.count < AK_MOST_NAMED_CLAIMS || claim_for(claims, bid) ||
           disused_claim(claims, bid->time);
}

/* Returns NULL if there is no memory. */
static ak_claim *add_claim(ak_claims *claims, const aim_allocator *allocator, const ak_bid *bid) {
    ak_claim *claim = disused_claim(claims, bid->time);
    if (!claim) claim = ak_array_push(&claims->named, allocator, sizeof *claim);
    if (!claim) return NULL;
    *claim = (ak_claim){.waiters = {claim->waiters.items, 0, claim->waiters.capacity}};
    memcpy(claim->name, bid->name, sizeof claim->name);
    return claim;
}

/* Returns false if there is no memory. */
static bool commit_bid(ak_claims *claims, const aim_allocator *allocator, const ak_bid *bid) {
    ak_claim *claim = claim_for(claims, bid);
    if (!claim && bid->name[0]) claim = add_claim(claims, allocator, bid);
    if (!claim) return false;
    age_queue(claim, bid);
    if (!bid->won) return !bid->queues || join_queue(claim, allocator, bid);
    drop_waiters(claim, -INFINITY, &bid->shooter);
    claim->won_at = claim->kept_from = bid->time;
    claim->seconds = bid->seconds;
    claim->volley = bid->volley;
    return true;
}

void ak_claims_free(ak_claims *claims, const aim_allocator *allocator) {
    ak_array_free(&claims->unnamed.waiters, allocator, sizeof(waiter));
    for (uint32_t i = 0; i < claims->named.count; i++)
        ak_array_free(&((ak_claim *)claims->named.items)[i].waiters, allocator, sizeof(waiter));
    ak_array_free(&claims->named, allocator, sizeof(ak_claim));
}

static void serialize_claim(ak_claim *claim, uint32_t version, const aim_allocator *allocator,
                            ak_serializer *io) {
    ak_serialize_double(io, &claim->won_at);
    ak_serialize_u64(io, &claim->volley);
    if (version < 3) {
        claim->kept_from = claim->won_at;
        return;
    }
    ak_serialize_double(io, &claim->seconds);
    ak_serialize_double(io, &claim->kept_from);
    ak_serialize_bool(io, &claim->is_slow);
    ak_serialize_u64(io, &claim->tickets);
    ak_serialize_u64(io, &claim->next);
    ak_serialize_array(io, &claim->waiters, allocator, sizeof(waiter), sizeof(waiter));
    for (uint32_t i = 0; i < claim->waiters.count; i++) {
        waiter *w = (waiter *)claim->waiters.items + i;
        ak_serialize_u64(io, &w->shooter);
        ak_serialize_u64(io, &w->ticket);
        ak_serialize_double(io, &w->asked_at);
    }
}

void ak_claims_serialize(ak_claims *claims, const aim_allocator *allocator, ak_serializer *io) {
    static const size_t least_saved = 20; /* bytes that each item takes in a save, at least */
    ak_section section = ak_section_begin(io, "CLAM", 3);
    serialize_claim(&claims->unnamed, section.version, allocator, io);
    if (section.version >= 2)
        ak_serialize_array(io, &claims->named, allocator, sizeof(ak_claim), least_saved);
    for (uint32_t i = 0; i < claims->named.count; i++) {
        ak_claim *claim = (ak_claim *)claims->named.items + i;
        const char *name = claim->name;
        size_t size = strlen(name);
        ak_serialize_span(io, &name, &size);
        if (io->in && ak_serializer_require(io, size < AK_NAME_SIZE))
            memcpy(claim->name, name, size);
        serialize_claim(claim, section.version, allocator, io);
    }
    ak_section_end(io, section);
}

/* ---- Pending changes ------------------------------------------------------------------------ */

bool ak_pending_bid(ak_pending *pending, const ak_bid *bid) {
    uint32_t i = 0;
    while (i < pending->bid_count && strcmp(pending->bids[i].name, bid->name) != 0) i++;
    bool is_new = i == pending->bid_count;
    if (!is_new && (pending->bids[i].won || !bid->won)) return true;
    if (bid->won && pending->won_count == AK_MOST_CLAIMS) return false;
    if (!bid->won && pending->bid_count - pending->won_count == AK_MOST_CLAIMS) return true;
    pending->bids[i] = *bid;
    pending->bid_count += is_new;
    pending->won_count += bid->won;
    return true;
}

/* Returns write_count if this number has no pending assignment. */
static uint32_t index_of_write(const ak_pending *pending, const ak_numbers *numbers,
                               const char *name) {
    uint32_t i = 0;
    while (i < pending->write_count &&
           (pending->writes[i].numbers != numbers || strcmp(pending->writes[i].name, name) != 0)) {
        i++;
    }
    return i;
}

bool ak_pending_write(ak_pending *pending, ak_numbers *numbers, const char *name, double value) {
    uint32_t i = index_of_write(pending, numbers, name);
    if (i == AK_MOST_WRITES) return false;
    if (!isnan(value) && numbers->count >= AK_MOST_SHARED && !ak_numbers_find(numbers, name))
        return false;
    ak_shared_write *write = &pending->writes[i];
    pending->write_count += i == pending->write_count;
    write->numbers = numbers;
    memcpy(write->name, name, strlen(name) + 1);
    write->value = value;
    return true;
}

double ak_pending_read(const ak_pending *pending, const ak_numbers *numbers, const char *name) {
    uint32_t i = index_of_write(pending, numbers, name);
    if (i < pending->write_count) return pending->writes[i].value;
    const ak_number *number = ak_numbers_find(numbers, name);
    return number ? number->value : NAN;
}

bool ak_pending_commit(const ak_pending *pending, ak_claims *claims,
                       const aim_allocator *allocator) {
    bool whole = true;
    for (uint32_t i = 0; i < pending->bid_count; i++)
        whole &= commit_bid(claims, allocator, &pending->bids[i]);
    for (const ak_shared_write *w = pending->writes; w < pending->writes + pending->write_count;
         w++) {
        if (isnan(w->value)) ak_numbers_remove(w->numbers, w->name);
        if (!isnan(w->value)) whole &= ak_numbers_set(w->numbers, allocator, w->name, w->value);
    }
    return whole;
}
