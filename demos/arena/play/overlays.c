/* Annotates the field: what the library believes about the players, where the turrets aim and why,
 * and a label on each turret. */
#include "play/play_screen.h"

/* Seconds of predicted path to draw: about a blaster's flight across half the field. */
#define LOOK_AHEAD 0.9

#define LABEL_LINE 17.
#define LABEL_PADDING 7.
#define WIDEST_LABEL 220.
#define SMALL_FIELD 500. /* On a field narrower than this, hit rates are left to the panel. */

/* With more turrets than this, only one that is pointed at or selected has a label. */
enum { MOST_LABELLED = 24 };

/* ---- What the library believes, drawn through its aim_draw interface ---- */

typedef struct layer_look {
    aim_layer layer;
    play_overlay overlay; /* The overlay that switches this layer on. */
    const char *name;
    ui_colour colour;
    double width;
    bool dashed;
} layer_look;

enum { LOOK_COUNT = 5 };

/* This is a function because C does not let a static table hold the named colours. */
static layer_look look_at(int index) {
    const layer_look looks[LOOK_COUNT] = {
        {AIM_LAYER_TURNING, OVERLAY_PATHS, "turning", fade(INK, 0.8), 1.8, false},
        {AIM_LAYER_STRAIGHT, OVERLAY_PATHS, "straight", FAINT, 1.5, true},
        {AIM_LAYER_VELOCITY, OVERLAY_VELOCITY, "smoothed", GREEN, 2.5, false},
        {AIM_LAYER_RAW, OVERLAY_VELOCITY, "raw", fade(YELLOW, 0.45), 8, false},
        {AIM_LAYER_LEARNER, OVERLAY_LEARNER, "learner", fade(GREEN, 0.3), 9, false},
    };
    return looks[index];
}

typedef struct overlay_pen {
    play_screen *play;
    aim_vec3 shift; /* Points from where the library has the player to where the player is drawn. */
    double dashed_length;
    unsigned drawn; /* The layers that have been drawn, for the legend. */
} overlay_pen;

static layer_look use_layer(overlay_pen *pen, aim_layer layer) {
    int index = 0;
    while (index < LOOK_COUNT - 1 && look_at(index).layer != layer) index++;
    pen->drawn |= (unsigned)layer;
    return look_at(index);
}

static aim_vec3 pen_place(const overlay_pen *pen, aim_vec3 at) {
    return ak_add(to_screen(&pen->play->camera, at), pen->shift);
}

static void stroke(overlay_pen *pen, layer_look look, aim_vec3 from, aim_vec3 to) {
    ui_canvas *canvas = &pen->play->ui->canvas;
    if (look.dashed)
        pen->dashed_length =
            draw_dashes(canvas, from, to, look.width, pen->dashed_length, look.colour);
    else
        draw_line(canvas, from, to, look.width, look.colour);
}

static void on_line(void *user, aim_layer layer, aim_vec3 from, aim_vec3 to) {
    overlay_pen *pen = user;
    stroke(pen, use_layer(pen, layer), pen_place(pen, from), pen_place(pen, to));
}

/* The learner's guesses are a haze on the floor, so that nobody takes one for a bullet. */
static void on_circle(void *user, aim_layer layer, aim_vec3 centre, double radius) {
    overlay_pen *pen = user;
    ui_canvas *canvas = &pen->play->ui->canvas;
    layer_look look = use_layer(pen, layer);
    radius *= pen->play->camera.zoom;
    if (layer == AIM_LAYER_LEARNER)
        draw_glow(canvas, pen_place(pen, centre), 5 * radius + 12, look.colour);
    else
        draw_ring(canvas, pen_place(pen, centre), radius, look.width, look.colour);
}

/* Names the layers that were drawn, in the field's bottom right corner. */
static void draw_legend(overlay_pen *pen) {
    ui_state *ui = pen->play->ui;
    ui_rect field = inset(pen->play->camera.frame, 8, 3), row = cut_bottom(&field, 18);
    for (int i = LOOK_COUNT - 1; i >= 0; i--) {
        layer_look look = look_at(i);
        if (!(pen->drawn & (unsigned)look.layer)) continue;
        double width = text_width(ui, TEXT_SMALL, look.name);
        draw_text(ui, cut_right(&row, width), TEXT_SMALL, LEFT, FAINT, look.name);
        aim_vec3 middle = centre_of(cut_right(&row, 26));
        pen->dashed_length = 0;
        stroke(pen, look, ak_add(middle, xy(-7, 0)), ak_add(middle, xy(7, 0)));
        cut_right(&row, 6);
    }
}

static void draw_beliefs(play_screen *play) {
    const scene_game *game = play->session->game;
    overlay_pen pen = {.play = play};
    aim_draw draw = {.user = &pen, .line = on_line, .circle = on_circle};
    for (int i = 0; i < LOOK_COUNT; i++)
        if (play->overlays[look_at(i).overlay]) draw.layers |= (unsigned)look_at(i).layer;
    for (int i = 0; i < game->scene.body_count; i++) {
        const game_body *body = &game->bodies[i];
        if (body->def->role != ROLE_PLAYER || !body_lives(body)) continue;
        pen.shift = ak_sub(body_place(play, body), to_screen(&play->camera, body->position));
        aim_target_draw(game->world, body->target, LOOK_AHEAD, &draw);
    }
    draw_legend(&pen);
}

/* ---- Where the turrets aim, and why ---- */

static void draw_aim_point(play_screen *play, const game_turret *turret) {
    ui_canvas *canvas = &play->ui->canvas;
    aim_vec3 at = to_screen(&play->camera, turret->preview.point);
    ui_colour colour = fade(emblem_colour(turret->id), turret->preview.fire ? 0.95 : 0.35);
    draw_emblem(canvas, at, 4, turret->id, colour);
    for (int i = 0; i < 4; i++)
        draw_line(canvas, ak_add(at, polar(i * PI / 2, 6.5)), ak_add(at, polar(i * PI / 2, 11)),
                  1.5, colour);
}

/* A shot that steered is drawn along the way that it took, and any other straight to its aim. */
static void draw_way(play_screen *play, const run_shot *shot, ui_colour colour) {
    bool steers = shot->aim.kind & AIM_SHOT_STEERS;
    aim_vec3 from = to_screen(&play->camera, shot->aim.origin);
    double dashed = 0;
    for (uint32_t i = 0; i < (steers ? shot->way.count : 1); i++) {
        aim_vec3 to = to_screen(&play->camera, steers ? shot->way.items[i].at : shot->aim.point);
        dashed = draw_dashes(&play->ui->canvas, from, to, 1, dashed, colour);
        from = to;
    }
}

/* The stages get small rings. A ring of the target's true size marks where the target was as a miss
 * went by. */
static void draw_explained_shot(play_screen *play, const run_shot *shot) {
    ui_state *ui = play->ui;
    const ui_camera *camera = &play->camera;
    double radius = play->session->game->scene.bodies[shot->target].radius * camera->zoom;
    ui_colour colour = fade(emblem_colour((int)shot->shooter), 0.9);
    aim_explanation why = shot_explain(shot);
    if (!shot_is_beam(shot)) draw_way(play, shot, fade(colour, 0.5));
    if (why.count > 0) labels_avoid(ui, to_screen(camera, why.stages[0].point), radius);
    draw_stages(ui, camera, &why, radius / 2.5, colour);
    if (play->session->pinned) draw_marks(ui, camera, &why);
    if (shot->outcome != AIM_MISS || shot->cause != MISS_WIDE) return;
    aim_vec3 passed = to_screen(camera, shot->pass.target_at);
    draw_ring(&ui->canvas, passed, radius, 1.5, SOFT);
    bool fell_short = projectile_fell_short(&play->session->game->projectiles, shot);
    short_text label = formatted("%s, as it %s", shot->target == YOU ? "you" : "its target",
                                 fell_short ? "fell short" : "passed");
    draw_label(ui, passed, radius + 2, SOFT, label.text);
}

void draw_overlays(play_screen *play) {
    const play_session *session = play->session;
    const scene_game *game = session->game;
    draw_beliefs(play);
    for (int i = 0; play->overlays[OVERLAY_AIM] && i < game->scene.turret_count; i++)
        if (session_shows(session, i) && game->waves.phase != WAVES_WAITING)
            draw_aim_point(play, &game->turrets[i]);
    if (!play->overlays[OVERLAY_WHY]) return;

    const run_shot *shot = session_shot(session);
    if (shot) draw_explained_shot(play, shot);
    /* Unless a shot is pinned, the marks are the latest aim's, be that a laser or a held shot. */
    int index = session_selection(session);
    if (index >= 0 && session_shows(session, index) && !session->pinned)
        draw_marks(play->ui, &play->camera, &game->turrets[index].why);
}

/* ---- The turrets' labels ---- */

typedef struct turret_label {
    short_text name, rate, params;
    bool has_error;
} turret_label;

static turret_label label_of(const play_screen *play, int index) {
    const play_session *session = play->session;
    const scene_game *game = session->game;
    const turret_def *def = &game->scene.turrets[index];
    const score *total = session_score(session, index);
    turret_label label = {
        .name = path_stem(def->script.text),
        .params = turret_params_text(def, " = ", ", "),
        .has_error = aim_behaviour_error(game->world, game->turrets[index].behaviour) != NULL};
    if (total->scored > 0 && !session->laying_out && play->camera.frame.w >= SMALL_FIELD)
        label.rate = formatted("hits %s", rate_text(total).text);
    if (label.has_error) label.rate = formatted("error");
    return label;
}

/* The radius of the ring that a label keeps outside of. */
static double turret_reach(const play_screen *play, int index) {
    return turret_size(play, index) * 1.4;
}

/* If there is room, a label goes on the side away from the field's middle, where the shots are. */
static ui_rect place_label(play_screen *play, int index) {
    ui_state *ui = play->ui;
    turret_label label = label_of(play, index);
    bool in_top_half = play->session->game->scene.turrets[index].position.y > 0;
    double rate = label.rate.text[0] ? text_width(ui, TEXT_BOLD, label.rate.text) + 6 : 0;
    double width = fmax(text_width(ui, TEXT_BODY, label.name.text) + rate,
                        text_width(ui, TEXT_SMALL, label.params.text));
    aim_vec3 size = xy(fmin(width + 2 * LABEL_PADDING + 1, WIDEST_LABEL),
                       (label.params.text[0] ? 2 : 1) * LABEL_LINE + 3);
    return labels_place(ui, turret_place(play, index), turret_reach(play, index) + 7,
                        in_top_half ? -PI / 2 : PI / 2, size);
}

void place_turret_labels(play_screen *play) {
    const play_session *session = play->session;
    int count = session->game->scene.turret_count, shown = 0;
    for (int i = 0; i < count; i++) shown += session_shows(session, i);
    for (int i = 0; i < count && shown <= MOST_LABELLED; i++)
        if (session_shows(session, i))
            labels_avoid(play->ui, turret_place(play, i), turret_reach(play, i));
    for (int i = 0; i < count; i++) {
        int id = session->game->turrets[i].id;
        bool wanted = shown <= MOST_LABELLED || id == play->hovered || id == session->selected;
        play->turret_labels[i] =
            wanted && session_shows(session, i) ? place_label(play, i) : (ui_rect){0};
    }
}

static void draw_turret_label(play_screen *play, int index) {
    ui_state *ui = play->ui;
    turret_label label = label_of(play, index);
    ui_colour colour = emblem_colour(play->session->game->turrets[index].id);
    draw_box(&ui->canvas, play->turret_labels[index], 8, fade(BACKDROP, 0.75));
    ui_rect inside = inset(play->turret_labels[index], LABEL_PADDING, 1.5);
    ui_rect line = cut_top(&inside, LABEL_LINE);
    draw_text(ui, cut_right(&line, text_width(ui, TEXT_BOLD, label.rate.text)), TEXT_BOLD, RIGHT,
              label.has_error ? DANGER : colour, label.rate.text);
    draw_text(ui, line, TEXT_BODY, LEFT, INK, label.name.text);
    draw_text(ui, inside, TEXT_SMALL, LEFT, SOFT, label.params.text);
}

static void draw_turn(play_screen *play, int index) {
    static const char words[] = "its turn";
    ui_state *ui = play->ui;
    aim_vec3 at = turret_place(play, index);
    aim_vec3 size = xy(text_width(ui, TEXT_BOLD, words) + 2 * LABEL_PADDING, LABEL_LINE + 2);
    ui_colour colour = emblem_colour(play->session->game->turrets[index].id);
    draw_ring(&ui->canvas, at, turret_reach(play, index) + 1, 3, colour);
    ui_rect box = labels_place(ui, at, turret_reach(play, index) + 7, PI / 2, size);
    if (box.w == 0) return;
    draw_box(&ui->canvas, box, 8, colour);
    draw_text(ui, box, TEXT_BOLD, CENTRE, BACKDROP, words);
}

void draw_turret_labels(play_screen *play) {
    for (int i = 0; i < play->session->game->scene.turret_count; i++)
        if (play->turret_labels[i].w > 0) draw_turret_label(play, i);
    int turn = session_turn(play->session);
    if (turn >= 0) draw_turn(play, turn);
}
