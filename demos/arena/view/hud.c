/* Draws the players' bars, the crosshair, and the cards of a fight's start, waves and end. */
#include "hud.h"

#include "controls.h"
#include "playtest/scene/fight.h"

#define BAR_WIDTH 150.
#define CARD_WIDTH 600.
#define CARD_PADDING 14.
#define HURT_SECONDS 0.3
#define LOW_HEALTH 0.3

static void player_bars(App *app, Rect place, int index) {
    Ui *ui = &app->ui;
    const Game *game = app->studio->game;
    const Body *body = &game->bodies[index];
    double health = body->health / body_full_health(body),
           rest = body->def->dash.rest + body->def->dash.time;
    ui_bar(ui, cut_top(&place, 8), health,
           health < LOW_HEALTH ? DANGER
           : index == YOU      ? INK
                               : GREEN);
    if (body->def->dash.time == 0) return;
    double ready = 1 - (double)(body->dashes_again - game->step) * STEP / rest;
    cut_top(&place, 3);
    ui_bar(ui, (Rect){place.x, place.y, place.w / 2, 3}, ready, fade(SKY, ready < 1 ? 0.5 : 1));
}

/* For those whose health matters to someone: they can die, or a person is playing them. */
static void draw_bars(App *app) {
    const Game *game = app->studio->game;
    Rect field = inset(app->camera.field, 12, 12), row = cut_bottom(&field, 14);
    double width = fmin(BAR_WIDTH, row.w / 4);
    for (int i = 0; i < game->scene.body_count; i++) {
        const Body *body = &game->bodies[i];
        bool played = body->pilot == PILOT_YOU && (i == YOU || body->taken_over);
        if (body->def->role != ROLE_PLAYER || !(body->def->dies || played)) continue;
        player_bars(app, cut_left(&row, width), i);
        cut_left(&row, 12);
    }
}

static void draw_hurt(App *app) {
    const Body *you = &app->studio->game->bodies[YOU];
    double left = 1 - (app->camera.time - you->hit_at) / HURT_SECONDS;
    if (!you->def->dies || left <= 0) return;
    for (int width = 4; width <= 16; width += 4) {
        Rect rest = app->camera.field;
        Colour colour = fade(DANGER, 0.12 * left);
        draw_box(&app->ui.canvas, cut_top(&rest, width), 0, colour);
        draw_box(&app->ui.canvas, cut_bottom(&rest, width), 0, colour);
        draw_box(&app->ui.canvas, cut_left(&rest, width), 0, colour);
        draw_box(&app->ui.canvas, cut_right(&rest, width), 0, colour);
    }
}

static void draw_crosshair(App *app) {
    Ui *ui = &app->ui;
    if (!you_have_the_stick(app) || !app->mouse_aims || app->hovered != NOBODY ||
        fight_is_over(app->studio->game) || !contains(app->camera.field, ui->mouse))
        return;
    draw_ring(&ui->canvas, ui->mouse, ui->active == DRAG_TRIGGER ? 7 : 9, 1.5, fade(INK, 0.8));
    draw_disc(&ui->canvas, ui->mouse, 1.5, INK);
}

static Path card_title(const Game *game) {
    switch (game->fight.stage) {
    case STAGE_START:
        return path_of("Ready?");
    case STAGE_WON:
        return path_of("Won");
    case STAGE_LOST:
        return path_of("Lost, in wave %d of %d", game->fight.wave, game->scene.wave_count);
    default:
        return path_of("Wave %d of %d", game->fight.wave, game->scene.wave_count);
    }
}

/* At the end, it names the file of the turret that hit most. */
static Path card_footer(const Game *game) {
    int best = 0;
    for (int i = 0; i < game->scene.turret_count; i++)
        if (game->turrets[i].hit_rate.tally.hits > game->turrets[best].hit_rate.tally.hits)
            best = i;
    if (!fight_is_over(game) || game->scene.turret_count == 0) return (Path){""};
    if (game->turrets[best].hit_rate.tally.hits == 0)
        return path_of("Nothing hit you. Space plays again.");
    return path_of("You were hit most by %s. Space plays again.",
                   game->scene.turrets[best].script.text);
}

/* It is see-through while you are under it. */
static void draw_card(App *app, Rect room) {
    Ui *ui = &app->ui;
    const Game *game = app->studio->game;
    const char *text = fight_text(game);
    Path footer = card_footer(game);
    Rect column = inset(room, fmax((room.w - CARD_WIDTH) / 2, 0), 0),
         words = inset(column, CARD_PADDING + 4, 0);
    double body = text_wrap(ui->text, words, TEXT_BODY, 5, UNSEEN, text);
    double foot = text_wrap(ui->text, words, TEXT_SMALL, 3, UNSEEN, footer.text);
    double height = 28 + body + (foot > 0 ? foot + 8 : 0) + 2 * CARD_PADDING;
    Vec you = to_screen(&app->camera, game->bodies[YOU].position);
    double top = room.y + fmax(0.42 * room.h - height, 0), reach = 24;
    bool under = contains(inset((Rect){column.x, top, column.w, height}, -reach, -reach), you);
    double solid = under && !fight_is_over(game) ? 0.35 : 0.92;
    Colour colour = game->fight.stage == STAGE_WON    ? GREEN
                    : game->fight.stage == STAGE_LOST ? DANGER
                                                      : ACCENT;
    Rect card = {column.x, top, column.w, height};
    draw_box(&ui->canvas, card, 10, fade(CONTROL, solid));
    card = inset(card, CARD_PADDING + 4, CARD_PADDING);
    text_draw(ui->text, cut_top(&card, 24), TEXT_LARGE, LEFT, colour, card_title(game).text);
    cut_top(&card, 4);
    text_wrap(ui->text, cut_top(&card, body + 8), TEXT_BODY, 5, INK, text);
    text_wrap(ui->text, card, TEXT_SMALL, 3, SOFT, footer.text);
}

void draw_hud(App *app, Rect room) {
    Stage stage = app->studio->game->fight.stage;
    draw_hurt(app);
    draw_bars(app);
    if (stage != STAGE_ENDLESS && stage != STAGE_WAVE) draw_card(app, room);
    draw_crosshair(app);
}
