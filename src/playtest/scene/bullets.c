/* Launches and flies the players' shots. */
#include "playtest/scene/bullets.h"

#define FAN 0.25 /* Radians that a volley's pellets are spread over. */

int bullets_used(const Bullets *bullets) {
    return bullets->fired < MAX_BULLETS ? (int)bullets->fired : MAX_BULLETS;
}

/* Takes it to `to`, or to the first wall or turret on the way. */
static void travel(Bullets *bullets, Bullet *bullet, Vec to, Turret *turrets, const Moment *now) {
    const Scene *scene = now->scene;
    const aim_weapon *weapon = &scene->bodies[bullet->body].weapon.physics;
    Vec from = bullet->previous = bullet->position;
    double first = field_cast(&scene->field, from, to);
    int struck = -1;
    for (int i = 0; i < scene->turret_count; i++) {
        if (!turret_is_present(&turrets[i])) continue;
        Vec was = weapon->hitscan ? turrets[i].position : turrets[i].previous;
        double share = circle_cast(ak_sub(from, was), ak_sub(to, turrets[i].position),
                                   scene->turrets[i].radius + weapon->radius);
        if (share < first) struck = i;
        first = fmin(first, share);
    }
    bullet->position = ak_lerp(from, to, first);
    bullet->hit = struck >= 0;
    bullet->flying = first >= 1 && !weapon->hitscan && field_holds(&scene->field, to, 0) &&
                     now->time - bullet->fired_at < weapon->lifetime;
    if (!bullet->flying) bullet->stopped_at = now->time;
    bullets->hits += bullet->hit;
    if (bullet->hit) turret_hurt(&turrets[struck], &scene->turrets[struck], weapon->damage, now);
}

static aim_shot aim_pellet(const Body *body, int pellet) {
    const aim_weapon *weapon = &body->def->weapon.physics;
    Vec direction = polar(body->facing + FAN * ((pellet + 0.5) / weapon->pellets - 0.5), 1);
    return (aim_shot){
        .fire = true,
        .origin = body->position,
        .direction = direction,
        .speed = weapon->speed,
        .velocity = ak_along(ak_scale(direction, weapon->speed), body->velocity, weapon->inherit)};
}

void bullets_fire(Bullets *bullets, Body *body, Turret *turrets, const Moment *now) {
    const aim_weapon *weapon = &body->def->weapon.physics;
    if (now->step < body->fires_again) return;
    body->fires_again = now->step + lround(weapon->interval / STEP);
    for (int pellet = 0; pellet < weapon->pellets; pellet++) {
        Bullet *bullet = &bullets->at[bullets->fired++ % MAX_BULLETS];
        *bullet = (Bullet){.body = (int)(body - now->bodies),
                           .aim = aim_pellet(body, pellet),
                           .fired_at = now->time,
                           .flying = true,
                           .position = body->position,
                           .previous = body->position};
        Vec beam = ak_scale(bullet->aim.direction, field_span(&now->scene->field));
        if (weapon->hitscan) travel(bullets, bullet, ak_add(body->position, beam), turrets, now);
    }
}

void bullets_fly(Bullets *bullets, Turret *turrets, const Moment *now) {
    for (Bullet *bullet = bullets->at; bullet < bullets->at + bullets_used(bullets); bullet++) {
        if (!bullet->flying) continue;
        const aim_weapon *weapon = &now->scene->bodies[bullet->body].weapon.physics;
        double age = fmin(now->time - bullet->fired_at, weapon->lifetime);
        travel(bullets, bullet, aim_shot_position(weapon, &bullet->aim, age), turrets, now);
    }
}
