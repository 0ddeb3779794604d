/* The hit rate over the last minute, and where the shots passed the player. */
#include "charts.h"

enum { PLOTTED_SHOTS = 80 };
#define HEADING 30.
#define CHART_SIDE 116.
#define PLOT_RADII 6. /* From the plot's centre to its rim. Wider misses are drawn on the rim. */

static Colour colour_in_chart(const Studio *studio, int id) {
    bool aside = studio->selected != NOBODY && id != studio->selected;
    return fade(turret_colour(id), aside ? 0.3 : 1);
}

/* The chart spans the play so far, from ten seconds up to a minute. */
static long samples_shown(const Game *game) {
    long played = game->step / RATE_STEPS;
    return SDL_min(SDL_max(played, RATE_SAMPLES / 6), RATE_SAMPLES);
}

static Path rate_heading(const Game *game) {
    return path_of("Hit %%, last %ld s", samples_shown(game) * RATE_STEPS / STEPS_PER_SECOND);
}

static void rate_line(App *app, Rect plot, const Turret *turret) {
    long newest = app->studio->game->step / RATE_STEPS, shown = samples_shown(app->studio->game);
    Colour colour = colour_in_chart(app->studio, turret->id);
    Vec later = xy(0, 0);
    for (int age = 0; age < shown && age <= newest; age++) {
        double rate = turret->hit_rate.rates[(newest - age) % RATE_SAMPLES];
        if (rate < 0) return;
        Vec at =
            xy(plot.x + plot.w * (1 - age / ((double)shown - 1)), plot.y + plot.h * (1 - rate));
        if (age == 0) draw_emblem(&app->ui.canvas, at, 4.5, turret->id, colour);
        if (age > 0) draw_line(&app->ui.canvas, at, later, 1.8, colour);
        later = at;
    }
}

static void rate_chart(App *app, Rect box) {
    Ui *ui = &app->ui;
    const Game *game = app->studio->game;
    draw_box(&ui->canvas, box, 6, WELL);
    Rect plot = inset(box, 8, 11), axis = cut_left(&plot, 28);
    for (int i = 0; i <= 2; i++) {
        double y = plot.y + plot.h * i / 2;
        draw_box(&ui->canvas, (Rect){plot.x, y, plot.w, 1}, 0, CONTROL);
        ui_label(ui, (Rect){axis.x - 4, y - 8, axis.w, 16}, TEXT_SMALL, RIGHT, FAINT, "%d",
                 100 - 50 * i);
    }
    for (int i = 0; i < game->scene.turret_count; i++)
        if (game->scene.turrets[i].wave == 0 || game->scene.turrets[i].wave == game->fight.wave)
            rate_line(app, plot, &game->turrets[i]);
}

static bool is_plotted(const Studio *studio, const Shot *shot) {
    int index = game_find_turret(studio->game, shot->turret);
    if (index < 0 || shot->fired_at <= studio->game->turrets[index].hit_rate.changed_at)
        return false;
    if (studio_selection(studio) >= 0 && shot->turret != studio->selected) return false;
    return shot->outcome == SHOT_HIT || shot->outcome == SHOT_MISSED;
}

/* Hits are filled and misses hollow. Returns the shot nearest to the mouse, if one is near. */
static const Shot *plot_shots(App *app, Vec centre, double rim) {
    Canvas *canvas = &app->ui.canvas;
    const Shot *shot, *nearest = NULL, *shown = studio_shot(app->studio);
    double least = 10;
    long serial = app->studio->game->shots.last_serial;
    for (int count = 0;
         count < PLOTTED_SHOTS && (shot = shots_find(&app->studio->game->shots, serial--));) {
        if (!is_plotted(app->studio, shot)) continue;
        Vec side = shot_side(shot);
        double radius = app->studio->game->scene.bodies[shot->body].radius;
        double out = fmin(length(side) / (radius + shot->weapon.physics.radius), PLOT_RADII);
        Vec at = ak_add(centre, polar(-angle_of(side), rim * out / PLOT_RADII));
        Colour colour = fade(turret_colour(shot->turret), 1.2 - (double)count++ / PLOTTED_SHOTS);
        if (shot->outcome == SHOT_HIT) draw_disc(canvas, at, 2.4, colour);
        if (shot->outcome != SHOT_HIT) draw_ring(canvas, at, 2.2, 1.1, colour);
        if (shot == shown) draw_ring(canvas, at, 5.5, 1.2, INK);
        if (distance(at, app->ui.mouse) < least) nearest = shot;
        least = fmin(least, distance(at, app->ui.mouse));
    }
    return nearest;
}

static void pass_plot(App *app, Rect box) {
    Ui *ui = &app->ui;
    Vec centre = centre_of(box);
    double rim = box.h / 2 - 7;
    draw_box(&ui->canvas, box, 6, WELL);
    draw_ring(&ui->canvas, centre, rim, 1, CONTROL);
    draw_ring(&ui->canvas, centre, rim / 2, 1, CONTROL);
    draw_disc(&ui->canvas, centre, rim / PLOT_RADII, fade(INK, 0.25));
    Rect words = inset(box, 0, 13);
    text_draw(ui->text, cut_top(&words, 14), TEXT_SMALL, CENTRE, fade(FAINT, 0.7), "ahead");
    text_draw(ui->text, cut_bottom(&words, 14), TEXT_SMALL, CENTRE, fade(FAINT, 0.7), "behind");
    const Shot *nearest = plot_shots(app, centre, rim);
    if (nearest && ui_clicks(ui, box)) studio_pin(app->studio, nearest);
}

/* Stacked if there is room, except in the inspector, whose room changes with each shot. */
void charts(App *app, Rect *room) {
    Ui *ui = &app->ui;
    double spare = room->h - 2 * HEADING - CHART_SIDE - 8;
    if (studio_selection(app->studio) < 0 && spare >= CHART_SIDE) {
        ui_heading(ui, cut_top(room, HEADING), rate_heading(app->studio->game).text);
        rate_chart(app, cut_top(room, CHART_SIDE));
        cut_top(room, 8);
        ui_heading(ui, cut_top(room, HEADING), "Shots passed");
        pass_plot(app, cut_top(room, fmin(spare, room->w)));
        return;
    }
    Rect heading = cut_top(room, HEADING), body = cut_top(room, CHART_SIDE);
    ui_heading(ui, cut_right(&heading, CHART_SIDE), "Shots passed");
    ui_heading(ui, heading, rate_heading(app->studio->game).text);
    pass_plot(app, cut_right(&body, CHART_SIDE));
    cut_right(&body, 8);
    rate_chart(app, body);
}
