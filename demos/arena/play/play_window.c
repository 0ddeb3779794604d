/* Puts play in the window: lays out each frame, and gives the main loop its calls. */
#include "play/play_screen.h"

#include "playtest/replay/recording_file.h"

#define MARGIN 14.
#define TAB_PADDING 22.

/* Points of the top bar that are kept for the title and one status. Whether the scenes' tabs fit
 * then does not change each time that a status comes or goes. */
#define BESIDE_TABS 360.

#define LEGEND_HEIGHT 14.     /* Labels keep off this much of the field's foot. */
#define NOTICE_HEIGHT 80.     /* A player this near the foot would be hidden by a notice there. */
#define ROOM_FOR_NOTICES 150. /* A field that is less tall than this shows only complaints. */

/* ---- The top bar ---- */

static void status_pill(ui_state *ui, ui_rect *bar, ui_colour colour, const char *text) {
    ui_rect pill = inset(cut_right(bar, text_width(ui, TEXT_SMALL, text) + 26), 3, 11);
    draw_box(&ui->canvas, pill, 11, fade(colour, 0.18));
    draw_text(ui, pill, TEXT_SMALL, CENTRE, colour, text);
}

static void status_pills(ui_state *ui, ui_rect *bar, const play_session *session) {
    if (session->edits.unsaved) status_pill(ui, bar, ORANGE, "Ctrl+S saves the layout");
    if (session->laying_out)
        status_pill(ui, bar, SKY, "laying out");
    else if (session->ghost_runs)
        status_pill(ui, bar, SKY,
                    formatted("ghost, %.0f s", past_play_seconds(&session->past)).text);
    else if (session->game->bodies[YOU].pilot != PILOT_YOU)
        status_pill(ui, bar, SOFT, "autopilot: move to take over");
    if (session->recorder.trace) status_pill(ui, bar, DANGER, "recording");
    if (session->slow) status_pill(ui, bar, YELLOW, "slow");
    if (session->paused) status_pill(ui, bar, YELLOW, "paused");
}

static double tab_width(play_screen *play, int index) {
    short_text name = scene_name(play->session->scenes.at[index].text);
    return text_width(play->ui, TEXT_BODY, name.text) + TAB_PADDING;
}

/* The scenes are tabs if they all fit, and otherwise a drop-down list. */
static void scene_tabs(play_screen *play, ui_rect bar) {
    play_session *session = play->session;
    double needed = 0;
    for (int i = 0; i < session->scenes.count; i++) needed += tab_width(play, i);
    if (needed > fmin(bar.w, canvas_bounds(&play->ui->canvas).w - BESIDE_TABS)) {
        menu_button(play, cut_left(&bar, fmin(bar.w, 150)), MENU_SCENE);
        return;
    }
    int current = path_list_find(&session->scenes, session->scene_path.text);
    for (int i = 0; i < session->scenes.count; i++) {
        const char *path = session->scenes.at[i].text;
        ui_rect tab = inset(cut_left(&bar, tab_width(play, i)), 1, 0);
        if (ui_button(play->ui, tab, i == current ? TONE_PLAIN : TONE_QUIET, scene_name(path).text))
            session_change_scene(session, path);
    }
}

static void top_bar(play_screen *play, ui_rect bar) {
    ui_state *ui = play->ui;
    draw_box(&ui->canvas, bar, 0, PANEL);
    draw_box(&ui->canvas, cut_bottom(&bar, 1), 0, EDGE);
    bar = inset(bar, MARGIN, 0);
    aim_vec3 logo = centre_of(cut_left(&bar, 22));
    draw_ring(&ui->canvas, logo, 8, 2, ACCENT);
    draw_disc(&ui->canvas, ak_add(logo, xy(3, -3)), 3, ORANGE);
    cut_left(&bar, 8);
    double title = text_width(ui, TEXT_LARGE, "aimkit");
    draw_text(ui, cut_left(&bar, title + 22), TEXT_LARGE, LEFT, INK, "aimkit");
    status_pills(ui, &bar, play->session);
    scene_tabs(play, inset(bar, 0, 8));
}

/* ---- A frame ---- */

/* A scene with waves keeps room for two lines, so that the field stays put as the waves change. */
static void caption(ui_state *ui, ui_rect *room, const scene_game *game) {
    bool fighting = game->waves.phase == WAVES_FIGHTING;
    ui_rect words = inset(*room, MARGIN, 8);
    draw_wrapped(ui, &words, TEXT_BODY, 2, fighting ? INK : SOFT,
                 fighting ? game_caption(game) : game->scene.about);
    cut_top(room, fmax(words.y - room->y - 8, game->scene.wave_count > 0 ? 36 : 18) + 15);
}

static void field_area(play_screen *play, ui_rect room) {
    ui_state *ui = play->ui;
    const play_session *session = play->session;
    controls_overlay_bar(play, &room);
    draw_box(&ui->canvas, room, 0, BACKDROP);
    caption(ui, &room, session->game);
    room = inset(room, MARGIN, 0);
    draw_errors(play, &room);
    draw_floor(play, room);

    ui_rect for_labels = play->camera.frame;
    cut_bottom(&for_labels, LEGEND_HEIGHT);
    ui_limit(ui, inset(play->camera.frame, 1, 1));
    controls_point_at_field(play);
    draw_walls(play);
    labels_begin(ui, for_labels);
    place_turret_labels(play);
    if (!session->laying_out) draw_overlays(play);
    draw_combat(play);
    draw_turret_labels(play);
    ui_limit(ui, canvas_bounds(&ui->canvas));

    if (!session->laying_out) draw_hud(play, room);
    double you = body_place(play, &session->game->bodies[YOU]).y;
    if (room.h >= ROOM_FOR_NOTICES || session->notices.is_complaint)
        ui_notice(ui, inset(room, 8, 5), you > room.y + room.h - NOTICE_HEIGHT, &session->notices);
}

static void draw(void *self) {
    play_screen *play = self;
    ui_rect room = canvas_bounds(&play->ui->canvas);
    play->ui->asleep |= play->menu != MENU_NONE;
    top_bar(play, cut_top(&room, 44));
    controls_key_bar(play, &room);
    draw_play_panel(play, panel_cut(&room));
    field_area(play, room);
    if (play->session->leaving.reason != STAYING) play->menu = MENU_NONE;
    draw_open_menu(play);
}

/* A click or a tap of Shift may fall between two steps, so each is kept until a step takes it. */
static void advance(void *self, double seconds, bool counted) {
    play_screen *play = self;
    player_input inputs[MAX_PLAYERS];
    long step = play->session->game->step;
    (void)counted;
    controls_read(play, inputs);
    session_advance(play->session, seconds, inputs);
    if (play->session->game->step != step || session_waits(play->session))
        play->fired = play->dashed = false;
}

/* ---- Dropped files, and leaving ---- */

static bool drop(void *self, const char *path) {
    play_screen *play = self;
    bool stays = !is_recording(path);
    if (stays)
        session_open_file(play->session, path);
    else
        play->dropped_recording = formatted("%s", path);
    return stays;
}

static void quit(void *self) {
    session_quit(((play_screen *)self)->session);
}

static void quit_at_once(void *self) {
    session_quit_at_once(((play_screen *)self)->session);
}

static void answer(void *self, ui_answer given) {
    session_answer(((play_screen *)self)->session, given);
}

static ui_question question(void *self) {
    static const char *const titles[] = {
        [LEAVING_TO_QUIT] = "Save your changes before you quit?",
        [LEAVING_TO_OPEN] = "Save your changes before the next scene?",
        [LEAVING_TO_RELOAD] = "The file has changed. Save your layout?",
    };
    const play_session *session = ((play_screen *)self)->session;
    save_place place = session_save_place(session);
    short_text reason = {""};
    if (place.why_elsewhere)
        reason =
            formatted(", since %s %s", path_name(session->scene_path.text), place.why_elsewhere);
    short_text scene = {""}, shelf = {""}, shelved = shelf_unsaved_text(&session->shelf);
    if (session_scene_is_unsaved(session))
        scene =
            formatted("The %s would be saved to %s%s. ",
                      session->edits.unsaved ? "layout" : "sliders", place.path.text, reason.text);
    if (shelved.text[0] && session->leaving.reason != LEAVING_TO_RELOAD)
        shelf = formatted("Sliders that are out of sight would be listed in %s: %s. ",
                          shelf_save_path().text, shelved.text);
    bool has_sliders = shelf.text[0] || !session->edits.unsaved;
    ui_question asked = {.title = titles[session->leaving.reason], .save_label = "Save (Enter)"};
    print_to(asked.text.text, sizeof asked.text.text, "%s%s%s", scene.text, shelf.text,
             has_sliders ? "To put them in a script, go back and press Write." : "");
    return asked;
}

void play_screen_open(play_screen *play, ui_state *ui, play_session *session) {
    *play = (play_screen){.screen = {.self = play,
                                     .notices = &session->notices,
                                     .leaving = &session->leaving,
                                     .shortest_frame = 1 / 150.,
                                     .advance = advance,
                                     .draw = draw,
                                     .drop = drop,
                                     .quit = quit,
                                     .quit_at_once = quit_at_once,
                                     .question = question,
                                     .answer = answer},
                          .ui = ui,
                          .session = session,
                          .hovered = NOTHING_SELECTED};
    controls_attach(&play->screen);
    for (int i = 0; i < OVERLAY_COUNT; i++) play->overlays[i] = i != OVERLAY_VELOCITY;
}
