/* The players' bullets. No behaviour aims them, so the game flies them itself. */
#include "playtest/scene/game_parts.h"

/* The angle, in radians, over which the pellets of a player's volley are spread. */
#define FAN 0.25

int bullets_used(const bullet_ring *bullets) {
    return bullets->fired < MAX_BULLETS ? (int)bullets->fired : MAX_BULLETS;
}

/* Moves the bullet to `to`, or to the first wall or turret on the way there. */
static void move_bullet(scene_game *game, player_bullet *bullet, aim_vec3 to) {
    const game_turret *turrets = game->turrets;
    const scene_def *scene = &game->scene;
    const aim_weapon *weapon = &scene->bodies[bullet->body].weapon.physics;
    aim_vec3 from = bullet->previous = bullet->position;
    double first = field_cast(&scene->field, from, to);
    int struck = -1;
    for (int i = 0; i < scene->turret_count; i++) {
        if (!turret_is_present(&turrets[i])) continue;
        aim_vec3 was = weapon->hitscan ? turrets[i].position : turrets[i].previous;
        double share = circle_cast(ak_sub(from, was), ak_sub(to, turrets[i].position),
                                   scene->turrets[i].radius + weapon->radius);
        if (share < first) struck = i;
        first = fmin(first, share);
    }
    bullet->position = ak_lerp(from, to, first);
    bullet->hit = struck >= 0;
    bullet->flying = first >= 1 && !weapon->hitscan && field_holds(&scene->field, to, 0) &&
                     game_time(game) - bullet->fired_at < weapon->lifetime;
    if (!bullet->flying) bullet->stopped_at = game_time(game);
    game->bullets.hits += bullet->hit;
    if (bullet->hit) turret_hurt(game, struck, weapon->damage);
}

static aim_shot aim_pellet(const game_body *body, int pellet) {
    const aim_weapon *weapon = &body->def->weapon.physics;
    aim_vec3 direction = polar(body->facing + FAN * ((pellet + 0.5) / weapon->pellets - 0.5), 1);
    return (aim_shot){
        .fire = true,
        .origin = body->position,
        .direction = direction,
        .speed = weapon->speed,
        .velocity = ak_along(ak_scale(direction, weapon->speed), body->velocity, weapon->inherit)};
}

void bullets_fire(scene_game *game, int index) {
    game_body *body = &game->bodies[index];
    bullet_ring *bullets = &game->bullets;
    const aim_weapon *weapon = &body->def->weapon.physics;
    if (game->step < body->fires_again) return;
    body->fires_again = game->step + lround(weapon->interval / STEP);
    for (int pellet = 0; pellet < weapon->pellets; pellet++) {
        player_bullet *bullet = &bullets->at[bullets->fired++ % MAX_BULLETS];
        *bullet = (player_bullet){.body = index,
                                  .aim = aim_pellet(body, pellet),
                                  .fired_at = game_time(game),
                                  .flying = true,
                                  .position = body->position,
                                  .previous = body->position};
        aim_vec3 beam = ak_scale(bullet->aim.direction, field_span(&game->scene.field));
        if (weapon->hitscan) move_bullet(game, bullet, ak_add(body->position, beam));
    }
}

void bullets_fly(scene_game *game) {
    for (int i = 0; i < bullets_used(&game->bullets); i++) {
        player_bullet *bullet = &game->bullets.at[i];
        if (!bullet->flying) continue;
        const aim_weapon *weapon = &game->scene.bodies[bullet->body].weapon.physics;
        double age = fmin(game_time(game) - bullet->fired_at, weapon->lifetime);
        move_bullet(game, bullet, aim_shot_position(weapon, &bullet->aim, age));
    }
}
