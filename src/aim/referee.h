/* The shots in flight at one target, and what becomes of them. */
#ifndef AK_REFEREE_H
#define AK_REFEREE_H

#include "aim/dial.h"
#include "aim/verdict.h"
#include "predict/track/history.h"

/* Who to tell when a shot ends. */
typedef struct ak_sender {
    uint64_t shooter, target;
    uint32_t self_serial; /* Of the shooter's `self`: a new behaviour is not told of old shots. */
    uint32_t parts;       /* A bit for each behaviour that shot:run ran for it. */
    ak_ticket ticket;
    const char *tag; /* A kept name, or NULL. */
    double damage;   /* 0 unless it is aimed to hit. */
} ak_sender;

/* All but the target, which its owner knows. */
void ak_sender_serialize(ak_sender *sender, ak_serializer *io);

/* What every step reads comes first. */
typedef struct ak_live_shot {
    bool by_host, ended;
    double launch; /* The world's time. */
    ak_judged_shot judged;
    uint64_t serial;
    double closest;
    ak_sender sender;
} ak_live_shot;

/* The time after which a shot that has not ended is void. */
static inline double ak_overdue_at(const ak_live_shot *shot) {
    static const double grace = 10; /* seconds after its lifetime, for its news to arrive */
    return shot->launch + shot->judged.flight.lifetime + grace;
}

typedef struct ak_referee {
    ak_array shots; /* Of ak_live_shot, in order of serial. */
} ak_referee;

typedef struct ak_listener {
    void *user;
    void (*ended)(void *user, const ak_live_shot *shot, aim_outcome outcome, double gap);
} ak_listener;

/* Makes sure that so many calls of ak_referee_add cannot fail. */
bool ak_referee_make_room(ak_referee *referee, const aim_allocator *allocator, uint32_t more);
ak_live_shot *ak_referee_add(ak_referee *referee);

/* What the referee needs to know of a target, beside each shot's radius. */
typedef struct ak_build {
    double max_speed;
    aim_vec3 stem;
} ak_build;

/* Judges every shot against one step of the target. */
void ak_referee_step(ak_referee *referee, const ak_sample *from, const ak_sample *to,
                     const ak_build *body, ak_listener listener);

/* Voids every shot, or only those that the host does not judge. */
void ak_referee_void(ak_referee *referee, bool hosts_too, ak_listener listener);

/* Voids those that are overdue, and returns when the next will be. */
double ak_referee_void_overdue(ak_referee *referee, double now, ak_listener listener);

void ak_referee_shift(ak_referee *referee, aim_vec3 offset);

/* Returns false if no such shot is in flight. */
bool ak_referee_report(ak_referee *referee, uint64_t serial, aim_outcome outcome, double gap,
                       ak_listener listener);

void ak_referee_free(ak_referee *referee, const aim_allocator *allocator);
void ak_referee_serialize(ak_referee *referee, aim_target target, const aim_allocator *allocator,
                          ak_serializer *io);

#endif
