/* Fills the tuning panel for a recording: with the chosen behaviour and the picked shot, or else
 * with the hit rates of the whole recording. */
#include "replay/replay_screen.h"

#include <string.h>

#define PROFILE_HEIGHT 84.
enum { PROFILE_STEPS = 24, MOST_ROWS = 200 };

/* If more targets than this were shot at, only those at the playhead are listed. */
enum { MOST_TARGETS_LISTED = 12 };

/* ---- The picked shot ---- */

/* x is the distance from the muzzle across the ground, and y is the height above the muzzle. */
static aim_vec3 in_profile(const recorded_game *recording, const run_shot *shot, aim_vec3 at) {
    view_axes above = view_from_above(recording->world.up);
    aim_vec3 place = view_place(&above, ak_sub(at, shot->aim.origin));
    return xy(length(place), place.z);
}

/* Draws the flight from the side and to scale, with the target as it stood at the end. A level shot
 * at a target on its own level gets no picture. */
static void draw_profile(ui_state *ui, ui_rect *room, const recorded_game *recording,
                         const run_shot *shot) {
    const aim_target_def *def = &recording->roster.targets.items[shot->target].def;
    double end = fmin(flight_end(shot), recording->roster.time);
    aim_vec3 target = shot->aim.point, half = xy(def->radius, fmax(def->height / 2, def->radius));
    trail_at(&recording->target_trails.items[shot->target], end, &target);
    target = in_profile(recording, shot, target);
    aim_vec3 path[PROFILE_STEPS + 1] = {{0}};
    bounding_box box = {.known = true};
    for (int i = 1; i <= PROFILE_STEPS; i++) {
        double time = shot->launch + (end - shot->launch) * i / PROFILE_STEPS;
        path[i] = in_profile(recording, shot, flight_place(recording, shot, time));
        bounds_add(&box, path[i]);
    }
    if (fmax(box.high.y - box.low.y, fabs(target.y)) < def->radius / 4) return;

    ui_rect frame = cut_top(room, PROFILE_HEIGHT);
    cut_top(room, 8);
    draw_box(&ui->canvas, frame, 5, WELL);
    frame = inset(frame, 8, 5);
    double over = (path[PROFILE_STEPS].y - target.y) / def->radius;
    draw_formatted(ui, cut_bottom(&frame, 16), TEXT_SMALL, LEFT, FAINT,
                   "Ends %.1f radii %s its centre", fabs(over), over < 0 ? "below" : "above");
    ui_camera camera = {.view = view_from_above(ak_vec(0, 0, 1))};
    bounds_add(&box, ak_add(target, half));
    bounds_add(&box, ak_sub(target, half));
    camera_fit(&camera, frame, box, 0);
    ui_rect figure = rect_around(to_screen(&camera, target), fmax(half.x * camera.zoom, 2),
                                 fmax(half.y * camera.zoom, 2));
    ui_colour colour = behaviour_colour(shot->behaviour);
    draw_box(&ui->canvas, figure, figure.w, INK);
    for (int i = 1; i <= PROFILE_STEPS; i++)
        draw_line(&ui->canvas, to_screen(&camera, path[i - 1]), to_screen(&camera, path[i]), 1.5,
                  colour);
    draw_emblem(&ui->canvas, to_screen(&camera, path[0]), 4, behaviour_emblem(shot->behaviour),
                colour);
}

static short_text shot_about(const replay_session *session, const run_shot *shot) {
    return formatted("%s · %s at %s · %s%svolley %d%s", clock_text(shot->time, 2).text,
                     playback_shooter_name(session, shot->shooter, "shooter").text,
                     roster_target_name(&session->recording->roster, shot->target).text,
                     shot->aim.tag, shot->aim.tag[0] ? " " : "", shot->aim.index,
                     shot->pellet > 1 ? formatted(", pellet %d", shot->pellet).text : "");
}

/* What comes of the shot in the other version. It is empty until the replay has got that far. */
static short_text other_fate(const replay_session *session, const run_shot *shot) {
    bool played = session->pick.version == AS_PLAYED;
    if (played && versions_reached(&session->versions) <= shot->time) return (short_text){""};
    const run_shot *other = versions_counterpart(&session->versions, session->pick.version, shot);
    short_text fate = other ? outcome_text(other, flight_fell_short(session->recording, other))
                            : formatted("No shot at this moment");
    if (other && played && other->twin == shot->serial) fate = formatted("The same shot");
    return formatted("%s: %s", played ? "Now" : "As played", fate.text);
}

static void shot_card(replay_screen *replay, ui_rect *room, const run_shot *shot) {
    static const char *const lacks[] = {
        [REASONS_PENDING] = "Replaying up to this shot, for its reasons…",
        [REASONS_KNOWN] = NULL,
        [REASONS_DIFFER] = "The recorded scripts do not give this shot again to the bit, so its "
                           "reasons are not known.",
        [REASONS_NO_STAGES] = "Its stages were not kept: it came of a split, or the same call "
                              "aimed or held other shots."};
    replay_session *session = &replay->session;
    const recorded_game *recording = session->recording;
    shot_reasons reasons = versions_explain(&session->versions, session->pick.version, shot);
    short_text number = formatted("Shot %lu", (unsigned long)shot->serial);
    shot_story story = {.title = session->pick.version == AS_PLAYED ? number.text : "A shot as now",
                        .close_label = "×",
                        .shot = shot,
                        .fell_short = flight_fell_short(recording, shot),
                        .about = shot_about(session, shot),
                        .other_fate = other_fate(session, shot),
                        .why = reasons.why,
                        .status = reasons.status,
                        .self = reasons.self,
                        .lack = lacks[reasons.state],
                        .lack_is_fault = reasons.state == REASONS_DIFFER,
                        .target_radius = recording->roster.targets.items[shot->target].def.radius,
                        .colour = behaviour_colour(shot->behaviour)};
    shot_click click = panel_shot(replay->ui, room, &story);
    if (shot->aim.fire && !shot_has_way(shot) && !recording->world.side_on)
        draw_profile(replay->ui, room, recording, shot);
    if (click == SHOT_CLOSED) session->pick.serial = 0;
    if (click == SHOT_OLDER || click == SHOT_NEWER) playback_pick_next(session, click);
}

/* ---- Hit rates ---- */

/* Tells of whatever makes the rates as now untrue: a referee that disagrees with the game's, a
 * replay that has stopped, or a script's first error. */
static void replay_faults(ui_state *ui, ui_rect *room, const replay_session *session) {
    const game_versions *versions = &session->versions;
    const game_replay *now = versions->replays[versions_now(versions)].replay;
    if (!now) return;
    if (versions->disagrees)
        draw_note(ui, room, CAUTION, "Take care: %s.", versions->disagreement.text);
    if (now->failed) draw_note(ui, room, DANGER, "%s", now->error.text);
    for (uint32_t i = 0; i < now->marks.count; i++) {
        const timeline_mark *mark = &now->marks.items[i];
        bool is_chosen = session->behaviour == NOWHERE || mark->behaviour == session->behaviour;
        if (mark->kind != MARK_ERROR || !is_chosen) continue;
        draw_note(ui, room, DANGER, "As it is now, it fails at %s: %s",
                  clock_text(mark->time, 1).text, first_line(mark->text).text);
        return;
    }
}

static void list_heading(ui_state *ui, ui_rect *room, const char *title) {
    ui_rect row = ui_heading(ui, cut_top(room, 28), title);
    draw_text(ui, cut_right(&row, 48), TEXT_SMALL, RIGHT, FAINT, "now");
    draw_text(ui, row, TEXT_SMALL, RIGHT, FAINT, "played");
}

/* The lists cover the whole recording, so their "now" column is blank until the replay is done. */
static const score *if_finished(const replay_session *session, const score *now) {
    static const score blank;
    return session->scored_until == AIM_HUGE ? now : &blank;
}

static void behaviour_list(replay_screen *replay, ui_rect *room) {
    replay_session *session = &replay->session;
    const roster_scores *now = &session->so_far[versions_now(&session->versions)];
    list_heading(replay->ui, room, "Behaviours");
    for (uint32_t i = 0; i < session->scored_behaviours && i < MOST_ROWS; i++) {
        score_line line = {session->recording->roster.behaviours.items[i].name,
                           &session->played.behaviours[i], behaviour_colour(i), behaviour_emblem(i),
                           NULL};
        if (i == NO_BEHAVIOUR && line.total->scored == 0) continue;
        if (panel_list_row(replay->ui, room, line, if_finished(session, &now->behaviours[i])))
            playback_choose(session, i);
    }
    cut_top(room, 6);
}

static bool was_shot_at(const replay_session *session, uint32_t target) {
    return session->played.targets[target].scored > 0 ||
           session->so_far[ON_DISK].targets[target].scored > 0 ||
           session->so_far[WITH_SLIDERS].targets[target].scored > 0;
}

static void target_list(replay_screen *replay, ui_rect *room) {
    const replay_session *session = &replay->session;
    const roster_scores *now = &session->so_far[versions_now(&session->versions)];
    int count = 0, rows = 0;
    for (uint32_t i = 0; i < session->scored_targets; i++) count += was_shot_at(session, i);
    list_heading(replay->ui, room, count > MOST_TARGETS_LISTED ? "Targets present" : "Targets");
    for (uint32_t i = 0; i < session->scored_targets && rows < MOST_ROWS; i++) {
        if (!was_shot_at(session, i)) continue;
        aim_vec3 at;
        bool present =
            trail_at(&session->recording->target_trails.items[i], session->head.time, &at);
        if (count > MOST_TARGETS_LISTED && !present) continue;
        rows++;
        short_text name = roster_target_name(&session->recording->roster, i);
        score_line line = {name.text, &session->played.targets[i], present ? INK : WALL_EDGE, -1,
                           NULL};
        if (replay->followed == i) line.colour = ACCENT;
        if (panel_list_row(replay->ui, room, line, if_finished(session, &now->targets[i])) &&
            present)
            map_follow(replay, i);
    }
    cut_top(room, 6);
}

static void comparison_card(ui_state *ui, ui_rect *room, const replay_session *session) {
    if (session->behaviour >= session->scored_behaviours) return;
    const tuned_script *script = tuning_script(&session->tuning, session->behaviour);
    const char *names[] = {"as played", script && !script->file ? "recorded" : "on disk",
                           "sliders"};
    game_version now = versions_now(&session->versions);
    score_line lines[VERSION_COUNT];
    for (game_version i = AS_PLAYED; i < VERSION_COUNT; i++)
        lines[i] = (score_line){
            .name = names[i],
            .total = i <= now ? &session->so_far[i].behaviours[session->behaviour] : NULL,
            .colour = i == now ? ACCENT : SOFT,
            .detail = "drag one to compare"};
    short_text remark =
        formatted(session->scored_until < AIM_HUGE ? "first %s…" : "all %s",
                  clock_text(fmin(session->scored_until, playback_length(session)), 0).text);
    panel_comparison(ui, room, remark.text, FAINT, lines, VERSION_COUNT);
}

/* ---- The pages ---- */

static void overview_page(replay_screen *replay, ui_rect *room) {
    ui_state *ui = replay->ui;
    draw_text(ui, cut_top(room, 28), TEXT_LARGE, LEFT, INK, "This fight");
    draw_wrapped(ui, room, TEXT_BODY, ALL_LINES, ACCENT,
                 "Click a behaviour to tune it, or a shot to see why it went there.");
    cut_top(room, 8);
    behaviour_list(replay, room);
    replay_faults(ui, room, &replay->session);
    target_list(replay, room);
    draw_note(ui, room, FAINT,
              "“Now” replays the fight with the scripts on disk and your sliders. Its shots are "
              "dashed where they differ. The players move as they did, and dodge none of them.");
}

static void behaviour_sliders(ui_state *ui, ui_rect *room, replay_session *session) {
    const char *preset = preset_of_game(session->recording);
    uint32_t behaviour = session->behaviour;
    if (session->preset && strcmp(session->preset, preset) != 0)
        draw_note(ui, room, CAUTION, "You are tuning the preset %s, and the game is on %s.",
                  session->preset, *preset ? preset : "none");
    if (behaviour == NO_BEHAVIOUR) return;
    if (session->recording->roster.behaviours.items[behaviour].from_memory)
        draw_note(ui, room, CAUTION,
                  "The game loaded this from memory, so it sees a Write only if it reads the file "
                  "again.");
    if (!tuning_script(&session->tuning, behaviour)) {
        draw_note(ui, room, FAINT, "The replay has not reached this script yet.");
        return;
    }
    param_slider sliders[MAX_PARAMS];
    int count = tuning_sliders(&session->tuning, behaviour, sliders);
    slider_change change = panel_sliders(ui, room, sliders, count, behaviour_colour(behaviour));
    if (change.moved) tuning_set(&session->tuning, behaviour, change.index, change.value);
}

static void behaviour_page(replay_screen *replay, ui_rect *room) {
    replay_session *session = &replay->session;
    uint32_t behaviour = session->behaviour;
    score_line title = {.name = session->recording->roster.behaviours.items[behaviour].name,
                        .colour = behaviour_colour(behaviour),
                        .emblem = behaviour_emblem(behaviour)};
    bool closed = panel_title(replay->ui, room, title);
    cut_top(room, 6);
    const run_shot *shot = playback_picked(session);
    if (shot) shot_card(replay, room, shot);
    comparison_card(replay->ui, room, session);
    replay_faults(replay->ui, room, session);
    behaviour_sliders(replay->ui, room, session);
    if (closed) playback_choose(session, NOWHERE);
}

void draw_replay_panel(replay_screen *replay, ui_rect place) {
    replay_session *session = &replay->session;
    write_offer offer = tuning_write_offer(&session->tuning, session->behaviour);
    ui_rect room = panel_begin(replay->ui, &replay->panel, place, offer.tuned ? &offer : NULL);
    session->shown_file = formatted("%s", replay->panel.showed_path ? offer.path : "");
    if (replay->panel.clicked == CLICKED_WRITE) playback_write(session);
    if (replay->panel.clicked == CLICKED_RESET) tuning_reset(&session->tuning, session->behaviour);
    (session->behaviour == NOWHERE ? overview_page : behaviour_page)(replay, &room);
    panel_end(replay->ui, &replay->panel, room);
}
