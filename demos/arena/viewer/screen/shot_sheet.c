/* Says what came of a shot, why it went there, and what its shooter had in mind. */
#include "shot_sheet.h"

#include "prose.h"
#include "viewer/shots.h"
#include "viewer/wording.h"

#define ROW 19.
#define PROFILE_HEIGHT 84.
enum { PROFILE_STEPS = 24 };

static Path outcome_text(const fight_shot *shot) {
    if (!shot->shot.fire)
        return path_of("Held its fire%s%s", shot->reason[0] ? ": " : "", shot->reason);
    if (shot->outcome == AIM_HIT) return path_of("Hit");
    if (shot->outcome == AIM_VOID)
        return path_of(shot->ended == AIM_HUGE ? "Not decided yet" : "Not counted");
    return shot->gap > 0 && shot->gap < AIM_HUGE ? path_of("Missed by %.1f radii", shot->gap)
                                                 : path_of("Missed");
}

static void sheet_heading(Viewer *viewer, Rect heading) {
    Ui *ui = &viewer->app.ui;
    Review *review = &viewer->review;
    ui_heading(ui, heading,
               review->pick.take == AS_PLAYED
                   ? path_of("Shot %u", (unsigned)review->pick.shot + 1).text
                   : "A shot as now");
    cut_top(&heading, 6);
    if (ui_button(ui, cut_right(&heading, 24), TONE_QUIET, "×")) review->pick.shot = NOWHERE;
    for (int direction = 1; direction >= -1; direction -= 2) {
        cut_right(&heading, 4);
        if (ui_button(ui, cut_right(&heading, 24), TONE_PLAIN, direction > 0 ? "›" : "‹"))
            review_pick_next(review, direction);
    }
}

static void outcome_rows(Viewer *viewer, Rect *room, const fight_shot *shot) {
    Ui *ui = &viewer->app.ui;
    const Review *review = &viewer->review;
    Path pellet = shot->pellet > 1 ? path_of(", pellet %d", shot->pellet) : (Path){""};
    prose_add(ui, room, TEXT_SMALL, FAINT, "%s · shooter %u at target %u · %s%svolley %d%s",
              clock_text(shot->time, 2).text, (unsigned)shot->shooter + 1,
              (unsigned)shot->target + 1, shot->shot.tag, shot->shot.tag[0] ? " " : "",
              shot->shot.index, pellet.text);
    prose_add(ui, room, TEXT_BOLD, INK, "%s", outcome_text(shot).text);

    bool played = review->pick.take == AS_PLAYED;
    if (played && takes_reached(&review->takes) <= shot->time) return;
    const fight_shot *other = shots_counterpart(
        takes_shots(&review->takes, played ? takes_now(&review->takes) : AS_PLAYED), shot);
    Path fate = other ? outcome_text(other) : path_of("No shot at this moment");
    if (other && played && other->played == review->pick.shot) fate = path_of("The same shot");
    prose_add(ui, room, TEXT_SMALL, played ? ACCENT : SOFT, "%s: %s", played ? "Now" : "As played",
              fate.text);
}

static void stage_row(Viewer *viewer, Rect row, const fight_shot *shot, int index) {
    Ui *ui = &viewer->app.ui;
    const aim_stage *stage = &viewer->account.why.stages[index];
    double radius = viewer->review.fight->cast.targets.items[shot->target].def.radius;
    double moved = index > 0 ? ak_distance(stage->point, stage[-1].point) / radius : 0;
    if (moved >= 0.05)
        ui_label(ui, row, TEXT_SMALL, RIGHT, SOFT, "moved the aim %.1f radii", moved);
    else
        text_draw(ui->text, row, TEXT_SMALL, RIGHT, SOFT,
                  index ? "kept the aim" : "where it was seen");
    Path amount = stage->amount != 0 ? path_of(" %.3g", stage->amount) : (Path){""};
    ui_label(ui, row, TEXT_CODE, LEFT, behaviour_colour(shot->behaviour), "%s%s", stage->verb,
             amount.text);
}

static void reason_rows(Viewer *viewer, Rect *room, const fight_shot *shot) {
    static const char *const lacks[] = {
        [ACCOUNT_PENDING] = "Replaying up to this shot, for its reasons…",
        [ACCOUNT_KNOWN] = NULL,
        [ACCOUNT_DIFFERS] = "The recorded scripts do not give this shot again to the bit, so its "
                            "reasons are not known.",
        [ACCOUNT_NO_STAGES] = "Its stages were not kept: the same call aimed or held other shots."};
    Ui *ui = &viewer->app.ui;
    const Account *account = &viewer->account;
    if (lacks[account->state])
        prose_add(ui, room, TEXT_SMALL, account->state == ACCOUNT_DIFFERS ? CAUTION : FAINT, "%s",
                  lacks[account->state]);
    for (int i = 0; i < account->why.count; i++) stage_row(viewer, cut_top(room, ROW), shot, i);
    if (account->status != AIM_OK)
        prose_add(ui, room, TEXT_SMALL, CAUTION, "%s", aim_status_text(account->status));
    if (!account->self) return;
    cut_top(room, 4);
    Path self = path_of("self = %s", account->self);
    Rect box =
        cut_top(room, prose_draw(ui, inset(*room, 8, 0), TEXT_CODE, fade(INK, 0), self.text) + 10);
    draw_box(&ui->canvas, box, 5, WELL);
    prose_draw(ui, inset(box, 8, 5), TEXT_CODE, SOFT, self.text);
}

/* x is how far it is from the muzzle across the ground, and y how far above it. */
static Vec in_profile(const Ground *above, const fight_shot *shot, aim_vec3 at) {
    Vec place = ground_place(above, ak_sub(at, shot->shot.origin));
    return xy(length(place), place.z);
}

/* The flight from the side, with its target as it stood at the end. */
typedef struct Profile {
    Vec path[PROFILE_STEPS + 1];
    Vec body, half; /* The target's centre, and from there to its top right. */
    Extent box;     /* Round the path. */
} Profile;

static Profile profile_of(const Fight *fight, const fight_shot *shot) {
    const aim_target_def *def = &fight->cast.targets.items[shot->target].def;
    Ground above = ground_from_above(fight->world.up);
    Course course = course_of(fight, shot);
    double end = fmin(course.end, fight->cast.time);
    aim_vec3 target = shot->shot.point;
    trail_at(&fight->target_trails.items[shot->target], end, &target);
    Profile profile = {.body = in_profile(&above, shot, target),
                       .half = xy(def->radius, fmax(def->height / 2, def->radius))};
    extent_add(&profile.box, profile.path[0]);
    for (int i = 1; i <= PROFILE_STEPS; i++) {
        double time = shot->launch + (end - shot->launch) * i / PROFILE_STEPS;
        profile.path[i] = in_profile(&above, shot, course_at(&course, time));
        extent_add(&profile.box, profile.path[i]);
    }
    return profile;
}

/* To scale, and as large as fits. */
static void draw_profile(Canvas *canvas, Rect frame, Profile profile, uint32_t behaviour) {
    Extent box = profile.box;
    extent_add(&box, ak_add(profile.body, profile.half));
    extent_add(&box, ak_sub(profile.body, profile.half));
    double zoom = fmin(frame.w / (box.high.x - box.low.x), frame.h / (box.high.y - box.low.y));
    Vec middle = ak_lerp(box.low, box.high, 0.5), centre = centre_of(frame), *path = profile.path;
    for (int i = 0; i <= PROFILE_STEPS; i++)
        path[i] = ak_along(centre, xy(path[i].x - middle.x, middle.y - path[i].y), zoom);
    Vec body = ak_along(centre, xy(profile.body.x - middle.x, middle.y - profile.body.y), zoom);
    Vec half = ak_scale(profile.half, zoom);
    Rect figure = inset((Rect){body.x, body.y, 0, 0}, -fmax(half.x, 2), -fmax(half.y, 2));
    draw_box(canvas, figure, figure.w, INK);
    for (int i = 1; i <= PROFILE_STEPS; i++)
        draw_line(canvas, path[i - 1], path[i], 1.5, behaviour_colour(behaviour));
    behaviour_emblem(canvas, path[0], 4, behaviour);
}

/* A level shot at a target on its own level has none. */
static void height_profile(Viewer *viewer, Rect *room, const fight_shot *shot) {
    Ui *ui = &viewer->app.ui;
    Profile profile = profile_of(viewer->review.fight, shot);
    double radius = profile.half.x, over = profile.path[PROFILE_STEPS].y - profile.body.y;
    if (fmax(profile.box.high.y - profile.box.low.y, fabs(profile.body.y)) < radius / 4) return;
    cut_top(room, 6);
    Rect frame = cut_top(room, PROFILE_HEIGHT);
    draw_box(&ui->canvas, frame, 5, WELL);
    frame = inset(frame, 8, 5);
    ui_label(ui, cut_bottom(&frame, 16), TEXT_SMALL, LEFT, FAINT, "Ends %.1f radii %s its centre",
             fabs(over) / radius, over < 0 ? "below" : "above");
    draw_profile(&ui->canvas, frame, profile, shot->behaviour);
}

void shot_sheet(Viewer *viewer, Rect *room) {
    const fight_shot *shot = review_picked(&viewer->review);
    if (!shot) return;
    Rect heading = cut_top(room, 30);
    outcome_rows(viewer, room, shot);
    reason_rows(viewer, room, shot);
    if (shot->shot.fire && !viewer->review.fight->world.side_on) height_profile(viewer, room, shot);
    sheet_heading(viewer, heading); /* Last, since its buttons change the shot. */
    cut_top(room, 10);
}
