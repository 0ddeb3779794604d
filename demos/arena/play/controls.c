/* What the keyboard, the gamepads and the mouse do during play: move and shoot, run commands, and
 * pick and drag things on the field. */
#include "play/play_screen.h"

#define DEAD_ZONE 0.25 /* Of a stick's full push. A worn stick rests as far out as this. */

/* Distances for the mouse, in points. */
#define PICK_RADIUS 20. /* A shot can be picked from this far, since it is small and moving. */
#define DRAG_START 5.   /* A click may slip this far without moving anything. */
#define CORNER_REACH 7.

/* ---- Moving, aiming and shooting ---- */

/* The keys go by their place, so that they are the same square on every layout. */
static const struct {
    SDL_Scancode key, arrow;
    SDL_GameControllerButton button;
    aim_vec3 direction;
} MOVES[] = {
    {SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP, {0, 1, 0}},
    {SDL_SCANCODE_A, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT, {-1, 0, 0}},
    {SDL_SCANCODE_S, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN, {0, -1, 0}},
    {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, {1, 0, 0}},
};

static aim_vec3 read_stick(SDL_GameController *pad, SDL_GameControllerAxis x,
                           SDL_GameControllerAxis y) {
    aim_vec3 stick = xy(SDL_GameControllerGetAxis(pad, x), -SDL_GameControllerGetAxis(pad, y));
    double push = length(stick) / SDL_JOYSTICK_AXIS_MAX;
    return polar(angle_of(stick), clamp((push - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1));
}

/* A trigger must be over half way, since some read as half pulled until they are first touched. */
static bool is_pulled(SDL_GameController *pad, SDL_GameControllerAxis trigger) {
    return SDL_GameControllerGetAxis(pad, trigger) > 0.6 * SDL_JOYSTICK_AXIS_MAX;
}

static void add_gamepad(player_input *input, SDL_GameController *pad) {
    input->move =
        ak_add(input->move, read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY));
    for (int i = 0; i < COUNT(MOVES); i++)
        if (SDL_GameControllerGetButton(pad, MOVES[i].button))
            input->move = ak_add(input->move, MOVES[i].direction);
    input->aim =
        ak_add(input->aim, read_stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY));
    input->trigger |= is_pulled(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    input->dash |= is_pulled(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
}

/* Until the designer chooses, a lone gamepad goes to a partner who would otherwise stand idle. */
static bool lone_gamepad_is_second(const play_screen *play) {
    if (play->gamepad != OWNER_UNCHOSEN) return play->gamepad == OWNER_SECOND;
    const scene_game *game = play->session->game;
    int partner = game_partner(game);
    return partner >= 0 && game->scene.bodies[partner].pilot == PILOT_YOU &&
           game->scene.bodies[partner].patrol.count == 0;
}

/* Of several gamepads, the first is the first player's and the rest are the second player's. */
void controls_read(play_screen *play, player_input inputs[MAX_PLAYERS]) {
    const ui_state *ui = play->ui;
    const bool *down = ui->keys_down;
    player_input *yours = &inputs[0];
    play->dashed |= ui->keys_struck[SDL_SCANCODE_LSHIFT] || ui->keys_struck[SDL_SCANCODE_RSHIFT];
    play->mouse_aims |= ui->mouse_moved;
    inputs[0] = (player_input){.trigger = play->fired || ui_is_dragging(ui, "trigger"),
                               .dash = play->dashed || down[SDL_SCANCODE_LSHIFT] ||
                                       down[SDL_SCANCODE_RSHIFT]};
    inputs[1] = (player_input){0};
    for (int i = 0; i < COUNT(MOVES); i++)
        if (down[MOVES[i].key] || down[MOVES[i].arrow])
            yours->move = ak_add(yours->move, MOVES[i].direction);

    bool to_second = gamepad_count() == 1 && lone_gamepad_is_second(play);
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        if (!gamepad_at(i)) continue;
        add_gamepad(&inputs[to_second], gamepad_at(i));
        to_second = true;
    }
    if (length(yours->aim) > 0) play->mouse_aims = false;
    if (play->mouse_aims && (yours->trigger || contains(play->camera.frame, ui->mouse)))
        yours->aim =
            ak_sub(to_game(&play->camera, ui->mouse), play->session->game->bodies[YOU].position);
}

/* ---- Commands ---- */

typedef enum play_command {
    DO_PAUSE,
    DO_STEP,
    DO_SLOW,
    DO_GHOST,
    DO_RECORD,
    DO_NEXT_PILOT,
    DO_STEER,
    DO_HAND_GAMEPAD,
    DO_LAY_OUT,
    DO_ADD_TURRET,
    DO_REMOVE,
    DO_UNDO,
    DO_RESTART,
    DO_NEXT_SCENE,
    DO_WRITE,
    DO_SAVE,
    DO_BACK_OUT,
    DO_OVERLAY, /* The first of OVERLAY_COUNT commands, one for each overlay. */
    PLAY_COMMAND_COUNT = DO_OVERLAY + OVERLAY_COUNT
} play_command;

static const ui_command COMMANDS[PLAY_COMMAND_COUNT] = {
    [DO_PAUSE] = {SDLK_SPACE, "pause", .cap = "Space", .button = "Start"},
    [DO_STEP] = {SDLK_PERIOD, "step", .repeats = true, .button = "Back"},
    [DO_SLOW] = {SDLK_t, "slow", .button = "B"},
    [DO_GHOST] = {SDLK_g, "ghost", .button = "A"},
    [DO_RECORD] = {SDLK_r, "record", .button = "LB"},
    [DO_NEXT_PILOT] = {SDLK_p, "autopilot", .button = "X"},
    [DO_STEER] = {SDLK_m, "steer", .button = "Y"},
    [DO_HAND_GAMEPAD] = {SDLK_j, .label = "player 2"},
    [DO_LAY_OUT] = {SDLK_l, .label = "lay out"},
    [DO_ADD_TURRET] = {SDLK_n, .label = "new turret"},
    [DO_REMOVE] = {SDLK_DELETE, "remove", .cap = "Del"},
    [DO_UNDO] = {SDLK_z, "undo", .cap = "Ctrl+Z", .repeats = true, .with_ctrl = true},
    [DO_RESTART] = {SDLK_c, .label = "restart"},
    [DO_NEXT_SCENE] = {SDLK_TAB, "scene", .cap = "Tab", .button = "RB"},
    [DO_WRITE] = {.key = SDLK_RETURN},
    [DO_SAVE] = {SDLK_s, .with_ctrl = true},
    [DO_BACK_OUT] = {.key = SDLK_ESCAPE},
    [DO_OVERLAY + OVERLAY_PATHS] = {SDLK_1, "paths", .cap = "1"},
    [DO_OVERLAY + OVERLAY_AIM] = {SDLK_2, "aim points", .cap = "2"},
    [DO_OVERLAY + OVERLAY_WHY] = {SDLK_3, "why", .cap = "3"},
    [DO_OVERLAY + OVERLAY_VELOCITY] = {SDLK_4, "velocity", .cap = "4"},
    [DO_OVERLAY + OVERLAY_LEARNER] = {SDLK_5, "learner", .cap = "5"},
};
_Static_assert(COUNT(COMMANDS) <= MAX_COMMANDS, "each command needs a place on the keyboard");

static void toggle_pause(play_session *session) {
    if (game_is_over(session->game) && !session->paused) {
        session_restart(session);
        return;
    }
    session->paused = !session->paused;
    session->pinned = 0;
}

static void single_step(play_screen *play) {
    player_input inputs[MAX_PLAYERS];
    if (play->session->laying_out) return;
    play->session->paused = true;
    controls_read(play, inputs);
    session_step(play->session, inputs);
}

static void hand_gamepad_over(play_screen *play) {
    play->gamepad = lone_gamepad_is_second(play) ? OWNER_FIRST : OWNER_SECOND;
    notify(&play->session->notices, "%s",
           play->gamepad == OWNER_FIRST
               ? "The gamepad is yours"
               : "The gamepad is the second player's: push its stick to join");
}

/* The new turret goes under the mouse if that is on the field, and copies the selected one's
 * script. */
static void add_turret(play_screen *play) {
    play_session *session = play->session;
    const turret_def *selected = session_selected_def(session);
    file_path script =
        selected ? selected->script : stock_or_path(&session->stock, STOCK_BEHAVIOUR, "lead");
    bool pointing = contains(play->camera.frame, play->ui->mouse);
    session_add_turret(session, script.text,
                       pointing ? to_game(&play->camera, play->ui->mouse)
                                : scene_free_place(&session->game->scene));
}

static void restart(play_session *session) {
    if (session->game->scene.wave_count > 0) {
        session_restart(session);
        return;
    }
    for (int i = 0; i < session->game->scene.turret_count; i++)
        game_restart_turret(session->game, i);
}

/* Undoing restarts the scene, so the key does nothing during play. It also ends any drag. */
static void undo(play_screen *play) {
    if (!play->session->laying_out) return;
    play->drag = (field_drag){.thing = DRAGS_NOTHING};
    session_undo(play->session);
}

static void next_scene(play_session *session) {
    const path_list *scenes = &session->scenes;
    if (scenes->count == 0) return;
    int next = (path_list_find(scenes, session->scene_path.text) + 1) % scenes->count;
    session_change_scene(session, scenes->at[next].text);
}

static void save(play_session *session) {
    if (session->edits.unsaved || session->laying_out)
        session_save_scene(session);
    else
        session_write(session);
}

/* Closes a list, or else gives up on a dropped file that does not load, or else deselects. */
static void back_out(play_screen *play) {
    if (play->menu != MENU_NONE)
        play->menu = MENU_NONE;
    else if (play->session->undecided_drop.text[0])
        play->session->undecided_drop.text[0] = '\0';
    else
        session_select(play->session, NOTHING_SELECTED);
}

static void run_command(void *self, int command, int amount) {
    play_screen *play = self;
    play_session *session = play->session;
    const game_body *you = &session->game->bodies[YOU];
    (void)amount;
    if (command == DO_PAUSE) toggle_pause(session);
    if (command == DO_STEP) single_step(play);
    if (command == DO_SLOW) session->slow = !session->slow;
    if (command == DO_GHOST) session_toggle_ghost(session);
    if (command == DO_RECORD)
        recorder_toggle(&session->recorder, session->game->world, &session->notices);
    if (command == DO_NEXT_PILOT)
        session_set_pilot(session, (pilot_kind)((you->pilot + 1) % PILOT_COUNT));
    if (command == DO_STEER)
        session_set_movement(session, (body_movement)((you->movement + 1) % MOVEMENT_COUNT));
    if (command == DO_HAND_GAMEPAD) hand_gamepad_over(play);
    if (command == DO_LAY_OUT) session_toggle_layout(session);
    if (command == DO_ADD_TURRET) add_turret(play);
    if (command == DO_REMOVE) {
        session_remove_turret(session);
        session_remove_wall(session);
    }
    if (command == DO_UNDO) undo(play);
    if (command == DO_RESTART) restart(session);
    if (command == DO_NEXT_SCENE) next_scene(session);
    if (command == DO_WRITE) session_write(session);
    if (command == DO_SAVE) save(session);
    if (command == DO_BACK_OUT) back_out(play);
    if (command >= DO_OVERLAY) play->overlays[command - DO_OVERLAY] ^= true;
}

/* The bar lists only the commands that make sense just now, though every key still works. */
static command_state state_of_command(void *self, int command) {
    const play_screen *play = self;
    const play_session *session = play->session;
    if (command >= DO_OVERLAY)
        return play->overlays[command - DO_OVERLAY] ? COMMAND_LIT : COMMAND_PLAIN;
    bool always = command == DO_LAY_OUT || command == DO_ADD_TURRET || command == DO_NEXT_SCENE;
    bool listed = command == DO_HAND_GAMEPAD ? gamepad_count() > 0 || play->gamepad == OWNER_SECOND
                  : command == DO_REMOVE || command == DO_UNDO ? session->laying_out
                                                               : always || !session->laying_out;
    const bool lit[DO_OVERLAY] = {[DO_PAUSE] = session->paused,
                                  [DO_SLOW] = session->slow,
                                  [DO_GHOST] = session->ghost_runs,
                                  [DO_RECORD] = session->recorder.trace != NULL,
                                  [DO_STEER] = session->game->bodies[YOU].movement == MOVE_STEER,
                                  [DO_HAND_GAMEPAD] = lone_gamepad_is_second(play),
                                  [DO_LAY_OUT] = session->laying_out};
    return !listed ? COMMAND_HIDDEN : lit[command] ? COMMAND_LIT : COMMAND_PLAIN;
}

void controls_attach(ui_screen *screen) {
    screen->commands = COMMANDS;
    screen->command_count = PLAY_COMMAND_COUNT;
    screen->uses_wasd = true;
    screen->run = run_command;
    screen->state_of = state_of_command;
    screen->gamepad_hint = "Gamepad connected: the sticks move and aim, RT shoots and LT dashes";
}

void controls_key_bar(play_screen *play, ui_rect *room) {
    bool has_gamepad = gamepad_count() > 0;
    key_hint hints[] = {{.label = "move"}, {.label = "shoot"}, {.label = "dash"}};
    print_to(hints[0].cap, sizeof hints[0].cap, "%s%s%s%s", key_name(SDL_SCANCODE_W).text,
             key_name(SDL_SCANCODE_A).text, key_name(SDL_SCANCODE_S).text,
             key_name(SDL_SCANCODE_D).text);
    print_to(hints[1].cap, sizeof hints[1].cap, "Click%s", has_gamepad ? " · RT" : "");
    print_to(hints[2].cap, sizeof hints[2].cap, "Shift%s", has_gamepad ? " · LT" : "");
    keys_bar(play->ui, room, &play->screen, 0, DO_OVERLAY - 1, hints, COUNT(hints), PANEL);
    draw_box(&play->ui->canvas, cut_bottom(room, 1), 0, EDGE);
}

void controls_overlay_bar(play_screen *play, ui_rect *room) {
    keys_bar(play->ui, room, &play->screen, DO_OVERLAY, PLAY_COMMAND_COUNT - 1, NULL, 0, BACKDROP);
}

/* ---- Dragging things on the field ---- */

/* Bit 0 of the number picks the right side, and bit 1 the top, so 3 - number is the opposite. */
static aim_vec3 corner_of(const field_wall *wall, int number) {
    return xy(number & 1 ? wall->high.x : wall->low.x, number & 2 ? wall->high.y : wall->low.y);
}

static bool grab_corner(play_screen *play) {
    if (play->session->selected_wall == NOTHING_SELECTED) return false;
    const field_wall *wall = &play->session->game->scene.field.walls[play->session->selected_wall];
    double least = CORNER_REACH;
    for (int i = 0; i < 4; i++) {
        double apart = distance(to_screen(&play->camera, corner_of(wall, i)), play->ui->mouse);
        if (apart < least)
            play->drag = (field_drag){.thing = DRAGS_CORNER, .anchor = corner_of(wall, 3 - i)};
        least = fmin(least, apart);
    }
    return least < CORNER_REACH;
}

/* While laying out, the mouse takes a body, or else the topmost wall, or else the floor. */
static field_drag grab_in_layout(play_screen *play) {
    const scene_game *game = play->session->game;
    aim_vec3 mouse = play->ui->mouse;
    for (int i = 0; i < game->scene.body_count; i++) {
        const game_body *body = &game->bodies[i];
        if (distance(body_place(play, body), mouse) <= body_size(play, body) + DRAG_START)
            return (field_drag){.thing = DRAGS_BODY, .body = i, .anchor = body->position};
    }
    for (int i = game->scene.field.wall_count - 1; i >= 0; i--) {
        const field_wall *wall = &game->scene.field.walls[i];
        if (!contains(inset(wall_place(play, wall), -2, -2), mouse)) continue;
        play->session->selected_wall = i;
        return (field_drag){.thing = DRAGS_WALL, .anchor = wall->low};
    }
    return (field_drag){.thing = DRAGS_FLOOR};
}

/* `turret` is the index of the turret under the mouse, or -1. */
static void grab(play_screen *play, int turret) {
    play_session *session = play->session;
    play->drag = (field_drag){.thing = DRAGS_NOTHING};
    if (!grab_corner(play)) {
        session_select(session, turret < 0 ? NOTHING_SELECTED : session->game->turrets[turret].id);
        if (turret >= 0)
            play->drag = (field_drag){.thing = DRAGS_TURRET,
                                      .anchor = session->game->turrets[turret].position};
        else if (session->laying_out)
            play->drag = grab_in_layout(play);
    }
    play->drag.from = to_game(&play->camera, play->ui->mouse);
}

static void start_moving(play_session *session, field_drag *drag) {
    drag->moving = true;
    if (drag->thing == DRAGS_TURRET) compare_before(session);
    if (drag->thing != DRAGS_FLOOR) {
        session_begin_edit(session);
        return;
    }
    session_add_wall(session, drag->from, drag->from);
    drag->thing = DRAGS_CORNER;
    drag->anchor = drag->from;
}

static void report_move(play_session *session, const field_drag *drag) {
    const scene_def *scene = &session->game->scene;
    if (drag->thing == DRAGS_TURRET) {
        compare_report(session);
    } else if (drag->thing == DRAGS_BODY) {
        aim_vec3 at = scene->bodies[drag->body].start;
        notify(&session->notices, "Starts at { %g, %g }", at.x, at.y);
    } else if (session->selected_wall != NOTHING_SELECTED) {
        const field_wall *wall = &scene->field.walls[session->selected_wall];
        aim_vec3 at = ak_lerp(wall->low, wall->high, 0.5), size = ak_sub(wall->high, wall->low);
        notify(&session->notices, "A wall at { %g, %g }, of size { %g, %g }", at.x, at.y, size.x,
               size.y);
    }
}

static void follow_drag(play_screen *play, bool ended) {
    play_session *session = play->session;
    field_drag *drag = &play->drag;
    if (drag->thing == DRAGS_NOTHING) return;
    double slipped = distance(play->ui->mouse, to_screen(&play->camera, drag->from));
    if (!drag->moving && slipped > DRAG_START) start_moving(session, drag);
    if (!drag->moving) return;

    aim_vec3 mouse = to_game(&play->camera, play->ui->mouse);
    aim_vec3 moved = ak_add(drag->anchor, ak_sub(mouse, drag->from));
    if (distance(mouse, drag->last) > 0 || ended) {
        /* A key or a reload may have replaced the scene in the middle of the drag. */
        bool has_body = session->laying_out && drag->body < session->game->scene.body_count;
        if (drag->thing == DRAGS_TURRET) session_move_turret(session, moved);
        if (drag->thing == DRAGS_BODY && has_body) session_move_body(session, drag->body, moved);
        if (drag->thing == DRAGS_WALL) session_move_wall(session, moved);
        if (drag->thing == DRAGS_CORNER) session_shape_wall(session, drag->anchor, mouse);
    }
    drag->last = mouse;
    if (ended) report_move(session, drag);
}

/* ---- Pointing at the field ---- */

/* During play, pointing at a turret's label counts too. */
static int turret_under_mouse(const play_screen *play) {
    const play_session *session = play->session;
    aim_vec3 mouse = play->ui->mouse;
    int nearest = -1;
    double least = PICK_RADIUS / 2;
    for (int i = 0; i < session->game->scene.turret_count; i++) {
        if (!session_shows(session, i)) continue;
        double gap = distance(turret_place(play, i), mouse) - turret_size(play, i);
        if (!session->laying_out && contains(play->turret_labels[i], mouse)) gap = 0;
        if (gap <= least) nearest = i;
        least = fmin(least, gap);
    }
    return nearest;
}

/* Rings the flying shot that is nearest to the mouse, and returns it; or NULL if none is near. */
static const run_shot *point_at_shot(play_screen *play) {
    const scene_game *game = play->session->game;
    const run_shot *nearest = NULL;
    aim_vec3 nearest_at = {0};
    double least = PICK_RADIUS;
    for (int i = 0, used = projectiles_used(&game->projectiles); i < used; i++) {
        const game_projectile *projectile = &game->projectiles.at[i];
        const run_shot *shot = shot_log_find(&game->log, projectile->serial);
        if (!projectile->flying || !shot || shot_is_beam(shot) ||
            game_find_turret(game, (int)shot->shooter) < 0)
            continue;
        aim_vec3 at = projectile_place(play, projectile, shot, play->shown_time);
        if (distance(at, play->ui->mouse) >= least) continue;
        least = distance(at, play->ui->mouse);
        nearest = shot;
        nearest_at = at;
    }
    if (nearest) draw_ring(&play->ui->canvas, nearest_at, 12, 1.5, SOFT);
    return nearest;
}

/* The left button is the trigger while a person plays. In a scene with no waves it still picks a
 * turret, once the player has stopped moving and has not fired for a second. */
static bool left_button_shoots(const play_session *session, bool on_a_turret) {
    const scene_game *game = session->game;
    const game_body *you = &game->bodies[YOU];
    if (!person_is_playing(session) || game_is_over(game)) return false;
    bool busy = length(you->velocity) > 0 ||
                (you->fires_again > 0 && game->step < you->fires_again + STEPS_PER_SECOND);
    return !on_a_turret || busy || game->waves.phase != WAVES_NONE;
}

void controls_point_at_field(play_screen *play) {
    ui_state *ui = play->ui;
    play_session *session = play->session;
    bool over = ui_hovers(ui, play->camera.frame);
    int turret = over ? turret_under_mouse(play) : -1;
    bool clicked = ui_clicks(ui, play->camera.frame);
    bool shoots = left_button_shoots(session, turret >= 0) && !(clicked && ui->right_button);
    const run_shot *shot = over && turret < 0 && !shoots ? point_at_shot(play) : NULL;
    play->hovered = turret < 0 || shoots ? NOTHING_SELECTED : session->game->turrets[turret].id;
    if (clicked && shoots) {
        ui_follow_drag(ui, "trigger", true);
        play->fired = true;
    } else if (clicked && shot) {
        session_pin(session, shot);
        session->paused = true;
    } else if (clicked) {
        grab(play, turret);
    }
    ui_drag drag = ui_follow_drag(ui, "field", clicked && !shoots && !shot);
    if (drag.held) follow_drag(play, drag.ended);
}
