/* A timeline of what the selected turret has done and is about to do, and its `self`. */
#include "attack_card.h"

#include <string.h>

#define ROW 17.
#define PAST (TIMELINE_STEPS * STEP)
#define FUTURE 2. /* Seconds. */
enum { SELF_LINES = 6 };
enum { MOST_STEPS = 1025 }; /* An attack's, and the weapon's interval. */

typedef struct Strip {
    Canvas *canvas;
    Rect box;
    double now;
    Colour colour;
} Strip;

static double strip_x(const Strip *strip, double time) {
    return strip->box.x + strip->box.w * clamp((time - strip->now + PAST) / (PAST + FUTURE), 0, 1);
}

/* Height tells the phases apart as well as colour does. */
static void draw_phase(const Strip *strip, aim_phase phase, double start, double end) {
    const double heights[] = {[AIM_WAITING] = 2, [AIM_TRACKING] = 8, [AIM_LOCKED] = 16};
    const Colour colours[] = {
        [AIM_WAITING] = WALL_EDGE, [AIM_TRACKING] = strip->colour, [AIM_LOCKED] = DANGER};
    double left = strip_x(strip, start), width = strip_x(strip, end) - left;
    Rect bar = {left, centre_of(strip->box).y - heights[phase] / 2, width, heights[phase]};
    if (width > 0 && phase != AIM_IDLE)
        draw_box(strip->canvas, bar, 0, fade(colours[phase], end > strip->now ? 0.45 : 1));
}

static void draw_tick(const Strip *strip, double time, Colour colour) {
    draw_box(strip->canvas, (Rect){strip_x(strip, time) - 1, strip->box.y + 4, 2, strip->box.h - 8},
             0, colour);
}

static void draw_past(const Strip *strip, const Timeline *timeline, long step) {
    long first = step < TIMELINE_STEPS ? 0 : step - TIMELINE_STEPS + 1;
    for (long start = first, end = first; start <= step; start = end) {
        uint8_t phase = timeline->phases[start % TIMELINE_STEPS];
        while (end <= step && timeline->phases[end % TIMELINE_STEPS] == phase) end++;
        draw_phase(strip, (aim_phase)phase, (double)start * STEP,
                   fmin((double)end * STEP, strip->now));
    }
    const Volley *volley;
    for (int age = 0; (volley = timeline_volley(timeline, age)); age++) {
        if (volley->time < strip->now - PAST) break;
        Vec at = xy(strip_x(strip, volley->time), centre_of(strip->box).y);
        if (volley->fired > 0) draw_tick(strip, volley->time, INK);
        if (volley->held > 0) draw_ring(strip->canvas, at, 4, 1.6, CAUTION);
    }
}

static void draw_future(const Strip *strip, aim_world *world, aim_shooter shooter) {
    const aim_phase phases[] = {[AIM_STEP_FIRE] = AIM_LOCKED, /* Its wind-up. */
                                [AIM_STEP_WAIT] = AIM_WAITING,
                                [AIM_STEP_TRACK] = AIM_TRACKING,
                                [AIM_STEP_LOCK] = AIM_LOCKED};
    aim_step steps[MOST_STEPS];
    int count = aim_shooter_steps(world, shooter, steps, MOST_STEPS);
    for (const aim_step *step = steps; step < steps + count && step < steps + MOST_STEPS; step++) {
        if (step->end <= strip->now + STEP / 2) continue;
        draw_phase(strip, phases[step->kind], fmax(step->start, strip->now), step->end);
        if (step->kind == AIM_STEP_FIRE && step->end < strip->now + FUTURE)
            draw_tick(strip, step->end, fade(INK, 0.45));
    }
}

static Path phase_text(const aim_action *action) {
    static const char *const names[] = {
        [AIM_WAITING] = "waiting", [AIM_TRACKING] = "tracking", [AIM_LOCKED] = "locked"};
    if (action->phase == AIM_IDLE) return path_of("no target");
    if (action->next_in >= AIM_HUGE) return path_of("%s", names[action->phase]);
    return path_of("%s; %s in %.1f s", names[action->phase], *action->tag ? action->tag : "fires",
                   action->next_in);
}

static void volley_rows(Ui *ui, Rect *room, const Timeline *timeline, double now) {
    const Volley *fired, *held = &timeline->last_held;
    for (int age = 0; (fired = timeline_volley(timeline, age)) && fired->fired == 0;) age++;
    Rect row = cut_top(room, ROW);
    if (fired)
        ui_label(ui, row, TEXT_SMALL, LEFT, SOFT, "Fired %d%s%s, %.1f s ago", fired->fired,
                 *fired->tag ? " " : "", fired->tag, now - fired->time);
    if (held->held > 0)
        ui_label(ui, cut_top(room, ROW), TEXT_SMALL, LEFT, CAUTION, "Held %d, %.1f s ago: %s",
                 held->held, now - held->time, *held->reason ? held->reason : "no reason given");
}

static void self_rows(Ui *ui, Rect *room, aim_world *world, aim_shooter shooter) {
    Message self = {"self = "};
    size_t used = strlen(self.text);
    aim_shooter_self_text(world, shooter, self.text + used, sizeof self.text - used);
    cut_top(room, text_wrap(ui->text, *room, TEXT_SMALL, SELF_LINES, FAINT, self.text));
}

void attack_card(App *app, Rect *room) {
    Ui *ui = &app->ui;
    const Game *game = app->studio->game;
    const Turret *turret = &game->turrets[studio_selection(app->studio)];
    Rect heading = cut_top(room, 28), box = cut_top(room, 30);
    ui_heading(ui, heading, "Attack");
    cut_top(&heading, 5);
    cut_left(&heading, 60);
    text_draw(ui->text, heading, TEXT_SMALL, RIGHT, SOFT, phase_text(&turret->action).text);

    Strip strip = {&ui->canvas, inset(box, 6, 0), game_time(game), turret_colour(turret->id)};
    draw_box(&ui->canvas, box, 6, WELL);
    draw_past(&strip, &turret->timeline, game->step);
    draw_future(&strip, game->world, turret->shooter);
    draw_box(&ui->canvas, (Rect){strip_x(&strip, strip.now), box.y, 1, box.h}, 0, ACCENT);
    cut_top(room, 3);
    volley_rows(ui, room, &turret->timeline, strip.now);
    self_rows(ui, room, game->world, turret->shooter);
    cut_top(room, 6);
}
