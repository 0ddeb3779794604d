/* Play on screen, under SDL's dummy driver: devices, widgets and what is drawn. */
#include "driver.h"
#include "play/play_screen.h"

static play_screen shown;

static void frames(int count) {
    for (int i = 0; i < count; i++) {
        window_poll(&window, screen);
        screen->advance(&shown, STEP, true);
        window_draw(&window, screen);
    }
}

static play_session *show(play_session *session, int width, int height, double density) {
    play_screen_open(&shown, &window.ui, session);
    show_screen(&shown.screen, width, height, density);
    return session;
}

static int pixels_in(ui_colour colour) {
    const ui_canvas *canvas = &window.ui.canvas;
    int count = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        count += canvas->pixels[i] == colour.rgb;
    return count;
}

TEST(gamepad_moves_aims_shoots_plays_the_second_player_pauses_and_can_be_unplugged) {
#if SDL_VERSION_ATLEAST(2, 0, 14)
    play_session *session = show(open_fields(""), 640, 400, 1);
    if (gamepad_count() > 0) skip(); /* A real one is plugged in, and would join in. */
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    if (device < 0) skip();
    frames(1);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    assert_true(pad && gamepad_count() > 0);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -5000);
    frames(6);
    assert_vec_near(session->game->bodies[YOU].position, xy(0, 0), 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    frames(6);
    assert_vec_near(session->game->bodies[YOU].position, xy(0, PLAYER_SPEED / 10), 1e-6);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    frames(1);
    assert_vec_near(session->game->bullets.at[0].aim.direction, xy(-1, 0), 1e-9);

    aim_vec3 you = session->game->bodies[YOU].position;
    press(SDLK_j);
    frames(6);
    assert_vec_near(session->game->bodies[YOU].position, you, 0);
    assert_near(session->game->bodies[game_partner(session->game)].position.y,
                you.y + PLAYER_SPEED / 10, 1e-6);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
    frames(1);
    assert_true(session->paused);

    SDL_JoystickDetachVirtual(device);
    frames(1);
    assert_false(gamepad_count() > 0);
    player_input inputs[MAX_PLAYERS];
    controls_read(&shown, inputs);
    assert_vec_near(inputs[0].move, xy(0, 0), 0);
#else
    skip();
#endif
}

TEST(dropped_script_gets_a_turret) {
    play_session *session = show(open_fields(""), 640, 400, 1);
    put_file("p.lua", POINTER(0));
    drop_file("p.lua");
    assert_string_equal(session->game->scene.turrets[0].script.text, "p.lua");
}

TEST(dropped_recording_is_handed_over_and_not_read_as_a_trace) {
    play_session *session = show(open_fields(""), 640, 400, 1);
    drop_file("a.aimrec");
    assert_string_equal(shown.dropped_recording.text, "a.aimrec");
    assert_true(window.handing_over);
    assert_false(session->notices.is_complaint);
}

TEST(turrets_are_picked_carried_added_and_removed_on_a_high_dpi_screen) {
    play_session *session = show(open_scene("circle"), 2560, 1440, 2);
    const scene_def *scene = &session->game->scene;
    aim_vec3 home = scene->turrets[1].position;
    click(to_screen(&shown.camera, home));
    assert_int_equal(session->selected, 1);
    assert_vec_near(scene->turrets[1].position, home, 0);
    drag(to_screen(&shown.camera, home), to_screen(&shown.camera, xy(200, -200)));
    assert_vec_near(scene->turrets[1].position, xy(200, -200), 2);
    press(SDLK_DELETE);
    assert_int_equal(scene->turret_count, 1);
    press(SDLK_n);
    assert_vec_near(scene->turrets[1].position, xy(200, -200), 2);
}

TEST(clicked_shot_is_explained_and_the_game_waits) {
    play_session *session = show(open_scene("circle"), 1280, 720, 1);
    play(session, 0.8);
    frames(1);
    click(projectile_place(&shown, projectile_of(session->game, 1),
                           shot_log_find(&session->game->log, 1), shown.shown_time));
    assert_true(session->paused);
    assert_string_equal(session_shot(session)->why->stages[1].verb, "lead");
    long step = session->game->step;
    press(SDLK_PERIOD);
    assert_int_equal(session->game->step, step + 1);
}

TEST(menus_change_the_weapon_and_the_behaviour) {
    put_file("p.lua", POINTER(0));
    play_session *session =
        show(open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    const turret_def *def = &session->game->scene.turrets[0];
    click_on("weapon");
    click_on("item rifle");
    assert_string_equal(def->weapon.name, "rifle");
    click_on("behaviour");
    click_on("item mortar");
    assert_string_equal(path_name(def->script.text), "mortar.lua");
    assert_int_equal(shown.menu, MENU_NONE);
    click_on("behaviour");
    assert_true(widget("item boss").y < widget("behaviour").y + 30); /* Moved up to fit. */
}

TEST(turrets_page_closes_with_its_button) {
    play_session *session =
        show(open_fields("turrets = { { at = { 9, 99 }, behaviour = 'boss' } }"), 1280, 720, 1);
    assert_int_equal(session->selected, 0);
    click_on("‹ All");
    assert_int_equal(session->selected, NOTHING_SELECTED);
}

TEST(error_is_on_screen_until_it_is_mended) {
    put_file("p.lua", "oops(");
    play_session *session =
        show(open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    assert_true(pixels_in(DANGER) > 1000);
    put_file("p.lua", POINTER(40));
    play(session, 0.4);
    frames(1);
    assert_int_equal(pixels_in(DANGER), 0);
}

TEST(warning_is_on_screen_in_its_own_colour_until_it_is_mended) {
    put_file("p.lua", "return { aim = function(_, shot) shot:lead(({}).skill) end }");
    play_session *session =
        show(open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    assert_true(pixels_in(CAUTION) > 1000);
    assert_int_equal(pixels_in(DANGER), 0);
    put_file("p.lua", POINTER(40));
    play(session, 0.4);
    frames(1);
    assert_int_equal(pixels_in(CAUTION), 0);
}

TEST(laser_is_dashed_in_the_turrets_colour_and_its_lock_is_solid_red) {
    put_file("p.lua", "return { attack = function(_, gun) gun:track(1):lock(1):fire() end }");
    play_session *session =
        show(open_fields("turrets = { { at = { 400, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    const ui_canvas *canvas = &window.ui.canvas;
    aim_vec3 start = to_screen(&shown.camera, xy(70, 0));
    int reddish[3] = {0};
    for (int phase = 0; phase < COUNT(reddish); phase++) {
        play(session, phase == 0 ? 0.2 : 0.9);
        frames(1);
        const uint32_t *row = canvas->pixels + (long)start.y * canvas->width + (long)start.x;
        for (int x = 0; x < 200; x++) reddish[phase] += row[x] >> 16 > 0x40;
        assert_int_equal(pixels_in(DANGER) > 400, phase == 2);
    }
    assert_int_equal(reddish[0], 0);
    assert_between(reddish[1], 60, 160);
    assert_int_equal(reddish[2], 200);
}

TEST(mark_of_a_held_shot_is_drawn_for_the_selected_turret_only) {
    put_file("p.lua", "return { aim = function(_, s) s:mark({ -200, 100 }, 'spot'):hold() end }");
    play_session *session =
        show(open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    play(session, 1);
    aim_vec3 at = to_screen(&shown.camera, xy(-200, 100));
    for (int id = NOTHING_SELECTED; id <= 0; id++) {
        session_select(session, id);
        frames(1);
        uint32_t pixel = window.ui.canvas.pixels[(long)at.y * window.ui.canvas.width + (long)at.x];
        assert_int_equal(pixel == CAUTION.rgb, id == 0);
    }
}

TEST(every_scene_and_a_wild_aim_are_drawn_at_any_size) {
    static const int sizes[][2] = {{1, 1}, {90, 700}, {640, 400}, {1500, 300}};
    put_file("wild.lua", "return { aim = function(_, shot) shot:at{ 1e40, -1e40 } end }");
    play_session *session = open_fields("turrets = { { at = { 99, 0 }, behaviour = 'wild.lua' } }");
    show(session, 640, 400, 1);
    shown.overlays[OVERLAY_VELOCITY] = true;
    for (int scene = 0; scene < session->scenes.count; scene++) {
        play(session, 3);
        for (int i = 0; i < COUNT(sizes); i++) {
            session_select(session, i % 2 ? NOTHING_SELECTED : 0);
            assert_true(window_resize(&window, sizes[i][0], sizes[i][1], 1));
            frames(1);
            if (sizes[i][0] >= 640) assert_true(pixels_in(ORANGE) > 10 && pixels_in(FLOOR) > 5000);
        }
        press(SDLK_TAB);
    }
}

static bool overlap(ui_rect a, ui_rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

TEST(labels_of_crowded_turrets_and_of_stages_that_share_a_point_do_not_overlap) {
    put_file("p.lua",
             "return { aim = function(_, s) s:lead():rotate(0.1):rotate(0.1):rotate(30) end }");
    play_session *session = show(open_fields("turrets = { { at = { 0, 99 }, behaviour = 'p.lua' },"
                                             "{ at = { 55, 99 }, params = { lead = 0 } },"
                                             "{ at = { -55, 99 } } }"),
                                 1280, 720, 1);
    session_select(session, 0);
    play(session, 3);
    frames(1);
    int words = 0;
    for (const ui_rect *a = window.ui.labels; a < window.ui.labels + window.ui.label_count; a++) {
        if (a->w == a->h) continue; /* A turret or a stage's mark. */
        words++;
        for (const ui_rect *b = window.ui.labels; b < a; b++) assert_false(overlap(*a, *b));
    }
    assert_true(words >= 3 + session_shot(session)->why->count + 1);
}

TEST(no_two_turrets_have_one_colour) {
    for (int i = 0; i < MAX_TURRETS; i++)
        for (int other = 0; other < i; other++)
            assert_int_not_equal(emblem_colour(i).rgb, emblem_colour(other).rgb);
}

TEST(error_card_leaves_the_player_in_view) {
    put_file("p.lua", "\noops(\n\n");
    play_session *session = open_fields("player = { at = { 0, -270 } },"
                                        "turrets = { { at = { 400, 280 }, behaviour = 'p.lua' } }");
    for (int height = 400; height <= 720; height += 320) {
        show(session, height * 16 / 9, height, 1);
        aim_vec3 at = ak_scale(to_screen(&shown.camera, xy(-9, -270)), window.ui.canvas.scale);
        uint32_t pixel = window.ui.canvas.pixels[(long)at.y * window.ui.canvas.width + (long)at.x];
        assert_true(pixels_in(DANGER) > 200 && (pixel & 0xFF) > 0x80);
    }
}

TEST(hit_chart_is_half_full_after_six_seconds) {
    play_session *session = show(open_fields("turrets = { { at = { 99, 0 } } }"), 1280, 720, 1);
    session_select(session, NOTHING_SELECTED);
    play(session, 6.5);
    frames(1);
    const ui_canvas *canvas = &window.ui.canvas;
    int longest = 0;
    ui_rect plot = widget("hit rates");
    for (int y = (int)plot.y - 2; y < plot.y + plot.h; y++) {
        int run = 0;
        for (int x = (int)plot.x; x < plot.x + plot.w; x++)
            run += canvas->pixels[y * canvas->width + x] >> 16 > 0xB0;
        longest = run > longest ? run : longest;
    }
    assert_between(longest, plot.w / 2, plot.w);
}

/* A keyboard's three rows of letters, with the keys to the right of L and of M. */
static const SDL_Scancode ROWS[] = {
#define AT(name) SDL_SCANCODE_##name
    AT(Q), AT(W), AT(E), AT(R), AT(T), AT(Y), AT(U), AT(I),     AT(O),     AT(P),
    AT(A), AT(S), AT(D), AT(F), AT(G), AT(H), AT(J), AT(K),     AT(L),     AT(SEMICOLON),
    AT(Z), AT(X), AT(C), AT(V), AT(B), AT(N), AT(M), AT(COMMA), AT(PERIOD)};
static const char
    *legends; /* What is printed on those keys. A star is a letter that is not Latin. */

static SDL_Keycode legend_at(SDL_Scancode place) {
    for (int i = 0; i < COUNT(ROWS); i++)
        if (ROWS[i] == place) return legends[i] == '*' ? 0x430 + i : legends[i];
    return SDL_GetKeyFromScancode(place);
}

TEST(every_command_has_a_key_of_its_own_that_does_not_move_on_any_layout) {
    static const char *const layouts[] = {
        "qwertyuiopasdfghjkl;zxcvbnm,.", "qwfpgjluy;arstdhneiozxcvbkm,.",
        "fg**odrnhpuiea*tkmlyj*vc*zsb.", "azertyuiopqsdfghjklmwxcvbn,;:",
        "',.pyfgcrlaoeuidhtns;qjkxbmwv", "*****************************"};
    show(open_fields(""), 640, 400, 1);
    for (int layout = 0; layout < COUNT(layouts); layout++) {
        legends = layouts[layout];
        bool taken[SDL_NUM_SCANCODES] = {true, [AT(W)] = true, [AT(A)] = true, [AT(S)] = true,
                                         [AT(D)] = true};
        key_places places = keys_place(screen, legend_at);
        for (int i = 0; i < screen->command_count; i++) {
            SDL_Keycode wanted = screen->commands[i].key;
            SDL_Scancode place = places.of[i][0];
            if (screen->commands[i].with_ctrl) continue;
            assert_false(taken[place]);
            taken[place] = true;
            if (layout == 0 || (wanted == SDLK_m && strchr(legends, 'm')))
                assert_int_equal(legend_at(place), wanted);
        }
    }
}

TEST(shapes_cover_the_area_that_geometry_gives) {
    ui_canvas canvas = {0};
    const double areas[] = {PI * 10 * 10, 2 * PI * 10 * 2, 25 * 3, 2 * 10 * 10};
    for (int shape = 0; shape < COUNT(areas); shape++) {
        ui_colour blue = {0xFF, 1};
        assert_true(canvas_resize(&canvas, 100, 100, 2));
        if (shape == 0) draw_disc(&canvas, xy(25.3, 25), 10, blue);
        if (shape == 1) draw_ring(&canvas, xy(25.3, 25), 10, 2, blue);
        if (shape == 2) draw_line(&canvas, xy(10, 10), xy(30, 25), 3, blue);
        if (shape == 3) draw_polygon(&canvas, xy(25.3, 25), 10, 4, 0.3, blue);
        double covered = 0;
        for (int i = 0; i < 100 * 100; i++) covered += canvas.pixels[i] / 255.0 / 4;
        canvas_free(&canvas);
        assert_near(covered, areas[shape], areas[shape] * 0.02);
    }
}

#define ONE_POINTER "turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }"

TEST(slider_is_dragged_reset_and_written_with_the_mouse) {
    put_file("p.lua", POINTER(0));
    play_session *session = show(open_fields(ONE_POINTER), 640, 400, 1);
    slide("off", 1);
    assert_near(slider_at(session, 0).value.number, 90, 0);
    click_on("Reset");
    assert_near(slider_at(session, 0).value.number, 0, 0);
    slide("off", 0.5);
    click_on("Write");
    assert_file("p.lua", POINTER(45));
}

TEST(close_button_asks_about_a_slider_and_a_signal_saves_it) {
    put_file("p.lua", POINTER(0));
    play_session *session = show(open_fields(ONE_POINTER), 1280, 720, 1);
    slide("off", 0.5);
    press_close_button();
    click_on("Write");
    press(SDLK_BACKSPACE);
    assert_false(session->leaving.has_quit);
    assert_file("p.lua", POINTER(0));
    click_on("Go back (Esc)");
    assert_int_equal(session->leaving.reason, STAYING);
    send_event((SDL_Event){.type = SDL_QUIT});
    assert_true(session->leaving.has_quit);
    assert_near(slider_at(open_scene("scene-2.lua"), 0).value.number, 45, 0);
}

TEST(digits_switch_overlays_and_ctrl_s_writes_without_moving_the_player) {
    put_file("p.lua", POINTER(0));
    play_session *session = show(open_fields(ONE_POINTER), 1280, 720, 1);
    press(SDLK_4);
    click_on("key paths");
    assert_true(shown.overlays[OVERLAY_VELOCITY] && !shown.overlays[OVERLAY_PATHS]);
    slide("off", 0.5);
    send_event(key_event(SDLK_s, KMOD_CTRL));
    frames(3);
    assert_file("p.lua", POINTER(45));
    assert_vec_near(session->game->bodies[YOU].position, xy(0, 0), 0);
}

TEST(long_word_is_wrapped_whole_unless_the_lines_are_limited) {
    const char *path = "/a/very/long/path/that/has/no/spaces/in/it/at/all/to/break/at.lua";
    show(open_fields(""), 1280, 720, 1);
    double line = wrapped_height(&window.ui, 1000, TEXT_SMALL, ALL_LINES, path);
    double lines_needed = text_width(&window.ui, TEXT_SMALL, path) / 100;
    assert_between(wrapped_height(&window.ui, 100, TEXT_SMALL, ALL_LINES, path) / line,
                   lines_needed, 2 * lines_needed);
    assert_near(wrapped_height(&window.ui, 100, TEXT_SMALL, 2, path), 2 * line, 0);
}

TEST(screensaver_is_left_on_and_windows_is_asked_not_to_stretch_the_picture) {
    assert_true(SDL_IsScreenSaverEnabled());
    assert_true(SDL_GetHintBoolean("SDL_WINDOWS_DPI_SCALING", SDL_FALSE));
}

/* The turret stands 300 to the right of the player. */
static play_session *show_script(const char *methods, const char *weapon) {
    put_file("p.lua", formatted("local P = {}\n%s\nreturn P", methods).text);
    short_text fields =
        formatted("turrets = { { at = { 300, 0 }, behaviour = 'p.lua', weapon = '%s' } }", weapon);
    play_session *session = show(open_fields(fields.text), 1280, 720, 1);
    for (int i = 0; i < OVERLAY_COUNT; i++) shown.overlays[i] = false;
    return session;
}

/* Whether a pixel of this colour is within two of a place on the field. */
static bool is_drawn_at(aim_vec3 place, ui_colour colour) {
    const ui_canvas *canvas = &window.ui.canvas;
    aim_vec3 at = to_screen(&shown.camera, place);
    for (long y = lround(at.y) - 2; y <= lround(at.y) + 2; y++)
        for (long x = lround(at.x) - 2; x <= lround(at.x) + 2; x++)
            if (canvas->pixels[y * canvas->width + x] == colour.rgb) return true;
    return false;
}

TEST(locked_lob_shows_a_circle_for_each_shell_and_no_laser) {
    play_session *session =
        show_script("function P:attack(gun) gun:lock(2):fire(2) end\n"
                    "function P:aim(shot) shot:at({ 0, 100 * shot.pellet - 100 }) end",
                    "mortar");
    play(session, 1);
    redraw();
    assert_true(is_drawn_at(xy(-40, 0), DANGER) && is_drawn_at(xy(-40, 100), DANGER));
    assert_false(is_drawn_at(xy(150, 0), DANGER));
}

TEST(shell_that_a_script_arms_has_a_circle_of_the_players_size_until_it_lands) {
    play_session *session =
        show_script("function P:arm(w) w.flight_time, w.gravity = 2, { 0, 0, -100 } end\n"
                    "function P:attack(gun) gun:lock(1):fire():wait(9) end\n"
                    "function P:aim(shot) shot:at({ 0, -150 }) end",
                    "blaster");
    const aim_vec3 rim = {-PLAYER_RADIUS, -150, 0};
    play(session, 1);
    redraw();
    assert_true(is_drawn_at(rim, DANGER));
    const ui_canvas *canvas = &window.ui.canvas;
    aim_vec3 at = to_screen(&shown.camera, rim);
    long pixel = (long)at.y * canvas->width + (long)at.x;
    play(session, 1.5);
    redraw();
    uint32_t in_flight = canvas->pixels[pixel];
    assert_true(session->game->projectiles.at[0].flying);
    play(session, 3);
    redraw();
    assert_int_not_equal(canvas->pixels[pixel], in_flight);
}

TEST(beam_is_drawn_up_to_the_body_that_it_touches_while_it_is_on) {
    play_session *session = show_script("function P:attack(gun) gun:beam(1):wait(9) end", "laser");
    play(session, 1);
    redraw();
    assert_true(is_drawn_at(xy(150, 0), emblem_colour(0)));
    assert_false(is_drawn_at(xy(-150, 0), emblem_colour(0)));
    assert_string_equal(outcome_text(session_shot(session), false).text, "The beam is on");
    play(session, 1);
    redraw();
    assert_false(is_drawn_at(xy(150, 0), emblem_colour(0)));
    assert_string_equal(outcome_text(session_shot(session), false).text,
                        "The beam burnt for 0.1 damage");
    assert_string_equal(damage_text(session_score(session, 0)).text, "0.1 dmg");
}

TEST(last_shot_is_explained_on_a_720p_screen_under_five_params_with_long_docs) {
    play_session *session =
        show_script("P.params, P.presets = {}, { hard = {} }\n"
                    "for i = 1, 5 do P.params['p' .. i] = { 1, doc = ('word '):rep(20) } end\n"
                    "function P:aim(shot) shot:lead():rotate(1):split(0.1, 2, 'bit') end",
                    "blaster");
    play(session, 0.7);
    redraw();
    ui_rect last = widget("stage split"), view = shown.panel.view;
    assert_true(last.y + last.h <= view.y + view.h);
    assert_contains(outcome_text(session_shot(session), false).text, "Split");
}

TEST(self_has_short_numbers_and_its_words_whole) {
    assert_string_equal(
        self_text(
            "{a1 = 0.33333333333333, n = 1234567, s = \"\\\"1.23456\", v = (-512.75, 2.5e-07)}")
            .text,
        "self = {a1 = 0.333, n = 1234567, s = \"\\\"1.23456\", v = (-513, 2.5e-07)}");
}

TEST(whole_drag_is_undone_by_the_button_or_by_ctrl_z) {
    play_session *session = show_script("function P:aim(shot) shot:lead() end", "blaster");
    press(SDLK_l);
    drag(to_screen(&shown.camera, xy(-200, 100)), to_screen(&shown.camera, xy(-100, 150)));
    drag(centre_of(widget("turret 1")), to_screen(&shown.camera, xy(100, -100)));
    assert_near(session->game->scene.turrets[0].position.x, 100, 2);
    click_on("Undo");
    assert_vec_near(session->game->scene.turrets[0].position, xy(300, 0), 0);
    assert_int_equal(session->game->scene.field.wall_count, 1);
    send_event(key_event(SDLK_z, KMOD_LCTRL));
    assert_int_equal(session->game->scene.field.wall_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(gamepad_moves_aims_shoots_plays_the_second_player_pauses_and_can_be_unplugged),
        SCRATCH_TEST(dropped_script_gets_a_turret),
        SCRATCH_TEST(dropped_recording_is_handed_over_and_not_read_as_a_trace),
        SCRATCH_TEST(turrets_are_picked_carried_added_and_removed_on_a_high_dpi_screen),
        SCRATCH_TEST(clicked_shot_is_explained_and_the_game_waits),
        SCRATCH_TEST(menus_change_the_weapon_and_the_behaviour),
        SCRATCH_TEST(turrets_page_closes_with_its_button),
        SCRATCH_TEST(error_is_on_screen_until_it_is_mended),
        SCRATCH_TEST(warning_is_on_screen_in_its_own_colour_until_it_is_mended),
        SCRATCH_TEST(laser_is_dashed_in_the_turrets_colour_and_its_lock_is_solid_red),
        SCRATCH_TEST(every_scene_and_a_wild_aim_are_drawn_at_any_size),
        SCRATCH_TEST(mark_of_a_held_shot_is_drawn_for_the_selected_turret_only),
        SCRATCH_TEST(labels_of_crowded_turrets_and_of_stages_that_share_a_point_do_not_overlap),
        SCRATCH_TEST(no_two_turrets_have_one_colour),
        SCRATCH_TEST(error_card_leaves_the_player_in_view),
        SCRATCH_TEST(hit_chart_is_half_full_after_six_seconds),
        SCRATCH_TEST(every_command_has_a_key_of_its_own_that_does_not_move_on_any_layout),
        SCRATCH_TEST(shapes_cover_the_area_that_geometry_gives),
        SCRATCH_TEST(slider_is_dragged_reset_and_written_with_the_mouse),
        SCRATCH_TEST(close_button_asks_about_a_slider_and_a_signal_saves_it),
        SCRATCH_TEST(digits_switch_overlays_and_ctrl_s_writes_without_moving_the_player),
        SCRATCH_TEST(long_word_is_wrapped_whole_unless_the_lines_are_limited),
        SCRATCH_TEST(screensaver_is_left_on_and_windows_is_asked_not_to_stretch_the_picture),
        SCRATCH_TEST(locked_lob_shows_a_circle_for_each_shell_and_no_laser),
        SCRATCH_TEST(shell_that_a_script_arms_has_a_circle_of_the_players_size_until_it_lands),
        SCRATCH_TEST(beam_is_drawn_up_to_the_body_that_it_touches_while_it_is_on),
        SCRATCH_TEST(last_shot_is_explained_on_a_720p_screen_under_five_params_with_long_docs),
        SCRATCH_TEST(self_has_short_numbers_and_its_words_whole),
        SCRATCH_TEST(whole_drag_is_undone_by_the_button_or_by_ctrl_z),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
