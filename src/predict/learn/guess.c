/* Answers the host's questions: where to fire, and where the target may be. */
#include "predict/learn/guess.h"

#include "predict/learn/vote.h"
#include "predict/solve/flight.h"
#include "predict/solve/intercept.h"

static bool can_answer(const ak_learner *learner, const aim_tracker *tracker) {
    return learner->newest.samples == 2 && learner->unit > 0 &&
           learner->newest.time == ak_tracker_newest(tracker)->time;
}

/* Where the forecast has it after so many seconds, measured from the present position. */
static aim_vec3 forecast_offset(const ak_learner *learner, const ak_moment *now, double seconds) {
    ak_forecast forecast = ak_forecast_for(learner->regressions, seconds);
    return ak_out_of_heading(ak_moment_heading(now),
                             ak_forecast_apply(&forecast, now, seconds).forecast);
}

/* The course's height over the newest sample, so many seconds after that, and its rate of climb. */
static ak_state rise_of_course(const ak_learner *learner, const aim_tracker *tracker,
                               const ak_guess_request *request, double seconds) {
    if (!request->course || !request->course->walks) return (ak_state){{0, 0, 0}, {0, 0, 0}};
    const ak_sample *seen = ak_tracker_newest(tracker);
    ak_leg leg =
        ak_course_leg_at(request->course, ak_max(seconds - (request->now - seen->time), 0));
    leg.height += ak_rise(seen->position, request->course->motion.position, tracker->def.up);
    return (ak_state){{0, 0, leg.height / learner->unit}, {0, 0, leg.rate / learner->unit}};
}

/* Seconds from the newest sample until the shot meets the forecast. The lead's time is the start,
 * and each round intercepts a body that runs straight to where the last one's time puts it. */
static double seconds_to_meeting(const ak_learner *learner, const aim_tracker *tracker,
                                 const ak_guess_request *request, const ak_moment *now) {
    static const int rounds = 2; /* The vote makes up what is left. */
    const ak_sample *seen = ak_tracker_newest(tracker);
    const aim_weapon *weapon = request->gun->weapon;
    double unseen = ak_max(request->now - seen->time, 0);
    double seconds = unseen + weapon->windup + request->lead->time;
    for (int i = 0; i < rounds && seconds > AK_SAME_TIME; i++) {
        seconds = ak_min(seconds, AK_LONGEST_REPLAY / AK_TICK_RATE);
        aim_vec3 offset = ak_add(forecast_offset(learner, now, seconds),
                                 rise_of_course(learner, tracker, request, seconds).position);
        aim_motion chord = ak_motion_still(seen->position, tracker->def.up);
        chord.velocity = ak_scale(ak_learner_to_host(learner, chord.axis, offset), 1 / seconds);
        chord.position = ak_along(chord.position, chord.velocity, unseen);
        ak_aim aim;
        if (!ak_motion_sane(&chord)) break;
        if (ak_intercept_within(request->gun, &chord, 0, weapon->lifetime, &aim) != AK_ROOT) break;
        seconds = unseen + weapon->windup + aim.time;
    }
    return seconds;
}

static bool reaches_point(const ak_gun *gun, aim_vec3 point, ak_aim *aim) {
    aim_motion still = ak_motion_still(point, gun->up);
    return ak_sane_vec(point) &&
           ak_intercept_within(gun, &still, 0, gun->weapon->lifetime, aim) == AK_ROOT;
}

/* Asks the solver, so that the vote needs to know nothing about kinds of weapon. */
static bool find_approach(const ak_learner *learner, const aim_tracker *tracker,
                          const ak_guess_request *request, double seconds, ak_approach *approach) {
    static const double probe = 1.0 / 64; /* of the range: short enough for a slope */
    const ak_gun *gun = request->gun;
    const ak_sample *seen = ak_tracker_newest(tracker);
    aim_vec3 up = tracker->def.up;
    aim_vec3 centre = ak_add(seen->position, ak_learner_to_host(learner, up, approach->centre));
    ak_aim aim, nearer;
    if (!reaches_point(gun, centre, &aim)) return false;
    if (!reaches_point(gun, ak_lerp(centre, gun->path.breech, probe), &nearer)) nearer = aim;
    ak_flight flight = ak_flight_aimed(gun, &aim);
    aim_vec3 incoming = ak_unit_or(ak_flight_at(&flight, aim.time).velocity, aim.direction);
    approach->incoming = ak_upright(up, incoming);
    approach->breech =
        ak_scale(ak_upright(up, ak_sub(gun->path.breech, seen->position)), 1 / learner->unit);
    double range = ak_distance(approach->centre, approach->breech);
    approach->slowness = (aim.time - nearer.time) / (probe * range);
    approach->delay =
        ak_max(request->now - seen->time, 0) + gun->weapon->windup + aim.time - seconds;
    approach->slack = seconds / 2;
    return range > AK_LEARNER_LEAST && range < AK_LEARNER_MOST;
}

/* How far it rose in the seconds after a moment. */
static double rise_after(const ak_archive *archive, uint32_t slot, double seconds) {
    double ticks = ak_min(seconds * AK_TICK_RATE, AK_LONGEST_REPLAY);
    uint32_t whole = (uint32_t)ticks;
    double from = archive->entries[(slot + whole) % AK_MOMENTS].height;
    double to = archive->entries[(slot + whole + 1) % AK_MOMENTS].height;
    return from + (to - from) * (ticks - whole) - archive->entries[slot].height;
}

/* Gives level futures the course's rise. One from the same place and floor knows the ground there,
 * and where the body tends to jump, so it mostly keeps its own. In the air, the others know less
 * than the course does. */
static void lift_futures(const ak_learner *learner, const ak_description *now, ak_state rise,
                         double seconds, ak_futures *futures) {
    const ak_archive *archive = &learner->archive;
    for (uint32_t i = 0; i < futures->count; i++) {
        ak_future *future = &futures->items[i];
        double height = rise.position.z, own = rise_after(archive, future->slot, seconds);
        double apart = archive->entries[future->slot].height - learner->height;
        if (i < futures->alike) {
            if (now->columns[AK_TRAIT_UP] == 0) height += AK_ALIKE_RISE * (own - height);
        } else if (fabs(apart) < AK_PLACE_STOREY) {
            height += AK_PLACE_RISE * (own + apart / 2 - height);
        }
        future->state.position.z += height;
        future->state.velocity.z += rise.velocity.z;
    }
}

/* More history, and a target that repeats itself exactly, both call for less smoothing. */
static double blur_for(const ak_learner *learner) {
    static const double minute = 60 * AK_TICK_RATE;
    double evidence = learner->archive.count / minute;
    return AK_VOTE_BLUR / sqrt(sqrt(evidence * learner->factors[AK_FACTOR_SHARPNESS]));
}

bool ak_learner_guess(ak_learner *learner, aim_tracker *tracker, const ak_guess_request *request,
                      aim_vec3 *point) {
    if (!can_answer(learner, tracker)) return false;
    ak_description now = ak_learner_present(learner, tracker);
    double seconds = seconds_to_meeting(learner, tracker, request, &now.moment);
    ak_futures futures;
    if (!(seconds > AK_SAME_TIME) ||
        !ak_learner_futures(learner, &now, seconds, ak_ticks_needed(seconds), &futures) ||
        futures.lead_held > AK_LEAD_SURE) {
        return false;
    }
    ak_approach approach = {.centre = forecast_offset(learner, &now.moment, seconds)};
    ak_state rise = rise_of_course(learner, tracker, request, seconds);
    approach.centre = ak_add(approach.centre, rise.position);
    if (request->course && request->course->walks)
        lift_futures(learner, &now, rise, seconds, &futures);
    if (!find_approach(learner, tracker, request, seconds, &approach)) return false;
    /* The forecast rests on far more moments than the futures do, so it steadies their vote. */
    futures.items[futures.count++] =
        (ak_future){.state = {approach.centre, ak_scale(approach.centre, 1 / seconds)},
                    .weight = AK_VOTE_FORECAST / learner->factors[AK_FACTOR_SHARPNESS]};
    aim_vec3 offset =
        ak_learner_vote(&approach, &futures, request->radius / learner->unit, blur_for(learner));
    aim_vec3 chosen = ak_add(ak_tracker_newest(tracker)->position,
                             ak_learner_to_host(learner, tracker->def.up, offset));
    if (!ak_sane_vec(chosen)) return false;
    *point = chosen;
    return true;
}

/* Removes the heaviest future and returns it. */
static ak_future take_heaviest(ak_futures *futures) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < futures->count; i++) {
        if (futures->items[i].weight > futures->items[best].weight) best = i;
    }
    ak_future heaviest = futures->items[best];
    futures->items[best] = futures->items[--futures->count];
    return heaviest;
}

int ak_learner_spread(ak_learner *learner, aim_tracker *tracker, double seconds,
                      ak_whereabouts *places, int capacity) {
    if (!can_answer(learner, tracker) || !(seconds >= 0)) return 0;
    ak_description now = ak_learner_present(learner, tracker);
    ak_futures futures;
    seconds = ak_min(seconds, AK_LONGEST_REPLAY / AK_TICK_RATE);
    if (!ak_learner_futures(learner, &now, seconds, ak_ticks_needed(seconds), &futures)) return 0;
    int stored = 0;
    double heaviest = 0;
    while (stored < capacity && futures.count > 0) {
        ak_future future = take_heaviest(&futures);
        aim_vec3 offset = ak_learner_to_host(learner, tracker->def.up, future.state.position);
        aim_vec3 position = ak_add(ak_tracker_newest(tracker)->position, offset);
        if (!ak_sane_vec(position)) continue;
        heaviest = ak_max(heaviest, future.weight);
        places[stored++] = (ak_whereabouts){position, future.weight / heaviest};
    }
    return stored;
}
