/* Draws the pictures for the docs: a still of play, the frames of a film in which a scripted mouse
 * tunes a turret, and stills of two recordings. Run it as `draw-pictures FOLDER`, from the top of a
 * checkout. The folder must hold the recording, fight.aimrec. */
#include <stdlib.h>
#include <string.h>

#include "pictures/tower.h"
#include "play/play_screen.h"
#include "replay/replay_screen.h"

enum { WIDTH = 1280, HEIGHT = 720, FRAMES_PER_PICTURE = 5 };
#define FILM_SCALE 0.7

/* The still of play is taken this many seconds into this wave of the first scene. */
#define STILL_SECONDS 2.3
enum { STILL_WAVE = 5 };

static ui_window window;
static const char *folder;
static message_text why = {"out of memory"};

static void draw_frame(const ui_screen *screen, double seconds) {
    screen->advance(screen->self, seconds, true);
    window_draw(&window, screen);
}

static bool save_picture(const char *name) {
    return window_screenshot(&window, formatted("%s/%s.bmp", folder, name).text, &why);
}

/* ---- The still of play ---- */

/* For one step the player weaves about, and shoots at a turret if there is one. */
static void weave_and_shoot(play_screen *play) {
    const scene_game *game = play->session->game;
    player_input inputs[MAX_PLAYERS] = {{.move = polar(2 * game_time(game), 1)}};
    for (int i = 0; i < game->scene.turret_count; i++) {
        if (!turret_is_present(&game->turrets[i])) continue;
        inputs[0].aim = ak_sub(game->turrets[i].position, game->bodies[YOU].position);
        inputs[0].trigger = true;
        window.ui.mouse = to_screen(&play->camera, game->turrets[i].position);
    }
    session_advance(play->session, STEP, inputs);
}

static bool take_play_still(play_screen *play) {
    const scene_game *game = play->session->game;
    if (!window_resize(&window, WIDTH, HEIGHT, 1)) return false;
    draw_frame(&play->screen, 0);
    while (game->waves.wave < STILL_WAVE || game->waves.phase != WAVES_FIGHTING ||
           game_time(game) < game->waves.since + STILL_SECONDS) {
        if (game_is_over(game)) return fail(&why, "the fight ended before its picture");
        weave_and_shoot(play);
    }
    for (int i = game->scene.turret_count - 1; i >= 0; i--)
        if (turret_is_present(&game->turrets[i])) session_select(play->session, i);
    compare_before(play->session);
    play->mouse_aims = true;
    draw_frame(&play->screen, 0);
    play->mouse_aims = false;
    return save_picture("play");
}

/* ---- The film ---- */

/* The mouse glides to a place along a widget, with its button up or down. */
typedef struct mouse_move {
    double seconds;
    const char *widget;
    double share; /* Of the way from the widget's left edge to its right. */
    bool down;
} mouse_move;

/* Click the turret that misses, and drag its `turn` from 0 up to 1, half way along its slider. */
static const mouse_move MOVES[] = {
    {1.0, "field", 0.25, false},     {0.5, "turret 1", 0.5, false},
    {0.1, "turret 1", 0.5, true},    {1.2, "turret 1", 0.5, false},
    {0.6, "slider turn", 0, false},  {0.2, "slider turn", 0, true},
    {1.4, "slider turn", 0.5, true}, {3.0, "slider turn", 0.5, false},
};

static void draw_cursor(ui_state *ui) {
    if (ui->down) draw_disc(&ui->canvas, ui->mouse, 17, fade(YELLOW, 0.35));
    for (int layer = 0; layer < 2; layer++) {
        aim_vec3 middle = ak_add(ui->mouse, xy(5, 8));
        ui_colour colour = layer ? INK : BACKDROP;
        draw_line(&ui->canvas, middle, ak_add(middle, xy(7, 12)), 7 - 3 * layer, colour);
        draw_polygon(&ui->canvas, middle, 13 - 3 * layer, 3, -2.1, colour);
    }
}

static bool film_move(play_screen *play, const mouse_move *move, int *frame) {
    ui_state *ui = &window.ui;
    const ui_rect *widget = ui_find(ui, move->widget);
    if (!widget) return fail(&why, "there is no %s on screen", move->widget);
    aim_vec3 to = xy(widget->x + move->share * widget->w, centre_of(*widget).y);
    aim_vec3 from = *frame == 0 ? to : ui->mouse;
    int frames = (int)lround(move->seconds / STEP);
    ui->pressed = move->down && !ui->down;
    ui->down = move->down;
    for (int i = 1; i <= frames; i++, ++*frame) {
        ui->mouse = ak_lerp(from, to, (1 - cos(PI * i / frames)) / 2);
        draw_frame(&play->screen, STEP);
        if (*frame % FRAMES_PER_PICTURE != 0) continue;
        draw_cursor(ui);
        if (!save_picture(formatted("frame-%03d", *frame / FRAMES_PER_PICTURE).text)) return false;
    }
    return true;
}

static bool take_film(play_screen *play) {
    play_session *session = play->session;
    session_open_scene(session, stock_or_path(&session->stock, STOCK_SCENE, "circle").text);
    for (int i = 0; i < 25 * STEPS_PER_SECOND; i++) session_advance(session, STEP, NO_INPUT);
    if (!window_resize(&window, (int)(WIDTH * FILM_SCALE), (int)(HEIGHT * FILM_SCALE), FILM_SCALE))
        return false;
    draw_frame(&play->screen, 0);
    for (int i = 0, frame = 0; i < COUNT(MOVES); i++)
        if (!film_move(play, &MOVES[i], &frame)) return false;
    return true;
}

static bool take_play_pictures(void) {
    static const path_list no_scripts;
    static play_screen play;
    stock_folders stock;
    if (!stock_locate(&stock, STOCK_SCENE, ".", ".", &why)) return false;
    play_session *session = session_create(&stock, stock_or_path(&stock, STOCK_SCENE, "fight").text,
                                           &no_scripts, stdout, stderr);
    if (session) play_screen_open(&play, &window.ui, session);
    bool taken = session && take_play_still(&play) && take_film(&play);
    session_destroy(session);
    return taken;
}

/* ---- The stills of recordings ---- */

/* A still shows a behaviour's first hit after some seconds. */
typedef struct replay_still {
    const char *name, *recording, *behaviour;
    double seconds, zoom;
    bool mirrored;
} replay_still;

static const run_shot *shot_to_show(const recorded_game *recording, replay_still still) {
    const shot_log *log = &recording->log;
    for (uint32_t i = first_shot_from(log, still.seconds); i < log->count; i++) {
        const run_shot *shot = &log->items[i];
        const char *name = recording->roster.behaviours.items[shot->behaviour].name;
        if (shot->outcome == AIM_HIT && strcmp(name, still.behaviour) == 0) return shot;
    }
    return NULL;
}

/* A made-up path is shown in place of the script's, which depends on who draws the picture. */
static bool take_replay_still(replay_still still) {
    static replay_screen replay;
    replay_session *session = &replay.session;
    memset(&replay, 0, sizeof replay);
    replay.mirrored = still.mirrored;
    if (!window_resize(&window, WIDTH, HEIGHT, 1) ||
        !playback_open(session, formatted("%s/%s", folder, still.recording).text, &why))
        return false;
    replay_screen_open(&replay, &window.ui);
    window.ui.mouse = xy(-1, -1);
    const run_shot *shot = shot_to_show(session->recording, still);
    if (shot) {
        playback_go_to_shot(session, shot->serial);
        draw_frame(&replay.screen, 0);
        replay.screen.advance(&replay, 0, true);
        tuned_script *script = tuning_script(&session->tuning, shot->behaviour);
        free(script->file);
        script->file = print_new("(your game)/scripts/%s.lua", still.behaviour);
        camera_zoom(&replay.camera, centre_of(replay.camera.frame), still.zoom);
        window_draw(&window, &replay.screen);
    }
    playback_close(session);
    return shot ? save_picture(still.name) : fail(&why, "the recording has no shot to show");
}

static bool take_replay_stills(void) {
    static const char *const scripts[] = {"behaviours/beam.lua", "behaviours/missile.lua",
                                          "behaviours/grunt.lua"};
    if (!tower_play(scripts, true, 40, formatted("%s/tower.aimrec", folder).text, &(aim_stats){0}))
        return fail(&why, "the fight in the tower failed");
    return take_replay_still((replay_still){"replay", "fight.aimrec", "shotgun", 18, 1, true}) &&
           take_replay_still((replay_still){"tower", "tower.aimrec", "missile", 15, 0.72, false});
}

int main(int argc, char **argv) {
    folder = argv[argc - 1];
    bool ok = (argc == 2 || fail(&why, "name a folder for the pictures")) &&
              window_open(&window, &why) && take_play_pictures() && take_replay_stills();
    if (!ok) fprintf(stderr, "draw-pictures: %s\n", why.text);
    window_close(&window);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
