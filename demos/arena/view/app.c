/* Lays out a frame. */
#include "app.h"

#include <errno.h>
#include <string.h>

/* The layout is made for this size. It grows with the window, and shrinks while legible. */
#define DESIGN_WIDTH 1280.
#define DESIGN_HEIGHT 720.
#define LEAST_ZOOM 0.88
#define PANEL_WIDTH 320.
#define NARROW_PANEL_WIDTH 280.

bool app_open(App *app, Studio *studio, Message *why) {
    *app = (App){.studio = studio, .ui.mouse = xy(-1, -1)};
    for (int i = 0; i < OVERLAY_COUNT; i++) app->overlays[i] = i != OVERLAY_VELOCITY;
    app->ui.text = text_create(&app->ui.canvas, why);
    return app->ui.text != NULL;
}

void app_close(App *app) {
    text_destroy(app->ui.text);
    canvas_free(&app->ui.canvas);
}

bool app_resize(App *app, int width, int height, double density) {
    double fit = fmin(width / DESIGN_WIDTH, height / DESIGN_HEIGHT);
    app->density = density;
    return canvas_resize(&app->ui.canvas, width, height, fmax(fit, LEAST_ZOOM * density));
}

void app_frame(App *app, double seconds) {
    Ui *ui = &app->ui;
    studio_advance(app->studio, seconds, input_stick(app));

    Rect room = canvas_bounds(&ui->canvas);
    ui_limit(ui, room);
    ui->asleep = app->menu != MENU_NONE;
    top_bar(app, &room);
    key_bar(app, &room);
    panel(app, cut_right(&room, room.w < 3 * PANEL_WIDTH ? NARROW_PANEL_WIDTH : PANEL_WIDTH));
    stage(app, room);
    menu_popup(app);

    ui->pressed = false;
    ui->wheel = 0;
    if (!ui->down) ui->active = 0;
}

bool app_screenshot(const App *app, const char *path, Message *why) {
    const Canvas *canvas = &app->ui.canvas;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(canvas->pixels, canvas->width, canvas->height, 32,
                                           canvas->width * 4, SDL_PIXELFORMAT_RGB888);
    bool saved = surface && SDL_SaveBMP(surface, path) == 0;
    SDL_FreeSurface(surface);
    return saved || fail(why, "cannot write %s: %s", path, strerror(errno));
}
