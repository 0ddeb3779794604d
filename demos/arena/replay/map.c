/* The map of a recording at the playhead: the targets and shooters, and the shots in
 * the air. A shot is solid as it was played, and dashed as it would be now, if that differs. */
#include "replay/replay_screen.h"

/* Sizes and distances on the map, in points. */
#define FIT_MARGIN 36.   /* Left round a level that is fitted to the map. */
#define LEAST_RADIUS 2.5 /* A target is drawn at its true size, but never smaller than this. */
#define EMBLEM_RADIUS 7.
#define FIGURE_REACH 5. /* The mouse is on a target or a shooter if it is this near. */
#define SHOT_REACH 7.   /* The mouse is on a shot if it is this near to the shot's path. */
#define STREAK 26.      /* This much of a path, just behind the shot, is bright. */
#define BEAM_WIDTH 3.
#define HOLD_RING 12.
#define LEAST_PAN 4. /* A drag that is shorter than this is a click. */

/* The map is at least this many target radii wide, even if everyone stands in one spot. */
#define LEAST_RADII 24.
#define WHEEL_ZOOM 1.2
#define OTHER_STOREY 0.25  /* How strongly a figure on another storey is drawn. */
#define WAKE_SECONDS 1.5   /* This much of a target's path shows behind it. */
#define LINGER_SECONDS 0.7 /* A shot shows for this long after its end. */

enum { WAKE_STEPS = 36, CURVE_STEPS = 48, MOST_SHOTS_DRAWN = 1500, MOST_TARGETS_NAMED = 12 };

/* ---- The camera ---- */

void map_fit(replay_screen *replay) {
    replay->camera.moved_by_hand = false;
    replay->followed = NOWHERE;
}

void map_follow(replay_screen *replay, uint32_t target) {
    replay->followed = replay->followed == target ? NOWHERE : target;
    replay->camera.moved_by_hand = true;
}

/* target_at and shooter_at give a place at the playhead. They return false if that target or
 * shooter is not in the game at that time. */
static bool target_at(const replay_screen *replay, uint32_t index, aim_vec3 *at) {
    const recorded_game *recording = replay->session.recording;
    return index < recording->target_trails.count &&
           recording->roster.targets.items[index].level == replay->level &&
           trail_at(&recording->target_trails.items[index], replay->session.head.time, at);
}

static uint32_t body_of(const replay_screen *replay, uint32_t shooter) {
    return levels_body_of(&replay->session.levels, replay->session.recording, shooter);
}

static uint32_t shooter_on(const replay_screen *replay, uint32_t target) {
    return levels_shooter_on(&replay->session.levels, replay->session.recording, target);
}

/* A shooter's own trail is of its muzzle, and only at its calls. So one that has a body is where
 * that body is, and is gone while that is. */
static bool shooter_at(const replay_screen *replay, uint32_t index, aim_vec3 *at) {
    const recorded_game *recording = replay->session.recording;
    if (index >= recording->shooter_trails.count ||
        recording->roster.shooters.items[index].level != replay->level)
        return false;
    const position_trail *trail = &recording->shooter_trails.items[index];
    uint32_t body = body_of(replay, index);
    if (body == NOWHERE) return trail_at(trail, replay->session.head.time, at);
    return replay->session.head.time <= trail->gone && target_at(replay, body, at);
}

/* A shooter's own body counts as a player only if it is ever shot at, as bots are. */
static bool is_player(const replay_screen *replay, uint32_t target) {
    const replay_session *session = &replay->session;
    return shooter_on(replay, target) == NOWHERE ||
           (target < session->scored_targets && session->played.targets[target].fired > 0);
}

/* From the side, every storey shows. */
static bool is_on_storey(const replay_screen *replay, aim_vec3 at) {
    return replay->camera.view.is_from_side || storey_holds(&replay->storey, at);
}

/* After the last target comes none. NOWHERE + 1 wraps round to the first. */
void map_follow_next(replay_screen *replay) {
    uint32_t next = replay->followed + 1, count = replay->session.recording->target_trails.count;
    for (aim_vec3 at; next < count; next++)
        if (target_at(replay, next, &at) && is_player(replay, next)) break;
    replay->followed = next < count ? next : NOWHERE;
    replay->camera.moved_by_hand = true;
}

/* The level's box as the camera sees it, with room for the targets at its edges. */
static bounding_box box_to_fit(const replay_screen *replay) {
    level_extent extent = levels_extent(&replay->session.levels, replay->level);
    view_axes above = view_from_above(replay->session.recording->world.up);
    aim_vec3 low = extent.box.low, high = extent.box.high;
    bounding_box seen = {0};
    for (int i = 0; i < 8; i++) {
        aim_vec3 corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        bounds_add(&seen, view_place(&replay->camera.view, view_to_game(&above, corner)));
    }
    double radius = extent.radius > 0 ? extent.radius : 1;
    aim_vec3 middle = ak_lerp(seen.low, seen.high, 0.5), half = ak_sub(seen.high, middle);
    half = xy(fmax(half.x + radius, LEAST_RADII * radius / 2),
              fmax(half.y + radius, LEAST_RADII * radius / 4));
    return (bounding_box){ak_sub(middle, half), ak_add(middle, half), true};
}

/* Widens the view for a picked shot that ends a little outside it. One that ends far away is left
 * to run off the map, which would otherwise shrink to nothing. */
static void fit_picked_shot(replay_screen *replay, bounding_box box) {
    const run_shot *shot = playback_picked(&replay->session);
    if (!shot || !shot->aim.fire) return;
    ui_camera *camera = &replay->camera;
    ui_rect frame = camera->frame;
    aim_vec3 end = flight_place(replay->session.recording, shot, flight_end(shot));
    aim_vec3 at = to_screen(camera, end);
    if (contains(frame, at) || !contains(inset(frame, -frame.w / 2, -frame.h / 2), at)) return;
    bounds_add(&box, view_place(&camera->view, end));
    camera_fit(camera, frame, box, FIT_MARGIN);
}

/* From the side, the camera goes up and down only as far as the level's box fills the frame. */
static void follow_target(ui_camera *camera, aim_vec3 at, bounding_box box) {
    camera->centre = at;
    if (!camera->view.is_from_side) return;
    double middle = (box.low.y + box.high.y) / 2, height = ak_dot(at, camera->view.top);
    double slack = fmax(box.high.y - middle - (camera->frame.h / 2 - FIT_MARGIN) / camera->zoom, 0);
    camera->centre =
        ak_along(at, camera->view.top, clamp(height, middle - slack, middle + slack) - height);
}

/* A side-on game has no view from above. */
static void aim_camera(replay_screen *replay, ui_rect frame) {
    const aim_world_def *world = &replay->session.recording->world;
    ui_camera *camera = &replay->camera;
    uint32_t level = recording_level_at(replay->session.recording, replay->session.head.time);
    if (level != replay->level) map_fit(replay);
    replay->level = level;
    camera->view =
        (replay->from_side || world->side_on ? view_from_side : view_from_above)(world->up);
    if (replay->mirrored) camera->view = view_mirrored(camera->view);
    bounding_box box = box_to_fit(replay);
    camera_fit(camera, frame, box, FIT_MARGIN);
    fit_picked_shot(replay, box);
    aim_vec3 at;
    if (target_at(replay, replay->followed, &at)) follow_target(camera, at, box);
}

/* The picked shot's target, or else the one that is followed, or else the first player. */
static uint32_t target_in_view(const replay_screen *replay) {
    const recorded_game *recording = replay->session.recording;
    const run_shot *picked = playback_picked(&replay->session);
    uint32_t wanted = picked ? picked->target : replay->followed, first = NOWHERE;
    for (uint32_t i = 0; i < recording->target_trails.count; i++) {
        if (recording->roster.targets.items[i].level != replay->level ||
            recording->target_trails.items[i].points.count == 0)
            continue;
        if (i == wanted) return i;
        if (first == NOWHERE || (is_player(replay, i) && !is_player(replay, first))) first = i;
    }
    return first;
}

/* A target that is out of the game keeps its storey in view. Floors mean nothing to one that flies.
 */
static void find_storey(replay_screen *replay) {
    const recorded_game *recording = replay->session.recording;
    double now = replay->session.head.time;
    const level_survey *survey = recording_survey_at(recording, now);
    replay->in_view = target_in_view(replay);
    replay->storey = (level_storey){0};
    if (!survey || replay->in_view == NOWHERE) return;
    const position_trail *trail = &recording->target_trails.items[replay->in_view];
    trail_shape shape = trail_shape_at(trail, now);
    aim_vec3 at = {0, 0, 0};
    const run_shot *picked = playback_picked(&replay->session);
    /* A target that a shot kills may be somewhere else at the very moment that the shot ends. */
    double time = picked ? fmax(fmin(now, nextafter(flight_end(picked), 0)), picked->time) : now;
    trail_at(trail, time, &at);
    replay->storey =
        survey_storey(survey, now, at, fmax(shape.radius, fmax(shape.height / 2, shape.box.z)));
    if (recording->roster.targets.items[replay->in_view].def.flies) replay->storey.middle = at;
}

/* ---- Targets and shooters ---- */

static bool is_pointed_at(const replay_screen *replay, aim_vec3 at, double radius) {
    return ui_hovers(replay->ui, replay->camera.frame) &&
           distance(replay->ui->mouse, at) < radius + FIGURE_REACH;
}

/* The wake ends where the target last teleported. */
static void draw_wake(replay_screen *replay, const position_trail *trail, aim_vec3 later) {
    double now = replay->session.head.time;
    uint32_t index = trail_index_at(trail, now);
    aim_vec3 earlier;
    for (int i = 1; i <= WAKE_STEPS; i++, later = earlier) {
        double time = now - WAKE_SECONDS * i / WAKE_STEPS;
        if (!trail_at(trail, time, &earlier)) return;
        for (; index > 0 && trail->points.items[index].time > time; index--)
            if (trail->points.items[index].teleported) return;
        draw_line(&replay->ui->canvas, to_screen(&replay->camera, earlier),
                  to_screen(&replay->camera, later), 1.5, fade(INK, 0.4 - 0.4 * i / WAKE_STEPS));
    }
}

static trail_shape shape_of(const replay_screen *replay, uint32_t target) {
    const replay_session *session = &replay->session;
    return trail_shape_at(&session->recording->target_trails.items[target], session->head.time);
}

static double target_radius(const replay_screen *replay, uint32_t target) {
    return fmax(shape_of(replay, target).radius * replay->camera.zoom, LEAST_RADIUS);
}

/* Points from the target's centre to its top, as the camera sees it. */
static double target_top(const replay_screen *replay, uint32_t target) {
    double height = shape_of(replay, target).height;
    return fmax(target_radius(replay, target),
                replay->camera.view.is_from_side ? height / 2 * replay->camera.zoom : 0);
}

/* Draws the twelve edges. The bits of a corner's number say which end of each axis it is at. */
static void draw_hull(replay_screen *replay, trail_shape shape, aim_vec3 at, ui_colour colour) {
    aim_vec3 up = view_from_above(replay->session.recording->world.up).out;
    aim_vec3 level = ak_any_across(up), ahead = ak_unit_or(shape.forward, level);
    aim_vec3 left = ak_unit_or(ak_cross(up, ahead), ak_cross(up, level));
    const aim_vec3 halves[] = {ak_scale(ahead, shape.box.x), ak_scale(left, shape.box.y),
                               ak_scale(ak_cross(ahead, left), shape.box.z)};
    aim_vec3 corners[8];
    for (int i = 0; i < COUNT(corners); i++) {
        aim_vec3 corner = at;
        for (int axis = 0; axis < COUNT(halves); axis++)
            corner = ak_along(corner, halves[axis], i >> axis & 1 ? 1 : -1);
        corners[i] = to_screen(&replay->camera, corner);
        for (int bit = 1; bit <= i; bit *= 2)
            if (i & bit) draw_line(&replay->ui->canvas, corners[i - bit], corners[i], 2, colour);
    }
    draw_disc(&replay->ui->canvas, to_screen(&replay->camera, at), LEAST_RADIUS, colour);
}

/* A target with a height is a capsule, which looks like a disc from above. */
static void draw_capsule(replay_screen *replay, trail_shape shape, aim_vec3 at, ui_colour colour) {
    ui_canvas *canvas = &replay->ui->canvas;
    aim_vec3 up = view_from_above(replay->session.recording->world.up).out;
    aim_vec3 half = ak_scale(up, fmax(shape.height / 2 - shape.radius, 0));
    aim_vec3 head = to_screen(&replay->camera, ak_add(at, half));
    aim_vec3 foot = to_screen(&replay->camera, ak_sub(at, half));
    double radius = fmax(shape.radius * replay->camera.zoom, LEAST_RADIUS);
    draw_line(canvas, head, foot, 2 * radius, colour);
    draw_disc(canvas, head, radius, colour);
    if (distance(head, foot) > 0) draw_disc(canvas, foot, radius, colour);
}

static void draw_targets(replay_screen *replay) {
    const recorded_game *recording = replay->session.recording;
    replay->hovered_target = NOWHERE;
    for (uint32_t i = 0; i < recording->target_trails.count; i++) {
        aim_vec3 at;
        if (!target_at(replay, i, &at)) continue;
        aim_vec3 centre = to_screen(&replay->camera, at);
        double radius = target_radius(replay, i);
        bool plays = is_player(replay, i), is_here = is_on_storey(replay, at);
        if (plays && is_here) draw_wake(replay, &recording->target_trails.items[i], at);
        trail_shape shape = shape_of(replay, i);
        ui_colour colour = shooter_on(replay, i) == NOWHERE ? INK : WALL_EDGE;
        (ak_is_zero(shape.box) ? draw_capsule : draw_hull)(
            replay, shape, at, fade(colour, is_here ? 1 : OTHER_STOREY));
        labels_avoid(replay->ui, centre, target_top(replay, i));
        if (plays && is_pointed_at(replay, centre, radius)) replay->hovered_target = i;
        if (i == replay->hovered_target || i == replay->followed)
            draw_ring(&replay->ui->canvas, centre, radius + 4, 1.5, ACCENT);
    }
}

static void draw_shooters(replay_screen *replay) {
    const recorded_game *recording = replay->session.recording;
    ui_canvas *canvas = &replay->ui->canvas;
    replay->hovered_shooter = NOWHERE;
    for (uint32_t i = 0; i < recording->shooter_trails.count; i++) {
        aim_vec3 at;
        if (!shooter_at(replay, i, &at)) continue;
        aim_vec3 centre = to_screen(&replay->camera, at);
        if (!contains(inset(replay->camera.frame, -20, -20), centre)) continue;
        uint32_t behaviour = recording->roster.shooters.items[i].behaviour;
        ui_colour colour =
            fade(behaviour_colour(behaviour), is_on_storey(replay, at) ? 1 : OTHER_STOREY);
        if (is_pointed_at(replay, centre, EMBLEM_RADIUS)) replay->hovered_shooter = i;
        if (behaviour == replay->session.behaviour || i == replay->hovered_shooter)
            draw_glow(canvas, centre, 3 * EMBLEM_RADIUS, fade(colour, 0.6));
        draw_emblem(canvas, centre, EMBLEM_RADIUS, behaviour_emblem(behaviour), colour);
        labels_avoid(replay->ui, centre, EMBLEM_RADIUS);
    }
}

/* Heights cannot be seen from above, so where they differ the label gives them, to about a tenth of
 * a target's radius. */
static void label_figure(replay_screen *replay, aim_vec3 at, double clear, ui_colour colour,
                         short_text name) {
    const ui_camera *camera = &replay->camera;
    level_extent extent = levels_extent(&replay->session.levels, replay->level);
    if (level_has_heights(extent) && !camera->view.is_from_side) {
        int decimals = (int)clamp(1 - floor(log10(extent.radius) + 0.5), 0, 6);
        name = formatted("%s, height %.*f", name.text, decimals, view_place(&camera->view, at).z);
    }
    draw_label(replay->ui, to_screen(camera, at), clear + 3, colour, name.text);
}

/* Only one shooter is labelled: the one under the mouse, or else the picked shot's. Players on
 * other storeys are named faintly, and are counted apart from those on this one. */
static void label_figures(replay_screen *replay) {
    const game_roster *roster = &replay->session.recording->roster;
    const run_shot *picked = playback_picked(&replay->session);
    uint32_t shooter = replay->hovered_shooter, body = NOWHERE;
    aim_vec3 at;
    if (shooter == NOWHERE && picked) shooter = picked->shooter;
    if (shooter_at(replay, shooter, &at)) {
        uint32_t behaviour = roster->shooters.items[shooter].behaviour;
        body = body_of(replay, shooter);
        label_figure(replay, at, EMBLEM_RADIUS, behaviour_colour(behaviour),
                     playback_shooter_name(&replay->session, shooter,
                                           roster->behaviours.items[behaviour].name));
    }
    for (uint32_t i = 0, named[2] = {0}; i < roster->targets.count; i++) {
        if (i == body || !target_at(replay, i, &at) || !is_player(replay, i)) continue;
        bool is_here = is_on_storey(replay, at);
        if (i == replay->hovered_target || named[is_here]++ < MOST_TARGETS_NAMED)
            label_figure(replay, at, target_top(replay, i), fade(SOFT, is_here ? 1 : 0.6),
                         roster_target_name(roster, i));
    }
}

/* ---- Shots ---- */

/* A shot's path on the canvas, as far as it has flown, or a beam as it then shines. A held shot is
 * one point, at its shooter. */
typedef struct shot_path {
    const run_shot *shot;
    const aim_weapon *weapon;
    int last;
    aim_vec3 at[CURVE_STEPS + 1];
} shot_path;

static shot_path path_until(const replay_screen *replay, const run_shot *shot, double until) {
    const recorded_game *recording = replay->session.recording;
    const aim_weapon *weapon = shot->weapon;
    bool is_straight = !(shot->aim.kind & AIM_SHOT_STEERS) &&
                       (weapon->hitscan || shot_is_beam(shot) ||
                        (ak_is_zero(weapon->gravity) && weapon->drag == 0 && weapon->thrust == 0));
    shot_path path = {shot, weapon, .last = !shot->aim.fire ? 0 : is_straight ? 1 : CURVE_STEPS};
    aim_vec3 start = shot->aim.origin;
    if (shot_is_beam(shot)) start = shot_way_at(shot, until).from;
    if (!shot->aim.fire)
        trail_at(&recording->shooter_trails.items[shot->shooter], shot->time, &start);
    path.at[0] = to_screen(&replay->camera, start);
    double flown = fmin(until, flight_end(shot)) - shot->launch;
    for (int i = 1; i <= path.last; i++)
        path.at[i] = to_screen(&replay->camera,
                               flight_place(recording, shot, shot->launch + flown * i / path.last));
    return path;
}

static double distance_to_path(const shot_path *path, aim_vec3 mouse) {
    double least = distance(path->at[0], mouse);
    if (path->last == 0) return fabs(least - HOLD_RING);
    for (int i = 1; i <= path->last; i++) {
        aim_vec3 way = ak_sub(path->at[i], path->at[i - 1]), off = ak_sub(mouse, path->at[i - 1]);
        double share = (off.x * way.x + off.y * way.y) / fmax(length(way) * length(way), 1e-9);
        least = fmin(least, distance(off, ak_scale(way, clamp(share, 0, 1))));
    }
    return least;
}

static void draw_path(ui_canvas *canvas, const shot_path *path, bool dashed, double width,
                      ui_colour colour) {
    double travelled = 0;
    for (int i = 1; i <= path->last; i++) {
        if (dashed)
            travelled = draw_dashes(canvas, path->at[i - 1], path->at[i], width, travelled, colour);
        else
            draw_line(canvas, path->at[i - 1], path->at[i], width, colour);
    }
}

static void draw_head(replay_screen *replay, const shot_path *path, bool hollow, ui_colour colour) {
    ui_canvas *canvas = &replay->ui->canvas;
    aim_vec3 head = path->at[path->last], back = path->at[path->last - 1];
    double size = path->weapon->radius * replay->camera.zoom;
    if (size > 4) draw_ring(canvas, head, size, 1, fade(colour, 0.5));
    if (hollow) {
        draw_ring(canvas, head, 3.5, 1.5, colour);
        return;
    }
    aim_vec3 tail = ak_lerp(head, back, fmin(STREAK / fmax(distance(head, back), 1), 1));
    draw_line(canvas, tail, head, 2, fade(colour, 0.7));
    draw_disc(canvas, head, 3, colour);
}

/* A ring for a hit or a hold, a dot for a split, and otherwise a cross. `age` runs from 0 to 1 as
 * the mark fades. */
static void draw_ending(ui_canvas *canvas, const shot_path *path, double age, ui_colour colour) {
    aim_vec3 at = path->at[path->last];
    if (!path->shot->aim.fire) {
        draw_ring(canvas, at, HOLD_RING, 1.5, fade(CAUTION, colour.alpha));
    } else if (path->shot->outcome == AIM_HIT) {
        draw_ring(canvas, at, 6 + 12 * age, 2.5, colour);
    } else if (shot_has_split(path->shot)) {
        draw_disc(canvas, at, 3, colour);
    } else {
        draw_line(canvas, ak_add(at, xy(-3, -3)), ak_add(at, xy(3, 3)), 1.5, colour);
        draw_line(canvas, ak_add(at, xy(-3, 3)), ak_add(at, xy(3, -3)), 1.5, colour);
    }
}

/* The shots of other behaviours than the chosen one are dimmed. */
static void draw_shot(replay_screen *replay, const shot_path *path, bool replayed) {
    const replay_session *session = &replay->session;
    const run_shot *shot = path->shot;
    double age = (session->head.time - flight_end(shot)) / LINGER_SECONDS;
    ui_colour colour = fade(behaviour_colour(shot->behaviour), 1 - age);
    if (session->behaviour != NOWHERE && session->behaviour != shot->behaviour)
        colour = fade(colour, 0.4);
    bool is_bright = replayed || path->weapon->hitscan || shot_is_beam(shot);
    double width = shot_is_beam(shot) && age < 0 ? BEAM_WIDTH : 1.2;
    draw_path(&replay->ui->canvas, path, replayed, width, fade(colour, is_bright ? 0.65 : 0.3));
    if (age < 0)
        draw_head(replay, path, replayed, colour);
    else
        draw_ending(&replay->ui->canvas, path, age, colour);
}

/* The most seconds from any call to the end of its shot. A beam's length is not its weapon's. */
static double longest_life(const shot_log *log) {
    static const double longest_beam = 60;
    double longest = longest_beam;
    for (uint32_t i = 0; i < log->weapons.count; i++)
        longest = fmax(longest, log->weapons.items[i]->windup + log->weapons.items[i]->lifetime);
    return longest;
}

/* A shot shows if it comes from the storey in view, or goes at a target there. */
static bool concerns_storey(const replay_screen *replay, const run_shot *shot) {
    aim_vec3 at = shot->aim.origin;
    if (!shot->aim.fire) shooter_at(replay, shot->shooter, &at);
    return is_on_storey(replay, at) ||
           (target_at(replay, shot->target, &at) && is_on_storey(replay, at));
}

/* Draws the newest shots first, since those are the ones to keep if there are too many. A shot that
 * is nearer to the mouse than *nearest becomes the hovered one. */
static void draw_version(replay_screen *replay, game_version version, double *nearest) {
    const replay_session *session = &replay->session;
    const game_roster *roster = &session->recording->roster;
    const shot_log *log = versions_log(&session->versions, version);
    double now = session->head.time;
    bool pointing = ui_hovers(replay->ui, replay->camera.frame);
    uint32_t oldest = first_shot_from(log, now - longest_life(log) - LINGER_SECONDS);
    uint32_t index = first_shot_from(log, nextafter(now, AIM_HUGE));
    for (int drawn = 0; index-- > oldest && drawn < MOST_SHOTS_DRAWN;) {
        const run_shot *shot = &log->items[index];
        bool is_as_played = version != AS_PLAYED && shot->twin;
        if (is_as_played || shot->launch > now || shot->shooter >= roster->shooters.count ||
            flight_end(shot) + LINGER_SECONDS < now ||
            roster->shooters.items[shot->shooter].level != replay->level ||
            !concerns_storey(replay, shot))
            continue;
        shot_path path = path_until(replay, shot, now);
        draw_shot(replay, &path, version != AS_PLAYED);
        drawn++;
        double apart = pointing ? distance_to_path(&path, replay->ui->mouse) : AIM_HUGE;
        if (apart < *nearest) replay->hovered_shot = (picked_shot){version, shot->serial};
        *nearest = fmin(*nearest, apart);
    }
}

static void draw_shots(replay_screen *replay) {
    const game_versions *versions = &replay->session.versions;
    double nearest = SHOT_REACH;
    replay->hovered_shot.serial = 0;
    draw_version(replay, AS_PLAYED, &nearest);
    if (!replay->hides_now) draw_version(replay, versions_now(versions), &nearest);
    picked_shot hovered = replay->hovered_shot;
    const run_shot *shot = shot_log_find(versions_log(versions, hovered.version), hovered.serial);
    if (!shot) return;
    shot_path path = path_until(replay, shot, replay->session.head.time);
    draw_path(&replay->ui->canvas, &path, hovered.version != AS_PLAYED, 2, INK);
}

static void draw_whole_flight(replay_screen *replay, const run_shot *shot, bool replayed) {
    const replay_session *session = &replay->session;
    shot_path path = path_until(replay, shot,
                                shot_is_beam(shot) ? session->head.time : playback_length(session));
    ui_colour colour = behaviour_colour(shot->behaviour);
    draw_path(&replay->ui->canvas, &path, replayed, 2, colour);
    if (!shot_is_open(shot)) draw_ending(&replay->ui->canvas, &path, 0, colour);
}

/* Draws the picked shot's whole flight, its counterpart's if that differs, and its stages. */
static void draw_picked_shot(replay_screen *replay) {
    replay_session *session = &replay->session;
    const run_shot *shot = playback_picked(session);
    if (!shot || recording_level_at(session->recording, shot->time) != replay->level) return;
    game_version version = session->pick.version;
    const run_shot *other = versions_counterpart(&session->versions, version, shot);
    if (other && !replay->hides_now && (version != AS_PLAYED || !other->twin))
        draw_whole_flight(replay, other, version == AS_PLAYED);
    draw_whole_flight(replay, shot, version != AS_PLAYED);
    shot_reasons reasons = versions_explain(&session->versions, version, shot);
    draw_stages(replay->ui, &replay->camera, &reasons.why,
                fmax(target_radius(replay, shot->target), 3), behaviour_colour(shot->behaviour));
    draw_marks(replay->ui, &replay->camera, &reasons.why);
}

/* ---- Banners, and the mouse ---- */

/* The last error in a script before `time`, unless a reload had mended it by then; or NULL. */
static const timeline_mark *standing_error(const recorded_game *recording, double time) {
    const timeline_mark *error = NULL;
    for (uint32_t i = 0; i < recording->marks.count && recording->marks.items[i].time <= time;
         i++) {
        const timeline_mark *mark = &recording->marks.items[i];
        if (mark->kind == MARK_ERROR && mark->file[0]) error = mark;
        if (mark->kind == MARK_RELOAD && error && error->behaviour == mark->behaviour) error = NULL;
    }
    return error;
}

static void draw_banners(replay_screen *replay) {
    ui_state *ui = replay->ui;
    const replay_session *session = &replay->session;
    ui_rect room = inset(replay->camera.frame, 12, 7);
    const timeline_mark *error = standing_error(session->recording, session->head.time);
    if (error) {
        short_text text = formatted("In the game at %s: %s", clock_text(error->time, 1).text,
                                    first_line(error->text).text);
        ui_banner(ui, &room, true, DANGER, text.text);
    }
    if (session->damage.text[0])
        ui_banner(ui, &room, true, DANGER, session->damage.text);
    else
        ui_notice(ui, room, true, &session->notices);
    if (!levels_extent(&session->levels, replay->level).box.known)
        draw_text(ui, replay->camera.frame, TEXT_BODY, CENTRE, FAINT,
                  "Nobody has been seen in this level.");
}

/* Returns false if there is nothing under the mouse. */
static bool click_on_hovered(replay_screen *replay) {
    replay_session *session = &replay->session;
    if (replay->hovered_target != NOWHERE) map_follow(replay, replay->hovered_target);
    if (replay->hovered_shooter != NOWHERE)
        playback_choose(
            session, session->recording->roster.shooters.items[replay->hovered_shooter].behaviour);
    else if (replay->hovered_target != NOWHERE)
        return true;
    else if (replay->hovered_shot.serial)
        playback_pick(session, replay->hovered_shot);
    else
        return false;
    return true;
}

/* A click acts as the button goes down, since a shot will have flown on by the time it comes up. */
static void point_at_map(replay_screen *replay) {
    ui_state *ui = replay->ui;
    ui_camera *camera = &replay->camera;
    if (ui_hovers(ui, camera->frame) && ui->wheel != 0)
        camera_zoom(camera, replay->followed == NOWHERE ? ui->mouse : centre_of(camera->frame),
                    pow(WHEEL_ZOOM, ui->wheel));
    bool grabbed = ui_clicks(ui, camera->frame) && !click_on_hovered(replay);
    ui_drag drag = ui_follow_drag(ui, "map", grabbed);
    if (drag.began) replay->grabbed_at = ui->mouse;
    replay->panning =
        drag.held && (replay->panning || distance(ui->mouse, replay->grabbed_at) > LEAST_PAN);
    if (replay->panning) {
        camera_pan(camera, ak_sub(ui->mouse, replay->grabbed_at));
        replay->followed = NOWHERE;
        replay->grabbed_at = ui->mouse;
    } else if (drag.ended) {
        replay->session.pick.serial = 0;
    }
}

void draw_map(replay_screen *replay, ui_rect room) {
    ui_state *ui = replay->ui;
    ui_limit(ui, room);
    aim_camera(replay, room);
    labels_begin(ui, room);
    find_storey(replay);
    draw_ground(replay);
    draw_targets(replay);
    draw_shots(replay);
    draw_shooters(replay);
    draw_picked_shot(replay);
    label_figures(replay);
    draw_scale_and_axes(replay);
    draw_banners(replay);
    point_at_map(replay);
    ui_limit(ui, canvas_bounds(&ui->canvas));
}
