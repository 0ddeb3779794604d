/* Shots that steer in the air: shot:home() and shot:curve(). */
#ifndef AK_GUIDANCE_H
#define AK_GUIDANCE_H

#include "aim/flight.h"

/* What a shot steers by. */
typedef struct ak_beacon {
    const ak_state *target; /* As the shooters expect it now. NULL if the shot has lost it. */
    double now;
    aim_vec3 axis; /* That a curve goes about. */
} ak_beacon;

/* As ak_flight_advance, for a shot that steers. With no `air`, the shot meets nothing, and only its
 * lifetime stops it. */
bool ak_steer_flight(ak_flight *flight, const ak_body *target, double time, const ak_beacon *beacon,
                     const ak_airspace *air, ak_flight_event *event);

#endif
