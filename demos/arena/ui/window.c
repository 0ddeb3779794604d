/* The window and the arena's one main loop, which runs either screen: play, or a replay. The window
 * takes SDL's events, and asks the question that comes before unsaved work would be lost. */
#include "ui/ui.h"

#include <stdlib.h>
#include <string.h>

#include "ui/stops.h"

/* The layout is made for WIDTH by HEIGHT. It grows with the window, but shrinks only as far as
 * LEAST_SCALE, below which the small text could not be read. */
enum { WIDTH = 1280, HEIGHT = 720, LEAST_WIDTH = 640, LEAST_HEIGHT = 400 };
#define LEAST_SCALE 0.88

#define QUESTION_WIDTH 520.

/* ---- Opening and sizing ---- */

static SDL_Window *create_window(bool unseen) {
    SDL_Rect display = {0, 0, WIDTH, HEIGHT};
    if (!unseen) SDL_GetDisplayUsableBounds(0, &display);
    /* X11 does not scale windows itself, so a 4K display gets a window of twice the size. */
    int multiple = SDL_max(SDL_min(display.w / 1920, display.h / 1000), 1);
    return SDL_CreateWindow("aimkit arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            SDL_min(WIDTH * multiple, display.w),
                            SDL_min(HEIGHT * multiple, display.h),
                            SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

bool window_open(ui_window *window, message_text *why) {
    memset(window, 0, sizeof *window);
    window->ui.mouse = xy(-1, -1);
    /* The designer comes back from the editor with a click, and that click should count. */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    /* Otherwise Windows stretches the picture on a scaled display. SDL before 2.24 ignores this. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(why, "cannot open a window: %s", SDL_GetError());
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* The keyboard is enough if this fails. */

    const char *driver = SDL_GetCurrentVideoDriver();
    window->unseen = strcmp(driver, "dummy") == 0 || strcmp(driver, "offscreen") == 0;
    window->window = create_window(window->unseen);
    if (!window->window) return fail(why, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->window, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_StopTextInput(); /* An input method would otherwise swallow keys that are held down. */
    if (!window->unseen) {
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
        if (!window->renderer) window->renderer = SDL_CreateRenderer(window->window, -1, 0);
        if (!window->renderer) return fail(why, "cannot draw in the window: %s", SDL_GetError());
    }
    return fonts_open(&window->ui, why);
}

void window_close(ui_window *window) {
    fonts_close(&window->ui);
    canvas_free(&window->ui.canvas);
    if (window->renderer) SDL_DestroyRenderer(window->renderer);
    if (window->window) SDL_DestroyWindow(window->window);
    SDL_Quit();
}

bool window_resize(ui_window *window, int width, int height, double density) {
    double fit = fmin((double)width / WIDTH, (double)height / HEIGHT);
    window->density = density;
    return canvas_resize(&window->ui.canvas, width, height, fmax(fit, LEAST_SCALE * density));
}

/* Sizes the canvas, and the texture that shows it, to the window, pixel for pixel. */
static bool follow_size(ui_window *window, message_text *why) {
    const ui_canvas *canvas = &window->ui.canvas;
    int units_wide, width, height;
    SDL_GetWindowSize(window->window, &units_wide, &height);
    width = units_wide;
    if (window->renderer) SDL_GetRendererOutputSize(window->renderer, &width, &height);
    width = SDL_max(width, 1);
    height = SDL_max(height, 1);
    if (window->renderer && (width != canvas->width || height != canvas->height)) {
        if (window->texture) SDL_DestroyTexture(window->texture);
        window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, width, height);
        if (!window->texture) return fail(why, "cannot draw in the window: %s", SDL_GetError());
    }
    return window_resize(window, width, height, (double)width / SDL_max(units_wide, 1)) ||
           fail(why, "out of memory for a window of %dx%d", width, height);
}

/* ---- The question before unsaved work is lost ---- */

static const struct {
    SDL_Keycode key;
    const char *label; /* The screen's question gives the label for saving. */
    button_tone tone;
} ANSWERS[] = {
    [ANSWER_SAVE] = {SDLK_RETURN, NULL, TONE_PRIMARY},
    [ANSWER_DISCARD] = {SDLK_DELETE, "Discard (Del)", TONE_PLAIN},
    [ANSWER_STAY] = {SDLK_ESCAPE, "Go back (Esc)", TONE_PLAIN},
};

static bool is_asking(const ui_screen *screen) {
    return screen->leaving->reason != STAYING;
}

/* If a save fails, the screen complains and its question stands. The card then gives that
 * complaint, since the notice itself is behind the card. */
static void give_answer(ui_window *window, const ui_screen *screen, ui_answer answer) {
    screen->answer(screen->self, answer);
    bool failed = answer == ANSWER_SAVE && is_asking(screen) && screen->notices->is_complaint;
    window->save_failure = failed ? screen->notices->latest : (message_text){""};
}

static void answer_with_key(ui_window *window, const ui_screen *screen, SDL_Keycode key) {
    for (int i = 0; i < COUNT(ANSWERS); i++)
        if (ANSWERS[i].key == (key == SDLK_KP_ENTER ? SDLK_RETURN : key))
            give_answer(window, screen, (ui_answer)i);
}

static void draw_question(ui_window *window, const ui_screen *screen) {
    ui_state *ui = &window->ui;
    ui_question question = screen->question(screen->self);
    if (window->save_failure.text[0]) question.text = window->save_failure;
    ui_rect all = canvas_bounds(&ui->canvas);
    double words = wrapped_height(ui, QUESTION_WIDTH - 40, TEXT_BODY, 12, question.text.text);
    ui_rect card = rect_around(centre_of(all), QUESTION_WIDTH / 2, (fmax(words, 54) + 114) / 2);
    ui->asleep = false;
    draw_box(&ui->canvas, all, 0, fade(BACKDROP, 0.6));
    draw_framed_box(&ui->canvas, card, 10, PANEL, WALL_EDGE);
    card = inset(card, 20, 16);
    ui_rect row = inset(cut_bottom(&card, 32), -4, 0);
    draw_text(ui, cut_top(&card, 34), TEXT_LARGE, LEFT, INK, question.title);
    draw_wrapped(ui, &card, TEXT_BODY, 12, SOFT, question.text.text);
    double width = row.w / COUNT(ANSWERS);
    for (int i = 0; i < COUNT(ANSWERS); i++) {
        const char *label = i == ANSWER_SAVE ? question.save_label : ANSWERS[i].label;
        ui_rect place = inset(cut_left(&row, width), 4, 0);
        if (ui_button(ui, place, ANSWERS[i].tone, label)) give_answer(window, screen, (ui_answer)i);
    }
}

/* ---- Events ---- */

static void press_key(ui_window *window, const ui_screen *screen, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    bool with_ctrl = key.mod & (KMOD_CTRL | KMOD_GUI | KMOD_ALT);
    if (with_ctrl && keys_shortcut(key) == SDLK_q) {
        screen->quit(screen->self);
    } else if (is_asking(screen)) {
        SDL_Keycode ctrl_key = keys_shortcut(key) == SDLK_s ? SDLK_RETURN : SDLK_UNKNOWN;
        if (!event->repeat) answer_with_key(window, screen, with_ctrl ? ctrl_key : key.sym);
    } else if (key.sym == SDLK_F11 && !event->repeat) {
        window->fullscreen = !window->fullscreen;
        SDL_SetWindowFullscreen(window->window,
                                window->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    } else {
        if (!with_ctrl)
            window->ui.keys_down[key.scancode] = window->ui.keys_struck[key.scancode] = true;
        keys_press(screen, event);
    }
}

static void press_button(ui_window *window, const ui_screen *screen, int button) {
    if (!is_asking(screen))
        keys_press_button(screen, button);
    else if (button == SDL_CONTROLLER_BUTTON_A || button == SDL_CONTROLLER_BUTTON_B)
        give_answer(window, screen, button == SDL_CONTROLLER_BUTTON_A ? ANSWER_SAVE : ANSWER_STAY);
}

static void move_mouse(ui_window *window, int x, int y) {
    window->ui.mouse = ak_scale(xy(x, y), window->density / window->ui.canvas.scale);
    window->ui.mouse_moved = true;
}

static void click(ui_window *window, const SDL_MouseButtonEvent *event) {
    ui_state *ui = &window->ui;
    bool right = event->button == SDL_BUTTON_RIGHT;
    if (!right && event->button != SDL_BUTTON_LEFT) return;
    if (ui->down && right != ui->right_button) return; /* The other button is still down. */
    ui->right_button = right;
    move_mouse(window, event->x, event->y);
    ui->down = ui->pressed = event->state == SDL_PRESSED;
}

static void stop_at_once(ui_window *window, const ui_screen *screen) {
    window->signalled = true;
    screen->quit_at_once(screen->self);
}

void window_handle(ui_window *window, const ui_screen *screen, const SDL_Event *event) {
    if (!is_asking(screen)) window->save_failure.text[0] = '\0';
    switch (event->type) {
    case SDL_WINDOWEVENT:
        if (event->window.event != SDL_WINDOWEVENT_CLOSE) break;
        window->closing = true;
        screen->quit(screen->self);
        break;
    case SDL_QUIT: /* SDL sends this after the close button, and also alone at a logoff. */
        if (!window->closing) stop_at_once(window, screen);
        window->closing = false;
        break;
    case SDL_KEYDOWN:
        press_key(window, screen, &event->key);
        break;
    case SDL_KEYUP:
        window->ui.keys_down[event->key.keysym.scancode] = false;
        break;
    case SDL_MOUSEMOTION:
        move_mouse(window, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        click(window, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        window->ui.wheel += event->wheel.y;
        break;
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameControllerOpen(event->cdevice.which) && screen->gamepad_hint)
            notify(screen->notices, "%s", screen->gamepad_hint);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        press_button(window, screen, event->cbutton.button);
        break;
    case SDL_DROPFILE:
        if (!screen->drop(screen->self, event->drop.file)) window->handing_over = true;
        SDL_free(event->drop.file);
        break;
    default:
        break;
    }
}

void window_poll(ui_window *window, const ui_screen *screen) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        window_handle(window, screen, &event);
        /* However slow the frame, the widgets must see a press or a release before later events. */
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) return;
    }
}

/* ---- The main loop ---- */

void window_draw(ui_window *window, const ui_screen *screen) {
    ui_state *ui = &window->ui;
    ui_limit(ui, canvas_bounds(&ui->canvas));
    ui->asleep = is_asking(screen);
    ui->named_count = 0;
    screen->draw(screen->self);
    if (is_asking(screen)) draw_question(window, screen);

    ui->pressed = ui->mouse_moved = false;
    ui->wheel = 0;
    memset(ui->keys_struck, 0, sizeof ui->keys_struck);
    if (!ui->down) ui->dragged[0] = '\0';
}

static void write_widgets(FILE *out, const void *user) {
    const ui_window *window = user;
    double scale = window->ui.canvas.scale / window->density;
    for (int i = 0; i < window->ui.named_count; i++) {
        ui_rect place = window->ui.named[i].place;
        fprintf(out, "%.1f %.1f %.1f %.1f %s\n", place.x * scale, place.y * scale, place.w * scale,
                place.h * scale, printable(window->ui.named[i].name).text);
    }
}

/* A list's first line has four numbers with one decimal each, and then a name. */
static bool is_widget_list(file_bytes start) {
    int end = 0;
    (void)sscanf(start.data,
                 "%*[-0-9].%*1[0-9] %*[-0-9].%*1[0-9] %*[-0-9].%*1[0-9] %*[-0-9].%*1[0-9]%*1[ ]%n",
                 &end);
    return end > 0;
}

/* If AIMKIT_WIDGETS names a file, keeps the place and name of each widget on screen listed there. A
 * program that drives the window can then wait for a widget, and click it by name. */
static bool list_widgets(ui_window *window, message_text *why) {
    const char *path = getenv("AIMKIT_WIDGETS");
    if (!path || !*path) return true;
    uint64_t hash = (uint64_t)window->ui.canvas.width;
    const unsigned char *bytes = (const unsigned char *)window->ui.named;
    for (size_t i = 0; i < (size_t)window->ui.named_count * sizeof(named_widget); i++)
        hash = hash * 31 + bytes[i];
    if (hash == window->listed_widgets) return true;
    window->listed_widgets = hash;
    static const output_kind kind = {"the arena's list of widgets", is_widget_list};
    return output_write(path, &kind, write_widgets, window, why);
}

static void show(ui_window *window) {
    if (!window->renderer) return;
    SDL_UpdateTexture(window->texture, NULL, window->ui.canvas.pixels, window->ui.canvas.width * 4);
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}

double real_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* Counted frames each last exactly one step, so that such a run is the same on every machine. If
 * nobody can see the window they do not wait, and only the last of them is drawn. */
bool window_run(ui_window *window, const ui_screen *screen, long frames, message_text *why) {
    bool counted = frames > 0, hurried = counted && window->unseen;
    double shortest = hurried ? 0 : counted || window->unseen ? STEP : screen->shortest_frame;
    double last = real_seconds();
    window->handing_over = false;
    for (long frame = 1; !screen->leaving->has_quit && !window->handing_over; frame++) {
        double early = last + shortest - real_seconds();
        if (early > 0) SDL_Delay((Uint32)(early * 1000));
        double seconds = real_seconds() - last;
        last += seconds;

        if (stop_is_wanted()) stop_at_once(window, screen);
        if (!follow_size(window, why)) return false;
        window_poll(window, screen);
        screen->advance(screen->self, counted ? STEP : seconds, counted);
        if (!hurried || frame == frames) window_draw(window, screen);
        show(window);
        if (!list_widgets(window, why)) return false;
        if (frame == frames) break;
    }
    return true;
}

/* ---- Screenshots ---- */

/* A BMP's header leaves four bytes to the program that writes it, and readers ignore them. */
#define BMP_MARK "aimk"
enum { BMP_MARK_AT = 6, BMP_MARK_SIZE = 4 };

static bool is_screenshot(file_bytes start) {
    return start.size >= BMP_MARK_AT + BMP_MARK_SIZE && memcmp(start.data, "BM", 2) == 0 &&
           memcmp(start.data + BMP_MARK_AT, BMP_MARK, BMP_MARK_SIZE) == 0;
}

const output_kind SCREENSHOT = {"a screenshot of the arena", is_screenshot};

static file_bytes encode_bmp(const ui_canvas *canvas) {
    enum { HEADER_ROOM = 1024 };
    int pitch = canvas->width * 4, capacity = pitch * canvas->height + HEADER_ROOM;
    file_bytes picture = {.data = malloc((size_t)capacity)};
    SDL_RWops *memory = picture.data ? SDL_RWFromMem(picture.data, capacity) : NULL;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        canvas->pixels, canvas->width, canvas->height, 32, pitch, SDL_PIXELFORMAT_RGB888);
    if (memory && surface && SDL_SaveBMP_RW(surface, memory, 0) == 0)
        picture.size = (size_t)SDL_RWtell(memory);
    if (picture.size > 0) memcpy(picture.data + BMP_MARK_AT, BMP_MARK, BMP_MARK_SIZE);
    if (memory) SDL_RWclose(memory);
    SDL_FreeSurface(surface);
    return picture;
}

static void write_picture(FILE *out, const void *user) {
    const file_bytes *picture = user;
    fwrite(picture->data, 1, picture->size, out);
}

bool window_screenshot(const ui_window *window, const char *path, message_text *why) {
    file_bytes picture = encode_bmp(&window->ui.canvas);
    bool written = picture.size > 0 ? output_write(path, &SCREENSHOT, write_picture, &picture, why)
                                    : fail(why, "cannot write %s: out of memory", path);
    bytes_free(&picture);
    return written;
}
