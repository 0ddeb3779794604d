/* How the scripts of different shooters work together: claims, by which they take turns at a
 * target, and shared numbers. */
#ifndef AK_CLAIMS_H
#define AK_CLAIMS_H

#include "aim/named_values.h"

/* ---- Claims --------------------------------------------------------------------------------- */

/* One call of shot:claim(). */
typedef struct ak_bid {
    char name[AK_NAME_SIZE]; /* "" if the script gave no name. */
    double time, seconds;
    uint64_t shooter, volley; /* Their keys. A volley's is never 0. */
    bool queues;              /* If the bid is refused, the shooter joins the queue. */
    bool won;
} ak_bid;

/* A claim on one target: its latest winner, and the shooters that wait for a turn. */
typedef struct ak_claim {
    char name[AK_NAME_SIZE];
    double won_at, seconds;
    uint64_t volley; /* The winner's key; 0 if no one has won. */

    ak_array waiters; /* In order of their keys, so that a shooter is quick to find. */
    uint64_t tickets; /* How many shooters have ever joined the queue. */
    uint64_t next;    /* The key of the longest waiter, if there are waiters. */

    /* If this is after won_at, the free turn has been kept for `next` since then. Otherwise it is
     * kept from the moment that it comes free. */
    double kept_from;

    /* A turn has once been kept with no one asking at all. Shooters that ask so seldom would all
     * lose their places every time, so each later turn is kept from when it is first asked for. */
    bool is_slow;
} ak_claim;

typedef struct ak_claims {
    ak_claim unnamed;
    ak_array named; /* Of ak_claim. */
} ak_claims;

enum { AK_MOST_NAMED_CLAIMS = 1024 }; /* in use on one target */

/* Whether the bid would win: no other volley has won in the last `seconds`, and the turn is not
 * being kept for another shooter. */
bool ak_may_claim(const ak_claims *claims, const ak_bid *bid);

/* Whether the target has the bid's claim already, or has room for it. */
bool ak_has_room_to_claim(const ak_claims *claims, const ak_bid *bid);

void ak_claims_free(ak_claims *claims, const aim_allocator *allocator);
void ak_claims_serialize(ak_claims *claims, const aim_allocator *allocator, ak_serializer *io);

/* ---- Pending changes ------------------------------------------------------------------------ */

enum {
    AK_MOST_CLAIMS = 16,  /* won by one call of a script */
    AK_MOST_WRITES = 64,  /* different shared numbers assigned by one call */
    AK_MOST_SHARED = 1024 /* numbers in one `shared` table */
};

/* An assignment to a shared number. */
typedef struct ak_shared_write {
    ak_numbers *numbers;
    char name[AK_NAME_SIZE];
    double value; /* NaN stands for nil, which removes the number. */
} ak_shared_write;

/* The bids that one call of a script has made, and the shared numbers that it has assigned. They
 * take effect only once the call has succeeded, so a preview or a fault has nothing to undo. */
typedef struct ak_pending {
    uint32_t bid_count, write_count;
    uint32_t won_count;              /* How many of the bids have won. */
    ak_bid bids[2 * AK_MOST_CLAIMS]; /* Up to half of these are for bids that were refused. */
    ak_shared_write writes[AK_MOST_WRITES];
} ak_pending;

static inline void ak_pending_clear(ak_pending *pending) {
    pending->bid_count = pending->write_count = pending->won_count = 0;
}

/* Notes a bid and its answer. Returns false if the call would win over AK_MOST_CLAIMS. */
bool ak_pending_bid(ak_pending *pending, const ak_bid *bid);

/* Notes an assignment, whose name must fit in AK_NAME_SIZE. Returns false if that would pass
 * AK_MOST_WRITES or AK_MOST_SHARED. */
bool ak_pending_write(ak_pending *pending, ak_numbers *numbers, const char *name, double value);

/* A shared number as it will be once the pending assignments are made; NaN for nil. */
double ak_pending_read(const ak_pending *pending, const ak_numbers *numbers, const char *name);

/* Makes the changes. Returns false if any of them was lost for want of memory. */
bool ak_pending_commit(const ak_pending *pending, ak_claims *claims,
                       const aim_allocator *allocator);

#endif
