/* Draws the field and all that is on it. No animation has any state: each follows from the time
 * since the thing happened, so it pauses and slows with the game. */
#include "play/play_screen.h"

#include <string.h>

#define GRID_SPACING 60. /* In the units of the default field. */
#define LIFT 0.4         /* A thing in the air is drawn this far up the field per unit of height. */

/* How many seconds each animation lasts. */
#define FLASH_SECONDS 0.25   /* A body glows when it is hit. */
#define RECOIL_SECONDS 0.15  /* A barrel runs back out after a shot. */
#define ARRIVAL_SECONDS 0.3  /* A new turret grows to its size. */
#define WRECK_SECONDS 0.7    /* The dead fly apart. */
#define TRAIL_SECONDS 0.13   /* A shot's trail reaches back to where the shot was this long ago. */
#define BURST_SECONDS 0.4    /* A shot bursts where it stops. */
#define HITSCAN_SECONDS 0.25 /* A hitscan shot fades. */
#define WORD_SECONDS 0.7     /* A word such as "HIT" floats up. */

/* A miss by less than this gap is called close. A deliberate near miss leaves a gap of 1. */
#define CLOSE_GAP 1.25

enum { SHARDS = 10, AFTERIMAGES = 4, TRAIL_PARTS = 6, SPARKS = 7 };

/* How far an animation that began at `start` has got, from 0 to 1. */
static double progress(const play_screen *play, double start, double seconds) {
    return clamp((play->shown_time - start) / seconds, 0, 1);
}

/* ---- The floor and the walls ---- */

static void fit_camera(play_screen *play, ui_rect room) {
    const play_session *session = play->session;
    const scene_field *field = &session->game->scene.field;
    ui_camera *camera = &play->camera;
    camera->view = view_from_above(ak_vec(0, 0, 1));
    camera_fit(camera, room, (bounding_box){ak_scale(field->half, -1), field->half, true}, 0);
    camera->frame =
        rect_around(centre_of(room), field->half.x * camera->zoom, field->half.y * camera->zoom);
    play->effect_scale = camera->zoom * field->unit;
    play->step_share = session_waits(session) ? 1 : session->unstepped_seconds / STEP;
    play->shown_time = game_time(session->game) - (1 - play->step_share) * STEP;
}

void draw_floor(play_screen *play, ui_rect room) {
    ui_canvas *canvas = &play->ui->canvas;
    fit_camera(play, room);
    ui_rect field = play->camera.frame, inside = inset(field, 1, 1);
    draw_framed_box(canvas, field, 8, FLOOR, play->session->laying_out ? ACCENT : EDGE);
    double gap = fmax(GRID_SPACING * play->effect_scale, 20);
    for (int i = 1; i * gap < field.w - 1; i++)
        draw_box(canvas, (ui_rect){field.x + i * gap, inside.y, 1, inside.h}, 0, GRID);
    for (int i = 1; i * gap < field.h - 1; i++)
        draw_box(canvas, (ui_rect){inside.x, field.y + i * gap, inside.w, 1}, 0, GRID);
    ui_name(play->ui, "field", field);
}

ui_rect wall_place(const play_screen *play, const field_wall *wall) {
    aim_vec3 low = to_screen(&play->camera, wall->low), high = to_screen(&play->camera, wall->high);
    return (ui_rect){low.x, high.y, fmax(high.x - low.x, 1), fmax(low.y - high.y, 1)};
}

/* The line is broken where the ghost teleports. */
static void draw_ghost_path(play_screen *play) {
    const past_play *past = &play->session->past;
    double teleport = body_teleport_step(&play->session->game->scene.bodies[YOU]);
    for (int i = 1; i < past->count; i++) {
        aim_vec3 from = past_play_place(past, i - 1), to = past_play_place(past, i);
        if (distance(from, to) <= teleport)
            draw_line(&play->ui->canvas, to_screen(&play->camera, from),
                      to_screen(&play->camera, to), 1.2, fade(WALL_EDGE, 0.45));
    }
}

void draw_walls(play_screen *play) {
    ui_canvas *canvas = &play->ui->canvas;
    const play_session *session = play->session;
    const scene_field *field = &session->game->scene.field;
    if (session->ghost_runs) draw_ghost_path(play);
    for (int i = 0; i < field->wall_count; i++) {
        ui_rect wall = wall_place(play, &field->walls[i]);
        double corner = fmin(3, fmin(wall.w, wall.h) / 4);
        ui_rect shadow = {wall.x + corner, wall.y + corner, wall.w, wall.h};
        draw_box(canvas, shadow, corner, fade(BACKDROP, 0.7));
        draw_framed_box(canvas, wall, corner, HOVER, WALL_EDGE);
    }
    if (session->selected_wall == NOTHING_SELECTED) return;
    ui_rect wall = wall_place(play, &field->walls[session->selected_wall]);
    draw_framed_box(canvas, wall, 0, HOVER, ACCENT);
    for (int i = 0; i < 4; i++)
        draw_disc(canvas, xy(wall.x + (i & 1 ? wall.w : 0), wall.y + (i & 2 ? wall.h : 0)), 4, INK);
}

/* ---- Bodies ---- */

static aim_vec3 place_steps_ago(const play_screen *play, const game_body *body, int steps) {
    long step = play->session->game->step + TRAIL_STEPS - steps;
    return to_screen(&play->camera, body->trail[step % TRAIL_STEPS]);
}

static void draw_trail(play_screen *play, const game_body *body, ui_colour colour) {
    aim_vec3 ahead = body_place(play, body);
    for (int age = 1; age < TRAIL_STEPS; age++) {
        aim_vec3 behind = place_steps_ago(play, body, age);
        double left = 1 - (double)age / TRAIL_STEPS;
        draw_line(&play->ui->canvas, ahead, behind, 1 + body_size(play, body) * 0.6 * left,
                  fade(colour, 0.22 * left));
        ahead = behind;
    }
}

static void draw_dash(play_screen *play, const game_body *body) {
    long since = play->session->game->step - body->dashes_until;
    if (body->dashes_until == 0 || since > 2L * AFTERIMAGES) return;
    for (int i = 1; i <= AFTERIMAGES; i++)
        draw_disc(&play->ui->canvas, place_steps_ago(play, body, 2 * i), body_size(play, body),
                  fade(SKY, 0.4 * (1 - (i + fmax((double)since, 0) / 2) / (AFTERIMAGES + 1))));
}

static void draw_wreck(play_screen *play, aim_vec3 at, double radius, double died_at,
                       ui_colour colour) {
    ui_canvas *canvas = &play->ui->canvas;
    double done = progress(play, died_at, WRECK_SECONDS);
    if (done == 1) return;
    double out = 1 - (1 - done) * (1 - done) * (1 - done);
    draw_glow(canvas, at, 4 * radius, fade(colour, 0.8 * (1 - out)));
    draw_ring(canvas, at, radius * (1 + 2.5 * out), 1 + 3 * (1 - done), fade(colour, 1 - done));
    for (int i = 0; i < SHARDS; i++)
        draw_polygon(canvas, ak_add(at, polar(2.4 * i, radius * out * (2 + i % 3))),
                     0.3 * radius * (1 - done), 3, i + 6 * done, colour);
}

/* Players and creeps are discs, and the turrets' allies are square. Angles are negated, since the
 * field's y runs up and the canvas's runs down. */
static void draw_body(play_screen *play, const game_body *body, ui_colour colour) {
    ui_canvas *canvas = &play->ui->canvas;
    aim_vec3 at = body_place(play, body);
    double radius = body_size(play, body);
    if (!body_lives(body)) {
        double wait_left = 1 - progress(play, body->died_at, body->def->respawn + STEP);
        draw_wreck(play, at, radius, body->died_at, colour);
        draw_arc(canvas, at, radius, 2, wait_left, fade(colour, 0.3));
        return;
    }
    if (body->def->role == ROLE_PLAYER) draw_trail(play, body, colour);
    draw_dash(play, body);
    double hurt = 1 - progress(play, body->hit_at, FLASH_SECONDS);
    draw_glow(canvas, at, 2.4 * radius, fade(colour, 0.2));
    if (hurt > 0) draw_glow(canvas, at, 3 * radius, fade(DANGER, hurt));
    if (body->def->role == ROLE_ALLY)
        draw_polygon(canvas, at, radius * 1.2, 4, PI / 4 - body->heading, colour);
    else
        draw_disc(canvas, at, radius, colour);
    draw_disc(canvas, at, radius, fade(DANGER, hurt));

    aim_vec3 nose = ak_add(at, polar(-body->facing, radius * 0.55));
    for (int side = -1; side <= 1; side += 2)
        draw_line(canvas, nose, ak_add(at, polar(side * 2.1 - body->facing, radius * 0.58)),
                  radius * 0.22, FLOOR);
    draw_disc(canvas, nose, radius * 0.11, FLOOR);
    draw_ring(canvas, at, radius + 4, 2, fade(INK, 0.12));
    draw_arc(canvas, at, radius + 4, 2, body->health / body_full_health(body), fade(INK, 0.5));
}

/* ---- Turrets ---- */

/* How far a shot hurts from where it stops, on the screen: by its blast, or by a shell's splash. */
static double burst_reach(const play_screen *play, const scene_weapon *weapon) {
    double splash = weapon_lobs(weapon) ? weapon->physics.radius : 0;
    return fmax(weapon->physics.blast, splash) * play->camera.zoom;
}

/* A landing circle is at least the player's size, so that it shows for a shot with no blast. */
static double landing_radius(const play_screen *play, const scene_weapon *weapon) {
    return fmax(burst_reach(play, weapon),
                play->session->game->scene.bodies[YOU].radius * play->camera.zoom);
}

static bool lands(const scene_weapon *weapon) {
    return weapon_lobs(weapon) || weapon->physics.bursts_at_aim;
}

/* The end of a ray on the screen, which is cut short if the ray goes far beyond the field. */
static aim_vec3 ray_end(const play_screen *play, aim_vec3 from, aim_vec3 to) {
    double span = field_span(&play->session->game->scene.field);
    return to_screen(&play->camera, ak_lerp(from, to, span / fmax(distance(from, to), span)));
}

/* A thin dashed laser while the turret tracks, and a solid one that narrows while it locks. */
static void draw_laser(play_screen *play, int index, bool passes_walls, ui_colour colour) {
    ui_canvas *canvas = &play->ui->canvas;
    const game_turret *turret = &play->session->game->turrets[index];
    const aim_action *action = &turret->action;
    const scene_field *field = &play->session->game->scene.field;
    aim_vec3 far = ak_add(turret->position, polar(angle_of(action->direction), field_span(field)));
    double reach = passes_walls ? 1 : field_cast(field, turret->position, far);
    aim_vec3 from = turret_place(play, index);
    aim_vec3 to = to_screen(&play->camera, ak_lerp(turret->position, far, reach));
    if (action->phase == AIM_TRACKING) {
        draw_dashes(canvas, from, to, 1.4, 0, colour);
        return;
    }
    draw_line(canvas, from, to, 2 + 12 * (1 - action->progress), fade(colour, 0.22));
    draw_line(canvas, from, to, 2.2, colour);
}

/* Where a lob will land: a thin circle on the aim that is tracked, or a bold one for each shot of
 * a locked volley. */
static void draw_coming_circles(play_screen *play, const game_turret *turret, double radius,
                                ui_colour colour) {
    ui_canvas *canvas = &play->ui->canvas;
    if (turret->action.phase == AIM_TRACKING && turret->why.count > 0) {
        aim_vec3 aim = turret->why.stages[turret->why.count - 1].point;
        draw_ring(canvas, to_screen(&play->camera, aim), radius, 1.4, colour);
    }
    for (int i = 0; i < turret->coming_count; i++) {
        aim_vec3 at = to_screen(&play->camera, turret->coming[i]);
        draw_disc(canvas, at, radius, fade(colour, 0.08 + 0.14 * turret->action.progress));
        draw_ring(canvas, at, radius, 2.2, colour);
    }
}

/* A lob flies over whatever a laser would point at, so it shows where it will land instead. */
static void draw_telegraph(play_screen *play, int index) {
    ui_canvas *canvas = &play->ui->canvas;
    const game_turret *turret = &play->session->game->turrets[index];
    const aim_action *action = &turret->action;
    bool locked = action->phase == AIM_LOCKED;
    ui_colour colour =
        locked ? DANGER : fade(emblem_colour(turret->id), 0.45 + 0.45 * action->progress);
    scene_weapon weapon = game_weapon(play->session->game, index, action->tag);
    if (lands(&weapon) && (!locked || turret->coming_count > 0))
        draw_coming_circles(play, turret, landing_radius(play, &weapon), colour);
    else
        draw_laser(play, index, weapon.physics.passes_walls, colour);
    aim_vec3 at = turret_place(play, index);
    double ring = turret_size(play, index) * 1.75 + 2;
    if (locked) draw_ring(canvas, at, ring, 4, fade(colour, 0.25));
    draw_arc(canvas, at, ring, locked ? 4 : 1.4, action->progress, colour);
}

/* A beam is as wide as its weapon's shots, and flares where it ends. */
static void draw_beam(play_screen *play, int index) {
    ui_canvas *canvas = &play->ui->canvas;
    const game_turret *turret = &play->session->game->turrets[index];
    double radius = game_weapon(play->session->game, index, turret->beam.tag).physics.radius;
    double width = fmax(2 * radius * play->camera.zoom, 5);
    double flare = (turret->action.beam_target.id ? 20 : 10) + 2 * sin(40 * play->shown_time);
    ui_colour colour = emblem_colour(turret->id);
    aim_vec3 from = to_screen(&play->camera, turret->beam.origin);
    aim_vec3 to = ray_end(play, turret->beam.origin, turret->action.beam_end);
    draw_line(canvas, from, to, width + 7, fade(colour, 0.25));
    draw_line(canvas, from, to, width, colour);
    draw_line(canvas, from, to, width / 3, INK);
    draw_glow(canvas, to, width + flare, colour);
}

static void draw_health(ui_canvas *canvas, aim_vec3 at, double radius, double health,
                        ui_colour colour) {
    ui_rect bar = {at.x - 1.2 * radius, at.y + 1.3 * radius + 1, 2.4 * radius, 4};
    draw_box(canvas, inset(bar, -1, -1), 2, BACKDROP);
    draw_box(canvas, bar, 2, HOVER);
    bar.w *= health;
    draw_box(canvas, bar, 2, colour);
}

static void draw_turret(play_screen *play, int index) {
    ui_canvas *canvas = &play->ui->canvas;
    const play_session *session = play->session;
    const game_turret *turret = &session->game->turrets[index];
    aim_vec3 at = turret_place(play, index);
    ui_colour colour = emblem_colour(turret->id);
    double radius = turret_size(play, index);
    ui_name(play->ui, formatted("turret %d", index + 1).text, rect_around(at, radius, radius));
    if (turret->came_at > 0 && !session_waits(session))
        radius *= fmax(progress(play, turret->came_at, ARRIVAL_SECONDS), 0.1);
    double kick = 1 - progress(play, turret->fired_at, RECOIL_SECONDS);
    double hurt = 1 - progress(play, turret->hit_at, RECOIL_SECONDS);
    aim_vec3 barrel = polar(-angle_of(turret_barrel(turret)), radius * (1.65 - 0.35 * kick));

    draw_glow(canvas, at, 2.4 * radius, fade(colour, 0.25));
    if (turret->id == session->selected || turret->id == play->hovered)
        draw_ring(canvas, at, radius * 1.4 + 2, 1.5,
                  fade(INK, turret->id == session->selected ? 0.9 : 0.4));
    draw_emblem(canvas, at, radius * 1.1, turret->id, colour);
    draw_emblem(canvas, at, radius * 0.85, turret->id, fade(FLOOR, 0.8));
    if (hurt > 0) draw_emblem(canvas, at, radius * 1.15, turret->id, fade(INK, hurt));
    draw_line(canvas, at, ak_add(at, barrel), radius * 0.55, FLOOR);
    draw_line(canvas, at, ak_add(at, barrel), radius * 0.34, colour);
    draw_disc(canvas, at, radius * 0.38, colour);
    if (turret->health < 1 || session->game->scene.turrets[index].wave > 0)
        draw_health(canvas, at, radius, turret->health, colour);
    if (kick > 0) draw_glow(canvas, ak_along(at, barrel, 1.2), radius, fade(INK, kick));
}

/* Draws the wreck of a turret that has died, and a countdown where one is about to appear. */
static void draw_absent_turret(play_screen *play, int index) {
    const scene_game *game = play->session->game;
    const game_turret *turret = &game->turrets[index];
    const turret_def *def = &game->scene.turrets[index];
    ui_colour colour = emblem_colour(turret->id);
    double radius = turret_size(play, index), waited = 0;
    if (turret->presence == TURRET_DEAD) {
        draw_wreck(play, turret_place(play, index), radius, turret->died_at, colour);
        waited = progress(play, turret->died_at, def->respawn + STEP);
    } else if (game->waves.phase == WAVES_PAUSE && def->wave == game->waves.wave) {
        waited = progress(play, game->waves.since, game->scene.waves[def->wave - 1].pause + STEP);
    }
    if (waited == 0 || waited == 1) return;
    aim_vec3 start = to_screen(&play->camera, def->position);
    draw_emblem(&play->ui->canvas, start, radius, turret->id, fade(colour, 0.15));
    draw_arc(&play->ui->canvas, start, 1.3 * radius, 2, waited, fade(colour, 0.6));
}

/* ---- The turrets' shots ---- */

/* The frame's time lies within the last step, so the projectile is taken back along its velocity,
 * and round its bend if it steers. */
static aim_vec3 position_at(const play_screen *play, const game_projectile *projectile,
                            const run_shot *shot, double time) {
    double ahead = fmax(time, shot->launch) - game_time(play->session->game);
    double bend = shot_has_way(shot) ? ahead / 2 : 0;
    aim_vec3 velocity = ak_along(projectile->velocity, projectile->acceleration, bend);
    return ak_along(projectile->position, velocity, ahead);
}

aim_vec3 projectile_place(const play_screen *play, const game_projectile *projectile,
                          const run_shot *shot, double time) {
    aim_vec3 at = position_at(play, projectile, shot, time);
    return to_screen(&play->camera, xy(at.x, at.y + LIFT * at.z));
}

/* A ring where the shot will burst, which fills as the shot flies, and the shot's shadow. */
static void draw_landing_zone(play_screen *play, const game_projectile *shell, const run_shot *shot,
                              ui_colour colour) {
    ui_canvas *canvas = &play->ui->canvas;
    const aim_weapon *weapon = &shell->weapon.physics;
    double flight =
        weapon->bursts_at_aim ? shot->aim.flight_time : flight_length(weapon, &shot->aim, xy(0, 0));
    aim_vec3 end =
        weapon->bursts_at_aim ? shot->aim.point : aim_shot_position(weapon, &shot->aim, flight);
    aim_vec3 at = to_screen(&play->camera, end);
    aim_vec3 shadow = to_screen(&play->camera, position_at(play, shell, shot, play->shown_time));
    double radius = landing_radius(play, &shell->weapon);
    draw_disc(canvas, at, radius * progress(play, shot->launch, flight), fade(colour, 0.2));
    draw_ring(canvas, at, radius, 1.5, fade(colour, 0.7));
    draw_disc(canvas, shadow, 4 * play->effect_scale, fade(BACKDROP, 0.9));
}

static void draw_flight(play_screen *play, const game_projectile *projectile, const run_shot *shot,
                        ui_colour colour) {
    ui_canvas *canvas = &play->ui->canvas;
    double now = play->shown_time, zoom = play->camera.zoom;
    double radius = projectile->weapon.physics.radius * zoom + 0.5;
    if (lands(&projectile->weapon) && !shot_has_way(shot))
        draw_landing_zone(play, projectile, shot, colour);
    if (weapon_lobs(&projectile->weapon))
        radius = 4 * play->effect_scale + fmax(projectile->position.z, 0) * zoom / 50;
    radius = fmax(radius, 2);

    aim_vec3 head = projectile_place(play, projectile, shot, now), ahead = head;
    for (int i = 1; i <= TRAIL_PARTS; i++) {
        double share = (double)i / TRAIL_PARTS, left = 1 - share + 0.5 / TRAIL_PARTS;
        aim_vec3 behind = projectile_place(play, projectile, shot, now - share * TRAIL_SECONDS);
        draw_line(canvas, ahead, behind, 1.8 * radius * left, fade(colour, 0.7 * left));
        ahead = behind;
    }
    draw_glow(canvas, head, 2 * radius + 5, fade(colour, 0.6));
    draw_disc(canvas, head, radius, colour);
    draw_disc(canvas, head, radius / 2, fade(INK, colour.alpha));
}

static void draw_hitscan(play_screen *play, const game_projectile *ray, const run_shot *shot,
                         ui_colour colour) {
    double left = 1 - progress(play, shot->launch, HITSCAN_SECONDS);
    if (left == 0) return;
    aim_vec3 from = to_screen(&play->camera, shot->aim.origin);
    aim_vec3 to = ray_end(play, shot->aim.origin, ray->position);
    draw_line(&play->ui->canvas, from, to, 6 * left, fade(colour, 0.5 * left));
    draw_line(&play->ui->canvas, from, to, 1.5, fade(INK, left));
}

/* A shot that splits has no blast. */
static void draw_burst(play_screen *play, const game_projectile *projectile, const run_shot *shot,
                       ui_colour colour) {
    ui_canvas *canvas = &play->ui->canvas;
    double done = progress(play, projectile->stopped_at, BURST_SECONDS);
    if (done == 1) return;
    aim_vec3 at = to_screen(&play->camera, projectile->position);
    double out = 1 - (1 - done) * (1 - done);
    double reach = shot_has_split(shot) ? 0 : burst_reach(play, &projectile->weapon);
    double size = reach > 0 ? 0.7 * reach : (projectile->struck ? 30 : 10) * play->effect_scale;
    colour = fade(colour, 1 - done);
    if (reach > 0) draw_disc(canvas, at, reach, fade(colour, 0.2));
    draw_glow(canvas, at, 1.2 * size, colour);
    draw_ring(canvas, at, reach > 0 ? reach : size * out * 0.8, 2, colour);
    for (int i = 0; i < SPARKS; i++) {
        double angle = (double)projectile->serial + 2 * PI * i / SPARKS;
        aim_vec3 spark = polar(angle, size * (1.1 + 0.15 * (i % 3)));
        draw_line(canvas, ak_along(at, spark, out * 0.75), ak_along(at, spark, out), 1.5, colour);
    }
}

static bool has_miss_stage(const run_shot *shot) {
    for (int i = 0; shot->why && i < shot->why->count; i++)
        if (strcmp(shot->why->stages[i].verb, "miss") == 0) return true;
    return false;
}

/* Says in a word what came of a lone shot, so that the player need not go by colour alone. */
static void draw_outcome(play_screen *play, const game_projectile *projectile, const run_shot *shot,
                         ui_colour colour) {
    ui_state *ui = play->ui;
    double done = progress(play, shot->ended, WORD_SECONDS);
    if (shot_is_open(shot) || done == 1) return;
    bool hit = shot->outcome == AIM_HIT,
         wide = shot->outcome == AIM_MISS && shot->cause == MISS_WIDE;
    bool close = wide && shot->gap < CLOSE_GAP, on_purpose = wide && has_miss_stage(shot);
    if (!(hit || close || on_purpose)) return;
    aim_vec3 at = to_screen(&play->camera, ak_add(shot->pass.target_at, shot->pass.offset));
    colour = fade(colour, 2 * (1 - done));
    if (close) draw_ring(&ui->canvas, at, 3 + 9 * done, 1.2, fade(colour, 1 - done));
    if (!projectile->alone) return;

    const char *word = hit ? "HIT" : on_purpose ? "missed on purpose" : "close";
    text_style style = hit ? TEXT_BOLD : TEXT_SMALL;
    aim_vec3 size = xy(text_width(ui, style, word) + 2, 16);
    double rise = 14 + 16 * done;
    ui_rect box = labels_place(ui, at, rise, -PI / 2, size);
    /* A word that had to move aside for another label is left out, since it would jump about. */
    if (box.w > 0 && distance(centre_of(box), xy(at.x, at.y - rise - size.y / 2)) < 1)
        draw_text(ui, box, style, CENTRE, colour, word);
}

static void draw_projectile(play_screen *play, const game_projectile *projectile) {
    const run_shot *shot = shot_log_find(&play->session->game->log, projectile->serial);
    if (!shot || shot_is_beam(shot)) return; /* A beam is drawn with its turret. */
    ui_colour colour = emblem_colour((int)shot->shooter);
    if (projectile->weapon.physics.hitscan) draw_hitscan(play, projectile, shot, colour);
    if (projectile->flying)
        draw_flight(play, projectile, shot, colour);
    else
        draw_burst(play, projectile, shot, colour);
    draw_outcome(play, projectile, shot, colour);
}

/* ---- The players' shots ---- */

/* A player's bullet is a plain white or green streak, so that it is not taken for a turret's. */
static void draw_bullet(play_screen *play, const player_bullet *bullet) {
    ui_canvas *canvas = &play->ui->canvas;
    const ui_camera *camera = &play->camera;
    const aim_weapon *weapon = &play->session->game->scene.bodies[bullet->body].weapon.physics;
    ui_colour colour = bullet->body == YOU ? INK : GREEN;
    double left = 1 - progress(play, bullet->stopped_at, HITSCAN_SECONDS);
    aim_vec3 origin = to_screen(camera, bullet->aim.origin);
    if (bullet->flying) {
        aim_vec3 at =
            to_screen(camera, ak_lerp(bullet->previous, bullet->position, play->step_share));
        aim_vec3 tail = ak_lerp(at, origin, fmin(16 / (distance(at, origin) + 1), 1));
        draw_line(canvas, tail, at, fmax(weapon->radius * camera->zoom, 2), colour);
    } else if (left > 0) {
        aim_vec3 at = to_screen(camera, bullet->position);
        if (weapon->hitscan) draw_line(canvas, origin, at, 2, fade(colour, left));
        draw_ring(canvas, at, (bullet->hit ? 12 : 5) * (1.2 - left), 1.5, fade(colour, left));
    }
}

/* ---- All of them, from the floor up ---- */

void draw_combat(play_screen *play) {
    const scene_game *game = play->session->game;
    const ui_colour colours[] = {[ROLE_PLAYER] = GREEN, [ROLE_CREEP] = FAINT, [ROLE_ALLY] = ORANGE};
    for (int i = 0; i < game->scene.turret_count; i++) {
        if (turret_telegraphs(&game->turrets[i])) draw_telegraph(play, i);
        if (game->turrets[i].action.phase == AIM_BEAMING) draw_beam(play, i);
    }
    for (int i = 0; i < game->scene.turret_count; i++)
        (session_shows(play->session, i) ? draw_turret : draw_absent_turret)(play, i);
    for (int i = YOU + 1; i < game->scene.body_count; i++)
        draw_body(play, &game->bodies[i], colours[game->bodies[i].def->role]);
    draw_body(play, &game->bodies[YOU], fade(INK, play->session->ghost_runs ? 0.55 : 1));
    for (int i = 0, used = projectiles_used(&game->projectiles); i < used; i++)
        draw_projectile(play, &game->projectiles.at[i]);
    for (int i = 0, used = bullets_used(&game->bullets); i < used; i++)
        draw_bullet(play, &game->bullets.at[i]);
}
