/* The arena's devices and drawing under SDL's dummy driver: what Xvfb and xdotool cannot reach. */
#include "view/commands.h"
#include "view/controls.h"
#include "view/frame.h"
#include "view/input.h"
#include "view/keymap.h"
#include "view/window.h"

#include "scratch.h"

static Window window;
static App app;
static Message why;

static void frames(int count) {
    for (int i = 0; i < count; i++) {
        input_poll(&app);
        app_frame(&app, STEP);
    }
}

static Studio *show(Studio *studio, int width, int height, double density) {
    app_close(&app);
    assert_true(app_open(&app, studio, &why) && app_resize(&app, width, height, density));
    frames(1);
    return studio;
}

/* `at` is in the layout's points. */
static void mouse(Uint32 type, Vec at) {
    at = ak_scale(at, app.ui.canvas.scale / app.density);
    SDL_Event event = {.button = {.type = type,
                                  .button = SDL_BUTTON_LEFT,
                                  .state = type == SDL_MOUSEBUTTONDOWN,
                                  .x = (int)lround(at.x),
                                  .y = (int)lround(at.y)}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void drag(Vec from, Vec to) {
    mouse(SDL_MOUSEBUTTONDOWN, from);
    mouse(SDL_MOUSEBUTTONUP, to);
    frames(3);
}

static void click(Vec at) {
    drag(at, at);
}

static void press(SDL_Keycode key) {
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {SDL_GetScancodeFromKey(key), key}}};
    input_handle(&app, &event);
    frames(1);
}

static int pixels_in(Colour colour) {
    const Canvas *canvas = &app.ui.canvas;
    int count = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        count += canvas->pixels[i] == colour.rgb;
    return count;
}

TEST(gamepad_moves_aims_shoots_plays_the_second_player_pauses_and_can_be_unplugged) {
#if SDL_VERSION_ATLEAST(2, 0, 14)
    Studio *studio = show(open_fields(""), 640, 400, 1);
    if (input_has_gamepad()) skip(); /* A real one is plugged in, and would join in. */
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    if (device < 0) skip();
    frames(1);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    assert_true(pad && input_has_gamepad());

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -5000);
    frames(6);
    assert_vec_near(studio->game->bodies[YOU].position, xy(0, 0), 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    frames(6);
    assert_vec_near(studio->game->bodies[YOU].position, xy(0, PLAYER_SPEED / 10), 1e-6);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    frames(1);
    assert_vec_near(studio->game->bullets.at[0].aim.direction, xy(-1, 0), 1e-9);

    Vec you = studio->game->bodies[YOU].position;
    SDL_Keysym join = {.scancode = SDL_SCANCODE_J, .sym = SDLK_j};
    input_handle(&app, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = join}});
    frames(6);
    assert_vec_near(studio->game->bodies[YOU].position, you, 0);
    assert_near(studio->game->bodies[game_partner(studio->game)].position.y,
                you.y + PLAYER_SPEED / 10, 1e-6);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
    frames(1);
    assert_true(studio->paused);

    SDL_JoystickDetachVirtual(device);
    frames(1);
    assert_false(input_has_gamepad());
    Input inputs[MAX_PLAYERS];
    controls_read(&app, inputs);
    assert_vec_near(inputs[0].move, xy(0, 0), 0);
#else
    skip();
#endif
}

TEST(dropped_script_gets_a_turret) {
    Studio *studio = show(open_fields(""), 640, 400, 1);
    put_file("p.lua", POINTER(0));
    input_handle(&app, &(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("p.lua")}});
    assert_string_equal(studio->game->scene.turrets[0].script.text, "p.lua");
}

TEST(dropped_recording_is_kept_for_the_viewer_and_not_read_as_a_trace) {
    Studio *studio = show(open_fields(""), 640, 400, 1);
    input_handle(&app,
                 &(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("a.aimrec")}});
    assert_string_equal(app.dropped_recording.text, "a.aimrec");
    assert_false(studio->notice.bad);
}

TEST(turrets_are_picked_carried_added_and_removed_on_a_high_dpi_screen) {
    Studio *studio = show(open_scene("circle"), 2560, 1440, 2);
    const Scene *scene = &studio->game->scene;
    Vec home = scene->turrets[1].position;
    click(to_screen(&app.camera, home));
    assert_int_equal(studio->selected, 1);
    assert_vec_near(scene->turrets[1].position, home, 0);
    drag(to_screen(&app.camera, home), to_screen(&app.camera, xy(200, -200)));
    assert_vec_near(scene->turrets[1].position, xy(200, -200), 2);
    press(SDLK_DELETE);
    assert_int_equal(scene->turret_count, 1);
    press(SDLK_n);
    assert_vec_near(scene->turrets[1].position, xy(200, -200), 2);
}

TEST(clicked_shot_is_explained_and_the_game_waits) {
    Studio *studio = show(open_scene("circle"), 1280, 720, 1);
    play(studio, 0.8);
    frames(1);
    click(to_screen(&app.camera,
                    shot_position(shots_find(&studio->game->shots, 1), app.camera.time)));
    assert_true(studio->paused);
    assert_string_equal(studio_shot(studio)->why.stages[1].verb, "lead");
    long step = studio->game->step;
    press(SDLK_PERIOD);
    assert_int_equal(studio->game->step, step + 1);
}

TEST(menus_change_the_weapon_and_the_behaviour) {
    put_file("p.lua", POINTER(0));
    Studio *studio =
        show(open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    const TurretDef *def = &studio->game->scene.turrets[0];
    click(xy(1200, 116));
    click(xy(1200, 116 + 32 + 2 * 24));
    assert_string_equal(def->weapon.name, "rifle");
    click(xy(1040, 116));
    click(xy(1040, 300));
    int chosen = list_find(&studio->scripts, def->script.text);
    assert_between(chosen, 6, 12); /* A long list is moved up to fit the window. */
    assert_int_equal(app.menu, MENU_NONE);
}

TEST(inspector_closes_with_its_button) {
    Studio *studio =
        show(open_fields("turrets = { { at = { 9, 99 }, behaviour = 'boss' } }"), 1280, 720, 1);
    assert_int_equal(studio->selected, 0);
    click(xy(1254, 66));
    assert_int_equal(studio->selected, NOBODY);
}

TEST(error_is_on_screen_until_it_is_mended) {
    put_file("p.lua", "oops(");
    Studio *studio =
        show(open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    assert_true(pixels_in(DANGER) > 1000);
    put_file("p.lua", POINTER(40));
    play(studio, 0.4);
    frames(1);
    assert_int_equal(pixels_in(DANGER), 0);
}

TEST(warning_is_on_screen_in_its_own_colour_until_it_is_mended) {
    put_file("p.lua", "return { aim = function(_, shot) shot:lead(({}).skill) end }");
    Studio *studio =
        show(open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    assert_true(pixels_in(CAUTION) > 1000);
    assert_int_equal(pixels_in(DANGER), 0);
    put_file("p.lua", POINTER(40));
    play(studio, 0.4);
    frames(1);
    assert_int_equal(pixels_in(CAUTION), 0);
}

TEST(laser_is_dashed_in_the_turrets_colour_and_its_lock_is_solid_red) {
    put_file("p.lua", "return { attack = function(_, gun) gun:track(1):lock(1):fire() end }");
    Studio *studio =
        show(open_fields("turrets = { { at = { 400, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    const Canvas *canvas = &app.ui.canvas;
    Vec start = to_screen(&app.camera, xy(70, 0));
    int reddish[3] = {0};
    for (int phase = 0; phase < COUNT(reddish); phase++) {
        play(studio, phase == 0 ? 0.2 : 0.9);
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
    Studio *studio =
        show(open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }"), 1280, 720, 1);
    play(studio, 1);
    Vec at = to_screen(&app.camera, xy(-200, 100));
    for (int id = NOBODY; id <= 0; id++) {
        studio_select(studio, id);
        frames(1);
        uint32_t pixel = app.ui.canvas.pixels[(long)at.y * app.ui.canvas.width + (long)at.x];
        assert_int_equal(pixel == CAUTION.rgb, id == 0);
    }
}

TEST(every_scene_and_a_wild_aim_are_drawn_at_any_size) {
    static const int sizes[][2] = {{1, 1}, {90, 700}, {640, 400}, {1500, 300}};
    put_file("wild.lua", "return { aim = function(_, shot) shot:at{ 1e40, -1e40 } end }");
    Studio *studio = open_fields("turrets = { { at = { 99, 0 }, behaviour = 'wild.lua' } }");
    show(studio, 640, 400, 1);
    app.overlays[OVERLAY_VELOCITY] = true;
    for (int scene = 0; scene < studio->scenes.count; scene++) {
        play(studio, 3);
        for (int i = 0; i < COUNT(sizes); i++) {
            studio_select(studio, i % 2 ? NOBODY : 0);
            assert_true(app_resize(&app, sizes[i][0], sizes[i][1], 1));
            frames(1);
            if (sizes[i][0] >= 640) assert_true(pixels_in(ORANGE) > 10 && pixels_in(FLOOR) > 5000);
        }
        press(SDLK_TAB);
    }
}

static bool overlap(Rect a, Rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

TEST(labels_of_crowded_turrets_and_of_stages_that_share_a_point_do_not_overlap) {
    put_file("p.lua",
             "return { aim = function(_, s) s:lead():rotate(0.1):rotate(0.1):rotate(30) end }");
    Studio *studio = show(open_fields("turrets = { { at = { 0, 99 }, behaviour = 'p.lua' },"
                                      "{ at = { 55, 99 }, params = { lead = 0 } },"
                                      "{ at = { -55, 99 } } }"),
                          1280, 720, 1);
    studio_select(studio, 0);
    play(studio, 3);
    frames(1);
    int words = 0;
    for (const Rect *a = app.labels.taken; a < app.labels.taken + app.labels.count; a++) {
        if (a->w == a->h) continue; /* A turret or a stage's mark. */
        words++;
        for (const Rect *b = app.labels.taken; b < a; b++) assert_false(overlap(*a, *b));
    }
    assert_true(words >= 3 + studio_shot(studio)->why.count + 1);
}

TEST(no_two_turrets_have_one_colour) {
    for (int i = 0; i < MAX_TURRETS; i++)
        for (int other = 0; other < i; other++)
            assert_int_not_equal(turret_colour(i).rgb, turret_colour(other).rgb);
}

TEST(error_card_leaves_the_player_in_view) {
    put_file("p.lua", "\noops(\n\n");
    Studio *studio = open_fields("player = { at = { 0, -270 } },"
                                 "turrets = { { at = { 400, 280 }, behaviour = 'p.lua' } }");
    for (int height = 400; height <= 720; height += 320) {
        show(studio, height * 16 / 9, height, 1);
        Vec at = ak_scale(to_screen(&app.camera, xy(-9, -270)), app.ui.canvas.scale);
        uint32_t pixel = app.ui.canvas.pixels[(long)at.y * app.ui.canvas.width + (long)at.x];
        assert_true(pixels_in(DANGER) > 200 && (pixel & 0xFF) > 0x80);
    }
}

TEST(hit_chart_is_half_full_after_six_seconds) {
    Studio *studio = show(open_fields("turrets = { { at = { 99, 0 } } }"), 1280, 720, 1);
    studio_select(studio, NOBODY);
    play(studio, 6.5);
    frames(1);
    const Canvas *canvas = &app.ui.canvas;
    int longest = 0;
    for (int y = 330; y < canvas->height; y++) {
        int run = 0;
        for (int x = 980; x < canvas->width; x++)
            run += canvas->pixels[y * canvas->width + x] >> 16 > 0xB0;
        longest = run > longest ? run : longest;
    }
    assert_between(longest, 124, 248); /* The plot is 248 wide. */
}

/* The letter rows from the top, with the keys right of L and of M. */
static const SDL_Scancode ROWS[] = {
#define AT(name) SDL_SCANCODE_##name
    AT(Q), AT(W), AT(E), AT(R), AT(T), AT(Y), AT(U), AT(I),     AT(O),     AT(P),
    AT(A), AT(S), AT(D), AT(F), AT(G), AT(H), AT(J), AT(K),     AT(L),     AT(SEMICOLON),
    AT(Z), AT(X), AT(C), AT(V), AT(B), AT(N), AT(M), AT(COMMA), AT(PERIOD)};
static const char *legends; /* A star is a letter that is not Latin. */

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
    SDL_Keycode wanted[MAX_COMMANDS];
    SDL_Scancode places[MAX_COMMANDS];
    for (int i = 0; i < COMMAND_COUNT; i++) wanted[i] = COMMANDS[i].keycode;
    for (int layout = 0; layout < COUNT(layouts); layout++) {
        legends = layouts[layout];
        bool taken[SDL_NUM_SCANCODES] = {true, [AT(W)] = true, [AT(A)] = true, [AT(S)] = true,
                                         [AT(D)] = true};
        keymap_place(legend_at, wanted, places, COMMAND_COUNT);
        for (int i = 0; i < COMMAND_COUNT; i++) {
            assert_false(taken[places[i]]);
            taken[places[i]] = true;
            if (layout == 0 || (wanted[i] == SDLK_m && strchr(legends, 'm')))
                assert_int_equal(legend_at(places[i]), wanted[i]);
        }
    }
}

TEST(shapes_cover_the_area_that_geometry_gives) {
    Canvas canvas = {0};
    const double areas[] = {PI * 10 * 10, 2 * PI * 10 * 2, 25 * 3, 2 * 10 * 10};
    for (int shape = 0; shape < COUNT(areas); shape++) {
        Colour blue = {0xFF, 1};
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

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(gamepad_moves_aims_shoots_plays_the_second_player_pauses_and_can_be_unplugged),
        SCRATCH_TEST(dropped_script_gets_a_turret),
        SCRATCH_TEST(dropped_recording_is_kept_for_the_viewer_and_not_read_as_a_trace),
        SCRATCH_TEST(turrets_are_picked_carried_added_and_removed_on_a_high_dpi_screen),
        SCRATCH_TEST(clicked_shot_is_explained_and_the_game_waits),
        SCRATCH_TEST(menus_change_the_weapon_and_the_behaviour),
        SCRATCH_TEST(inspector_closes_with_its_button),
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
    };
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    int failed = window_open(&window, &why) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    app_close(&app);
    window_close(&window);
    return failed;
}
