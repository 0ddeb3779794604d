/* The world's shots in flight. launch.c begins a flight, flights.c or fly.c advances it, and
 * outcomes.c accounts for its end. */
#ifndef AK_FLIGHTS_H
#define AK_FLIGHTS_H

#include "world/shots.h"

static inline ak_flight *ak_flight_at(const ak_flights *flights, uint32_t index) {
    return (ak_flight *)flights->shots.items + index;
}

/* Whether a shot is still kept: until its outcome, or in a world that flies it, until it stops. */
static inline bool ak_flight_lives(const aim_world *world, const ak_flight *flight) {
    return flight->open || (world->host.def.flies_shots && !flight->stopped);
}

/* ---- outcomes.c ----------------------------------------------------------------------------- */

/* Takes an open shot's damage out of its target's `incoming`, before the shot has an outcome. */
void ak_drop_incoming(aim_world *world, ak_flight *flight);

/* Counts an aimed shot's outcome toward shot:accuracy(), and takes its damage out of the target's
 * `incoming`. `shooter` is NULL if it has been destroyed. */
void ak_settle_shot(aim_world *world, ak_shooter *shooter, const ak_shot_source *source,
                    aim_outcome outcome);

/* Gives an open shot its outcome: settles it, counts it in the stats, and tells the host and the
 * script. The ending's id and handles are filled in here. */
void ak_give_outcome(aim_world *world, ak_flight *flight, aim_ending ending);

/* Ends an open shot that nothing has stopped. A beam that has touched its target is a hit anyway.
 */
void ak_cut_short(aim_world *world, ak_flight *flight, aim_outcome outcome);

static inline void ak_void_shot(aim_world *world, ak_flight *flight) {
    ak_cut_short(world, flight, AIM_VOID);
}

/* The shot with this id if it is still kept, or NULL. */
ak_flight *ak_find_flight(const aim_world *world, uint64_t id);

/* When a shot next needs ak_void_overdue_shots, which also sets state.next_overdue. */
double ak_next_due_at(const ak_flight *flight);
void ak_void_overdue_shots(aim_world *world);

/* ---- launch.c ------------------------------------------------------------------------------- */

/* Drops the shots that are no longer kept, which moves the rest. */
void ak_sweep_flights(aim_world *world);

/* Makes room for `more` calls of ak_launch_shot. Returns false if there is no memory. */
bool ak_make_room_for_shots(aim_world *world, uint32_t more);

/* Gives the shot its id and begins its flight. The shot leaves `delay` seconds from now. */
void ak_launch_shot(aim_world *world, ak_shooter *shooter, const aim_weapon *weapon,
                    const ak_shot_source *source, double delay, aim_shot *shot);

/* ---- beams.c -------------------------------------------------------------------------------- */

/* What a weapon is when it fires a beam. */
aim_weapon ak_beam_weapon(const aim_weapon *weapon);

/* As ak_launch_shot, for a beam. The caller must then set the flight's lifetime. */
void ak_begin_beam(aim_world *world, ak_shooter *shooter, const aim_weapon *weapon,
                   const ak_shot_source *source, aim_shot *shot);

/* The flight of the shooter's beam, or NULL if none is on. */
ak_flight *ak_beam_flight(const aim_world *world, const ak_shooter *shooter);

typedef struct ak_beam_tick {
    aim_vec3 end;
    aim_target target; /* The body that it touches, or null. */
    double damage;
} ak_beam_tick;

/* Shines a beam along this shot for so many seconds. */
ak_beam_tick ak_shine_beam(aim_world *world, const ak_shooter *shooter, ak_flight *flight,
                           const aim_weapon *weapon, const aim_shot *shot, double seconds);

/* These do nothing if no beam is on. The second runs no script. */
void ak_end_beam(aim_world *world, ak_shooter *shooter);
void ak_abandon_beam(aim_world *world, ak_shooter *shooter);

/* ---- splits.c ------------------------------------------------------------------------------- */

/* Ends the shot at this index and, if `has_room`, launches what it splits into. Returns false, with
 * nothing done, if there is no memory. */
bool ak_split_shot(aim_world *world, uint32_t index, bool has_room);

/* ---- flights.c ------------------------------------------------------------------------------ */

static inline ak_ghost *ak_ghost_of(const ak_flights *flights, const ak_flight *flight) {
    return (ak_ghost *)flights->ghosts.items + flight->ghost - 1;
}

/* The body that a shot was fired at, or NULL if that is not in play. */
static inline const ak_body *ak_target_of_flight(const aim_world *world, const ak_flight *flight) {
    if (flight->ghost)
        return flight->open ? &ak_ghost_of(&world->state.flights, flight)->body : NULL;
    /* An open shot's target is in play, and its index is nearer in memory than its handle. */
    if (flight->open)
        return &ak_target_in_slot(&world->state, (uint32_t)(flight->id >> AK_SERIAL_BITS))->body;
    const ak_target *target = ak_find_target(world, (aim_target){flight->source.target});
    return target && target->body.present ? &target->body : NULL;
}

/* One advance of the shots. It points into itself, so it must not be moved or copied. */
typedef struct ak_advance {
    aim_world *world;
    ak_gun gun; /* With a gun the host's answers are recorded. No script pays for this one's. */
    ak_level_callbacks callbacks;
    ak_airspace air;
} ak_advance;

/* Fills the grid with the bodies that are in play or have just left, for the times that their
 * latest steps cover. */
void ak_begin_advance(ak_advance *a, aim_world *world);

void ak_move_ghosts(aim_world *world);

/* Gives a body its next position. The shots advance if it was the last that they waited for. */
void ak_move_body(aim_world *world, ak_target *target, ak_sample to, bool teleported);

/* Takes a body out of play, and voids the shots at it. */
void ak_remove_body(aim_world *world, ak_target *target, bool is_destroyed);

/* Call this before a shooter acts or fires, if flights.is_due. */
void ak_advance_early(aim_world *world);

/* Call this before the clock moves on. */
void ak_end_tick_of_flights(aim_world *world);

#endif
