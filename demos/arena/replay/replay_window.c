/* Puts a recording in the window: its keys, the layout of each frame, and the main loop's calls. */
#include "replay/replay_screen.h"

/* Seconds that may be spent on the replays at a time. */
#define WORK_WHILE_MOVING 0.008 /* In each frame, while the picture moves. */
#define WORK_WHILE_STILL 0.03   /* In each frame, while it is paused. */
#define WORK_ON_CLOSING 0.25    /* Before the scores are printed, in case a Write has reset them. */

/* ---- Keys ---- */

typedef enum replay_command {
    DO_PLAY,
    DO_SKIP,
    DO_STEP,
    DO_NEXT_SHOT,
    DO_SPEED,
    DO_GO_TO_END,
    DO_FIT,
    DO_FOLLOW,
    DO_SIDE,
    DO_MIRROR,
    DO_HIDE_NOW,
    DO_NEXT_BEHAVIOUR,
    DO_WRITE,
    DO_BACK_OUT,
    REPLAY_COMMAND_COUNT
} replay_command;

#define HELP(keys, text) .help_keys = (keys), .help = (text)

static const ui_command COMMANDS[REPLAY_COMMAND_COUNT] = {
    [DO_PLAY] = {SDLK_SPACE, "play", "Space", HELP("Space", "play or pause")},
    [DO_SKIP] = {SDLK_RIGHT, "skip", "← →", .back_key = SDLK_LEFT, .repeats = true,
                 HELP("Left Right", "skip a second, or ten with Shift")},
    [DO_STEP] = {SDLK_PERIOD, "step", .back_key = SDLK_COMMA, .repeats = true,
                 HELP(", .", "step 1/60 s")},
    [DO_NEXT_SHOT] = {SDLK_DOWN, "shot", "↑ ↓", .back_key = SDLK_UP, .repeats = true,
                      HELP("Up Down", "the shot before or after")},
    [DO_SPEED] = {SDLK_PLUS, "speed", "− +", .back_key = SDLK_MINUS,
                  HELP("- +", "slower or faster")},
    [DO_GO_TO_END] = {SDLK_END, "live", "End", .back_key = SDLK_HOME,
                      HELP("Home End", "the start, or the end and keep to it")},
    [DO_FIT] = {SDLK_f, "fit", HELP("F", "fit the map and the timeline")},
    [DO_FOLLOW] = {SDLK_t, "follow", HELP("T", "follow the next target")},
    [DO_SIDE] = {SDLK_v, "side", HELP("V", "look from the side")},
    [DO_MIRROR] = {SDLK_m, "mirror", HELP("M", "mirror the map")},
    [DO_HIDE_NOW] = {SDLK_p, "played only", HELP("P", "hide the shots as now")},
    [DO_NEXT_BEHAVIOUR] = {SDLK_TAB, "behaviour", "Tab",
                           HELP("Tab", "the next behaviour's sliders")},
    [DO_WRITE] = {SDLK_RETURN, "write", "Enter",
                  HELP("Enter", "write the sliders to the script shown")},
    [DO_BACK_OUT] = {SDLK_ESCAPE, HELP("Esc", "close the shot, then the behaviour")},
};

void replay_keys_help(FILE *out) {
    keys_help(COMMANDS, REPLAY_COMMAND_COUNT, out);
}

static void fit_map_and_timeline(replay_screen *replay) {
    map_fit(replay);
    replay->timeline.zoomed = false;
}

/* After the last behaviour comes the page for the whole recording. */
static void next_behaviour(replay_session *session) {
    uint32_t next = session->behaviour == NOWHERE ? NO_BEHAVIOUR + 1 : session->behaviour + 1;
    playback_choose(session, next < session->recording->roster.behaviours.count ? next : NOWHERE);
}

static void run_command(void *self, int command, int amount) {
    replay_screen *replay = self;
    replay_session *session = &replay->session;
    int direction = amount < 0 ? -1 : 1;
    if (command == DO_PLAY) playback_toggle(session);
    if (command == DO_SKIP) playback_seek(session, session->head.time + amount);
    if (command == DO_STEP) {
        playback_seek(session, session->head.time + amount * STEP);
        playback_pause(session);
    }
    if (command == DO_NEXT_SHOT) playback_pick_next(session, direction);
    if (command == DO_SPEED) playback_change_speed(session, direction);
    if (command == DO_GO_TO_END) {
        playback_seek(session, direction * AIM_HUGE);
        if (direction > 0) playback_go_live(session);
    }
    if (command == DO_FIT) fit_map_and_timeline(replay);
    if (command == DO_FOLLOW) map_follow_next(replay);
    if (command == DO_SIDE) replay->from_side = !replay->from_side;
    if (command == DO_MIRROR) replay->mirrored = !replay->mirrored;
    if (command == DO_HIDE_NOW) replay->hides_now = !replay->hides_now;
    if (command == DO_NEXT_BEHAVIOUR) next_behaviour(session);
    if (command == DO_WRITE) playback_write(session);
    if (command == DO_BACK_OUT)
        playback_choose(session, playback_picked(session) ? session->behaviour : NOWHERE);
}

static command_state state_of_command(void *self, int command) {
    const replay_screen *replay = self;
    const bool lit[REPLAY_COMMAND_COUNT] = {[DO_FOLLOW] = replay->followed != NOWHERE,
                                            [DO_SIDE] = replay->from_side,
                                            [DO_MIRROR] = replay->mirrored,
                                            [DO_HIDE_NOW] = replay->hides_now};
    return lit[command] ? COMMAND_LIT : COMMAND_PLAIN;
}

/* ---- A frame ---- */

static void status_light(ui_state *ui, ui_rect *row, ui_colour colour, const char *text) {
    double width = fmin(text_width(ui, TEXT_SMALL, text), row->w / 2);
    draw_text(ui, cut_right(row, width), TEXT_SMALL, RIGHT, colour, text);
    draw_disc(&ui->canvas, centre_of(cut_right(row, 16)), 3.5, colour);
    cut_right(row, 14);
}

static short_text recording_about(const replay_screen *replay) {
    const recorded_game *recording = replay->session.recording;
    const char *preset = preset_of_game(recording);
    score played = playback_total(&replay->session);
    short_text about = formatted("%zu of %zu shots hit", played.hits, played.scored);
    if (recording->roster.level > 0)
        append_item(
            &about, " · ",
            formatted("level %u of %u", replay->level + 1, recording->roster.level + 1).text);
    if (*preset) append_item(&about, " · ", formatted("preset %s", preset).text);
    return about;
}

static void title_bar(replay_screen *replay, ui_rect row) {
    ui_state *ui = replay->ui;
    const replay_session *session = &replay->session;
    draw_box(&ui->canvas, row, 0, PANEL);
    draw_box(&ui->canvas, cut_bottom(&row, 1), 0, EDGE);
    row = inset(row, 14, 0);
    double reached = versions_reached(&session->versions), whole = playback_length(session);
    if (session->lost) status_light(ui, &row, CAUTION, "Waiting for the game to record again");
    if (playback_is_growing(session)) status_light(ui, &row, GREEN, "The game is recording");
    if (reached < whole)
        status_light(ui, &row, ACCENT, formatted("Replaying %.0f%%", 100 * reached / whole).text);

    const char *name = path_name(session->recording->file.path);
    double width = fmin(text_width(ui, TEXT_BOLD, name), row.w);
    draw_text(ui, cut_left(&row, width), TEXT_BOLD, LEFT, INK, name);
    cut_left(&row, 14);
    if (row.w > 40) draw_text(ui, row, TEXT_SMALL, LEFT, FAINT, recording_about(replay).text);
}

/* The map comes before the panel, since a click on the map may pick what the panel shows. */
static void draw(void *self) {
    replay_screen *replay = self;
    ui_rect room = canvas_bounds(&replay->ui->canvas), title = cut_top(&room, 34);
    if (replay->opened != replay->session.opened) fit_map_and_timeline(replay);
    replay->opened = replay->session.opened;
    keys_bar(replay->ui, &room, &replay->screen, 0, REPLAY_COMMAND_COUNT - 1, NULL, 0, BACKDROP);
    ui_rect side = panel_cut(&room);
    draw_timeline(replay, &room);
    draw_map(replay, room);
    draw_replay_panel(replay, side);
    title_bar(replay, title);
    draw_timeline_tip(replay);
}

static void work_for(replay_session *session, double seconds) {
    double start = real_seconds();
    while (playback_work(session) && real_seconds() - start < seconds) continue;
    playback_score(session);
}

/* A counted frame waits for every replay, so that it is the same on any machine. Explaining the
 * picked shot may start one more replay, and the frame waits for that one too. */
static void advance(void *self, double seconds, bool counted) {
    replay_screen *replay = self;
    replay_session *session = &replay->session;
    bool still = session->head.paused && !replay->ui->down;
    playback_advance(session, seconds);
    work_for(session, counted ? AIM_HUGE : still ? WORK_WHILE_STILL : WORK_WHILE_MOVING);
    const run_shot *picked = counted ? playback_picked(session) : NULL;
    if (!picked) return;
    versions_explain(&session->versions, session->pick.version, picked);
    work_for(session, AIM_HUGE);
}

/* ---- Dropped files, and leaving ---- */

static bool drop(void *self, const char *path) {
    playback_change_recording(&((replay_screen *)self)->session, path);
    return true;
}

static void quit(void *self) {
    playback_quit(&((replay_screen *)self)->session);
}

static void quit_at_once(void *self) {
    playback_quit_at_once(&((replay_screen *)self)->session);
}

static void answer(void *self, ui_answer given) {
    playback_answer(&((replay_screen *)self)->session, given);
}

static ui_question question(void *self) {
    const replay_session *session = &((replay_screen *)self)->session;
    write_offer offer = tuning_write_offer(&session->tuning, session->behaviour);
    override_list changes = tuned_changes(offer.tuned);
    ui_question asked = {.title = "Your sliders cannot be written", .save_label = "Save (Enter)"};
    if (session->behaviour == NOWHERE) {
        asked.title = "Save the sliders that are out of sight?";
        print_to(asked.text.text, sizeof asked.text.text, "%s would be listed in %s.",
                 shelf_unsaved_text(&session->tuning.shelf).text, shelf_save_path().text);
        return asked;
    }
    if (offer.refusal.text[0] || !offer.path) {
        print_to(asked.text.text, sizeof asked.text.text, "%s would be listed in %s. %s",
                 tuned_text(&changes).text, shelf_save_path().text, offer.refusal.text);
        return asked;
    }
    asked.title = session->leaving.reason == LEAVING_TO_QUIT
                      ? "Write your sliders before you quit?"
                      : "Write your sliders before the next fight?";
    asked.save_label = "Write (Enter)";
    print_to(asked.text.text, sizeof asked.text.text, "%s would be written to %s%s%s.",
             tuned_text(&changes).text, offer.preset, *offer.preset ? " in " : "", offer.path);
    return asked;
}

void replay_print_scores(replay_screen *replay) {
    replay_session *session = &replay->session;
    if (versions_reached(&session->versions) < AIM_HUGE) work_for(session, WORK_ON_CLOSING);
    for (uint32_t i = 0; i < session->scored_behaviours; i++) {
        const score *played = &session->played.behaviours[i];
        const score *now = &session->so_far[versions_now(&session->versions)].behaviours[i];
        if (played->scored + now->scored == 0) continue;
        printf("%s: %zu of %zu shots hit as played",
               printable(session->recording->roster.behaviours.items[i].name).text, played->hits,
               played->scored);
        if (session->scored_until == AIM_HUGE) printf(", %zu of %zu now", now->hits, now->scored);
        putchar('\n');
    }
}

void replay_screen_open(replay_screen *replay, ui_state *ui) {
    replay->ui = ui;
    replay->followed = NOWHERE;
    replay->screen = (ui_screen){.self = replay,
                                 .notices = &replay->session.notices,
                                 .leaving = &replay->session.leaving,
                                 .shortest_frame = STEP,
                                 .advance = advance,
                                 .draw = draw,
                                 .commands = COMMANDS,
                                 .command_count = REPLAY_COMMAND_COUNT,
                                 .run = run_command,
                                 .state_of = state_of_command,
                                 .drop = drop,
                                 .quit = quit,
                                 .quit_at_once = quit_at_once,
                                 .question = question,
                                 .answer = answer};
}
