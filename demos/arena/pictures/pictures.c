/* Plays the arena with a scripted mouse, and writes the frames for the pictures in the docs. */
#include <stdlib.h>

#include "playtest/scene/fight.h"
#include "studio/compare.h"
#include "studio/loading.h"
#include "studio/session.h"
#include "view/frame.h"

enum { WIDTH = 1280, HEIGHT = 720, FRAMES_PER_PICTURE = 5 };
#define FILM_SCALE 0.7
#define STILL_SECONDS 2.3
enum { STILL_WAVE = 5 };

/* The mouse glides to a place in a 1280x720 window, with its button up or down. */
typedef struct Move {
    double seconds;
    Vec to;
    bool down;
} Move;

/* Click the turret that misses, and drag its `turn` up to 1. */
static const Move MOVES[] = {
    {1.0, {260, 480, 0}, false}, {0.5, {165, 224, 0}, false},  {0.1, {165, 224, 0}, true},
    {1.2, {165, 224, 0}, false}, {0.6, {984, 278, 0}, false},  {0.2, {984, 278, 0}, true},
    {1.4, {1120, 278, 0}, true}, {3.0, {1120, 278, 0}, false},
};

typedef struct Film {
    App app;
    const char *folder;
    int frame;
    Message why;
} Film;

static void draw_cursor(Ui *ui) {
    if (ui->down) draw_disc(&ui->canvas, ui->mouse, 17, fade(YELLOW, 0.35));
    for (int layer = 0; layer < 2; layer++) {
        Vec middle = ak_add(ui->mouse, xy(5, 8));
        Colour colour = layer ? INK : BACKDROP;
        draw_line(&ui->canvas, middle, ak_add(middle, xy(7, 12)), 7 - 3 * layer, colour);
        draw_polygon(&ui->canvas, middle, 13 - 3 * layer, 3, -2.1, colour);
    }
}

static bool shoot(Film *film, const Move *move) {
    Ui *ui = &film->app.ui;
    Vec from = ui->mouse;
    int frames = (int)lround(move->seconds / STEP);
    ui->pressed = move->down && !ui->down;
    ui->down = move->down;
    for (int i = 1; i <= frames; i++, film->frame++) {
        ui->mouse = ak_lerp(from, move->to, (1 - cos(PI * i / frames)) / 2);
        app_frame(&film->app, STEP);
        if (film->frame % FRAMES_PER_PICTURE != 0) continue;
        draw_cursor(ui);
        Path path = path_of("%s/frame-%03d.bmp", film->folder, film->frame / FRAMES_PER_PICTURE);
        if (!app_screenshot(&film->app, path.text, &film->why)) return false;
    }
    return true;
}

static void play(Studio *studio, double seconds) {
    for (long i = lround(seconds / STEP); i > 0; i--) studio_advance(studio, STEP, NO_INPUT);
}

/* Weaves about, and shoots at a turret if there is one. */
static void fight(Film *film) {
    const Game *game = film->app.studio->game;
    Input inputs[MAX_PLAYERS] = {{.move = polar(2 * game_time(game), 1)}};
    for (int i = 0; i < game->scene.turret_count; i++) {
        if (!turret_is_present(&game->turrets[i])) continue;
        inputs[0].aim = ak_sub(game->turrets[i].position, game->bodies[YOU].position);
        inputs[0].trigger = true;
        film->app.ui.mouse = to_screen(&film->app.camera, game->turrets[i].position);
    }
    studio_advance(film->app.studio, STEP, inputs);
}

/* Part of the way through a wave of the first fight, with one of its turrets selected. */
static bool take_still(Film *film) {
    Studio *studio = film->app.studio;
    const Game *game = studio->game;
    if (!app_resize(&film->app, WIDTH, HEIGHT, 1)) return fail(&film->why, "out of memory");
    app_frame(&film->app, 0);
    while (game->fight.wave < STILL_WAVE || game->fight.stage != STAGE_WAVE ||
           game_time(game) < game->fight.since + STILL_SECONDS) {
        if (fight_is_over(game)) return fail(&film->why, "the fight ended before its picture");
        fight(film);
    }
    for (int i = game->scene.turret_count - 1; i >= 0; i--)
        if (turret_is_present(&game->turrets[i])) studio_select(studio, i);
    compare_before(studio);
    film->app.mouse_aims = true;
    app_frame(&film->app, 0);
    film->app.mouse_aims = false;
    return app_screenshot(&film->app, path_of("%s/still.bmp", film->folder).text, &film->why);
}

static bool take_film(Film *film) {
    Studio *studio = film->app.studio;
    studio_open_scene(studio, stock_or_path(&studio->stock, STOCK_SCENE, "circle").text);
    play(studio, 25);
    int width = (int)(WIDTH * FILM_SCALE), height = (int)(HEIGHT * FILM_SCALE);
    if (!app_resize(&film->app, width, height, FILM_SCALE))
        return fail(&film->why, "out of memory");
    film->app.ui.mouse = MOVES[0].to;
    for (int i = 0; i < COUNT(MOVES); i++)
        if (!shoot(film, &MOVES[i])) return false;
    return studio->game->scene.turrets[0].tuned.count > 0 ||
           fail(&film->why, "the mouse missed the slider: bring MOVES up to date with the layout");
}

int main(int argc, char **argv) {
    static Film film;
    static const PathList no_scripts;
    Stock stock;
    Studio *studio = NULL;
    film.folder = argv[argc - 1];
    bool ok = argc == 2 || fail(&film.why, "name a folder for the frames");
    ok = ok && stock_locate(&stock, STOCK_SCENE, ".", ".", &film.why);
    if (ok)
        studio = studio_create(&stock, stock_or_path(&stock, STOCK_SCENE, "fight").text,
                               &no_scripts, stdout, stderr);
    ok = ok && (studio || fail(&film.why, "out of memory"));
    ok = ok && app_open(&film.app, studio, &film.why) && take_still(&film) && take_film(&film);
    if (!ok) fprintf(stderr, "film: %s\n", film.why.text);
    app_close(&film.app);
    studio_destroy(studio);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
