/* Chooses where a turret wants to be, and takes it a step that way. */
#include "playtest/scene/walk.h"

#define ARMS_LENGTH 2.      /* A chaser stops at this many times the two radii. */
enum { REPLAN_STEPS = 10 }; /* A way round walls costs too much to find at every step. */

/* The turrets go by what they have seen. With a wall between, one goes to look. */
static Vec follow(const Turret *turret, const TurretDef *def, const Moment *now) {
    const Body *foe = turret_foe(turret, now);
    if (!body_lives(foe)) return turret->position;
    if (field_cast(&now->scene->field, turret->position, foe->last_seen) < 1) return foe->last_seen;
    double wanted =
        def->chases ? ARMS_LENGTH * (def->radius + foe->def->radius) : def->keep_distance;
    Vec away = ak_sub(turret->position, foe->last_seen);
    if (def->chases && length(away) <= wanted) return turret->position;
    return ak_add(foe->last_seen, polar(angle_of(away), wanted));
}

/* The way out of the other turrets, so that chasers do not end up as one. */
static Vec elbow_room(const Turret *turret, const TurretDef *def, const Moment *now) {
    Vec push = xy(0, 0);
    for (int i = 0; i < now->scene->turret_count; i++) {
        const Turret *other = &now->turrets[i];
        if (other == turret || !turret_is_present(other)) continue;
        Vec away = ak_sub(turret->position, other->position);
        double overlap = def->radius + now->scene->turrets[i].radius - length(away);
        if (overlap > 0)
            push = ak_add(push, polar(length(away) > 0 ? angle_of(away) : turret->id, overlap));
    }
    return push;
}

static Vec at_most(Vec way, double most) {
    return length(way) > most ? ak_scale(way, most / length(way)) : way;
}

void turret_walk(Turret *turret, const TurretDef *def, const Moment *now) {
    bool patrols = def->patrol.count > 0;
    turret->previous = turret->position;
    if (!patrols && !def->chases && def->keep_distance == 0) return;
    Walker walker = {&now->scene->field, turret->position, def->radius, def->speed};
    double stride = def->speed * STEP;
    Vec goal = patrols ? route_patrol(&walker, &def->patrol, def->position, &turret->next_stop)
                       : follow(turret, def, now);
    if ((now->step + turret->id) % REPLAN_STEPS == 0 ||
        distance(turret->position, turret->waypoint) < stride / 2)
        turret->waypoint = route_to(&walker, goal);
    Vec way = at_most(ak_sub(turret->waypoint, turret->position), stride);
    if (!patrols) way = at_most(ak_add(way, elbow_room(turret, def, now)), stride);
    turret->position = field_slide(walker.field, turret->position, def->radius, way);
}
