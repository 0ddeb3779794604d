/* Rearranges the live game's scene: its turrets, its walls, and where its bodies start. A change to
 * a turret is compared before and after, as a slider's is. */
#include "play/play_session.h"

/* Walls lie on a grid with at least this many cells from the field's middle to its edge. */
#define FEWEST_WALL_CELLS 30.

void session_toggle_layout(play_session *session) {
    session->laying_out = !session->laying_out;
    if (session->laying_out) session->shown_wave = session->game->waves.wave;
    session_restart(session);
    notify(&session->notices, "%s", session->laying_out ? "Laying out" : "Playing from the start");
}

/* With no memory for a step, the earlier steps go too, since each leads back from the next. */
void session_begin_edit(play_session *session) {
    const scene_def *scene = &session->game->scene;
    scene_edits *edits = &session->edits;
    undo_step step = {.field = scene->field,
                      .body_count = scene->body_count,
                      .turret_count = scene->turret_count,
                      .shown_wave = session->shown_wave,
                      .turret = session_selection(session),
                      .unsaved = edits->unsaved};
    for (int i = 0; i < scene->body_count; i++) step.starts[i] = scene->bodies[i].start;
    if (step.turret >= 0) {
        step.def = scene->turrets[step.turret];
        step.def.tuned.count = 0;
        step.origin = edits->origins[step.turret];
    }
    if (!LIST_ADD(edits->undo, step)) edits->undo.count = 0;
}

/* ---- Rounding places to numbers that a person would type ---- */

/* A power of ten. The 1e-9 keeps an exact power from being rounded down to the next. */
static double wall_cell(const scene_field *field) {
    return pow(10, floor(log10(fmin(field->half.x, field->half.y) / FEWEST_WALL_CELLS) + 1e-9));
}

/* Adding 0.0 turns -0 into 0. */
static aim_vec3 snap(const scene_field *field, aim_vec3 place, double cell) {
    return xy(clamp(round(place.x / cell) * cell, -field->half.x, field->half.x) + 0.0,
              clamp(round(place.y / cell) * cell, -field->half.y, field->half.y) + 0.0);
}

/* Turrets and bodies lie on a grid that is ten times as fine as the walls'. */
static aim_vec3 snap_finely(const scene_field *field, aim_vec3 place) {
    return snap(field, place, wall_cell(field) / 10);
}

/* ---- Turrets ---- */

void session_add_turret(play_session *session, const char *script, aim_vec3 position) {
    scene_game *game = session->game;
    const scene_field *field = &game->scene.field;
    if (game->scene.turret_count == MAX_TURRETS) {
        notify(&session->notices, "The field holds at most %d turrets", MAX_TURRETS);
        return;
    }
    turret_def def = default_turret_def(&game->scene, script, position);
    def.position = field_confine(field, snap_finely(field, position), def.radius);
    def.wave = session->laying_out ? session->shown_wave : game->waves.wave;
    session_begin_edit(session);
    compare_before(session);
    session->edits.origins[game->scene.turret_count] = -1;
    session->edits.unsaved = true;
    session_select(session, game->turrets[game_add_turret(game, &def)].id);
    session_unshelve(session, session_selection(session), true);
    compare_after(session, "Added %s", path_name(def.script.text));
    compare_report(session);
}

/* This is one move of a drag, so the caller calls compare_before and compare_report. */
void session_move_turret(play_session *session, aim_vec3 position) {
    const turret_def *def = session_selected_def(session);
    if (!def) return;
    game_move_turret(session->game, session_selection(session),
                     snap_finely(&session->game->scene.field, position));
    session->edits.unsaved = true;
    game_restart_score(session->game, session_selection(session));
    compare_after(session, "Moved to { %g, %g }", def->position.x, def->position.y);
}

/* The scene's params are for the old script, so they are shelved as its sliders are. */
void session_set_script(play_session *session, const char *path) {
    turret_def *def = session_selected_def(session);
    if (!def) return;
    int index = session_selection(session);
    slider_owner of_params = {.script = def->script, .turret = index, .is_scenes = true};
    session_begin_edit(session);
    compare_before(session);
    session_shelve(session, index);
    shelf_put(&session->shelf, &of_params, &def->params, false);
    of_params.script = formatted("%s", path);
    shelf_take(&session->shelf, &of_params, &def->params);
    game_set_script(session->game, index, path);
    session_unshelve(session, index, true);
    session->edits.unsaved = true;
    compare_after(session, "Now %s", path_name(path));
    compare_report(session);
}

void session_set_weapon(play_session *session, int weapon) {
    if (!session_selected_def(session)) return;
    session_begin_edit(session);
    compare_before(session);
    game_set_weapon(session->game, session_selection(session), weapon);
    session->edits.unsaved = true;
    compare_after(session, "Now a %s", session_selected_def(session)->weapon.name);
    compare_report(session);
}

void session_remove_turret(play_session *session) {
    int index = session_selection(session);
    if (index < 0) return;
    file_path script = session_selected_def(session)->script;
    session_begin_edit(session);
    compare_before(session);
    session_shelve(session, index);
    for (uint32_t i = 0; i < session->shelf.count; i++) {
        int *turret = &session->shelf.items[i].owner.turret;
        *turret = *turret == index ? NO_TURRET : *turret - (*turret > index);
    }
    for (int i = index + 1; i < session->game->scene.turret_count; i++)
        session->edits.origins[i - 1] = session->edits.origins[i];
    session->edits.unsaved = true;
    game_remove_turret(session->game, index);
    session_select(session, NOTHING_SELECTED);
    compare_after(session, "Removed %s", path_name(script.text));
    compare_report(session);
}

/* ---- Walls ---- */

static field_wall wall_on_field(const scene_field *field, aim_vec3 low, aim_vec3 size) {
    low = xy(clamp(low.x, -field->half.x, field->half.x - size.x),
             clamp(low.y, -field->half.y, field->half.y - size.y));
    return (field_wall){low, ak_add(low, size)};
}

/* The wall is at least one cell thick. */
static field_wall wall_between(const scene_field *field, aim_vec3 from, aim_vec3 to) {
    double cell = wall_cell(field);
    from = snap(field, from, cell);
    to = snap(field, to, cell);
    return wall_on_field(field, xy(fmin(from.x, to.x), fmin(from.y, to.y)),
                         xy(fmax(fabs(to.x - from.x), cell), fmax(fabs(to.y - from.y), cell)));
}

void session_add_wall(play_session *session, aim_vec3 from, aim_vec3 to) {
    scene_field *field = &session->game->scene.field;
    session_select(session, NOTHING_SELECTED);
    if (field->wall_count == MAX_WALLS) {
        notify(&session->notices, "The field holds at most %d walls", MAX_WALLS);
        return;
    }
    session_begin_edit(session);
    field_add_wall(field, wall_between(field, from, to));
    session->selected_wall = field->wall_count - 1;
    session->edits.unsaved = true;
}

void session_shape_wall(play_session *session, aim_vec3 from, aim_vec3 to) {
    scene_field *field = &session->game->scene.field;
    if (session->selected_wall == NOTHING_SELECTED) return;
    field_set_wall(field, session->selected_wall, wall_between(field, from, to));
    session->edits.unsaved = true;
}

void session_move_wall(play_session *session, aim_vec3 bottom_left) {
    scene_field *field = &session->game->scene.field;
    if (session->selected_wall == NOTHING_SELECTED) return;
    const field_wall *wall = &field->walls[session->selected_wall];
    aim_vec3 low = snap(field, bottom_left, wall_cell(field));
    field_set_wall(field, session->selected_wall,
                   wall_on_field(field, low, ak_sub(wall->high, wall->low)));
    session->edits.unsaved = true;
}

void session_remove_wall(play_session *session) {
    if (session->selected_wall == NOTHING_SELECTED) return;
    session_begin_edit(session);
    field_remove_wall(&session->game->scene.field, session->selected_wall);
    session->selected_wall = NOTHING_SELECTED;
    session->edits.unsaved = true;
    notify(&session->notices, "Removed a wall");
}

/* ---- Bodies ---- */

void session_move_body(play_session *session, int index, aim_vec3 start) {
    scene_def *scene = &session->game->scene;
    body_def *def = &scene->bodies[index];
    game_body *body = &session->game->bodies[index];
    def->start = field_confine(&scene->field, snap_finely(&scene->field, start), def->radius);
    body->position = body->previous = def->start;
    body_clear_trail(body);
    session->edits.unsaved = true;
}
