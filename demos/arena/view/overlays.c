/* Shows what the library believes, through its aim_draw interface. */
#include "overlays.h"

#define LOOK_AHEAD 0.9 /* Seconds: about a blaster's flight across half the field. */
#define LABEL_CLEAR 8.

typedef struct Look {
    aim_layer layer;
    Overlay overlay;
    const char *name;
    Colour colour;
    double width;
    bool dashed;
} Look;

typedef struct Pen {
    App *app;
    Vec shift;     /* From where the library has the player to where it is drawn. */
    Colour marks;  /* For an explanation. */
    double dashes; /* How far the dashed line has come. */
    unsigned drawn;
} Pen;

enum { LOOK_COUNT = 5 };

static Look look_at(int index) {
    const Look looks[LOOK_COUNT] = {
        {AIM_LAYER_TURNING, OVERLAY_PATHS, "turning", fade(INK, 0.8), 1.8, false},
        {AIM_LAYER_STRAIGHT, OVERLAY_PATHS, "straight", FAINT, 1.5, true},
        {AIM_LAYER_VELOCITY, OVERLAY_VELOCITY, "smoothed", GREEN, 2.5, false},
        {AIM_LAYER_RAW, OVERLAY_VELOCITY, "raw", fade(YELLOW, 0.45), 8, false},
        {AIM_LAYER_LEARNER, OVERLAY_LEARNER, "learner", fade(GREEN, 0.3), 9, false},
    };
    return looks[index];
}

static Look look_of(Pen *pen, aim_layer layer) {
    pen->drawn |= (unsigned)layer;
    for (int i = 0; i < LOOK_COUNT; i++)
        if (look_at(i).layer == layer) return look_at(i);
    return (Look){.colour = pen->marks, .width = 1.5};
}

static Vec pen_place(const Pen *pen, Vec at) {
    return to_screen(&pen->app->camera, ak_add(at, pen->shift));
}

static void stroke(Pen *pen, Look look, Vec from, Vec to) {
    Canvas *canvas = &pen->app->ui.canvas;
    if (look.dashed)
        pen->dashes = draw_dashes(canvas, from, to, look.width, pen->dashes, look.colour);
    else
        draw_line(canvas, from, to, look.width, look.colour);
}

static void on_line(void *user, aim_layer layer, Vec from, Vec to) {
    Pen *pen = user;
    stroke(pen, look_of(pen, layer), pen_place(pen, from), pen_place(pen, to));
}

static void on_circle(void *user, aim_layer layer, Vec centre, double radius) {
    Pen *pen = user;
    Canvas *canvas = &pen->app->ui.canvas;
    Look look = look_of(pen, layer);
    radius *= pen->app->camera.zoom;
    if (layer == AIM_LAYER_LEARNER) /* A haze on the floor, which no one takes for a bullet. */
        draw_glow(canvas, pen_place(pen, centre), 5 * radius + 12, look.colour);
    else
        draw_ring(canvas, pen_place(pen, centre), radius, look.width, look.colour);
}

/* Stages often share a point, so each label takes the nearest free place. */
static void on_text(void *user, aim_layer layer, Vec at, const char *text) {
    Pen *pen = user;
    Ui *ui = &pen->app->ui;
    Rect box = labels_place(&pen->app->labels, pen_place(pen, at), LABEL_CLEAR, PI / 4,
                            xy(text_width(ui->text, TEXT_SMALL, text) + 10, 17));
    if (box.w == 0) return;
    draw_box(&ui->canvas, box, 4, fade(BACKDROP, 0.8));
    text_draw(ui->text, box, TEXT_SMALL, CENTRE, look_of(pen, layer).colour, text);
}

static aim_draw drawing(Pen *pen, unsigned layers) {
    return (aim_draw){layers, pen, on_line, on_circle, on_text};
}

/* Names what was drawn, beside the switches under the field. */
static void draw_legend(Pen *pen) {
    Ui *ui = &pen->app->ui;
    Rect field = inset(pen->app->camera.field, 8, 3), row = cut_bottom(&field, 18);
    for (int i = LOOK_COUNT - 1; i >= 0; i--) {
        Look look = look_at(i);
        if (!(pen->drawn & (unsigned)look.layer)) continue;
        double width = text_width(ui->text, TEXT_SMALL, look.name);
        text_draw(ui->text, cut_right(&row, width), TEXT_SMALL, LEFT, FAINT, look.name);
        Vec middle = centre_of(cut_right(&row, 26));
        pen->dashes = 0;
        stroke(pen, look, ak_add(middle, xy(-7, 0)), ak_add(middle, xy(7, 0)));
        cut_right(&row, 6);
    }
}

static void draw_beliefs(App *app) {
    const Game *game = app->studio->game;
    Pen pen = {.app = app};
    unsigned layers = 0;
    for (int i = 0; i < LOOK_COUNT; i++)
        if (app->overlays[look_at(i).overlay]) layers |= (unsigned)look_at(i).layer;
    aim_draw draw = drawing(&pen, layers);
    for (const Body *body = game->bodies; body < game->bodies + game->scene.body_count; body++) {
        if (body->def->role != ROLE_PLAYER || !body_lives(body)) continue;
        pen.shift = ak_sub(body_shown(&app->camera, body), body->position);
        aim_target_draw(game->world, body->target, LOOK_AHEAD, &draw);
    }
    draw_legend(&pen);
}

static void draw_aim_point(App *app, const Turret *turret) {
    Canvas *canvas = &app->ui.canvas;
    Vec at = to_screen(&app->camera, turret->preview.point);
    Colour colour = fade(turret_colour(turret->id), turret->preview.fire ? 0.95 : 0.35);
    draw_emblem(canvas, at, 4, turret->id, colour);
    for (int i = 0; i < 4; i++)
        draw_line(canvas, ak_add(at, polar(i * PI / 2, 6.5)), ak_add(at, polar(i * PI / 2, 11)),
                  1.5, colour);
}

static void draw_explanation(App *app, const Shot *shot) {
    const Camera *camera = &app->camera;
    Canvas *canvas = &app->ui.canvas;
    double radius = app->studio->game->scene.bodies[shot->body].radius;
    Pen pen = {.app = app, .marks = fade(turret_colour(shot->turret), 0.9)};
    for (int i = 0; i < shot->why.count; i++)
        labels_avoid(&app->labels, to_screen(camera, shot->why.stages[i].point), LABEL_CLEAR - 1);
    draw_dashes(canvas, to_screen(camera, shot->aim.origin), to_screen(camera, shot->aim.point), 1,
                0, fade(pen.marks, 0.5));
    aim_draw draw = drawing(&pen, AIM_LAYER_EXPLANATION);
    aim_explanation why = shot->why;
    if (!app->studio->pinned) why.mark_count = 0; /* The turret's newer ones are drawn. */
    aim_explanation_draw(&why, radius / 2.5, &draw);
    if (shot->outcome != SHOT_MISSED) return;

    pen.marks = SOFT;
    on_circle(&pen, AIM_LAYER_EXPLANATION, shot->player_at_pass, radius);
    on_text(&pen, AIM_LAYER_EXPLANATION, ak_along(shot->player_at_pass, xy(radius, -radius), 0.3),
            shot->body == YOU ? "you, as it passed" : "its target, as it passed");
}

/* Those of its latest aim, which may be a laser's or a held shot's. */
static void draw_marks(App *app, const Turret *turret) {
    Pen pen = {.app = app, .marks = CAUTION};
    const aim_explanation *why = &turret->why;
    for (const aim_mark *mark = why->marks; mark < why->marks + why->mark_count; mark++) {
        draw_polygon(&app->ui.canvas, pen_place(&pen, mark->point), 6, 4, 0, CAUTION);
        if (mark->label[0]) on_text(&pen, AIM_LAYER_EXPLANATION, mark->point, mark->label);
    }
}

void draw_overlays(App *app) {
    const Game *game = app->studio->game;
    const Shot *shot = studio_shot(app->studio);
    draw_beliefs(app);
    for (int i = 0; app->overlays[OVERLAY_AIM] && i < game->scene.turret_count; i++)
        if (studio_shows(app->studio, i) && game->fight.stage != STAGE_START)
            draw_aim_point(app, &game->turrets[i]);
    if (shot && app->overlays[OVERLAY_WHY]) draw_explanation(app, shot);
    int selection = studio_selection(app->studio);
    if (selection >= 0 && studio_shows(app->studio, selection) && app->overlays[OVERLAY_WHY] &&
        !app->studio->pinned)
        draw_marks(app, &game->turrets[selection]);
}
