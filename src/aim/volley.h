/* A volley that has been aimed, and is yet to leave. */
#ifndef AK_VOLLEY_H
#define AK_VOLLEY_H

#include "aim/referee.h"

typedef struct ak_pellet {
    aim_vec3 direction;
    aim_vec3 way; /* From its origin to its aim point. */
    double speed, flight_time, muzzle_left, muzzle_up;
    aim_status status;
    unsigned caveats;
    ak_sender sender;
} ak_pellet;

typedef struct ak_volley {
    aim_weapon weapon; /* As it was at the lock. */
    int index;
    bool was_locked;
    ak_array pellets;
} ak_volley;

/* The pellet as it leaves from this pose, but for its id, target, tag and round. */
void ak_pellet_shot(const ak_volley *volley, const ak_pellet *pellet, const aim_pose *pose,
                    aim_vec3 up, aim_shot *shot);

void ak_volley_free(ak_volley *volley, const aim_allocator *allocator);

/* Of a locked volley. Its senders' target is left to the caller. */
void ak_volley_serialize(ak_volley *volley, const aim_allocator *allocator, ak_serializer *io);

#endif
