/* One table drives the keys, their list on screen and their list in the help. */
#include "controls.h"

#include "knobs.h"
#include "unwritten.h"
#include "view/input.h"
#include "view/keymap.h"

#define FRAME_STEP (1 / 60.)

/* `way` is -1 for the first of a pair of keys, and otherwise 1. With Shift it is ten times that. */
typedef void Action(Viewer *viewer, int way);

static void play(Viewer *viewer, int way) {
    (void)way;
    Review *review = &viewer->review;
    playhead_toggle(&review->head, review_length(review), review_is_growing(review));
}

static void skip(Viewer *viewer, int way) {
    review_seek(&viewer->review, viewer->review.head.time + way);
}

static void step(Viewer *viewer, int way) {
    playhead_pause(&viewer->review.head);
    review_seek(&viewer->review, viewer->review.head.time + way * FRAME_STEP);
}

static void next_shot(Viewer *viewer, int way) {
    review_pick_next(&viewer->review, way < 0 ? -1 : 1);
}

static void change_speed(Viewer *viewer, int way) {
    playhead_shift_gear(&viewer->review.head, way < 0 ? -1 : 1);
}

static void go_to_end(Viewer *viewer, int way) {
    review_seek(&viewer->review, way < 0 ? 0 : AIM_HUGE);
    if (way > 0) playhead_go_live(&viewer->review.head);
}

static void fit(Viewer *viewer, int way) {
    (void)way;
    lens_fit(&viewer->lens);
    viewer->strip.zoomed = false;
}

static void follow_next(Viewer *viewer, int way) {
    (void)way;
    const Review *review = &viewer->review;
    uint32_t next = viewer->lens.followed + 1;
    for (aim_vec3 at; next < review->survey.targets.count; next++)
        if (!review->survey.targets.items[next].is_body &&
            trail_at(&review->fight->target_trails.items[next], review->head.time, &at))
            break;
    viewer->lens.followed = next < review->survey.targets.count ? next : NOWHERE;
    viewer->lens.placed = true;
}

static void next_behaviour(Viewer *viewer, int way) {
    (void)way;
    Review *review = &viewer->review;
    uint32_t next = review->behaviour == NOWHERE ? NO_BEHAVIOUR + 1 : review->behaviour + 1;
    review->behaviour = next < review->fight->cast.behaviours.count ? next : NOWHERE;
    review->pick.shot = NOWHERE;
}

static void write_script(Viewer *viewer, int way) {
    (void)way;
    write_shown_file(viewer);
}

static void go_back(Viewer *viewer, int way) {
    (void)way;
    if (!review_picked(&viewer->review)) viewer->review.behaviour = NOWHERE;
    viewer->review.pick.shot = NOWHERE;
}

typedef struct Control {
    const char *key, *label;
    const char *help_key, *help;
    SDL_Keycode back, forth; /* `back` is 0 unless there is a pair. */
    bool repeats;
    Action *run;
    size_t toggled; /* If there is no action: the offset of a bool in the viewer. */
} Control;

#define TOGGLES(field) false, NULL, offsetof(Viewer, field)

static const Control CONTROLS[] = {
    {"Space", "play", "Space", "play or pause", 0, SDLK_SPACE, false, play, 0},
    {"← →", "skip", "Left Right", "skip a second, or ten with Shift", SDLK_LEFT, SDLK_RIGHT, true,
     skip, 0},
    {", .", "step", ", .", "step 1/60 s", SDLK_COMMA, SDLK_PERIOD, true, step, 0},
    {"↑ ↓", "shot", "Up Down", "the shot before or after", SDLK_UP, SDLK_DOWN, true, next_shot, 0},
    {"− +", "speed", "- +", "slower or faster", SDLK_MINUS, SDLK_PLUS, false, change_speed, 0},
    {"End", "live", "Home End", "the start, or the end and keep to it", SDLK_HOME, SDLK_END, false,
     go_to_end, 0},
    {"F", "fit", "F", "fit the map and the timeline", 0, SDLK_f, false, fit, 0},
    {"T", "follow", "T", "follow the next target", 0, SDLK_t, false, follow_next, 0},
    {"V", "side", "V", "look from the side", 0, SDLK_v, TOGGLES(lens.from_side)},
    {"M", "mirror", "M", "mirror the map", 0, SDLK_m, TOGGLES(lens.mirrored)},
    {"P", "played only", "P", "hide the shots as now", 0, SDLK_p, TOGGLES(hides_now)},
    {"Tab", "behaviour", "Tab", "the next behaviour's sliders", 0, SDLK_TAB, false, next_behaviour,
     0},
    {"Enter", "write", "Enter", "write the sliders to the script shown", 0, SDLK_RETURN, false,
     write_script, 0},
    {"Esc", NULL, "Esc", "close the shot, then the behaviour", 0, SDLK_ESCAPE, false, go_back, 0},
    {"F11", NULL, "F11", "fill the screen", 0, SDLK_F11, TOGGLES(app.fullscreen)},
};

static bool *flag_of(Viewer *viewer, const Control *control) {
    return (bool *)((char *)viewer + control->toggled);
}

static void run_control(Viewer *viewer, const Control *control, int way) {
    if (control->run)
        control->run(viewer, way);
    else
        *flag_of(viewer, control) ^= true;
}

static SDL_Keycode meant_by(SDL_Keysym key) {
    if (key.sym == SDLK_EQUALS || key.sym == SDLK_KP_PLUS) return SDLK_PLUS;
    if (key.sym == SDLK_KP_MINUS) return SDLK_MINUS;
    if (key.sym == SDLK_KP_ENTER) return SDLK_RETURN;
    return key.sym < 0x80 || key.sym & SDLK_SCANCODE_MASK ? key.sym : keymap_shortcut(key);
}

static void take_key(Viewer *viewer, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = meant_by(event->keysym);
    if (event->keysym.mod & (KMOD_CTRL | KMOD_GUI | KMOD_ALT)) {
        if (key == SDLK_q) viewer_quit(viewer);
        return;
    }
    if (viewer->asking) {
        if (!event->repeat) unwritten_press(viewer, key);
        return;
    }
    int size = event->keysym.mod & KMOD_SHIFT ? 10 : 1;
    for (const Control *control = CONTROLS; key && control < CONTROLS + COUNT(CONTROLS); control++)
        if ((key == control->back || key == control->forth) && (control->repeats || !event->repeat))
            run_control(viewer, control, key == control->back ? -size : size);
}

static void take_drop(Viewer *viewer, char *path) {
    viewer_change_recording(viewer, path);
    SDL_free(path);
}

/* SDL follows the closing of the window with SDL_QUIT. One that comes alone is from a signal. */
static void take_closing(Viewer *viewer, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE) {
        viewer->app.closing = true;
        viewer_quit(viewer);
    } else if (event->type == SDL_QUIT) {
        if (!viewer->app.closing) viewer_quit_at_once(viewer);
        viewer->app.closing = false;
    }
}

void viewer_handle(Viewer *viewer, const SDL_Event *event) {
    take_closing(viewer, event);
    if (event->type == SDL_KEYDOWN) take_key(viewer, &event->key);
    if (event->type == SDL_DROPFILE) take_drop(viewer, event->drop.file);
    if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL)
        input_handle(&viewer->app, event);
}

void controls_bar(Viewer *viewer, Rect *room) {
    Ui *ui = &viewer->app.ui;
    Rect places[COUNT(CONTROLS)];
    Flow flow = {{room->x + 14, 0, room->w - 28, 0}, 23, 13, xy(0, 0)};
    for (int i = 0; i < COUNT(CONTROLS); i++)
        if (CONTROLS[i].label)
            places[i] = flow_place(&flow, ui_key_width(ui, CONTROLS[i].key, CONTROLS[i].label));
    Rect bar = cut_bottom(room, flow.next.y + flow.row_height + 8);
    draw_box(&ui->canvas, bar, 0, BACKDROP);
    for (int i = 0; i < COUNT(CONTROLS); i++) {
        const Control *control = &CONTROLS[i];
        if (!control->label) continue;
        places[i].y += bar.y + 4;
        bool lit = control->run ? control->run == follow_next && viewer->lens.followed != NOWHERE
                                : *flag_of(viewer, control);
        if (ui_key(ui, places[i], control->key, control->label, lit))
            run_control(viewer, control, 1);
    }
}

void controls_help(FILE *out) {
    for (int i = 0; i < COUNT(CONTROLS); i++)
        fprintf(out, "  %-22s %s\n", CONTROLS[i].help_key, CONTROLS[i].help);
}
