/* What is shown over and under the field: the players' bars, the crosshair, the cards that announce
 * each wave, and the cards for errors and warnings. */
#include "play/play_screen.h"

#define BAR_WIDTH 150.
#define HURT_SECONDS 0.3 /* The field's edge glows for this long after the player is hit. */
#define LOW_HEALTH 0.3

#define WAVE_CARD_WIDTH 600.
#define ERROR_CARD_WIDTH 720.
#define PADDING 10.
#define CODE_ROW 19.
#define ROOM_FOR_SOURCE 330. /* With less height than this, an error shows only its own line. */
#define WARNINGS_SHARE 0.3   /* Warnings after the first get at most this share of the room. */
#define TRIANGLE_WIDTH 22.   /* The column for the triangle before each warning. */

static ui_rect centred_column(ui_rect room, double width) {
    return inset(room, fmax((room.w - width) / 2, 0), 0);
}

/* ---- The players ---- */

static void player_bars(play_screen *play, ui_rect place, int index) {
    const scene_game *game = play->session->game;
    const game_body *body = &game->bodies[index];
    const dash_def *dash = &body->def->dash;
    double health = body->health / body_full_health(body);
    ui_colour healthy = index == YOU ? INK : GREEN;
    ui_bar(play->ui, cut_top(&place, 8), health, health < LOW_HEALTH ? DANGER : healthy);
    if (dash->time == 0) return;
    double ready = 1 - (double)(body->dashes_again - game->step) * STEP / (dash->rest + dash->time);
    ui_bar(play->ui, (ui_rect){place.x, place.y + 3, place.w / 2, 3}, ready,
           fade(SKY, ready < 1 ? 0.5 : 1));
}

/* A player has bars only if its health matters: it can die, or a person is playing it. */
static void draw_bars(play_screen *play) {
    const scene_game *game = play->session->game;
    ui_rect field = inset(play->camera.frame, 12, 12), row = cut_bottom(&field, 14);
    double width = fmin(BAR_WIDTH, row.w / 4);
    for (int i = 0; i < game->scene.body_count; i++) {
        const game_body *body = &game->bodies[i];
        bool played = body->pilot == PILOT_YOU && (i == YOU || body->taken_over);
        if (body->def->role != ROLE_PLAYER || !(body->def->dies || played)) continue;
        player_bars(play, cut_left(&row, width), i);
        cut_left(&row, 12);
    }
}

static void draw_hurt(play_screen *play) {
    ui_canvas *canvas = &play->ui->canvas;
    const game_body *you = &play->session->game->bodies[YOU];
    double left = 1 - (play->shown_time - you->hit_at) / HURT_SECONDS;
    if (!you->def->dies || left <= 0) return;
    for (int width = 4; width <= 16; width += 4) {
        ui_rect rest = play->camera.frame;
        ui_colour colour = fade(DANGER, 0.12 * left);
        draw_box(canvas, cut_top(&rest, width), 0, colour);
        draw_box(canvas, cut_bottom(&rest, width), 0, colour);
        draw_box(canvas, cut_left(&rest, width), 0, colour);
        draw_box(canvas, cut_right(&rest, width), 0, colour);
    }
}

static void draw_crosshair(play_screen *play) {
    ui_state *ui = play->ui;
    if (!person_is_playing(play->session) || !play->mouse_aims ||
        play->hovered != NOTHING_SELECTED || game_is_over(play->session->game) ||
        !contains(play->camera.frame, ui->mouse))
        return;
    draw_ring(&ui->canvas, ui->mouse, ui_is_dragging(ui, "trigger") ? 7 : 9, 1.5, fade(INK, 0.8));
    draw_disc(&ui->canvas, ui->mouse, 1.5, INK);
}

/* ---- The card for the start, each wave, and the end ---- */

static short_text wave_title(const scene_game *game) {
    if (game->waves.phase == WAVES_WAITING) return formatted("Ready?");
    if (game->waves.phase == WAVES_WON) return formatted("Won");
    return formatted("%s %d of %d", game->waves.phase == WAVES_LOST ? "Lost, in wave" : "Wave",
                     game->waves.wave, game->scene.wave_count);
}

/* At the end, this names the script of the turret that hit most, for the player to go and read. */
static short_text wave_footer(const scene_game *game) {
    if (!game_is_over(game) || game->scene.turret_count == 0) return (short_text){""};
    int best = 0;
    for (int i = 0; i < game->scene.turret_count; i++)
        if (game->turrets[i].score.hits > game->turrets[best].score.hits) best = i;
    if (game->turrets[best].score.hits == 0)
        return formatted("Nothing hit you. Space plays again.");
    return formatted("You were hit most by %s. Space plays again.",
                     game->scene.turrets[best].script.text);
}

/* The card is see-through while the player is under it. */
static void draw_wave_card(play_screen *play, ui_rect room) {
    ui_state *ui = play->ui;
    const scene_game *game = play->session->game;
    const char *text = game_caption(game);
    short_text footer = wave_footer(game);
    ui_rect card = centred_column(room, WAVE_CARD_WIDTH);
    double foot = wrapped_height(ui, card.w - 36, TEXT_SMALL, 3, footer.text);
    card.h = 56 + wrapped_height(ui, card.w - 36, TEXT_BODY, 5, text) + (foot > 0 ? foot + 8 : 0);
    card.y += fmax(0.42 * room.h - card.h, 0);

    bool covers_you = contains(inset(card, -24, -24), body_place(play, &game->bodies[YOU]));
    draw_box(&ui->canvas, card, 10, fade(CONTROL, covers_you && !game_is_over(game) ? 0.35 : 0.92));
    ui_colour colour = game->waves.phase == WAVES_WON    ? GREEN
                       : game->waves.phase == WAVES_LOST ? DANGER
                                                         : ACCENT;
    card = inset(card, 18, 14);
    draw_text(ui, cut_top(&card, 24), TEXT_LARGE, LEFT, colour, wave_title(game).text);
    cut_top(&card, 4);
    draw_wrapped(ui, &card, TEXT_BODY, 5, INK, text);
    cut_top(&card, 8);
    draw_wrapped(ui, &card, TEXT_SMALL, 3, SOFT, footer.text);
}

void draw_hud(play_screen *play, ui_rect room) {
    wave_phase phase = play->session->game->waves.phase;
    draw_hurt(play);
    draw_bars(play);
    if (phase != WAVES_NONE && phase != WAVES_FIGHTING) draw_wave_card(play, room);
    draw_crosshair(play);
}

/* ---- Errors and warnings ---- */

/* Cuts a card off the bottom of the room, so that the card hides nothing on the field. Returns the
 * card's inside. */
static ui_rect cut_card(ui_state *ui, ui_rect *room, double height, ui_colour fill,
                        ui_colour frame) {
    ui_rect card = centred_column(cut_bottom(room, height + 2 * PADDING), ERROR_CARD_WIDTH);
    cut_bottom(room, 6);
    draw_framed_box(&ui->canvas, card, 8, fill, frame);
    return inset(card, PADDING, PADDING);
}

static void source_row(ui_state *ui, ui_rect row, const shown_error *error, int index) {
    int line = error->first_line + index;
    bool marked = line == error->line;
    if (marked) draw_box(&ui->canvas, row, 3, fade(DANGER, 0.25));
    aim_vec3 arrow = centre_of(cut_left(&row, 16));
    if (marked) draw_polygon(&ui->canvas, arrow, 5, 3, 0, DANGER);
    draw_formatted(ui, cut_left(&row, 32), TEXT_CODE, RIGHT, marked ? INK : FAINT, "%d", line);
    cut_left(&row, 12);
    draw_text(ui, row, TEXT_CODE, LEFT, marked ? INK : SOFT, error->lines[index]);
}

static void error_card(ui_state *ui, ui_rect *room, const shown_error *error) {
    int first = 0, count = error->line_count;
    if (room->h < ROOM_FOR_SOURCE && count > 0) {
        first = (int)clamp(error->line - error->first_line, 0, count - 1);
        count = 1;
    }
    double width = fmin(room->w, ERROR_CARD_WIDTH) - 2 * PADDING;
    double height = wrapped_height(ui, width, TEXT_BOLD, 3, error->what.text);
    ui_rect box =
        cut_card(ui, room, height + count * CODE_ROW + 24, (ui_colour){0x1E1416, 1}, DANGER);
    draw_wrapped(ui, &box, TEXT_BOLD, 3, DANGER, error->what.text);
    cut_top(&box, 4);
    for (int i = first; i < first + count; i++) source_row(ui, cut_top(&box, CODE_ROW), error, i);
    draw_text(ui, cut_bottom(&box, 16), TEXT_SMALL, LEFT, FAINT,
              "Play goes on. Mend the file, and it reloads.");
}

static void warnings_card(ui_state *ui, ui_rect *room, const shown_warning **list, int count) {
    double width = fmin(room->w, ERROR_CARD_WIDTH) - 2 * PADDING - TRIANGLE_WIDTH, height = 0;
    int shown = 0;
    for (; shown < count; shown++) {
        double next = wrapped_height(ui, width, TEXT_BODY, 3, list[shown]->headline.text) + 3;
        if (shown > 0 && height + next > WARNINGS_SHARE * room->h) break;
        height += next;
    }
    ui_rect box = cut_card(ui, room, height + 20, (ui_colour){0x1B1B14, 1}, CAUTION);
    ui_rect title = cut_top(&box, 16);
    draw_formatted(ui, title, TEXT_BOLD, LEFT, CAUTION, "%d warning%s", count,
                   count > 1 ? "s" : "");
    draw_text(ui, title, TEXT_SMALL, RIGHT, FAINT,
              shown < count ? "The terminal lists them all." : "Shown until the script reloads.");
    cut_top(&box, 4);
    double triangle_x = cut_left(&box, TRIANGLE_WIDTH).x + 7;
    for (int i = 0; i < shown; i++) {
        draw_polygon(&ui->canvas, xy(triangle_x, box.y + 11), 8, 3, -PI / 2, CAUTION);
        draw_wrapped(ui, &box, TEXT_BODY, 3, INK, list[i]->headline.text);
        cut_top(&box, 3);
    }
}

void draw_errors(play_screen *play, ui_rect *room) {
    const play_session *session = play->session;
    const shown_warning *warnings[MAX_WARNINGS];
    int count = script_log_warnings(&session->log, session->game, warnings);
    if (session->error.what.text[0]) error_card(play->ui, room, &session->error);
    if (count > 0) warnings_card(play->ui, room, warnings, count);
}
